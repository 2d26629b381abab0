//! Baked tiles, which every game that is played on one prepared level shares.

use super::navmesh::{Polygon, Recipe, bake};
use aeolus_character::CoverSpot;
use glam::IVec2;
use rapier3d::prelude::Aabb;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// Past this many, those that were baked in play are dropped.
const MOST_TILES: usize = 8192;

pub type Polygons = Arc<[Polygon]>;

/// The cover in each tile near an enemy, as the level is loaded.
pub type CoverSurvey = FxHashMap<IVec2, SurveyedTile>;

#[derive(serde::Serialize, serde::Deserialize)]
pub struct SurveyedTile {
    /// The bounds of each thing that was in it.
    pub obstacles: Vec<Aabb>,
    pub cover: Vec<CoverSpot>,
}

/// Each by the hash of its recipe, so that it makes no difference to a game which tiles are here.
#[derive(Default)]
pub struct TileCache {
    packed: FxHashMap<u64, Polygons>,
    fresh: Mutex<FxHashMap<u64, Arc<OnceLock<Polygons>>>>,
}

impl TileCache {
    pub fn with(packed: FxHashMap<u64, Polygons>) -> Self {
        Self { packed, ..Self::default() }
    }

    /// Those that have been baked here, by their hashes.
    pub fn fresh(&self) -> BTreeMap<u64, Polygons> {
        let fresh = self.fresh.lock().unwrap_or_else(PoisonError::into_inner);
        fresh.iter().filter_map(|(&hash, slot)| Some((hash, slot.get()?.clone()))).collect()
    }

    pub fn bake(&self, recipe: Recipe) -> (u64, Polygons) {
        let hash = recipe.hash();
        if let Some(polygons) = self.packed.get(&hash) {
            return (hash, polygons.clone());
        }
        let mut fresh = self.fresh.lock().unwrap_or_else(PoisonError::into_inner);
        if fresh.len() >= MOST_TILES {
            fresh.clear();
        }
        let slot = fresh.entry(hash).or_default().clone();
        drop(fresh);
        (hash, slot.get_or_init(|| bake(recipe).into()).clone())
    }
}

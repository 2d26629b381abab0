//! Baked tiles, which every game that is played on one prepared level shares.

use super::navmesh::{Polygon, Recipe, TILE_M, bake};
use crate::base::sane;
use aeolus_character::CoverSpot;
use glam::{IVec2, Vec3, Vec3Swizzles};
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
    pub obstacles: Vec<[Vec3; 2]>,
    pub cover: Vec<CoverSpot>,
}

impl SurveyedTile {
    /// Whether a survey of the tile `key` could have found it.
    pub fn is_valid(&self, key: IVec2) -> bool {
        let is_a_box = |&[low, high]: &[Vec3; 2]| sane(low).and(sane(high)).is_ok() && low.cmple(high).all();
        let is_a_spot = |spot: &CoverSpot| {
            (spot.feet.xz() / TILE_M).floor() == key.as_vec2()
                && sane(spot.feet).and(sane(spot.wall)).is_ok()
                && spot.normal.is_normalized()
                && spot.top_m.is_finite()
        };
        self.obstacles.iter().all(is_a_box) && self.cover.iter().all(is_a_spot)
    }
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
        if let Some(polygons) = self.packed.get(&hash).filter(|polygons| recipe.could_give(polygons)) {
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

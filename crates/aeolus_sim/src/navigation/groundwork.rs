//! Bakes the tiles round a level's enemies and surveys their cover as it loads, so that a fight does not stutter.

use super::bake::TILE_M;
use super::tiles::{Tile, is_same_place, keys_near};
use crate::PreparedLevel;
use crate::world::World;
use aeolus_character::{CoverFinder, CoverSettings, CoverSpot, MoverSettings};
use aeolus_core::Geometry;
use aeolus_level::{Kind, Object};
use glam::{IVec2, Vec3, Vec3Swizzles};
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::prelude::Aabb;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// An enemy seldom strays further from where it starts.
const ROAM_M: f32 = 40.0;
/// Any others are done in play.
const MOST_TILES: usize = 256;
const SPACING_M: f32 = 0.5;
/// Cover depends on what is this near it.
const NEAR_M: f32 = 0.8;

/// For each tile of the level as it is loaded: the bounds of what is in it, and its cover.
#[derive(Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Groundwork(FxHashMap<IVec2, (Vec<Aabb>, Vec<CoverSpot>)>);

struct Surveyor<'a> {
    geometry: &'a (dyn Geometry + Sync),
    rules: (MoverSettings, CoverSettings),
    viewer: Option<Vec3>,
}

impl Surveyor<'_> {
    fn places(&self, finder: &mut CoverFinder, key: IVec2, bounds: [Vec3; 2]) -> Vec<CoverSpot> {
        let mut all = finder.places(self.geometry, (&self.rules.0, &self.rules.1), bounds, self.viewer);
        all.retain(|spot| keys_near(spot.feet, 0.0).eq([key]));
        all.dedup_by(|next, kept| next.feet.distance(kept.feet) < SPACING_M);
        all
    }
}

impl PreparedLevel {
    pub(crate) fn groundwork(&self) -> Arc<Groundwork> {
        // Not under the lock: a thread that waits for rayon may take on a job that asks for this too.
        self.kit.groundwork.get().cloned().unwrap_or_else(|| {
            let keys = self.keys_near_enemies();
            let groundwork =
                if keys.is_empty() { Groundwork::default() } else { self.as_loaded().lay_groundwork(keys) };
            self.kit.groundwork.get_or_init(|| groundwork.into()).clone()
        })
    }

    /// Nearest first.
    fn keys_near_enemies(&self) -> Vec<IVec2> {
        let is_post = |it: &&Object| match it.script.as_deref() {
            Some(_) if it.kind == Kind::Character => !it.is(Kind::Character, "Player"),
            script => script == Some("spawner"),
        };
        let (level, mut keys) = (self.level(), FxHashMap::<IVec2, u32>::default());
        for post in level.objects.iter().filter(is_post).map(Object::position) {
            for key in keys_near(post, ROAM_M) {
                let away_m = ((key.as_vec2() + 0.5) * TILE_M).distance(post.xz()) as u32;
                keys.entry(key).and_modify(|least_m| *least_m = away_m.min(*least_m)).or_insert(away_m);
            }
        }
        let mut keys: Vec<(IVec2, u32)> = keys.into_iter().collect();
        keys.sort_by_key(|&(key, away_m)| (away_m, key.to_array()));
        keys.into_iter().map(|it| it.0).collect()
    }
}

impl World {
    fn lay_groundwork(&self, keys: Vec<IVec2>) -> Groundwork {
        let tiles = keys.into_iter().map(|key| (key, self.obstacles_in(key))).filter(|it| !it.1.is_empty());
        let tiles = tiles.map(|(key, it)| (key, self.recipe(key, &it), it.iter().map(|it| it.1).collect::<Vec<_>>()));
        let tiles: Vec<_> = tiles.filter(|it| !it.1.triangles.is_empty()).take(MOST_TILES).collect();
        let (geometry, bakery) = (self.physics.geometry(), &self.stage.kit.bakery);
        let surveyor = self.surveyor(&geometry);
        let done = tiles.into_par_iter().map_init(CoverFinder::default, |finder, (key, recipe, obstacles)| {
            let cover = surveyor.places(finder, key, recipe.bounds());
            bakery.bake(recipe);
            (key, (obstacles, cover))
        });
        Groundwork(done.collect())
    }

    fn surveyor<'a>(&self, geometry: &'a (dyn Geometry + Sync)) -> Surveyor<'a> {
        Surveyor { geometry, rules: self.cover_rules(None), viewer: self.player.map(|player| self.feet(player)) }
    }

    /// A tile's cover. Where there is groundwork, only round what has come, gone or moved since is surveyed.
    pub(super) fn survey(&mut self, key: IVec2, tile: &Tile) -> Vec<CoverSpot> {
        let geometry = self.physics.geometry();
        let surveyor = self.surveyor(&geometry);
        let Some((before, cover)) = self.navigation.groundwork.0.get(&key) else {
            return surveyor.places(&mut self.cover_finder, key, tile.bounds);
        };
        let changed = [(before, &tile.obstacles), (&tile.obstacles, before)]
            .into_iter()
            .flat_map(|(these, those)| these.iter().filter(|one| !those.iter().any(|other| is_same_place(one, other))));
        let (mut cover, whole) = (cover.clone(), Aabb::new(tile.bounds[0], tile.bounds[1]));
        for near in changed.map(|it| it.loosened(NEAR_M)) {
            cover.retain(|spot| !near.contains_local_point(spot.feet));
            if let Some(inside) = near.intersection(&whole) {
                let found = surveyor.places(&mut self.cover_finder, key, [inside.mins, inside.maxs]);
                cover.extend(found.into_iter().filter(|spot| near.contains_local_point(spot.feet)));
            }
        }
        cover
    }
}

//! Bakes tiles and surveys their cover ahead of play, so that a fight does not stutter.

use super::frame::Frame;
use super::obstacles::{self, is_same_place};
use super::tiles::{NavMesh, Tile, keys_near};
use crate::actors::{cover, feet, player_bodies};
use crate::assets::navmesh::TILE_M;
use crate::assets::tile_cache::{CoverSurvey, Polygons, SurveyedTile};
use crate::physics::Physics;
use crate::scene::Scene;
use aeolus_character::{CoverFinder, CoverSettings, CoverSpot, MoverSettings};
use aeolus_core::RapierGeometry;
use aeolus_level::{Kind, Level, Object};
use glam::{IVec2, Vec3, Vec3Swizzles};
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::prelude::Aabb;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

/// An enemy seldom strays further from where it starts.
const ROAM_M: f32 = 40.0;
/// Any others are done in play.
const MOST_TILES: usize = 256;
const SPACING_M: f32 = 0.5;
/// Cover depends on what is this near it.
const NEAR_M: f32 = 0.8;
/// The triangles of this many tiles are gathered at a time.
const BATCH_TILES: usize = 256;

/// Finds cover by the rules of a player.
struct Surveyor<'a> {
    geometry: RapierGeometry<'a>,
    size: MoverSettings,
    rules: CoverSettings,
    viewer: Option<Vec3>,
    frame: Frame,
}

impl<'a> Surveyor<'a> {
    fn new(scene: &Scene, physics: &'a Physics, frame: Frame) -> Self {
        let player = player_bodies(scene).next();
        let (size, rules) = cover::rules(scene, player);
        Self { geometry: physics.geometry(), size, rules, viewer: player.map(|id| feet(scene, id)), frame }
    }

    fn places(&self, finder: &mut CoverFinder, key: IVec2, bounds: [Vec3; 2]) -> Vec<CoverSpot> {
        let mut all =
            finder.places(&self.geometry, (&self.size, &self.rules), self.frame.bounds_to_world(bounds), self.viewer);
        all.iter_mut().for_each(|spot| *spot = self.frame.spot_to_local(*spot));
        all.retain(|spot| keys_near(spot.feet, 0.0).eq([key]));
        all.dedup_by(|next, kept| next.feet.distance(kept.feet) < SPACING_M);
        all
    }
}

/// Nearest first.
pub fn keys_near_enemies(level: &Level) -> Vec<IVec2> {
    let is_post = |it: &&Object| match it.script.as_deref() {
        Some(_) if it.kind == Kind::Character => !it.is(Kind::Character, "Player"),
        script => script == Some("spawner"),
    };
    let mut distances_m = FxHashMap::<IVec2, u32>::default();
    for post in level.objects.iter().filter(is_post).map(Object::position) {
        for key in keys_near(post, ROAM_M) {
            let away_m = ((key.as_vec2() + 0.5) * TILE_M).distance(post.xz()) as u32;
            distances_m.entry(key).and_modify(|least_m| *least_m = away_m.min(*least_m)).or_insert(away_m);
        }
    }
    let mut keys: Vec<IVec2> = distances_m.keys().copied().collect();
    keys.sort_by_key(|key| (distances_m[key], key.to_array()));
    keys
}

/// Bakes the first of these tiles and surveys their cover, on every core.
pub fn survey(scene: &Scene, physics: &Physics, keys: Vec<IVec2>) -> CoverSurvey {
    let with_recipe = |key| {
        let obstacles =
            Some(obstacles::in_tile(scene, physics, Frame::default(), key)).filter(|found| !found.is_empty())?;
        let recipe = obstacles::recipe(scene, key, &obstacles);
        (!recipe.triangles.is_empty())
            .then(|| (key, recipe, obstacles.iter().map(|it| [it.bounds.mins, it.bounds.maxs]).collect()))
    };
    let tiles: Vec<_> = keys.into_iter().filter_map(with_recipe).take(MOST_TILES).collect();
    let (surveyor, cache) = (Surveyor::new(scene, physics, Frame::default()), &scene.prepared.assets.tiles);
    let surveyed = tiles.into_par_iter().map_init(CoverFinder::default, |finder, (key, recipe, obstacles)| {
        let cover = surveyor.places(finder, key, recipe.bounds());
        cache.bake(recipe);
        (key, SurveyedTile { obstacles, cover })
    });
    surveyed.collect()
}

/// The polygons of up to `most` of the level's tiles, those nearest to `center`, baked on every core.
pub fn bake_round(scene: &Scene, physics: &Physics, center: Vec3, most: usize) -> Vec<Polygons> {
    let Some([low, high]) = physics.bounds() else { return Vec::new() };
    let is_inside = |key: &IVec2| {
        let corner = key.as_vec2() * TILE_M;
        corner.cmple(high.xz()).all() && (corner + TILE_M).cmpge(low.xz()).all()
    };
    let mut keys: Vec<IVec2> = keys_near(center, TILE_M * (most as f32).sqrt() * 2.0).filter(is_inside).collect();
    keys.sort_by_key(|key| (key.as_vec2() * TILE_M).distance(center.xz()) as u32);
    bake(scene, physics, keys, most)
}

/// The same for the first of these tiles that have anything in them.
pub fn bake(scene: &Scene, physics: &Physics, keys: Vec<IVec2>, most: usize) -> Vec<Polygons> {
    let recipe = |key| obstacles::recipe(scene, key, &obstacles::in_tile(scene, physics, Frame::default(), key));
    let mut recipes = keys.into_iter().map(recipe).filter(|it| !it.triangles.is_empty()).take(most);
    let (cache, mut tiles) = (&scene.prepared.assets.tiles, Vec::new());
    while let batch = recipes.by_ref().take(BATCH_TILES).collect::<Vec<_>>()
        && !batch.is_empty()
    {
        tiles.par_extend(batch.into_par_iter().map(|recipe| cache.bake(recipe).1));
    }
    tiles
}

/// A tile's cover. If it was surveyed ahead, only round what has come, gone or moved since is looked at again.
pub fn cover_in(mesh: &NavMesh, key: IVec2, tile: &Tile) -> Vec<CoverSpot> {
    let (surveyor, mut finder) = (Surveyor::new(mesh.scene, mesh.physics, mesh.frame), CoverFinder::default());
    let Some(before) = mesh.tiles.survey.get(&key) else { return surveyor.places(&mut finder, key, tile.bounds) };
    let surveyed: Vec<Aabb> = before.obstacles.iter().map(|&[low, high]| Aabb::new(low, high)).collect();
    let changed = [(&surveyed, &tile.obstacles), (&tile.obstacles, &surveyed)]
        .into_iter()
        .flat_map(|(these, those)| these.iter().filter(|one| !those.iter().any(|other| is_same_place(one, other))));
    let (mut cover, whole) = (before.cover.clone(), Aabb::new(tile.bounds[0], tile.bounds[1]));
    for near in changed.map(|it| it.loosened(NEAR_M)) {
        cover.retain(|spot| !near.contains_local_point(spot.feet));
        if let Some(inside) = near.intersection(&whole) {
            let found = surveyor.places(&mut finder, key, [inside.mins, inside.maxs]);
            cover.extend(found.into_iter().filter(|spot| near.contains_local_point(spot.feet)));
        }
    }
    cover
}

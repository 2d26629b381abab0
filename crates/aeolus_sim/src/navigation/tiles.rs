//! Keeps the baked tiles in step with the world, and joins them up.

use super::frame::Frame;
use super::link::{KnownLinks, PolygonLinks};
use super::obstacles::{self, is_same_place};
use crate::assets::navmesh::{Across, Polygon, TILE_M, nearest_on};
use crate::assets::tile_cache::CoverSurvey;
use crate::base::ObjectId;
use crate::physics::Physics;
use crate::scene::Scene;
use aeolus_character::CoverSpot;
use aeolus_core::{Filter, Flags, Geometry, Motion};
use glam::{IVec2, Vec3, Vec3Swizzles};
use rapier3d::prelude::Aabb;
use rustc_hash::FxHashMap;
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

/// A tile is taken on trust for this long.
const FRESH_TICKS: u64 = 30;
/// Past this many, all are dropped and baked again as needed.
const MOST_TILES: usize = 20_000;
/// Two tiles' edges are the same if their heights differ by less, which is under any headroom.
const SAME_FLOOR_M: f32 = 1.4;
const SIDES: [IVec2; 4] = [IVec2::NEG_X, IVec2::Y, IVec2::X, IVec2::NEG_Y];

/// One polygon of one tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Patch(pub IVec2, pub u16);

pub struct Tile {
    /// Tiles with the same one have the same polygons.
    pub hash: u64,
    pub polygons: Arc<[Polygon]>,
    /// The corners of all that is in it.
    pub bounds: [Vec3; 2],
    /// Surveyed when someone first looks for some.
    pub cover: OnceCell<Vec<CoverSpot>>,
    /// Those from each polygon that a climber has searched.
    pub(super) links: RefCell<Vec<PolygonLinks>>,
    /// The bounds of each thing that it was baked from.
    pub(super) obstacles: Vec<Aabb>,
}

/// A point of the mesh.
#[derive(Clone, Copy)]
pub struct Location {
    pub patch: Patch,
    pub point: Vec3,
}

#[derive(Default)]
pub struct Tiles {
    /// By their carriers and their keys, each with the tick until which it is trusted.
    known: FxHashMap<(Option<ObjectId>, IVec2), (Rc<Tile>, u64)>,
    pub survey: Arc<CoverSurvey>,
    pub(super) links: KnownLinks,
}

impl Tiles {
    pub(super) fn doubt(&mut self) {
        self.links = KnownLinks::default();
        for (_, trusted_until) in self.known.values_mut() {
            *trusted_until = 0;
        }
    }
}

/// The tiles that come within `reach_m` of a point.
pub fn keys_near(point: Vec3, reach_m: f32) -> impl Iterator<Item = IVec2> {
    let [low, high] = [-reach_m, reach_m].map(|by| ((point.xz() + by) / TILE_M).floor().as_ivec2());
    (low.x..=high.x).flat_map(move |x| (low.y..=high.y).map(move |z| IVec2::new(x, z)))
}

/// The ground that can be walked on, which is baked as it is asked about. All its points are in its `frame`.
pub struct NavMesh<'a> {
    pub scene: &'a Scene,
    pub physics: &'a Physics,
    pub frame: Frame,
    pub tiles: &'a mut Tiles,
}

impl NavMesh<'_> {
    pub fn tile(&mut self, key: IVec2) -> Rc<Tile> {
        let (scene, physics, known) = (self.scene, self.physics, &mut self.tiles.known);
        let old = match known.get(&(self.frame.carrier, key)) {
            Some((tile, trusted_until)) if scene.tick < *trusted_until => return tile.clone(),
            entry => entry.map(|(tile, _)| tile.clone()),
        };
        let obstacles = obstacles::in_tile(scene, physics, self.frame, key);
        let mut boxes: Vec<Aabb> = obstacles.iter().map(|obstacle| obstacle.bounds).collect();
        let rank = |bounds: &Aabb| bounds.center().dot(Vec3::new(1.0, 3.1, 7.3));
        boxes.sort_by(|a, b| rank(a).total_cmp(&rank(b)));
        let is_same = |tile: &Rc<Tile>| {
            tile.obstacles.len() == boxes.len() && tile.obstacles.iter().zip(&boxes).all(|(a, b)| is_same_place(a, b))
        };
        let tile = old.filter(is_same).unwrap_or_else(|| {
            let recipe = obstacles::recipe(scene, key, &obstacles);
            let bounds = if obstacles.is_empty() { [Vec3::ZERO; 2] } else { recipe.bounds() };
            let (hash, polygons) = scene.prepared.assets.tiles.bake(recipe);
            Rc::new(Tile {
                hash,
                polygons,
                bounds,
                cover: OnceCell::new(),
                links: RefCell::default(),
                obstacles: boxes,
            })
        });
        if known.len() >= MOST_TILES {
            known.clear();
        }
        known.insert((self.frame.carrier, key), (tile.clone(), scene.tick + FRESH_TICKS));
        tile
    }

    /// The nearest point that can be walked on, if there is one within `reach_m` to the side and a storey up or down.
    pub fn locate(&mut self, point: Vec3, reach_m: f32) -> Option<Location> {
        self.locate_where(point, reach_m, |_| true)
    }

    /// The same, but never behind a wall unless all of them are.
    pub fn locate_in_sight(&mut self, point: Vec3, reach_m: f32) -> Option<Location> {
        let (geometry, frame) = (self.physics.scenery(), self.frame);
        let walls =
            Filter::new(Flags::SOLID).only(if frame.carrier.is_some() { Motion::Moving } else { Motion::Fixed });
        let is_in_sight = |nearest: Vec3| {
            let (direction, length_m) = frame.direction_to_world(nearest - point).normalize_and_length();
            geometry.cast_ray(frame.to_world(point + Vec3::Y * 0.5), direction, length_m, walls).is_none()
        };
        self.locate_where(point, reach_m, is_in_sight).or_else(|| self.locate(point, reach_m))
    }

    fn locate_where(&mut self, point: Vec3, reach_m: f32, suits: impl Fn(Vec3) -> bool) -> Option<Location> {
        let flat = point.xz();
        let is_near = |polygon: &Polygon| flat.clamp(polygon.bounds[0], polygon.bounds[1]).distance(flat) <= reach_m;
        let (mut best, mut least_remoteness) = (None, f32::INFINITY);
        for key in keys_near(point, reach_m) {
            for (index, polygon) in self.tile(key).polygons.iter().enumerate().filter(|(_, it)| is_near(it)) {
                let nearest = polygon.nearest(point);
                let (aside_m, apart_m) = (nearest.xz().distance(flat), (nearest.y - point.y).abs());
                // A polygon's height is only roughly that of its floor.
                let remoteness = aside_m + 2.0 * (apart_m - 0.5).max(0.0) + 0.01 * apart_m;
                if aside_m <= reach_m && apart_m < 2.5 && remoteness < least_remoteness && suits(nearest) {
                    best = Some(Location { patch: Patch(key, index as u16), point: nearest });
                    least_remoteness = remoteness;
                }
            }
        }
        best
    }

    /// Each polygon next to this one, with the stretch of edge between them: its right end and then its left.
    pub fn exits(&mut self, Patch(key, index): Patch) -> Vec<(Patch, [Vec3; 2])> {
        let (tile, mut exits) = (self.tile(key), Vec::new());
        let Some(polygon) = tile.polygons.get(usize::from(index)) else { return exits };
        // By the order of its corners and not by their places: the baker leaves a polygon folded over now and then.
        for (ends, across) in polygon.edges.iter().map(|&([from, to], across)| ([to, from], across)) {
            match across {
                Across::Wall => {}
                Across::Polygon(other) => exits.push((Patch(key, other), ends)),
                Across::Tile(side) => {
                    let next = key + SIDES[usize::from(side)];
                    for (other, polygon) in self.tile(next).polygons.iter().enumerate() {
                        let facing = polygon.edges.iter().filter(|(_, it)| *it == Across::Tile((side + 2) % 4));
                        let stretches = facing.filter_map(|(edge, _)| shared(ends, *edge));
                        exits.extend(stretches.map(|ends| (Patch(next, other as u16), ends)));
                    }
                }
            }
        }
        exits
    }
}

/// The part of `own` that lies along `other`, in its own direction, if they are on one floor.
fn shared(own: [Vec3; 2], other: [Vec3; 2]) -> Option<[Vec3; 2]> {
    let mut ends = other.map(|end| nearest_on(own, end.xz()));
    ends.sort_by(|a, b| a.distance(own[0]).total_cmp(&b.distance(own[0])));
    let middle = ends[0].midpoint(ends[1]);
    let is_level = (nearest_on(other, middle.xz()).y - middle.y).abs() < SAME_FLOOR_M;
    (ends[0].xz().distance(ends[1].xz()) > 0.05 && is_level).then_some(ends)
}

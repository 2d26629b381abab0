//! The world as a crowd of characters sees it, with its ladders and its water.
//!
//! On every step each character asks what is moving near it. Rapier's tree also holds all the other characters, so in a crowd a
//! short list of the other moving things answers sooner.

use super::marks::Marks;
use super::{Physics, is_walker};
use aeolus_core::{Body, BodyId, Filter, Geometry, Hit, Ladder, Motion, Nearby, RapierGeometry, Water};
use glam::Vec3;

/// With fewer characters or more moving shapes, the tree is as quick as making the list and reading it.
const LEAST_CHARACTERS: usize = 8;
const MOST_LISTED: usize = 64;
/// More than gathering adds to any shape.
const MARGIN_M: f32 = 0.25;

pub struct Scenery<'a> {
    world: RapierGeometry<'a>,
    marks: &'a Marks,
    /// The least and the greatest corner of each moving shape, if they are few.
    moving: Option<Vec<[Vec3; 2]>>,
}

impl<'a> Scenery<'a> {
    pub fn new(physics: &'a Physics, characters: usize) -> Self {
        let (bodies, colliders) = (&physics.world.bodies, &physics.world.colliders);
        let list = || {
            let shapes = bodies.iter().flat_map(|(_, body)| body.colliders()).map(|&handle| &colliders[handle]);
            let boxes = shapes.filter(|shape| !is_walker(shape)).map(|shape| shape.compute_aabb());
            boxes.take(MOST_LISTED + 1).map(|it| [it.mins - MARGIN_M, it.maxs + MARGIN_M]).collect::<Vec<_>>()
        };
        let is_worth_it = characters >= LEAST_CHARACTERS && bodies.len() <= characters + MOST_LISTED;
        Self {
            world: physics.scenery(),
            marks: &physics.marks,
            moving: is_worth_it.then(list).filter(|list| list.len() <= MOST_LISTED),
        }
    }
}

impl Geometry for Scenery<'_> {
    fn cast_ray(&self, origin: Vec3, direction: Vec3, reach_m: f32, filter: Filter) -> Option<Hit> {
        self.world.cast_ray(origin, direction, reach_m, filter)
    }

    fn cast_sphere(&self, origin: Vec3, radius_m: f32, direction: Vec3, reach_m: f32, filter: Filter) -> Option<Hit> {
        self.world.cast_sphere(origin, radius_m, direction, reach_m, filter)
    }

    fn gather(&self, origin: Vec3, half_extents_m: Vec3, filter: Filter, out: &mut Nearby) {
        let is_near =
            |[low, high]: &[Vec3; 2]| (low.cmple(origin + half_extents_m) & high.cmpge(origin - half_extents_m)).all();
        let listed = self.moving.as_ref().filter(|_| filter.motion == Some(Motion::Moving));
        if listed.is_none_or(|boxes| boxes.iter().any(is_near)) {
            self.world.gather(origin, half_extents_m, filter, out);
        }
    }

    fn body(&self, id: BodyId) -> Option<Body> {
        self.world.body(id)
    }

    fn fixed_revision(&self) -> Option<u64> {
        self.world.fixed_revision()
    }

    fn ladders(&self) -> &[Ladder] {
        &self.marks.ladders
    }

    fn water_at(&self, point: Vec3) -> Option<Water> {
        self.marks.water_at(point).map(|(_, water)| water)
    }
}

//! What stands in a tile, as the triangles that it is baked from.

use super::Passable;
use crate::assets::navmesh::{BORDER_M, Recipe, TALLEST_M, TILE_M};
use crate::physics::{Physics, WALKERS, owner};
use crate::scene::Scene;
use crate::scene::settings::read_numbers;
use aeolus_character::MoverSettings;
use aeolus_core::{Filter, Flags, Geometry, Motion, Nearby, RapierGeometry, Triangle};
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::prelude::{Aabb, Collider, QueryFilter, RigidBodyHandle};
use std::collections::BTreeSet;

/// What is lighter is pushed aside, and what is faster will soon be gone.
const LIGHTEST_OBSTACLE_KG: f32 = 25.0;
const FASTEST_OBSTACLE_M_PER_S: f32 = 0.1;
const LEAST_SHIFT_M: f32 = 0.4;

pub struct Obstacle {
    pub bounds: Aabb,
    body: Option<RigidBodyHandle>,
}

pub fn is_same_place(a: &Aabb, b: &Aabb) -> bool {
    a.center().distance(b.center()) < LEAST_SHIFT_M
}

fn is_obstacle(scene: &Scene, physics: &Physics, collider: &Collider) -> bool {
    let Some(body) = collider.parent().map(|handle| &physics.world.bodies[handle]) else { return true };
    let is_passable = |part| scene.ancestors(part).chain([part]).any(|id| scene.has::<Passable>(id));
    collider.collision_groups().memberships != WALKERS
        && body.linvel().length() < FASTEST_OBSTACLE_M_PER_S
        && (!body.is_dynamic() || body.mass() >= LIGHTEST_OBSTACLE_KG)
        && !owner(scene, collider).is_some_and(is_passable)
}

pub fn in_tile(scene: &Scene, physics: &Physics, key: IVec2) -> Vec<Obstacle> {
    let corner = key.as_vec2() * TILE_M;
    let column = Aabb::new((corner - BORDER_M).extend(-1e7).xzy(), (corner + TILE_M + BORDER_M).extend(1e7).xzy());
    let near = physics.world.intersect_aabb_conservative(column, QueryFilter::new()).map(|(_, collider)| collider);
    near.filter(|collider| is_obstacle(scene, physics, collider))
        .map(|collider| Obstacle { bounds: collider.compute_aabb(), body: collider.parent() })
        .filter(|obstacle| obstacle.bounds.intersects(&column))
        .collect()
}

pub fn recipe(scene: &Scene, physics: &Physics, key: IVec2, obstacles: &[Obstacle]) -> Recipe {
    let mut walker = MoverSettings::default();
    let usual = &scene.level().default_player.properties;
    read_numbers(usual, [("step", &mut walker.step_m), ("slope", &mut walker.slope_degrees)]);
    let lowest_y = obstacles.iter().map(|it| it.bounds.mins.y).fold(f32::MAX, f32::min);
    let highest_y = obstacles.iter().map(|it| it.bounds.maxs.y).fold(f32::MIN, f32::max);
    // The offset keeps a floor at a round height off the boundary between two cells.
    let low = (lowest_y.max(scene.start.position.y - TALLEST_M / 2.0) - 1.0).floor() + 0.04;
    let size = Vec3::new(TILE_M, (highest_y + 3.0 - low).clamp(1.0, TALLEST_M), TILE_M);
    let (corner, half) = ((key.as_vec2() * TILE_M).extend(low).xzy(), size / 2.0);
    let resting: BTreeSet<_> = obstacles.iter().filter_map(|it| it.body).map(RapierGeometry::body_id).collect();
    let mut triangles: Vec<Triangle> = Vec::new();
    for motion in [Motion::Fixed, Motion::Moving].into_iter().filter(|_| !obstacles.is_empty()) {
        let mut nearby = Nearby::default();
        physics.geometry().gather(corner + half, half + BORDER_M, Filter::new(Flags::SOLID).only(motion), &mut nearby);
        let counts = |surface: &aeolus_core::Surface| motion == Motion::Fixed || resting.contains(&surface.body);
        let faces = nearby.triangles().iter().filter(|(_, surface)| counts(surface)).map(|(triangle, _)| *triangle);
        let rounds = nearby.capsules().iter().filter(|(_, surface)| counts(surface)).flat_map(|(it, _)| fence(it));
        triangles.extend(faces.chain(rounds).map(|triangle| Triangle(triangle.0.map(|point| point + half))));
    }
    Recipe { triangles, corner, height_m: size.y, walker }
}

/// Upright triangles round a ball or a capsule.
fn fence(capsule: &aeolus_core::Capsule) -> Vec<Triangle> {
    let ([a, b], radius_m) = (capsule.ends, capsule.radius_m);
    let (low, high) = (a.min(b) - radius_m, a.max(b) + radius_m);
    let post = |index: u8| {
        low.midpoint(high).xz()
            + Vec2::from_angle(f32::from(index) * std::f32::consts::FRAC_PI_4) * (high - low).xz() / 2.0
    };
    let at = |index: u8, y: f32| post(index).extend(y).xzy();
    let side = |it: u8| {
        [[at(it, low.y), at(it + 1, low.y), at(it + 1, high.y)], [at(it, low.y), at(it + 1, high.y), at(it, high.y)]]
    };
    (0..8).flat_map(side).map(Triangle).collect()
}

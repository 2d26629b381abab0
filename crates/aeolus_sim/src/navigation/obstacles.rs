//! What stands in a tile, as the triangles that it is baked from.

use super::Passable;
use super::frame::Frame;
use crate::actors::ground::moving_whole;
use crate::actors::moves_itself;
use crate::assets::navmesh::{BORDER_M, Recipe, TALLEST_M, TILE_M};
use crate::base::ObjectId;
use crate::physics::{Body, Physics, is_walker, owner, to_rapier};
use crate::scene::Scene;
use crate::scene::settings::read_numbers;
use aeolus_character::MoverSettings;
use aeolus_core::adapter::Gatherer;
use aeolus_core::{BodyId, Flags, Nearby, Pose, Surface, Triangle};
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::prelude::{Aabb, Collider, QueryFilter, RigidBody, SharedShape};

aeolus_core::visit_parry_shapes!(rapier3d::parry);

/// What is lighter is pushed aside, and what is faster will soon be gone.
const LIGHTEST_OBSTACLE_KG: f32 = 25.0;
const FASTEST_OBSTACLE_M_PER_S: f32 = 0.1;
const LEAST_SHIFT_M: f32 = 0.4;
/// A part of a deck that is this near to where it was loaded is there, but for rounding.
const ROUNDING_M: f32 = 0.005;
/// How far over and under a carrier its tiles reach.
const CARRIER_HEIGHT_M: f32 = 300.0;

/// In the axes of a frame.
pub struct Obstacle {
    pub bounds: Aabb,
    shape: SharedShape,
    pose: Pose,
}

pub fn is_same_place(a: &Aabb, b: &Aabb) -> bool {
    a.center().distance(b.center()) < LEAST_SHIFT_M
}

fn body_of<'a>(physics: &'a Physics, collider: &Collider) -> Option<&'a RigidBody> {
    collider.parent().map(|handle| &physics.world.bodies[handle])
}

/// `deck` is a body that is at rest in the frame, unless that is the world's.
fn is_obstacle(scene: &Scene, physics: &Physics, collider: &Collider, deck: Option<&RigidBody>) -> bool {
    let Some(body) = body_of(physics, collider) else {
        return deck.is_none_or(|deck| deck.linvel().length() + deck.angvel().length() < FASTEST_OBSTACLE_M_PER_S);
    };
    let carried = deck.map_or(Vec3::ZERO, |deck| deck.velocity_at_point(body.center_of_mass()));
    // The frame round a door that opens is a wall.
    let is_frame = |part| scene.blueprint(part).is_some_and(|it| it.has_moving_parts());
    let is_passable = |part| {
        scene.ancestors(part).any(|id| scene.has::<Passable>(id)) || (scene.has::<Passable>(part) && !is_frame(part))
    };
    !is_walker(collider)
        && body.linvel().distance(carried) < FASTEST_OBSTACLE_M_PER_S
        && (!body.is_dynamic() || body.mass() >= LIGHTEST_OBSTACLE_KG)
        && !owner(scene, collider).is_some_and(is_passable)
}

fn pose_in(frame: Frame, scene: &Scene, collider: &Collider) -> Pose {
    let pose = Pose::new(collider.translation(), collider.rotation());
    if frame.carrier.is_none() {
        return pose;
    }
    let pose = pose.relative_to(frame.pose);
    let is_same = |loaded: &Pose| {
        loaded.position.distance(pose.position) < ROUNDING_M && loaded.rotation.abs_diff_eq(pose.rotation, 1e-5)
    };
    owner(scene, collider).and_then(|id| Some(scene.blueprint(id)?.pose())).filter(is_same).unwrap_or(pose)
}

pub fn in_tile(scene: &Scene, physics: &Physics, frame: Frame, key: IVec2) -> Vec<Obstacle> {
    let corner = key.as_vec2() * TILE_M;
    let rest_y = |carrier: ObjectId| scene.blueprint(carrier).map(|it| it.position().y);
    let [low_y, high_y] =
        frame.carrier.and_then(rest_y).map_or([-1e7, 1e7], |y| [y - CARRIER_HEIGHT_M, y + CARRIER_HEIGHT_M]);
    let column = Aabb::new((corner - BORDER_M).extend(low_y).xzy(), (corner + TILE_M + BORDER_M).extend(high_y).xzy());
    let [mins, maxs] = frame.bounds_to_world([column.mins, column.maxs]);
    let near = physics.world.intersect_aabb_conservative(Aabb::new(mins, maxs), QueryFilter::new()).map(|(_, it)| it);
    let deck = frame.carrier.and_then(|carrier| {
        let is_part = |&id: &ObjectId| !moves_itself(scene, id) && moving_whole(scene, id) == Some(carrier);
        let mut parts = std::iter::once(carrier)
            .chain(scene.followers(carrier).into_iter().flat_map(|it| scene.family(it)).filter(is_part));
        parts.find_map(|id| physics.world.bodies.get(scene.get::<Body>(id)?.handle?))
    });
    let obstacle = |collider: &Collider| {
        let (shape, pose) = (collider.shared_shape().clone(), pose_in(frame, scene, collider));
        Obstacle { bounds: shape.compute_aabb(&to_rapier(pose)), shape, pose }
    };
    let obstacles = near.filter(|collider| is_obstacle(scene, physics, collider, deck)).map(obstacle);
    obstacles.filter(|obstacle| obstacle.bounds.intersects(&column)).collect()
}

pub fn recipe(scene: &Scene, key: IVec2, obstacles: &[Obstacle]) -> Recipe {
    let mut walker = MoverSettings::default();
    let usual = &scene.level().default_player.properties;
    read_numbers(usual, [("step", &mut walker.step_m), ("slope", &mut walker.slope_degrees)]);
    let lowest_y = obstacles.iter().map(|it| it.bounds.mins.y).fold(f32::MAX, f32::min);
    let highest_y = obstacles.iter().map(|it| it.bounds.maxs.y).fold(f32::MIN, f32::max);
    // The offset keeps a floor at a round height off the boundary between two cells.
    let low = (lowest_y.max(scene.start.noted.position.y - TALLEST_M / 2.0) - 1.0).floor() + 0.04;
    let size = Vec3::new(TILE_M, (highest_y + 3.0 - low).clamp(1.0, TALLEST_M), TILE_M);
    let (corner, half) = ((key.as_vec2() * TILE_M).extend(low).xzy(), size / 2.0);
    let mut nearby = Nearby::default();
    for Obstacle { shape, pose, .. } in obstacles {
        let pose = Pose { position: pose.position - (corner + half), ..*pose };
        let surface = Surface { body: BodyId::default(), flags: Flags::SOLID };
        visit(&**shape, pose, surface, &mut Gatherer { half_extents_m: half + BORDER_M, out: &mut nearby });
    }
    let faces = nearby.triangles().iter().map(|(triangle, _)| *triangle);
    let rounds = nearby.capsules().iter().flat_map(|(capsule, _)| fence(capsule));
    let triangles = faces.chain(rounds).map(|triangle| Triangle(triangle.0.map(|point| point + half))).collect();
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

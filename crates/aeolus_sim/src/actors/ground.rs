//! What things stand on, and how that moves them.
//!
//! An object's floor is whatever is under it, moving or not, and is what a [`Place`] is kept on. Its carrier is the whole
//! that the floor is a fixed part of, such as a train, and there is one only while that is on the move.

use super::character::Character;
use super::keyframes::Animator;
use super::{feet, moves_itself};
use crate::base::{ObjectId, TICK_S};
use crate::physics::{Body, Physics, is_walker, owner};
use crate::scene::place::Place;
use crate::scene::{Scene, Scripted};
use aeolus_core::Pose;
use aeolus_level::BodyKind;
use glam::Vec3;
use rapier3d::prelude::{Collider, QueryFilter, Ray, RigidBody};

/// How far down a floor is looked for.
pub const REACH_M: f32 = 30.0;
/// A search starts this far up, since a place is often a hair under its floor.
const KNEE_M: f32 = 0.3;
const HOP_M: f32 = 2.0;
/// A loose body that is lighter than this is no floor, but lies on one.
const LIGHTEST_FLOOR_KG: f32 = 2000.0;
/// What has stopped is a carrier for this long yet, by when the world's navigation mesh has taken it in.
const REST_TICKS: u64 = 45;

/// What the ground did to something in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub struct Carry {
    pub offset: Vec3,
    /// Anticlockwise about the vertical.
    pub turn_radians: f32,
}

/// On a loose body or a helicopter that stands on moving ground, or has left it and is still over it.
#[derive(Clone, Copy, serde::Serialize)]
pub struct Riding {
    pub deck: ObjectId,
    pub carry: Carry,
    /// It boarded in the last tick, whose move may only have been the deck finding its place.
    pub is_new: bool,
}

pub struct Floor {
    pub object: Option<ObjectId>,
    pub point: Vec3,
}

fn is_floor(physics: &Physics, collider: &Collider) -> bool {
    let is_loose = |body: &RigidBody| body.is_dynamic() && body.mass() < LIGHTEST_FLOOR_KG;
    !is_walker(collider) && !collider.parent().is_some_and(|body| is_loose(&physics.world.bodies[body]))
}

/// The first floor under `point` that is not a part of `asker`.
pub fn floor_under(
    scene: &Scene,
    physics: &Physics,
    point: Vec3,
    reach_m: f32,
    asker: Option<ObjectId>,
) -> Option<Floor> {
    let is_own =
        |part: ObjectId| asker.is_some_and(|asker| part == asker || scene.ancestors(part).any(|it| it == asker));
    let counts = |_, collider: &Collider| is_floor(physics, collider) && !owner(scene, collider).is_some_and(is_own);
    let ray = Ray::new(point + Vec3::Y * KNEE_M, Vec3::NEG_Y);
    let (collider, hit) = physics.cast_ray(&ray, reach_m, QueryFilter::new().predicate(&counts))?;
    Some(Floor { object: owner(scene, &physics.world.colliders[collider]), point: ray.point_at(hit.time_of_impact) })
}

/// What an object stands on, flies with or hangs from.
pub fn support(scene: &Scene, physics: &Physics, id: ObjectId) -> Option<ObjectId> {
    if let Some(character) = scene.get::<Character>(id) {
        let body = character.mover.ground().map(|ground| ground.body).or(character.mover.carrier());
        if let Some(collider) = body.and_then(|it| physics.geometry().collider(it)).filter(|it| is_floor(physics, it)) {
            return owner(scene, collider);
        }
    } else if let Some(riding) = scene.get::<Riding>(id) {
        return Some(riding.deck);
    } else if !moves_itself(scene, id) {
        return scene.leader(id);
    }
    // What is high over a train that it did not come from has nothing to do with it.
    let floor = floor_under(scene, physics, feet(scene, id), REACH_M, Some(id))?;
    floor.object.filter(|&it| moving_whole(scene, it).is_none() || feet(scene, id).y - floor.point.y < HOP_M)
}

/// Where an object is, on its support.
pub fn place_of(scene: &Scene, physics: &Physics, id: ObjectId) -> Place {
    Place::new(scene, scene.settled_pose(id), support(scene, physics, id))
}

/// Where an object was loaded or spawned, on what it hangs from.
pub fn home_of(scene: &Scene, id: ObjectId) -> Option<Place> {
    let parent = scene.parent(id);
    let frame = parent.map_or_else(|| scene.frame_of(id), |parent| scene.settled_displacement(parent));
    Some(Place::new(scene, frame.then(scene.blueprint(id)?.pose()), parent))
}

/// `pose`, on the floor under it.
pub fn place_over_floor(scene: &Scene, physics: &Physics, pose: Pose, asker: Option<ObjectId>) -> Place {
    Place::new(scene, pose, floor_under(scene, physics, pose.position, REACH_M, asker).and_then(|floor| floor.object))
}

/// Whether keyframes or a script move a floor, or are likely to.
pub fn may_move(scene: &Scene, floor: ObjectId) -> bool {
    let is_driven = scene.get::<Body>(floor).is_some_and(|body| body.desc.kind == BodyKind::Kinematic);
    is_driven || scene.ancestors(floor).chain([floor]).any(|it| scene.has::<Scripted>(it) || scene.has::<Animator>(it))
}

/// Whether anything could be carrying anything.
pub fn is_any_moving(scene: &Scene, physics: &Physics) -> bool {
    physics.glided_on.is_some_and(|tick| scene.tick <= tick + REST_TICKS)
}

/// The moving whole that `part` is fixed to, which may be itself.
pub fn moving_whole(scene: &Scene, part: ObjectId) -> Option<ObjectId> {
    let is_moving = |&id: &ObjectId| scene.shifted_on(id).is_some_and(|tick| scene.tick <= tick + REST_TICKS);
    std::iter::successors(Some(part), |&id| scene.leader(id)).find(is_moving)
}

/// The moving whole that an object stands on.
pub fn carrier(scene: &Scene, physics: &Physics, id: ObjectId) -> Option<ObjectId> {
    moving_whole(scene, is_any_moving(scene, physics).then(|| support(scene, physics, id))??)
}

/// The moving whole that is under a point.
pub fn carrier_under(scene: &Scene, physics: &Physics, point: Vec3) -> Option<ObjectId> {
    let floor = is_any_moving(scene, physics).then(|| floor_under(scene, physics, point, REACH_M, None))??;
    moving_whole(scene, floor.object?)
}

/// How an object moves a `point` of itself in this tick. Before it has been moved, that is not at all.
pub fn carry_at(scene: &Scene, id: ObjectId, point: Vec3) -> Carry {
    let placement = scene.placement(id);
    let (before, now) = (placement.before(scene.tick), placement.pose);
    if before.rotation == now.rotation {
        return Carry { offset: now.position - before.position, turn_radians: 0.0 };
    }
    let turn = now.rotation * before.rotation.inverse();
    let arm = point - before.position;
    Carry {
        offset: now.position - before.position + turn * arm - arm,
        turn_radians: (turn * turn.w.signum()).to_scaled_axis().y,
    }
}

/// What its ground did to an object in the last tick.
pub fn carry(scene: &Scene, physics: &Physics, id: ObjectId) -> Carry {
    if let Some(character) = scene.get::<Character>(id) {
        return Carry { offset: character.mover.carried() * TICK_S, turn_radians: character.mover.turned_radians() };
    }
    if moves_itself(scene, id) {
        return scene.get::<Riding>(id).map(|riding| riding.carry).unwrap_or_default();
    }
    carrier(scene, physics, id).map_or_else(Carry::default, |it| carry_at(scene, it, scene.pose(id).position))
}

//! What things stand on, and how that moves them.
//!
//! An object's floor is whatever is under it, moving or not, and is what a [`Place`] is kept on. Its carrier is the whole
//! that the floor is a fixed part of, such as a train, and there is one only while that is on the move.

use super::character::Character;
use super::helicopter::Flight;
use super::keyframes::Animator;
use super::{feet, moves_itself};
use crate::base::{ObjectId, TICK_S};
use crate::physics::{Body, Physics, is_walker, object_of, owner, to_rapier};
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
/// A loose body that is lighter than this is no floor, but lies on one.
const LIGHTEST_FLOOR_KG: f32 = 2000.0;
/// What has stopped is a carrier for this long yet, by when the world's navigation mesh has taken it in.
const REST_TICKS: u64 = 45;
/// A deck that a script starts from a timer or a message may be this late.
const BOARDING_TICKS: u64 = 6;

/// What the ground did to something in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Carry {
    pub offset: Vec3,
    /// Anticlockwise about the vertical.
    pub turn_radians: f32,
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
    let (collider, distance_m) = physics.world.cast_ray(&ray, reach_m, true, QueryFilter::new().predicate(&counts))?;
    Some(Floor { object: owner(scene, &physics.world.colliders[collider]), point: ray.point_at(distance_m) })
}

/// What an object stands on, flies with or hangs from.
pub fn support(scene: &Scene, physics: &Physics, id: ObjectId) -> Option<ObjectId> {
    if let Some(character) = scene.get::<Character>(id) {
        let body = character.mover.ground().map(|ground| ground.body).or(character.mover.carrier());
        if let Some(collider) = body.and_then(|it| physics.geometry().collider(it)).filter(|it| is_floor(physics, it)) {
            return owner(scene, collider);
        }
    } else if let Some(flight) = scene.get::<Flight>(id).filter(|it| it.deck.is_some() || !it.helicopter.is_landed()) {
        return flight.deck;
    } else if !moves_itself(scene, id) {
        return scene.leader(id);
    }
    floor_under(scene, physics, feet(scene, id), REACH_M, Some(id))?.object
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

/// How an object moves a `point` of itself in this tick. Before it has been moved, that is not at all.
pub fn carry_at(scene: &Scene, id: ObjectId, point: Vec3) -> Carry {
    let placement = scene.placement(id);
    let (before, now) = (placement.before(scene.tick), placement.pose);
    if before.rotation == now.rotation {
        return Carry { offset: now.position - before.position, turn_radians: 0.0 };
    }
    let turn = now.rotation * before.rotation.inverse();
    let arm = point - before.position;
    Carry { offset: now.position - before.position + turn * arm - arm, turn_radians: turn.to_scaled_axis().y }
}

/// What its ground did to an object in the last tick.
pub fn carry(scene: &Scene, physics: &Physics, id: ObjectId) -> Carry {
    if let Some(character) = scene.get::<Character>(id) {
        return Carry { offset: character.mover.carried() * TICK_S, turn_radians: character.mover.turned_radians() };
    }
    if let Some(flight) = scene.get::<Flight>(id) {
        return flight.carry;
    }
    carrier(scene, physics, id).map_or_else(Carry::default, |it| carry_at(scene, it, scene.pose(id).position))
}

/// Makes what has just been put on moving ground go along with it, and moves the capsules of those who ride. Call it
/// after the platforms have been told where to go, and before the bodies are stepped.
pub fn board_all(scene: &mut Scene, physics: &mut Physics) {
    physics.just_placed.retain(|&(_, tick)| scene.tick <= tick + BOARDING_TICKS);
    if physics.glided_on == Some(scene.tick) {
        let mut waiting = std::mem::take(&mut physics.just_placed);
        waiting.sort_unstable();
        waiting.dedup_by_key(|(id, _)| *id);
        waiting.retain(|&(id, _)| !board(scene, physics, id));
        physics.just_placed = waiting;
    }
    if is_any_moving(scene, physics) {
        carry_capsules(scene, physics);
    }
}

/// Returns whether it is under way.
fn board(scene: &mut Scene, physics: &mut Physics, id: ObjectId) -> bool {
    if let Some(character) = scene.get_mut::<Character>(id) {
        character.mover.board(&physics.scenery(), &character.settings.mover);
        return true;
    }
    let Some(handle) = scene.get::<Body>(id).and_then(|body| body.handle) else { return true };
    let center = physics.world.bodies[handle].center_of_mass();
    let floor = floor_under(scene, physics, center, REACH_M, Some(id)).and_then(|floor| floor.object);
    let Some(deck) = floor.filter(|&floor| !moves_itself(scene, floor)) else { return true };
    let carry = carry_at(scene, deck, center);
    if carry == Carry::default() {
        return false;
    }
    let body = &mut physics.world.bodies[handle];
    body.set_linvel(body.linvel() + carry.offset / TICK_S, true);
    body.set_angvel(body.angvel() + Vec3::Y * carry.turn_radians / TICK_S, true);
    if let Some(flight) = scene.get_mut::<Flight>(id) {
        flight.deck = Some(deck);
        flight.carry = carry;
    }
    true
}

/// To Rapier a capsule would otherwise stand still, and a crate beside it on a train would be dashed against it.
fn carry_capsules(scene: &Scene, physics: &mut Physics) {
    for (character, body) in scene.entities.query::<(&Character, &Body)>().iter() {
        let deck = character.mover.carrier().and_then(|body| object_of(scene, physics, body));
        let offset = match deck.filter(|&deck| !moves_itself(scene, deck)) {
            Some(deck) => carry_at(scene, deck, character.mover.position()).offset,
            None => character.mover.carried() * TICK_S,
        };
        if let Some(handle) = body.handle.filter(|_| offset != Vec3::ZERO) {
            let body = &mut physics.world.bodies[handle];
            body.set_next_kinematic_position(to_rapier(Pose::new(body.translation() + offset, *body.rotation())));
        }
    }
}

//! Keeps loose bodies, helicopters and characters' capsules in step with the moving ground that they are on.
//!
//! Rapier works in the world's axes. So a rider is given its deck's speed when it is put there, and then each gentle
//! change of that speed, also in the air. A jerk is not passed on: a crate slides, and a catapult throws.

use super::character::Character;
use super::ground::{Carry, REACH_M, Riding, carry_at, floor_under, is_any_moving, may_move, moving_whole, place_of};
use super::helicopter::{Flight, is_for_players};
use super::{Mobile, motion, moves_itself};
use crate::base::{ObjectId, TICK_S};
use crate::physics::{Body, Physics, object_of, owner, to_rapier};
use crate::scene::Scene;
use aeolus_core::{Portable, Pose};
use glam::Vec3;
use rapier3d::prelude::{PointQuery, RigidBodyHandle};

/// A deck that a script starts from a timer or a message may be this late.
const BOARDING_TICKS: u64 = 6;
/// A body looks for its deck this often.
const LOOK_TICKS: u64 = 4;
/// This near a deck it becomes a rider, and it stays one up to the second height.
const TOUCHING_M: f32 = 0.3;
const HIGHEST_M: f32 = 1000.0;
/// Less than gravity, so that a floor that drops away takes nothing with it.
const GENTLE_M_PER_S2: f32 = 8.0;
/// A helicopter keeps up with its deck from this far off, unless it is as low as this over other ground.
const COMPANY_M: f32 = 80.0;
const LOW_PASS_M: f32 = 4.0;
const SAME_DECK_M_PER_S: f32 = 0.2;

/// Notes what stands on each floor that may move, as a level begins again. A script that places its platform by
/// `world.time` is about to put it somewhere else, and they must go too.
pub fn note_riders(scene: &Scene, physics: &mut Physics) {
    let riders = scene.all::<Mobile>().into_iter().filter(|&id| moves_itself(scene, id));
    let places = riders.map(|id| (id, place_of(scene, physics, id)));
    physics.first_riders =
        places.filter(|(_, place)| place.object(scene).is_some_and(|it| may_move(scene, it))).collect();
}

/// Call it after the platforms have been told where to go, and before the bodies are stepped.
pub fn step_all(scene: &mut Scene, physics: &mut Physics) {
    for (id, place) in std::mem::take(&mut physics.first_riders) {
        if place.pose(scene) != place.noted && scene.pose(id) == place.noted {
            motion::teleport(scene, physics, id, place.pose(scene));
        }
    }
    physics.world.integration_parameters.contact_recycling = true;
    physics.just_placed.retain(|&(_, tick)| scene.tick <= tick + BOARDING_TICKS);
    if !is_any_moving(scene, physics) {
        return;
    }
    let awake = physics.world.active_bodies().filter(|(_, body)| body.is_dynamic());
    let awake =
        awake.filter_map(|(it, body)| Some((owner(scene, &physics.world.colliders[*body.colliders().first()?])?, it)));
    for (id, handle) in awake.collect::<Vec<_>>() {
        follow_deck(scene, physics, id, handle);
    }
    let mut waiting = std::mem::take(&mut physics.just_placed);
    waiting.sort_unstable();
    waiting.dedup_by_key(|(id, _)| *id);
    waiting.retain(|&(id, _)| !board(scene, physics, id));
    physics.just_placed = waiting;
    carry_capsules(scene, physics);
}

/// The driven floor under a body, and how far that is from its underside.
fn deck_under(
    scene: &Scene,
    physics: &Physics,
    id: ObjectId,
    handle: RigidBodyHandle,
    reach_m: f32,
) -> Option<(ObjectId, f32)> {
    let body = &physics.world.bodies[handle];
    let underside_y =
        body.colliders().iter().map(|&it| physics.world.colliders[it].compute_aabb().mins.y).fold(f32::MAX, f32::min);
    let center = body.center_of_mass();
    // From a little under the middle, since the search starts over the point that it is given.
    let floor = floor_under(scene, physics, center - Vec3::Y * 0.25, center.y - underside_y + reach_m, Some(id))?;
    Some((floor.object.filter(|&it| !moves_itself(scene, it))?, underside_y - floor.point.y))
}

/// Gives what has just been placed the speed of its ground. Returns whether there is no more to wait for.
fn board(scene: &mut Scene, physics: &mut Physics, id: ObjectId) -> bool {
    if let Some(character) = scene.get_mut::<Character>(id) {
        character.mover.board(&physics.scenery(), &character.settings.mover);
        return true;
    }
    let Some(handle) = scene.get::<Body>(id).and_then(|body| body.handle) else { return true };
    let floor = deck_under(scene, physics, id, handle, REACH_M).map(|(deck, _)| deck);
    let Some(deck) = floor.or(scene.parent(id).filter(|&parent| !moves_itself(scene, parent))) else { return true };
    let body = &mut physics.world.bodies[handle];
    let carry = carry_at(scene, deck, body.center_of_mass());
    if carry == Carry::default() {
        return false;
    }
    body.set_linvel(body.linvel() + carry.offset / TICK_S, true);
    body.set_angvel(body.angvel() + Vec3::Y * carry.turn_radians / TICK_S, true);
    scene.insert(id, Riding { deck, carry, is_new: true });
    true
}

fn follow_deck(scene: &mut Scene, physics: &mut Physics, id: ObjectId, handle: RigidBodyHandle) {
    let old = scene.get::<Riding>(id).map(|riding| *riding).filter(|it| scene.exists(it.deck));
    let center = physics.world.bodies[handle].center_of_mass();
    let carry_of = |deck: ObjectId| carry_at(scene, deck, center);
    let mut deck = old.map(|old| old.deck);
    if (scene.tick + id.order).is_multiple_of(LOOK_TICKS) {
        let reach_m = if old.is_some() { HIGHEST_M } else { TOUCHING_M };
        deck = deck_under(scene, physics, id, handle, reach_m).and_then(|(under, height_m)| {
            let is_same =
                |&deck: &ObjectId| carry_of(deck).offset.distance(carry_of(under).offset) < SAME_DECK_M_PER_S * TICK_S;
            let is_touching = height_m < TOUCHING_M && carry_of(under) != Carry::default();
            deck.filter(is_same).or(is_touching.then_some(under))
        });
        deck = deck.or(old.map(|old| old.deck).filter(|&deck| keeps_company(scene, physics, id, handle, deck)));
    }
    let Some(new) = deck.map(|deck| Riding { deck, carry: carry_of(deck), is_new: false }) else {
        scene.take::<Riding>(id);
        return;
    };
    let change =
        old.filter(|old| old.deck == new.deck).map_or(Vec3::ZERO, |old| (new.carry.offset - old.carry.offset) / TICK_S);
    let is_passed_on = change.length() < GENTLE_M_PER_S2 * TICK_S || old.is_some_and(|old| old.is_new);
    if change != Vec3::ZERO && is_passed_on {
        let body = &mut physics.world.bodies[handle];
        body.set_linvel(body.linvel() + change, true);
    }
    // A contact that Rapier keeps from step to step does not turn with the deck, and its body would spiral outward.
    physics.world.integration_parameters.contact_recycling &= new.carry.turn_radians == 0.0;
    scene.insert(id, new);
    if new.carry.turn_radians != 0.0 {
        // Rapier moves it along the tangent, and not round the arc.
        let hub =
            scene.get::<Body>(new.deck).and_then(|it| it.handle).map(|it| physics.world.bodies[it].center_of_mass());
        let inward = (hub.unwrap_or(scene.pose(new.deck).position) - center).with_y(0.0);
        let body = &mut physics.world.bodies[handle];
        body.set_translation(body.translation() + inward * new.carry.turn_radians.squared() / 2.0, true);
    }
}

/// Whether a helicopter that is no longer over its deck goes along with it yet. A player's does so only where there is
/// no ground for it to drift over.
fn keeps_company(scene: &Scene, physics: &Physics, id: ObjectId, handle: RigidBodyHandle, deck: ObjectId) -> bool {
    let center = physics.world.bodies[handle].center_of_mass();
    let is_near = |part: ObjectId| {
        let colliders = scene.get::<Body>(part).map(|body| body.colliders.clone()).unwrap_or_default();
        colliders
            .iter()
            .any(|&it| physics.world.colliders[it].compute_aabb().distance_to_local_point(center, true) < COMPANY_M)
    };
    let reach_m = if is_for_players(scene, id) { HIGHEST_M } else { LOW_PASS_M };
    scene.has::<Flight>(id)
        && floor_under(scene, physics, center, reach_m, Some(id)).is_none()
        && scene.family(moving_whole(scene, deck).unwrap_or(deck)).into_iter().any(is_near)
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

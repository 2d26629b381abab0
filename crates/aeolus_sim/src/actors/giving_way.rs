//! Doors and lifts that stop for whoever they would squeeze.
//!
//! Once the bodies have been stepped, each character near such a thing tries its own step on a copy of itself. If the
//! copy is pressed against something, the thing goes back to where it began the tick, and its script is told. So
//! nobody is ever inside it, at any speed.

use super::character::Character;
use super::ground::{Riding, carry_at};
use super::{Dead, keyframes, motion, moves_itself, velocity};
use crate::base::outbox::Call;
use crate::base::{ObjectId, TICK_S};
use crate::physics::scenery::Scenery;
use crate::physics::{Body, Physics, WALKERS, object_of, owner};
use crate::scene::Scene;
use crate::scene::transforms::Travel;
use aeolus_core::Pose;
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::prelude::{Capsule, InteractionGroups, QueryFilter};
use std::collections::BTreeSet;

/// Further than anything glides in a tick.
const NEAR_M: f32 = 3.5;
const BESIDE_M: f32 = 0.3;

/// On what stops for a character, with all that hangs from it.
pub struct GivesWay;

pub fn stop_for_the_squeezed(scene: &mut Scene, physics: &mut Physics) {
    if physics.glided_on != Some(scene.tick) {
        return;
    }
    let moving = scene.all::<GivesWay>().into_iter().filter(|&id| has_moved_a_part(scene, id));
    let near: BTreeSet<ObjectId> = moving.flat_map(|id| characters_near(scene, physics, id)).collect();
    for id in near {
        let Some((culprit, character)) = culprit(scene, physics, id).zip(scene.handle(id)) else { continue };
        let parts = scene.family(culprit);
        for &part in &parts {
            if has_shifted(scene, part) {
                keyframes::step_back(scene, part);
                motion::take_back(scene, physics, part);
            }
        }
        stop_loads(scene, physics, &parts);
        scene.tell(culprit, Call::Touch(culprit.order, "on_blocked", character));
    }
}

/// What a lift carries would otherwise fly on, with whoever stands on that.
fn stop_loads(scene: &mut Scene, physics: &mut Physics, parts: &[ObjectId]) {
    for id in scene.all::<Riding>() {
        let Some(riding) = scene.get::<Riding>(id).map(|it| *it).filter(|it| parts.contains(&it.deck)) else {
            continue;
        };
        let pose = scene.pose(id);
        let carry = carry_at(scene, riding.deck, pose.position);
        let lost = riding.carry.offset - carry.offset;
        velocity::set(scene, physics, id, velocity::of(scene, physics, id) - lost / TICK_S);
        motion::put(scene, physics, id, Pose { position: pose.position - lost, ..pose }, Travel::Back);
        scene.insert(id, Riding { carry, is_new: true, ..riding });
    }
}

fn has_shifted(scene: &Scene, id: ObjectId) -> bool {
    scene.shifted_on(id) == Some(scene.tick) && !moves_itself(scene, id)
}

/// A keyframed door may be a group whose leaves move. What gives way by itself is no part of a lift that it rides.
fn has_moved_a_part(scene: &Scene, id: ObjectId) -> bool {
    let mut parts = scene.children(id).into_iter().filter(|&child| !scene.has::<GivesWay>(child));
    has_shifted(scene, id) || parts.any(|part| has_moved_a_part(scene, part))
}

fn characters_near(scene: &Scene, physics: &Physics, id: ObjectId) -> Vec<ObjectId> {
    let colliders = scene.family(id).into_iter().filter_map(|part| Some(scene.get::<Body>(part)?.colliders.clone()));
    let boxes = colliders.flatten().map(|collider| physics.world.colliders[collider].compute_aabb());
    let Some(bounds) = boxes.reduce(|all, one| all.merged(&one)) else { return Vec::new() };
    let walkers = QueryFilter::new().groups(InteractionGroups::all().with_filter(WALKERS));
    let near = physics.world.intersect_aabb_conservative(bounds.loosened(NEAR_M), walkers);
    near.filter_map(|(_, collider)| owner(scene, collider)).filter(|&id| scene.has::<Character>(id)).collect()
}

/// What should give way, so that a character is not squeezed in this tick.
fn culprit(scene: &Scene, physics: &Physics, id: ObjectId) -> Option<ObjectId> {
    let character = scene.get::<Character>(id).filter(|_| !scene.has::<Dead>(id))?;
    let (mut mover, mut movement) = (character.mover.clone(), character.movement.clone());
    let step = movement.step(
        &Scenery::new(physics, 0),
        &mut mover,
        &character.settings,
        character.takeover.unwrap_or(character.command),
        TICK_S,
    );
    let press = match mover.pressed_by() {
        Some(body) => object_of(scene, physics, body),
        None if step.squeezed => Some(pusher_of_a_crate(scene, physics, &character)?),
        None => return None,
    };
    let carrier = character.mover.carrier().and_then(|body| object_of(scene, physics, body));
    let floor = carrier.map(|it| scene.get::<Riding>(it).map_or(it, |riding| riding.deck));
    // What moves the one and not the other has closed the gap: a door, or else the lift under a roof.
    let lineage = |part: Option<ObjectId>| std::iter::successors(part, |&id| scene.leader(id));
    let mover_of = |one, other| lineage(one).find(|&it| has_shifted(scene, it) && lineage(other).all(|own| own != it));
    // A keyframed leaf is its door's doing, but a ram that rides a lift is not the lift's.
    let answerable = |moved: ObjectId| {
        let whole = lineage(Some(moved)).find(|&it| scene.has::<GivesWay>(it))?;
        (whole == moved || !has_shifted(scene, whole)).then_some(whole)
    };
    let around = mover.capsule(&character.settings.mover);
    let around = Capsule::new(around.ends[0], around.ends[1], around.radius_m + BESIDE_M);
    let touching = physics.world.intersect_shape(Default::default(), &around, QueryFilter::only_kinematic());
    let mut others: BTreeSet<_> = touching.filter_map(|(_, collider)| owner(scene, collider)).collect();
    others.extend(floor);
    let by_press = mover_of(press, floor).and_then(answerable);
    // One who is on a lift, and is crushed by something that moves, is not saved by the lift's turning back.
    let is_press_driven = lineage(press).take(1).any(|it| has_shifted(scene, it));
    others.retain(|_| !is_press_driven);
    by_press.or_else(|| others.into_iter().find_map(|other| answerable(mover_of(Some(other), press)?)))
}

/// What has moved a loose body that is up against a character.
fn pusher_of_a_crate(scene: &Scene, physics: &Physics, character: &Character) -> Option<ObjectId> {
    let (_, capsule) = character.presence();
    let shape = Capsule::new(capsule.ends[0], capsule.ends[1], capsule.radius_m + 0.05);
    let mut crates = physics.world.intersect_shape(Default::default(), &shape, QueryFilter::only_dynamic());
    crates.find_map(|(own, _)| {
        let touching = physics.world.narrow_phase.contact_pairs_with(own).filter(|pair| pair.has_any_active_contact());
        let others = touching.map(|pair| if pair.collider1 == own { pair.collider2 } else { pair.collider1 });
        let is_moved = |&id: &ObjectId| {
            scene.ancestors(id).chain([id]).any(|it| scene.has::<GivesWay>(it) && has_shifted(scene, it))
        };
        others.filter_map(|other| owner(scene, physics.world.colliders.get(other)?)).filter(is_moved).min()
    })
}

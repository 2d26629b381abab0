//! The ways in which objects are moved, each with its body and whatever hangs from it.

use super::character::{self, Character};
use super::ground::Riding;
use super::{Mobile, bodies, moves_itself, parts};
use crate::base::{ObjectId, TICK_S};
use crate::physics::{Body, Physics, owner};
use crate::scene::Scene;
use crate::scene::transforms::{Parent, Placement, Travel};
use aeolus_core::Pose;
use aeolus_level::BodyKind;
use rapier3d::prelude::Collider;

/// Moving further than this in a tick is a teleport.
const LONGEST_GLIDE_M: f32 = 200.0 * TICK_S;
const LEAST_SHIFT_M: f32 = 2e-4;

/// Glides a platform or a volume to `pose`, if it is near and the tick has yet to move its
/// bodies. Otherwise, and for anything that moves itself, this is a teleport.
pub fn move_to(scene: &mut Scene, physics: &mut Physics, id: ObjectId, pose: Pose) {
    let is_near = pose.position.distance(scene.pose(id).position) <= LONGEST_GLIDE_M;
    let glides = scene.is_before_step && is_near && !moves_itself(scene, id);
    put(scene, physics, id, pose, if glides { Travel::Glide } else { Travel::Jump });
}

pub fn teleport(scene: &mut Scene, physics: &mut Physics, id: ObjectId, pose: Pose) {
    put(scene, physics, id, pose, Travel::Jump);
}

/// Puts any object at `pose`.
pub fn put(scene: &mut Scene, physics: &mut Physics, id: ObjectId, pose: Pose, travel: Travel) {
    let from = scene.pose(id);
    if scene.has::<Character>(id) {
        character::teleport(scene, physics, id, pose);
    } else {
        if pose != from {
            parts::loosen(scene, physics, id);
        }
        drive(scene, physics, id, pose, travel);
    }
    if travel == Travel::Jump {
        scene.teleported.push(id);
    }
    let (to, tick) = (scene.pose(id), scene.tick);
    let Some(outer) = scene.leader(id).filter(|_| to != from).map(|leader| scene.pose(leader)) else { return };
    let Some(parent) = scene.get_mut::<Parent>(id) else { return };
    let mut relative = to.relative_to(outer);
    // Far out, rounding would make what only turns creep over its deck.
    if to.position == from.position {
        relative.position = parent.relative.position;
    }
    // Keyframes put it where its parent has just taken it, but for rounding.
    if to.position.distance(from.position) > LEAST_SHIFT_M || !to.rotation.abs_diff_eq(from.rotation, 1e-6) {
        parent.shift = parent.shift.filter(|&(on, _)| on == tick).or(Some((tick, parent.relative)));
    }
    parent.relative = relative;
}

/// Undoes the move that an object made by itself in this tick, once the bodies have been stepped.
pub fn take_back(scene: &mut Scene, physics: &mut Physics, id: ObjectId) {
    let in_parent = scene.get::<Parent>(id).and_then(|parent| Some(scene.pose(parent.id).then(parent.shift?.1)));
    put(scene, physics, id, in_parent.unwrap_or_else(|| scene.placement(id).before(scene.tick)), Travel::Back);
}

fn drive(scene: &mut Scene, physics: &mut Physics, id: ObjectId, pose: Pose, travel: Travel) {
    if pose == scene.pose(id) {
        return;
    }
    make_movable(scene, physics, id);
    if let Some(body) = scene.get::<Body>(id) {
        match body.handle.filter(|_| travel == Travel::Glide) {
            Some(handle) => physics.glide(handle, pose),
            None => physics.teleport(&body, pose),
        }
        physics.has_moved |= body.desc.kind == BodyKind::Kinematic;
        match travel {
            Travel::Glide => physics.glided_on = Some(scene.tick),
            Travel::Jump if body.desc.kind == BodyKind::Kinematic => physics.jumped.push(id),
            Travel::Back => {
                physics.set_pace(&body, (pose.position - scene.placement(id).before(scene.tick).position) / TICK_S)
            }
            Travel::Jump => {}
        }
    }
    record_pose(scene, physics, id, pose, travel);
}

/// Turns a fixed body into a kinematic one, and lets whoever stands on it get on board.
pub fn make_movable(scene: &mut Scene, physics: &mut Physics, id: ObjectId) {
    if scene.has::<Mobile>(id) {
        return;
    }
    scene.insert(id, Mobile);
    if scene.get::<Body>(id).is_some_and(|body| body.handle.is_none()) {
        bodies::equip(scene, physics, id);
        character::reseat_all(scene, physics);
    }
}

/// Notes that an object's body has gone to `pose`, and takes its children along.
pub fn record_pose(scene: &mut Scene, physics: &mut Physics, id: ObjectId, pose: Pose, travel: Travel) {
    let tick = scene.tick;
    let Some(placement) = scene.get_mut::<Placement>(id) else { return };
    if placement.pose == pose && travel == Travel::Glide {
        return;
    }
    placement.move_to(pose, travel, tick);
    physics.triggers.note_change(id);
    scene.moved.push(id);
    for child in scene.followers(id) {
        let relative = scene.get::<Parent>(child).map(|parent| parent.relative);
        if let Some(relative) = relative.filter(|_| !moves_itself(scene, child)) {
            drive(scene, physics, child, pose.then(relative), travel);
        }
    }
}

/// Steps Rapier, and takes over the poses of the bodies that it moved. Returns those that may have left the level, with their heights.
pub fn step_bodies(scene: &mut Scene, physics: &mut Physics) -> Vec<(ObjectId, f32)> {
    let has_decks = physics.glided_on.is_some();
    let riding = |collider: &Collider| scene.get::<Riding>(owner(scene, collider)?).map(|it| it.carry.offset / TICK_S);
    physics.step(|collider| has_decks.then(|| riding(collider)).flatten().unwrap_or_default());
    let moved = physics.world.active_bodies().filter(|(_, body)| body.is_dynamic()).filter_map(|(_, body)| {
        let id = owner(scene, &physics.world.colliders[*body.colliders().first()?])?;
        Some((id, Pose::new(body.translation(), *body.rotation()), body.mass(), body.linvel().length()))
    });
    let mut low = Vec::new();
    for (id, pose, mass_kg, speed_m_per_s) in moved.collect::<Vec<_>>() {
        if is_sane(pose) {
            let lost_m_per_s = scene.placement(id).last_move(scene.tick).length() / TICK_S - speed_m_per_s;
            scene.outbox.feel_impact(pose.position, mass_kg, lost_m_per_s.max(0.0));
            record_pose(scene, physics, id, pose, Travel::Glide);
        }
        if !is_sane(pose) || pose.position.y < scene.lowest_y {
            low.push((id, if is_sane(pose) { pose.position.y } else { f32::NEG_INFINITY }));
        }
    }
    low
}

fn is_sane(pose: Pose) -> bool {
    pose.position.length() < 1e8 && pose.rotation.is_finite()
}

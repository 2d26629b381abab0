//! The ways in which objects are moved, each with its body and whatever hangs from it.

use super::character::{self, Character};
use super::{Mobile, bodies, moves_itself};
use crate::base::{ObjectId, TICK_S};
use crate::physics::{Body, Physics, owner, to_rapier};
use crate::scene::Scene;
use crate::scene::transforms::{Parent, Placement, Travel};
use aeolus_core::Pose;

/// Moving further than this in a tick is a teleport.
const LONGEST_GLIDE_M: f32 = 200.0 * TICK_S;
/// A body this far below where the player would respawn is removed, rather than left to fall for ever.
const LOST_DEPTH_M: f32 = 1000.0;

/// Glides a platform or a volume to `pose`, if it is near and the tick has yet to move its
/// bodies. Otherwise, and for anything that moves itself, this is a teleport.
pub fn move_to(scene: &mut Scene, physics: &mut Physics, id: ObjectId, pose: Pose) {
    let is_near = pose.position.distance(scene.pose(id).position) <= LONGEST_GLIDE_M;
    let glides = physics.is_before_step && is_near && !moves_itself(scene, id);
    put(scene, physics, id, pose, if glides { Travel::Glide } else { Travel::Jump });
}

pub fn teleport(scene: &mut Scene, physics: &mut Physics, id: ObjectId, pose: Pose) {
    put(scene, physics, id, pose, Travel::Jump);
}

/// Puts any object at `pose`.
pub fn put(scene: &mut Scene, physics: &mut Physics, id: ObjectId, pose: Pose, travel: Travel) {
    if scene.has::<Character>(id) {
        character::teleport(scene, physics, id, pose);
    } else {
        drive(scene, physics, id, pose, travel);
    }
    if travel == Travel::Jump {
        scene.teleported.push(id);
    }
    if let Some(parent) = scene.parent(id) {
        scene.insert(id, Parent { id: parent, relative: scene.pose(id).relative_to(scene.pose(parent)) });
    }
}

fn drive(scene: &mut Scene, physics: &mut Physics, id: ObjectId, pose: Pose, travel: Travel) {
    if pose == scene.pose(id) {
        return;
    }
    make_movable(scene, physics, id);
    if let Some(body) = scene.get::<Body>(id) {
        match body.handle.filter(|_| travel == Travel::Glide) {
            Some(handle) => physics.world.bodies[handle].set_next_kinematic_position(to_rapier(pose)),
            None => physics.teleport(&body, pose),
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
    for child in scene.children(id) {
        let relative = scene.get::<Parent>(child).map(|parent| parent.relative);
        if let Some(relative) = relative.filter(|_| !moves_itself(scene, child)) {
            drive(scene, physics, child, pose.then(relative), travel);
        }
    }
}

/// Steps Rapier, and takes over the poses of the bodies that it moved. Returns those that are lost.
pub fn step_bodies(scene: &mut Scene, physics: &mut Physics) -> Vec<ObjectId> {
    physics.step();
    let moved = physics.world.active_bodies().filter(|(_, body)| body.is_dynamic()).filter_map(|(_, body)| {
        let id = owner(scene, &physics.world.colliders[*body.colliders().first()?])?;
        Some((id, Pose::new(body.translation(), *body.rotation()), body.mass(), body.linvel().length()))
    });
    let mut lost = Vec::new();
    for (id, pose, mass_kg, speed_m_per_s) in moved.collect::<Vec<_>>() {
        if pose.position.y >= scene.lowest_y - LOST_DEPTH_M && pose.position.length() < 1e8 && pose.rotation.is_finite()
        {
            let lost_m_per_s = scene.placement(id).last_move(scene.tick).length() / TICK_S - speed_m_per_s;
            scene.outbox.feel_impact(pose.position, mass_kg, lost_m_per_s.max(0.0));
            record_pose(scene, physics, id, pose, Travel::Glide);
        } else {
            lost.push(id);
        }
    }
    lost
}

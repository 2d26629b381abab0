//! Reading and changing how fast an object goes, whatever moves it.

use super::character::Character;
use super::ground::Riding;
use super::motion;
use crate::base::{ObjectId, TICK_S};
use crate::physics::{Body, Physics, TOP_SPEED_M_PER_S};
use crate::scene::Scene;
use crate::scene::transforms::Travel;
use aeolus_character::Facing;
use aeolus_core::Pose;
use aeolus_level::BodyKind;
use glam::{Quat, Vec3};
use rapier3d::prelude::RigidBodyHandle;

const GENTLEST_KNOCK_M_PER_S: f32 = 1.0;

fn dynamic_body(scene: &Scene, id: ObjectId) -> Option<RigidBodyHandle> {
    scene.get::<Body>(id).filter(|body| body.desc.kind == BodyKind::Dynamic)?.handle
}

pub fn of(scene: &Scene, physics: &Physics, id: ObjectId) -> Vec3 {
    if let Some(character) = scene.get::<Character>(id) {
        return character.mover.velocity();
    }
    match dynamic_body(scene, id) {
        Some(handle) => physics.world.bodies[handle].linvel(),
        None => scene.placement(id).last_move(scene.tick) / TICK_S,
    }
}

/// For a character, this is the speed that it has besides its walk and its ground's.
pub fn set(scene: &mut Scene, physics: &mut Physics, id: ObjectId, velocity: Vec3) {
    if let Some(handle) = dynamic_body(scene, id) {
        physics.world.bodies[handle].set_linvel(velocity.clamp_length_max(TOP_SPEED_M_PER_S), true);
    } else if let Some(character) = scene.get_mut::<Character>(id) {
        character.mover.knock(velocity - character.mover.momentum());
    }
}

/// Does nothing to an object that has neither a mass nor a mover.
pub fn apply_impulse(scene: &mut Scene, physics: &mut Physics, id: ObjectId, impulse_n_s: Vec3) {
    if let Some(handle) = dynamic_body(scene, id) {
        let body = &physics.world.bodies[handle];
        set(scene, physics, id, body.linvel() + impulse_n_s / body.mass().max(1e-6));
    } else if let Some(character) = scene.get_mut::<Character>(id) {
        character.mover.knock(impulse_n_s / character.settings.mover.mass_kg.max(1e-3));
    }
}

/// The same at a point, and changing its speed by no more than `most_m_per_s`.
pub fn kick(scene: &mut Scene, physics: &mut Physics, id: ObjectId, impulse_n_s: Vec3, point: Vec3, most_m_per_s: f32) {
    if let Some(handle) = dynamic_body(scene, id) {
        let body = &mut physics.world.bodies[handle];
        body.apply_impulse_at_point(impulse_n_s.clamp_length_max(most_m_per_s * body.mass()), point, true);
    } else if let Some(character) = scene.get_mut::<Character>(id) {
        let change = (impulse_n_s / character.settings.mover.mass_kg.max(1e-3)).clamp_length_max(most_m_per_s);
        // A bullet would only shuffle them out of their cover.
        if change.length() > GENTLEST_KNOCK_M_PER_S {
            character.mover.knock(change);
        }
    }
}

/// Stops a dynamic body moving and turning, other than with its ground.
pub fn bring_to_rest(scene: &mut Scene, physics: &mut Physics, id: ObjectId) {
    if let Some(handle) = dynamic_body(scene, id) {
        scene.take::<Riding>(id);
        physics.just_placed.push((id, scene.tick));
        physics.world.bodies[handle].set_vels(Default::default(), true);
    }
}

/// Turns an object about its origin. A character only turns on the spot, and keeps its speed.
pub fn turn_to(scene: &mut Scene, physics: &mut Physics, id: ObjectId, rotation: Quat) {
    if let Some(character) = scene.get_mut::<Character>(id) {
        character.facing = Facing::new(rotation * Vec3::Z, Vec3::Y);
        let pose = character.pose();
        motion::record_pose(scene, physics, id, pose, Travel::Glide);
    } else {
        motion::move_to(scene, physics, id, Pose { rotation, ..scene.pose(id) });
    }
}

//! Reading and changing how fast an object goes, whatever moves it.

use crate::character::Character;
use crate::physics::Body;
use crate::physics::TOP_SPEED_M_PER_S;
use crate::poses::Travel;
use crate::world::World;
use crate::{ObjectId, TICK_S};
use aeolus_character::Facing;
use aeolus_core::Pose;
use glam::{Quat, Vec3};
use rapier3d::prelude::RigidBodyHandle;

const GENTLEST_KNOCK_M_PER_S: f32 = 1.0;

impl World {
    fn dynamic_body(&self, id: ObjectId) -> Option<RigidBodyHandle> {
        self.entities
            .get::<&Body>(id.entity)
            .ok()?
            .handle
            .filter(|&handle| self.physics.world.bodies[handle].is_dynamic())
    }

    pub fn velocity(&self, id: ObjectId) -> Vec3 {
        if let Ok(character) = self.entities.get::<&Character>(id.entity) {
            return character.mover.velocity();
        }
        self.dynamic_body(id).map_or_else(
            || self.placement(id).last_move(self.tick) / TICK_S,
            |handle| self.physics.world.bodies[handle].linvel(),
        )
    }

    /// For a character, this is the speed that it has besides its walk.
    pub fn set_velocity(&mut self, id: ObjectId, velocity: Vec3) {
        if let Some(handle) = self.dynamic_body(id) {
            self.physics.world.bodies[handle].set_linvel(velocity.clamp_length_max(TOP_SPEED_M_PER_S), true);
        } else if let Ok(character) = self.entities.query_one_mut::<&mut Character>(id.entity) {
            character.mover.knock(velocity - character.mover.momentum());
        }
    }

    /// Does nothing to an object that has neither a mass nor a mover.
    pub fn apply_impulse(&mut self, id: ObjectId, impulse_n_s: Vec3) {
        if let Some(handle) = self.dynamic_body(id) {
            self.set_velocity(id, self.velocity(id) + impulse_n_s / self.physics.world.bodies[handle].mass().max(1e-6));
        } else if let Ok(character) = self.entities.query_one_mut::<&mut Character>(id.entity) {
            character.mover.knock(impulse_n_s / character.settings.mover.mass_kg.max(1e-3));
        }
    }

    /// The same at a point, and changing its speed by no more than `most_m_per_s`.
    pub fn kick(&mut self, id: ObjectId, impulse_n_s: Vec3, point: Vec3, most_m_per_s: f32) {
        if let Some(handle) = self.dynamic_body(id) {
            let body = &mut self.physics.world.bodies[handle];
            body.apply_impulse_at_point(impulse_n_s.clamp_length_max(most_m_per_s * body.mass()), point, true);
        } else if let Ok(character) = self.entities.query_one_mut::<&mut Character>(id.entity) {
            let change = (impulse_n_s / character.settings.mover.mass_kg.max(1e-3)).clamp_length_max(most_m_per_s);
            // A bullet would only shuffle them out of their cover.
            if change.length() > GENTLEST_KNOCK_M_PER_S {
                character.mover.knock(change);
            }
        }
    }

    /// Stops a dynamic body moving and turning.
    pub fn bring_to_rest(&mut self, id: ObjectId) {
        if let Some(handle) = self.dynamic_body(id) {
            self.physics.world.bodies[handle].set_vels(Default::default(), true);
        }
    }

    /// Turns an object about its origin. A character only turns on the spot, and keeps its speed.
    pub fn turn_to(&mut self, id: ObjectId, rotation: Quat) {
        if let Ok(character) = self.entities.query_one_mut::<&mut Character>(id.entity) {
            character.facing = Facing::new(rotation * Vec3::Z, Vec3::Y);
            let pose = character.pose();
            self.record_pose(id, pose, Travel::Glide);
        } else {
            self.move_to(id, Pose { rotation, ..self.pose(id) });
        }
    }
}

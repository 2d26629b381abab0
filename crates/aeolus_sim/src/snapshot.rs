//! The objects of a frame, which may lie between two ticks.

use crate::character::Character;
use crate::flight::Blade;
use crate::world::World;
use crate::{Mode, ObjectFrame, ObjectId, PlayerFrame, Posture, Rotor};
use aeolus_core::{Pose, RapierGeometry};
use glam::Vec3;

impl World {
    pub fn object_frame(&self, id: ObjectId, fraction: f32) -> ObjectFrame {
        let character = self.entities.get::<&Character>(id.entity).ok();
        let (stature, airborne, pace, is_aiming) = character.map_or((1.0, false, Vec3::ZERO, false), |it| {
            let asked = if it.posture().is_some() { it.command.stick * 5.0 } else { it.command.walk.velocity };
            let (carried, stature) = (self.floor_velocity(&it), it.height_m() / it.settings.mover.height_m);
            let own = (it.mover.velocity() - carried).with_y(0.0);
            let pace = if it.posture() == Some(Posture::Sliding) { own } else { own.clamp_length_max(asked.length()) };
            (stature, !it.mover.is_grounded(), pace, it.aim.is_some())
        });
        let cover = self.cover_state(id).map(|cover| (cover.posture, cover.spot.height));
        let (mut pose, rotor) = (self.placement(id).during(self.tick, fraction), self.rotor(id, fraction));
        if let Ok(blade) = self.entities.get::<&Blade>(id.entity)
            && let Some(rotor) = self.rotor(blade.helicopter, fraction)
        {
            let frame = self.placement(blade.helicopter).during(self.tick, fraction).rotation;
            pose.rotation = frame * rotor.rotation_about(blade.axis) * frame.inverse() * pose.rotation;
        }
        ObjectFrame { id, pose, stature, airborne, pace, cover, is_aiming, is_dead: self.is_dead(id), rotor }
    }

    fn floor_velocity(&self, character: &Character) -> Vec3 {
        let floor = character.mover.ground().and_then(|ground| RapierGeometry::body_handle(ground.body));
        let body = floor.and_then(|handle| self.physics.world.bodies.get(handle));
        body.map_or(Vec3::ZERO, |body| body.velocity_at_point(character.mover.position()))
    }

    fn rotor(&self, id: ObjectId, fraction: f32) -> Option<Rotor> {
        Some(self.flight(id)?.rotor.during(fraction))
    }

    pub fn mode(&self, id: ObjectId) -> Mode {
        let character = self.entities.get::<&Character>(id.entity).ok();
        match character.map(|it| (it.posture(), it.mover.is_grounded())) {
            _ if self.is_dead(id) => Mode::Dead,
            Some((Some(Posture::Vaulting), _)) => Mode::Vault,
            Some((Some(_), _)) => Mode::Cover,
            Some((None, false)) => Mode::Air,
            None if self.flight(id).is_some() => Mode::Fly,
            _ => Mode::Walk,
        }
    }

    pub fn player_frame(&self, fraction: f32) -> PlayerFrame {
        let id = self.player.expect("a level always has a player");
        let (shown, cover) = (self.object_frame(id, fraction), self.cover_state(id));
        let is_landed = self.flight(id).map(|flight| flight.helicopter.is_landed());
        let nose = shown.pose.rotation * Vec3::Z;
        PlayerFrame {
            id,
            position: shown.pose.then(Pose { position: self.feet_offset(id), ..Pose::default() }).position,
            velocity: self.velocity(id),
            facing: if is_landed.is_some() { nose.with_y(0.0).normalize_or(Vec3::Z) } else { nose },
            grounded: is_landed.unwrap_or(!shown.airborne),
            crouched: shown.stature < 1.0,
            mode: self.mode(id),
            cover,
        }
    }
}

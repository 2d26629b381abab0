//! What is seen and heard of water: splashes, wakes, bubbles, and the view from under it.

use super::Show;
use super::ongoing::Ongoing;
use crate::source::{Key, pointing};
use aeolus_sim::{ObjectFrame, Sim};
use glam::Vec3;

/// A splash is drawn for a fall at this speed.
const USUAL_SPLASH_M_PER_S: f32 = 7.0;
const SLOWEST_WAKE_M_PER_S: f32 = 0.8;
/// Of a character's height, were it a person.
const MOUTH_M: f32 = 1.5;

impl Show {
    pub(super) fn splash(&mut self, surface: Vec3, speed_m_per_s: f32) {
        let scale = (speed_m_per_s / USUAL_SPLASH_M_PER_S).clamp(0.35, 1.6);
        self.sound("splash", Some(surface), scale);
        self.burst(Some("splash"), (pointing(surface, Vec3::Y), scale), None);
    }

    /// Returns whether the feet are in water.
    pub(super) fn wade(&mut self, sim: &Sim, feet: Vec3, volume: f32) -> bool {
        let Some((_, water)) = sim.water_at(feet + Vec3::Y * 0.03) else { return false };
        self.sound("footstep_water", Some(water.surface), volume);
        self.burst(Some("splash"), (pointing(water.surface, Vec3::Y), 0.3), None);
        true
    }

    pub(super) fn add_wake(&mut self, object: &ObjectFrame, all: &mut Ongoing) {
        let Some(swim) = object.swim.filter(|_| !object.is_dead) else { return };
        let mouth = object.pose.position + Vec3::Y * MOUTH_M * object.stature;
        let (name, place) = match swim.is_under {
            true if swim.surface.y > mouth.y + 0.6 => ("bubbles", mouth),
            false if swim.stroke.length() > SLOWEST_WAKE_M_PER_S => ("wake", swim.surface),
            _ => return,
        };
        let effect = self.effects.named(&self.level, name);
        self.add_effect(Key::Own(object.id, name), effect, (pointing(place, Vec3::Y), 1.0), all);
    }

    /// The colour of the water that a point is in.
    pub(super) fn water_color_at(&self, sim: &Sim, point: Vec3) -> Option<Vec3> {
        let blueprint = &self.objects.get(&sim.water_at(point)?.0)?.blueprint;
        Some(blueprint.level().materials[*blueprint.parts.first()?.materials.first()?].color)
    }
}

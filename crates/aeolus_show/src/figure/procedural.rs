//! Life for a character whose mesh has no clips: it bobs, leans, squashes and topples.

use super::Activity;
use glam::{Affine3A, Quat, Vec3};
use std::f32::consts::{FRAC_PI_2, PI};

const EASE_S: f32 = 0.08;
const TOPPLE_S: f32 = 0.55;
const BOB_M: f32 = 0.06;
const LEAN_RADIANS: f32 = 0.12;
const CROUCHED_SHARE: f32 = 0.62;

#[derive(Default)]
pub(crate) struct ProceduralMotion {
    steps: f32,
    /// Its pace over that of a run.
    effort: Vec3,
    crouch: f32,
    dead_s: f32,
}

impl ProceduralMotion {
    /// Returns whether a foot came down.
    pub fn advance(&mut self, activity: &Activity, dt_s: f32) -> bool {
        let ease = 1.0 - (-dt_s / EASE_S).exp();
        let pace = if activity.is_airborne { Vec3::ZERO } else { activity.pace };
        self.effort = self.effort.lerp((pace / 5.0).clamp_length_max(1.3), ease);
        self.crouch += (f32::from(activity.is_crouched) - self.crouch) * ease;
        self.dead_s = if activity.is_dead { self.dead_s + dt_s } else { 0.0 };
        let before = self.steps.floor();
        self.steps = (self.steps + pace.length() * dt_s / (0.5 + 0.22 * pace.length())) % 2.0;
        self.steps.floor() != before
    }

    /// In its own axes.
    pub fn sway(&self) -> Affine3A {
        let (beat, effort) = ((self.steps * PI).sin(), self.effort.length());
        let lean = Quat::from_scaled_axis((Vec3::Y.cross(self.effort) + Vec3::Z * 0.3 * beat * effort) * LEAN_RADIANS);
        let squash = Vec3::ONE.lerp(Vec3::new(1.1, CROUCHED_SHARE, 1.1), self.crouch);
        Affine3A::from_scale_rotation_translation(squash, lean, Vec3::Y * BOB_M * beat.abs() * effort)
    }

    /// Likewise, for one with no clip to die by.
    pub fn topple(&self) -> Affine3A {
        let fallen = (self.dead_s / TOPPLE_S).min(1.0).powi(2);
        Affine3A::from_rotation_translation(Quat::from_rotation_x(-FRAC_PI_2 * fallen), Vec3::Y * 0.15 * fallen)
    }
}

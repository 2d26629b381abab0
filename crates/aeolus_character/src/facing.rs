use aeolus_core::Portable;
use glam::{Quat, Vec3};
use std::f32::consts::PI;

/// The level direction in which a character's body points.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Facing {
    direction: Vec3,
}

impl Facing {
    /// Faces along the level part of `direction`, or some level direction if it has none.
    pub fn new(direction: Vec3, up: Vec3) -> Self {
        let up = up.normalize_or(Vec3::Y);
        let fallback = aeolus_core::level_axes(up) * Vec3::Z;
        let level = direction.reject_from_normalized(up);
        Self { direction: if level.length() > 1e-4 { level.normalize_or(fallback) } else { fallback } }
    }

    /// The unit vector.
    pub fn direction(&self) -> Vec3 {
        self.direction
    }

    /// Eases round toward `target`, such as the velocity or the aim, making all but the last few
    /// degrees of half a turn in `half_turn_s`. A target shorter than 0.05 changes nothing.
    pub fn ease_toward(&mut self, target: Vec3, up: Vec3, half_turn_s: f32, dt_s: f32) {
        let up = up.normalize_or(Vec3::Y);
        let target = target.reject_from_normalized(up);
        if target.is_finite() && target.length() >= 0.05 && dt_s > 0.0 {
            let gap = up.dot(self.direction.cross(target)).portable_atan2(self.direction.dot(target));
            let progress = dt_s / half_turn_s.max(1e-4);
            let eased = gap * (1.0 - (-6.0 * progress).portable_exp());
            let fastest = 1.3 * PI * progress;
            self.turn(eased.clamp(-fastest, fastest), up);
        }
    }

    /// Turns anticlockwise about `up`, as when riding a turntable.
    pub fn turn(&mut self, radians: f32, up: Vec3) {
        if radians != 0.0 && radians.is_finite() {
            *self = Self::new(Quat::from_axis_angle(up.normalize_or(Vec3::Y), radians) * self.direction, up);
        }
    }
}

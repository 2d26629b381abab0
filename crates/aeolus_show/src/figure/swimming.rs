//! Floats a humanoid by its shoulders, so that any build with any clip has its head out of the water.

use super::build::Build;
use super::hands::{smooth, toward};
use super::skeleton::{about, place};
use glam::{Affine3A, Quat, Vec3};

const EASING_S: f32 = 0.25;
const STROKE_S: f32 = 0.6;

/// How a swimmer lies, in its own axes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Float {
    pub shoulders_m: f32,
    /// Head down.
    pub pitch_radians: f32,
    pub is_stroking: bool,
}

#[derive(Default)]
pub(super) struct Swimmer {
    float: Float,
    share: f32,
    stroke_s: f32,
}

impl Swimmer {
    /// Returns whether an arm has gone into the water.
    pub fn float(&mut self, build: &Build, matrices: &mut [Affine3A], wanted: Option<Float>, dt_s: f32) -> bool {
        if let Some(wanted) = wanted {
            let eased = if self.share == 0.0 { 1.0 } else { dt_s / (0.5 * EASING_S + dt_s) };
            self.float.shoulders_m += (wanted.shoulders_m - self.float.shoulders_m) * eased;
            self.float.pitch_radians += (wanted.pitch_radians - self.float.pitch_radians) * eased;
        }
        self.share = toward(self.share, wanted.is_some(), dt_s, EASING_S);
        if self.share == 0.0 {
            return false;
        }
        let ([left, right], share) = (build.roles.arms.map(|arm| place(matrices, arm.upper)), smooth(self.share));
        let mut motion = about(left.midpoint(right), Quat::from_rotation_x(self.float.pitch_radians * share));
        motion.translation += glam::Vec3A::from((Vec3::Y * self.float.shoulders_m - left.midpoint(right)) * share);
        matrices.iter_mut().for_each(|joint| *joint = motion * *joint);

        let is_stroking = wanted.is_some_and(|it| it.is_stroking);
        let stroke_s = if is_stroking { self.stroke_s + dt_s } else { STROKE_S / 2.0 };
        self.stroke_s = stroke_s % STROKE_S;
        stroke_s >= STROKE_S
    }
}

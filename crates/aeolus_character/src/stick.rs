//! From the two sticks to a camera turn and a velocity.

use aeolus_core::{Portable, factor_for_step};
use glam::{Vec2, Vec3};

/// How the sticks feel. Each easing is the share of the gap that one 60 Hz step closes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct StickSettings {
    /// Easing of the look stick.
    pub look_easing: f32,
    /// Easing of the move stick.
    pub move_easing: f32,
    /// Easing of the speed toward what the grip allows.
    pub grip_easing: f32,
    /// Grip when the stick turns sharply.
    pub turning_grip: f32,
    /// Grip added when the stick holds its direction.
    pub steady_grip: f32,
    /// The camera's turn at full look stick while running.
    pub spin_radians_per_s: f32,
    /// The share of that turn left while standing still.
    pub standing_spin: f32,
    /// Scales sideways motion under an orbit camera.
    pub sideways_scale: f32,
    /// The share of grip lost moving across an orbit camera; twice this is lost moving toward it.
    pub across_grip_loss: f32,
}

impl Default for StickSettings {
    fn default() -> Self {
        Self {
            look_easing: 0.25,
            move_easing: 0.5,
            grip_easing: 0.2,
            turning_grip: 0.35,
            steady_grip: 0.75,
            spin_radians_per_s: 2.0,
            standing_spin: 0.4,
            sideways_scale: 0.8,
            across_grip_loss: 0.25,
        }
    }
}

/// The level directions that the move stick stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Heading {
    forward: Vec3,
    right: Vec3,
    favours_forward: bool,
}

impl Heading {
    /// Under the player's own camera, where running forward is fastest.
    pub fn orbit(camera_forward: Vec3, camera_up: Vec3, up: Vec3) -> Self {
        Self { favours_forward: true, ..Self::authored(camera_forward, camera_up, up) }
    }

    /// Under a camera that the player does not steer, where every direction is as fast.
    pub fn authored(camera_forward: Vec3, camera_up: Vec3, up: Vec3) -> Self {
        let up = up.normalize_or(Vec3::Y);
        let level = camera_forward.reject_from_normalized(up);
        // Looking straight down, forward is the top of the screen.
        let level = if level.length() >= 1e-3 { level } else { camera_up.reject_from_normalized(up) };
        let forward = level.normalize_or(up.any_orthonormal_vector());
        Self { forward, right: forward.cross(up), favours_forward: false }
    }

    /// Where a stick pushed forward leads.
    pub fn forward(&self) -> Vec3 {
        self.forward
    }
}

/// The eased state of both sticks. On each step call [`read`](Self::read), turn the camera by what
/// it returns, and then call [`velocity`](Self::velocity).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Stick {
    turn: Vec2,
    eased: Vec2,
    grip: f32,
    rate: f32,
}

impl Stick {
    /// Takes in both sticks (x right, y forward or up) and returns how far the camera turns during
    /// this step, in radians right and up. A NaN stick counts as centred.
    pub fn read(&mut self, settings: &StickSettings, move_stick: Vec2, look_stick: Vec2, dt_s: f32) -> Vec2 {
        let dt_s = usable(dt_s);
        let centred_if_nan = |stick: Vec2| if stick.is_finite() { stick } else { Vec2::ZERO };
        let move_stick = centred_if_nan(move_stick).clamp_length_max(1.0);
        let direction = |stick: Vec2| if stick.length() < SHORTEST { Vec2::ZERO } else { stick.normalize() };

        self.turn = self.turn.lerp(centred_if_nan(look_stick), factor_for_step(settings.look_easing, dt_s));
        let steadiness = direction(self.eased).dot(direction(move_stick)).max(0.0);
        self.grip = settings.turning_grip + settings.steady_grip * steadiness;
        self.eased = self.eased.lerp(move_stick, factor_for_step(settings.move_easing, dt_s));
        self.snap_to_rest();
        let spin = settings.standing_spin + (1.0 - settings.standing_spin) * self.eased.length().min(1.0);
        self.turn * settings.spin_radians_per_s * spin * dt_s
    }

    /// The velocity that the move stick asks for, `speed_m_per_s` long at a steady run forward.
    pub fn velocity(&mut self, settings: &StickSettings, heading: Heading, speed_m_per_s: f32, dt_s: f32) -> Vec3 {
        let sideways_scale = if heading.favours_forward { settings.sideways_scale } else { 1.0 };
        let wish = heading.forward * self.eased.y + heading.right * self.eased.x * sideways_scale;
        let mut grip = self.grip;
        if heading.favours_forward {
            let forwardness = if wish.length() < SHORTEST { 0.0 } else { heading.forward.dot(wish.normalize()) };
            grip *= 1.0 - settings.across_grip_loss * (1.0 - forwardness);
        }
        self.rate += (grip - self.rate) * factor_for_step(settings.grip_easing, usable(dt_s));
        let peak_grip = (settings.turning_grip + settings.steady_grip).max(SHORTEST);
        wish * self.rate * speed_m_per_s / peak_grip
    }

    /// Easing alone never reaches zero, and would end in slow denormal numbers.
    fn snap_to_rest(&mut self) {
        for stick in [&mut self.turn, &mut self.eased] {
            *stick = Vec2::select(stick.abs().cmplt(Vec2::splat(1e-7)), Vec2::ZERO, *stick);
        }
    }
}

/// A vector shorter than this has no direction.
const SHORTEST: f32 = 1e-3;

/// A stick that has turned this far is a new push.
pub(crate) const NEW_PUSH_DEGREES: f32 = 30.0;
pub(crate) const PUSHED: f32 = 0.15;

pub(crate) fn angle_about(up: Vec3, from: Vec3, to: Vec3) -> f32 {
    up.dot(from.cross(to)).portable_atan2(from.dot(to))
}

fn usable(dt_s: f32) -> f32 {
    if dt_s > 0.0 { dt_s.min(1.0) } else { 0.0 }
}

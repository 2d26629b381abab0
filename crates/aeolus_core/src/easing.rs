//! Smoothing that gives the same motion at any step size, and angles about an `up`.

use glam::{Quat, Vec3};
use std::f32::consts::{PI, TAU};

/// Converts an easing factor that was tuned for 60 Hz steps to a step of `dt_s`.
pub fn factor_for_step(factor_at_60_hz: f32, dt_s: f32) -> f32 {
    1.0 - (1.0 - factor_at_60_hz.clamp(0.0, 1.0)).powf(60.0 * dt_s)
}

/// The same angle, between -π and π.
pub fn wrap_angle(radians: f32) -> f32 {
    (radians + PI).rem_euclid(TAU) - PI
}

/// The rotation that takes +Y to `up`. A zero or NaN `up` counts as +Y.
pub fn level_axes(up: Vec3) -> Quat {
    Quat::from_rotation_arc(Vec3::Y, up.normalize_or(Vec3::Y))
}

/// A value that follows a target on a critically damped spring.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Damped {
    /// The value now.
    pub value: f32,
    /// Its change per second.
    pub rate: f32,
}

impl Damped {
    /// At rest at `value`.
    pub const fn at(value: f32) -> Self {
        Self { value, rate: 0.0 }
    }

    /// Follows a target that moved steadily from `from` to `to` during this step, trailing it by
    /// `lag_s`. The motion is integrated exactly, so the lag is the same at any step size.
    pub fn follow(&mut self, from: f32, to: f32, lag_s: f32, dt_s: f32) {
        if dt_s <= 0.0 {
            return;
        }
        if lag_s <= 0.0 {
            *self = Self::at(to);
            return;
        }
        let stiffness = 2.0 / lag_s;
        let target_rate = (to - from) / dt_s;
        let steady_lag = target_rate * lag_s;
        let error = self.value - from + steady_lag;
        let error_rate = self.rate - target_rate;
        let slope = error_rate + stiffness * error;
        let decay = (-stiffness * dt_s).exp();
        self.value = to - steady_lag + (error + slope * dt_s) * decay;
        self.rate = target_rate + (error_rate - stiffness * slope * dt_s) * decay;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_follower_trails_by_the_same_distance_at_any_rate() {
        for rate_hz in [30.0, 60.0, 144.0] {
            let mut follower = Damped::at(0.0);
            for step in 0..3 * rate_hz as u32 {
                let at = |step: u32| 10.0 * step as f32 / rate_hz;
                follower.follow(at(step), at(step + 1), 0.2, 1.0 / rate_hz);
            }
            assert!((30.0 - follower.value - 2.0).abs() < 1e-3, "{rate_hz} Hz: {follower:?}");
        }
    }
}

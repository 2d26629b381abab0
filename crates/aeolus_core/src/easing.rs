//! Smoothing that gives the same motion at any step size, and angles about an `up`.

use crate::Portable;
use glam::{Quat, Vec2, Vec3};
use std::f32::consts::{PI, TAU};
use std::ops::{Add, Mul, Sub};

/// Converts an easing factor that was tuned for 60 Hz steps to a step of `dt_s`.
pub fn factor_for_step(factor_at_60_hz: f32, dt_s: f32) -> f32 {
    1.0 - (1.0 - factor_at_60_hz.clamp(0.0, 1.0)).portable_powf(60.0 * dt_s)
}

/// The same angle, between -π and π.
pub fn wrap_angle(radians: f32) -> f32 {
    (radians + PI).rem_euclid(TAU) - PI
}

/// The rotation that takes +Y to `up`. A zero or NaN `up` counts as +Y.
pub fn level_axes(up: Vec3) -> Quat {
    Quat::from_rotation_arc(Vec3::Y, up.normalize_or(Vec3::Y))
}

/// Rises smoothly from 0 at `from` to 1 at `to`, and is flat beyond both.
pub fn smooth_step(from: f32, to: f32, value: f32) -> f32 {
    if from == to { f32::from(value >= to) } else { Ease::Smooth.at((value - from) / (to - from)) }
}

/// The shape of a change from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ease {
    /// Starts and ends at rest.
    #[default]
    Smooth,
    /// Keeps one speed.
    Linear,
    /// Starts at rest and ends at speed.
    In,
    /// Starts at speed and ends at rest.
    Out,
}

impl Ease {
    /// How much has changed when the share `progress` of the time has passed.
    pub fn at(self, progress: f32) -> f32 {
        let t = progress.clamp(0.0, 1.0);
        match self {
            Self::Smooth => t * t * (3.0 - 2.0 * t),
            Self::Linear => t,
            Self::In => t * t,
            Self::Out => t * (2.0 - t),
        }
    }

    /// Its top speed, where 1 is that of a linear change.
    pub fn steepest(self) -> f32 {
        match self {
            Self::Smooth => 1.5,
            Self::Linear => 1.0,
            Self::In | Self::Out => 2.0,
        }
    }
}

/// A number or a vector that follows a target on a critically damped spring.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Damped<T = f32> {
    /// The value now.
    pub value: T,
    /// Its change per second.
    pub rate: T,
}

/// What can be [`Damped`].
pub trait Quantity:
    Copy + Default + PartialEq + Add<Output = Self> + Sub<Output = Self> + Mul<f32, Output = Self>
{
    /// The square of its size.
    fn squared_length(self) -> f32;
}

impl Quantity for f32 {
    fn squared_length(self) -> f32 {
        self * self
    }
}

impl Quantity for Vec2 {
    fn squared_length(self) -> f32 {
        self.length_squared()
    }
}

impl Quantity for Vec3 {
    fn squared_length(self) -> f32 {
        self.length_squared()
    }
}

impl<T: Quantity> Damped<T> {
    /// At rest at `value`.
    pub fn at(value: T) -> Self {
        Self { value, rate: T::default() }
    }

    /// Follows a target that moved steadily from `from` to `to` during this step, trailing it by
    /// `lag_s`. The motion is integrated exactly, so the lag is the same at any step size.
    pub fn follow(&mut self, from: T, to: T, lag_s: f32, dt_s: f32) {
        if dt_s <= 0.0 || (from == to && *self == Self::at(to)) {
            return;
        }
        if lag_s <= 1e-6 {
            *self = Self::at(to);
            return;
        }
        let stiffness = 2.0 / lag_s;
        let target_rate = (to - from) * dt_s.recip();
        let steady_lag = target_rate * lag_s;
        let error = self.value - from + steady_lag;
        let error_rate = self.rate - target_rate;
        let slope = error_rate + error * stiffness;
        let decay = (-stiffness * dt_s).portable_exp();
        // Decay alone never ends, and would linger in slow denormal numbers.
        let is_spent = |rest: T| rest.squared_length() < 1e-14;
        let (error, error_rate) = ((error + slope * dt_s) * decay, (error_rate - slope * (stiffness * dt_s)) * decay);
        *self = if is_spent(error) && is_spent(error_rate) {
            Self { value: to - steady_lag, rate: target_rate }
        } else {
            Self { value: to - steady_lag + error, rate: target_rate + error_rate }
        };
    }

    /// Follows a target that stood still during this step.
    pub fn approach(&mut self, target: T, lag_s: f32, dt_s: f32) {
        self.follow(target, target, lag_s, dt_s);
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

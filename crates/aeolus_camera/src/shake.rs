//! Shake. It only turns the picture, and slowly enough that the promises hold with it.

use aeolus_core::{Damped, Portable};
use glam::Vec3;
use std::f64::consts::TAU;

/// At full strength, of yaw, pitch and roll, for a field of view of 60 degrees.
const MOST_DEGREES: Vec3 = Vec3::new(1.0, 1.1, 0.6);
/// For each of those, two rates that never fall into step.
const RATES_HZ: [[f64; 2]; 3] = [[7.3, 11.9], [8.9, 13.1], [6.1, 10.3]];
const DECAY_S: f32 = 0.22;
const ATTACK_LAG_S: f32 = 0.03;
/// An impact this far away is felt half as much.
const HALF_DISTANCE_M: f32 = 8.0;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Shake {
    strength: f32,
    shown: Damped,
}

impl Shake {
    pub fn add(&mut self, strength: f32, distance_m: f32) {
        let felt = strength / (1.0 + (distance_m / HALF_DISTANCE_M).squared());
        if felt > 0.0 {
            // More than full strength lasts longer.
            self.strength = self.strength.portable_hypot(felt).min(8.0);
        }
    }

    /// Yaw, down and roll at `time_s`, in radians.
    pub fn step(&mut self, time_s: f64, dt_s: f32) -> Vec3 {
        self.shown.approach(self.strength.min(1.0), ATTACK_LAG_S, dt_s);
        self.strength = if self.strength > 0.003 { self.strength * (-dt_s / DECAY_S).portable_exp() } else { 0.0 };
        if self.shown.value == 0.0 {
            return Vec3::ZERO;
        }
        let wave = |[slow, fast]: [f64; 2]| {
            (0.65 * (time_s * slow * TAU).portable_sin() + 0.35 * (time_s * fast * TAU).portable_sin()) as f32
        };
        Vec3::from(RATES_HZ.map(wave)) * MOST_DEGREES * self.shown.value.to_radians()
    }
}

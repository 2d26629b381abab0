use crate::{Airframe, FlightSettings, Sticks};
use aeolus_core::Portable;
use glam::Vec3;

/// What the parts of one step share. All of it is in range.
pub(crate) struct Context<'a> {
    pub settings: FlightSettings,
    pub body: &'a Airframe,
    pub sticks: Sticks,
    pub up: Vec3,
    /// The level direction of the nose.
    pub ahead: Vec3,
    pub dt_s: f32,
}

impl Context<'_> {
    /// Where the cyclic points in the world, up to 1 long.
    pub fn cyclic(&self) -> Vec3 {
        self.ahead * self.sticks.cyclic.y + self.ahead.cross(self.up) * self.sticks.cyclic.x
    }

    pub fn level_velocity(&self) -> Vec3 {
        self.body.velocity.reject_from_normalized(self.up)
    }

    /// The share of a gap to close each second, so that it shrinks as with `lag_s` at any step size.
    pub fn closing_rate(&self, lag_s: f32) -> f32 {
        (1.0 - (-self.dt_s / lag_s).portable_exp()) / self.dt_s
    }
}

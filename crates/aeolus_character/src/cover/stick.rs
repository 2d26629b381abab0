//! What the stick means in cover.
//!
//! A new push goes the way that it points on screen. While it is held it turns with the wall, so
//! that it carries on round a curve or a corner, and any turn of the camera that way is set against that.

use crate::stick::{NEW_PUSH_DEGREES, PUSHED, angle_about};
use aeolus_core::wrap_angle;
use glam::{Quat, Vec3};

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub(super) struct CoverStick {
    held: Option<Held>,
    /// Counts pushes.
    pub push: u32,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
struct Held {
    /// From the view to the stick, when it was pushed.
    angle: f32,
    view: Vec3,
    twist: f32,
}

impl CoverStick {
    /// Where `stick`, a level vector in the world, leads.
    pub fn read(&mut self, stick: Vec3, view: Vec3, up: Vec3) -> Vec3 {
        if stick.length() < PUSHED {
            self.held = None;
            return Vec3::ZERO;
        }
        let angle = angle_about(up, view, stick);
        let same = self.held.filter(|held| wrap_angle(angle - held.angle).abs() < NEW_PUSH_DEGREES.to_radians());
        self.push += u32::from(same.is_none());
        let held = self.held.insert(same.unwrap_or(Held { angle, view, twist: 0.0 }));
        let panned = angle_about(up, std::mem::replace(&mut held.view, view), view);
        held.twist -= panned.max(held.twist.min(0.0)).min(held.twist.max(0.0));
        Quat::from_axis_angle(up, held.twist) * stick
    }

    /// Notes that the wall has turned.
    pub fn turn(&mut self, radians: f32) {
        if let Some(held) = &mut self.held {
            held.twist += radians;
        }
    }
}

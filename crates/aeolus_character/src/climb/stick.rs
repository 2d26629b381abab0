//! What the stick means on a wall.
//!
//! A new push goes the way that it points on screen. While it is held it keeps that meaning, however the wall or the
//! camera turns, so it carries on round a corner and never seems reversed.

use super::Wish;
use super::anchor::Axes;
use crate::stick::{NEW_PUSH_DEGREES, PUSHED, angle_about};
use aeolus_core::{Portable, wrap_angle};
use glam::Vec3;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub(super) struct WallStick {
    held: Option<Held>,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
struct Held {
    /// From the view to the stick, and from straight at the wall to the stick, when it was pushed.
    on_screen_radians: f32,
    on_wall_radians: f32,
    /// What it means on a ladder: 1 is up, and -1 down.
    rise: f32,
    /// Whether it was pushed after the climb began.
    is_new: bool,
}

/// Each part is up to 1 long.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Push {
    pub right: f32,
    pub toward: f32,
    /// Up a ladder.
    pub rise: f32,
    pub strength: f32,
    pub is_new: bool,
}

pub(super) fn on_screen_radians(wish: &Wish, up: Vec3) -> Option<f32> {
    // With no camera, any fixed direction tells one push from the next.
    let view = wish.view.try_normalize().unwrap_or_else(|| up.any_orthonormal_vector());
    (wish.stick.length() >= PUSHED).then(|| angle_about(up, view, wish.stick))
}

pub(super) fn is_same_push(radians: f32, other_radians: f32) -> bool {
    wrap_angle(radians - other_radians).abs() < NEW_PUSH_DEGREES.to_radians()
}

impl WallStick {
    /// With the push that began a climb, which on a ladder goes on meaning `rise`.
    pub fn begun(wish: &Wish, axes: &Axes, rise: f32) -> Self {
        let mut stick = Self::default();
        stick.read(wish, axes);
        Self { held: stick.held.map(|held| Held { rise, is_new: false, ..held }) }
    }

    pub fn read(&mut self, wish: &Wish, axes: &Axes) -> Push {
        let Some(radians) = on_screen_radians(wish, axes.up) else {
            self.held = None;
            return Push::default();
        };
        let held = self.held.filter(|held| is_same_push(radians, held.on_screen_radians)).unwrap_or_else(|| {
            let on_wall_radians = angle_about(axes.up, -axes.normal, wish.stick);
            // Up the screen is up. A push across it is up if it points at the ladder.
            let heading = wish.stick.normalize();
            let leads = [heading.dot(wish.view), -heading.dot(axes.normal)].into_iter().find(|it| it.abs() > 0.4);
            Held { on_screen_radians: radians, on_wall_radians, rise: leads.map_or(0.0, f32::signum), is_new: true }
        });
        self.held = Some(held);
        let (left, toward) = (held.on_wall_radians + radians - held.on_screen_radians).portable_sin_cos();
        let strength = wish.stick.length();
        Push {
            right: -left * strength,
            toward: toward * strength,
            rise: held.rise * strength,
            strength,
            is_new: held.is_new,
        }
    }
}

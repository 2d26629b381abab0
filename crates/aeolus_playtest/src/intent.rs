//! What a bot wants of each tick, and the trail that it leaves.

use crate::level_info::flat;
use aeolus_sim::inspect::Aboard;
use aeolus_sim::{Buttons, Input};
use glam::{Vec2, Vec3, Vec3Swizzles};

/// The camera's usual dip, which a bot brings it back to.
const RESTING_DIP: f32 = 0.25;
/// Of a push to the side under the player's own camera.
const SIDEWAYS_SCALE: f32 = 0.8;

/// What a bot wants of a tick. Its way is in the world, so that it can be done again under another camera.
#[derive(Clone, Copy, Default)]
pub struct Intent {
    /// Level, and up to 1 long.
    pub way: Vec3,
    /// With none, the camera turns toward the way.
    pub look: Option<Vec2>,
    /// Its `move_stick` counts only if there is no way.
    pub input: Input,
}

impl Intent {
    /// The controls that do it, under a player's camera as it is now.
    pub fn input(self, world: &Aboard) -> Input {
        let Self { way, look, mut input } = self;
        input.look_stick = look.unwrap_or_default();
        if way != Vec3::ZERO {
            let (ahead, is_steered) = (world.heading(), world.is_steered());
            let stick = Vec2::new(
                way.dot(ahead.cross(Vec3::Y)) / if is_steered { SIDEWAYS_SCALE } else { 1.0 },
                way.dot(ahead),
            );
            input.move_stick = stick.clamp_length_max(1.0);
            if look.is_none() && is_steered {
                let tilt = -2.0 * (world.take().shot.forward.y + RESTING_DIP);
                input.look_stick =
                    Vec2::new(1.5 * ahead.xz().angle_to(way.xz()) * way.length(), tilt).clamp_length_max(1.0);
            }
        }
        input
    }

    pub fn toward(way: Vec3) -> Self {
        Self { way: flat(way).clamp_length_max(1.0), ..Self::default() }
    }

    pub fn holding(mut self, buttons: Buttons, is_so: bool) -> Self {
        self.input.held |= if is_so { buttons } else { Buttons::empty() };
        self
    }

    pub fn pressing(mut self, buttons: Buttons, is_so: bool) -> Self {
        self.input.pressed |= if is_so { buttons } else { Buttons::empty() };
        self
    }
}

/// A tick, and where the player was before it.
#[derive(Clone, Copy)]
pub struct Moment {
    pub intent: Intent,
    pub feet: Vec3,
    pub is_walking: bool,
    pub is_on_a_ledge: bool,
    /// They were put somewhere else in it.
    pub is_break: bool,
}

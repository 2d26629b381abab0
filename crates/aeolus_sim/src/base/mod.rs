//! What every layer speaks in: ids, input, events, and the outbox for whatever is to be told later.

#[cfg(feature = "portable")]
mod c_maths;
pub mod event;
pub mod extensions;
pub mod input;
pub mod outbox;

use aeolus_core::Portable;
use aeolus_level::suggestion;
use glam::{Quat, Vec3};
use std::sync::Arc;

/// Ticks in a second of game time.
pub const TICKS_PER_SECOND: u32 = 60;
/// The length of a tick.
pub const TICK_S: f32 = 1.0 / TICKS_PER_SECOND as f32;
/// No place, speed or push is larger than this.
pub const LARGEST: f32 = 1e7;

/// Names one object of a running game. An id is never used twice, and ids sort in spawn order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub struct ObjectId {
    pub(crate) order: u64,
    #[serde(skip)]
    pub(crate) entity: hecs::Entity,
}

/// An object as a script holds it, which may outlive the object.
#[derive(Clone, Debug)]
pub struct Handle {
    pub order: u64,
    pub name: Arc<str>,
}

/// A player's seat, from 0. It stays theirs while others come and go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub struct PlayerId(pub usize);

impl PlayerId {
    /// The one who is in every game.
    pub const FIRST: Self = Self(0);

    /// As people count, from 1.
    pub fn number(self) -> usize {
        self.0 + 1
    }

    /// Their own colour, as it is on the screen. These are told apart with any kind of colour blindness.
    pub fn color(self) -> Vec3 {
        const COLORS: [[u8; 3]; 8] = [
            [255, 138, 30],
            [70, 160, 240],
            [0, 168, 120],
            [214, 110, 180],
            [240, 228, 66],
            [20, 80, 170],
            [235, 235, 235],
            [150, 60, 10],
        ];
        Vec3::from(COLORS[self.0 % COLORS.len()].map(|part| f32::from(part) / 255.0))
    }
}

/// The turn about the vertical that takes +Z to the bearing of `direction`.
pub fn yaw_toward(direction: Vec3) -> Quat {
    Quat::from_rotation_y(direction.x.portable_atan2(direction.z))
}

/// `vector`, unless it is NaN or absurdly large.
pub fn sane(vector: Vec3) -> Result<Vec3, String> {
    if vector.abs().cmple(Vec3::splat(LARGEST)).all() {
        return Ok(vector);
    }
    Err("the vector holds NaN or a number over ten million; look for a division by zero, or a zero vector being normalised".to_owned())
}

/// The message for a word that is not among `known`.
pub fn unknown(what: &str, typed: &str, known: &[&str]) -> String {
    match suggestion(typed, known.iter().copied()) {
        Some(meant) => format!("unknown {what} `{typed}`; did you mean `{meant}`?"),
        None => format!("unknown {what} `{typed}`; use one of {}", known.join(", ")),
    }
}

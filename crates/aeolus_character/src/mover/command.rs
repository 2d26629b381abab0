//! What a game hands to a [`Mover`](crate::Mover) on each step, and what it gets back.

use aeolus_core::BodyId;
use glam::Vec3;

/// What the character is asked to do during one step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Command {
    /// In m/s, relative to what is stood on. Its upward part is ignored, and NaN counts as zero.
    pub velocity: Vec3,
    /// True on the one step in which the button goes down.
    pub jump: bool,
    /// True for as long as the character should crouch.
    pub crouch: bool,
}

impl Command {
    /// Moves at `velocity`, upright.
    pub const fn walk(velocity: Vec3) -> Self {
        Self { velocity, jump: false, crouch: false }
    }

    /// Sets [`jump`](Self::jump).
    pub const fn jumping(self, jump: bool) -> Self {
        Self { jump, ..self }
    }

    /// Sets [`crouch`](Self::crouch).
    pub const fn crouching(self, crouch: bool) -> Self {
        Self { crouch, ..self }
    }
}

/// What happened during one step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// The character left the ground by a jump.
    pub jumped: bool,
    /// The character landed, falling this fast.
    pub landed_at_m_per_s: Option<f32>,
    /// How far the body underfoot turned it, anticlockwise about `up`.
    pub turned_radians: f32,
    /// It is being pressed from both sides.
    pub squeezed: bool,
    /// Something that the game moves has left it no room, and no way aside. It stays where it is until there is room.
    pub crushed: bool,
    /// It was buried in geometry and has been put in a free place nearby.
    pub relocated: bool,
}

/// A place where the capsule touches the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Contact {
    /// What it touches.
    pub body: BodyId,
    /// Where.
    pub point: Vec3,
    /// Points from the surface to the character.
    pub normal: Vec3,
}

/// A push for the game to give to one of its dynamic bodies.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impulse {
    /// What is pushed.
    pub body: BodyId,
    /// Where.
    pub point: Vec3,
    /// The impulse.
    pub impulse_n_s: Vec3,
}

use bevy::prelude::*;

/// What a [`Character`](crate::Character) is asked to do, and the camera that follows it. A NaN stick is a centred one.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Default)]
#[non_exhaustive]
pub struct Controls {
    /// Right and forward, as the camera that follows it sees them. With none, forward is -Z.
    pub move_stick: Vec2,
    /// Right and up.
    pub look_stick: Vec2,
    /// How far the mouse has turned the view, right and up. Add to it; the next step uses it up.
    pub mouse_radians: Vec2,
    /// Set it when the button goes down; the next step clears it. In low cover it vaults, and at a ledge it climbs.
    pub jump: bool,
    /// Likewise; it takes and leaves cover.
    pub cover: bool,
    /// Likewise; at the edge of cover it crosses the gap or turns the corner.
    pub dash: bool,
    /// Held. It also drops from a ledge, slides down a ladder and dives.
    pub crouch: bool,
    /// Held.
    pub sprint: bool,
    /// Held.
    pub aim: bool,
}

impl Controls {
    /// With the move stick held.
    pub fn moving(move_stick: Vec2) -> Self {
        Self { move_stick, ..default() }
    }
}

//! The game as one player sees it.

use crate::{CoverHints, Dashboard, Frame, ObjectId, Sim, Take};
use glam::Vec2;

/// A player's place in the list of players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlayerId(pub usize);

impl PlayerId {
    /// The one who is in every game.
    pub const FIRST: Self = Self(0);
}

/// The game as one player sees it: their camera, their reticle and their display.
#[derive(Clone, Copy)]
pub struct View<'a> {
    sim: &'a Sim,
    player: PlayerId,
}

impl Sim {
    /// A view for each player.
    pub fn views(&self) -> impl Iterator<Item = View<'_>> {
        [View { sim: self, player: PlayerId::FIRST }].into_iter()
    }

    /// One player's view, if there is such a player.
    pub fn view(&self, player: PlayerId) -> Option<View<'_>> {
        self.views().nth(player.0)
    }
}

impl View<'_> {
    /// Whose it is.
    pub fn player(&self) -> PlayerId {
        self.player
    }

    /// The object that their controls move.
    pub fn body(&self) -> Option<ObjectId> {
        self.sim.player()
    }

    /// The game `fraction` of the way through the last tick, as [`Sim::frame`] gives it, with no wall between the
    /// camera and where it was in the `previous` frame that was drawn.
    pub fn frame(&self, previous: Option<&Take>, fraction: f32, late_mouse: Vec2) -> Frame {
        self.sim.frame_after(previous, fraction, late_mouse)
    }

    /// Their health, weapon and instruments.
    pub fn dashboard(&self) -> Dashboard {
        self.sim.dashboard()
    }

    /// What their cover button would take, or what they could do from the cover that they are in.
    pub fn cover_hints(&self) -> CoverHints {
        self.sim.cover_hints()
    }
}

//! Climbing: ledges, which are read from the geometry with no markup, and ladders.
//!
//! 1. A lip is a point of an edge of a gentle triangle that has a top behind it and a drop in front. Triangles need not
//!    share corners or face any way, since rays tell that.
//! 2. A move is a path from the feet to a place to stand or to hang. It is laid out from the lip, eased out of whatever
//!    it grazes, and then swept by the whole body. One that does not fit is never begun.
//! 3. The path is kept relative to the lip's body, so it goes along with that. What gets in the way later ends the move.

mod anchor;
mod crossings;
mod grip;
mod hang;
mod ladder;
mod lip;
mod listing;
mod mantle;
mod path;
mod search;
mod settings;
mod site;
mod state;
mod stick;
mod transfers;
mod vault;

pub use crossings::{Crossing, CrossingKind, crossings};
pub use ladder::ladder_ends;
pub use listing::{Ledge, ledges};
pub(crate) use search::Search;
pub use settings::ClimbSettings;
pub(crate) use settings::{PERSON_M, Rules};
pub use state::{Climb, ClimbAction, ClimbState};

use glam::Vec3;

/// What climbing needs of a command. Its vectors are level and finite.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Wish {
    pub stick: Vec3,
    pub view: Vec3,
    pub jump: bool,
    pub crouch: bool,
    pub lets_go: bool,
}

//! Cover, read from the geometry with no markup.

mod candidates;
mod fit;
mod footing;
mod hold;
mod listing;
mod motion;
mod moves;
mod patch;
mod profile;
mod reach;
mod search;
mod seeds;
mod settings;
mod spans;
mod state;
mod stick;
mod vault;
mod volume;

pub use listing::CoverList;
pub use moves::CoverMoves;
pub use settings::CoverSettings;
pub use spans::CoverSpan;
pub use state::{Cover, CoverCommand, CoverState, Posture};
pub use volume::SearchVolume;

use crate::Mover;
use aeolus_core::BodyId;
use glam::Vec3;

/// How much of a body some cover hides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum CoverHeight {
    /// It is crouched behind, and can be aimed over and vaulted.
    Low,
    /// It is stood behind.
    High,
}

impl CoverHeight {
    /// `low` or `high`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Low => "low",
            Self::High => "high",
        }
    }
}

/// A place in cover.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct CoverSpot {
    /// Where to stand. On a slope or beside the edge of a step, a round body's feet are a little over the floor.
    pub feet: Vec3,
    /// The level direction out of the wall.
    pub normal: Vec3,
    /// The foot of the wall there.
    pub wall: Vec3,
    /// Low or high.
    pub height: CoverHeight,
    /// How far over `feet` the wall is known to be whole. For low cover, that is its top.
    pub top_m: f32,
    /// Whose wall it is.
    pub body: BodyId,
}

/// Looks for cover. It holds only buffers, so one can serve any number of characters.
#[derive(Clone, Debug)]
pub struct CoverFinder {
    fitter: fit::Fitter,
    candidates: Vec<candidates::Candidate>,
    tried: Vec<candidates::Candidate>,
    reach: reach::ReachTest,
}

impl Default for CoverFinder {
    fn default() -> Self {
        Self {
            fitter: fit::Fitter { patch: patch::Patch::new(), profile: profile::Profile::new() },
            candidates: Vec::with_capacity(candidates::MOST_CANDIDATES),
            tried: Vec::with_capacity(search::MOST_TRIES),
            reach: reach::ReachTest { mover: Mover::new(Vec3::ZERO) },
        }
    }
}

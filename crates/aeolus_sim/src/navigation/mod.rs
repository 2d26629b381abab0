//! Where characters can walk, and getting them there.
//!
//! 1. The level is baked by rerecast in square tiles, each when it is first needed and again when what stands in it
//!    changes. So a shut door or a crate at rest blocks the way, and a large level costs only what is walked.
//! 2. A* runs over the edges between polygons, and a funnel pulls the way taut.
//! 3. A character that follows it steers for the next corner, and round other characters.
//! 4. For one who climbs, the search also takes links. The path then ends at the first, and is found again beyond it.
//!
//! What moves, such as a train, has tiles of its own. They are in the axes in which it was loaded, so they are baked
//! once however far it goes, and are the very tiles that it would have at rest.

mod avoidance;
pub mod checks;
pub mod frame;
pub mod hiding;
pub mod lifts;
pub mod link;
mod links;
mod obstacles;
mod passing;
pub mod path_following;
pub mod paths;
pub mod prebake;
pub mod search;
pub mod steering;
pub mod tiles;
pub mod traversal;

use crate::physics::Physics;
use crate::scene::Scene;
use frame::Frame;
use tiles::{NavMesh, Tiles};

/// On what paths lead through, such as a door that opens by itself.
pub struct Passable;

#[derive(Default)]
pub struct Navigation {
    pub tiles: Tiles,
    /// Those that tools have asked for. When a tile is looked at decides when it is baked again, which affects play.
    pub tools_tiles: Tiles,
    neighbors: avoidance::Neighbors,
}

impl Navigation {
    pub fn mesh<'a>(&'a mut self, scene: &'a Scene, physics: &'a Physics, frame: Frame) -> NavMesh<'a> {
        NavMesh { scene, physics, frame, tiles: &mut self.tiles }
    }

    /// For a level that begins again, whose tiles are mostly as they were.
    pub fn doubt_tiles(&mut self) {
        self.tiles.doubt();
        self.tools_tiles.doubt();
    }

    /// For another level, or another version of this one.
    pub fn forget_tiles(&mut self) {
        self.tiles = Tiles::default();
        self.tools_tiles = Tiles::default();
    }
}

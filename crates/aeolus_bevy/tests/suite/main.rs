//! The libraries' own tests, seen through Avian.

mod mirror;

#[path = "../../../aeolus_camera/tests/cameras/auditor.rs"]
mod auditor;
#[path = "../../../aeolus_camera/tests/cameras/blends.rs"]
mod blends;
#[path = "../../../aeolus_character/tests/mover/bodies.rs"]
mod bodies;
#[path = "../../../aeolus_camera/tests/cameras/choosing.rs"]
mod choosing;
#[path = "../../../aeolus_camera/tests/cameras/clearance.rs"]
mod clearance;
#[path = "../../../aeolus_character/tests/climb/climber.rs"]
mod climber;
#[path = "../../../aeolus_character/tests/cover/finding.rs"]
mod finding;
#[path = "../../../aeolus_character/tests/mover/floors.rs"]
mod floors;
#[path = "../../../aeolus_camera/tests/cameras/framing.rs"]
mod framing;
#[path = "../../../aeolus_character/tests/climb/hanging.rs"]
mod hanging;
#[path = "../../../aeolus_character/tests/mover/jumps.rs"]
mod jumps;
#[path = "../../../aeolus_character/tests/climb/ladders.rs"]
mod ladders;
#[path = "../../../aeolus_character/tests/climb/ledge_lists.rs"]
mod ledge_lists;
#[path = "../../../aeolus_character/tests/cover/listing.rs"]
mod listing;
#[path = "../../../aeolus_character/tests/climb/mantles.rs"]
mod mantles;
#[path = "../../../aeolus_character/tests/cover/moving.rs"]
mod moving;
#[path = "../../../aeolus_character/tests/cover/player.rs"]
mod player;
#[path = "../../../aeolus_camera/tests/cameras/rails.rs"]
mod rails;
#[path = "../../../aeolus_character/tests/mover/riding.rs"]
mod riding;
#[path = "../../../aeolus_camera/tests/cameras/set.rs"]
mod set;
#[path = "../../../aeolus_character/tests/mover/soak.rs"]
mod soak;
#[path = "../../../aeolus_character/tests/mover/squeezes.rs"]
mod squeezes;
#[path = "../../../aeolus_character/tests/mover/stage.rs"]
mod stage;
#[path = "../../../aeolus_character/tests/mover/walls.rs"]
mod walls;
#[path = "../../../aeolus_character/tests/climb/water.rs"]
mod water;
#[path = "../../../aeolus_camera/tests/cameras/weights.rs"]
mod weights;

/// A Bevy update for each step of a moving body is slow, so it gets boxes square on and meshes with another `up`.
const ADAPTERS: [aeolus_testing::AdapterKind; 1] =
    [aeolus_testing::AdapterKind { name: "Avian", make: mirror::make, has_solids: true, thinning: 5 }];

//! Climbing and swimming in small scenes, each built of boxes and of meshes, turned, with another `up`, and at three
//! tick rates. On every step the body is clear of all that is solid, and has not jumped from one place to another.

#[expect(dead_code, reason = "the mover's tests use the rest")]
#[path = "../mover/stage.rs"]
mod stage;

mod climber;
mod hanging;
mod ladders;
mod ledge_lists;
mod mantles;
mod water;

/// `aeolus_bevy` runs the same tests on Avian.
const ADAPTERS: [aeolus_testing::AdapterKind; 2] = [aeolus_testing::RAPIER, aeolus_testing::MESH];

//! Cover in small scenes, each built of boxes and of meshes, turned, with another `up`, and at three tick rates.

#[expect(dead_code, reason = "the mover's tests use the rest")]
#[path = "../mover/stage.rs"]
mod stage;

mod finding;
mod listing;
mod moving;
mod player;
mod set_back;

/// `aeolus_bevy` runs the same tests on Avian.
const ADAPTERS: [aeolus_testing::AdapterKind; 2] = [aeolus_testing::RAPIER, aeolus_testing::MESH];

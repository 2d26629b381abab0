//! The mover's promises, each checked on every tick, on boxes and on triangle meshes alike.

mod bodies;
mod floors;
mod jumps;
mod riding;
mod soak;
mod squeezes;
mod stage;
mod walls;

/// `aeolus_bevy` runs the same tests on Avian.
const ADAPTERS: [aeolus_testing::AdapterKind; 2] = [aeolus_testing::RAPIER, aeolus_testing::MESH];

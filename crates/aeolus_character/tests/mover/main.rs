//! The mover's promises, each checked on every tick, on boxes and on triangle meshes alike.

mod bodies;
mod floors;
mod jumps;
mod soak;
mod stage;
mod walls;

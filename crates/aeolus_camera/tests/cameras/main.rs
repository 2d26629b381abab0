//! Cameras in small scenes. Every frame of every test is also judged by the four promises.

mod auditor;
mod blends;
mod choosing;
mod clearance;
mod crushes;
mod framing;
mod moving_ground;
mod rails;
mod ride;
mod set;
mod sizes;
mod traffic;
mod wanderer;
mod weights;

/// `on_meshes.rs` runs the same tests on plain triangles, and `aeolus_bevy` on Avian.
const ADAPTERS: [aeolus_testing::AdapterKind; 1] = [aeolus_testing::RAPIER];

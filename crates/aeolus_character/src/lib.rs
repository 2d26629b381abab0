//! A third-person character for any engine: stick feel, facing, a kinematic mover, cover, climbing, swimming and crowds.
//!
//! Each part takes settings and a `dt`, keeps no global state and allocates nothing per step. All
//! see the world through [`aeolus_core::Geometry`]. A [`Mover`] alone walks, and a [`Movement`] drives
//! it in all the ways that there are.
//!
//! ```
//! use aeolus_character::{Command, Heading, Mover, MoverSettings, Stick, StickSettings};
//! use aeolus_core::{MeshGeometry, Triangle, glam::{Vec2, Vec3}};
//!
//! let floor = Triangle([Vec3::new(-50.0, 0.0, -9.0), Vec3::Z * 50.0, Vec3::new(50.0, 0.0, -9.0)]);
//! let world = MeshGeometry::from_iter([floor]);
//!
//! let (feel, settings, dt_s) = (StickSettings::default(), MoverSettings::default(), 1.0 / 60.0);
//! let (mut stick, mut mover) = (Stick::default(), Mover::new(Vec3::ZERO));
//! let camera = Heading::orbit(Vec3::Z, Vec3::Y, settings.up);
//! for _ in 0..60 {
//!     stick.read(&feel, Vec2::Y, Vec2::ZERO, dt_s);
//!     let velocity = stick.velocity(&feel, camera, 5.0, dt_s);
//!     mover.step(&world, &settings, Command::walk(velocity), dt_s);
//! }
//! assert!(mover.is_grounded() && mover.position().z > 4.0);
//! ```

mod climb;
mod cover;
mod crowd;
mod facing;
mod movement;
mod mover;
mod sieve;
mod stick;
mod swim;

pub use aeolus_core;
pub use climb::{
    Climb, ClimbAction, ClimbSettings, ClimbState, Crossing, CrossingKind, Ledge, crossings, ladder_ends, ledges,
};
pub use cover::{
    Cover, CoverCommand, CoverFinder, CoverHeight, CoverList, CoverMoves, CoverSettings, CoverSpan, CoverSpot,
    CoverState, Posture, SearchVolume,
};
pub use crowd::{Crowd, CrowdGeometry};
pub use facing::Facing;
pub use movement::{CoverHints, Movement, MovementCommand, MovementSettings};
pub use mover::{Command, Contact, Impulse, Mover, MoverSettings, Step};
pub use stick::{Heading, Stick, StickSettings};
pub use swim::{Swim, SwimSettings, SwimState};

//! The game itself: a deterministic simulation at 60 ticks a second, with no window and no clock.
//!
//! The same level and the same [`Input`]s give the same bits, on one version and one platform.
//!
//! ```
//! use aeolus_level::{Game, LoadOptions, MemorySource};
//! use aeolus_sim::{Input, Sim, SimOptions, PreparedLevel};
//! use glam::Vec2;
//!
//! let floor = "o Floor\nv -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n";
//! let game = Game::from_source(MemorySource::from_iter([("room.obj", floor)]));
//! let level = game.load_first_level(&LoadOptions::default()).unwrap();
//!
//! let mut sim = Sim::new(PreparedLevel::new(level), &SimOptions::default());
//! let mut input = Input::default();
//! input.move_stick = Vec2::Y;
//! (0..60).for_each(|_| sim.tick(&input));
//! assert!(sim.frame(1.0, Vec2::ZERO).player.velocity.length() > 4.9);
//! ```

mod animation;
mod cameras;
mod character;
mod checkpoints;
mod combat;
mod controls;
mod cover;
mod cues;
mod dashboard;
mod equipment;
mod event;
mod extensions;
mod flight;
mod frame;
mod input;
mod input_file;
#[doc(hidden)]
pub mod inspect;
mod keys;
mod navigation;
mod objects;
mod overlay;
mod physics;
mod player;
mod population;
mod poses;
mod prompts;
mod replay;
mod script;
mod senses;
mod session;
mod sim;
mod snapshot;
mod speeds;
mod stage;
mod start;
mod strides;
mod trace;
mod triggers;
mod tuning;
mod view;
mod watch;
mod world;

pub use aeolus_camera::{Auditor, Breaches, Shot, Take};
pub use aeolus_character::{CoverHeight, CoverHints, CoverList, CoverMoves, CoverSpan, CoverSpot, CoverState, Posture};
pub use aeolus_level::Component;
pub use cues::Cue;
pub use dashboard::Dashboard;
pub use event::{Emission, Event, Phase};
pub use extensions::Extensions;
pub use flight::Rotor;
pub use frame::{CameraFrame, Change, Frame, Mode, ObjectFrame, PlayerFrame, Reticle, ShotFrame};
pub use input::{Buttons, Input};
pub use objects::{Blueprint, Look, ObjectId};
pub use overlay::{Content, Widget};
pub use session::{Driver, Session, SessionOptions};
pub use sim::{Restart, Sim, SimOptions};
pub use stage::PreparedLevel;
pub use view::{PlayerId, View};
pub use {aeolus_camera, aeolus_character, aeolus_core, aeolus_level, glam};

/// Ticks in a second of game time.
pub const TICKS_PER_SECOND: u32 = 60;
/// The length of a tick.
pub const TICK_S: f32 = 1.0 / TICKS_PER_SECOND as f32;

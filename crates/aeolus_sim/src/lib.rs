//! The game itself: a deterministic simulation at 60 ticks a second, with no window and no clock.
//!
//! The same level and the same [`Input`]s give the same bits on one version. With the `portable` feature, they do so
//! on every system.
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

// Layers: each imports only from those listed before it.
mod base;

mod assets;

mod scene;

mod physics;

mod actors;

mod perception;

mod navigation;

mod combat;

mod camera;

mod player;

mod world;

mod rules;

mod script;

mod save;

mod checksum;

mod view;

mod sim;

mod session;

pub mod inspect;

pub use actors::Mode;
pub use actors::helicopter::Rotor;
pub use aeolus_camera::{Auditor, Breaches, Shot, Take};
pub use aeolus_character::{
    ClimbAction, ClimbState, CoverHeight, CoverHints, CoverList, CoverMoves, CoverSpan, CoverSpot, CoverState, Ledge,
    Posture, SwimState,
};
pub use aeolus_level::Component;
pub use assets::{Blueprint, PreparedLevel};
pub use base::event::{Emission, Event, Phase};
pub use base::extensions::Extensions;
pub use base::input::{Buttons, Input};
pub use base::{ObjectId, PlayerId, TICK_S, TICKS_PER_SECOND};
pub use combat::shots::ShotFrame;
pub use player::aim::Reticle;
pub use player::display::{Content, Widget};
pub use player::talk::TalkFrame;
pub use scene::appearance::{Change, Cue, Gesture, Hand, Look, Mount, Spot};
pub use session::{
    Difference, Driver, InputFile, JointSource, Opening, Session, SessionOptions, StateSums, first_difference,
    replay_of_journal,
};
pub use sim::{Restart, Sim, SimOptions};
pub use view::View;
pub use view::dashboard::Dashboard;
pub use view::fight::{FightFrame, Move};
pub use view::frame::{CameraFrame, Frame, ObjectFrame, PlayerFrame};
pub use view::prediction::Prediction;
pub use {aeolus_camera, aeolus_character, aeolus_core, aeolus_level, glam};

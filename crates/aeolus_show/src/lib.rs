//! What a [`Sim`](aeolus_sim::Sim) looks and sounds like, with no renderer. It only reads the game, so
//! nothing here affects play.
//!
//! 1. After each tick, [`Show::apply_tick`] turns its events into bursts, sounds and flashes.
//! 2. Before each picture, [`Show::advance`] poses the figures, and works out what goes on sounding and emitting.
//! 3. A renderer draws its [`Actor`]s, [`Emitter`]s and [`Lamp`]s, and each player's [`View`].
//!
//! ```
//! use aeolus_show::{Show, Speakers};
//! use aeolus_sim::aeolus_level::{Game, LoadOptions, MemorySource};
//! use aeolus_sim::{Input, PlayerId, PreparedLevel, Sim, SimOptions, glam::Vec2};
//!
//! let floor = "o Floor\nv -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n";
//! let level = Game::from_source(MemorySource::from_iter([("room.obj", floor)])).load_first_level(&LoadOptions::default());
//! let (mut sim, mut input) = (Sim::new(PreparedLevel::new(level.unwrap()), &SimOptions::default()), Input::default());
//! let (speakers, recording) = Speakers::recorded();
//! let changes = sim.take_changes();
//! let (mut show, mut samples) = (Show::new(&sim, changes, Some(speakers)), Vec::new());
//! input.move_stick = Vec2::Y;
//! for _ in 0..60 {
//!     sim.tick(&input);
//!     let (changes, events) = (sim.take_changes(), sim.take_events());
//!     show.apply_tick(&sim, changes, &events);
//!     let frame = sim.view(PlayerId::FIRST).unwrap().frame(None, 1.0, Vec2::ZERO);
//!     show.advance(&sim, &[&frame], 1.0);
//!     samples.extend(recording.take(800));
//! }
//! assert!(samples.iter().any(|[left, _]| left.abs() > 0.01), "footsteps are heard");
//! ```
#![allow(clippy::disallowed_methods, reason = "nothing here affects play")]

mod actors;
mod effects;
mod emitters;
mod feedback;
mod figure;
mod joint_trace;
mod key_marks;
mod lighting;
mod menu;
mod nicknames;
mod rumble;
mod shapes;
mod show;
mod sight;
mod sound;
mod source;
mod surfaces;
mod view;

pub use actors::{Actor, TrailEdge};
pub use emitters::{Batch, EmitCursor, Emitter};
pub use feedback::Feedback;
pub use joint_trace::DrawnJoints;
pub use key_marks::KeyMarks;
pub use lighting::{Air, AirVolume, Lamp, LampBudget, LampId, Room};
pub use menu::{Choice, Journal, Lobby, Menu, MenuInput, OnlineChoice, Page, PageContent, Press, Row};
pub use nicknames::with_nicknames;
pub use show::Show;
pub use sight::{Obstacle, Opening, Outline, Sight};
pub use sound::{Feed, Recording, SoundOutput, Speakers, check_sounds};
pub use view::View;

//! What a [`Sim`](aeolus_sim::Sim) looks and sounds like, with no renderer. It only reads the game, so
//! nothing here affects play.
//!
//! 1. After each tick, [`Show::take_in`] turns its events into bursts, sounds and flashes.
//! 2. Before each picture, [`Show::advance`] poses the figures, and works out what goes on sounding and emitting.
//! 3. A renderer draws its [`Actor`]s, [`Plume`]s and [`Feedback`].
//!
//! ```
//! use aeolus_show::{Show, Speakers};
//! use aeolus_sim::aeolus_level::{Game, LoadOptions, MemorySource};
//! use aeolus_sim::{Input, Sim, SimOptions, PreparedLevel, glam::Vec2};
//!
//! let floor = "o Floor\nv -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n";
//! let level = Game::from_source(MemorySource::from_iter([("room.obj", floor)])).load_first_level(&LoadOptions::default());
//! let (mut sim, mut input) = (Sim::new(PreparedLevel::new(level.unwrap()), &SimOptions::default()), Input::default());
//! let (speakers, recording) = Speakers::recorded();
//! let (mut show, mut samples) = (Show::new(&mut sim, Some(speakers)), Vec::new());
//! input.move_stick = Vec2::Y;
//! for _ in 0..60 {
//!     sim.tick(&input);
//!     let events = sim.take_events();
//!     show.take_in(&mut sim, &events);
//!     show.advance(&sim, &sim.frame(1.0, Vec2::ZERO), 1.0);
//!     samples.extend(recording.take(800));
//! }
//! assert!(samples.iter().any(|[left, _]| left.abs() > 0.01), "footsteps are heard");
//! ```

mod cast;
mod effects;
mod emitters;
mod feedback;
mod figure;
mod menu;
mod plumes;
mod reactions;
mod show;
mod sound;

pub use cast::Actor;
pub use feedback::Feedback;
pub use menu::{Choice, Menu, Nudge, Page, Row, Shown, Touch};
pub use plumes::{Batch, Cursor, Lamp, Plume};
pub use show::Show;
pub use sound::{Recording, Speakers, check_sounds};

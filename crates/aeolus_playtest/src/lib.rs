//! Bots that play a level with a player's own controls, and report where it breaks.
//!
//! 1. A bot reads goals off the edges of the navigation mesh: drops, leaps, walls to press along, and cover. It does
//!    the one that promises most for the walk, or makes for a trigger, a switch or a helicopter.
//! 2. Where each drop and leap really led becomes a way that later plans can take.
//! 3. The bots share what they learn every few seconds of game time, in a fixed order, so threads make no difference.
//! 4. A fault is played again from a few seconds before it, and that is its replay.
//! 5. What takes more than one sighting to prove is followed up afterwards: loops of deaths, games that cannot be won,
//!    and ways round locked doors.
//!
//! ```
//! use aeolus_level::{Game, LoadOptions, MemorySource};
//! use aeolus_playtest::{Fault, Options, playtest};
//! use aeolus_sim::PreparedLevel;
//!
//! let no_walls = "o Floor\nv -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n";
//! let game = Game::from_source(MemorySource::from_iter([("room.obj", no_walls)]));
//! let prepared = PreparedLevel::new(game.load_first_level(&LoadOptions::default()).unwrap());
//! let mut options = Options::default();
//! options.minutes = 0.5;
//! assert_eq!(playtest(&[prepared], &options, |_| {}).findings[0].kind, Fault::Fell);
//! ```

mod bot;
mod changes;
mod companions;
mod deck;
mod finding;
mod follow_up;
mod grouping;
mod input_writer;
mod intent;
mod knowledge;
mod level_info;
mod life;
mod own_scripts;
mod report;
mod reruns;
mod rounds;
mod walkthrough;
mod watching;
mod wiring;

pub use bot::{Standstill, Walkthrough};
pub use finding::{Fault, Finding};
pub use report::Report;
pub use walkthrough::walkthrough;
pub use watching::{Next, Played, watch};

use aeolus_sim::PreparedLevel;

/// How long the bots play, and how.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Of game time, over all bots and all levels.
    pub minutes: f64,
    /// Decides all that they do by chance.
    pub seed: u32,
    /// `None` uses every core. It changes nothing in the report.
    pub threads: Option<usize>,
    /// In each game. The others follow the one who explores, and every camera is watched.
    pub players: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self { minutes: 15.0, seed: 0, threads: None, players: 1 }
    }
}

/// Has bots play the `levels` of one game, with its first in front. `on_progress` is told the share that is done.
pub fn playtest(levels: &[PreparedLevel], options: &Options, on_progress: impl FnMut(f32)) -> Report {
    let mut infos = level_info::LevelInfo::all(levels);
    infos.iter_mut().for_each(|info| info.players = options.players);
    let (bots, outcomes) = rounds::play(&infos, options, on_progress);
    let mut report = Report::new(levels.first().map_or("", |first| &first.level().title), options, bots);
    let minutes = options.minutes / infos.len().max(1) as f64;
    for (info, rounds::Outcome { mut knowledge, findings, leads }) in infos.iter().zip(outcomes) {
        let mut findings = grouping::group(info, &knowledge, findings);
        follow_up::follow_up(info, &knowledge, leads, minutes, options.seed, &mut findings);
        findings.extend(reruns::unreachable(info, &mut knowledge));
        report.add_level(info, &knowledge, findings);
    }
    report
}

//! Beginning a session again as another machine says, so that all play the same game.

use super::input_file::InputFile;
use super::replay::{Commands, Recorder};
use super::{Session, Source, StateSums, write_journal};
use crate::save::Checkpoint;
use crate::sim::{Sim, SimOptions};
use aeolus_level::{MOST_PLAYERS, Problem};
use glam::Vec3;
use serde::{Deserialize, Serialize};
use std::io::Seek;

/// All that decides how a game starts, besides its files.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Opening {
    seed: u32,
    spawn: Option<[f32; 3]>,
    is_invulnerable: bool,
    players: u8,
    saved: Option<Vec<u8>>,
}

impl Session {
    /// As this session was told to start, with so many players. If it `resumes`, it goes on from the saved game.
    pub fn opening(&self, players: usize, resumes: bool) -> Opening {
        let SimOptions { seed, spawn, is_invulnerable, .. } = self.start;
        let saved = self.saves.current().and_then(|save| save.checkpoint.as_ref()).filter(|_| resumes);
        let players = players.min(MOST_PLAYERS) as u8;
        Opening { seed, spawn: spawn.map(Into::into), is_invulnerable, players, saved: saved.map(Checkpoint::to_json) }
    }

    /// Puts a new game in place of this one, with a screen for each player. From now on it is always recorded, and saved files
    /// and sliders do nothing. A trace goes on from the time that it had reached.
    pub fn start_over(&mut self, opening: &Opening) -> Result<(), Problem> {
        let Opening { seed, spawn, is_invulnerable, players, ref saved } = *opening;
        let resumed = saved.as_deref().map(Checkpoint::from_json).transpose();
        let resumed = resumed.map_err(|fault| Problem::error("the saved game", format!("it {fault}")))?;
        let (spawn, players, extensions) = (spawn.map(Vec3::from), players.into(), self.start.extensions.clone());
        let start = SimOptions { spawn, seed, players, has_own_screens: true, is_invulnerable, extensions };
        let recorder = || Recorder::new(self.first.level(), true, &start);
        self.recorder = Some(recorder());
        self.journal.take_if(|(file, known)| {
            *known = recorder();
            file.set_len(0).and_then(|()| file.rewind()).is_err()
        });
        write_journal(&mut self.journal, |_| ());
        self.sim = Sim::new(self.first.clone(), &start);
        self.sim.set_shake(self.shake);
        self.commands = Commands { resumed, ..Commands::default() };
        self.watcher = None;
        self.is_shared = true;
        self.write_trace(&[])
    }

    /// Has it save nothing from now on, since the game is another's.
    pub fn suspend_saving(&mut self) {
        self.is_saving = false;
    }

    /// Goes back to the start of this machine's own game. The trace and the recording end here.
    pub fn return_to_own_game(&mut self) -> Result<(), Problem> {
        let flushed = self.flush();
        self.sim = Sim::new(self.first.clone(), &self.start);
        self.commands = Commands::default();
        self.trace = None;
        self.recording = None;
        self.recorder = None;
        self.journal = None;
        self.is_shared = false;
        self.is_saving = true;
        flushed
    }

    /// Takes the input file away, for the caller to play from. The session then goes by what it is passed.
    pub fn take_input_file(&mut self) -> Option<InputFile> {
        match std::mem::replace(&mut self.source, Source::Devices) {
            Source::InputFile(file) => Some(file),
            other => {
                self.source = other;
                None
            }
        }
    }

    /// The recording so far, if there is one, with `sums` for [`first_difference`](super::first_difference).
    pub fn replay(&self, sums: &[StateSums]) -> Option<Vec<u8>> {
        Some(self.recorder.as_ref()?.to_bytes_with(&self.sim, sums))
    }
}

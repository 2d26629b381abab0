//! One run of a game, from its first tick to its last, the same with or without a window. All file access is here.

mod folders;
mod input_file;
mod opening;
pub mod replay;
mod save_file;
mod sums;
mod trace;
mod watch;

use crate::assets::PreparedLevel;
use crate::base::event::Event;
use crate::base::input::Input;
use crate::base::{PlayerId, TICKS_PER_SECOND};
use crate::rules::components;
use crate::scene::settings::Tuning;
use crate::sim::{Restart, Sim, SimOptions};
use aeolus_level::{Output, OutputKind, Problem};
pub use input_file::InputFile;
pub use opening::Opening;
pub use replay::seal as replay_of_journal;
use replay::{Commands, Recorder, Replay, Seating};
use save_file::{SaveFile, SaveSlots};
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
pub use sums::{Difference, StateSums, first_difference};
pub use trace::JointSource;
use trace::Trace;
use watch::{Edit, Watcher};

/// What plays the game.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Driver {
    /// Whatever is passed to [`Session::tick`].
    #[default]
    Devices,
    /// Timed controls in JSON Lines: the file's name, and its contents.
    InputFile(String, Vec<u8>),
    /// A recording, which also decides how the game starts: the file's name, and its contents.
    Replay(String, Vec<u8>),
}

/// What drives a [`Session`], and what it writes.
#[non_exhaustive]
pub struct SessionOptions {
    /// How the game starts.
    pub sim: SimOptions,
    /// What plays it.
    pub driver: Driver,
    /// The game time after which the session is over. With `None`, a replay ends where it does.
    pub seconds: Option<f64>,
    /// Takes the trace: its name for messages, and where to write it.
    pub trace: Option<(String, Box<dyn Write + Send>)>,
    /// The rate of the traced frames.
    pub trace_frames_per_second: f64,
    /// Adds the player's joints to those.
    pub trace_joints: Option<Box<dyn JointSource>>,
    /// The code of the language that the words in the trace are in. With `None` they are as they were written.
    pub language: Option<String>,
    /// Where to save a replay.
    pub record: Option<PathBuf>,
    /// A file to which each input is added before its tick runs, so that not even a crash loses it.
    /// [`replay_of_journal`] turns that into a replay. Nothing is said if it cannot be written.
    pub journal: Option<PathBuf>,
    /// Whether saved files take effect in the running game. They never do in a replay.
    pub reloads: bool,
    /// Scales the camera's shake, from 0 for none to 1.
    pub shake: f32,
    /// Where to save the game at each checkpoint and each new level. A replay saves nothing.
    pub save: Option<PathBuf>,
    /// How many saved games there may be. The others are beside the first, like `NAME.2.json`, and the newest is used at first.
    pub save_slots: usize,
    /// Whether to start by going on from that save.
    pub resumes: bool,
}

impl Default for SessionOptions {
    fn default() -> Self {
        Self {
            sim: SimOptions::default(),
            driver: Driver::Devices,
            seconds: None,
            trace: None,
            trace_frames_per_second: f64::from(TICKS_PER_SECOND),
            trace_joints: None,
            language: None,
            record: None,
            journal: None,
            reloads: false,
            shake: 1.0,
            save: None,
            save_slots: 1,
            resumes: false,
        }
    }
}

enum Source {
    Devices,
    InputFile(InputFile),
    Replay(Box<Replay>),
}

/// A [`Sim`] with its source of input, its trace, its recording and its end.
///
/// A method that fails does so because a file named in the options cannot be read or written.
pub struct Session {
    sim: Sim,
    source: Source,
    last_tick: Option<u64>,
    trace: Option<(String, Trace)>,
    recorder: Option<Recorder>,
    recording: Option<Output>,
    journal: Option<(File, Recorder)>,
    watcher: Option<Watcher>,
    warnings: Vec<Problem>,
    commands: Commands,
    saves: SaveSlots,
    /// What it takes to start over.
    first: PreparedLevel,
    start: SimOptions,
    shake: f32,
    /// Other machines play the same game, so nothing may change it on this one alone.
    is_shared: bool,
    is_saving: bool,
}

impl Session {
    /// The session before its first tick.
    pub fn new(mut prepared: PreparedLevel, options: SessionOptions) -> Result<Self, Problem> {
        let (mut level, mut is_first) = (prepared.level().clone(), true);
        let mut last_tick = options.seconds.map(|seconds| (seconds * f64::from(TICKS_PER_SECOND) - 1e-6).ceil() as u64);
        let (mut start, mut warnings) = (options.sim, Vec::new());
        let source = match &options.driver {
            Driver::Devices => Source::Devices,
            Driver::InputFile(file, bytes) => {
                Source::InputFile(InputFile::parse(file, bytes, &level, start.players.max(1))?)
            }
            Driver::Replay(file, bytes) => {
                let replay = Replay::parse(file, bytes)?;
                if let Some(name) = replay.level().filter(|name| *name != level.name) {
                    let message = format!(
                        "the replay is of the level `{name}`, which cannot be loaded; play it with its own game"
                    );
                    prepared = PreparedLevel::new(level.load_other(name).map_err(|_| Problem::error(file, message))?);
                    level = prepared.level().clone();
                    is_first = false;
                }
                start = SimOptions { extensions: start.extensions, ..replay.options() };
                warnings = replay.warnings(level.fingerprint);
                last_tick = last_tick.or(Some(replay.ticks()));
                Source::Replay(Box::new(replay))
            }
        };
        let end_s = options.seconds.unwrap_or(f64::INFINITY);
        let save = options.save.filter(|_| !matches!(source, Source::Replay(_)));
        let saves = save
            .map(|path| SaveSlots::open(&path, options.save_slots, &level, &mut warnings))
            .transpose()?
            .unwrap_or_default();
        let recording = options.record.map(|path| Output::claim(&path, OutputKind::Replay)).transpose()?;
        // Before the game starts, which may be what crashes.
        let journal = options.journal.and_then(|path| File::create(path).ok());
        let mut journal = journal.map(|file| (file, Recorder::new(&level, is_first, &start)));
        write_journal(&mut journal, |_| ());
        let mut session = Self {
            saves,
            journal,
            sim: Sim::new(prepared.clone(), &start),
            last_tick,
            trace: options.trace.map(|(file, out)| {
                let translation = options.language.map(|code| level.translation(&code)).unwrap_or_default();
                (file, Trace::new(out, options.trace_frames_per_second, end_s, options.trace_joints, translation))
            }),
            recorder: recording.is_some().then(|| Recorder::new(&level, is_first, &start)),
            recording,
            watcher: None,
            commands: Commands::default(),
            warnings,
            source,
            first: prepared,
            start,
            shake: options.shake,
            is_shared: false,
            is_saving: true,
        };
        session.sim.set_shake(options.shake);
        if options.resumes {
            let unnamed =
                || Some(Problem::warning("--continue", "there is no saved game; name one with `--save FILE`"));
            session.warnings.extend(session.saves.current().map_or_else(unnamed, SaveFile::absence));
            session.resume();
        }
        if options.reloads && level.folder().is_some() && !matches!(session.source, Source::Replay(_)) {
            session.watch();
        }
        session.write_trace(&[])?;
        session.flush()?;
        Ok(session)
    }

    fn watch(&mut self) {
        self.watcher = Some(Watcher::start(self.sim.current()));
    }

    /// The game.
    pub fn sim(&self) -> &Sim {
        &self.sim
    }

    /// The game, to take its changes from.
    pub fn sim_mut(&mut self) -> &mut Sim {
        &mut self.sim
    }

    /// Whether the devices are ignored.
    pub fn is_scripted(&self) -> bool {
        !matches!(self.source, Source::Devices)
    }

    /// Begins again before the next tick, unless the session is scripted. A recording holds it.
    pub fn restart(&mut self, from: Restart) {
        self.commands.restart = Some(from).filter(|_| !self.is_scripted());
    }

    /// Brings in a player at once, unless the session is scripted or a person has that seat. A recording holds it.
    pub fn join(&mut self, player: PlayerId) -> bool {
        !self.is_scripted() && self.seat(Seating::Join(player))
    }

    /// Takes out any player but the first, likewise.
    pub fn leave(&mut self, player: PlayerId) -> bool {
        !self.is_scripted() && self.seat(Seating::Leave(player))
    }

    fn seat(&mut self, seating: Seating) -> bool {
        write_journal(&mut self.journal, |recorder| recorder.note_seating(seating));
        if let Some(recorder) = &mut self.recorder {
            recorder.note_seating(seating);
        }
        match seating {
            Seating::Join(player) => self.sim.join(player),
            Seating::Leave(player) => self.sim.leave(player),
        }
    }

    /// Whether there is a saved game to go on from.
    pub fn can_resume(&self) -> bool {
        self.saves.current().is_some_and(|save| save.checkpoint.is_some())
    }

    /// For each place that a game can be saved in, the name of the level that it has come to, or `None` if it is empty.
    pub fn saved_games(&self) -> Vec<Option<String>> {
        self.saves.files.iter().map(|file| Some(file.checkpoint.as_ref()?.level.clone())).collect()
    }

    /// The index of the one that is saved in, and gone on from.
    pub fn save_slot(&self) -> usize {
        self.saves.index
    }

    /// Makes that another.
    pub fn choose_save_slot(&mut self, index: usize) {
        self.saves.index = index.min(self.saves.files.len().saturating_sub(1));
    }

    /// Goes on from the saved game before the next tick. A recording holds it.
    pub fn resume(&mut self) {
        self.commands.resumed = self.saves.current().and_then(|save| save.checkpoint.clone());
    }

    /// How many ticks are still to come, if there is an end.
    pub fn ticks_left(&self) -> Option<u64> {
        self.last_tick.map(|last| last.saturating_sub(self.sim.ticks()))
    }

    /// The warnings about the session itself since this was last asked, such as that a replay is
    /// of a game that has changed.
    pub fn take_warnings(&mut self) -> Vec<Problem> {
        std::mem::take(&mut self.warnings)
    }

    /// Whether a warning is that the saved game cannot be read or written.
    pub fn is_about_save(&self, warning: &Problem) -> bool {
        self.saves.files.iter().any(|save| warning.file == save.name())
    }

    /// Changes a setting before the next tick, unless the session is scripted. A recording holds it.
    pub fn tune(&mut self, tuning: Tuning) {
        if !self.is_scripted() && !self.is_shared {
            self.commands.tunings.push(tuning);
        }
    }

    /// Lets the files that were saved take effect, and returns whether there were any. A tick does so by itself.
    pub fn take_saves(&mut self) -> bool {
        let mut has_taken = false;
        while let Some(Edit { prepared, scripts, rejected }) =
            self.watcher.as_ref().and_then(|watcher| watcher.edits.try_recv().ok())
        {
            let (known, level) = (self.sim.level(), prepared.as_ref().map(PreparedLevel::level));
            let new_warnings =
                level.iter().flat_map(|level| &level.problems).filter(|problem| !known.problems.contains(problem));
            self.warnings.extend(new_warnings.cloned());
            self.sim.take_edit(prepared, scripts, rejected);
            has_taken = true;
        }
        has_taken
    }

    /// Runs one tick, on `devices` unless it is scripted, and returns what happened in it. The
    /// first also returns the errors of loading, and what `on_start` did.
    pub fn tick(&mut self, devices: &Input) -> Result<Vec<Event>, Problem> {
        self.tick_all(std::slice::from_ref(devices))
    }

    /// The same with an input for each [`PlayerId`].
    pub fn tick_all(&mut self, devices: &[Input]) -> Result<Vec<Event>, Problem> {
        self.take_saves();
        let inputs = match &mut self.source {
            Source::Devices => devices.to_vec(),
            Source::InputFile(file) => file.inputs_for(self.sim.ticks()),
            Source::Replay(replay) => replay.next_inputs(&mut self.commands),
        };
        for seating in std::mem::take(&mut self.commands.seatings) {
            self.seat(seating);
        }
        let commands = std::mem::take(&mut self.commands);
        let has_jumped = commands.resumed.is_some() || commands.restart.is_some();
        write_journal(&mut self.journal, |recorder| {
            recorder.note_commands(&commands);
            recorder.record(&inputs);
        });
        self.obey(commands);
        self.sim.tick_all(&inputs);
        let events = self.sim.take_events();
        if let Some(recorder) = &mut self.recorder {
            if events.contains(&Event::Reload) {
                recorder.note_reload();
            }
            recorder.record(&inputs);
        }
        if let Source::Replay(replay) = &self.source {
            self.warnings.extend(replay.check_ending(&self.sim));
        }
        if events.iter().any(|event| matches!(event, Event::Level { .. })) {
            self.warnings.extend(self.sim.level().problems.iter().filter(|problem| !problem.is_error()).cloned());
            if self.watcher.is_some() {
                self.watch();
            }
        }
        let is_new_level = !has_jumped && events.iter().any(|event| matches!(event, Event::Level { .. }));
        if let Some(save) =
            self.saves.current_mut().filter(|_| self.is_saving && (is_new_level || self.sim.has_just_saved()))
        {
            self.warnings.extend(save.write(self.sim.checkpoint()).err());
        }
        self.write_trace(&events)?;
        Ok(events)
    }

    fn obey(&mut self, commands: Commands) {
        if let Some(recorder) = &mut self.recorder {
            recorder.note_commands(&commands);
        }
        for tuning in commands.tunings {
            components::tune(&mut self.sim.world.borrow_mut(), tuning);
        }
        if let Some(saved) = commands.resumed
            && let Err(fault) = self.sim.resume(saved)
        {
            self.warnings.extend(self.saves.current_mut().map(|save| save.set_aside(&fault)));
        }
        if let Some(from) = commands.restart {
            self.sim.restart(from);
        }
    }

    fn write_trace(&mut self, events: &[Event]) -> Result<(), Problem> {
        let Some((file, trace)) = &mut self.trace else { return Ok(()) };
        trace.write(&mut self.sim, events).map_err(|error| Problem::unwritable(Path::new(file), &error))
    }

    /// Brings the trace and the recording on disk up to date.
    pub fn flush(&mut self) -> Result<(), Problem> {
        // A pipe is written once, at the end.
        if let Some((output, recorder)) =
            self.recording.as_ref().filter(|it| !it.is_stream()).zip(self.recorder.as_ref())
        {
            output.write(&recorder.to_bytes(&self.sim))?;
        }
        let Some((file, trace)) = &mut self.trace else { return Ok(()) };
        trace.flush().map_err(|error| Problem::unwritable(Path::new(file), &error))
    }
}

/// Gives the journal up if the disk is full, since what came after a gap would be nonsense.
fn write_journal(journal: &mut Option<(File, Recorder)>, record: impl FnOnce(&mut Recorder)) {
    journal.take_if(|(file, recorder)| {
        record(recorder);
        file.write_all(&recorder.take_bytes()).is_err()
    });
}

impl Drop for Session {
    fn drop(&mut self) {
        if let Some((output, recorder)) =
            self.recording.as_ref().filter(|it| it.is_stream()).zip(self.recorder.as_ref())
        {
            _ = output.write(&recorder.to_bytes(&self.sim));
        }
    }
}

//! What a host and a guest have in common.

use crate::inputs::STICK_GRID;
use crate::link::Link;
use crate::lockstep::Lockstep;
use crate::version::Version;
use crate::wire::Member;
use aeolus_level::{Output, OutputKind};
use aeolus_sim::{Input, InputFile, PlayerId, Session};
use std::fmt;
use std::path::PathBuf;

/// A machine is given up after the first with no sign of life, and after the second with a program that runs and a game that does not.
pub const PATIENCE_S: [f64; 2] = [7.0, 60.0];
/// How long one that leaves waits for its last words to arrive.
pub const PARTING_S: f64 = 3.0;
const MOST_KEPT_REPLAYS: usize = 6;

/// Who plays at this machine.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MachineOptions {
    /// What this machine has of the game.
    pub version: Version,
    /// What the others see. With none, it is the player's number.
    pub name: String,
    /// How many. A host may have none.
    pub players: usize,
    /// Whether a guest's are ready from the start.
    pub is_ready: bool,
    /// Where replays are kept: that of the last game, and those of a game that went out of step.
    pub replay_folder: Option<PathBuf>,
}

impl MachineOptions {
    /// For one player, with no name.
    pub fn new(version: Version) -> Self {
        Self { version, name: String::new(), players: 1, is_ready: true, replay_folder: None }
    }
}

/// How far a machine has got.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Status {
    /// The host has yet to answer.
    Connecting,
    /// The game has yet to start.
    Lobby,
    /// It is playing the game so far, and has done this share of it.
    CatchingUp(f32),
    /// It is in the game.
    Playing,
    /// It no longer is.
    Ended(Ending),
}

/// Why a machine is no longer in the game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Ending {
    /// It chose to leave.
    Left,
    /// The host did.
    HostLeft,
    /// It was refused, removed or cut off. The text says which, and what to do.
    Failed(String),
}

impl fmt::Display for Ending {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Left => "you left the game",
            Self::HostLeft => "the host left, so the game is over",
            Self::Failed(reason) => reason,
        })
    }
}

/// Something to tell the players. Its text is on one line, and is only ever to be shown as text.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Notice {
    /// Somebody came or went, or a file was kept.
    News(String),
    /// The host can be joined with this. It is a secret, so it does not belong on a screen that may be watched.
    Invitation(String),
    /// Somebody said something.
    Chat {
        /// Their name.
        from: String,
        /// What.
        text: String,
    },
    /// Two machines' games differ, or a file could not be kept.
    Warning(String),
}

impl fmt::Display for Notice {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::News(text) => out.write_str(text),
            Self::Invitation(line) => write!(out, "Send this invitation to your friends: {line}"),
            Self::Chat { from, text } => write!(out, "<{from}> {text}"),
            Self::Warning(text) => write!(out, "warning: {text}"),
        }
    }
}

pub struct Machine {
    pub link: Box<dyn Link>,
    pub options: MachineOptions,
    pub now_s: f64,
    /// It plays in place of the devices.
    pub input_file: Option<InputFile>,
    pub game: Option<Lockstep>,
    pub members: Vec<Member>,
    /// Of this machine's players.
    pub seats: Vec<PlayerId>,
    pub notices: Vec<Notice>,
    /// With when it came.
    pub ending: Option<(Ending, f64)>,
    kept_replays: usize,
}

impl Machine {
    pub fn new(link: Box<dyn Link>, options: MachineOptions, session: &mut Session, now_s: f64) -> Self {
        let (input_file, members, seats, notices) = (session.take_input_file(), Vec::new(), Vec::new(), Vec::new());
        Self { link, options, now_s, input_file, game: None, members, seats, notices, ending: None, kept_replays: 0 }
    }

    /// The first reason counts.
    pub fn end(&mut self, ending: Ending) {
        self.ending.get_or_insert((ending, self.now_s));
    }

    /// Those of its own players, for this tick.
    pub fn own_inputs(&mut self, tick: u64, lag_ticks: u64, devices: &mut dyn FnMut() -> Vec<Input>) -> Vec<Input> {
        let from_a_device = |mut input: Input| {
            for stick in [&mut input.move_stick, &mut input.look_stick] {
                *stick = (*stick * STICK_GRID).round() / STICK_GRID;
            }
            input.lag_ticks = lag_ticks.min(u8::MAX.into()) as u8;
            input
        };
        let mut inputs = match &mut self.input_file {
            Some(file) => file.inputs_for(tick - 1),
            None => devices().into_iter().map(from_a_device).collect(),
        };
        inputs.resize(self.options.players, Input::default());
        inputs
    }

    /// Writes a replay in the folder for them, and returns where.
    pub fn keep(&mut self, stem: &str, replay: Option<Vec<u8>>) -> Option<PathBuf> {
        let (folder, replay) = self.options.replay_folder.as_ref().zip(replay)?;
        let whose = self.seats.first().map_or("host".to_owned(), |seat| format!("player-{}", seat.number()));
        let path = folder.join(format!("{stem}-{whose}.replay"));
        // If this fails, so does writing, which says why.
        _ = std::fs::create_dir_all(folder);
        let written = Output::claim(&path, OutputKind::Replay).and_then(|output| output.write(&replay));
        written
            .map_err(|problem| self.notices.push(Notice::Warning(format!("{}: {}", problem.file, problem.message))))
            .ok()?;
        Some(path)
    }

    /// Says that `whose` game differs from the host's, and keeps this machine's replay.
    pub fn note_difference(&mut self, whose: &str, tick: u64, session: &Session) {
        self.kept_replays += 1;
        let replay =
            self.game.as_mut().filter(|_| self.kept_replays <= MOST_KEPT_REPLAYS).and_then(|it| it.replay(session));
        let kept = self.keep(&format!("out-of-step-{tick}"), replay).map(|path| {
            format!(". `aeolus compare` shows where, given the other machine's replay and {}", path.display())
        });
        let text =
            format!("{whose} game differs from the host's at tick {tick}, and joins again{}", kept.unwrap_or_default());
        self.notices.push(Notice::Warning(text));
    }
}

//! All that the machines say to one another. A message's first kind is the same in every version, so that any two can tell that they
//! differ.

use crate::channel::Limits;
use crate::link::Key;
use crate::version::Version;
use aeolus_level::one_line;
use aeolus_sim::Opening;
use serde::{Deserialize, Serialize};

/// Count up when a message changes, or when the same inputs give another game.
pub const PROTOCOL: u32 = 2;
pub const AEOLUS_VERSION: &str = env!("CARGO_PKG_VERSION");

/// The rest of a name is left out.
pub const LONGEST_NAME_CHARS: usize = 20;
/// The rest of a line of chat is left out.
pub const LONGEST_CHAT_CHARS: usize = 160;

pub const TO_HOST: Limits = Limits { window_bytes: 16 << 10, message_bytes: 64 << 10 };
/// The longest holds a saved game.
pub const TO_GUEST: Limits = Limits { window_bytes: 256 << 10, message_bytes: 8 << 20 };

#[derive(Serialize, Deserialize)]
pub enum ToHost {
    /// With an [`Introduction`], which another version may not be able to read.
    Hello {
        key: Key,
        protocol: u32,
        aeolus: String,
        introduction: Vec<u8>,
    },
    /// For the tick after the last that was sent, or so many later. They are numbered among this machine's own players, so
    /// there is no way to name another's.
    Inputs {
        skipped: u64,
        changes: Vec<i64>,
    },
    Ready(bool),
    NextSeat,
    Chat(String),
    /// It has played all of the log so far, and its players may come in.
    CaughtUp,
    /// Its game differs after this tick, and has done so this often lately.
    OutOfStep {
        tick: u64,
        times: u8,
    },
    Goodbye,
}

#[derive(Serialize, Deserialize)]
pub struct Introduction {
    pub name: String,
    pub players: u8,
    pub version: Version,
}

#[derive(Serialize, Deserialize)]
pub enum ToGuest {
    Refused(String),
    /// More of the game's log.
    Log(Vec<u8>),
    /// Of the inputs that have lately come, the one for `tick` was the least early, by so many ticks.
    Timing {
        tick: u64,
        margin_ticks: i64,
    },
    Members {
        all: Vec<Member>,
        own_seats: Vec<u8>,
    },
    /// `ticks` have been played so far.
    Start {
        opening: Opening,
        ticks: u64,
    },
    Chat {
        from: String,
        text: String,
    },
    News(String),
    Removed(String),
    HostLeft,
}

/// A player in the lobby or in the game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Member {
    /// From 0.
    pub seat: u8,
    /// As they typed it, on one line.
    pub name: String,
    /// Whether they want to start.
    pub is_ready: bool,
    /// To the host and back. `None` for one who is at the host.
    pub delay_ms: Option<u16>,
}

/// Another's text, with nothing in it that would drive a terminal, break a line or turn the rest of one round.
pub fn plain(text: &str, most_chars: usize) -> String {
    let steers = |letter: &char| matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    one_line(text).chars().filter(|letter| !steers(letter)).take(most_chars).collect()
}

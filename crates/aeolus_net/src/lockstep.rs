//! The game's log, and playing it. The host writes it, and every machine plays it in the same way.

use crate::channel::{Garbled, encode};
use crate::inputs::InputCoder;
use aeolus_level::{MOST_PLAYERS, Problem};
use aeolus_sim::{Event, Opening, PlayerId, Restart, Session, StateSums};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

pub const CHECK_EVERY_TICKS: u64 = 20;
/// Enough to reach back from when the host hears of a difference to where it began.
const SUMMED_TICKS: usize = 180;
/// About a day of eight players.
const LARGEST_LOG_BYTES: usize = 256 << 20;
const LARGEST_ENTRY_BYTES: usize = 2048;

#[derive(Serialize, Deserialize)]
pub enum Entry {
    /// With the inputs, as [`InputCoder`] has them.
    Tick(Vec<i64>),
    Join(u8),
    Leave(u8),
    Restart(Restart),
    /// Of the host's game, as the tick before left it.
    Checksum(u32),
}

/// What a step did to the session.
#[derive(Debug)]
#[non_exhaustive]
pub enum Progress {
    /// It holds a new game, before its first tick.
    Started,
    /// A tick ran, in which these things happened.
    Ticked(Vec<Event>),
}

pub struct Lockstep {
    pub opening: Opening,
    pub log: Vec<u8>,
    /// The bytes that are whole entries, and the ticks in those.
    whole: usize,
    pub logged_ticks: u64,
    /// The bytes that have been played, once the game has started.
    played: Option<usize>,
    pub played_ticks: u64,
    coder: InputCoder,
    sums: VecDeque<StateSums>,
    /// Checksums count from this tick on.
    pub checks_from: u64,
    /// The tick after which this machine's game was found to differ.
    pub mismatch: Option<u64>,
}

impl Lockstep {
    pub fn new(opening: Opening, checks_from: u64) -> Self {
        let (log, coder, sums) = Default::default();
        Self {
            opening,
            log,
            whole: 0,
            logged_ticks: 0,
            played: None,
            played_ticks: 0,
            coder,
            sums,
            checks_from,
            mismatch: None,
        }
    }

    /// Ticks that are in the log and have yet to be played.
    pub fn waiting_ticks(&self) -> u64 {
        self.logged_ticks - self.played_ticks
    }

    pub fn has_started(&self) -> bool {
        self.played.is_some()
    }

    /// Has the whole log played again.
    pub fn rewind(&mut self) {
        self.played = None;
        self.played_ticks = 0;
        self.coder = InputCoder::default();
        self.sums.clear();
    }

    pub fn write(&mut self, entry: &Entry) {
        self.log.extend(encode(entry));
        self.whole = self.log.len();
        self.logged_ticks += u64::from(matches!(entry, Entry::Tick(_)));
    }

    /// Takes more of another machine's log, which may end in the middle of an entry.
    pub fn append(&mut self, bytes: &[u8]) -> Result<(), Garbled> {
        if self.log.len() + bytes.len() > LARGEST_LOG_BYTES {
            return Err(Garbled);
        }
        self.log.extend(bytes);
        loop {
            let rest = &self.log[self.whole..];
            match postcard::take_from_bytes::<Entry>(rest) {
                Ok((entry, after)) => {
                    self.whole = self.log.len() - after.len();
                    self.logged_ticks += u64::from(matches!(entry, Entry::Tick(_)));
                }
                Err(postcard::Error::DeserializeUnexpectedEnd) if rest.len() < LARGEST_ENTRY_BYTES => return Ok(()),
                Err(_) => return Err(Garbled),
            }
        }
    }

    /// Starts the game, or plays its next tick if the log has one. Only a game that `is_live` is summed and checked.
    pub fn play(&mut self, session: &mut Session, is_live: bool) -> Result<Option<Progress>, Problem> {
        let Some(mut played) = self.played else {
            session.start_over(&self.opening)?;
            self.played = Some(0);
            return Ok(Some(Progress::Started));
        };
        while self.waiting_ticks() > 0 {
            let garbled =
                || Problem::error("the host", "it sent a game that cannot be played; use the same version of Aeolus");
            let (entry, rest) = postcard::take_from_bytes(&self.log[played..]).map_err(|_| garbled())?;
            played = self.log.len() - rest.len();
            self.played = Some(played);
            match entry {
                Entry::Join(seat) => _ = session.join(PlayerId(usize::from(seat) % MOST_PLAYERS)),
                Entry::Leave(seat) => _ = session.leave(PlayerId(usize::from(seat) % MOST_PLAYERS)),
                Entry::Restart(from) => session.restart(from),
                Entry::Checksum(sum) if is_live && self.played_ticks >= self.checks_from => {
                    self.mismatch = self.mismatch.or((session.sim().checksum() != sum).then_some(self.played_ticks));
                }
                Entry::Checksum(_) => {}
                Entry::Tick(changes) => {
                    let events =
                        session.tick_all(&self.coder.decode(&changes, MOST_PLAYERS).map_err(|_| garbled())?)?;
                    self.played_ticks += 1;
                    self.sums.drain(..self.sums.len().saturating_sub(SUMMED_TICKS));
                    let is_checked = self.played_ticks.is_multiple_of(CHECK_EVERY_TICKS);
                    self.sums.extend(is_live.then(|| session.sim().state_sums(is_checked)));
                    return Ok(Some(Progress::Ticked(events)));
                }
            }
        }
        Ok(None)
    }

    /// With the state of the last ticks.
    pub fn replay(&mut self, session: &Session) -> Option<Vec<u8>> {
        session.replay(self.sums.make_contiguous())
    }
}

//! Replay files: each tick's input, and enough about the game to notice that it has changed.
//!
//! A file is the 13 bytes `AEOLUS-REPLAY`, a version byte, a [`Header`] and a run of [`Entry`]s in
//! postcard's encoding, and a little-endian CRC-32 of all that. Only changes of input are kept. Format 2 adds
//! [`Entry::Checksum`], and format 3 the entries after that, for several players, conversations and items.

use super::StateSums;
use crate::base::input::{AXIS_STEPS, Buttons, Input, MOUSE_STEPS};
use crate::base::{PlayerId, TICKS_PER_SECOND};
use crate::checksum;
use crate::save::Checkpoint;
use crate::scene::settings::Tuning;
use crate::sim::{Restart, Sim, SimOptions};
use aeolus_level::{Level, MOST_PLAYERS, Problem};
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

const MAGIC: &[u8] = b"AEOLUS-REPLAY";
const FORMAT_VERSION: u8 = 3;
const ENGINE_VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(Serialize, Deserialize)]
struct Header {
    engine_version: String,
    fingerprint: u32,
    spawn: Option<[f32; 3]>,
    seed: u32,
    is_invulnerable: bool,
    /// Unless it is the game's first.
    level: Option<String>,
}

/// New kinds go at the end: the encoding is the place in this list.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Entry {
    /// This many ticks run on the input as it is.
    Ticks(u32),
    Move([i32; 2]),
    Look([i32; 2]),
    Mouse([i32; 2]),
    Flight([i32; 2]),
    Held(u64),
    Pressed(u64),
    /// Saved files took effect here.
    Reload,
    /// A checksum of where everything is, which any version can compare.
    Positions(u32),
    Aspect(Option<i32>),
    LookSpeed(Option<i32>),
    AimAssist(i32),
    /// The player began again here.
    Restart(Restart),
    /// They went on from a saved game, whose bytes follow this.
    Resume,
    /// A setting was changed by a slider. Its [`Tuning`] follows this.
    Tune,
    /// [`Sim::checksum`], which only a version with this [`checksum::LAYOUT`] can compare.
    Checksum {
        layout: u8,
        sum: u32,
    },
    /// How the game starts, if that is with several players. It is the first entry.
    Players {
        count: u8,
        has_own_screens: bool,
    },
    /// The changes of input that follow are of this seat. At first they are of seat 0.
    Seat(u8),
    Join(u8),
    Leave(u8),
    Lag(u8),
    /// The [`StateSums`] of the last ticks follow this.
    Sums,
    Choice(u8),
    Item(u8),
}

fn entries_of(input: &Input) -> [Entry; 12] {
    let steps = |axes: Vec2, per_unit: f32| (axes * per_unit).round().as_ivec2().to_array();
    [
        Entry::Move(steps(input.move_stick, AXIS_STEPS)),
        Entry::Look(steps(input.look_stick, AXIS_STEPS)),
        Entry::Mouse(steps(input.mouse, MOUSE_STEPS)),
        Entry::Flight(steps(Vec2::new(input.throttle, input.yaw), AXIS_STEPS)),
        Entry::Held(input.held.bits()),
        Entry::Pressed(input.pressed.bits()),
        Entry::Aspect(input.aspect.map(|aspect| (aspect * AXIS_STEPS).round() as i32)),
        Entry::LookSpeed(input.look_speed.map(|speed| (speed * AXIS_STEPS).round() as i32)),
        Entry::AimAssist((input.aim_assist * AXIS_STEPS).round() as i32),
        Entry::Lag(input.lag_ticks),
        Entry::Choice(input.choice),
        Entry::Item(input.item),
    ]
}

fn checksum_of_positions(sim: &Sim) -> u32 {
    let positions = sim.frame(1.0, Vec2::ZERO).objects.into_iter().flat_map(|object| object.pose.position.to_array());
    crc32fast::hash(&positions.flat_map(f32::to_le_bytes).collect::<Vec<u8>>())
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("plain numbers and text always encode")
}

/// A replay that is being made.
pub struct Recorder {
    bytes: Vec<u8>,
    /// By seat.
    last: [[Entry; 12]; MOST_PLAYERS],
    seat: usize,
    /// Ticks on the last input that `bytes` does not hold yet.
    repeats: u32,
}

impl Recorder {
    /// For a game that starts on `level`, which need not be its first.
    pub fn new(level: &Level, is_first: bool, options: &SimOptions) -> Self {
        let header = Header {
            engine_version: ENGINE_VERSION.to_owned(),
            fingerprint: level.fingerprint,
            is_invulnerable: options.is_invulnerable,
            level: (!is_first).then(|| level.name.clone()),
            spawn: options.spawn.map(Into::into),
            seed: options.seed,
        };
        let mut recorder = Self {
            bytes: [MAGIC, &[FORMAT_VERSION], &encode(&header)].concat(),
            last: [entries_of(&Input::default()); MOST_PLAYERS],
            seat: 0,
            repeats: 0,
        };
        if options.players > 1 || options.has_own_screens {
            let count = options.players.min(MOST_PLAYERS) as u8;
            recorder.push(Entry::Players { count, has_own_screens: options.has_own_screens });
        }
        recorder
    }

    /// Adds a tick, with an input for each seat.
    pub fn record(&mut self, inputs: &[Input]) {
        for seat in 0..MOST_PLAYERS {
            let entries = entries_of(&inputs.get(seat).map(Input::quantised).unwrap_or_default());
            let last = std::mem::replace(&mut self.last[seat], entries);
            for (entry, _) in entries.into_iter().zip(last).filter(|(entry, last)| entry != last) {
                if std::mem::replace(&mut self.seat, seat) != seat {
                    self.push(Entry::Seat(seat as u8));
                }
                self.push(entry);
            }
        }
        self.repeats += 1;
    }

    pub(super) fn note_seating(&mut self, seating: Seating) {
        self.push(match seating {
            Seating::Join(player) => Entry::Join(player.0 as u8),
            Seating::Leave(player) => Entry::Leave(player.0 as u8),
        });
    }

    pub(crate) fn note_reload(&mut self) {
        self.push(Entry::Reload);
    }

    pub(super) fn note_commands(&mut self, commands: &Commands) {
        for tuning in &commands.tunings {
            self.note_tuning(tuning);
        }
        if let Some(saved) = &commands.resumed {
            self.note_resume(saved);
        }
        if let Some(from) = commands.restart {
            self.push(Entry::Restart(from));
        }
    }

    pub(crate) fn note_resume(&mut self, saved: &Checkpoint) {
        self.push(Entry::Resume);
        self.bytes.extend(encode(&saved.to_json()));
    }

    fn note_tuning(&mut self, tuning: &Tuning) {
        self.push(Entry::Tune);
        self.bytes.extend(encode(tuning));
    }

    fn end_repeats(&mut self) {
        if self.repeats > 0 {
            self.bytes.extend(encode(&Entry::Ticks(std::mem::take(&mut self.repeats))));
        }
    }

    fn push(&mut self, entry: Entry) {
        self.end_repeats();
        self.bytes.extend(encode(&entry));
    }

    /// The file of the recording so far, which has brought `sim` to where it is.
    pub fn to_bytes(&self, sim: &Sim) -> Vec<u8> {
        self.to_bytes_with(sim, &[])
    }

    pub(super) fn to_bytes_with(&self, sim: &Sim, sums: &[StateSums]) -> Vec<u8> {
        let sums = if sums.is_empty() { Vec::new() } else { encode(&(Entry::Sums, sums)) };
        let (layout, sum) = (checksum::LAYOUT, sim.checksum());
        let ending =
            (Entry::Ticks(self.repeats), Entry::Positions(checksum_of_positions(sim)), Entry::Checksum { layout, sum });
        seal([&self.bytes[..], &encode(&ending), &sums].concat())
    }

    /// What has been recorded since this was last asked, which is then forgotten. [`seal`] makes a file of all of it.
    pub(super) fn take_bytes(&mut self) -> Vec<u8> {
        self.end_repeats();
        std::mem::take(&mut self.bytes)
    }
}

/// A replay's file, from all that comes before its last checksum. A session's journal is just that.
pub fn seal(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

#[derive(Clone, Copy)]
pub(crate) enum Seating {
    Join(PlayerId),
    Leave(PlayerId),
}

/// What changes the game before a tick, other than its input.
#[derive(Default)]
pub(crate) struct Commands {
    /// Those of a replay. In play they take effect at once.
    pub seatings: Vec<Seating>,
    pub restart: Option<Restart>,
    /// The saved game to go on from.
    pub resumed: Option<Checkpoint>,
    pub tunings: Vec<Tuning>,
}

pub(crate) struct Replay {
    file: String,
    header: Header,
    entries: VecDeque<Entry>,
    inputs: [Input; MOST_PLAYERS],
    seat: usize,
    /// One for each [`Entry::Resume`].
    saves: VecDeque<Checkpoint>,
    /// One for each [`Entry::Tune`].
    tunings: VecDeque<Tuning>,
    pub sums: Vec<StateSums>,
}

impl Replay {
    pub fn parse(file: &str, bytes: &[u8]) -> Result<Self, Problem> {
        let damaged = || Problem::error(file, "the replay is damaged or cut off; record it again");
        match bytes.strip_prefix(MAGIC) {
            None => {
                return Err(Problem::error(
                    file,
                    "this is not a replay; make one with `--record FILE`, or give timed controls to `--input`",
                ));
            }
            Some([version, ..]) if *version > FORMAT_VERSION => {
                return Err(Problem::error(file, "the replay is from a newer version of Aeolus; update Aeolus"));
            }
            Some(_) => {}
        }
        let (body, _) = bytes
            .split_last_chunk()
            .filter(|(body, sum)| crc32fast::hash(body) == u32::from_le_bytes(**sum))
            .ok_or_else(damaged)?;
        let (header, mut rest): (Header, _) =
            body.get(MAGIC.len() + 1..).and_then(|rest| postcard::take_from_bytes(rest).ok()).ok_or_else(damaged)?;
        let (mut entries, mut saves, mut tunings) = (VecDeque::new(), VecDeque::new(), VecDeque::new());
        let mut sums = Vec::new();
        while !rest.is_empty() {
            let entry;
            (entry, rest) = postcard::take_from_bytes(rest).map_err(|_| damaged())?;
            entries.push_back(entry);
            if matches!(entry, Entry::Seat(seat) if usize::from(seat) >= MOST_PLAYERS) {
                return Err(damaged());
            }
            if entry == Entry::Resume {
                let saved: &[u8];
                (saved, rest) = postcard::take_from_bytes(rest).map_err(|_| damaged())?;
                saves.push_back(Checkpoint::from_json(saved).map_err(|_| damaged())?);
            } else if entry == Entry::Tune {
                let tuning;
                (tuning, rest) = postcard::take_from_bytes(rest).map_err(|_| damaged())?;
                tunings.push_back(tuning);
            } else if entry == Entry::Sums {
                (sums, rest) = postcard::take_from_bytes(rest).map_err(|_| damaged())?;
            }
        }
        Ok(Self { file: file.to_owned(), header, entries, inputs: Default::default(), seat: 0, saves, tunings, sums })
    }

    pub fn options(&self) -> SimOptions {
        let Header { spawn, seed, is_invulnerable, .. } = self.header;
        let alone = SimOptions { spawn: spawn.map(Vec3::from), seed, is_invulnerable, ..SimOptions::default() };
        match self.entries.front() {
            Some(&Entry::Players { count, has_own_screens }) => {
                SimOptions { players: count.into(), has_own_screens, ..alone }
            }
            _ => alone,
        }
    }

    /// The level that it starts on, unless that is the game's first.
    pub fn level(&self) -> Option<&str> {
        self.header.level.as_deref()
    }

    pub fn ticks(&self) -> u64 {
        ticks_in(self.entries.iter())
    }

    /// The reasons to expect that it will play differently in a game with this fingerprint.
    pub fn warnings(&self, fingerprint: u32) -> Vec<Problem> {
        let mut reasons = Vec::new();
        if self.header.fingerprint != fingerprint {
            reasons.push("the game has changed since this was recorded".to_owned());
        }
        if self.header.engine_version != ENGINE_VERSION {
            reasons.push(format!("this was recorded with Aeolus {}", self.header.engine_version));
        }
        if self.entries.contains(&Entry::Reload) {
            let ticks = ticks_in(self.entries.iter().take_while(|&&entry| entry != Entry::Reload));
            reasons.push(format!(
                "the game was edited {:.1} s into this recording",
                ticks as f64 / f64::from(TICKS_PER_SECOND)
            ));
        }
        reasons
            .into_iter()
            .map(|reason| {
                Problem::warning(
                    &self.file,
                    format!("{reason}, so it may play differently; record it again to be sure"),
                )
            })
            .collect()
    }

    /// The next tick's inputs, and in `commands` what comes before it. Past the end, nothing is touched.
    pub fn next_inputs(&mut self, commands: &mut Commands) -> Vec<Input> {
        let axes = |steps: [i32; 2], per_unit: f32| glam::IVec2::from(steps).as_vec2() / per_unit;
        while let Some(entry) = self.entries.front_mut() {
            let input = &mut self.inputs[self.seat];
            match *entry {
                Entry::Ticks(ticks @ 1..) => {
                    *entry = Entry::Ticks(ticks - 1);
                    return self.inputs.to_vec();
                }
                Entry::Move(steps) => input.move_stick = axes(steps, AXIS_STEPS),
                Entry::Look(steps) => input.look_stick = axes(steps, AXIS_STEPS),
                Entry::Mouse(steps) => input.mouse = axes(steps, MOUSE_STEPS),
                Entry::Flight(steps) => (input.throttle, input.yaw) = axes(steps, AXIS_STEPS).into(),
                Entry::Held(bits) => input.held = Buttons::from_bits_retain(bits),
                Entry::Pressed(bits) => input.pressed = Buttons::from_bits_retain(bits),
                Entry::Aspect(steps) => input.aspect = steps.map(|steps| steps as f32 / AXIS_STEPS),
                Entry::LookSpeed(steps) => input.look_speed = steps.map(|steps| steps as f32 / AXIS_STEPS),
                Entry::AimAssist(steps) => input.aim_assist = steps as f32 / AXIS_STEPS,
                Entry::Lag(ticks) => input.lag_ticks = ticks,
                Entry::Choice(number) => input.choice = number,
                Entry::Item(number) => input.item = number,
                Entry::Restart(from) => commands.restart = Some(from),
                Entry::Resume => commands.resumed = self.saves.pop_front(),
                Entry::Tune => commands.tunings.extend(self.tunings.pop_front()),
                Entry::Seat(seat) => self.seat = seat.into(),
                Entry::Join(seat) => commands.seatings.push(Seating::Join(PlayerId(seat.into()))),
                Entry::Leave(seat) => commands.seatings.push(Seating::Leave(PlayerId(seat.into()))),
                Entry::Players { .. }
                | Entry::Ticks(0)
                | Entry::Reload
                | Entry::Sums
                | Entry::Positions(_)
                | Entry::Checksum { .. } => {}
            }
            self.entries.pop_front();
        }
        Vec::new()
    }

    /// A warning if the last tick has just run and the game is not as it was when recorded.
    pub fn check_ending(&self, sim: &Sim) -> Option<Problem> {
        let mut ending =
            self.entries.iter().skip_while(|&&entry| entry == Entry::Ticks(0)).map_while(|entry| match *entry {
                Entry::Positions(sum) => Some(sum != checksum_of_positions(sim)),
                Entry::Checksum { layout, sum } => Some(layout == checksum::LAYOUT && sum != sim.checksum()),
                _ => None,
            });
        let message =
            "the replay ended differently from its recording: the game or Aeolus has changed since; record it again";
        ending.any(|differs| differs).then(|| Problem::warning(&self.file, message))
    }
}

fn ticks_in<'a>(entries: impl Iterator<Item = &'a Entry>) -> u64 {
    entries.map(|entry| if let Entry::Ticks(ticks) = entry { u64::from(*ticks) } else { 0 }).sum()
}

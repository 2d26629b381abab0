//! A guest's two paces: how far ahead of the host it sends its inputs, and how far behind it plays the log.
//!
//! The host says how early each input came. With when that was due here, this tells which tick an input must be for, at any
//! time, to have arrived in time in the worst of the last seconds. The clock runs a little fast or slow until it gets there.

use aeolus_sim::TICKS_PER_SECOND;
use std::collections::VecDeque;

const TICKS_PER_S: f64 = TICKS_PER_SECOND as f64;
const MEMORY_S: f64 = 20.0;
const SPARE_TICKS: f64 = 2.0;
/// Before anything is known, and the most that is ever allowed for jitter and slow frames.
const FIRST_LEAD_TICKS: f64 = 8.0;
const MOST_LEAD_TICKS: f64 = 40.0;
/// For each tick that it is off, it runs so much faster or slower, up to the second.
const DILATION: [f64; 2] = [0.02, 0.06];
/// Further behind, it skips. After a longer frame, it has stalled.
const SKIP_TICKS: f64 = 8.0;
const STALL_S: f64 = 0.75;
/// It sends nothing that is further ahead of the log, as when the host has stalled.
const FURTHEST_TICKS: u64 = 120;

pub struct InputClock {
    ticks: f64,
    /// The last tick that has had its input.
    issued: u64,
    /// For each of the last, when it fell due.
    due_s: VecDeque<(u64, f64)>,
    /// When each report came, and by how much the host's tick was ahead of this machine's time, in ticks.
    offsets: VecDeque<(f64, f64)>,
    /// An input file waits for no picture, so it can be well ahead.
    extra_ticks: f64,
}

impl InputClock {
    /// For a game whose log has so many ticks. One that has none waits for the first inputs.
    pub fn new(logged_ticks: u64, round_trip_s: f64, is_scripted: bool) -> Self {
        let extra_ticks = if is_scripted { 30.0 } else { 0.0 };
        let way_ticks = if logged_ticks == 0 { 0.0 } else { logged_ticks as f64 + round_trip_s * TICKS_PER_S };
        let ticks = way_ticks + FIRST_LEAD_TICKS + extra_ticks;
        Self { ticks, issued: way_ticks as u64, due_s: VecDeque::new(), offsets: VecDeque::new(), extra_ticks }
    }

    pub fn fraction(&self) -> f32 {
        (self.ticks - self.issued as f64).clamp(0.0, 1.0) as f32
    }

    pub fn note_timing(&mut self, tick: u64, margin_ticks: i64, now_s: f64) {
        if let Some(&(_, due_s)) = self.due_s.iter().find(|it| it.0 == tick) {
            self.offsets.retain(|it| now_s - it.0 < MEMORY_S);
            self.offsets.push_back((now_s, tick as f64 - margin_ticks as f64 - due_s * TICKS_PER_S));
            self.offsets.drain(..self.offsets.len().saturating_sub(200));
        }
    }

    pub fn advance(&mut self, now_s: f64, dt_s: f64, logged_ticks: u64, round_trip_s: f64) {
        let way_ticks = logged_ticks as f64 + round_trip_s * TICKS_PER_S + self.extra_ticks;
        let worst = self.offsets.iter().map(|it| it.1).reduce(f64::max);
        let known = worst.map(|offset| now_s * TICKS_PER_S + offset + SPARE_TICKS + self.extra_ticks);
        let wanted = known.map_or(way_ticks + FIRST_LEAD_TICKS, |it| it.min(way_ticks + MOST_LEAD_TICKS));
        let off_ticks = if logged_ticks == 0 { 0.0 } else { wanted - self.ticks - dt_s * TICKS_PER_S };
        if dt_s > STALL_S || off_ticks > SKIP_TICKS {
            self.ticks = self.ticks.max(wanted);
            self.issued = self.issued.max((self.ticks as u64).saturating_sub(1));
        } else {
            let dilation = if off_ticks < -MOST_LEAD_TICKS {
                -0.5
            } else {
                (DILATION[0] * off_ticks).clamp(-DILATION[1], DILATION[1])
            };
            let furthest = (logged_ticks + FURTHEST_TICKS) as f64;
            self.ticks = (self.ticks + dt_s * TICKS_PER_S * (1.0 + dilation)).min(furthest.max(self.ticks));
        }
    }

    /// The next tick whose input is due.
    pub fn next(&mut self, now_s: f64) -> Option<u64> {
        let tick = Some(self.issued + 1).filter(|&tick| tick as f64 <= self.ticks)?;
        self.issued = tick;
        // Those of the very start are sent together, and were never due before.
        let early_s = if self.due_s.len() as f64 <= FIRST_LEAD_TICKS + self.extra_ticks {
            0.0
        } else {
            (self.ticks - tick as f64) / TICKS_PER_S
        };
        self.due_s.push_back((tick, now_s - early_s));
        self.due_s.drain(..self.due_s.len().saturating_sub(4 * FURTHEST_TICKS as usize));
        Some(tick)
    }
}

/// So many ticks are kept in hand, beyond what the last seconds have needed.
const SPARE_IN_HAND: u64 = 1;
const WATCHED_TICKS: u32 = 600;
const HURRY_EVERY_TICKS: u32 = 6;

/// Each wait leaves one more tick in hand. What has not been needed for a while is played off again.
#[derive(Default)]
pub struct Playback {
    fewest_in_hand: Option<u64>,
    watched_ticks: u32,
    surplus_ticks: u64,
}

impl Playback {
    /// How many ticks of the log to play in one of this machine's own.
    pub fn ticks_to_play(&mut self, in_hand: u64) -> u64 {
        self.watched_ticks += 1;
        let hurries = self.surplus_ticks > 0
            && self.watched_ticks.is_multiple_of(HURRY_EVERY_TICKS)
            && in_hand > 1 + SPARE_IN_HAND;
        self.surplus_ticks -= u64::from(hurries);
        let played = in_hand.min(1 + u64::from(hurries));
        let fewest = self.fewest_in_hand.map_or(in_hand - played, |it| it.min(in_hand - played));
        self.fewest_in_hand = Some(fewest);
        if self.watched_ticks >= WATCHED_TICKS {
            *self = Self { surplus_ticks: fewest.saturating_sub(SPARE_IN_HAND), ..Self::default() };
        }
        played
    }
}

//! One guest's inputs, from when they arrive until their ticks come.

use crate::channel::Garbled;
use crate::inputs::InputCoder;
use crate::wire::ToGuest;
use aeolus_sim::Input;
use std::collections::VecDeque;

/// With no news for longer, a player lets go of everything.
const HELD_TICKS: u64 = 15;
const MOST_EARLY_TICKS: u64 = 600;

#[derive(Default)]
pub struct Schedule {
    coder: InputCoder,
    newest_tick: u64,
    waiting: VecDeque<(u64, Vec<Input>)>,
    /// The last that were played, with any presses of late ones that have yet to be.
    held: Vec<Input>,
    held_since: u64,
    /// The tick and the margin of the least early input since the last report.
    closest: Option<(u64, i64)>,
}

impl Schedule {
    pub fn has_begun(&self) -> bool {
        self.newest_tick > 0
    }

    /// `next_tick` is the first that has not been played.
    pub fn add(&mut self, skipped: u64, changes: &[i64], players: usize, next_tick: u64) -> Result<(), Garbled> {
        let tick = self.newest_tick.saturating_add(skipped).saturating_add(1);
        if tick > next_tick + MOST_EARLY_TICKS {
            return Err(Garbled);
        }
        self.newest_tick = tick;
        let (inputs, margin_ticks) = (self.coder.decode(changes, players)?, tick as i64 - next_tick as i64);
        self.closest = self.closest.filter(|it| it.1 <= margin_ticks).or(Some((tick, margin_ticks)));
        if margin_ticks < 0 {
            self.hold(inputs, next_tick);
        } else {
            self.waiting.push_back((tick, inputs));
        }
        Ok(())
    }

    /// A press or a move of the mouse that comes late still counts.
    fn hold(&mut self, mut inputs: Vec<Input>, tick: u64) {
        for (input, before) in inputs.iter_mut().zip(&self.held) {
            input.pressed |= before.pressed;
            input.mouse += before.mouse;
            input.choice = if input.choice > 0 { input.choice } else { before.choice };
            input.item = if input.item > 0 { input.item } else { before.item };
        }
        self.held = inputs;
        self.held_since = tick;
    }

    pub fn take(&mut self, tick: u64) -> Vec<Input> {
        if let Some((_, inputs)) = self.waiting.pop_front_if(|it| it.0 <= tick) {
            self.hold(inputs, tick);
        }
        for input in self.held.iter_mut().filter(|_| tick > self.held_since + HELD_TICKS) {
            let mut idle = Input::default();
            idle.aspect = input.aspect;
            *input = idle;
        }
        let inputs = self.held.clone();
        self.held.iter_mut().for_each(Input::end_tick);
        inputs
    }

    pub fn take_timing(&mut self) -> Option<ToGuest> {
        self.closest.take().map(|(tick, margin_ticks)| ToGuest::Timing { tick, margin_ticks })
    }
}

//! What one of a guest's players sees of themselves: where their inputs will take them, eased on to each correction.

use aeolus_sim::{Frame, Input, Prediction, TICK_S, Take, View};
use glam::{Vec2, Vec3};

/// Of a correction, this share is left after each tick.
const EASING: f32 = 0.85;
/// A longer one is a teleport.
const LONGEST_EASED_M: f32 = 3.0;
const LEAST_OFFSET_M: f32 = 1e-4;
/// Further ahead, a guess is worth little and costs too much.
const MOST_INPUTS: usize = 60;

#[derive(Default)]
pub struct Foresight {
    prediction: Option<Prediction>,
    /// The game's ticks when that was made, and the tick of the last input in it.
    made_on: u64,
    reaches: u64,
    /// What is added to it, so that a correction is no jump: before the last input's tick, and after it.
    offsets: [Vec3; 2],
    /// How far off the prediction before turned out to be.
    pub correction_m: f32,
}

impl Foresight {
    /// `pending` are the inputs that the game has yet to get, each with its tick.
    pub fn update(&mut self, view: View, played_ticks: u64, pending: &[(u64, Input)]) {
        let reaches = pending.last().map_or(played_ticks, |it| it.0);
        if (played_ticks, reaches) == (self.made_on, self.reaches) {
            return;
        }
        let pending = &pending[..pending.len().min(MOST_INPUTS)];
        let new = view.predict(&pending.iter().map(|it| it.1).collect::<Vec<_>>());
        let mistake = self.prediction.as_ref().zip(new.as_ref()).and_then(|(old, new)| {
            let now = new.path[pending.iter().position(|it| it.0 == self.reaches)?];
            Some(*old.path.last()? + new.carried_m * played_ticks.saturating_sub(self.made_on) as f32 - now)
        });
        let mistake = mistake.filter(|it| it.length() < LONGEST_EASED_M);
        self.correction_m = mistake.map_or(0.0, Vec3::length);
        let offset =
            mistake.map(|it| self.offsets[1] + it).filter(|it| it.length() > LEAST_OFFSET_M).unwrap_or_default();
        let ticks = reaches.saturating_sub(self.reaches).min((1.0 / TICK_S) as u64);
        self.offsets = [offset, (0..ticks).fold(offset, |offset, _| offset * EASING)];
        self.prediction = new;
        self.made_on = played_ticks;
        self.reaches = reaches;
    }

    /// The `fractions` are of the game's last tick, and of the last input's.
    pub fn frame(&self, view: View, previous: Option<&Take>, fractions: [f32; 2], late_mouse: Vec2) -> Frame {
        let offset = self.offsets[0].lerp(self.offsets[1], fractions[1]);
        match &self.prediction {
            Some(prediction) => view.predicted_frame((prediction, offset), previous, fractions, late_mouse),
            None => view.frame(previous, fractions[0], Vec2::ZERO),
        }
    }
}

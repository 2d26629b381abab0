//! The other players in a bot's game, who follow in its tracks as friends do.

use crate::intent::{Intent, Moment};
use crate::level_info::flat;
use aeolus_sim::{Buttons, Mode, PlayerFrame, PlayerId};
use glam::Vec3;

/// Each keeps this much further behind than the one before.
const SPACING_M: f32 = 1.5;
/// Nearer than this, they make way.
const ELBOW_ROOM_M: f32 = 1.6;
const REACHED_M: f32 = 0.6;
/// One who has not reached the next place in this many ticks gives it up, and makes for the leader.
const PATIENCE_TICKS: u32 = 180;

pub struct Companion {
    pub player: PlayerId,
    /// The place in the leader's trail that they are making for.
    next: usize,
    waited_ticks: u32,
}

impl Companion {
    pub fn new(player: PlayerId) -> Self {
        Self { player, next: 0, waited_ticks: 0 }
    }

    pub fn follow(&mut self, own: &PlayerFrame, trail: &[Moment]) -> Intent {
        let Some(leader) = trail.last() else { return Intent::default() };
        let away = own.position - leader.feet;
        if away.length() < ELBOW_ROOM_M + SPACING_M * self.player.0 as f32 && own.mode == Mode::Walk {
            self.waited_ticks = 0;
            let ahead = leader.intent.way.normalize_or_zero();
            let aside = ahead.cross(Vec3::Y) * ahead.cross(Vec3::Y).dot(away).signum();
            let is_in_the_way = away.length() < ELBOW_ROOM_M && ahead.dot(away) > 0.0;
            return Intent::toward(if is_in_the_way { aside + flat(away).normalize_or_zero() } else { Vec3::ZERO });
        }
        self.waited_ticks += 1;
        let mut jumps = self.waited_ticks.is_multiple_of(PATIENCE_TICKS / 2);
        if self.waited_ticks >= PATIENCE_TICKS {
            self.next = trail.len() - 1;
            self.waited_ticks = 0;
        }
        while self.next + 1 < trail.len() && flat(trail[self.next].feet - own.position).length() < REACHED_M {
            jumps |= trail[self.next].intent.input.pressed.contains(Buttons::JUMP);
            self.next += 1;
            self.waited_ticks = 0;
        }
        let way = flat(trail[self.next].feet - own.position).normalize_or_zero();
        Intent::toward(way).pressing(Buttons::JUMP, jumps).holding(Buttons::JUMP, own.mode == Mode::Air)
    }
}

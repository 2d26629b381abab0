//! A bot plays a game to its win, as a player would, and its controls are written as an input file.

use crate::bot::{Bot, Standstill, Walkthrough};
use crate::knowledge::Knowledge;
use crate::level_info::LevelInfo;
use crate::{Options, rounds};
use aeolus_sim::{PreparedLevel, TICKS_PER_SECOND};

const TRIES: u32 = 24;
const LEARNING_SHARE: f32 = 0.3;
const LONGEST_TICKS: u64 = 30 * 60 * TICKS_PER_SECOND as u64;

/// Has bots learn the `levels` of one game, with its first in front, and then has one that can be hurt follow the
/// markers to the win. It is the first with no fault and no setback, or else the best. If none won, the error is how far the best got. `on_progress`
/// is told the share that is done, of the longest that it may take.
pub fn walkthrough(
    levels: &[PreparedLevel],
    options: &Options,
    mut on_progress: impl FnMut(f32),
) -> Result<Walkthrough, Standstill> {
    let infos = LevelInfo::all(levels);
    let (_, outcomes) = rounds::play(&infos, options, |share| on_progress(LEARNING_SHARE * share));
    let knowledge: Vec<Knowledge> = outcomes.into_iter().map(|outcome| outcome.knowledge).collect();
    let (mut best, mut furthest): (Option<Walkthrough>, _) = (None, Standstill::default());
    for number in 0..TRIES {
        let won = Bot::play_to_win(&infos, &knowledge, options.seed.wrapping_add(number), LONGEST_TICKS);
        on_progress(LEARNING_SHARE + (1.0 - LEARNING_SHARE) * (number + 1) as f32 / TRIES as f32);
        if let Some(stop) = won.as_ref().err().filter(|stop| stop.milestones >= furthest.milestones) {
            furthest = stop.clone();
        }
        best = best.into_iter().chain(won).min_by_key(|it| (it.faults, it.setbacks, it.seconds as u32));
        if best.as_ref().is_some_and(|best| best.faults == 0 && best.setbacks == 0) {
            break;
        }
    }
    best.ok_or(furthest)
}

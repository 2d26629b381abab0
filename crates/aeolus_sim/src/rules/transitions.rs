//! Asks for what a tick is to end with, and ends the game.

use crate::base::event::Event;
use crate::world::{Progress, Transition, World};

/// Does nothing if what was asked for already outranks it. Of two levels the first counts, so that a loop of calls
/// loads one; of two checkpoints, the last.
pub fn request(progress: &mut Progress, transition: Transition) {
    match (&progress.transition, &transition) {
        (Some(Transition::NextLevel(_)), _) | (Some(Transition::Restore), Transition::Checkpoint(..)) => {}
        _ => progress.transition = Some(transition),
    }
}

/// Ends the game, unless it has ended.
pub fn finish(world: &mut World, has_won: bool) {
    if world.progress.has_won.is_none() {
        world.progress.has_won = Some(has_won);
        world.scene.emit(if has_won { Event::Won } else { Event::Lost });
    }
}

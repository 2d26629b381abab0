//! What becomes of the dead, and of those who fall out of the level.

use super::spawning::destroy;
use super::transitions::request;
use crate::actors::character::Character;
use crate::actors::{Dead, Possessed, helicopter};
use crate::base::TICKS_PER_SECOND;
use crate::base::event::Event;
use crate::combat::health::{self, Health};
use crate::player::respawn::send_home;
use crate::world::{Transition, World};

/// From a player's death, or that of their helicopter, to its coming back.
const MOURNING_TICKS: u64 = 3 * TICKS_PER_SECOND as u64;

/// Sends a player back to the start, and kills any other character, once it has left the level.
pub fn catch_the_fallen(world: &mut World) {
    let mut fallen = world.scene.all::<Character>();
    fallen.retain(|&id| world.scene.pose(id).position.y < world.scene.lowest_y);
    for id in fallen {
        world.scene.emit(Event::Fall { body: world.scene.name(id) });
        if world.scene.has::<Health>(id) && !world.scene.has::<Possessed>(id) {
            // By a death, so that what it `opens` does open.
            health::set(&mut world.scene, id, 0.0);
        } else {
            destroy(world, id);
        }
    }
}

/// Blows up and removes what has died, and in time brings back the players and their helicopters.
/// What one blast kills goes up in the next tick.
pub fn bury_the_dead(world: &mut World) {
    for id in world.scene.all::<Dead>() {
        let Some(fell_on) = world.scene.get::<Dead>(id).map(|dead| dead.fell_on) else { continue };
        if fell_on.is_none() {
            health::fall(&mut world.battle(), id);
        }
        let is_player = world.scene.has::<Possessed>(id);
        let comes_back = is_player || helicopter::is_for_players(&world.scene, id);
        if comes_back && fell_on.is_none_or(|fell_on| world.scene.tick < fell_on + MOURNING_TICKS) {
            continue;
        }
        if is_player && world.progress.has_won.is_none() {
            request(&mut world.progress, Transition::Restore);
        } else if comes_back && !is_player {
            send_home(&mut world.scene, &mut world.physics, id);
        } else {
            destroy(world, id);
        }
    }
}

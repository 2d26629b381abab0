//! What becomes of the dead, and of what falls out of the level or is crushed.

use super::essentials::{bring_back, drop_from, is_essential};
use super::levels::FALL_DEPTH_M;
use super::spawning::destroy;
use super::transitions::request;
use crate::actors::character::Character;
use crate::actors::{Dead, Possessed, helicopter};
use crate::base::event::Event;
use crate::base::{ObjectId, TICKS_PER_SECOND};
use crate::combat::health::{self, Health};
use crate::player::respawn::{respawn, send_home};
use crate::player::rivals::is_versus;
use crate::player::{Player, placing};
use crate::world::{Transition, World};

/// From a player's death, or that of their helicopter, to its coming back.
const MOURNING_TICKS: u64 = 3 * TICKS_PER_SECOND as u64;

/// From a player's death to their coming back beside a team-mate.
const REJOINING_TICKS: u64 = 5 * TICKS_PER_SECOND as u64;

/// A body this far below the level is removed, rather than left to fall for ever.
const LOST_DEPTH_M: f32 = 1000.0;
/// Slower than this, nobody has yet fallen far from a level that has risen.
const LONG_FALL_M_PER_S: f32 = 6.0;

/// What falls below this has left the level, wherever its lifts and decks have got to.
fn bottom_y(World { scene, physics, .. }: &mut World) -> f32 {
    if !physics.has_moved {
        return scene.lowest_y;
    }
    physics.lowest_y().min(scene.start.position(scene).y) - FALL_DEPTH_M
}

/// Sends a player back to the start, and kills any other character, once it has left the level.
pub fn catch_the_fallen(world: &mut World) {
    let (lowest_y, has_moved) = (world.scene.lowest_y, world.physics.has_moved);
    let may_have_left = |character: &Character| {
        let is_low = character.mover.position().y < lowest_y;
        is_low || (has_moved && character.mover.momentum().y < -LONG_FALL_M_PER_S)
    };
    let characters = world.scene.entities.query_mut::<(&ObjectId, &Character)>().into_iter();
    let mut fallen: Vec<ObjectId> = characters.filter(|(_, it)| may_have_left(it)).map(|(&id, _)| id).collect();
    if fallen.is_empty() {
        return;
    }
    let bottom_y = bottom_y(world);
    fallen.retain(|&id| world.scene.pose(id).position.y < bottom_y && !world.scene.has::<Dead>(id));
    fallen.sort_unstable();
    for id in fallen {
        world.scene.emit(Event::Fall { body: world.scene.name(id) });
        kill(world, id);
    }
}

/// Deals with the loose bodies that are `low`, each at its height.
pub fn catch_lost_bodies(world: &mut World, low: Vec<(ObjectId, f32)>) {
    let Some(bottom_y) = (!low.is_empty()).then(|| bottom_y(world)) else { return };
    for (id, y) in low {
        let is_missed = world.scene.family(id).into_iter().any(|it| is_essential(&world.scene, it));
        if y < bottom_y - if is_missed { 0.0 } else { LOST_DEPTH_M } {
            lose(world, id);
        }
    }
}

/// A player goes back to their respawn point. What has health dies, so that what it `opens` does open.
pub fn kill(world: &mut World, id: ObjectId) {
    // A dead player is about to go back to their checkpoint, with all that that puts back.
    if world.scene.has::<Dead>(id) {
        return;
    }
    // Among rivals a fall has to cost a life.
    let is_spared = world
        .scene
        .get::<Possessed>(id)
        .is_some_and(|it| it.is_invulnerable || !is_versus(&world.players, &world.scene));
    let is_mortal = world.scene.has::<Health>(id) && !is_spared;
    if is_mortal && !is_essential(&world.scene, id) { health::set(&mut world.scene, id, 0.0) } else { lose(world, id) }
}

/// Destroys an object, but for whatever of it is essential.
fn lose(world: &mut World, id: ObjectId) {
    if world.scene.has::<Possessed>(id) {
        destroy(world, id);
    } else if is_essential(&world.scene, id) {
        bring_back(world, id, None);
    } else {
        drop_from(world, id);
        destroy(world, id);
    }
}

/// One who cannot die is sent back, as after a fall.
pub fn crush(world: &mut World, id: ObjectId) {
    if world.scene.has::<Dead>(id) {
        return;
    }
    world.scene.emit(Event::Crush { body: world.scene.name(id) });
    let is_spared = world.scene.get::<Possessed>(id).is_some_and(|it| it.is_invulnerable);
    if world.scene.has::<Health>(id) && !is_spared { health::set(&mut world.scene, id, 0.0) } else { lose(world, id) }
}

/// Blows up and removes what has died, and in time brings back the players and their helicopters.
/// What one blast kills goes up in the next tick.
pub fn bury_the_dead(world: &mut World) {
    for id in world.scene.all::<Dead>() {
        let Some(fell_on) = world.scene.get::<Dead>(id).map(|dead| dead.fell_on) else { continue };
        if fell_on.is_none() {
            health::fall(&mut world.battle(), id);
        }
        let has_lain_for = |ticks: u64| fell_on.is_some_and(|fell_on| world.scene.tick >= fell_on + ticks);
        let (is_mourned, may_rejoin) = (has_lain_for(MOURNING_TICKS), has_lain_for(REJOINING_TICKS));
        let Some(index) = world.scene.get::<Possessed>(id).and_then(|it| world.player_index(it.player)) else {
            if !helicopter::is_for_players(&world.scene, id) {
                lose(world, id);
            } else if is_mourned {
                send_home(&mut world.scene, &mut world.physics, id);
            }
            continue;
        };
        let World { scene, players, progress, .. } = &mut *world;
        if !is_mourned || players[index].is_kept_out {
            continue;
        }
        let is_long_dead = |it: &Player| {
            let fell_on = it.body().and_then(|id| scene.get::<Dead>(id)?.fell_on);
            fell_on.is_some_and(|fell_on| scene.tick >= fell_on + MOURNING_TICKS)
        };
        if is_versus(players, scene) || (may_rejoin && players.iter().any(|it| it.living_body(scene).is_some())) {
            revive(world, index);
        } else if progress.has_won.is_some() {
            lose(world, id);
        } else if players.iter().all(is_long_dead) {
            request(progress, Transition::Restore);
        }
    }
}

/// Brings a player back whole: at the safest start if they have rivals, and otherwise beside a team-mate.
pub fn revive(World { scene, physics, players, .. }: &mut World, index: usize) {
    let find = if is_versus(players, scene) { placing::safest_start } else { placing::beside_a_team_mate };
    let feet = players[index].character().and_then(|body| find(players, scene, physics, body));
    respawn(&mut players[index], scene, physics, feet);
}

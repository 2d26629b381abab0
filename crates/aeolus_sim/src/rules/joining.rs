//! Players after the first: their coming and going, and their bodies.
//!
//! The first player's body is one of the level's objects. The others' are made after all of those, from their starts, so that
//! a level's objects are the same whoever plays.

use super::components::replace_blueprint;
use super::spawning::{remove_family, spawn, spawn_family};
use crate::actors::footing::footing;
use crate::actors::{Possessed, ground, helicopter};
use crate::assets::Blueprint;
use crate::base::event::Event;
use crate::base::{ObjectId, PlayerId, TICKS_PER_SECOND};
use crate::camera::{Cameras, cutscenes};
use crate::player::rivals::is_versus;
use crate::player::{Player, boarding, placing, respawn};
use crate::scene::appearance::{self, Look};
use crate::world::World;
use aeolus_core::Pose;
use aeolus_level::{Kind, MOST_PLAYERS};

/// One who joins this soon after the level began takes their own start.
const FRESH_TICKS: u64 = TICKS_PER_SECOND as u64 / 2;

/// Brings in a player, who takes the place of any bot that has their number. Returns whether there is one more person or bot.
pub fn join(world: &mut World, id: PlayerId, is_bot: bool) -> bool {
    let index = match world.players.binary_search_by_key(&id, |it| it.id) {
        Ok(index) if world.players[index].is_bot() && !is_bot => {
            world.players[index].bot_input = None;
            announce(world, index);
            return true;
        }
        Err(index) if id.0 < MOST_PLAYERS => index,
        _ => return false,
    };
    let first = &mut world.players[0];
    let mut player = Player::new(id, Cameras::like(&mut first.cameras, &world.scene), first.is_invulnerable);
    player.bot_input = is_bot.then(Default::default);
    player.display = first.display.for_a_newcomer();
    player.shake_scale = first.shake_scale;
    player.respawn_point = first.respawn_point;
    player.configure(&world.scene);
    world.players.insert(index, player);
    give_body(world, index);
    let World { scene, physics, players, progress, .. } = world;
    let is_fresh = scene.tick < progress.entered_on + FRESH_TICKS && !progress.is_restored;
    if let Some(body) = players[index].body().filter(|_| !is_fresh) {
        let find = if is_versus(players, scene) { placing::safest_start } else { placing::beside_a_team_mate };
        if let Some(feet) = find(players, scene, physics, body) {
            respawn::put_at(&mut players[index], scene, physics, feet);
        }
    }
    announce(world, index);
    true
}

fn announce(World { scene, players, .. }: &mut World, index: usize) {
    let body = players[index].character().map(|id| scene.name(id)).unwrap_or_default();
    scene.emit(Event::Join { body, player: players[index].id.number() });
}

/// Takes out any player but the first, with their character. Returns whether there was one.
pub fn leave(world: &mut World, id: PlayerId) -> bool {
    let Some(index) = world.players.iter().position(|it| it.id == id && id != PlayerId::FIRST) else { return false };
    let World { scene, physics, players, .. } = world;
    boarding::bail_out(&mut players[index], scene, physics);
    let mut player = players.remove(index);
    cutscenes::skip(&mut player.cameras);
    let body = player.body().map(|id| scene.name(id)).unwrap_or_default();
    scene.emit(Event::Quit { body, player: id.number() });
    player.possess(scene, None, None);
    if let Some(own) = player.own_character.filter(|&own| !scene.has::<Possessed>(own)) {
        remove_family(world, own);
    }
    true
}

/// A player's own start among the level's objects, or else the first player's.
fn start_of(world: &World, id: PlayerId) -> Option<usize> {
    let starts = world.scene.level().starts(Kind::Character);
    starts.get(id.0).or(starts.first()).copied()
}

/// Gives one who is not the first player a body, at their respawn point or their start.
pub(super) fn give_body(world: &mut World, index: usize) {
    let (id, assets) = (world.players[index].id, world.scene.prepared.assets.clone());
    let start = world.scene.starts.get(id.0).copied().filter(|_| world.scene.chosen_start.is_none());
    let pose = start.unwrap_or(world.scene.start).pose(&world.scene);
    let helicopter = assets.level.starts(Kind::Helicopter).get(id.0).and_then(|&it| world.scene.loaded_object(it));
    let body = match (start_of(world, id), helicopter.filter(|&it| !world.scene.has::<Possessed>(it))) {
        (Some(root), _) => {
            let frame = pose.then(Pose::default().relative_to(Blueprint::new(&assets, Some(root)).pose()));
            spawn_family(world, &assets, root, [pose, frame], |_, _, _| {})[&root]
        }
        (None, Some(helicopter)) => helicopter,
        (None, None) => spawn(world, Blueprint::new(&assets, None), pose, None),
    };
    let World { scene, physics, players, .. } = world;
    let player = &mut players[index];
    player.possess(scene, Some(body), None);
    if helicopter::is_for_players(scene, body) {
        player.start = Some(ground::place_of(scene, physics, body));
    } else {
        player.own_character = Some(body);
        let free = placing::clear_of_others(scene, physics, body, pose);
        player.start = Some(ground::place_over_floor(scene, physics, free, Some(body)));
        player.start_footing = footing(scene, physics, Some(body), free.position);
    }
    respawn::return_to_start(player, scene, physics);
    color_stand_ins(world);
}

/// Players who have no model of their own would all look alike.
fn color_stand_ins(World { scene, players, .. }: &mut World) {
    for player in players.iter() {
        let Some(id) = player.character().filter(|&id| appearance::look(scene, id).color.is_none()) else { continue };
        let color = player.team_color(scene).or((player.id != PlayerId::FIRST).then(|| player.id.color()));
        if color.is_some() && scene.blueprint(id).is_some_and(|it| it.kind == Kind::Character && !it.has_meshes()) {
            let look = Look { color, ..appearance::look(scene, id) };
            appearance::restyle(scene, id, look);
        }
    }
}

/// Brings the others' characters up to date with a new version of the level.
pub(super) fn reload_bodies(world: &mut World) {
    let assets = world.scene.prepared.assets.clone();
    let owned: Vec<(PlayerId, ObjectId)> =
        world.players.iter().filter_map(|it| Some((it.id, it.own_character?))).collect();
    for (player, body) in owned {
        let root = start_of(world, player);
        replace_blueprint(world, body, Blueprint::new(&assets, root));
        for id in world.scene.family(body).into_iter().filter(|&id| id != body) {
            let (old, objects) = (world.scene.blueprint(id), &assets.level.objects);
            let parent = world.scene.parent(id).and_then(|it| world.scene.blueprint(it)?.index);
            let is_same =
                |it: &aeolus_level::Object| it.parent == parent && old.as_ref().is_some_and(|old| old.name == it.name);
            if let Some(index) = objects.iter().position(is_same) {
                replace_blueprint(world, id, Blueprint::new(&assets, Some(index)));
            }
        }
    }
}

/// Notes where each of the level's starts is, on whatever it stands on.
pub(super) fn note_starts(World { scene, physics, .. }: &mut World) {
    let level = scene.level().clone();
    let place = |index: usize| {
        let start = &level.objects[index];
        let (pose, parent) =
            (Pose::new(start.position(), start.rotation()), start.parent.and_then(|it| scene.loaded_object(it)));
        let frame = parent.and_then(|parent| scene.displacement(parent));
        ground::place_over_floor(
            scene,
            physics,
            frame.map_or(pose, |frame| frame.then(pose)),
            scene.loaded_object(index),
        )
    };
    let starts = level.starts(Kind::Character);
    scene.starts = if starts.len() > 1 { starts.into_iter().map(place).collect() } else { vec![scene.start] };
}

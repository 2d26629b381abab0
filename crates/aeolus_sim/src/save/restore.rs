//! Lays a checkpoint over a level that has just been entered.
//!
//! What the designer has added since appears, what they removed is dropped, and what they moved is in its new place.

use super::{Checkpoint, Hook, ObjectState, PlayerState, Source, Weapons, pose_at};
use crate::actors::footing::{free_helicopter, safe_place};
use crate::actors::helicopter::Flight;
use crate::actors::keyframes::{self, Playing};
use crate::actors::{Possessed, motion, moves_itself, parts, velocity};
use crate::assets::PreparedLevel;
use crate::assets::keys::{Key, match_keys};
use crate::base::event::Event;
use crate::base::{ObjectId, PlayerId};
use crate::combat::{arsenal, health};
use crate::player::boarding;
use crate::player::respawn::{self, RespawnPoint};
use crate::rules::{components, spawning};
use crate::scene::{Contents, Scene};
use crate::script::kept::{Heir, Legacy};
use crate::world::World;
use aeolus_level::{Component, Kind, Properties, Value};
use glam::Vec3;
use std::collections::BTreeSet;

/// The level has changed so much that there is no floor anywhere near where the player was.
pub struct NoFloor;

/// A saved object, and what it is now.
struct Found<'a> {
    state: &'a ObjectState,
    /// `None` if the level no longer has it.
    id: Option<ObjectId>,
    /// How far the editor has moved it, if at all.
    shift: Option<Vec3>,
}

impl Checkpoint {
    /// Format 1 does not say whose it is. One that has nothing in common with its level but the player is not this game's.
    pub fn is_foreign_to(&self, prepared: &PreparedLevel) -> bool {
        let keys: Vec<Key> = self.objects.iter().filter_map(ObjectState::key).collect();
        let keys: Vec<&Key> = keys.iter().filter(|key| !key.path.to_lowercase().contains("_player")).collect();
        self.game.is_none() && !keys.is_empty() && match_keys(&keys, prepared.assets.keys()).iter().all(Option::is_none)
    }
}

/// Returns what scripts are to start with.
pub fn restore(world: &mut World, checkpoint: &Checkpoint) -> Result<Legacy, NoFloor> {
    let known_events = world.scene.outbox.events.len();
    let mut legacy = Legacy { state: checkpoint.state.clone(), ..Legacy::default() };
    let states = states_of_players(world, checkpoint);
    let is_flown = |name: &Option<String>| name.is_some() && states.iter().flatten().any(|it| it.flying == *name);
    let mut loaded = find_loaded(&world.scene, checkpoint);
    // Floors first, and then whatever stands on them.
    loaded.sort_by_key(|found| found.state.is_loose || found.id.is_some_and(|id| moves_itself(&world.scene, id)));
    let listed: BTreeSet<ObjectId> = loaded.iter().filter_map(|found| found.id).collect();
    for Found { state, id, shift } in loaded {
        // The player stays where they were, also in a helicopter that is now parked elsewhere.
        let shift = shift.filter(|_| !is_flown(&state.name));
        match id {
            Some(id) if state.name.is_some() => restore_object(world, id, state, shift.is_some()),
            Some(id) => {
                parts::loosen(&mut world.scene, &mut world.physics, id);
                remove_again(world, id, &listed);
            }
            None => {}
        }
        legacy.heirs.extend(state.name.clone().map(|name| (name, Heir { id, kept: state.kept.clone(), shift })));
    }
    for state in &checkpoint.objects {
        if let Source::Within(whole, name, twin) = &state.source {
            let id = legacy.heirs.get(whole).and_then(|whole| find_within(&world.scene, whole.id?, name, *twin));
            match id {
                Some(id) if state.name.is_some() => restore_object(world, id, state, false),
                Some(id) => spawning::destroy(world, id),
                None => {}
            }
            legacy.heirs.extend(state.name.clone().map(|it| (it, Heir { id, kept: state.kept.clone(), shift: None })));
        }
        let (Source::Spawned(prefab) | Source::Dropped(prefab, _), Some(name)) = (&state.source, &state.name) else {
            continue;
        };
        let whole =
            state.place.and_then(pose_at).and_then(|pose| spawning::spawn_named(world, prefab, pose.position).ok());
        let id = if let Source::Dropped(_, part) = &state.source {
            whole.and_then(|it| keep_part(world, it, part))
        } else {
            whole
        };
        if let Some(id) = id {
            restore_object(world, id, state, false);
        }
        legacy.heirs.insert(name.clone(), Heir { id, kept: state.kept.clone(), shift: None });
    }
    for other in &checkpoint.others {
        let id = world.players.iter().find(|it| it.id.number() == other.number).and_then(|it| it.own_character);
        legacy.heirs.extend(other.character.clone().map(|(name, kept)| (name, Heir { id, kept, shift: None })));
    }
    let is_edited = checkpoint.fingerprint != world.scene.level().fingerprint;
    for (name, hook) in checkpoint.objects.iter().filter_map(|state| state.name.as_ref().zip(state.hook.as_ref())) {
        let find = |name: &String| legacy.heirs.get(name).map_or_else(|| world.scene.find(name), |heir| heir.id);
        if let (Some(id), parent) = (find(name), hook.parent.as_ref().and_then(find)) {
            hang_again(world, id, parent, hook);
        }
    }
    // After the hanging, or what they wear would be in their way.
    rearm_players(world, checkpoint, |index| states[index].as_ref().is_none_or(|it| it.weapons.is_none()));
    let placed = states.iter().enumerate().filter_map(|(index, it)| Some((index, it.as_ref()?))).try_for_each(
        |(index, state)| {
            let find = |name: &String| legacy.heirs.get(name).map_or_else(|| world.scene.find(name), |it| it.id);
            restore_player(world, index, state, state.flying.as_ref().and_then(find), is_edited)
        },
    );
    // None of this happened in play.
    let events = &mut world.scene.outbox.events;
    let news = events.split_off(known_events);
    events.extend(news.into_iter().filter(|event| matches!(event, Event::Error { .. })));
    placed.map(|()| legacy)
}

/// One for each player who is here. One who was not in the saved game comes in beside the first, and the first takes over a
/// helicopter that was being flown by one who is away.
fn states_of_players(world: &World, checkpoint: &Checkpoint) -> Vec<Option<PlayerState>> {
    let Some(first) = &checkpoint.player else { return vec![None; world.players.len()] };
    let is_here = |number: usize| world.players.iter().any(|it| it.id.number() == number);
    let saved = || checkpoint.others.iter().filter_map(|it| Some((it.number, it.state.as_ref()?)));
    let abandoned = saved().find(|(number, it)| !is_here(*number) && it.flying.is_some() && first.flying.is_none());
    let state_of = |id: PlayerId| match saved().find(|(number, _)| *number == id.number()) {
        _ if id == PlayerId::FIRST => {
            Some(PlayerState { weapons: first.weapons.clone(), ..abandoned.map_or(first, |it| it.1).clone() })
        }
        Some((_, state)) => Some(state.clone()),
        None => first.flying.is_none().then(|| PlayerState { weapons: None, ..first.clone() }),
    };
    world.players.iter().map(|it| state_of(it.id)).collect()
}

/// The saved objects that came from the level, parents first.
fn find_loaded<'a>(scene: &Scene, checkpoint: &'a Checkpoint) -> Vec<Found<'a>> {
    let saved: Vec<(&ObjectState, Key)> = checkpoint.objects.iter().filter_map(|it| Some((it, it.key()?))).collect();
    if saved.is_empty() {
        return Vec::new();
    }
    let keys = scene.prepared.assets.keys();
    let indices = match_keys(&saved.iter().map(|(_, key)| key).collect::<Vec<_>>(), keys);
    let find = |((state, key), index): (&(&'a ObjectState, Key), Option<usize>)| Found {
        state,
        id: index.and_then(|index| scene.loaded_object(index)),
        shift: index.and_then(|index| keys[index].shift_from(key)),
    };
    let mut found: Vec<Found> = saved.iter().zip(indices).map(find).collect();
    found.sort_by_key(|found| found.id);
    found
}

fn find_within(scene: &Scene, whole: ObjectId, name: &str, twin: usize) -> Option<ObjectId> {
    let (_, id) = *scene.get::<Contents>(whole)?.0.iter().filter(|(own, _)| own == name).nth(twin)?;
    scene.exists(id).then_some(id)
}

/// With no such bone any more, it stays where it is.
fn hang_again(World { scene, physics, .. }: &mut World, id: ObjectId, parent: Option<ObjectId>, hook: &Hook) {
    if parts::hang(scene, physics, id, parent, hook.bone.clone()).is_ok()
        && let Some((parent, relative)) = parent.zip(pose_at(hook.relative))
    {
        motion::teleport(scene, physics, id, scene.pose(parent).then(relative));
    }
}

/// Destroys all of `whole` but for the part of this name.
fn keep_part(world: &mut World, whole: ObjectId, name: &str) -> Option<ObjectId> {
    let is_named = |&id: &ObjectId| id != whole && world.scene.blueprint(id).is_some_and(|it| it.name == name);
    let part = world.scene.family(whole).into_iter().find(is_named);
    if let Some(part) = part {
        parts::loosen(&mut world.scene, &mut world.physics, part);
        world.scene.hang(part, None);
    }
    spawning::destroy(world, whole);
    part
}

/// A mesh, a light or an emitter that has been hung from it since goes with it.
fn remove_again(world: &mut World, id: ObjectId, listed: &BTreeSet<ObjectId>) {
    if world.scene.has::<Possessed>(id) {
        return;
    }
    for child in world.scene.children(id).into_iter().filter(|child| !listed.contains(child)) {
        use Kind::{Collision, Locator, Mesh, Particle, Scenery, Sound};
        let kind = world.scene.blueprint(child).map(|blueprint| blueprint.kind);
        if matches!(kind, Some(Collision | Locator | Mesh | Particle | Scenery | Sound)) {
            remove_again(world, child, listed);
        }
    }
    spawning::remove(world, id);
}

fn restore_object(world: &mut World, id: ObjectId, state: &ObjectState, is_moved_in_editor: bool) {
    let World { scene, physics, .. } = world;
    if let Some(pose) = state.place.and_then(pose_at).filter(|_| !is_moved_in_editor) {
        motion::teleport(scene, physics, id, pose);
        velocity::bring_to_rest(scene, physics, id);
    }
    if let Some(health) = state.health.filter(|&health| health > 0.0) {
        health::set(scene, id, health);
    }
    if let Some((animator, is_playing)) = state.keyframes {
        keyframes::resume(scene, physics, id, animator, state.clip.as_ref());
        if !is_playing {
            scene.take::<Playing>(id);
        }
    }
    if state.is_loose {
        world.scene.hang(id, None);
        spawning::lay_on_its_floor(world, id);
    }
    if let Some(weapons) = &state.weapons {
        rearm(world, id, weapons);
    }
    if !state.light.is_empty() {
        let mut settings = Properties::default();
        state.light.iter().for_each(|(name, text)| settings.set(name, Value::Text(text.clone())));
        // A save that was edited into nonsense leaves the light as it was loaded.
        _ = components::attach(world, id, Component::Light, &settings);
    }
}

fn restore_player(
    world: &mut World,
    index: usize,
    state: &PlayerState,
    helicopter: Option<ObjectId>,
    is_edited: bool,
) -> Result<(), NoFloor> {
    let (Some(body), Some(mut pose)) = (world.players[index].body(), pose_at(state.place)) else { return Ok(()) };
    if let Some(weapons) = &state.weapons {
        rearm(world, body, weapons);
    }
    let (player, scene, physics) = (&mut world.players[index], &mut world.scene, &mut world.physics);
    if let Some(helicopter) = helicopter.filter(|&id| scene.has::<Flight>(id)) {
        boarding::board(player, scene, physics, helicopter);
        if is_edited {
            free_helicopter(scene, physics, helicopter, state.footing).ok_or(NoFloor)?;
        }
        player.cameras.director.face(scene.forward(helicopter));
        return Ok(());
    }
    if is_edited || state.flying.is_some() {
        let footing = state.footing.filter(|_| state.flying.is_none());
        pose.position = safe_place(scene, physics, body, pose.position, footing).ok_or(NoFloor)?;
    }
    player.respawn_point = Some(RespawnPoint::at(scene, physics, Some(body), pose));
    respawn::return_to_start(player, scene, physics);
    Ok(())
}

/// Gives players the weapons that they found in earlier levels, if `is_due` says so of their index.
pub fn rearm_players(world: &mut World, checkpoint: &Checkpoint, is_due: impl Fn(usize) -> bool) {
    for index in (0..world.players.len()).filter(|&index| is_due(index)) {
        let player = &world.players[index];
        let character = player.character().filter(|&id| !world.scene.has::<Flight>(id));
        if let Some((id, weapons)) = character.zip(checkpoint.found_weapons_of(player.id)) {
            rearm(world, id, weapons);
        }
    }
}

fn rearm(world: &mut World, id: ObjectId, (in_hand, carried): &Weapons) {
    let level = world.scene.level().clone();
    for (weapon, ammo) in carried.iter().filter_map(|(name, ammo)| Some((level.weapon(name).ok()?, *ammo))) {
        _ = components::give(world, id, &weapon, f32::MIN);
        arsenal::refill(&mut world.scene, id, Some(&weapon.name), ammo.unwrap_or(f32::INFINITY));
    }
    if let Ok(weapon) = level.weapon(in_hand) {
        arsenal::take_up(&mut world.scene, id, &weapon);
    }
}

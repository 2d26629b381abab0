//! Fills the world from a level, and keeps it in step when the level is reloaded.

use super::components::replace_blueprint;
use super::essentials::note_home;
use super::joining;
use super::spawning::{prefab, remove, spawn};
use crate::actors::footing::footing;
use crate::actors::{Home, Possessed, character, ground, marks, motion};
use crate::assets::keys::{Key, match_keys};
use crate::assets::shapes::Solid;
use crate::assets::{Blueprint, LevelAssets, PreparedLevel};
use crate::base::ObjectId;
use crate::base::outbox::Call;
use crate::camera::cutscenes;
use crate::combat::shots::Shots;
use crate::navigation::paths;
use crate::physics::open_floor::open_floor;
use crate::physics::{BodyDesc, Physics};
use crate::player::respawn::return_to_start;
use crate::player::sharing::Sharing;
use crate::scene::appearance::Change;
use crate::scene::parts::Member;
use crate::scene::place::Place;
use crate::scene::transforms::Hung;
use crate::scene::{Scene, Spawned};
use crate::world::{Transition, World};
use aeolus_core::Pose;
use aeolus_level::{Kind, Level};
use glam::{Quat, Vec3};
use rapier3d::prelude::SharedShape;
use std::collections::BTreeSet;
use std::sync::Arc;

/// A character this far below everything has fallen out of the level.
pub const FALL_DEPTH_M: f32 = 15.0;
const STAND_IN_FLOOR_HALF_M: f32 = 1000.0;

/// Replaces everything with the objects of `prepared`.
pub fn enter(world: &mut World, prepared: PreparedLevel, chosen_start: Option<Vec3>) {
    clear(world);
    world.scene.chosen_start = chosen_start;
    populate(world, prepared);
    find_start(world);
    note_homes(world);
    paths::note_floors(&mut world.scene, &world.physics);
    joining::note_starts(world);
    if world.players[0].body().is_none() {
        let helicopter =
            world.scene.level().starts(Kind::Helicopter).first().and_then(|&it| world.scene.loaded_object(it));
        let body = helicopter.unwrap_or_else(|| {
            spawn(world, Blueprint::new(&world.scene.prepared.assets, None), world.scene.start.noted, None)
        });
        world.players[0].possess(&mut world.scene, Some(body), None);
    }
    let World { scene, physics, players, .. } = world;
    players[0].start_footing = footing(scene, physics, players[0].body(), scene.start.noted.position);
    return_to_start(&mut players[0], scene, physics);
    for index in 1..world.players.len() {
        joining::give_body(world, index);
    }
}

fn note_homes(World { scene, physics, .. }: &mut World) {
    for id in scene.loaded.clone().into_iter().flatten() {
        if !scene.has::<Home>(id) {
            note_home(scene, physics, id);
        }
    }
}

fn clear(world: &mut World) {
    for player in &mut world.players {
        player.possess(&mut world.scene, None, None);
        player.respawn_point = None;
        player.own_character = None;
        player.is_kept_out = false;
        player.display = Default::default();
        player.talk = None;
        cutscenes::skip(&mut player.cameras);
    }
    // A level's scripts bring in its own.
    world.players.retain(|it| !it.is_bot());
    world.sharing = Sharing::new(world.sharing.is_allowed);
    world.progress.entered_on = world.scene.tick;
    for id in world.scene.live.values().copied().collect::<Vec<_>>() {
        remove(world, id);
    }
    // The old level's scripts are not told that everything has left them.
    world.scene.outbox.calls.retain(|call| matches!(call, Call::Forget(_)));
    world.scene.name_uses.clear();
    world.scene.loaded.clear();
    world.scene.changes.push(Change::StandInFloor(None));
    world.progress.transition.take_if(|transition| matches!(transition, Transition::Checkpoint(..)));
    world.physics = Physics::new();
    world.noises = Default::default();
    world.shots = Shots::new();
    world.prefabs.clear();
    world.stand_in_floor = None;
}

/// Decides where players start, and lays a floor there if the level has none.
fn find_start(World { scene, physics, stand_in_floor, .. }: &mut World) {
    let assets = scene.prepared.assets.clone();
    let level = &assets.level;
    let start =
        named_start(scene).or_else(|| *assets.open_floor.get_or_init(|| open_floor(level, &physics.geometry())));
    // With no floor at all, such as for a single prop: in front of it, looking at it.
    let pose = start.unwrap_or_else(|| {
        let [low, high] = level.bounds().unwrap_or_default();
        let before_it = Vec3::new(low.x.midpoint(high.x) + 1.0, low.y, high.z + 2.0);
        Pose::new(before_it, Quat::from_rotation_y(std::f32::consts::PI))
    });
    scene.start =
        ground::place_over_floor(scene, physics, start_frame(scene).map_or(pose, |frame| frame.then(pose)), None);
    if start.is_none() || !has_solids(level) {
        let slab = Solid {
            shape: SharedShape::cuboid(STAND_IN_FLOOR_HALF_M, 1.0, STAND_IN_FLOOR_HALF_M),
            flags: aeolus_core::Flags::all(),
        };
        let pose = Pose::new(scene.start.noted.position - Vec3::Y, Quat::IDENTITY);
        *stand_in_floor = Some(physics.add(None, pose, BodyDesc::FIXED, &[slab]));
        scene.changes.push(Change::StandInFloor(Some(scene.start.noted.position)));
    }
    find_the_bottom(scene, physics);
    marks::place_all(scene, physics);
}

/// Takes a new version of the level. What the designer moved goes to its new place; the players
/// and all else stay where they are, with their scripts and what was attached to them.
pub fn reload(world: &mut World, prepared: PreparedLevel) {
    let old_start = named_start(&world.scene);
    world.prefabs.clear();
    populate(world, prepared);
    for id in world.scene.all::<Spawned>() {
        let name = world.scene.get::<Spawned>(id).map(|spawned| spawned.prefab.clone());
        let (Some(name), Some(old)) = (name, world.scene.blueprint(id)) else { continue };
        if let Some(assets) = prefab(world, &name)
            && old.index.and_then(|index| assets.level.objects.get(index)).is_some_and(|new| new.name == old.name)
        {
            replace_blueprint(world, id, Blueprint::new(&assets, old.index));
        }
    }
    if let Some(id) =
        world.players[0].character().filter(|&id| world.scene.blueprint(id).is_some_and(|it| it.index.is_none()))
    {
        replace_blueprint(world, id, Blueprint::new(&world.scene.prepared.assets, None));
    }
    joining::reload_bodies(world);
    let World { scene, physics, stand_in_floor, .. } = world;
    if let Some(floor) = stand_in_floor.take_if(|_| named_start(scene).is_some() && has_solids(scene.level())) {
        physics.remove(&floor);
        scene.changes.push(Change::StandInFloor(None));
    }
    if let Some(noted) = named_start(scene).filter(|&named| Some(named) != old_start) {
        let on = scene.start.object(scene).and_then(|floor| Some((floor, scene.blueprint(floor)?.pose())));
        scene.start = Place { noted, on };
    }
    find_the_bottom(scene, physics);
    marks::place_all(scene, physics);
    character::reseat_all(scene, physics);
    joining::note_starts(world);
    note_homes(world);
}

/// Makes the live objects match those of `prepared`, by their keys.
fn populate(world: &mut World, prepared: PreparedLevel) {
    let assets = prepared.assets.clone();
    if Arc::ptr_eq(&world.scene.prepared.assets, &assets) {
        world.navigation.doubt_tiles();
    } else {
        world.navigation.forget_tiles();
    }
    let kept = successors(&world.scene, &assets);
    world.scene.prepared = prepared;
    world.scene.triggered = assets.level.objects.iter().flat_map(|it| it.plays()).map(str::to_owned).collect();
    for player in &mut world.players {
        player.configure(&world.scene);
        player.cameras.note_new_level();
    }
    // First, so that an object that is new gets a name that has become free.
    let survivors: BTreeSet<ObjectId> = kept.iter().flatten().copied().collect();
    for old in std::mem::take(&mut world.scene.loaded).into_iter().flatten() {
        if !survivors.contains(&old) && !world.scene.has::<Possessed>(old) {
            world.scene.name_uses.remove(&world.scene.name(old));
            remove(world, old);
        }
    }
    let start = assets.level.find(Kind::Character, "Player");
    let mut ids: Vec<Option<ObjectId>> = Vec::with_capacity(kept.len());
    for (index, object) in assets.level.objects.iter().enumerate() {
        let is_start = start.is_some_and(|start| std::ptr::eq(start, object));
        let parent = object.parent.and_then(|parent| ids[parent]);
        // What hangs from another player's start comes and goes with that player.
        if object.parent.is_some() && parent.is_none() {
            ids.push(None);
            continue;
        }
        ids.push(place(world, Blueprint::new(&assets, Some(index)), parent, kept[index], is_start));
    }
    world.scene.loaded = ids;
}

/// Spawns one of the level's objects, or brings up to date the one that is `kept` for it.
fn place(
    world: &mut World,
    blueprint: Blueprint,
    parent: Option<ObjectId>,
    kept: Option<ObjectId>,
    is_start: bool,
) -> Option<ObjectId> {
    let (scene, player) = (&world.scene, &world.players[0]);
    let frame = parent.and_then(|parent| scene.displacement(parent));
    let pose = frame.map_or(blueprint.pose(), |frame| frame.then(blueprint.pose()));
    let needs_body = is_start && player.body().is_none();
    // A start that is new in this version takes over the player who is already there.
    let is_taken_over =
        |&id: &ObjectId| is_start && scene.blueprint(id).is_some_and(|it| it.is(Kind::Character, "Player"));
    let id = if let Some(id) = kept.or(player.character().filter(is_taken_over)) {
        let was_moved = scene.blueprint(id).is_some_and(|old| !old.transform.abs_diff_eq(blueprint.transform, 1e-5));
        replace_blueprint(world, id, blueprint);
        if world.scene.is_resting(id) {
            world.scene.seat_part(id);
        } else if was_moved && !world.scene.has::<Possessed>(id) {
            motion::teleport(&mut world.scene, &mut world.physics, id, pose);
            world.scene.take::<Home>(id);
        }
        // What has been dropped stays where it lies.
        let is_hung = world.scene.has::<Hung>(id) || world.scene.blueprint(id).is_some_and(|it| it.rides.is_some());
        if !is_hung && (parent.is_some_and(|it| world.scene.exists(it)) || world.scene.parent(id).is_some()) {
            world.scene.hang(id, parent.filter(|_| world.scene.exists(id)));
        }
        id
    } else if needs_body || !blueprint.is(Kind::Character, "Player") {
        spawn(world, blueprint, pose, parent)
    } else {
        return None;
    };
    if needs_body {
        world.players[0].possess(&mut world.scene, Some(id), None);
    }
    Some(id)
}

/// For each object of a new version of the level, the one that stands for it now. A live one cannot change its name.
fn successors(scene: &Scene, new: &LevelAssets) -> Vec<Option<ObjectId>> {
    let mut successors = vec![None; new.level.objects.len()];
    if !scene.loaded.is_empty() {
        let old_keys: Vec<&Key> = scene.prepared.assets.keys().iter().collect();
        for (id, index) in scene.loaded.iter().zip(match_keys(&old_keys, new.keys())) {
            let Some((id, index)) = id.zip(index) else { continue };
            let object = &new.level.objects[index];
            let is_alike = |old: Blueprint| {
                old.name == object.name && old.held_by_whole().is_some() == object.held_by_whole().is_some()
            };
            successors[index] = scene.blueprint(id).is_none_or(is_alike).then_some(id);
        }
    }
    // A part whose meshes its whole holds stays or goes with that.
    for (index, tie) in new.level.objects.iter().enumerate().filter_map(|(at, it)| Some((at, it.held_by_whole()?))) {
        let whole = successors[tie.whole];
        successors[index]
            .take_if(|&mut id| scene.get::<Member>(id).map_or(whole.is_none(), |it| Some(it.whole) != whole));
    }
    successors
}

fn named_start(scene: &Scene) -> Option<Pose> {
    let named = [Kind::Character, Kind::Helicopter].into_iter().find_map(|kind| scene.level().find(kind, "Player"));
    let named = named.map(|object| Pose::new(object.position(), object.rotation()));
    scene.chosen_start.map(|position| Pose { position, ..named.unwrap_or_default() }).or(named)
}

/// How far the first keyframe of what the start hangs from has moved that.
fn start_frame(scene: &Scene) -> Option<Pose> {
    let named = [Kind::Character, Kind::Helicopter].into_iter().find_map(|kind| scene.level().find(kind, "Player"));
    scene.displacement(scene.loaded_object(named.filter(|_| scene.chosen_start.is_none())?.parent?)?)
}

fn find_the_bottom(scene: &mut Scene, physics: &Physics) {
    let lowest_solid_y = physics.bounds().map_or(f32::INFINITY, |[low, _]| low.y);
    scene.lowest_y = lowest_solid_y.min(scene.start.noted.position.y) - FALL_DEPTH_M;
}

fn has_solids(level: &Level) -> bool {
    level.objects.iter().any(|object| !object.collision.is_empty())
}

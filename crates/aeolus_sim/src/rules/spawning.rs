//! How an object comes and goes.

use super::{components, essentials};
use crate::actors::keyframes::Playing;
use crate::actors::{Possessed, bodies, ground, motion, moves_itself, parts};
use crate::assets::{Blueprint, LevelAssets};
use crate::base::ObjectId;
use crate::physics::triggers;
use crate::player::respawn::respawn;
use crate::scene::{Contents, Scene, Spawned, appearance};
use crate::world::World;
use aeolus_core::Pose;
use aeolus_level::Kind;
use glam::{Quat, Vec3};
use std::collections::BTreeMap;
use std::sync::Arc;

const MOST_SPAWNED: usize = 20_000;
/// What is spawned no higher than this over a floor that can move goes along with it.
const RESTING_M: f32 = 3.0;

/// Makes a live object, with all that its blueprint asks for.
pub fn spawn(world: &mut World, blueprint: Blueprint, pose: Pose, parent: Option<ObjectId>) -> ObjectId {
    let id = world.scene.add(blueprint, pose, parent);
    components::equip_all(world, id, None);
    id
}

/// Removes an object and all that hangs from it. A player is sent back to the start instead.
pub fn destroy(world: &mut World, id: ObjectId) {
    if let Some(index) = world.scene.get::<Possessed>(id).and_then(|it| world.player_index(it.player)) {
        return respawn(&mut world.players[index], &mut world.scene, &mut world.physics, None);
    }
    parts::loosen(&mut world.scene, &mut world.physics, id);
    remove_family(world, id);
}

pub(super) fn remove_family(world: &mut World, id: ObjectId) {
    for child in world.scene.children(id) {
        if !world.scene.has::<Possessed>(child) {
            remove_family(world, child);
        }
    }
    remove(world, id);
}

/// Puts a resource or a definition where an object is, hung as that was, and destroys the object.
pub fn replace(world: &mut World, id: ObjectId, name: &str) -> Result<ObjectId, String> {
    if world.scene.has::<Possessed>(id) {
        return Err("a player cannot be replaced; spawn the other, and call `game.set_player` with it".to_owned());
    }
    let pose = world.scene.pose(id);
    let new = spawn_named(world, name, pose.position)?;
    let World { scene, physics, .. } = world;
    let figure = appearance::mount(scene, id).and_then(|mount| {
        let (rig, _) = scene.blueprint(mount.on)?.skeleton(scene.level())?;
        Some((mount.on, Some(rig.joints[mount.joint?].name.clone())))
    });
    if let Some((parent, bone)) = figure.or(scene.parent(id).map(|it| (it, None))).filter(|_| !moves_itself(scene, new))
    {
        parts::hang(scene, physics, new, Some(parent), bone)?;
    }
    motion::teleport(scene, physics, new, pose);
    destroy(world, id);
    Ok(new)
}

/// Removes one object, whatever it is.
pub fn remove(World { scene, physics, players, .. }: &mut World, id: ObjectId) {
    if !scene.exists(id) {
        return;
    }
    triggers::forget(scene, &mut physics.triggers, id);
    bodies::remove(scene, physics, id);
    scene.remove(id);
    for player in players {
        player.cameras.note_settings(id, false);
    }
}

/// Loads what spawners will send in, so that the first of each does not hold up a tick.
pub fn load_prefabs(world: &mut World) {
    for name in world.scene.level().clone().objects.iter().filter_map(|it| it.properties.text("spawns")) {
        prefab(world, name);
    }
}

pub fn prefab(world: &mut World, name: &str) -> Option<Arc<LevelAssets>> {
    if !world.prefabs.contains_key(name) {
        let level = world.scene.level().load_prefab(name);
        for error in level.iter().flat_map(|level| &level.problems).filter(|problem| problem.is_error()) {
            world.scene.outbox.report(error.clone());
        }
        world.prefabs.insert(name.to_owned(), level.map(|level| LevelAssets::new(Arc::new(level), true)));
    }
    world.prefabs[name].clone()
}

/// Spawns a resource or a definition, or else a copy of one of the level's objects.
pub fn spawn_named(world: &mut World, name: &str, position: Vec3) -> Result<ObjectId, String> {
    if world.scene.count::<Spawned>() >= MOST_SPAWNED {
        return Err(format!("there are already {MOST_SPAWNED} spawned objects; destroy some first"));
    }
    let prefab = prefab(world, name).map(|assets| (assets, 0));
    let whole = prefab.clone().filter(|(assets, _)| !assets.level.objects[0].is_placeholder);
    let in_level = || {
        let index =
            world.scene.level().objects.iter().position(|it| it.answers_to(name) && it.held_by_whole().is_none())?;
        Some((world.scene.prepared.assets.clone(), index))
    };
    let (assets, root) = whole.or_else(in_level).or(prefab).ok_or_else(|| {
        let usual = format!("add `{name}.glb` under `resources`, or name a definition or an object of the level");
        format!("there is nothing named `{name}` to spawn; {}", world.scene.level().fix_for_missing(name, &usual))
    })?;
    let position = world.heaps.place_for(&world.scene, &world.physics, name, position)?;
    let frame = Pose::new(position - assets.level.objects[root].position(), Quat::IDENTITY);
    let pose = Pose { position, ..Blueprint::new(&assets, Some(root)).pose() };
    let ids = spawn_family(world, &assets, root, [pose, frame], |scene, id, is_part| {
        scene.insert(id, Spawned { prefab: name.to_owned(), frame, is_part })
    });
    for &id in ids.values() {
        essentials::note_home(&mut world.scene, &world.physics, id);
    }
    let contents = ids.iter().skip(1).map(|(&index, &id)| (assets.level.objects[index].name.clone(), id));
    world.scene.insert(ids[&root], Contents(contents.collect()));
    lay_on_its_floor(world, ids[&root]);
    world.heaps.note(&world.scene, &world.physics, name, ids[&root]);
    Ok(ids[&root])
}

/// Spawns an object at `pose`, and all that hangs from it moved by `frame`. Each is passed to `mark`, with whether it is a part.
pub(super) fn spawn_family(
    world: &mut World,
    assets: &Arc<LevelAssets>,
    root: usize,
    [pose, frame]: [Pose; 2],
    mark: impl Fn(&mut Scene, ObjectId, bool),
) -> BTreeMap<usize, ObjectId> {
    let mut ids: BTreeMap<usize, ObjectId> = BTreeMap::new();
    let is_player = assets.level.objects[root].is(Kind::Character, "Player");
    for (index, object) in assets.level.objects.iter().enumerate().skip(root) {
        let parent = object.parent.and_then(|parent| ids.get(&parent).copied());
        // A level has each camera once, however many players there are.
        if index != root
            && (parent.is_none() || (is_player && matches!(object.kind, Kind::Camera | Kind::Zone | Kind::Rail)))
        {
            continue;
        }
        let blueprint = Blueprint::new(assets, Some(index));
        let pose = if index == root { pose } else { frame.then(blueprint.pose()) };
        let id = spawn(world, blueprint, pose, parent);
        mark(&mut world.scene, id, index != root);
        // A clip that started by itself did so before the object's frame was known.
        if world.scene.has::<Playing>(id) {
            motion::teleport(&mut world.scene, &mut world.physics, id, pose);
        }
        ids.insert(index, id);
    }
    ids
}

/// For what hangs from nothing. Characters and loose bodies ride by themselves, and keyframes say where a thing is.
pub fn lay_on_its_floor(World { scene, physics, .. }: &mut World, id: ObjectId) {
    if moves_itself(scene, id) || scene.has::<Playing>(id) || scene.parent(id).is_some() {
        return;
    }
    let floor =
        ground::floor_under(scene, physics, scene.pose(id).position, RESTING_M, Some(id)).and_then(|it| it.object);
    scene.lay_on(id, floor.filter(|&floor| ground::may_move(scene, floor)));
}

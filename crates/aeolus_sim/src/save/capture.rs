//! Makes a checkpoint.

use super::{Checkpoint, Hook, ObjectState, OtherPlayer, PlayerState, Source, Weapons, place_of};
use crate::actors::footing::footing;
use crate::actors::keyframes::{Animator, Playing};
use crate::actors::{Dead, Mobile, Possessed, feet, helicopter, moves_itself};
use crate::base::{ObjectId, yaw_toward};
use crate::combat::arsenal::Arsenal;
use crate::combat::health::Health;
use crate::physics::Physics;
use crate::player::Player;
use crate::scene::parts::Member;
use crate::scene::settings::Overrides;
use crate::scene::transforms::{Hung, Parent, Placement};
use crate::scene::{Contents, Scene, Spawned, lights};
use crate::script::kept::Kept;
use crate::world::World;
use aeolus_core::Pose;
use aeolus_level::fold;
use glam::Vec3;
use hecs::Or;
use std::collections::{BTreeMap, BTreeSet};

/// `kept` is what scripts keep, by each object's place in the spawn order. Those on foot come back at `spot`, or with none
/// where they last stood. The rest is as in `level_start`.
pub fn capture(
    World { scene, physics, players, .. }: &World,
    spot: Option<Pose>,
    level_start: &Checkpoint,
    state: Kept,
    mut kept: BTreeMap<u64, Kept>,
) -> Checkpoint {
    let mut referred_to = BTreeSet::new();
    kept.values().chain([&state]).for_each(|kept| kept.gather_objects(&mut referred_to));
    referred_to.extend(scene.all::<Hung>().into_iter().filter_map(|id| Some(scene.name(scene.parent(id)?))));
    let mut noted: BTreeSet<u64> = kept.keys().copied().collect();
    noted.extend(referred_to.iter().flat_map(|name| scene.find_all(name)).map(|id| id.order));
    let mut describe = |id: ObjectId| object_state(scene, id, kept.remove(&id.order).unwrap_or_default());
    let matters = |it: &ObjectState| !it.is_as_loaded() || it.name.iter().any(|name| referred_to.contains(name));

    let loaded = || scene.loaded.iter().zip(scene.prepared.assets.keys()).filter_map(|(&id, key)| Some((id?, key)));
    let (mut described, mut families) = (BTreeMap::new(), BTreeSet::new());
    for (id, key) in loaded() {
        if noted.contains(&id.order) || may_have_changed(scene, id) {
            let state = describe(id);
            families.extend(matters(&state).then(|| key.family()));
            described.insert(id, state);
        } else {
            debug_assert!(!matters(&describe(id)), "{} has changed", key.path);
        }
    }
    let mut objects = Vec::new();
    for (id, key) in loaded().filter(|(_, key)| families.contains(&key.family())) {
        let state = described.remove(&id).unwrap_or_else(|| describe(id));
        objects.push(ObjectState { source: Source::Level(key.path.clone()), origin: key.origin.clone(), ..state });
    }
    for id in scene.all::<Spawned>() {
        let Some(spawned) = scene.get::<Spawned>(id).filter(|_| stands_alone(scene, id)) else { continue };
        let state = ObjectState { place: Some(place_of(scene.pose(id))), ..describe(id) };
        let Some(name) = state.name.clone() else { continue };
        let part = scene.blueprint(id).filter(|_| spawned.is_part).map(|blueprint| blueprint.name.clone());
        let prefab = spawned.prefab.clone();
        let source = if let Some(part) = part { Source::Dropped(prefab, part) } else { Source::Spawned(prefab) };
        objects.push(ObjectState { source, ..state });
        let mut twins: BTreeMap<&str, usize> = BTreeMap::new();
        let contents = scene.get::<Contents>(id);
        for (own, member) in contents.iter().flat_map(|contents| &contents.0) {
            let twin = *twins.entry(own).and_modify(|twin| *twin += 1).or_default();
            // One that has left is saved by itself.
            let state = if stands_alone(scene, *member) { ObjectState::gone() } else { describe(*member) };
            if matters(&state) {
                objects.push(ObjectState { source: Source::Within(name.clone(), own.clone(), twin), ..state });
            }
        }
    }

    let mut others: Vec<OtherPlayer> = Vec::new();
    for player in players[1..].iter().filter(|it| !it.is_bot()) {
        others.push(OtherPlayer {
            state: Some(player_state(scene, physics, player, spot)),
            character: player.own_character.map(|id| (scene.name(id), kept.remove(&id.order).unwrap_or_default())),
            ..OtherPlayer::at_start(player.id, level_start.found_weapons_of(player.id).cloned())
        });
    }
    // One who is away keeps what they found in earlier levels.
    let is_away = |it: &&OtherPlayer| players.iter().all(|player| player.id.number() != it.number || player.is_bot());
    others.extend(level_start.others.iter().filter(is_away).cloned());
    Checkpoint {
        player: Some(player_state(scene, physics, &players[0], spot)),
        others,
        objects,
        state_at_start: Some(level_start.state.clone()),
        ..level_start.rewound(scene.level(), state)
    }
}

fn player_state(scene: &Scene, physics: &Physics, player: &Player, spot: Option<Pose>) -> PlayerState {
    let flown = player.flown(scene).filter(|&id| !scene.has::<Dead>(id));
    let own = |position| Pose::new(position, yaw_toward(player.body().map_or(Vec3::Z, |body| scene.forward(body))));
    let last_floor = || own(player.last_floor.unwrap_or(player.start(scene)).position(scene));
    let pose = flown.map(|id| own(feet(scene, id))).or(spot).unwrap_or_else(last_floor);
    PlayerState {
        place: place_of(pose),
        footing: Some(footing(scene, physics, player.body(), pose.position)),
        flying: flown.map(|helicopter| scene.name(helicopter)),
        weapons: player.character().and_then(|id| weapons_state(scene, id)),
    }
}

/// Whether a spawned object is no longer inside what it came with, or never was.
fn stands_alone(scene: &Scene, id: ObjectId) -> bool {
    let has_left = scene.has::<Hung>(id) || scene.parent(id).is_none_or(|parent| !scene.has::<Spawned>(parent));
    scene.get::<Spawned>(id).is_some_and(|spawned| !spawned.is_part || has_left)
}

/// Most of a level is scenery that nothing has touched, and need not be looked at.
fn may_have_changed(scene: &Scene, id: ObjectId) -> bool {
    type Moves<'a> = Or<Or<&'a Mobile, &'a Animator>, Or<&'a Hung, (&'a Member, &'a Placement)>>;
    type Changes<'a> = Or<Or<&'a Health, &'a Dead>, &'a Overrides>;
    !scene.exists(id) || scene.entities.satisfies::<Or<Moves, Changes>>(id.entity)
}

/// All but where it came from.
fn object_state(scene: &Scene, id: ObjectId, kept: Kept) -> ObjectState {
    let (is_dead, is_vehicle) = (scene.has::<Dead>(id), helicopter::is_for_players(scene, id));
    let blueprint = scene.blueprint(id).filter(|_| !is_dead || is_vehicle);
    let may_have_moved = !is_dead && !scene.is_resting(id) && scene.displacement(id).is_some();
    let has_moved = may_have_moved && !is_fixed_to_its_parent(scene, id);
    let health = scene.get::<Health>(id).filter(|it| it.now < it.most && it.now > 0.0 && !scene.has::<Possessed>(id));
    let animator = scene.get::<Animator>(id).map(|animator| *animator);
    let clip = animator.zip(blueprint.as_ref()).and_then(|(animator, it)| it.clips.get(animator.clip));
    ObjectState {
        name: blueprint.as_ref().map(|_| scene.name(id)),
        place: has_moved.then(|| place_of(scene.pose(id))),
        is_loose: scene.leader(id) != scene.parent(id),
        hook: scene.get::<Hung>(id).map(|hung| Hook {
            parent: scene.parent(id).map(|parent| scene.name(parent)),
            bone: hung.bone.clone(),
            relative: place_of(scene.get::<Parent>(id).map(|parent| parent.relative).unwrap_or_default()),
        }),
        health: health.map(|health| health.now),
        clip: clip.map(|clip| (clip.name.clone(), clip.seconds)),
        keyframes: animator.map(|animator| (animator, scene.has::<Playing>(id))),
        weapons: weapons_state(scene, id).filter(|_| is_vehicle),
        light: light_state(scene, id),
        kept,
        ..ObjectState::gone()
    }
}

/// One that was detached is as good as off.
fn light_state(scene: &Scene, id: ObjectId) -> BTreeMap<String, String> {
    match lights::changes(scene, id) {
        Some(Some(changed)) => changed.iter().map(|(name, value)| (name.to_owned(), value.to_string())).collect(),
        Some(None) => [("on".to_owned(), false.to_string())].into(),
        None => BTreeMap::new(),
    }
}

fn is_fixed_to_its_parent(scene: &Scene, id: ObjectId) -> bool {
    let Some(loaded) = scene.blueprint(id).filter(|_| scene.parent(id).is_some()) else { return false };
    let (fixed, now) = (scene.frame_of(id).then(loaded.pose()), scene.pose(id));
    let is_there = fixed.position.distance(now.position) < 0.002 && fixed.rotation.abs_diff_eq(now.rotation, 1e-5);
    is_there && !moves_itself(scene, id)
}

/// The weapons that a player has, and that this level did not start them with unless they were found `before`.
pub fn found_weapons(scene: &Scene, player: &Player, before: Option<&Weapons>) -> Option<Weapons> {
    let id = player.character()?;
    let ((in_hand, mut carried), blueprint) = (weapons_state(scene, id)?, scene.blueprint(id)?);
    let given = blueprint.properties.text("weapons").unwrap_or("");
    carried.retain(|(name, _)| {
        let was_found = before.is_some_and(|(_, found)| found.iter().any(|(other, _)| other == name));
        was_found || given.split([',', ';']).all(|given| fold(given) != fold(name))
    });
    let in_hand = if carried.iter().any(|(name, _)| *name == in_hand) { in_hand } else { String::new() };
    (!carried.is_empty()).then_some((in_hand, carried))
}

fn weapons_state(scene: &Scene, id: ObjectId) -> Option<Weapons> {
    let arsenal = scene.get::<Arsenal>(id)?;
    let ammo = |name: &str| arsenal.ammo(name, scene.tick).filter(|ammo| ammo.is_finite());
    Some((arsenal.in_hand().name.clone(), arsenal.weapons().map(|it| (it.name.clone(), ammo(&it.name))).collect()))
}

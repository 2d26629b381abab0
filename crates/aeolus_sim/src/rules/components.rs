//! Keeps an object's components in line with their settings, as it is spawned, changed in play or reloaded.

use crate::actors::character::Character;
use crate::actors::helicopter::{self, Flight};
use crate::actors::parts::loosen;
use crate::actors::{Possessed, bodies, cues, keyframes, marks, moves_itself};
use crate::assets::Blueprint;
use crate::base::outbox::Call;
use crate::base::{ObjectId, PlayerId};
use crate::camera::targets;
use crate::combat::arsenal::{self, Arsenal};
use crate::combat::health;
use crate::navigation::Passable;
use crate::navigation::lifts::Lift;
use crate::navigation::path_following::halt;
use crate::physics::triggers;
use crate::player::boarding;
use crate::scene::settings::{Overrides, Tuned, Tuning};
use crate::scene::{Identity, Scene, Scripted, appearance, lights, parts};
use crate::world::World;
use aeolus_level::{Component, Properties, ScriptFile, Value, Weapon, suggestion};

/// `old` is the blueprint that it had until now, if any.
pub fn equip_all(world: &mut World, id: ObjectId, old: Option<&Blueprint>) {
    use Component::{Camera, Health, Mover, Script, Trigger, Weapons};
    let shows = |it: &Blueprint| it.part_of.as_ref().and(it.properties.flag("visible")) != Some(false);
    let is_shown = world.scene.blueprint(id).is_none_or(|it| shows(&it));
    if is_shown != old.is_none_or(shows) {
        appearance::set_hidden(&mut world.scene, id, !is_shown);
    }
    if world.scene.is_resting(id) {
        return parts::update_whole(&mut world.scene, id);
    }
    for component in [Script, Mover, Trigger, Camera, Health, Weapons] {
        equip(world, id, component);
    }
    let World { scene, physics, players, .. } = world;
    // Its script says so too, but ways are checked before any script has run.
    let is_built_in = || scene.prepared.scripts.file_of("door").is_some_and(|file| file.starts_with('('));
    let opens_by_itself = |it: &Blueprint| {
        it.script.as_deref() == Some("door")
            && is_built_in()
            && ["key", "wired"].iter().all(|name| it.properties.get(name).is_none())
    };
    if old.is_none() && scene.blueprint(id).is_some_and(|it| opens_by_itself(&it)) {
        scene.insert(id, Passable);
    }
    let talks = |it: &Blueprint| it.properties.text("talk").is_some();
    let is_talker = scene.blueprint(id).is_some_and(|it| talks(&it));
    if is_talker != old.is_some_and(talks) {
        scene.outbox.calls.extend(scene.handle(id).map(|handle| Call::Talk(handle, is_talker)));
    }
    helicopter::equip_blade(scene, physics, id);
    keyframes::equip(scene, physics, id);
    targets::equip(scene, id);
    marks::equip(scene, physics, id);
    appearance::announce(scene, id);
    cues::autoplay(scene, id);
    for player in players {
        player.display.equip_marker(scene, id, old.and_then(|old| old.properties.get("marker")));
    }
}

fn equip(World { scene, physics, players, .. }: &mut World, id: ObjectId, component: Component) {
    match component {
        Component::Body | Component::Flight => bodies::equip(scene, physics, id),
        Component::Mover => bodies::equip_mover(scene, physics, id),
        Component::Trigger => triggers::equip(scene, &mut physics.triggers, id),
        Component::Health => health::equip(scene, id),
        Component::Weapons => arsenal::equip(scene, id),
        Component::Script => equip_script(scene, id),
        Component::Light => lights::announce(scene, id),
        Component::Camera => {
            for player in players {
                player.cameras.note_settings(id, scene.settings(id, component).is_some());
            }
        }
        _ => {}
    }
}

fn equip_script(scene: &mut Scene, id: ObjectId) {
    let settings = scene.settings(id, Component::Script);
    let script = settings.and_then(|settings| settings.text("script").map(ScriptFile::name_of));
    let old = scene.take::<Scripted>(id).map(|Scripted(old)| old);
    if old != script {
        scene.outbox.silenced.extend(old.map(|_| id.order));
        scene.outbox.calls.extend(scene.handle(id).map(|handle| Call::Run(handle, script.clone())));
    }
    scene.take::<Lift>(id);
    if let Some(script) = script {
        if script == "lift" {
            scene.insert(id, Lift);
        }
        scene.insert(id, Scripted(script));
    }
}

pub fn replace_blueprint(world: &mut World, id: ObjectId, blueprint: Blueprint) {
    let Some(identity) = world.scene.get_mut::<Identity>(id) else { return };
    let old = std::mem::replace(&mut identity.blueprint, blueprint);
    if !old.properties.iter().eq(identity.blueprint.properties.iter()) {
        world.scene.outbox.calls.push(Call::RefreshProperties(id.order));
    }
    equip_all(world, id, Some(&old));
}

/// Gives an object a component, or changes those of its settings that are given.
pub fn attach(world: &mut World, id: ObjectId, component: Component, settings: &Properties) -> Result<(), String> {
    let settings = component.check(settings)?;
    check_fit(&world.scene, id, component, &settings)?;
    make_ready(world, id, component);
    let mut overrides = world.scene.take::<Overrides>(id).unwrap_or_default();
    overrides.0.entry(component).or_default().get_or_insert_default().overlay(&settings);
    world.scene.insert(id, overrides);
    equip(world, id, component);
    Ok(())
}

/// A part of a model has no components while it rests. A light needs only its place.
fn make_ready(World { scene, physics, .. }: &mut World, id: ObjectId, component: Component) {
    if component == Component::Light { parts::wake(scene, id) } else { loosen(scene, physics, id) }
}

/// Says what is missing, if a component cannot be attached to this object.
fn check_fit(scene: &Scene, id: ObjectId, component: Component, settings: &Properties) -> Result<(), String> {
    let blueprint = scene.blueprint(id).ok_or("the object is gone")?;
    let (name, scripts) = (&blueprint.name, &scene.prepared.scripts);
    let is_new = scene.settings(id, component).is_none();
    match (component, settings.text("script")) {
        (Component::Script, Some(script)) if scripts.file_of(&ScriptFile::name_of(script)).is_none() => {
            let meant = suggestion(script, scripts.names()).map(|meant| format!("did you mean `{meant}`?"));
            Err(format!("there is no script `{script}`; {}", meant.as_deref().unwrap_or("add it under `resources`")))
        }
        (Component::Script, None) if is_new => Err("name the script, like {script = \"Door\"}".to_owned()),
        (Component::Body, _) if is_new && blueprint.meshes().is_empty() && settings.get("size").is_none() => {
            Err(format!("`{name}` has no mesh to make a body of; give it a `size`"))
        }
        (Component::Flight, _) if scene.has::<Character>(id) || !moves_itself(scene, id) => {
            Err(format!("`{name}` has no mass to fly; call `:attach(\"body\", {{mass = 1000}})` first"))
        }
        _ => scene.level().missing_weapons(settings).into_iter().try_for_each(|(_, fault)| Err(fault)),
    }
}

pub fn detach(world: &mut World, id: ObjectId, component: Component) {
    make_ready(world, id, component);
    let mut overrides = world.scene.take::<Overrides>(id).unwrap_or_default();
    overrides.0.insert(component, None);
    world.scene.insert(id, overrides);
    equip(world, id, component);
}

/// Attaches a component, with one setting.
pub fn attach_with(
    world: &mut World,
    id: ObjectId,
    component: Component,
    name: &str,
    value: Value,
) -> Result<(), String> {
    let mut settings = Properties::default();
    settings.set(name, value);
    attach(world, id, component, &settings)
}

/// Adds ammunition, and first the weapon if it is not carried.
pub fn give(world: &mut World, id: ObjectId, weapon: &Weapon, ammo: f32) -> Result<(), String> {
    if !world.scene.get::<Arsenal>(id).is_some_and(|arsenal| arsenal.carries(&weapon.name)) {
        let mut names: Vec<String> =
            world.scene.get::<Arsenal>(id).iter().flat_map(|it| it.weapons()).map(|it| it.name.clone()).collect();
        names.push(weapon.name.clone());
        attach_with(world, id, Component::Weapons, "weapons", Value::Text(names.join(", ")))?;
        arsenal::refill(&mut world.scene, id, Some(&weapon.name), f32::MIN);
    }
    arsenal::refill(&mut world.scene, id, Some(&weapon.name), ammo);
    Ok(())
}

/// Hands a player's controls to an object: a helicopter is boarded, and anything else is given a mover.
pub fn set_player(world: &mut World, player: PlayerId, id: ObjectId) -> Result<(), String> {
    let index = world.player_index(player).ok_or("there is no such player")?;
    if world.scene.get::<Possessed>(id).is_some_and(|it| it.player != player) {
        return Err(format!("another player has `{}`; check `players.number` first", world.scene.name(id)));
    }
    if world.scene.has::<Flight>(id) {
        boarding::board(&mut world.players[index], &mut world.scene, &mut world.physics, id);
        return Ok(());
    }
    attach(world, id, Component::Mover, &Properties::default())?;
    let (player, scene) = (&mut world.players[index], &mut world.scene);
    boarding::bail_out(player, scene, &mut world.physics);
    if let Some(old) = player.body().filter(|&old| old != id) {
        player.possess(scene, Some(id), None);
        halt(scene, old);
        player.take_the_controls(scene);
    }
    Ok(())
}

/// Takes a slider's change. One that is out of range does nothing.
pub fn tune(world: &mut World, Tuning { subject, name, value }: Tuning) {
    let component = match subject {
        Tuned::Player => Component::Mover,
        Tuned::Helicopter => Component::Flight,
        Tuned::Camera(_) => Component::Camera,
    };
    let World { scene, physics, players, .. } = world;
    let mut tuned = Properties::default();
    for (other, value) in scene.tunings.get(&subject).into_iter().flat_map(Properties::iter) {
        if other != name {
            tuned.set(other, value.clone());
        }
    }
    if let Some(value) = value {
        tuned.set(&name, Value::Number(value.into()));
    }
    let Ok(tuned) = component.check(&tuned) else { return };
    scene.tunings.insert(subject.clone(), tuned);
    match subject {
        Tuned::Player => {
            players.iter().filter_map(|it| it.character()).for_each(|id| bodies::equip_mover(scene, physics, id))
        }
        Tuned::Helicopter => scene.all::<Flight>().into_iter().for_each(|id| helicopter::equip(scene, physics, id)),
        Tuned::Camera(id) => players.iter_mut().for_each(|player| player.cameras.note_tuning(&id)),
    }
}

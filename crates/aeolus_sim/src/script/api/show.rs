//! `particles`, `sound` and `hud`. A name that leads nowhere is a warning, so that art never stops a script.

use super::players::addressees;
use super::{Answer, Api, live, warn};
use crate::base::ObjectId;
use crate::base::event::{Emission, Event, Phase};
use crate::player::display::Content;
use crate::scene::parts;
use crate::script::places::Target;
use crate::script::raw;
use crate::script::values::{Here, Number, Settings};
use crate::world::World;
use glam::Vec3;

/// So that an endless loop asks for ten thousand at most.
const CUE_COST: i64 = 2000;
const LONGEST_LINE_CHARS: usize = 1000;

pub(super) fn register(api: &Api) -> mlua::Result<()> {
    for (verb, phase) in [("play", Phase::Play), ("loop", Phase::Loop), ("stop", Phase::Stop)] {
        type Arguments = (String, Option<Target>, Option<Number>, Here);
        api.function(&format!("particles.{verb}"), move |world, (name, place, scale, here): Arguments| {
            let place = place.ok_or("say where, with a position or an object")?;
            warn(world, &here, world.scene.level().particle_system(&name).err());
            emission(world, name, phase, Some(place), scale).map(|it| world.scene.emit(Event::Particles(it)))
        })?;
        api.function(&format!("sound.{verb}"), move |world, (name, place, volume, here): Arguments| {
            warn(world, &here, world.scene.level().sound(&name).err());
            emission(world, name, phase, place, volume).map(|it| world.scene.emit(Event::Sound(it)))
        })?;
    }
    api.action("sound.music", |world, (name, here): (Option<String>, Here)| {
        raw::charge(CUE_COST);
        warn(world, &here, name.as_ref().and_then(|name| world.scene.level().sound(name).err()));
        world.scene.emit(Event::Music { name });
    })?;
    type Line = (mlua::LuaString, Option<String>, Option<bool>, Here);
    api.action("sound.say", |world, (text, sound, is_shown, here): Line| {
        raw::charge(CUE_COST);
        warn(world, &here, sound.as_ref().and_then(|name| world.scene.level().sound(name).err()));
        let text = text.to_string_lossy().chars().take(LONGEST_LINE_CHARS).collect();
        world.scene.emit(Event::Say { text, sound, is_shown: is_shown != Some(false) });
    })?;
    register_hud(api)
}

fn emission(
    world: &mut World,
    name: String,
    phase: Phase,
    place: Option<Target>,
    scale: Option<Number>,
) -> Answer<Emission> {
    raw::charge(CUE_COST);
    let (body, position) = match place {
        Some(Target::Object(object)) => {
            let id = live(world, &object)?;
            parts::wake(&mut world.scene, id);
            (Some(object.name.to_string()), Some(world.scene.pose(id).position))
        }
        Some(Target::Point(point)) => (None, Some(point.0)),
        Some(Target::Place(place)) => (None, Some(place.position(&world.scene))),
        None => (None, None),
    };
    let name = name.chars().take(LONGEST_LINE_CHARS).collect();
    Ok(Emission {
        name,
        phase,
        body,
        position: position.map(Into::into),
        scale: scale.map_or(1.0, |it| it.0.clamp(0.0, 100.0)),
    })
}

fn show(world: &mut World, id: &str, content: Content, object: Option<ObjectId>, settings: &Settings) -> Answer<()> {
    raw::charge(CUE_COST);
    let settings = aeolus_level::check_widget(&settings.0)?;
    for player in addressees(&mut world.players, world.addressed) {
        player.display.show(&world.scene, id, content.clone(), object, &settings);
        if world.addressed.is_some() {
            player.display.make_private(id);
        }
    }
    Ok(())
}

fn register_hud(api: &Api) -> mlua::Result<()> {
    api.function("hud.text", |world, (id, text, settings): (String, mlua::LuaString, Settings)| {
        show(world, &id, Content::Text(text.to_string_lossy()), None, &settings)
    })?;
    api.function("hud.bar", |world, (id, Number(share), settings): (String, Number, Settings)| {
        show(world, &id, Content::Bar(share.clamp(0.0, 1.0)), None, &settings)
    })?;
    api.function("hud.image", |world, (id, name, settings, here): (String, String, Settings, Here)| {
        warn(world, &here, world.scene.level().missing_image(&name));
        show(world, &id, Content::Image(name), None, &settings)
    })?;
    api.function("hud.marker", |world, (id, place, settings): (String, Target, Settings)| match place {
        Target::Point(point) => show(world, &id, Content::Marker(point.0), None, &settings),
        Target::Place(place) => show(world, &id, Content::Marker(place.position(&world.scene)), None, &settings),
        Target::Object(object) => show(world, &id, Content::Marker(Vec3::ZERO), Some(live(world, &object)?), &settings),
    })?;
    api.action("hud.hide", |world, id: String| {
        addressees(&mut world.players, world.addressed).for_each(|player| player.display.hide(&id))
    })
}

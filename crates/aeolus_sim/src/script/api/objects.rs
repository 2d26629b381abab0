//! The fields and methods of an object.

use super::{Answer, Api, handles, warn};
use crate::actors::character::Character;
use crate::actors::helicopter::Flight;
use crate::actors::keyframes::{self, Playback, Playing};
use crate::actors::{cues, middle, motion, moves_itself, spin, velocity};
use crate::base::event::Event;
use crate::base::{Handle, ObjectId, unknown};
use crate::navigation::path_following::PathFollower;
use crate::player::prompts::Prompt;
use crate::rules::components::{attach, detach};
use crate::rules::essentials::{is_essential, set_essential};
use crate::rules::spawning::destroy;
use crate::scene::appearance::{self, Look, look};
use crate::script::raw;
use crate::script::values::{Here, Number, Setting, Settings, Vector};
use crate::world::World;
use aeolus_core::{Portable, Pose};
use aeolus_level::{Component, Value, display_color};
use glam::{EulerRot, Quat, Vec3};

const CLIP_COST: i64 = 200;
const LONGEST_PROMPT_CHARS: usize = 80;
const EQUIP_COST: i64 = 2000;

pub(super) fn register(api: &Api) -> mlua::Result<()> {
    api.getters
        .set("object.exists", api.wrap(|world, object: Handle| Ok(world.scene.live.contains_key(&object.order)))?)?;
    api.field("kind", |world, id| {
        world.scene.blueprint(id).map(|it| it.custom_kind.as_deref().unwrap_or(it.kind.word()).to_lowercase())
    })?;
    api.field("id", |world, id| world.scene.blueprint(id)?.id.clone())?;
    api.field("parent", |world, id| world.scene.handle(world.scene.parent(id)?))?;
    api.field("children", |world, id| handles(world, world.scene.children(id)))?;
    api.field("inside", |world, id| handles(world, world.physics.triggers.occupants(id)))?;
    api.field("middle", |world, id| middle(&world.scene, id).map(Vector))?;
    api.field("extent", |world, id| {
        Vector(world.scene.blueprint(id).and_then(|it| it.footprint()).map_or(Vec3::ZERO, |it| it.size))
    })?;
    api.field("own_extent", |world, id| Vector(world.scene.blueprint(id).map_or(Vec3::ZERO, |it| it.own_extent())))?;
    api.field("prompt", |world, id| world.scene.get::<Prompt>(id).map(|prompt| prompt.0.clone()))?;
    api.setter("prompt", |world, id, prompt: Option<String>| {
        match prompt {
            Some(prompt) => world.scene.insert(id, Prompt(prompt.chars().take(LONGEST_PROMPT_CHARS).collect())),
            None => _ = world.scene.take::<Prompt>(id),
        }
        Ok(())
    })?;
    api.field("essential", |world, id| is_essential(&world.scene, id))?;
    api.setter("essential", |world, id, is_essential: bool| {
        set_essential(&mut world.scene, &world.physics, id, is_essential);
        Ok(())
    })?;
    api.command("destroy", |world, id, ()| destroy(world, id))?;
    register_motion(api)?;
    register_look(api)?;
    register_components(api)?;
    register_clips(api)
}

fn register_motion(api: &Api) -> mlua::Result<()> {
    api.field("position", |world, id| Vector(world.scene.pose(id).position))?;
    api.setter("position", |World { scene, physics, .. }, id, Vector(position)| {
        motion::move_to(scene, physics, id, Pose { position, ..scene.pose(id) });
        Ok(())
    })?;
    api.command("teleport", |World { scene, physics, .. }, id, Vector(position)| {
        motion::teleport(scene, physics, id, Pose { position, ..scene.pose(id) })
    })?;
    api.field("rotation", |world, id| {
        let (y, x, z) = world.scene.pose(id).rotation.to_euler(EulerRot::YXZ);
        Vector(Vec3::new(x, y, z).map(f32::to_degrees))
    })?;
    api.setter("rotation", |world, id, Vector(degrees)| {
        let Vec3 { x, y, z } = degrees.map(f32::to_radians);
        velocity::turn_to(&mut world.scene, &mut world.physics, id, Quat::from_euler(EulerRot::YXZ, y, x, z));
        Ok(())
    })?;
    api.field("facing", |world, id| Vector(world.scene.forward(id)))?;
    api.setter("facing", |world, id, Vector(facing)| {
        let facing = facing.try_normalize().ok_or("the facing is zero; give it a direction")?;
        let (yaw, pitch) = (facing.x.portable_atan2(facing.z), -facing.y.clamp(-1.0, 1.0).portable_asin());
        velocity::turn_to(&mut world.scene, &mut world.physics, id, Quat::from_euler(EulerRot::YXZ, yaw, pitch, 0.0));
        Ok(())
    })?;
    api.field("velocity", |world, id| Vector(velocity::of(&world.scene, &world.physics, id)))?;
    api.setter("velocity", |world, id, Vector(velocity)| {
        if !moves_itself(&world.scene, id) {
            return Err(format!(
                "`{}` has no mass and no mover, so it has no speed of its own; set its `position` in `on_tick` instead",
                world.scene.name(id)
            ));
        }
        velocity::set(&mut world.scene, &mut world.physics, id, velocity);
        Ok(())
    })?;
    api.command("impulse", |world, id, Vector(impulse)| {
        velocity::apply_impulse(&mut world.scene, &mut world.physics, id, impulse)
    })?;
    api.field("grounded", |world, id| {
        world.scene.get::<Character>(id).is_some_and(|it| it.mover.is_grounded())
            || world.scene.get::<Flight>(id).is_some_and(|it| it.helicopter.is_landed())
    })?;
    api.method("walk", |world, id, Vector(velocity)| {
        world.scene.take::<PathFollower>(id);
        character(world, id).map(|it| it.walk(velocity))
    })?;
    api.method("jump", |world, id, ()| character(world, id).map(|it| it.command.walk.jump = true))
}

pub(super) fn character(world: &mut World, id: ObjectId) -> Answer<&mut Character> {
    if !world.scene.has::<Character>(id) {
        return Err(format!("`{}` has no mover; call `:attach(\"mover\")` first", world.scene.name(id)));
    }
    world.scene.entities.query_one_mut::<&mut Character>(id.entity).map_err(|error| error.to_string())
}

fn register_look(api: &Api) -> mlua::Result<()> {
    api.field("color", |world, id| {
        let blueprint = world.scene.blueprint(id);
        let loaded =
            blueprint.and_then(|it| Some(it.level().materials[*it.meshes().first()?.materials.first()?].color));
        Vector(look(&world.scene, id).color.or(loaded.map(display_color)).unwrap_or(Vec3::ONE))
    })?;
    api.setter("color", |world, id, Setting(value)| {
        let as_given = value.as_vector().filter(|color| matches!(value, Value::List(_)) && color.max_element() < 2.0);
        let color = as_given
            .map(|color| color.clamp(Vec3::ZERO, Vec3::ONE))
            .or_else(|| value.as_color().map(|linear| (display_color(linear) * 255.0).round() / 255.0));
        let color = color
            .ok_or("that is not a colour; write it like `vector.create(1, 0.5, 0)`, `\"#ff8800\"` or `\"red\"`")?;
        if look(&world.scene, id).color != Some(color) {
            world.scene.emit(Event::Color { body: world.scene.name(id), color: color.into() });
        }
        let new = Look { color: Some(color), ..look(&world.scene, id) };
        appearance::restyle(&mut world.scene, id, new);
        Ok(())
    })?;
    api.command("draw_spinning", |World { scene, physics, .. }, id, Number(degrees_per_s)| {
        raw::charge(EQUIP_COST);
        spin::start(scene, physics, id, degrees_per_s);
    })?;
    api.field("visible", |world, id| !look(&world.scene, id).is_hidden)?;
    api.setter("visible", |world, id, is_visible: bool| {
        appearance::set_hidden(&mut world.scene, id, !is_visible);
        Ok(())
    })
}

fn component(name: &str) -> Answer<Component> {
    raw::charge(EQUIP_COST);
    let found = Component::ALL.iter().find(|component| component.name().eq_ignore_ascii_case(name));
    found.copied().ok_or_else(|| {
        unknown("component", name, &Component::ALL.iter().map(|component| component.name()).collect::<Vec<_>>())
    })
}

fn register_components(api: &Api) -> mlua::Result<()> {
    api.method("attach", |world, id, (name, settings): (String, Settings)| {
        attach(world, id, component(&name)?, &settings.0)
    })?;
    api.method("detach", |world, id, name: String| component(&name).map(|it| detach(world, id, it)))?;
    api.method("settings", |world, id, name: String| Ok(world.scene.settings(id, component(&name)?).map(Settings)))
}

fn register_clips(api: &Api) -> mlua::Result<()> {
    for (name, loops) in [("play", false), ("loop", true)] {
        api.method(name, move |world, id, (clip, speed, here): (Option<String>, Option<Number>, Here)| {
            raw::charge(CLIP_COST);
            // A built-in enemy may have been given a model that lacks it.
            let named = clip.as_ref().filter(|_| !here.0.starts_with('('));
            warn(world, &here, named.and_then(|clip| cues::missing_clip(&world.scene, id, clip)));
            let playback = Playback { clip: clip.as_deref(), speed: speed.map_or(1.0, |speed| speed.0.into()), loops };
            keyframes::play(&mut world.scene, &mut world.physics, id, playback)
        })?;
    }
    api.command("stop", |world, id, ()| keyframes::stop(&mut world.scene, id))?;
    api.field("playing", |world, id| world.scene.family(id).into_iter().any(|it| world.scene.has::<Playing>(it)))
}

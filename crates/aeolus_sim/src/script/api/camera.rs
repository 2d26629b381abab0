//! `camera`, and an object's `weight`.

use super::Api;
use crate::base::{Handle, unknown};
use crate::camera::cutscenes::{self, ScriptedShot};
use crate::camera::targets;
use crate::script::values::{Number, Vector};
use crate::world::World;
use mlua::{FromLua, Lua};

const MOST_SHOTS: usize = 1000;

/// A camera's id or name, or its object.
struct Named(String);

impl FromLua for Named {
    fn from_lua(value: mlua::Value, lua: &Lua) -> mlua::Result<Self> {
        match value {
            mlua::Value::String(name) => Ok(Self(name.to_string_lossy())),
            mlua::Value::Table(_) => Ok(Self(Handle::from_lua(value, lua)?.name)),
            _ => Err(mlua::Error::runtime(format!(
                "expected a camera's name, like `\"Hall\"`, but got {}",
                value.type_name()
            ))),
        }
    }
}

impl FromLua for ScriptedShot {
    fn from_lua(value: mlua::Value, lua: &Lua) -> mlua::Result<Self> {
        let shot = match value {
            mlua::Value::Table(table) if Handle::from_lua(mlua::Value::Table(table.clone()), lua).is_err() => table,
            name => return Ok(Self { camera: Named::from_lua(name, lua)?.0, seconds: None, blend_s: None }),
        };
        const FIELDS: [&str; 3] = ["camera", "seconds", "blend"];
        for pair in shot.pairs::<String, mlua::Value>() {
            let (name, _) = pair?;
            if !FIELDS.contains(&&*name) {
                return Err(mlua::Error::runtime(unknown("part of a shot", &name, &FIELDS)));
            }
        }
        let seconds = |name| shot.get::<Option<Number>>(name).map(|number| number.map(|number| number.0.max(0.0)));
        Ok(Self { camera: shot.get::<Named>("camera")?.0, seconds: seconds("seconds")?, blend_s: seconds("blend")? })
    }
}

pub(super) fn register(api: &Api) -> mlua::Result<()> {
    api.value("camera.live", |world| world.players[0].cameras.live_id().to_owned())?;
    api.value("camera.position", |world| Vector(world.players[0].cameras.director.steady_shot().position))?;
    api.value("camera.forward", |world| Vector(world.players[0].cameras.director.steady_shot().forward))?;
    api.value("camera.in_cutscene", |world| world.players[0].cameras.director.is_in_cutscene())?;
    api.function("camera.on", |World { scene, players, .. }, Named(name)| {
        players[0].cameras.named(scene, &name).map(|id| players[0].cameras.director.turn_on(id))
    })?;
    api.function("camera.off", |World { scene, players, .. }, Named(name)| {
        players[0].cameras.named(scene, &name).map(|id| players[0].cameras.director.turn_off(id))
    })?;
    api.action("camera.cut", |world, ()| world.players[0].cameras.director.cut())?;
    api.action("camera.skip", |world, ()| cutscenes::skip(&mut world.players[0].cameras))?;
    api.action("camera.shake", |world, (strength, origin): (Option<Number>, Option<Vector>)| {
        world.scene.outbox.shake(strength.map_or(1.0, |strength| strength.0), origin.map(|origin| origin.0));
    })?;
    api.function("host.play_cutscene", |world, shots: Vec<ScriptedShot>| match shots.len() {
        1..=MOST_SHOTS => cutscenes::play(&mut world.players[0].cameras, &mut world.scene, &mut world.physics, shots),
        _ => Err(format!("expected a list of 1 to {MOST_SHOTS} shots, like `{{{{camera = \"Gate\", seconds = 2}}}}`")),
    })?;
    api.function("host.cutscene_ending", |world, number: u64| {
        Ok(cutscenes::ending(&world.players[0].cameras, number))
    })?;

    api.field("weight", |world, id| targets::weight(&world.scene, id))?;
    api.setter("weight", |world, id, Number(weight)| {
        targets::set_weight(&mut world.scene, id, weight);
        Ok(())
    })
}

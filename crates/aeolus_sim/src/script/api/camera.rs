//! `camera`, and an object's `weight`.

use super::players::{addressee, addressees};
use super::{Api, live};
use crate::base::outbox::Shake;
use crate::base::{Handle, unknown};
use crate::camera::cutscenes::{self, ScriptedShot};
use crate::camera::targets;
use crate::player::rivals::shown_point;
use crate::script::raw;
use crate::script::values::{Number, Vector};
use crate::world::World;
use aeolus_camera::{CameraId, Director};
use mlua::{FromLua, Lua};

const MOST_SHOTS: usize = 1000;
const LOOK_COST: i64 = 200;

/// A camera's id or name, or its object.
struct Named(String);

impl FromLua for Named {
    fn from_lua(value: mlua::Value, lua: &Lua) -> mlua::Result<Self> {
        match value {
            mlua::Value::String(name) => Ok(Self(name.to_string_lossy())),
            mlua::Value::Table(_) => Ok(Self(Handle::from_lua(value, lua)?.name.to_string())),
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
    api.value("camera.live", |world| addressee(world).cameras.live_id().to_owned())?;
    api.value("camera.position", |world| Vector(addressee(world).cameras.director.steady_shot().position))?;
    api.value("camera.forward", |world| Vector(addressee(world).cameras.director.steady_shot().forward))?;
    api.value("camera.in_cutscene", |world| addressee(world).is_in_cutscene())?;
    api.function("camera.shows", |world, object: Handle| {
        raw::charge(LOOK_COST);
        Ok(shown_point(addressee(world), &world.scene, &world.physics, live(world, &object)?).map(Vector))
    })?;
    for (name, turn) in
        [("camera.on", Director::turn_on as fn(&mut Director, CameraId)), ("camera.off", Director::turn_off)]
    {
        api.function(name, move |World { scene, players, addressed, .. }, Named(name)| {
            addressees(players, *addressed)
                .try_for_each(|it| it.cameras.named(scene, &name).map(|id| turn(&mut it.cameras.director, id)))
        })?;
    }
    api.action("camera.cut", |world, ()| {
        addressees(&mut world.players, world.addressed).for_each(|it| it.cameras.director.cut())
    })?;
    api.action("camera.skip", |world, ()| world.players.iter_mut().for_each(|it| cutscenes::skip(&mut it.cameras)))?;
    api.action("camera.shake", |world, (strength, origin): (Option<Number>, Option<Vector>)| {
        let (strength, origin) = (strength.map_or(1.0, |strength| strength.0), origin.map(|origin| origin.0));
        world.scene.outbox.shakes.push(Shake { strength, origin, felt_by: world.addressed });
    })?;
    api.function("host.play_cutscene", |World { scene, physics, players, .. }, shots: Vec<ScriptedShot>| {
        if !(1..=MOST_SHOTS).contains(&shots.len()) {
            return Err(format!(
                "expected a list of 1 to {MOST_SHOTS} shots, like `{{{{camera = \"Gate\", seconds = 2}}}}`"
            ));
        }
        // All watch it, and the script waits by the number that the first player's cameras give it.
        players.iter_mut().rev().try_fold(0, |_, it| cutscenes::play(&mut it.cameras, scene, physics, &shots))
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

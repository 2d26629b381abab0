//! What a script needs on moving ground: places, an object's own axes, and giving way.

use super::Api;
use crate::actors::giving_way::GivesWay;
use crate::actors::ground;
use crate::base::TICK_S;
use crate::script::places::ScriptPlace;
use crate::script::raw;
use crate::script::values::Vector;
use crate::world::World;
use aeolus_core::Pose;

const RAY_COST: i64 = 200;

pub(super) fn register(api: &Api) -> mlua::Result<()> {
    api.field("place", |world, id| ScriptPlace(ground::place_of(&world.scene, &world.physics, id)))?;
    api.field("home", |world, id| ground::home_of(&world.scene, id).map(ScriptPlace))?;
    api.function("world.place", |World { scene, physics, .. }, Vector(position)| {
        raw::charge(RAY_COST);
        Ok(ScriptPlace(ground::place_over_floor(scene, physics, Pose { position, ..Pose::default() }, None)))
    })?;
    api.field("carried", |world, id| Vector(ground::carry(&world.scene, &world.physics, id).offset / TICK_S))?;
    api.method("to_world", |world, id, Vector(direction)| Ok(Vector(world.scene.pose(id).rotation * direction)))?;
    api.method("to_local", |world, id, Vector(direction)| {
        Ok(Vector(world.scene.pose(id).rotation.inverse() * direction))
    })?;
    api.field("gives_way", |world, id| world.scene.has::<GivesWay>(id))?;
    api.setter("gives_way", |world, id, gives_way: bool| {
        if gives_way {
            world.scene.insert(id, GivesWay);
        } else {
            world.scene.take::<GivesWay>(id);
        }
        Ok(())
    })
}

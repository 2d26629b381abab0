//! Climbing and swimming.

use super::Api;
use super::objects::character;
use crate::actors::character::Character;
use crate::actors::climbing::{self, action_name};
use crate::script::raw;
use crate::script::values::Vector;
use aeolus_character::ClimbState;
use mlua::{IntoLua, Lua};

const SEARCH_COST: i64 = 3000;

struct Climb(ClimbState);

impl IntoLua for Climb {
    fn into_lua(self, lua: &Lua) -> mlua::Result<mlua::Value> {
        let ClimbState { action, normal, hands, end, .. } = self.0;
        let fields = [
            ("move", action_name(action).into_lua(lua)?),
            ("grip", Vector(hands[0].midpoint(hands[1])).into_lua(lua)?),
            ("normal", Vector(normal).into_lua(lua)?),
            ("position", Vector(end).into_lua(lua)?),
        ];
        lua.create_table_from(fields)?.into_lua(lua)
    }
}

pub(super) fn register(api: &Api) -> mlua::Result<()> {
    api.field("climbing", |world, id| world.scene.get::<Character>(id)?.movement.climb_state().map(Climb))?;
    api.method("find_climb", |world, id, way: Option<Vector>| {
        raw::charge(SEARCH_COST);
        character(world, id)?;
        Ok(climbing::offer(&world.scene, &world.physics, id, way.map(|way| way.0)).map(Climb))
    })?;
    api.method("start_climb", |world, id, way: Option<Vector>| {
        raw::charge(SEARCH_COST);
        character(world, id)?;
        Ok(climbing::start(&mut world.scene, &world.physics, id, way.map(|way| way.0)))
    })?;
    api.method("let_go", |world, id, ()| {
        character(world, id).map(|it| it.takeover.get_or_insert(it.command).lets_go = true)
    })?;
    api.field("under_water", |world, id| {
        world.scene.get::<Character>(id).and_then(|it| it.movement.swim_state()).is_some_and(|state| state.is_under)
    })?;
    api.field("breath_left", |world, id| world.scene.get::<Character>(id)?.breath().map(|[left_s, _]| left_s))?;
    api.function("world.water_at", |world, Vector(point)| {
        let found = world.physics.marks.water_at(point);
        Ok(found.map(|(id, water)| (Vector(water.surface), world.scene.handle(id))).unzip())
    })
}

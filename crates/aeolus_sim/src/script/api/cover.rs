//! An object's cover.

use super::Api;
use super::objects::character;
use crate::script::raw;
use crate::script::values::{Number, Vector};
use aeolus_character::CoverSpot;
use mlua::{IntoLua, Lua};

const FARTHEST_M: f32 = 50.0;
const MOST_PLACES: usize = 64;
/// Of a search, for each square metre.
const SEARCH_COST: f32 = 100.0;

pub(super) struct CoverPlace(pub CoverSpot);

impl IntoLua for CoverPlace {
    fn into_lua(self, lua: &Lua) -> mlua::Result<mlua::Value> {
        let fields = [
            ("position", Vector(self.0.feet).into_lua(lua)?),
            ("normal", Vector(self.0.normal).into_lua(lua)?),
            ("height", self.0.height.name().into_lua(lua)?),
        ];
        lua.create_table_from(fields)?.into_lua(lua)
    }
}

pub(super) fn register(api: &Api) -> mlua::Result<()> {
    api.field("cover", |world, id| world.cover_state(id).map(|state| CoverPlace(state.spot)))?;
    api.method("take_cover", |world, id, toward: Option<Vector>| {
        character(world, id).map(|it| {
            it.command.view = toward.map_or(it.facing.direction(), |toward| toward.0);
            it.command.toggle_cover = it.movement.cover_state().is_none();
        })
    })?;
    api.method("leave_cover", |world, id, ()| {
        character(world, id).map(|it| it.command.toggle_cover = it.movement.cover_state().is_some())
    })?;
    api.method("find_cover", |world, id, (Vector(threat), Number(within_m)): (Vector, Number)| {
        if !(0.0..=FARTHEST_M).contains(&within_m) {
            return Err(format!("the distance is {within_m}; give one from 0 to {FARTHEST_M} metres"));
        }
        raw::charge((SEARCH_COST * (4.0 * within_m * within_m + 50.0)) as i64);
        Ok(world.hiding_places(id, within_m, threat).into_iter().take(MOST_PLACES).map(CoverPlace).collect::<Vec<_>>())
    })
}

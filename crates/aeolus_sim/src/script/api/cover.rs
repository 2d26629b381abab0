//! An object's cover.

use super::objects::character;
use super::{Answer, Api};
use crate::actors::cover;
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

pub(super) fn check_range(within_m: f32) -> Answer<()> {
    if (0.0..=FARTHEST_M).contains(&within_m) {
        return Ok(());
    }
    Err(format!("the distance is {within_m}; give one from 0 to {FARTHEST_M} metres"))
}

pub(super) fn register(api: &Api) -> mlua::Result<()> {
    api.field("cover", |world, id| cover::state(&world.scene, id).map(|state| CoverPlace(state.spot)))?;
    api.method("take_cover", |world, id, toward: Option<Vector>| {
        character(world, id).map(|it| {
            it.command.view = toward.map_or(it.facing.direction(), |toward| toward.0);
            it.want_cover(true);
        })
    })?;
    api.method("leave_cover", |world, id, ()| character(world, id).map(|it| it.want_cover(false)))?;
    api.method("find_cover", |world, id, (Vector(threat), Number(within_m)): (Vector, Number)| {
        check_range(within_m)?;
        raw::charge((SEARCH_COST * (4.0 * within_m * within_m + 50.0)) as i64);
        let places = cover::hiding_places(&world.scene, &world.physics, id, within_m, threat);
        Ok(places.into_iter().take(MOST_PLACES).map(CoverPlace).collect::<Vec<_>>())
    })
}

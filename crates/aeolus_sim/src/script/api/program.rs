//! `program`: the functions of whatever embeds the game.

use super::Api;
use crate::base::Handle;
use crate::script::values::Setting;
use aeolus_level::Value;
use mlua::{FromLua, Lua, Variadic};

struct Argument(Value);

impl FromLua for Argument {
    fn from_lua(value: mlua::Value, lua: &Lua) -> mlua::Result<Self> {
        Ok(Self(if value.is_table() {
            Value::Text(Handle::from_lua(value, lua)?.name.to_string())
        } else {
            Setting::from_lua(value, lua)?.0
        }))
    }
}

pub(super) fn register(api: &Api) -> mlua::Result<()> {
    let functions = api.world.borrow().extensions.functions.clone();
    functions.into_iter().try_for_each(|(name, body)| {
        api.function(&format!("program.{name}"), move |_, arguments: Variadic<Argument>| {
            Ok(body(&arguments.into_iter().map(|it| it.0).collect::<Vec<_>>())?.map(Setting))
        })
    })
}

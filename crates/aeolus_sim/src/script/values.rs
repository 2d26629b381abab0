//! Values as they cross between Luau and the game.

use crate::base::{LARGEST, sane};
use aeolus_level::{Properties, Value};
use glam::Vec3;
use mlua::{FromLua, IntoLua, Lua};

pub(super) fn expected(what: &str, value: &mlua::Value) -> mlua::Error {
    mlua::Error::runtime(format!(
        "expected {what}, but got {}",
        if value.is_integer() { "number" } else { value.type_name() }
    ))
}

/// A vector that is known to be [`sane`].
#[derive(Clone, Copy)]
pub(super) struct Vector(pub Vec3);

impl IntoLua for Vector {
    fn into_lua(self, _: &Lua) -> mlua::Result<mlua::Value> {
        Ok(mlua::Value::Vector(mlua::Vector::new(self.0.x + 0.0, self.0.y + 0.0, self.0.z + 0.0)))
    }
}

impl FromLua for Vector {
    fn from_lua(value: mlua::Value, _: &Lua) -> mlua::Result<Self> {
        let mlua::Value::Vector(vector) = value else {
            return Err(expected("a vector, like `vector.create(0, 1, 0)`", &value));
        };
        sane(Vec3::new(vector.x(), vector.y(), vector.z())).map(Self).map_err(mlua::Error::runtime)
    }
}

/// As a function's last argument, which no script gives: the file and the line that called it.
pub(super) struct Here(pub String, pub Option<u32>);

impl FromLua for Here {
    fn from_lua(_: mlua::Value, lua: &Lua) -> mlua::Result<Self> {
        let at = |frame: &mlua::debug::Debug| {
            let file = frame.source().source?.strip_prefix('=').filter(|file| !file.starts_with('['))?.to_owned();
            Some(Self(file, frame.current_line().map(|line| line as u32)))
        };
        let found = (1..6).find_map(|level| lua.inspect_stack(level, at).flatten());
        Ok(found.unwrap_or(Self("scripts".to_owned(), None)))
    }
}

/// A number that is neither NaN nor absurdly large.
#[derive(Clone, Copy)]
pub(super) struct Number(pub f32);

impl FromLua for Number {
    fn from_lua(value: mlua::Value, lua: &Lua) -> mlua::Result<Self> {
        let number = lua.coerce_number(value.clone())?.ok_or_else(|| expected("a number", &value))? as f32;
        if number.is_nan() {
            Err(mlua::Error::runtime("the number is NaN; look for a division by zero"))
        } else {
            Ok(Self(number.clamp(-LARGEST, LARGEST)))
        }
    }
}

/// A property's value, or one that a script gives for a setting.
pub(super) struct Setting(pub Value);

impl IntoLua for Setting {
    fn into_lua(self, lua: &Lua) -> mlua::Result<mlua::Value> {
        match self.0 {
            Value::Bool(on) => on.into_lua(lua),
            Value::Number(number) => number.into_lua(lua),
            Value::List(_) if let Some(vector) = self.0.as_vector() => Vector(vector).into_lua(lua),
            Value::List(items) => lua.create_sequence_from(items.into_iter().map(Self))?.into_lua(lua),
            Value::Table(fields) => {
                lua.create_table_from(fields.into_iter().map(|(name, field)| (name, Self(field))))?.into_lua(lua)
            }
            other => other.to_string().into_lua(lua),
        }
    }
}

impl FromLua for Setting {
    fn from_lua(value: mlua::Value, lua: &Lua) -> mlua::Result<Self> {
        Ok(Self(match value {
            mlua::Value::Boolean(on) => Value::Bool(on),
            mlua::Value::Integer(_) | mlua::Value::Number(_) => Value::Number(f64::from_lua(value, lua)?),
            mlua::Value::String(text) => Value::Text(text.to_string_lossy()),
            mlua::Value::Vector(_) => {
                Value::List(Vector::from_lua(value, lua)?.0.to_array().map(|axis| Value::Number(axis.into())).to_vec())
            }
            _ => return Err(expected("a number, a string, a boolean or a vector", &value)),
        }))
    }
}

/// A table of settings or properties.
#[derive(Default)]
pub(super) struct Settings(pub Properties);

impl IntoLua for Settings {
    fn into_lua(self, lua: &Lua) -> mlua::Result<mlua::Value> {
        lua.create_table_from(self.0.iter().map(|(name, value)| (name, Setting(value.clone()))))?.into_lua(lua)
    }
}

impl FromLua for Settings {
    fn from_lua(value: mlua::Value, _: &Lua) -> mlua::Result<Self> {
        let mut properties = Properties::default();
        match &value {
            mlua::Value::Nil => {}
            mlua::Value::Table(table) => table.for_each(|name: String, Setting(value)| {
                properties.set(&name, value);
                Ok(())
            })?,
            _ => return Err(expected("a table of settings, like `{speed = 3}`", &value)),
        }
        Ok(Self(properties))
    }
}

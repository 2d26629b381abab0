//! Scripts' data as a checkpoint holds it.

use crate::base::{Handle, ObjectId};
use crate::world::World;
use glam::Vec3;
use mlua::{FromLua, IntoLua, Lua, Value};
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

const DEEPEST: usize = 16;
const MOST_VALUES: usize = 200_000;

/// Functions and the like are left out.
#[derive(Clone, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
pub enum Kept {
    #[default]
    Nil,
    Bool(bool),
    Number(f64),
    /// With whether it is positive. JSON has no such number.
    Endless(bool),
    Text(String),
    /// A string that is not UTF-8.
    Bytes(Vec<u8>),
    Vector([f32; 3]),
    /// By its name.
    Object(String),
    Table(Vec<(Kept, Kept)>),
    /// An object that no longer exists: a number that tells it from others, and the name that it had.
    Gone(u64, String),
}

/// What scripts start with after a checkpoint.
#[derive(Default)]
pub struct Legacy {
    /// `game.state`.
    pub state: Kept,
    /// By the name that each object had.
    pub heirs: BTreeMap<String, Heir>,
}

/// What has become of a saved object.
pub struct Heir {
    /// `None` if the designer has removed it.
    pub id: Option<ObjectId>,
    pub kept: Kept,
    /// How far the designer has moved it, if at all.
    pub shift: Option<Vec3>,
}

/// Turns Luau's values into [`Kept`], within the limits.
pub(super) struct Packer<'a> {
    lua: &'a Lua,
    world: &'a RefCell<World>,
    values: usize,
    /// The tables that are being packed, outermost first.
    open: Vec<mlua::Table>,
    /// Something was left out for being too deep, too large or inside itself.
    pub is_cut_short: bool,
}

impl<'a> Packer<'a> {
    pub fn new(lua: &'a Lua, world: &'a RefCell<World>) -> Self {
        Self { lua, world, values: 0, open: Vec::new(), is_cut_short: false }
    }

    pub fn pack(&mut self, value: Value) -> Kept {
        self.values += 1;
        match value {
            Value::Boolean(on) => Kept::Bool(on),
            Value::Integer(number) => Kept::Number(number as f64),
            Value::Number(number) if number.is_finite() => Kept::Number(number),
            Value::Number(number) if number.is_infinite() => Kept::Endless(number > 0.0),
            Value::String(text) => {
                String::from_utf8(text.as_bytes().to_vec()).map_or_else(|it| Kept::Bytes(it.into_bytes()), Kept::Text)
            }
            Value::Vector(it) if (it.x() + it.y() + it.z()).is_finite() => Kept::Vector([it.x(), it.y(), it.z()]),
            Value::Table(_) if let Ok(Handle { order, name }) = Handle::from_lua(value.clone(), self.lua) => {
                if self.world.borrow().scene.live.contains_key(&order) {
                    Kept::Object(name)
                } else {
                    Kept::Gone(order, name)
                }
            }
            Value::Table(table)
                if self.open.len() < DEEPEST && self.values < MOST_VALUES && !self.open.contains(&table) =>
            {
                self.open.push(table.clone());
                let pairs =
                    table.pairs::<Value, Value>().flatten().map(|(key, value)| (self.pack(key), self.pack(value)));
                let mut pairs: Vec<_> = pairs.filter(|pair| pair.0 != Kept::Nil && pair.1 != Kept::Nil).collect();
                pairs.sort_by(|a, b| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal));
                self.open.pop();
                Kept::Table(pairs)
            }
            other => {
                self.is_cut_short |= other.is_table();
                Kept::Nil
            }
        }
    }
}

impl Kept {
    pub fn is_nil(&self) -> bool {
        *self == Self::Nil
    }

    /// Adds the name of each object in it.
    pub fn gather_objects(&self, names: &mut BTreeSet<String>) {
        match self {
            Self::Object(name) => _ = names.insert(name.clone()),
            Self::Table(pairs) => {
                pairs.iter().flat_map(|(key, value)| [key, value]).for_each(|it| it.gather_objects(names))
            }
            _ => {}
        }
    }
}

/// Turns [`Kept`] back into Luau's values.
pub(super) struct Unpacker<'a> {
    lua: &'a Lua,
    world: &'a RefCell<World>,
    heirs: &'a BTreeMap<String, Heir>,
    /// One that is gone is still an object, whose `exists` is false. Each is made once.
    gone: BTreeMap<(Option<u64>, &'a str), Handle>,
}

impl<'a> Unpacker<'a> {
    pub fn new(lua: &'a Lua, world: &'a RefCell<World>, heirs: &'a BTreeMap<String, Heir>) -> Self {
        Self { lua, world, heirs, gone: BTreeMap::new() }
    }

    pub fn unpack(&mut self, kept: &'a Kept) -> mlua::Result<Value> {
        let lua = self.lua;
        match kept {
            Kept::Nil => Ok(Value::Nil),
            Kept::Bool(on) => on.into_lua(lua),
            Kept::Number(number) => number.into_lua(lua),
            Kept::Endless(is_positive) => (if *is_positive { f64::INFINITY } else { f64::NEG_INFINITY }).into_lua(lua),
            Kept::Text(text) => text.as_str().into_lua(lua),
            Kept::Bytes(bytes) => lua.create_string(bytes)?.into_lua(lua),
            &Kept::Vector([x, y, z]) => Ok(Value::Vector(mlua::Vector::new(x, y, z))),
            Kept::Object(name) => self.live_object(name).unwrap_or_else(|| self.gone_object(None, name)).into_lua(lua),
            Kept::Gone(number, name) => self.gone_object(Some(*number), name).into_lua(lua),
            Kept::Table(pairs) => {
                let table = lua.create_table()?;
                for (key, value) in pairs {
                    // So that what the designer removed is not counted as destroyed.
                    let is_removed =
                        matches!(key, Kept::Object(name) if self.heirs.get(name).is_some_and(|it| it.id.is_none()));
                    if !key.is_nil() && !is_removed {
                        table.raw_set(self.unpack(key)?, self.unpack(value)?)?;
                    }
                }
                table.into_lua(lua)
            }
        }
    }

    fn live_object(&self, name: &str) -> Option<Handle> {
        let scene = &self.world.borrow().scene;
        let is_unclaimed = |id: &ObjectId| scene.name(*id) == name && self.heirs.values().all(|it| it.id != Some(*id));
        scene.handle(self.heirs.get(name).map_or_else(|| scene.find(name).filter(is_unclaimed), |heir| heir.id)?)
    }

    fn gone_object(&mut self, number: Option<u64>, name: &'a str) -> Handle {
        let new = || Handle { order: self.world.borrow_mut().scene.next_serial(), name: name.to_owned() };
        self.gone.entry((number, name)).or_insert_with(new).clone()
    }
}

//! Scripts' data as a checkpoint holds it.

use super::handles::handle_of;
use super::places::ScriptPlace;
use crate::actors::ground::may_move;
use crate::base::{Handle, ObjectId, sane};
use crate::scene::place::Place;
use crate::world::World;
use aeolus_core::Pose;
use glam::{Quat, Vec3, Vec4};
use mlua::{IntoLua, Lua, Value};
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
    /// A position and a rotation: relative to the object of this name, and else in the world.
    Place(Option<(String, [f32; 7])>, [f32; 7]),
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

fn numbers_of(Pose { position, rotation }: Pose) -> [f32; 7] {
    [position.x, position.y, position.z, rotation.x, rotation.y, rotation.z, rotation.w]
}

fn pose_of(numbers: &[f32; 7]) -> Pose {
    let rotation = Vec4::from_slice(&numbers[3..]).try_normalize().map_or(Quat::IDENTITY, Quat::from_vec4);
    Pose::new(sane(Vec3::from_slice(numbers)).unwrap_or_default(), rotation)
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
            Value::UserData(place) if let Ok(place) = place.borrow::<ScriptPlace>() => {
                let scene = &self.world.borrow().scene;
                let pose = place.0.pose(scene);
                let relative = |id| (scene.name(id), numbers_of(pose.relative_to(scene.settled_pose(id))));
                Kept::Place(place.0.object(scene).map(relative), numbers_of(pose))
            }
            Value::Table(_) if let Ok(Some(Handle { order, name })) = handle_of(self.lua, &value) => {
                if self.world.borrow().scene.live.contains_key(&order) {
                    Kept::Object(name.to_string())
                } else {
                    Kept::Gone(order, name.to_string())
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
    pub fn field(&self, name: &str) -> Option<&Self> {
        let Self::Table(pairs) = self else { return None };
        pairs.iter().find(|(key, _)| matches!(key, Self::Text(key) if key == name)).map(|(_, value)| value)
    }

    pub fn number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    pub fn is_nil(&self) -> bool {
        *self == Self::Nil
    }

    /// Adds the name of each object in it.
    pub fn gather_objects(&self, names: &mut BTreeSet<String>) {
        match self {
            Self::Object(name) | Self::Place(Some((name, _)), _) => _ = names.insert(name.clone()),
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
            Kept::Place(on, in_world) => {
                let on =
                    on.as_ref().and_then(|(name, relative)| Some((self.live_object(name)?.order, pose_of(relative))));
                let scene = &self.world.borrow().scene;
                let on = on.and_then(|(order, relative)| Some((*scene.live.get(&order)?, relative)));
                // One that cannot move was not meant to take the place along when it was moved in the editor.
                let moved = on
                    .filter(|&(id, _)| may_move(scene, id))
                    .map(|(id, relative)| scene.settled_pose(id).then(relative));
                ScriptPlace(Place::new(scene, moved.unwrap_or(pose_of(in_world)), on.map(|(id, _)| id))).into_lua(lua)
            }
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
        let new = || Handle { order: self.world.borrow_mut().scene.next_serial(), name: name.into() };
        self.gone.entry((number, name)).or_insert_with(new).clone()
    }
}

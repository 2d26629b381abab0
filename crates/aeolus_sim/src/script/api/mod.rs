//! The functions and fields that scripts see.
//!
//! To add some, write a `register` like those below, and list each name in `luau/aeolus.d.luau`
//! and `docs/scripting.md`; a test holds those two to the real API.

mod agents;
mod camera;
mod climbing;
mod combat;
mod cover;
mod figures;
mod game;
mod ground;
mod host;
mod melee;
mod objects;
mod parts;
mod players;
mod program;
mod show;
mod story;
mod world;

use super::raw;
use super::values::Here;
use crate::base::{Handle, ObjectId};
use crate::world::World;
use aeolus_level::Problem;
use mlua::{FromLua, FromLuaMulti, Function, IntoLua, IntoLuaMulti, Lua, Table};
use std::cell::RefCell;
use std::rc::Rc;

/// What a call into the game costs of a script's budget, roughly in turns of an empty loop.
const CALL_COST: i64 = 20;

/// The runtime's function that stops the scripts of a list of objects from running any further.
pub(super) struct Silencer(pub Function);

/// A value, or the text of a script error: what is wrong, and then the fix.
type Answer<T> = Result<T, String>;

struct Api<'a> {
    lua: &'a Lua,
    world: &'a Rc<RefCell<World>>,
    /// Each by a path such as `world.find`. The owner `object` stands for every object, and
    /// `host` for what only the runtime sees.
    functions: Table,
    getters: Table,
    setters: Table,
}

pub(super) fn install(lua: &Lua, host: &Table, world: &Rc<RefCell<World>>) -> mlua::Result<()> {
    let api =
        Api { lua, world, functions: lua.create_table()?, getters: lua.create_table()?, setters: lua.create_table()? };
    agents::register(&api)?;
    camera::register(&api)?;
    climbing::register(&api)?;
    combat::register(&api)?;
    cover::register(&api)?;
    figures::register(&api)?;
    game::register(&api)?;
    ground::register(&api)?;
    host::register(&api)?;
    melee::register(&api)?;
    objects::register(&api)?;
    parts::register(&api)?;
    players::register(&api)?;
    program::register(&api)?;
    show::register(&api)?;
    story::register(&api)?;
    world::register(&api)?;
    host.set("functions", api.functions)?;
    host.set("getters", api.getters)?;
    host.set("setters", api.setters)
}

impl Api<'_> {
    fn wrap<A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        body: impl Fn(&mut World, A) -> Answer<R> + 'static,
    ) -> mlua::Result<Function> {
        let world = self.world.clone();
        self.lua.create_function(move |lua, arguments: A| {
            raw::charge(CALL_COST);
            let answer = body(&mut world.borrow_mut(), arguments);
            let silenced = std::mem::take(&mut world.borrow_mut().scene.outbox.silenced);
            if !silenced.is_empty()
                && let Some(silencer) = lua.app_data_ref::<Silencer>().map(|silencer| silencer.0.clone())
            {
                silencer.call::<()>(silenced)?;
            }
            answer.map_err(mlua::Error::runtime)
        })
    }

    fn function<A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        path: &str,
        body: impl Fn(&mut World, A) -> Answer<R> + 'static,
    ) -> mlua::Result<()> {
        self.functions.set(path, self.wrap(body)?)
    }

    /// A function that returns nothing and cannot fail.
    fn action<A: FromLuaMulti>(&self, path: &str, body: impl Fn(&mut World, A) + 'static) -> mlua::Result<()> {
        self.function(path, move |world, arguments| {
            body(world, arguments);
            Ok(())
        })
    }

    /// A field of `world`, `game`, `camera` or `input` that can only be read.
    fn value<R: IntoLua>(&self, path: &str, get: impl Fn(&World) -> R + 'static) -> mlua::Result<()> {
        self.getters.set(path, self.wrap(move |world, ()| Ok(get(world)))?)
    }

    /// A method of every live object.
    fn method<A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        name: &str,
        body: impl Fn(&mut World, ObjectId, A) -> Answer<R> + 'static,
    ) -> mlua::Result<()> {
        self.function(&format!("object.{name}"), move |world, (object, arguments): (Handle, A)| {
            body(world, live(world, &object)?, arguments)
        })
    }

    /// A method that returns nothing and cannot fail.
    fn command<A: FromLuaMulti>(
        &self,
        name: &str,
        body: impl Fn(&mut World, ObjectId, A) + 'static,
    ) -> mlua::Result<()> {
        self.method(name, move |world, id, arguments| {
            body(world, id, arguments);
            Ok(())
        })
    }

    /// A field of every live object.
    fn field<R: IntoLua>(&self, name: &str, get: impl Fn(&World, ObjectId) -> R + 'static) -> mlua::Result<()> {
        self.getters.set(
            format!("object.{name}"),
            self.wrap(move |world, object: Handle| Ok(get(world, live(world, &object)?)))?,
        )
    }

    /// Lets a field be set.
    fn setter<V: FromLua>(
        &self,
        name: &str,
        set: impl Fn(&mut World, ObjectId, V) -> Answer<()> + 'static,
    ) -> mlua::Result<()> {
        self.setters.set(
            format!("object.{name}"),
            self.wrap(move |world, (object, value): (Handle, V)| set(world, live(world, &object)?, value))?,
        )
    }
}

fn live(world: &World, object: &Handle) -> Answer<ObjectId> {
    let id = world.scene.live.get(&object.order).copied();
    id.ok_or_else(|| format!("`{}` has been destroyed; check its `exists` first", object.name))
}

/// Notes what is wrong with a script's call, if anything.
fn warn(world: &mut World, Here(file, line): &Here, fault: Option<String>) {
    if let Some(fault) = fault {
        world.scene.outbox.warn(Problem::warning(file, fault).on_line(*line));
    }
}

fn handles(world: &World, ids: impl IntoIterator<Item = ObjectId>) -> Vec<Handle> {
    ids.into_iter().filter_map(|id| world.scene.handle(id)).inspect(|_| raw::charge(CALL_COST)).collect()
}

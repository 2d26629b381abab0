//! Turns a [`Handle`] into a script's object, and back.
//!
//! Nearly every call into the game does one or the other, so the live objects are also listed on this side.

use super::values::expected;
use crate::base::Handle;
use mlua::{FromLua, Function, IntoLua, Lua, Table, Value};
use rustc_hash::FxHashMap;
use std::cell::RefCell;

/// mlua has room for only so many references. The rest are looked up in Luau.
const MOST_LISTED: usize = 1 << 16;

pub(super) struct Handles {
    make: Function,
    records: Table,
    /// These keep the addresses below from being used again.
    by_order: RefCell<FxHashMap<u64, Table>>,
    by_address: RefCell<FxHashMap<usize, Handle>>,
}

/// `objects` is the runtime's module of that name.
pub(super) fn install(lua: &Lua, objects: &Table) -> mlua::Result<()> {
    let (make, records) = (objects.get("handle")?, objects.get("records")?);
    lua.set_app_data(Handles { make, records, by_order: RefCell::default(), by_address: RefCell::default() });
    Ok(())
}

fn handles(lua: &Lua) -> mlua::Result<mlua::AppDataRef<'_, Handles>> {
    lua.app_data_ref().ok_or_else(|| mlua::Error::runtime("the runtime has not started"))
}

/// For an object that has been destroyed, and that the runtime has let go of.
pub(super) fn forget(lua: &Lua, order: u64) {
    if let Ok(handles) = handles(lua)
        && let Some(object) = handles.by_order.borrow_mut().remove(&order)
    {
        handles.by_address.borrow_mut().remove(&object.to_pointer().addr());
    }
}

/// `None` for a value that is no object.
pub(super) fn handle_of(lua: &Lua, value: &Value) -> mlua::Result<Option<Handle>> {
    let (Value::Table(table), handles) = (value, handles(lua)?) else { return Ok(None) };
    if let Some(listed) = handles.by_address.borrow().get(&table.to_pointer().addr()) {
        return Ok(Some(listed.clone()));
    }
    let record: Option<Table> = handles.records.raw_get(table)?;
    record.map(|record| Ok(Handle { order: record.raw_get(1)?, name: record.raw_get::<String>(2)?.into() })).transpose()
}

impl IntoLua for Handle {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        let handles = handles(lua)?;
        if let Some(listed) = handles.by_order.borrow().get(&self.order) {
            return Ok(Value::Table(listed.clone()));
        }
        let object: Table = handles.make.call((self.order, &*self.name))?;
        if handles.by_order.borrow().len() < MOST_LISTED {
            handles.by_order.borrow_mut().insert(self.order, object.clone());
            handles.by_address.borrow_mut().insert(object.to_pointer().addr(), self);
        }
        Ok(Value::Table(object))
    }
}

impl FromLua for Handle {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Self> {
        let what = "an object (call its methods with a colon, like `other:destroy()`)";
        handle_of(lua, &value)?.ok_or_else(|| expected(what, &value))
    }
}

//! A place on something, as a script holds it.

use super::values::Vector;
use crate::base::Handle;
use crate::scene::Scene;
use crate::scene::place::Place;
use crate::world::World;
use aeolus_core::Pose;
use glam::Vec3;
use mlua::{FromLua, Lua, MetaMethod, UserData, UserDataFields, UserDataMethods};
use std::cell::RefCell;
use std::rc::Rc;

#[derive(Clone, Copy)]
pub(super) struct ScriptPlace(pub Place);

fn in_scene<R>(lua: &Lua, ask: impl FnOnce(&Scene) -> R) -> mlua::Result<R> {
    let world =
        lua.app_data_ref::<Rc<RefCell<World>>>().ok_or_else(|| mlua::Error::runtime("the runtime has not started"))?;
    Ok(ask(&world.borrow().scene))
}

impl UserData for ScriptPlace {
    fn add_fields<F: UserDataFields<Self>>(fields: &mut F) {
        fields.add_meta_field(MetaMethod::Type, "Place");
        fields.add_field_method_get("position", |lua, it| in_scene(lua, |scene| Vector(it.0.position(scene))));
        fields.add_field_method_get("facing", |lua, it| {
            in_scene(lua, |scene| Vector(it.0.pose(scene).rotation * Vec3::Z))
        });
        fields.add_field_method_get("on", |lua, it| in_scene(lua, |scene| scene.handle(it.0.object(scene)?)));
    }

    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_method("at", |lua, it, Vector(position): Vector| {
            in_scene(lua, |scene| Self(Place::new(scene, Pose { position, ..it.0.pose(scene) }, it.0.object(scene))))
        });
        methods.add_method("to_world", |lua, it, Vector(direction): Vector| {
            in_scene(lua, |scene| Vector(it.0.pose(scene).rotation * direction))
        });
        methods.add_meta_method(MetaMethod::ToString, |lua, it, ()| {
            in_scene(lua, |scene| {
                let Vec3 { x, y, z } = it.0.position(scene);
                let on = it.0.object(scene).map(|id| format!(" on {}", scene.name(id)));
                format!("{x}, {y}, {z}{}", on.unwrap_or_default())
            })
        });
    }
}

/// A point, or a place or an object that stands for wherever it is.
pub(super) enum Target {
    Point(Vector),
    Place(Place),
    Object(Handle),
}

impl FromLua for Target {
    fn from_lua(value: mlua::Value, lua: &Lua) -> mlua::Result<Self> {
        match value {
            mlua::Value::Table(_) => Handle::from_lua(value, lua).map(Self::Object),
            mlua::Value::UserData(place) => Ok(Self::Place(place.borrow::<ScriptPlace>()?.0)),
            _ => Vector::from_lua(value, lua).map(Self::Point),
        }
    }
}

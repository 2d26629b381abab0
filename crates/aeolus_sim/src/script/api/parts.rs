//! The parts of an object, and what hangs from it.

use super::{Api, live};
use crate::actors::{motion, parts};
use crate::base::Handle;
use crate::rules::spawning::replace;
use crate::script::raw;
use crate::script::values::{Number, Vector};
use crate::world::World;
use aeolus_core::Pose;
use glam::Quat;

const SEARCH_COST: i64 = 200;
const EQUIP_COST: i64 = 2000;

pub(super) fn register(api: &Api) -> mlua::Result<()> {
    api.method("find_part", |World { scene, .. }, id, name: String| {
        raw::charge(SEARCH_COST);
        Ok(scene.find_part(id, &name).and_then(|part| scene.handle(part)))
    })?;
    api.method("hang_from", |world, id, (parent, bone): (Option<Handle>, Option<String>)| {
        raw::charge(EQUIP_COST);
        let parent = parent.map(|parent| live(world, &parent)).transpose()?;
        parts::hang(&mut world.scene, &mut world.physics, id, parent, bone)
    })?;
    api.method("replace_with", |world, id, name: String| {
        raw::charge(2 * EQUIP_COST);
        replace(world, id, &name).map(|new| world.scene.handle(new))
    })?;
    type Turn = (Vector, Vector, Number);
    api.method("turn_about", |World { scene, physics, .. }, id, (Vector(point), Vector(axis), degrees): Turn| {
        let axis = axis.try_normalize().ok_or("the axis is zero; give it a direction")?;
        let (pose, turn) = (scene.pose(id), Quat::from_axis_angle(axis, degrees.0.to_radians()));
        let shift = pose.rotation * (point - turn * point);
        motion::move_to(scene, physics, id, Pose::new(pose.position + shift, (pose.rotation * turn).normalize()));
        Ok(())
    })
}

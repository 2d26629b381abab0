//! `world`: finding, spawning, rays, sweeps and overlaps.

use super::{Answer, Api, handles};
use crate::base::{Handle, TICKS_PER_SECOND};
use crate::physics::{Body, body_id, object_of, owner};
use crate::rules::spawning::spawn_named;
use crate::script::raw;
use crate::script::values::{Number, Vector};
use crate::world::World;
use aeolus_core::{Filter, Flags, Geometry};
use glam::Vec3;
use mlua::{IntoLua, Lua};
use rapier3d::prelude::{Ball, Collider, Cuboid, Pose, QueryFilter, Ray, Shape};
use std::collections::BTreeSet;

const QUERY_COST: i64 = 200;
const SPAWN_COST: i64 = 2000;

struct RayHit {
    object: Option<Handle>,
    position: Vector,
    normal: Vector,
    distance: f32,
}

impl IntoLua for RayHit {
    fn into_lua(self, lua: &Lua) -> mlua::Result<mlua::Value> {
        let fields = [
            ("object", self.object.into_lua(lua)?),
            ("position", self.position.into_lua(lua)?),
            ("normal", self.normal.into_lua(lua)?),
            ("distance", self.distance.into_lua(lua)?),
        ];
        lua.create_table_from(fields)?.into_lua(lua)
    }
}

pub(super) fn register(api: &Api) -> mlua::Result<()> {
    api.value("world.time", |world| (world.scene.tick - world.progress.began_on) as f64 / f64::from(TICKS_PER_SECOND))?;
    api.value("world.player", |world| world.scene.handle(world.players[0].body()?))?;
    api.function("world.find", |world, name: String| {
        Ok(world.scene.find(&name).and_then(|id| world.scene.handle(id)))
    })?;
    api.function("world.find_all", |world, name: String| Ok(handles(world, world.scene.find_all(&name))))?;
    api.function("world.spawn", |world, (name, position): (String, Vector)| {
        raw::charge(SPAWN_COST);
        spawn_named(world, &name, position.0).map(|id| world.scene.handle(id))
    })?;
    api.function("world.raycast", raycast)?;
    api.function("world.sweep", sweep)?;
    api.function("world.overlap_sphere", |world, (center, radius, skips_fixed): (Vector, Number, bool)| {
        Ok(overlap(world, center, &Ball::new(radius.0.max(0.0)), skips_fixed))
    })?;
    api.function("world.overlap_box", |world, (center, size, skips_fixed): (Vector, Vector, bool)| {
        Ok(overlap(world, center, &Cuboid::new(size.0.abs() / 2.0), skips_fixed))
    })
}

type RayArguments = (Vector, Vector, Option<Number>, Option<Handle>);

fn raycast(world: &mut World, (origin, direction, reach, ignored): RayArguments) -> Answer<Option<RayHit>> {
    raw::charge(QUERY_COST);
    let (scene, physics) = (&world.scene, &world.physics.world);
    let direction = direction
        .0
        .try_normalize()
        .ok_or("the ray's direction is zero; give it one, like `vector.create(0, -1, 0)`")?;
    let (ray, reach_m) = (Ray::new(origin.0, direction), reach.map_or(1e4, |reach| reach.0));
    let ignored = ignored.and_then(|object| scene.get::<Body>(*scene.live.get(&object.order)?));
    let is_seen = |handle, _: &Collider| ignored.as_ref().is_none_or(|body| !body.colliders.contains(&handle));
    let found = world.physics.cast_ray(&ray, reach_m, QueryFilter::new().predicate(&is_seen));
    Ok(found.map(|(collider, hit)| RayHit {
        object: owner(scene, &physics.colliders[collider]).and_then(|id| scene.handle(id)),
        position: Vector(ray.point_at(hit.time_of_impact)),
        normal: Vector((hit.normal * -hit.normal.dot(direction).signum()).normalize_or(-direction)),
        distance: hit.time_of_impact,
    }))
}

type SweepArguments = (Vector, Vector, Number, Number, Option<Handle>);

/// The first thing that an upright capsule meets, as its lowest point goes from one place to another.
fn sweep(
    world: &mut World,
    (Vector(from), Vector(to), width, height, ignored): SweepArguments,
) -> Answer<Option<RayHit>> {
    raw::charge(4 * QUERY_COST);
    if !(0.02..=100.0).contains(&width.0) || !(0.0..=100.0).contains(&height.0) {
        return Err("the capsule's size is out of range; give a width and a height from 0.02 to 100 metres".to_owned());
    }
    let (scene, physics) = (&world.scene, &world.physics);
    let (radius_m, (direction, length_m)) = (width.0 / 2.0, (to - from).normalize_and_length());
    let ignored = ignored.and_then(|object| body_id(scene, *scene.live.get(&object.order)?));
    // A row of balls this close leaves grooves of under 1% of the width.
    let axis_m = (height.0 - width.0).max(0.0);
    let gaps = (axis_m / (0.35 * radius_m)).ceil().clamp(1.0, 64.0);
    let cast = |ball: u32| {
        let center = from + Vec3::Y * (radius_m + axis_m * ball as f32 / gaps);
        physics.geometry().cast_sphere(
            center,
            radius_m,
            direction,
            length_m,
            Filter::new(Flags::SOLID).ignoring(ignored),
        )
    };
    let first = (0..=gaps as u32)
        .filter(|_| length_m > 0.0)
        .filter_map(cast)
        .min_by(|a, b| a.distance_m.total_cmp(&b.distance_m));
    Ok(first.map(|hit| RayHit {
        object: object_of(scene, physics, hit.surface.body).and_then(|id| scene.handle(id)),
        position: Vector(hit.point),
        normal: Vector(hit.normal),
        distance: hit.distance_m,
    }))
}

/// In spawn order.
fn overlap(world: &World, center: Vector, shape: &dyn Shape, skips_fixed: bool) -> Vec<Handle> {
    raw::charge(QUERY_COST);
    let filter = if skips_fixed { QueryFilter::exclude_fixed() } else { QueryFilter::new() };
    let touching = world.physics.world.intersect_shape(Pose::from_translation(center.0), shape, filter);
    handles(world, touching.filter_map(|(_, collider)| owner(&world.scene, collider)).collect::<BTreeSet<_>>())
}

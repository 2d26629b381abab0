//! Health, weapons and flying.

use super::{Answer, Api, live};
use crate::actors::helicopter::Flight;
use crate::actors::middle;
use crate::base::{Handle, ObjectId};
use crate::combat::arsenal::{self, Arsenal};
use crate::combat::health::{self, Health};
use crate::combat::melee::Fighter;
use crate::combat::{blast, homing};
use crate::rules::components::{attach_with, give};
use crate::rules::deaths;
use crate::script::places::Target;
use crate::script::raw;
use crate::script::values::{Number, Vector};
use crate::world::World;
use aeolus_flight::Sticks;
use aeolus_level::{Component, Value, Weapon};
use std::sync::Arc;

const SHOT_COST: i64 = 400;
const BLAST_COST: i64 = 20_000;

pub(super) fn register(api: &Api) -> mlua::Result<()> {
    register_health(api)?;
    register_weapons(api)?;
    register_flight(api)
}

fn register_health(api: &Api) -> mlua::Result<()> {
    api.field("health", |world, id| world.scene.get::<Health>(id).map(|health| health.now))?;
    api.field("max_health", |world, id| world.scene.get::<Health>(id).map(|health| health.most))?;
    api.setter("health", |world, id, Number(health)| {
        if !world.scene.has::<Health>(id) && health > 0.0 {
            attach_with(world, id, Component::Health, "health", Value::Number(health.into()))?;
        }
        health::set(&mut world.scene, id, health);
        Ok(())
    })?;
    api.command("damage", |world, id, (Number(amount), attacker): (Number, Option<Handle>)| {
        let attacker = attacker.and_then(|attacker| live(world, &attacker).ok());
        health::damage(&mut world.scene, id, amount, attacker);
    })?;
    api.command("kill", |world, id, ()| deaths::kill(world, id))?;
    api.function(
        "world.explode",
        |world, (Vector(center), weapon, attacker): (Vector, Option<String>, Option<Handle>)| {
            raw::charge(BLAST_COST);
            let weapon = world.scene.level().weapon(weapon.as_deref().unwrap_or("Rockets"))?;
            let attacker = attacker.and_then(|attacker| live(world, &attacker).ok());
            blast::explode(&mut world.battle(), &weapon, center, attacker, None);
            Ok(())
        },
    )
}

/// The weapon of this name that an object carries, or else the one in its hand.
fn carried(world: &World, id: ObjectId, name: Option<String>) -> Answer<Arc<Weapon>> {
    let in_hand = || arsenal::in_hand(&world.scene, id);
    let weapon = name.map(|name| world.scene.level().weapon(&name)).transpose()?.or_else(in_hand);
    let name = weapon.as_ref().map_or("Gun", |weapon| &weapon.name).to_owned();
    let is_carried = world.scene.get::<Arsenal>(id).is_some_and(|arsenal| arsenal.carries(&name));
    weapon.filter(|_| is_carried).ok_or_else(|| {
        format!(
            "`{}` does not carry `{name}`; list it in its `weapons`, or call `:give(\"{name}\")`",
            world.scene.name(id)
        )
    })
}

fn register_weapons(api: &Api) -> mlua::Result<()> {
    api.field("weapon", |world, id| world.scene.get::<Arsenal>(id).map(|arsenal| arsenal.in_hand().name.clone()))?;
    api.setter("weapon", |world, id, name: String| {
        carried(world, id, Some(name)).map(|it| arsenal::take_up(&mut world.scene, id, &it))
    })?;
    api.function("world.weapon_type", |world, name: String| {
        Ok(format!("{:?}", world.scene.level().weapon(&name)?.kind).to_lowercase())
    })?;
    api.field("threat", |world, id| homing::threat_m(&world.scene, &world.shots, id))?;
    api.method("ammo", |world, id, name: Option<String>| {
        let weapon = name.map(|name| world.scene.level().weapon(&name)).transpose()?;
        let arsenal = world.scene.get::<Arsenal>(id);
        Ok(arsenal
            .and_then(|it| it.ammo(&weapon.as_ref().unwrap_or(it.in_hand()).name, world.scene.tick))
            .map(f32::floor))
    })?;
    api.method("give", |world, id, (name, ammo): (String, Option<Number>)| {
        raw::charge(SHOT_COST);
        let weapon = world.scene.level().weapon(&name)?;
        give(world, id, &weapon, ammo.map_or(f32::INFINITY, |ammo| ammo.0))
    })?;
    api.field("tally", |world, id| {
        let (shots, hits) = world.scene.get::<Arsenal>(id).map(|it| (it.shots_fired, it.hits)).unwrap_or_default();
        let (blocks, parries) = world.scene.get::<Fighter>(id).map(|it| (it.blocks, it.parries)).unwrap_or_default();
        std::collections::BTreeMap::from([("shots", shots), ("hits", hits), ("blocks", blocks), ("parries", parries)])
    })?;
    api.method("fire", |world, id, (mark, name): (Option<Target>, Option<String>)| {
        let weapon = carried(world, id, name)?;
        if weapon.melee.is_some() {
            arsenal::take_up(&mut world.scene, id, &weapon);
            return super::melee::start_attack(world, id, None, 1.0);
        }
        raw::charge(SHOT_COST * i64::from(weapon.count));
        let (point, target) = match mark {
            Some(Target::Point(Vector(point))) => (Some(point), None),
            Some(Target::Place(place)) => (Some(place.position(&world.scene)), None),
            Some(Target::Object(target)) => live(world, &target).map(|it| (middle(&world.scene, it), Some(it)))?,
            None => (None, None),
        };
        let point = point.unwrap_or_else(|| arsenal::muzzle(&world.scene, &world.physics, id));
        Ok(arsenal::fire(&mut world.battle(), id, &weapon, point, target))
    })
}

fn register_flight(api: &Api) -> mlua::Result<()> {
    api.method("fly", |world, id, (Vector(cyclic), throttle, yaw): (Vector, Option<Number>, Option<Number>)| {
        let (name, axis) = (world.scene.name(id), |axis: Option<Number>| axis.map_or(0.0, |axis| axis.0));
        let Some(flight) = world.scene.get_mut::<Flight>(id) else {
            return Err(format!("`{name}` is no helicopter; call `:attach(\"flight\")` first"));
        };
        flight.sticks = Sticks::default().moving(cyclic.truncate()).climbing(axis(throttle)).turning(axis(yaw));
        Ok(())
    })
}

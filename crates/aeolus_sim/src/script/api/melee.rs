//! Hand-to-hand fights, and having a say in damage.

use super::objects::character;
use super::{Answer, Api, live};
use crate::actors::feet;
use crate::base::{Handle, ObjectId, unknown};
use crate::combat::health::{self, Vetted};
use crate::combat::melee::{self, Fighter, Want, blows, ticks};
use crate::player::fighting;
use crate::script::raw;
use crate::script::values::{Number, Vector};
use crate::world::World;
use aeolus_level::Opening;
use glam::Vec3;

const ATTACK_COST: i64 = 400;
const LONGEST_HOLD_S: f32 = 60.0;
const PACES: [f32; 2] = [0.1, 10.0];

pub(super) fn register(api: &Api) -> mlua::Result<()> {
    register_moves(api)?;
    register_state(api)?;
    api.function("host.vet_damage", |world, (object, is_on): (Handle, bool)| {
        match live(world, &object) {
            Ok(id) if is_on => world.scene.insert(id, Vetted),
            Ok(id) => _ = world.scene.take::<Vetted>(id),
            Err(_) => {}
        }
        Ok(())
    })?;
    api.action("host.deal_damage", |world, (object, amount, attacker): (Handle, f32, Option<Handle>)| {
        if let Ok(id) = live(world, &object) {
            let attacker = attacker.and_then(|attacker| live(world, &attacker).ok());
            health::deal(&mut world.scene, id, amount, attacker);
            blows::react(&mut world.scene, id, amount > 0.0);
        }
    })
}

/// `None` once it is dead.
fn fighter(world: &mut World, id: ObjectId) -> Answer<Option<&mut Fighter>> {
    character(world, id)?;
    Ok(melee::fighter(&mut world.scene, id))
}

/// Returns whether it is free to begin.
fn ask(world: &mut World, id: ObjectId, want: Want) -> Answer<bool> {
    Ok(fighter(world, id)?.filter(|it| !it.is_busy()).map(|it| it.ask(want)).is_some())
}

pub(super) fn start_attack(world: &mut World, id: ObjectId, name: Option<String>, pace: f32) -> Answer<bool> {
    raw::charge(ATTACK_COST);
    let weapon = melee::weapon(&world.scene, id);
    let lack = || format!("`{}` has no melee weapon in hand; list one first in its `weapons`", world.scene.name(id));
    let (moves, name) = (melee::moves(&weapon).ok_or_else(lack)?, name.unwrap_or("light".to_owned()));
    let next = || moves.attacks.get(world.scene.get::<Fighter>(id)?.chain?.0)?.next;
    let usual = moves.opening(Opening::Light).unwrap_or(0);
    let index = match (moves.attack(&name), &*name) {
        (Some(index), _) => index,
        (None, "next") => next().unwrap_or(usual),
        (None, "light" | "heavy" | "charged" | "running" | "air") => usual,
        _ => return Err(unknown("attack", &name, &moves.attacks.iter().map(|it| &*it.name).collect::<Vec<_>>())),
    };
    ask(world, id, Want::Attack(index, pace.clamp(PACES[0], PACES[1])))
}

fn register_moves(api: &Api) -> mlua::Result<()> {
    api.method("start_attack", |world, id, (name, pace): (Option<String>, Option<Number>)| {
        start_attack(world, id, name, pace.map_or(1.0, |pace| pace.0))
    })?;
    api.method("start_dodge", |world, id, way: Option<Vector>| {
        ask(world, id, Want::Dodge(way.map_or(Vec3::ZERO, |way| way.0)))
    })?;
    api.method("hold_block", |world, id, is_held: Option<bool>| {
        let (tick, is_held) = (world.scene.tick, is_held != Some(false));
        if let Some(it) = fighter(world, id)?
            && !std::mem::replace(&mut it.wants_block, is_held)
            && is_held
        {
            it.press_block(tick);
        }
        Ok(())
    })?;
    api.method("hold_still", |world, id, Number(seconds)| {
        let until = world.scene.tick + u64::from(ticks(seconds.clamp(0.0, LONGEST_HOLD_S)));
        fighter(world, id).map(|it| it.into_iter().for_each(|it| it.held_until = until))
    })?;
    api.method("knock_down", |world, id, from: Option<Vector>| {
        character(world, id)?;
        let away = from.map_or(-world.scene.forward(id), |from| feet(&world.scene, id) - from.0);
        blows::knock_down(&mut world.scene, id, away.with_y(0.0).normalize_or_zero());
        Ok(())
    })
}

fn register_state(api: &Api) -> mlua::Result<()> {
    api.field("lock_target", |world, id| world.scene.handle(fighting::target(&world.scene, id)?))?;
    api.setter("lock_target", |world, id, target: Option<Handle>| {
        let target = target.map(|target| live(world, &target)).transpose()?.filter(|&target| target != id);
        fighter(world, id).map(|it| it.into_iter().for_each(|it| it.target = target))
    })?;
    api.field("attack_name", |world, id| Some(world.scene.get::<Fighter>(id)?.swing()?.attack().name.clone()))?;
    api.field("attack_opening", |world, id| Some(world.scene.get::<Fighter>(id)?.swing()?.attack().on?.name()))?;
    api.field("strikes_in", |world, id| world.scene.get::<Fighter>(id)?.strikes_in_s())?;
    api.field("stamina_left", |world, id| melee::stamina_left(&world.scene, id).map(|[now, _]| now))?;
    api.value("game.difficulty", |world| world.scene.level().difficulty.name())
}

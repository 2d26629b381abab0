//! `players`, and whose camera, display and input a script means.

use super::{Answer, Api, handles, live};
use crate::actors::{Possessed, feet, player_bodies};
use crate::base::input::{Buttons, Input};
use crate::base::{Handle, PlayerId};
use crate::combat::health;
use crate::perception::awareness;
use crate::player::{Player, respawn};
use crate::rules::{deaths, joining};
use crate::script::raw;
use crate::script::values::{Number, Vector};
use crate::world::World;
use aeolus_level::MOST_PLAYERS;
use std::cell::RefCell;
use std::rc::Rc;

const JOIN_COST: i64 = 200_000;

fn owner(world: &World, object: &Handle) -> Option<PlayerId> {
    world.scene.get::<Possessed>(*world.scene.live.get(&object.order)?).map(|it| it.player)
}

pub(super) fn index_of(world: &World, object: &Handle) -> Answer<usize> {
    let index = owner(world, object).and_then(|id| world.players.iter().position(|it| it.id == id));
    index.ok_or_else(|| format!("`{}` is no player; give one of `world.players`", object.name))
}

fn player<'a>(world: &'a World, object: &Handle) -> Answer<&'a Player> {
    Ok(&world.players[index_of(world, object)?])
}

/// The player whom this call is about, or else the first.
pub(super) fn addressee(world: &World) -> &Player {
    world.players.iter().find(|it| Some(it.id) == world.addressed).unwrap_or(&world.players[0])
}

/// The same, or else all of them.
pub(super) fn addressees(players: &mut [Player], addressed: Option<PlayerId>) -> impl Iterator<Item = &mut Player> {
    players.iter_mut().filter(move |it| addressed.is_none_or(|id| id == it.id))
}

pub(super) fn register(api: &Api) -> mlua::Result<()> {
    // The runtime calls this before each use of `camera`, `hud` and `input`.
    api.function("host.address", |world, (object, is_named): (Option<Handle>, bool)| {
        world.addressed = match object {
            Some(object) if is_named => Some(player(world, &object)?.id),
            _ => object.filter(|_| world.players.len() > 1).and_then(|object| owner(world, &object)),
        };
        Ok(())
    })?;
    api.value("world.players", |world| handles(world, world.players.iter().filter_map(Player::body)))?;
    api.value("players.count", |world| world.players.len())?;
    api.function("players.number", |world, object: Option<Handle>| {
        let id =
            object.and_then(|object| crate::actors::controller(&world.scene, *world.scene.live.get(&object.order)?));
        Ok(id.map(PlayerId::number))
    })?;
    api.function("players.with_number", |World { scene, players, .. }, number: f64| {
        Ok(players.iter().find(|it| it.id.number() as f64 == number).and_then(|it| scene.handle(it.body()?)))
    })?;
    api.function("players.nearest", |World { scene, players, .. }, Vector(point)| {
        let distance_m = |&id: &_| feet(scene, id).distance(point);
        let living = players.iter().filter_map(|it| it.living_body(scene));
        let nearest = living.min_by(|a, b| distance_m(a).total_cmp(&distance_m(b))).or(players[0].body());
        Ok(nearest.and_then(|id| scene.handle(id)))
    })?;
    api.function("players.team", |world, object: Handle| Ok(player(world, &object)?.team(&world.scene)))?;
    api.function("players.color", |world, object: Handle| Ok(Vector(player(world, &object)?.color(&world.scene))))?;
    api.function("players.knows_of", |world, (object, rival): (Handle, Handle)| {
        Ok(!awareness::is_unaware_of(&world.scene, live(world, &object)?, live(world, &rival)?))
    })?;
    register_watches(api)?;
    register_lives(api)?;
    register_bots(api)
}

/// For `players.wait_near`. A waiting script costs one distance a tick here, and no call.
fn register_watches(api: &Api) -> mlua::Result<()> {
    let watches = Rc::<RefCell<Vec<(u64, u64, f32)>>>::default();
    let shared = watches.clone();
    api.action("host.watch", move |_, (object, Number(within_m), ticket): (Handle, Number, u64)| {
        shared.borrow_mut().push((ticket, object.order, within_m));
    })?;
    api.function("host.take_approached", move |World { scene, .. }, ()| {
        let places: Vec<_> = player_bodies(scene).map(|id| feet(scene, id)).collect();
        let is_over = |&mut (_, order, within_m): &mut (u64, u64, f32)| {
            let at = scene.live.get(&order).map(|&id| scene.pose(id).position);
            at.is_none_or(|at| places.iter().any(|place| place.distance(at) <= within_m))
        };
        let tickets: Vec<u64> = watches.borrow_mut().extract_if(.., is_over).map(|watch| watch.0).collect();
        Ok((!tickets.is_empty()).then_some(tickets))
    })
}

fn register_lives(api: &Api) -> mlua::Result<()> {
    api.function("players.attacker", |world, object: Handle| {
        let last = health::last_attack(&world.scene, live(world, &object)?);
        Ok(last.map(|it| (world.scene.handle(it.attacker), it.is_takedown)).unzip())
    })?;
    api.function("players.keep_out", |world, (object, is_kept_out): (Handle, Option<bool>)| {
        let index = index_of(world, &object)?;
        world.players[index].is_kept_out = is_kept_out != Some(false);
        Ok(())
    })?;
    api.function("players.respawn", |world, (object, is_at_own_start): (Handle, Option<bool>)| {
        raw::charge(JOIN_COST / 10);
        let index = index_of(world, &object)?;
        if is_at_own_start == Some(true) {
            let World { scene, physics, players, .. } = world;
            let start = players[index].start(scene).pose(scene);
            respawn::respawn(&mut players[index], scene, physics, Some(start));
        } else {
            deaths::revive(world, index);
        }
        Ok(())
    })
}

fn register_bots(api: &Api) -> mlua::Result<()> {
    api.function("players.is_bot", |world, object: Handle| Ok(player(world, &object)?.is_bot()))?;
    api.function("players.add_bot", |world, ()| {
        raw::charge(JOIN_COST);
        let free = (1..MOST_PLAYERS).map(PlayerId).find(|&id| world.player(id).is_none());
        let joined = free.filter(|&id| joining::join(world, id, true));
        Ok(joined.and_then(|id| world.scene.handle(world.player(id)?.body()?)))
    })?;
    api.function("players.remove_bot", |world, object: Handle| {
        let id = bot(world, &object)?.id;
        joining::leave(world, id);
        Ok(())
    })?;
    type Controls = (Handle, Vector, Option<Vector>, Option<Vec<String>>);
    api.function("players.drive", |world, (object, Vector(stick), look, held): Controls| {
        let level = world.scene.level().clone();
        let held = held.iter().flatten().map(|name| Buttons::find(name, &level)).collect::<Answer<Buttons>>()?;
        let (move_stick, look_stick) = (stick.truncate(), look.map_or(glam::Vec2::ZERO, |look| look.0.truncate()));
        bot(world, &object)?.bot_input =
            Some(Input { move_stick, look_stick, held, aim_assist: 1.0, ..Input::default() });
        Ok(())
    })
}

fn bot<'a>(world: &'a mut World, object: &Handle) -> Answer<&'a mut Player> {
    let index = index_of(world, object)?;
    let fault = || format!("a person plays `{}`; check `players.is_bot` first", object.name);
    Some(&mut world.players[index]).filter(|it| it.is_bot()).ok_or_else(fault)
}

//! `game` and `input`.

use super::{Answer, Api, live};
use crate::actors::{feet, ground};
use crate::assets::PreparedLevel;
use crate::base::input::Buttons;
use crate::base::{Handle, PlayerId};
use crate::player::respawn::Spot;
use crate::rules::components::set_player;
use crate::rules::transitions::{finish, request};
use crate::scene::place::Place;
use crate::script::values::Vector;
use crate::world::{Transition, World};
use aeolus_core::Pose;

pub(super) fn register(api: &Api) -> mlua::Result<()> {
    api.value("game.level", |world| world.scene.level().name.clone())?;
    api.action("game.win", |world, ()| finish(world, true))?;
    api.action("game.lose", |world, ()| finish(world, false))?;
    api.value("game.restored", |world| world.progress.is_restored)?;
    api.action("game.checkpoint", |world, given: Option<Vector>| {
        let (scene, physics) = (&world.scene, &world.physics);
        let Some(body) = world.players[0].body() else { return };
        let feet = match given {
            Some(Vector(position)) => {
                ground::place_over_floor(scene, physics, Pose { position, ..Pose::default() }, Some(body))
            }
            None => Place::at(scene, feet(scene, body), ground::support(scene, physics, body)),
        };
        request(
            &mut world.progress,
            Transition::Checkpoint(if given.is_some() { Spot::Chosen(feet) } else { Spot::Own(feet) }),
        );
    })?;
    api.function("game.set_player", |world, object: Handle| set_player(world, PlayerId::FIRST, live(world, &object)?))?;
    api.function("game.load_level", |world, name: String| {
        if !matches!(world.progress.transition, Some(Transition::NextLevel(_))) {
            let level = world.scene.level().load_other(&name).map_err(|problems| {
                format!("level `{name}` cannot be loaded: {}", problems.last().map_or("", |problem| &problem.message))
            })?;
            request(&mut world.progress, Transition::NextLevel(PreparedLevel::new(level)));
        }
        Ok(())
    })?;

    api.value("input.move", |world| Vector(world.players[0].input.move_stick.extend(0.0)))?;
    api.value("input.look", |world| Vector(world.players[0].input.look_stick.extend(0.0)))?;
    api.value("input.mouse", |world| Vector(world.players[0].input.mouse.extend(0.0)))?;
    api.function("input.held", |world, name: String| is_among(world, &name, world.players[0].input.held))?;
    api.function("input.pressed", |world, name: String| is_among(world, &name, world.players[0].input.pressed))?;
    api.function("input.released", |world, name: String| is_among(world, &name, world.players[0].released()))
}

fn is_among(world: &World, name: &str, buttons: Buttons) -> Answer<bool> {
    Ok(buttons.contains(Buttons::find(name, world.scene.level())?))
}

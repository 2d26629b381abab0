//! `game` and `input`.

use super::players::{addressee, index_of};
use super::{Answer, Api, live};
use crate::actors::{feet, ground};
use crate::assets::PreparedLevel;
use crate::base::Handle;
use crate::base::input::Buttons;
use crate::player::Player;
use crate::player::respawn::Spot;
use crate::rules::components::set_player;
use crate::rules::transitions::{finish, request};
use crate::scene::place::Place;
use crate::script::places::Target;
use crate::script::values::Vector;
use crate::world::{Transition, World};
use aeolus_core::Pose;

pub(super) fn register(api: &Api) -> mlua::Result<()> {
    api.value("game.level", |world| world.scene.level().name.clone())?;
    api.action("game.win", |world, ()| finish(world, true))?;
    api.action("game.lose", |world, ()| finish(world, false))?;
    api.value("game.restored", |world| world.progress.is_restored)?;
    api.function("game.checkpoint", |world, given: Option<Target>| {
        let (scene, physics) = (&world.scene, &world.physics);
        let (player, position) = match given {
            Some(Target::Object(object)) => (&world.players[index_of(world, &object)?], None),
            Some(Target::Point(Vector(position))) => (first_living(world), Some(position)),
            Some(Target::Place(place)) => (first_living(world), Some(place.position(scene))),
            None => (first_living(world), None),
        };
        let Some(body) = player.body() else { return Ok(()) };
        let spot = match position {
            Some(position) => {
                Spot::Chosen(ground::place_over_floor(scene, physics, Pose { position, ..Pose::default() }, Some(body)))
            }
            None => Spot::Own(Place::at(scene, feet(scene, body), ground::support(scene, physics, body))),
        };
        let id = player.id;
        request(&mut world.progress, Transition::Checkpoint(id, spot));
        Ok(())
    })?;
    api.function("game.set_player", |world, (object, player): (Handle, Option<Handle>)| {
        let index = player.map_or(Ok(0), |player| index_of(world, &player))?;
        set_player(world, world.players[index].id, live(world, &object)?)
    })?;
    api.function("game.load_level", |world, name: String| {
        if !matches!(world.progress.transition, Some(Transition::NextLevel(_))) {
            let level = world.scene.level().load_other(&name).map_err(|problems| {
                format!("level `{name}` cannot be loaded: {}", problems.last().map_or("", |problem| &problem.message))
            })?;
            request(&mut world.progress, Transition::NextLevel(PreparedLevel::new(level)));
        }
        Ok(())
    })?;

    api.value("input.move", |world| Vector(addressee(world).input.move_stick.extend(0.0)))?;
    api.value("input.look", |world| Vector(addressee(world).input.look_stick.extend(0.0)))?;
    api.value("input.mouse", |world| Vector(addressee(world).input.mouse.extend(0.0)))?;
    api.function("input.held", |world, name: String| is_among(world, &name, addressee(world).input.held))?;
    api.function("input.pressed", |world, name: String| is_among(world, &name, addressee(world).input.pressed))?;
    api.function("input.released", |world, name: String| is_among(world, &name, addressee(world).released()))
}

fn first_living(world: &World) -> &Player {
    world.players.iter().find(|it| it.living_body(&world.scene).is_some()).unwrap_or(&world.players[0])
}

fn is_among(world: &World, name: &str, buttons: Buttons) -> Answer<bool> {
    Ok(buttons.contains(Buttons::find(name, world.scene.level())?))
}

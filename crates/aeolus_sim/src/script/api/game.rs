//! `game` and `input`.

use super::{Answer, Api, live};
use crate::script::values::{Handle, Vector};
use crate::world::World;
use crate::{Buttons, PreparedLevel};

pub(super) fn register(api: &Api) -> mlua::Result<()> {
    api.value("game.level", |world| world.stage.level().name.clone())?;
    api.function("game.win", |world, ()| {
        world.finish(true);
        Ok(())
    })?;
    api.function("game.lose", |world, ()| {
        world.finish(false);
        Ok(())
    })?;
    api.value("game.restored", |world| world.is_restored)?;
    api.function("game.checkpoint", |world, feet: Option<Vector>| {
        world.next_checkpoint = feet.map(|feet| feet.0).or(world.player.map(|player| world.feet(player)));
        Ok(())
    })?;
    api.function("game.set_player", |world, object: Handle| world.set_player(live(world, &object)?))?;
    api.function("game.load_level", |world, name: String| {
        // The first call in a tick wins, so that a loop of them loads one level.
        if world.next_stage.is_none() {
            let describe = |problems: Vec<aeolus_level::Problem>| {
                problems
                    .last()
                    .map(|problem| format!("level `{name}` cannot be loaded: {}", problem.message))
                    .unwrap_or_default()
            };
            world.next_stage = Some(PreparedLevel::new(world.stage.level().load_other(&name).map_err(describe)?));
        }
        Ok(())
    })?;

    api.value("input.move", |world| Vector(world.input.move_stick.extend(0.0)))?;
    api.value("input.look", |world| Vector(world.input.look_stick.extend(0.0)))?;
    api.value("input.mouse", |world| Vector(world.input.mouse.extend(0.0)))?;
    api.function("input.held", |world, name: String| Ok(world.input.held.contains(button(world, &name)?)))?;
    api.function("input.pressed", |world, name: String| Ok(world.input.pressed.contains(button(world, &name)?)))?;
    api.function("input.released", |world, name: String| {
        Ok(world.input_before.held.difference(world.input.held).contains(button(world, &name)?))
    })
}

fn button(world: &World, name: &str) -> Answer<Buttons> {
    Buttons::find(name, world.stage.level())
}

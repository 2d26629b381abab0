//! `conversation`, and `game.item`.

use super::players::index_of;
use super::{Answer, Api};
use crate::base::Handle;
use crate::base::event::Event;
use crate::player::talk::{self, Beat};
use crate::script::raw;
use crate::script::values::{Number, Settings};
use crate::world::World;
use mlua::LuaString;

/// So that an endless loop shows a thousand lines at most.
const BEAT_COST: i64 = 20_000;
const LONGEST_TEXT_CHARS: usize = 1000;
const MOST_OPTIONS: usize = 32;

fn cut(text: &LuaString) -> String {
    text.to_string_lossy().chars().take(LONGEST_TEXT_CHARS).collect()
}

/// Returns the player's number.
fn begin(world: &mut World, player: &Handle, partner: Option<Handle>, beat: Beat) -> Answer<usize> {
    raw::charge(BEAT_COST);
    let (index, partner) = (index_of(world, player)?, partner.and_then(|it| world.scene.live.get(&it.order).copied()));
    talk::begin(&mut world.players[index], &world.scene, partner, beat);
    Ok(world.players[index].id.number())
}

pub(super) fn register(api: &Api) -> mlua::Result<()> {
    type Line = (Handle, Option<Handle>, LuaString, LuaString, Option<LuaString>, Option<bool>);
    api.function("conversation.line", |world, (player, partner, speaker, text, id, is_own): Line| {
        let (speaker, text, id) = (cut(&speaker), cut(&text), id.as_ref().map(cut).unwrap_or_default());
        let beat = Beat::Line { speaker: speaker.clone(), text: text.clone(), is_own: is_own == Some(true) };
        begin(world, &player, partner, beat).map(|player| world.scene.emit(Event::Line { speaker, id, text, player }))
    })?;
    api.function("conversation.ask", |world, (player, partner, options): (Handle, Option<Handle>, Vec<LuaString>)| {
        if !(1..=MOST_OPTIONS).contains(&options.len()) {
            return Err(format!("{} options are offered at once; offer from 1 to {MOST_OPTIONS}", options.len()));
        }
        let options: Vec<String> = options.iter().map(cut).collect();
        let beat = Beat::Options(options.clone());
        begin(world, &player, partner, beat).map(|player| world.scene.emit(Event::Choice { options, player }))
    })?;
    api.function(
        "conversation.pause",
        |world, (player, partner, Number(seconds)): (Handle, Option<Handle>, Number)| {
            begin(world, &player, partner, Beat::Pause { seconds }).map(drop)
        },
    )?;
    api.function("conversation.answer", |world, player: Handle| {
        let index = index_of(world, &player)?;
        Ok(world.players[index].talk.as_mut().and_then(|talk| talk.take_answer(&world.scene)))
    })?;
    api.function("conversation.is_on", |world, player: Handle| {
        Ok(index_of(world, &player).is_ok_and(|index| world.players[index].talk.is_some()))
    })?;
    api.function("conversation.finish", |world, player: Handle| {
        index_of(world, &player).map(|index| talk::finish(&mut world.players[index]))
    })?;
    api.value("conversation.files", |world| {
        world
            .scene
            .prepared
            .scripts
            .names()
            .filter(|name| name.ends_with(".yarn"))
            .map(str::to_owned)
            .collect::<Vec<_>>()
    })?;
    api.function("game.item", |world, name: String| {
        Ok(world.scene.level().item(&name).map(|item| Settings(item.settings.clone())))
    })
}

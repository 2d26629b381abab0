//! One bot's game, for a caller who has checks of their own to make on every tick.

use crate::bot::Bot;
use crate::knowledge::Knowledge;
use crate::level_info::LevelInfo;
use crate::life::History;
use aeolus_sim::{Event, Input, PreparedLevel, Sim};

/// A tick that a bot has played.
#[non_exhaustive]
pub struct Played<'a> {
    /// The game after it.
    pub sim: &'a Sim,
    /// What the bot did in it.
    pub input: Input,
    /// What happened in it.
    pub events: &'a [Event],
}

/// What the bot is to do in the next tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Next {
    /// Play on.
    Play,
    /// Touch nothing.
    LetGo,
    /// End the game.
    Stop,
}

/// Has a bot that can be hurt play a level from its start, until the level ends or `on_tick` stops it. With an
/// even `seed` it follows the markers, and with an odd one it explores.
pub fn watch(level: &PreparedLevel, seed: u32, mut on_tick: impl FnMut(Played) -> Next) {
    let infos = LevelInfo::all(std::slice::from_ref(level));
    let life = History::new(None, false).relive(&infos[0], 0);
    let bot = Bot::take_over(life, Knowledge::default(), seed);
    let (mut bot, mut next) = (if seed.is_multiple_of(2) { bot } else { bot.exploring() }, Next::Play);
    while next != Next::Stop {
        let news = if next == Next::Play { bot.step() } else { bot.rest() };
        next = on_tick(Played { sim: &bot.life.sim, input: news.input, events: &news.events });
        if news.is_over {
            return;
        }
    }
}

//! A bot that is out to win: it follows the markers, and does what a lesson asks.

use super::goal::{Goal, Maneuver};
use super::task::Task;
use super::{Behavior, Bot};
use crate::input_writer::InputWriter;
use crate::intent::Intent;
use crate::knowledge::Knowledge;
use crate::level_info::LevelInfo;
use crate::life::Life;
use aeolus_sim::{Buttons, Content, CoverHeight, CoverSpot, Mode, PlayerId, SimOptions, TICKS_PER_SECOND};
use glam::Vec3;

/// It gives up after this long with no new checkpoint or level.
const PATIENCE_TICKS: u64 = 5 * 60 * 60;
const READ_EVERY_TICKS: u64 = 15;
const TRY_LESSON_TICKS: u64 = 45;
const SKIP_LESSON_TICKS: u64 = 10 * 60;

/// A game, played to its win.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Walkthrough {
    /// The contents of its input file.
    pub input: String,
    /// How long it takes.
    pub seconds: f32,
    /// How often the player died or fell on the way.
    pub setbacks: u32,
    /// How many faults of the camera or of scripts it meets.
    pub faults: usize,
}

/// How far a bot got that did not win.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Standstill {
    /// The name of its last level.
    pub level: String,
    /// Where it was in the end.
    pub feet: Vec3,
    /// What the screen said then, such as the objective.
    pub texts: Vec<String>,
    /// How many checkpoints and levels it had come to.
    pub milestones: u32,
}

/// The step of a lesson that is on the screen.
#[derive(Default)]
struct Lesson {
    text: String,
    since: u64,
    buttons: Buttons,
}

impl Lesson {
    fn read(&mut self, life: &Life) {
        let texts: Vec<String> = shown_texts(life).into_iter().filter(|text| text.contains('{')).collect();
        let text =
            texts.first().filter(|_| texts.iter().any(|text| text.contains("{skip}"))).cloned().unwrap_or_default();
        if text != self.text {
            let named = Buttons::named(life.info.prepared.level()).filter(|it| text.contains(&format!("{{{}}}", it.0)));
            *self = Self {
                buttons: named.map(|it| it.1).collect::<Buttons>() - Buttons::SKIP - Buttons::COVER - Buttons::USE,
                since: life.ticks(),
                text,
            };
        }
    }

    /// Adds its buttons to what the bot does anyway.
    fn obey(&self, intent: Intent, tick: u64) -> Intent {
        let age = if self.text.is_empty() { 0 } else { tick - self.since };
        intent
            .holding(self.buttons, age > TRY_LESSON_TICKS && age % 90 > 45)
            .pressing(Buttons::SKIP, age > 0 && age.is_multiple_of(SKIP_LESSON_TICKS))
    }
}

impl<'a> Bot<'a> {
    /// A walkthrough should show a vault, where a bot would jump.
    fn vault_what_is_in_the_way(&mut self) {
        let (player, goal) = (self.life.player, self.behavior.task.as_ref().map(|task| task.goal));
        let Some(goal) = goal.filter(|it| it.maneuver != Maneuver::Cover && player.mode == Mode::Walk) else { return };
        let is_in_the_way =
            |spot: &CoverSpot| spot.height == CoverHeight::Low && (goal.to - spot.wall).dot(spot.normal) < 0.0;
        let offer = self.life.sim.view(PlayerId::FIRST).and_then(|view| view.cover_hints().offer);
        if let Some(spot) = offer.filter(is_in_the_way) {
            let goal = Goal::new(Maneuver::Cover, spot.feet + spot.normal * 0.3, spot.wall);
            self.behavior.plan.clear();
            self.behavior.task = Some(Task::new(goal, &mut self.life.world(), player.position));
        }
    }

    /// `knowledge` is what is known of each level.
    pub fn play_to_win(
        infos: &'a [LevelInfo],
        knowledge: &[Knowledge],
        seed: u32,
        most_ticks: u64,
    ) -> Result<Walkthrough, Standstill> {
        let mut bot = Self::new(infos.first().ok_or_else(Standstill::default)?, 1, 2, seed);
        bot.life = Life::new(&infos[0], SimOptions::default(), None);
        bot.life.input_writer = Some(InputWriter::default());
        bot.knowledge = knowledge[0].clone();
        bot.lists_findings = false;
        let (mut lesson, mut has_vaulted) = (Lesson::default(), false);
        let (mut setbacks, mut faults, mut progress_on, mut milestones) = (0, 0, 0, 0);
        while bot.life.sim.has_won().is_none() && bot.life.ticks() < most_ticks.min(progress_on + PATIENCE_TICKS) {
            let tick = bot.life.ticks();
            if tick.is_multiple_of(READ_EVERY_TICKS) {
                lesson.read(&bot.life);
            }
            has_vaulted |= bot.life.player.mode == Mode::Vault;
            bot.behavior.targets.is_out_to_win = true;
            if !has_vaulted && tick.is_multiple_of(READ_EVERY_TICKS) {
                bot.vault_what_is_in_the_way();
            }
            let intent = lesson.obey(bot.decide(), tick);
            let news = bot.life.tick(intent);
            setbacks += u32::from(news.has_respawned);
            faults += news.symptoms.len();
            progress_on = if news.has_saved || news.is_over { tick } else { progress_on };
            milestones += u32::from(news.has_saved || news.is_over);
            if news.is_over {
                let index = infos.iter().position(|info| info.prepared.level().name == bot.life.sim.level().name);
                let Some(index) = index else { break };
                bot.life.info = &infos[index];
                bot.knowledge = knowledge[index].clone();
                bot.behavior = Behavior::default();
            } else {
                bot.learn_from(news);
            }
        }
        let Some(InputWriter { text, ticks, .. }) =
            bot.life.input_writer.take_if(|_| bot.life.sim.has_won() == Some(true))
        else {
            let level = bot.life.sim.level().name.clone();
            return Err(Standstill {
                level,
                feet: bot.life.player.position,
                texts: shown_texts(&bot.life),
                milestones,
            });
        };
        Ok(Walkthrough { input: text, seconds: ticks as f32 / TICKS_PER_SECOND as f32, setbacks, faults })
    }
}

fn shown_texts(life: &Life) -> Vec<String> {
    let widgets = life.world().widgets().into_iter();
    widgets.filter_map(|it| if let Content::Text(text) = it.content { Some(text) } else { None }).collect()
}

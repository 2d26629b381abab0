//! A bot that takes over a life to settle one question: it walks a route, plays on, or tries all that there is.

use super::goal::{Goal, Maneuver};
use super::planner::Planner;
use super::{Bot, Lead};
use crate::intent::Intent;
use crate::knowledge::Knowledge;
use crate::level_info::flat;
use crate::life::{Life, TickReport};
use glam::{Vec3, Vec3Swizzles};
use std::collections::{BTreeSet, VecDeque};

/// How wide a berth is given to what is shunned. A pickup is taken from 1.3 m.
const PICKUP_BERTH_M: f32 = 1.9;
const VOLUME_BERTH_M: f32 = 0.7;
/// Anything that needs more cannot be walked round.
const WIDEST_BERTH_M: f32 = 4.0;
/// With nothing new to make for in this long, all has been tried.
const IDLE_TICKS: u64 = 12 * 60;

/// How far a thorough bot has got.
#[derive(Default)]
pub struct Search {
    /// How often it has tried everything.
    pub rounds: u8,
    idle_ticks: u64,
}

impl<'a> Bot<'a> {
    /// One that follows the markers.
    pub fn take_over(life: Life<'a>, knowledge: Knowledge, seed: u32) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed.into());
        let mut bot = Self::living(life, 0, 2, Planner::new(rng.fork()), rng);
        bot.knowledge = knowledge;
        bot.lists_findings = false;
        bot
    }

    /// It goes for whatever is new instead, and shoots at whatever can break.
    pub fn exploring(mut self) -> Self {
        self.number = 1;
        self
    }

    /// It keeps away from these of the level's objects, and does not shoot at them.
    pub fn shunning(mut self, shunned: BTreeSet<usize>) -> Self {
        self.behavior.targets.shunned = shunned;
        self
    }

    /// From now on it does only this.
    pub fn lead_along(&mut self, route: VecDeque<Goal>) {
        self.behavior.is_led = true;
        self.behavior.plan = route;
    }

    /// Whether it has come to the end of its route, or has lost it.
    pub fn is_idle(&self) -> bool {
        self.behavior.task.is_none() && self.behavior.plan.is_empty()
    }

    pub fn step(&mut self) -> TickReport {
        let intent = self.decide();
        self.act(self.steer_clear(intent))
    }

    /// A tick with its hands off the controls.
    pub fn rest(&mut self) -> TickReport {
        self.act(Intent::default())
    }

    fn act(&mut self, intent: Intent) -> TickReport {
        let news = self.life.tick(intent);
        self.note_leads(&news);
        self.learn_from(news.clone());
        self.knowledge.news.clear();
        news
    }

    /// A tick of going to every trigger, piece and enemy in turn.
    pub fn step_thoroughly(&mut self, search: &mut Search) -> TickReport {
        self.behavior.targets.is_thorough = true;
        let news = self.step();
        let is_new = |goal: &Goal| match goal.maneuver {
            Maneuver::Touch(id) | Maneuver::Ride(id) => !self.behavior.targets.has_tried(id),
            _ => false,
        };
        let is_busy = self.behavior.task.iter().map(|task| &task.goal).chain(&self.behavior.plan).any(is_new);
        search.idle_ticks = if is_busy { 0 } else { search.idle_ticks + 1 };
        if search.idle_ticks > IDLE_TICKS {
            *search = Search { rounds: search.rounds.saturating_add(1), idle_ticks: 0 };
            self.behavior.targets.forget_tries();
        }
        news
    }

    pub fn take_leads(&mut self) -> Vec<Lead> {
        std::mem::take(&mut self.leads.new)
    }

    fn steer_clear(&self, mut intent: Intent) -> Intent {
        let (targets, feet, world) = (&self.behavior.targets, self.life.player.position, self.life.world());
        let shunned = targets.actors.iter().filter(|it| targets.is_shunned(it) && !it.is_usable && !it.is_character);
        for thing in shunned.filter_map(|it| world.thing(it.id)) {
            let [low, high] = thing.bounds;
            let berth_m =
                (high - low).xz().length() / 2.0 + if thing.is_volume { VOLUME_BERTH_M } else { PICKUP_BERTH_M };
            let (toward, distance_m) = flat(thing.center() - feet).normalize_and_length();
            let is_level = (low.y - 3.0..high.y + 1.0).contains(&feet.y);
            if is_level && berth_m <= WIDEST_BERTH_M && distance_m < berth_m + 0.8 && intent.way.dot(toward) > 0.0 {
                let round = toward.cross(Vec3::Y);
                let aside = round * round.dot(intent.way).signum() - toward * (berth_m + 0.3 - distance_m).max(0.0);
                intent.way = aside.normalize_or_zero() * intent.way.length();
            }
        }
        intent
    }
}

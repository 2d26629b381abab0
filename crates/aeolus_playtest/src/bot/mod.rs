//! One bot: its lives, and who has the controls in each tick.

mod climbing;
mod errands;
mod escape;
mod fighting;
mod flying;
mod goal;
mod leads;
mod outlook;
mod planner;
mod probes;
mod reach;
mod riding;
mod targets;
mod task;
mod trap;
mod winning;

pub use errands::Search;
pub use goal::Goal;
pub use leads::{Lead, Suspicion};
pub use outlook::{Obstacle, Outlook, RESTLESS_TICKS, Trust, Why, last_outlook, outlook};
pub use reach::{GoalCache, Moves, Reach, Via};
pub use trap::LARGEST_PIT_M2;
pub use winning::{Standstill, Walkthrough};

use crate::finding::{Fault, Finding, MOST_OF_A_KIND, Symptom};
use crate::intent::Intent;
use crate::knowledge::{Fact, Knowledge};
use crate::level_info::LevelInfo;
use crate::life::{Life, TickReport};
use crate::reruns;
use aeolus_level::Kind;
use aeolus_sim::{Buttons, Mode, SimOptions};
use fastrand::Rng;
use goal::Maneuver;
use std::collections::VecDeque;
use task::{Step, Task};

/// A life ends once it has found nothing new for this long.
const BORED_TICKS: u64 = 90 * 60;
const LONGEST_LIFE_TICKS: u64 = 900 * 60;
/// After this share of the time, lives also begin at the checkpoints that nobody has reached.
const PATIENT_SHARE: f32 = 0.25;
const ITEM_EVERY_TICKS: u64 = 120;

pub struct Bot<'a> {
    pub knowledge: Knowledge,
    pub findings: Vec<(Symptom, Finding)>,
    pub leads: leads::Leads,
    pub life: Life<'a>,
    /// Among the bots of its level.
    number: usize,
    bots_a_level: usize,
    lives: usize,
    lists_findings: bool,
    rng: Rng,
    planner: planner::Planner,
    behavior: Behavior,
}

/// What lasts for one life.
#[derive(Default)]
struct Behavior {
    /// The checkpoint that it began in without having walked there.
    spawn_checkpoint: Option<usize>,
    /// The one that it last entered.
    checkpoint: Option<usize>,
    last_news_on: u64,
    /// It walks a route that it was given, and does nothing else.
    is_led: bool,
    setbacks: leads::Setbacks,
    plan: VecDeque<Goal>,
    task: Option<Task>,
    targets: targets::Targets,
    fighter: fighting::Fighter,
    pilot: flying::Pilot,
    trap: trap::Trap,
}

impl<'a> Bot<'a> {
    pub fn new(info: &'a LevelInfo, number: usize, bots_a_level: usize, seed: u32) -> Self {
        let mut rng = Rng::with_seed(u64::from(seed) << 8 | number as u64);
        let planner = planner::Planner::new(rng.fork());
        let life = Life::new(info, Self::options(info, number, &mut rng), None);
        Self::living(life, number, bots_a_level, planner, rng)
    }

    fn living(life: Life<'a>, number: usize, bots_a_level: usize, planner: planner::Planner, rng: Rng) -> Self {
        let (knowledge, findings, leads, behavior) = Default::default();
        Self {
            knowledge,
            findings,
            leads,
            number,
            bots_a_level,
            lives: 0,
            lists_findings: true,
            rng,
            planner,
            life,
            behavior,
        }
    }

    /// Most take no damage, so that what is behind the guards is played too.
    fn options(info: &LevelInfo, number: usize, rng: &mut Rng) -> SimOptions {
        let mut options = SimOptions::default();
        options.seed = rng.u32(..1000);
        options.players = info.players;
        options.is_invulnerable = number % 3 != 1;
        options
    }

    /// `share` of the whole playtest is over.
    pub fn play(&mut self, ticks: u64, share: f32) {
        let (number, info) = (self.number, self.life.info);
        let is_due = |index: &usize| {
            !self.knowledge.begun.contains(index)
                && (share >= PATIENT_SHARE || self.knowledge.saves.contains_key(index))
        };
        // The first bot is left to play on from the start.
        let mut own = (0..info.checkpoints.len()).filter(|place| place % (self.bots_a_level - 1) + 1 == number);
        if let Some(place) =
            own.find(|&place| is_due(&info.checkpoints[place].index)).filter(|_| self.life.ticks() > 600)
        {
            self.take_stock();
            self.begin(Some(place));
        }
        for _ in 0..ticks {
            let intent = self.decide();
            let news = self.life.tick(intent);
            let has_ended = news.is_over;
            self.note_leads(&news);
            let is_over = self.learn_from(news);
            let age = self.life.ticks();
            if is_over || age > self.behavior.last_news_on + BORED_TICKS || age > LONGEST_LIFE_TICKS {
                if !has_ended {
                    self.take_stock();
                }
                let is_open = |place: &usize| self.knowledge.begun.contains(&info.checkpoints[*place].index);
                let open: Vec<usize> = (0..info.checkpoints.len()).filter(is_open).collect();
                self.begin(open.get((number + self.lives) % (open.len() + 1)).copied());
            }
        }
    }

    /// At one of the level's checkpoints, as a bot saved it if any has; or at the start.
    fn begin(&mut self, place: Option<usize>) {
        let (info, mut options) = (self.life.info, Self::options(self.life.info, self.number, &mut self.rng));
        let checkpoint = place.map(|place| info.checkpoints[place]);
        let saved = checkpoint.and_then(|it| self.knowledge.saves.get(&it.index));
        let unreached = checkpoint.filter(|_| saved.is_none());
        options.spawn = unreached.map(|it| it.start);
        self.life = Life::new(info, options, saved);
        self.lives += 1;
        self.behavior = Behavior { spawn_checkpoint: unreached.map(|it| it.index), ..Behavior::default() };
        if let Some(checkpoint) = checkpoint {
            self.knowledge.learn(Fact::Began(checkpoint.index));
        }
    }

    fn decide(&mut self) -> Intent {
        let mut intent = self.choose_move();
        if self.life.ticks().is_multiple_of(ITEM_EVERY_TICKS) {
            let is_hurt = self.life.world().health_share() < 0.5;
            let mut useful = self.life.sim.carried();
            useful.retain(|(_, item, _)| item.is_usable && (is_hurt || item.settings.get("opens").is_some()));
            intent.input.item = self.rng.choice(useful).map_or(0, |it| it.0);
        }
        intent
    }

    fn choose_move(&mut self) -> Intent {
        let (behavior, player, tick) = (&mut self.behavior, self.life.player, self.life.ticks());
        let mut world = self.life.world();
        if let Some(options) = world.options() {
            behavior.last_news_on += 1;
            // One that is watched lets the lines be read.
            let mut intent =
                Intent::default().pressing(Buttons::SKIP, !behavior.targets.is_out_to_win && self.rng.u32(..20) == 0);
            intent.input.choice =
                if options > 0 && self.rng.u32(..40) == 0 { self.rng.u8(1..=options as u8) } else { 0 };
            return intent;
        } else if world.take().is_cutscene || player.mode == Mode::Dead {
            behavior.last_news_on += 1;
            return Intent::default().pressing(Buttons::JUMP, self.rng.u32(..600) == 0);
        }
        // One who was put down at a checkpoint has the first objectives, which may be behind a door.
        behavior.targets.follows_markers =
            self.number.is_multiple_of(3) && behavior.spawn_checkpoint.is_none() && !behavior.targets.is_thorough;
        behavior.targets.refresh(&world, tick, false);
        if player.mode == Mode::Fly {
            behavior.task = None;
            behavior.plan.clear();
            return behavior.pilot.fly(
                &world,
                self.life.info,
                &mut behavior.targets,
                &self.knowledge,
                tick,
                &mut self.rng,
            );
        }
        behavior.pilot = Default::default();
        let is_free =
            !behavior.is_led && player.mode == Mode::Walk && behavior.task.as_ref().is_none_or(Task::can_wait);
        let is_vandal = self.number % 2 == 1 && !behavior.targets.is_out_to_win;
        if is_free && let Some(intent) = behavior.fighter.fight(&world, &behavior.targets, tick, is_vandal) {
            return intent;
        }
        if let Some(task) = &mut behavior.task {
            let goal = task.goal;
            match task.step(&mut world, &player, &self.knowledge, &mut self.rng) {
                Step::Go(intent) => return intent,
                Step::Ended { has_acted } => {
                    let landing = Some(player.position).filter(|_| has_acted && goal.is_a_move());
                    self.knowledge.learn(Fact::Tried(goal.key, landing));
                    behavior.targets.note_try(&goal, tick);
                    behavior.trap.note_try(&goal);
                    let is_on_course =
                        landing.zip(goal.expected).is_some_and(|(it, expected)| it.distance(expected) < 2.0);
                    behavior.plan.retain(|_| is_on_course);
                    behavior.task = None;
                }
            }
        }
        let is_free = matches!(player.mode, Mode::Walk | Mode::Swim)
            || player.mode == Mode::Air && player.velocity.length() < 0.5;
        if matches!(player.mode, Mode::Hang | Mode::Ladder) {
            return climbing::let_go(tick);
        } else if !is_free {
            return Intent::default().pressing(Buttons::COVER, player.mode == Mode::Cover && tick % 10 == 0);
        }
        if behavior.plan.is_empty() && behavior.is_led {
            return Intent::default();
        } else if behavior.plan.is_empty() {
            behavior.targets.refresh(&world, tick, true);
            behavior.plan =
                self.planner.plan(&mut world, &self.life, &self.knowledge, &behavior.targets, &mut behavior.trap);
        }
        let goal =
            behavior.plan.pop_front().unwrap_or_else(|| Goal::new(Maneuver::Flail, player.position, player.position));
        let task = behavior.task.insert(Task::new(goal, &mut world, player.position));
        match task.step(&mut world, &player, &self.knowledge, &mut self.rng) {
            Step::Go(intent) => intent,
            Step::Ended { .. } => Intent::default(),
        }
    }

    /// Returns whether the life is over.
    fn learn_from(&mut self, news: TickReport) -> bool {
        let (behavior, life, knowledge) = (&mut self.behavior, &self.life, &mut self.knowledge);
        let (feet, tick) = (life.player.position, life.ticks());
        let mut is_news = match life.player.mode {
            _ if news.is_over => false,
            Mode::Fly => tick % 4 == 0 && knowledge.learn(Fact::Flew(feet)),
            Mode::Swim => tick % 4 == 0 && knowledge.learn(Fact::Stood(climbing::footing(&life.world(), feet))),
            _ => life.player.grounded && tick % 4 == 0 && knowledge.learn(Fact::Stood(feet)),
        };
        for &index in &news.entered {
            is_news |= behavior.targets.entered.insert(index);
            is_news |= behavior.spawn_checkpoint != Some(index) && knowledge.learn(Fact::Entered(index));
            if life.info.object(index).kind == Kind::Checkpoint {
                behavior.checkpoint = Some(index);
            }
        }
        if let Some(index) = behavior.checkpoint.filter(|_| news.has_saved && behavior.spawn_checkpoint.is_none()) {
            knowledge.learn(Fact::Saved(index, life.sim.saved()));
        }
        if news.is_break || news.is_over {
            if let Some(Task { goal, .. }) = behavior.task.take() {
                knowledge.learn(Fact::Tried(goal.key, None));
                behavior.targets.note_try(&goal, tick);
                if goal.is_void {
                    knowledge.learn(Fact::Fell(goal.from));
                }
            }
            behavior.plan.clear();
            behavior.trap = Default::default();
        }
        if news.is_restored {
            behavior.targets = behavior.targets.afresh();
            behavior.fighter = Default::default();
            behavior.pilot = Default::default();
        }
        behavior.last_news_on = if is_news { tick } else { behavior.last_news_on };
        let stuck = self.lists_findings.then(|| behavior.trap.verdict(life, &behavior.targets, knowledge)).flatten();
        let is_over = news.is_over || stuck.is_some();
        let last_stood = || life.trail.iter().rposition(|moment| moment.is_walking).unwrap_or(0);
        let onset = |symptom: &Symptom| if symptom.kind == Fault::Fell { last_stood() } else { life.trail.len() - 1 };
        for (onset, symptom) in
            news.symptoms.into_iter().map(|symptom| (onset(&symptom), symptom)).chain(stuck.flatten())
        {
            let of_its_kind = knowledge.symptoms.iter().filter(|known| known.kind == symptom.kind).count();
            if self.lists_findings
                && of_its_kind < MOST_OF_A_KIND
                && !knowledge.symptoms.iter().any(|known| known.is_like(&symptom))
            {
                self.findings.push((symptom.clone(), reruns::replay_of(life, &symptom, onset)));
                knowledge.learn(Fact::Found(symptom));
            }
        }
        is_over
    }
}

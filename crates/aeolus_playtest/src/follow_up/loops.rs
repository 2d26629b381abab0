//! Checkpoints that bring the player back only to die, fall or lose again.
//!
//! A player who comes back and stands still is watched first. If they are set back, others run every way, take cover
//! and play on as bots do. It is a loop only if none of them lasts much longer.

use super::Case;
use crate::bot::{Bot, Lead, Search, Suspicion};
use crate::finding::{Fault, Finding, Symptom};
use crate::intent::Intent;
use crate::level_info::{LevelInfo, floor_under};
use crate::life::{Life, Setback, TickReport};
use aeolus_level::Kind;
use aeolus_sim::{Buttons, Mode, TICKS_PER_SECOND};
use glam::{Quat, Vec3};
use rayon::prelude::*;

const MOST_PLACES: usize = 40;
/// With more, only the last lead of each is followed.
const FEW_PLACES: usize = 5;
const SETBACKS: usize = 3;
/// How long one who stands still is watched: usually, where a script may strike later, and where time may run out.
const WATCH_TICKS: [u64; 3] = [6 * 60, 15 * 60, 60 * 60];
/// Whoever outlasts them by this has got away.
const RESPITE_TICKS: u64 = 5 * 60;
/// A fight that anyone survives for this long is a fight, and no loop.
const FAIR_FIGHT_TICKS: u64 = 4 * 60;
/// Nobody can do anything in this time, nor in the second if they come back in the air.
const HELPLESS_TICKS: [u64; 2] = [20, 150];
const WAYS: u8 = 12;
const BOTS: u32 = 6;
/// A checkpoint this far from the last is a new one.
const ONWARD_M: f32 = 3.0;

/// How one who runs for it goes about it.
#[derive(Clone, Copy)]
enum Flight {
    /// A second's run.
    Dash,
    /// On and on, with a jump at each brink.
    Bolt,
    Hide,
}

/// A try, from the tick on which the player came back.
struct Attempt {
    origin: Vec3,
    back_on: u64,
    /// Whoever lasts this long has got away.
    safe_ticks: u64,
    has_stood: bool,
    has_saved: bool,
    /// Each with how long after coming back it was.
    setbacks: Vec<(Setback, u64)>,
}

impl Attempt {
    fn new(life: &Life, safe_ticks: u64) -> Self {
        let (origin, back_on) = (life.player.position, life.ticks());
        Self { origin, back_on, safe_ticks, has_stood: false, has_saved: false, setbacks: Vec::new() }
    }

    /// Takes in a tick. Once it is over, returns whether it was a loop.
    fn judge(&mut self, life: &Life, news: &TickReport) -> Option<bool> {
        let age = life.ticks() - self.back_on;
        self.has_stood |= life.player.grounded && age > 2 && !news.has_respawned;
        self.has_saved |= news.has_saved;
        self.setbacks.extend(news.setback.clone().map(|setback| (setback, age)));
        self.back_on = if news.has_respawned { life.ticks() } else { self.back_on };
        let is_onward = news.has_respawned && self.has_saved && life.player.position.distance(self.origin) > ONWARD_M;
        let is_safe =
            age > self.safe_ticks + if life.player.mode == Mode::Dead || news.is_restored { RESPITE_TICKS } else { 0 };
        if news.has_won() || is_onward || is_safe {
            Some(false)
        } else {
            (news.is_over || self.setbacks.len() >= SETBACKS).then_some(true)
        }
    }
}

pub fn find(case: Case, leads: &[Lead]) -> Vec<Finding> {
    let mut groups: Vec<Vec<&Lead>> = Vec::new();
    for lead in leads.iter().filter(|it| matches!(it.suspicion, Suspicion::Save | Suspicion::Setbacks)) {
        match groups.iter_mut().find(|group| group[0].is_like(lead.suspicion, lead.position)) {
            // The first and the last are likely to differ most.
            Some(group) => *group = vec![group[0], lead],
            None => groups.push(vec![lead]),
        }
    }
    // A replay that begins at the checkpoint is the shorter.
    groups.sort_by_key(|group| group[0].suspicion != Suspicion::Save);
    groups.truncate(MOST_PLACES);
    if groups.len() > FEW_PLACES {
        groups.iter_mut().for_each(|group| _ = group.drain(..group.len() - 1));
    }
    let all: Vec<Finding> =
        groups.par_iter().filter_map(|group| group.iter().find_map(|lead| follow(case, lead))).collect();
    let mut findings: Vec<Finding> = Vec::new();
    for finding in all {
        let is_known = |known: &Finding| {
            (known.object.is_some() && known.object == finding.object)
                || Vec3::from(known.position).distance(finding.position.into()) < 2.0 * ONWARD_M
        };
        if !findings.iter().any(is_known) {
            findings.push(finding);
        }
    }
    findings
}

fn watch_ticks(info: &LevelInfo) -> u64 {
    let is_timed = |&index: &usize| {
        let properties = &info.object(index).properties;
        properties.get("seconds").is_some() && properties.text("goal") != Some("survive")
    };
    let protects = |&index: &usize| info.object(index).properties.get("protect").is_some();
    if info.wiring.objectives.iter().any(is_timed) || info.scripts.any(|script| script.says(&["lose"])) {
        WATCH_TICKS[2]
    } else if info.wiring.objectives.iter().any(protects)
        || info.scripts.any(|script| script.hurts() || script.changes_things())
    {
        WATCH_TICKS[1]
    } else {
        WATCH_TICKS[0]
    }
}

fn follow(case: Case, lead: &Lead) -> Option<Finding> {
    let (info, come_back) = (case.info, || lead.history.relive(case.info, u64::MAX));
    let mut life = come_back();
    let (mut still, mut errand_m, mut is_a_fight) = (Attempt::new(&life, watch_ticks(info)), 0.0, false);
    let is_a_loop = loop {
        let news = life.tick(Intent::default());
        if life.ticks() == still.back_on + 30 {
            errand_m = distance_to_markers_m(&life);
        }
        if let Some(Setback::Death(Some(attacker))) = &news.setback {
            let attacker = life.sim.find(attacker).and_then(|id| life.world().thing(id));
            is_a_fight |= attacker.is_some_and(|it| it.is_character || it.is_hostile == Some(true));
        }
        let longest_ticks = if is_a_fight { FAIR_FIGHT_TICKS } else { WATCH_TICKS[1] };
        match (still.judge(&life, &news), still.setbacks.last()) {
            (_, Some((setback, age))) if *age > longest_ticks && *setback != Setback::Loss => break false,
            (Some(is_a_loop), _) => break is_a_loop,
            _ => {}
        }
    };
    let ticks = still.setbacks.iter().map(|&(_, age)| age).max().filter(|_| is_a_loop)?;
    let seconds = ticks as f32 / TICKS_PER_SECOND as f32;
    // With so long to go, a bot's failure proves nothing, and only the distance does.
    if ticks > WATCH_TICKS[1] && errand_m < seconds * life.world().gait().sprint_m_per_s {
        return None;
    }
    if ticks > HELPLESS_TICKS[usize::from(!still.has_stood && !is_a_fight)] {
        let safe_ticks = if is_a_fight { FAIR_FIGHT_TICKS } else { ticks + RESPITE_TICKS };
        let flights = [Flight::Dash, Flight::Bolt, Flight::Hide].into_iter().filter(|_| ticks <= WATCH_TICKS[1]);
        let mut flights = flights.flat_map(|flight| (0..WAYS).map(move |way| (flight, way)));
        if (0..BOTS).any(|number| bot_gets_away(case, come_back(), number, safe_ticks))
            || flights.any(|(flight, way)| runner_gets_away(come_back(), flight, way, safe_ticks))
        {
            return None;
        }
    }
    let text = describe(&still.setbacks[0].0, seconds, still.has_stood);
    Some(
        Symptom::new(Fault::DeathLoop, still.origin, checkpoint_at(info, still.origin), text)
            .with_replay(life.replay()),
    )
}

/// To the nearest marked place that has to be walked to, or 0 if there may be a faster way.
fn distance_to_markers_m(life: &Life) -> f32 {
    let (world, feet) = (life.world(), life.player.position);
    if life.player.mode == Mode::Fly || life.info.scripts.may_carry() || world.actors().iter().any(|it| it.is_vehicle) {
        return 0.0;
    }
    let marked = world.marked().into_iter().filter_map(|id| world.thing(id)).filter(|it| it.is_hostile.is_none());
    marked.map(|it| feet.clamp(it.bounds[0], it.bounds[1]).distance(feet)).reduce(f32::min).unwrap_or(0.0)
}

fn bot_gets_away(case: Case, life: Life, number: u32, safe_ticks: u64) -> bool {
    let (mut attempt, mut search) = (Attempt::new(&life, safe_ticks), Search::default());
    let mut bot = Bot::take_over(life, case.knowledge.clone(), case.seed.wrapping_add(number));
    loop {
        // Half follow the markers, and half look for a switch or the like.
        let news = if number.is_multiple_of(2) { bot.step() } else { bot.step_thoroughly(&mut search) };
        if let Some(is_a_loop) = attempt.judge(&bot.life, &news) {
            return !is_a_loop;
        }
    }
}

fn runner_gets_away(mut life: Life, flight: Flight, way: u8, safe_ticks: u64) -> bool {
    let way = Quat::from_rotation_y(f32::from(way) * std::f32::consts::TAU / f32::from(WAYS)) * Vec3::Z;
    let mut attempt = Attempt::new(&life, safe_ticks);
    loop {
        let (age, player) = (life.ticks() - attempt.back_on, life.player);
        let is_at_brink = floor_under(&life.world(), player.position + way * 0.2 + Vec3::Y * 0.5, 1.0).is_none();
        let run =
            Intent::toward(way).holding(Buttons::SPRINT, true).pressing(Buttons::JUMP, is_at_brink && player.grounded);
        let news = life.tick(match flight {
            Flight::Dash if age > 60 => Intent::default(),
            Flight::Dash | Flight::Bolt => run,
            Flight::Hide if player.mode == Mode::Cover => Intent::default(),
            Flight::Hide if age > 40 => Intent::default().holding(Buttons::CROUCH, true),
            Flight::Hide => run.pressing(Buttons::COVER, age % 10 == 5),
        });
        if let Some(is_a_loop) = attempt.judge(&life, &news) {
            return !is_a_loop;
        }
    }
}

/// The name of the checkpoint that a place is in or next to.
fn checkpoint_at(info: &LevelInfo, feet: Vec3) -> Option<String> {
    let gap_m = |index: usize| {
        let [low, high] = info.prepared.level().bounds_of(info.object(index))?;
        Some(feet.clamp(low, high).distance(feet)).filter(|&gap_m| gap_m < ONWARD_M)
    };
    let checkpoints = info.volumes.iter().filter(|&(_, &index)| info.object(index).kind == Kind::Checkpoint);
    let near = checkpoints.filter_map(|(name, &index)| Some((gap_m(index)?, name)));
    near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, name)| name.clone())
}

fn describe(setback: &Setback, seconds: f32, has_stood: bool) -> String {
    let (what, fix) = match setback {
        Setback::Death(Some(attacker)) => {
            (format!("is killed by `{attacker}`"), "Move the checkpoint out of its reach, or give the player cover")
        }
        Setback::Death(None) => {
            ("dies".to_owned(), "Save where nothing harms the player, or stop the harm when `game.restored` is set")
        }
        Setback::Fall if has_stood => ("falls".to_owned(), "Save on a floor that stays there"),
        Setback::Fall => ("falls, with no floor under them,".to_owned(), "Save on a floor that stays there"),
        Setback::SentBack(Some(trigger)) => {
            (format!("is sent back by `{trigger}`"), "Save on a floor that stays there, clear of that trigger")
        }
        Setback::SentBack(None) => {
            ("is sent back by a script".to_owned(), "Save where that script leaves the player alone")
        }
        Setback::Loss => (
            "loses the game".to_owned(),
            "Give the time back when `game.restored` is set, or do not save once it is too late",
        ),
    };
    format!(
        "The player comes back to this checkpoint and {what} within {:.1} s, every time. No bot got away. {fix}.",
        seconds.max(0.1)
    )
}

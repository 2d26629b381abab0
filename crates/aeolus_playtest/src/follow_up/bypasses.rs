//! Ways round a locked door.
//!
//! 1. A door's front is the side that a player comes to first.
//! 2. In a new game, with every door shut, a route is sought to its back. A second way in that has a key or a switch
//!    of its own is shut too, so it is not found.
//! 3. A bot walks that route. It is a finding only if the bot gets there, and nothing has made way for it.
//!
//! A door whose keys and switches are all at its back is a shortcut, and is meant to be got round.

use super::Case;
use super::doorway::{Doorway, is_part_of};
use super::sides::{fronts, guards_anything, is_a_shortcut, search};
use crate::bot::{Bot, GoalCache, Lead, Reach, Search, Suspicion};
use crate::finding::{Fault, Finding, MOST_OF_A_KIND, Symptom};
use crate::intent::Intent;
use crate::knowledge::Knowledge;
use crate::level_info::{SCENERY, flat, floor_under, has_moved};
use crate::life::{History, Life};
use crate::wiring::{is_door, runs};
use aeolus_core::Geometry;
use aeolus_level::{BodyKind, Bounds};
use aeolus_sim::Mode;
use aeolus_sim::inspect::{Aboard, Thing};
use glam::Vec3;
use rayon::prelude::*;

/// A door that is still shut after this long with the player at it is locked.
const KNOCK_TICKS: u64 = 45;
const MOST_ROUTES: usize = 10;
const LONGEST_TRY_TICKS: u64 = 90 * 60;
/// Whatever has moved or gone this near to the route may be what let the player by.
const NEAR_ROUTE_M: f32 = 1.0;
const SAME_GAP_M: f32 = 2.0;
/// A wider gap counts only if there is something behind the door, and a wall that ends in open ground encloses nothing.
const NARROW_GAP_M: f32 = 6.0;
const OPEN_GROUND_M: f32 = 20.0;

/// A bot at the back of a door.
struct Arrival<'a> {
    bot: Bot<'a>,
    /// Whether it took more than walking.
    has_climbed: bool,
    routes: usize,
}

pub fn find(case: Case, leads: &[Lead]) -> Vec<Finding> {
    if case.info.wiring.locks.is_empty() && !case.info.scripts.any(|script| script.changes_things()) {
        return Vec::new();
    }
    let life = new_game(case, None, 0);
    let doorways = Doorway::all(case.info, &mut life.world());
    if doorways.is_empty() {
        return Vec::new();
    }
    // What a script or a flight parts from the start is come to from a checkpoint.
    let saves = leads.iter().filter(|lead| lead.suspicion == Suspicion::Save).map(|lead| lead.position);
    let origins: Vec<Vec3> = [case.info.start].into_iter().chain(saves).collect();
    let fronts = fronts(case, &mut life.world(), &doorways, &origins);
    drop(life);
    let doors: Vec<_> = doorways.iter().zip(fronts).take(MOST_OF_A_KIND).collect();
    let all: Vec<Finding> =
        doors.into_par_iter().filter_map(|(doorway, front)| get_round(case, doorway, front?)).collect();
    let mut findings: Vec<Finding> = Vec::new();
    for finding in all {
        if findings.iter().all(|known| Vec3::from(known.position).distance(finding.position.into()) > SAME_GAP_M) {
            findings.push(finding);
        }
    }
    findings
}

fn new_game(case: Case<'_>, spawn: Option<Vec3>, idle_ticks: u64) -> Life<'_> {
    let mut history = History::new(None, true);
    history.options.spawn = spawn;
    history.intents = vec![Intent::default(); idle_ticks as usize];
    history.relive(case.info, idle_ticks)
}

fn get_round(case: Case, doorway: &Doorway, front: usize) -> Option<Finding> {
    let (back, mut cache) = (doorway.sides[1 - front], GoalCache::default());
    let knocker = new_game(case, Some(doorway.sides[front]), KNOCK_TICKS);
    let mut world = knocker.world();
    let finds_the_back = |world: &mut Aboard, reach: &Reach| reach.spot_at(world, back);
    let mut origins = vec![None, Some(doorway.sides[front])];
    origins.retain(|origin| {
        search(&mut world, case.knowledge, &mut cache, origin.unwrap_or(case.info.start), finds_the_back).is_some()
    });
    if origins.is_empty()
        || !is_shut(case, &world, doorway)
        || is_a_shortcut(case, &mut world, &mut cache, doorway, front)
    {
        return None;
    }
    let mut arrive = |origin, knowledge: &Knowledge| arrive(case, knowledge, &mut cache, doorway, origin, back);
    let (origin, first) = origins.into_iter().find_map(|origin| Some((origin, arrive(origin, case.knowledge)?)))?;
    if origin.is_some_and(|front| opens_on_the_way(case, doorway, front)) {
        return None;
    }
    // A second go leaves out what failed in the first.
    let second = (first.routes > 1).then(|| arrive(origin, &first.bot.knowledge)).flatten();
    let Arrival { bot, has_climbed, .. } =
        second.filter(|it| it.bot.life.ticks() < first.bot.life.ticks()).unwrap_or(first);
    let (gap, gap_m) = gap(&bot.life, doorway);
    let is_a_gap = gap_m <= NARROW_GAP_M || (gap_m < OPEN_GROUND_M && guards_anything(&mut world, doorway, front));
    if !has_climbed && (!is_a_gap || doorway.stands_free(&world)) {
        return None;
    }
    let door = case.info.object(doorway.index);
    let without =
        door.properties.text("key").map_or("while it was shut".to_owned(), |key| format!("without the key `{key}`"));
    let landing = bot.life.trail.iter().rposition(|moment| !moment.is_walking).filter(|_| has_climbed);
    let (position, how, fix) = match landing {
        Some(tick) if bot.life.trail.iter().any(|moment| moment.is_on_a_ledge) => (
            bot.life.trail.get(tick + 1).map_or(back, |it| it.feet),
            "by climbing, and came down here",
            "Raise the wall or set its `climbable` to false",
        ),
        Some(tick) => (
            bot.life.trail.get(tick + 1).map_or(back, |it| it.feet),
            "by a jump, a drop or a crawl that ends here",
            "Raise the wall or close that way",
        ),
        None => (gap, "through a gap here", "Close the gap"),
    };
    let text = format!(
        "The player got behind this door {without}, {how}. {fix}, or set the door's `playtest` to false if it is meant."
    );
    Some(Symptom::new(Fault::DoorBypassed, position, Some(door.name.clone()), text).with_replay(bot.life.replay()))
}

/// Whether nobody ever finds a door shut: one who keeps away from all that opens it sees it open, or never gets there.
fn opens_on_the_way(case: Case, doorway: &Doorway, front: Vec3) -> bool {
    let mut bot =
        Bot::take_over(new_game(case, None, 0), case.knowledge.clone(), case.seed).shunning(doorway.shunned(case.info));
    let (mut search, mut ticks_at_door) = (Search::default(), 0);
    while bot.life.ticks() < LONGEST_TRY_TICKS && ticks_at_door < 20 && !bot.step_thoroughly(&mut search).is_over {
        ticks_at_door += u64::from(bot.life.player.position.distance(front) < 1.2);
        if search.rounds > 1 || (bot.life.ticks().is_multiple_of(10) && !is_shut(case, &bot.life.world(), doorway)) {
            return true;
        }
    }
    false
}

fn is_shut(case: Case, world: &Aboard, doorway: &Doorway) -> bool {
    let level = case.info.prepared.level();
    let mut parts = world.things();
    parts.retain(|it| it.index.is_some_and(|index| is_part_of(level, index, doorway.index)));
    !parts.is_empty() && parts.iter().all(|it| !has_moved(it.blueprint.pose(), it.pose))
}

/// Has a bot walk from `origin`, or from the start, to the back of a door that stays shut.
fn arrive<'a>(
    case: Case<'a>,
    knowledge: &Knowledge,
    cache: &mut GoalCache,
    doorway: &Doorway,
    origin: Option<Vec3>,
    back: Vec3,
) -> Option<Arrival<'a>> {
    let life = new_game(case, origin, 0);
    let solids = life.world().things();
    let mut bot = Bot::take_over(life, knowledge.clone(), case.seed).shunning(doorway.shunned(case.info));
    let mut has_climbed = false;
    for routes in 1..=MOST_ROUTES {
        let from = bot.life.stood;
        let (reach, spot) =
            search(&mut bot.life.world(), &bot.knowledge, cache, from, |world, reach| reach.spot_at(world, back))?;
        let route = reach.route(spot, back);
        has_climbed |= route.len() > 1;
        bot.lead_along(route);
        while !bot.is_idle() || !(bot.life.player.grounded || bot.life.player.mode == Mode::Swim) {
            let news = bot.step();
            if news.is_over || (news.is_break && !news.has_respawned) || bot.life.ticks() > LONGEST_TRY_TICKS {
                return None;
            }
        }
        let offset = bot.life.player.position - doorway.middle;
        if bot.life.player.position.distance(back) < 1.2
            && offset.dot(doorway.across) * (back - doorway.middle).dot(doorway.across) > 0.0
        {
            // A key that was picked up on the way shows now.
            (0..KNOCK_TICKS).for_each(|_| _ = bot.step());
            let is_fair = is_shut(case, &bot.life.world(), doorway) && !was_let_by(case, &bot.life, &solids);
            return is_fair.then_some(Arrival { bot, has_climbed, routes });
        }
    }
    None
}

/// Whether a wire, a key or a script has moved or removed any of the `things` that a life began with, along its trail.
fn was_let_by(case: Case, life: &Life, things: &[Thing]) -> bool {
    let (info, world) = (case.info, life.world());
    let is_on_trail = |[low, high]: Bounds| {
        life.trail.iter().map(|it| it.feet + Vec3::Y * 0.5).any(|it| it.clamp(low, high).distance(it) < NEAR_ROUTE_M)
    };
    let is_for_anyone = |index: usize| {
        let lineage = || info.lineage(Some(index));
        let is_ours = |index: usize| {
            let object = info.object(index);
            (is_door(object) || runs(object, "lift")) && info.scripts.run_by(object).is_none()
        };
        lineage().any(is_ours) && !lineage().any(|index| info.wiring.locks.contains_key(&index))
    };
    let solids = things.iter().filter(|it| it.body != BodyKind::None && !it.is_character && it.bulk.is_none());
    solids.filter(|it| !it.index.is_some_and(is_for_anyone)).any(|before| match world.thing(before.id) {
        Some(now) => has_moved(before.pose, now.pose) && (is_on_trail(before.bounds) || is_on_trail(now.bounds)),
        None => is_on_trail(before.bounds),
    })
}

/// Just past the narrowest place of a trail since it last passed the door's line, and how wide that place is.
fn gap(life: &Life, doorway: &Doorway) -> (Vec3, f32) {
    let (trail, world) = (&life.trail, life.world());
    let depth_m = |feet: Vec3| (feet - doorway.middle).dot(doorway.across);
    let inward = depth_m(life.player.position).signum();
    let passed = trail.iter().rposition(|moment| depth_m(moment.feet) * inward < -0.5).unwrap_or(0);
    let width_m = |tick: usize| {
        let aside = flat(trail[tick + 1].feet - trail[tick].feet).cross(Vec3::Y).try_normalize();
        let knee = trail[tick].feet + Vec3::Y * 0.6;
        let room_m = |way: Vec3| {
            let wall_m = world.geometry().cast_ray(knee, way, OPEN_GROUND_M, SCENERY).map(|it| it.distance_m);
            let mut steps_m = (1..=NARROW_GAP_M as u8).map(f32::from);
            let brink_m = || steps_m.find(|&step_m| floor_under(&world, knee + way * step_m, 3.0).is_none());
            wall_m.or_else(brink_m).unwrap_or(OPEN_GROUND_M)
        };
        aside.map_or(f32::MAX, |aside| room_m(aside) + room_m(-aside))
    };
    let narrowest = (passed..trail.len() - 1).min_by(|&a, &b| width_m(a).total_cmp(&width_m(b))).unwrap_or(passed);
    let past = trail[narrowest..].iter().find(|moment| moment.feet.distance(trail[narrowest].feet) > 0.8);
    (past.map_or(life.player.position, |moment| moment.feet), width_m(narrowest.min(trail.len() - 2)))
}

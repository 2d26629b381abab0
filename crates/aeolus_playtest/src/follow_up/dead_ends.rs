//! States from which a game cannot be won.
//!
//! 1. A lead is a life at whose end the [`outlook`] is blocked. It is lived again to find when that began.
//! 2. A bot takes over at the end, and another at that moment. Each tries everything twice over, and waits for any
//!    script. If the outlook opens for either, there is no finding.

use super::onset::{LOOK_TICKS, Onset, onset};
use super::trial::is_hopeless;
use super::{Case, wording};
use crate::bot::{Bot, GoalCache, LARGEST_PIT_M2, Lead, Obstacle, Outlook, Suspicion, Trust, Why, outlook};
use crate::finding::{Fault, Finding, Symptom};
use crate::intent::Intent;
use crate::life::{History, Life};
use glam::Vec3;
use std::collections::{BTreeMap, BTreeSet};

/// How many leads are followed in a level, and of those how many about one object.
const MOST_LEADS: usize = 16;
const MOST_ALIKE: usize = 6;
/// Two findings this near have one cause.
const SAME_CAUSE_M: f32 = 4.0;
/// The replay goes on for up to this long, to show a checkpoint being saved, and again to show the door.
const SEQUEL_TICKS: u64 = 20 * 60;

pub fn find(case: Case, leads: &[Lead]) -> Vec<Finding> {
    let mut cache = GoalCache::default();
    let mut blocked: Vec<(&Lead, Trust, usize)> = leads
        .iter()
        .filter_map(|lead| match lead.suspicion {
            Suspicion::Blocked { trust, subject } => Some((lead, trust, subject)),
            _ => None,
        })
        .collect();
    if blocked.is_empty() {
        return Vec::new();
    }
    let mut trusts = Trust::all(case.info).into_iter().filter(|&trust| trust != Trust::Nothing);
    if let Some(finding) = trusts.find_map(|trust| from_the_start(case, trust, &mut cache)) {
        return vec![finding];
    }
    // A life from the start shows the cause, and one that takes no damage is not cut short.
    blocked.sort_by_key(|(Lead { history, .. }, ..)| {
        (history.saved.is_some(), !history.options.is_invulnerable, history.intents.len())
    });
    let (mut tries, mut found) = (BTreeMap::<usize, usize>::new(), Vec::<(usize, Finding)>::new());
    for (lead, least_trust, subject) in blocked {
        let is_done = tries.get(&subject) >= Some(&MOST_ALIKE) || found.iter().any(|(known, _)| *known == subject);
        if is_done || tries.values().sum::<usize>() >= MOST_LEADS {
            continue;
        }
        *tries.entry(subject).or_default() += 1;
        let mut trusts = Trust::all(case.info).into_iter().filter(|&trust| trust >= least_trust);
        let Some(finding) = trusts.find_map(|trust| follow(case, &lead.history, trust, &mut cache)) else { continue };
        let is_known = |(_, known): &(usize, Finding)| {
            known.object == finding.object
                || Vec3::from(known.position).distance(finding.position.into()) < SAME_CAUSE_M
        };
        if !found.iter().any(is_known) {
            found.push((subject, finding));
        }
    }
    found.into_iter().map(|(_, finding)| finding).collect()
}

/// A level that no run can win.
fn from_the_start(case: Case, trust: Trust, cache: &mut GoalCache) -> Option<Finding> {
    let Case { info, knowledge, .. } = case;
    let (mut life, moving) = (History::new(None, true).relive(info, 0), knowledge.sweeps.keys().copied().collect());
    let obstacle = loop {
        (0..20).for_each(|_| _ = life.tick(Intent::default()));
        match outlook(&life, knowledge, cache, trust, &moving) {
            Outlook::Blocked(obstacle) => break *obstacle,
            Outlook::Unknown if life.ticks() < 3 * SEQUEL_TICKS => {}
            _ => return None,
        }
    };
    // A trigger that no way leads to is a finding of its own kind.
    let is_unreachable = obstacle.why == Why::CutOff && info.object(obstacle.wanted).kind.is_volume();
    let history = life.history();
    if is_unreachable
        || !knowledge.winning_trails.is_empty()
        || (trust != Trust::Scripts && !is_beyond_scripts(case, &obstacle))
        || !is_hopeless(case, life, trust, 0, cache)
    {
        return None;
    }
    let subject = info.object(obstacle.subject(info));
    let text = wording::never_won(info, &obstacle);
    let symptom = Symptom::new(Fault::Unwinnable, subject.position(), Some(subject.name.clone()), text);
    Some(symptom.with_replay(show_the_door(case, history.relive(info, u64::MAX), &obstacle)))
}

/// Whether a door's key or switch is shut away, no script has to do with either, and a bot can try the one script in reach.
fn is_beyond_scripts(Case { info, .. }: Case, obstacle: &Obstacle) -> bool {
    let Why::OpenerBehind { door, opener, behind } = obstacle.why else { return false };
    let is_scripted = |index: &&usize| info.scripts.run_by(info.object(**index)).is_some();
    obstacle.in_reach.iter().filter(is_scripted).count() <= 1
        && [door, opener, behind].iter().all(|&index| !info.scripts.may_change(info.object(index)))
        && info.wiring.locks[&door].key.as_ref().is_none_or(|key| !info.scripts.may_give(key))
}

fn follow(case: Case, history: &History, trust: Trust, cache: &mut GoalCache) -> Option<Finding> {
    let info = case.info;
    let end = history.relive(info, u64::MAX);
    let (moved_on, saved_on) = (end.changes.moved_on.clone(), end.saved_on.clone());
    let onset = onset(case, history, trust, &moved_on, cache)?;
    let is_a_pit = onset.obstacle.why == Why::CutOff && is_a_pit(case, &end, &onset);
    if is_a_pit
        || !is_hopeless(case, end, trust, 1, cache)
        || !is_hopeless(case, history.relive(info, onset.tick), trust, 2, cache)
    {
        return None;
    }
    let saved_on = saved_on.into_iter().find(|&tick| tick + LOOK_TICKS[1] >= onset.tick);
    let shown_to = saved_on.filter(|&tick| tick < onset.tick + SEQUEL_TICKS).unwrap_or(0).max(onset.tick);
    let mut life = history.relive(info, shown_to);
    let moving = BTreeSet::new();
    let obstacle = match outlook(&life, case.knowledge, cache, trust, &moving) {
        Outlook::Blocked(later) if later.why == onset.obstacle.why => *later,
        _ => {
            life = history.relive(info, onset.tick);
            onset.obstacle
        }
    };
    let subject = info.object(onset.lost.unwrap_or(obstacle.subject(info)));
    let text = wording::dead_end(info, &obstacle, onset.lost, saved_on.is_some());
    let symptom = Symptom::new(Fault::Unwinnable, onset.position, Some(subject.name.clone()), text);
    Some(symptom.with_replay(show_the_door(case, life, &obstacle)))
}

/// Whether it is a drop that is meant, or one that has been found as `stuck`.
fn is_a_pit(Case { info, knowledge, .. }: Case, life: &Life, onset: &Onset) -> bool {
    let landed = (onset.tick as usize).min(life.trail.len() - 1);
    let top = life.trail[..landed].iter().rposition(|moment| moment.feet == onset.position).unwrap_or(landed);
    let holds_them = |it: &Symptom| it.kind == Fault::Stuck && it.holds(life.trail[landed].feet);
    life.trail[top..=landed].iter().any(|moment| info.is_drop_meant(moment.feet))
        || (onset.obstacle.area_m2 <= LARGEST_PIT_M2 && knowledge.symptoms.iter().any(holds_them))
}

/// The replay of a life that goes on to the door that is to blame, if one is.
fn show_the_door(case: Case, life: Life, obstacle: &Obstacle) -> (Vec<u8>, u64) {
    let (until, mut bot) = (life.ticks() + SEQUEL_TICKS, Bot::take_over(life, case.knowledge.clone(), case.seed));
    bot.lead_along(obstacle.route.clone());
    while !bot.is_idle() && bot.life.ticks() < until {
        bot.step();
    }
    (0..90).for_each(|_| _ = bot.life.tick(Intent::default()));
    bot.life.replay()
}

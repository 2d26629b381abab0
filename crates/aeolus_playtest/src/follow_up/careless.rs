//! Bots take whatever they see, and a player may not. So the level is played again without each thing that it needs.

use super::Case;
use crate::bot::{Bot, Lead, Search, Suspicion};
use crate::level_info::LevelInfo;
use crate::life::History;
use crate::wiring::{is_exempt, is_required};
use aeolus_level::{Kind, Object};
use aeolus_sim::{Mode, TICKS_PER_SECOND};
use rayon::prelude::*;
use std::collections::BTreeSet;

const LONGEST_RUN_TICKS: u64 = 60 * 60;
/// There is a run for each this many minutes of the playtest: without a key or a switch, and without anything else.
const MINUTES_A_RUN: [f64; 2] = [2.0, 6.0];

/// Sets of the level's objects, of which a player needs one or all.
type Needs = Vec<BTreeSet<usize>>;

pub fn leads(case: Case, known: &[Lead], minutes: f64) -> Vec<Lead> {
    let info = case.info;
    let mut needs = Needs::new();
    for (more, minutes_a_run) in [openers(info), errands(info)].into_iter().zip(MINUTES_A_RUN) {
        let most = needs.len() + (minutes / minutes_a_run).ceil() as usize;
        for need in more.into_iter().filter(|need| need.iter().any(|&index| !is_exempt(info.object(index)))) {
            if info.has_an_end && needs.len() < most && !needs.contains(&need) {
                needs.push(need);
            }
        }
    }
    needs.into_par_iter().flat_map_iter(|shunned| play_without(case, known, shunned)).collect()
}

/// Of each door, lift or the like.
fn openers(info: &LevelInfo) -> Needs {
    let is_scenery = |object: &Object| !object.kind.is_volume() && object.properties.get("health").is_none();
    let locks = info.wiring.locks.iter().filter(|&(&index, _)| is_scenery(info.object(index)));
    let is_optional = |&index: &usize| info.object(index).kind != Kind::Objective;
    locks.map(|(_, lock)| info.wiring.openers(lock).into_iter().filter(is_optional).collect()).collect()
}

/// What objectives and the game's own scripts ask for.
fn errands(info: &LevelInfo) -> Needs {
    let wiring = &info.wiring;
    let objectives = wiring.objectives.iter().copied().filter(|&index| is_required(info.object(index)));
    let targets = objectives.clone().filter_map(|index| wiring.targets(info.object(index)).pop_first());
    let scripted = (0..info.prepared.level().objects.len())
        .filter(|&index| info.scripts.run_by(info.object(index)).is_some_and(|it| it.says(&["state", "send"])))
        .filter(|index| !wiring.finishers.contains(index) && !wiring.exits.contains(index));
    let places = objectives.filter(|&index| info.object(index).properties.text("goal") == Some("reach"));
    targets.chain(scripted).chain(places).map(|index| BTreeSet::from([index])).collect()
}

fn play_without(Case { info, knowledge, seed }: Case, known: &[Lead], shunned: BTreeSet<usize>) -> Vec<Lead> {
    let Some(&first) = shunned.first() else { return Vec::new() };
    let distance_m = |point: glam::Vec3| point.distance(info.object(first).position());
    // A level may be too long to get there from its start.
    let is_nearer =
        |lead: &&Lead| lead.suspicion == Suspicion::Save && distance_m(lead.position) + 40.0 < distance_m(info.start);
    let mut saves: Vec<&Lead> = known.iter().filter(is_nearer).collect();
    saves.sort_by(|a, b| distance_m(a.position).total_cmp(&distance_m(b.position)));
    let lives = saves.iter().take(8).map(|lead| lead.history.saved.clone()).chain([None]);
    let mut lives = lives.map(|saved| History::new(saved, true).relive(info, 0));
    let Some(life) = lives.find(|life| life.world().actors().iter().any(|it| it.index == Some(first))) else {
        return Vec::new();
    };
    let (mut bot, mut search) = (Bot::take_over(life, knowledge.clone(), seed).shunning(shunned), Search::default());
    // A script may take it away in time.
    let delay_s = if info.scripts.any(|it| it.may_change(info.object(first))) {
        info.scripts.longest_delay_s() + 2.0
    } else {
        0.0
    };
    let least_ticks = (delay_s * TICKS_PER_SECOND as f32) as u64;
    // What has just shut is counted on to open again, so it goes on for a while with nothing to do.
    while bot.life.ticks() < least_ticks || (search.rounds < 2 && bot.life.ticks() < least_ticks + LONGEST_RUN_TICKS) {
        if bot.step_thoroughly(&mut search).is_over || bot.life.player.mode == Mode::Fly {
            return bot.take_leads();
        }
    }
    bot.take_stock();
    bot.take_leads()
}

//! Finds when a game was lost for good, by living it again.
//!
//! That is when the outlook was last open. Where a script's own door or condition blocks it all along, it is when the
//! player lost something that every winner went to.

use super::Case;
use crate::bot::{GoalCache, Obstacle, Outlook, RESTLESS_TICKS, Trust, outlook};
use crate::life::History;
use aeolus_level::{BodyKind, Kind};
use glam::Vec3;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// The outlook is taken this often, and then this often round the moment.
pub(super) const LOOK_TICKS: [u64; 2] = [60, 5];
/// Whoever came this near to a thing has been to it.
const VISIT_M: f32 = 2.5;

/// The outlook on one tick of a life.
struct Glance {
    tick: u64,
    stood: Vec3,
    obstacle: Option<Box<Obstacle>>,
}

/// When and where a game was lost for good.
pub(super) struct Onset {
    pub tick: u64,
    pub position: Vec3,
    pub obstacle: Obstacle,
    /// What was lost, if the obstacle does not say.
    pub lost: Option<usize>,
}

pub(super) fn onset(
    case: Case,
    history: &History,
    trust: Trust,
    moved_on: &BTreeMap<usize, u64>,
    cache: &mut GoalCache,
) -> Option<Onset> {
    let mut all = glances(case, history, (0..history.intents.len() as u64, LOOK_TICKS[0]), trust, moved_on, cache);
    let Some(last_open) = all.iter().rposition(|glance| glance.obstacle.is_none()) else {
        return loss(case, history, all);
    };
    let between = all[last_open].tick..all.get(last_open + 1)?.tick;
    all.truncate(last_open + 1);
    all.extend(glances(case, history, (between, LOOK_TICKS[1]), trust, moved_on, cache));
    let last_open = all.iter().rposition(|glance| glance.obstacle.is_none())?;
    let (position, after) = (all[last_open].stood, all.into_iter().nth(last_open + 1)?);
    Some(Onset { tick: after.tick, position, obstacle: *after.obstacle?, lost: None })
}

/// The outlook now and then through some `ticks` of a life, in which each thing last moved as `moved_on` says.
fn glances(
    Case { info, knowledge, .. }: Case,
    history: &History,
    (ticks, every): (Range<u64>, u64),
    trust: Trust,
    moved_on: &BTreeMap<usize, u64>,
    cache: &mut GoalCache,
) -> Vec<Glance> {
    let (mut life, mut glances) = (history.relive(info, ticks.start), Vec::new());
    let restless_from = (history.intents.len() as u64).saturating_sub(RESTLESS_TICKS);
    for &intent in &history.intents[ticks.start as usize..ticks.end as usize] {
        life.tick(intent);
        let tick = life.ticks();
        if (tick - ticks.start).is_multiple_of(every) || tick == ticks.end || tick == 15 {
            let moving = moved_on.iter().filter(|&(_, &last)| last > tick.min(restless_from)).map(|(&index, _)| index);
            match outlook(&life, knowledge, cache, trust, &moving.collect()) {
                Outlook::Open => glances.push(Glance { tick, stood: life.stood, obstacle: None }),
                Outlook::Blocked(it) => glances.push(Glance { tick, stood: life.stood, obstacle: Some(it) }),
                Outlook::Unknown => {}
            }
        }
    }
    glances
}

/// The last moment at which something went out of reach that every winner went to, and this player never did.
fn loss(Case { info, knowledge, .. }: Case, history: &History, glances: Vec<Glance>) -> Option<Onset> {
    if knowledge.winning_trails.is_empty() {
        return None;
    }
    let trail: Vec<Vec3> = history.relive(info, u64::MAX).trail.iter().map(|moment| moment.feet).collect();
    let is_needed = |&index: &usize| {
        let object = info.object(index);
        let [low, high] = info.prepared.level().bounds_of(object).unwrap_or([object.position(); 2]);
        let gap_m = |trail: &[Vec3]| {
            trail
                .iter()
                .map(|&feet| (feet + Vec3::Y).clamp(low, high).distance(feet + Vec3::Y))
                .fold(f32::MAX, f32::min)
        };
        let is_in_the_way =
            object.body != BodyKind::None && info.scripts.run_by(object).is_none_or(|it| !it.says(&["on_use"]));
        let is_for_the_player =
            matches!(object.kind, Kind::Piece | Kind::Trigger) || info.scripts.run_by(object).is_some();
        is_for_the_player
            && !is_in_the_way
            && gap_m(&trail) > if object.kind.is_volume() { 0.0 } else { VISIT_M / 2.0 }
            && knowledge.winning_trails.iter().all(|winner| gap_m(winner) < VISIT_M)
    };
    let mut later = BTreeSet::new();
    for pair in glances.windows(2).rev() {
        let [before, after] = [pair[0].obstacle.as_ref()?, pair[1].obstacle.as_ref()?];
        later.extend(after.in_reach.iter().copied());
        if let Some(lost) = before.in_reach.difference(&later).copied().find(is_needed) {
            let obstacle = Obstacle::clone(after);
            return Some(Onset { tick: pair[1].tick, position: pair[1].stood, obstacle, lost: Some(lost) });
        }
    }
    None
}

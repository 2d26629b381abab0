//! Finds the door that is to blame, by forcing each in turn.

use super::{DOOR_REACH_M, Obstacle, Survey, Why};
use crate::bot::goal::Goal;
use crate::bot::reach::{GoalCache, Moves, Via};
use aeolus_level::Kind;
use aeolus_sim::inspect::Thing;
use std::collections::{BTreeMap, VecDeque};

impl Survey<'_> {
    pub(super) fn blame(mut self, wanted: usize, cache: &mut GoalCache) -> Obstacle {
        let does_something =
            |it: &&Thing| it.is_usable || it.is_hostile.is_some() || it.bulk.is_some() || it.blueprint.script.is_some();
        let in_reach = self.things.iter().filter(does_something).filter(|it| self.touching(it).is_some());
        let in_reach = in_reach.filter_map(|it| it.index).collect();
        let mut obstacle =
            Obstacle { wanted, why: Why::CutOff, in_reach, area_m2: self.reach.area_m2(), route: VecDeque::new() };
        let honest_spots = self.reach.len();
        // Forced open, each with the way to it.
        let mut forced: BTreeMap<usize, VecDeque<Goal>> = BTreeMap::new();
        loop {
            let count = self.passages.len();
            for at in std::mem::take(&mut self.passages) {
                let door = self.lock_of(&self.things[at]).filter(|_| self.things[at].is_hostile.is_none());
                let touched = self.reach.touching(&self.world, self.things[at].bounds, DOOR_REACH_M);
                match door.zip(touched) {
                    Some((door, (spot, point))) if self.pass(at) => {
                        forced.entry(door).or_insert(self.reach.route(spot, point));
                    }
                    _ => self.passages.push(at),
                }
            }
            self.is_hopeful = false;
            let has_forced = self.passages.len() < count;
            self.spread(cache);
            let moves = Moves::Hoped { stack_m: 0.0 };
            while self.reach.widen(&mut self.world)
                || self.reach.make_moves(&mut self.world, self.knowledge, cache, moves)
            {}
            if !has_forced {
                break;
            }
        }
        let door_before = |thing: &Thing| {
            let (spot, _) = self.touching(thing).filter(|&(spot, _)| spot >= honest_spots)?;
            self.reach.way_to(spot).into_iter().find_map(|(via, _)| match via {
                Via::Passage(lock) => lock.filter(|door| forced.contains_key(door)),
                _ => None,
            })
        };
        let Some(door) = self.thing(wanted).and_then(door_before) else { return obstacle };
        let lock = &self.info.wiring.locks[&door];
        let sources = lock.sources.iter().copied().filter(|&source| self.is_unspent(source));
        // What an objective is about is what has to be got to.
        let about = |source: usize| match self.info.object(source) {
            it if it.kind == Kind::Objective => self.info.wiring.targets(it).pop_last().unwrap_or(source),
            _ => source,
        };
        let opener = self.loose_keys(lock).filter_map(|key| key.index).chain(sources.map(about)).next();
        obstacle.why = match (opener, opener.and_then(|it| self.thing(it)).and_then(door_before)) {
            (Some(opener), Some(behind)) => Why::OpenerBehind { door, opener, behind },
            (Some(opener), None) => Why::OpenerCutOff { door, opener },
            (None, _) => Why::NoOpener { door },
        };
        obstacle.route = forced.remove(&door).unwrap_or_default();
        obstacle
    }
}

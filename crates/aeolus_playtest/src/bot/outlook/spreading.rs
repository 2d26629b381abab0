//! Grows the reach through what opens, and over what moves.

use super::{DOOR_REACH_M, JUMP_REACH_M, Survey};
use crate::bot::reach::{GoalCache, Moves, Via};
use crate::level_info::{flat, on_floor};
use crate::wiring::{is_door, runs};
use aeolus_level::Bounds;
use aeolus_sim::inspect::Thing;
use glam::{Vec3, Vec3Swizzles};

/// Anything wider that may move could change the whole level.
const WIDEST_PASSAGE_M: f32 = 60.0;
const NARROWEST_PLATFORM_M: f32 = 0.8;

impl Survey<'_> {
    /// Grows the reach until the end is in it, or as far as it goes. Returns what is still wanted.
    pub(super) fn spread(&mut self, cache: &mut GoalCache) -> Option<usize> {
        loop {
            let size = (self.reach.len(), self.passages.len());
            for at in std::mem::take(&mut self.passages) {
                let thing = &self.things[at];
                let is_free = thing.is_hostile.is_some() || thing.bulk.is_some() || self.is_moving(thing);
                let opens = is_free
                    || self.is_left_to_scripts(thing)
                    || self.lock_of(thing).is_some_and(|it| self.can_open(it));
                if !(opens && self.pass(at)) {
                    self.passages.push(at);
                }
            }
            self.is_hopeful |=
                self.reach.is_cut_short || self.things.iter().any(|it| it.is_vehicle && self.can_touch(it));
            let wanted = self.wanted().filter(|_| !self.is_hopeful)?;
            if size == (self.reach.len(), self.passages.len()) && !self.reach.widen(&mut self.world) {
                let moves = Moves::Hoped { stack_m: self.stack_m() };
                if !self.reach.make_moves(&mut self.world, self.knowledge, cache, moves) && !self.go_home() {
                    return Some(wanted).filter(|_| !self.reach.is_cut_short);
                }
            }
        }
    }

    /// Lets the player through or onto a solid if it is in reach. Returns whether it was.
    pub(super) fn pass(&mut self, at: usize) -> bool {
        let thing = &self.things[at];
        let (size, lock) = (thing.bounds[1] - thing.bounds[0], self.lock_of(thing));
        let is_a_door = self.lineage(thing).any(|index| is_door(self.info.object(index)));
        let is_loose = thing.is_hostile.is_some() || thing.bulk.is_some();
        let is_platform = !is_a_door && !is_loose && size.x.min(size.z) >= NARROWEST_PLATFORM_M;
        let (boxes, reach_m) = match thing.bounds {
            _ if is_platform => (self.sweep(thing), JUMP_REACH_M),
            // The box of a crate that lies askew pokes through the wall beside it.
            [low, high] if thing.bulk.is_some() => {
                (vec![[low + flat(size) / 2.0, high - flat(size) / 2.0]], DOOR_REACH_M + flat(size).length() / 2.0)
            }
            bounds => (vec![bounds], DOOR_REACH_M),
        };
        // Nobody has seen where it goes.
        self.is_hopeful |= is_platform && (boxes.len() == 1 || size.xz().max_element() > WIDEST_PASSAGE_M);
        let is_beside_another = |bounds: &Bounds| self.is_beside_a_platform(*bounds).then_some(0);
        let touched = boxes.iter().find_map(|&bounds| Some(self.reach.touching(&self.world, bounds, reach_m)?.0));
        let touched = touched.or_else(|| boxes.iter().filter(|_| is_platform).find_map(is_beside_another));
        let Some(before) = touched.filter(|_| !self.is_hopeful) else { return false };
        for bounds in boxes {
            self.reach.add_round(&mut self.world, bounds, reach_m, before, Via::Passage(lock));
            if is_platform {
                let top = bounds[0].midpoint(bounds[1]).with_y(bounds[1].y);
                self.reach.add_platform_top(top, before, Via::Passage(lock));
            }
        }
        true
    }

    fn is_beside_a_platform(&self, [low, high]: Bounds) -> bool {
        // A platform is known by its middle alone.
        let margin = Vec3::new(2.0 * JUMP_REACH_M, 2.0, 2.0 * JUMP_REACH_M);
        self.reach.platform_tops().any(|top| top.clamp(low - margin, high + margin) == top)
    }

    /// The height of the two tallest things in reach that can be pushed about.
    fn stack_m(&self) -> f32 {
        let loose = self.things.iter().filter(|it| it.bulk.is_some() && self.can_touch(it));
        let mut heights_m: Vec<f32> = loose.map(|it| it.bounds[1].y - it.bounds[0].y).collect();
        heights_m.sort_by(f32::total_cmp);
        heights_m.iter().rev().take(2).sum()
    }

    /// A fall leads back to the last checkpoint's place. Returns whether that is new ground.
    fn go_home(&mut self) -> bool {
        let (size, home) = (self.reach.len(), self.world.homes()[1]);
        let is_a_way_back = |it: &Thing| it.is_volume && runs(&it.blueprint, "kill") && self.can_touch(it);
        if self.reach.has_open_edge || self.things.iter().any(is_a_way_back) {
            let floor = on_floor(&self.world, home);
            self.reach.add_point(&mut self.world, floor, 0, Via::Passage(None));
            self.reach.walk(&mut self.world);
        }
        self.reach.len() > size
    }
}

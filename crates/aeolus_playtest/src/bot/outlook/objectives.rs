//! What is left to do to end a level, and which of it is out of reach.

use super::{Survey, Trust};
use crate::level_info::LevelInfo;
use crate::wiring::{is_required, runs};
use aeolus_level::Object;
use aeolus_sim::inspect::Aboard;
use std::collections::BTreeSet;

/// How far the objectives have got, by what is marked on the screen.
pub(super) struct Stage {
    /// Those that are surely not done, and are needed.
    pub left: Vec<usize>,
    /// All with a lower order are done.
    pub order: f32,
}

pub(super) fn order_of(objective: &Object) -> f32 {
    objective.properties.number("order").unwrap_or(0.0)
}

fn goal_of(objective: &Object) -> &str {
    objective.properties.text("goal").unwrap_or("")
}

pub(super) fn stage(info: &LevelInfo, world: &Aboard) -> Option<Stage> {
    let marked: BTreeSet<usize> = world.marked().into_iter().filter_map(|id| world.thing(id)?.index).collect();
    let required = || info.wiring.objectives.iter().copied().filter(|&index| is_required(info.object(index)));
    let is_marked =
        |index: usize| marked.contains(&index) || !info.wiring.targets(info.object(index)).is_disjoint(&marked);
    let orders = |is_so: &dyn Fn(usize) -> bool| {
        let orders = required().filter(|&index| is_so(index)).map(|index| [order_of(info.object(index)); 2]);
        orders.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
    };
    if required().next().is_none() || info.wiring.exits.iter().any(|exit| marked.contains(exit)) {
        return Some(Stage { left: Vec::new(), order: f32::MAX });
    }
    // Surviving is the one objective that marks nothing.
    let [least, most] = orders(&is_marked).or(orders(&|index| goal_of(info.object(index)) == "survive"))?;
    let is_left = |&index: &usize| {
        let order = order_of(info.object(index));
        order > most || (order == most && is_marked(index))
    };
    Some(Stage { left: required().filter(is_left).collect(), order: least })
}

impl Survey<'_> {
    /// What stands in the way of an objective.
    pub(super) fn lack(&self, index: usize) -> Option<usize> {
        let objective = self.info.object(index);
        if goal_of(objective) == "reach" {
            return self.thing(index).filter(|it| !self.can_touch(it)).map(|_| index);
        }
        let targets = self.info.wiring.targets(objective);
        let is_lost = |&target: &usize| match self.thing(target) {
            Some(thing) if runs(&thing.blueprint, "pickup") => !self.can_touch(thing),
            Some(thing) => !self.can_destroy(thing),
            None => false,
        };
        let needed = objective.properties.number("count").map_or(targets.len(), |count| count as usize);
        targets.iter().copied().filter(is_lost).nth(targets.len().saturating_sub(needed))
    }

    /// What stands in the way of every end of the level, or `None` if one is in reach.
    pub(super) fn wanted(&self) -> Option<usize> {
        let (wiring, scripts) = (&self.info.wiring, &self.info.scripts);
        let is_in_reach = |&index: &usize| self.thing(index).is_some_and(|it| self.can_touch(it));
        let waits_for_player = |index: usize| {
            scripts.run_by(self.info.object(index)).is_some_and(|script| {
                script.says(&["on_enter", "on_use"]) && !script.says(&["on_message", "on_tick", "every", "on_death"])
            })
        };
        let may_finish = |index: &usize| !waits_for_player(*index) || is_in_reach(index);
        if self.trust != Trust::Nothing && wiring.finishers.iter().any(may_finish) {
            return None;
        }
        // A script of the game's own may put conditions on an exit.
        let exits = || wiring.exits.iter().filter(|exit| !wiring.finishers.contains(exit));
        let has_objectives = wiring.objectives.iter().any(|&index| is_required(self.info.object(index)));
        if exits().next().is_none() && (!has_objectives || !wiring.exits.is_empty()) {
            return wiring.finishers.first().copied();
        }
        let lack = self.stage.left.iter().find_map(|&index| self.lack(index));
        lack.or_else(|| exits().next().copied().filter(|_| !exits().any(is_in_reach)))
    }
}

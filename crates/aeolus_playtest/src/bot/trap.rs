//! Tells a pit with no way out from a place that is only awkward.
//!
//! A bot is stuck if it has dropped into a small place, no way is known to lead out, there is nothing there for a
//! player to do, and every move and wall of it has been tried.

use super::goal::{Goal, Maneuver};
use super::targets::{Targets, is_platform};
use crate::finding::{Fault, Symptom};
use crate::knowledge::Knowledge;
use crate::life::Life;
use aeolus_level::Bounds;
use aeolus_sim::inspect::{Aboard, Thing};
use glam::Vec3;
use std::collections::BTreeSet;

pub const LARGEST_PIT_M2: f32 = 200.0;
const LEAST_DROP_M: f32 = 0.5;
const FLAILS: u8 = 2;
/// A script may be about to let them out.
const LEAST_TICKS: u64 = 8 * 60;

/// All that a search got to.
#[derive(Default)]
pub struct ReachableArea {
    pub area_m2: f32,
    bounds: Option<Bounds>,
    /// The most promising goal that has not been tried since the bot got here: its trouble, itself and its arrival.
    pub way_out: Option<(f32, Goal, usize)>,
}

impl ReachableArea {
    pub fn add(&mut self, corners: impl Iterator<Item = Vec3>, area_m2: f32) {
        self.area_m2 += area_m2;
        self.bounds = corners.map(|it| [it; 2]).chain(self.bounds).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
    }

    pub fn offer(&mut self, goal: Goal, at: usize, distance_m: f32, tries: u8) {
        let trouble = distance_m + 10.0 * f32::from(tries) + if goal.is_a_move() { 0.0 } else { 1000.0 };
        if goal.maneuver != Maneuver::Cover && self.way_out.is_none_or(|(least, ..)| trouble < least) {
            self.way_out = Some((trouble, goal, at));
        }
    }
}

#[derive(Default)]
pub struct Trap {
    /// The length of the life's trail when the last plan was made.
    planned_on: usize,
    /// The pit, and the tick on which the bot was found to be in it.
    pit: Option<(Symptom, u64)>,
    tried: BTreeSet<u64>,
    /// How often it has flailed with nothing else left to try.
    flails: u8,
    is_spent: bool,
}

/// Whether there is nothing in it for a player to do.
fn is_bare(pit: &Symptom, world: &Aboard, targets: &Targets) -> bool {
    let is_near = |thing: &Thing, margin: Vec3| {
        thing.bounds[0].cmple(pit.extent[1] + margin).all() && thing.bounds[1].cmpge(pit.extent[0] - margin).all()
    };
    let gives_hope = |thing: &Thing| {
        if thing.is_volume {
            pit.holds(thing.center().with_y(pit.position.y)) && is_near(thing, Vec3::ONE)
        } else if is_platform(thing) {
            is_near(thing, Vec3::new(3.0, 100.0, 3.0))
        } else {
            (thing.is_usable || thing.is_vehicle || thing.is_hostile.is_some()) && is_near(thing, Vec3::ONE)
        }
    };
    !world.homes().into_iter().any(|home| pit.holds(home)) && !targets.actors.iter().any(gives_hope)
}

impl Trap {
    /// Whether the bot is in a pit, or has just come down somewhere that may be one.
    pub fn is_wary(&self, life: &Life) -> bool {
        let since = &life.trail[self.planned_on.min(life.trail.len())..];
        self.pit.is_some() || since.iter().any(|moment| moment.feet.y > life.player.position.y + LEAST_DROP_M)
    }

    pub fn has_tried(&self, goal: &Goal) -> bool {
        self.tried.contains(&goal.key)
    }

    pub fn note_try(&mut self, goal: &Goal) {
        self.tried.extend(self.pit.is_some().then_some(goal.key));
        self.flails = if self.is_spent { self.flails.saturating_add(1) } else { 0 };
    }

    /// Takes in all that can be got to, if a search found that. Returns whether the bot should be looking for a way out.
    pub fn consider(&mut self, whole: Option<&ReachableArea>, world: &Aboard, life: &Life, targets: &Targets) -> bool {
        let (feet, is_wary) = (life.player.position, self.is_wary(life));
        let small = whole.filter(|area| is_wary && area.area_m2 <= LARGEST_PIT_M2);
        let text =
            "The player dropped in here, and cannot get out. Make a way out, close it off, or mark the drop as meant.";
        let pit = small.and_then(|it| it.bounds).map(|[low, high]| Symptom {
            extent: [low.min(feet), high.max(feet)],
            ..Symptom::new(Fault::Stuck, feet, None, text)
        });
        let Some(pit) = pit.filter(|pit| is_bare(pit, world, targets)) else {
            *self = Self { planned_on: life.trail.len(), ..Self::default() };
            return false;
        };
        self.pit = Some((pit, self.pit.as_ref().map_or(life.ticks(), |&(_, since)| since)));
        self.planned_on = life.trail.len();
        self.is_spent = small.is_some_and(|area| area.way_out.is_none());
        true
    }

    /// `Some` once the bot has given up. That holds the finding and the tick of the drop, if there is a new one.
    pub fn verdict(&self, life: &Life, targets: &Targets, knowledge: &Knowledge) -> Option<Option<(usize, Symptom)>> {
        let (pit, since) = self.pit.as_ref().filter(|_| self.flails >= FLAILS)?;
        let feet = life.player.position;
        if life.ticks() < since + LEAST_TICKS || !pit.holds(feet) {
            return None;
        }
        let (world, is_known) = (life.world(), knowledge.symptoms.iter().any(|known| known.is_like(pit)));
        let confines = (!is_known).then(|| super::escape::confines(&world, feet, 1.5 * LARGEST_PIT_M2)).flatten();
        let pit = confines.map(|extent| Symptom { extent, position: feet, ..pit.clone() });
        let Some(pit) = pit.filter(|pit| is_bare(pit, &world, targets)) else { return Some(None) };
        let outside =
            life.trail.iter().rposition(|it| it.is_break || (it.is_walking && !pit.holds(it.feet))).unwrap_or(0);
        let is_meant = life.trail[outside..].iter().any(|moment| life.info.is_drop_meant(moment.feet));
        Some((!is_meant).then_some((outside, pit)))
    }
}

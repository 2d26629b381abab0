//! What the bots of one level have learnt. Each has a copy, and tells the others what is new in it.

use crate::finding::Symptom;
use aeolus_level::Bounds;
use aeolus_sim::inspect::Saved;
use glam::{IVec2, Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// Two heights that differ by less are one floor.
const SAME_FLOOR_M: f32 = 0.7;
/// A thing that moves is remembered in places this far apart, and in no more than this many.
const SWEEP_STEP_M: f32 = 0.8;
const LONGEST_SWEEP: usize = 200;
const MOST_WINNING_TRAILS: usize = 16;

#[derive(Clone)]
pub enum Fact {
    Stood(Vec3),
    Flew(Vec3),
    /// A goal by its key, and where it ended if that was on the ground.
    Tried(u64, Option<Vec3>),
    /// A volume, by its place among the level's objects.
    Entered(usize),
    /// A life began at this checkpoint.
    Began(usize),
    Saved(usize, Saved),
    /// From here, meant or not.
    Fell(Vec3),
    Found(Symptom),
    /// One of the level's objects has moved to here.
    Moved(usize, Bounds),
    /// The level was played from its start to its end, along this trail.
    Won(Arc<[Vec3]>),
}

#[derive(Clone, Copy, Default)]
pub struct Trial {
    pub count: u8,
    pub landing: Option<Vec3>,
}

#[derive(Clone, Default)]
pub struct Knowledge {
    /// For each square metre, a place on each of its floors.
    stood: FxHashMap<IVec2, Vec<Vec3>>,
    pub flown: BTreeSet<[i32; 2]>,
    trials: FxHashMap<u64, Trial>,
    pub entered: BTreeSet<usize>,
    pub begun: BTreeSet<usize>,
    pub saves: BTreeMap<usize, Saved>,
    pub falls: Vec<Vec3>,
    pub symptoms: Vec<Symptom>,
    /// The places that each of the level's objects has moved to.
    pub sweeps: BTreeMap<usize, Vec<Bounds>>,
    pub winning_trails: Vec<Arc<[Vec3]>>,
    pub news: Vec<Fact>,
}

/// The side of a square of [`Knowledge::flown`].
pub const FLOWN_M: f32 = 4.0;

fn square(point: Vec3) -> IVec2 {
    point.xz().floor().as_ivec2()
}

impl Knowledge {
    /// Returns whether it was new.
    pub fn hear(&mut self, fact: &Fact) -> bool {
        match *fact {
            Fact::Stood(feet) if self.has_stood_in(square(feet), feet.y) => return false,
            Fact::Stood(feet) => self.stood.entry(square(feet)).or_default().push(feet),
            Fact::Flew(skids) => return self.flown.insert((skids.xz() / FLOWN_M).floor().as_ivec2().into()),
            Fact::Tried(key, landing) => {
                let trial = self.trials.entry(key).or_default();
                *trial = Trial { count: trial.count.saturating_add(1), landing };
            }
            Fact::Entered(index) => return self.entered.insert(index),
            Fact::Began(index) => return self.begun.insert(index),
            Fact::Saved(index, ref saved) => _ = self.saves.insert(index, saved.clone()),
            Fact::Fell(feet) if self.falls.iter().any(|known| known.distance(feet) < 1.0) => return false,
            Fact::Fell(feet) => self.falls.push(feet),
            Fact::Found(ref symptom) => self.symptoms.push(symptom.clone()),
            Fact::Moved(index, [low, high]) => {
                let sweep = self.sweeps.entry(index).or_default();
                let is_near = |known: &Bounds| known[0].distance(low).max(known[1].distance(high)) < SWEEP_STEP_M;
                if sweep.len() >= LONGEST_SWEEP || sweep.iter().any(is_near) {
                    return false;
                }
                sweep.push([low, high]);
            }
            Fact::Won(_) if self.winning_trails.len() >= MOST_WINNING_TRAILS => return false,
            Fact::Won(ref trail) => self.winning_trails.push(trail.clone()),
        }
        true
    }

    /// The same, for what this bot has seen for itself.
    pub fn learn(&mut self, fact: Fact) -> bool {
        let is_new = self.hear(&fact);
        self.news.extend(is_new.then_some(fact));
        is_new
    }

    fn has_stood_in(&self, square: IVec2, y: f32) -> bool {
        self.stood.get(&square).is_some_and(|floors| floors.iter().any(|floor| (floor.y - y).abs() < SAME_FLOOR_M))
    }

    pub fn has_stood_at(&self, point: Vec3) -> bool {
        self.has_stood_in(square(point), point.y)
    }

    /// Whether anyone has stood within a metre or two, on the same floor.
    pub fn is_known(&self, point: Vec3) -> bool {
        [4, 1, 3, 5, 7, 0, 2, 6, 8]
            .into_iter()
            .any(|it| self.has_stood_in(square(point) + IVec2::new(it % 3, it / 3) - 1, point.y))
    }

    pub fn trial(&self, key: u64) -> Trial {
        self.trials.get(&key).copied().unwrap_or_default()
    }

    /// In the order of their squares.
    pub fn places(&self) -> Vec<Vec3> {
        let mut places: Vec<Vec3> = self.stood.values().flatten().copied().collect();
        places.sort_by_key(|&place| (square(place).y, square(place).x, place.y.to_bits()));
        places
    }
}

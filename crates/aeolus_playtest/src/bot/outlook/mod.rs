//! Whether a game may still be won as it stands, and if not, why.
//!
//! 1. Find the ground that the player can reach.
//! 2. Let them through each door whose key or switch is in reach, and onto whatever moves. Repeat.
//! 3. If the end is still out of reach, force the other doors one by one: the first on the way to it is to blame.
//!
//! Order is ignored and every doubt counts for the player, so only "blocked" means much.

mod blame;
mod locks;
mod objectives;
mod spreading;

use crate::bot::goal::Goal;
use crate::bot::reach::{GoalCache, Reach};
use crate::knowledge::Knowledge;
use crate::level_info::{LevelInfo, floor_under};
use crate::life::Life;
use crate::wiring::is_exempt;
use aeolus_level::{BodyKind, Bounds, Kind};
use aeolus_sim::Mode;
use aeolus_sim::inspect::{Aboard, Thing};
use glam::Vec3;
use objectives::{Stage, stage};
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// What has moved in this time may move again.
pub const RESTLESS_TICKS: u64 = 15 * 60;
/// How far to the side of the ground a door may be, and anything that is jumped to.
const DOOR_REACH_M: f32 = 1.0;
const JUMP_REACH_M: f32 = 4.0;

/// How much of what the game's own scripts might do is counted on. Each finds more than the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trust {
    /// Whatever their words allow.
    Scripts,
    /// Only that one which can end the level does so when it is reached.
    Finishers,
    Nothing,
}

pub enum Outlook {
    Open,
    /// This is no moment to tell: the player is dead or in the air, or between two objectives.
    Unknown,
    Blocked(Box<Obstacle>),
}

/// Why the end is out of reach. Objects are known by their places among the level's.
#[derive(Clone)]
pub struct Obstacle {
    /// The exit, the objective or the target that cannot be got to.
    pub wanted: usize,
    pub why: Why,
    /// The objects that can be got to and do something.
    pub in_reach: BTreeSet<usize>,
    pub area_m2: f32,
    /// To the door, if one is to blame.
    pub route: VecDeque<Goal>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Why {
    /// No way leads to what is wanted, or its script does not end the level.
    CutOff,
    /// Nothing is left that opens this door.
    NoOpener { door: usize },
    /// What opens the door is behind another, or the same.
    OpenerBehind { door: usize, opener: usize, behind: usize },
    /// No way leads to what opens the door.
    OpenerCutOff { door: usize, opener: usize },
}

impl Obstacle {
    /// The object that a finding is about.
    pub fn subject(&self, info: &LevelInfo) -> usize {
        match self.why {
            Why::CutOff => self.wanted,
            Why::NoOpener { door } => {
                let key = info.wiring.locks[&door].key.as_ref();
                key.and_then(|key| info.wiring.named(key).pop_first()).unwrap_or(door)
            }
            Why::OpenerBehind { opener, .. } | Why::OpenerCutOff { opener, .. } => opener,
        }
    }
}

impl Trust {
    /// Those that can give different answers in a level.
    pub fn all(info: &LevelInfo) -> Vec<Self> {
        let (has_scripts, has_finishers) = (info.scripts.any(|_| true), !info.wiring.finishers.is_empty());
        let all = [(Self::Scripts, true), (Self::Finishers, has_scripts), (Self::Nothing, has_finishers)];
        all.into_iter().filter(|&(_, differs)| differs).map(|(trust, _)| trust).collect()
    }
}

struct Survey<'a> {
    life: &'a Life<'a>,
    info: &'a LevelInfo,
    knowledge: &'a Knowledge,
    moving: &'a BTreeSet<usize>,
    trust: Trust,
    world: Aboard<'a>,
    things: Vec<Thing>,
    /// The place in `things` of each of the level's objects that is left.
    by_index: BTreeMap<usize, usize>,
    stage: Stage,
    reach: Reach,
    /// Places in `things`, of the solids that may make way or carry, and have not yet.
    passages: Vec<usize>,
    /// Something is in play whose effect cannot be told.
    is_hopeful: bool,
}

/// `moving` are the level's objects that can be counted on to move again.
pub fn outlook(
    life: &Life,
    knowledge: &Knowledge,
    cache: &mut GoalCache,
    trust: Trust,
    moving: &BTreeSet<usize>,
) -> Outlook {
    survey(life, knowledge, cache, trust, moving, false)
}

/// The same, but far slower: the bare mover also runs and jumps at every edge, for ways that no bot would see.
pub fn last_outlook(
    life: &Life,
    knowledge: &Knowledge,
    cache: &mut GoalCache,
    trust: Trust,
    moving: &BTreeSet<usize>,
) -> Outlook {
    survey(life, knowledge, cache, trust, moving, true)
}

fn survey(
    life: &Life,
    knowledge: &Knowledge,
    cache: &mut GoalCache,
    trust: Trust,
    moving: &BTreeSet<usize>,
    scrambles: bool,
) -> Outlook {
    let (info, mut world) = (life.info, life.world());
    if !info.has_an_end || life.player.mode == Mode::Fly || (trust == Trust::Scripts && info.scripts.may_carry()) {
        return Outlook::Open;
    }
    let has_footing = life.player.grounded
        || life.player.mode == Mode::Swim
        || floor_under(&world, life.stood + Vec3::Y * 0.3, 0.6).is_some();
    let is_settled = has_footing && life.player.mode != Mode::Dead && !world.take().is_cutscene;
    let Some(stage) = stage(info, &world).filter(|_| is_settled) else { return Outlook::Unknown };
    let (things, reach) = (world.things(), Reach::near(&mut world, life.stood));
    let by_index = things.iter().enumerate().filter_map(|(at, thing)| Some((thing.index?, at))).collect();
    let mut survey = Survey {
        life,
        info,
        knowledge,
        moving,
        trust,
        world,
        things,
        by_index,
        stage,
        reach,
        passages: Vec::new(),
        is_hopeful: false,
    };
    survey.passages = (0..survey.things.len()).filter(|&at| survey.is_a_passage(&survey.things[at])).collect();
    let mut wanted = survey.spread(cache);
    while wanted.is_some() && scrambles && survey.reach.scramble(&mut survey.world) {
        wanted = survey.spread(cache);
    }
    match wanted {
        Some(wanted) => Outlook::Blocked(Box::new(survey.blame(wanted, cache))),
        None => Outlook::Open,
    }
}

impl Survey<'_> {
    fn thing(&self, index: usize) -> Option<&Thing> {
        Some(&self.things[*self.by_index.get(&index)?])
    }

    /// The level's object that a thing is, and all that it hangs from.
    fn lineage(&self, thing: &Thing) -> impl Iterator<Item = usize> {
        self.info.lineage(thing.index)
    }

    /// The nearest of those that waits for a key or a wire.
    fn lock_of(&self, thing: &Thing) -> Option<usize> {
        self.lineage(thing).find(|index| self.info.wiring.locks.contains_key(index))
    }

    fn is_moving(&self, thing: &Thing) -> bool {
        thing.index.is_some_and(|index| self.moving.contains(&index))
    }

    fn is_left_to_scripts(&self, thing: &Thing) -> bool {
        self.trust == Trust::Scripts && self.lineage(thing).any(|it| self.info.scripts.may_change(self.info.object(it)))
    }

    fn is_a_passage(&self, thing: &Thing) -> bool {
        let gives_way = thing.is_hostile.is_some() || thing.bulk.is_some() || self.is_moving(thing);
        thing.body != BodyKind::None
            && !thing.is_character
            && (gives_way || self.lock_of(thing).is_some() || self.is_left_to_scripts(thing))
    }

    /// Where it is, and where any bot has seen it.
    fn sweep(&self, thing: &Thing) -> Vec<Bounds> {
        let seen = thing.index.and_then(|index| self.knowledge.sweeps.get(&index));
        [thing.bounds].into_iter().chain(seen.into_iter().flatten().copied()).collect()
    }

    fn touching(&self, thing: &Thing) -> Option<(usize, Vec3)> {
        let boxes = if self.is_moving(thing) { self.sweep(thing) } else { vec![thing.bounds] };
        boxes.into_iter().find_map(|bounds| self.reach.touching(&self.world, bounds, JUMP_REACH_M))
    }

    fn can_touch(&self, thing: &Thing) -> bool {
        is_exempt(&thing.blueprint) || self.touching(thing).is_some()
    }

    fn can_destroy(&self, thing: &Thing) -> bool {
        thing.is_hostile.is_none()
            || thing.blueprint.kind == Kind::Helicopter
            || thing.blueprint.properties.get("path").is_some()
            || self.can_touch(thing)
            || self.reach.overlooks(&self.world, thing.bounds)
    }
}

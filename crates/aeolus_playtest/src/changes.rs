//! What has changed in a level during one life, as a player could tell: what has moved, and which keys they hold.

use crate::level_info::{LevelInfo, has_moved};
use aeolus_core::Pose;
use aeolus_level::{BodyKind, Bounds};
use aeolus_sim::inspect::{Aboard, Thing};
use aeolus_sim::{ObjectId, Sim};
use glam::{Vec2, Vec3};
use std::collections::{BTreeMap, BTreeSet};

const LOOK_EVERY_TICKS: u64 = 15;
/// A door that stays shut to a player this near, at two looks running, does not take their key.
const AT_DOOR_M: f32 = 1.0;

#[derive(Default)]
pub struct Changes {
    /// The tick on which each of the level's objects was last seen to move.
    pub moved_on: BTreeMap<usize, u64>,
    /// The names of the keys that the player seems to hold.
    pub keys: BTreeSet<String>,
    /// Volumes, by their places among the level's objects.
    pub entered: BTreeSet<usize>,
    poses: BTreeMap<ObjectId, Pose>,
    census: (usize, Option<ObjectId>),
    /// The keys that lie about, each with the name that a door knows it by.
    loose_keys: Vec<(Thing, String)>,
    /// The doors that take keys, each with whether the player was at it at the last look.
    doors: Vec<(Thing, bool)>,
}

impl Changes {
    /// At the start or at a checkpoint. A key that is missing there is taken to be held, until a door says otherwise.
    pub fn at_start(info: &LevelInfo, world: &Aboard) -> Self {
        let mut changes = Self::default();
        changes.list(info, world);
        for key in info.wiring.locks.values().filter_map(|lock| lock.key.as_ref()) {
            let is_there = |index: &usize| changes.loose_keys.iter().any(|(it, _)| it.index == Some(*index));
            if !info.wiring.named(key).iter().all(is_there) {
                changes.keys.insert(key.clone());
            }
        }
        changes
    }

    /// To the last checkpoint.
    pub fn go_back(&mut self, info: &LevelInfo, world: &Aboard) {
        let restored = Self::at_start(info, world);
        let keys = restored.keys.intersection(&self.keys).cloned().collect();
        *self = Self { keys, moved_on: std::mem::take(&mut self.moved_on), ..restored };
    }

    /// The level's objects that have moved after a tick.
    pub fn moved_since(&self, tick: u64) -> BTreeSet<usize> {
        self.moved_on.iter().filter(|&(_, &moved_on)| moved_on > tick).map(|(&index, _)| index).collect()
    }

    /// Takes in a tick, in which a pickup's sound `was_heard` or not. Returns where each thing is that has moved.
    pub fn note_tick(&mut self, info: &LevelInfo, sim: &Sim, tick: u64, was_heard: bool) -> Vec<(usize, Bounds)> {
        let looks = tick % LOOK_EVERY_TICKS == 1;
        let objects = if looks { sim.frame(1.0, Vec2::ZERO).objects } else { Vec::new() };
        let world = sim.inspect_aboard(info.deck);
        if world.census() != self.census {
            let is_taken = |key: &Thing| was_heard || info.scripts.run_by(&key.blueprint).is_some();
            let taken = self.loose_keys.iter().filter(|(key, _)| !world.exists(key.id) && is_taken(key));
            self.keys.extend(taken.map(|(_, name)| name.clone()));
            self.list(info, &world);
        }
        let mut moved = Vec::new();
        for object in objects {
            let pose = world.pose(object.id);
            let Some(before) = self.poses.insert(object.id, pose).filter(|&it| has_moved(it, pose)) else {
                continue;
            };
            let Some(thing) = world.thing(object.id).filter(|it| !it.is_character && it.bulk.is_none()) else {
                continue;
            };
            // A pickup turns on the spot.
            let counts = thing.body != BodyKind::None || before.position.distance(pose.position) > 0.01;
            moved.extend(thing.index.filter(|_| counts).map(|index| (index, thing.bounds)));
        }
        self.moved_on.extend(moved.iter().map(|&(index, _)| (index, tick)));
        if looks {
            self.try_keys(info, &world);
        }
        moved
    }

    fn list(&mut self, info: &LevelInfo, world: &Aboard) {
        self.census = world.census();
        let keys: BTreeSet<&String> = info.wiring.locks.values().filter_map(|lock| lock.key.as_ref()).collect();
        let actors = if keys.is_empty() { Vec::new() } else { world.actors() };
        let named = |key: &String| {
            actors.iter().filter(|it| it.blueprint.answers_to(key)).map(|it| (it.clone(), key.clone())).collect()
        };
        self.loose_keys = keys.into_iter().flat_map::<Vec<_>, _>(named).collect();
        let doors = actors.into_iter().filter(|it| key_of(info, it).is_some());
        self.doors = doors.map(|door| (door, false)).collect();
    }

    fn try_keys(&mut self, info: &LevelInfo, world: &Aboard) {
        let waist = world.player().position + Vec3::Y;
        for (door, was_at_it) in &mut self.doors {
            let is_shut = world.exists(door.id) && world.pose(door.id) == door.blueprint.pose();
            let is_at_it = is_shut && waist.clamp(door.bounds[0], door.bounds[1]).distance(waist) < AT_DOOR_M;
            if std::mem::replace(was_at_it, is_at_it)
                && is_at_it
                && let Some(key) = key_of(info, door)
            {
                self.keys.remove(key);
            }
        }
    }
}

fn key_of<'a>(info: &'a LevelInfo, door: &Thing) -> Option<&'a String> {
    info.wiring.locks.get(&door.index?)?.key.as_ref()
}

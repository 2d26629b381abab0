//! The objects that are worth going to, and how often each was tried in this life.

use super::goal::{Goal, Maneuver, hash};
use crate::knowledge::Knowledge;
use crate::level_info::{flat, is_destination};
use crate::wiring::runs;
use aeolus_core::Portable;
use aeolus_level::{BodyKind, Kind};
use aeolus_sim::ObjectId;
use aeolus_sim::inspect::{Aboard, Polygon, Thing};
use glam::{Vec3, Vec3Swizzles};
use std::collections::{BTreeMap, BTreeSet};

/// The list serves for this long when a plan is made, and for the second otherwise.
const FRESH_TICKS: [u64; 2] = [30, 180];
/// What was tried may have changed after this long: a key may have been found.
const RETRY_TICKS: u64 = 20 * 60;
/// One plan weighs no more than this many.
const MOST_TARGETS: usize = 32;
/// How far to the side of the mesh a target may be.
const REACH_M: f32 = 4.0;
const MARKED: f32 = 2000.0;
const UNTRIED: f32 = 200.0;
const NARROWEST_PLATFORM_M: f32 = 0.8;

#[derive(Default)]
pub struct Targets {
    pub actors: Vec<Thing>,
    /// The volumes that were entered in this life, by their places among the level's objects.
    pub entered: BTreeSet<usize>,
    /// How often each was tried, and on which tick last.
    tries: BTreeMap<ObjectId, (u8, u64)>,
    listed_on: Option<u64>,
    pub is_out_to_win: bool,
    /// For one that explores, but first goes where a player is sent.
    pub follows_markers: bool,
    /// For one that tries everything once before it does anything else.
    pub is_thorough: bool,
    /// The level's objects that it keeps away from.
    pub shunned: BTreeSet<usize>,
    /// What the screen's markers are on, for either.
    marked: Vec<ObjectId>,
    is_hurt: bool,
    /// Something marked is too far or too high to walk to.
    must_fly: bool,
}

/// An object, and what getting to it is worth.
pub struct Target<'a> {
    pub thing: &'a Thing,
    pub worth: f32,
}

pub fn is_platform(thing: &Thing) -> bool {
    let (size, blueprint) = (thing.bounds[1] - thing.bounds[0], &thing.blueprint);
    let moves = blueprint.properties.get("path").is_some()
        || blueprint.script.as_deref().is_some_and(|script| script.eq_ignore_ascii_case("lift"))
        || !blueprint.clips.is_empty()
        || thing.pose.position != blueprint.position();
    moves && thing.body == BodyKind::Kinematic && !thing.is_character && size.x.min(size.z) >= NARROWEST_PLATFORM_M
}

impl Targets {
    /// The same bent, with nothing seen or tried.
    pub fn afresh(&self) -> Self {
        Self { is_thorough: self.is_thorough, shunned: self.shunned.clone(), ..Self::default() }
    }

    pub fn refresh(&mut self, world: &Aboard, tick: u64, is_planning: bool) {
        if self.listed_on.is_none_or(|listed_on| tick >= listed_on + FRESH_TICKS[usize::from(!is_planning)]) {
            // A key that was taken, or a guard who fell, may have changed what a door does.
            if self.actors.iter().any(|it| !world.exists(it.id)) {
                let is_door =
                    |id: &ObjectId| self.actors.iter().any(|it| it.id == *id && it.blueprint.is(Kind::Piece, "Door"));
                self.tries.retain(|id, _| !is_door(id));
            }
            self.actors = world.actors();
            self.listed_on = Some(tick);
            self.marked = if self.is_out_to_win || self.follows_markers { world.marked() } else { Vec::new() };
            let offsets = self.marked.iter().map(|&id| world.pose(id).position - world.player().position);
            self.must_fly = offsets.into_iter().any(|offset| offset.length() > 80.0 || offset.y > 12.0);
            self.is_hurt = self.is_out_to_win && world.health_share() < 0.6;
            let unlisted = self.marked.iter().filter(|&&id| self.actors.iter().all(|it| it.id != id));
            self.actors.extend(unlisted.filter_map(|&id| world.thing(id)).collect::<Vec<_>>());
        }
    }

    pub fn has_markers(&self) -> bool {
        !self.marked.is_empty()
    }

    pub fn is_shunned(&self, thing: &Thing) -> bool {
        thing.index.is_some_and(|index| self.shunned.contains(&index))
    }

    pub fn is_marked(&self, id: ObjectId) -> bool {
        self.marked.contains(&id)
    }

    pub fn note_try(&mut self, goal: &Goal, tick: u64) {
        if let Maneuver::Touch(id) | Maneuver::Ride(id) = goal.maneuver {
            self.note_visit(id, tick);
        }
    }

    pub fn note_visit(&mut self, id: ObjectId, tick: u64) {
        let (tries, _) = self.tries.get(&id).copied().unwrap_or_default();
        self.tries.insert(id, (tries.saturating_add(1), tick));
    }

    pub fn has_tried(&self, id: ObjectId) -> bool {
        self.tries.contains_key(&id)
    }

    /// Makes everything new again.
    pub fn forget_tries(&mut self) {
        self.tries.clear();
        self.entered.clear();
    }

    fn is_worth_a_try(&self, thing: &Thing) -> bool {
        match thing.index {
            Some(index) if thing.is_volume && self.entered.contains(&index) => false,
            _ if thing.is_volume => {
                matches!(thing.blueprint.kind, Kind::Trigger | Kind::Objective | Kind::Checkpoint | Kind::Tutorial)
                    && !runs(&thing.blueprint, "kill")
            }
            _ => {
                thing.is_usable
                    || thing.is_hostile.is_some()
                    || !thing.blueprint.parts.is_empty()
                    || thing.blueprint.kind == Kind::Piece
            }
        }
    }

    fn worth(&self, thing: &Thing, knowledge: &Knowledge, tick: u64) -> f32 {
        let (tries, last_on) = self.tries.get(&thing.id).copied().unwrap_or_default();
        let is_resting = tries > 0 && tick < last_on + RETRY_TICKS * u64::from(tries);
        let is_wanted = thing.is_volume && is_destination(&thing.blueprint);
        let is_exit = thing.blueprint.script.as_deref().is_some_and(|it| it.eq_ignore_ascii_case("exit"));
        let untried = match thing.index {
            Some(index) if self.shunned.contains(&index) => 0.0,
            _ if self.is_thorough && tries == 0 && self.is_worth_a_try(thing) => UNTRIED,
            _ if self.is_hurt && thing.blueprint.properties.text("gives") == Some("health") => MARKED / 2.0,
            _ if self.marked.contains(&thing.id) => MARKED,
            _ if thing.is_vehicle && self.must_fly => 5.0 * MARKED,
            _ if thing.blueprint.properties.flag("playtest") == Some(false) => 0.0,
            Some(index) if thing.is_volume && self.entered.contains(&index) => 0.0,
            // Another way in is tried at once.
            Some(index) if is_wanted && !knowledge.entered.contains(&index) => 60.0,
            _ if is_resting => 0.0,
            // The way out of a level ends a life, so it comes last.
            _ if thing.is_volume && is_exit => 0.3,
            _ if is_wanted || (thing.is_volume && thing.blueprint.kind == Kind::Tutorial) => 10.0,
            _ if thing.is_volume => 0.0,
            _ if thing.is_vehicle && knowledge.flown.is_empty() => 30.0,
            _ if thing.is_vehicle => 8.0,
            _ if thing.is_hostile == Some(true) => 10.0,
            _ if thing.is_usable || is_platform(thing) || thing.blueprint.kind == Kind::Piece => 20.0,
            _ if thing.blueprint.parts.is_empty() && thing.is_hostile.is_none() => 0.0,
            _ => 4.0,
        };
        untried / f32::from(tries.saturating_add(1))
    }

    /// The best of them for one who is at `feet`.
    pub fn pending(&self, knowledge: &Knowledge, feet: Vec3, tick: u64) -> Vec<Target<'_>> {
        let all = self.actors.iter().map(|thing| Target { thing, worth: self.worth(thing, knowledge, tick) });
        let mut targets: Vec<Target> = all.filter(|target| target.worth > 0.0).collect();
        targets
            .sort_by_cached_key(|target| ((target.thing.center().distance(feet) + 10.0) / target.worth * 100.0) as u64);
        targets.truncate(MOST_TARGETS);
        targets
    }
}

impl Target<'_> {
    /// The goal that makes for it from a polygon, if that is near enough, and what the goal is worth.
    pub fn goal_from(&self, world: &Aboard, polygon: &Polygon, knowledge: &Knowledge) -> Option<(Goal, f32)> {
        let (id, [low, high], center) = (self.thing.id, self.thing.bounds, self.thing.center());
        if (low.xz() - polygon.bounds[1]).max(polygon.bounds[0] - high.xz()).max_element() > REACH_M {
            return None;
        }
        let nearest = |point: Vec3| world.nearest_in(id, point + Vec3::Y).unwrap_or((point + Vec3::Y).clamp(low, high));
        let from = polygon.nearest(nearest(polygon.nearest(center)));
        let from = super::climbing::swum_toward(world, from, center.y);
        let (to, gait) = (nearest(from), world.gait().mover);
        let (gap_m, rise_m, is_ride) =
            (flat(to - from).length(), to.y - from.y, is_platform(self.thing) && !self.thing.is_usable);
        // A platform may come to where it is not now.
        if gap_m > REACH_M || !(is_ride || (-12.0..gait.height_m + gait.jump_height_m + 0.3).contains(&rise_m)) {
            return None;
        }
        let eye = from + Vec3::Y * gait.height_m;
        let (way, length_m) = (to - from - Vec3::Y * gait.height_m).normalize_and_length();
        let player = world.player().id;
        let is_other = |struck: (Option<ObjectId>, Vec3)| {
            ![Some(id), Some(player)].contains(&struck.0) && struck.1.y > from.y + gait.jump_height_m
        };
        if gap_m > 0.3
            && rise_m < gait.height_m
            && !is_ride
            && world.strike(eye, way, length_m - 0.3).is_some_and(is_other)
        {
            return None;
        }
        let name = (self.thing.index, &self.thing.blueprint.name);
        let key = hash((name, (from / if is_ride { 4.0 } else { 1.5 }).round().as_ivec3()));
        let is_plain = gap_m < 1.0 && (0.0..gait.height_m).contains(&rise_m);
        let doubt = if is_plain {
            1.0
        } else {
            (2.0 + gap_m + (-rise_m).max(0.0)) * f32::from(knowledge.trial(key).count.saturating_add(1)).squared()
        };
        let maneuver = if is_ride { Maneuver::Ride(id) } else { Maneuver::Touch(id) };
        Some((Goal { key, ..Goal::new(maneuver, from, to) }, self.worth / if is_ride { doubt.sqrt() } else { doubt }))
    }
}

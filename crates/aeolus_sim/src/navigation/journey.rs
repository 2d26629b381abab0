//! A character's way to where a script sent it.

use crate::character::Character;
use crate::world::World;
use crate::{ObjectId, TICK_S};
use aeolus_character::CoverSpot;
use glam::{Vec3, Vec3Swizzles};
use std::collections::VecDeque;

const ARRIVED_M: f32 = 0.12;
const CORNER_M: f32 = 0.2;
/// One who is held up this near the end has arrived: someone may be standing on it.
const CROWDED_M: f32 = 1.3;
/// How often progress is checked, and the share of the expected distance that counts as some.
const CHECK_TICKS: u64 = 36;
const LEAST_PROGRESS_SHARE: f32 = 0.25;
const MOST_SETBACKS: u8 = 12;
/// One who gives way in a jam backs off by this much, and waits for a time between these.
const BACK_OFF_M: f32 = 1.8;
const BACK_OFF_TICKS: std::ops::Range<u64> = 60..200;
const DODGE_TICKS: u64 = 4;
/// A goal that moves less than this share of its distance keeps its way.
const SAME_GOAL_SHARE: f32 = 0.1;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Progress {
    Moving,
    Arrived,
    /// It got as near as it could.
    Blocked,
}

pub(crate) struct Journey {
    pub progress: Progress,
    /// The cover to take at the end, which no other then goes for.
    pub cover: Option<CoverSpot>,
    goal: Vec3,
    speed_m_per_s: f32,
    /// The last corner that was passed, and those ahead.
    corners: VecDeque<Vec3>,
    is_whole: bool,
    dodge: Vec3,
    /// How far there was to go at the last check, and the tick of the next.
    check: (f32, u64),
    setbacks: u8,
    /// Where it waits to let others by, and until which tick.
    lay_by: Option<(Vec3, u64)>,
}

impl Journey {
    fn left_m(&self, feet: Vec3) -> f32 {
        let ahead = || self.corners.iter().skip(1);
        [&feet].into_iter().chain(ahead()).zip(ahead()).map(|(a, b)| a.xz().distance(b.xz())).sum()
    }

    /// The level offset to the next corner, unless it is at the end.
    fn next_leg(&mut self, feet: Vec3) -> Option<Vec3> {
        loop {
            let (before, next) = (*self.corners.front()?, *self.corners.get(1)?);
            let (offset, is_last) = ((next - feet).with_y(0.0), self.corners.len() == 2);
            let is_past = !is_last && offset.dot(next - before) < 0.0 && offset.length() < 0.6;
            if !is_past && offset.length() > if is_last { ARRIVED_M } else { CORNER_M } {
                return Some(offset);
            }
            self.corners.pop_front();
        }
    }
}

impl World {
    pub fn feet(&self, id: ObjectId) -> Vec3 {
        self.pose(id).to_world(self.feet_offset(id))
    }

    pub fn journey(&self, id: ObjectId) -> Option<hecs::Ref<'_, Journey>> {
        self.entities.get::<&Journey>(id.entity).ok()
    }

    /// Sends a character toward `goal`. Returns whether a way leads all the way there, and the effort of finding it.
    pub fn go_to(&mut self, id: ObjectId, goal: Vec3, speed_m_per_s: f32) -> (bool, u32) {
        let feet = self.feet(id);
        if let Ok(journey) = self.entities.query_one_mut::<&mut Journey>(id.entity)
            && (journey.progress, journey.cover) == (Progress::Moving, None)
            && journey.goal.distance(goal) < SAME_GOAL_SHARE * feet.distance(goal)
        {
            journey.speed_m_per_s = speed_m_per_s;
            return (journey.is_whole, 0);
        }
        let way = self.find_way(feet, goal, None);
        let outcome = way.as_ref().map_or((false, 0), |way| (way.is_whole, way.effort));
        self.set_out(id, goal, speed_m_per_s, way, None);
        outcome
    }

    pub(super) fn set_out(
        &mut self,
        id: ObjectId,
        goal: Vec3,
        speed_m_per_s: f32,
        way: Option<super::search::Way>,
        cover: Option<CoverSpot>,
    ) {
        let (mut corners, is_whole) = way.map(|way| (way.corners, way.is_whole)).unwrap_or_default();
        corners.push_front(self.feet(id));
        let (progress, dodge, check) = (Progress::Moving, Vec3::ZERO, (f32::MAX, self.tick));
        self.insert(
            id,
            (Journey {
                progress,
                cover,
                goal,
                speed_m_per_s,
                corners,
                is_whole,
                dodge,
                check,
                setbacks: 0,
                lay_by: None,
            },),
        );
        self.navigation.travellers.insert(id);
        if let Ok(character) = self.entities.query_one_mut::<&mut Character>(id.entity) {
            (character.command.toggle_cover, character.gaze) = (character.movement.cover_state().is_some(), None);
        }
    }

    pub fn end_journey(&mut self, id: ObjectId) {
        if self.navigation.travellers.remove(&id) {
            _ = self.entities.remove_one::<Journey>(id.entity);
        }
    }

    /// Tells each traveller's mover what to do in this tick.
    pub fn step_journeys(&mut self) {
        let travellers = std::mem::take(&mut self.navigation.travellers);
        travellers.iter().for_each(|&id| self.step_journey(id));
        self.navigation.travellers = travellers;
    }

    fn step_journey(&mut self, id: ObjectId) {
        let Ok((journey, character)) = self.entities.query_one_mut::<(&mut Journey, &mut Character)>(id.entity) else {
            return;
        };
        if journey.progress != Progress::Moving {
            return;
        }
        let (feet, speed_m_per_s) = (character.mover.position(), journey.speed_m_per_s);
        if let Some((place, until)) = journey.lay_by {
            let offset = (place - feet).with_y(0.0);
            character.walk(if offset.length() > CORNER_M { offset.normalize() * speed_m_per_s } else { Vec3::ZERO });
            if self.tick >= until {
                self.find_way_again(id, feet, None);
            }
            return;
        }
        let Some(leg) = journey.next_leg(feet) else { return arrive(journey, character) };
        let way = leg.normalize();
        let pace_m_per_s =
            if journey.corners.len() == 2 { speed_m_per_s.min(leg.length() / (3.0 * TICK_S)) } else { speed_m_per_s };
        character.walk((way + journey.dodge).normalize_or(way) * pace_m_per_s);
        if self.tick >= journey.check.1 {
            let left_m = journey.left_m(feet);
            let gained_m = std::mem::replace(&mut journey.check, (left_m, self.tick + CHECK_TICKS)).0 - left_m;
            if gained_m >= LEAST_PROGRESS_SHARE * speed_m_per_s * CHECK_TICKS as f32 * TICK_S {
                journey.setbacks = journey.setbacks.saturating_sub(u8::from(gained_m < 1e6));
            } else if left_m < CROWDED_M || journey.setbacks >= MOST_SETBACKS {
                journey.is_whole &= left_m < CROWDED_M;
                arrive(journey, character);
            } else {
                self.try_again(id, feet, way);
            }
        } else if (self.tick + id.order).is_multiple_of(DODGE_TICKS) {
            let dodge = self.dodge(id, feet, way, leg.length());
            _ = self.entities.query_one_mut::<&mut Journey>(id.entity).map(|journey| journey.dodge = dodge);
        }
    }

    /// A jam clears as some of those in it, by chance, back off for a while. Anything else is stepped round.
    fn try_again(&mut self, id: ObjectId, feet: Vec3, way: Vec3) {
        let mut luck = fastrand::Rng::with_seed(self.tick << 20 ^ id.order);
        let side = way.cross(Vec3::Y) * if luck.bool() { 0.7 } else { -0.7 };
        let has_failed_before = self.journey(id).is_some_and(|journey| journey.setbacks > 0);
        let gives_way = has_failed_before && self.is_jammed(id, feet) && luck.bool();
        let wanted = if gives_way { feet + 2.0 * side - way * BACK_OFF_M } else { feet + side - way * 0.3 };
        let aside = self.locate(wanted, 1.4).map(|found| found.1);
        let Ok(journey) = self.entities.query_one_mut::<&mut Journey>(id.entity) else { return };
        journey.setbacks += 1;
        journey.lay_by = aside.filter(|_| gives_way).map(|place| (place, self.tick + luck.u64(BACK_OFF_TICKS)));
        if journey.lay_by.is_none() {
            self.find_way_again(id, feet, aside.filter(|_| has_failed_before));
        }
    }

    fn find_way_again(&mut self, id: ObjectId, feet: Vec3, first: Option<Vec3>) {
        let goal = self.journey(id).map_or(feet, |journey| journey.goal);
        let found = self.find_way(first.unwrap_or(feet), goal, None);
        let Ok(journey) = self.entities.query_one_mut::<&mut Journey>(id.entity) else { return };
        (journey.corners, journey.is_whole) = found.map(|way| (way.corners, way.is_whole)).unwrap_or_default();
        journey.corners.push_front(feet);
        (journey.check, journey.lay_by) = ((journey.left_m(feet), self.tick + CHECK_TICKS), None);
    }
}

fn arrive(journey: &mut Journey, character: &mut Character) {
    journey.progress = if journey.is_whole { Progress::Arrived } else { Progress::Blocked };
    character.walk(Vec3::ZERO);
    if let Some(cover) = journey.cover.filter(|_| journey.is_whole) {
        (character.command.view, character.command.toggle_cover) =
            (-cover.normal, character.movement.cover_state().is_none());
    }
}

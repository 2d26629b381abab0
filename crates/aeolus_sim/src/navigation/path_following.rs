//! A character's journey to where a script sent it: setting out, how far it has got, and stopping.

use super::Navigation;
use super::frame::Frame;
use super::link::{Climber, Link};
use super::search::{Path, find_path_for};
use super::traversal::Traversal;
use crate::actors::character::Character;
use crate::actors::feet;
use crate::actors::helicopter::Flight;
use crate::assets::navmesh::CLEARANCE_M;
use crate::base::{ObjectId, TICK_S};
use crate::physics::Physics;
use crate::scene::Scene;
use crate::scene::place::Place;
use aeolus_character::CoverSpot;
use glam::{Vec3, Vec3Swizzles};
use std::collections::VecDeque;

const ARRIVED_M: f32 = 0.12;
pub(super) const CORNER_M: f32 = 0.2;
/// How often progress is checked, and the share of the expected distance that counts as some.
pub(super) const CHECK_TICKS: u64 = 36;
const LEAST_PROGRESS_SHARE: f32 = 0.25;
/// A goal that moves less than this share of its distance keeps its path.
const SAME_GOAL_SHARE: f32 = 0.1;

#[derive(Clone, Copy, PartialEq, serde::Serialize)]
pub enum Progress {
    Moving,
    Arrived,
    /// It got as near as it could.
    Blocked,
}

/// Its points are in the frame of its `carrier`.
#[derive(serde::Serialize)]
pub struct PathFollower {
    pub progress: Progress,
    pub carrier: Option<ObjectId>,
    /// The cover to take at the end, which no other then goes for.
    pub cover: Option<CoverSpot>,
    pub(super) goal: Place,
    pub(super) speed_m_per_s: f32,
    /// The last corner that was passed, and those ahead.
    pub(super) corners: VecDeque<Vec3>,
    pub(super) is_whole: bool,
    /// What it takes from the last of those, to go on.
    pub(super) link: Option<Link>,
    /// It has just come off a link, and has to find its path again.
    pub(super) is_stale: bool,
    pub(super) dodge: Vec3,
    /// How far there was to go at the last check.
    pub(super) checked_m: f32,
    pub(super) next_check: u64,
    pub(super) setbacks: u8,
    /// Where it waits to let others by, and until which tick.
    pub(super) lay_by: Option<(Vec3, u64)>,
    /// Whom it is backing away from along its `corners`, and the tick on which it gives up.
    pub(super) yields_to: Option<(ObjectId, u64)>,
}

impl PathFollower {
    pub(super) fn left_m(&self, feet: Vec3) -> f32 {
        let ahead = || self.corners.iter().skip(1);
        [&feet].into_iter().chain(ahead()).zip(ahead()).map(|(a, b)| a.xz().distance(b.xz())).sum()
    }

    /// Whether it has got on since the last check, if another is due.
    pub(super) fn check_progress(&mut self, feet: Vec3, tick: u64) -> Option<bool> {
        let left_m = (tick >= self.next_check).then(|| self.left_m(feet))?;
        let gained_m = std::mem::replace(&mut self.checked_m, left_m) - left_m;
        self.next_check = tick + CHECK_TICKS;
        Some(gained_m >= LEAST_PROGRESS_SHARE * self.speed_m_per_s * CHECK_TICKS as f32 * TICK_S)
    }

    pub(super) fn way_from(&self, feet: Vec3) -> Vec<Vec3> {
        [feet].into_iter().chain(self.corners.iter().skip(1).copied()).collect()
    }

    /// The level offset to the next corner, unless it is at the end.
    pub(super) fn next_leg(&mut self, feet: Vec3, radius_m: f32) -> Option<Vec3> {
        let excess_m = (radius_m - CLEARANCE_M).max(0.0);
        loop {
            let (before, mut next) = (*self.corners.front()?, *self.corners.get(1)?);
            // One who is wider than the mesh allows for swings wide of each corner.
            if let Some(&after) = self.corners.get(2).filter(|_| excess_m > 0.0) {
                let away_from = |point: Vec3| (next - point).with_y(0.0).normalize_or_zero();
                next += (away_from(before) + away_from(after)).normalize_or_zero() * excess_m;
            }
            let (offset, is_last) = ((next - feet).with_y(0.0), self.corners.len() == 2);
            let is_past = !is_last && offset.dot(next - before) < 0.0 && offset.length() < 0.6 + 2.0 * excess_m;
            if !is_past && offset.length() > if is_last { ARRIVED_M } else { CORNER_M + excess_m / 2.0 } {
                return Some(offset);
            }
            self.corners.pop_front();
        }
    }
}

/// Sends a character toward `goal`. Returns whether a path leads all the way there, and the effort of finding it.
pub fn go_to(
    scene: &mut Scene,
    physics: &Physics,
    navigation: &mut Navigation,
    id: ObjectId,
    goal: Place,
    speed_m_per_s: f32,
) -> (bool, u32) {
    let (from, to) = (feet(scene, id), goal.position(scene));
    let keeps_its_path = |it: &PathFollower| {
        let is_same_goal = it.goal.position(scene).distance(to) < SAME_GOAL_SHARE * from.distance(to);
        it.progress == Progress::Moving && it.cover.is_none() && (is_same_goal || it.yields_to.is_some())
    };
    if scene.get::<PathFollower>(id).is_some_and(|follower| keeps_its_path(&follower))
        && let Some(follower) = scene.get_mut::<PathFollower>(id)
    {
        follower.speed_m_per_s = speed_m_per_s;
        follower.goal = if follower.yields_to.is_some() { goal } else { follower.goal };
        return (follower.is_whole, 0);
    }
    // One who is on a link goes on from its end.
    let taken =
        scene.get::<Traversal>(id).filter(|it| it.is_committed()).map(|it| (Frame::of(scene, it.carrier), it.link.end));
    let (frame, from) = taken.unwrap_or_else(|| {
        let frame = Frame::under(scene, physics, id);
        (frame, frame.to_local(from))
    });
    let mut mesh = navigation.mesh(scene, physics, frame);
    let path =
        find_path_for(&mut mesh, Climber::of(scene, id).as_ref(), [from, frame.to_local(to)], None).unwrap_or_default();
    let outcome = (path.is_whole, path.effort);
    set_out(scene, id, goal, speed_m_per_s, (frame, path), None);
    outcome
}

pub fn set_out(
    scene: &mut Scene,
    id: ObjectId,
    goal: Place,
    speed_m_per_s: f32,
    (frame, path): (Frame, Path),
    cover: Option<CoverSpot>,
) {
    let Path { mut corners, is_whole, link, .. } = path;
    corners.push_front(frame.to_local(feet(scene, id)));
    let follower = PathFollower {
        progress: Progress::Moving,
        carrier: frame.carrier,
        cover,
        goal,
        speed_m_per_s,
        corners,
        is_whole,
        link,
        is_stale: false,
        dodge: Vec3::ZERO,
        checked_m: f32::MAX,
        next_check: scene.tick,
        setbacks: 0,
        lay_by: None,
        yields_to: None,
    };
    scene.insert(id, follower);
    if let Some(character) = scene.get_mut::<Character>(id) {
        character.want_cover(false);
        character.gaze = None;
    }
}

/// Ends whatever a character or a helicopter was asked to do.
pub fn halt(scene: &mut Scene, id: ObjectId) {
    scene.take::<PathFollower>(id);
    scene.take::<Traversal>(id);
    if let Some(character) = scene.get_mut::<Character>(id) {
        character.command = Default::default();
        character.aim = None;
    }
    if let Some(flight) = scene.get_mut::<Flight>(id) {
        flight.sticks = Default::default();
    }
}

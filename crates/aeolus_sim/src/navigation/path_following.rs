//! Steers a character along a path to where a script sent it.

use super::Navigation;
use super::search::{Path, find_path};
use super::tiles::NavMesh;
use crate::actors::character::Character;
use crate::actors::feet;
use crate::actors::helicopter::Flight;
use crate::base::{ObjectId, TICK_S};
use crate::physics::Physics;
use crate::scene::Scene;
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
/// A goal that moves less than this share of its distance keeps its path.
const SAME_GOAL_SHARE: f32 = 0.1;

#[derive(Clone, Copy, PartialEq)]
pub enum Progress {
    Moving,
    Arrived,
    /// It got as near as it could.
    Blocked,
}

pub struct PathFollower {
    pub progress: Progress,
    /// The cover to take at the end, which no other then goes for.
    pub cover: Option<CoverSpot>,
    goal: Vec3,
    speed_m_per_s: f32,
    /// The last corner that was passed, and those ahead.
    corners: VecDeque<Vec3>,
    is_whole: bool,
    dodge: Vec3,
    /// How far there was to go at the last check.
    checked_m: f32,
    next_check: u64,
    setbacks: u8,
    /// Where it waits to let others by, and until which tick.
    lay_by: Option<(Vec3, u64)>,
}

impl PathFollower {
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

/// Sends a character toward `goal`. Returns whether a path leads all the way there, and the effort of finding it.
pub fn go_to(
    scene: &mut Scene,
    physics: &Physics,
    navigation: &mut Navigation,
    id: ObjectId,
    goal: Vec3,
    speed_m_per_s: f32,
) -> (bool, u32) {
    let from = feet(scene, id);
    if let Some(follower) = scene.get_mut::<PathFollower>(id)
        && follower.progress == Progress::Moving
        && follower.cover.is_none()
        && follower.goal.distance(goal) < SAME_GOAL_SHARE * from.distance(goal)
    {
        follower.speed_m_per_s = speed_m_per_s;
        return (follower.is_whole, 0);
    }
    let path = find_path(&mut navigation.mesh(scene, physics), from, goal, None).unwrap_or_default();
    let outcome = (path.is_whole, path.effort);
    set_out(scene, id, goal, speed_m_per_s, path, None);
    outcome
}

pub fn set_out(scene: &mut Scene, id: ObjectId, goal: Vec3, speed_m_per_s: f32, path: Path, cover: Option<CoverSpot>) {
    let Path { mut corners, is_whole, .. } = path;
    corners.push_front(feet(scene, id));
    let follower = PathFollower {
        progress: Progress::Moving,
        cover,
        goal,
        speed_m_per_s,
        corners,
        is_whole,
        dodge: Vec3::ZERO,
        checked_m: f32::MAX,
        next_check: scene.tick,
        setbacks: 0,
        lay_by: None,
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
    if let Some(character) = scene.get_mut::<Character>(id) {
        character.command = Default::default();
        character.aim = None;
    }
    if let Some(flight) = scene.get_mut::<Flight>(id) {
        flight.sticks = Default::default();
    }
}

/// Tells each follower's mover what to do in this tick.
pub fn step_all(scene: &Scene, physics: &Physics, navigation: &mut Navigation) {
    let mut query = scene.entities.query::<hecs::With<(&ObjectId, &mut PathFollower), &Character>>();
    let mut moving: Vec<_> = query.iter().filter(|(_, follower)| follower.progress == Progress::Moving).collect();
    moving.sort_unstable_by_key(|(id, _)| id.order);
    for (&id, follower) in moving {
        step(scene, physics, navigation, id, follower);
    }
}

fn step(scene: &Scene, physics: &Physics, navigation: &mut Navigation, id: ObjectId, follower: &mut PathFollower) {
    let Ok(mut character) = scene.entities.get::<&mut Character>(id.entity) else { return };
    let (feet, speed_m_per_s) = (character.mover.position(), follower.speed_m_per_s);
    if let Some((place, until)) = follower.lay_by {
        let offset = (place - feet).with_y(0.0);
        character.walk(if offset.length() > CORNER_M { offset.normalize() * speed_m_per_s } else { Vec3::ZERO });
        if scene.tick >= until {
            find_path_again(&mut navigation.mesh(scene, physics), follower, feet, None);
        }
        return;
    }
    let Some(leg) = follower.next_leg(feet) else { return arrive(follower, &mut character) };
    let ahead = leg.normalize();
    let is_last_leg = follower.corners.len() == 2;
    let pace_m_per_s = if is_last_leg { speed_m_per_s.min(leg.length() / (3.0 * TICK_S)) } else { speed_m_per_s };
    character.walk((ahead + follower.dodge).normalize_or(ahead) * pace_m_per_s);
    if scene.tick >= follower.next_check {
        let left_m = follower.left_m(feet);
        let gained_m = std::mem::replace(&mut follower.checked_m, left_m) - left_m;
        follower.next_check = scene.tick + CHECK_TICKS;
        if gained_m >= LEAST_PROGRESS_SHARE * speed_m_per_s * CHECK_TICKS as f32 * TICK_S {
            follower.setbacks = follower.setbacks.saturating_sub(u8::from(gained_m < 1e6));
        } else if left_m < CROWDED_M || follower.setbacks >= MOST_SETBACKS {
            follower.is_whole &= left_m < CROWDED_M;
            arrive(follower, &mut character);
        } else {
            drop(character);
            let is_jammed = follower.setbacks > 0 && navigation.neighbors.is_jammed(scene, id, feet);
            try_again(&mut navigation.mesh(scene, physics), id, follower, feet, ahead, is_jammed);
        }
    } else if (scene.tick + id.order).is_multiple_of(DODGE_TICKS) {
        drop(character);
        let mut mesh = NavMesh { scene, physics, tiles: &mut navigation.tiles };
        follower.dodge = navigation.neighbors.dodge(&mut mesh, id, feet, leg);
    }
}

/// A jam clears as some of those in it, by chance, back off for a while. Anything else is stepped round.
fn try_again(mesh: &mut NavMesh, id: ObjectId, follower: &mut PathFollower, feet: Vec3, ahead: Vec3, is_jammed: bool) {
    let tick = mesh.scene.tick;
    let mut luck = fastrand::Rng::with_seed(tick << 20 ^ id.order);
    let side = ahead.cross(Vec3::Y) * if luck.bool() { 0.7 } else { -0.7 };
    let gives_way = is_jammed && luck.bool();
    let wanted = if gives_way { feet + 2.0 * side - ahead * BACK_OFF_M } else { feet + side - ahead * 0.3 };
    let aside = mesh.locate(wanted, 1.4).map(|found| found.point);
    follower.setbacks += 1;
    follower.lay_by = aside.filter(|_| gives_way).map(|place| (place, tick + luck.u64(BACK_OFF_TICKS)));
    if follower.lay_by.is_none() {
        let has_failed_before = follower.setbacks > 1;
        find_path_again(mesh, follower, feet, aside.filter(|_| has_failed_before));
    }
}

fn find_path_again(mesh: &mut NavMesh, follower: &mut PathFollower, feet: Vec3, first: Option<Vec3>) {
    let path = find_path(mesh, first.unwrap_or(feet), follower.goal, None).unwrap_or_default();
    follower.corners = path.corners;
    follower.corners.push_front(feet);
    follower.is_whole = path.is_whole;
    follower.checked_m = follower.left_m(feet);
    follower.next_check = mesh.scene.tick + CHECK_TICKS;
    follower.lay_by = None;
}

fn arrive(follower: &mut PathFollower, character: &mut Character) {
    follower.progress = if follower.is_whole { Progress::Arrived } else { Progress::Blocked };
    character.walk(Vec3::ZERO);
    if let Some(cover) = follower.cover.filter(|_| follower.is_whole) {
        character.command.view = -cover.normal;
        character.want_cover(true);
    }
}

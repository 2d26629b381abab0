//! Steers a character along a path to where a script sent it.

use super::Navigation;
use super::frame::Frame;
use super::passing::{self, Party};
use super::search::{Path, find_path};
use super::tiles::NavMesh;
use crate::actors::character::Character;
use crate::actors::feet;
use crate::actors::helicopter::Flight;
use crate::base::{ObjectId, TICK_S};
use crate::physics::Physics;
use crate::scene::Scene;
use crate::scene::place::Place;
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
/// One who lets another by goes on after this long, wherever that one is.
const LONGEST_WAIT_TICKS: u64 = 1200;
/// A goal that moves less than this share of its distance keeps its path.
const SAME_GOAL_SHARE: f32 = 0.1;

#[derive(Clone, Copy, PartialEq)]
pub enum Progress {
    Moving,
    Arrived,
    /// It got as near as it could.
    Blocked,
}

/// Its points are in the frame of its `carrier`.
pub struct PathFollower {
    pub progress: Progress,
    pub carrier: Option<ObjectId>,
    /// The cover to take at the end, which no other then goes for.
    pub cover: Option<CoverSpot>,
    goal: Place,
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
    /// Whom it is backing away from along its `corners`, and the tick on which it gives up.
    yields_to: Option<(ObjectId, u64)>,
}

impl PathFollower {
    fn left_m(&self, feet: Vec3) -> f32 {
        let ahead = || self.corners.iter().skip(1);
        [&feet].into_iter().chain(ahead()).zip(ahead()).map(|(a, b)| a.xz().distance(b.xz())).sum()
    }

    /// Whether it has got on since the last check, if another is due.
    fn check_progress(&mut self, feet: Vec3, tick: u64) -> Option<bool> {
        let left_m = (tick >= self.next_check).then(|| self.left_m(feet))?;
        let gained_m = std::mem::replace(&mut self.checked_m, left_m) - left_m;
        self.next_check = tick + CHECK_TICKS;
        Some(gained_m >= LEAST_PROGRESS_SHARE * self.speed_m_per_s * CHECK_TICKS as f32 * TICK_S)
    }

    fn way_from(&self, feet: Vec3) -> Vec<Vec3> {
        [feet].into_iter().chain(self.corners.iter().skip(1).copied()).collect()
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
    let frame = Frame::under(scene, physics, id);
    let mut mesh = navigation.mesh(scene, physics, frame);
    let path = find_path(&mut mesh, frame.to_local(from), frame.to_local(to), None).unwrap_or_default();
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
    let Path { mut corners, is_whole, .. } = path;
    corners.push_front(frame.to_local(feet(scene, id)));
    let follower = PathFollower {
        progress: Progress::Moving,
        carrier: frame.carrier,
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
    for index in 0..moving.len() {
        let (earlier, [(id, follower), later @ ..]) = moving.split_at_mut(index) else { continue };
        step(scene, physics, navigation, **id, follower, &Others([earlier, later]));
    }
}

/// The other followers who are on their way: those before this one, and those after.
struct Others<'a, 'b>([&'a [(&'b ObjectId, &'b mut PathFollower)]; 2]);

impl Others<'_, '_> {
    fn get(&self, id: ObjectId) -> Option<&PathFollower> {
        self.0.iter().find_map(|side| Some(&*side[side.binary_search_by_key(&id, |(id, _)| **id).ok()?].1))
    }

    /// Whom each of those who are backing off gives way to, and where it will wait.
    fn yielding(&self) -> impl Iterator<Item = (ObjectId, Vec3)> {
        self.0.iter().flat_map(|side| side.iter()).filter_map(|(_, it)| Some((it.yields_to?.0, *it.corners.back()?)))
    }
}

fn step(
    scene: &Scene,
    physics: &Physics,
    Navigation { tiles, neighbors, .. }: &mut Navigation,
    id: ObjectId,
    follower: &mut PathFollower,
    others: &Others,
) {
    let mesh = &mut NavMesh { scene, physics, frame: Frame::under(scene, physics, id), tiles };
    let (frame, speed_m_per_s) = (mesh.frame, follower.speed_m_per_s);
    let Some(feet) = scene.get::<Character>(id).map(|it| frame.to_local(it.mover.position())) else { return };
    let walk = |velocity: Vec3| {
        if let Ok(mut character) = scene.entities.get::<&mut Character>(id.entity) {
            character.walk(frame.direction_to_world(velocity));
        }
    };
    if frame.carrier != follower.carrier {
        let old = Frame::of(scene, std::mem::replace(&mut follower.carrier, frame.carrier));
        follower.cover = follower.cover.map(|spot| frame.spot_to_local(old.spot_to_world(spot)));
        find_path_again(mesh, follower, feet, None);
    }
    if let Some((place, until)) = follower.lay_by {
        let offset = (place - feet).with_y(0.0);
        walk(if offset.length() > CORNER_M { offset.normalize() * speed_m_per_s } else { Vec3::ZERO });
        if scene.tick >= until {
            find_path_again(mesh, follower, feet, None);
        }
        return;
    }
    let is_dodge_due = (scene.tick + id.order).is_multiple_of(DODGE_TICKS);
    if let Some((other, until)) = follower.yields_to {
        let leg = follower.next_leg(feet);
        walk(leg.map_or(Vec3::ZERO, |leg| leg.normalize() * speed_m_per_s));
        let is_stuck = leg.is_some() && follower.check_progress(feet, scene.tick) == Some(false);
        let is_coming = |it: &PathFollower| passing::is_yet_to_pass(&it.way_from(feet_in(mesh, other)), feet);
        let has_passed = || !others.get(other).is_some_and(|it| it.yields_to.is_none() && is_coming(it));
        if is_stuck || scene.tick >= until || (is_dodge_due && has_passed()) {
            follower.setbacks += u8::from(is_stuck);
            find_path_again(mesh, follower, feet, None);
        }
        return;
    }
    let Some(leg) = follower.next_leg(feet) else { return arrive(scene, frame, id, follower) };
    let ahead = leg.normalize();
    let is_last_leg = follower.corners.len() == 2;
    let pace_m_per_s = if is_last_leg { speed_m_per_s.min(leg.length() / (3.0 * TICK_S)) } else { speed_m_per_s };
    walk((ahead + follower.dodge).normalize_or(ahead) * pace_m_per_s);
    let is_first_check = follower.checked_m == f32::MAX;
    if let Some(is_getting_on) = follower.check_progress(feet, scene.tick) {
        let left_m = follower.checked_m;
        let is_backing_off =
            |(other, _)| others.get(other).is_some_and(|it| it.yields_to.is_some() && it.corners.len() > 1);
        if is_getting_on || neighbors.of(mesh, id, feet).any(is_backing_off) {
            follower.setbacks = follower.setbacks.saturating_sub(u8::from(is_getting_on && !is_first_check));
        } else if left_m < CROWDED_M || follower.setbacks >= MOST_SETBACKS {
            follower.is_whole &= left_m < CROWDED_M;
            arrive(scene, frame, id, follower);
        } else {
            let is_jammed = follower.setbacks > 0 && neighbors.is_jammed(mesh, id, feet);
            try_again(mesh, id, follower, feet, ahead, is_jammed);
        }
    } else if is_dodge_due {
        follower.dodge = neighbors.dodge(mesh, id, feet, leg);
        let in_front = neighbors.of(mesh, id, feet).filter(|(_, offset)| offset.dot(ahead) > 0.7 * offset.length());
        for (other, _) in in_front {
            give_way(mesh, (id, follower), feet, other, others);
        }
    }
}

fn feet_in(mesh: &NavMesh, id: ObjectId) -> Vec3 {
    mesh.frame.to_local(feet(mesh.scene, id))
}

/// Starts to back off, if `other` is coming the other way, they cannot pass, and it is this one's turn.
fn give_way(
    mesh: &mut NavMesh,
    (id, follower): (ObjectId, &mut PathFollower),
    feet: Vec3,
    other: ObjectId,
    others: &Others,
) -> Option<()> {
    // One who has been held up is in a crowd, which only chance will sort out.
    let is_free = follower.yields_to.is_none() && follower.setbacks == 0;
    let ahead = others.get(other).filter(|it| it.lay_by.is_none() && is_free)?;
    let there = feet_in(mesh, other);
    if (*ahead.corners.get(1)? - there).dot(feet - there) <= 0.0 {
        return None;
    }
    // One who backs off takes those behind along.
    let leader = ahead.yields_to.map_or(other, |(leader, _)| leader);
    let coming = others.get(leader).filter(|it| it.carrier == follower.carrier && it.yields_to.is_none())?;
    let party = |id: ObjectId, follower: &PathFollower| Party {
        id,
        way: follower.way_from(feet_in(mesh, id)),
        radius_m: mesh.scene.get::<Character>(id).map_or(0.0, |it| it.settings.mover.radius_m),
        has_right_of_way: others.yielding().any(|(leader, _)| leader == id),
    };
    let (own, coming) = (party(id, follower), party(leader, coming));
    let taken: Vec<Vec3> = others.yielding().map(|(_, place)| place).collect();
    follower.corners = passing::way_back(mesh, &own, there, &coming, &taken)?;
    follower.yields_to = Some((leader, mesh.scene.tick + LONGEST_WAIT_TICKS));
    follower.checked_m = f32::MAX;
    Some(())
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
    let goal = mesh.frame.to_local(follower.goal.position(mesh.scene));
    let path = find_path(mesh, first.unwrap_or(feet), goal, None).unwrap_or_default();
    follower.corners = path.corners;
    follower.corners.push_front(feet);
    follower.is_whole = path.is_whole;
    follower.checked_m = follower.left_m(feet);
    follower.next_check = mesh.scene.tick + CHECK_TICKS;
    follower.lay_by = None;
    follower.yields_to = None;
}

fn arrive(scene: &Scene, frame: Frame, id: ObjectId, follower: &mut PathFollower) {
    let Ok(mut character) = scene.entities.get::<&mut Character>(id.entity) else { return };
    follower.progress = if follower.is_whole { Progress::Arrived } else { Progress::Blocked };
    character.walk(Vec3::ZERO);
    if let Some(cover) = follower.cover.filter(|_| follower.is_whole) {
        character.command.view = -frame.direction_to_world(cover.normal);
        character.want_cover(true);
    }
}

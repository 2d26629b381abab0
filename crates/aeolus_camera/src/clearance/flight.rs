//! Gets the camera to its goal along a path that it could have flown.
//!
//! It always knows a way to the subject: back along its own path to where the line between them
//! was last open, and on along the trail that the subject has left since. While a passing body is in the way,
//! the trail moves with that body, and so leads round its leading edge.

use crate::carry::Carry;
use crate::composition::Context;
use crate::world::{Only, WorldQuery};
use aeolus_core::{Damped, Hit, smooth_step};
use glam::{FloatExt, Vec3};
use std::collections::VecDeque;

/// Over the subject's own speed. The promise is 30, and a push may take the rest.
pub(super) const FLIGHT_M_PER_S: f32 = 26.0;
/// Round the edge of a passing body it takes nearly all of that.
const RACING_M_PER_S: f32 = 29.0;
const CRUMB_SPACING_M: f32 = 0.2;
const MOST_CRUMBS: usize = 256;
/// How slowly the camera makes up a gap, while it sees the subject and once that is urgent.
const CATCHING_UP_LAG_S: [f32; 2] = [0.2, 0.04];
const DETOUR_M_PER_S2: [f32; 2] = [120.0, 600.0];

#[derive(Clone, Debug)]
pub(super) struct Flight {
    /// From the camera to the subject, each in reach of the one before.
    crumbs: VecDeque<Vec3>,
    /// How far the camera is from its goal.
    gap_m: Damped,
    speed_m_per_s: f32,
    /// Whether the straight line to the goal was blocked.
    pub is_on_detour: bool,
    /// How long it has got nowhere.
    pub stuck_s: f32,
    /// What blocked that line.
    pub blocker: Option<Hit>,
    is_rejoining: bool,
}

/// Where the camera is as an update begins.
#[derive(Clone, Copy)]
pub(super) struct Start {
    /// Where the last update left it, in the world.
    pub left: Vec3,
    /// Where the ground has taken it since.
    pub carried: Vec3,
    /// Where what is passing has pushed it from there.
    pub pushed: Vec3,
}

/// Where the camera should be.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub position: Vec3,
    /// How much of its move since the last update was a jump, to be smoothed over.
    pub jump_m: f32,
    /// Whether the camera could fly straight from there to the anchor.
    pub is_linked: bool,
}

impl Flight {
    pub fn new() -> Self {
        let crumbs = VecDeque::with_capacity(MOST_CRUMBS + 2);
        Self {
            crumbs,
            gap_m: Damped::default(),
            speed_m_per_s: 0.0,
            is_on_detour: false,
            stuck_s: 0.0,
            blocker: None,
            is_rejoining: false,
        }
    }

    pub fn restart(&mut self) {
        self.crumbs.clear();
        self.gap_m = Damped::default();
        self.speed_m_per_s = 0.0;
        self.is_on_detour = false;
        self.stuck_s = 0.0;
        self.is_rejoining = false;
    }

    /// Has the next flight ease to its goal, however far that is.
    pub fn rejoin(&mut self) {
        self.restart();
        self.is_rejoining = true;
    }

    pub fn carry(&mut self, ground: &Carry) {
        self.crumbs.iter_mut().for_each(|crumb| *crumb = ground.point(*crumb));
    }

    /// Whether the way to the subject is so long that nothing more should be let between them.
    pub fn is_far_round(&self) -> bool {
        self.crumbs.len() > 30
    }

    /// Notes that the camera has left `place`.
    pub fn leave(&mut self, place: Vec3) {
        if self.crumbs.front().is_some_and(|front| front.distance(place) > CRUMB_SPACING_M) {
            self.crumbs.push_front(place);
        }
        if self.crumbs.len() > MOST_CRUMBS {
            self.crumbs.clear();
        }
    }

    /// Where the camera gets to in this update.
    pub fn fly(&mut self, start: Start, goal: Goal, anchor: Vec3, urgency: f32, context: &Context) -> Vec3 {
        let world = context.world;
        let dt_s = context.dt_s;
        let (from, most_m) = (start.pushed, FLIGHT_M_PER_S * dt_s + context.moved.length());
        let distance_m = from.distance(goal.position);
        self.blocker = world.sweep(from, goal.position, world.radii.flight_m);
        self.is_on_detour = self.blocker.is_some();
        let drift = self.blocker.and_then(|hit| world.passing_velocity(hit.surface.body, hit.point));
        if let Some(drift) = drift {
            self.crumbs.iter_mut().for_each(|crumb| *crumb += drift * dt_s);
        }
        let urgency = drift.map_or(urgency, |drift| urgency.max(smooth_step(0.5, 4.0, drift.length())));
        if self.crumbs.back().is_some_and(|back| back.distance(anchor) > CRUMB_SPACING_M) {
            self.crumbs.push_back(anchor);
        }
        self.gap_m.value += if std::mem::take(&mut self.is_rejoining) { distance_m } else { goal.jump_m };
        self.gap_m.approach(0.0, CATCHING_UP_LAG_S[0].lerp(CATCHING_UP_LAG_S[1], urgency), dt_s);

        let to = if self.is_on_detour {
            let along = drift.map_or(from, |drift| start.carried + drift * dt_s);
            let trail = drift.map_or(world, |drift| world.only(Only::PassingAt(drift)));
            let waypoint = self.waypoint(world, trail, along, anchor, goal.position);
            let waypoint = drift.and_then(|drift| self.way_out(along, waypoint, anchor, drift)).unwrap_or(waypoint);
            let top_speed = context.velocity.length() + (distance_m + 0.3) / 0.12.lerp(0.02, urgency);
            let speed = self.speed_m_per_s + DETOUR_M_PER_S2[0].lerp(DETOUR_M_PER_S2[1], urgency) * dt_s;
            let step_m = (speed.min(top_speed) * dt_s).min(most_m);
            let to = along.move_towards(waypoint, step_m);
            let to = match drift {
                Some(_) => {
                    furthest_within(along, to, start.left, RACING_M_PER_S * dt_s + context.moved_in_world.length())
                }
                None => sidestep(from, to, anchor, step_m, context).unwrap_or(to),
            };
            world.slide(from, to)
        } else {
            let step_m = if self.gap_m.value < 1e-4 { f32::INFINITY } else { (distance_m - self.gap_m.value).max(0.0) };
            from.move_towards(goal.position, step_m.min(most_m))
        };
        self.speed_m_per_s = from.distance(to) / dt_s;
        self.stuck_s = if self.is_on_detour && self.speed_m_per_s < 1.0 { self.stuck_s + dt_s } else { 0.0 };
        self.gap_m.value = to.distance(goal.position);
        if self.is_on_detour {
            self.gap_m.rate = -(self.speed_m_per_s.min(2.0 * self.gap_m.value / CATCHING_UP_LAG_S[0]));
        } else if self.gap_m.value == 0.0 {
            self.gap_m.rate = 0.0;
        }
        if !self.is_on_detour && goal.is_linked {
            self.crumbs.clear();
            self.crumbs.extend([goal.position, anchor]);
        } else if !self.is_on_detour {
            self.leave(from);
        }
        to
    }

    /// A subject who slides out from under a press leaves a trail that ends in it. This lays a new one along its face.
    fn way_out(&mut self, from: Vec3, waypoint: Vec3, anchor: Vec3, drift: Vec3) -> Option<Vec3> {
        let normal = self.blocker?.normal;
        let is_head_on = drift.normalize_or_zero().dot(normal) > 0.95;
        let ahead = waypoint - from;
        let is_dead_end = ahead.dot(normal) < 0.02 && ahead.reject_from_normalized(normal).length() < CRUMB_SPACING_M;
        (is_head_on && is_dead_end).then(|| {
            let way_out = from + (anchor - from).reject_from_normalized(normal);
            self.crumbs.clear();
            self.crumbs.extend([way_out, anchor]);
            way_out
        })
    }

    /// The furthest place on the way to `goal` that is in a straight line from `from`. `trail` sees what the
    /// crumbs lead round.
    fn waypoint(&mut self, world: WorldQuery, trail: WorldQuery, from: Vec3, anchor: Vec3, goal: Vec3) -> Vec3 {
        if world.is_open(from, anchor) {
            let (mut open, mut blocked) = (anchor, goal);
            for _ in 0..4 {
                let middle = open.midpoint(blocked);
                if world.is_open(from, middle) { open = middle } else { blocked = middle }
            }
            self.crumbs.clear();
            self.crumbs.push_back(anchor);
            return open;
        }
        self.crumbs.truncate(MOST_CRUMBS);
        let mut skipped = self.crumbs.len().saturating_sub(1);
        while skipped > 0 && !trail.is_open(from, self.crumbs[skipped]) {
            skipped = skipped * 2 / 3;
        }
        let has_arrived = self.crumbs.len() > 1 && self.crumbs[0].distance(from) < 0.02;
        self.crumbs.drain(..skipped.max(usize::from(has_arrived)));
        self.crumbs.front().copied().unwrap_or(goal)
    }
}

/// How far from `from` toward `to` one gets within `radius_m` of `center`, or else the nearest to `from` that is.
fn furthest_within(from: Vec3, to: Vec3, center: Vec3, radius_m: f32) -> Vec3 {
    let (direction, offset) = ((to - from).normalize_or_zero(), from - center);
    let spare = radius_m * radius_m - offset.reject_from_normalized(direction).length_squared();
    let furthest = from.move_towards(to, (spare.max(0.0).sqrt() - offset.dot(direction)).max(0.0));
    center.move_towards(furthest, radius_m)
}

/// The way off the face of a moving body that bars the way to `to`. It has broken the trail, and
/// would otherwise carry the camera away.
fn sidestep(from: Vec3, to: Vec3, anchor: Vec3, step_m: f32, context: &Context) -> Option<Vec3> {
    let hit = context.world.sweep(from, to, context.world.radii.flight_m + 0.3)?;
    let closing = context.world.velocity_of(hit.surface.body, from).dot(hit.normal);
    let along = (anchor - from).reject_from_normalized(hit.normal).try_normalize()?;
    (closing > 0.2).then(|| from + along * step_m)
}

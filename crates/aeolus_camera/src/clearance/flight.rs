//! Gets the camera to its goal along a path that it could have flown.
//!
//! It always knows a way to the subject: back along its own path to where the line between them
//! was last open, and on along the trail that the subject has left since.

use crate::composition::Context;
use crate::world::{FLIGHT_RADIUS_M, WorldQuery};
use aeolus_core::Damped;
use glam::{FloatExt, Vec3};
use std::collections::VecDeque;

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
        Self { crumbs, gap_m: Damped::default(), speed_m_per_s: 0.0, is_on_detour: false, stuck_s: 0.0 }
    }

    pub fn restart(&mut self) {
        self.crumbs.clear();
        self.gap_m = Damped::default();
        self.speed_m_per_s = 0.0;
        self.is_on_detour = false;
        self.stuck_s = 0.0;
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

    /// Where the camera gets to in this update, going no further than `most_m`.
    pub fn fly(&mut self, from: Vec3, goal: Goal, anchor: Vec3, most_m: f32, urgency: f32, context: &Context) -> Vec3 {
        let world = context.world;
        let dt_s = context.dt_s;
        let distance_m = from.distance(goal.position);
        if self.crumbs.back().is_some_and(|back| back.distance(anchor) > CRUMB_SPACING_M) {
            self.crumbs.push_back(anchor);
        }
        self.gap_m.value += goal.jump_m;
        self.gap_m.approach(0.0, CATCHING_UP_LAG_S[0].lerp(CATCHING_UP_LAG_S[1], urgency), dt_s);
        self.is_on_detour = !is_open_or_carried(from, goal.position, context);

        let to = if self.is_on_detour {
            let waypoint = self.waypoint(world, from, anchor, goal.position);
            let top_speed = context.velocity.length() + (distance_m + 0.3) / 0.12.lerp(0.02, urgency);
            let speed = self.speed_m_per_s + DETOUR_M_PER_S2[0].lerp(DETOUR_M_PER_S2[1], urgency) * dt_s;
            let step_m = (speed.min(top_speed) * dt_s).min(most_m);
            let to = from.move_towards(waypoint, step_m);
            world.slide(from, sidestep(from, to, anchor, step_m, context).unwrap_or(to))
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

    /// The furthest place on the way to `goal` that is in a straight line from `from`.
    fn waypoint(&mut self, world: WorldQuery, from: Vec3, anchor: Vec3, goal: Vec3) -> Vec3 {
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
        while skipped > 0 && !world.is_open(from, self.crumbs[skipped]) {
            skipped = skipped * 2 / 3;
        }
        let has_arrived = self.crumbs.len() > 1 && self.crumbs[0].distance(from) < 0.02;
        self.crumbs.drain(..skipped.max(usize::from(has_arrived)));
        self.crumbs.front().copied().unwrap_or(goal)
    }
}

/// The way off the face of a moving body that bars the way to `to`. It has broken the trail, and
/// would otherwise carry the camera away.
fn sidestep(from: Vec3, to: Vec3, anchor: Vec3, step_m: f32, context: &Context) -> Option<Vec3> {
    let hit = context.world.sweep(from, to, FLIGHT_RADIUS_M + 0.3)?;
    let closing = context.world.geometry.body(hit.surface.body)?.velocity_at(from).dot(hit.normal);
    let along = (anchor - from).reject_from_normalized(hit.normal).try_normalize()?;
    (closing > 0.2).then(|| from + along * step_m)
}

/// In a fast lift or train, the walls have moved on since the camera was last placed.
fn is_open_or_carried(from: Vec3, to: Vec3, context: &Context) -> bool {
    let Some(hit) = context.world.sweep(from, to, FLIGHT_RADIUS_M) else { return true };
    let carried = context.world.geometry.body(hit.surface.body).map(|body| body.velocity_at(from) * context.dt_s);
    carried.is_some_and(|carried| {
        carried.distance(context.moved) < carried.length() / 2.0 && context.world.is_open(from + carried, to)
    })
}

//! Looks out for what passes the subject's ground: a tram, a door that drops, or the mouth of a tunnel.
//!
//! 1. Each update casts one probe, in turn over the boom and out to its sides. A passing body that a probe or the
//!    boom itself meets is watched for a while. On moving ground the fixed world is always watched.
//! 2. Each is a [`Stream`]. Sweeping the boom against it tells how far to draw in before it arrives.
//! 3. Clearance checks every move of the camera as each stream sees it, so none goes through the camera.

use super::boom;
use crate::composition::Context;
use crate::world::{Only, WorldQuery};
use aeolus_core::{BodyId, Hit, Motion};
use glam::{Quat, Vec3};

const MOST_WATCHED: usize = 3;
const WATCHED_FOR_S: f32 = 0.6;
/// It looks this far ahead, and then as long as the boom takes to draw in at this speed.
const FORESIGHT_S: f32 = 0.4;
const DRAWING_IN_M_PER_S: f32 = 20.0;
/// The probes reach as far as something this fast comes in that time.
const FASTEST_M_PER_S: f32 = 35.0;
/// The boom is drawn in by this much more than it must be, so that it gets there in time.
pub(super) const MARGIN_M: f32 = 0.1;
/// The rest of the way in waits until it is needed, since from inside the head the subject is easily lost.
const SHORTEST_M: f32 = 0.4;
const MOST_SAMPLES: f32 = 24.0;
/// For each probe to the side, the share of the boom at which it starts and its turn from the boom.
const SIDE_PROBES: [(f32, f32); 8] =
    [(0.2, 90.0), (0.2, -90.0), (0.65, 90.0), (0.65, -90.0), (0.3, 55.0), (0.3, -55.0), (0.5, 125.0), (0.5, -125.0)];
/// Every third probe is over the boom, since a door gives little warning.
const PROBES_PER_ROUND: usize = SIDE_PROBES.len() / 2 * 3;
/// Every other round starts this much further out.
const ROUND_SHARE: f32 = 0.2;

#[derive(Clone, Copy, Debug)]
struct Watched {
    body: BodyId,
    /// Where it was met, which matters if it turns.
    point: Vec3,
    unseen_s: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Traffic {
    watched: [Option<Watched>; MOST_WATCHED],
    probes: usize,
    /// A body has come to be watched since it last looked ahead.
    has_news: bool,
}

/// All that passes at one velocity.
#[derive(Clone, Copy)]
pub(super) struct Stream<'a> {
    /// Sees nothing else.
    pub world: WorldQuery<'a>,
    /// Relative to the ground.
    pub velocity: Vec3,
}

/// What is about to cut the boom.
#[derive(Clone, Copy, Debug)]
pub(super) struct Threat {
    /// The share of the boom that it will leave.
    pub share: f32,
    pub in_s: f32,
}

fn foresight_s(length_m: f32) -> f32 {
    FORESIGHT_S + length_m / DRAWING_IN_M_PER_S
}

impl Traffic {
    /// Lets go of the bodies that have stopped, or have not been met for a while.
    pub fn age(&mut self, context: &Context) {
        for slot in &mut self.watched {
            *slot = slot.and_then(|Watched { body, point, unseen_s }| {
                let (point, unseen_s) = (context.world.ground.point(point), unseen_s + context.dt_s);
                let is_passing = context.world.passing_velocity(body, point).is_some();
                (is_passing && unseen_s < WATCHED_FOR_S).then_some(Watched { body, point, unseen_s })
            });
        }
    }

    /// Watches what was `hit`, if it is passing.
    pub fn note(&mut self, hit: &Hit, world: WorldQuery) {
        let Some(velocity) = world.passing_velocity(hit.surface.body, hit.point) else { return };
        // The cars of a train are one stream.
        let is_alike = |it: Watched| {
            it.body == hit.surface.body
                || world.velocity_of(it.body, it.point).distance(velocity) < velocity.length() / 8.0
        };
        let staleness = |slot: &Option<Watched>| match *slot {
            Some(watched) if is_alike(watched) => f32::INFINITY,
            Some(watched) => watched.unseen_s,
            None => f32::MAX,
        };
        if let Some(slot) = self.watched.iter_mut().max_by(|a, b| staleness(a).total_cmp(&staleness(b))) {
            self.has_news |= !slot.is_some_and(is_alike);
            *slot = Some(Watched { body: hit.surface.body, point: hit.point, unseen_s: 0.0 });
        }
    }

    /// Casts the next probe round the boom from `anchor` to `end`.
    pub fn look_out(&mut self, anchor: Vec3, end: Vec3, context: &Context) {
        let (up, size_m) = (context.horizon.up(), context.subject.scale);
        self.probes = (self.probes + 1) % (2 * PROBES_PER_ROUND);
        if context.is_world_still {
            return;
        }
        let (round, probe) = (self.probes / PROBES_PER_ROUND, self.probes % PROBES_PER_ROUND);
        let (from, to, radius_m) = if probe % 3 == 2 {
            (anchor + up * 0.6 * size_m, end + up * 0.9 * size_m, 0.1)
        } else {
            let (share, degrees) = SIDE_PROBES[probe - probe / 3];
            let (share, length_m) = (share + ROUND_SHARE * round as f32, anchor.distance(end));
            let back = (end - anchor).reject_from_normalized(up).normalize_or(context.look * Vec3::Y);
            let reach_m = FASTEST_M_PER_S * foresight_s(length_m);
            let from = anchor.lerp(end, share);
            (
                from,
                from + Quat::from_axis_angle(up, degrees.to_radians()) * back * reach_m,
                (length_m / 5.0).min(1.2 * size_m),
            )
        };
        if let Some(hit) = context.world.with_motion(Motion::Moving).only(Only::Passing).sweep(from, to, radius_m) {
            self.note(&hit, context.world);
        }
    }

    pub fn has_news(&self) -> bool {
        self.has_news
    }

    pub fn is_quiet(&self, world: WorldQuery) -> bool {
        !world.ground.is_moving() && self.watched.iter().all(Option::is_none)
    }

    /// What is passing a camera that has been carried from `left` to `carried`.
    pub fn streams<'a>(
        &self,
        left: Vec3,
        carried: Vec3,
        context: &Context<'a>,
    ) -> impl Iterator<Item = Stream<'a>> + use<'a> {
        let world = context.world;
        let fixed = Stream { world: world.with_motion(Motion::Fixed), velocity: (left - carried) / context.dt_s };
        let bodies = self.watched.into_iter().flatten().map(move |watched| {
            let velocity = world.velocity_of(watched.body, watched.point);
            Stream { world: world.with_motion(Motion::Moving).only(Only::PassingAt(velocity)), velocity }
        });
        world.ground.is_moving().then_some(fixed).into_iter().chain(bodies)
    }

    /// The worst of what is about to cut the boom from `anchor` to `end`, on which the camera is `out_m` out.
    pub fn foresee(&mut self, anchor: Vec3, end: Vec3, out_m: f32, context: &Context) -> Option<Threat> {
        let mut worst: Option<Threat> = None;
        let left = end - context.world.ground.velocity_at(end) * context.dt_s;
        for stream in self.streams(left, end, context) {
            if let Some((threat, hit)) = stream.threat(anchor, end, out_m, context) {
                self.note(&hit, context.world);
                worst = worst.filter(|worst| worst.share < threat.share).or(Some(threat));
            }
        }
        self.has_news = false;
        worst
    }
}

impl Stream<'_> {
    fn threat(&self, anchor: Vec3, end: Vec3, out_m: f32, context: &Context) -> Option<(Threat, Hit)> {
        let (up, radius_m) = (context.horizon.up(), self.world.radii.boom_m);
        let (direction, length_m) = (end - anchor).normalize_and_length();
        // What the subject keeps pace with is not coming.
        let paced = self.velocity - context.velocity;
        let velocity = if paced.length() < self.velocity.length() / 2.0 { paced } else { self.velocity };
        let (upstream, speed) = (-velocity).normalize_and_length();
        // It will stop or turn before it reaches the subject, as the bottom of a lift's shaft does.
        let knees = context.subject.feet + up * radius_m * 1.3;
        let reach_m = [anchor, knees].into_iter().fold(speed * foresight_s(length_m), |reach_m, from| {
            self.world.sweep(from, from + upstream * reach_m, radius_m * 1.1).map_or(reach_m, |hit| hit.distance_m)
        });
        if reach_m < 0.05 || length_m < 0.05 {
            return None;
        }
        let meets = |along_m: f32| {
            let place = anchor + direction * along_m;
            let hit = self.world.sweep(place, place + upstream * reach_m, radius_m)?;
            let shift = upstream * (hit.distance_m + 0.1);
            let room = boom::room(self.world, anchor + shift, end + shift, out_m, up);
            (room.thin.is_none() || room.length_m < along_m + radius_m).then_some(hit)
        };
        let samples = (length_m / (2.0 * radius_m)).ceil().min(MOST_SAMPLES);
        let step_m = length_m / samples;
        let mut places_m = (1..=samples as u32).map(|sample| sample as f32 * step_m);
        let (mut blocked_m, hit) = places_m.find_map(|along_m| Some((along_m, meets(along_m)?)))?;
        let mut free_m = blocked_m - step_m;
        for _ in 0..5 {
            let middle_m = free_m.midpoint(blocked_m);
            if meets(middle_m).is_some() { blocked_m = middle_m } else { free_m = middle_m }
        }
        let share = (free_m - MARGIN_M).max(SHORTEST_M * context.subject.scale.min(1.0)) / length_m;
        Some((Threat { share, in_s: hit.distance_m / speed }, hit))
    }
}

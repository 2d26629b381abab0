//! Plans how far out from the subject the camera should be.

use super::traffic::{MARGIN_M, Threat, Traffic};
use crate::carry::Carry;
use crate::composition::Context;
use crate::world::WorldQuery;
use aeolus_core::{Damped, Filter, Hit, Motion, Portable, factor_for_step};
use glam::{Quat, Vec3};

/// For a person. The longer boom of a larger subject takes longer to draw in.
const FORESIGHT_S: f32 = 0.25;
/// What is foreseen may never come, so this share of the way in is left until it does.
const DOUBT_SHARE: f32 = 0.2;
/// How often it looks ahead.
const LOOK_AHEAD_EVERY_S: f32 = 0.045;
const INWARD_LAG_S: f32 = 0.2;
const SHORTEST_LAG_S: f32 = 0.03;
const OUTWARD_LAG_S: f32 = 0.18;
/// How fast the line of sight is taken across a pole that hides the subject, and the most that
/// the camera moves and turns for that.
const DODGE_M_PER_S: f32 = 1.5;
const FASTEST_DODGE_M_PER_S: f32 = 13.0;
const WIDEST_DODGE_RADIANS: f32 = 0.75;

#[derive(Clone, Debug)]
pub(super) struct Boom {
    /// Of the way from the anchor to where the rig wants the camera.
    pub share: Damped,
    direction: Vec3,
    /// How that direction changes in a second.
    swing: Vec3,
    foreseen_share: f32,
    since_look_ahead_s: f32,
    threat: Option<Threat>,
    since_threat_s: f32,
    /// A turn about the anchor, as an axis scaled by the angle.
    dodge: Damped<Vec3>,
    dodge_goal: Vec3,
    last_sweep: Option<Sweep>,
    /// What that meets of the fixed world, once it has been made twice.
    fixed_hit: Option<Option<Hit>>,
}

/// All that a sweep of the fixed world depends on.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Sweep {
    ends: [Vec3; 2],
    radius_m: f32,
    filter: Filter,
    revision: u64,
}

/// How much room there is on a line from the anchor.
#[derive(Clone, Copy)]
pub(super) struct Room {
    pub length_m: f32,
    pub thin: Option<ThinObstacle>,
    /// What ends it.
    pub end: Option<Hit>,
}

/// A pole or a beam that was let through.
#[derive(Clone, Copy)]
pub(super) struct ThinObstacle {
    point: Vec3,
    across: Vec3,
}

/// The room from `anchor` toward `desired`. Something thin is let through if a camera that is `out_m`
/// from the anchor is well behind it.
pub(super) fn room(world: WorldQuery, anchor: Vec3, desired: Vec3, out_m: f32, up: Vec3) -> Room {
    room_after(world.sweep(anchor, desired, world.radii.boom_m), world, [anchor, desired], out_m, up)
}

/// The same, given the `first` thing in the way.
fn room_after(first: Option<Hit>, world: WorldQuery, [anchor, desired]: [Vec3; 2], out_m: f32, up: Vec3) -> Room {
    let (mut start, mut thin) = (anchor, None);
    for index in 0..3 {
        let Some(hit) = (if index == 0 { first } else { world.sweep(start, desired, world.radii.boom_m) }) else {
            break;
        };
        let length_m = anchor.distance(start) + hit.distance_m;
        let camera = anchor.move_towards(desired, out_m);
        let across = (length_m + 0.5 < out_m).then(|| world.across_thin(start, camera, &hit, world.radii.boom_m, up));
        match across.flatten() {
            Some(across) if thin.is_none() => thin = Some(ThinObstacle { point: hit.point, across }),
            _ => return Room { length_m, thin, end: Some(hit) },
        }
        start = anchor.move_towards(desired, (length_m + 0.84).min(out_m));
    }
    Room { length_m: anchor.distance(desired), thin, end: None }
}

impl Boom {
    pub fn new(direction: Vec3, share: f32) -> Self {
        let (share, swing, dodge) = (Damped::at(share), Vec3::ZERO, Damped::default());
        Self {
            share,
            direction,
            swing,
            foreseen_share: 1.0,
            since_look_ahead_s: 0.0,
            threat: None,
            since_threat_s: 0.0,
            dodge,
            dodge_goal: Vec3::ZERO,
            last_sweep: None,
            fixed_hit: None,
        }
    }

    /// As [`room`]. While it keeps still, it looks again only at what moves.
    pub fn room(&mut self, world: WorldQuery, anchor: Vec3, desired: Vec3, out_m: f32, up: Vec3) -> Room {
        let (ends, radius_m, filter) = ([anchor, desired], world.radii.boom_m, world.filter);
        let sweep = world.geometry.fixed_revision().map(|revision| Sweep { ends, radius_m, filter, revision });
        let meets = |motion: Motion| world.with_motion(motion).sweep(anchor, desired, radius_m);
        if std::mem::replace(&mut self.last_sweep, sweep) != sweep {
            self.fixed_hit = None;
        } else if sweep.is_some() && meets(Motion::Moving).is_none() {
            return room_after(*self.fixed_hit.get_or_insert_with(|| meets(Motion::Fixed)), world, ends, out_m, up);
        }
        room(world, anchor, desired, out_m, up)
    }

    pub fn turn(&mut self, ground: &Carry) {
        self.direction = ground.vector(self.direction);
        self.swing = ground.vector(self.swing);
        self.dodge = ground.eased_vector(self.dodge);
        self.dodge_goal = ground.vector(self.dodge_goal);
    }

    /// Looks at the room that there will be if the subject and the boom keep moving as they are.
    pub fn foresee(&mut self, anchor: Vec3, desired: Vec3, context: &Context) {
        let (direction, length_m) = (desired - anchor).normalize_and_length();
        let dt_s = context.dt_s;
        let up = context.horizon.up();
        let swing = (direction - std::mem::replace(&mut self.direction, direction)) / dt_s;
        self.swing = self.swing.lerp(swing.clamp_length_max(8.0), factor_for_step(0.4, dt_s));
        self.since_look_ahead_s += dt_s;
        if self.since_look_ahead_s < LOOK_AHEAD_EVERY_S {
            return;
        }
        self.since_look_ahead_s = 0.0;
        self.foreseen_share = 1.0;
        let largeness = context.subject.scale.max(1.0);
        let foresight_s = FORESIGHT_S * largeness.sqrt();
        let (travel, swing) = (context.velocity.reject_from_normalized(up) * foresight_s, self.swing * foresight_s);
        if travel.length() + swing.length() * length_m > 0.05 && length_m > 0.01 {
            let anchor = context.world.advance(anchor, anchor + travel, context.world.radii.boom_m * 1.3);
            let desired = anchor + (direction + swing).normalize_or(direction) * length_m;
            let room_m = room(context.world, anchor, desired, self.share.value * length_m, up).length_m;
            self.foreseen_share = room_m / length_m + DOUBT_SHARE / largeness;
        }
    }

    /// Looks at the room that there will be if what is passing keeps moving as it is.
    pub fn foresee_traffic(&mut self, traffic: &mut Traffic, anchor: Vec3, desired: Vec3, context: &Context) {
        traffic.look_out(anchor, desired, context);
        self.since_threat_s += context.dt_s;
        if traffic.is_quiet(context.world) {
            self.threat = None;
        } else if self.since_threat_s >= LOOK_AHEAD_EVERY_S || traffic.has_news() {
            self.since_threat_s = 0.0;
            self.threat = traffic.foresee(anchor, desired, self.share.value * anchor.distance(desired), context);
        }
    }

    pub fn forget_traffic(&mut self) {
        self.threat = None;
    }

    /// How long is left to get out of the way of what is passing, if the boom is still too long.
    pub fn time_left_s(&self) -> Option<f32> {
        self.threat.filter(|threat| threat.share < self.share.value).map(|threat| threat.in_s - self.since_threat_s)
    }

    pub fn forget_foresight(&mut self, direction: Vec3) {
        self.direction = direction;
        self.swing = Vec3::ZERO;
        self.foreseen_share = 1.0;
    }

    /// Eases toward the room now and ahead, and returns the share by which it had to jump in.
    pub fn extend(&mut self, free_share: f32, length_m: f32, dt_s: f32) -> f32 {
        let wanted = free_share.min(self.foreseen_share).min(self.threat.map_or(1.0, |threat| threat.share));
        let inward_lag_s = self.time_left_s().map_or(INWARD_LAG_S, |left_s| {
            // About the lag at which the spring comes within the margin just in time.
            let margins = (self.share.value - wanted) * length_m / MARGIN_M;
            (2.0 * left_s / (margins.max(1.0).portable_ln() + 2.0)).clamp(SHORTEST_LAG_S, INWARD_LAG_S)
        });
        self.share.approach(wanted, if wanted < self.share.value { inward_lag_s } else { OUTWARD_LAG_S }, dt_s);
        if wanted == 1.0 && self.share.value > 0.99995 {
            self.share = Damped::at(1.0);
        }
        let excess = (self.share.value - free_share).max(0.0);
        if excess > 0.0 || self.share.value < 0.0 {
            self.share = Damped::at(self.share.value.clamp(0.0, free_share));
        }
        excess
    }

    /// `desired`, swung round the anchor to see past a pole.
    pub fn dodged(&mut self, anchor: Vec3, desired: Vec3, context: &Context) -> Vec3 {
        if self.dodge_goal != Vec3::ZERO && context.world.blocks_sight(anchor, desired).is_none() {
            self.dodge_goal = Vec3::ZERO;
        }
        self.dodge.approach(self.dodge_goal, if self.dodge_goal == Vec3::ZERO { 0.4 } else { 0.05 }, context.dt_s);
        if self.dodge.value == Vec3::ZERO {
            desired
        } else {
            anchor + Quat::from_scaled_axis(self.dodge.value) * (desired - anchor)
        }
    }

    /// Leans further round a pole: the way that the line of sight is already going, so that it
    /// never has to come back across.
    pub fn dodge(
        &mut self,
        anchor: Vec3,
        desired: Vec3,
        ThinObstacle { point: pole, across }: ThinObstacle,
        context: &Context,
    ) {
        let (direction, length_m) = (desired - anchor).normalize_and_length();
        let swing = self.swing - self.dodge.rate.cross(direction);
        let drift = (context.velocity + swing * anchor.distance(pole)).dot(across);
        let side = if drift.abs() > 0.02 { drift } else { (anchor - pole).dot(across) };
        let axis = self.dodge_goal.normalize_or(direction.cross(across) * side.signum());
        let radians_per_s =
            ((DODGE_M_PER_S - drift.abs()).max(0.0) / anchor.distance(pole)).min(FASTEST_DODGE_M_PER_S / length_m);
        self.dodge_goal =
            (self.dodge_goal + axis * radians_per_s * context.dt_s).clamp_length_max(WIDEST_DODGE_RADIANS);
    }
}

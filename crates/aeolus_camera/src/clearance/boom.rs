//! Plans how far out from the subject the camera should be.

use crate::composition::Context;
use crate::world::{BOOM_RADIUS_M, WorldQuery};
use aeolus_core::{Damped, factor_for_step};
use glam::{Quat, Vec3};

const FORESIGHT_S: f32 = 0.25;
/// What is foreseen may never come, so this share of the way in is left until it does.
const DOUBT_SHARE: f32 = 0.2;
/// How often it looks ahead.
const LOOK_AHEAD_EVERY_S: f32 = 0.045;
const INWARD_LAG_S: f32 = 0.2;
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
    /// A turn about the anchor, as an axis scaled by the angle.
    dodge: Damped<Vec3>,
    dodge_goal: Vec3,
}

/// How much room there is on a line from the anchor.
#[derive(Clone, Copy)]
pub(super) struct Room {
    pub length_m: f32,
    pub thin: Option<ThinObstacle>,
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
    let (mut start, mut thin) = (anchor, None);
    for _ in 0..3 {
        let Some(hit) = world.sweep(start, desired, BOOM_RADIUS_M) else { break };
        let length_m = anchor.distance(start) + hit.distance_m;
        let camera = anchor.move_towards(desired, out_m);
        let across = (length_m + 0.5 < out_m).then(|| world.across_thin(start, camera, &hit, BOOM_RADIUS_M, up));
        match across.flatten() {
            Some(across) if thin.is_none() => thin = Some(ThinObstacle { point: hit.point, across }),
            _ => return Room { length_m, thin },
        }
        start = anchor.move_towards(desired, (length_m + 0.84).min(out_m));
    }
    Room { length_m: anchor.distance(desired), thin }
}

impl Boom {
    pub fn new(direction: Vec3, share: f32) -> Self {
        let (share, swing, dodge) = (Damped::at(share), Vec3::ZERO, Damped::default());
        Self { share, direction, swing, foreseen_share: 1.0, since_look_ahead_s: 0.0, dodge, dodge_goal: Vec3::ZERO }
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
        let (travel, swing) = (context.velocity.reject_from_normalized(up) * FORESIGHT_S, self.swing * FORESIGHT_S);
        if travel.length() + swing.length() * length_m > 0.05 && length_m > 0.01 {
            let anchor = context.world.advance(anchor, anchor + travel, BOOM_RADIUS_M * 1.3);
            let desired = anchor + (direction + swing).normalize_or(direction) * length_m;
            let room_m = room(context.world, anchor, desired, self.share.value * length_m, up).length_m;
            self.foreseen_share = room_m / length_m + DOUBT_SHARE;
        }
    }

    pub fn forget_foresight(&mut self, direction: Vec3) {
        self.direction = direction;
        self.swing = Vec3::ZERO;
        self.foreseen_share = 1.0;
    }

    /// Eases toward the room now and ahead, and returns the share by which it had to jump in.
    pub fn extend(&mut self, free_share: f32, dt_s: f32) -> f32 {
        let wanted = free_share.min(self.foreseen_share);
        self.share.approach(wanted, if wanted < self.share.value { INWARD_LAG_S } else { OUTWARD_LAG_S }, dt_s);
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

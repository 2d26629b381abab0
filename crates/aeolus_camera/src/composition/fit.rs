//! Opens a shot up until the targets are in it.
//!
//! 1. Each target, heaviest first, is tried with the boom out and the lens wide, as far as its
//!    weight earns. It is let go if no aim shows both it and those already taken.
//! 2. The aim shifts as little as shows all that were taken.
//! 3. The camera backs away as little as that takes, and only then zooms out.

use super::{Context, SUBJECT_SHARE};
use crate::view::View;
use crate::{CameraSettings, Mount};
use aeolus_core::{Damped, Portable};
use glam::{Mat3, Vec2, Vec3};

/// Targets are fitted within this share of the screen.
const TARGET_SHARE: f32 = 0.9;
/// The least boom of a camera that players share, for a person.
const SHARED_BOOM_M: f32 = 14.0;
const OPENING_LAG_S: f32 = 0.35;
const CLOSING_LAG_S: f32 = 0.8;
/// Only this many of the heaviest are fitted.
const MOST_FITTED: usize = 64;

#[derive(Clone, Debug, Default)]
pub(super) struct Fit {
    back_m: Damped,
    widening_degrees: Damped,
    /// Tangents, leftward and upward.
    shift: Damped<Vec2>,
}

/// How far a shot may be opened up. Sizes are tangents of half the field of view.
struct Limits {
    back_m: f32,
    half_size: Vec2,
    widest: Vec2,
    shifts: bool,
}

/// How a shot is opened up.
struct Plan {
    back_m: f32,
    /// The tangent of half the vertical field of view.
    half_height: f32,
    shift: Vec2,
}

/// A ball in the view's space.
#[derive(Clone, Copy, Default)]
struct Ball {
    center: Vec3,
    radius_m: f32,
}

/// The tangent of the sum of two angles that are given by their tangents.
fn add_angles(a: Vec2, b: Vec2) -> Vec2 {
    (a + b) / (1.0 - a * b).max(Vec2::splat(1e-3))
}

impl Ball {
    /// The least and the most shift of the aim with which it is within `half_size`.
    fn shifts(&self, back_m: f32, half_size: Vec2) -> [Vec2; 2] {
        let (across, depth_m) = (self.center.truncate(), (self.center.z + back_m).max(1e-3));
        [
            add_angles((across + self.radius_m) / depth_m, -half_size),
            add_angles((across - self.radius_m) / depth_m, half_size),
        ]
    }
}

impl Fit {
    /// Returns whether it changed the view.
    pub fn apply(
        &mut self,
        view: &mut View,
        mount: Mount,
        settings: &CameraSettings,
        context: &Context,
        is_first: bool,
    ) -> bool {
        let is_closed =
            self.back_m.value == 0.0 && self.widening_degrees.value == 0.0 && self.shift.value == Vec2::ZERO;
        if context.weights.by_weight.is_empty() && is_closed {
            return false;
        }
        let forward = view.rotation() * Vec3::Z;
        let is_shared = context.subject.has_company;
        let strength = if mount == Mount::Steered && !is_shared { context.leeway } else { 1.0 };
        let boom_m = settings.boom_m.max(if is_shared { SHARED_BOOM_M * context.subject.scale } else { 0.0 });
        let widest = View { fov_degrees: (view.fov_degrees + settings.widen_degrees).min(170.0), ..*view };
        let mut limits = Limits {
            back_m: if mount == Mount::Tripod { 0.0 } else { boom_m },
            half_size: view.half_size(),
            widest: widest.half_size(),
            shifts: mount != Mount::Steered,
        };
        let mut plan = solve(view, &limits, context);
        // Where a wall stops the boom, the lens does the rest. The orbit leaves that to clearance.
        if plan.back_m > 0.0 && settings.collides && limits.shifts {
            let wall = context.world.sweep(
                view.position,
                view.position - forward * plan.back_m,
                context.world.radii.boom_m * 1.5,
            );
            if let Some(wall) = wall {
                limits.back_m = wall.distance_m;
                plan = solve(view, &limits, context);
            }
        }
        let Plan { back_m, half_height, shift } = plan;
        let widening_degrees = (2.0 * half_height.portable_atan().to_degrees() - view.fov_degrees).max(0.0);
        for (eased, wanted) in [(&mut self.back_m, back_m), (&mut self.widening_degrees, widening_degrees)] {
            let wanted = if wanted < 1e-3 { 0.0 } else { wanted * strength };
            *eased = if is_first { Damped::at(wanted) } else { *eased };
            eased.approach(wanted, if wanted > eased.value { OPENING_LAG_S } else { CLOSING_LAG_S }, context.dt_s);
        }
        self.shift = if is_first { Damped::at(shift) } else { self.shift };
        self.shift.approach(shift, OPENING_LAG_S, context.dt_s);

        view.position -= forward * self.back_m.value;
        view.fov_degrees = (view.fov_degrees + self.widening_degrees.value).clamp(1.0, 170.0);
        if self.shift.value != Vec2::ZERO {
            view.aim_at(view.position + view.rotation() * self.shift.value.extend(1.0), Vec2::ZERO);
        }
        true
    }
}

fn solve(view: &View, limits: &Limits, context: &Context) -> Plan {
    let to_local = Mat3::from_quat(view.rotation().inverse());
    let ball = |center: Vec3, radius_m| Ball { center: to_local * (center - view.position), radius_m };
    let half_height_m = context.subject.height_m / 2.0;
    let subject = ball(context.subject.feet + context.horizon.up() * half_height_m, half_height_m);
    let [mut least, mut most] = subject.shifts(limits.back_m, limits.widest * SUBJECT_SHARE);
    least = if limits.shifts { least.min(Vec2::ZERO) } else { Vec2::ZERO };
    most = if limits.shifts { most.max(Vec2::ZERO) } else { Vec2::ZERO };

    let active = context.weights.by_weight.iter().take(MOST_FITTED).map(|&index| &context.weights.active[index]);
    let heaviest = active.clone().next().map_or(1.0, |pull| pull.weight.value.max(0.5));
    let (mut taken, mut count) = ([Ball::default(); MOST_FITTED], 0);
    for pull in active.filter(|pull| pull.wanted > 0.0) {
        let (target, earned) = (ball(pull.position, pull.radius_m), (2.0 * pull.weight.value / heaviest).min(1.0));
        let half_size = limits.half_size.lerp(limits.widest, earned) * TARGET_SHARE;
        let [low, high] = target.shifts(limits.back_m * earned, half_size);
        let low = low.max(least);
        let high = high.min(most);
        let turn = half_size * earned * earned;
        if target.center.z + limits.back_m * earned > 0.0 && low.max(-turn).cmple(high.min(turn)).all() {
            least = low;
            most = high;
            taken[count] = target;
            count += 1;
        }
    }
    let (taken, shift) = (&taken[..count], Vec2::ZERO.clamp(least, most));

    // The subject only counts once the aim has been shifted away from them.
    let subject = (shift != Vec2::ZERO || context.subject.has_company).then_some((subject, SUBJECT_SHARE));
    let fitted = || taken.iter().map(|&target| (target, TARGET_SHARE)).chain(subject);
    let back_for = |(ball, share): (Ball, f32)| {
        let (across, half_size) = (ball.center.truncate(), limits.half_size * share);
        let depth_m = |side: f32| {
            let (edge_m, room) = (across * side + ball.radius_m, add_angles(half_size, shift * side));
            (edge_m / room.max(Vec2::splat(1e-3))).max_element()
        };
        depth_m(1.0).max(depth_m(-1.0)) - ball.center.z
    };
    let back_m = fitted().map(back_for).fold(0.0, f32::max);
    if back_m <= limits.back_m {
        return Plan { back_m, half_height: limits.half_size.y, shift };
    }
    let zoom_for = |(ball, share): (Ball, f32)| {
        let [high, low] = ball.shifts(limits.back_m, Vec2::ZERO);
        (add_angles(high, -shift).max(-add_angles(low, -shift)) / (limits.half_size * share)).max_element()
    };
    let zoom = fitted().map(zoom_for).fold(1.0, f32::max);
    Plan { back_m: limits.back_m, half_height: (limits.half_size.y * zoom).min(limits.widest.y), shift }
}

//! One foot, from frame to frame. Shares are of its leg's length.

use super::Legwork;
use super::floor::{Floor, Ground, LOWEST_STAIR_M};
use crate::figure::hands::smooth;
use crate::figure::skeleton::arc;
use aeolus_core::Pose;
use glam::{Quat, Vec3, Vec3Swizzles};
use std::f32::consts::PI;

/// A sole is down when a clip has it lower than the first, and up again when it is over the second.
const CONTACT_SHARES: [f32; 2] = [0.03, 0.05];
/// A foot that is on its way is at least this high, however its clip scuffs.
const LEAST_LIFT_SHARE: f32 = 0.025;
const HIGH_SHARE: f32 = 0.08;
/// Past these a planted foot is lifted, whatever the other is doing.
const FURTHEST_SHARE: f32 = 0.45;
const MOST_TWIST_RADIANS: f32 = 1.0;
const MOST_STRETCH_M: f32 = 0.008;
/// Past these a figure that stands takes a step.
const OUT_OF_PLACE_SHARE: f32 = 0.03;
const OUT_OF_PLACE_RADIANS: f32 = 0.25;
const STEP_S: f32 = 0.2;
const STEP_HEIGHT_SHARE: f32 = 0.08;
const RETURN_S: f32 = 0.06;
const SETTLE_S: f32 = 0.03;
/// From its ball to its tip.
const TOE_SHARE: f32 = 0.1;
/// A foot that swings clears what the body will pass in this time.
const FORESIGHT_S: f32 = 0.05;
/// Their rise over their run.
const STEEPEST_STAIRS: f32 = 0.7;

/// One foot as the clips have it.
pub struct Posed {
    pub ankle: Vec3,
    /// Its heel and its ball.
    pub sole: [Vec3; 2],
    pub across: Vec3,
    pub leg_m: f32,
}

impl Posed {
    fn lift_m(&self) -> f32 {
        self.sole[0].y.min(self.sole[1].y)
    }

    fn toe(&self) -> Vec3 {
        self.sole[1] + (self.sole[1] - self.sole[0]).normalize_or_zero() * TOE_SHARE * self.leg_m
    }

    /// Where a point of it is once it is turned about the floor under its ankle.
    fn turned(&self, turn: Quat, point: Vec3) -> Vec3 {
        self.ankle.with_y(0.0) + turn * (point - self.ankle.with_y(0.0))
    }
}

#[derive(Clone, Copy, Default)]
pub struct Foot {
    pub is_down: bool,
    /// Whether the clips have it so.
    is_wanted_down: bool,
    /// Its heel, its ball and its sideways axis, as they were drawn, if it was down.
    planted: Option<[Vec3; 3]>,
    /// From where the clip has it.
    offset: Vec3,
    twist_radians: f32,
    /// Where it should stand, from there, to keep out of a stair.
    clearance: Vec3,
    /// The share of a step of its own that it has taken, and the height of that.
    step: Option<(f32, f32)>,
    pub floor: Option<Floor>,
    /// What is left of a sudden change in the floor.
    lag_m: f32,
    tilt: Quat,
    /// Of its sole over the floor, and over where the clip has it.
    height_m: f32,
    rise_m: f32,
}

pub fn eased(dt_s: f32, time_s: f32) -> f32 {
    dt_s / (time_s + 0.5 * dt_s).max(dt_s)
}

impl Foot {
    /// From 1 up, it should be moved.
    pub fn misplacement(&self, leg_m: f32) -> f32 {
        let apart = self.offset.distance(self.clearance) / (OUT_OF_PLACE_SHARE * leg_m);
        apart.max(self.twist_radians.abs() / OUT_OF_PLACE_RADIANS)
    }

    pub fn take_step(&mut self, leg_m: f32) {
        let height_m = STEP_HEIGHT_SHARE * leg_m * (0.15 * self.misplacement(leg_m)).min(1.0);
        (self.step, self.is_down) = (Some((0.0, height_m)), false);
    }

    /// Holds it or lets it go. Returns whether a step of its own has come down.
    pub fn hold(&mut self, posed: &Posed, contact: Option<bool>, before: Pose, dt_s: f32) -> bool {
        let carried =
            |[heel, ball, across]: [Vec3; 3]| [before.to_world(heel), before.to_world(ball), before.rotation * across];
        self.floor = self.floor.map(|floor| floor.carried(before, dt_s));
        let is_low = posed.lift_m() < CONTACT_SHARES[usize::from(self.is_wanted_down)] * posed.leg_m;
        let was_wanted_down = std::mem::replace(&mut self.is_wanted_down, contact.unwrap_or(is_low));
        // A stride does not wait for a step.
        self.step.take_if(|_| contact == Some(true) && !was_wanted_down);
        let has_stepped = self.step.take_if(|(taken, _)| *taken >= 1.0).is_some() && contact.is_none() && is_low;
        self.is_down = self.is_wanted_down && self.step.is_none();
        if let Some(planted) = self.planted.filter(|_| self.is_down).map(carried) {
            let twist_radians = planted[2].xz().angle_to(posed.across.xz());
            let held = Self { twist_radians, ..*self };
            let pivot = usize::from(posed.sole[1].y <= posed.sole[0].y);
            let offset = (planted[pivot] - posed.turned(held.turn(), posed.sole[pivot])).with_y(0.0);
            if twist_radians.abs() < MOST_TWIST_RADIANS && offset.length() < FURTHEST_SHARE * posed.leg_m {
                *self = Self { offset, ..held };
                return has_stepped;
            }
            self.take_step(posed.leg_m);
        }
        let share = match &mut self.step {
            Some((taken, _)) => {
                let left = 1.0 - smooth(std::mem::replace(taken, (*taken + dt_s / STEP_S).min(1.0)));
                1.0 - (1.0 - smooth(*taken)) / left.max(1e-4)
            }
            None => eased(dt_s, RETURN_S),
        };
        self.offset = self.offset.lerp(self.clearance, share);
        self.twist_radians *= 1.0 - share;
        has_stepped
    }

    /// Call it in place of the next two while there is no floor to stand on.
    pub fn dangle(&mut self, dt_s: f32) {
        let kept = 1.0 - eased(dt_s, RETURN_S);
        (self.floor, self.clearance) = (None, Vec3::ZERO);
        (self.rise_m, self.tilt) = (self.rise_m * kept, Quat::IDENTITY.lerp(self.tilt, kept));
    }

    /// Level ground takes one ray, so `is_uneven` says whether to look for stairs.
    pub fn find_floor(&mut self, posed: &Posed, ground: &Ground, (legwork, is_uneven): (Legwork, bool), dt_s: f32) {
        let under = posed.ankle + self.offset;
        if self.floor.is_some_and(|floor| floor.is_known_at(under, posed.lift_m() > HIGH_SHARE * posed.leg_m)) {
            return;
        }
        // A long stride on a slope goes far over or under the capsule's foot.
        let known = self.floor.filter(|_| matches!(legwork, Legwork::Walking(_)));
        let floor_under = |point: Vec3| {
            let furthest_m = STEEPEST_STAIRS * point.xz().length();
            let expected_m = known.map_or(0.0, |floor| floor.height_at(point).clamp(-furthest_m, furthest_m));
            ground.floor_near(point.with_y(expected_m), posed.leg_m)
        };
        let mut found = floor_under(under);
        let is_on_stairs = is_uneven && found.normal.y > 0.95;
        self.clearance = match legwork {
            Legwork::Standing if is_on_stairs => {
                ground.clearance(posed.ankle, [posed.sole[0], posed.sole[1], posed.toe()], posed.leg_m)
            }
            _ => Vec3::ZERO,
        };
        // Toes that reach the next stair stand on it.
        if is_uneven && legwork != Legwork::Free {
            let lead = -ground.before.position * FORESIGHT_S / dt_s.max(1e-3);
            let swings = !self.is_down && legwork != Legwork::Standing;
            let tip = if swings { posed.toe() + lead } else { posed.sole[1] };
            let ahead = floor_under(tip + self.offset).point;
            found.point.y += Some(ahead.y - found.height_at(ahead)).filter(|&it| it > LOWEST_STAIR_M).unwrap_or(0.0);
        }
        self.lag_m += self.floor.map_or(0.0, |old| old.height_at(under) - found.point.y);
        self.floor = Some(found);
    }

    pub fn rise(&mut self, posed: &Posed, legwork: Legwork, dt_s: f32) {
        let (Some(floor), settled) = (self.floor, eased(dt_s, SETTLE_S)) else { return };
        let step_m = self.step.map_or(0.0, |(taken, height_m)| height_m * (PI * taken).sin());
        self.height_m = match legwork {
            Legwork::Free => posed.lift_m(),
            _ if self.is_down => {
                self.height_m.min(CONTACT_SHARES[1] * posed.leg_m).max(0.0) * (1.0 - eased(dt_s, SETTLE_S / 2.0))
            }
            _ => posed.lift_m().max(LEAST_LIFT_SHARE * posed.leg_m) + step_m,
        };
        // It may lag into a stair with its toes, but not with its ankle.
        self.lag_m =
            (self.lag_m * (1.0 - settled)).max(-self.height_m.max(0.0) - 0.5 * (posed.ankle.y - posed.lift_m()));
        self.tilt = self.tilt.lerp(arc(Vec3::Y, floor.normal), settled);
        self.rise_m = floor.height_at(posed.ankle + self.offset) + self.lag_m + self.height_m - posed.lift_m();
    }

    fn turn(&self) -> Quat {
        if self.twist_radians == 0.0 { self.tilt } else { self.tilt * Quat::from_rotation_y(self.twist_radians) }
    }

    /// Where its ankle goes, and how it is turned from how the clips have it.
    pub fn goal(&self, posed: &Posed) -> (Vec3, Quat) {
        let turn = self.turn();
        (posed.turned(turn, posed.ankle) + self.offset + Vec3::Y * self.rise_m, turn)
    }

    /// Notes where it is drawn. Its leg got its ankle to `reached`.
    pub fn settle(&mut self, posed: &Posed, (goal, turn): (Vec3, Quat), reached: Vec3, legwork: Legwork) {
        if self.is_down && matches!(legwork, Legwork::Walking(_)) && (goal - reached).xz().length() > MOST_STRETCH_M {
            self.take_step(posed.leg_m);
        }
        let [heel, ball] = posed.sole.map(|point| goal + turn * (point - posed.ankle));
        self.planted = self.is_down.then(|| [heel, ball, Quat::from_rotation_y(self.twist_radians) * posed.across]);
    }
}

//! How the subject's ground moved in one update. All that a camera remembers is carried along by it before the
//! update, so the rest of the code works as it does on still ground.

use crate::Subject;
use aeolus_core::{Damped, Pose};
use glam::{Quat, Vec3};

/// The picture turns with the ground no faster than this, which leaves the player some of what is smooth.
const FASTEST_DEGREES_PER_S: f32 = 300.0;

/// A move, and a turn about up. On still ground it returns whatever it is given, bit for bit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Carry {
    /// What it turns about, as that was before the move.
    pivot: Vec3,
    offset: Vec3,
    pub turn_radians: f32,
    turn: Quat,
    /// At the pivot, as the update ends.
    velocity: Vec3,
    angular_velocity: Vec3,
    is_moving: bool,
}

impl Carry {
    pub const STILL: Self = Self {
        pivot: Vec3::ZERO,
        offset: Vec3::ZERO,
        turn_radians: 0.0,
        turn: Quat::IDENTITY,
        velocity: Vec3::ZERO,
        angular_velocity: Vec3::ZERO,
        is_moving: false,
    };

    /// That of a `subject` whose feet were at `pivot`.
    pub fn of(subject: &Subject, pivot: Vec3, up: Vec3, dt_s: f32) -> Self {
        if dt_s == 0.0 || (subject.carried_m == Vec3::ZERO && subject.turned_radians == 0.0) {
            return Self::STILL;
        }
        let most_radians = FASTEST_DEGREES_PER_S.to_radians() * dt_s;
        let turn_radians = subject.turned_radians.clamp(-most_radians, most_radians);
        Self {
            pivot,
            offset: subject.carried_m,
            turn_radians,
            turn: Quat::from_axis_angle(up, turn_radians),
            velocity: Quat::from_axis_angle(up, turn_radians / 2.0) * subject.carried_m / dt_s,
            angular_velocity: up * turn_radians / dt_s,
            is_moving: true,
        }
    }

    pub fn is_moving(&self) -> bool {
        self.is_moving
    }

    pub fn point(&self, point: Vec3) -> Vec3 {
        let arm = point - self.pivot;
        if self.is_moving { point + (self.offset + (self.vector(arm) - arm)) } else { point }
    }

    pub fn vector(&self, vector: Vec3) -> Vec3 {
        if self.turn_radians == 0.0 { vector } else { self.turn * vector }
    }

    pub fn eased_vector(&self, eased: Damped<Vec3>) -> Damped<Vec3> {
        Damped { value: self.vector(eased.value), rate: self.vector(eased.rate) }
    }

    pub fn rotation(&self, rotation: Quat) -> Quat {
        if self.turn_radians == 0.0 { rotation } else { (self.turn * rotation).normalize() }
    }

    pub fn pose(&self, pose: Pose) -> Pose {
        Pose::new(self.point(pose.position), self.rotation(pose.rotation))
    }

    pub fn velocity_at(&self, point: Vec3) -> Vec3 {
        self.velocity + self.angular_velocity.cross(point - self.pivot - self.offset)
    }

    /// Whether something that went from `before` to `now` stayed put in the world while the ground moved on.
    pub fn leaves_behind(&self, before: Vec3, now: Vec3) -> bool {
        self.is_moving && now.distance(before) < (self.point(before).distance(before) / 4.0).min(1e-3)
    }
}

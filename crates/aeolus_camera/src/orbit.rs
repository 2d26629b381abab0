use crate::{Shot, Subject};
use aeolus_core::{Damped, Filter, Flags, Geometry, level_axes, wrap_angle};
use glam::{FloatExt, Quat, Vec2, Vec3};

/// The shape and feel of an [`Orbit`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct OrbitSettings {
    /// The direction against gravity.
    pub up: Vec3,
    /// From the pivot, when nothing is in the way.
    pub distance_m: f32,
    /// The vertical field of view.
    pub fov_degrees: f32,
    /// The height of the pivot, as a share of the subject's.
    pub pivot_share: f32,
    /// How far down it looks at the start.
    pub start_down_degrees: f32,
    /// The farthest that it looks down.
    pub most_down_degrees: f32,
    /// The farthest that it looks up.
    pub most_up_degrees: f32,
    /// The room kept round the camera. Keep it under the subject's own radius.
    pub clearance_m: f32,
    /// How far behind the subject's height the pivot trails, which irons out stairs.
    pub height_lag_s: f32,
    /// How slowly the camera backs out once the way is clear.
    pub return_lag_s: f32,
}

impl Default for OrbitSettings {
    fn default() -> Self {
        Self {
            up: Vec3::Y,
            distance_m: 4.0,
            fov_degrees: 60.0,
            pivot_share: 0.85,
            start_down_degrees: 14.0,
            most_down_degrees: 80.0,
            most_up_degrees: 55.0,
            clearance_m: 0.2,
            height_lag_s: 0.2,
            return_lag_s: 0.35,
        }
    }
}

/// The pivot never trails further than this, so that a long fall stays in view.
const LONGEST_TRAIL_M: f32 = 1.2;

/// The player's own camera: a boom that turns about a pivot at their shoulders.
///
/// 1. The pivot follows the subject exactly on the level, and smoothly in height.
/// 2. A sphere is cast from the subject's middle to the pivot, and from there along the boom.
/// 3. The boom shortens at once to what is free, and lengthens slowly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    yaw_radians: f32,
    down_radians: f32,
    subject: Subject,
    /// The pivot's height over where it would be with no smoothing.
    trail_m: Damped,
    boom_m: Damped,
    pivot: Vec3,
}

impl Orbit {
    /// Starts behind `subject`, looking along `facing`.
    pub fn behind(
        geometry: &(impl Geometry + ?Sized),
        settings: &OrbitSettings,
        subject: Subject,
        facing: Vec3,
    ) -> Self {
        let facing = level_axes(settings.up).inverse() * facing.normalize_or_zero();
        let mut orbit = Self {
            yaw_radians: facing.x.atan2(facing.z),
            down_radians: settings.start_down_degrees.to_radians(),
            subject: Subject::standing(Vec3::ZERO, 1.8),
            trail_m: Damped::at(0.0),
            boom_m: Damped::at(0.0),
            pivot: Vec3::ZERO,
        };
        orbit.cut_to(geometry, settings, subject);
        orbit
    }

    /// Jumps to a subject that was teleported, keeping the direction of view.
    pub fn cut_to(&mut self, geometry: &(impl Geometry + ?Sized), settings: &OrbitSettings, subject: Subject) {
        if is_usable(subject) {
            (self.subject, self.trail_m) = (subject, Damped::at(0.0));
            self.boom_m = Damped::at(self.find_room(geometry, settings));
        }
    }

    /// Turns the view right by `radians.x` and up by `radians.y`. NaN is ignored.
    pub fn turn(&mut self, settings: &OrbitSettings, radians: Vec2) {
        if radians.is_finite() && radians != Vec2::ZERO {
            self.yaw_radians = wrap_angle(self.yaw_radians - radians.x);
            let down_degrees = (self.down_radians - radians.y).to_degrees();
            self.down_radians =
                down_degrees.min(settings.most_down_degrees).max(-settings.most_up_degrees).to_radians();
        }
    }

    /// Moves with the subject, and out of walls. A NaN subject or `dt_s` leaves it where it is.
    pub fn follow(
        &mut self,
        geometry: &(impl Geometry + ?Sized),
        settings: &OrbitSettings,
        subject: Subject,
        dt_s: f32,
    ) {
        if !(is_usable(subject) && dt_s.is_finite()) {
            return;
        }
        let rise_m = (subject.feet - self.subject.feet).dot(settings.up.normalize_or(Vec3::Y))
            + (subject.height_m - self.subject.height_m) * settings.pivot_share;
        self.trail_m.follow(0.0, rise_m, settings.height_lag_s, dt_s);
        self.trail_m.value = (self.trail_m.value - rise_m).clamp(-LONGEST_TRAIL_M, LONGEST_TRAIL_M);
        self.subject = subject;
        let room_m = self.find_room(geometry, settings);
        self.boom_m.follow(room_m, room_m, settings.return_lag_s, dt_s);
        self.keep_within(room_m);
    }

    /// The camera for a frame drawn `fraction` of the way from this step to the `next`, turned by
    /// mouse motion that no step has seen yet, and checked against the walls again.
    pub fn between(
        &self,
        next: &Self,
        fraction: f32,
        late_turn: Vec2,
        geometry: &(impl Geometry + ?Sized),
        settings: &OrbitSettings,
    ) -> Self {
        let mut drawn = *next;
        if fraction < 1.0 {
            drawn.yaw_radians = self.yaw_radians + wrap_angle(next.yaw_radians - self.yaw_radians) * fraction;
            drawn.down_radians = self.down_radians.lerp(next.down_radians, fraction);
            drawn.subject.feet = self.subject.feet.lerp(next.subject.feet, fraction);
            drawn.subject.height_m = self.subject.height_m.lerp(next.subject.height_m, fraction);
            drawn.trail_m.value = self.trail_m.value.lerp(next.trail_m.value, fraction);
            drawn.boom_m.value = self.boom_m.value.lerp(next.boom_m.value, fraction);
        }
        drawn.turn(settings, late_turn);
        if drawn != *next {
            let room_m = drawn.find_room(geometry, settings);
            drawn.keep_within(room_m);
        }
        drawn
    }

    /// The camera as of the last call to [`follow`](Self::follow), turned by any turn since.
    pub fn shot(&self, settings: &OrbitSettings) -> Shot {
        let rotation = level_axes(settings.up)
            * Quat::from_rotation_y(self.yaw_radians)
            * Quat::from_rotation_x(self.down_radians);
        let forward = rotation * Vec3::Z;
        Shot {
            position: self.pivot - forward * self.boom_m.value,
            forward,
            up: rotation * Vec3::Y,
            fov_degrees: settings.fov_degrees,
        }
    }

    fn keep_within(&mut self, room_m: f32) {
        if self.boom_m.value > room_m {
            self.boom_m = Damped::at(room_m);
        }
    }

    /// Places the pivot, and returns the longest boom that is clear.
    fn find_room(&mut self, geometry: &(impl Geometry + ?Sized), settings: &OrbitSettings) -> f32 {
        let filter = Filter::new(Flags::BLOCKS_CAMERA).ignoring(self.subject.body);
        let free = |from: Vec3, direction: Vec3, radius_m: f32, reach_m: f32| {
            geometry.cast_sphere(from, radius_m, direction, reach_m, filter).map_or(reach_m, |hit| hit.distance_m)
        };
        let up = settings.up.normalize_or(Vec3::Y);
        let middle = self.subject.feet + up * self.subject.height_m / 2.0;
        let lift_m = self.subject.height_m * (settings.pivot_share - 0.5) + self.trail_m.value;
        // A little wider than the boom's sphere, which must not start out touching a ceiling.
        let direction = up * lift_m.signum();
        self.pivot = middle + direction * free(middle, direction, settings.clearance_m * 1.25, lift_m.abs());
        free(self.pivot, -self.shot(settings).forward, settings.clearance_m, settings.distance_m.max(0.0))
    }
}

fn is_usable(subject: Subject) -> bool {
    subject.feet.is_finite() && subject.height_m.is_finite()
}

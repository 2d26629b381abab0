//! A dolly on a spline, carrying a boom.

use crate::{CameraSettings, Cue, Mount, Rig, Shot};
use aeolus_core::{Damped, Portable, Pose, Spline, smooth_step};
use glam::{FloatExt, Vec3};

const DOLLY_LAG_S: f32 = 0.15;
const BOOM_LAG_S: f32 = 0.3;
/// However much the dolly lags, an oncoming subject gets no nearer than this share of the distance.
const NEAREST_SHARE: f32 = 0.95;
/// The boom reaches out to a subject who is this many times the distance away.
const REACHING_SHARE: f32 = 3.0;

/// One point of a [`Rail`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RailPoint {
    /// Where the rail passes.
    pub position: Vec3,
    /// The field of view there. It is interpolated between the points that have one, and
    /// the ends of the rail, which have the camera's own if they have none.
    pub fov_degrees: Option<f32>,
    /// The distance to keep there, likewise.
    pub distance_m: Option<f32>,
}

impl From<Vec3> for RailPoint {
    fn from(position: Vec3) -> Self {
        Self { position, fov_degrees: None, distance_m: None }
    }
}

/// A distance along the rail and the value there. An end with none has the camera's own.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Key {
    along_m: f32,
    value: Option<f32>,
}

/// A dolly on a spline, carrying a boom.
///
/// 1. It looks for the point nearest to the subject from where it is, so it stays on its leg of a bend.
/// 2. If that is too near it backs along the rail: at first to behind the way the subject faces,
///    and from then on to the side that it is on, so that it never passes overhead.
/// 3. The boom carries on where the rail ends, and reaches out to a distant subject.
/// 4. Further away still, the lens zooms to keep them the same size.
#[derive(Clone, Debug, PartialEq)]
pub struct Rail {
    /// Carries the whole rail, for one that moves.
    pub frame: Pose,
    /// The distance from which it zooms in.
    pub zoom_from_m: f32,
    spline: Spline,
    fovs: Vec<Key>,
    distances: Vec<Key>,
    nearest_m: f32,
    goal_m: f32,
    dolly_m: Damped,
    /// 1 if it backs toward the rail's end, -1 toward its start.
    side: f32,
    reach_m: Damped,
    /// Its frame at the last update.
    last_frame: Pose,
}

impl Rail {
    /// Through `points` in order. It is a loop if it ends where it starts.
    pub fn new(points: impl IntoIterator<Item = impl Into<RailPoint>>) -> Self {
        let points: Vec<RailPoint> = points.into_iter().map(Into::into).collect();
        let spline = Spline::through(&points.iter().map(|point| point.position).collect::<Vec<_>>());
        let keys = |value_of: fn(&RailPoint) -> Option<f32>| {
            let values = points.iter().map(|point| value_of(point).filter(|value| value.is_finite() && *value > 0.0));
            let keys = spline.stations_m().iter().zip(values).map(|(&along_m, value)| Key { along_m, value });
            let is_end = |along_m: f32| !spline.is_loop() && (along_m == 0.0 || along_m == spline.length_m());
            keys.filter(|key| key.value.is_some() || is_end(key.along_m)).collect()
        };
        Self {
            frame: Pose::default(),
            zoom_from_m: 20.0,
            fovs: keys(|point| point.fov_degrees),
            distances: keys(|point| point.distance_m),
            spline,
            nearest_m: 0.0,
            goal_m: 0.0,
            dolly_m: Damped::default(),
            side: -1.0,
            reach_m: Damped::default(),
            last_frame: Pose::default(),
        }
    }

    fn value_at(&self, keys: &[Key], along_m: f32, usual: f32) -> f32 {
        let (Some(&first), Some(&last)) = (keys.first(), keys.last()) else { return usual };
        let (along_m, lap_m) = (self.spline.wrap(along_m), self.spline.length_m());
        let next = keys.partition_point(|key| key.along_m <= along_m);
        let before_first = if self.spline.is_loop() { Key { along_m: last.along_m - lap_m, ..last } } else { first };
        let after_last = if self.spline.is_loop() { Key { along_m: first.along_m + lap_m, ..first } } else { last };
        let from = next.checked_sub(1).map_or(before_first, |index| keys[index]);
        let to = keys.get(next).copied().unwrap_or(after_last);
        let share = ((along_m - from.along_m) / (to.along_m - from.along_m).max(1e-6)).clamp(0.0, 1.0);
        from.value.unwrap_or(usual) + (to.value.unwrap_or(usual) - from.value.unwrap_or(usual)) * share
    }

    /// Past the ends of the rail, the boom carries on in a straight line.
    fn point_at(&self, along_m: f32) -> Vec3 {
        let beyond_m = if self.spline.is_loop() { 0.0 } else { along_m - self.spline.wrap(along_m) };
        let on_rail = self.spline.point_at(along_m);
        if beyond_m == 0.0 { on_rail } else { on_rail + self.spline.direction_at(along_m) * beyond_m }
    }

    /// The first place from `from_m` on, to the dolly's side, that is `distance_m` from `subject`.
    /// If there is none, the last that the boom reaches.
    fn back_off(&self, from_m: f32, subject: Vec3, distance_m: f32, boom_m: f32) -> f32 {
        let shortfall = |along_m: f32| distance_m.squared() - self.point_at(along_m).distance_squared(subject);
        let mut near_m = from_m;
        if shortfall(near_m) <= 0.0 || self.spline.length_m() == 0.0 {
            return from_m;
        }
        for step in 1..=12 {
            let mut far_m = from_m + self.side * distance_m * step as f32 / 4.0;
            if !self.spline.is_loop() {
                far_m = far_m.clamp(-boom_m, self.spline.length_m() + boom_m);
            }
            if shortfall(far_m) <= 0.0 {
                for _ in 0..4 {
                    let middle_m = near_m.midpoint(far_m);
                    if shortfall(middle_m) > 0.0 { near_m = middle_m } else { far_m = middle_m }
                }
                let (near, far) = (shortfall(near_m), shortfall(far_m));
                return near_m.lerp(far_m, near / (near - far));
            }
            near_m = far_m;
        }
        // A loop too small to get away on.
        if self.spline.is_loop() { from_m + self.side * self.spline.length_m() / 2.0 } else { near_m }
    }

    /// Relative to the rail, which need not ride on their ground.
    fn subject_speed(&self, cue: &Cue) -> f32 {
        let is_still = cue.is_first || self.last_frame == self.frame;
        let moved =
            if is_still { Vec3::ZERO } else { self.frame.to_world(self.last_frame.to_local(cue.pivot)) - cue.pivot };
        (cue.velocity + cue.ground_velocity - moved / cue.dt_s).length()
    }

    fn travel(&mut self, subject: Vec3, cue: &Cue) -> f32 {
        self.nearest_m =
            if cue.is_first { self.spline.nearest(subject) } else { self.spline.nearest_from(self.nearest_m, subject) };
        let distance_m = self.value_at(&self.distances, self.nearest_m, cue.settings.distance_m);
        let (foot, direction) = (self.spline.point_at(self.nearest_m), self.spline.direction_at(self.nearest_m));
        // Beyond an end, the subject is still beside the line that the boom carries on.
        let beside_m = self.nearest_m + if self.spline.is_loop() { 0.0 } else { direction.dot(subject - foot) };
        if cue.is_first {
            let ahead = (self.frame.rotation * direction).dot(cue.subject.facing);
            let is_past_end = (beside_m - self.nearest_m).abs() > 0.5;
            self.side = if is_past_end { (self.nearest_m - beside_m).signum() } else { -(ahead + 0.1).signum() };
        } else if (self.dolly_m.value - beside_m).abs() > 0.1 {
            self.side = (self.dolly_m.value - beside_m).signum();
        }
        let boom_m = cue.settings.boom_m;
        // A dolly that is out on the boom stays on its side of a subject who has left the rail too.
        let is_beyond = (beside_m - self.nearest_m) * self.side > 0.01;
        let from_m = if is_beyond && self.point_at(beside_m).distance(subject) < distance_m {
            beside_m.clamp(-boom_m, self.spline.length_m() + boom_m)
        } else {
            self.nearest_m
        };
        let goal_m = self.back_off(from_m, subject, distance_m, boom_m);
        if cue.is_first {
            self.goal_m = goal_m;
            self.dolly_m = Damped::at(goal_m);
        }
        let before_m = self.dolly_m.value;
        self.dolly_m.follow(std::mem::replace(&mut self.goal_m, goal_m), goal_m, DOLLY_LAG_S, cue.dt_s);
        let lack_m =
            self.back_off(self.dolly_m.value, subject, distance_m * NEAREST_SHARE, boom_m) - self.dolly_m.value;
        if lack_m != 0.0 && cue.dt_s > 0.0 {
            self.dolly_m.value += self.side * lack_m.abs().min(self.subject_speed(cue) * cue.dt_s);
            self.dolly_m.rate = (self.dolly_m.value - before_m) / cue.dt_s;
        }
        distance_m
    }
}

impl Rig for Rail {
    fn copy(&self) -> Option<Box<dyn Rig>> {
        Some(Box::new(self.clone()))
    }

    fn place(&mut self, cue: &Cue) -> Shot {
        let distance_m = self.travel(self.frame.to_local(cue.pivot), cue);
        self.last_frame = self.frame;
        let dolly = self.frame.to_world(self.point_at(self.dolly_m.value));
        let (toward, away_m) = (cue.pivot - dolly).normalize_and_length();
        // It reaches further after someone who faces away, to see what they see.
        let leaving = smooth_step(-1.0, 1.0, cue.subject.facing.dot(toward));
        let reach_m = (away_m - distance_m * REACHING_SHARE).clamp(0.0, cue.settings.boom_m * 0.5.lerp(1.0, leaving));
        self.reach_m = if cue.is_first { Damped::at(reach_m) } else { self.reach_m };
        self.reach_m.approach(reach_m, BOOM_LAG_S, cue.dt_s);

        let mut fov_degrees = self.value_at(&self.fovs, self.dolly_m.value, cue.settings.fov_degrees);
        if away_m > self.zoom_from_m {
            let tightening = (self.zoom_from_m / away_m).max(0.25);
            fov_degrees =
                2.0 * ((fov_degrees.to_radians() / 2.0).portable_tan() * tightening).portable_atan().to_degrees();
        }
        let along = self.frame.rotation * self.spline.direction_at(self.dolly_m.value);
        Shot::new(dolly + toward * self.reach_m.value, along.normalize_or(toward), cue.up, fov_degrees)
    }

    fn mount(&self) -> Mount {
        Mount::Track
    }

    fn usual_settings(&self) -> CameraSettings {
        CameraSettings { aim_lag_s: 0.15, look_ahead_s: 0.25, boom_m: 3.0, ..CameraSettings::default() }
    }
}

//! Judges any camera by the four promises. It shares no code with what keeps them.

mod moving_bodies;

use crate::{DirectorSettings, Take};
use aeolus_core::{Filter, Flags, Geometry, Motion, Nearby};
use glam::Vec3;
use moving_bodies::MovingBodies;

const LEAST_ROOM_M: f32 = 0.15;
const LONGEST_HIDDEN_S: f32 = 0.5;
/// In a sixtieth of a second.
const MOST_EXTRA_M: f32 = 0.5;
const MOST_DEGREES: f32 = 10.0;
const SECONDS_PER_FORCED_CUT: f64 = 600.0;

/// How often each promise was broken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Breaches {
    /// Frames with geometry within 0.15 m of the camera.
    pub too_near: u32,
    /// Frames reached by going through geometry.
    pub crossings: u32,
    /// Stretches of over half a second in which neither the subject's head nor their chest was seen.
    pub hidden: u32,
    /// Frames that moved 0.5 m further than the subject did, or turned over 10 degrees, at 60 Hz.
    pub pops: u32,
    /// Cuts that nobody asked for. One in ten minutes is allowed.
    pub forced_cuts: u32,
}

impl Breaches {
    /// The breaches of the first three promises, together.
    pub fn faults(&self) -> u32 {
        self.too_near + self.crossings + self.hidden + self.pops
    }
}

impl std::ops::AddAssign for Breaches {
    fn add_assign(&mut self, other: Self) {
        self.too_near += other.too_near;
        self.crossings += other.crossings;
        self.hidden += other.hidden;
        self.pops += other.pops;
        self.forced_cuts += other.forced_cuts;
    }
}

/// Counts breaches of the four promises, in frames that it is shown one after another.
#[derive(Clone, Debug)]
pub struct Auditor {
    /// The direction against gravity.
    pub up: Vec3,
    /// The picture's width over its height.
    pub aspect: f32,
    breaches: Breaches,
    seconds: f64,
    hidden_s: f32,
    last: Option<Take>,
    is_mouse_moving: bool,
    buffer: Nearby,
    bodies: MovingBodies,
}

impl Default for Auditor {
    fn default() -> Self {
        let DirectorSettings { up, aspect, .. } = DirectorSettings::default();
        Self {
            up: up.into(),
            aspect,
            breaches: Breaches::default(),
            seconds: 0.0,
            hidden_s: 0.0,
            last: None,
            is_mouse_moving: false,
            buffer: Nearby::default(),
            bodies: MovingBodies::default(),
        }
    }
}

impl Auditor {
    /// Judges a frame that came `dt_s` after the last one, and returns what is wrong with it. `geometry` is as the
    /// last update saw it, and each moving body is judged where it was at the instant of each frame.
    pub fn observe(&mut self, geometry: &dyn Geometry, take: &Take, dt_s: f32) -> Breaches {
        let filter = Filter::new(Flags::BLOCKS_CAMERA).ignoring(take.subject.body);
        let fixed = filter.only(Motion::Fixed);
        let is_blocked = |from: Vec3, to: Vec3, filter| {
            let (direction, length_m) = (to - from).normalize_and_length();
            length_m > 0.0 && geometry.cast_ray(from, direction, length_m, filter).is_some()
        };
        let (shot, mut found) = (take.shot, Breaches::default());
        let is_a_pose = (shot.position + shot.forward + shot.up).is_finite() && shot.fov_degrees.is_finite();
        let last = self.last.replace(*take);
        let joined = last.filter(|last| last.cuts == take.cuts);
        if take.collides && is_a_pose {
            self.buffer.clear();
            geometry.gather(shot.position, Vec3::splat(LEAST_ROOM_M), fixed, &mut self.buffer);
            let is_near = self.buffer.distances(Vec3::ZERO).any(|(distance_m, ..)| distance_m < LEAST_ROOM_M);
            let is_inside = self.buffer.solids().any(|solid| solid.contains(Vec3::ZERO));
            let from = joined.filter(|last| last.collides && last.shot.position.is_finite());
            let moving = self.bodies.judge(geometry, filter, from.as_ref(), take, dt_s, &mut self.buffer);
            let crosses = from.is_some_and(|from| is_blocked(from.shot.position, shot.position, fixed));
            found.too_near = u32::from(is_near || is_inside || moving.is_too_near);
            found.crossings = u32::from(crosses || moving.is_crossed);
        }

        let is_shown = |point: Vec3| shot.project(point, self.aspect).is_some_and(|it| it.abs().max_element() <= 1.0);
        let since = take.ground_velocity * take.age_s;
        let is_hidden = |point: Vec3| match since {
            Vec3::ZERO => is_blocked(shot.position, point, filter),
            _ => {
                is_blocked(shot.position, point, fixed)
                    || is_blocked(shot.position + since, point + since, filter.only(Motion::Moving))
            }
        };
        let sees = |point: Vec3| is_shown(point) && !(take.collides && is_hidden(point));
        let is_seen =
            take.is_cutscene || take.is_subject_crushed || take.subject.landmarks(self.up).into_iter().any(sees);
        let hidden_before_s = self.hidden_s;
        self.hidden_s = if is_seen { 0.0 } else { self.hidden_s + dt_s };
        let is_too_long = |seconds: f32| seconds > LONGEST_HIDDEN_S + 1e-4;
        found.hidden = u32::from(is_too_long(self.hidden_s) && !is_too_long(hidden_before_s));

        let is_mouse_moving = std::mem::take(&mut self.is_mouse_moving);
        found.forced_cuts = last.map_or(0, |last| take.forced_cuts.saturating_sub(last.forced_cuts));
        if let Some(last) = joined {
            let extra_m = last.shot.position.distance(shot.position) - last.subject.feet.distance(take.subject.feet);
            let turn = last.shot.forward.angle_between(shot.forward).max(last.shot.up.angle_between(shot.up));
            // The promise is for 60 Hz frames, and a faster frame may not do more than they may.
            let frames = (dt_s * 60.0).max(1.0);
            let is_smooth = extra_m <= MOST_EXTRA_M * frames && turn.to_degrees() <= MOST_DEGREES * frames;
            found.pops = u32::from(!(is_smooth || is_mouse_moving));
        }
        found.pops |= u32::from(!is_a_pose);
        self.seconds += f64::from(dt_s);
        self.breaches += found;
        found
    }

    /// Says that the mouse has turned the next frame, which therefore need not be smooth.
    pub fn note_mouse(&mut self) {
        self.is_mouse_moving = true;
    }

    /// All that it has found.
    pub fn breaches(&self) -> Breaches {
        self.breaches
    }

    /// Whether all four promises have held.
    pub fn is_satisfied(&self) -> bool {
        let allowed = (self.seconds / SECONDS_PER_FORCED_CUT - 1e-6).ceil().max(1.0);
        self.breaches.faults() == 0 && f64::from(self.breaches.forced_cuts) <= allowed
    }
}

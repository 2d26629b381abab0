//! The way from one camera's desired view to another's.
//!
//! What is interpolated is the aim, and the subject's place as the camera sees it. So a blend goes
//! round the subject instead of through them, and they stay on screen all the way.

use crate::CameraId;
use crate::carry::Carry;
use crate::composition::{Context, DesiredView};
use crate::view::View;
use aeolus_core::{Ease, Portable, wrap_angle};
use glam::{FloatExt, Vec3};

/// A blend lengthens so as to stay under these. Clearance's own limits are a little higher.
const FASTEST_M_PER_S: f32 = 23.0;
const FASTEST_DEGREES_PER_S: f32 = 360.0;
/// How long what was interrupted takes to lose most of its speed.
const COASTING_S: f32 = 0.25;

/// A desired view, and how it changes in a second over the subject's ground.
#[derive(Clone, Copy, Debug)]
pub(super) struct MovingView {
    pub desired: DesiredView,
    velocity: Vec3,
    spin: Vec3,
    zoom_degrees_per_s: f32,
}

impl MovingView {
    pub fn at_rest(desired: DesiredView) -> Self {
        Self { desired, velocity: Vec3::ZERO, spin: Vec3::ZERO, zoom_degrees_per_s: 0.0 }
    }

    pub fn carry(&mut self, ground: &Carry) {
        self.desired.view = self.desired.view.carried(ground);
        self.desired.pivot = ground.point(self.desired.pivot);
        self.velocity = ground.vector(self.velocity);
    }

    pub fn advance_to(&mut self, desired: DesiredView, dt_s: f32) {
        let (before, now) = (self.desired.view, desired.view);
        let (velocity, spin) = ((now.position - before.position) / dt_s, before.angles_to(&now) / dt_s);
        *self = Self {
            desired,
            velocity: velocity.clamp_length_max(200.0),
            spin: spin.clamp_length_max(FASTEST_DEGREES_PER_S.to_radians()),
            zoom_degrees_per_s: ((now.fov_degrees - before.fov_degrees) / dt_s).clamp(-90.0, 90.0),
        };
    }

    pub fn coast(&mut self, dt_s: f32) {
        let decay = (-dt_s / COASTING_S).portable_exp();
        let (view, travelled_s) = (&mut self.desired.view, COASTING_S * (1.0 - decay));
        *view = view.turned(self.spin * travelled_s);
        view.position += self.velocity * travelled_s;
        view.fov_degrees = (view.fov_degrees + self.zoom_degrees_per_s * travelled_s).clamp(1.0, 170.0);
        self.velocity *= decay;
        self.spin *= decay;
        self.zoom_degrees_per_s *= decay;
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Blend {
    /// The camera that is being left, for as long as it still runs.
    pub from: Option<CameraId>,
    /// Its desired view. With no camera behind it, it coasts to a stop.
    pub start: MovingView,
    seconds: f32,
    ease: Ease,
    progress: f32,
    /// Unwrapped, so that the blend keeps its direction when the gap drifts through half a turn.
    yaw_gap: Option<f32>,
}

impl Blend {
    pub fn new(from: Option<CameraId>, start: MovingView, seconds: f32, ease: Ease) -> Self {
        Self { from, start, seconds, ease, progress: 0.0, yaw_gap: None }
    }

    pub fn is_over(&self) -> bool {
        self.progress >= 1.0
    }

    pub fn step(&mut self, to: DesiredView, context: &Context) -> DesiredView {
        let (from, end) = (View { horizon: to.view.horizon, ..self.start.desired.view }, to.view);
        let mut angles = from.angles_to(&end);
        angles.x = self.yaw_gap.map_or(angles.x, |gap| gap + wrap_angle(angles.x - gap));
        self.yaw_gap = Some(angles.x);

        let (near, far) = (from.to_local(to.pivot), end.to_local(to.pivot));
        let radius_m = near.length().min(far.length()).lerp(near.length().max(far.length()), 0.7);
        let path_m = if context.is_cutscene {
            from.position.distance(end.position)
        } else {
            near.distance(far).portable_hypot(angles.length() * radius_m)
        };
        let shortest_s = (path_m / FASTEST_M_PER_S).max(angles.length().to_degrees() / FASTEST_DEGREES_PER_S);
        self.progress += context.dt_s / self.seconds.max(shortest_s * self.ease.steepest());
        if self.is_over() {
            return to;
        }
        let share = self.ease.at(self.progress);
        let mut view = from.turned(angles * share);
        view.fov_degrees = from.fov_degrees.lerp(end.fov_degrees, share);
        view.position = if context.is_cutscene {
            from.position.lerp(end.position, share)
        } else {
            to.pivot - view.rotation() * near.lerp(far, share)
        };
        DesiredView { view, ..to }
    }
}

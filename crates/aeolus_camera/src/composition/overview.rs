//! Lifts the camera over someone who stands still, and lowers it behind someone who runs.

use super::{Context, DesiredView};
use crate::settings::within;
use aeolus_core::{Damped, Portable, smooth_step};
use glam::{FloatExt, Quat, Vec3};

const PATIENCE_S: f32 = 2.0;
const LIFTED_DEGREES: f32 = 60.0;
const RUNNING_DEGREES: f32 = 20.0;
const LEAD_S: f32 = 0.3;
/// Under a ceiling it tips only as far as leaves it this distance from a person.
const LEAST_DISTANCE_M: f32 = 2.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Overview {
    still_s: f32,
    lift: Damped,
    run: Damped,
}

impl Overview {
    /// Swings the view about the pivot, up to `distance` times as far off, and returns how far ahead it should look.
    pub fn apply(
        &mut self,
        desired: &mut DesiredView,
        distance: f32,
        leeway: f32,
        idle_s: f32,
        context: &Context,
    ) -> f32 {
        let (up, speed) = (context.horizon.up(), context.velocity.length());
        self.still_s = if speed < 0.3 { (self.still_s + context.dt_s).min(idle_s) } else { 0.0 };
        let offset = desired.view.position - desired.pivot;
        let raised = (offset.normalize_or(up).dot(up)).clamp(-1.0, 1.0).portable_asin();
        let lifted = LIFTED_DEGREES.to_radians().max(raised);
        let lift = if self.still_s < PATIENCE_S { 0.0 } else { headroom_share(raised, lifted, context) };
        self.lift.approach(lift, if lift > self.lift.value { 0.6 } else { 0.4 }, context.dt_s);
        self.run.approach(smooth_step(0.5, 2.0, speed) * leeway, 0.4, context.dt_s);

        let wanted =
            raised.lerp(raised.min(RUNNING_DEGREES.to_radians()), self.run.value).lerp(lifted, self.lift.value);
        let left = offset.cross(up).normalize_or(desired.view.rotation() * Vec3::X);
        let stretch = 1.0.lerp(within(distance, 1.0, 10.0, 1.5), self.lift.value);
        desired.view.position = desired.pivot + Quat::from_axis_angle(left, wanted - raised) * offset * stretch;
        desired.view = desired.view.turned(Vec3::Y * (wanted - raised));
        LEAD_S * self.run.value
    }
}

/// How much of the way from the angle `raised` to `lifted` there is room for.
fn headroom_share(raised: f32, lifted: f32, context: &Context) -> f32 {
    let up = context.horizon.up();
    let [head, _] = context.subject.landmarks(up);
    let least_m = LEAST_DISTANCE_M * context.subject.scale;
    let ceiling = context.world.sweep(head, head + up * least_m, context.world.radii.boom_m);
    ceiling.map_or(1.0, |hit| {
        let steepest = (hit.distance_m / least_m).min(1.0).portable_asin();
        ((steepest - raised) / (lifted - raised).max(1e-3)).clamp(0.0, 1.0)
    })
}

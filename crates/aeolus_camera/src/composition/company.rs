//! Moves a camera that several players share to their middle, and lifts it as they spread out.

use super::{Context, DesiredView};
use aeolus_core::{Damped, Portable, smooth_step};
use glam::{Quat, Vec3};

const LAG_S: f32 = 0.25;
/// It is this much higher when the focus is the second of these from a person, and no higher within the first.
const LIFT_DEGREES: f32 = 24.0;
const SPREAD_M: [f32; 2] = [0.3, 3.5];
const HIGHEST_DEGREES: f32 = 60.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Company {
    /// From the subject to the focus.
    offset: Damped<Vec3>,
}

impl Company {
    pub fn apply(&mut self, desired: &mut DesiredView, context: &Context, is_first: bool) {
        let wanted = if context.subject.has_company { context.weights.offset } else { Vec3::ZERO };
        self.offset = if is_first { Damped::at(wanted) } else { context.world.ground.eased_vector(self.offset) };
        self.offset.approach(wanted, LAG_S, context.dt_s);
        if self.offset.value == Vec3::ZERO {
            return;
        }
        let (up, boom) = (context.horizon.up(), desired.view.position - desired.pivot);
        let raised = boom.normalize_or(up).dot(up).clamp(-1.0, 1.0).portable_asin();
        let spread = smooth_step(SPREAD_M[0], SPREAD_M[1], self.offset.value.length() / context.subject.scale);
        let lift = (LIFT_DEGREES.to_radians() * spread).min((HIGHEST_DEGREES.to_radians() - raised).max(0.0));
        let left = boom.cross(up).normalize_or(desired.view.rotation() * Vec3::X);
        desired.view.position = desired.pivot + self.offset.value + Quat::from_axis_angle(left, lift) * boom;
        desired.view = desired.view.turned(Vec3::Y * lift);
    }
}

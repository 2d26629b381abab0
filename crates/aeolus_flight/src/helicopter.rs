//! One step of flight.
//!
//! 1. Decide whether it has landed, in which case lift is off.
//! 2. Work out the acceleration that the sticks ask for, and give as much of it as the rotor can in
//!    the body's own axes. The rotor's disc tips at once, so the answer does not wait for the body to tilt.
//! 3. Turn the body: yaw at a rate, and pitch and roll into the motion.

use crate::context::Context;
use crate::{Airframe, FlightSettings, Sticks, Thrust, attitude, rotor};
use aeolus_core::Portable;
use glam::{Vec2, Vec3};

/// A throttle under this is let go.
const THROTTLE_SLACK: f32 = 0.02;
/// A bounce is shorter than this; a fall off a ledge is longer.
const LONGEST_BOUNCE_S: f32 = 0.35;
/// With the throttle let go, touching the ground faster than this is a brush and no landing.
const FASTEST_LANDING_M_PER_S: f32 = 3.0;
const LONGEST_STEP_S: f32 = 0.1;

/// What a helicopter remembers between steps.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Helicopter {
    is_landed: bool,
    off_ground_s: f32,
    /// How far it is under the height that it holds, while it holds one.
    sag_m: Option<f32>,
}

impl Helicopter {
    /// One that starts on the ground, with its lift off.
    pub const fn landed() -> Self {
        Self { is_landed: true, off_ground_s: 0.0, sag_m: None }
    }

    /// Whether its lift is off until the throttle is raised.
    pub const fn is_landed(&self) -> bool {
        self.is_landed
    }

    /// The thrust for the next `dt_s`. It is zero for a step of zero or less, a body with no mass, or NaN.
    pub fn step(&mut self, settings: &FlightSettings, body: &Airframe, sticks: Sticks, dt_s: f32) -> Thrust {
        if !(dt_s > 0.0 && body.is_usable()) {
            return Thrust::default();
        }
        let (settings, sticks) = (settings.in_range(), sticks.in_range());
        let up = Vec3::from(settings.up);
        let context = Context { settings, body, sticks, up, ahead: body.heading(up), dt_s: dt_s.min(LONGEST_STEP_S) };
        self.land_or_lift_off(&context);
        if self.is_landed {
            self.sag_m = None;
            return Thrust::default();
        }
        self.hold_height(&context);
        let rotor = rotor::push(&context, self.sag_m.unwrap_or(0.0));
        // A longer step would overshoot, so it gets the impulse of the longest.
        let share = context.dt_s / dt_s;
        let spin_up = body.rotation.inverse() * attitude::spin_up(&context, rotor.eagerness);
        Thrust {
            force_n: (rotor.acceleration + rotor.drag) * body.mass_kg,
            torque_n_m: body.rotation * (body.inertia_kg_m2 * spin_up) * share,
            load: rotor.acceleration.length() / settings.gravity_m_per_s2.max(1.0),
        }
    }

    fn land_or_lift_off(&mut self, context: &Context) {
        let Context { body, sticks, up, .. } = *context;
        self.off_ground_s = if body.touches_ground { 0.0 } else { self.off_ground_s + context.dt_s };
        let is_upright =
            (body.rotation * Vec3::Y).dot(up) >= context.settings.slope_degrees.to_radians().portable_cos();
        let is_idle = sticks.cyclic == Vec2::ZERO && context.level_velocity().length() < FASTEST_LANDING_M_PER_S;
        if sticks.throttle > THROTTLE_SLACK || self.off_ground_s > LONGEST_BOUNCE_S {
            self.is_landed = false;
        } else if body.touches_ground && is_upright && (sticks.throttle < -THROTTLE_SLACK || is_idle) {
            self.is_landed = true;
        }
    }

    /// Sums the speed and not the position, so that a teleport needs no notice.
    fn hold_height(&mut self, context: &Context) {
        let climb_m_per_s = context.body.velocity.dot(context.up);
        let is_free = context.sticks.throttle.abs() <= THROTTLE_SLACK && !context.body.touches_ground;
        let held = self.sag_m.map(|sag_m| (sag_m - climb_m_per_s * context.dt_s).clamp(-1.0, 1.0));
        let coasting_m = (climb_m_per_s.abs() < 0.5).then_some(climb_m_per_s * rotor::CLIMB_LAG_S);
        self.sag_m = held.or(coasting_m).filter(|_| is_free);
    }
}

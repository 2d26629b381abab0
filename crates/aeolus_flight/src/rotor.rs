//! The force: what the assists would give, mixed with what a bare rotor does.

use crate::context::Context;
use aeolus_core::Portable;
use glam::{FloatExt, Vec3};

pub(crate) const CLIMB_LAG_S: f32 = 0.16;
const SPEED_LAG_S: f32 = 0.3;
/// The rate of climb that each metre under the held height asks for.
const HOLD_PER_S: f32 = 1.2;
/// The cushion allows this rate of descent on the ground, and this much more for each metre over it.
const TOUCHDOWN_M_PER_S: f32 = 1.3;
const CUSHION_PER_S: f32 = 1.2;

/// Accelerations, in the world's axes.
pub(crate) struct Push {
    pub acceleration: Vec3,
    pub drag: Vec3,
    /// The level acceleration that the stick asks for, as a share of the most.
    pub eagerness: Vec3,
}

pub(crate) fn push(context: &Context, sag_m: f32) -> Push {
    let Context { settings, body, up, .. } = *context;
    let assists = settings.assists;
    let gravity = settings.gravity_m_per_s2;
    let most = settings.acceleration_m_per_s2;
    let level = level_acceleration(context);
    let bare = body.rotation * Vec3::Y * (gravity + context.sticks.throttle * most / 2.0).max(0.0);
    let lift = bare.dot(up).lerp(gravity + climb_acceleration(context, sag_m), assists.hover);
    let drag = drag(context);
    let shortfall = cushion(context) - (lift + drag.dot(up) - gravity);
    let lift = lift + shortfall.max(0.0) * assists.cushion;
    let wanted = up * lift + bare.reject_from_normalized(up).lerp(level, assists.brake);

    // Upside down or on its side, it cannot stay up.
    let own = body.rotation.inverse() * wanted;
    let disc = own.with_y(0.0).clamp_length_max(2.0 * most + gravity * (body.rotation * Vec3::Y).dot(up).min(0.6));
    let own = disc.with_y(own.y.clamp(-most, gravity + 2.0 * most));
    Push { acceleration: body.rotation * own, drag, eagerness: (level / most).clamp_length_max(1.0) }
}

fn level_acceleration(context: &Context) -> Vec3 {
    let (velocity, most) = (context.level_velocity(), context.settings.acceleration_m_per_s2);
    let wanted = context.cyclic() * context.settings.speed_m_per_s;
    let closing = ((wanted - velocity) * context.closing_rate(SPEED_LAG_S)).clamp_length_max(most);
    // Carries the velocity round with the nose, so that a turn carves and does not skid.
    let turning = context.up * context.body.angular_velocity.dot(context.up);
    closing + turning.cross(velocity).clamp_length_max(0.7 * most) * context.sticks.cyclic.length()
}

fn climb_acceleration(context: &Context, sag_m: f32) -> f32 {
    let wanted = context.sticks.throttle * context.settings.climb_m_per_s + sag_m * HOLD_PER_S;
    toward_climb(context, wanted)
}

/// The least upward acceleration that keeps a descent within what the height allows.
fn cushion(context: &Context) -> f32 {
    let fastest = TOUCHDOWN_M_PER_S + context.body.clearance_m.max(0.0) * CUSHION_PER_S;
    if fastest.is_finite() { toward_climb(context, -fastest) } else { -context.settings.acceleration_m_per_s2 }
}

fn toward_climb(context: &Context, wanted_m_per_s: f32) -> f32 {
    let (gap, most) = (wanted_m_per_s - context.body.velocity.dot(context.up), context.settings.acceleration_m_per_s2);
    (gap * context.closing_rate(CLIMB_LAG_S)).clamp(-most, most)
}

/// The air, as far as the assists do not cancel it. It balances a bare rotor at the top speeds.
fn drag(context: &Context) -> Vec3 {
    let Context { settings, up, .. } = *context;
    let resistance = |velocity: Vec3, top_m_per_s: f32, at_top: f32| {
        let per_s = at_top / top_m_per_s * (0.3 + 0.7 * velocity.length() / top_m_per_s);
        -velocity * per_s.min(1.0 / context.dt_s)
    };
    let at_full_tilt = settings.gravity_m_per_s2 * settings.tilt_degrees.to_radians().portable_tan();
    let (level, climb) = (context.level_velocity(), context.body.velocity.project_onto_normalized(up));
    resistance(level, settings.speed_m_per_s, at_full_tilt) * (1.0 - settings.assists.brake)
        + resistance(climb, settings.climb_m_per_s, settings.acceleration_m_per_s2 / 2.0)
            * (1.0 - settings.assists.hover)
}

//! The force: what the assists would give, mixed with what a bare rotor does.

use crate::context::Moment;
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

pub(crate) fn push(moment: &Moment, sag_m: f32) -> Push {
    let Moment { settings, body, up, .. } = *moment;
    let (assists, gravity, most) = (settings.assists, settings.gravity_m_per_s2, settings.acceleration_m_per_s2);
    let level = level_acceleration(moment);
    let bare = body.rotation * Vec3::Y * (gravity + moment.sticks.throttle * most / 2.0).max(0.0);
    let lift = bare.dot(up).lerp(gravity + climb_acceleration(moment, sag_m), assists.hover);
    let drag = drag(moment);
    let shortfall = cushion(moment) - (lift + drag.dot(up) - gravity);
    let lift = lift + shortfall.max(0.0) * assists.cushion;
    let wanted = up * lift + bare.reject_from_normalized(up).lerp(level, assists.brake);

    // Upside down or on its side, it cannot stay up.
    let own = body.rotation.inverse() * wanted;
    let disc = own.with_y(0.0).clamp_length_max(2.0 * most + gravity * (body.rotation * Vec3::Y).dot(up).min(0.6));
    let own = disc.with_y(own.y.clamp(-most, gravity + 2.0 * most));
    Push { acceleration: body.rotation * own, drag, eagerness: (level / most).clamp_length_max(1.0) }
}

fn level_acceleration(moment: &Moment) -> Vec3 {
    let (velocity, most) = (moment.level_velocity(), moment.settings.acceleration_m_per_s2);
    let wanted = moment.cyclic() * moment.settings.speed_m_per_s;
    let closing = ((wanted - velocity) * moment.closing_rate(SPEED_LAG_S)).clamp_length_max(most);
    // Carries the velocity round with the nose, so that a turn carves and does not skid.
    let turning = moment.up * moment.body.angular_velocity.dot(moment.up);
    closing + turning.cross(velocity).clamp_length_max(0.7 * most) * moment.sticks.cyclic.length()
}

fn climb_acceleration(moment: &Moment, sag_m: f32) -> f32 {
    let wanted = moment.sticks.throttle * moment.settings.climb_m_per_s + sag_m * HOLD_PER_S;
    toward_climb(moment, wanted)
}

/// The least upward acceleration that keeps a descent within what the height allows.
fn cushion(moment: &Moment) -> f32 {
    let fastest = TOUCHDOWN_M_PER_S + moment.body.clearance_m.max(0.0) * CUSHION_PER_S;
    if fastest.is_finite() { toward_climb(moment, -fastest) } else { -moment.settings.acceleration_m_per_s2 }
}

fn toward_climb(moment: &Moment, wanted_m_per_s: f32) -> f32 {
    let (gap, most) = (wanted_m_per_s - moment.body.velocity.dot(moment.up), moment.settings.acceleration_m_per_s2);
    (gap * moment.closing_rate(CLIMB_LAG_S)).clamp(-most, most)
}

/// The air, as far as the assists do not cancel it. It balances a bare rotor at the top speeds.
fn drag(moment: &Moment) -> Vec3 {
    let Moment { settings, up, .. } = *moment;
    let resistance = |velocity: Vec3, top_m_per_s: f32, at_top: f32| {
        let per_s = at_top / top_m_per_s * (0.3 + 0.7 * velocity.length() / top_m_per_s);
        -velocity * per_s.min(1.0 / moment.dt_s)
    };
    let at_full_tilt = settings.gravity_m_per_s2 * settings.tilt_degrees.to_radians().tan();
    let (level, climb) = (moment.level_velocity(), moment.body.velocity.project_onto_normalized(up));
    resistance(level, settings.speed_m_per_s, at_full_tilt) * (1.0 - settings.assists.brake)
        + resistance(climb, settings.climb_m_per_s, settings.acceleration_m_per_s2 / 2.0)
            * (1.0 - settings.assists.hover)
}

//! The torque: yaw at a rate, and a tilt into the motion.

use crate::context::Context;
use aeolus_core::Portable;
use glam::Vec3;

const YAW_LAG_S: f32 = 0.1;
/// How far the tilt trails what is wanted, and how far its rate does. Four to one is just short of overshooting.
const TILT_LAG_S: f32 = 0.24;
const TILT_RATE_LAG_S: f32 = 0.06;
/// At full stick, with no levelling.
const BARE_TILT_RADIANS_PER_S: f32 = 1.0;
const FASTEST_TILT_RADIANS_PER_S: f32 = 3.0;
const MOST_RADIANS_PER_S2: f32 = 30.0;

/// The angular acceleration, in the world's axes.
pub(crate) fn spin_up(context: &Context, eagerness: Vec3) -> Vec3 {
    let Context { settings, body, up, .. } = *context;
    let assisted = (eagerness * 0.75 + context.level_velocity() / settings.speed_m_per_s * 0.5).clamp_length_max(1.0);
    let lean =
        context.cyclic().lerp(assisted, settings.assists.brake) * settings.tilt_degrees.to_radians().portable_tan();
    let (shaft, wanted_shaft) = (body.rotation * Vec3::Y, (up + lean).normalize());
    let (axis, sine) = shaft.cross(wanted_shaft).normalize_and_length();
    let axis = if sine > 1e-6 { axis } else { context.ahead };
    let levelling = axis * (sine.portable_atan2(shaft.dot(wanted_shaft)) / TILT_LAG_S).min(FASTEST_TILT_RADIANS_PER_S);
    let tilting = (up.cross(context.cyclic()) * BARE_TILT_RADIANS_PER_S).lerp(levelling, settings.assists.level);

    // About `up` and not the shaft, so that a turn does not swing a lowered nose through the horizon.
    let yawing = up * -context.sticks.yaw * settings.turn_degrees_per_s.to_radians();
    // Pitching while rolled would also swing the nose round.
    let nose = body.rotation * Vec3::Z;
    let stray = tilting.cross(nose).dot(up.cross(nose)) / up.cross(nose).length_squared().max(0.25);
    let gap = tilting - up * stray + yawing - body.angular_velocity;
    let yaw_gap = gap.project_onto_normalized(up);
    (yaw_gap * context.closing_rate(YAW_LAG_S) + (gap - yaw_gap) * context.closing_rate(TILT_RATE_LAG_S))
        .clamp_length_max(MOST_RADIANS_PER_S2)
}

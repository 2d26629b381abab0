//! Turns an orbit so that the subject and the one whom they fight stand side by side in the picture.

use super::steering::RECENTRING_LAG_S;
use crate::shot::PIVOT_SHARE;
use crate::view::Horizon;
use crate::{Subject, Target};
use aeolus_core::{Damped, Portable, wrap_angle};
use glam::Vec2;

/// The least and the most by which the view is turned from the line between the two.
const ASIDE_DEGREES: [f32; 2] = [18.0, 55.0];
/// The room between them, across the picture, for a subject of scale 1.
const GAP_M: f32 = 0.35;
/// The share of the opponent's height over the subject's shoulders by which the view tilts.
const TILT_SHARE: f32 = 0.55;
const FASTEST_RADIANS_PER_S: f32 = 4.0;
const RATE_LAG_S: f32 = 0.08;

#[derive(Clone, Copy, Debug)]
pub(super) struct Duel {
    opponent: u64,
    bearing: f32,
    radians_per_s: Damped,
    /// Which way the view is turned from the line.
    side: f32,
}

impl Duel {
    /// Returns the yaw that an orbit now at `yaw` should have, and how much further down it should look than usual.
    pub fn angles(
        duel: &mut Option<Self>,
        opponent: &Target,
        subject: &Subject,
        horizon: Horizon,
        yaw: f32,
        dt_s: f32,
    ) -> Vec2 {
        let way = opponent.position - subject.feet - horizon.up() * subject.height_m * PIVOT_SHARE;
        let (rise_m, apart_m) = (way.dot(horizon.up()), way.reject_from_normalized(horizon.up()).length());
        let known = duel.filter(|it| it.opponent == opponent.id);
        // One who is straight overhead has no bearing.
        let bearing = if apart_m > 0.2 { horizon.yaw_of(way) } else { known.map_or(yaw, |it| it.bearing) };
        let side = if wrap_angle(yaw - bearing) < 0.0 { -1.0 } else { 1.0 };
        let it = duel.insert(known.unwrap_or(Self {
            opponent: opponent.id,
            bearing,
            radians_per_s: Damped::default(),
            side,
        }));
        let rate = wrap_angle(bearing - std::mem::replace(&mut it.bearing, bearing)) / dt_s.max(1e-4);
        it.radians_per_s.approach(rate.clamp(-FASTEST_RADIANS_PER_S, FASTEST_RADIANS_PER_S), RATE_LAG_S, dt_s);

        let across_m = subject.radius_m + opponent.radius_m + GAP_M * subject.scale;
        let [least, most] = ASIDE_DEGREES.map(f32::to_radians);
        let aside = (across_m / apart_m.max(across_m)).portable_asin().clamp(least, most);
        // The view trails what it is asked for, so it is asked for that much more.
        let lead = it.radians_per_s.value * RECENTRING_LAG_S;
        Vec2::new(bearing + it.side * aside + lead, -TILT_SHARE * rise_m.portable_atan2(apart_m.max(subject.scale)))
    }
}

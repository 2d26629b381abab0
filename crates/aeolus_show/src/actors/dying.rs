//! What throws a figure as it dies, and how long it lies.

use crate::figure::Ragdoll;
use glam::{Quat, Vec3};

/// A body lies for this long, and then sinks away.
const CORPSE_S: f32 = 5.0;
const SINKING_S: f32 = 1.0;
const SINKING_M: f32 = 0.6;
/// Of a body in the middle of a blast, and the share of that which is added upward.
const BLAST_M_PER_S: f32 = 8.0;
const BLAST_LIFT: f32 = 0.55;
/// A killing shot adds this much more to the head than to the feet, and nothing at this share of the height.
const BLOW_M_PER_S: f32 = 3.0;
const PIVOT_SHARE: f32 = 0.4;
/// A body that is pushed squarely may fold up and stay balanced.
const ASLANT_RADIANS: f32 = 0.5;

#[derive(Default)]
pub(super) struct Fate {
    pub ragdoll: Option<Box<Ragdoll>>,
    /// How long ago the game removed it, if it lies dead.
    pub gone_s: Option<f32>,
    /// Where the last hit came from.
    pub attacker: Option<Vec3>,
    /// The middle and the radius of each since the last frame.
    blasts: Vec<(Vec3, f32)>,
}

impl Fate {
    pub fn blast(&mut self, middle: Vec3, radius_m: f32) {
        self.blasts.push((middle, radius_m));
    }

    pub fn is_tumbling(&self) -> bool {
        self.ragdoll.as_ref().is_some_and(|ragdoll| !ragdoll.is_at_rest())
    }

    /// Whether it has lain its time, or with `at_once` lies at all.
    pub fn is_gone(&self, at_once: bool) -> bool {
        self.gone_s.is_some_and(|gone_s| at_once || gone_s > CORPSE_S + SINKING_S)
    }

    pub fn sunk_m(&self) -> f32 {
        self.gone_s.map_or(0.0, |gone_s| ((gone_s - CORPSE_S) / SINKING_S).max(0.0)) * SINKING_M
    }

    /// The blow tips it over.
    pub fn fall(&mut self, mut ragdoll: Ragdoll, (feet, facing): (Vec3, Vec3), height_m: f32) {
        let away = self.attacker.and_then(|from| (feet - from).with_y(0.0).try_normalize()).unwrap_or(facing);
        let away = Quat::from_rotation_y(ASLANT_RADIANS) * away;
        ragdoll.shove(|point| away * BLOW_M_PER_S * ((point.y - feet.y) / height_m - PIVOT_SHARE));
        self.ragdoll = Some(Box::new(ragdoll));
    }

    pub fn advance(&mut self, dt_s: f32) {
        self.gone_s = self.gone_s.map(|gone_s| gone_s + dt_s);
        for (middle, radius_m) in self.blasts.drain(..) {
            let thrown = |point: Vec3| {
                let (away, distance_m) = (point - middle).normalize_and_length();
                let share = (1.0 - (distance_m / (1.2 * radius_m)).powi(2)).max(0.0);
                if share > 0.0 && distance_m > 0.0 {
                    (away + Vec3::Y * BLAST_LIFT).normalize_or_zero() * BLAST_M_PER_S * share
                } else {
                    Vec3::ZERO
                }
            };
            self.ragdoll.iter_mut().for_each(|ragdoll| ragdoll.shove(thrown));
        }
    }
}

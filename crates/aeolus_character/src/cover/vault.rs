//! The way over low cover.

use super::settings::Rules;
use super::{CoverHeight, CoverSpot};
use aeolus_core::Geometry;
use glam::{Vec2, Vec3};

/// How far over the top the feet pass.
const CLEARANCE_M: f32 = 0.04;
const PROBE_M: f32 = 0.1;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub(super) struct Vault {
    /// From the start, ahead and up.
    path: [Vec2; 5],
    pub ahead: Vec3,
    /// Where it comes down.
    pub landing: Vec3,
    travelled_m: f32,
}

impl Vault {
    /// `None` if the cover is high or too thick, or the way over it or the far side is blocked.
    pub fn plan(geometry: &dyn Geometry, rules: &Rules, feet: Vec3, spot: &CoverSpot) -> Option<Self> {
        if spot.height == CoverHeight::High {
            return None;
        }
        let (radius_m, ahead, up) = (rules.body.radius, -spot.normal, rules.up);
        let (top_m, wall_m) = (spot.top_m + (spot.feet - feet).dot(up), (spot.wall - feet).dot(ahead));
        // Lower a ball of the body's width at each stride across, until one gets down the far side.
        let from_m = top_m + rules.cover.vault_hump_m;
        let fall_m = from_m + rules.cover.vault_drop_m;
        let (mut highest_m, mut across_m) = (top_m, wall_m + PROBE_M / 2.0);
        let landing = loop {
            if across_m > wall_m + rules.cover.vault_depth_m + radius_m + PROBE_M {
                return None;
            }
            let center = feet + ahead * across_m + up * (from_m + radius_m);
            let hit = geometry.cast_sphere(center, radius_m + 0.02, -up, fall_m, rules.solids())?;
            let rest_m = from_m - hit.distance_m - 0.02;
            if rest_m < top_m - rules.body.step.max(radius_m) - 0.05 && hit.normal.dot(up) >= rules.body.slope_cos {
                break feet + ahead * across_m + up * rest_m;
            }
            highest_m = highest_m.max(rest_m);
            across_m += PROBE_M;
        };
        // The round bottom of the capsule rolls over the edge.
        let over_m = highest_m + CLEARANCE_M;
        let path = [
            Vec2::ZERO,
            Vec2::new(0.0, (over_m - radius_m).max(0.0)),
            Vec2::new((wall_m - radius_m * 0.6).max(0.0), over_m - radius_m * 0.12),
            Vec2::new(wall_m, over_m),
            Vec2::new(across_m, over_m),
        ];
        let vault = Self { path, ahead, landing, travelled_m: 0.0 };
        let places = path.map(|point| feet + vault.offset(point, up));
        places.windows(2).all(|leg| is_clear(geometry, rules, leg[0], leg[1] - leg[0], 0.97)).then_some(vault)
    }

    fn offset(&self, point: Vec2, up: Vec3) -> Vec3 {
        self.ahead * point.x + up * point.y
    }

    fn point_at(&self, mut along_m: f32) -> Vec2 {
        for leg in self.path.windows(2) {
            if along_m < leg[0].distance(leg[1]) {
                return leg[0].move_towards(leg[1], along_m);
            }
            along_m -= leg[0].distance(leg[1]);
        }
        self.path[4]
    }

    /// The next move, or `None` once it is across or something has got in the way.
    pub fn advance(&mut self, geometry: &dyn Geometry, rules: &Rules, feet: Vec3, dt_s: f32) -> Option<Vec3> {
        let from = self.point_at(self.travelled_m);
        self.travelled_m += rules.cover.vault_m_per_s * dt_s;
        let offset = self.offset(self.point_at(self.travelled_m) - from, rules.up);
        // A long step cuts the corner of the path a little.
        (offset != Vec3::ZERO && is_clear(geometry, rules, feet, offset, 0.8)).then_some(offset)
    }
}

/// Whether a crouched body, slimmed to the share `girth`, can make this move.
fn is_clear(geometry: &dyn Geometry, rules: &Rules, feet: Vec3, offset: Vec3, girth: f32) -> bool {
    let (direction, length_m) = offset.normalize_and_length();
    let radius_m = rules.body.radius;
    let heights_m = [radius_m, rules.crouch_height_m / 2.0, rules.crouch_height_m - radius_m];
    let sweep = |height_m| {
        geometry.cast_sphere(feet + rules.up * height_m, radius_m * girth, direction, length_m, rules.solids())
    };
    length_m < 1e-5 || heights_m.into_iter().all(|height_m| sweep(height_m).is_none())
}

//! Whether a place in cover can really be got to.

use super::patch::{Patch, Way};
use super::settings::Rules;
use super::{CoverHeight, CoverSpot};
use crate::{Command, Mover, MoverSettings};
use aeolus_core::Geometry;
use glam::{Vec3, Vec3Swizzles};

/// Within this of where it was going, a character has arrived.
pub(super) const ARRIVED_M: f32 = 0.03;

#[derive(Clone, Debug)]
pub(super) struct ReachTest {
    /// Tries a way before the character is sent along it.
    pub mover: Mover,
}

impl ReachTest {
    /// Whether a character at `from`, which is in the patch, gets to `spot` by heading straight for it.
    pub(super) fn can_reach(
        &mut self,
        patch: &mut Patch,
        geometry: &dyn Geometry,
        rules: &Rules,
        from: Vec3,
        spot: &CoverSpot,
        dry_runs: &mut usize,
    ) -> bool {
        let (start, end) = (patch.point_to_local(from), patch.point_to_local(spot.feet));
        let is_there = (end - start).xz().length() < 1e-3;
        let way = if is_there { Some(Way { end_y: end.y, is_even: true }) } else { patch.walk(rules, start, end) };
        // The feet ride over a slope or the edge of a step. Over an even floor they do so by less than the radius.
        let ride_m = |way: &Way| if way.is_even { rules.body.radius * 0.6 } else { rules.body.step };
        let Some(way) = way.filter(|way| (-0.05..0.05 + ride_m(way)).contains(&(end.y - way.end_y))) else {
            return false;
        };

        let radius_m = rules.body.radius;
        let (direction, length_m) = (spot.feet - from).normalize_and_length();
        let height_m =
            if spot.height == CoverHeight::High { rules.body.height } else { rules.ducked_height_m(spot.top_m) };
        let is_clear = |height_m: f32, radius_m: f32| {
            is_there
                || geometry
                    .cast_sphere(from + rules.up * height_m, radius_m, direction, length_m, rules.solids())
                    .is_none()
        };
        // Straight through something is hopeless. A graze or a rough floor is settled by trying it.
        if way.is_even && !is_clear((rules.body.step + 0.1).min(height_m - radius_m), radius_m / 4.0) {
            return false;
        }
        let [low_m, high_m] =
            [radius_m + 0.03 + rules.body.radius * (end.y - start.y).abs() / length_m.max(0.3), height_m - radius_m];
        let spheres = ((high_m - low_m) / radius_m / 1.4).ceil().max(1.0);
        let mut heights = (0..=spheres as u32).map(|sphere| low_m + (high_m - low_m) * sphere as f32 / spheres);
        let is_on_the_level = (spot.wall - spot.feet).dot(rules.up).abs() < 0.18;
        if way.is_even && is_on_the_level && heights.all(|height_m| is_clear(height_m, radius_m - 0.002)) {
            return true;
        }
        if *dry_runs == 0 {
            return false;
        }
        *dry_runs -= 1;
        self.dry_run(geometry, rules, from, spot)
    }

    /// Sends a stand-in ahead.
    fn dry_run(&mut self, geometry: &dyn Geometry, rules: &Rules, from: Vec3, spot: &CoverSpot) -> bool {
        const STRIDE_M: f32 = 0.35;
        const STRIDE_S: f32 = 0.05;
        let is_low = spot.height == CoverHeight::Low;
        let settings = MoverSettings {
            crouch_height_m: if is_low { rules.ducked_height_m(spot.top_m) } else { rules.crouch_height_m },
            ..rules.mover
        };
        let (stand_in, mut last_m) = (&mut self.mover, f32::INFINITY);
        stand_in.restart(from, is_low || rules.is_crouched);
        loop {
            let ahead = rules.level(spot.feet - stand_in.position());
            if ahead.length() < ARRIVED_M || ahead.length() > last_m - 0.25 * STRIDE_M.min(last_m) {
                return ahead.length() < ARRIVED_M
                    && (spot.feet - stand_in.position()).dot(rules.up).abs() < rules.body.step;
            }
            last_m = ahead.length();
            let command = Command::walk(ahead.clamp_length_max(STRIDE_M) / STRIDE_S).crouching(is_low);
            let step = stand_in.step(geometry, &settings, command, STRIDE_S);
            if step.relocated || step.squeezed || !stand_in.is_grounded() {
                return false;
            }
        }
    }
}

//! The way over a thin obstacle, at a run. It needs no ledge, so a fence or a rail will do.

use super::lip::Lip;
use super::path::Path;
use super::settings::TOWARD_COS;
use super::site::Site;
use glam::Vec3;

/// These are a person's.
const THICKEST_M: f32 = 0.8;
const LOWEST_M: f32 = 0.2;
pub(super) const LONGEST_DROP_M: f32 = 2.5;
const CLEARANCE_M: f32 = 0.03;

/// What is in the way, as far along the run as the body's middle would be.
struct Obstacle {
    lip: Lip,
    /// Where the body first meets it, and where it is clear of it.
    span_m: [f32; 2],
    top_y: f32,
}

impl Site<'_> {
    /// How far a vault at this speed may go.
    pub fn vault_range_m(rules: &super::Rules, reach_m: f32, speed_m_per_s: f32) -> f32 {
        reach_m + 1.6 * THICKEST_M * rules.scale + 3.0 * rules.body.radius + 0.15 * speed_m_per_s
    }

    /// The way over what a body at `feet` would meet within `reach_m` along `ahead`, and the edge of that.
    pub fn vault(&self, feet: Vec3, ahead: Vec3, reach_m: f32, speed_m_per_s: f32) -> Option<(Lip, Path)> {
        let (scale, radius_m) = (self.rules.scale, self.rules.body.radius);
        let Obstacle { lip, span_m: [near_m, far_m], top_y } = self.obstacle(feet, ahead, reach_m)?;
        let at = |along_m: f32, y: f32| (feet + ahead * along_m).with_y(y);
        let over_y = top_y + CLEARANCE_M * scale;
        let take_off_m = (near_m - 0.12 * speed_m_per_s).max(0.0);
        let via = [
            at(take_off_m, feet.y),
            at((near_m - 0.1 * radius_m).max(0.0), (over_y - 0.5 * radius_m).max(feet.y)),
            at(near_m + 0.7 * radius_m, over_y),
            at(far_m - 0.7 * radius_m, over_y),
            at(far_m + 0.1 * radius_m, over_y - 0.5 * radius_m),
        ];
        let fall_m = over_y - feet.y + LONGEST_DROP_M * scale;
        let way = |(beyond_m, is_crouched): (f32, bool)| {
            let landing = self.stand(self.rules.size(is_crouched), at(far_m + beyond_m, over_y), fall_m)?;
            let is_lower = landing.y < top_y - 2.0 * LOWEST_M * scale;
            is_lower.then(|| Path::through(self, is_crouched, feet, &via, landing))?
        };
        let (long_m, short_m) = (0.15 * speed_m_per_s, 0.3 * radius_m);
        let path = [(long_m, false), (long_m, true), (short_m, false), (short_m, true)].into_iter().find_map(way)?;
        Some((lip, path.at_pace(speed_m_per_s, scale)))
    }

    fn obstacle(&self, feet: Vec3, ahead: Vec3, reach_m: f32) -> Option<Obstacle> {
        let (size, scale) = (self.rules.body, self.rules.scale);
        let stride_m = size.radius / 6.0;
        // The body is lifted by a step, so that it meets neither the floor nor what it would walk over.
        let lift = Vec3::Y * (2.0 * LOWEST_M * scale - size.radius * 0.3).max(0.0);
        let met_at = |along_m: f32| {
            let place = feet + lift + ahead * along_m;
            let overlaps = self.scene.pieces.iter().filter_map(|it| Some((it, it.overlap(&size, place, 0.01)?)));
            overlaps.max_by(|a, b| a.1.depth.total_cmp(&b.1.depth))
        };
        let strides = |from_m: f32, to_m: f32| {
            (0..=((to_m - from_m) / stride_m) as u32).map(move |it| from_m + it as f32 * stride_m)
        };
        let (met_m, (piece, met)) = strides(0.0, reach_m + stride_m).find_map(|it| Some((it, met_at(it)?)))?;
        let normal = met.normal.with_y(0.0).try_normalize()?;
        let squareness = -normal.dot(ahead);
        if squareness < TOWARD_COS || !piece.is_climbable || piece.mass_kg < self.scene.kick_mass_kg {
            return None;
        }
        let highest_y = feet.y + self.rules.climb.vault_m;
        let top_at = |along_m: f32| {
            let rests = self.scene.pieces.iter().filter_map(|it| it.rest(size.radius, feet + ahead * along_m, feet.y));
            rests.map(|rest| rest.point.y).filter(|&y| y <= highest_y).fold(f32::MIN, f32::max)
        };
        let last_m = met_m + (THICKEST_M * scale + 2.0 * size.radius) / squareness + stride_m;
        let mut top_y = f32::MIN;
        for along_m in strides(met_m, last_m) {
            let here_y = top_at(along_m);
            if along_m > met_m + size.radius && here_y < top_y - 2.0 * LOWEST_M * scale {
                let lip = Lip { point: met.point.with_y(top_y), normal, body: piece.body, moves: piece.moves };
                return Some(Obstacle { lip, span_m: [met_m - stride_m, along_m], top_y });
            }
            top_y = top_y.max(here_y);
        }
        None
    }
}

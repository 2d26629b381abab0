//! Chooses the cover that a character would take.
//!
//! 1. Probe round with a fan of rays, and try the best walls that they find. That is usually the end.
//! 2. If not, gather the search volume, and more above or below it where the floor leaves its plane.
//!    Each steep triangle in reach offers its nearest point, and the one that is pointed at.
//! 3. Best first, follow the floor to each, and fit the body behind the wall there.
//! 4. Take the first that can really be reached. If none can, look further along those walls.

use super::candidates::{Candidate, Intent, list_candidates};
use super::fit::{FitMode, Fitter};
use super::patch::{Face, each};
use super::settings::Rules;
use super::{CoverFinder, CoverSettings, CoverSpot, SearchVolume};
use crate::{Mover, MoverSettings};
use aeolus_core::Geometry;
use glam::{Vec3, Vec3Swizzles};

/// Bounds the cost of a search where there is much that is nearly cover.
pub(super) const MOST_TRIES: usize = 48;
const MOST_DRY_RUNS: usize = 6;
/// Where else along a wall to look, once its nearest point has failed.
const FURTHER_ALONG_M: [f32; 6] = [-2.0, -1.0, -0.4, 0.4, 1.0, 2.0];
/// How much is gathered round the wall that a ray has found.
const PROBED_SPARE_M: f32 = 0.25;

impl CoverFinder {
    /// The cover that a character would take now: of all that they can reach, the one that `stick`
    /// (a level direction, up to 1 long) and `view` point at most, and then the nearest.
    ///
    /// There is none in the air, and none that the stick points away from.
    pub fn search(
        &mut self,
        geometry: &dyn Geometry,
        mover: &Mover,
        settings: (&MoverSettings, &CoverSettings),
        stick: Vec3,
        view: Vec3,
    ) -> Option<CoverSpot> {
        let rules = Rules { is_crouched: mover.is_crouched(), ..Rules::new(settings) };
        let feet = mover.position();
        let usable = |vector: Vec3| if vector.is_finite() { rules.level(vector) } else { Vec3::ZERO };
        let (stick, view) = (usable(stick).clamp_length_max(1.0), usable(view).normalize_or_zero());
        let stick = if stick.length() > 0.2 { stick.normalize() } else { Vec3::ZERO };
        let volume = SearchVolume::new(feet, mover.ground()?.normal, view, rules.up, &rules.cover);
        let to_local = aeolus_core::level_axes(rules.up).inverse();
        let intent = Intent {
            direction: (to_local * (stick * 3.0 + view)).with_y(0.0).normalize_or_zero(),
            weight: if stick == Vec3::ZERO { 2.0 } else { 4.0 },
            stick: to_local * stick,
        };
        let (floor, mut dry_runs) = (to_local * volume.up, MOST_DRY_RUNS);
        self.tried.clear();
        for probed in intent.probe(geometry, &rules, feet, floor).into_iter().flatten() {
            self.gather_probed(geometry, &rules, feet, probed);
            let Some(placed) = self.put_on_floor(&rules, probed) else { continue };
            if (placed.guess.y - probed.guess.y).abs() > PROBED_SPARE_M / 2.0 {
                self.gather_probed(geometry, &rules, feet, placed);
            }
            if let Some(spot) = self.try_out(geometry, &rules, feet, placed, &mut dry_runs) {
                return Some(spot);
            }
        }
        self.tried.clear();
        let floor = self.gather_volume(geometry, &rules, feet, &volume).then_some(floor);
        for offsets_m in [&[0.0][..], &FURTHER_ALONG_M] {
            list_candidates(&mut self.candidates, &self.fitter.patch.faces, &rules, intent, floor, offsets_m);
            let spot = (0..self.candidates.len()).find_map(|index| {
                let placed = self.put_on_floor(&rules, self.candidates[index])?;
                self.try_out(geometry, &rules, feet, placed, &mut dry_runs)
            });
            if spot.is_some() || self.tried.is_empty() {
                return spot;
            }
        }
        None
    }

    /// Too little to fit far from the ray, but what a fit finds on it is real.
    fn gather_probed(&mut self, geometry: &dyn Geometry, rules: &Rules, feet: Vec3, probed: Candidate) {
        let [mins, maxs] =
            Fitter::bounds_round(rules, probed.normal, PROBED_SPARE_M).map(|corner| corner + probed.guess);
        self.fitter.patch.gather(geometry, rules, feet, [mins.min(Vec3::splat(-0.1)), maxs.max(Vec3::splat(0.1))]);
    }

    /// Follows the floor to a candidate. `None` if it does not lead there, or the candidate is not worth a try.
    fn put_on_floor(&mut self, rules: &Rules, candidate: Candidate) -> Option<Candidate> {
        if self.tried.len() == MOST_TRIES || self.tried.iter().any(|other| other.is_like(&candidate)) {
            return None;
        }
        // All cover has a triangle at about knee height, and no stair has.
        let floor_span = [candidate.span[0] - rules.knee_m() - 0.25, candidate.span[1] - rules.knee_m() + 0.1];
        let way = self
            .fitter
            .patch
            .has_floor(candidate.guess, floor_span)
            .then(|| self.fitter.patch.walk(rules, Vec3::ZERO, candidate.guess))?;
        let way = way.filter(|way| (floor_span[0]..=floor_span[1]).contains(&way.end_y))?;
        Some(candidate.at_height(way.end_y))
    }

    fn try_out(
        &mut self,
        geometry: &dyn Geometry,
        rules: &Rules,
        feet: Vec3,
        candidate: Candidate,
        dry_runs: &mut usize,
    ) -> Option<CoverSpot> {
        self.tried.push(candidate);
        let fit = self.fitter.fit(rules, candidate.guess, candidate.normal, FitMode::Strict)?;
        let (spot, is_in_front) = (self.fitter.spot(&fit), fit.feet.xz().dot(fit.normal.xz()) < fit.foot_m.x);
        (is_in_front && self.reach.can_reach(&mut self.fitter.patch, geometry, rules, feet, &spot, dry_runs))
            .then_some(spot)
    }

    /// Returns whether all the floor within reach is in the volume's plane.
    fn gather_volume(&mut self, geometry: &dyn Geometry, rules: &Rules, feet: Vec3, volume: &SearchVolume) -> bool {
        // A wall at the very end of the reach is read a little way past it.
        let (across_m, middle_m) = (rules.cover.reach_m + 0.6, (volume.center - feet).dot(rules.up));
        let half_m = volume.extent_along(rules.up).min(rules.cover.high_m + across_m * rules.body.slope_tan);
        let mut bounds =
            [Vec3::new(-across_m, middle_m - half_m, -across_m), Vec3::new(across_m, middle_m + half_m, across_m)];
        self.fitter.patch.gather(geometry, rules, feet, bounds);

        // Floor that rises or falls from here passes through one of two thin bands.
        let (normal, band_m) = (self.fitter.patch.vector_to_local(volume.up), rules.body.step + 0.05);
        let (mut rises, mut falls) = (false, false);
        let is_in_reach = |face: &&Face| {
            face.bounds.mins().xz().max(-face.bounds.maxs().xz()).max(glam::Vec2::ZERO).length() < rules.cover.reach_m
        };
        for face in self.fitter.patch.faces.iter().filter(|face| face.is_walkable).filter(is_in_reach) {
            let heights = Vec3::from(each(face.corners, |corner| corner.dot(normal)));
            rises |= heights.max_element() > 0.1 && heights.min_element() < band_m;
            falls |= heights.min_element() < -0.1 && heights.max_element() > -band_m;
        }
        if rises || falls {
            let climb_m = rules.cover.reach_m * rules.body.slope_tan.clamp(1.0, 1.5);
            bounds[0].y = if falls { bounds[0].y.min(-climb_m - 0.5) } else { bounds[0].y };
            bounds[1].y = if rises { bounds[1].y.max(climb_m + rules.cover.high_m) } else { bounds[1].y };
            self.fitter.patch.gather(geometry, rules, feet, bounds);
        }
        !(rises || falls)
    }
}

//! All the cover in a region, by the rules that a search goes by.
//!
//! Every stretch of steep triangle at knee height over a floor is a seed. From the first place that
//! fits, a body slides along the wall both ways, and the seeds that it passes are struck off.

use super::fit::{FitMode, Fitter};
use super::patch::Patch;
use super::seeds::seeds;
use super::settings::Rules;
use super::spans::{CoverSpan, spans};
use super::{CoverFinder, CoverHeight, CoverSettings, CoverSpot};
use crate::MoverSettings;
use aeolus_core::{Geometry, Nearby, Triangle};
use glam::{IVec3, Vec3};
use rustc_hash::FxHashMap;

/// A slide that comes this near its start has gone round.
const ROUND_M: f32 = 0.4;
const MOST_FITS: u32 = 300_000;
const CELL_M: f32 = 2.0;
/// A place this near one that was slid through is on the same wall.
const SAME_WALL_M: f32 = 0.33;
/// Walls are taken from the world in tiles of this side.
const TILE_M: f32 = 64.0;
/// A closed mesh that is narrower than this is a thing, and not a room.
const SMALLEST_ROOM_M: f32 = 4.5;

/// The cover in a region.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct CoverList {
    /// Its straight stretches.
    pub spans: Vec<CoverSpan>,
    /// Whether there is more, which was left out to bound the time: that takes tens of thousands of walls.
    pub is_cut_short: bool,
}

struct Survey<'a> {
    geometry: &'a dyn Geometry,
    fitter: &'a mut Fitter,
    rules: Rules,
    bounds: [Vec3; 2],
    /// The body that the viewer is inside, which is therefore a room.
    room: Option<aeolus_core::BodyId>,
    /// The places that a body has slid through and their normals, in each cell that they are near.
    passed: FxHashMap<IVec3, Vec<(Vec3, Vec3)>>,
    /// Where the fitter's patch is good for.
    gathered: Option<(Vec3, Vec3)>,
    /// For each wall, the places along it from right to left.
    places: Vec<Vec<CoverSpot>>,
    buffer: Nearby,
    fits_left: u32,
}

impl CoverFinder {
    /// All the cover between the corners of `bounds`. What is inside a closed mesh is left out,
    /// unless `viewer`, a place where someone stands, is inside it too.
    pub fn list(
        &mut self,
        geometry: &dyn Geometry,
        settings: (&MoverSettings, &CoverSettings),
        bounds: [Vec3; 2],
        viewer: Option<Vec3>,
    ) -> CoverList {
        let rules = Rules::new(settings);
        let survey = self.survey(geometry, rules, bounds, viewer);
        let spans = survey.places.iter().flat_map(|places| spans(places, &rules)).collect();
        CoverList { spans, is_cut_short: survey.fits_left == 0 }
    }

    /// The places in cover within `within_m` of `from` at which a body is hidden from `threat`,
    /// nearest first. Whether there is a way to them is for the caller to find.
    pub fn hiding_places(
        &mut self,
        geometry: &dyn Geometry,
        settings: (&MoverSettings, &CoverSettings),
        from: Vec3,
        within_m: f32,
        threat: Vec3,
    ) -> Vec<CoverSpot> {
        let mut places = self.places(geometry, settings, [from - within_m, from + within_m], Some(from));
        places.retain(|spot| spot.feet.distance(from) <= within_m && Self::hides(geometry, settings, spot, threat));
        places.sort_by(|a, b| a.feet.distance(from).total_cmp(&b.feet.distance(from)));
        places
    }

    /// Places along all that [`list`](Self::list) gives, to keep and try with [`hides`](Self::hides) as threats come.
    pub fn places(
        &mut self,
        geometry: &dyn Geometry,
        settings: (&MoverSettings, &CoverSettings),
        bounds: [Vec3; 2],
        viewer: Option<Vec3>,
    ) -> Vec<CoverSpot> {
        self.survey(geometry, Rules::new(settings), bounds, viewer).places.concat()
    }

    /// Whether a body in cover at `spot` is hidden from `threat`.
    pub fn hides(
        geometry: &dyn Geometry,
        settings: (&MoverSettings, &CoverSettings),
        spot: &CoverSpot,
        threat: Vec3,
    ) -> bool {
        let rules = Rules::new(settings);
        let height_m =
            if spot.height == CoverHeight::High { rules.body.height } else { rules.ducked_height_m(spot.top_m) };
        let aside = (threat - spot.feet).cross(rules.up).normalize_or_zero() * rules.body.radius * 0.9;
        let (head, chest) = (spot.feet + rules.up * (height_m - 0.02), spot.feet + rules.up * height_m * 0.6);
        let is_blocked = |point: Vec3| {
            let (direction, distance_m) = (threat - point).normalize_and_length();
            // By the cover itself, and not by whatever is next to the threat.
            let reach_m = distance_m.min(4.0 * rules.standoff_m() + 1.0);
            geometry.cast_ray(point, direction, reach_m, aeolus_core::Filter::new(aeolus_core::Flags::COVER)).is_some()
        };
        (threat - spot.wall).dot(spot.normal) < 0.0 && [head, chest + aside, chest - aside].into_iter().all(is_blocked)
    }

    fn survey<'a>(
        &'a mut self,
        geometry: &'a dyn Geometry,
        rules: Rules,
        bounds: [Vec3; 2],
        viewer: Option<Vec3>,
    ) -> Survey<'a> {
        let mut survey = Survey {
            geometry,
            fitter: &mut self.fitter,
            rules,
            bounds,
            room: None,
            passed: FxHashMap::default(),
            gathered: None,
            places: Vec::new(),
            buffer: Nearby::default(),
            fits_left: MOST_FITS,
        };
        survey.room = viewer.and_then(|feet| survey.enclosing_body(feet));
        if (bounds[1] - bounds[0]).cmpge(Vec3::ZERO).all() && bounds[0].distance(bounds[1]).is_finite() {
            survey.cover_tile(&mut Patch::new(), bounds);
        }
        survey
    }
}

impl Survey<'_> {
    /// Halves a tile until it is small enough for its triangles to be precise, or is empty.
    fn cover_tile(&mut self, tile: &mut Patch, [mins, maxs]: [Vec3; 2]) {
        if self.fits_left == 0 {
            return;
        }
        let (size, middle) = (maxs - mins, mins.midpoint(maxs));
        let half =
            aeolus_core::glam::Mat3::from_quat(aeolus_core::level_axes(self.rules.up).inverse()).abs() * size / 2.0;
        tile.gather(self.geometry, &self.rules, middle, [-half, half]);
        if size.max_element() <= TILE_M || tile.faces.len() < 50_000 {
            for (feet, normal) in seeds(&tile.faces, &self.rules, half + 1.0) {
                self.trace_wall(tile.point_to_world(feet), tile.vector_to_world(normal));
            }
            return;
        }
        let step = Vec3::AXES[size.max_position()] * size.max_element() / 2.0;
        self.cover_tile(tile, [mins, maxs - step]);
        self.cover_tile(tile, [mins + step, maxs]);
    }

    /// Whether rays find wall at the bottom and the top of what is just cover. It saves most fits that would fail.
    fn may_be_wall(&self, feet: Vec3, normal: Vec3) -> bool {
        let (rules, cover) = (&self.rules, &self.rules.cover);
        let meets = |aside: Vec3, height_m: f32| {
            let reach_m = rules.standoff_m() + 0.5 + height_m / rules.body.slope_tan;
            self.geometry.cast_ray(feet + aside + rules.up * height_m, -normal, reach_m, rules.solids()).is_some()
        };
        let (aside, top_m) = (
            normal.cross(rules.up) * rules.half_width_m(),
            cover.low_m - rules.standoff_m() * rules.body.slope_tan.min(1.0),
        );
        meets(Vec3::ZERO, cover.opening_m + 0.05)
            && [aside, -aside].into_iter().any(|aside| meets(aside, top_m.max(rules.knee_m())))
    }

    fn is_passed(&self, feet: Vec3, normal: Vec3) -> bool {
        let mut near = self.passed.get(&cell(feet)).into_iter().flatten();
        near.any(|(place, facing)| place.distance(feet) < SAME_WALL_M && facing.dot(normal) > 0.7)
    }

    fn pass(&mut self, spot: &CoverSpot) {
        let [low, high] = [-SAME_WALL_M, SAME_WALL_M].map(|offset_m| cell(spot.feet + offset_m));
        for (x, y) in (low.x..=high.x).flat_map(|x| (low.y..=high.y).map(move |y| (x, y))) {
            for z in low.z..=high.z {
                self.passed.entry(IVec3::new(x, y, z)).or_default().push((spot.feet, spot.normal));
            }
        }
    }

    fn fit(&mut self, feet: Vec3, normal: Vec3, mode: FitMode) -> Option<CoverSpot> {
        const TRAVEL_M: f32 = 0.9;
        self.fits_left = self.fits_left.checked_sub(1)?;
        if self.gathered.is_none_or(|(place, facing)| place.distance(feet) + 2.0 * facing.distance(normal) > TRAVEL_M) {
            self.fitter.gather_round(self.geometry, &self.rules, feet, normal, TRAVEL_M);
            self.gathered = Some((feet, normal));
        }
        let (feet, normal) = (self.fitter.patch.point_to_local(feet), self.fitter.patch.vector_to_local(normal));
        self.fitter.fit(&self.rules, feet, normal, mode).map(|fit| self.fitter.spot(&fit))
    }

    fn trace_wall(&mut self, feet: Vec3, normal: Vec3) {
        if self.fits_left == 0
            || self.is_passed(feet, normal)
            || !self.may_be_wall(feet, normal)
            || !self.has_room(feet, normal)
        {
            return;
        }
        let start = self.fit(feet, normal, FitMode::Strict);
        let Some(start) = start.filter(|spot| !self.is_passed(spot.feet, spot.normal)) else { return };
        let mut places = self.slide(start, -1.0);
        let is_loop = places.len() > 3 && places[places.len() - 1].feet.distance(start.feet) < ROUND_M;
        places.reverse();
        places.push(start);
        places.extend(if is_loop { Vec::new() } else { self.slide(start, 1.0) });
        places.iter().for_each(|place| self.pass(place));
        self.places.push(places);
    }

    /// The places from `start` to the end of its wall, leftward if `side` is 1.
    fn slide(&mut self, start: CoverSpot, side: f32) -> Vec<CoverSpot> {
        let (mut places, mut last, mut is_straight) = (Vec::new(), start, true);
        // Short enough that no gap is stepped over and no wall stepped through.
        let stride_m = self.rules.body.radius.min(self.rules.half_width_m()) * 0.9;
        while last.feet.clamp(self.bounds[0] - 1.0, self.bounds[1] + 1.0) == last.feet {
            let along = last.normal.cross(self.rules.up) * side;
            let mut step = |length_m: f32| {
                let spot = self.fit(last.feet + along * length_m, last.normal, FitMode::Passing)?;
                // A fit turns only half of the way.
                let spot = if spot.normal.dot(last.normal) > 0.9999 {
                    spot
                } else {
                    self.fit(spot.feet, spot.normal, FitMode::Passing)?
                };
                Some(spot).filter(|spot| spot.normal.dot(last.normal) > 0.7)
            };
            let is_plain = |spot: &CoverSpot| {
                (spot.feet - last.feet - along * 2.0 * stride_m).length() < 0.01 && spot.height == last.height
            };
            let leap = is_straight.then(|| step(2.0 * stride_m).filter(is_plain)).flatten();
            let Some(mut next) = leap.or_else(|| step(stride_m)) else { break };
            is_straight = next.normal.dot(last.normal) > 0.9999 && (next.feet - last.feet).dot(along) > 0.99 * stride_m;
            if next.height != last.height {
                let (mut same_m, mut other_m) = (0.0_f32, (next.feet - last.feet).dot(along));
                let mut same = None;
                for _ in 0..4 {
                    let middle_m = same_m.midpoint(other_m);
                    match step(middle_m) {
                        Some(other) if other.height != last.height => (next, other_m) = (other, middle_m),
                        other => (same, same_m) = (other.or(same), middle_m),
                    }
                }
                places.extend(same);
            }
            let has_come_round =
                places.len() > 3 && next.feet.distance(start.feet) < ROUND_M && next.normal.dot(start.normal) > 0.0;
            if (next.feet - last.feet).dot(along) < 0.01 && next.height == last.height
                || self.is_passed(next.feet, next.normal)
                || is_circling(&places, &next)
            {
                break;
            }
            places.push(next);
            if has_come_round {
                break;
            }
            last = next;
        }
        places
    }

    /// Whether someone could be at `feet`: there is headroom, and it is not the inside of the wall's own mesh.
    fn has_room(&mut self, feet: Vec3, normal: Vec3) -> bool {
        let (rules, geometry, room) = (self.rules, self.geometry, self.room);
        let Some(roof) = geometry.cast_ray(feet + rules.up * 0.1, rules.up, 1e3, rules.solids()) else { return true };
        let wall = || geometry.cast_ray(feet + rules.up * rules.knee_m(), -normal, 2.0, rules.solids());
        let is_own_roof =
            Some(roof.surface.body) != room && wall().is_none_or(|wall| wall.surface.body == roof.surface.body);
        roof.distance_m > rules.crouch_height_m && !(is_own_roof && self.enclosing_body(feet).is_some())
    }

    /// The closed mesh that someone at `feet` is inside: it is all round them, and it is either small
    /// or seen from the back.
    fn enclosing_body(&mut self, feet: Vec3) -> Option<aeolus_core::BodyId> {
        let (rules, axes) = (&self.rules, aeolus_core::level_axes(self.rules.up));
        let knee = feet + rules.up * rules.knee_m();
        let roof = self.geometry.cast_ray(knee, rules.up, 1e3, rules.solids())?;
        let sides = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z]
            .map(|side| self.geometry.cast_ray(knee, axes * side, 1e3, rules.solids()));
        if !sides.iter().all(|side| side.is_some()) {
            return None;
        }
        let is_small = sides
            .iter()
            .flatten()
            .chain([&roof])
            .all(|hit| hit.surface.body == roof.surface.body && hit.distance_m < SMALLEST_ROOM_M);
        self.buffer.clear();
        self.geometry.gather(roof.point, Vec3::splat(0.01), rules.solids(), &mut self.buffer);
        let at_roof = self.buffer.triangles().iter().filter(|(face, _)| face.nearest(Vec3::ZERO).length() < 0.01);
        let is_back = |face: &Triangle| face.normal().is_none_or(|normal| normal.dot(rules.up) > 0.0);
        (is_small || at_roof.map(|it| &it.0).all(is_back)).then_some(roof.surface.body)
    }
}

/// Whether a slide has fallen into a loop that leaves out its start. Sooner or later it then meets its own half-way place.
fn is_circling(places: &[CoverSpot], next: &CoverSpot) -> bool {
    let half_way = places.get(places.len() / 2).filter(|_| places.len() > 16);
    half_way.is_some_and(|place| place.feet.distance(next.feet) < 0.05 && place.normal.dot(next.normal) > 0.7)
}

fn cell(point: Vec3) -> IVec3 {
    (point / CELL_M).floor().as_ivec3()
}

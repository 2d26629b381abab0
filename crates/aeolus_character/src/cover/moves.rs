//! The ways on from the end of a wall: round its corner, or across a gap.

use super::fit::FitMode;
use super::settings::Rules;
use super::{CoverFinder, CoverSpot};
use aeolus_core::Geometry;
use glam::Vec3;

const PROBE_M: f32 = 0.25;

/// What a character in cover could do besides moving along it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct CoverMoves {
    /// Where a vault would land.
    pub vault: Option<Vec3>,
    /// The cover round the corner of the edge that they are at.
    pub corner: Option<CoverSpot>,
    /// The next cover beyond that edge.
    pub dash: Option<CoverSpot>,
    /// Whether aiming would step out past the edge.
    pub can_lean: bool,
}

/// A way to other cover.
#[derive(Clone, Copy, Debug)]
pub(super) struct Route {
    pub via: Option<Vec3>,
    pub spot: CoverSpot,
}

impl CoverFinder {
    /// The cover behind the wall's end, `along` from `from`, and the point off the corner to go by.
    pub(super) fn round_corner(
        &mut self,
        geometry: &dyn Geometry,
        rules: &Rules,
        from: &CoverSpot,
        along: Vec3,
    ) -> Option<Route> {
        let (half_m, standoff_m) = (rules.cover.width_m / 2.0, rules.standoff_m());
        let via = from.feet + along * (half_m + standoff_m);
        self.fitter.gather_round(geometry, rules, via, along, half_m + standoff_m);
        let spot = self.fit_beyond(rules, from.feet, via, via - from.normal * (standoff_m + half_m), along)?;
        let is_round = spot.normal.dot(from.normal) < 0.8 && spot.normal.dot(along) > 0.3;
        let via = self.floor_under(rules, from.feet, via).filter(|_| is_round)?;
        let (halfway, dry_runs) = (CoverSpot { feet: via, ..*from }, &mut 2);
        (self.reach.can_reach(&mut self.fitter.patch, geometry, rules, from.feet, &halfway, dry_runs)
            && self.reach.can_reach(&mut self.fitter.patch, geometry, rules, via, &spot, dry_runs))
        .then_some(Route { via: Some(via), spot })
    }

    /// The other wall of an inside corner, which is `along` from `from`.
    pub(super) fn inside_corner(
        &mut self,
        geometry: &dyn Geometry,
        rules: &Rules,
        from: &CoverSpot,
        along: Vec3,
    ) -> Option<Route> {
        let knee = from.feet + rules.up * rules.knee_m();
        let wall =
            geometry.cast_sphere(knee, rules.body.radius / 2.0, along, 2.0 * rules.standoff_m(), rules.solids())?;
        let normal = rules.level(wall.normal).try_normalize()?;
        self.fitter.gather_round(geometry, rules, from.feet, normal, rules.cover.width_m);
        let spot = self.fit_beyond(rules, from.feet, from.feet, from.feet, normal)?;
        (spot.normal.dot(from.normal) < 0.9
            && self.reach.can_reach(&mut self.fitter.patch, geometry, rules, from.feet, &spot, &mut 1))
        .then_some(Route { via: None, spot })
    }

    /// The first cover past a gap, that faces much the same way.
    pub(super) fn across_gap(
        &mut self,
        geometry: &dyn Geometry,
        rules: &Rules,
        from: &CoverSpot,
        along: Vec3,
    ) -> Option<Route> {
        let farthest_m = rules.cover.dash_m + rules.cover.width_m;
        self.fitter.gather_round(geometry, rules, from.feet + along * farthest_m / 2.0, from.normal, farthest_m / 2.0);
        let (mut distance_m, dry_runs) = (rules.cover.width_m + PROBE_M, &mut 2);
        while distance_m <= farthest_m {
            let guess = from.feet + along * distance_m;
            // The next wall need not be in line.
            let spots = [0.0, -0.5, 0.4]
                .map(|out_m| self.fit_beyond(rules, from.feet, from.feet, guess + from.normal * out_m, from.normal));
            let is_beyond = |spot: &CoverSpot| {
                let gone_m = (spot.feet - from.feet).dot(along);
                gone_m > rules.cover.width_m && gone_m <= farthest_m + 0.01 && spot.normal.dot(from.normal) > 0.7
            };
            if let Some(spot) =
                spots.into_iter().flatten().filter(is_beyond).find(|spot| {
                    self.reach.can_reach(&mut self.fitter.patch, geometry, rules, from.feet, spot, dry_runs)
                })
            {
                return Some(Route { via: None, spot });
            }
            distance_m += PROBE_M;
        }
        None
    }

    /// Whether there is floor and room to step out past the edge.
    pub(super) fn can_lean(&mut self, geometry: &dyn Geometry, rules: &Rules, from: &CoverSpot, along: Vec3) -> bool {
        self.fitter.gather_round(geometry, rules, from.feet, from.normal, rules.cover.lean_m);
        let out = self.floor_under(rules, from.feet, from.feet + along * rules.cover.lean_m);
        out.is_some_and(|feet| {
            self.reach.can_reach(
                &mut self.fitter.patch,
                geometry,
                rules,
                from.feet,
                &CoverSpot { feet, ..*from },
                &mut 1,
            )
        })
    }

    /// Where the floor is that leads from `from` to over or under `to`.
    fn floor_under(&mut self, rules: &Rules, from: Vec3, to: Vec3) -> Option<Vec3> {
        let (from, to) = (self.fitter.patch.point_to_local(from), self.fitter.patch.point_to_local(to));
        let y = if (to - from).with_y(0.0).length() < 1e-3 {
            from.y
        } else {
            self.fitter.patch.walk(rules, from, to)?.end_y
        };
        Some(self.fitter.patch.point_to_world(to.with_y(y)))
    }

    fn fit_beyond(&mut self, rules: &Rules, from: Vec3, via: Vec3, guess: Vec3, normal: Vec3) -> Option<CoverSpot> {
        let via = self.floor_under(rules, from, via)?;
        let guess = self.floor_under(rules, via, guess)?;
        let fit = self.fitter.fit(
            rules,
            self.fitter.patch.point_to_local(guess),
            self.fitter.patch.vector_to_local(normal),
            FitMode::Strict,
        )?;
        Some(self.fitter.spot(&fit))
    }
}

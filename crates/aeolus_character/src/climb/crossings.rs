//! The ways on from the edge of a floor, for whoever plans a route. They are found by the rules that move a player.

use super::search::Search;
use super::settings::{ClimbSettings, Rules};
use super::{Climb, Wish};
use crate::MoverSettings;
use aeolus_core::Geometry;
use glam::Vec3;

/// These are a person's. The floor must end within the first, and nobody chooses to drop further than the second.
const EDGE_M: f32 = 0.9;
const LONGEST_DROP_M: f32 = 6.0;
const PROBE_M: f32 = 0.1;
/// The far side of a gap may be this much lower.
const LOWEST_LANDING_M: f32 = 2.5;

/// How a [`Crossing`] is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub enum CrossingKind {
    /// Up to a wall, and `jump` with the stick toward it: a mantle, or a jump, a catch and a pull up.
    Ledge,
    /// Off the edge.
    Drop,
    /// A run, and `jump` at the edge.
    Gap,
}

/// A way from one floor to another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Crossing {
    /// How it is made.
    pub kind: CrossingKind,
    /// Where the feet leave the floor.
    pub take_off: Vec3,
    /// Where they stand afterwards.
    pub end: Vec3,
}

/// The ways on for one who stands at `feet`, faces along `heading` and can run at `speed_m_per_s`.
pub fn crossings(
    geometry: &dyn Geometry,
    settings: (&MoverSettings, &ClimbSettings),
    feet: Vec3,
    heading: Vec3,
    speed_m_per_s: f32,
) -> impl Iterator<Item = Crossing> {
    let rules = Rules::new(settings.0, settings.1);
    let probe = Probe { geometry, rules: &rules, feet, heading: rules.level(heading).normalize_or_zero() };
    let edge = probe.edge();
    let ways =
        [edge.map_or_else(|| probe.ledge(), |edge| probe.drop(edge)), edge.and_then(|it| probe.gap(it, speed_m_per_s))];
    ways.into_iter().flatten()
}

struct Probe<'a> {
    geometry: &'a dyn Geometry,
    rules: &'a Rules,
    feet: Vec3,
    heading: Vec3,
}

impl Probe<'_> {
    /// How far an upright body gets along `offset`, as a share of it. It is a little slim, and passes over bumps.
    fn share_clear(&self, feet: Vec3, offset: Vec3) -> f32 {
        let (rules, body) = (self.rules, self.rules.body);
        let (direction, length_m) = offset.normalize_and_length();
        let hits = [body.radius * 1.3, body.height / 2.0, body.height - body.radius].into_iter().filter_map(|y| {
            self.geometry.cast_sphere(feet + rules.up * y, 0.97 * body.radius, direction, length_m, rules.solids())
        });
        hits.map(|hit| hit.distance_m / length_m.max(1e-6)).fold(1.0, f32::min)
    }

    /// The floor that can be walked on, from `above_m` over `point` to `below_m` under it.
    fn floor(&self, point: Vec3, above_m: f32, below_m: f32) -> Option<Vec3> {
        let rules = self.rules;
        let hit = self.geometry.cast_ray(point + rules.up * above_m, -rules.up, above_m + below_m, rules.solids())?;
        (hit.distance_m > 0.0 && hit.normal.dot(rules.up) >= rules.body.slope_cos).then_some(hit.point)
    }

    /// The last of the floor, if that ends soon and nothing is in the way.
    fn edge(&self) -> Option<Vec3> {
        let (step_m, stride) = (self.rules.body.step + 0.02, self.heading * PROBE_M * self.rules.scale);
        let mut last = self.feet;
        for _ in 0..(EDGE_M / PROBE_M) as u32 {
            let Some(next) = self.floor(last + stride, step_m, step_m) else {
                let way = self.rules.level(last - self.feet) + stride + self.heading * self.rules.body.radius;
                let from = self.feet + self.rules.up * (last - self.feet).dot(self.rules.up).max(0.0);
                return (self.share_clear(from, way) == 1.0).then_some(last);
            };
            last = next;
        }
        None
    }

    fn ledge(&self) -> Option<Crossing> {
        let rules = self.rules;
        let (scale, wall_m) = (rules.scale, rules.body.radius + (EDGE_M + 0.4) * rules.scale);
        // A swimmer floats over the floor, and cannot jump.
        let surface = self.geometry.water_at(self.feet + rules.up * 1.25 * scale).map(|water| water.surface);
        let feet = surface.map_or(self.feet, |surface| surface - rules.up * 1.3 * scale);
        let way_in = |y: f32| {
            self.geometry
                .cast_ray(feet + rules.up * y, self.heading, wall_m, rules.solids())
                .map_or(wall_m, |it| it.distance_m)
        };
        // Most walls are too high, which a few rays tell far sooner than a search.
        let depths_m = (1..=8)
            .map(|step| way_in(step as f32 / 8.0 * (rules.mover.jump_height_m + rules.climb.catch_m + 0.4 * scale)));
        let (_, has_a_top) = depths_m.fold((wall_m, false), |(nearest_m, has_a_top), it| {
            (nearest_m.min(it), has_a_top || it > nearest_m + 0.2 * scale || it == wall_m)
        });
        has_a_top.then_some(())?;
        let search = Search::new(self.geometry, rules, Wish { stick: self.heading, ..Wish::default() })?;
        let way = self.heading * EDGE_M * rules.scale;
        let take_off = feet + way * (self.share_clear(feet, way) - 0.04).max(0.0);
        let crossing = |climb: Climb| Crossing { kind: CrossingKind::Ledge, take_off, end: climb.state().end };
        if surface.is_some() {
            return search.mantle(take_off, rules.arm_m(), [0.3 * scale, 2.1 * scale]).map(crossing);
        }
        let from_a_jump = || {
            let rise_m = 0.97 * rules.mover.jump_height_m;
            let apex = take_off + rules.up * rise_m * self.share_clear(take_off, rules.up * rise_m);
            let lowest_m = rules.climb.mantle_m - (apex - take_off).dot(rules.up);
            search.mantle(apex, rules.arm_m(), [lowest_m.max(0.1), rules.climb.catch_m - 0.05 * rules.scale])
        };
        self.floor(take_off, rules.body.step, rules.body.step).filter(|_| rules.climb.climbs)?;
        search.mantle_from(take_off).or_else(from_a_jump).map(crossing)
    }

    fn drop(&self, edge: Vec3) -> Option<Crossing> {
        let rules = self.rules;
        // A wall may have a plinth, or lean.
        [0.2, 0.5, 0.9].into_iter().find_map(|out_m| {
            let way = self.heading * (rules.body.radius + out_m * rules.scale);
            let end = self.floor(edge + way, 0.0, LONGEST_DROP_M * rules.scale)?;
            let is_clear = self.share_clear(edge, way) == 1.0 && self.share_clear(edge + way, end - edge - way) == 1.0;
            is_clear.then_some(Crossing { kind: CrossingKind::Drop, take_off: edge, end })
        })
    }

    fn gap(&self, edge: Vec3, speed_m_per_s: f32) -> Option<Crossing> {
        let (rules, jump_m) = (self.rules, self.rules.mover.jump_height_m);
        let gravity = rules.mover.gravity_m_per_s2.max(0.1);
        let flight_s =
            |rise_m: f32| (2.0 * jump_m / gravity).sqrt() + (2.0 * (jump_m - rise_m).max(0.0) / gravity).sqrt();
        let (lowest_m, stride_m) = (LOWEST_LANDING_M * rules.scale, 2.0 * PROBE_M * rules.scale);
        let strides = (speed_m_per_s * flight_s(-lowest_m) / stride_m).min(100.0) as u32;
        // What can be dropped to is not the far side.
        let bottom =
            self.floor(edge + self.heading * stride_m * 2.0, 0.0, lowest_m).map(|it| (it - edge).dot(rules.up));
        let below_m = bottom.map_or(lowest_m, |y| -y - rules.body.step);
        let at = |stride: u32| self.floor(edge + self.heading * stride as f32 * stride_m, 0.8 * jump_m, below_m);
        let (first, far_edge) = (2..=strides).find_map(|stride| Some((stride, at(stride)?)))?;
        let end = at(first + 2).filter(|end| (*end - far_edge).dot(rules.up).abs() < rules.body.step)?;
        let rise_m = (far_edge - edge).dot(rules.up);
        // The round body leaves one edge late and meets the other early.
        let flight_m = rules.level(far_edge - edge).length() - stride_m - 0.3 * rules.body.radius;
        if jump_m <= 0.0 || flight_m > speed_m_per_s * flight_s(rise_m) {
            return None;
        }
        let level = rules.level(end - edge);
        let points = [edge, edge + level * 0.25 + rules.up * 0.8 * jump_m, edge + level * 0.6 + rules.up * jump_m, end];
        let is_clear = points.windows(2).all(|leg| self.share_clear(leg[0], leg[1] - leg[0]) == 1.0);
        is_clear.then_some(Crossing { kind: CrossingKind::Gap, take_off: edge, end })
    }
}

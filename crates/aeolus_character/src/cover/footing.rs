//! The floor between a body and a wall, in one upright slice. The body's axis is at 0, and the wall is ahead.

use super::patch::{Cut, highest_floor};
use super::settings::Rules;
use glam::Vec2;

/// A ledge at least this deep can be a tread.
pub(super) const TREAD_M: f32 = 0.1;
/// Floors that differ in height by less than this are one floor.
pub(super) const SAME_FLOOR_M: f32 = 0.02;
/// The room that a body keeps from what it rests against.
pub(super) const SKIN_M: f32 = 0.004;
/// A ledge or a slot before a wall that is narrower than this is part of the wall, since no body stands on it.
const TOEHOLD_M: f32 = 0.125;
/// How far before a wall its foot is felt for.
const TOE_M: f32 = 0.01;
/// How much further off than the standoff a wall may be, and the floor still be followed to it.
const FURTHER_M: f32 = 0.3;

/// The floor under the axis, and the cuts round it.
pub(super) struct Footing<'a> {
    cuts: &'a [Cut],
    rules: &'a Rules,
    pub floor_y: f32,
    slope: f32,
}

/// Where a wall meets the floor.
#[derive(Clone, Copy)]
pub(super) struct Foot {
    pub y: f32,
    /// What is nearer than this is no part of the wall.
    pub nearest_m: f32,
}

impl<'a> Footing<'a> {
    /// `None` if there is no floor within `most_m` of the feet's height.
    pub fn new(cuts: &'a [Cut], rules: &'a Rules, most_m: f32) -> Option<Self> {
        let (floor_y, slope) = highest_floor(cuts, 0.0, [-most_m, most_m])?;
        Some(Self { cuts, rules, floor_y, slope })
    }

    /// Whether there is no slope or step near enough to matter.
    pub fn is_level(&self) -> bool {
        let (around_m, most_m) = (self.rules.standoff_m() + FURTHER_M, self.rules.body.step + SAME_FLOOR_M);
        self.cuts.iter().filter(|cut| cut.is_walkable).all(|cut| {
            let [a, b] = cut.ends.map(|end| end - Vec2::Y * self.floor_y);
            let is_away =
                a.min(b).cmpgt(Vec2::new(around_m, most_m)).any() || a.max(b).cmplt(-Vec2::new(around_m, most_m)).any();
            is_away || a.y.abs().max(b.y.abs()) < 1e-3
        })
    }

    /// The foot of a wall at the standoff. The floor that is stood on counts, and not a plinth. It may
    /// flatten out before the wall.
    pub fn foot_straight_on(&self) -> Foot {
        let (floor_y, standoff_m) = (self.floor_y, self.rules.standoff_m());
        let onward_y = floor_y + self.slope * standoff_m;
        let span = [floor_y.min(onward_y) - SAME_FLOOR_M, floor_y.max(onward_y) + SAME_FLOOR_M];
        let at_wall = highest_floor(self.cuts, standoff_m - TOE_M, span);
        Foot { y: at_wall.map_or(onward_y, |(y, slope)| y + slope * TOE_M), nearest_m: -0.1 }
    }

    /// Follows the floor up or down steps, to the foot of the first thing that is too high to step on.
    /// It looks a little past the standoff, or as far as `within_m`.
    pub fn foot_over_steps(&self, within_m: f32) -> Option<Foot> {
        let step_m = self.rules.body.step + SAME_FLOOR_M;
        let within_m = within_m.max(self.rules.standoff_m() + FURTHER_M);
        // Most slices that find no wall have nothing ahead that could hide a body.
        let could_hide = |cut: &Cut| {
            let top = cut.ends[1];
            !cut.is_walkable && top.y >= self.floor_y + 2.0 * self.rules.body.radius && top.x > 0.0
        };
        if !self.cuts.iter().any(could_hide) {
            return None;
        }
        let (mut along_m, mut y) = (0.0, self.floor_y);
        while along_m < within_m {
            let is_across = |cut: &&Cut| !cut.is_walkable && (cut.ends[0].y..cut.ends[1].y).contains(&(y + step_m));
            let depths_m = self.cuts.iter().filter(is_across).map(|cut| cut.depth_at(y + step_m));
            let wall_m = depths_m.filter(|&depth_m| depth_m > 0.0).fold(f32::INFINITY, f32::min);
            if wall_m <= along_m + TOEHOLD_M {
                return self.foot_before(wall_m, y);
            }
            along_m += TREAD_M;
            y = self.floor_near(along_m, y)?.0;
        }
        None
    }

    /// The foot of a wall at `wall_m`, a step or less from the height `y`.
    fn foot_before(&self, wall_m: f32, y: f32) -> Option<Foot> {
        let nearest_m = wall_m - TOEHOLD_M;
        let (before_y, slope_before) = self.floor_near(nearest_m, y)?;
        let is_joined = |&(toe_y, slope): &(f32, f32)| {
            (toe_y - before_y).abs() < slope.abs().max(slope_before.abs()) * TOEHOLD_M + SAME_FLOOR_M
        };
        let toe = self.floor_near(wall_m - TOE_M, before_y).filter(is_joined);
        Some(Foot { y: toe.map_or(before_y, |(y, slope)| y + slope * TOE_M), nearest_m })
    }

    /// The floor at `along_m` that is a step or less from the height `y`, and its slope.
    fn floor_near(&self, along_m: f32, y: f32) -> Option<(f32, f32)> {
        let step_m = self.rules.body.step + SAME_FLOOR_M;
        highest_floor(self.cuts, along_m, [y - step_m, y + step_m])
    }

    /// Whether a body that moves `along_m` ahead is still on this floor, and not on the edge of a step.
    pub fn runs_on_to(&self, along_m: f32) -> bool {
        let y = self.floor_y + self.slope * along_m;
        let ride_m = self.rules.body.radius * ((1.0 + self.slope * self.slope).sqrt() - 1.0);
        highest_floor(self.cuts, along_m, [y - SAME_FLOOR_M, y + SAME_FLOOR_M]).is_some()
            && self.rest_y(along_m) < y + ride_m + SAME_FLOOR_M
    }

    /// Whether the floor at `along_m` is a step up from this one.
    pub fn steps_up_by(&self, along_m: f32) -> bool {
        let y = self.floor_y + self.slope * along_m;
        self.floor_near(along_m, y).is_some_and(|floor| floor.0 > y + SAME_FLOOR_M)
    }

    /// The height of the feet of a body at `along_m`, whose round bottom rests on a slope or the edge of a step.
    pub fn rest_y(&self, along_m: f32) -> f32 {
        let radius_m = self.rules.body.radius + SKIN_M;
        // On steep stairs that may be the second step up.
        let highest_y = self.floor_y + self.rules.body.step + radius_m / 2.0;
        let is_under = |cut: &&Cut| {
            let [a, b] = cut.ends;
            cut.is_walkable && a.x.min(b.x) < along_m + radius_m && a.x.max(b.x) > along_m - radius_m
        };
        let rest_on = |cut: &Cut| {
            let [a, b] = cut.ends;
            let slope = (b.y - a.y) / (b.x - a.x);
            let tangent_m = along_m + radius_m * slope / (1.0 + slope * slope).sqrt();
            let touch_m = tangent_m.max(a.x.min(b.x)).min(a.x.max(b.x));
            let (touch_y, aside_m) = (a.y + slope * (touch_m - a.x), touch_m - along_m);
            (aside_m.abs() < radius_m && touch_y <= highest_y)
                .then(|| touch_y + (radius_m * radius_m - aside_m * aside_m).sqrt() - radius_m)
        };
        self.cuts
            .iter()
            .filter(is_under)
            .filter_map(rest_on)
            .fold(f32::NEG_INFINITY, f32::max)
            .min(self.floor_y + self.rules.body.step)
    }
}

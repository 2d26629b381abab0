//! Reads a wall by upright slices, which are exact for any heap of triangles.

use super::footing::{Foot, Footing, SKIN_M, TREAD_M};
use super::patch::{Cut, Face, Patch, USUAL_FACES, crossing, each};
use super::settings::Rules;
use crate::sieve::sieve;
use aeolus_core::{Aabb, BodyId, Triangle};
use glam::{Mat3, Vec2, Vec3, Vec3Swizzles};

/// A hole narrower than this is a seam.
const CRACK_M: f32 = 0.005;
/// A height that is short by this much is rounding.
pub(super) const SLACK_M: f32 = 0.004;

/// The faces before a character, in a frame at their feet: +X is left, +Y up and +Z into the wall.
#[derive(Clone, Debug)]
pub(super) struct Profile {
    faces: Vec<Face>,
    cuts: Vec<Cut>,
}

/// What one slice finds.
#[derive(Clone, Copy, Debug)]
pub(super) enum Reading {
    Wall(Column),
    NoWall,
    NoFloor,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Column {
    /// The floor under the character's line, and at the wall's foot.
    pub floor_y: f32,
    pub foot_y: f32,
    /// Where the feet are: over the floor, on a slope or beside the edge of a step.
    pub rest_y: f32,
    /// Whether these heights hold a little nearer the wall and further from it.
    pub is_level: bool,
    /// Where it stops being whole, or where it has become high cover.
    pub top_y: f32,
    /// How far off the nearest of its lower part is, and the furthest of all.
    pub depth_m: [f32; 2],
    /// How much further off it gets for each metre to the left, at about knee height.
    pub skew: f32,
    pub body: BodyId,
}

impl Reading {
    pub fn wall(self) -> Option<Column> {
        if let Self::Wall(column) = self { Some(column) } else { None }
    }
}

impl Profile {
    pub fn new() -> Self {
        Self { faces: Vec::with_capacity(USUAL_FACES / 2), cuts: Vec::with_capacity(USUAL_FACES / 4) }
    }

    /// How far a profile reaches from the feet, sideways, ahead, down and up.
    pub fn extent(rules: &Rules) -> [Vec3; 2] {
        let aside_m = (rules.half_width_m() + 2.0 * rules.cover.seam_m).max(rules.standoff_m()) + 0.1;
        let ahead_m = rules.standoff_m()
            + rules.cover.recess_m
            + (rules.cover.high_m / rules.body.slope_tan).min(rules.cover.high_m) * 0.6;
        let rise_m = rules.body.step + aside_m * rules.body.slope_tan.min(1.5) / 2.0;
        let height_m = rules.cover.high_m.max(rules.body.height);
        [Vec3::new(-aside_m, -rise_m, -rules.standoff_m()), Vec3::new(aside_m, rise_m + height_m, ahead_m)]
    }

    /// Looks from `feet` against the level `normal`.
    pub fn face(&mut self, patch: &Patch, rules: &Rules, feet: Vec3, normal: Vec3) {
        let axes = Mat3::from_cols(normal.cross(Vec3::Y), Vec3::Y, -normal);
        let [mins, maxs] = Self::extent(rules);
        let (middle, half) = (feet + axes * mins.midpoint(maxs), axes.abs() * (maxs - mins) / 2.0);
        let (around, own) = (Aabb::new(middle - half, middle + half), Aabb::new(mins, maxs));
        self.faces.clear();
        for face in sieve(&patch.faces, |face| face.bounds.touches(&around)) {
            let corners = each(face.corners, |corner| axes.mul_transpose_vec3(corner - feet));
            let bounds = Aabb::around(corners);
            if bounds.touches(&own) {
                self.faces.push(Face { corners, normal: axes.mul_transpose_vec3(face.normal), bounds, ..*face });
            }
        }
    }

    /// The slice `left_m` to the side.
    pub fn read(&mut self, rules: &Rules, left_m: f32) -> Reading {
        self.cuts.clear();
        for face in sieve(&self.faces, |face| (face.bounds.mins().x <= left_m) & (face.bounds.maxs().x > left_m)) {
            let ends = crossing(face.corners, |corner| corner.x - left_m);
            let lower_first = |[a, b]: [Vec3; 2]| if a.y <= b.y { [a.zy(), b.zy()] } else { [b.zy(), a.zy()] };
            self.cuts.extend(ends.map(|ends| Cut::of(face, lower_first(ends))));
        }
        let most_m = rules.body.step + left_m.abs() * rules.body.slope_tan / 2.0 + SLACK_M;
        let Some(footing) = Footing::new(&self.cuts, rules, most_m) else { return Reading::NoFloor };
        let column = self.climb(rules, footing.floor_y, footing.foot_straight_on());
        let column = if footing.is_level() { column } else { self.on_uneven_floor(rules, &footing, column) };
        column.map_or(Reading::NoWall, Reading::Wall)
    }

    /// A step before a wall is its plinth if there is room to stand back from it, and none to stand on it.
    /// Otherwise, as on stairs, the steps are floor, and the body stands on them.
    fn on_uneven_floor(&self, rules: &Rules, footing: &Footing, straight_on: Option<Column>) -> Option<Column> {
        let place_m = |column: &Column| column.depth_m[0] - rules.standoff_m();
        let rested = |column: Column| Column { rest_y: footing.rest_y(0.0), is_level: false, ..column };
        let is_settled = |column: Column| {
            footing.runs_on_to(place_m(&column)) && !footing.steps_up_by(column.depth_m[1] - rules.standoff_m())
        };
        if straight_on.is_some_and(is_settled) {
            return straight_on.map(rested);
        }
        let hides = |column: &Column| column.top_y - footing.rest_y(place_m(column)) >= 2.0 * rules.body.radius;
        let foot = footing.foot_over_steps(straight_on.map_or(0.0, |column| column.depth_m[1]));
        let over_steps = foot.and_then(|foot| self.climb(rules, footing.floor_y, foot));
        over_steps.filter(hides).or(straight_on).map(rested)
    }

    /// Goes up the wall from piece to piece, for as long as it is whole and too steep to walk on.
    fn climb(&self, rules: &Rules, floor_y: f32, Foot { y: foot_y, nearest_m: first_m }: Foot) -> Option<Column> {
        let (cover, highest_y) = (&rules.cover, foot_y + rules.cover.high_m);
        let (mut y, mut depth_m) = (foot_y + cover.opening_m, None::<f32>);
        let mut column: Option<Column> = None;
        // How far it has gone back since it was last steep, where that was, and how many stairs it has made.
        let (mut ledge_m, mut ledge_y, mut stairs) = (0.0, foot_y, 0);
        while y < highest_y {
            // A plinth that is low enough to step on may be deeper.
            let is_plinth = stairs == 0 && y - foot_y <= rules.body.step + SLACK_M;
            let deepest_m = cover.ledge_m + if is_plinth { rules.standoff_m() } else { 0.0 };
            let furthest_m = depth_m
                .map_or(first_m.max(rules.standoff_m()) + cover.recess_m, |depth_m| depth_m + deepest_m - ledge_m);
            let rises_from_here =
                |cut: &Cut| cut.is_cover & (cut.ends[0].y <= y + CRACK_M) & (cut.ends[1].y > y + 1e-4);
            let starts = sieve(&self.cuts, rises_from_here).map(|cut| (cut.depth_at(y), cut));
            // Under the floor that is stood on, what comes forward is a step down to the wall.
            let overhang_m = if y < floor_y { 0.02 } else { cover.ledge_m };
            // A gentle piece counts as a bevel on the wall, and never as floor that falls toward it.
            let nearest_m = |cut: &Cut| match (cut.is_walkable, depth_m) {
                (true, None) => {
                    if cut.ends[1].x > cut.ends[0].x {
                        first_m.max(0.0)
                    } else {
                        f32::INFINITY
                    }
                }
                (true, Some(depth_m)) => depth_m - 0.02,
                (false, depth_m) => depth_m.map_or(first_m, |depth_m| (depth_m - overhang_m).min(first_m)),
            };
            let in_reach = starts.filter(|start| (nearest_m(start.1)..=furthest_m).contains(&start.0));
            let Some((from_m, cut)) = in_reach.min_by(|a, b| a.0.total_cmp(&b.0)) else { break };
            let next_y = cut.ends[1].y.min(highest_y);
            let to_m = cut.depth_at(next_y);
            ledge_m += (from_m - depth_m.unwrap_or(from_m)).max(0.0)
                + if cut.is_walkable { (to_m - from_m).max(0.0) } else { 0.0 };
            if ledge_m > deepest_m + SLACK_M {
                break;
            }
            if !cut.is_walkable && next_y - y > 0.02 {
                let is_tread = ledge_m >= TREAD_M - SLACK_M;
                stairs = if !is_tread {
                    stairs
                } else if y - ledge_y <= rules.body.step + SLACK_M {
                    stairs + 1
                } else {
                    0
                };
                ledge_y = if is_tread { y } else { ledge_y };
                ledge_m = 0.0;
            }
            let [near_m, far_m] = column.map_or([from_m; 2], |column| column.depth_m);
            if stairs >= 2 {
                break;
            }
            let at_knee = column.filter(|_| y > foot_y + rules.knee_m());
            let (body, skew) =
                at_knee.map_or((cut.body, (-cut.normal.x / cut.normal.z).clamp(-3.0, 3.0)), |it| (it.body, it.skew));
            // What hangs over is left to the round top of the capsule.
            let low_y = foot_y + cover.low_m;
            let near_m = if y < low_y { near_m.min(from_m).min(cut.depth_at(next_y.min(low_y))) } else { near_m };
            let depths_m = [near_m, far_m.max(from_m).max(to_m)];
            column = Some(Column {
                floor_y,
                foot_y,
                rest_y: floor_y,
                is_level: true,
                top_y: next_y,
                depth_m: depths_m,
                skew,
                body,
            });
            y = next_y;
            depth_m = Some(to_m);
        }
        let is_steep = |column: &Column| {
            column.depth_m[1] - column.depth_m[0]
                <= (column.top_y - foot_y - cover.opening_m) / rules.body.slope_tan + SLACK_M
        };
        column.filter(|column| column.top_y - foot_y >= cover.low_m - SLACK_M && is_steep(column))
    }

    /// Whether a level line at height `y` meets cover no further off than `furthest_m`, all the way
    /// across the body. Upright slices alone could each happen on a slat of a fence.
    pub fn is_whole_across(&mut self, rules: &Rules, y: f32, furthest_m: f32) -> bool {
        self.cuts.clear();
        for face in sieve(&self.faces, |face| face.is_cover & (face.bounds.mins().y <= y) & (face.bounds.maxs().y > y))
        {
            let ends = crossing(face.corners, |corner| corner.y - y);
            let is_before = |ends: &[Vec3; 2]| {
                ends[0].z.min(ends[1].z) <= furthest_m && ends[0].z.max(ends[1].z) > -rules.standoff_m()
            };
            let span = |[a, b]: [Vec3; 2]| [Vec2::new(a.x.min(b.x), y), Vec2::new(a.x.max(b.x), y)];
            self.cuts.extend(ends.filter(is_before).map(|ends| Cut::of(face, span(ends))));
        }
        let mut reached_m = -rules.half_width_m();
        while reached_m < rules.half_width_m() {
            let onward = self.cuts.iter().filter(|cut| cut.ends[0].x <= reached_m + CRACK_M).map(|cut| cut.ends[1].x);
            let Some(next_m) = onward.filter(|&end_m| end_m > reached_m).reduce(f32::max) else { return false };
            reached_m = next_m;
        }
        true
    }

    /// The level move, left and ahead, that takes a body at `place` and `height_m` tall out of the
    /// thing that it is deepest in. What is low enough to be stepped on does not count.
    pub fn way_out(&self, rules: &Rules, place: Vec2, height_m: f32) -> Vec2 {
        let (radius_m, mut deepest) = (rules.body.radius + SKIN_M, Vec2::ZERO);
        let [low_y, high_y] = [(rules.body.step + radius_m).min(height_m - radius_m), height_m - radius_m];
        let axis = Aabb::new(Vec3::new(place.x, low_y, place.y), Vec3::new(place.x, high_y, place.y));
        let area = axis.grown(Vec3::splat(radius_m));
        for face in sieve(&self.faces, |face| face.bounds.touches(&area)) {
            for y in [low_y, low_y.midpoint(high_y), high_y] {
                let center = Vec3::new(place.x, y, place.y);
                let outside = (face.bounds.mins() - center).max(center - face.bounds.maxs()).max(Vec3::ZERO);
                if outside.length_squared() >= radius_m * radius_m
                    || face.normal.dot(center - face.corners[0]).abs() >= radius_m
                {
                    continue;
                }
                let offset = center - Triangle(face.corners).nearest(center);
                let (direction, level_m) = Vec2::new(offset.x, offset.z).normalize_and_length();
                let depth_m = (radius_m * radius_m - offset.y * offset.y).max(0.0).sqrt() - level_m;
                let is_in_the_way =
                    level_m > offset.y.abs() * if face.is_walkable && offset.y > 0.0 { 2.0 } else { 0.5 };
                if is_in_the_way && depth_m > deepest.length() {
                    deepest = direction * depth_m;
                }
            }
        }
        deepest
    }
}

//! Finds the place behind a wall where a body is wholly covered, from a guess at it.
//!
//! Five slices across the body must all find wall. If some do not, the place shifts along until the
//! edge is just past the shoulder. It then turns square to the wall, and keeps its distance from it.

use super::footing::SAME_FLOOR_M;
use super::patch::Patch;
use super::profile::{Column, Profile, Reading, SLACK_M};
use super::settings::Rules;
use super::{CoverHeight, CoverSpot};
use aeolus_core::Portable;
use glam::{Quat, Vec2, Vec3};

const SLICES: [f32; 5] = [-1.0, -0.5, 0.0, 0.5, 1.0];
const MOST_ROUNDS: usize = 5;
/// How far past the outer slice an edge is put, so that the next reading is no toss-up.
const EDGE_MARGIN_M: f32 = 0.005;
/// An edge this far past the outer slice has been reached.
const AT_EDGE_M: f32 = 0.05;
/// On an uneven floor, a place that moves further than this toward the wall or from it is read again.
const REREAD_M: f32 = 0.01;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum FitMode {
    /// For taking cover: it must have no hole in it.
    Strict,
    /// For staying in it: seams are bridged, and its ends are looked for.
    Loose,
    /// For listing it: the same, with no look for the ends.
    Passing,
}

/// Why one cannot go further along.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub(super) enum End {
    /// The wall stops.
    Open,
    /// The floor does.
    Drop,
    /// Something is in the way, such as the other wall of a corner.
    Blocked,
}

/// A place in cover, in the patch's frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fit {
    pub feet: Vec3,
    pub normal: Vec3,
    pub height: CoverHeight,
    /// The lowest part of the top, over the feet.
    pub top_m: f32,
    /// The wall's foot, from the feet: how far ahead, and how high.
    pub foot_m: Vec2,
    pub body: aeolus_core::BodyId,
    /// To the right and to the left, as seen facing the wall. Only a loose fit finds them.
    pub ends: [Option<End>; 2],
}

enum Slices {
    Covered([Column; 5]),
    /// Some find no wall. All would after a shift, to a floor of this height.
    AtEdge {
        shift_left_m: f32,
        floor_y: f32,
    },
}

fn read(profile: &mut Profile, rules: &Rules, mode: FitMode, left_m: f32) -> Reading {
    let reading = profile.read(rules, left_m);
    if mode == FitMode::Strict || reading.wall().is_some() {
        return reading;
    }
    let (outward_m, seam_m) = (rules.cover.seam_m.copysign(left_m), rules.cover.seam_m);
    let beyond = profile.read(rules, left_m + outward_m);
    let is_seam = seam_m > 0.0 && beyond.wall().is_some() && profile.read(rules, left_m - outward_m).wall().is_some();
    if is_seam { beyond } else { reading }
}

/// Fits a body behind the walls of a patch.
#[derive(Clone, Debug)]
pub(super) struct Fitter {
    pub patch: Patch,
    pub profile: Profile,
}

impl Fitter {
    /// `feet` is on the floor, and `normal` is level and points out of the wall.
    pub(super) fn fit(&mut self, rules: &Rules, mut feet: Vec3, mut normal: Vec3, mode: FitMode) -> Option<Fit> {
        let half_m = rules.half_width_m();
        for round in 1..=MOST_ROUNDS {
            let left = normal.cross(Vec3::Y);
            self.profile.face(&self.patch, rules, feet, normal);
            let columns = match self.slice(rules, mode)? {
                Slices::Covered(columns) => columns,
                Slices::AtEdge { shift_left_m, floor_y } => {
                    feet += left * shift_left_m + Vec3::Y * floor_y;
                    continue;
                }
            };
            let middle = columns[2];
            let feet_y = if middle.rest_y > middle.floor_y + SAME_FLOOR_M { middle.rest_y } else { middle.floor_y };
            // A step in a flat wall fools the chord, and fluting fools the faces: the lesser is believed.
            let chord = (columns[3].depth_m[0] - columns[1].depth_m[0]) / half_m;
            let faces = (columns[1].skew + middle.skew + columns[3].skew) / 3.0;
            let lean = chord.max(faces.min(0.0)).min(faces.max(0.0)).portable_atan();
            let is_high = columns.iter().all(|column| column.top_y - column.foot_y >= rules.cover.high_m - SLACK_M);
            let top_y = columns.iter().map(|column| column.top_y).fold(f32::INFINITY, f32::min);
            let room_at = |(column, share): (&Column, f32)| {
                column.depth_m[0] - (rules.standoff_m().squared() - (share * half_m).squared()).max(0.0).sqrt()
            };
            let closer_m = columns.iter().zip(SLICES).map(room_at).fold(f32::INFINITY, f32::min);
            let body_m = if is_high { rules.body.height } else { rules.ducked_height_m(top_y - feet_y) };
            let mut step = Vec2::Y * closer_m;
            let mut pushed = Vec2::ZERO;
            for _ in 0..3 {
                let push = self.profile.way_out(rules, step + pushed, feet_y + body_m);
                pushed += push;
                if push == Vec2::ZERO {
                    break;
                }
            }
            step += pushed;

            let is_settled = match mode {
                FitMode::Loose | FitMode::Passing => true,
                FitMode::Strict if round < MOST_ROUNDS - 1 => {
                    lean.abs() < 0.03 && step.abs().cmplt(Vec2::new(0.003, 0.3)).all()
                }
                FitMode::Strict => step.abs().cmplt(Vec2::new(0.006, 0.1)).all(),
            };
            // A strict fit stays on the slices that were read.
            step.x = if is_settled && mode == FitMode::Strict { 0.0 } else { step.x };
            let moved = feet + left * step.x - normal * step.y + Vec3::Y * feet_y;
            // Heights that were read on a slope or on steps hold only for where they were read.
            if is_settled && !middle.is_level && step.y.abs() > REREAD_M && round < MOST_ROUNDS {
                feet = moved;
                continue;
            }
            if is_settled {
                let fit = Fit {
                    feet: moved,
                    // A loose fit is renewed on every step, and eases round.
                    normal: if mode != FitMode::Strict { Quat::from_rotation_y(-lean / 2.0) * normal } else { normal },
                    height: if is_high { CoverHeight::High } else { CoverHeight::Low },
                    top_m: top_y - feet_y,
                    foot_m: Vec2::new(middle.depth_m[0] - step.y, middle.foot_y - feet_y),
                    body: middle.body,
                    ends: if mode == FitMode::Loose { self.ends(rules, pushed.x) } else { [None; 2] },
                };
                let is_on_the_level =
                    middle.foot_y == middle.floor_y && middle.depth_m[1] - step.y < rules.standoff_m() + 0.4;
                // Where a plinth widens into a step, the middle slice finds the wall before the outer ones do.
                let plinth_m = if middle.is_level || mode == FitMode::Strict { 0.0 } else { rules.cover.ledge_m };
                let is_close = fit.foot_m.x < rules.standoff_m() + 0.4 + plinth_m;
                let mut is_sound = || {
                    self.is_whole(rules, &columns)
                        && (step.y.abs() < 0.002 || is_on_the_level || self.has_wall(rules, moved, normal))
                };
                return (is_close && (mode != FitMode::Strict || is_sound())).then_some(fit);
            }
            feet = moved;
            if round < MOST_ROUNDS - 2 {
                // About the wall, so that the same part of it is faced.
                let (wall, away_m) = (feet - normal * (middle.depth_m[0] - step.y), middle.depth_m[0] - step.y);
                normal = Quat::from_rotation_y(-lean) * normal;
                feet = wall + normal * away_m;
            }
        }
        None
    }

    /// Whether there is still a wall before `feet`.
    pub(super) fn has_wall(&mut self, rules: &Rules, feet: Vec3, normal: Vec3) -> bool {
        self.profile.face(&self.patch, rules, feet, normal);
        [0.0, -0.5, 0.5]
            .into_iter()
            .any(|share| self.profile.read(rules, share * rules.half_width_m()).wall().is_some())
    }

    fn slice(&mut self, rules: &Rules, mode: FitMode) -> Option<Slices> {
        let half_m = rules.half_width_m();
        let mut wall_at = |left_m: f32| read(&mut self.profile, rules, mode, left_m).wall();
        let mut columns = [None; 5];
        for index in [2, 1, 3] {
            columns[index] = wall_at(SLICES[index] * half_m);
        }
        let found = [2, 1, 3].into_iter().find(|&index| columns[index].is_some())?;
        for index in [0, 4] {
            columns[index] = wall_at(SLICES[index] * half_m);
        }
        let right = (0..found).rfind(|&index| columns[index].is_none());
        let left = (found..5).find(|&index| columns[index].is_none());
        let (missing, inner) = match (right, left) {
            (None, None) => return Some(Slices::Covered(columns.map(|column| column.expect("none is missing")))),
            // Going round a pillar that is only just wide enough.
            (Some(0), Some(4)) if mode != FitMode::Strict => {
                return Some(Slices::Covered([1, 1, 2, 3, 3].map(|index| columns[index].expect("the three between"))));
            }
            (Some(_), Some(_)) => return None,
            (Some(right), None) => (right, right + 1),
            (None, Some(left)) => (left, left - 1),
        };
        let (mut wall_m, mut air_m) = (SLICES[inner] * half_m, SLICES[missing] * half_m);
        let side = (air_m - wall_m).signum();
        for _ in 0..6 {
            let middle_m = wall_m.midpoint(air_m);
            if wall_at(middle_m).is_some() { wall_m = middle_m } else { air_m = middle_m }
        }
        let further_in = if side > 0.0 { inner.saturating_sub(1) } else { (inner + 1).min(4) };
        let floor_y = columns[further_in].or(columns[inner])?.floor_y;
        Some(Slices::AtEdge { shift_left_m: wall_m - side * (half_m + EDGE_MARGIN_M), floor_y })
    }

    fn is_whole(&mut self, rules: &Rules, columns: &[Column; 5]) -> bool {
        let most = |value: fn(&Column) -> f32| columns.iter().map(value).fold(f32::NEG_INFINITY, f32::max);
        let lowest_y = most(|column| column.foot_y) + rules.cover.opening_m + 0.05;
        let highest_y = -most(|column| -column.top_y) - 0.05;
        let furthest_m = most(|column| column.depth_m[1]) + rules.cover.ledge_m;
        let mut heights = [0.0, 0.33, 0.67, 1.0].into_iter().map(|share| lowest_y + (highest_y - lowest_y) * share);
        lowest_y > highest_y || heights.all(|y| self.profile.is_whole_across(rules, y, furthest_m))
    }

    /// Of the wall that was last faced.
    pub(super) fn ends(&mut self, rules: &Rules, pushed_left_m: f32) -> [Option<End>; 2] {
        [-1.0, 1.0].map(|side: f32| {
            if pushed_left_m * side < -1e-3
                || self.profile.way_out(rules, Vec2::X * side * 0.02, rules.crouch_height_m).x * side < -0.012
            {
                return Some(End::Blocked);
            }
            match read(&mut self.profile, rules, FitMode::Loose, side * (rules.half_width_m() + AT_EDGE_M)) {
                Reading::Wall(_) => None,
                _ if self.profile.way_out(rules, Vec2::X * side * 2.0 * AT_EDGE_M, rules.crouch_height_m).x * side
                    < -0.02 =>
                {
                    Some(End::Blocked)
                }
                Reading::NoWall => Some(End::Open),
                Reading::NoFloor => Some(End::Drop),
            }
        })
    }

    pub(super) fn spot(&self, fit: &Fit) -> CoverSpot {
        CoverSpot {
            feet: self.patch.point_to_world(fit.feet),
            normal: self.patch.vector_to_world(fit.normal),
            wall: self.patch.point_to_world(fit.feet - fit.normal * fit.foot_m.x + Vec3::Y * fit.foot_m.y),
            height: fit.height,
            top_m: fit.top_m,
            body: fit.body,
        }
    }

    /// The box that a fit within `travel_m` of the origin can need. `normal` is in the patch's frame.
    pub(super) fn bounds_round(rules: &Rules, normal: Vec3, travel_m: f32) -> [Vec3; 2] {
        let [mins, maxs] = Profile::extent(rules);
        let spare = Vec3::new(1.0, rules.body.slope_tan.min(1.2) / 2.0, 1.0) * travel_m;
        let axes = glam::Mat3::from_cols(normal.cross(Vec3::Y), Vec3::Y, -normal);
        let (middle, half) = (axes * mins.midpoint(maxs), axes.abs() * (maxs - mins) / 2.0 + spare + 0.05);
        [middle - half, middle + half]
    }

    /// Gathers what a fit within `travel_m` of `feet` can need.
    pub(super) fn gather_round(
        &mut self,
        geometry: &dyn aeolus_core::Geometry,
        rules: &Rules,
        feet: Vec3,
        normal: Vec3,
        travel_m: f32,
    ) {
        let normal = aeolus_core::level_axes(rules.up).inverse() * normal;
        self.patch.gather(geometry, rules, feet, Self::bounds_round(rules, normal, travel_m));
    }
}

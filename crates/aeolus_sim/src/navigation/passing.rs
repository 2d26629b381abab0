//! Two who meet where there is no room to pass. The one with the shorter way back gives way, and waits in the first
//! place that is off the other's path until they are by.
//!
//! One who is being given way to keeps that right, so that a queue empties one way and then the other.

use super::avoidance::BERTH_M;
use super::search::find_path;
use super::tiles::NavMesh;
use crate::assets::navmesh::nearest_on;
use crate::base::ObjectId;
use glam::{Vec3, Vec3Swizzles};
use std::collections::VecDeque;

const STRIDE_M: f32 = 0.3;
const LONGEST_RETREAT_M: f32 = 30.0;
/// The mesh ends about this much before a wall needs it to.
const SLACK_M: f32 = 0.06;

/// One side of a meeting.
pub struct Party {
    pub id: ObjectId,
    /// From their feet to their goal.
    pub way: Vec<Vec3>,
    pub radius_m: f32,
    pub is_walking: bool,
    pub has_right_of_way: bool,
}

/// The way back for `own`, if they cannot pass one who is coming from `there`, and it is their turn to give way. That
/// one is `coming` itself, or is backing away from it. They keep clear of the places that are `taken`.
pub fn way_back(
    mesh: &mut NavMesh,
    own: &Party,
    there: Vec3,
    coming: &Party,
    taken: &[Vec3],
) -> Option<VecDeque<Vec3>> {
    let feet = own.way[0];
    let are_head_on = is_on_way(&own.way, there) && is_on_way(&coming.way, feet);
    let (ahead, girth_m) = ((there - feet).with_y(0.0).normalize_or(Vec3::X), 2.0 * (own.radius_m + coming.radius_m));
    let goes_first = own.has_right_of_way && (!coming.has_right_of_way || own.id < coming.id);
    // One who stands in the middle leaves no room, where two who both keep right would have some.
    let mut can_pass = || own.is_walking && has_room_to_pass(mesh, feet.midpoint(there), ahead, girth_m);
    if !are_head_on || goes_first || can_pass() {
        return None;
    }
    let (corners, own_m) = retreat(mesh, feet, &coming.way, taken)?;
    // A stride's slack, or each might leave it to the other.
    let mut is_nearer = || retreat(mesh, there, &own.way, &[]).is_none_or(|(_, their_m)| own_m <= their_m + 0.5);
    (coming.has_right_of_way || is_nearer()).then_some(corners)
}

/// Whether one who walks `way` is still coming toward `feet`.
pub fn is_yet_to_pass(way: &[Vec3], feet: Vec3) -> bool {
    let gap_m = |leg: &[Vec3]| nearest_on([leg[0], leg[1]], feet.xz()).distance(feet);
    way.windows(2).map(gap_m).fold(f32::MAX, f32::min) < way[0].distance(feet) - 0.01
}

/// Whether two who are `girth_m` wide together can stand abreast at `point`, on a way that leads `ahead`.
fn has_room_to_pass(mesh: &mut NavMesh, point: Vec3, ahead: Vec3, girth_m: f32) -> bool {
    let across = ahead.cross(Vec3::Y) * girth_m / 2.0;
    let mut is_open = |share: f32| mesh.locate(point + across * share, SLACK_M).is_some();
    (0..=4).map(|quarter| quarter as f32 / 4.0).any(|share| is_open(share) && is_open(share - 1.0))
}

/// Whether one at `point` is in the way of a walk along `corners`.
fn is_on_way(corners: &[Vec3], point: Vec3) -> bool {
    let is_near = |on_leg: Vec3| on_leg.xz().distance(point.xz()) < BERTH_M - 0.1 && (on_leg.y - point.y).abs() < 1.5;
    corners.windows(2).any(|leg| is_near(nearest_on([leg[0], leg[1]], point.xz())))
}

/// The way from `feet` to the first place that is clear of the walk `other_way`, with its length.
fn retreat(mesh: &mut NavMesh, feet: Vec3, other_way: &[Vec3], taken: &[Vec3]) -> Option<(VecDeque<Vec3>, f32)> {
    let is_free = |place: Vec3| taken.iter().all(|other| other.distance(place) > BERTH_M);
    let mut passed_m = 0.0;
    for leg in other_way.windows(2) {
        let (along, length_m) = (leg[1] - leg[0]).normalize_and_length();
        let is_last = Some(&leg[1]) == other_way.last();
        for stride in 1..=((length_m / STRIDE_M) as u32 + if is_last { 4 } else { 0 }) {
            let (point, side) = (leg[0] + along * STRIDE_M * stride as f32, along.cross(Vec3::Y).normalize_or_zero());
            let gone_m = passed_m + STRIDE_M * stride as f32;
            if gone_m > LONGEST_RETREAT_M {
                return None;
            }
            // Only what is behind it, as the other sees it, can be got to.
            if gone_m < other_way[0].distance(feet) {
                continue;
            }
            for aside in [side, -side, Vec3::ZERO] {
                let place = mesh.locate(point + aside * (BERTH_M + 0.1), SLACK_M).map(|found| found.point);
                let Some(place) = place.filter(|&place| !is_on_way(other_way, place) && is_free(place)) else {
                    continue;
                };
                if let Some(path) = find_path(mesh, feet, place, Some(gone_m + 3.0)).filter(|path| path.is_whole) {
                    return Some((path.corners, gone_m));
                }
            }
        }
        passed_m += length_m;
    }
    None
}

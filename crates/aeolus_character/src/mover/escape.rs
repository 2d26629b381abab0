//! Finds the best free place near a character that is buried in geometry.
//!
//! Sliding cannot do it: once a triangle cuts the capsule's axis, or two press from inside a wall,
//! no plane says which way is out. So places are tried in growing shells, and the nearest wins,
//! counting extra for those that a player would not expect.

use super::piece::{Piece, Shape};
use super::scene::Scene;
use aeolus_core::Portable;
use glam::Vec3;
use std::f32::consts::TAU;

/// The farthest that a character is moved.
pub(super) const ESCAPE_REACH_M: f32 = 2.5;
/// A closed mesh narrower than this is an object to get out of; a wider one is a room.
pub(super) const SMALLEST_ROOM_M: f32 = 4.5;
const DETOUR_COST_M: f32 = 2.0;
const NO_GROUND_COST_M: f32 = 3.0;

/// The place to go to. Only a character that `may_cross` walls is sent beyond one that it
/// is not buried in.
pub(super) fn free_place(
    scene: &Scene,
    feet: Vec3,
    may_cross: bool,
    mut is_in_solid: impl FnMut(Vec3) -> bool,
) -> Option<Vec3> {
    let to_center = Vec3::Y * scene.size.height / 2.0;
    let around = |count: u32, lift: f32| {
        (0..count).map(move |index| {
            let (sin, cos) = (index as f32 * TAU / count as f32).portable_sin_cos();
            Vec3::new(sin, lift, cos).normalize()
        })
    };
    let mut best: Option<(f32, Vec3)> = None;
    let mut distance = 0.0;
    while distance < ESCAPE_REACH_M && best.is_none_or(|(cost, _)| distance < cost) {
        distance += 0.03 + distance * 0.08;
        let directions = [Vec3::Y].into_iter().chain(around(16, 0.0)).chain(around(8, 1.0)).chain([Vec3::NEG_Y]);
        for direction in directions {
            let place = feet + direction * distance;
            let center = place + to_center;
            if !scene.is_free(place, 0.002) || is_in_solid(center) {
                continue;
            }
            let crosses = scene.touches(feet + to_center, direction, distance).any(|(_, piece)| {
                let is_entered = matches!(piece.shape, Shape::Face { front, .. } if front.dot(direction) < 0.0);
                let is_wall = !piece.moves || (piece.mass_kg == f32::INFINITY && is_entered);
                is_wall && scene.overlap(piece, feet, if may_cross { 0.0 } else { scene.buried_depth() }).is_none()
            });
            let detours = u8::from(crosses) + u8::from(is_in_small_mesh(scene, center));
            let has_ground = scene.cast_ray(center, Vec3::NEG_Y, SMALLEST_ROOM_M).is_some();
            let cost = distance + f32::from(detours) * DETOUR_COST_M + if has_ground { 0.0 } else { NO_GROUND_COST_M };
            if (may_cross || !crosses) && best.is_none_or(|(best_cost, _)| cost < best_cost) {
                best = Some((cost, place));
            }
        }
    }
    best.map(|(_, place)| place)
}

fn is_in_small_mesh(scene: &Scene, point: Vec3) -> bool {
    let to_back_face = |direction: Vec3| {
        let from_behind =
            |piece: &Piece| matches!(piece.shape, Shape::Face { front, .. } if front.dot(direction) > 0.0);
        let (touch, _) = scene.cast_ray(point, direction, SMALLEST_ROOM_M).filter(|(_, piece)| from_behind(piece))?;
        Some(touch.distance_m)
    };
    let diagonals = [Vec3::new(1.0, 0.0, 1.0).normalize(), Vec3::new(1.0, 0.0, -1.0).normalize()];
    [Vec3::X, Vec3::Z]
        .into_iter()
        .chain(diagonals)
        .any(|across| to_back_face(across).zip(to_back_face(-across)).is_some_and(|(a, b)| a + b < SMALLEST_ROOM_M))
}

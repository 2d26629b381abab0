//! Finds cover that hides a character, that it can get to, and that nobody else is after.

use super::path_following::PathFollower;
use super::prebake::cover_in;
use super::search::{Path, find_path};
use super::tiles::{NavMesh, keys_near};
use crate::actors::{cover, feet};
use crate::base::ObjectId;
use aeolus_character::{CoverFinder, CoverHeight, CoverSpot};
use glam::{Vec3, Vec3Swizzles};

const ELBOW_ROOM_M: f32 = 1.1;
const NEAREST_THREAT_M: f32 = 3.0;
/// Low cover can be shot over, so high cover counts as this much further.
const HIGH_PENALTY_M: f32 = 4.0;
const MOST_TESTS: usize = 24;
const MOST_SEARCHES: usize = 3;

/// Looks within `within_m` of `near`, and adds the polygons that it looked at to `effort`. It is asked in the world's
/// axes, and answers in the mesh's.
pub fn find_cover(
    mesh: &mut NavMesh,
    id: ObjectId,
    threat: Vec3,
    near: Vec3,
    within_m: f32,
    effort: &mut u32,
) -> Option<(CoverSpot, Path)> {
    let (scene, frame, seen_from) = (mesh.scene, mesh.frame, threat);
    let (threat, near) = (frame.to_local(threat), frame.to_local(near));
    let suits = |spot: &&CoverSpot| {
        let faces_away = (threat - spot.wall).dot(spot.normal) < -0.4 * threat.xz().distance(spot.wall.xz());
        faces_away && spot.feet.distance(near) <= within_m && spot.feet.distance(threat) > NEAREST_THREAT_M
    };
    let mut spots: Vec<CoverSpot> = Vec::new();
    for key in keys_near(near, within_m) {
        let tile = mesh.tile(key);
        spots.extend(tile.cover.get_or_init(|| cover_in(mesh, key, &tile)).iter().filter(suits));
    }
    if spots.is_empty() {
        return None;
    }
    let cost_m =
        |it: &CoverSpot| it.feet.distance(near) + if it.height == CoverHeight::High { HIGH_PENALTY_M } else { 0.0 };
    spots.sort_by(|a, b| cost_m(a).total_cmp(&cost_m(b)));
    let mut followers = scene.entities.query::<(&ObjectId, &PathFollower)>();
    let claims = followers
        .iter()
        .filter(|&(&other, it)| other != id && it.carrier == frame.carrier)
        .filter_map(|(_, it)| Some(it.cover?.feet));
    let taken: Vec<Vec3> = claims.filter(|claim| claim.distance(near) < within_m + ELBOW_ROOM_M).collect();
    let free = spots.into_iter().filter(|spot| taken.iter().all(|claim| claim.distance(spot.feet) > ELBOW_ROOM_M));

    let (from, (size, rules)) = (frame.to_local(feet(scene, id)), cover::rules(scene, Some(id)));
    let mut unreached: Vec<Vec3> = Vec::new();
    for spot in free.take(MOST_TESTS) {
        let is_hopeless = unreached.len() >= MOST_SEARCHES || unreached.iter().any(|it| it.distance(spot.feet) < 2.0);
        if is_hopeless
            || !CoverFinder::hides(&mesh.physics.geometry(), (&size, &rules), &frame.spot_to_world(spot), seen_from)
        {
            continue;
        }
        let path = find_path(mesh, from, spot.feet, Some(2.0 * from.distance(spot.feet) + 8.0)).unwrap_or_default();
        *effort += path.effort;
        if path.is_whole {
            return Some((spot, path));
        }
        unreached.push(spot.feet);
    }
    None
}

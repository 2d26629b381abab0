//! How much walls muffle a sound.

use super::Listener;
use aeolus_core::{Filter, Flags, Geometry};
use glam::Vec3;

/// Sound bends round what is narrower than twice this.
const SPREAD_M: f32 = 1.0;
/// What is this near to a sound is what makes it, or what it stands on.
const OWN_BODY_M: f32 = 0.6;
/// A footstep is heard from over the floor, and not along it.
const LIFT_M: f32 = 0.3;

/// From 0 in the open to 1 behind a wall, for the nearest listener.
pub(super) fn muffle(walls: &dyn Geometry, listeners: &[Listener], source: Vec3) -> f32 {
    let nearest = listeners.iter().min_by(|a, b| a.head.distance(source).total_cmp(&b.head.distance(source)));
    let Some(listener) = nearest else { return 0.0 };
    // A rail's camera may be behind a wall that the player is not, and the reverse.
    match blocked_share(walls, listener.head, source) {
        0.0 => 0.0,
        share => share.min(blocked_share(walls, listener.eye, source)),
    }
}

fn blocked_share(walls: &dyn Geometry, ear: Vec3, source: Vec3) -> f32 {
    // Characters are solid, and no walls.
    let filter = Filter::new(Flags::BLOCKS_CAMERA);
    let is_blocked = |from: Vec3, to: Vec3| {
        let (way, length_m) = (to - from).normalize_and_length();
        length_m > OWN_BODY_M && walls.cast_ray(from, way, length_m - OWN_BODY_M, filter).is_some()
    };
    let source = source + Vec3::Y * LIFT_M;
    if !is_blocked(ear, source) {
        return 0.0;
    }
    let side = (source - ear).cross(Vec3::Y).normalize_or(Vec3::X);
    let ways_round = [side, -side, Vec3::Y].map(|aside| {
        let room_m = walls.cast_ray(ear, aside, SPREAD_M, filter).map_or(SPREAD_M, |hit| 0.9 * hit.distance_m);
        is_blocked(ear + aside * room_m, source + aside * SPREAD_M)
    });
    let share = (1 + ways_round.into_iter().filter(|&it| it).count()) as f32 / (1 + ways_round.len()) as f32;
    share * share * share
}

//! The questions that cameras ask of the world.

use crate::settings::within;
use aeolus_core::{Filter, Geometry, Hit, Nearby};
use glam::Vec3;

/// Each radius is a little less than the one before, so that a cast never starts out touching.
pub(crate) const ANCHOR_RADIUS_M: f32 = 0.25;
pub(crate) const BOOM_RADIUS_M: f32 = 0.22;
pub(crate) const FLIGHT_RADIUS_M: f32 = 0.19;
/// A line of sight is this thick, so that one that grazes an edge counts as blocked.
const SIGHT_RADIUS_M: f32 = 0.02;
/// What is narrower than this may pass between the camera and the subject.
const THIN_M: f32 = 0.36;
/// The most extra room that is kept from a body that is coming closer.
const MOST_WARINESS_M: f32 = 0.25;

#[derive(Clone, Copy)]
pub(crate) struct WorldQuery<'a> {
    pub geometry: &'a dyn Geometry,
    pub filter: Filter,
}

impl WorldQuery<'_> {
    pub fn sweep(&self, from: Vec3, to: Vec3, radius_m: f32) -> Option<Hit> {
        let (direction, length_m) = (to - from).normalize_and_length();
        (length_m > 1e-6).then(|| self.geometry.cast_sphere(from, radius_m, direction, length_m, self.filter))?
    }

    /// How far toward `to` a sphere gets.
    pub fn advance(&self, from: Vec3, to: Vec3, radius_m: f32) -> Vec3 {
        self.sweep(from, to, radius_m).map_or(to, |hit| from.move_towards(to, hit.distance_m))
    }

    /// Whether the camera can fly straight there.
    pub fn is_open(&self, from: Vec3, to: Vec3) -> bool {
        self.sweep(from, to, FLIGHT_RADIUS_M).is_none()
    }

    pub fn blocks_sight(&self, from: Vec3, to: Vec3) -> Option<Hit> {
        self.sweep(from, to, SIGHT_RADIUS_M)
    }

    /// Where the camera ends up that heads for `to` and slides along what it meets. The straight
    /// line to there is open too, since that is what a frame between two updates shows.
    pub fn slide(&self, from: Vec3, to: Vec3) -> Vec3 {
        let mut to = to;
        for _ in 0..2 {
            let Some(hit) = self.sweep(from, to, FLIGHT_RADIUS_M) else { return to };
            let beyond = to - from.move_towards(to, hit.distance_m);
            to -= hit.normal * (beyond.dot(hit.normal) - 0.002);
        }
        self.advance(from, to, FLIGHT_RADIUS_M)
    }

    /// Moves `point` to `radius_m` from everything if it can, crossing nothing. Also returns the
    /// room that it ends up with, which is zero inside a solid.
    pub fn push_out(&self, mut point: Vec3, radius_m: f32, dt_s: f32, buffer: &mut Nearby) -> (Vec3, f32) {
        const PUSHES: usize = 6;
        let mut room_m = radius_m;
        for push in 0..=PUSHES {
            buffer.clear();
            self.geometry.gather(point, Vec3::splat(radius_m + MOST_WARINESS_M), self.filter, buffer);
            if buffer.solids().any(|solid| solid.contains(Vec3::ZERO)) {
                return (point, 0.0);
            }
            let (mut deepest_m, mut way_out) = (1e-3, Vec3::ZERO);
            room_m = radius_m;
            for (distance_m, away, surface) in buffer.distances(Vec3::ZERO) {
                room_m = room_m.min(distance_m);
                // Wariness only has the first say, so that it never pushes the camera into a wall.
                let is_wary = push == 0 && distance_m < radius_m + MOST_WARINESS_M;
                let body = is_wary.then(|| self.geometry.body(surface.body)).flatten();
                let closing_m = body.map_or(0.0, |body| body.velocity_at(point).dot(away) * dt_s * 1.5);
                let depth_m = radius_m + within(closing_m, 0.0, MOST_WARINESS_M, 0.0) - distance_m;
                if depth_m > deepest_m {
                    deepest_m = depth_m;
                    way_out = away;
                }
            }
            if way_out == Vec3::ZERO || push == PUSHES {
                break;
            }
            point = self.advance(point, point + way_out * deepest_m, radius_m * 0.85);
        }
        (point, room_m)
    }

    /// If what a sphere `hit` between `from` and `to` is a pole or a beam, the direction across it.
    pub fn across_thin(&self, from: Vec3, to: Vec3, hit: &Hit, radius_m: f32, up: Vec3) -> Option<Vec3> {
        let (direction, length_m) = (to - from).normalize_and_length();
        // From the further end, so that the rays are nearly parallel.
        let eye = if hit.distance_m > length_m / 2.0 { from } else { to };
        let passes = |offset: Vec3| {
            let (direction, reach_m) = (hit.point + offset - eye).normalize_and_length();
            self.geometry.cast_ray(eye, direction, reach_m + THIN_M, self.filter).is_none()
        };
        let side = direction.cross(up).normalize_or(direction.any_orthonormal_vector());
        let across = [side, side.cross(direction)].into_iter().find(|&across| {
            // Into the obstacle first: that is where a wall fails.
            let inward = across * -across.dot(hit.normal).signum() * THIN_M;
            passes(inward) && passes(-inward)
        })?;
        let past = from + direction * (hit.distance_m + THIN_M + 2.2 * radius_m).min(length_m);
        self.sweep(past, from, radius_m).filter(|back| back.distance_m > 0.0).map(|_| across)
    }
}

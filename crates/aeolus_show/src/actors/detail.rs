//! How often a figure is posed. In between, its last pose is carried along.

use aeolus_sim::Frame;
use glam::Vec3;

/// Up to each distance, in its own heights and through the usual lens, the time between two poses.
const INTERVALS_S: [(f32, f32); 3] = [(12.0, 0.0), (25.0, 1.0 / 31.0), (f32::INFINITY, 1.0 / 16.0)];
/// Its shadow may still be seen.
const UNSEEN_INTERVAL_S: f32 = 1.0 / 8.0;
/// Within this many heights it may be on the screen, or its shadow may, wherever the camera points.
const NEAR_HEIGHTS: f32 = 6.0;
/// The tangent of half the usual field of view, and how many times as far out the corner of a very wide screen is.
const USUAL_LENS: f32 = 0.577;
const WIDEST_CORNER: f32 = 3.8;

#[derive(Clone, Copy)]
pub(super) struct Detail {
    pub interval_s: f32,
    pub plants_feet: bool,
}

impl Detail {
    pub const FULL: Self = Self { interval_s: 0.0, plants_feet: true };

    pub fn of(position: Vec3, height_m: f32, frames: &[&Frame]) -> Self {
        let interval_s = |frame: &&Frame| {
            let shot = &frame.camera.take.shot;
            let (way, lens) = ((position - shot.position) / height_m, (shot.fov_degrees.to_radians() / 2.0).tan());
            let (heights, ahead) = (way.length(), way.dot(shot.forward));
            let is_seen =
                heights < NEAR_HEIGHTS || (way - shot.forward * ahead).length() < 1.0 + WIDEST_CORNER * lens * ahead;
            let seen = INTERVALS_S.iter().find(|(furthest, _)| heights * lens / USUAL_LENS <= *furthest);
            seen.filter(|_| is_seen).map_or(UNSEEN_INTERVAL_S, |it| it.1)
        };
        let interval_s = frames.iter().map(interval_s).fold(f32::MAX, f32::min);
        Self { interval_s, plants_feet: interval_s <= INTERVALS_S[1].1 }
    }
}

//! The ground, as something that gives back the light of the sky.

use crate::surfaces::Surfaces;
use glam::{Vec2, Vec3, Vec4};

const RAYS: u8 = 128;
const REACH_M: f32 = 16.0;
/// Under most roofs.
const HEIGHT_M: f32 = 2.0;
const DEEPEST_M: f32 = 200.0;
const GOLDEN_RADIANS: f32 = 2.4;

/// The mean colour of the ground round a point, multiplied by the share of the land that it covers, and then that share.
pub(crate) fn albedo_round(surfaces: &Surfaces, point: Vec3) -> Vec4 {
    let albedo_at = |ray: u8| {
        // Closer together near the middle, which counts for more.
        let aside = Vec2::from_angle(f32::from(ray) * GOLDEN_RADIANS) * REACH_M * f32::from(ray) / f32::from(RAYS);
        let floors = surfaces.crossings(point + Vec3::new(aside.x, HEIGHT_M, aside.y), Vec3::NEG_Y, DEEPEST_M);
        floors.iter().find(|floor| floor.material().is_opaque()).map_or(Vec4::ZERO, |floor| floor.albedo().extend(1.0))
    };
    (0..RAYS).map(albedo_at).sum::<Vec4>() / f32::from(RAYS)
}

//! The space round a lamp, as a few rays find it.
//!
//! Light that a room's walls give back fills it about evenly, as in an integrating sphere: what they return of the lamp's
//! light, and of that again, is spread over their area. The box round the walls keeps that light in, and also the light
//! of a lamp that has no shadows.

use crate::surfaces::{Crossing, Surfaces};
use glam::{Quat, Vec2, Vec3, Vec3Swizzles};
use std::f32::consts::PI;

const RAYS: usize = 64;
/// What closes a lamp in from this near is its own glass or shade, which a render may well have let light through.
const LARGEST_FITTING_M: f32 = 0.5;
const FITTING_SHARE: f32 = 0.7;
/// A ray that grazes a wall would stand for any area at all.
const LEAST_COSINE: f32 = 0.25;
/// Or a white room would be endlessly bright.
const MOST_ALBEDO: f32 = 0.75;

/// The space round a lamp.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Room {
    /// About +Y, so that the box lies along the walls.
    pub turn: Quat,
    /// The box's lowest and highest corner, from the lamp and along the turned axes.
    pub corners_m: [Vec3; 2],
    /// The radius of a ball with as much area as the lamp shines on.
    pub radius_m: f32,
    /// All the light that comes back, as a multiple of what the lamp would give out if it shone all round.
    pub bounce: Vec3,
    /// Nothing within this distance of the lamp should cast a shadow.
    pub fitting_m: f32,
}

/// Evenly over a sphere.
fn direction(index: usize) -> Vec3 {
    let height = 1.0 - (2 * index + 1) as f32 / RAYS as f32;
    let round = Vec2::from_angle(index as f32 * PI * (3.0 - 5.0_f32.sqrt())) * (1.0 - height * height).sqrt();
    Vec3::new(round.x, height, round.y)
}

impl Room {
    /// `beam` is the share of the lamp's strength that goes each way.
    pub(crate) fn survey(surfaces: &Surfaces, lamp: Vec3, range_m: f32, beam: impl Fn(Vec3) -> f32) -> Self {
        let walls_along = |way: Vec3| {
            let mut walls = surfaces.crossings(lamp, way, range_m);
            walls.retain(|it| it.is_fixed() && it.material().is_opaque());
            walls
        };
        let rays: Vec<(Vec3, Vec<Crossing>)> = (0..RAYS).map(direction).map(|way| (way, walls_along(way))).collect();
        let fitting_m = fitting_m(&rays);
        let is_wall = |it: &&Crossing| it.distance_m > fitting_m;
        let hits: Vec<(Vec3, Option<&Crossing>)> =
            rays.iter().map(|(way, all)| (*way, all.iter().find(is_wall))).collect();

        // Walls at right angles agree once their headings are multiplied by four.
        let headings = hits.iter().filter_map(|(_, hit)| Some((*hit)?.normal().xz()));
        let agreed: Vec2 = headings.map(|it| Vec2::from_angle(4.0 * it.to_angle()) * it.length_squared()).sum();
        let turn = Quat::from_rotation_y(-agreed.to_angle() / 4.0);
        let reach_m = |hit: Option<&Crossing>| hit.map_or(range_m, |hit| hit.distance_m);
        let along_axes = Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
        let along_axes = along_axes.map(|axis| axis * reach_m(walls_along(turn * axis).iter().find(is_wall)));
        let ends = hits.iter().map(|&(way, hit)| turn.inverse() * way * reach_m(hit)).chain(along_axes);
        let corners_m = ends.fold([Vec3::ZERO; 2], |[low, high], end| [low.min(end), high.max(end)]);

        let (mut first, mut kept, mut area_m2) = (Vec3::ZERO, Vec3::ZERO, 0.0);
        for &(way, hit) in &hits {
            let albedo = hit.map_or(Vec3::ZERO, Crossing::albedo);
            let patch_m2 = reach_m(hit).powi(2) / hit.map_or(1.0, |hit| hit.normal().dot(way).abs().max(LEAST_COSINE));
            first += albedo * beam(way);
            kept += albedo * patch_m2;
            area_m2 += patch_m2;
        }
        let kept = (kept / area_m2.max(f32::MIN_POSITIVE)).min(Vec3::splat(MOST_ALBEDO));
        let radius_m = (area_m2 / RAYS as f32).sqrt();
        Self { turn, corners_m, radius_m, bounce: first / RAYS as f32 / (1.0 - kept), fitting_m }
    }

    /// Whether a point, given from the lamp, is in the box or nearly.
    pub(crate) fn holds(&self, from_lamp: Vec3) -> bool {
        let point = self.turn.inverse() * from_lamp;
        point.distance(point.clamp(self.corners_m[0], self.corners_m[1])) < 1.0
    }
}

fn fitting_m(rays: &[(Vec3, Vec<Crossing>)]) -> f32 {
    let is_fitting = |it: &&Crossing| it.distance_m < LARGEST_FITTING_M;
    let outermost = rays.iter().filter_map(|(_, all)| Some(all.iter().rfind(is_fitting)?.distance_m));
    let is_closed_in = outermost.clone().count() as f32 >= FITTING_SHARE * RAYS as f32;
    if is_closed_in { outermost.fold(0.0, f32::max) + 0.01 } else { 0.0 }
}

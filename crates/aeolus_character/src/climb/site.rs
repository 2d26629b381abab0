//! The pieces round a climb, in a frame of their own whose +Y is up, and where a body fits among them.

use super::settings::Rules;
use crate::mover::{BodySize, Piece, Reach, Scene, pieces};
use aeolus_core::{Geometry, Motion, Nearby, Touch};
use glam::{Mat3, Vec3};
use std::cell::Cell;

/// With no more than this many pieces within a few metres, a search never allocates.
const USUAL_PIECES: usize = 8192;
/// An overlap shallower than this is a touch.
pub(super) const GRAZE_M: f32 = 0.005;
/// How far clear a body is put of what it is eased out of.
const SPARE_M: f32 = 0.002;

thread_local! {
    static SCRATCH: Cell<Option<(Vec<Piece>, Nearby)>> = const { Cell::new(None) };
}

pub(super) struct Site<'a> {
    pub scene: Scene<'a>,
    pub rules: &'a Rules,
    origin: Vec3,
    to_world: Mat3,
}

/// Calls `look` with all that is within `across_m` of `origin`, from `heights_m` under and over it.
pub(super) fn survey<R>(
    geometry: &dyn Geometry,
    rules: &Rules,
    origin: Vec3,
    (across_m, [low_m, high_m]): (f32, [f32; 2]),
    look: impl FnOnce(&Site) -> R,
) -> R {
    let fresh = || (Vec::with_capacity(USUAL_PIECES), Nearby::with_capacity(USUAL_PIECES));
    let (mut all, mut buffer) = SCRATCH.take().unwrap_or_else(fresh);
    let to_world = Mat3::from_quat(aeolus_core::level_axes(rules.up));
    let center = origin + rules.up * low_m.midpoint(high_m);
    let half_extents = to_world.abs() * Vec3::new(across_m, (high_m - low_m) / 2.0, across_m);
    all.clear();
    for motion in [Motion::Fixed, Motion::Moving] {
        buffer.clear();
        geometry.gather(center, half_extents, rules.solids().only(motion), &mut buffer);
        let mut last = None;
        all.extend(pieces(&buffer, to_world, center - origin).map(|piece| {
            if motion == Motion::Fixed {
                return piece;
            }
            let weigh = || (piece.body, geometry.body(piece.body).and_then(|it| it.mass_kg).unwrap_or(f32::INFINITY));
            let &mut (_, mass_kg) = last.insert(last.filter(|&(body, _)| body == piece.body).unwrap_or_else(weigh));
            Piece { moves: true, mass_kg, ..piece }
        }));
    }
    let (mass_kg, kick_mass_kg) = (rules.mover.mass_kg, rules.mover.kick_mass_kg);
    let scene =
        Scene { pieces: &all, size: rules.body, lag: 0.0, share: 1.0, fastest_drift: 0.0, mass_kg, kick_mass_kg };
    let seen = look(&Site { scene, rules, origin, to_world });
    SCRATCH.set(Some((all, buffer)));
    seen
}

/// The first piece on a ray, but for other characters.
pub(super) fn cast(scene: &Scene, origin: Vec3, direction: Vec3, reach_m: f32) -> Option<Touch> {
    let touches = scene.touches(origin, direction, reach_m).filter(|(_, piece)| !piece.is_character());
    touches.map(|(touch, _)| touch).min_by(|a, b| a.distance_m.total_cmp(&b.distance_m))
}

impl Site<'_> {
    pub fn point_to_local(&self, point: Vec3) -> Vec3 {
        self.vector_to_local(point - self.origin)
    }

    pub fn point_to_world(&self, point: Vec3) -> Vec3 {
        self.origin + self.to_world * point
    }

    pub fn vector_to_local(&self, vector: Vec3) -> Vec3 {
        self.to_world.mul_transpose_vec3(vector)
    }

    pub fn vector_to_world(&self, vector: Vec3) -> Vec3 {
        self.to_world * vector
    }

    pub fn cast(&self, origin: Vec3, direction: Vec3, reach_m: f32) -> Option<Touch> {
        cast(&self.scene, origin, direction, reach_m)
    }

    pub fn is_free(&self, size: BodySize, feet: Vec3) -> bool {
        Scene { size, ..self.scene }.is_free(feet, GRAZE_M)
    }

    /// Whether a body gets from one place to another in a straight line.
    pub fn is_clear(&self, size: BodySize, from: Vec3, to: Vec3) -> bool {
        // Between two looks this far apart, a slat reaches under 3 mm into a person.
        let looks = (from.distance(to) / (0.25 * size.radius)).ceil().clamp(1.0, 1000.0);
        (1..=looks as u32).all(|look| self.is_free(size, from.lerp(to, look as f32 / looks)))
    }

    /// A free place within `most_m` of `feet`.
    pub fn eased_out(&self, size: BodySize, feet: Vec3, most_m: f32) -> Option<Vec3> {
        let mut place = feet;
        for _ in 0..8 {
            let overlaps = self.scene.pieces.iter().filter_map(|piece| piece.overlap(&size, place, GRAZE_M / 2.0));
            let Some(deepest) = overlaps.max_by(|a, b| a.depth.total_cmp(&b.depth)) else { return Some(place) };
            place += deepest.normal * (deepest.depth + SPARE_M);
            if place.distance(feet) > most_m {
                break;
            }
        }
        None
    }

    /// The nearest free place to `feet` along `normal`, if there is one within `most_m`.
    pub fn backed_off(&self, feet: Vec3, normal: Vec3, most_m: f32) -> Option<Vec3> {
        let is_free = |out_m: f32| self.scene.is_free(feet + normal * out_m, 0.0);
        let stride_m = most_m / 8.0;
        let mut free_m = (0..=8).map(|stride| stride as f32 * stride_m).find(|&out_m| is_free(out_m))?;
        if free_m > 0.0 {
            for share in [0.5, 0.25, 0.125, 0.0625] {
                free_m -= if is_free(free_m - share * stride_m) { share * stride_m } else { 0.0 };
            }
        }
        Some(feet + normal * free_m)
    }

    /// The height of the floor under `above`, if that is within `reach_m` and can be walked on.
    pub fn floor_y(&self, above: Vec3, reach_m: f32) -> Option<f32> {
        let touch = self.cast(above, Vec3::NEG_Y, reach_m)?;
        (touch.normal.y >= self.rules.body.slope_cos).then_some(above.y - touch.distance_m)
    }

    /// Where a body stands on or near the floor under `above`, by the mover's own rule, with that floor under its middle.
    pub fn stand(&self, size: BodySize, above: Vec3, reach_m: f32) -> Option<Vec3> {
        let floor_y = self.floor_y(above, reach_m)?;
        let feet = self.eased_out(size, above.with_y(floor_y), 0.7 * size.radius)?;
        let reach = Reach { rise: GRAZE_M, foothold_y: Some(floor_y), heading: Vec3::ZERO };
        let floor = Scene { size, ..self.scene }.floor(feet, feet.y - 0.3 * size.radius, &reach)?;
        let feet = feet.with_y(floor.rest.feet_y);
        let is_firm = floor.piece.mass_kg >= self.scene.kick_mass_kg && !floor.piece.is_character();
        let is_over_it = self.cast(feet + Vec3::Y * size.radius, Vec3::NEG_Y, 1.7 * size.radius).is_some();
        (is_firm && is_over_it && self.is_free(size, feet)).then_some(feet)
    }
}

//! The pieces round a character at one instant of a step.

use super::piece::{Overlap, Piece};
use super::settings::BodySize;
use crate::sieve::sieve;
use aeolus_core::{Aabb, Touch};
use glam::Vec3;

const ROUNDING_M: f32 = 1e-3;

#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub pieces: &'a [Piece],
    pub size: BodySize,
    /// The share of the step still to come. Moving pieces are that much of their drift back.
    pub lag: f32,
    /// The share of the step that one move covers.
    pub share: f32,
    /// The longest drift of any piece.
    pub fastest_drift: f32,
    pub mass_kg: f32,
    pub kick_mass_kg: f32,
}

impl<'a> Scene<'a> {
    /// How to shift the character so that it meets `piece` as the piece is at this instant.
    #[inline]
    pub fn shift(&self, piece: &Piece) -> Vec3 {
        piece.drift * self.lag
    }

    #[inline]
    pub fn overlap(&self, piece: &Piece, feet: Vec3, least_depth: f32) -> Option<Overlap> {
        let shift = self.shift(piece);
        let overlap = piece.overlap(&self.size, feet + shift, least_depth)?;
        Some(Overlap { point: overlap.point - shift, ..overlap })
    }

    /// At least those pieces that are in a box at this instant.
    #[inline(always)]
    pub fn pieces_in(&self, area: Aabb) -> impl Iterator<Item = &'a Piece> + use<'a> {
        let area = area.grown(Vec3::splat(self.fastest_drift * self.lag.abs() + ROUNDING_M));
        sieve(self.pieces, move |piece| piece.bounds.touches(&area))
    }

    /// The box round a character at `feet`.
    #[inline]
    pub fn bounds_at(&self, feet: Vec3) -> Aabb {
        Aabb::new(feet, feet + Vec3::Y * self.size.height).grown(Vec3::new(self.size.radius, 0.0, self.size.radius))
    }

    pub fn is_free(&self, feet: Vec3, allowed_depth: f32) -> bool {
        let area = self.bounds_at(feet).grown(Vec3::splat((-allowed_depth).max(0.0)));
        self.pieces_in(area).all(|piece| self.overlap(piece, feet, allowed_depth).is_none())
    }

    /// An overlap this deep has all but reached the capsule's axis.
    pub fn buried_depth(&self) -> f32 {
        0.9 * self.size.radius
    }

    /// Every piece on a ray.
    pub fn touches(&self, origin: Vec3, direction: Vec3, reach: f32) -> impl Iterator<Item = (Touch, &'a Piece)> {
        let (scene, end) = (*self, origin + direction * reach);
        let way = Aabb::around([origin, end, end]).grown(Vec3::splat(ROUNDING_M));
        self.pieces_in(way).filter_map(move |piece| {
            let shift = scene.shift(piece);
            if !piece.bounds.touches(&way.translated(shift)) {
                return None;
            }
            let touch = piece.cast_ray(origin + shift, direction)?;
            (touch.distance_m <= reach).then_some((touch, piece))
        })
    }

    /// The first piece on a ray.
    pub fn cast_ray(&self, origin: Vec3, direction: Vec3, reach: f32) -> Option<(Touch, &'a Piece)> {
        self.touches(origin, direction, reach).min_by(|a, b| a.0.distance_m.total_cmp(&b.0.distance_m))
    }
}

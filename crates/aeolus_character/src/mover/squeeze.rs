//! What becomes of a character that a driven body presses against something solid.
//!
//! It slides aside if there is room nearby that it can get to without crossing anything. Otherwise it is crushed, and
//! counts as a point until there is room again. So it is never put on top of what presses it, or beyond a wall.

use super::piece::{Piece, Shape};
use super::scene::Scene;
use super::settings::BodySize;
use super::{Mover, MoverSettings, scene};
use aeolus_core::{BodyId, Filter, Flags, Geometry, Motion, Nearby, Portable, encloses};
use glam::Vec3;
use std::f32::consts::TAU;

/// How far it goes aside at most, in radii, and how fast.
const ASIDE_RADII: f32 = 5.0;
const ASIDE_M_PER_S: f32 = 12.0;
/// The overlap that crushes, in radii.
const CRUSHING_RADII: f32 = 0.15;
/// The largest body that a crushed character is known to be inside.
const LARGEST_PRESS_M: f32 = 50.0;
/// A shallower overlap may be rounding.
const LEAST_PRESS_M: f32 = 0.004;
const ANKLE_M: f32 = 0.02;
/// A crushed character is kept this far ahead of a face that shoves it.
const LEAD_M: f32 = 0.001;

/// The deepest that a driven body pressed into a character who could not give way.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub(super) struct Press {
    pub body: BodyId,
    pub depth_m: f32,
}

impl Mover {
    /// What pressed it against something else in the last step. For a rider who is carried into a roof, that is the roof.
    pub fn pressed_by(&self) -> Option<BodyId> {
        self.press.map(|press| press.body)
    }

    /// Slides aside from `press`, or else is crushed once that is deep enough.
    pub(super) fn give_way(
        &mut self,
        geometry: &(impl Geometry + ?Sized),
        settings: &MoverSettings,
        press: Press,
        dt_s: f32,
    ) {
        if press.depth_m < LEAST_PRESS_M {
            return;
        }
        let size = BodySize::new(settings, self.crouched);
        self.gather_near(geometry, settings, &size, ASIDE_RADII * size.radius, 0.0);
        let frame = &self.surroundings;
        let scene = scene(frame, settings, size);
        let is_crushing = press.depth_m >= CRUSHING_RADII * size.radius;
        // Past the axis, there is no telling which side of it is outside.
        let aside = (press.depth_m < scene.buried_depth()).then(|| scene.way_aside(frame.point_to_local(self.feet)));
        match aside.flatten() {
            Some(offset) => {
                let offset = frame.vector_to_world(if is_crushing {
                    offset
                } else {
                    offset.clamp_length_max(ASIDE_M_PER_S * dt_s)
                });
                self.feet += offset.as_dvec3();
                self.velocity += offset / dt_s;
            }
            None if is_crushing => {
                self.crushed_by = Some(press.body);
                self.momentum = Vec3::ZERO;
                // A fast press is past the axis already.
                self.lie_crushed(geometry, settings, press.body, dt_s);
            }
            None => {}
        }
    }

    /// The step of a character that `body` has crushed.
    pub(super) fn lie_crushed(
        &mut self,
        geometry: &(impl Geometry + ?Sized),
        settings: &MoverSettings,
        body: BodyId,
        dt_s: f32,
    ) {
        let (size, carried) = (BodySize::new(settings, self.crouched), self.ride.offset.unwrap_or_default());
        self.gather_near(geometry, settings, &size, carried.length(), dt_s);
        let frame = &self.surroundings;
        let (scene, feet) = (scene(frame, settings, size), frame.point_to_local(self.feet));
        let shove = scene.shove(feet, frame.vector_to_local(carried));
        let is_near = |piece: &Piece| piece.body == body && scene.overlap(piece, feet + shove, -size.radius).is_some();
        let has_room = self.escape_rest_s <= 0.0 && !scene.pieces.iter().any(is_near);
        let shove = frame.vector_to_world(shove);
        self.feet += shove.as_dvec3();
        self.velocity = (carried + shove) / dt_s;
        self.contacts.clear();
        if has_room {
            let mut nearby = Nearby::default();
            let filter = Filter::new(Flags::SOLID).only(Motion::Moving);
            geometry.gather(self.center(settings).as_vec3(), Vec3::splat(LARGEST_PRESS_M), filter, &mut nearby);
            let mut presses = [Some(body), self.carrier()].into_iter().flatten();
            let is_inside = presses.any(|body| {
                encloses(nearby.triangles().iter().filter(|(_, it)| it.body == body).map(|(it, _)| *it), Vec3::ZERO)
            });
            self.crushed_by = is_inside.then_some(body);
            self.escape_rest_s = 0.25;
        }
    }
}

impl<'a> Scene<'a> {
    /// The shortest level move to a free place that crosses nothing. A floor there counts for more.
    fn way_aside(&self, feet: Vec3) -> Option<Vec3> {
        let BodySize { radius, height, step, .. } = self.size;
        let is_clear = |direction: Vec3, distance: f32| {
            let mut heights = [radius, height / 2.0, height - radius].into_iter();
            heights
                .all(|y| self.touches(feet + Vec3::Y * y, direction, distance).all(|(_, piece)| !self.is_firm(piece)))
        };
        let is_free = |place: Vec3| {
            self.pieces.iter().all(|it| !self.is_firm(it) || self.overlap(it, place, LEAST_PRESS_M / 2.0).is_none())
        };
        let mut over_a_drop = None;
        for ring in 1..=(ASIDE_RADII * 6.0) as u32 {
            let distance = ring as f32 * radius / 6.0;
            for index in 0..24 {
                let (sin, cos) = (index as f32 * TAU / 24.0).portable_sin_cos();
                let direction = Vec3::new(sin, 0.0, cos);
                let place = feet + direction * distance;
                if !is_free(place) || !is_clear(direction, distance) {
                    continue;
                }
                if self.cast_ray(place + Vec3::Y * radius, Vec3::NEG_Y, radius + step).is_some() {
                    return Some(direction * distance);
                }
                over_a_drop = over_a_drop.or(Some(direction * distance));
            }
        }
        over_a_drop
    }

    /// Neither another character nor a light body, which make way.
    fn is_firm(&self, piece: &Piece) -> bool {
        piece.mass_kg >= self.mass_kg && !piece.is_character()
    }

    /// How far the faces that sweep over a point push it. Of two that meet, it stays with the one that is at rest.
    fn shove(&self, feet: Vec3, carried: Vec3) -> Vec3 {
        for (height, only_walls) in [(ANKLE_M, false), (self.size.height / 2.0, true)] {
            let point = feet + Vec3::Y * height;
            let sweep = |piece: &'a Piece| {
                let Shape::Face { front, .. } = piece.shape else { return None };
                let (direction, length) = piece.drift.normalize_and_length();
                // A point that lay exactly on the face counts as in front of it.
                let reach_m = length + LEAD_M / 2.0 * front.dot(direction).signum();
                let touch = piece.cast_ray(point, direction).filter(|touch| touch.distance_m <= reach_m)?;
                (!only_walls || front.y.abs() < self.size.slope_cos).then_some((
                    piece,
                    direction,
                    touch.distance_m + LEAD_M,
                ))
            };
            let is_obeyed = |&(piece, direction, distance): &(&Piece, Vec3, f32)| {
                let is_at_rest = (piece.drift + carried).length() < 0.5 * carried.length();
                let in_the_way = |(_, other): (_, &Piece)| other.body != piece.body && self.is_firm(other);
                is_at_rest || !self.touches(point, direction, distance).any(in_the_way)
            };
            let sweeps = self.pieces.iter().filter(|piece| piece.presses()).filter_map(sweep).filter(is_obeyed);
            if let Some((_, direction, distance)) = sweeps.max_by(|a, b| a.2.total_cmp(&b.2)) {
                return direction * distance;
            }
        }
        Vec3::ZERO
    }
}

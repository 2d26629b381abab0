//! What holds the character up.
//!
//! The capsule rests on the highest piece under it that is within reach. A touch that is level
//! enough always holds. A steep touch, such as the edge of a stair, holds only if it is at most a
//! step above real floor and there is room to get on to it. So stairs need no special move, while
//! steep slopes, skirting boards and the rims of cliffs are never stood on.

use super::piece::{Piece, Rest};
use super::scene::Scene;
use aeolus_core::Aabb;
use glam::Vec3;

/// Slack in heights, for rounding.
pub(crate) const HEIGHT_SLACK_M: f32 = 0.002;

#[derive(Clone, Copy)]
pub(crate) struct Floor<'a> {
    pub rest: Rest,
    pub piece: &'a Piece,
    /// The height of the real floor here, from which the next step up or down is measured.
    pub foothold_y: f32,
}

/// How far up the character can get in one move.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    /// The rise that needs no step: a slope's, or a lift's.
    pub rise: f32,
    /// `None` in the air.
    pub foothold_y: Option<f32>,
    pub heading: Vec3,
}

impl<'a> Scene<'a> {
    /// The floor under `feet`, no lower than `lowest_feet_y`.
    pub fn floor(&self, feet: Vec3, lowest_feet_y: f32, reach: &Reach) -> Option<Floor<'a>> {
        let is_level =
            |piece: &Piece, rest: &Rest| rest.normal.y >= self.size.slope_cos && piece.is_walkable(&self.size);
        let without_step = |rest: &Rest| rest.feet_y <= feet.y + reach.rise;
        let with_step = |piece: &Piece, rest: &Rest| {
            piece.mass_kg >= self.kick_mass_kg && reach.foothold_y.is_some_and(|y| rest.point.y <= self.step_top(y))
        };
        let top_y = feet.y + self.size.radius + self.size.step.max(reach.rise) + reach.rise;

        // Walkable pieces come first: most often they leave no steep one high enough to look at.
        let mut base: Option<Floor> = None;
        let mut any_steep = false;
        let mut lowest_y = lowest_feet_y.min(feet.y) - self.size.step - HEIGHT_SLACK_M;
        let around = Vec3::new(self.size.radius, 0.0, self.size.radius);
        let column_from = |y: f32| Aabb::new(feet.with_y(y), feet.with_y(top_y)).grown(around);
        for piece in self.pieces_in(column_from(lowest_y)).filter(|piece| piece.is_walkable(&self.size)) {
            let Some(rest) = self.rest(piece, feet, lowest_y, top_y) else { continue };
            if !is_level(piece, &rest) {
                any_steep = true;
            } else if without_step(&rest) || with_step(piece, &rest) {
                lowest_y = rest.feet_y;
                base = Some(Floor { rest, piece, foothold_y: rest.point.y });
            }
        }

        let mut best = base;
        let column = column_from(base.map_or(lowest_feet_y, |base| base.rest.feet_y));
        for piece in self.pieces_in(column).filter(|piece| any_steep || !piece.is_walkable(&self.size)) {
            let lowest_y = best.map_or(lowest_feet_y, |best| best.rest.feet_y + 1e-4);
            let Some(rest) = self.rest(piece, feet, lowest_y, top_y).filter(|rest| !is_level(piece, rest)) else {
                continue;
            };
            let climbing = reach.foothold_y.filter(|_| reach.heading.dot(rest.normal) < 0.0 && with_step(piece, &rest));
            let is_kicked = piece.mass_kg < self.kick_mass_kg && rest.feet_y > feet.y + 1e-4;
            let perched = base
                .map(|base| base.foothold_y)
                .filter(|&y| without_step(&rest) && !is_kicked && rest.point.y <= self.step_top(y));
            if let Some(foothold_y) = perched.or(climbing)
                && self.has_room_on(&rest, feet, foothold_y, reach.heading)
            {
                best = Some(Floor { rest, piece, foothold_y });
            }
        }
        best.filter(|best| best.rest.feet_y >= lowest_feet_y)
    }

    /// The highest point that one step from `foothold_y` gets on to.
    pub fn step_top(&self, foothold_y: f32) -> f32 {
        foothold_y + self.size.step + HEIGHT_SLACK_M
    }

    #[inline]
    fn rest(&self, piece: &Piece, feet: Vec3, lowest_feet_y: f32, top_y: f32) -> Option<Rest> {
        let shift = self.shift(piece);
        if piece.bounds.mins().y > top_y + shift.y {
            return None;
        }
        let rest = piece.rest(self.size.radius, feet + shift, lowest_feet_y + shift.y)?;
        Some(Rest { feet_y: rest.feet_y - shift.y, point: rest.point - shift, ..rest })
    }

    /// Whether there is a tread behind a steep touch, or nothing at all, as behind a low rail.
    fn has_room_on(&self, rest: &Rest, feet: Vec3, foothold_y: f32, heading: Vec3) -> bool {
        let radius = self.size.radius;
        let least_tread = radius / 3.0;
        let offset = (rest.point - feet).with_y(0.0);
        let inward = offset.try_normalize().unwrap_or(heading.normalize_or(Vec3::X));
        // High enough to pass over a ramp that starts at the edge.
        let probe_y = self.step_top(foothold_y).max(rest.point.y + least_tread * self.size.slope_tan) + HEIGHT_SLACK_M;
        let above_feet = feet.with_y(probe_y);
        let wall = self.cast_ray(above_feet, inward, offset.length() + radius);
        let room = wall.map_or(radius, |(touch, _)| touch.distance_m - offset.length());
        let is_tread = |depth: f32| {
            let drop = probe_y - rest.point.y + HEIGHT_SLACK_M;
            let under = self.cast_ray(above_feet + offset + inward * depth, Vec3::NEG_Y, drop);
            under.is_none_or(|(touch, _)| touch.normal.y >= self.size.slope_cos)
        };
        room >= least_tread
            && [0.15, 0.5, 0.9].into_iter().any(|share| share * radius < room && is_tread(share * radius))
    }
}

//! Four triangles at a time, in SIMD lanes.

use crate::Triangle;
use crate::simd::Points;
use glam::Vec3;
use wide::f32x4;

/// Covers the rounding by which these tests may differ from a [`Triangle`]'s own.
const MARGIN_M: f32 = 0.005;

/// Four triangles.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Triangles([Points; 3]);

impl Triangles {
    #[inline(always)]
    pub fn of([a, b, c, d]: &[Triangle; 4]) -> Self {
        let corners = |index: usize| Points::of([a.0[index], b.0[index], c.0[index], d.0[index]]);
        Self([corners(0), corners(1), corners(2)])
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> Triangle {
        Triangle([self.0[0].lane(lane), self.0[1].lane(lane), self.0[2].lane(lane)])
    }

    /// A bit for each whose own box touches this one.
    #[inline]
    pub fn touching(&self, mins: Vec3, maxs: Vec3) -> u32 {
        let along = |axis: usize| {
            let [a, b, c] = [self.0[0].0[axis], self.0[1].0[axis], self.0[2].0[axis]];
            a.fast_min(b).fast_min(c).simd_le(f32x4::splat(maxs[axis]))
                & a.fast_max(b).fast_max(c).simd_ge(f32x4::splat(mins[axis]))
        };
        (along(0) & along(1) & along(2)).to_bitmask()
    }

    /// A bit for each that a moving sphere may touch. It surely misses a triangle if, all the while
    /// that it is near the plane, it is outside one edge.
    #[inline]
    pub fn in_the_way(&self, origin: Vec3, radius_m: f32, direction: Vec3, reach_m: f32) -> u32 {
        let [a, b, c] = self.0;
        let origin = Points::splat(origin);
        let direction = Points::splat(direction);
        let (front, radius) = ((b - a).cross(c - a), f32x4::splat(radius_m + MARGIN_M));
        let height = front.dot(origin - a);
        let climb = front.dot(direction);
        let slab = front.dot(front).sqrt() * radius;
        let (one, other) = ((-slab - height) / climb, (slab - height) / climb);
        let enters = one.fast_min(other).fast_max(f32x4::ZERO);
        let leaves = one.fast_max(other).fast_min(f32x4::splat(reach_m));
        let is_outside = |from: Points, to: Points| {
            let inward = front.cross(to - from);
            let approach = inward.dot(direction);
            let deepest = inward.dot(origin - from) + (approach * enters).fast_max(approach * leaves);
            deepest.simd_lt(-inward.dot(inward).sqrt() * radius)
        };
        !(enters.simd_gt(leaves) | is_outside(a, b) | is_outside(b, c) | is_outside(c, a)).to_bitmask() & 0b1111
    }
}

//! The axes of one point, or four triangles at a time, in SIMD lanes.

use crate::Triangle;
use glam::Vec3;
use std::ops::Sub;
use wide::f32x4;

/// Covers the rounding by which these tests may differ from a [`Triangle`]'s own.
const MARGIN_M: f32 = 0.005;

/// The spare lane repeats the last axis, so that it changes no test.
#[inline(always)]
pub(crate) fn lanes(point: Vec3) -> f32x4 {
    f32x4::from([point.x, point.y, point.z, point.z])
}

#[inline(always)]
pub(crate) fn point_of(lanes: &f32x4) -> Vec3 {
    Vec3::from_slice(lanes.as_array())
}

/// The lanes of y, z and x.
#[inline(always)]
pub(crate) fn rolled(lanes: f32x4) -> f32x4 {
    let [x, y, z, _] = lanes.to_array();
    f32x4::from([y, z, x, x])
}

/// Four points.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Points(pub [f32x4; 3]);

impl Points {
    #[inline(always)]
    pub fn splat(point: Vec3) -> Self {
        Self([f32x4::splat(point.x), f32x4::splat(point.y), f32x4::splat(point.z)])
    }

    #[inline(always)]
    pub fn of([a, b, c, d]: [Vec3; 4]) -> Self {
        Self([f32x4::from([a.x, b.x, c.x, d.x]), f32x4::from([a.y, b.y, c.y, d.y]), f32x4::from([a.z, b.z, c.z, d.z])])
    }

    #[inline(always)]
    fn lane(&self, lane: usize) -> Vec3 {
        let [x, y, z] = &self.0;
        Vec3::new(x.as_array()[lane], y.as_array()[lane], z.as_array()[lane])
    }

    #[inline(always)]
    pub fn dot(self, Self([x, y, z]): Self) -> f32x4 {
        self.0[0] * x + self.0[1] * y + self.0[2] * z
    }

    #[inline(always)]
    pub fn cross(self, Self([x, y, z]): Self) -> Self {
        let [a, b, c] = self.0;
        Self([b * z - c * y, c * x - a * z, a * y - b * x])
    }
}

impl Sub for Points {
    type Output = Self;

    #[inline(always)]
    fn sub(self, Self([x, y, z]): Self) -> Self {
        Self([self.0[0] - x, self.0[1] - y, self.0[2] - z])
    }
}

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

/// The lanes whose bits are set, lowest first.
#[inline(always)]
pub(crate) fn lanes_of(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize & 3);
        bits &= bits.wrapping_sub(1);
        lane
    })
}

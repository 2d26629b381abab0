//! The axes of one point, or four points at a time, in SIMD lanes.

use glam::Vec3;
use std::ops::Sub;
use wide::f32x4;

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
    pub fn lane(&self, lane: usize) -> Vec3 {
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

/// The lanes whose bits are set, lowest first.
#[inline(always)]
pub(crate) fn lanes_of(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize & 3);
        bits &= bits.wrapping_sub(1);
        lane
    })
}

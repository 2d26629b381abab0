//! An axis-aligned box in SIMD lanes. A portable program has glam's own SIMD turned off.

use crate::simd::{lanes, point_of};
use glam::Vec3;
use wide::f32x4;

/// A box along the axes, which is quick to test against another.
#[derive(Clone, Copy, Debug)]
pub struct Aabb {
    mins: f32x4,
    maxs: f32x4,
}

impl Aabb {
    /// From its lowest and its highest corner.
    #[inline(always)]
    pub fn new(mins: Vec3, maxs: Vec3) -> Self {
        Self { mins: lanes(mins), maxs: lanes(maxs) }
    }

    /// The least that holds three points.
    #[inline(always)]
    pub fn around([a, b, c]: [Vec3; 3]) -> Self {
        let (a, b, c) = (lanes(a), lanes(b), lanes(c));
        Self { mins: a.fast_min(b).fast_min(c), maxs: a.fast_max(b).fast_max(c) }
    }

    /// The same with a margin on each side.
    #[inline(always)]
    pub fn grown(self, margin: Vec3) -> Self {
        Self { mins: self.mins - lanes(margin), maxs: self.maxs + lanes(margin) }
    }

    /// The same, moved.
    #[inline(always)]
    pub fn translated(self, offset: Vec3) -> Self {
        Self { mins: self.mins + lanes(offset), maxs: self.maxs + lanes(offset) }
    }

    /// Its lowest corner.
    #[inline(always)]
    pub fn mins(&self) -> Vec3 {
        point_of(&self.mins)
    }

    /// Its highest corner.
    #[inline(always)]
    pub fn maxs(&self) -> Vec3 {
        point_of(&self.maxs)
    }

    /// Whether the two have a point in common.
    #[inline(always)]
    pub fn touches(&self, other: &Self) -> bool {
        (self.mins.simd_le(other.maxs) & self.maxs.simd_ge(other.mins)).all()
    }
}

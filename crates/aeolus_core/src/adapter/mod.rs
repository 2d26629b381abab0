//! Parts for implementing [`Geometry`](crate::Geometry) on a physics engine, as the Rapier and Avian adapters do.
//!
//! 1. Make a [`Sink`]: a [`Gatherer`] for `gather`, or a [`SphereCast`] for `cast_sphere`.
//! 2. Ask the engine's broad phase for the colliders in the sink's [`Region`].
//! 3. Hand the sink each one's pieces. For parry's shapes, [`visit_parry_shapes`](crate::visit_parry_shapes) does that.

mod parry;
mod sinks;

pub use sinks::{Gatherer, SphereCast};

use crate::simd::{lanes, rolled};
use crate::{Capsule, Portable, Pose, Surface, Triangle};
use glam::{Mat3, Vec3};

const ROUND_SIDES: usize = 24;

/// A box that moves along a segment, from `center - half_sweep` to `center + half_sweep`.
#[derive(Clone, Copy, Debug)]
pub struct Region {
    /// The middle of the box, halfway along.
    pub center: Vec3,
    /// Half the size of the box.
    pub half_extents: Vec3,
    /// Zero for a box that stays put.
    pub half_sweep: Vec3,
}

impl Region {
    /// The same region, moved.
    pub fn translated(self, offset: Vec3) -> Self {
        Self { center: self.center + offset, ..self }
    }

    /// Tells whether it touches the box between two corners. The separating axes are the box's three, and their cross
    /// products with the sweep.
    #[inline(always)]
    pub fn touch_test(&self) -> impl Fn(Vec3, Vec3) -> bool + Copy + use<> {
        let (center, half_extents, sweep) = (lanes(self.center), lanes(self.half_extents), lanes(self.half_sweep));
        let (is_still, next_sweep, length) = (self.half_sweep == Vec3::ZERO, rolled(sweep), sweep.abs());
        let next_length = rolled(length);
        #[inline(always)]
        move |mins, maxs| {
            let (mins, maxs) = (lanes(mins), lanes(maxs));
            let (reach, offset) = ((maxs - mins) * 0.5 + half_extents, (maxs + mins) * 0.5 - center);
            if is_still {
                return offset.abs().simd_le(reach).all();
            }
            let aside = offset * next_sweep - rolled(offset) * sweep;
            let across = reach * next_length + rolled(reach) * length;
            (offset.abs().simd_le(reach + length) & aside.abs().simd_le(across)).all()
        }
    }

    /// Whether all of it is well behind the plane through `point`.
    #[inline]
    pub fn is_behind(&self, point: Vec3, normal: Vec3) -> bool {
        // The corners of a hull's face are not quite in one plane.
        const SLACK_M: f32 = 0.1;
        normal.dot(point - self.center)
            > normal.abs().dot(self.half_extents) + normal.dot(self.half_sweep).abs() + SLACK_M
    }

    /// A region that holds this one, in the axes of something at `pose`.
    pub fn in_frame_of(self, pose: Pose) -> Self {
        let inverse = Mat3::from_quat(pose.rotation.inverse());
        Self {
            center: inverse * (self.center - pose.position),
            half_extents: inverse.abs() * self.half_extents,
            half_sweep: inverse * self.half_sweep,
        }
    }

    /// The lowest and the highest corner of all that it sweeps.
    pub fn bounds(self) -> [Vec3; 2] {
        let half = self.half_extents + self.half_sweep.abs();
        [self.center - half, self.center + half]
    }
}

/// Takes the pieces that lie in its region, relative to the origin of the query.
pub trait Sink {
    /// Where it looks.
    fn region(&self) -> Region;
    /// Takes a triangle of a mesh.
    fn triangle(&mut self, triangle: Triangle, surface: Surface);
    /// Takes a capsule or a sphere.
    fn capsule(&mut self, capsule: Capsule, surface: Surface);
    /// Takes all the faces of a convex shape, wound anticlockwise as seen from outside.
    fn convex(&mut self, faces: impl Iterator<Item = Triangle>, surface: Surface);
}

/// The twelve triangles of the box between two corners.
pub fn box_faces([mins, maxs]: [Vec3; 2]) -> impl Iterator<Item = [Vec3; 3]> {
    // Bits 0, 1 and 2 of a corner choose the high end of x, y and z.
    const QUADS: [[u8; 4]; 6] = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    let corner =
        move |bits: u8| Vec3::select(glam::BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0), maxs, mins);
    QUADS.into_iter().flat_map(move |quad| {
        let [a, b, c, d] = quad.map(corner);
        [[a, b, c], [a, c, d]]
    })
}

/// A block of the half-space under `normal` that is wider and deeper than `region`.
pub fn half_space_faces(normal: Vec3, region: Region) -> impl Iterator<Item = [Vec3; 3]> {
    let [mins, maxs] = region.bounds();
    let size = mins.distance(maxs) + normal.dot(region.center).abs();
    let (turn, top) = (crate::level_axes(normal), region.center.reject_from(normal));
    box_faces([Vec3::splat(-size), Vec3::new(size, 0.0, size)]).map(move |corners| corners.map(|at| turn * at + top))
}

/// A cylinder or a cone along y that fills `bounds`, its top `top_scale` times as wide as its base.
pub fn round_faces([mins, maxs]: [Vec3; 2], top_scale: f32) -> impl Iterator<Item = [Vec3; 3]> {
    let Vec3 { x: radius, y: half_height, .. } = (maxs - mins) / 2.0;
    let rim = move |side: usize| {
        let (sin, cos) = ((side % ROUND_SIDES) as f32 * std::f32::consts::TAU / ROUND_SIDES as f32).portable_sin_cos();
        Vec3::new(sin, 0.0, cos) * radius
    };
    let top = Vec3::Y * half_height;
    (0..ROUND_SIDES).flat_map(move |side| {
        let [a, b] = [rim(side), rim(side + 1)];
        let [low_a, low_b, high_a, high_b] = [a - top, b - top, a * top_scale + top, b * top_scale + top];
        [[low_a, low_b, high_b], [low_a, high_b, high_a], [top, high_a, high_b], [-top, low_b, low_a]]
    })
}

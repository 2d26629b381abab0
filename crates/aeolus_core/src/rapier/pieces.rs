//! Breaks every kind of parry shape into triangles, capsules and convex shapes.

use crate::{Capsule, Pose, Surface, Triangle};
use glam::{Mat3, Vec3};
use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::parry::shape::{ConvexPolyhedron, Shape, TypedShape};

const ROUND_SIDES: usize = 24;

/// A box that moves along a segment, from `center - half_sweep` to `center + half_sweep`.
#[derive(Clone, Copy)]
pub(super) struct Region {
    pub center: Vec3,
    pub half_extents: Vec3,
    pub half_sweep: Vec3,
}

impl Region {
    pub fn translated(self, offset: Vec3) -> Self {
        Self { center: self.center + offset, ..self }
    }

    /// Separating axes: the three of the box, and their cross products with the sweep.
    #[inline]
    pub fn touches(&self, mins: Vec3, maxs: Vec3) -> bool {
        use glam::{Vec3A, Vec3Swizzles};
        let (mins, maxs) = (Vec3A::from(mins), Vec3A::from(maxs));
        let reach = (maxs - mins) * 0.5 + Vec3A::from(self.half_extents);
        let offset = (maxs + mins) * 0.5 - Vec3A::from(self.center);
        let sweep = Vec3A::from(self.half_sweep);
        let across = reach.yzx() * sweep.abs().zxy() + reach.zxy() * sweep.abs().yzx();
        (offset.abs().cmple(reach + sweep.abs()) & offset.cross(sweep).abs().cmple(across)).all()
    }

    fn in_frame_of(self, pose: Pose) -> Self {
        let inverse = Mat3::from_quat(pose.rotation.inverse());
        Self {
            center: inverse * (self.center - pose.position),
            half_extents: inverse.abs() * self.half_extents,
            half_sweep: inverse * self.half_sweep,
        }
    }

    fn bounds(self) -> Aabb {
        Aabb::from_half_extents(self.center, self.half_extents + self.half_sweep.abs())
    }
}

/// Takes the pieces that lie in its region.
pub(super) trait Sink {
    fn region(&self) -> Region;
    fn triangle(&mut self, triangle: Triangle, surface: Surface);
    fn capsule(&mut self, capsule: Capsule, surface: Surface);
    fn convex(&mut self, faces: impl Iterator<Item = Triangle>, surface: Surface);
}

pub(super) fn visit(shape: &dyn Shape, pose: Pose, surface: Surface, sink: &mut impl Sink) {
    let region = sink.region().in_frame_of(pose);
    let rotation = Mat3::from_quat(pose.rotation);
    let place = |point: Vec3| rotation * point + pose.position;
    let face = |corners: [Vec3; 3]| Triangle(corners.map(place));
    let capsule = |a, b, radius_m| Capsule { ends: [place(a), place(b)], radius_m };
    match shape.as_typed_shape() {
        TypedShape::TriMesh(mesh) => {
            for index in mesh.bvh().leaves(|node| region.touches(node.mins(), node.maxs())) {
                sink.triangle(face(*mesh.triangle(index).vertices()), surface);
            }
        }
        TypedShape::HeightField(field) => {
            field.map_elements_in_local_aabb(&region.bounds(), &mut |_, triangle| {
                sink.triangle(face(*triangle.vertices()), surface);
            });
        }
        TypedShape::Compound(compound) => {
            for index in compound.bvh().leaves(|node| region.touches(node.mins(), node.maxs())) {
                let (offset, part) = &compound.shapes()[index as usize];
                let part_pose = Pose::new(place(offset.translation), pose.rotation * offset.rotation);
                visit(&**part, part_pose, surface, sink);
            }
        }
        TypedShape::Voxels(voxels) => {
            let near = voxels.voxels_intersecting_local_aabb(&region.bounds());
            for voxel in near.filter(|voxel| !voxel.state.is_empty()) {
                sink.convex(box_faces(voxels.voxel_aabb(voxel.grid_coords)).map(face), surface);
            }
        }
        TypedShape::Polyline(line) => {
            for index in line.bvh().leaves(|node| region.touches(node.mins(), node.maxs())) {
                let segment = line.segment(index);
                sink.capsule(capsule(segment.a, segment.b, 0.0), surface);
            }
        }
        TypedShape::HalfSpace(half) => {
            // A block of it that is wider and deeper than the region.
            let size = region.bounds().extents().length() + half.normal.dot(region.center).abs();
            let block = Aabb::new(Vec3::splat(-size), Vec3::new(size, 0.0, size));
            let (turn, top) = (crate::level_axes(half.normal), region.center.reject_from(half.normal));
            sink.convex(box_faces(block).map(|corners| face(corners.map(|at| turn * at + top))), surface);
        }
        TypedShape::Triangle(triangle) => sink.triangle(face(*triangle.vertices()), surface),
        TypedShape::RoundTriangle(round) => sink.triangle(face(*round.inner_shape.vertices()), surface),
        TypedShape::Ball(ball) => sink.capsule(capsule(Vec3::ZERO, Vec3::ZERO, ball.radius), surface),
        TypedShape::Capsule(it) => sink.capsule(capsule(it.segment.a, it.segment.b, it.radius), surface),
        TypedShape::Segment(it) => sink.capsule(capsule(it.a, it.b, 0.0), surface),
        TypedShape::ConvexPolyhedron(hull) => sink.convex(hull_faces(hull).map(face), surface),
        TypedShape::RoundConvexPolyhedron(round) => {
            let inner = round.inner_shape.compute_local_aabb();
            let growth = 1.0 + round.border_radius / inner.half_extents().max(Vec3::splat(1e-4));
            let grow = |at: Vec3| inner.center() + (at - inner.center()) * growth;
            sink.convex(hull_faces(&round.inner_shape).map(|corners| face(corners.map(grow))), surface);
        }
        TypedShape::Cylinder(_) | TypedShape::RoundCylinder(_) => {
            sink.convex(round_faces(shape.compute_local_aabb(), 1.0).map(face), surface);
        }
        TypedShape::Cone(_) | TypedShape::RoundCone(_) => {
            sink.convex(round_faces(shape.compute_local_aabb(), 0.0).map(face), surface);
        }
        TypedShape::Cuboid(_) | TypedShape::RoundCuboid(_) | TypedShape::Custom(_) => {
            sink.convex(box_faces(shape.compute_local_aabb()).map(face), surface);
        }
    }
}

fn box_faces(bounds: Aabb) -> impl Iterator<Item = [Vec3; 3]> {
    // Bits 0, 1 and 2 of a corner choose the high end of x, y and z.
    const QUADS: [[u8; 4]; 6] = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    let corner = move |bits: u8| {
        Vec3::select(glam::BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0), bounds.maxs, bounds.mins)
    };
    QUADS.into_iter().flat_map(move |quad| {
        let [a, b, c, d] = quad.map(corner);
        [[a, b, c], [a, c, d]]
    })
}

fn hull_faces(hull: &ConvexPolyhedron) -> impl Iterator<Item = [Vec3; 3]> {
    hull.faces().iter().flat_map(move |face| {
        let first = face.first_vertex_or_edge as usize;
        let ring = &hull.vertices_adj_to_face()[first..][..face.num_vertices_or_edges as usize];
        let corner = move |index: usize| hull.points()[ring[index] as usize];
        (2..ring.len()).map(move |index| [corner(0), corner(index - 1), corner(index)])
    })
}

/// A cylinder or a cone along y that fills `bounds`, its top `top_scale` times as wide as its base.
fn round_faces(bounds: Aabb, top_scale: f32) -> impl Iterator<Item = [Vec3; 3]> {
    let Vec3 { x: radius, y: half_height, .. } = bounds.half_extents();
    let rim = move |side: usize| {
        let (sin, cos) = ((side % ROUND_SIDES) as f32 * std::f32::consts::TAU / ROUND_SIDES as f32).sin_cos();
        Vec3::new(sin, 0.0, cos) * radius
    };
    let top = Vec3::Y * half_height;
    (0..ROUND_SIDES).flat_map(move |side| {
        let [a, b] = [rim(side), rim(side + 1)];
        let [low_a, low_b, high_a, high_b] = [a - top, b - top, a * top_scale + top, b * top_scale + top];
        [[low_a, low_b, high_b], [low_a, high_b, high_a], [top, high_a, high_b], [-top, low_b, low_a]]
    })
}

//! [`Geometry`] for plain triangles, with no physics engine.

mod bvh;

use crate::adapter::{Region, box_faces};
use crate::{Body, BodyId, Filter, Flags, Geometry, Hit, Motion, Nearby, Pose, Surface, Touch, Triangle};
use bvh::Bvh;
use glam::{Mat3, Vec3};
use std::sync::Arc;

/// Triangles, sorted for queries. A clone shares them. Those with no area or with a NaN are left out.
#[derive(Clone, Debug)]
pub struct TriangleMesh(Arc<Bvh>);

impl TriangleMesh {
    /// A box round its origin.
    pub fn cuboid(size_m: Vec3) -> Self {
        box_faces([size_m / -2.0, size_m / 2.0]).map(Triangle).collect()
    }
}

impl FromIterator<Triangle> for TriangleMesh {
    fn from_iter<I: IntoIterator<Item = Triangle>>(triangles: I) -> Self {
        Self(Arc::new(Bvh::new(triangles.into_iter().filter(|it| it.normal().is_some()).collect())))
    }
}

/// A world of triangle meshes. It simulates nothing: the game says where its bodies are.
///
/// A query tries every body in turn, so join fixed scenery into a few meshes.
///
/// ```
/// use aeolus_core::{Body, Filter, Flags, Geometry, MeshGeometry, Pose, TriangleMesh, glam::Vec3};
///
/// let mut world = MeshGeometry::default();
/// world.add_fixed(TriangleMesh::cuboid(Vec3::new(50.0, 1.0, 50.0)), Pose::default(), Flags::all());
/// let lift = world.add_moving(TriangleMesh::cuboid(Vec3::splat(2.0)), Body::default(), Flags::all());
///
/// let pose = Pose { position: Vec3::Y * 3.0, ..Pose::default() };
/// world.set_body(lift, Body { pose, velocity: Vec3::Y, ..Body::default() });
/// let hit = world.cast_ray(Vec3::Y * 9.0, Vec3::NEG_Y, 20.0, Filter::new(Flags::SOLID)).unwrap();
/// assert_eq!((hit.surface.body, hit.distance_m), (lift, 5.0));
/// ```
#[derive(Clone, Debug, Default)]
pub struct MeshGeometry {
    /// In the order of their ids.
    placed: Vec<Placed>,
    added: u64,
    fixed_revision: u64,
}

#[derive(Clone, Debug)]
struct Placed {
    mesh: TriangleMesh,
    body: Body,
    rotation: Mat3,
    surface: Surface,
    motion: Motion,
}

impl Placed {
    fn relative_to(&self, origin: Vec3, Triangle([a, b, c]): Triangle) -> Triangle {
        let offset = self.body.pose.position - origin;
        Triangle([self.rotation * a + offset, self.rotation * b + offset, self.rotation * c + offset])
    }
}

impl MeshGeometry {
    /// Adds scenery.
    pub fn add_fixed(&mut self, mesh: TriangleMesh, pose: Pose, flags: Flags) -> BodyId {
        self.add(mesh, Body { pose, center_of_mass: pose.position, ..Body::default() }, flags, Motion::Fixed)
    }

    /// Adds a platform, a door or a crate.
    pub fn add_moving(&mut self, mesh: TriangleMesh, body: Body, flags: Flags) -> BodyId {
        self.add(mesh, body, flags, Motion::Moving)
    }

    /// Says where a body is now, and how it moves. One that is gone, or a pose with a NaN, is ignored.
    pub fn set_body(&mut self, id: BodyId, body: Body) {
        if let Some(index) = self.index(id).filter(|_| body.pose.position.is_finite() && body.pose.rotation.is_finite())
        {
            let placed = &mut self.placed[index];
            placed.body = body;
            placed.rotation = Mat3::from_quat(body.pose.rotation);
            self.fixed_revision += u64::from(placed.motion == Motion::Fixed);
        }
    }

    /// Takes a body away.
    pub fn remove(&mut self, id: BodyId) {
        if let Some(index) = self.index(id) {
            self.fixed_revision += u64::from(self.placed.remove(index).motion == Motion::Fixed);
        }
    }

    fn add(&mut self, mesh: TriangleMesh, body: Body, flags: Flags, motion: Motion) -> BodyId {
        let surface = Surface { body: BodyId(self.added), flags };
        self.placed.push(Placed { mesh, body: Body::default(), rotation: Mat3::IDENTITY, surface, motion });
        self.added += 1;
        self.set_body(surface.body, body);
        surface.body
    }

    fn index(&self, id: BodyId) -> Option<usize> {
        self.placed.binary_search_by_key(&id, |placed| placed.surface.body).ok()
    }

    fn seen(&self, filter: Filter) -> impl Iterator<Item = &Placed> {
        self.placed.iter().filter(move |placed| filter.accepts(placed.surface, placed.motion))
    }

    /// `touch` is given each triangle relative to the origin.
    fn cast(
        &self,
        (origin, radius_m, direction, mut reach_m): (Vec3, f32, Vec3, f32),
        filter: Filter,
        touch: impl Fn(Triangle) -> Option<Touch>,
    ) -> Option<Hit> {
        let mut nearest = None;
        for placed in self.seen(filter) {
            let [from, along] =
                [origin - placed.body.pose.position, direction].map(|it| placed.rotation.mul_transpose_vec3(it));
            placed.mesh.0.along(from, radius_m, along, reach_m.min(1e6), |triangle| {
                if let Some(touch) = touch(placed.relative_to(origin, triangle)).filter(|it| it.distance_m <= reach_m) {
                    reach_m = touch.distance_m;
                    nearest = Some((touch, placed.surface));
                }
                reach_m.min(1e6)
            });
        }
        nearest.map(|(touch, surface)| touch.hit(origin, radius_m, direction, surface))
    }
}

impl FromIterator<Triangle> for MeshGeometry {
    /// One fixed mesh, with all flags set.
    fn from_iter<I: IntoIterator<Item = Triangle>>(triangles: I) -> Self {
        let mut world = Self::default();
        world.add_fixed(triangles.into_iter().collect(), Pose::default(), Flags::all());
        world
    }
}

impl Geometry for MeshGeometry {
    fn cast_ray(&self, origin: Vec3, direction: Vec3, reach_m: f32, filter: Filter) -> Option<Hit> {
        self.cast((origin, 0.0, direction, reach_m), filter, |triangle| triangle.cast_ray(Vec3::ZERO, direction))
    }

    fn cast_sphere(&self, origin: Vec3, radius_m: f32, direction: Vec3, reach_m: f32, filter: Filter) -> Option<Hit> {
        self.cast((origin, radius_m, direction, reach_m), filter, |it| it.cast_sphere(Vec3::ZERO, radius_m, direction))
    }

    fn gather(&self, origin: Vec3, half_extents_m: Vec3, filter: Filter, out: &mut Nearby) {
        let region = Region { center: origin, half_extents: half_extents_m, half_sweep: Vec3::ZERO };
        for placed in self.seen(filter) {
            let take = |triangle| out.push_triangle(placed.relative_to(origin, triangle), placed.surface);
            placed.mesh.0.touching(region.in_frame_of(placed.body.pose).bounds(), take);
        }
    }

    fn body(&self, id: BodyId) -> Option<Body> {
        Some(self.placed[self.index(id)?].body)
    }

    fn fixed_revision(&self) -> Option<u64> {
        Some(self.fixed_revision)
    }
}

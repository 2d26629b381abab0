//! Lets one suite of tests run on every `Geometry`. A scene is built and simulated in Rapier, and copied
//! after each step into whichever adapter the libraries are to see it through.

use aeolus_core::glam::Vec3;
use aeolus_core::{
    Body, BodyId, Filter, Flags, Geometry, Hit, MeshGeometry, Nearby, Pose, RapierGeometry, Triangle, TriangleMesh,
};
use rapier3d::parry::shape::TypedShape;
use rapier3d::prelude::{Collider, ColliderHandle, PhysicsWorld, RigidBodyHandle};
use std::collections::HashMap;
use std::ops::{Deref, DerefMut};

/// One way to see a scene.
pub trait Adapter {
    /// Takes over what has changed.
    fn mirror(&mut self, world: &PhysicsWorld);
    /// Calls `question` once.
    fn ask(&self, world: &PhysicsWorld, question: &mut dyn FnMut(&dyn Geometry));
    /// The body that an id stands for.
    fn body_handle(&self, world: &PhysicsWorld, id: BodyId) -> Option<RigidBodyHandle>;
}

/// Makes an adapter.
#[derive(Clone, Copy, Debug)]
pub struct AdapterKind {
    /// For messages.
    pub name: &'static str,
    /// With an empty world.
    pub make: fn() -> Box<dyn Adapter>,
    /// Whether it has convex shapes, and not only meshes.
    pub has_solids: bool,
    /// It is given one in so many of a scene's variants.
    pub thinning: usize,
}

/// Rapier itself.
pub const RAPIER: AdapterKind =
    AdapterKind { name: "Rapier", make: || Box::new(Direct(0)), has_solids: true, thinning: 1 };
/// Plain triangles.
pub const MESH: AdapterKind =
    AdapterKind { name: "mesh", make: || Box::<Meshes>::default(), has_solids: false, thinning: 1 };

/// A Rapier world that is a [`Geometry`] by way of an adapter.
pub struct TestWorld {
    physics: PhysicsWorld,
    adapter: Box<dyn Adapter>,
}

impl TestWorld {
    /// With nothing in it.
    pub fn new(kind: AdapterKind) -> Self {
        Self { physics: PhysicsWorld::new(), adapter: (kind.make)() }
    }

    /// Steps the bodies, and lets the adapter see all that is new.
    pub fn step(&mut self) {
        self.physics.step();
        self.adapter.mirror(&self.physics);
    }

    /// Gives a push that a mover asked for.
    pub fn push(&mut self, push: &aeolus_character::Impulse) {
        let body = self.adapter.body_handle(&self.physics, push.body).unwrap();
        self.physics.bodies[body].apply_impulse_at_point(push.impulse_n_s, push.point, true);
    }

    fn ask<R: Default>(&self, mut question: impl FnMut(&dyn Geometry) -> R) -> R {
        let mut answer = R::default();
        self.adapter.ask(&self.physics, &mut |geometry| answer = question(geometry));
        answer
    }
}

impl Deref for TestWorld {
    type Target = PhysicsWorld;

    fn deref(&self) -> &PhysicsWorld {
        &self.physics
    }
}

impl DerefMut for TestWorld {
    fn deref_mut(&mut self) -> &mut PhysicsWorld {
        &mut self.physics
    }
}

impl Geometry for TestWorld {
    fn cast_ray(&self, origin: Vec3, direction: Vec3, reach_m: f32, filter: Filter) -> Option<Hit> {
        self.ask(|it| it.cast_ray(origin, direction, reach_m, filter))
    }

    fn cast_sphere(&self, origin: Vec3, radius_m: f32, direction: Vec3, reach_m: f32, filter: Filter) -> Option<Hit> {
        self.ask(|it| it.cast_sphere(origin, radius_m, direction, reach_m, filter))
    }

    fn gather(&self, origin: Vec3, half_extents_m: Vec3, filter: Filter, out: &mut Nearby) {
        self.ask(|it| it.gather(origin, half_extents_m, filter, out));
    }

    fn body(&self, id: BodyId) -> Option<Body> {
        self.ask(|it| it.body(id))
    }

    fn fixed_revision(&self) -> Option<u64> {
        self.ask(|it| it.fixed_revision())
    }
}

/// Tests only ever add fixed colliders, so their number serves as a revision.
struct Direct(u64);

impl Adapter for Direct {
    fn mirror(&mut self, world: &PhysicsWorld) {
        self.0 = (world.colliders.len() - world.bodies.len()) as u64;
    }

    fn ask(&self, world: &PhysicsWorld, question: &mut dyn FnMut(&dyn Geometry)) {
        question(&RapierGeometry::new(world).with_fixed_revision(self.0));
    }

    fn body_handle(&self, _: &PhysicsWorld, id: BodyId) -> Option<RigidBodyHandle> {
        RapierGeometry::body_handle(id)
    }
}

#[derive(Default)]
struct Meshes {
    geometry: MeshGeometry,
    ids: HashMap<ColliderHandle, BodyId>,
}

/// Where a collider is.
pub fn pose_of(collider: &Collider) -> Pose {
    Pose::new(collider.translation(), collider.rotation())
}

fn mesh_of(collider: &Collider) -> TriangleMesh {
    let (points, faces) = match collider.shape().as_typed_shape() {
        TypedShape::TriMesh(mesh) => (mesh.vertices().to_vec(), mesh.indices().to_vec()),
        TypedShape::Cuboid(it) => it.to_trimesh(),
        TypedShape::Ball(it) => it.to_trimesh(48, 24),
        TypedShape::Capsule(it) => it.to_trimesh(64, 48),
        // Parry winds this one inside out, which would make it a room.
        TypedShape::Cylinder(it) => {
            let (points, faces) = it.to_trimesh(24);
            let is_outward = |face: [u32; 3]| {
                let [a, b, c] = face.map(|index| points[index as usize]);
                (b - a).cross(c - a).dot(a) > 0.0
            };
            let faces =
                faces.into_iter().map(|[a, b, c]| if is_outward([a, b, c]) { [a, b, c] } else { [a, c, b] }).collect();
            (points, faces)
        }
        TypedShape::ConvexPolyhedron(it) => it.to_trimesh(),
        _ => unimplemented!("no test has this shape"),
    };
    faces.into_iter().map(|face| Triangle(face.map(|index| points[index as usize]))).collect()
}

impl Adapter for Meshes {
    fn mirror(&mut self, world: &PhysicsWorld) {
        let geometry = &mut self.geometry;
        self.ids.extract_if(|&handle, _| !world.colliders.contains(handle)).for_each(|(_, id)| geometry.remove(id));
        for (handle, collider) in world.colliders.iter() {
            let body =
                collider.parent().and_then(|body| RapierGeometry::new(world).body(RapierGeometry::body_id(body)));
            let id = *self.ids.entry(handle).or_insert_with(|| match body {
                Some(body) => geometry.add_moving(mesh_of(collider), body, Flags::all()),
                None => geometry.add_fixed(mesh_of(collider), pose_of(collider), Flags::all()),
            });
            if let Some(body) = body {
                geometry.set_body(id, body);
            }
        }
    }

    fn ask(&self, _: &PhysicsWorld, question: &mut dyn FnMut(&dyn Geometry)) {
        question(&self.geometry);
    }

    fn body_handle(&self, world: &PhysicsWorld, id: BodyId) -> Option<RigidBodyHandle> {
        let (&collider, _) = self.ids.iter().find(|&(_, &known)| known == id)?;
        world.colliders[collider].parent()
    }
}

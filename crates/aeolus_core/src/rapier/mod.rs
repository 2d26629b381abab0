//! [`Geometry`] for a Rapier world.

mod ray;

pub use ray::cast_rapier_ray;

use crate::adapter::{Gatherer, Sink, SphereCast};
use crate::{Body, BodyId, Filter, Flags, Geometry, Hit, Motion, Nearby, Pose, Surface};
use glam::Vec3;
use rapier3d::parry::query::DefaultQueryDispatcher;
use rapier3d::prelude::{
    BroadPhaseBvh, Collider, ColliderHandle, ColliderSet, InteractionGroups, PhysicsWorld, QueryFilter, QueryPipeline,
    RigidBodyHandle, RigidBodySet,
};

crate::visit_parry_shapes!(rapier3d::parry);

/// Marks the id of a collider that has no rigid body.
const LONE_COLLIDER: u64 = 1 << 63;

/// A Rapier world as [`Geometry`]. It only borrows, so make one whenever it is needed.
///
/// Like Rapier's own queries, it sees a new collider after the next step, and it skips sensors.
/// Cylinders and cones are gathered as 24-sided shapes, and rounded shapes with sharp corners.
#[derive(Clone, Copy)]
pub struct RapierGeometry<'a> {
    broad_phase: &'a BroadPhaseBvh,
    bodies: &'a RigidBodySet,
    colliders: &'a ColliderSet,
    groups: InteractionGroups,
    flags_of: fn(&Collider) -> Flags,
    fixed_revision: Option<u64>,
}

impl<'a> RapierGeometry<'a> {
    /// Sees every collider of `world`, with all flags set.
    pub fn new(world: &'a PhysicsWorld) -> Self {
        Self::from_sets(&world.broad_phase, &world.bodies, &world.colliders)
    }

    /// The same, for a game that keeps these apart.
    pub fn from_sets(broad_phase: &'a BroadPhaseBvh, bodies: &'a RigidBodySet, colliders: &'a ColliderSet) -> Self {
        let groups = InteractionGroups::all();
        Self { broad_phase, bodies, colliders, groups, flags_of: |_| Flags::all(), fixed_revision: None }
    }

    /// Sees only the colliders that `groups` would collide with.
    pub fn with_groups(self, groups: InteractionGroups) -> Self {
        Self { groups, ..self }
    }

    /// Reads each collider's flags with `flags_of`, for example from its `user_data`.
    pub fn with_flags(self, flags_of: fn(&Collider) -> Flags) -> Self {
        Self { flags_of, ..self }
    }

    /// Promises to pass another number whenever a fixed collider is added, changed or removed.
    /// That lets a mover keep what it gathered, which makes its step much cheaper.
    pub fn with_fixed_revision(self, revision: u64) -> Self {
        Self { fixed_revision: Some(revision), ..self }
    }

    /// The id that results carry for the colliders of a rigid body.
    pub fn body_id(handle: RigidBodyHandle) -> BodyId {
        BodyId(pack(handle.into_raw_parts()))
    }

    /// The rigid body behind an id, unless it names a collider that has none.
    pub fn body_handle(id: BodyId) -> Option<RigidBodyHandle> {
        let (index, generation) = unpack(id);
        (id.0 & LONE_COLLIDER == 0).then(|| RigidBodyHandle::from_raw_parts(index, generation))
    }

    /// The collider behind an id, or the first of its rigid body.
    pub fn collider(&self, id: BodyId) -> Option<&'a Collider> {
        let (index, generation) = unpack(id);
        self.colliders.get(match Self::body_handle(id) {
            Some(body) => *self.bodies.get(body)?.colliders().first()?,
            None => ColliderHandle::from_raw_parts(index, generation),
        })
    }

    /// Made for each query, since one cannot be shared between threads.
    fn queries(&self) -> QueryPipeline<'a> {
        self.broad_phase.as_query_pipeline(&DefaultQueryDispatcher, self.bodies, self.colliders, QueryFilter::new())
    }

    fn surface(&self, handle: ColliderHandle, collider: &Collider, filter: Filter) -> Option<Surface> {
        if collider.is_sensor() || !collider.is_enabled() || !collider.collision_groups().test(self.groups) {
            return None;
        }
        let parent = collider.parent();
        let moves = parent.and_then(|body| self.bodies.get(body)).is_some_and(|body| !body.is_fixed());
        let surface = Surface {
            body: parent.map_or(BodyId(pack(handle.into_raw_parts()) | LONE_COLLIDER), Self::body_id),
            flags: (self.flags_of)(collider),
        };
        filter.accepts(surface, if moves { Motion::Moving } else { Motion::Fixed }).then_some(surface)
    }

    /// Hands `sink` the pieces in its region, relative to `origin`.
    fn visit(&self, origin: Vec3, filter: Filter, sink: &mut impl Sink) {
        let touches = sink.region().translated(origin).touch_test();
        for leaf in self.queries().bvh.leaves(move |node| touches(node.mins(), node.maxs())) {
            if let Some((collider, handle)) = self.colliders.get_unknown_gen(leaf)
                && let Some(surface) = self.surface(handle, collider, filter)
            {
                let pose = Pose::new(collider.translation() - origin, collider.rotation());
                visit(collider.shape(), pose, surface, sink);
            }
        }
    }
}

fn pack((index, generation): (u32, u32)) -> u64 {
    (u64::from(generation) << 32 | u64::from(index)) & !LONE_COLLIDER
}

fn unpack(id: BodyId) -> (u32, u32) {
    (id.0 as u32, ((id.0 & !LONE_COLLIDER) >> 32) as u32)
}

impl Geometry for RapierGeometry<'_> {
    fn cast_ray(&self, origin: Vec3, direction: Vec3, reach_m: f32, filter: Filter) -> Option<Hit> {
        let seen = |handle, collider: &Collider| self.surface(handle, collider, filter).is_some();
        let queries = self.queries().with_filter(QueryFilter::new().predicate(&seen));
        let ray = rapier3d::prelude::Ray::new(origin, direction);
        let (handle, hit) = cast_rapier_ray(&queries, &ray, reach_m)?;
        let facing = if hit.normal.dot(direction) > 0.0 { -hit.normal } else { hit.normal };
        Some(Hit {
            distance_m: hit.time_of_impact,
            point: ray.point_at(hit.time_of_impact),
            normal: facing.normalize_or(-direction),
            surface: self.surface(handle, &self.colliders[handle], filter)?,
        })
    }

    // In closed form and relative to the origin: Rapier's own shape cast iterates in world
    // coordinates, and loses precision on large triangles and far from the middle of the world.
    fn cast_sphere(&self, origin: Vec3, radius_m: f32, direction: Vec3, reach_m: f32, filter: Filter) -> Option<Hit> {
        let mut cast = SphereCast::new(radius_m, direction, reach_m);
        self.visit(origin, filter, &mut cast);
        cast.hit(origin)
    }

    fn gather(&self, origin: Vec3, half_extents_m: Vec3, filter: Filter, out: &mut Nearby) {
        self.visit(origin, filter, &mut Gatherer { half_extents_m, out });
    }

    fn body(&self, id: BodyId) -> Option<Body> {
        let Some(handle) = Self::body_handle(id) else {
            let (index, generation) = unpack(id);
            let collider = self.colliders.get(ColliderHandle::from_raw_parts(index, generation))?;
            let pose = Pose::new(collider.translation(), collider.rotation());
            return Some(Body { pose, center_of_mass: pose.position, ..Body::default() });
        };
        let body = self.bodies.get(handle)?;
        Some(Body {
            pose: Pose::new(body.translation(), *body.rotation()),
            center_of_mass: body.center_of_mass(),
            velocity: body.linvel(),
            angular_velocity: body.angvel(),
            mass_kg: body.is_dynamic().then(|| body.mass()),
        })
    }

    fn fixed_revision(&self) -> Option<u64> {
        self.fixed_revision
    }
}

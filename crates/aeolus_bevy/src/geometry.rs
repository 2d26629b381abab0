//! [`Geometry`] for an Avian world.

use crate::convert::{self, to_bevy, to_ours};
use aeolus_core::adapter::{Gatherer, Sink, SphereCast};
use aeolus_core::{Body, BodyId, Filter, Flags, Geometry, Hit, Motion, Nearby, Pose, Surface};
use avian3d::collider_tree::{ColliderTree, ColliderTreeProxy, ColliderTrees};
use avian3d::prelude::*;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

aeolus_core::visit_parry_shapes!(avian3d::parry);

/// What a collider, or every collider of a body, does. Without it, it does everything.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct SurfaceFlags(pub Flags);

#[derive(Resource, Default)]
pub(crate) struct FixedRevision(pub u64);

type Placed = (&'static Position, &'static Rotation);
type Moving = (&'static RigidBody, &'static LinearVelocity, &'static AngularVelocity);

/// Avian's world as [`Geometry`]. Like Avian's own queries, it sees a new collider after the next
/// step. It skips sensors. Cylinders and cones count as 24-sided, and rounded shapes as sharp.
#[derive(SystemParam)]
pub struct AvianGeometry<'w, 's> {
    trees: Res<'w, ColliderTrees>,
    colliders: Query<'w, 's, (&'static Collider, &'static ColliderAabb, Option<&'static ColliderTransform>)>,
    placed: Query<'w, 's, Placed>,
    moving: Query<'w, 's, (Moving, &'static ComputedMass, &'static ComputedCenterOfMass)>,
    flags: Query<'w, 's, &'static SurfaceFlags>,
    revision: Option<Res<'w, FixedRevision>>,
}

impl AvianGeometry<'_, '_> {
    /// The id that results carry for a rigid body, or for a collider that has none.
    pub fn body_id(entity: Entity) -> BodyId {
        BodyId(entity.to_bits())
    }

    /// The entity behind an id.
    pub fn entity(id: BodyId) -> Option<Entity> {
        Entity::try_from_bits(id.0)
    }

    fn trees(&self, filter: Filter) -> impl Iterator<Item = (&ColliderTree, Motion)> {
        let ColliderTrees { dynamic_tree, kinematic_tree, static_tree, standalone_tree } = &*self.trees;
        let moving = [dynamic_tree, kinematic_tree].map(|tree| (tree, Motion::Moving));
        let trees = [static_tree, standalone_tree].map(|tree| (tree, Motion::Fixed)).into_iter().chain(moving);
        trees.filter(move |&(_, motion)| filter.motion.is_none_or(|wanted| wanted == motion))
    }

    fn pose(&self, entity: Entity) -> Option<Pose> {
        self.placed.get(entity).ok().map(|(position, rotation)| convert::pose(position.0, rotation.0))
    }

    /// Calls `meet` for each collider that passes `filter` and may touch the region of `sink`.
    fn near<S: Sink>(
        &self,
        origin: glam::Vec3,
        filter: Filter,
        sink: &mut S,
        mut meet: impl FnMut(&Collider, Pose, Surface, &mut S),
    ) {
        let region = sink.region().translated(origin);
        let [min, max] = region.bounds().map(to_bevy);
        for (tree, motion) in self.trees(filter) {
            tree.aabb_traverse(ColliderAabb::from_min_max(min, max).into(), |proxy| {
                if let Some((collider, bounds, pose, surface)) = tree.get_proxy(proxy).and_then(|it| self.collider(it))
                    && filter.accepts(surface, motion)
                    && region.touch_test()(to_ours(bounds.min), to_ours(bounds.max))
                {
                    meet(collider, Pose { position: pose.position - origin, ..pose }, surface, sink);
                }
                true
            });
        }
    }

    fn collider(&self, proxy: &ColliderTreeProxy) -> Option<(&Collider, &ColliderAabb, Pose, Surface)> {
        let (collider, bounds, offset) = self.colliders.get(proxy.collider).ok().filter(|_| !proxy.is_sensor())?;
        let body = proxy.body.unwrap_or(proxy.collider);
        // A child collider's own position is as of the start of the step.
        let offset = offset.filter(|_| body != proxy.collider).map(|it| convert::pose(it.translation, it.rotation.0));
        let flags = self.flags.get(proxy.collider).or(self.flags.get(body)).map_or(Flags::all(), |flags| flags.0);
        Some((
            collider,
            bounds,
            self.pose(body)?.then(offset.unwrap_or_default()),
            Surface { body: Self::body_id(body), flags },
        ))
    }

    fn break_up(&self, origin: glam::Vec3, filter: Filter, sink: &mut impl Sink) {
        self.near(origin, filter, sink, |collider, pose, surface, sink| {
            visit(&**collider.shape_scaled(), pose, surface, sink)
        });
    }
}

impl Geometry for AvianGeometry<'_, '_> {
    fn cast_ray(&self, origin: glam::Vec3, direction: glam::Vec3, reach_m: f32, filter: Filter) -> Option<Hit> {
        let mut nearest: Option<Hit> = None;
        self.near(origin, filter, &mut SphereCast::new(0.0, direction, reach_m), |collider, pose, surface, _| {
            let rotation = Quat::from_array(pose.rotation.to_array());
            let reach_m = nearest.map_or(reach_m, |hit| hit.distance_m);
            let hit =
                collider.cast_ray(to_bevy(pose.position), rotation, Vec3::ZERO, to_bevy(direction), reach_m, true);
            if let Some((distance_m, normal)) = hit {
                let normal = (to_ours(normal) * -to_ours(normal).dot(direction).signum()).normalize_or(-direction);
                nearest = Some(Hit { distance_m, point: origin + direction * distance_m, normal, surface });
            }
        });
        nearest
    }

    fn cast_sphere(
        &self,
        origin: glam::Vec3,
        radius_m: f32,
        direction: glam::Vec3,
        reach_m: f32,
        filter: Filter,
    ) -> Option<Hit> {
        let mut cast = SphereCast::new(radius_m, direction, reach_m);
        self.break_up(origin, filter, &mut cast);
        cast.hit(origin)
    }

    fn gather(&self, origin: glam::Vec3, half_extents_m: glam::Vec3, filter: Filter, out: &mut Nearby) {
        self.break_up(origin, filter, &mut Gatherer { half_extents_m, out });
    }

    fn body(&self, id: BodyId) -> Option<Body> {
        let entity = Self::entity(id)?;
        let pose = self.pose(entity)?;
        let Ok(((kind, velocity, spin), mass, center)) = self.moving.get(entity) else {
            return Some(Body { pose, center_of_mass: pose.position, ..Body::default() });
        };
        Some(Body {
            pose,
            center_of_mass: pose.to_world(to_ours(center.0)),
            velocity: to_ours(velocity.0),
            angular_velocity: to_ours(spin.0),
            mass_kg: kind.is_dynamic().then(|| mass.value()),
        })
    }

    fn fixed_revision(&self) -> Option<u64> {
        self.revision.as_ref().map(|revision| revision.0)
    }
}

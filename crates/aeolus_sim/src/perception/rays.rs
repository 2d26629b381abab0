//! What a shot, or a look, meets first.

use crate::actors::moves_itself;
use crate::base::ObjectId;
use crate::physics::{Physics, owner};
use crate::scene::Scene;
use glam::Vec3;
use rapier3d::prelude::{Collider, QueryFilter, Ray};

#[derive(Clone, Copy)]
pub struct RayHit {
    pub point: Vec3,
    /// Toward the side that the ray came from.
    pub normal: Vec3,
    pub object: Option<ObjectId>,
}

/// The first solid thing along a ray, other than `shooter` and its parts.
pub fn cast(
    scene: &Scene,
    physics: &Physics,
    origin: Vec3,
    direction: Vec3,
    reach_m: f32,
    shooter: Option<ObjectId>,
) -> Option<RayHit> {
    let (ray, world) = (Ray::new(origin, direction), &physics.world);
    let is_other = |_, collider: &Collider| {
        owner(scene, collider).zip(shooter).is_none_or(|(part, shooter)| !is_part_of(scene, part, shooter))
    };
    // Most rays meet nothing, and the rest seldom meet the shooter, so the filter is only for a second try.
    let (handle, hit) = match physics.cast_ray(&ray, reach_m, QueryFilter::new())? {
        (handle, hit) if is_other(handle, &world.colliders[handle]) => (handle, hit),
        _ => physics.cast_ray(&ray, reach_m, QueryFilter::new().predicate(&is_other))?,
    };
    Some(RayHit {
        point: ray.point_at(hit.time_of_impact),
        normal: (hit.normal * -hit.normal.dot(direction).signum()).normalize_or(-direction),
        object: owner(scene, &world.colliders[handle]),
    })
}

/// Whether nothing but `target` itself lies between the `viewer`'s `eye` and a `point` of it.
pub fn sees(
    scene: &Scene,
    physics: &Physics,
    viewer: Option<ObjectId>,
    eye: Vec3,
    target: ObjectId,
    point: Vec3,
) -> bool {
    let (direction, distance_m) = (point - eye).normalize_and_length();
    let first = (distance_m > 0.02).then(|| cast(scene, physics, eye, direction, distance_m - 0.02, viewer)).flatten();
    first.is_none_or(|first| first.object.is_some_and(|object| is_part_of(scene, object, target)))
}

/// Whether `part` is `whole`, or is fixed to it.
pub fn is_part_of(scene: &Scene, part: ObjectId, whole: ObjectId) -> bool {
    wholes(scene, part).any(|id| id == whole)
}

/// `part`, and then each thing that it is fixed to.
pub fn wholes(scene: &Scene, part: ObjectId) -> impl Iterator<Item = ObjectId> {
    std::iter::successors(Some(part), |&id| scene.parent(id).filter(|_| !moves_itself(scene, id)))
}

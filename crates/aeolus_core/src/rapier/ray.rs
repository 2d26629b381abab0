//! Rapier's ray cast with a normal, made quicker.
//!
//! Rapier's own divides three times for each box on the way, and branches on each axis. This does the same sums on
//! all axes at once, so it meets the boxes in the same order and gives the same bits.

use glam::Vec3A;
use rapier3d::parry::partitioning::{Bvh, BvhLeafCost, BvhNode};
use rapier3d::prelude::{Collider, ColliderHandle, QueryPipeline, Ray, RayCast, RayIntersection};

/// The same as `queries.cast_ray_and_get_normal(ray, reach, true)`.
pub fn cast_rapier_ray(queries: &QueryPipeline, ray: &Ray, reach: f32) -> Option<(ColliderHandle, RayIntersection)> {
    let (leaf, hit) = first_hit(queries.bvh, ray, reach, |leaf, reach| {
        let (collider, handle) = queries.colliders.get_unknown_gen(leaf)?;
        queries.filter.test(queries.bodies, handle, collider).then(|| cast_at(collider, ray, reach))?
    })?;
    Some((queries.colliders.get_unknown_gen(leaf)?.1, hit))
}

fn cast_at(collider: &Collider, ray: &Ray, reach: f32) -> Option<RayIntersection> {
    let Some(mesh) = collider.shape().as_trimesh() else {
        return collider.shape().cast_ray_and_get_normal(collider.position(), ray, reach, true);
    };
    let own = ray.inverse_transform_by(collider.position());
    let cast = |index, reach| mesh.triangle(index).cast_local_ray_and_get_normal(&own, reach, true);
    let (index, hit) = first_hit(mesh.bvh(), &own, reach, cast)?;
    Some(hit.with_subshape(index).transform_by(collider.position()))
}

fn first_hit<H: BvhLeafCost>(
    tree: &Bvh,
    ray: &Ray,
    reach: f32,
    cast: impl Fn(u32, f32) -> Option<H>,
) -> Option<(u32, H)> {
    let (origin, direction) = (Vec3A::from(ray.origin), Vec3A::from(ray.dir));
    let is_across = direction.cmpne(Vec3A::ZERO);
    let inverse = Vec3A::select(is_across, Vec3A::ONE / direction, Vec3A::ZERO);
    let entry = |node: &BvhNode, reach: f32| {
        let (low, high) = (Vec3A::from(node.mins()) - origin, Vec3A::from(node.maxs()) - origin);
        let (one, other) = (low * inverse, high * inverse);
        // Along an axis that the ray does not cross, it is in the box all the way or never.
        let beside = Vec3A::select(low.cmple(Vec3A::ZERO) & high.cmpge(Vec3A::ZERO), Vec3A::MAX, Vec3A::MIN);
        let enters = one.min(other).max(Vec3A::ZERO).max_element();
        let leaves = Vec3A::select(is_across, one.max(other), beside).min(Vec3A::splat(reach)).min_element();
        if enters <= leaves { enters } else { f32::MAX }
    };
    tree.find_best(reach, entry, cast)
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::Vec3;
    use rapier3d::prelude::{ColliderBuilder, Cuboid, PhysicsWorld};

    #[test]
    fn it_gives_the_bits_of_rapiers_own() {
        let (mut random, mut world) = (fastrand::Rng::with_seed(1), PhysicsWorld::new());
        // On a grid, so that many rays run along faces and through edges.
        let mut point = |side: i8| Vec3::from([(); 3].map(|()| f32::from(random.i8(-side..=side)) / 2.0));
        for index in 0..60 {
            let (points, faces) = Cuboid::new(point(3).abs() + 0.5).to_trimesh();
            let shape = [ColliderBuilder::trimesh(points, faces).unwrap(), ColliderBuilder::capsule_y(0.5, 0.5)];
            let turn = if index % 3 == 0 { point(4) } else { Vec3::ZERO };
            world.insert_collider(shape[index % 2].clone().translation(point(12)).rotation(turn), None);
        }
        world.step();
        let (queries, mut hits) = (world.query_pipeline(), 0);
        for _ in 0..20_000 {
            let ray = Ray::new(point(12), point(2).normalize_or(Vec3::Y));
            let plain = |(collider, hit): (_, RayIntersection)| (collider, hit.time_of_impact, hit.normal);
            let ours = cast_rapier_ray(&queries, &ray, 4.0).map(plain);
            assert_eq!(ours, queries.cast_ray_and_get_normal(&ray, 4.0, true).map(plain), "{ray:?}");
            hits += usize::from(ours.is_some());
        }
        assert!(hits > 5000);
    }
}

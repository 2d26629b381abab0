//! Rapier's ray cast with a normal, made quicker.
//!
//! Rapier's own divides three times for each box on the way, and branches on each axis. This does the same sums on
//! all axes at once, so it meets the boxes in the same order and gives the same bits.

use crate::simd::lanes;
use rapier3d::parry::partitioning::{Bvh, BvhLeafCost, BvhNode};
use rapier3d::prelude::{Collider, ColliderHandle, QueryPipeline, Ray, RayCast, RayIntersection};
use wide::f32x4;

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
    let (origin, direction, zero) = (lanes(ray.origin), lanes(ray.dir), f32x4::ZERO);
    // The inverse of less would be endless, and each system has its own way with the NaNs that follow.
    let is_across = direction.abs().simd_ge(f32x4::splat(f32::MIN_POSITIVE));
    let inverse = is_across & (f32x4::ONE / direction);
    let entry = |node: &BvhNode, reach: f32| {
        let (low, high) = (lanes(node.mins()) - origin, lanes(node.maxs()) - origin);
        let (one, other) = (low * inverse, high * inverse);
        let [x, y, z, _] = one.fast_min(other).fast_max(zero).to_array();
        let enters = f32x4::splat(x).fast_max(f32x4::splat(y)).fast_max(f32x4::splat(z));
        // Along an axis that the ray does not cross, it is in the box all the way or never.
        let is_inside = is_across.select(enters.simd_le(one.fast_max(other)), low.simd_le(zero) & high.simd_ge(zero));
        if (is_inside & enters.simd_le(f32x4::splat(reach))).all() { enters.as_array()[0] } else { f32::MAX }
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

//! The plain mesh adapter against trying every triangle.

use aeolus_core::{Body, Filter, Flags, Geometry, MeshGeometry, Motion, Nearby, Pose, Triangle, TriangleMesh};
use glam::{Quat, Vec3};

const ANY: Filter = Filter::new(Flags::SOLID);

#[test]
fn casts_and_gathers_miss_nothing() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut spread = move |size: f32| Vec3::from_array([(); 3].map(|()| random.f32() - 0.5)) * size;
    let (mut hits, mut gathered) = (0, 0);
    for count in [1, 4, 5, 17, 900] {
        let pose = Pose::new(spread(50.0), Quat::from_scaled_axis(spread(4.0)));
        let mut triangle = |index: usize| {
            let middle = spread(12.0);
            Triangle([(); 3].map(|()| middle + spread([9.0, 2.0, 0.3][index % 3])))
        };
        let local: Vec<Triangle> = (0..count).map(&mut triangle).collect();
        let placed: Vec<Triangle> = local.iter().map(|it| Triangle(it.0.map(|corner| pose.to_world(corner)))).collect();
        let mut world = MeshGeometry::default();
        world.add_fixed(local.into_iter().collect(), pose, Flags::all());
        for trial in 0..600 {
            let (origin, radius_m) = (pose.position + spread(16.0), [0.0, 0.05, 0.6][trial % 3]);
            let direction = if trial % 7 == 0 { pose.rotation * Vec3::X } else { spread(1.0).normalize() };
            let (hit, touches): (_, Vec<_>) = if radius_m == 0.0 {
                (
                    world.cast_ray(origin, direction, 9.0, ANY),
                    placed.iter().map(|it| it.cast_ray(origin, direction)).collect(),
                )
            } else {
                let touches = placed.iter().map(|it| it.cast_sphere(origin, radius_m, direction));
                (world.cast_sphere(origin, radius_m, direction, 9.0, ANY), touches.collect())
            };
            let first_m = touches.into_iter().flatten().map(|it| it.distance_m).fold(9.0, f32::min);
            assert!(
                (hit.map_or(9.0, |hit| hit.distance_m) - first_m).abs() < 2e-3,
                "{count} {trial}: {hit:?} {first_m}"
            );

            let mut nearby = Nearby::default();
            world.gather(origin, Vec3::ONE, ANY, &mut nearby);
            let near = placed.iter().filter(|it| it.nearest(origin).distance(origin) < 0.999).count();
            assert!(nearby.distances(Vec3::ZERO).filter(|it| it.0 < 1.0).count() >= near);
            hits += usize::from(hit.is_some());
            gathered += near;
        }
    }
    assert!(hits > 100 && gathered > 100, "{hits} {gathered}");
}

#[test]
fn only_fixed_changes_count_as_a_revision_and_nonsense_is_left_out() {
    let mut world: MeshGeometry = [Triangle([Vec3::NAN; 3]), Triangle([Vec3::X; 3])].into_iter().collect();
    let reach = |world: &MeshGeometry, filter| {
        world.cast_ray(Vec3::X * -5.0, Vec3::X, f32::INFINITY, filter).map(|it| it.distance_m)
    };
    assert_eq!(reach(&world, ANY), None);
    let before = world.fixed_revision();
    let door = world.add_moving(TriangleMesh::cuboid(Vec3::splat(2.0)), Body::default(), Flags::SOLID);
    world.set_body(door, Body { pose: Pose::new(Vec3::NAN, Quat::IDENTITY), ..Body::default() });
    assert_eq!((reach(&world, ANY), reach(&world, ANY.only(Motion::Fixed))), (Some(4.0), None));
    assert_eq!(world.cast_sphere(Vec3::NAN, 1.0, Vec3::NAN, 9.0, ANY), None);
    world.remove(door);
    assert_eq!((world.fixed_revision(), world.body(door)), (before, None));
    world.add_fixed(TriangleMesh::cuboid(Vec3::ONE), Pose::default(), Flags::all());
    assert_ne!(world.fixed_revision(), before);
}

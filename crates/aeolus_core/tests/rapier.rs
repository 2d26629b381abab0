//! The Rapier adapter against Rapier's own answers, for each kind of shape.

use aeolus_core::{Filter, Flags, Geometry, Motion, Nearby, RapierGeometry};
use glam::Vec3;
use rapier3d::parry::query::ShapeCastOptions;
use rapier3d::prelude::*;

const ANY: Filter = Filter::new(Flags::SOLID);

fn world_of(shape: SharedShape) -> PhysicsWorld {
    let mut world = PhysicsWorld::new();
    let collider = ColliderBuilder::new(shape).translation(Vec3::new(3.0, 1.0, -2.0));
    world.insert_collider(collider.rotation(Vec3::new(0.3, 0.5, -0.2)), None);
    world.step();
    world
}

fn convex_shapes() -> Vec<SharedShape> {
    let corners = [Vec3::X, Vec3::Y, Vec3::Z, Vec3::NEG_ONE];
    vec![
        SharedShape::cuboid(1.0, 0.5, 0.7),
        SharedShape::cylinder(1.0, 0.6),
        SharedShape::cone(1.0, 0.8),
        SharedShape::convex_hull(&corners).unwrap(),
        SharedShape::compound(vec![(Pose::translation(0.1, 0.0, 0.0), SharedShape::cuboid(1.0, 1.0, 1.0))]),
    ]
}

#[test]
fn sphere_casts_agree_with_rapier() {
    let (vertices, indices) = Ball::new(1.0).to_trimesh(8, 8);
    let mut shapes = convex_shapes();
    shapes.extend([SharedShape::ball(0.8), SharedShape::capsule_x(0.7, 0.4)]);
    shapes.push(SharedShape::convex_hull(&vertices).unwrap());
    shapes.push(SharedShape::trimesh(vertices, indices).unwrap());
    let mut random = fastrand::Rng::with_seed(1);
    let mut unit = move || Vec3::from_array([(); 3].map(|()| random.f32() - 0.5)).normalize();
    for shape in shapes {
        let world = world_of(shape.clone());
        for _ in 0..200 {
            let origin = Vec3::new(3.0, 1.0, -2.0) + unit() * 4.0;
            let direction = (Vec3::new(3.0, 1.0, -2.0) + unit() * 0.3 - origin).normalize();
            let ours = RapierGeometry::new(&world).cast_sphere(origin, 0.4, direction, 9.0, ANY).unwrap();
            let options = ShapeCastOptions::with_max_time_of_impact(9.0);
            let (_, theirs) = world
                .cast_shape(&Pose::from_translation(origin), direction, &Ball::new(0.4), options, QueryFilter::new())
                .unwrap();
            assert!((ours.distance_m - theirs.time_of_impact).abs() < 0.02, "{shape:?}: {ours:?} {theirs:?}");
            assert!(ours.normal.dot(direction) < 0.0);
        }
    }
}

#[test]
fn a_gathered_convex_shape_knows_its_inside() {
    for shape in convex_shapes() {
        let mut nearby = Nearby::default();
        let world = world_of(shape.clone());
        RapierGeometry::new(&world).gather(Vec3::new(3.0, 1.0, -2.0), Vec3::splat(0.1), ANY, &mut nearby);
        assert!(nearby.solids().any(|solid| solid.contains(Vec3::ZERO)), "{shape:?}");
        assert!(!nearby.solids().any(|solid| solid.contains(Vec3::Y * 2.0)), "{shape:?}");
    }
}

#[test]
fn filters_choose_by_flags_body_and_motion() {
    let mut world = PhysicsWorld::new();
    let at = |x| Vec3::new(x, 0.0, 0.0);
    world.insert_collider(ColliderBuilder::ball(0.5).translation(at(1.0)).sensor(true), None);
    let kinematic = RigidBodyBuilder::kinematic_position_based().translation(at(3.0));
    let (near, _) = world.insert(kinematic, ColliderBuilder::ball(0.5).user_data(1));
    world.insert_collider(ColliderBuilder::ball(0.5).translation(at(5.0)), None);
    world.step();
    let geometry = RapierGeometry::new(&world)
        .with_flags(|collider| if collider.user_data == 1 { Flags::SOLID } else { Flags::all() });
    let reach = |filter| geometry.cast_ray(Vec3::ZERO, Vec3::X, 9.0, filter).unwrap().distance_m;
    assert_eq!(reach(ANY), 2.5);
    assert_eq!(reach(ANY.only(Motion::Fixed)), 4.5);
    assert_eq!(reach(ANY.ignoring(Some(RapierGeometry::body_id(near)))), 4.5);
    assert_eq!(reach(Filter::new(Flags::BLOCKS_CAMERA)), 4.5);
}

#[test]
fn of_a_large_hull_only_the_near_faces_are_gathered() {
    let world = world_of(SharedShape::convex_hull(&Ball::new(30.0).to_trimesh(32, 32).0).unwrap());
    for (out_m, is_inside) in [(0.0, true), (29.5, true), (30.5, false)] {
        let mut nearby = Nearby::default();
        RapierGeometry::new(&world).gather(Vec3::new(3.0 + out_m, 1.0, -2.0), Vec3::ONE, ANY, &mut nearby);
        let nearest_m = nearby.distances(Vec3::ZERO).map(|it| it.0).fold(f32::MAX, f32::min);
        assert!(nearby.triangles().len() < 200 && (out_m == 0.0 || nearest_m < 0.8), "{out_m}: {nearest_m}");
        assert_eq!(nearby.solids().any(|solid| solid.contains(Vec3::ZERO)), is_inside);
    }
}

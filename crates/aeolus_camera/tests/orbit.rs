//! The orbit camera on its own.

use aeolus_camera::{Orbit, OrbitSettings, Subject};
use aeolus_core::RapierGeometry;
use glam::{Vec2, Vec3};
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld};

const DT: f32 = 1.0 / 60.0;
const PLAYER: Subject = Subject::standing(Vec3::ZERO, 1.8);

/// A floor, a ceiling at 2.2 m, and walls 1.5 m to either side along X.
fn corridor() -> PhysicsWorld {
    let mut world = PhysicsWorld::new();
    for y in [-0.5, 2.7] {
        world.insert_collider(ColliderBuilder::cuboid(50.0, 0.5, 50.0).translation(Vec3::Y * y), None);
    }
    for x in [-2.0, 2.0] {
        world.insert_collider(ColliderBuilder::cuboid(0.5, 9.0, 50.0).translation(Vec3::X * x), None);
    }
    world.step();
    world
}

#[test]
fn it_starts_behind_and_turns_the_way_it_is_told() {
    let (world, settings) = (PhysicsWorld::new(), OrbitSettings::default());
    let mut orbit = Orbit::behind(&RapierGeometry::new(&world), &settings, PLAYER, Vec3::X);
    let start = orbit.shot(&settings);
    assert!(start.position.x < -3.5 && start.forward.x > 30f32.to_radians().cos() && start.forward.y < 0.0);
    orbit.turn(&settings, Vec2::new(0.5, 0.1));
    let turned = orbit.shot(&settings).forward;
    assert!(turned.dot(start.forward.cross(Vec3::Y)) > 0.4 && turned.y > start.forward.y);
}

#[test]
fn it_stays_out_of_walls_on_steps_and_between_them() {
    let (world, settings) = (corridor(), OrbitSettings::default());
    let geometry = RapierGeometry::new(&world);
    let mut orbit = Orbit::behind(&geometry, &settings, PLAYER, Vec3::Z);
    let mut random = fastrand::Rng::with_seed(3);
    for tick in 0..3000 {
        let mut turn = || Vec2::new(random.f32() - 0.5, random.f32() - 0.5) * 0.6;
        let before = orbit;
        let feet = Vec3::new(1.2 * (tick as f32 * 0.03).sin(), 0.4 * (tick as f32 * 0.1).sin().max(0.0), 0.0);
        orbit.turn(&settings, turn());
        orbit.follow(&geometry, &settings, Subject::standing(feet, 1.8), DT);
        for camera in [orbit, before.between(&orbit, 0.4, turn(), &geometry, &settings)] {
            let at = camera.shot(&settings).position;
            assert!(at.x.abs() < 1.35 && (0.15..2.05).contains(&at.y), "tick {tick}: {at}");
        }
    }
}

#[test]
fn it_backs_out_gently_once_the_way_is_clear() {
    let (world, settings) = (corridor(), OrbitSettings::default());
    let geometry = RapierGeometry::new(&world);
    let mut orbit = Orbit::behind(&geometry, &settings, PLAYER, Vec3::X);
    orbit.turn(&settings, Vec2::new(std::f32::consts::FRAC_PI_2, 0.2));
    for _ in 0..120 {
        let before = orbit.shot(&settings).position;
        orbit.follow(&geometry, &settings, PLAYER, DT);
        assert!(orbit.shot(&settings).position.distance(before) < 0.12);
    }
    assert!(orbit.shot(&settings).position.z < -3.9);
}

#[test]
fn nan_never_reaches_the_shot() {
    let (world, settings) = (corridor(), OrbitSettings::default());
    let geometry = RapierGeometry::new(&world);
    let mut orbit = Orbit::behind(&geometry, &settings, PLAYER, Vec3::NAN);
    orbit.turn(&settings, Vec2::NAN);
    orbit.follow(&geometry, &settings, Subject::standing(Vec3::NAN, 1.8), DT);
    orbit.follow(&geometry, &settings, PLAYER, f32::NAN);
    assert!(orbit.shot(&settings).position.is_finite());
}

//! Subjects from 0.3 to 10 m high.

use crate::ride::*;
use crate::set::v;
use crate::wanderer::{house, wander};
use aeolus_camera::{Camera, Director, Orbit, Subject};
use glam::{Quat, Vec2, Vec3};

fn sized(height_m: f32, width_m: f32) -> Ride {
    let mut subject = Subject::standing(Vec3::ZERO, height_m).scaled_to(height_m);
    subject.radius_m = width_m / 2.0;
    let mut ride =
        Ride::new(Director::new(Camera::new(Orbit::default()).with(|it| *it = it.scaled(subject.scale))), None);
    ride.subject = subject;
    ride
}

#[test]
fn any_size_fills_the_picture_as_a_person_does() {
    let film = |height_m: f32| {
        let mut ride = sized(height_m, height_m / 3.0);
        ride.add(&[FLOOR]);
        let standing = ride.walk(Vec3::ZERO, 0.5)[29];
        ride.subject.is_aiming = true;
        let aiming = ride.walk(Vec3::ZERO, 1.5)[89];
        assert_eq!(ride.director.take().subject_opacity, 1.0, "{height_m} m");
        [standing / height_m, aiming / height_m]
    };
    for height_m in [0.3, 0.6, 4.0, 10.0] {
        assert!(
            film(height_m).iter().zip(film(1.8)).all(|(a, b)| a.distance(b) < 0.01),
            "{height_m} m: {:?}",
            film(height_m)
        );
    }
}

#[test]
fn someone_small_in_a_corner_is_filmed_from_every_side() {
    let cases = [(0.3, 0.1), (0.4, 0.15), (0.7, 0.2), (1.0, 0.4), (1.8, 0.2)].into_iter();
    let cases = cases.flat_map(|size| {
        [0.6, 3.0].into_iter().flat_map(move |roof_m| (0..8).map(move |eighth| (size, roof_m, eighth)))
    });
    assert_untroubled(cases.map(|((height_m, width_m), roof_m, eighth): ((f32, f32), f32, u8)| {
        let mut ride = sized(height_m, width_m);
        ride.meshes = eighth % 2 == 0;
        ride.add(&room(v(-width_m / 2.0, 0.0, -width_m / 2.0), v(6.0, roof_m.max(height_m + 0.2), 6.0)));
        ride.subject.feet = v(1.0, 0.0, 1.0);
        ride.director.face(Quat::from_rotation_y(f32::from(eighth) * std::f32::consts::FRAC_PI_4) * Vec3::Z);
        ride.walk(v(-2.0, 0.0, -2.0), 0.5);
        ride.walk(Vec3::ZERO, 1.5);
        for _ in 0..180 {
            ride.director.look(Vec2::X * 0.04);
            ride.step(Vec3::ZERO);
        }
        (format!("{height_m} by {width_m} m under {roof_m} m, turned by {eighth} eighths"), ride.trouble())
    }));
}

#[test]
fn someone_in_a_hole_that_the_camera_does_not_fit_is_watched_from_its_mouth() {
    let mut ride = sized(0.3, 0.1);
    ride.add(&[FLOOR]);
    ride.add(
        &[[-5.0, 0.0, -0.1], [0.1, 0.0, 5.0], [-0.1, 0.32, 0.1]]
            .map(|[x, y, far_x]| [v(x, y, 1.0), v(far_x, 3.0, 4.0)]),
    );
    for velocity in [Vec3::Z, Vec3::ZERO, Vec3::NEG_Z] {
        ride.walk(velocity, 3.0);
    }
    assert_eq!(ride.trouble(), None);
}

#[test]
fn a_restless_character_of_any_size_is_filmed_by_the_promises() {
    // Height, width, speed, and the scale of the house.
    let kinds = [
        (0.3, 0.1, 5.0, 1.0),
        (0.3, 0.1, 1.5, 0.4),
        (0.4, 0.15, 5.0, 1.0),
        (0.9, 0.3, 5.0, 0.5),
        (4.0, 1.3, 5.0, 2.2),
        (4.0, 0.6, 10.0, 2.2),
        (10.0, 3.3, 5.0, 5.6),
        (10.0, 0.6, 5.0, 5.6),
        (10.0, 3.3, 15.0, 5.6),
    ];
    assert_untroubled(kinds.into_iter().map(|(height_m, width_m, speed, scale)| {
        let seed = 0;
        let (blocks, mut ride) = (house(seed, scale), sized(height_m, width_m));
        ride.meshes = true;
        ride.add(&blocks);
        wander(&blocks, seed, [height_m, width_m], speed, 40.0).iter().for_each(|pace| _ = ride.follow(pace));
        (format!("{height_m} by {width_m} m at {speed} m/s"), ride.trouble())
    }));
}

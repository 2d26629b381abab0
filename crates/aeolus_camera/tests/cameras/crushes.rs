//! A subject who lies for three seconds inside what has crushed them.

use crate::ride::*;
use crate::set::v;
use aeolus_camera::Director;
use glam::{Quat, Vec3};

/// `build` adds what crushes the subject at about the second second, at a speed. Up to `most_cuts` are allowed.
fn crush(most_cuts: u32, build: impl Fn(&mut Ride, f32)) {
    let cases = [1.0, 3.0, 10.0].into_iter().flat_map(|speed| (0..8).map(move |eighth| (speed, eighth)));
    assert_untroubled(cases.map(|(speed, eighth): (f32, u8)| {
        let mut ride = Ride::new(Director::default(), (eighth % 3 == 2).then(|| steady(Vec3::X * 30.0)));
        ride.meshes = eighth % 2 == 0;
        build(&mut ride, speed);
        ride.director.face(Quat::from_rotation_y(f32::from(eighth) * std::f32::consts::FRAC_PI_4 + 0.1) * Vec3::Z);
        ride.walk(Vec3::ZERO, 5.5);
        let last = ride.walk(Vec3::ZERO, 1.0);
        let take = ride.director.take();
        let is_calm =
            take.cuts <= most_cuts && take.forced_cuts == 0 && last.iter().all(|it| it.distance(last[0]) < 0.01);
        let is_watching =
            take.shot.project(take.subject.feet + Vec3::Y * 1.2, 16.0 / 9.0).is_some_and(|it| it.length() < 1.0);
        let is_fine = ride.faults() == 0 && is_calm && is_watching && last[0].distance(Vec3::Y * 1.6) > 1.0;
        let trouble = || format!("at {}, watching {is_watching}, {:?}", last[0], ride.trouble());
        (format!("{speed} m/s, turned by {eighth} eighths"), (!is_fine).then(trouble))
    }));
}

/// Comes from -Z, and stops 5 cm from a wall that the subject stands against.
fn ram(ride: &mut Ride, speed: f32) {
    ride.add(&[FLOOR, [v(-20.0, 0.0, 0.3), v(20.0, 8.0, 0.5)]]);
    let path = move |seconds: f32| Vec3::Z * (speed * (seconds - 2.0) - 0.3).min(0.25);
    ride.add_moving(&[[v(-4.0, 0.0, -2.0), v(4.0, 3.0, 0.0)]], sliding(path));
}

#[test]
fn between_a_ram_and_a_wall() {
    crush(1, ram);
}

#[test]
fn in_a_corridor_that_the_ram_fills() {
    crush(1, |ride, speed| {
        ram(ride, speed);
        ride.add(&room(v(-4.02, -0.02, -40.0), v(4.02, 3.02, 0.3)));
    });
}

#[test]
fn under_a_slab() {
    for thickness_m in [0.3, 3.0] {
        crush(1, |ride, speed| {
            ride.add(&[FLOOR]);
            let path = move |seconds: f32| Vec3::Y * (1.8 - speed * (seconds - 2.0)).max(0.05);
            ride.add_moving(&[[v(-3.0, 0.0, -3.0), v(3.0, thickness_m, 3.0)]], sliding(path));
        });
    }
}

#[test]
fn on_a_lift_that_rises_to_a_roof() {
    crush(1, |ride, speed| {
        ride.deck = Some(sliding(move |seconds| Vec3::Y * (speed * (seconds - 2.0)).min(1.7)));
        ride.add(&[[v(-2.0, -0.5, -2.0), v(2.0, 0.0, 2.0)]]);
        ride.add_to_world(&[[v(-20.0, 1.8, -20.0), v(20.0, 4.0, 20.0)]], None);
    });
}

#[test]
fn the_camera_comes_back_when_they_do() {
    let mut ride = Ride::new(Director::default(), None);
    ride.add(&[FLOOR]);
    let path = |seconds: f32| Vec3::Y * (3.0 * (seconds - 3.0).abs() - 4.0).max(0.05);
    ride.add_moving(&[[v(-3.0, 0.0, -3.0), v(3.0, 3.0, 3.0)]], sliding(path));
    let first = ride.walk(Vec3::ZERO, 3.0)[0];
    assert!(ride.director.take().is_subject_crushed);
    let last = ride.walk(Vec3::ZERO, 5.0)[299];
    assert!(!ride.director.take().is_subject_crushed && last.distance(first) < 0.01, "{last}");
    assert_eq!(ride.trouble(), None);
}

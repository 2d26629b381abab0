use crate::set::*;
use aeolus_camera::{Camera, Rail, RailPoint};
use aeolus_core::Portable;
use glam::Vec3;

fn on_rail(points: &[Vec3]) -> Set {
    Set::new(Camera::new(Rail::new(points.iter().copied())))
}

#[test]
fn it_stays_on_its_leg_of_a_u() {
    for (side, wobble_m) in [(-1.0, 0.5), (1.0, 1.0), (-1.0, 2.5)] {
        let mut set = on_rail(&[v(-3.0, 3.0, -10.0), v(-3.0, 3.0, 20.0), v(3.0, 3.0, 20.0), v(3.0, 3.0, -10.0)]);
        set.subject.feet.x = side * 0.2;
        for frame in 0..600 {
            let take = set.step(v((frame as f32 / 20.0).portable_cos() * wobble_m * 3.0 * side, 0.0, 1.0));
            assert!((take.shot.position.x - 3.0 * side).abs() < 0.3, "{take:?}");
        }
    }
}

#[test]
fn over_a_corridor_it_keeps_its_distance_and_never_passes_overhead() {
    for (speed, height_m, aside_m) in [(2.0, 3.0, 0.0), (5.0, 3.0, 0.0), (8.0, 2.4, 0.5), (5.0, 4.5, -1.0)] {
        let mut set = on_rail(&[v(aside_m, height_m, -40.0), v(aside_m, height_m, 0.0), v(aside_m, height_m, 60.0)]);
        for velocity in [speed, -speed, speed, -speed] {
            for take in set.walk(Vec3::Z * velocity, 3.0) {
                assert!(
                    take.subject.feet.z - take.shot.position.z > 1.5 && (3.6..5.3).contains(&distance(&take)),
                    "{take:?}"
                );
            }
        }
        set.wait(1.0);
        assert!((distance(&set.director.take()) - 4.0).abs() < 0.1);
    }
}

#[test]
fn the_boom_carries_on_where_the_rail_ends() {
    let mut set = on_rail(&[v(0.0, 3.0, -3.0), v(0.0, 3.0, 30.0)]);
    set.subject.feet.z = 10.0;
    set.wait(0.1);
    assert!(set.walk_to(Vec3::Z * -2.0, 5.0).iter().all(|take| distance(take) > 3.6));
    set.walk_to(Vec3::Z * -12.0, 5.0);
    assert!(set.wait(1.0).position.distance(v(0.0, 3.0, -3.0)) < 0.05 && set.cuts() == 0, "{:?}", set.shot());
}

#[test]
fn beside_a_runner_it_lags_by_under_two_metres() {
    for speed in [5.0, 8.0] {
        let mut set = on_rail(&[v(7.0, 3.0, -10.0), v(7.0, 3.0, 80.0)]);
        for take in set.walk(Vec3::Z * speed, 6.0) {
            assert!(
                (take.subject.feet.z - take.shot.position.z).abs() < 2.0 && (take.shot.position.x - 7.0).abs() < 1e-3
            );
        }
    }
}

#[test]
fn values_on_its_points_are_interpolated() {
    let point = |z: f32, fov_degrees, distance_m| {
        let mut point = RailPoint::from(v(2.0, 1.6, z));
        (point.fov_degrees, point.distance_m) = (fov_degrees, distance_m);
        point
    };
    let mut set = Set::new(Camera::new(Rail::new([
        point(-20.0, None, Some(3.0)),
        point(0.0, None, None),
        point(60.0, Some(20.0), Some(11.0)),
    ])));
    set.walk_to(Vec3::Z * 20.0, 5.0);
    let shot = set.wait(2.0);
    assert!((distance(&set.director.take()) - 7.0).abs() < 0.05, "{shot:?}");
    assert!((shot.fov_degrees - (60.0 - (shot.position.z + 20.0) / 2.0)).abs() < 0.05, "{shot:?}");
}

#[test]
fn it_reaches_out_and_zooms_in_after_someone_far_away() {
    let mut set = on_rail(&[v(-20.0, 3.0, -6.0), v(20.0, 3.0, -6.0)]);
    set.walk_to(Vec3::Z * 34.0, 8.0);
    let shot = set.wait(1.0);
    assert!((shot.position.z + 3.0).abs() < 0.1 && (30.0..35.0).contains(&shot.fov_degrees), "{shot:?}");
}

#[test]
fn a_loop_is_followed_round_and_round() {
    let at = |degrees: f32| v(degrees.to_radians().portable_sin(), 0.0, degrees.to_radians().portable_cos());
    let mut set = on_rail(&(0..=8).map(|point| at(point as f32 * 45.0) * 14.0 + Vec3::Y * 4.0).collect::<Vec<_>>());
    set.subject.feet = at(0.0) * 6.0;
    for frame in 0..1200 {
        let take = set.step(at(90.0 + frame as f32 * 0.7958) * 5.0);
        assert!((7.5..9.5).contains(&distance(&take)), "{frame}: {take:?}");
    }
}

#[test]
fn a_rail_through_a_pillar_or_into_the_floor_is_flown_round_it() {
    both(|mut set| {
        set.block(v(5.6, 0.0, 5.0), v(6.4, 9.0, 5.8));
        let rail = set.turned_on(Camera::new(Rail::new([
            v(6.0, 3.0, -9.0),
            v(6.0, 3.0, 12.0),
            v(6.0, 0.0, 20.0),
            v(6.0, 0.0, 40.0),
        ])));
        assert!(set.walk(Vec3::Z * 5.0, 6.0).iter().all(|take| take.camera == rail && take.cuts == 0));
        assert!(set.wait(1.0).position.distance(v(6.0, 0.2, 30.0)) < 0.3, "{:?}", set.shot());
    });
}

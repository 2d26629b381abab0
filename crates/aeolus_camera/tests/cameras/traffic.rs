//! Trams that pass between the camera and the subject, and doors that shut between them.

use crate::ride::*;
use crate::set::{fixed, v};
use aeolus_camera::{Camera, Director, Follow, Orbit};
use aeolus_core::Pose;
use glam::{Quat, Vec3};
use std::rc::Rc;

/// A tram passes twice, the second time on its way back, with its side `gap_m` behind the subject.
fn tram(main: Camera, deck: Option<Path>, speed: f32, size: Vec3, gap_m: f32, degrees: f32) -> Ride {
    let mut ride = Ride::new(Director::new(main), deck);
    ride.meshes = size.x > 5.0;
    ride.add(&[FLOOR]);
    let (half_m, turn) = (size.x / 2.0 + 6.0 + speed, Quat::from_rotation_y(degrees.to_radians()));
    let path = move |seconds: f32| Pose::new(turn * Vec3::X * (half_m - (speed * seconds - 2.0 * half_m).abs()), turn);
    ride.add_moving(&[[v(-size.x / 2.0, 0.05, -gap_m - size.z), v(size.x / 2.0, size.y, -gap_m)]], Rc::new(path));
    ride.walk(Vec3::ZERO, 4.0 * half_m / speed);
    ride
}

#[test]
fn a_tram_causes_no_cut() {
    let mut random = fastrand::Rng::with_seed(1);
    assert_untroubled((0..60).map(|case| {
        let speed = [2.0, 5.0, 8.0, 14.0, 22.0, 30.0][case % 6];
        let size = v([3.0, 12.0, 30.0][random.usize(..3)], 2.5 + random.f32() * 3.0, 1.0 + random.f32() * 2.0);
        let (gap_m, degrees) = (0.4 + random.f32() * 3.0, [0.0, random.f32() * 90.0 - 45.0][random.usize(..2)]);
        // At the highest speed, one that comes aslant may be met too late.
        let degrees = if speed < 30.0 { degrees } else { 0.0 };
        let distance_m = [4.0, 4.0, 7.0][random.usize(..3)];
        let main = match case % 5 {
            0 => Camera::new(Follow::behind(distance_m, 2.5)),
            1 => fixed(v(0.0, 2.5, -distance_m - 2.0)),
            _ => Camera::new(Orbit::default()).with(|it| it.distance_m = distance_m),
        };
        let name = format!("{case}: {speed} m/s, {size}, {gap_m} m behind at {degrees} degrees, from {distance_m} m");
        (name, tram(main, None, speed, size, gap_m, degrees).trouble())
    }));
}

#[test]
fn it_draws_in_gently_for_a_tram_and_goes_out_again() {
    let ride = tram(Camera::new(Orbit::default()), None, 8.0, v(12.0, 3.0, 2.0), 1.0, 0.0);
    let places: Vec<Vec3> = ride.frames.iter().map(|frame| frame[0]).collect();
    assert!(places.windows(2).all(|pair| pair[0].distance(pair[1]) * 144.0 < 15.0 && pair[0].x.abs() < 0.01));
    assert!(places.iter().any(|place| place.z > -0.8) && places.last().unwrap().distance(places[0]) < 0.01);
}

#[test]
fn a_tram_on_a_deck_is_the_same() {
    let film = |deck| tram(Camera::new(Orbit::default()), deck, 8.0, v(12.0, 3.0, 2.0), 1.0, 0.0);
    let still = film(None);
    assert_untroubled(decks().into_iter().map(|(name, deck)| {
        let riding = film(Some(deck));
        let gap_m = still.frames.iter().zip(&riding.frames).map(|(a, b)| a[0].distance(b[0])).fold(0.0, f32::max);
        // On a deck that turns, bodies' velocities are only near the truth, so it may draw in a moment sooner or later.
        let is_straight = riding.deck_at(1.0).rotation == Quat::IDENTITY;
        (name.to_owned(), riding.trouble().or((is_straight && gap_m > 0.05).then(|| format!("{gap_m} m apart"))))
    }));
}

#[test]
fn someone_who_runs_across_in_front_of_a_tram_is_followed() {
    let cases = [4.0, 8.0, 14.0].into_iter().flat_map(|speed| [0.15, 0.3, 0.5, 0.8].map(|spare_s| (speed, spare_s)));
    assert_untroubled(cases.map(|(speed, spare_s): (f32, f32)| {
        let mut ride = Ride::new(Director::default(), None);
        ride.add(&[FLOOR]);
        let nose = move |seconds: f32| Vec3::X * (speed * (seconds - 2.0 - spare_s) - 0.3);
        ride.add_moving(&[[v(-15.0, 0.05, 7.3), v(0.0, 3.2, 9.7)]], sliding(nose));
        ride.walk(Vec3::Z * 5.0, 2.3);
        ride.walk(Vec3::ZERO, 3.0);
        (format!("{speed} m/s, with {spare_s} s to spare"), ride.trouble())
    }));
}

#[test]
fn a_door_that_shuts_behind_the_subject_causes_no_cut() {
    let ways = [("drops", Vec3::Y * 3.0), ("slides", Vec3::X * 2.0), ("rises", Vec3::Y * -3.0)];
    let cases = ways.into_iter().flat_map(|way| [0.5, 1.0, 3.0].map(|seconds| (way, seconds))).chain([(ways[0], 0.3)]);
    let cases = cases
        .flat_map(|case| [(0.5, 0.0), (0.5, 5.0), (1.5, 0.0), (1.5, 8.0), (3.0, 0.0), (3.0, 2.0)].map(|it| (case, it)));
    assert_untroubled(cases.enumerate().map(|(case, (((name, open), shutting_s), (past_m, speed)))| {
        let mut ride = Ride::new(Director::default(), (case % 5 == 4).then(|| steady(Vec3::Z * 30.0)));
        ride.meshes = case % 2 == 0;
        let wall = [[-20.0, 0.0, -1.0], [1.0, 0.0, 20.0], [-1.0, 3.0, 1.0]];
        ride.add(&[FLOOR]);
        ride.add(&wall.map(|[x, y, far_x]| [v(x, y, -0.4), v(far_x, 7.0, 0.0)]));
        let start_s = 1.0 + case as f32 * 0.013;
        let path = move |seconds: f32| open * (1.0 - (seconds - start_s) / shutting_s).clamp(0.0, 1.0);
        ride.add_moving(&[[v(-1.0, 0.0, -0.3), v(1.0, 3.0, -0.1)]], sliding(path));
        ride.subject.feet.z = past_m - speed * start_s;
        let places = ride.walk(Vec3::Z * speed, start_s + shutting_s + 1.0);
        let is_shut_out = places.last().unwrap().z < 0.0;
        let name = format!("{case}: it {name} in {shutting_s} s, {past_m} m behind someone at {speed} m/s");
        (name, ride.trouble().or(is_shut_out.then(|| "shut out".to_owned())))
    }));
}

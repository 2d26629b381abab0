//! Whatever holds on still ground holds on a ferry, a train, a lift and a turntable.

use crate::ride::*;
use crate::set::{fixed, v};
use crate::wanderer::{house, wander};
use aeolus_camera::*;
use aeolus_core::Pose;
use glam::{Quat, Vec2, Vec3};

/// How far apart two films ever are on their decks, if that is over 5 cm or a degree.
fn difference(still: &Ride, riding: &Ride) -> Option<String> {
    let gaps =
        still.frames.iter().zip(&riding.frames).map(|(a, b)| (a[0].distance(b[0]), a[1].distance(b[1]).to_degrees()));
    let (frame, (gap_m, degrees)) = gaps.enumerate().find(|&(_, (gap_m, degrees))| gap_m > 0.05 || degrees > 1.0)?;
    Some(format!("{gap_m} m and {degrees} degrees apart at {} s", frame as f32 / 144.0))
}

/// Films `play` on still ground and on each deck.
fn compare(name: &str, play: impl Fn(Option<Path>) -> Ride) -> Vec<(String, Option<String>)> {
    let still = play(None);
    let cases = decks().into_iter().map(|(deck, path)| {
        let riding = play(Some(path));
        let is_worse = riding.faults() > 0 || riding.cuts() != still.cuts();
        (format!("{name}, {deck}"), riding.trouble().filter(|_| is_worse).or(difference(&still, &riding)))
    });
    cases.collect()
}

fn rail() -> Camera {
    Camera::new(Rail::new([v(2.5, 2.4, -9.0), v(2.0, 2.0, 0.0), v(2.5, 2.6, 9.0)]))
}

/// Takes a camera's parts along with the deck, as a game does with what hangs from it.
fn hang(ride: &mut Ride, id: CameraId, place: Vec3, looks_at: Option<Vec3>) {
    let deck = ride.next_deck();
    let camera = ride.director.camera_mut(id).unwrap();
    camera.zones.iter_mut().for_each(|zone| zone.frame = deck);
    if let Some(point) = looks_at {
        camera.settings.look_at = LookAt::Point(deck.to_world(point).into());
    }
    if let Some(fixed) = camera.rig_mut::<Fixed>() {
        fixed.pose = deck.then(Pose::new(place, Quat::IDENTITY));
    }
    if let Some(rail) = camera.rig_mut::<Rail>() {
        rail.frame = deck;
    }
}

/// To and fro in a carriage, with a rest that is long enough for the overview.
fn stroll(tick: u32) -> Vec3 {
    [Vec3::Z * 4.0, Vec3::X, Vec3::Z * -5.0, Vec3::Z * -3.0, Vec3::ZERO, Vec3::ZERO, Vec3::ZERO, v(-2.0, 0.0, 4.0)]
        [tick as usize / 60]
}

fn carriage(main: Camera, deck: Option<Path>) -> Ride {
    let mut ride = Ride::new(Director::new(main), deck);
    ride.add(&room(v(-3.0, 0.0, -6.0), v(3.0, 3.2, 6.0)));
    ride
}

#[test]
fn every_rig_films_the_same_in_a_closed_carriage() {
    type Build = fn() -> Camera;
    let rigs: [(&str, Build); 7] = [
        ("orbit", || Camera::new(Orbit::default())),
        ("lagging orbit", || Camera::new(Orbit::default()).with(|it| (it.lag_s, it.look_ahead_s) = (0.3, 0.3))),
        ("overview", || Camera::new(Orbit::default()).with(|it| (it.overview, it.shoulder_m) = (true, 0.5))),
        ("follow", || Camera::new(Follow::behind(4.0, 2.5)).with(|it| it.aim_lag_s = 0.2)),
        ("fixed", || fixed(Vec3::ZERO).with(|it| it.dead_zone = [0.2; 2])),
        ("looking at a thing", || fixed(Vec3::ZERO)),
        ("rail", rail),
    ];
    assert_untroubled(rigs.into_iter().flat_map(|(name, rig)| {
        compare(name, |deck| {
            let mut ride = carriage(rig(), deck);
            for tick in 0..480 {
                let looks_at = (name == "looking at a thing").then_some(v(1.0, 1.0, 2.0));
                hang(&mut ride, CameraId::MAIN, v(-2.5, 2.8, -5.5), looks_at);
                ride.targets = Vec::from_iter((tick < 200).then_some(Target::new(1, v(-2.0, 1.0, 5.0), 0.8)));
                ride.subject.facing = stroll(tick).normalize_or(ride.subject.facing);
                ride.director.look(Vec2::X * if (100..160).contains(&tick) { 0.02 } else { 0.0 });
                ride.step(stroll(tick));
            }
            ride
        })
    }));
}

#[test]
fn zones_blends_and_cutscenes_are_the_same() {
    assert_untroubled(compare("blends", |deck| {
        let mut ride = carriage(Camera::new(Orbit::default()), deck);
        let zone = |z: f32| Zone::cuboid(v(0.0, 1.0, z), v(6.0, 2.0, 3.07));
        let [ahead, behind] =
            [fixed(Vec3::ZERO).in_zone(zone(3.0)), rail().in_zone(zone(-3.0))].map(|it| ride.director.add(it));
        let keyed = ride.director.add(fixed(Vec3::ZERO));
        for tick in 0..480 {
            hang(&mut ride, ahead, v(-2.5, 2.8, 5.5), None);
            hang(&mut ride, behind, Vec3::ZERO, None);
            hang(&mut ride, keyed, v(-2.0, 2.0, 5.0 - tick as f32 / 60.0), Some(v(2.0, 1.0, -5.0)));
            if tick == 280 {
                ride.director.play([CutsceneShot::new(keyed, 2.0)]);
            }
            ride.step(stroll(tick));
        }
        ride
    }));
}

#[test]
fn the_mouse_is_the_same() {
    assert_untroubled(compare("mouse", |deck| {
        let mut ride = carriage(Camera::new(Orbit::default()), deck);
        for tick in 0..240 {
            ride.mouse = Vec2::new(0.05, if tick < 40 { -0.01 } else { 0.002 });
            ride.step(stroll(tick));
        }
        ride
    }));
}

#[test]
fn a_restless_rider_of_a_house_is_filmed_the_same() {
    assert_untroubled(decks().into_iter().zip(0..).map(|((name, deck), seed)| {
        let blocks = house(seed, 1.0);
        let paces = wander(&blocks, seed, [1.8, 0.6], 5.0, 20.0);
        let film = |deck| {
            let mut ride = Ride::new(Director::default(), deck);
            ride.meshes = seed % 2 == 0;
            ride.add(&blocks);
            paces.iter().for_each(|pace| _ = ride.follow(pace));
            ride
        };
        // A turn of the ground uses up some of what is smooth, so there the camera may hurry less.
        let (is_straight, riding) = (deck(1.0).rotation == Quat::IDENTITY, film(Some(deck)));
        (name.to_owned(), riding.trouble().or(difference(&film(None), &riding).filter(|_| is_straight)))
    }));
}

#[test]
fn a_held_stick_keeps_its_direction_on_a_turntable() {
    let mut ride = Ride::new(Director::default(), Some(circling(Vec3::ZERO, 1.0)));
    let side = ride.director.add(fixed(Vec3::ZERO));
    let mut headings = Vec::new();
    for tick in 0..180 {
        hang(&mut ride, side, v(6.0, 3.0, 0.0), None);
        if tick == 30 {
            ride.director.turn_on(side);
        }
        ride.step(Vec3::ZERO);
        headings.push(ride.deck_at(ride.seconds()).rotation.inverse() * ride.director.heading(Vec2::Y).forward);
    }
    assert!(headings.iter().all(|heading| heading.distance(Vec3::Z) < 1e-3), "{headings:?}");
}

#[test]
fn a_camera_that_is_fixed_in_the_world_stays_put() {
    for (name, deck) in decks() {
        for looks_at in [LookAt::Subject, LookAt::Point([0.0, 1.0, 0.0]), LookAt::Rig] {
            let place = v(-60.0, 8.0, 0.0);
            let rig = Fixed::new(Pose::new(place, Quat::from_rotation_y(90_f32.to_radians())));
            let camera = Camera::new(rig).with(|it| (it.look_at, it.fov_degrees) = (looks_at, 90.0));
            let mut ride = Ride::new(Director::new(camera), Some(deck.clone()));
            ride.add_to_world(&[[place - v(1.0, 9.0, 9.0), place + v(-0.25, 9.0, 9.0)]], None);
            ride.step(Vec3::ZERO);
            let first = ride.director.take().shot;
            for _ in 0..60 {
                ride.step(Vec3::ZERO);
                let shot = ride.director.frame(&ride.world, 0.5, Vec2::ZERO, None).shot;
                assert!(shot.position.distance(place) < 1e-3, "{name}: {shot:?}");
                assert!(looks_at == LookAt::Subject || shot.forward.distance(first.forward) < 2e-3, "{name}: {shot:?}");
            }
            assert_eq!(ride.trouble(), None, "{name}");
        }
    }
}

#[test]
fn a_rider_of_a_small_lift_is_filmed_through_the_floors_of_a_tower() {
    let cases =
        [3.0, 8.0, 20.0, -3.0, -8.0, -20.0].into_iter().flat_map(|speed| [0.0, 0.7, -0.6].map(|tilt| (speed, tilt)));
    assert_untroubled(cases.map(|(speed, tilt): (f32, f32)| {
        let mut ride = Ride::new(Director::default(), Some(steady(Vec3::Y * speed)));
        ride.add(&[[v(-1.4, -0.3, -1.4), v(1.4, 0.0, 1.4)]]);
        // Floors with a hole, and then a closed shaft.
        for (from_m, to_m) in [(1.0, 1.0), (2.2, 2.2), (3.5, 9.0)] {
            let [low, high] = [from_m, to_m].map(|seconds| seconds * speed + 4.0 * speed.signum());
            let (low, high) = (low.min(high), low.max(high) + 0.3);
            let sides = [
                [-20.0, -20.0, -1.5, 20.0],
                [1.5, -20.0, 20.0, 20.0],
                [-1.5, -20.0, 1.5, -1.5],
                [-1.5, 1.5, 1.5, 20.0],
            ];
            ride.add_to_world(&sides.map(|[x, z, far_x, far_z]| [v(x, low, z), v(far_x, high, far_z)]), None);
        }
        for tick in 0..420 {
            ride.director.look(Vec2::new(0.01, if (1..21).contains(&tick) { tilt / 20.0 } else { 0.0 }));
            ride.step(Vec3::ZERO);
        }
        (format!("{speed} m/s, tilted by {tilt}"), ride.trouble())
    }));
}

#[test]
fn a_rider_of_an_open_wagon_is_filmed_through_tunnels_and_past_poles() {
    let cases = [3.0, 12.0, 30.0].into_iter().flat_map(|speed| (0..8).map(move |eighth| (speed, eighth)));
    assert_untroubled(cases.map(|(speed, eighth): (f32, u8)| {
        let mut ride = Ride::new(Director::default(), Some(steady(Vec3::Z * speed)));
        ride.meshes = eighth % 2 == 0;
        ride.add(&[[v(-1.3, -0.5, -6.0), v(1.3, 0.0, 6.0)]]);
        // A gantry, and a tunnel in sections.
        let sections = (0..8).map(|section| (8.0 + speed * (2.5 + section as f32 / 4.0), speed / 4.0));
        for (z, length_m) in sections.chain([(8.0 + speed, 0.1)]) {
            let pieces = [[-9.0, -1.0, -1.6], [1.6, -1.0, 9.0], [-1.6, 2.3, 1.6]];
            ride.add_to_world(&pieces.map(|[x, y, far_x]| [v(x, y, z), v(far_x, 9.0, z + length_m)]), None);
        }
        for pole in 0..6 {
            let place = v(if pole % 2 == 0 { 2.0 } else { -3.7 }, -1.0, 12.0 + speed * (5.0 + pole as f32 / 3.0));
            ride.add_to_world(&[[place, place + v(0.2, 9.0, 0.2)]], None);
        }
        ride.director.face(Quat::from_rotation_y(f32::from(eighth) * std::f32::consts::FRAC_PI_4) * Vec3::Z);
        ride.walk(Vec3::ZERO, 7.0 + 16.0 / speed);
        (format!("{speed} m/s, turned by {eighth} eighths"), ride.trouble())
    }));
}

#[test]
fn ground_that_starts_and_stops_at_once_does_not_move_the_picture() {
    assert_untroubled([Vec3::Z * 3.0, Vec3::Z * 30.0, Vec3::X * -12.0, Vec3::Y * 20.0].map(|velocity| {
        let deck = sliding(move |seconds| velocity * (seconds - 1.0).clamp(0.0, 1.0));
        let mut ride = Ride::new(Director::default(), Some(deck));
        ride.add_to_world(&[FLOOR], None);
        ride.add(&[[v(-0.9, 0.0, -0.9), v(0.9, 0.01, 0.9)]]);
        let places = ride.walk(Vec3::ZERO, 3.0);
        let has_strayed = places.iter().any(|place| place.distance(places[0]) > 0.05);
        (velocity.to_string(), ride.trouble().or(has_strayed.then(|| "it strayed".to_owned())))
    }));
}

/// Crossings and frames that are too near, of a camera that is at `place` in each frame while a wall follows `path`.
fn audit(path: Path, rate_hz: u32, place: impl Fn(f32) -> Vec3) -> [u32; 2] {
    let (mut ride, mut auditor) = (Ride::new(Director::default(), None), Auditor::default());
    ride.add_moving(&[[v(-9.0, -9.0, -0.01), v(9.0, 9.0, 0.0)]], path);
    let mut drawn = 0;
    for tick in 1..=120 {
        ride.step(Vec3::ZERO);
        while (drawn + 1) * 60 <= tick * rate_hz {
            drawn += 1;
            let seconds = drawn as f32 / rate_hz as f32;
            let shot = Shot::new(place(seconds), Vec3::Z, Vec3::Y, 60.0);
            let mut take = Take::new(shot, Subject::standing(shot.position + v(0.0, -1.6, 1.0), 1.8));
            take.age_s = ride.seconds() - seconds;
            auditor.observe(&ride.world, &take, 1.0 / rate_hz as f32);
        }
    }
    [auditor.breaches().crossings, auditor.breaches().too_near]
}

#[test]
fn the_auditor_judges_each_body_where_it_was() {
    for rate_hz in [30, 60, 144] {
        for (name, deck) in decks() {
            let riding = |gap_m: fn(f32) -> f32| {
                let path = deck.clone();
                audit(deck.clone(), rate_hz, move |seconds| path(seconds).to_world(Vec3::Z * gap_m(seconds)))
            };
            assert_eq!(riding(|_| 0.17), [0, 0], "{name} at {rate_hz} Hz");
            assert_eq!(riding(|_| 0.13), [0, 2 * rate_hz], "{name} at {rate_hz} Hz");
            assert_eq!(riding(|seconds| if seconds < 0.7 { 0.2 } else { -0.2 }), [1, 0], "{name} at {rate_hz} Hz");
        }
        assert_eq!(audit(steady(Vec3::Z * 30.0), rate_hz, |_| Vec3::Z * 10.24)[0], 1, "it sweeps over a still camera");
    }
}

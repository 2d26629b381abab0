//! Stick feel and facing.

use aeolus_character::{Facing, Heading, Stick, StickSettings};
use glam::{Vec2, Vec3};

fn ahead() -> Heading {
    Heading::orbit(Vec3::new(0.0, -0.3, -1.0), Vec3::Y, Vec3::Y)
}

/// The velocity at the end, and the ground covered.
fn run(move_stick: Vec2, heading: Heading, rate_hz: f32, seconds: f32) -> (Vec3, f32) {
    let (settings, mut stick) = (StickSettings::default(), Stick::default());
    let (mut velocity, mut covered) = (Vec3::ZERO, 0.0);
    for _ in 0..(seconds * rate_hz).round() as u32 {
        stick.read(&settings, move_stick, Vec2::ZERO, 1.0 / rate_hz);
        velocity = stick.velocity(&settings, heading, 5.0, 1.0 / rate_hz);
        covered += velocity.length() / rate_hz;
    }
    (velocity, covered)
}

#[test]
fn forward_is_fastest_under_an_orbit_camera_only() {
    for (stick, orbit) in [(Vec2::Y, Vec3::NEG_Z * 5.0), (Vec2::X, Vec3::X * 3.0), (Vec2::NEG_Y, Vec3::Z * 2.5)] {
        assert!(run(stick, ahead(), 60.0, 2.0).0.distance(orbit) < 1e-3);
        let authored = Heading::authored(Vec3::NEG_Z, Vec3::Y, Vec3::Y);
        assert!(run(stick, authored, 60.0, 2.0).0.distance(orbit.normalize() * 5.0) < 1e-3);
    }
}

#[test]
fn two_keys_are_no_faster_than_a_stick() {
    assert_eq!(run(Vec2::ONE, ahead(), 60.0, 1.0), run(Vec2::ONE.clamp_length_max(1.0), ahead(), 60.0, 1.0));
}

#[test]
fn a_start_covers_the_same_ground_at_any_rate() {
    let at_60_hz = run(Vec2::Y, ahead(), 60.0, 0.5).1;
    for rate_hz in [30.0, 144.0] {
        assert!((run(Vec2::Y, ahead(), rate_hz, 0.5).1 / at_60_hz - 1.0).abs() < 0.02, "{rate_hz} Hz");
    }
}

#[test]
fn looking_straight_down_forward_is_up_the_screen() {
    assert_eq!(Heading::orbit(Vec3::NEG_Y, Vec3::X, Vec3::Y).forward(), Vec3::X);
}

#[test]
fn a_nan_stick_is_centred() {
    assert_eq!(run(Vec2::NAN, ahead(), 60.0, 1.0).0, Vec3::ZERO);
}

#[test]
fn half_a_turn_takes_about_a_quarter_second() {
    let mut facing = Facing::new(Vec3::Z, Vec3::Y);
    let ticks = (1..60).find(|_| {
        facing.ease_toward(Vec3::NEG_Z, Vec3::Y, 0.25, 1.0 / 60.0);
        facing.direction().angle_between(Vec3::NEG_Z) < 5f32.to_radians()
    });
    assert!((13..=17).contains(&ticks.unwrap()), "{ticks:?}");
}

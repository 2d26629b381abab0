//! The player's own shots: the reticle, the muzzle, the assists and the buttons.

use crate::decks::{play, play_game};
use crate::*;
use aeolus_sim::{Buttons, Event, Sim, SimOptions};
use glam::Vec2;
use serde_json::json;

const FIRE: &str = r#""tap": "fire""#;
/// Raises the orbit camera to the horizon.
const LOOK_LEVEL: [(f32, &str); 2] = [(0.0, r#""look": [0, 1]"#), (0.3, r#""look": [0, 0]"#)];

fn struck(trace: &[Value]) -> Vec<&str> {
    events(trace, "impact").iter().map(|impact| impact["body"].as_str().unwrap()).collect()
}

fn range() -> Scene {
    Scene::yard().block("Butts", [0.0, 5.0, 30.0], [90.0, 10.0, 1.0])
}

#[test]
fn every_shot_lands_under_the_reticle_or_where_it_shows_a_block() {
    let furnished = aeolus_testing::furnished_rooms(3);
    let flown = airfield(20.0).blocks(
        "Towers",
        [0.0; 3],
        &[([30.0, 0.0, 40.0], [20.0, 80.0, 9.0]), ([-40.0, 0.0, 0.0], [9.0, 50.0, 60.0])],
    );
    for scene in [furnished, flown.with(json!({"crash_damage": 0}))] {
        let mut sim = Sim::new(PreparedLevel::new(level(&scene, &[])), &SimOptions::default());
        let (mut random, mut input, mut shots) = (fastrand::Rng::with_seed(1), Input::default(), 0);
        sim.set_shake(0.0);
        input.held = Buttons::AIM | Buttons::FIRE;
        for _ in 0..3600 {
            if random.u8(..30) == 0 {
                input.move_stick = Vec2::from_angle(random.f32() * 6.3);
                input.look_stick = Vec2::new(random.f32() - 0.5, random.f32() - 0.55);
            }
            let frame = sim.frame(1.0, Vec2::ZERO);
            let (shown, shot) = (frame.reticle, frame.camera.take.shot);
            sim.tick(&input);
            let impacts = sim.take_events().into_iter().filter_map(|event| match event {
                Event::Impact { position, .. } => Some(Vec3::from(position)),
                _ => None,
            });
            for (impact, reticle) in impacts.zip(shown) {
                let on_screen = shot.project(reticle.point, 16.0 / 9.0).unwrap();
                assert!(!reticle.is_centered || on_screen.length() < 2e-3, "{on_screen}");
                assert!(impact.distance(reticle.blocked_at.unwrap_or(reticle.point)) < 0.35, "{impact} {reticle:?}");
                shots += 1;
            }
        }
        assert!(shots > 200, "{shots}");
    }
}

#[test]
fn what_the_camera_sees_past_still_blocks_the_muzzle() {
    let scene = range().block("Pillar", [0.3, 2.0, 1.0], [1.0, 4.0, 0.5]);
    let input = timed(&LOOK_LEVEL)
        + &timed(&[(0.5, r#""press": "aim""#), (1.5, FIRE), (2.0, r#""move": [1, 0]"#), (3.0, FIRE)]);
    assert_eq!(struck(&play(&scene, &input, 3.2)), ["Pillar", "Butts"]);
}

#[test]
fn a_tap_from_behind_cover_rises_or_leans_first() {
    let low = range().block("Low", [0.0, 0.6, 1.5], [4.0, 1.2, 0.4]);
    let high = range().block("High", [1.7, 1.5, 1.5], [4.0, 3.0, 0.4]);
    for scene in [low, high] {
        let moves = [(0.5, r#""tap": "cover""#), (1.0, r#""move": [1, 0]"#), (2.5, r#""move": [0, 0]"#), (3.0, FIRE)];
        let trace = play(&scene, &(timed(&LOOK_LEVEL) + &timed(&moves)), 5.0);
        assert!(struck(&trace) == ["Butts"] && at(&trace, 5.0)["player"]["mode"] == "cover", "{:?}", struck(&trace));
    }
}

#[test]
fn a_gamepad_is_helped_on_to_a_near_miss_and_a_mouse_is_not() {
    let fire_at = |x: f32, properties: Value, assist: f32| {
        let scene = range().locator("Character_Guard_0", [x, 0.0, 20.0]).with(properties);
        let aim = format!(r#""press": "aim", "aim_assist": {assist}"#);
        struck(&play(&scene, &(timed(&LOOK_LEVEL) + &timed(&[(0.5, &aim), (1.5, FIRE)])), 2.0))[0] != "Butts"
    };
    assert!(fire_at(0.5, json!({}), 1.0) && !fire_at(0.5, json!({}), 0.0) && !fire_at(3.0, json!({}), 1.0));
    assert!(!fire_at(0.5, json!({"team": "Player"}), 1.0) && !fire_at(0.5, json!({"lock": false}), 1.0));
}

#[test]
fn under_an_authored_camera_the_lock_takes_whom_they_face_and_can_see() {
    let scene = (range().locator("Camera_MainCamera_0", [12.0, 6.0, 0.0]).with(json!({"rig": "fixed"})))
        .locator("Character_Guard_1", [5.0, 0.0, 10.0])
        .locator("Character_Guard_2", [0.0, 0.0, -5.0])
        .locator("Character_Guard_3", [-1.0, 0.0, 12.0])
        .block("Screen", [-1.0, 2.0, 11.0], [2.0, 4.0, 0.2]);
    let trace = play_game(&scene, &[DUMMY_GUARDS], &timed(&[(0.5, r#""press": "fire""#)]), 1.45);
    assert!(struck(&trace) == ["Character_Guard_1"; 9] && events(&trace, "death").len() == 1);
    assert!(vector(&at(&trace, 1.0)["player"]["facing"]).x > 0.4);
}

#[test]
fn the_buttons_go_round_the_weapons_and_flares_have_their_own() {
    let next = r#""tap": "next_weapon""#;
    let input = timed(&[
        (0.1, r#""tap": "previous_weapon""#),
        (0.2, next),
        (0.3, next),
        (0.4, next),
        (0.5, r#""press": "fire""#),
        (3.0, r#""tap": "flare""#),
    ]);
    let scene = airfield(30.0).block("Truck", [25.0, 1.0, 90.0], [2.0; 3]).with(json!({"health": 100, "mass": 900}));
    let trace = play(&scene, &input, 4.0);
    let weapons = |kind| events(&trace, kind).iter().map(|it| it["weapon"].as_str().unwrap()).collect::<Vec<_>>();
    assert_eq!(weapons("switch"), ["Laser", "Gun", "Rockets", "Missiles"]);
    assert!(weapons("fire") == ["Missiles", "Flares"] && events(&trace, "death")[0]["body"] == "Truck");
}

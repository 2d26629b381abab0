//! Ledges and ladders in a game: by names and settings, with damage, weapons, scripts and the camera.

use crate::*;
use serde_json::json;

/// A block from z = 2 back.
pub fn walled(height_m: f32) -> Scene {
    Scene::yard().block("Wall", [0.0, height_m / 2.0, 7.0], [20.0, height_m, 10.0])
}

/// Runs at the wall, and jumps just short of it.
const RUN_AND_JUMP: [(f32, &str); 2] = [(0.0, r#""move": [0, 1]"#), (0.4, r#""tap": "jump""#)];
/// The same, and lets go of the stick once the ledge of a 3 m wall is caught.
const TO_A_HANG: [(f32, &str); 3] = [RUN_AND_JUMP[0], RUN_AND_JUMP[1], (0.65, r#""move": [0, 0]"#)];

fn ladder_up(height_m: f32) -> Scene {
    walled(height_m).locator("Piece_Ladder_0", [0.0, 0.0, 2.0]).turned(180.0).with(json!({"height": height_m}))
}

#[test]
fn one_setting_climbs_walls_that_nobody_marked() {
    for (height_m, expected) in [
        (1.6, &["walk", "mantle", "walk"][..]),
        (3.0, &["walk", "air", "hang", "mantle", "walk"]),
        (3.6, &["walk", "air", "walk"]),
    ] {
        let trace = play_game(&walled(height_m), &[CLIMBS], &timed(&RUN_AND_JUMP), 2.2);
        assert_eq!(modes(&trace), expected);
        assert!((feet(at(&trace, 2.2)).y - if height_m < 3.5 { height_m } else { 0.0 }).abs() < 0.01);
        let moves: Vec<_> = events(&trace, "climb").iter().map(|event| event["move"].as_str().unwrap()).collect();
        assert!(moves.into_iter().eq(expected.iter().copied().filter(|mode| !["walk", "air"].contains(mode))));
    }
}

#[test]
fn nothing_is_climbed_unless_the_game_asks_and_the_wall_allows() {
    for (wall, files) in [(json!({}), &[][..]), (json!({"climbable": false}), &[CLIMBS])] {
        for height_m in [1.6, 3.0] {
            let trace = play_game(&walled(height_m).with(wall.clone()), files, &timed(&RUN_AND_JUMP), 2.0);
            assert_eq!(modes(&trace), ["walk", "air", "walk"]);
        }
    }
}

#[test]
fn a_run_keeps_its_speed_over_a_fence() {
    let scene = Scene::yard().block("Fence", [0.0, 0.5, 8.0], [20.0, 1.0, 0.1]);
    let trace = play_game(&scene, &[CLIMBS], &timed(&[RUN_AND_JUMP[0], (1.45, r#""tap": "jump""#)]), 3.0);
    assert_eq!((modes(&trace), events(&trace, "vault").len()), (vec!["walk", "vault", "walk"], 1));
    assert!(trace[60..].iter().all(|line| vector(&line["player"]["velocity"]).z > 4.0));
}

#[test]
fn one_who_is_hurt_to_death_or_knocked_down_falls_and_catches_nothing() {
    for deed in ["world.player:damage(999)", "world.player:knock_down()", "world.find('Wall'):destroy()"] {
        let script = format!("function on_start() wait(1.2) {deed} end");
        let input = timed(&[&TO_A_HANG[..], &[(1.2, r#""move": [0, 1]"#)]].concat());
        let trace = play_game(&with_main(walled(3.0)), &[CLIMBS, ("resources/Main.lua", &script)], &input, 2.2);
        assert_eq!(at(&trace, 1.15)["player"]["mode"], "hang");
        assert!(feet(at(&trace, 2.2)).y < 0.01 && events(&trace, "climb").len() == 1, "{deed}: {:?}", modes(&trace));
    }
}

#[test]
fn nobody_shoots_or_strikes_with_their_hands_on_a_ledge() {
    for weapon in ["Gun", "Sword"] {
        let xml = format!("<player climbs='true' weapons='{weapon}'/>");
        let input = timed(&[&TO_A_HANG[..], &[(1.0, r#""tap": "fire""#), (1.5, r#""tap": "dodge""#)]].concat());
        let trace = play_game(&walled(3.0), &[("resources/a.xml", &xml)], &input, 2.5);
        assert_eq!(modes(&trace), ["walk", "air", "hang"]);
        assert!(events(&trace, "fire").is_empty() && events(&trace, "swing").is_empty());
    }
}

#[test]
fn a_ledge_on_a_lift_is_ridden_within_a_centimetre() {
    let keys = [(0.0, [0.0, 2.0, 4.0]), (1.0, [0.0, 2.0, 4.0]), (4.0, [6.0, 8.0, 7.0])];
    let scene = Scene::yard().block("Lift", keys[0].1, [4.0, 2.0, 4.0]).keyed("Rise", &keys);
    let trace = play_game(&scene, &[CLIMBS], &timed(&TO_A_HANG), 3.9);
    let offset = |line: &Value| feet(line) - body(line, "Lift");
    let offsets: Vec<Vec3> = trace[59..].iter().map(offset).collect();
    assert!(offsets.iter().all(|it| it.distance(offsets[0]) < 0.01) && feet(&trace[230]).y > 6.0, "{offsets:?}");
    assert_eq!(modes(&trace), ["walk", "air", "hang"]);
}

#[test]
fn a_ladder_is_a_locator_or_a_mesh_and_needs_no_setting() {
    let as_mesh = walled(5.0).block("Piece_Ladder_0", [0.0, 2.5, 1.95], [0.6, 5.0, 0.1]).turned(180.0);
    for scene in [ladder_up(5.0), as_mesh] {
        assert_warns(&level(&scene, &[]), &[]);
        let trace = play(&scene, FORWARD, 3.5);
        assert_eq!((modes(&trace), events(&trace, "warning").len()), (vec!["walk", "ladder", "mantle", "walk"], 0));
        assert!((feet(at(&trace, 2.0)).y - feet(at(&trace, 1.0)).y - 2.0).abs() < 0.01);
        assert!((feet(at(&trace, 3.5)).y - 5.0).abs() < 0.01);
    }
}

#[test]
fn a_ladder_on_a_ship_goes_along_with_it() {
    let ship = ladder_up(5.0).grouped("Ship").keyed("Sail", &[(0.0, [0.0; 3]), (10.0, [120.0, 0.0, 40.0])]);
    let trace = play(&ship, FORWARD, 3.5);
    assert_eq!(modes(&trace[5..]), ["walk", "ladder", "mantle", "walk"]);
    let aboard = |seconds| feet(at(&trace, seconds)) - body(at(&trace, seconds), "Ship");
    assert!((aboard(2.0) - aboard(1.0)).distance(Vec3::Y * 2.0) < 0.01);
}

#[test]
fn a_ladder_that_lies_down_or_leads_nowhere_is_a_warning_with_its_fix() {
    let half = std::f32::consts::FRAC_1_SQRT_2;
    for lying in [
        Scene::yard().locator("Piece_Ladder_0", [0.0, 0.0, 2.0]).rotated([half, 0.0, 0.0, half]),
        Scene::yard().locator("Piece_Ladder_0", [0.0, 0.0, 2.0]).rotated([0.0, 0.0, half, half]),
        Scene::yard().block("Piece_Ladder_0", [0.0, 0.0, 2.0], [0.6, 0.1, 4.0]),
    ] {
        assert_warns(&level(&lying, &[]), &[&["Piece_Ladder_0", "lying down", "stand it upright"]]);
        assert_eq!(modes(&play(&lying, FORWARD, 1.0)), ["walk"]);
    }
    let edge_on = Scene::yard().block("Piece_Ladder_0", [0.0, 2.0, 2.0], [0.1, 4.0, 0.6]);
    assert_warns(&level(&edge_on, &[]), &[&["Piece_Ladder_0", "its edge", "turn the object"]]);
    let roofed = ladder_up(4.0).block("Roof", [0.0, 5.3, 5.0], [20.0, 1.0, 20.0]);
    let problems = PreparedLevel::new(level(&roofed, &[])).check_ways();
    assert!(
        matches!(&problems[..], [it] if it.to_string().contains("Piece_Ladder_0") && it.message.contains("no room"))
    );
}

#[test]
fn the_camera_comes_round_to_the_wall_and_looks_down_a_ladder() {
    let scene =
        Scene::default().block("Floor", [0.0, -9.5, 0.0], [100.0, 1.0, 100.0]).locator("Character_Player_0", [0.0; 3]);
    let scene = scene.block("Tower", [0.0, -4.5, -3.0], [20.0, 9.0, 10.0]).locator("Piece_Ladder_0", [0.0, -9.0, 2.0]);
    let trace = play(&scene.with(json!({"height": 9})), FORWARD, 8.0);
    assert_eq!(modes(&trace), ["walk", "ladder", "walk"]);
    let forward = |seconds| vector(&at(&trace, seconds)["camera"]["forward"]);
    assert!(forward(3.5).z < -0.6 && forward(3.5).y < -0.5, "{}", forward(3.5));
    assert!((forward(8.0).y - forward(0.1).y).abs() < 0.05 && trace.iter().all(|line| line["camera"]["cut"] == false));
}

#[test]
fn scripts_read_start_and_end_a_climb() {
    let script = "function on_start() local it = world.player
        print(it:find_climb(), it:start_climb())
        it.position = vector.create(0, 0, 1.5) wait(0.1)
        local offer = it:find_climb()
        print(offer.move, offer.grip.y, offer.normal.z, it:find_climb(vector.create(1, 0, 0)), it:start_climb())
        wait(0.2) print(it.stance, it.climbing.position == offer.position)
        it:let_go() wait(1) print(it.stance, it.climbing, math.round(it.position.y))
    end";
    let trace = play_game(&with_main(walled(2.0)), &[CLIMBS, ("resources/Main.lua", script)], "", 2.0);
    let said: Vec<String> = logs(&trace).iter().map(|line| line.replace('\t', " ").replace("-0", "0")).collect();
    assert_eq!(said, ["nil false", "mantle 2 -1 nil true", "mantle true", "walk nil 0"]);
}

#[test]
fn a_sweep_finds_what_a_body_would_meet() {
    let scene = with_main(Scene::yard().block("Bar", [0.0, 1.5, 5.0], [4.0, 0.02, 0.02]));
    let script = "function on_start() local from, to = vector.create(0, 0.05, 0), vector.create(0, 0.05, 9)
        local hit = world.sweep(from, to, 0.6, 1.8, world.player)
        print(`{hit.object.name} {math.round(hit.distance * 100)} {math.round(hit.normal.z)}`)
        print(world.sweep(from, to, 0.6, 1.1, world.player))
    end";
    assert_eq!(logs(&play_game(&scene, &[("resources/Main.lua", script)], "", 0.1)), ["Bar 469 -1", "nil"]);
}

#[test]
fn the_lesson_on_climbing_waits_for_each_move() {
    let scene = walled(3.0).block("Box", [0.0, 0.75, -3.0], [4.0, 1.5, 2.0]).locator("Tutorial_Climb_0", [0.0; 3]);
    let (ahead, back, rest, jump) =
        (r#""move": [0, 1]"#, r#""move": [0, -1]"#, r#""move": [0, 0]"#, r#""tap": "jump""#);
    let input = [
        // On to the box, and off it to the wall.
        (0.0, back),
        (0.6, jump),
        (0.7, rest),
        (2.5, ahead),
        (4.0, jump),
        (4.25, rest),
        (5.5, r#""move": [1, 0]"#),
        (6.5, rest),
        (7.5, r#""tap": "crouch""#),
        (9.0, ahead),
        (9.1, jump),
        (9.35, rest),
        (10.0, jump),
        (12.0, r#""move": [0, -1], "press": "crouch""#),
    ];
    let trace = play_game(&scene, &[CLIMBS], &timed(&input), 14.0);
    let starts_s: Vec<f64> = trace
        .iter()
        .filter(|line| !events(&[(*line).clone()], "say").is_empty())
        .map(|it| it["t"].as_f64().unwrap())
        .collect();
    assert_eq!(starts_s.len(), 6, "{starts_s:?} {:?}", modes(&trace));
    assert!(starts_s.iter().zip([0.0, 1.5, 4.9, 7.0, 8.4, 10.9]).all(|(&at_s, due_s)| at_s >= due_s), "{starts_s:?}");
    assert_eq!(modes(&trace).last(), Some(&"hang"));
}

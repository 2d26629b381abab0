//! Water in a game: its shapes, breath, currents and what floats in it. The surface is at 0 in these scenes.

use crate::*;
use serde_json::json;

fn bed(depth_m: f32, player_y: f32) -> Scene {
    Scene::default()
        .block("Bed", [0.0, -depth_m - 0.5, 0.0], [100.0, 1.0, 100.0])
        .locator("Character_Player_0", [0.0, player_y, 0.0])
}

fn lake(depth_m: f32, player_y: f32) -> Scene {
    bed(depth_m, player_y).block("Piece_Water_0", [0.0, -depth_m / 2.0, 0.0], [100.0, depth_m, 100.0])
}

const SHEET: [[f32; 3]; 3] = [[-90.0, 0.0, -40.0], [0.0, 0.0, 90.0], [90.0, 0.0, -40.0]];

#[test]
fn a_box_a_locator_and_a_sheet_with_a_depth_are_the_same_water() {
    let inside_out = lake(6.0, 10.0).scaled([-1.0, 1.0, 1.0]);
    let scaled = bed(6.0, 10.0).locator("Piece_Water_0", [0.0, -3.0, 0.0]).scaled([50.0, 3.0, 50.0]);
    let sized = bed(6.0, 10.0).locator("Piece_Water_0", [0.0, -3.0, 0.0]).with(json!({"size": "100, 6, 100"}));
    let sheet = bed(6.0, 10.0).mesh("Piece_Water_0", [0.0; 3], &[SHEET, SHEET].concat()).with(json!({"depth": 6}));
    for scene in [lake(6.0, 10.0), inside_out, scaled, sized, sheet] {
        assert_warns(&level(&scene, &[]), &[]);
        let trace = play(&scene, "", 5.0);
        assert_eq!((modes(&trace), events(&trace, "splash").len()), (vec!["air", "swim"], 1));
        assert!(trace[150..].iter().all(|line| (feet(line).y + 1.3).abs() < 0.01) && events(&trace, "land").is_empty());
    }
}

#[test]
fn water_of_no_depth_is_a_warning_with_its_fix() {
    let scene = bed(3.0, 1.0).mesh("Piece_Water_0", [0.0; 3], &SHEET);
    assert_warns(&level(&scene, &[]), &[&["Piece_Water_0", "no depth", "give it a `depth`"]]);
    assert_eq!(modes(&play(&scene, "", 2.0)), ["air", "walk"]);
}

#[test]
fn a_metre_is_waded_and_more_is_swum_with_the_current() {
    assert_eq!(modes(&play(&lake(1.0, -1.0), FORWARD, 2.0)), ["walk"]);
    let trace = play(&lake(4.0, -1.3).with(json!({"current": "1, 0, 0"})), FORWARD, 3.0);
    assert!(vector(&at(&trace, 3.0)["player"]["velocity"]).distance(Vec3::new(1.0, 0.0, 3.0)) < 0.02);
}

#[test]
fn only_one_who_has_breath_drowns_and_it_comes_back_at_the_surface() {
    let dive = timed(&[(0.0, r#""press": "crouch""#), (3.6, r#""release": "crouch", "tap": "jump""#)]);
    assert!(events(&play(&lake(3.0, -1.3), &dive, 8.0), "damage").is_empty());
    let script =
        "function on_start() wait(1) print(world.player.under_water) wait(6) print(world.player.breath_left) end";
    let files = [("resources/a.xml", "<player breath='2'/>"), ("resources/Main.lua", script)];
    let trace = play_game(&with_main(lake(3.0, -1.3)), &files, &dive, 8.0);
    assert!((2.4..2.7).contains(&time_of(&trace, "damage").unwrap()) && logs(&trace) == ["true", "2"]);
    assert!((50.0..80.0).contains(&at(&trace, 8.0)["player"]["health"].as_f64().unwrap()));
}

#[test]
fn bodies_float_by_their_density_and_drift_with_the_current() {
    let crates = [(100.0, 0.15), (250.0, 0.0), (450.0, -0.2), (900.0, -2.75)];
    let scene = crates.iter().zip(1_u8..).fold(lake(3.0, -1.3), |scene, (&(mass_kg, _), index)| {
        let place = [4.0 * f32::from(index), 2.0, 0.0];
        scene.block(&format!("Raft{index}"), place, [1.0, 0.5, 1.0]).with(json!({"mass": mass_kg}))
    });
    let trace = play(&scene, "", 12.0);
    assert_eq!(events(&trace, "splash").len(), 4);
    for ((_, y), index) in crates.into_iter().zip(1..) {
        let heights = trace[600..].iter().map(|line| body(line, &format!("Raft{index}")).y);
        assert!(heights.clone().all(|it| (it - y).abs() < 0.02), "{y}: {:?}", heights.take(3).collect::<Vec<_>>());
    }
    let river = lake(3.0, -1.3).with(json!({"current": "0, 0, 2"}));
    let trace = play(&river.block("Log", [5.0, 0.0, 0.0], [0.4, 0.4, 2.0]).with(json!({"mass": 150})), "", 6.0);
    assert!((body(at(&trace, 6.0), "Log") - body(at(&trace, 5.0), "Log")).distance(Vec3::Z * 2.0) < 0.1);
}

#[test]
fn a_floating_raft_is_climbed_on_to_and_stood_on() {
    let scene = lake(3.0, -1.3).block("Raft", [0.0, 0.0, 4.0], [4.0, 0.6, 4.0]).with(json!({"mass": 3000}));
    let trace = play(&scene, &timed(&[(1.0, r#""move": [0, 1]"#), (2.7, r#""move": [0, 0]"#)]), 6.0);
    assert_eq!(modes(&trace), ["swim", "mantle", "walk"]);
    assert!((0.3..0.45).contains(&feet(at(&trace, 6.0)).y));
}

#[test]
fn a_rising_tide_lifts_the_player_and_a_sleeping_crate() {
    let keys = [(0.0, [0.0, -6.0, 0.0]), (3.0, [0.0, -6.0, 0.0]), (7.0, [0.0, -3.0, 0.0]), (99.0, [0.0, -3.0, 0.0])];
    let scene = bed(3.0, -3.0).block("Piece_Water_0", keys[0].1, [100.0, 6.0, 100.0]).keyed("Tide", &keys);
    let trace = play(&scene.block("Crate", [3.0, -2.75, 0.0], [1.0, 0.5, 1.0]).with(json!({"mass": 250})), "", 12.0);
    assert_eq!(modes(&trace), ["walk", "swim"]);
    assert!((feet(at(&trace, 12.0)).y + 1.3).abs() < 0.01 && body(at(&trace, 12.0), "Crate").y.abs() < 0.03);
}

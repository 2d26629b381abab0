//! The levels of `games/examples` do what their scripts say, and the scripts in the manual compile.

use crate::*;
use aeolus_sim::{Sim, SimOptions};
use serde_json::json;

fn example(name: &str, input: &[&str], seconds: f64) -> Vec<Value> {
    let path = format!("{}/../../games/examples/levels/{name}.glb", env!("CARGO_MANIFEST_DIR"));
    let level = Game::open(path.as_ref()).unwrap().load_first_level(&LoadOptions::default()).unwrap();
    assert_eq!(level.problems, []);
    let trace = play_with(level, &input.join("\n"), seconds, |_| {});
    logs(&trace);
    trace
}

#[test]
fn the_ball_turns_red_and_then_green_and_is_kicked() {
    let trace = example("color_ball", &[FORWARD, r#"{"t": 1.2, "move": [0, 0]}"#], 4.0);
    let colors: Vec<&Value> = events(&trace, "color").iter().map(|event| &event["color"]).collect();
    assert_eq!(colors, [&json!([1.0, 0.0, 0.0]), &json!([0.0, 1.0, 0.0])]);
    assert!(trace.iter().any(|line| body(line, "Ball").y > 5.0));
}

#[test]
fn the_scanner_finds_both_crates() {
    assert_eq!(logs(&example("moving_trigger", &[], 5.0)), ["Scanned Crate.001", "Scanned Crate.001", "Scanned Crate"]);
}

#[test]
fn the_lift_takes_the_player_to_the_landing() {
    let trace = example("lift", &[FORWARD, r#"{"t": 0.85, "move": [0, 0]}"#, r#"{"t": 4.5, "move": [0, 1]}"#], 5.5);
    assert!(
        trace.iter().all(|line| line["player"]["grounded"] == true)
            && (feet(&trace[329]).y - 3.2).abs() < 0.01
            && feet(&trace[329]).z > 7.0
    );
}

#[test]
fn the_switch_opens_the_door_which_then_closes() {
    let trace = example("door", &[FORWARD, r#"{"t": 3, "move": [0, 0]}"#], 7.0);
    assert_eq!(
        (events(&trace, "won").len(), [120, 419].map(|line| (body(&trace[line], "Door").y * 10.0).round())),
        (1, [41.0, 15.0])
    );
}

#[test]
fn the_crate_is_possessed_and_let_go() {
    let input =
        [r#"{"t": 0.5, "tap": "possess", "move": [0, 1]}"#, r#"{"t": 2.5, "tap": ["possess"], "move": [0, 0]}"#];
    let trace = example("possess", &input, 4.0);
    let (during, after) = (&trace[140], &trace[239]);
    assert!(
        during["camera"]["id"] == "Crate"
            && feet(during).z > 8.0
            && feet(during).y.abs() < 0.01
            && body(during, "Character_Player_0").z < 0.1,
        "{during}"
    );
    assert!(
        after["camera"]["id"] == "MainCamera" && feet(after).z < 1.0 && (body(after, "Crate").y - 0.5).abs() < 0.01,
        "{after}"
    );
}

#[test]
fn a_straight_run_passes_through_every_kind_of_camera() {
    let trace = example("cameras", &[FORWARD], 14.0);
    let mut ids: Vec<&Value> = trace.iter().map(|line| &line["camera"]["id"]).collect();
    ids.dedup();
    assert_eq!(ids, ["MainCamera", "Colonnade", "MainCamera", "Arena", "MainCamera", "Tower", "MainCamera"]);
    let shot = &trace[660]["camera"];
    assert!(shot["cutscene"] == true && (shot["fov"].as_f64().unwrap() - 45.7).abs() < 0.1, "{shot}");
    assert!(trace.iter().all(|line| feet(line).x.abs() < 0.01));
}

#[test]
fn the_player_dashes_from_one_wall_to_the_next_and_stands_up_behind_the_high_one() {
    let input = [
        r#"{"t": 0, "move": [0, 1]}"#,
        r#"{"t": 0.4, "tap": "cover"}"#,
        r#"{"t": 1, "move": [1, 0]}"#,
        r#"{"t": 2, "tap": "sprint"}"#,
    ];
    let last = example("cover", &input, 6.0).pop().unwrap();
    assert!(
        last["player"]["cover"]["height"] == "high"
            && last["player"]["cover"]["at_edge"] == true
            && feet(&last).x < -10.0,
        "{last}"
    );
}

#[test]
fn every_script_in_the_manual_compiles() {
    let problems = |script: &str| {
        let level = level(&Scene::yard(), &[("resources/Example.lua", script)]);
        Sim::new(PreparedLevel::new(level), &SimOptions::default()).problems()
    };
    assert_eq!(problems("function on_start(").len(), 1, "a broken one is noticed");
    let mut count = 0;
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "md") {
            for block in std::fs::read_to_string(&path).unwrap().split("```lua").skip(1) {
                let (script, _) = block.split_once("```").unwrap();
                assert_eq!(problems(script), [], "{}: {script}", path.display());
                count += 1;
            }
        }
    }
    assert!(count >= 7, "only {count} were found");
}

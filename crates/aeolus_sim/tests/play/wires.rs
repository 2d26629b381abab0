//! Things with several wires.

use crate::decks::{play, play_game};
use crate::*;
use serde_json::json;

const LAMP: &str = "function on_message(_, _, is_on, source) print(is_on, source.id) end";

fn with_lamp() -> Scene {
    Scene::yard().locator("Lamp", [0.0; 3]).with(json!({"script": "Lamp"})).locator("Piece_Door_0", [20.0, 0.0, 0.0])
}

fn wired(scene: Scene, name: &str, place: [f32; 3], toggles: bool) -> Scene {
    scene.locator(name, place).with(json!({"opens": "Lamp, Door", "toggle": toggles}))
}

fn is_open(trace: &[Value], seconds: f64) -> bool {
    body(at(trace, seconds), "Piece_Door_0").y > 2.8
}

#[test]
fn a_thing_is_on_while_any_trigger_holds_it_on() {
    let scene = wired(wired(with_lamp(), "Trigger_A_0", [0.0, 1.0, 3.0], true), "Trigger_B_0", [0.0, 1.0, 5.0], true);
    let input = timed(&[(0.0, r#""move": [0, 1]"#), (1.1, r#""move": [0, 0]"#), (3.0, r#""move": [0, 1]"#)]);
    let trace = play_game(&scene, &[("resources/Lamp.lua", LAMP)], &input, 5.0);
    assert!(logs(&trace) == ["true\tA", "true\tB", "false\tB"] && is_open(&trace, 3.0) && !is_open(&trace, 5.0));
}

#[test]
fn leaving_a_trigger_does_not_undo_a_switch() {
    let scene =
        wired(wired(with_lamp(), "Piece_Switch_0", [1.0, 0.0, 0.0], false), "Trigger_A_0", [0.0, 1.0, 3.0], true);
    let trace = play_game(&scene, &[("resources/Lamp.lua", LAMP)], r#"{"t": 0.1, "tap": "use", "move": [0, 1]}"#, 4.0);
    assert!(logs(&trace) == ["true\tSwitch", "true\tA"] && is_open(&trace, 4.0));
}

#[test]
fn each_of_two_toggle_switches_always_turns_it_the_other_way() {
    let scene =
        wired(wired(with_lamp(), "Piece_Switch_0", [1.0, 0.0, 0.0], true), "Piece_Switch_1", [1.0, 0.0, 9.0], true);
    let script = "function on_start() for turn = 1, 5 do wait(1) world.player:teleport(vector.create(0, 0, 9 * (turn % 2))) end end";
    let uses: Vec<_> = (0..5).map(|turn| (turn as f32 + 0.1, r#""tap": "use""#)).collect();
    let trace = crate::play_game(
        &with_main(scene),
        &[("resources/Lamp.lua", LAMP), ("resources/Main.lua", script)],
        &timed(&uses),
        5.0,
    );
    assert_eq!([1.0, 2.0, 3.0, 4.0, 5.0].map(|seconds| is_open(&trace, seconds)), [true, false, true, false, true]);
}

#[test]
fn a_trigger_lets_go_if_the_checkpoint_is_not_in_it() {
    let script = "function on_start() if not game.restored then wait(1) game.checkpoint(vector.create(0, 0, 9)) wait() world.player:damage(999) end end";
    let scene = with_main(wired(with_lamp(), "Trigger_A_0", [0.0, 1.0, 0.0], true));
    let trace = crate::play_game(&scene, &[("resources/Lamp.lua", LAMP), ("resources/Main.lua", script)], "", 6.0);
    assert!(logs(&trace) == ["true\tA", "false\tA"] && is_open(&trace, 3.0) && !is_open(&trace, 6.0));
}

#[test]
fn a_second_wire_does_not_slam_a_keyframed_gate() {
    let scene = Scene::yard()
        .block("Gate", [9.0, 1.0, 0.0], [1.0; 3])
        .keyed("Open", &[(0.0, [9.0, 1.0, 0.0]), (0.5, [9.0, 4.0, 0.0])]);
    let mat = |scene: Scene, name: &str, z: f32| scene.locator(name, [0.0, 1.0, z]).with(json!({"opens": "Gate"}));
    let trace = play(&mat(mat(scene, "Trigger_A_0", 2.0), "Trigger_B_0", 9.0), FORWARD, 3.0);
    assert!(trace[60..].iter().all(|line| body(line, "Gate").y == 4.0));
}

#[test]
fn a_toggle_switch_shuts_a_door_that_a_script_has_opened() {
    let scene = with_main(wired(with_lamp(), "Piece_Switch_0", [1.0, 0.0, 0.0], true));
    let script = "function on_start() world.find('Door'):send('activate', true) end";
    let files = [("resources/Lamp.lua", LAMP), ("resources/Main.lua", script)];
    let trace = play_game(&scene, &files, r#"{"t": 2, "tap": "use"}"#, 4.0);
    assert!(is_open(&trace, 2.0) && !is_open(&trace, 4.0));
}

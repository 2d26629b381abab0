//! Clips from the editor.

use crate::*;
use serde_json::json;

fn with_door(scene: Scene) -> Scene {
    scene.block("Door", [5.0, 1.0, 0.0], [1.0; 3]).keyed("Open", &[(0.0, [5.0, 1.0, 0.0]), (1.0, [5.0, 3.0, 0.0])])
}

fn heights<const N: usize>(trace: &[Value], name: &str, seconds: [f32; N]) -> [f32; N] {
    logs(trace);
    seconds.map(|second| {
        (trace[(second * 60.0) as usize - 1]["bodies"][name][1].as_f64().unwrap_or(f64::NAN) as f32 * 10.0).round()
            / 10.0
    })
}

#[test]
fn a_clip_loops_and_carries_the_player_a_crate_and_its_children() {
    let keys = [(0.0, [0.0, -0.1, 0.0]), (1.0, [0.0, -0.1, 0.0]), (3.0, [2.0, 1.9, 0.0]), (5.0, [0.0, -0.1, 0.0])];
    let scene = Scene::default()
        .locator("Rig", [0.0, -0.1, 0.0])
        .keyed("Ride", &keys)
        .block("Deck", [0.0; 3], [6.0, 0.2, 6.0])
        .under("Rig");
    let trace = play(
        &scene
            .locator("Character_Player_0", [0.0; 3])
            .block("Crate", [0.0, 0.5, 2.0], [1.0; 3])
            .with(json!({"mass": 5})),
        "",
        13.0,
    );
    for line in &trace {
        assert!(
            feet(line).distance(body(line, "Deck") + Vec3::Y * 0.1) < 0.01 && line["player"]["grounded"] == true,
            "{line}"
        );
    }
    assert!(
        feet(&trace[779]).distance(Vec3::new(2.0, 2.0, 0.0)) < 0.01
            && (body(&trace[779], "Crate").y - 2.5).abs() < 0.05
    );
}

#[test]
fn a_trigger_plays_a_clip_once() {
    let scene = with_door(Scene::yard()).locator("Trigger_Pad_0", [0.0, 0.0, 1.301]).with(json!({"play": "door"}));
    let trace = play(&scene, r#"{"t": 1, "move": [0, 1]}"#, 4.0);
    assert_eq!(heights(&trace, "Door", [1.0, 1.52, 2.5, 4.0]), [1.0, 2.0, 3.0, 3.0]);
}

#[test]
fn a_script_plays_reverses_and_stops_a_clip() {
    let main =
        "function on_start() local door = world.find('Door') wait(1) door:play('open') wait(0.5) door:play(nil, -0.5)
        wait(2) print(door.playing) door:loop() wait(1.25) door:stop() end";
    let trace = play_game(
        &with_main(with_door(Scene::yard()).with(json!({"autoplay": false}))),
        &[("resources/Main.lua", main)],
        "",
        6.0,
    );
    assert_eq!(
        (heights(&trace, "Door", [0.9, 1.5, 2.0, 3.0, 6.0]), logs(&trace)),
        ([1.0, 2.0, 1.5, 1.0, 1.5], vec!["false"])
    );
}

#[test]
fn each_instance_of_a_resource_plays_its_clip_in_its_own_place() {
    let gate = with_door(Scene::default().block("Frame", [0.0; 3], [1.0; 3])).gltf();
    let scene = with_main(Scene::yard().locator("Scenery_Gate_0", [0.0, 10.0, 20.0]).turned(90.0));
    let files =
        [("resources/Gate.gltf", &*gate), ("resources/Main.lua", "world.spawn('Gate', vector.create(20, 0, 0))")];
    let line = &play_game(&scene, &files, "", 0.5)[29];
    assert!(
        body(line, "Door").distance(Vec3::new(0.0, 12.0, 15.0)) < 1e-3
            && body(line, "Door#2").distance(Vec3::new(25.0, 2.0, 0.0)) < 1e-3,
        "{line}"
    );
}

#[test]
fn a_trigger_names_a_resource_by_its_id() {
    let gate = with_door(Scene::default()).gltf();
    let scene = Scene::yard()
        .locator("Scenery_Gate_0", [0.0; 3])
        .locator("Trigger_Pad_0", [0.0, 0.0, 1.301])
        .with(json!({"play": "Gate"}));
    let level = level(&scene, &[("resources/Gate.gltf", &gate)]);
    assert_eq!(level.problems, []);
    let trace = play_with(level, r#"{"t": 1, "move": [0, 1]}"#, 4.0, |_| {});
    assert_eq!(heights(&trace, "Door", [0.5, 1.52, 2.5, 4.0]), [1.0, 2.0, 3.0, 3.0]);
}

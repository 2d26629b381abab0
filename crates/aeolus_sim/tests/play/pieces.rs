//! Ready-made pieces, and their wires.

use crate::decks::{play, play_game};
use crate::*;
use serde_json::json;

fn doorway(properties: Value) -> Scene {
    let half = |sign: f32| ([sign * 26.2, 1.5, 8.0], [50.0, 3.0, 0.5]);
    Scene::yard()
        .blocks("Wall", [0.0; 3], &[half(1.0), half(-1.0)])
        .locator("Piece_Door_0", [0.0, 0.0, 8.0])
        .with(properties)
}

fn gets_through(scene: &Scene, input: &str) -> bool {
    assert_warns(&level(scene, &[]), &[]);
    let trace = play(scene, input, 5.0);
    assert!(logs(&trace).is_empty());
    feet(&trace[299]).z > 9.0
}

#[test]
fn a_door_opens_by_itself_by_a_key_or_by_any_wire() {
    let (wire, using) = (json!({"opens": "door"}), timed(&[(0.0, r#""tap": "use", "move": [0, 1]"#)]));
    let firing = timed(&[(0.0, r#""press": "fire""#), (1.0, r#""release": "fire", "move": [0, 1]"#)]);
    assert!(gets_through(&doorway(json!({})), FORWARD));
    for (x, is_in_reach) in [(0.0, true), (9.0, false)] {
        let locked = || doorway(json!({}));
        let cases = [
            (doorway(json!({"key": "Key"})).locator("Piece_Key_0", [x, 0.0, 3.0]), FORWARD),
            (locked().locator("Piece_Switch_0", [x + 1.0, 0.0, 0.0]).with(wire.clone()), &*using),
            (locked().locator("Trigger_Mat_0", [x, 0.0, 3.0]).with(wire.clone()), FORWARD),
            (locked().locator("Piece_Gem_0", [x, 0.0, 3.0]).with(wire.clone()), FORWARD),
            (
                locked()
                    .block("Lock", [x, 1.5, 3.0], [3.0, 3.0, 0.5])
                    .with(json!({"opens": "Piece_Door_0", "health": 20})),
                &*firing,
            ),
        ];
        for (index, (scene, input)) in cases.iter().enumerate() {
            assert_eq!(gets_through(scene, input), is_in_reach, "case {index} at {x}");
        }
    }
}

#[test]
fn a_designers_own_mesh_is_a_door_that_slides_or_plays_its_keyframes() {
    let door = || Scene::yard().block("Piece_Door_0", [0.0, 1.0, 4.0], [2.0, 2.0, 0.2]);
    let cases = [
        (door(), [0.0, 2.9, 4.0]),
        (door().with(json!({"slide": "2, 0, 0"})), [2.0, 1.0, 4.0]),
        (door().keyed("Open", &[(0.0, [0.0, 1.0, 4.0]), (0.5, [0.0, -1.0, 4.0])]), [0.0, -1.0, 4.0]),
    ];
    for (scene, open) in cases {
        let trace = play(
            &scene,
            &timed(&[(1.0, r#""move": [0, 1]"#), (1.4, r#""move": [0, 0]"#), (3.0, r#""move": [0, -1]"#)]),
            6.0,
        );
        let places = [0.9, 2.9, 6.0].map(|seconds| body(at(&trace, seconds), "Piece_Door_0"));
        assert!(
            places[0] == Vec3::new(0.0, 1.0, 4.0)
                && places[1].distance(open.into()) < 0.01
                && places[2].distance(places[0]) < 0.01,
            "{places:?}"
        );
    }
    let plain =
        level(&Scene::yard().block("Piece_Wall_1", [0.0; 3], [1.0; 3]).block("Tutorial_Sign", [0.0; 3], [1.0; 3]), &[]);
    assert_eq!(plain.objects.len(), 4);
    assert!(plain.problems.is_empty() && plain.objects[2..].iter().all(|it| it.kind == aeolus_level::Kind::Mesh));
}

#[test]
fn a_lift_carries_the_player_up_and_any_mesh_follows_its_path() {
    let trace = play(&Scene::yard().locator("Piece_Lift_0", [0.0; 3]).with(json!({"rise": 5})), "", 10.0);
    assert!(
        (feet(at(&trace, 5.5)).y - 5.2).abs() < 0.02
            && feet(at(&trace, 10.0)).y < 0.25
            && trace[30..].iter().all(|it| it["player"]["grounded"] == true)
    );
    let scene = Scene::yard().block("Raft", [0.0; 3], [3.0, 0.4, 3.0]).with(json!({"path": "River"}));
    let scene = scene
        .locator("Path_River_0", [0.0; 3])
        .locator("Path_River_1", [4.0, 0.0, 0.0])
        .locator("Path_River_2", [4.0, 2.0, 3.0]);
    assert!(feet(&play(&scene, "", 7.0)[419]).distance(Vec3::new(4.0, 2.2, 3.0)) < 0.05);
}

#[test]
fn pickups_heal_and_arm_and_health_is_left_by_one_who_has_all_of_it() {
    let scene = Scene::yard()
        .locator("Piece_Health_0", [0.0, 0.0, 0.5])
        .locator("Piece_Pickup_0", [0.0, 0.0, 0.5])
        .with(json!({"gives": "Missiles"}));
    let script = "function on_start() wait(1) print(world.find('Health') ~= nil) world.player:damage(70) end";
    let trace = play_game(&with_main(scene), &[("resources/Main.lua", script)], "", 2.0);
    assert!(
        logs(&trace) == ["true"]
            && trace[119]["player"]["health"] == 80.0
            && trace[119]["player"]["weapon"] == "Missiles"
    );
}

#[test]
fn a_spawner_sends_its_wave_and_barrels_blow_it_up() {
    let scene = doorway(json!({}))
        .locator("Piece_Spawner_0", [20.0, 0.0, -9.0])
        .with(json!({"count": 3, "most": 2, "every": 0.5, "range": 30, "opens": "Door"}));
    let script = "function on_start() for _ = 1, 2 do wait(2) local all = world.find_all('Guard') print(#all)
        for _, guard in all do world.spawn('Barrel', guard.position + vector.create(0, 2.5, 0)):damage(99) end end end";
    let trace = play_game(&with_main(scene), &[("resources/Main.lua", script)], "", 6.0);
    assert_eq!(logs(&trace), ["2", "1"]);
    assert!(body(at(&trace, 3.9), "Piece_Door_0").y == 0.0 && body(&trace[359], "Piece_Door_0").y > 2.0);
}

#[test]
fn a_wire_that_leads_nowhere_is_a_warning_with_its_fix() {
    let scene = doorway(json!({"key": "Kye"})).locator("Piece_Key_0", [9.0; 3]);
    let wires = [
        ("Piece_Switch_0", json!({"opens": "Dor, Wall"})),
        ("Piece_Switch_1", json!({})),
        ("Piece_Lift_0", json!({"path": "Up"})),
        ("Piece_Spawner_0", json!({"spawns": "Gaurd"})),
        ("Piece_Pickup_0", json!({"gives": "Lazer"})),
        ("Objective_Destroy_0", json!({"target": "Boss"})),
        ("Piece_Turet_0", json!({})),
        ("Scenery_Barrel_0", json!({})),
    ];
    let scene = wires
        .into_iter()
        .fold(scene, |scene, (name, properties)| scene.locator(name, [9.0, 0.0, 0.0]).with(properties));
    let wanted: [&[&str]; 10] = [
        &["Piece_Door_0", "did you mean `Key`"],
        &["Piece_Switch_0", "did you mean `Door`"],
        &["`Wall`, which can do nothing"],
        &["Piece_Switch_1", "a property `opens`"],
        &["Piece_Lift_0", "`Path_Up_0`"],
        &["did you mean `Guard`"],
        &["did you mean `Laser`"],
        &["Objective_Destroy_0", "`Boss`"],
        &["did you mean `Turret`"],
        &["`Piece_Barrel_0`"],
    ];
    assert_warns(&level(&scene, &[]), &wanted);
    let trace = play(&scene, "", 3.0);
    assert!(logs(&trace).is_empty() && time_of(&trace, "won").is_none());
}

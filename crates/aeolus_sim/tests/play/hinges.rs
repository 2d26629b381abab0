//! Doors that swing or whose leaves alone move, and chests. Most are also played on moving decks.

use crate::decks::play_game;
use crate::*;
use serde_json::json;

/// A wall 20 m long with an opening 2 m wide.
fn frame() -> Scene {
    let side = |x: f32| ([x, 1.5, 0.0], [9.0, 3.0, 0.4]);
    Scene::default().blocks("Doorway", [0.0; 3], &[side(-5.5), side(5.5), ([0.0, 3.25, 0.0], [20.0, 0.5, 0.4])])
}

fn one_leaf() -> String {
    frame().blocks("Doorway_door", [-1.0, 0.0, 0.0], &[([1.0, 1.5, 0.0], [2.0, 3.0, 0.1])]).gltf()
}

/// With frozen transforms, so that their origins say nothing.
fn two_leaves() -> String {
    let leaf = |x: f32| [([x, 1.5, 0.0], [1.0, 3.0, 0.1])];
    frame().blocks("Leaf_L", [0.0; 3], &leaf(0.5)).blocks("Leaf_R", [0.0; 3], &leaf(-0.5)).gltf()
}

/// Where the middles of some objects are from the floor's origin, in centimetres, after `seconds`.
fn middles(names: &str, seconds: f32) -> String {
    format!("function on_start(self) wait({seconds}) for _, name in {{{names}}} do
        local at = (world.find(name).middle - self.position) * 100 print(`{{math.round(at.x) + 0}},{{math.round(at.y) + 0}},{{math.round(at.z) + 0}}`) end end")
}

fn door_at(z: f32, properties: Value) -> Scene {
    with_main(Scene::yard().locator("Piece_Door_0", [0.0, 0.0, z]).with(properties))
}

#[test]
fn a_leaf_swings_away_from_whoever_comes_and_its_frame_stays() {
    let script = middles("'Doorway_door', 'Piece_Door_0'", 1.7);
    let files = [("resources/Doorway.gltf", &*one_leaf()), ("resources/Main.lua", &script)];
    let door = json!({"model": "Doorway", "swing": 90});
    let trace = play_game(&door_at(5.0, door.clone()), &files, FORWARD, 2.5);
    assert!(logs(&trace) == ["-100,150,600", "0,175,500"] && feet(at(&trace, 2.5)).z > 8.0, "{:?}", logs(&trace));
    let from_behind = play_game(&door_at(-2.5, door), &files, "", 2.0);
    assert_eq!(logs(&from_behind)[0], "-100,150,-350");
    let one_way =
        play_game(&door_at(2.5, json!({"model": "Doorway", "swing": 90, "swing_to": "back"})), &files, "", 2.0);
    assert_eq!(logs(&one_way)[0], "-100,150,150");
}

#[test]
fn a_pair_of_leaves_swing_about_their_outer_edges_and_shut_again() {
    let files = |seconds| {
        [("resources/Doorway.gltf", two_leaves()), ("resources/Main.lua", middles("'Leaf_L', 'Leaf_R'", seconds))]
    };
    let told = |seconds, input| {
        let files = files(seconds);
        let files = files.each_ref().map(|(path, text)| (*path, &**text));
        logs(&play_game(&door_at(2.5, json!({"model": "Doorway", "swing": 90})), &files, input, 4.0)).join(" ")
    };
    assert_eq!(told(1.0, ""), "100,150,300 -100,150,300");
    assert_eq!(told(3.5, FORWARD), "50,150,250 -50,150,250");
}

#[test]
fn a_door_of_one_mesh_swings_on_the_side_that_it_is_told_and_a_named_part_slides() {
    let script = middles("'Piece_Door_0'", 1.0);
    for (side, middle) in [("left", "120,150,370"), ("right", "-120,150,370")] {
        let scene = door_at(2.5, json!({"swing": 90, "hinge": side}));
        assert_eq!(logs(&play_game(&scene, &[("resources/Main.lua", &script)], "", 1.5)), [middle]);
    }
    let files = [
        ("resources/Doorway.gltf", &*one_leaf()),
        ("resources/Main.lua", &middles("'Doorway_door', 'Piece_Door_0'", 1.0)),
    ];
    let trace = play_game(&door_at(2.5, json!({"model": "Doorway", "moves": "door"})), &files, "", 1.5);
    assert_eq!(logs(&trace), ["0,435,250", "0,175,250"]);
}

#[test]
fn a_leaf_stops_for_someone_whom_it_would_press_against_a_wall() {
    let scene = Scene::default().block("Floor", [0.0, -0.5, 0.0], [40.0, 1.0, 40.0]).block(
        "Wall",
        [-1.3, 1.5, 2.0],
        [0.4, 3.0, 3.6],
    );
    let scene = scene.locator("Character_Player_0", [-0.75, 0.0, 1.2]).locator("Piece_Door_0", [0.0; 3]);
    let scene = scene.with(json!({"model": "Doorway", "swing": 90, "swing_to": "ahead"}));
    let trace = crate::play_game(&scene, &[("resources/Doorway.gltf", &one_leaf())], "", 3.0);
    assert!(events(&trace, "crush").is_empty() && trace.iter().all(|line| feet(line).x > -0.82 && feet(line).y < 0.1));
}

#[test]
fn an_enemy_goes_through_the_opening_and_not_at_the_frame() {
    let scene = Scene::default()
        .block("Floor", [0.0, -0.5, 0.0], [19.0, 1.0, 30.0])
        .locator("Character_Player_0", [-8.0, 0.0, -12.0]);
    let scene = scene.locator("Piece_Door_0", [0.0; 3]).with(json!({"model": "Doorway", "swing": 100}));
    let script = "function on_start() world.find('Guard'):go_to(vector.create(6, 0, -5)) end";
    let files = [("resources/Doorway.gltf", &*one_leaf()), ("resources/Main.lua", script), DUMMY_GUARDS];
    let trace = crate::play_game(&with_main(scene.locator("Character_Guard_0", [6.0, 0.0, 5.0])), &files, "", 7.0);
    assert!(body(at(&trace, 7.0), "Character_Guard_0").distance(Vec3::new(6.0, 0.0, -5.0)) < 0.6);
}

fn chest(properties: Value) -> Scene {
    Scene::yard().locator("Piece_Chest_0", [0.0, 0.0, 1.0]).turned(180.0).with(properties)
}

const USE: &str = r#"{"t": 0.5, "tap": "use"}"#;

#[test]
fn what_a_chest_holds_is_counted_by_an_objective_and_is_had_only_once_it_is_open() {
    let scene =
        chest(json!({"holds": "Gem, Gem"})).locator("Objective_Collect_0", [9.0; 3]).with(json!({"target": "Gem"}));
    assert_warns(&level(&scene, &[]), &[]);
    assert_eq!(time_of(&play_game(&scene, &[], "", 2.0), "won"), None);
    let script = middles("'Lid'", 1.5);
    let trace = play_game(&with_main(scene), &[("resources/Main.lua", &script)], USE, 2.0);
    let lid: Vec<f32> = logs(&trace)[0].split(',').map(|it| it.parse().unwrap()).collect();
    assert!(time_of(&trace, "won").is_some_and(|t| t > 1.2) && lid[1] > 75.0 && lid[2] > 140.0, "{lid:?}");

    let odd = chest(json!({"holds": "Guard, Gme"}));
    assert_warns(&level(&odd, &[]), &[&["`Guard`, which is no pickup"], &["`Gme`", "did you mean `Gem`?"]]);
}

#[test]
fn a_locked_chest_needs_its_key_fires_its_wires_and_is_still_open_after_a_death() {
    let locked = chest(json!({"key": "Key", "opens": "Door"})).locator("Piece_Door_0", [9.0, 0.0, 0.0]);
    let script = "function on_start() wait(2.5) local chest = world.find('Chest')
        print(chest.prompt, math.round(chest:find_part('lid').facing.y * 100), world.find('Door').position.y > 2)
        if not game.restored then game.checkpoint() wait(0.1) world.player:damage(999) end end";
    let told = |key_z: f32| {
        let scene = with_main(locked.clone().locator("Piece_Key_0", [0.0, 1.0, key_z]));
        logs(&crate::play_game(&scene, &[("resources/Main.lua", script)], USE, 9.0)).join(" ").replace("-0", "0")
    };
    assert_eq!(told(-20.0), "open\t0\tfalse open\t0\tfalse");
    assert_eq!(told(0.0), "nil\t97\ttrue nil\t97\ttrue");
}

//! Cameras as a designer sets them up, and as scripts drive them.

use crate::decks::{play, play_game};
use crate::*;
use aeolus_sim::{Sim, SimOptions};
use glam::Vec2;
use serde_json::json;

fn place(line: &Value) -> Vec3 {
    vector(&line["camera"]["position"])
}

fn forward(line: &Value) -> Vec3 {
    vector(&line["camera"]["forward"])
}

/// Each camera that was live, in order.
fn ids(trace: &[Value]) -> Vec<&str> {
    let mut ids: Vec<&str> = trace.iter().map(|line| line["camera"]["id"].as_str().unwrap()).collect();
    ids.dedup();
    ids
}

fn cuts(trace: &[Value]) -> usize {
    trace.iter().filter(|line| line["camera"]["cut"] == true).count()
}

/// A zone from z = 5 to 25.
fn with_hall(scene: Scene) -> Scene {
    scene.locator("Zone_Hall_0", [0.0, 1.0, 15.0]).scaled([8.0, 2.0, 10.0])
}

fn with_script(scene: Scene, body: &str, input: &str, seconds: f64) -> Vec<Value> {
    play_game(
        &with_main(scene),
        &[("resources/Main.lua", &format!("function on_start(self) {body} end"))],
        input,
        seconds,
    )
}

#[test]
fn a_zone_brings_its_camera_and_a_held_stick_runs_straight_on() {
    for (blend_s, expected_cuts) in [(1.0, 0), (0.0, 1)] {
        let scene = with_hall(Scene::yard())
            .locator("Camera_hall_0", [1.0, 4.0, 30.0])
            .with(json!({"blend": blend_s, "fov": 45}));
        let trace = play(&scene, FORWARD, 8.0);
        assert_eq!((ids(&trace), cuts(&trace)), (vec!["MainCamera", "hall", "MainCamera"], expected_cuts));
        assert!(place(&trace[290]).distance(Vec3::new(1.0, 4.0, 30.0)) < 1e-3 && trace[290]["camera"]["fov"] == 45.0);
        assert!(trace[60..].iter().all(|line| vector(&line["player"]["velocity"]).abs_diff_eq(Vec3::Z * 5.0, 0.01)));
    }
}

#[test]
fn under_an_authored_camera_every_direction_is_as_fast_and_the_look_stick_is_ignored() {
    let scene = Scene::yard().block("Zone_Far_0", [0.0; 3], [90.0; 3]).locator("Camera_Far_0", [0.0, 20.0, -40.0]);
    for stick in ["1, 0", "0, -1"] {
        let trace = play(&scene, &format!(r#"{{"t": 0, "move": [{stick}], "look": [1, 1]}}"#), 2.0);
        assert!((vector(&trace[119]["player"]["velocity"]).length() - 5.0).abs() < 0.01 && ids(&trace) == ["Far"]);
        assert!(forward(&trace[119]).angle_between(feet(&trace[119]) + Vec3::Y * 1.5 - place(&trace[119])) < 0.03);
    }
}

#[test]
fn a_rail_runs_through_its_locators_in_numeric_order_and_zooms_along_them() {
    let mut scene = with_hall(Scene::yard()).locator("Camera_Hall_0", [0.0; 3]).locator("Rail_Hall", [0.0; 3]);
    for (number, z, fov) in [(10, 30.0, 30), (2, 15.0, 45), (1, 0.0, 60)] {
        scene =
            scene.locator(&format!("Rail_Hall_{number}"), [6.0, 3.0, z]).with(json!({"fov": fov})).under("Rail_Hall");
    }
    assert_eq!(level(&scene, &[]).problems, []);
    for line in &play(&scene, FORWARD, 5.0)[150..] {
        assert!(place(line).distance(Vec3::new(6.0, 3.0, feet(line).z - 0.75)) < 0.02, "{line}");
        assert!((line["camera"]["fov"].as_f64().unwrap() as f32 - (60.0 - place(line).z)).abs() < 0.02);
    }
}

#[test]
fn a_polyline_in_an_obj_is_a_rail() {
    let obj = "o Floor\nv -40 0 -40\nv -40 0 40\nv 40 0 40\nv 40 0 -40\nf 1 2 3 4\n\
        o Rail_MainCamera_0\nv 7 3 -20\nv 7 3 0\nv 7 3 20\nl 5 6 7\no Character_Player_0\nv 0 0 2\np 8\n";
    let level =
        Game::from_source(MemorySource::from_iter([("a.obj", obj)])).load_first_level(&LoadOptions::default()).unwrap();
    assert_eq!(level.problems, []);
    assert!(place(&play_with(level, "", 0.1, |_| {})[0]).distance(Vec3::new(7.0, 3.0, 2.0)) < 1e-3);
}

#[test]
fn a_follow_camera_keeps_the_offset_of_its_locator() {
    let scene = (Scene::default().block("Floor", [0.0, -0.5, 0.0], [99.0, 1.0, 99.0]))
        .locator("Character_Player_0", [5.0, 0.0, 5.0])
        .turned(90.0)
        .locator("Camera_MainCamera_0", [-1.0, 4.0, 5.0])
        .with(json!({"rig": "follow"}));
    for line in play(&scene, FORWARD, 3.0) {
        assert!((place(&line) - feet(&line)).distance(Vec3::new(-6.0, 4.0, 0.0)) < 0.01, "{line}");
    }
}

#[test]
fn a_camera_looks_at_what_it_is_told_to_and_rides_with_its_parent() {
    let scene = (Scene::yard().block("Statue", [2.0, 2.0, 9.0], [1.0; 3]).locator("Lift", [0.0, 3.0, -8.0]))
        .keyed("Rise", &[(0.0, [0.0, 3.0, -8.0]), (9.0, [0.0, 12.0, -8.0])])
        .locator("Camera_MainCamera_0", [0.0; 3])
        .with(json!({"rig": "fixed", "look_at": "statue", "aim_lag": 0}))
        .under("Lift");
    let last = play(&scene, "", 1.0).pop().unwrap();
    assert!(place(&last).distance(Vec3::new(0.0, 4.0, -8.0)) < 1e-3, "{last}");
    assert!(forward(&last).angle_between(Vec3::new(2.0, 2.0, 9.0) - place(&last)) < 1e-3);
}

#[test]
fn scripts_turn_cameras_on_and_off_and_tune_them() {
    let scene = Scene::yard().locator("Camera_A_0", [6.0, 3.0, 0.0]).locator("Camera_B_0", [-6.0, 3.0, 0.0]);
    let body = "camera.on('a') wait(0.5) camera.on(world.find('Camera_B_0')) wait(0.2) print(camera.live)
        camera.off('B') wait(0.2) world.find('A'):attach('camera', {fov = 30}) wait(1.5) world.find('A'):destroy()";
    let trace = with_script(scene, body, "", 4.0);
    assert_eq!((ids(&trace), logs(&trace), cuts(&trace)), (vec!["A", "B", "A", "MainCamera"], vec!["B"], 0));
    assert!(place(&trace[0]) == Vec3::new(6.0, 3.0, 0.0) && trace[140]["camera"]["fov"] == 30.0);
}

#[test]
fn weights_come_from_properties_and_scripts_and_go_with_their_objects() {
    let scene = (Scene::yard().locator("Camera_MainCamera_0", [0.0, 3.0, -9.0]).with(json!({"rig": "fixed"})))
        .locator("Target_Tower_0", [6.0, 1.0, 0.0])
        .with(json!({"weight": 0.5}));
    let body = "local it = world.find('Tower') print(it.weight) wait(1) it.weight = -0.5 wait(3) it:destroy()";
    let trace = with_script(scene, body, "", 8.0);
    let focus_x = [30, 235, 479].map(|line| (forward(&trace[line]).x / forward(&trace[line]).z * 90.0).round() / 10.0);
    assert_eq!((focus_x, logs(&trace)), ([2.0, -2.0, 0.0], vec!["0.5"]));
}

#[test]
fn aiming_under_an_authored_camera_faces_the_nearest_target_ahead() {
    let scene = (Scene::yard().locator("Camera_MainCamera_0", [9.0, 5.0, 0.0]).with(json!({"rig": "fixed"})))
        .locator("Target_Foe_0", [4.0, 1.0, 8.0])
        .with(json!({"weight": 0.5}));
    let last = play(&scene, r#"{"t": 0, "press": "aim"}"#, 1.0).pop().unwrap();
    assert!(vector(&last["player"]["facing"]).angle_between(Vec3::new(4.0, 0.0, 8.0)) < 0.01);
}

fn with_flyby(scene: Scene) -> Scene {
    scene
        .locator("Camera_Flyby_0", [0.0, 5.0, 20.0])
        .with(json!({"blend": 0}))
        .keyed("Fly", &[(0.0, [0.0, 5.0, 20.0]), (2.0, [10.0, 5.0, 20.0])])
}

#[test]
fn a_keyframed_camera_plays_once_from_a_zone_a_trigger_or_a_script() {
    let gate = |name| with_flyby(Scene::yard()).locator(name, [0.0, 1.0, 7.0]).scaled([3.0; 3]);
    for (trace, start_s) in [
        (play(&gate("Zone_Flyby_0"), FORWARD, 5.0), 0.9),
        (play(&gate("Trigger_Gate_0").with(json!({"play": "Flyby"})), FORWARD, 5.0), 0.85),
        (with_script(with_flyby(Scene::yard()), "wait(1) world.find('Flyby'):play()", FORWARD, 5.0), 1.0),
    ] {
        let shots: Vec<&Value> = trace.iter().filter(|line| line["camera"]["cutscene"] == true).collect();
        assert_eq!((ids(&trace), cuts(&trace)), (vec!["MainCamera", "Flyby", "MainCamera"], 2));
        assert!(
            (119..=121).contains(&shots.len()) && (shots[0]["t"].as_f64().unwrap() - start_s).abs() < 0.06,
            "{}",
            shots[0]
        );
        assert!(place(shots[60]).distance(Vec3::new(5.0, 5.0, 20.0)) < 0.1 && forward(shots[60]) == Vec3::Z);
        assert!(feet(shots[30]).distance(feet(shots[118])) < 1e-3 && feet(&trace[299]).z > 10.0, "the controls wait");
    }
}

#[test]
fn a_script_plays_a_list_of_shots_which_the_player_can_skip() {
    let scene = with_flyby(Scene::yard()).locator("Camera_Close_0", [2.0, 2.0, 3.0]);
    let body =
        "print(camera.cutscene({{camera = 'Close', seconds = 1, blend = 0}, 'Flyby'}), math.round(world.time * 10))";
    let whole = with_script(scene.clone(), body, "", 4.0);
    assert_eq!((ids(&whole), logs(&whole)), (vec!["Close", "Flyby", "MainCamera"], vec!["false\t30"]));
    assert!(place(&whole[120]).distance(Vec3::new(5.0, 5.0, 20.0)) < 0.1);
    for (at_s, expected) in [(0.5, vec!["Close", "MainCamera"]), (1.5, vec!["Close", "Flyby", "MainCamera"])] {
        let skipped = with_script(scene.clone(), body, &format!(r#"{{"t": {at_s}, "tap": "jump"}}"#), 4.0);
        assert_eq!((ids(&skipped), logs(&skipped)), (expected, vec![&*format!("true\t{}", at_s * 10.0)]));
        assert_eq!(events(&skipped, "jump").len(), 0);
    }
}

#[test]
fn a_heavy_fall_shakes_the_picture_unless_that_is_off_and_never_changes_play() {
    let scene = Scene::yard().block("Boulder", [4.0, 8.0, 6.0], [2.0; 3]).with(json!({"mass": 900}));
    let [shaken, steady] =
        [1.0, 0.0].map(|shake| play_with(level(&scene, &[]), FORWARD, 2.0, |options| options.shake = shake));
    let largest_degrees = |trace: &[Value]| {
        trace.iter().map(|it| forward(it).distance(forward(&trace[0]))).fold(0.0, f32::max).to_degrees()
    };
    assert!(largest_degrees(&shaken) > 0.3 && largest_degrees(&shaken[..60]) < 1e-3 && largest_degrees(&steady) < 1e-3);
    assert_eq!(shaken[119]["player"], steady[119]["player"]);
}

#[test]
fn a_reload_moves_a_camera_without_a_jump() {
    let scene = |x: f32| Scene::yard().locator("Zone_A_0", [0.0; 3]).locator("Camera_A_0", [x, 3.0, -6.0]);
    let mut sim = Sim::new(PreparedLevel::new(level(&scene(0.0), &[])), &SimOptions::default());
    let mut after = |scene: Scene, ticks: u32| {
        sim.reload(PreparedLevel::new(level(&scene, &[])));
        (0..ticks).for_each(|_| sim.tick(&Input::default()));
        sim.frame(1.0, Vec2::ZERO).camera
    };
    let (start, moved, gone) = (after(scene(0.0), 1), after(scene(5.0), 90), after(Scene::yard(), 90));
    assert!(moved.take.shot.position == Vec3::new(5.0, 3.0, -6.0) && moved.id == "A" && gone.id == "MainCamera");
    assert_eq!(start.take.cuts, gone.take.cuts);
}

#[test]
fn each_mistake_is_a_warning_with_its_fix_and_a_default_stands_in() {
    let hall = || with_hall(Scene::yard()).locator("Camera_Hall_0", [5.0, 4.0, 12.0]);
    let rail = |scene: Scene, zs: &[f32]| {
        zs.iter().zip(0..).fold(scene, |scene, (&z, n)| scene.locator(&format!("Rail_Hall_{n}"), [6.0, 3.0, z]))
    };
    for (scene, message, live) in [
        (with_hall(Scene::yard()), "add a locator named `Camera_Hall_0`", "MainCamera"),
        (with_hall(Scene::yard()).locator("Camera_Hal_0", [0.0; 3]), "did you mean `Hal`?", "MainCamera"),
        (
            rail(with_hall(Scene::yard()), &[0.0, 30.0]),
            "this rail has no camera `Hall`, so a default one stands in",
            "Hall",
        ),
        (rail(hall(), &[9.0]), "add a second, like `Rail_Hall_1`", "Hall"),
        (rail(hall(), &[0.0, 9.0, 9.0, 30.0]), "repeats the one before", "Hall"),
        (hall().with(json!({"fov": 0})), "write a number from 1 to 170", "Hall"),
        (hall().with(json!({"rig": "crane"})), "write one of orbit, follow, fixed, rail", "Hall"),
        (hall().with(json!({"rig": "rail"})), "has no rail; add locators named `Rail_Hall_0`", "Hall"),
        (hall().with(json!({"look_at": "Flor"})), "did you mean `Floor`?", "Hall"),
    ] {
        let problems = level(&scene, &[]).problems;
        assert!(
            problems.iter().any(|it| it.message.contains(message) && it.object.is_some() && !it.is_error()),
            "{problems:?}"
        );
        let last = play(&scene, FORWARD, 3.0).pop().unwrap();
        assert!(last["camera"]["id"] == live && last["camera"]["fov"] == 60.0, "{message}: {last}");
        assert!(forward(&last).angle_between(feet(&last) + Vec3::Y * 1.5 - place(&last)) < 0.3, "{message}: {last}");
    }
}

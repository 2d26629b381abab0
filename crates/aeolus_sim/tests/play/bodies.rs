//! Meshes as solid things.

use crate::*;
use aeolus_sim::Sim;
use serde_json::json;

#[test]
fn a_light_crate_is_pushed_and_a_heavy_one_or_a_guard_is_not() {
    let with_crate = |mass: f32| Scene::yard().block("It", [0.0, 0.5, 3.0], [1.0; 3]).with(json!({"mass": mass}));
    assert!(body(&play(&with_crate(20.0), FORWARD, 3.0)[179], "It").z > 8.0);
    let heavy = &play(&with_crate(2000.0), FORWARD, 3.0)[179];
    assert!(
        body(heavy, "It").distance(Vec3::new(0.0, 0.5, 3.0)) < 0.005 && (feet(heavy).z - 2.2).abs() < 0.005,
        "{heavy}"
    );
    let guarded = &play(&Scene::yard().locator("Character_Guard_0", [0.0, 0.0, 3.0]), FORWARD, 3.0)[179];
    assert!(
        body(guarded, "Character_Guard_0").distance(Vec3::Z * 3.0) < 0.001 && (feet(guarded).z - 2.4).abs() < 0.01,
        "{guarded}"
    );
}

#[test]
fn collision_meshes_stand_in_for_the_seen_one() {
    let wall = Scene::yard().block("Wall", [0.0, 1.0, 3.0], [9.0, 2.0, 1.0]);
    for (scene, stop_z) in [
        (wall.clone(), 2.2),
        (wall.clone().scaled([-1.0, 1.0, 2.0]), 1.7),
        (wall.clone().block("UCX_Wall", [0.0, 1.0, 5.0], [9.0, 2.0, 1.0]), 4.2),
        (wall.clone().block("Wall-colonly", [0.0, 1.0, 6.0], [9.0, 2.0, 1.0]), 5.2),
        (
            wall.with(json!({"collide": "off"})).block("Trigger_A_0", [0.0, 1.0, 5.0], [2.0; 3]).block(
                "End",
                [0.0, 1.0, 8.0],
                [2.0; 3],
            ),
            6.7,
        ),
    ] {
        let end = feet(&play(&scene, FORWARD, 2.5)[149]);
        assert!((end.z - stop_z).abs() < 0.002, "{end}, expected {stop_z}");
    }
}

#[test]
fn a_dynamic_arch_is_hollow() {
    // Three loose boxes, and the same outline as one welded surface.
    let boxes =
        [([-1.5, 1.25, 0.0], [1.0, 2.5, 1.5]), ([1.5, 1.25, 0.0], [1.0, 2.5, 1.5]), ([0.0, 2.8, 0.0], [4.2, 0.6, 1.5])];
    let welded = [
        boxes[0],
        boxes[1],
        ([-1.5, 2.75, 0.0], [1.0, 0.5, 1.5]),
        ([1.5, 2.75, 0.0], [1.0, 0.5, 1.5]),
        ([0.0, 2.75, 0.0], [2.0, 0.5, 1.5]),
    ];
    for parts in [&boxes[..], &welded] {
        let end =
            &play(&Scene::yard().blocks("Arch", [0.0, 0.0, 3.0], parts).with(json!({"mass": 50})), FORWARD, 2.0)[119];
        assert!(feet(end).z > 9.0 && body(end, "Arch").distance(Vec3::Z * 3.0) < 0.02, "{end}");
    }
}

#[test]
fn bodies_fall_at_9_81_and_land_even_if_flat_or_fast() {
    let flat = [[0.0, 0.0, 0.0], [0.0, 0.0, 1.0], [1.0, 0.0, 0.0]];
    let scene = Scene::yard()
        .mesh("Card", [5.0, 2.0, 0.0], &flat)
        .with(json!({"mass": 1}))
        .block("Pebble", [9.0, 150.0, 0.0], [0.1; 3])
        .with(json!({"mass": 1}));
    let trace = play(&scene.block("Speck", [0.0, 5.0, 5.0], [0.0; 3]).with(json!({"mass": 1})), "", 9.0);
    assert!((150.0 - body(&trace[119], "Pebble").y - 19.62).abs() < 0.2);
    assert!(
        body(&trace[539], "Card").y.abs() < 0.02 && (body(&trace[539], "Pebble").y - 0.05).abs() < 0.01,
        "{}",
        trace[539]
    );
}

#[test]
fn a_child_mesh_moves_with_its_parent_and_twins_get_their_own_names() {
    let scene = Scene::yard()
        .block("Box", [5.0, 3.0, 0.0], [1.0; 3])
        .with(json!({"mass": 1}))
        .block("Foot", [0.0, -1.0, 0.0], [2.0, 1.0, 2.0])
        .under("Box");
    let end = &play(&scene.block("Box", [9.0, 3.0, 0.0], [1.0; 3]).with(json!({"mass": 1})), "", 3.0)[179];
    for (name, y) in [("Box", 1.5), ("Foot", 0.5), ("Box#2", 0.5)] {
        assert!((body(end, name).y - y).abs() < 0.01, "{end}");
    }
}

#[test]
fn a_fast_body_does_not_pass_through_a_thin_loose_one() {
    let scene = Scene::yard().block("Plank", [20.0, 1.0, 0.0], [0.05, 2.0, 2.0]).with(json!({"mass": 5000}));
    let scene = scene.block("Slug", [5.3, 1.0, 0.0], [0.2; 3]).with(json!({"mass": 1, "script": "Shot"}));
    let script = "function on_start(self) self:impulse(vector.create(150, 0, 0)) end";
    let trace = play_game(&scene, &[("resources/Shot.lua", script)], "", 0.5);
    assert!(
        trace.iter().any(|line| body(line, "Slug").x > 17.0) && trace.iter().all(|line| body(line, "Slug").x < 20.1)
    );
}

#[test]
fn a_crate_rests_on_the_floor_of_a_level_that_was_loaded_with_no_body() {
    let tiles: Vec<_> = (0..30).map(|x| ([x as f32, -0.5, 0.0], [1.0, 1.0, 9.0])).collect();
    let scene = Scene::default().blocks("Floor", [0.0; 3], &tiles).block("Crate", [1.0, 0.5, 0.0], [1.0; 3]);
    let stage = PreparedLevel::new(level(&scene.locator("Character_Player_0", [0.0, 0.0, 4.0]), &[]));
    let mut sim = aeolus_sim::Sim::new(stage, &Default::default());
    let (slider, mut settings) = (sim.find("Crate").unwrap(), aeolus_level::Properties::default());
    settings.set("mass", aeolus_level::Value::Number(10.0));
    sim.attach(slider, aeolus_sim::Component::Body, &settings).unwrap();
    (0..120).for_each(|_| sim.tick(&Default::default()));
    assert!(sim.pose(slider).unwrap().position.distance(Vec3::new(1.0, 0.5, 0.0)) < 0.02);
}

#[test]
fn crates_that_are_spawned_in_one_spot_are_stacked_on_this_side_of_a_wall() {
    let scene = Scene::yard().block("Wall", [0.0, 10.0, 12.0], [60.0, 20.0, 0.1]);
    let scene = scene.block("Crate", [9.0, 0.25, 0.0], [0.5; 3]).with(json!({"mass": 5}));
    let mut sim = Sim::new(PreparedLevel::new(level(&scene, &[])), &Default::default());
    let ids: Vec<_> = (0..400).map(|_| sim.spawn("Crate", Vec3::new(0.0, 0.3, 11.0)).unwrap()).collect();
    let places = |sim: &Sim| Vec::from_iter(ids.iter().map(|&id| sim.pose(id).unwrap().position));
    let first = places(&sim);
    assert_eq!(first[..8], [Vec3::new(0.0, 0.3, 11.0); 8]);
    assert!((8..400).all(|index| first[..index].iter().all(|other| other.distance(first[index]) > 0.5)));
    (0..60).for_each(|_| sim.tick(&Default::default()));
    assert!(places(&sim).iter().all(|it| it.z < 12.0 && it.y > 0.1 && it.length() < 20.0));
}

#[test]
fn rings_of_any_size_keep_their_holes() {
    let sides = [0.9, -0.9].map(|it| [([it, 0.0, 0.0], [0.2, 0.8, 2.0]), ([0.0, 0.0, it], [2.0, 0.8, 0.2])]).concat();
    for scale in [[1.0; 3], [1.7, 1.2, 2.5], [-1.5, 1.0, 1.0]] {
        let scene = Scene::yard().blocks("Ring", [0.0, 1.0, 9.0], &sides).scaled(scale).with(json!({"mass": 5}));
        let end = &play(&scene.block("Post", [0.0, 0.4, 9.0], [0.5, 0.8, 0.5]), "", 2.0)[119];
        assert!((body(end, "Ring").y - 0.4 * scale[1]).abs() < 0.03, "{scale:?} {}", body(end, "Ring"));
    }
}

#[test]
fn a_flat_frame_keeps_its_hole() {
    let sides = [0.9, -0.9].map(|it| [([it, 0.0, 0.0], [0.2, 0.1, 2.0]), ([0.0, 0.0, it], [2.0, 0.1, 0.2])]).concat();
    let scene = Scene::yard().blocks("Frame", [0.0, 1.0, 9.0], &sides).with(json!({"mass": 5}));
    let end = &play(&scene.block("Post", [0.0, 0.4, 9.0], [0.5, 0.8, 0.5]), "", 2.0)[119];
    assert!((body(end, "Frame").y - 0.05).abs() < 0.03, "{}", body(end, "Frame"));
}

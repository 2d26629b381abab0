//! Pieces and enemies next to thin walls, between storeys, and under any parent.

use crate::*;
use aeolus_sim::Sim;
use glam::Quat;
use serde_json::json;

fn taken(trace: &[Value], name: &str) -> bool {
    trace.last().unwrap()["bodies"][name].is_null()
}

#[test]
fn a_key_is_not_taken_through_a_wall_a_floor_or_its_own_door() {
    let wall = |name: &str, height: f32| Scene::yard().block(name, [0.0, height / 2.0, 3.0], [9.0, height, 0.05]);
    let cases = [
        (wall("Wall", 3.0), [0.0, 0.5, 3.5], false),
        (wall("Wall", 3.0), [0.0, 1.0, 3.2], false),
        (wall("Piece_Door_0", 3.0).with(json!({"key": "Key"})), [0.0, 0.5, 3.5], false),
        (wall("Wall", 3.0).block("Ceiling", [0.0, 1.9, 0.0], [9.0, 0.05, 9.0]), [0.0, 1.95, 2.0], false),
        (wall("Wall", 3.0), [0.0, 0.0, 2.9], true),
        (wall("Counter", 0.9), [0.0, 1.0, 3.4], true),
        (Scene::yard().block("Table", [0.0, 0.8, 3.0], [3.0, 0.1, 1.0]), [0.0, 0.0, 3.0], true),
    ];
    for (index, (scene, place, is_taken)) in cases.into_iter().enumerate() {
        let trace = play(&scene.locator("Piece_Key_0", place), FORWARD, 2.0);
        assert!(logs(&trace).is_empty() && taken(&trace, "Piece_Key_0") == is_taken, "case {index}");
    }
}

#[test]
fn a_gem_whose_origin_is_far_from_its_mesh_spins_where_it_is() {
    let trace =
        play(&Scene::yard().blocks("Piece_Gem_0", [20.0, 0.0, 0.0], &[([-20.0, 1.0, 9.0], [0.3; 3])]), FORWARD, 3.0);
    assert!(!taken(&trace[..60], "Piece_Gem_0") && taken(&trace, "Piece_Gem_0"));
}

fn two_storeys() -> Scene {
    let scene = Scene::default().block("Floor", [0.0, -0.5, 0.0], [40.0, 1.0, 40.0]);
    scene.block("Upstairs", [0.0, 3.1, 0.0], [40.0, 0.2, 40.0]).block("Piece_Door_0", [0.0, 1.5, 6.0], [3.0, 3.0, 0.2])
}

#[test]
fn a_door_opens_for_nobody_upstairs_downstairs_or_behind_a_wall() {
    let cellar = two_storeys().block("Cellar", [0.0, -3.4, 0.0], [40.0, 0.2, 40.0]);
    let walled = two_storeys().block("Wall", [0.0, 1.5, 5.0], [20.0, 3.0, 0.05]);
    for (scene, y) in [(two_storeys(), 3.2), (cellar, -3.3), (walled, 0.0)] {
        let trace = play(&scene.locator("Character_Player_0", [0.0, y, 0.0]), FORWARD, 3.0);
        assert!(trace.iter().all(|line| body(line, "Piece_Door_0").y == 1.5 && (feet(line).y - y).abs() < 0.01), "{y}");
    }
}

#[test]
fn a_door_opens_though_a_wall_or_a_crate_hides_most_of_it() {
    let side = |sign: f32| ([sign * 10.6, 1.5, 5.0], [20.0, 3.0, 0.2]);
    let wall = || Scene::yard().blocks("Wall", [0.0; 3], &[side(1.0), side(-1.0)]);
    let door = |x: f32, size: [f32; 3]| wall().block("Piece_Door_0", [x, size[1] / 2.0, 5.2 + size[2] / 2.0], size);
    let crate_ = door(0.0, [1.2, 2.4, 0.1]).block("Crate", [0.0, 1.1, 2.0], [1.0, 2.2, 0.8]).with(json!({"mass": 10}));
    for (index, scene) in [door(1.0, [3.4, 2.4, 0.1]), door(0.0, [6.0, 2.5, 6.0]), crate_].iter().enumerate() {
        let rise_m = play(scene, FORWARD, 2.0).iter().map(|line| body(line, "Piece_Door_0").y).fold(0.0, f32::max);
        assert!(rise_m > 3.4, "case {index}");
    }
}

#[test]
fn a_door_that_rises_into_the_ceiling_leaves_those_upstairs_alone() {
    let scene = two_storeys().locator("Character_Player_0", [0.0; 3]).locator("Character_Guard_0", [0.5, 3.2, 6.0]);
    let scene = scene.block("Crate", [-0.8, 3.5, 6.0], [0.6; 3]).with(json!({"mass": 20}));
    let trace = play_game(&scene, &[DUMMY_GUARDS], FORWARD, 5.0);
    assert!(logs(&trace).is_empty() && feet(&trace[299]).z > 12.0 && body(&trace[299], "Piece_Door_0").y < 1.501);
    for line in &trace {
        assert!(
            body(line, "Character_Guard_0").distance(Vec3::new(0.5, 3.2, 6.0)) < 0.01 && body(line, "Crate").y < 3.51
        );
    }
}

#[test]
fn a_door_that_goes_through_a_wall_or_a_floor_shoves_nobody_beyond_it() {
    let door = |scene: Scene| scene.block("Piece_Door_0", [0.0, 1.25, 6.0], [2.0, 2.5, 0.2]);
    let upstairs = || Scene::yard().block("Upstairs", [0.0, 2.7, 0.0], [20.0, 0.2, 20.0]);
    let cases = [
        (door(upstairs()).keyed("Open", &[(0.0, [0.0, 1.25, 6.0]), (0.5, [0.0, 3.7, 6.0])]), [0.0, 2.8, 6.0]),
        (
            door(Scene::yard().block("Wall", [1.05, 1.5, 6.0], [0.1, 3.0, 9.0])).with(json!({"slide": "2, 0, 0"})),
            [2.0, 0.0, 6.0],
        ),
    ];
    for (scene, place) in cases {
        let trace = play_game(&scene.locator("Character_Guard_0", place), &[DUMMY_GUARDS], FORWARD, 3.0);
        assert!(
            feet(&trace[179]).z > 9.0
                && trace.iter().all(|line| body(line, "Character_Guard_0").distance(place.into()) < 0.01)
        );
    }
}

#[test]
fn a_door_slides_along_its_own_axes_under_any_parent() {
    let turns = [
        Quat::from_rotation_y(1.2),
        Quat::from_rotation_z(0.4),
        Quat::from_rotation_x(-0.3) * Quat::from_rotation_y(3.0),
    ];
    // As a Z-up editor has it: the mesh lies in its own axes, and is stood up.
    let stood_up = Quat::from_rotation_x(-std::f32::consts::FRAC_PI_2);
    for (turn, scale) in turns.into_iter().zip([1.0, 2.0, 0.5]) {
        for (own, size) in [(Quat::IDENTITY, [2.0, 3.0, 0.2]), (stood_up, [2.0, 0.2, 3.0])] {
            for (slide, wanted) in [(json!({}), Vec3::Y * 2.85 * scale), (json!({"slide": "2, 0, 0"}), Vec3::X * 2.0)] {
                let scene = Scene::yard().locator("Frame", [0.0, 1.5, 2.0]).rotated(turn.to_array()).scaled([scale; 3]);
                let scene =
                    scene.block("Piece_Door_0", [0.0; 3], size).rotated(own.to_array()).with(slide).under("Frame");
                let moved = body(&play(&scene, "", 1.5)[89], "Piece_Door_0") - Vec3::new(0.0, 1.5, 2.0);
                assert!(moved.distance(turn * wanted) < 0.01, "{turn} {own}: {moved}");
            }
        }
    }
}

#[test]
fn a_door_and_a_lift_on_a_turntable_come_back_to_their_places() {
    let spin = "function on_tick(self, dt) self.rotation += vector.create(0, 45 * dt, 0) end";
    let script = "function on_start() local door, lift = world.find('Door'), world.find('Lift')
        door:send('activate', true) wait(2) print(math.round(vector.magnitude(door.position - door.home.position) * 100))
        door:send('activate', false) wait(4.2)
        for _, it in {door, lift} do print(math.round(vector.magnitude(it.position - it.home.position) * 100)) end end";
    let scene = Scene::yard().locator("Table", [30.0, 0.0, 0.0]).with(json!({"script": "Spin"}));
    let scene =
        scene.locator("Piece_Door_0", [5.0, 0.0, 0.0]).with(json!({"slide": "2, 0, 0", "wired": true})).under("Table");
    let scene = scene.locator("Piece_Lift_0", [0.0, 1.0, 5.0]).with(json!({"path": "Way", "pause": 1})).under("Table");
    let scene =
        scene.locator("Path_Way_0", [0.0; 3]).under("Table").locator("Path_Way_1", [4.0, 0.0, 0.0]).under("Table");
    let trace = play_game(&with_main(scene), &[("resources/Spin.lua", spin), ("resources/Main.lua", script)], "", 7.0);
    assert_eq!(logs(&trace), ["200", "0", "0"]);
}

#[test]
fn a_spawner_in_a_corner_sends_nobody_in_beyond_the_wall() {
    let walls = [([0.0, 1.5, 10.4], [9.0, 3.0, 0.05]), ([0.4, 1.5, 10.0], [0.05, 3.0, 9.0])];
    let scene = Scene::yard().blocks("Walls", [0.0; 3], &walls).locator("Piece_Spawner_0", [0.0, 0.0, 10.0]);
    let script = "function on_start() for _ = 1, 6 do wait(0.5) local guard = world.find('Guard')
        print(guard.position.x < 0.4 and guard.position.z < 10.4) guard:destroy() end end";
    let scene = with_main(scene.with(json!({"count": 6, "most": 1, "every": 0.25})));
    assert_eq!(logs(&play_game(&scene, &[DUMMY_GUARDS, ("resources/Main.lua", script)], "", 4.0)), ["true"; 6]);
}

#[test]
fn of_two_who_meet_in_a_narrow_passage_one_gives_way_at_once() {
    let script = "function on_start(self) self:go_to(self.properties.goal, 1.5) repeat wait() until self.journey ~= 'moving' print(self.journey) end";
    let files = [("resources/a.xml", "<character Name='Walker' script='Walk'/>"), ("resources/Walk.lua", script)];
    let cases: [(f32, f32, &[f32], f64); 5] = [
        (1.1, 0.0, &[-7.0, 7.0], 22.0),
        (1.1, 33.0, &[-7.0, 7.0], 22.0),
        (1.0, 0.0, &[-7.0, 13.0], 19.0),
        (1.25, 10.0, &[-7.0, 7.0], 22.0),
        (1.1, 0.0, &[-7.0, -8.5, 7.0, 8.5], 30.0),
    ];
    for (width, degrees, starts, seconds) in cases {
        let side = |sign: f32| ([sign * (15.0 + width / 2.0), 1.5, 0.0], [30.0, 3.0, 10.0]);
        let mut scene = Scene::yard().blocks("Walls", [0.0, 0.0, 25.0], &[side(1.0), side(-1.0)]).turned(degrees);
        let along = |z: f32| (Vec3::Z * 25.0 + Quat::from_rotation_y(degrees.to_radians()) * Vec3::Z * z).to_array();
        for (index, &z) in starts.iter().enumerate() {
            let goal = along(-z.signum() * (10.0 - index as f32 % 2.0 * 1.5));
            scene = scene.locator(&format!("Character_Walker_{index}"), along(z)).with(json!({"goal": goal}));
        }
        let trace = play_game(&scene, &files, "", seconds);
        assert_eq!(logs(&trace), vec!["arrived"; starts.len()], "{width} m at {degrees} degrees, from {starts:?}");
    }
}

#[test]
fn two_patrols_share_a_long_passage_round_after_round() {
    let side = |sign: f32| ([sign * 15.55, 1.5, 0.0], [30.0, 3.0, 12.0]);
    let mut scene = Scene::yard().blocks("Walls", [0.0, 0.0, 25.0], &[side(1.0), side(-1.0)]);
    for (index, (path, from_z, to_z)) in [("Up", 16.0, 34.0), ("Down", 35.0, 15.0)].into_iter().enumerate() {
        scene = scene
            .locator(&format!("Path_{path}_0"), [0.0, 0.0, from_z])
            .locator(&format!("Path_{path}_1"), [0.0, 0.0, to_z]);
        scene = scene
            .locator(&format!("Character_Guard_{index}"), [0.0, 0.0, from_z])
            .with(json!({"path": path, "sight": 0}));
    }
    let trace = play(&scene, "", 90.0);
    for name in ["Character_Guard_0", "Character_Guard_1"] {
        let mut ends: Vec<bool> =
            trace.iter().map(|line| body(line, name).z - 25.0).filter(|z| z.abs() > 8.5).map(|z| z > 0.0).collect();
        ends.dedup();
        assert!(ends.len() >= 5, "{name} went from end to end {} times", ends.len() - 1);
    }
    let is_jammed = |second: &[Value]| {
        let places = |line: &Value| [0, 1].map(|index| body(line, &format!("Character_Guard_{index}")));
        let ([a, b], [c, d]) = (places(&second[0]), places(&second[59]));
        a.distance(b) < 0.9 && a.distance(c) + b.distance(d) < 0.3
    };
    assert!(!trace.chunks_exact(60).any(is_jammed));
}

#[test]
fn a_sentry_in_a_passage_lets_a_patrol_by_and_goes_back_to_his_post() {
    for (width, length) in [(1.1, 6.0), (1.1, 0.3), (1.7, 6.0)] {
        let side = |sign: f32| ([sign * (15.0 + width / 2.0), 1.5, 0.0], [30.0, 3.0, length]);
        let scene = Scene::yard().blocks("Walls", [0.0, 0.0, 25.0], &[side(1.0), side(-1.0)]);
        let scene = scene.locator("Path_Up_0", [0.0, 0.0, 18.0]).locator("Path_Up_1", [0.0, 0.0, 34.0]);
        let patrol = json!({"path": "Up", "sight": 0, "pause": 0});
        let scene = scene.locator("Character_Guard_0", [0.0, 0.0, 18.0]).with(patrol);
        let trace = play(&scene.locator("Character_Guard_1", [0.0, 0.0, 25.0]).with(json!({"sight": 0})), "", 16.0);
        let through = trace.iter().find(|line| body(line, "Character_Guard_0").z > 33.8);
        let through = through.unwrap_or_else(|| panic!("{width} by {length}: {}", trace[959]["bodies"]));
        assert!(body(through, "Character_Guard_1").distance(Vec3::Z * 25.0) < 0.3, "{through}");
    }
}

#[test]
fn a_patrol_leads_through_a_plain_door_from_the_first_tick() {
    let side = |sign: f32| ([sign * 26.2, 1.5, 20.0], [50.0, 3.0, 0.5]);
    let scene =
        Scene::yard().blocks("Wall", [0.0; 3], &[side(1.0), side(-1.0)]).locator("Piece_Door_0", [0.0, 0.0, 20.0]);
    let scene = scene.locator("Path_Up_0", [0.0, 0.0, 24.0]).locator("Path_Up_1", [0.0, 0.0, 16.0]);
    let trace =
        play(&scene.locator("Character_Guard_0", [0.0, 0.0, 16.0]).with(json!({"path": "Up", "sight": 0})), "", 7.0);
    assert!(events(&trace, "warning").is_empty() && body(&trace[419], "Character_Guard_0").z > 23.8);
}

#[test]
fn a_far_gem_is_drawn_turning_about_its_middle_and_is_taken_by_one_who_appears_on_it() {
    let scene = Scene::yard().blocks("Piece_Gem_0", [20.0, 0.0, 0.0], &[([0.0, 1.0, 20.0], [0.3; 3])]);
    let jump = "function on_start() wait(1.5) world.player.position = vector.create(20, 0, 20) end";
    let level = level(&with_main(scene), &[("resources/Main.lua", jump)]);
    let mut sim = Sim::new(PreparedLevel::new(level), &Default::default());
    let gem = sim.find("Piece_Gem_0").unwrap();
    (0..61).for_each(|_| sim.tick(&Default::default()));
    let shown = sim.frame(1.0, Default::default()).object(gem).unwrap().pose;
    assert!((shown.rotation * Vec3::Z).distance(Vec3::X) < 0.05, "{shown:?}");
    assert!(shown.to_world(Vec3::new(0.0, 1.0, 20.0)).distance(Vec3::new(20.0, 1.0, 20.0)) < 0.01);
    (0..32).for_each(|_| sim.tick(&Default::default()));
    assert_eq!(sim.pose(gem), None);
}

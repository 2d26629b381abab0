//! The player's helicopter, from a level and an input file.

use crate::*;
use aeolus_core::Portable;
use aeolus_sim::{Auditor, Buttons, Sim, SimOptions};
use glam::Vec2;
use serde_json::json;

fn velocity(line: &Value) -> Vec3 {
    vector(&line["player"]["velocity"])
}

fn facing(line: &Value) -> Vec3 {
    vector(&line["player"]["facing"])
}

#[test]
fn a_lone_helicopter_starts_flying_and_hangs_still() {
    let trace = play(&airfield(30.0).turned(70.0), "", 60.0);
    assert!(trace.iter().all(|line| line["player"]["mode"] == "fly" && feet(line).distance(Vec3::Y * 30.0) < 0.01));
    assert!(trace[0]["bodies"] == json!({}) && trace[0]["camera"]["id"] == "MainCamera");
}

#[test]
fn it_answers_at_once_and_stops_when_let_go() {
    for stick in [r#""move": [0, 1]"#, r#""move": [-1, 0]"#, r#""throttle": 1"#, r#""throttle": -1"#] {
        let trace = play(&airfield(80.0), &timed(&[(0.0, stick), (5.0, r#""move": [0, 0], "throttle": 0"#)]), 14.0);
        assert!(velocity(at(&trace, 0.3)).length() > 1.0 && feet(at(&trace, 0.3)).distance(Vec3::Y * 80.0) > 0.2);
        let top = if stick.contains("move") { 25.0 } else { 8.0 };
        assert!((velocity(at(&trace, 5.0)).length() - top).abs() < 0.1);
        assert!(trace[390..].iter().all(|line| velocity(line).y.abs() < 0.1));
        assert!(trace[540..].iter().all(|line| feet(line).distance(feet(at(&trace, 14.0))) < 0.1));
    }
}

#[test]
fn cruising_strafing_turning_and_firing_keep_the_height_at_any_mass() {
    let input = timed(&[
        (0.0, r#""move": [0.7, 0.7], "yaw": 0.6, "press": "fire""#),
        (4.0, r#""move": [-1, 0], "yaw": -1, "tap": "next_weapon""#),
        (8.0, r#""move": [0, 1], "yaw": 0, "look": [0.3, -0.2], "tap": "flare""#),
    ]);
    let [light, heavy] = [500, 5000].map(|mass| play(&airfield(60.0).with(json!({"mass": mass})), &input, 12.0));
    assert!(events(&light, "fire").len() > 40);
    for (light, heavy) in light.iter().zip(&heavy) {
        assert!((feet(light).y - 60.0).abs() < 0.2 && feet(light).distance(feet(heavy)) < 0.05, "{light} {heavy}");
    }
}

#[test]
fn yaw_the_look_stick_and_the_mouse_all_turn_it_right() {
    for turn in [r#""yaw": 1"#, r#""look": [1, 0]"#] {
        let trace =
            play(&airfield(30.0), &timed(&[(0.0, turn), (0.9, r#""yaw": 0, "look": [0, 0], "move": [0, 1]"#)]), 4.0);
        assert!(facing(at(&trace, 4.0)).distance(Vec3::NEG_X) < 0.08);
        assert!(trace[75..].iter().all(|line| velocity(line).angle_between(facing(line)).to_degrees() < 5.0));
    }
    let mut sim = Sim::new(PreparedLevel::new(level(&airfield(30.0), &[])), &SimOptions::default());
    for tick in 0..120 {
        let mut input = Input::default();
        input.mouse = Vec2::X * if tick < 10 { 20.0 } else { 0.0 };
        sim.tick(&input);
    }
    let turned = sim.frame(1.0, Vec2::ZERO).player.facing;
    assert!((turned.x.portable_atan2(turned.z) + 0.5).abs() < 0.03, "{turned}");
}

#[test]
fn it_lands_unharmed_on_a_slope_and_stays_until_the_throttle_is_raised() {
    for (slope_degrees, heading_degrees, cushion, throttle) in [
        (0.0, 0.0, 1, -1.0),
        (15.0, 0.0, 1, -1.0),
        (15.0, 90.0, 0, -0.37),
        (-15.0, 0.0, 0, -0.37),
        (15.0, 40.0, 0, -0.37),
    ] {
        let rise_m = 40.0 * f32::to_radians(slope_degrees).portable_tan();
        let [a, b, c, d] =
            [[-40.0, -rise_m, -40.0], [-40.0, rise_m, 40.0], [40.0, rise_m, 40.0], [40.0, -rise_m, -40.0]];
        let scene = (Scene::default().mesh("Hill", [0.0; 3], &[a, b, c, a, c, d]))
            .locator("Helicopter_Player_0", [0.0, 12.0, 0.0])
            .turned(heading_degrees)
            .with(json!({"assist_cushion": cushion}));
        let down = format!(r#""throttle": {throttle}"#);
        let input = timed(&[(0.0, &down), (6.0, r#""throttle": 0, "move": [1, 1]"#), (16.0, r#""throttle": 1"#)]);
        let trace = play(&scene, &input, 17.0);
        let rest = feet(at(&trace, 6.0));
        assert!(rest.length() < 1.0, "{slope_degrees} {heading_degrees}: {rest}");
        assert!(
            trace[360..960].iter().all(|line| feet(line).distance(rest) < 0.02 && line["player"]["grounded"] == true)
        );
        assert!(!events(&trace, "land").is_empty() && events(&trace, "take_off").len() == 1);
        assert!(at(&trace, 17.0)["player"]["health"] == 300.0 && feet(at(&trace, 17.0)).y > 3.0);
    }
}

#[test]
fn a_wall_at_top_speed_damages_it_and_is_never_passed() {
    for step in 0..8 {
        let z = 90.0 + step as f32 * 0.06;
        let [a, b, c, d] = [[-200.0, 0.0, z], [-200.0, 99.0, z], [200.0, 99.0, z], [200.0, 0.0, z]];
        let scene =
            airfield(30.0).turned(if step % 2 == 0 { 0.0 } else { 180.0 }).mesh("Sheet", [0.0; 3], &[a, b, c, a, c, d]);
        let trace = play(&scene, &timed(&[(0.0, ["\"move\": [0, 1]", "\"move\": [0, -1]"][step % 2])]), 10.0);
        let health = at(&trace, 10.0)["player"]["health"].as_f64().unwrap();
        assert!(trace.iter().all(|line| feet(line).z < z && line["player"]["mode"] == "fly"));
        assert!((120.0..240.0).contains(&health) && !events(&trace, "crash").is_empty(), "{health}");
    }
}

#[test]
fn a_wreck_falls_and_the_player_comes_back_whole() {
    let scene = airfield(30.0).with(json!({"health": 50})).block("Wall", [0.0, 40.0, 80.0], [99.0, 80.0, 2.0]);
    let trace = play(&scene, &timed(&[(0.0, r#""move": [0, 1]"#), (5.0, r#""move": [0, 0]"#)]), 9.0);
    let dead: Vec<&Value> = trace.iter().filter(|line| line["player"]["mode"] == "dead").collect();
    assert!(dead.len() == 180 && feet(dead[179]).y < 5.0 && events(&trace, "explosion").len() == 1);
    let last = &at(&trace, 9.0)["player"];
    assert!(
        last["health"] == 50.0 && last["mode"] == "fly" && vector(&last["position"]).distance(Vec3::Y * 30.0) < 0.01
    );
}

#[test]
fn a_mass_of_zero_or_less_is_told_and_the_default_flies() {
    for mass in [0, -5] {
        let scene = airfield(30.0).with(json!({"mass": mass}));
        let level = level(&scene, &[]);
        assert!(level.problems[0].message.contains("out of range") && level.objects[1].mass_kg == Some(1000.0));
        assert!(velocity(at(&play(&scene, FORWARD, 1.0), 1.0)).z > 10.0);
    }
}

#[test]
fn the_main_camera_keeps_the_offset_of_its_locator() {
    let scene = airfield(30.0).locator("Camera_MainCamera_0", [2.0, 34.0, -14.0]);
    let trace = play(&scene, &timed(&[(1.0, r#""yaw": 1"#), (1.9, r#""yaw": 0, "move": [0, 1]"#)]), 8.0);
    for line in [at(&trace, 0.5), at(&trace, 8.0)] {
        let (offset, ahead) = (vector(&line["camera"]["position"]) - feet(line), facing(line));
        let own = Vec3::new(offset.dot(Vec3::Y.cross(ahead)), offset.y, offset.dot(ahead));
        assert!(own.distance(Vec3::new(2.0, 4.0, -14.0)) < 0.3, "{own}");
    }
}

#[test]
fn its_own_meshes_are_its_hull_and_its_rotor_turns() {
    let scene = (airfield(6.0).block("Fuselage", [0.0; 3], [2.0, 2.0, 5.0]).under("Helicopter_Player_0"))
        .block("MainRotor", [0.0, 1.3, 0.0], [30.0, 0.1, 0.4])
        .under("Helicopter_Player_0")
        .block("Post", [9.0, 5.0, 0.0], [1.0, 10.0, 1.0]);
    let mut sim = Sim::new(PreparedLevel::new(level(&scene, &[])), &SimOptions::default());
    assert_eq!(sim.frame(1.0, Vec2::ZERO).player.position, Vec3::Y * 5.0);
    let (mut input, rotor) = (Input::default(), sim.find("MainRotor").unwrap());
    input.throttle = -1.0;
    (0..240).for_each(|_| sim.tick(&input));
    let frames = [0.0, 1.0].map(|fraction| sim.frame(fraction, Vec2::ZERO));
    let [before, now] = frames.each_ref().map(|it| it.objects.iter().find(|it| it.id == rotor).unwrap().pose);
    assert!(frames[1].player.grounded && frames[1].player.position.length() < 0.02);
    assert!(now.position.distance(Vec3::Y * 2.3) < 0.02 && before.rotation.angle_between(now.rotation) > 0.3);
}

#[test]
fn a_script_flies_another_helicopter() {
    let scene = Scene::yard().locator("Helicopter_Scout_0", [0.0, 0.0, 20.0]);
    let script = "function on_start(self) wait(0.5) print(self.grounded) self:fly(vector.zero, 1) wait(2)
        self:fly(vector.create(1, 0, 0)) wait(2) self:fly(vector.zero) print(self.grounded) end";
    let trace = play_game(&scene, &[("resources/Scout.lua", script)], "", 9.0);
    let place = body(at(&trace, 9.0), "Helicopter_Scout_0");
    assert!(logs(&trace) == ["true", "false"] && place.x < -30.0 && (place.y - 16.0).abs() < 1.5, "{place}");
}

fn city(seed: u64) -> Scene {
    let mut random = fastrand::Rng::with_seed(seed);
    let walls = [(70.0, 0.0, 2.0, 140.0), (-70.0, 0.0, 2.0, 140.0), (0.0, 70.0, 140.0, 2.0), (0.0, -70.0, 140.0, 2.0)];
    let mut boxes: Vec<_> = walls.map(|(x, z, width, depth)| ([x, 20.0, z], [width, 40.0, depth])).into();
    boxes.push(([0.0, 41.0, 0.0], [140.0, 2.0, 140.0]));
    while boxes.len() < 90 {
        let [x, y, z, width, height, depth] = [(); 6].map(|()| random.f32());
        let (center, size) = ([x * 140.0 - 70.0, y * y * 30.0, z * 140.0 - 70.0], [width, 2.0 * height, depth]);
        boxes.extend(
            (center[0].portable_hypot(center[2]) > 16.0).then_some((center, size.map(|side| 0.3 + side * 14.0))),
        );
    }
    airfield(8.0).with(json!({"crash_damage": 0})).blocks("City", [0.0; 3], &boxes)
}

#[test]
fn the_chase_camera_keeps_its_promises_under_a_reckless_pilot() {
    let mut cuts = Vec::new();
    for seed in crate::soak::seeds(6) {
        let level = level(&city(seed), &[]);
        let mut sim = Sim::new(PreparedLevel::new(level), &SimOptions::default());
        let (mut random, mut input, mut auditor) =
            (fastrand::Rng::with_seed(seed), Input::default(), Auditor::default());
        for tick in 0..7200 {
            if random.u8(..40) == 0 {
                let mut axis = || [-1.0, 0.0, 1.0, 0.4][random.usize(..4)];
                (input.move_stick, input.look_stick) = (Vec2::new(axis(), axis()), Vec2::new(axis(), axis()));
                (input.throttle, input.held) = (axis(), if axis() > 0.0 { Buttons::FIRE } else { Buttons::empty() });
            }
            sim.tick(&input);
            let frame = sim.frame(1.0, Vec2::ZERO);
            let found = sim.query(|geometry| auditor.observe(geometry, &frame.camera.take, 1.0 / 60.0));
            assert_eq!(found.faults(), 0, "seed {seed}, tick {tick}: {found:?} {:?}", frame.camera);
            assert!(
                frame.player.position.abs().cmplt(Vec3::new(70.0, 41.0, 70.0)).all() && frame.player.position.y > -0.3
            );
        }
        cuts.push(auditor.breaches().forced_cuts);
    }
    crate::soak::assert_cuts_are_rare(cuts.into_iter());
}

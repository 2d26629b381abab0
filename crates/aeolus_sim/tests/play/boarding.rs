//! Getting into the helicopter, and out of it.

use crate::decks::{play, play_game};
use crate::*;
use aeolus_sim::{Auditor, Buttons, Sim, SimOptions};
use glam::Vec2;

const USE: &str = r#""tap": "use""#;

fn helipad() -> Scene {
    Scene::yard().locator("Helicopter_Player_0", [2.0, 0.0, 3.0]).turned(90.0)
}

fn mode(trace: &[Value], seconds: f64) -> &str {
    at(trace, seconds)["player"]["mode"].as_str().unwrap()
}

#[test]
fn use_boards_it_flies_it_off_and_steps_out_beside_it() {
    let input = timed(&[
        (1.0, USE),
        (2.0, r#""throttle": 1, "move": [0, 0.4]"#),
        (3.0, r#""throttle": 0"#),
        (4.0, r#""move": [0, 0], "tap": "use""#),
        (5.0, r#""throttle": -1"#),
        (9.0, USE),
        (11.0, r#""move": [0, 1]"#),
    ]);
    let trace = play(&helipad(), &input, 12.0);
    assert_eq!([0.5, 1.5, 4.5, 9.5].map(|seconds| mode(&trace, seconds)), ["walk", "fly", "fly", "walk"]);
    assert!(trace.iter().all(|line| line["camera"]["cut"] == false && line["camera"]["id"] == "MainCamera"));
    assert_eq!(at(&trace, 3.0)["bodies"], serde_json::json!({}));
    let (stood, parked) = (feet(at(&trace, 10.0)), body(at(&trace, 10.0), "Helicopter_Player_0"));
    assert!(parked.x > 20.0 && (1.3..2.0).contains(&stood.distance(parked)) && stood.y.abs() < 0.03);
    assert!(feet(at(&trace, 12.0)).x > stood.x + 3.0, "forward is the way that the helicopter faced");
    assert_eq!([events(&trace, "board").len(), events(&trace, "alight").len()], [1, 1]);
}

#[test]
fn it_is_not_boarded_from_afar_or_through_a_wall_and_parks_itself() {
    let far = Scene::yard().locator("Helicopter_Player_0", [0.0, 9.0, 9.0]);
    let walled = helipad().block("Wall", [0.0, 2.0, 1.0], [20.0, 4.0, 0.2]);
    let input = timed(&[(0.5, USE), (5.0, USE)]);
    assert_eq!(events(&play(&helipad(), &input, 6.0), "board").len(), 1, "with no wall");
    for scene in [far, walled] {
        let trace = play(&scene, &input, 6.0);
        assert!(events(&trace, "board").is_empty() && events(&trace, "crash").is_empty());
        assert!(body(at(&trace, 6.0), "Helicopter_Player_0").y.abs() < 0.02);
    }
}

#[test]
fn the_way_out_avoids_walls_and_drops() {
    let board = "function on_start() game.set_player(world.find('Helicopter_Player_0')) end";
    let leave = |scene: Scene| {
        let scene = with_main(scene.locator("Helicopter_Player_0", [20.0, 10.0, 0.0]));
        let trace = play_game(&scene, &[("resources/Main.lua", board)], &timed(&[(1.0, USE)]), 3.0);
        (mode(&trace, 3.0) == "walk").then(|| feet(at(&trace, 3.0)) - Vec3::new(20.0, 10.0, 0.0))
    };
    let pad = |x: f32, width: f32, depth: f32| Scene::yard().block("Pad", [20.0 + x, 5.0, 0.0], [width, 10.0, depth]);
    let beside_a_wall = leave(pad(0.0, 20.0, 20.0).block("Wall", [21.2, 12.0, 0.0], [0.05, 4.0, 20.0])).unwrap();
    let beside_a_drop = leave(pad(-4.0, 10.2, 20.0)).unwrap();
    assert!([beside_a_wall, beside_a_drop].iter().all(|place| place.x < -1.2 && place.y.abs() < 0.03));
    assert_eq!(leave(pad(0.0, 2.2, 3.2)), None);
}

#[test]
fn triggers_and_scripts_take_the_helicopter_for_the_player() {
    let scene = helipad().locator("Trigger_Exit_0", [2.0, 20.0, 3.0]);
    let trace = crate::play(&scene, &timed(&[(0.5, USE), (1.0, r#""throttle": 1"#)]), 5.0);
    let entrants: Vec<&Value> = events(&trace, "enter").iter().map(|it| &it["body"]).collect();
    assert_eq!(entrants, ["Helicopter_Player_0"]);
    assert_eq!(events(&trace, "won").len(), 1);

    let scene = helipad().locator("Trigger_Kill_0", [2.0, 20.0, 3.0]);
    let trace = crate::play(&scene, &timed(&[(0.5, USE), (1.0, r#""throttle": 1"#)]), 6.0);
    let last = at(&trace, 6.0);
    assert!(mode(&trace, 6.0) == "walk" && feet(last).length() < 0.03);
    assert!(body(last, "Helicopter_Player_0").distance(Vec3::new(2.0, 0.0, 3.0)) < 0.03);
}

#[test]
fn it_brushes_a_character_aside() {
    let scene = airfield(0.5).locator("Character_Guard_0", [0.2, 0.0, 30.0]);
    let trace = play(&scene, FORWARD, 4.0);
    assert!(events(&trace, "crash").is_empty() && feet(at(&trace, 4.0)).z > 60.0);

    // One who does not move by himself.
    let trace = play_game(&scene, &[DUMMY_GUARDS], FORWARD, 4.0);
    let [before, after] = [2.0, 4.0].map(|seconds| body(at(&trace, seconds), "Character_Guard_0"));
    assert!(before.distance(Vec3::new(0.2, 0.0, 30.0)) < 0.01, "{before}");
    assert!(after.x > 1.0 && after.y.abs() < 0.01 && after.distance(before) < 3.0, "not carried off: {after}");
    assert!(events(&trace, "damage").is_empty() && trace.iter().all(|line| feet(line).x.abs() < 0.01));
}

#[test]
fn a_reload_in_the_air_keeps_the_pilot_aboard() {
    let mut sim = Sim::new(PreparedLevel::new(level(&helipad(), &[])), &SimOptions::default());
    let (mut press, mut sink) = (Input::default(), Input::default());
    (press.pressed, sink.throttle) = (Buttons::USE, -1.0);
    sim.tick(&press);
    let tuned = [("game.xml", "<game><helicopter><weapons>Laser</weapons></helicopter></game>")];
    sim.reload(PreparedLevel::new(level(&helipad().block("New", [9.0; 3], [1.0; 3]), &tuned)));
    (0..30).for_each(|_| sim.tick(&sink));
    assert!(sim.dashboard().weapon.unwrap().0.name == "Laser" && sim.frame(1.0, Vec2::ZERO).objects.len() == 1);
    sim.tick(&press);
    assert_eq!(sim.name(sim.frame(1.0, Vec2::ZERO).player.id), "Character_Player_0");
}

#[test]
fn the_camera_keeps_its_promises_however_it_is_boarded_and_left() {
    let (mut changes, mut cuts) = (0, 0);
    for seed in crate::soak::seeds(4) {
        let hangar = [([0.0, 3.0, 9.0], [18.0, 6.0, 0.3]), ([0.0, 3.0, -4.0], [18.0, 6.0, 0.3])];
        let sides = [([8.0, 3.0, 2.0], [0.3, 6.0, 14.0]), ([-5.0, 3.0, 2.0], [0.3, 6.0, 14.0])];
        let scene = helipad().blocks("Hangar", [0.0; 3], &[hangar, sides].concat()[..seed as usize % 2 * 3 + 1]);
        let mut sim = Sim::new(PreparedLevel::new(level(&scene, &[])), &SimOptions::default());
        let (mut random, mut input, mut auditor) =
            (fastrand::Rng::with_seed(seed), Input::default(), Auditor::default());
        for tick in 0..7200 {
            if random.u8(..30) == 0 {
                input.move_stick = Vec2::from_angle(random.f32() * 6.3) * 0.3;
                input.look_stick = Vec2::X * (random.f32() * 2.0 - 1.0);
            }
            input.pressed = if random.u8(..70) == 0 { Buttons::USE } else { Buttons::empty() };
            sim.tick(&input);
            let events = sim.take_events();
            changes += events
                .iter()
                .filter(|it| matches!(it, aeolus_sim::Event::Board { .. } | aeolus_sim::Event::Alight { .. }))
                .count();
            let camera = sim.frame(1.0, Vec2::ZERO).camera;
            let found = sim.query(|geometry| auditor.observe(geometry, &camera.take, 1.0 / 60.0));
            assert_eq!(found.faults(), 0, "seed {seed}, tick {tick}: {found:?} {camera:?}");
        }
        cuts += sim.frame(1.0, Vec2::ZERO).camera.take.cuts as usize;
    }
    println!("{cuts} cuts in {changes} boardings and leavings");
    assert!(changes > 100 && cuts * 10 < changes, "{cuts} of {changes}");
}

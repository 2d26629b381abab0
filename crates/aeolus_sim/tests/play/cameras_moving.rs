//! The camera on moving ground, among things that move, and behind players of any size.

use crate::decks::{DECKS, play_on};
use crate::*;
use aeolus_core::Portable;
use aeolus_sim::{Auditor, Breaches, Buttons, Sim, SimOptions, Take};
use aeolus_testing::{Restless, furnished_rooms};
use glam::Vec2;
use serde_json::json;

fn place(line: &Value) -> Vec3 {
    vector(&line["camera"]["position"])
}

/// Plays with the `input` of each tick, and judges frames drawn at 30, 60 and 144 Hz. Returns each tick's take.
#[track_caller]
fn film(scene: &Scene, seconds: u64, name: &str, mut input: impl FnMut(u64, &Take) -> Input) -> Vec<Take> {
    let mut sim = Sim::new(PreparedLevel::new(level(scene, &[])), &SimOptions::default());
    let mut screens = [30, 60, 144].map(|rate| (rate, Auditor::default(), 0_u64, None));
    let mut takes = vec![sim.frame(1.0, Vec2::ZERO).camera.take];
    for tick in 1..=seconds * 60 {
        sim.tick(&input(tick, &takes[takes.len() - 1]));
        takes.push(sim.frame(1.0, Vec2::ZERO).camera.take);
        for (rate, auditor, drawn, previous) in &mut screens {
            while (*drawn + 1) * 60 <= tick * *rate {
                *drawn += 1;
                let fraction = (*drawn * 60 - (tick - 1) * *rate) as f32 / *rate as f32;
                let take = sim.frame_after(previous.as_ref().filter(|_| *rate != 60), fraction, Vec2::ZERO).camera.take;
                *previous = Some(take);
                let found = sim.query(|geometry| auditor.observe(geometry, &take, 1.0 / *rate as f32));
                assert_eq!(found, Breaches::default(), "{name}: tick {tick}, {rate} Hz: {take:?}");
            }
        }
    }
    takes
}

fn cuts(takes: &[Take]) -> u32 {
    takes[takes.len() - 1].cuts - takes[0].cuts
}

fn idle(_: u64, _: &Take) -> Input {
    Input::default()
}

fn restless(seed: u64) -> impl FnMut(u64, &Take) -> Input {
    let mut player = Restless::new(seed);
    move |_, take| {
        player.tick(take.shot.forward.y);
        let mut input = Input::default();
        input.move_stick = player.move_stick.into();
        input.look_stick = player.look_stick.into();
        input.held.set(Buttons::CROUCH, player.crouches);
        input.held.set(Buttons::AIM, player.aims);
        input.pressed.set(Buttons::JUMP, player.jumps);
        input
    }
}

fn going(scene: Scene, velocity: [f32; 3]) -> Scene {
    scene.keyed("Go", &[(0.0, [0.0; 3]), (100.0, velocity.map(|it| it * 100.0))])
}

/// 6 m wide, 3 high and 16 long.
fn carriage() -> Scene {
    let sides = [-1.0, 1.0].into_iter().flat_map(|side: f32| {
        [
            ([3.05 * side, 1.5, 0.0], [0.1, 3.2, 16.2]),
            ([0.0, 1.5 + 1.55 * side, 0.0], [6.2, 0.1, 16.2]),
            ([0.0, 1.5, 8.05 * side], [6.2, 3.2, 0.1]),
        ]
    });
    Scene::default()
        .blocks("Carriage", [0.0; 3], &sides.collect::<Vec<_>>())
        .locator("Character_Player_0", [0.0, 0.0, -6.0])
}

#[test]
fn every_rig_is_the_same_in_a_carriage_on_any_deck() {
    let zoned = |scene: Scene| scene.locator("Zone_Hall_0", [0.0, 1.0, 1.03]).scaled([3.0, 2.0, 3.0]);
    let rail = carriage().locator("Camera_Hall_0", [2.0, 2.0, 0.0]);
    let cutscene = carriage().locator("Camera_Hall_0", [2.0, 2.0, 6.0]);
    let scenes = [
        carriage().locator("Target_Thing_0", [2.0, 1.0, 7.0]).with(json!({"weight": 0.7})),
        carriage().locator("Camera_MainCamera_0", [0.0; 3]).with(json!({"overview": true, "lag": 0.3})),
        carriage().locator("Camera_MainCamera_0", [0.5, 2.5, -9.0]).with(json!({"rig": "follow"})),
        zoned(carriage().locator("Camera_Hall_0", [2.0, 2.5, 7.0]).with(json!({"look_at": "Lamp"})))
            .locator("Lamp", [-1.0, 1.0, 0.0]),
        zoned(rail.locator("Rail_Hall_0", [2.5, 2.0, -7.0]).locator("Rail_Hall_1", [2.0, 2.5, 7.0])),
        zoned(cutscene.keyed("Shot", &[(0.0, [2.0, 2.0, 6.0]), (1.0, [-2.0, 1.0, 2.0])])),
    ];
    let input = timed(&[(0.2, r#""move": [0.1, 1]"#), (1.5, r#""tap": "jump""#), (2.7, r#""move": [0, 0]"#)]);
    for (index, scene) in scenes.iter().enumerate() {
        let still = play(scene, &input, 7.0);
        for deck in DECKS {
            for (one, other) in still.iter().zip(play_on(deck, scene, &[], &input, 7.0)) {
                let turn = vector(&one["camera"]["forward"]).distance(vector(&other["camera"]["forward"]));
                let is_same =
                    place(one).distance(place(&other)) < 0.05 && one["camera"]["cut"] == other["camera"]["cut"];
                assert!(is_same && turn < 0.02, "{index} on {deck:?}:\n{one}\n{other}");
            }
        }
    }
}

#[test]
fn the_promises_hold_in_a_house_on_a_train_and_on_a_lift() {
    for (seed, velocity) in (0..).zip([[0.0, 0.0, 30.0], [-3.0, 0.0, 0.0], [0.0, 20.0, 0.0], [0.0, -20.0, 0.0]]) {
        film(&going(furnished_rooms(seed).grouped("Deck"), velocity), 20, &format!("{velocity:?}"), restless(seed));
    }
}

#[test]
fn the_promises_hold_on_a_small_lift_in_a_fixed_shaft() {
    for speed in [4.0, 20.0, -20.0] {
        let walls = [-1.6, 1.6].map(|at| [([at, 0.0, 0.0], [0.1, 900.0, 3.2]), ([0.0, 0.0, at], [3.2, 900.0, 0.1])]);
        let scene =
            Scene::default().blocks("Shaft", [0.0; 3], walls.as_flattened()).locator("Character_Player_0", [0.0; 3]);
        let scene = going(scene.blocks("Lift", [0.0; 3], &[([0.0, -0.25, 0.0], [3.0, 0.5, 3.0])]), [0.0, speed, 0.0]);
        film(&scene, 15, &format!("{speed} m/s"), restless(3));
    }
}

#[test]
fn the_promises_hold_for_one_who_steps_on_and_off_floors_that_slide_under_fixed_walls() {
    for (seed, speed) in (0..).zip([2.0, 4.0, 8.0]) {
        let strips: Vec<_> = (0..8).map(|strip| ([16.0, 0.02, strip as f32 * 4.0 + 0.5], [60.0, 0.04, 2.0])).collect();
        let keys = [(0.0, [0.0; 3]), (12.0 / speed, [12.0, 0.0, 0.0]), (24.0 / speed, [0.0; 3])];
        let scene = furnished_rooms(seed).blocks("Belts", [0.0; 3], &strips).keyed("Go", &keys);
        let takes = film(&scene, 30, &format!("{speed} m/s"), restless(seed));
        let is_carried = |take: &Take| take.subject.carried_m != Vec3::ZERO;
        assert!(takes.windows(2).filter(|pair| is_carried(&pair[0]) != is_carried(&pair[1])).count() > 3);
    }
}

#[test]
fn the_camera_turns_with_a_turntable() {
    let spin = "function on_tick(self, dt) self.rotation += vector.create(0, 40 * dt, 0) end";
    let scene = Scene::default().block("Table", [0.0, -0.25, 0.0], [20.0, 0.5, 20.0]).with(json!({"script": "Spin"}));
    let trace =
        play_game(&scene.locator("Character_Player_0", [5.0, 0.0, 0.0]), &[("resources/Spin.lua", spin)], "", 6.0);
    for line in &trace {
        let forward = vector(&line["camera"]["forward"]).with_y(0.0).normalize();
        assert!(forward.distance(vector(&line["player"]["facing"])) < 0.02, "{line}");
    }
    assert!(feet(&trace[269]).x < -4.9);
}

#[test]
fn a_tram_that_passes_every_few_seconds_causes_no_cut() {
    for (speed, gap_m) in [(8.0, 0.6), (8.0, 2.0), (3.0, 1.0), (20.0, 1.0)] {
        let end = |x: f32| [x, 1.6, -gap_m - 1.25];
        let keys = [(0.0, end(-25.0)), (50.0 / speed, end(25.0)), (100.0 / speed, end(-25.0))];
        let scene = Scene::yard().block("Tram", end(-25.0), [12.0, 3.0, 2.5]).keyed("Go", &keys);
        let takes = film(&scene, 20, &format!("{speed} m/s"), idle);
        assert!(cuts(&takes) == 0 && takes.iter().any(|take| take.shot.position.z > -gap_m));
    }
}

#[test]
fn a_door_that_drops_behind_the_player_causes_no_cut() {
    for seconds in [0.3, 0.6, 2.0] {
        let wall = [
            ([-11.0, 3.0, 0.0], [20.0, 6.0, 0.4]),
            ([11.0, 3.0, 0.0], [20.0, 6.0, 0.4]),
            ([0.0, 4.5, 0.0], [2.0, 3.0, 0.4]),
        ];
        let scene =
            Scene::yard().blocks("Wall", [0.0, 0.0, 5.0], &wall).block("Gate", [0.0, 4.5, 5.0], [2.0, 3.0, 0.2]);
        let scene = scene.keyed("Drop", &[(0.0, [0.0, 4.5, 5.0]), (seconds, [0.0, 1.5, 5.0])]);
        let scene = scene.locator("Trigger_Past_0", [0.0, 1.0, 7.0]).with(json!({"play": "Gate"}));
        let takes = film(&scene, 5, &format!("{seconds} s"), |tick, _| {
            let mut input = Input::default();
            input.move_stick.y = f32::from(tick < 80);
            input
        });
        assert!(cuts(&takes) == 0 && (5.2..6.5).contains(&takes[300].shot.position.z), "{:?}", takes[300]);
    }
}

fn sized(scene: Scene, height_m: f32, width_m: f32) -> Scene {
    scene.locator("Character_Player_0", [0.0; 3]).with(json!({"height": height_m, "width": width_m}))
}

fn field() -> Scene {
    Scene::default().block("Floor", [0.0, -0.5, 0.0], [200.0, 1.0, 200.0])
}

#[test]
fn the_usual_distance_is_scaled_to_the_body_and_a_designers_own_is_not() {
    let crouch = r#"{"t": 0, "press": "crouch"}"#;
    for height_m in [0.3, 1.8, 10.0] {
        let behind_m = |properties: Value, input: &str| {
            let scene =
                sized(field(), height_m, height_m / 3.0).locator("Camera_MainCamera_0", [0.0; 3]).with(properties);
            -place(&play(&scene, input, 2.0)[119]).z
        };
        let (usual_m, level) = (4.0 * height_m / 1.8, 14_f32.to_radians().portable_cos());
        assert!((behind_m(json!({}), "") - usual_m * level).abs() < 0.01);
        assert!((behind_m(json!({}), crouch) - usual_m * level).abs() < 0.01);
        assert!((behind_m(json!({"rig": "follow"}), "") - usual_m).abs() < 0.01);
        assert!((behind_m(json!({"distance": 6}), "") - 6.0 * level).abs() < 0.01);
    }
}

#[test]
fn a_player_of_any_size_who_backs_into_a_corner_is_filmed_by_the_promises() {
    for (height_m, width_m) in [(0.3, 0.1), (0.4, 0.15), (1.0, 0.3), (4.0, 1.2), (10.0, 3.0)] {
        let walls = [([-3.0, 10.0, 0.0], [0.2, 20.0, 60.0]), ([0.0, 10.0, -3.0], [60.0, 20.0, 0.2])];
        let scene = sized(field().blocks("Walls", [0.0; 3], &walls), height_m, width_m);
        let mut later = restless(1);
        let takes = film(&scene, 20, &format!("{height_m} m"), |tick, take| {
            let mut backing = Input::default();
            backing.move_stick = Vec2::new(0.7, -0.7);
            if tick < 300 { backing } else { later(tick, take) }
        });
        assert!(takes[299].subject.feet.max_element() < 0.01 && cuts(&takes) == 0, "{:?}", takes[299]);
    }
}

#[test]
fn the_camera_stays_clear_and_calm_while_a_crushed_player_lies_dead() {
    let once =
        |scene: Scene, from, to, seconds| scene.with(json!({"loop": false})).keyed("Go", &[(0.0, from), (seconds, to)]);
    for seconds in [0.6, 1.0, 3.0] {
        let walled = || Scene::yard().block("Wall", [0.0, 1.5, 2.05], [40.0, 3.0, 0.1]);
        let ram =
            once(walled().block("Ram", [0.0, 1.5, -7.0], [8.0, 3.0, 2.0]), [0.0, 1.5, -7.0], [0.0, 1.5, 0.95], seconds);
        let slab = Scene::yard().block("Slab", [0.0, 7.5, 0.0], [6.0, 3.0, 6.0]);
        for (name, scene) in [("ram", ram), ("slab", once(slab, [0.0, 7.5, 0.0], [0.0, 1.55, 0.0], seconds))] {
            let takes = film(&scene, seconds.ceil() as u64 + 2, &format!("{name} in {seconds} s"), idle);
            let last = takes[takes.len() - 1];
            assert!(last.is_subject_crushed && cuts(&takes) <= 1, "{name} in {seconds} s: {last:?}");
            println!("{name} in {seconds} s: {} cuts {}", cuts(&takes), last.shot.position);
        }
    }
}

#[test]
fn it_follows_a_player_who_slides_out_from_under_a_press() {
    for (x, thick_m, drop_s) in [(0.3, 1.0, 0.4), (0.6, 2.5, 0.5), (-0.4, 1.0, 0.7), (0.9, 2.5, 0.4), (-0.3, 0.1, 0.45)]
    {
        let [up, down] = [2.8, 0.05].map(|underside_y| [x, underside_y + thick_m / 2.0, 0.0]);
        let keys = [(0.0, up), (1.0, up), (1.0 + drop_s, down), (9.0, down)];
        let scene = Scene::yard().block("Press", up, [2.9, thick_m, 4.0]).keyed("Drop", &keys);
        let name = format!("{x} m aside, in {drop_s} s");
        assert_eq!(cuts(&film(&scene, 3, &name, idle)), 0, "{name}");
    }
}

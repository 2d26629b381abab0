//! Doors and lifts give way. Whatever else closes on a character pushes them aside, or crushes them.

use crate::decks::{Deck, play_on};
use crate::*;
use serde_json::json;

/// On still ground, and on a fast deck.
fn traces(scene: &Scene, files: &[(&str, &str)], input: &str, seconds: f64) -> [Vec<Value>; 2] {
    [
        play_game(scene, files, input, seconds),
        play_on(Deck::Keyframed([18.0, 0.0, -24.0]), scene, files, input, seconds),
    ]
}

fn once(scene: Scene, from: [f32; 3], to: [f32; 3], seconds: f32) -> Scene {
    scene.with(json!({"loop": false})).keyed("Go", &[(0.0, from), (seconds, to)])
}

#[test]
fn a_ram_crushes_against_a_locked_door_and_puts_nobody_behind_it() {
    for (seconds, width) in [(4.0, 8.0), (0.6, 8.0), (0.2, 30.0)] {
        let scene = Scene::yard().block("Piece_Door_0", [0.0, 1.5, 2.05], [40.0, 3.0, 0.1]).with(json!({"key": "Key"}));
        let scene = scene.locator("Piece_Key_0", [0.0, 0.0, 9.0]).block("Ram", [0.0, 1.5, -3.0], [width, 3.0, 2.0]);
        for trace in
            traces(&once(scene, [0.0, 1.5, -3.0], [0.0, 1.5, 0.95], seconds), &[], "", f64::from(seconds) + 2.0)
        {
            assert_eq!([events(&trace, "crush").len(), events(&trace, "death").len()], [1, 1]);
            for line in &trace {
                let is_clear = feet(line).z > body(line, "Ram").z + 1.15 || line["player"]["mode"] == "dead";
                assert!(is_clear && feet(line).z < 2.0 && feet(line).y.abs() < 0.01, "{seconds}: {line}");
            }
        }
    }
}

#[test]
fn a_narrow_ram_pushes_two_in_a_row_along_and_then_aside() {
    let scene =
        Scene::yard().block("Wall", [0.0, 1.5, 4.05], [40.0, 3.0, 0.1]).locator("Character_Guard_0", [0.0, 0.0, 0.7]);
    let scene = once(scene.block("Ram", [0.0, 1.5, -3.0], [1.6, 3.0, 2.0]), [0.0, 1.5, -3.0], [0.0, 1.5, 2.95], 3.0);
    for trace in traces(&scene, &[DUMMY_GUARDS], "", 5.0) {
        assert!(events(&trace, "death").is_empty());
        for place in [feet(&trace[299]), body(&trace[299], "Character_Guard_0")] {
            assert!(place.x.abs() > 1.09 && place.z < 3.71 && place.y.abs() < 0.01, "{place}");
        }
    }
}

#[test]
fn a_scripted_slab_crushes_or_sends_back_one_who_cannot_die() {
    let script =
        "function on_tick(self, dt) if self.position.y > 0.1 then self.position -= vector.create(0, 3 * dt, 0) end end";
    let scene = Scene::yard().block("Slab", [0.0, 9.0, 8.0], [6.0, 0.1, 6.0]).with(json!({"script": "Slab"}));
    let input = timed(&[(0.0, r#""move": [0, 1]"#), (1.65, r#""move": [0, 0]"#)]);
    for is_invulnerable in [false, true] {
        let level = level(&scene, &[("resources/Slab.lua", script)]);
        let trace = play_with(level, &input, 4.0, |options| options.sim.is_invulnerable = is_invulnerable);
        assert!(trace.iter().all(|line| feet(line).y.abs() < 0.01) && events(&trace, "crush").len() == 1);
        assert_eq!(events(&trace, if is_invulnerable { "respawn" } else { "death" }).len(), 1);
    }
}

#[test]
fn a_lift_turns_back_from_one_who_is_under_it() {
    for (thickness, speed) in [(3.0, 2.0), (0.1, 2.0), (3.0, 20.0), (0.1, 20.0)] {
        let lift = json!({"rise": -6, "speed": speed, "pause": 0.5});
        let scene =
            Scene::yard().block("Piece_Lift_0", [0.0, 6.0 + thickness / 2.0, 0.0], [6.0, thickness, 6.0]).with(lift);
        for trace in traces(&scene, &[], "", 10.0) {
            let undersides = || trace.iter().map(|line| body(line, "Piece_Lift_0").y - thickness / 2.0);
            let lowest = undersides().position(|y| y < 2.4).unwrap();
            assert!(
                undersides().all(|y| y > 1.79) && undersides().skip(lowest).any(|y| y > 5.99),
                "{thickness} {speed}"
            );
            assert!(trace.iter().all(|line| feet(line).length() < 0.01) && events(&trace, "death").is_empty());
        }
    }
}

#[test]
fn a_lift_turns_back_from_a_roof_with_its_rider() {
    for speed in [2.0, 12.0] {
        let scene =
            Scene::default().block("Roof", [0.0, 6.1, 0.0], [20.0, 0.2, 20.0]).locator("Character_Player_0", [0.0; 3]);
        let lift = json!({"rise": 6, "speed": speed, "pause": 0.5});
        for trace in traces(&scene.block("Piece_Lift_0", [0.0, -0.25, 0.0], [6.0, 0.5, 6.0]).with(lift), &[], "", 10.0)
        {
            let is_aboard = |line: &Value| (feet(line).y - body(line, "Piece_Lift_0").y - 0.25).abs() < 0.01;
            assert!(
                trace.iter().all(|line| is_aboard(line) && feet(line).y < 4.21) && events(&trace, "death").is_empty()
            );
            let highest = trace.iter().position(|line| feet(line).y > 3.8).unwrap();
            assert!(trace[highest..].iter().any(|line| feet(line).y < 0.01));
        }
    }
}

#[test]
fn a_closing_door_opens_again_for_one_who_runs_under_it() {
    let script = "function on_start() local door = world.find('Door') door:send('activate', true) wait(1.5) door:send('activate', false)
        wait(0.2) world.player:teleport(door.home.position - vector.create(0, 1.5, 0)) end";
    let door = || {
        Scene::yard().block("Piece_Door_0", [0.0, 1.5, 9.0], [4.0, 3.0, 0.4]).with(json!({"wired": true, "seconds": 1}))
    };
    for scene in [door(), door().keyed("Open", &[(0.0, [0.0, 1.5, 9.0]), (1.0, [0.0, 4.5, 9.0])])] {
        for trace in traces(&with_main(scene), &[("resources/Main.lua", script)], "", 5.0) {
            let undersides = || trace[105..].iter().map(|line| body(line, "Piece_Door_0").y - 1.5);
            assert!(
                undersides().all(|y| y > 1.79) && undersides().any(|y| y < 2.0) && undersides().next_back() > Some(2.8)
            );
            assert!(logs(&trace).is_empty() && feet(&trace[299]).distance(Vec3::Z * 9.0) < 0.01);
        }
    }
}

#[test]
fn a_lift_gives_way_through_a_crate_and_to_a_jumper() {
    let crate_ = |scene: Scene, at: [f32; 3], mass: f32| scene.block("Crate", at, [1.0; 3]).with(json!({"mass": mass}));
    let shaft = |player_y: f32, speed: f32| {
        let scene = Scene::default().block("Roof", [0.0, 4.5, 0.0], [20.0, 0.2, 20.0]);
        let lift = json!({"rise": 4.3, "speed": speed, "pause": 0.3});
        scene
            .locator("Character_Player_0", [0.0, player_y, 0.0])
            .block("Piece_Lift_0", [0.0, -0.05, 0.0], [6.0, 0.1, 6.0])
            .with(lift)
    };
    let sideways = Scene::yard().block("Wall", [0.0, 1.5, 1.05], [20.0, 3.0, 0.1]);
    let sideways =
        sideways.block("Piece_Lift_0", [0.0, 1.0, -4.0], [8.0, 2.0, 2.0]).with(json!({"path": "Way", "pause": 0.3}));
    let sideways = sideways.locator("Path_Way_0", [0.0; 3]).locator("Path_Way_1", [0.0, 0.0, 3.9]);
    let jump = |t: f32| timed(&[(t, r#""tap": "jump""#)]);
    let cases = [
        (crate_(shaft(1.0, 2.0), [0.0, 0.5, 0.0], 50.0), String::new()),
        (crate_(sideways, [0.0, 0.5, -1.5], 300.0), String::new()),
        (shaft(0.0, 20.0), jump(0.3)),
        (shaft(0.0, 20.0), jump(0.37)),
    ];
    for (index, (scene, input)) in cases.iter().enumerate() {
        for trace in traces(scene, &[], input, 4.0) {
            assert!(events(&trace, "crush").is_empty() && events(&trace, "fall").is_empty(), "case {index}");
        }
    }
}

#[test]
fn a_door_that_is_held_up_as_it_opens_waits_for_as_long_as_it_must() {
    let scene = Scene::default()
        .block("Roof", [0.0, 3.6, 0.0], [20.0, 0.2, 20.0])
        .locator("Character_Player_0", [0.0, 0.5, 0.0]);
    let scene = scene.block("Piece_Door_0", [0.0, 0.25, 0.0], [4.0, 0.5, 4.0]).with(json!({"slide": "0, 3, 0"}));
    for trace in traces(&scene, &[], "", 6.0) {
        assert!(events(&trace, "crush").is_empty() && (1.5..1.71).contains(&feet(&trace[359]).y));
    }
}

#[test]
fn a_helicopter_is_crushed_and_so_is_one_whom_a_block_lands_on_in_one_jump() {
    let press =
        once(airfield(0.0).block("Press", [0.0, 7.0, 0.0], [14.0, 3.0, 14.0]), [0.0, 7.0, 0.0], [0.0, 1.55, 0.0], 3.0);
    let block = with_main(Scene::yard().block("Block", [20.0, 1.4, 0.0], [6.0, 3.0, 6.0]));
    let script = "function on_start() wait(1) world.find('Block').position = vector.create(0, 1.4, 0) end";
    for scene in [press, block] {
        let trace = play_game(&scene, &[("resources/Main.lua", script)], "", 3.0);
        assert!(events(&trace, "crush").len() == 1 && trace[179]["player"]["mode"] == "dead");
    }
}

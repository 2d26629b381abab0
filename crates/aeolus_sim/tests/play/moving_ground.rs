//! Lifts, ferries, trains and turntables, with the world standing still round them.

use crate::*;
use serde_json::json;

/// A deck over nothing, whose top is at 0, going along +X.
fn train(size: [f32; 2], speed: f32) -> Scene {
    let deck = Scene::default().block("Train", [0.0, -0.25, 0.0], [size[0], 0.5, size[1]]);
    deck.keyed("Go", &[(0.0, [0.0, -0.25, 0.0]), (100.0, [100.0 * speed, -0.25, 0.0])])
}

fn aboard(line: &Value, name: &str) -> Vec3 {
    (if name == "player" { feet(line) } else { body(line, name) }) - body(line, "Train") - Vec3::Y * 0.25
}

#[test]
fn one_who_steps_off_comes_back_once_on_what_they_were_riding() {
    let lift =
        Scene::default().block("Train", [0.0, -0.25, 0.0], [4.0, 0.5, 4.0]).with(json!({"path": "Way", "speed": 4}));
    let lift = lift.locator("Path_Way_0", [0.0; 3]).locator("Path_Way_1", [40.0, 0.0, 0.0]);
    let stepping = timed(&[(9.0, r#""move": [0, 1]"#), (9.8, r#""move": [0, 0]"#)]);
    for scene in [lift, train([4.0, 4.0], 4.0), train([4.0, 4.0], 30.0)] {
        for checkpoints in [1, 0] {
            let scene = scene.clone().locator("Character_Player_0", [0.0; 3]);
            let scene = if checkpoints == 1 { scene.locator("Checkpoint_Half_0", [20.0, 1.0, 0.0]) } else { scene };
            let trace = play(&scene, &stepping, 20.0);
            assert_eq!([events(&trace, "checkpoint").len(), events(&trace, "respawn").len()], [checkpoints, 1]);
            assert!(aboard(&trace[1199], "player").length() < 0.05, "{}", trace[1199]);
        }
    }
}

#[test]
fn a_helicopter_a_crate_and_a_sentry_keep_their_places_at_the_start_and_after_a_death() {
    let script = "function on_start() wait(2) if not game.restored then game.checkpoint() wait(1) world.player:damage(999) end end";
    let riders = [
        ("Helicopter_Player_0", [-10.0, 0.0, 0.0]),
        ("Crate", [5.0, 0.5, 0.0]),
        ("Character_Guard_0", [12.0, 0.3, 0.0]),
    ];
    for (speed, hangs) in [(8.0, false), (10.0, true), (30.0, false)] {
        let hang = |scene: Scene| if hangs { scene.under("Train") } else { scene };
        let up = |mut at: [f32; 3]| {
            at[1] += if hangs { 0.25 } else { 0.0 };
            at
        };
        let scene = hang(train([40.0, 12.0], speed).locator(riders[0].0, up(riders[0].1)));
        let scene = hang(scene.block("Crate", up(riders[1].1), [1.0; 3]).with(json!({"mass": 30})));
        let scene = hang(scene.locator(riders[2].0, up(riders[2].1)).with(json!({"sight": 0, "hearing": 0})));
        let scene = with_main(scene.locator("Character_Player_0", [4.15, 0.0, 0.0]));
        let trace = play_game(&scene, &[("resources/Main.lua", script)], "", 12.0);
        assert!(logs(&trace).is_empty() && events(&trace, "restore").len() == 1 && events(&trace, "crash").is_empty());
        for line in &trace {
            for (name, place) in riders.into_iter().chain([("player", [4.15, 0.0, 0.0])]) {
                let off = aboard(line, name) - Vec3::from(place);
                assert!(
                    off.with_y(0.0).length() < 0.05 && off.y.abs() < 0.31,
                    "{speed} m/s, {} s: {name} {off}",
                    line["t"]
                );
            }
        }
    }
}

#[test]
fn a_deck_that_a_script_places_by_the_clock_takes_its_riders_along_after_a_death() {
    let script = "function on_start() if not game.restored then wait(1) game.checkpoint() wait() world.player:damage(999) end end";
    for speed in [0.5, 8.0] {
        let driver = format!(
            "function on_tick(self) self.position = self.home.position + vector.create({speed} * world.time, 0, 0) end"
        );
        let scene =
            Scene::default().block("Train", [0.0, -0.25, 0.0], [6.0, 0.5, 6.0]).with(json!({"script": "Driver"}));
        let scene = scene.block("Crate", [2.0, 0.5, 0.0], [1.0; 3]).with(json!({"mass": 30}));
        let scene = scene.locator("Character_Guard_0", [-2.0, 0.0, 0.0]).locator("Character_Player_0", [0.0; 3]);
        let files = [DUMMY_GUARDS, ("resources/Main.lua", script), ("resources/Driver.lua", &driver)];
        let trace = play_game(&with_main(scene), &files, "", 7.0);
        assert_eq!(events(&trace, "respawn").len(), 1);
        for (name, x) in [("player", 0.0), ("Crate", 2.0), ("Character_Guard_0", -2.0)] {
            assert!((aboard(&trace[419], name).x - x).abs() < 0.05, "{speed}: {name} {}", aboard(&trace[419], name));
        }
    }
}

#[test]
fn a_helicopter_hovers_over_the_ship_that_it_left_and_comes_home_to_it() {
    let scene = train([40.0, 20.0], 8.0).locator("Helicopter_Player_0", [0.0; 3]);
    let input = timed(&[(1.0, r#""throttle": 1"#), (2.0, r#""throttle": 0"#), (6.0, r#""throttle": -1"#)]);
    let script = "function on_start() wait(14) world.player:destroy() end";
    let trace = play_game(&with_main(scene), &[("resources/Main.lua", script)], &input, 16.0);
    assert!(aboard(at(&trace, 5.0), "player").y > 4.0 && at(&trace, 13.0)["player"]["grounded"] == true);
    assert!(
        trace.iter().all(|line| aboard(line, "player").with_y(0.0).length() < 0.1)
            && events(&trace, "crash").is_empty()
    );
}

#[test]
fn a_patrol_stays_on_its_ferry_whether_or_not_its_path_hangs_from_it() {
    for hangs in [true, false] {
        let point = |scene: Scene, index: usize, x: f32| {
            let scene = scene.locator(&format!("Path_Beat_{index}"), [x, 0.3, 2.0]);
            if hangs { scene.under("Train") } else { scene }
        };
        let scene =
            point(point(train([20.0, 8.0], 5.0), 0, -6.0), 1, 6.0).locator("Character_Player_0", [0.0, 0.0, -3.0]);
        let scene =
            scene.locator("Character_Guard_0", [-6.0, 0.0, 2.0]).with(json!({"path": "Beat", "sight": 0, "pause": 0}));
        let trace = play(&scene, "", 20.0);
        let places: Vec<Vec3> = trace.iter().map(|line| aboard(line, "Character_Guard_0")).collect();
        assert!(places.iter().all(|it| it.y.abs() < 0.01 && (it.z - 2.0).abs() < 0.2));
        assert!(places[..720].iter().any(|it| it.x > 5.8) && places[720..].iter().any(|it| it.x < -5.8));
    }
}

#[test]
fn a_stalker_finds_his_way_through_a_train_and_over_a_turntable() {
    let spinning = Scene::default().block("Train", [0.0, -0.25, 0.0], [40.0, 0.5, 8.0]).with(json!({"script": "Spin"}));
    let spin = "function on_tick(self, dt) self.rotation += vector.create(0, 25 * dt, 0) end";
    for scene in [train([40.0, 8.0], 3.0), train([40.0, 8.0], 30.0), spinning] {
        let scene = scene.block("Seats", [-5.0, 0.75, -1.0], [1.0, 1.0, 6.0]).under("Train");
        let scene = scene.block("Luggage", [2.0, 0.75, 1.0], [1.0, 1.0, 6.0]).under("Train");
        let scene =
            scene.locator("Character_Stalker_0", [-12.0, 0.0, 0.0]).locator("Character_Player_0", [9.0, 0.0, 0.0]);
        let trace = play_game(&scene.turned(90.0), &[("resources/Spin.lua", spin)], "", 14.0);
        assert!(logs(&trace).is_empty() && events(&trace, "fall").is_empty());
        assert!(events(&trace, "damage").iter().any(|it| it["attacker"] == "Character_Stalker_0"), "{}", trace[839]);
    }
}

#[test]
fn a_gunship_keeps_up_with_the_narrow_train_that_it_came_from() {
    let scene = train([30.0, 4.0], 30.0)
        .locator("Character_Player_0", [0.0; 3])
        .locator("Helicopter_Gunship_0", [9.0, 6.0, 0.0]);
    let trace = play_with(level(&scene, &[]), "", 12.0, |options| options.sim.is_invulnerable = true);
    assert!(
        (20.0..40.0).contains(&aboard(&trace[719], "Helicopter_Gunship_0").length())
            && !events(&trace[500..], "fire").is_empty()
    );
}

#[test]
fn a_sentry_who_is_left_ashore_goes_back_when_his_ferry_docks() {
    let ferry = Scene::default()
        .block("Train", [0.0, -0.25, 0.0], [6.0, 0.5, 6.0])
        .with(json!({"path": "Way", "pause": 5, "speed": 4}));
    let scene = ferry.locator("Path_Way_0", [0.0; 3]).locator("Path_Way_1", [10.0, 0.0, 0.0]);
    let scene =
        scene.block("Quay", [-13.0, -0.5, 0.0], [20.0, 1.0, 20.0]).locator("Character_Player_0", [-20.0, 0.0, 9.0]);
    let script = "function on_start() wait(0.2) world.noise(vector.create(-8, 0, 0), 20) end";
    let scene = with_main(scene.locator("Character_Guard_0", [0.0; 3]).with(json!({"sight": 0})));
    let trace = play_game(&scene, &[("resources/Main.lua", script)], "", 55.0);
    assert!(
        body(at(&trace, 7.0), "Character_Guard_0").x < -3.0 && aboard(&trace[3299], "Character_Guard_0").length() < 1.5
    );
}

#[test]
fn a_turntable_goes_through_whole_turns_with_a_player_at_its_wall_and_a_crate() {
    let spin = "function on_tick(self, dt) self.rotation += vector.create(0, 40 * dt, 0) end";
    let scene = Scene::yard().block("Wall", [3.0, 1.5, 0.0], [5.36, 3.0, 4.0]);
    let scene = scene.block("Crate", [-4.0, 0.5, 0.0], [1.0; 3]).with(json!({"mass": 20}));
    let trace =
        play_game(&scene.grouped("Table").with(json!({"script": "Spin"})), &[("resources/Spin.lua", spin)], "", 18.0);
    assert!(trace.iter().all(|line| feet(line).length() < 0.01) && events(&trace, "crush").is_empty());
    assert!(body(&trace[1079], "Crate").distance(Vec3::new(-4.0, 0.5, 0.0)) < 0.05, "{}", trace[1079]);
}

#[test]
fn a_guard_walks_off_a_ferry_that_has_docked() {
    let ferry = Scene::default().block("Ferry", [0.0, -0.25, 0.0], [8.0, 0.5, 8.0]).with(json!({"loop": false}));
    let ferry = ferry.keyed("Go", &[(0.0, [0.0, -0.25, 0.0]), (3.0, [20.0, -0.25, 0.0])]);
    let scene =
        ferry.block("Quay", [44.0, -0.5, 0.0], [40.0, 1.0, 40.0]).locator("Character_Player_0", [50.0, 0.0, 9.0]);
    let script = "function on_start(self) wait(3.1) print(self:go_to(vector.create(35, 0, 5))) end";
    let scene = scene.locator("Character_Walker_0", [0.0; 3]).with(json!({"script": "Walk"}));
    let files = [("resources/Walk.lua", script), ("resources/a.xml", "<character Name='Walker'/>")];
    let trace = play_game(&scene, &files, "", 9.0);
    assert!(
        logs(&trace) == ["true"] && body(&trace[539], "Character_Walker_0").distance(Vec3::new(35.0, 0.0, 5.0)) < 0.2
    );
}

#[test]
fn riding_a_lift_far_below_everything_is_no_fall_and_stepping_off_it_is() {
    let scene = Scene::default()
        .block("Ledge", [9.0, -0.5, 0.0], [4.0, 1.0, 4.0])
        .locator("Character_Player_0", [0.0, 0.2, 0.0]);
    let scene = scene.locator("Piece_Lift_0", [0.0; 3]).with(json!({"rise": -60, "speed": 10, "pause": 4}));
    let trace = play(
        &scene,
        &timed(&[(10.5, r#""tap": "jump""#), (11.5, r#""move": [0, 1]"#), (12.3, r#""move": [0, 0]"#)]),
        15.0,
    );
    assert!(feet(at(&trace, 11.5)).y < -59.0 && time_of(&trace, "fall").is_some_and(|t| t > 12.5 && t < 13.6));
    assert!(events(&trace, "respawn").len() == 1 && trace[899]["player"]["grounded"] == true);
}

#[test]
fn a_script_keeps_a_place_on_a_train_through_a_death_and_what_it_spawns_rides_along() {
    let script = "function on_start(self) local kept = self.kept
        if not game.restored then
            wait(1) kept.seat = world.player.place kept.gem = world.spawn('Gem', world.player.position + vector.create(4, 1, 0))
            wait(1) game.checkpoint() wait(1) world.player:damage(999)
        else
            wait(1) local seat = kept.seat
            print(typeof(seat), seat.on, math.round(vector.magnitude(seat.position - world.player.position) * 20))
            print(math.round((kept.gem.position - seat.position).x * 20), kept.gem.parent, math.round(world.player.carried.x))
        end end";
    let scene = with_main(train([20.0, 4.0], 30.0).locator("Character_Player_0", [0.0; 3]));
    assert_eq!(
        logs(&play_game(&scene, &[("resources/Main.lua", script)], "", 8.0)),
        ["Place\tTrain\t0", "80\tnil\t30"]
    );
}

#[test]
fn a_rocket_from_a_train_strikes_what_it_was_aimed_at_on_board_or_off() {
    let script = "function on_start() wait(1) local it = world.player it:give('Rockets') it:fire(world.find('Aboard'), 'Rockets')
        wait(2) it:fire(world.find('Ashore'), 'Rockets') end";
    let scene = train([8.0, 60.0], 20.0).locator("Character_Player_0", [0.0; 3]);
    let scene = scene.block("Aboard", [0.0, 1.5, 25.0], [1.0; 3]).with(json!({"health": 999})).under("Train");
    let scene = scene.block("Ashore", [70.0, 3.0, -45.0], [1.0; 3]).with(json!({"health": 999}));
    let trace = play_game(&with_main(scene), &[("resources/Main.lua", script)], "", 6.0);
    assert_eq!(events(&trace, "impact").iter().map(|it| &it["body"]).collect::<Vec<_>>(), ["Aboard", "Ashore"]);
}

#[test]
fn a_seesaw_tips_under_one_who_stands_still() {
    let scene = Scene::default().block("Floor", [0.0, -0.5, 0.0], [20.0, 1.0, 20.0]).block(
        "Log",
        [0.0, 0.3, 0.0],
        [0.2, 0.6, 2.0],
    );
    let scene = scene.block("Plank", [0.0, 0.65, 0.0], [5.0, 0.1, 1.0]).with(json!({"mass": 60, "friction": 1}));
    let trace = play(&scene.locator("Character_Player_0", [2.0, 0.7, 0.0]), "", 8.0);
    assert!(trace[180..].iter().all(|line| feet(line).y < 0.35 && line["player"]["grounded"] == true));
}

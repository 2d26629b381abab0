//! No game is made unwinnable, or won by mistake.

use crate::*;
use serde_json::json;

/// Two floors with a gap from z = 5 to 8, and a checkpoint over the middle of that.
fn gap() -> Scene {
    let floors = [([0.0, -0.5, 0.0], [10.0, 1.0, 10.0]), ([0.0, -0.5, 28.0], [10.0, 1.0, 40.0])];
    let scene = Scene::default().blocks("Floors", [0.0; 3], &floors).locator("Character_Player_0", [0.0; 3]);
    scene.locator("Checkpoint_Gap_0", [0.0, 1.0, 6.5]).scaled([5.0, 3.0, 0.3])
}

#[test]
fn a_checkpoint_across_a_gap_brings_the_player_back_on_a_floor_once() {
    let leap = [(0.0, r#""move": [0, 1]"#), (1.05, r#""tap": "jump""#), (2.2, r#""move": [0, 0]"#)];
    let fail = [(0.0, r#""move": [0, 1]"#), (1.55, r#""move": [0, 0]"#)];
    let kill_floor = |scene: Scene| {
        let scene = scene.block("Spikes", [0.0, -2.5, 6.5], [10.0, 1.0, 3.0]);
        scene.locator("Trigger_Kill_0", [0.0, -2.0, 6.5]).scaled([5.0, 0.2, 1.5])
    };
    for scene in [gap(), kill_floor(gap())] {
        for (input, ending) in [(&leap[..], "world.player:damage(999)"), (&leap, "world.player:destroy()"), (&fail, "")]
        {
            let script = format!("function on_start() wait(3) if not game.restored then {ending} end end");
            let trace = play_game(&with_main(scene.clone()), &[("resources/Main.lua", &script)], &timed(input), 12.0);
            assert_eq!([events(&trace, "checkpoint").len(), events(&trace, "respawn").len()], [1, 1], "{ending}");
            assert!(feet(&trace[719]).y.abs() < 0.01 && feet(&trace[719]).z > 3.0, "{ending}: {}", trace[719]);
        }
    }
}

#[test]
fn a_respawn_point_whose_floor_has_gone_or_is_taken_gives_way_to_the_nearest_floor() {
    let scene = Scene::yard().block("Stage", [0.0, 10.0, 53.0], [4.0, 1.0, 4.0]).block(
        "Block",
        [30.0, 2.0, 0.0],
        [6.0, 4.0, 6.0],
    );
    let changes = ["world.find('Stage'):destroy()", "world.find('Block'):teleport(vector.create(0, 12.4, 53))"];
    for change in changes {
        let script = format!(
            "function on_start() game.checkpoint(vector.create(0, 10.5, 53)) wait(0.5) {change} wait(0.5) world.player:destroy() end"
        );
        let trace = play_game(&with_main(scene.clone()), &[("resources/Main.lua", &script)], "", 6.0);
        let end = feet(&trace[359]);
        assert!(
            events(&trace, "respawn").len() == 1 && end.z > 45.0 && !(10.0..14.0).contains(&end.y),
            "{change}: {end}"
        );
    }
}

#[test]
fn a_checkpoint_with_two_seconds_left_restores_with_time_to_finish() {
    let scene = Scene::yard().locator("Objective_Reach_1", [0.0, 1.0, 40.0]).with(json!({"seconds": 20}));
    let script = "function on_start() if not game.restored then wait(18) game.checkpoint() wait() world.player:damage(999) end end";
    let trace = play_game(&with_main(scene), &[("resources/Main.lua", script)], r#"{"t": 22, "move": [0, 1]}"#, 32.0);
    assert!(
        time_of(&trace, "restore").is_some() && time_of(&trace, "won").is_some() && time_of(&trace, "lost").is_none()
    );
}

fn hunt(scene: Scene) -> Scene {
    with_main(scene.locator("Objective_Collect_1", [0.0; 3]).with(json!({"target": "Key"})))
}

#[test]
fn a_key_drops_from_what_dies_and_is_still_there_after_a_restore() {
    let guard = Scene::yard().locator("Character_Guard_0", [0.0, 0.0, 15.0]);
    let guard = hunt(guard.locator("Piece_Key_0", [0.3, 2.0, 0.0]).under("Character_Guard_0"));
    let safe = Scene::yard().block("Safe", [0.0, 1.0, 15.0], [2.0; 3]).with(json!({"health": 9}));
    let safe = with_main(safe.locator("Piece_Key_0", [0.0; 3]).under("Safe"));
    let copy = "local old = world.find('Safe') local holder = world.spawn('Safe', old.position) old:destroy()";
    for (scene, get) in [(guard, "local holder = world.find('Guard')"), (safe, copy)] {
        let script = format!(
            "function on_start()
                if game.restored then
                    print(#world.find_all('Key'), #world.find_all('Guard') + #world.find_all('Safe'))
                    wait(4.5) print(game.state.items.key) return
                end
                {get} wait(0.5) holder:damage(999) wait(0.5) game.checkpoint() wait() world.player:damage(999)
            end"
        );
        let files = [DUMMY_GUARDS, ("resources/Main.lua", &script)];
        let trace = play_game(&scene, &files, r#"{"t": 5, "move": [0, 1]}"#, 9.0);
        assert_eq!(logs(&trace), ["1\t0", "1"]);
        assert!(get == copy || time_of(&trace, "won").is_some_and(|t| t > 7.5));
    }
}

#[test]
fn a_key_that_is_lost_comes_back_and_wins_nothing() {
    let loose =
        || Scene::yard().block("Piece_Key_0", [0.0, 0.2, 15.0], [0.4; 3]).with(json!({"mass": 1, "collide": true}));
    let carried = |holder: Scene, name: &str| holder.locator("Piece_Key_0", [0.0, 1.0, 0.0]).under(name);
    let cases = [
        (loose(), "Key"),
        (carried(Scene::yard().locator("Character_Guard_0", [0.0, 0.0, 15.0]), "Character_Guard_0"), "Guard"),
        (carried(Scene::yard().block("Crate", [0.0, 0.3, 15.0], [0.6; 3]).with(json!({"mass": 9})), "Crate"), "Crate"),
    ];
    for (scene, name) in cases {
        for place in ["30, 3, 0", "70, 0, 0"] {
            let script =
                format!("function on_start() wait(0.2) world.find('{name}'):teleport(vector.create({place})) end");
            let scene = hunt(scene.clone().locator("Trigger_Kill_0", [30.0, 0.0, 0.0]).scaled([2.0; 3]));
            let trace =
                play_game(&scene, &[DUMMY_GUARDS, ("resources/Main.lua", &script)], r#"{"t": 4, "move": [0, 1]}"#, 8.0);
            assert!(logs(&trace).is_empty() && time_of(&trace, "won").is_some_and(|t| t > 6.5), "{name} at {place}");
        }
    }
}

fn locked() -> Scene {
    Scene::yard().block("Piece_Door_0", [0.0, 1.5, 8.0], [4.0, 3.0, 0.2]).with(json!({"key": "Key"}))
}

fn first_level(next: &str) -> Scene {
    let scene = Scene::yard().locator("Piece_Key_0", [0.0, 0.0, 2.0]).locator("Piece_Pickup_0", [0.0, 0.0, 2.0]);
    scene
        .with(json!({"gives": "Missiles", "amount": 2}))
        .locator("Trigger_Exit_0", [0.0, 1.0, 5.0])
        .with(json!({"level": next}))
}

#[test]
fn a_key_is_carried_only_to_a_level_that_has_none_of_its_name() {
    let cases = [
        (locked(), true),
        (locked().locator("Piece_Key_0", [9.0; 3]), false),
        (locked().locator("Piece_Key_0", [0.0, 0.0, 3.0]), true),
    ];
    let script = "function on_start() if not game.restored then wait(0.2) game.checkpoint() wait() world.player:damage(999) end end";
    for (second, opens) in cases {
        let files = [("levels/two.gltf", &*with_main(second).gltf()), ("resources/Main.lua", script)];
        let trace = play_with(level(&first_level("two"), &files), FORWARD, 8.0, |_| {});
        assert!(logs(&trace).is_empty() && events(&trace, "restore").len() == 1);
        assert_eq!(feet(&trace[479]).z > 9.0, opens);
    }
}

#[test]
fn a_weapon_that_was_picked_up_is_kept_through_levels_and_deaths() {
    let script = "function on_start() print(game.level, world.player.weapon, world.player:ammo('Missiles') < 3)
        if game.restored then return elseif game.level == 'two' then game.load_level('three') else world.player:damage(999) end end";
    let later = with_main(Scene::yard()).gltf();
    let files = [("levels/two.gltf", &*later), ("levels/three.gltf", &*later), ("resources/Main.lua", script)];
    let trace = play_with(level(&first_level("two"), &files), FORWARD, 5.0, |_| {});
    assert_eq!(logs(&trace), ["two\tMissiles\ttrue", "three\tMissiles\ttrue", "three\tMissiles\ttrue"]);
}

#[test]
fn a_spawned_key_counts_once() {
    let script =
        "function on_start() world.spawn('Key', vector.create(0, 1, 0)) wait(0.5) print(game.state.items.key) end";
    assert_eq!(logs(&play_game(&with_main(Scene::yard()), &[("resources/Main.lua", script)], "", 1.0)), ["1"]);
}

const DIES_AT_3_S: &str = "function on_start() wait(3) if not game.restored then world.player:damage(999) end end";

#[test]
fn a_checkpoint_over_a_shallow_pit_is_where_they_land_or_else_where_they_leapt_from() {
    let scene = with_main(gap().block("Pit", [0.0, -2.5, 6.5], [10.0, 1.0, 3.0]));
    let leap = [(0.0, r#""move": [0, 1]"#), (1.05, r#""tap": "jump""#), (2.2, r#""move": [0, 0]"#)];
    for (input, is_across) in [(&leap[..], true), (&[leap[0], (1.55, r#""move": [0, 0]"#)], false)] {
        let end = feet(&play_game(&scene, &[("resources/Main.lua", DIES_AT_3_S)], &timed(input), 8.0)[479]);
        assert!(end.y > -0.1 && (end.z > 7.0) == is_across, "{end}");
    }
}

#[test]
fn a_checkpoint_in_a_duct_brings_them_back_crouched() {
    let scene =
        Scene::yard().block("Rock", [0.0, 3.75, 7.0], [9.0, 5.0, 10.0]).locator("Checkpoint_Duct_0", [0.0, 0.5, 6.0]);
    let input =
        timed(&[(0.0, r#""move": [0, 1], "press": "crouch""#), (2.9, r#""move": [0, 0], "release": "crouch""#)]);
    let trace = play_game(&with_main(scene), &[("resources/Main.lua", DIES_AT_3_S)], &input, 7.0);
    assert!(feet(&trace[419]).distance(Vec3::Z * 4.7) < 0.1 && trace[419]["player"]["crouched"] == true);
}

#[test]
fn a_raft_that_sinks_in_lava_or_a_beam_that_sweeps_sends_them_to_safety_once() {
    let raft =
        Scene::default().block("Shore", [0.0, -0.5, -9.0], [9.0, 1.0, 9.0]).locator("Character_Player_0", [0.0; 3]);
    let raft = raft
        .block("Raft", [0.0, -0.25, 0.0], [4.0, 0.5, 4.0])
        .keyed("Sink", &[(0.0, [0.0, -0.25, 0.0]), (9.0, [0.0, -4.75, 0.0])]);
    let raft = raft.locator("Trigger_Kill_0", [0.0, -4.0, 0.0]).scaled([4.0, 3.0, 4.0]);
    let beam = Scene::yard().locator("Trigger_Kill_0", [-12.0, 1.0, 0.0]).scaled([0.1, 1.0, 9.0]);
    for scene in [raft, beam.keyed("Sweep", &[(0.0, [-12.0, 1.0, 0.0]), (6.0, [48.0, 1.0, 0.0])])] {
        let trace = play(&scene, "", 5.0);
        assert!(events(&trace, "respawn").len() == 1 && feet(&trace[299]).y.abs() < 0.01, "{}", trace[299]);
    }
}

#[test]
fn the_nearest_floor_is_never_behind_a_locked_door() {
    let floors = [([0.0, -0.5, -26.0], [8.0, 1.0, 8.0]), ([0.0, -0.5, 5.0], [8.0, 1.0, 8.0])];
    let scene =
        Scene::default().blocks("Floors", [0.0; 3], &floors).block("Bridge", [0.0, -0.5, -10.5], [2.0, 1.0, 23.0]);
    let scene = scene.block("Piece_Door_0", [0.0, 2.0, 1.0], [8.0, 4.0, 0.4]).with(json!({"key": "Key"}));
    let scene = with_main(scene.locator("Piece_Key_0", [3.0, 0.0, -29.0]).locator("Character_Player_0", [0.0; 3]));
    let script = "function on_start() wait(0.2) world.find('Bridge'):destroy() end";
    let trace = play_game(&scene, &[("resources/Main.lua", script)], "", 4.0);
    assert!(events(&trace, "respawn").len() == 1 && feet(&trace[239]).z < -22.0);
}

#[test]
fn a_key_comes_back_from_a_press_a_deep_pit_and_a_blast_and_so_does_any_target() {
    let loose = |name: &str| {
        Scene::yard().block(name, [0.0, 0.2, 15.0], [0.4; 3]).with(json!({"mass": 1, "collide": true, "health": 5}))
    };
    let press = [(0.0, [0.0, 5.0, 15.0]), (1.0, [0.0, 1.55, 15.0]), (2.0, [0.0, 5.0, 15.0]), (9.0, [0.0, 5.0, 15.0])];
    let pit =
        Scene::yard().block("Pit", [70.0, -12.5, 0.0], [9.0, 1.0, 9.0]).locator("Character_Guard_0", [0.0, 0.0, 15.0]);
    let plain = Scene::yard().block("Key", [0.0, 0.2, 15.0], [0.4; 3]).with(json!({"mass": 1}));
    let cases = [
        (loose("Piece_Key_0").block("Press", press[0].1, [6.0, 3.0, 6.0]).keyed("Go", &press), ""),
        (loose("Piece_Key_0"), "world.find('Key'):damage(99)"),
        (
            pit.locator("Piece_Key_0", [0.0; 3]).under("Character_Guard_0"),
            "local it = world.find('Guard') it:teleport(vector.create(70, -12, 0)) it:damage(999)",
        ),
        (plain, "world.find('Key'):teleport(vector.create(70, 0, 0))"),
    ];
    for (scene, mishap) in cases {
        let script = format!(
            "function on_start() wait(0.2) {mishap} wait(3.5) local it = world.find('Key').middle print(math.round(it.z), it.y > 0 and it.y < 1) end"
        );
        let trace = play_game(&hunt(scene), &[DUMMY_GUARDS, ("resources/Main.lua", &script)], "", 4.0);
        assert!(logs(&trace) == ["15\ttrue"] && time_of(&trace, "won").is_none(), "{mishap}: {:?}", logs(&trace));
    }
}

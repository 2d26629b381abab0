//! The built-in enemies.

use crate::decks::{play, play_game};
use crate::*;
use serde_json::json;

const GUARD: &str = "Character_Guard_0";
const CROUCH: &str = r#"{"t": 0, "press": "crouch"}"#;

fn facing_guard(scene: Scene, z: f32) -> Scene {
    scene.locator(GUARD, [0.0, 0.0, z]).turned(180.0)
}

fn shots_by<'a>(trace: &'a [Value], name: &str) -> Vec<&'a Value> {
    events(trace, "fire").into_iter().filter(|event| event["body"] == name).collect()
}

#[test]
fn a_guard_kills_a_player_who_stands_in_the_open_whichever_way_he_faces() {
    for (z, degrees) in [(5.0, 180.0), (12.0, 180.0), (27.0, 180.0), (12.0, 90.0), (8.0, 0.0), (20.0, 0.0)] {
        let trace = crate::play(&Scene::yard().locator(GUARD, [0.0, 0.0, z]).turned(degrees), "", 30.0);
        let death = time_of(&trace, "death");
        println!("{z} m, {degrees}: {death:?}");
        assert!(
            death.is_some_and(|t| t > 5.0) && logs(&trace).is_empty() && events(&trace, "warning").is_empty(),
            "{z} m, {degrees}"
        );
    }
}

#[test]
fn a_guard_sees_a_player_stand_behind_low_cover_and_not_crouch() {
    for height_m in [0.9, 1.0, 1.2] {
        let scene = facing_guard(Scene::yard().block("Wall", [0.0, height_m / 2.0, 0.8], [6.0, height_m, 0.4]), 10.0);
        let trace = play(&scene, &format!("{CROUCH}\n{}", timed(&[(20.0, r#""release": "crouch""#)])), 25.0);
        assert!(
            time_of(&trace, "fire").is_some_and(|t| t > 20.0) && body(at(&trace, 20.0), GUARD).z > 9.9,
            "{height_m}"
        );
        let in_cover = play(&scene, r#"{"t": 0, "tap": "cover"}"#, 20.0);
        assert_eq!(time_of(&in_cover, "fire"), None);
    }
}

#[test]
fn senses_strength_and_health_come_from_xml() {
    let with = |settings: &str| {
        let xml = format!("<character Name='Guard'>{settings}</character>");
        play_game(&facing_guard(Scene::yard(), 12.0), &[("resources/a.xml", &xml)], "", 6.0)
    };
    let hit = |trace: &[Value]| events(trace, "damage").first().map(|event| event["amount"].as_f64().unwrap());
    assert_eq!(
        ["", "<strength>10</strength>", "<sight>10 m</sight>", "<notice>30</notice>"].map(|it| hit(&with(it))),
        [Some(5.0), Some(10.0), None, None]
    );
}

#[test]
fn a_guard_under_fire_reaches_cover_that_hides_him_on_the_flat_and_on_a_ramp() {
    for rise in [0.0, 0.3, -0.25] {
        let y = |z: f32| rise * (z - 4.0);
        let corners = [[-20.0, 0.0, 4.0], [-20.0, y(40.0), 40.0], [20.0, y(40.0), 40.0], [20.0, 0.0, 4.0]];
        let scene = Scene::default()
            .block("Floor", [0.0, -0.5, -3.0], [40.0, 1.0, 14.0])
            .locator("Character_Player_0", [0.0; 3]);
        let scene = scene.mesh("Ramp", [0.0; 3], &[0, 1, 2, 0, 2, 3].map(|it| corners[it]));
        // The nearer wall is edge on to the player, and hides nobody.
        let scene = scene.block("Useless", [-1.5, y(13.0), 13.0], [0.3, 2.2, 2.0]).block(
            "Wall",
            [5.0, y(12.0) + 0.1, 12.0],
            [4.0, 2.2, 0.4],
        );
        let script = "function on_start() local guard = world.find('Guard') wait(0.5) guard:damage(1, world.player) wait(3.5)
            local hidden, shown = 0, 0
            for _ = 1, 150 do wait() if guard.stance == 'cover' and not world.player:sees(guard) then hidden += 1 else shown += 1 end end
            print(hidden > 30, shown > 30) end";
        let trace = play_game(
            &with_main(scene.locator(GUARD, [0.0, y(13.0), 13.0])),
            &[("resources/Main.lua", script)],
            "",
            7.0,
        );
        let place = body(at(&trace, 4.0), GUARD);
        assert!(
            logs(&trace) == ["true\ttrue"] && place.x > 3.0 && place.z > 12.2,
            "{rise}: {:?} {place}",
            logs(&trace)
        );
        assert!(events(&trace[240..], "damage").iter().any(|it| it["attacker"] == GUARD), "{rise}: he shoots from it");
    }
}

#[test]
fn a_guard_flanks_a_player_who_stays_hidden() {
    let scene = facing_guard(Scene::yard().block("Wall", [0.0, 0.55, 0.8], [4.0, 1.1, 0.4]), 12.0);
    let trace = play(&scene, r#"{"t": 2.5, "tap": "cover"}"#, 16.0);
    assert!(events(&trace[240..360], "damage").is_empty() && !events(&trace[420..], "damage").is_empty());
    assert!(trace.iter().any(|line| body(line, GUARD).x.abs() > 4.0));
}

#[test]
fn a_guard_hears_running_and_can_be_crept_up_on_and_taken_down() {
    let scene = Scene::yard()
        .locator(GUARD, [0.0, 0.0, 9.0])
        .with(json!({"looks_round": false}))
        .locator("Character_Guard_1", [15.0, 0.0, 20.0])
        .with(json!({"looks_round": false}));
    let crept = play(
        &scene,
        &timed(&[(0.0, r#""press": "crouch", "move": [0, 1]"#), (3.3, r#""move": [0, 0]"#), (4.0, r#""tap": "use""#)]),
        8.0,
    );
    assert!(events(&crept, "death")[0]["body"] == GUARD && events(&crept, "fire").is_empty());
    let ran =
        play(&scene, &timed(&[(0.0, r#""move": [0, 1]"#), (1.5, r#""move": [0, 0]"#), (4.0, r#""tap": "use""#)]), 8.0);
    assert!(events(&ran, "use").is_empty() && !shots_by(&ran, GUARD).is_empty());
    assert!(!shots_by(&ran, "Character_Guard_1").is_empty(), "he called the other");
}

#[test]
fn a_guard_searches_where_he_heard_something_and_goes_back_to_his_post() {
    let scene = Scene::yard().block("Screen", [0.0, 2.0, 3.0], [60.0, 4.0, 1.0]).locator(GUARD, [0.0, 0.0, 20.0]);
    let script = "function on_start() wait(1) world.noise(vector.create(9, 0, 25), 15) end";
    let trace = crate::play_game(&with_main(scene), &[("resources/Main.lua", script)], "", 30.0);
    assert!(trace.iter().any(|line| body(line, GUARD).distance(Vec3::new(9.0, 0.0, 25.0)) < 0.5));
    assert!(body(trace.last().unwrap(), GUARD).distance(Vec3::Z * 20.0) < 1.0 && logs(&trace).is_empty());
}

#[test]
fn a_guard_patrols_his_path_in_order() {
    let points = [[0.0, 0.0, 20.0], [8.0, 0.0, 20.0], [8.0, 0.0, 28.0]];
    let scene = Scene::yard().block("Screen", [0.0, 2.0, 3.0], [60.0, 4.0, 1.0]).block(
        "Hut",
        [4.0, 1.0, 20.0],
        [2.0, 2.0, 3.0],
    );
    let scene =
        [2, 0, 1].into_iter().fold(scene, |it, index| it.locator(&format!("Path_Round_{}", index * 5), points[index]));
    let trace = play(&scene.locator(GUARD, [0.0, 0.0, 18.0]).with(json!({"path": "round"})), "", 38.0);
    let mut visits: Vec<usize> = trace
        .iter()
        .filter_map(|line| points.iter().position(|&it| body(line, GUARD).distance(it.into()) < 0.3))
        .collect();
    visits.dedup();
    assert!(visits.starts_with(&[0, 1, 2, 0, 1]) && logs(&trace).is_empty(), "{visits:?}");
}

#[test]
fn a_guard_with_nowhere_to_go_is_a_warning_and_still_fights() {
    let pole =
        Scene::yard().block("Pole", [0.0, 1.0, 9.0], [0.4, 2.0, 0.4]).locator(GUARD, [0.0, 2.0, 9.0]).turned(180.0);
    let with_path = |scene: Scene, end| {
        scene
            .locator("Path_A_0", [0.0, 0.0, 9.0])
            .locator("Path_A_1", end)
            .locator(GUARD, [0.0, 0.0, 12.0])
            .turned(180.0)
            .with(json!({"path": "A"}))
    };
    let cut_off = with_path(Scene::yard().block("Tower", [9.0, 3.0, 9.0], [4.0, 6.0, 4.0]), [9.0, 6.0, 9.0]);
    for (scene, words) in [
        (pole, "off the navigation mesh"),
        (cut_off, "no way leads to point 2"),
        (with_path(Scene::yard(), [0.0, 0.0, 9.0]), "has one point"),
    ] {
        let stage = PreparedLevel::new(level(&scene, &[]));
        let problems = [stage.level().problems.clone(), stage.check_ways()].concat();
        assert!(problems.len() == 1 && !problems[0].is_error() && problems[0].message.contains(words), "{problems:?}");
        let trace = play(&scene, "", 8.0);
        assert!(logs(&trace).is_empty() && !shots_by(&trace, GUARD).is_empty());
    }
}

#[test]
fn an_alert_enemy_pulls_the_camera_and_a_sneaking_one_pushes_it() {
    let script = "function on_start() for _ = 1, 2 do wait(1) print(math.sign(world.find('Guard').weight), math.sign(world.find('Stalker').weight)) wait(4) end end";
    let scene = with_main(facing_guard(Scene::yard(), 15.0).locator("Character_Stalker_0", [0.0, 0.0, -22.0]));
    assert_eq!(logs(&play_game(&scene, &[("resources/Main.lua", script)], "", 7.0)), ["0\t-1", "1\t-1"]);
}

#[test]
fn a_stalker_creeps_up_from_behind_and_freezes_when_watched() {
    let stalk = |z: f32| play(&Scene::yard().locator("Character_Stalker_0", [0.0, 0.0, z]), "", 12.0);
    let (behind, ahead) = (stalk(-15.0), stalk(15.0));
    assert!(time_of(&behind, "damage").is_some_and(|t| t > 4.0) && logs(&behind).is_empty());
    assert!(time_of(&ahead, "damage").is_none() && body(&ahead[700], "Character_Stalker_0").z > 14.0);
}

#[test]
fn a_stalker_strikes_with_a_model_that_has_no_clips() {
    let scene =
        Scene::yard().locator("Character_Stalker_0", [0.0, 0.0, -4.0]).with(json!({"model": "Cube", "fit": false}));
    let cube = Scene::default().block("Cube", [0.0, 0.9, 0.0], [0.5, 1.8, 0.5]).gltf();
    let trace = play_game(&scene, &[("resources/Cube.gltf", &cube)], "", 6.0);
    assert!(events(&trace, "damage").len() > 1 && logs(&trace).is_empty() && events(&trace, "warning").is_empty());
}

#[test]
fn a_turret_fires_until_its_switch_turns_it_off() {
    let scene = Scene::yard()
        .locator("Piece_Turret_0", [6.0, 0.0, 12.0])
        .turned(180.0)
        .locator("Piece_Switch_0", [-1.0, 0.0, 0.0])
        .with(json!({"opens": "Turret"}));
    let trace = play(&scene, r#"{"t": 4, "tap": "use"}"#, 9.0);
    assert!(
        events(&trace[..240], "damage").len() > 3
            && events(&trace[260..], "fire").is_empty()
            && logs(&trace).is_empty()
    );
}

#[test]
fn a_launchers_missile_hits_a_helicopter_unless_flares_draw_it_off() {
    let scene = airfield(30.0).locator("Piece_Launcher_0", [0.0, 0.0, 110.0]).turned(180.0);
    let (bare, decoyed) = (play(&scene, "", 6.5), play(&scene, r#"{"t": 2.6, "tap": "flare"}"#, 6.5));
    assert!(
        time_of(&bare, "damage").is_some()
            && shots_by(&decoyed, "Piece_Launcher_0").len() == 1
            && time_of(&decoyed, "damage").is_none()
    );
    assert_eq!(time_of(&play(&Scene::yard().locator("Piece_Launcher_0", [0.0, 0.0, 30.0]), "", 5.0), "fire"), None);
}

#[test]
fn a_gunship_circles_and_fires_and_climbs_over_what_is_in_its_way() {
    let scene = airfield(15.0)
        .block("Tower", [28.0, 20.0, 0.0], [12.0, 40.0, 12.0])
        .locator("Helicopter_Gunship_0", [0.0, 0.0, 70.0]);
    let trace = play_game(&scene, &[("resources/a.xml", "<helicopter Name='Player' health='9000'/>")], "", 60.0);
    let places: Vec<Vec3> = trace.iter().map(|line| body(line, "Helicopter_Gunship_0")).collect();
    assert!(places.iter().any(|it| it.z < -15.0) && places.iter().any(|it| it.x < -15.0) && logs(&trace).is_empty());
    assert!(events(&trace, "crash").is_empty() && events(&trace, "damage").len() > 20, "{:?}", events(&trace, "crash"));
}

#[test]
fn a_guard_who_falls_or_enters_a_kill_volume_still_opens_his_door() {
    for (place, volume) in [([0.0, 0.0, -400.0], [9.0; 3]), ([0.0, 0.0, -9.0], [0.0, 1.0, -9.0])] {
        let scene = Scene::yard().locator("Character_Guard_0", place).with(json!({"opens": "Door"}));
        let trace =
            crate::play(&scene.locator("Trigger_Kill_0", volume).locator("Piece_Door_0", [5.0, 0.0, 0.0]), "", 5.0);
        assert_eq!(events(&trace, "death").len(), 1);
        assert!(body(at(&trace, 5.0), "Piece_Door_0").distance(Vec3::X * 5.0) > 1.0);
    }
}

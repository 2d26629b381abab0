//! The player's controls and camera.

use crate::decks::play;
use crate::*;
use aeolus_core::Portable;
use aeolus_sim::{Sim, SimOptions};
use glam::Vec2;
use serde_json::json;

fn speed(line: &Value) -> f32 {
    vector(&line["player"]["velocity"]).length()
}

#[test]
#[ignore = "needs AEOLUS_FIXTURES"]
fn a_run_matches_the_reference_within_a_hundredth_of_its_speed() {
    let table = std::fs::read_to_string(aeolus_testing::fixture("locomotion.csv")).unwrap();
    let rows: Vec<Vec<f32>> =
        table.lines().skip(1).map(|line| line.split(',').map(|cell| cell.parse().unwrap()).collect()).collect();
    let lines = rows
        .iter()
        .map(|row| json!({"t": f64::from(row[0]) / 60.0, "move": [row[1], row[2]], "look": [row[3], 0]}).to_string());
    let trace = play(&Scene::yard(), &lines.collect::<Vec<_>>().join("\n"), rows.len() as f64 / 60.0);
    assert_eq!(trace.len(), rows.len());
    let mut before = Vec3::Z;
    for (line, row) in trace.iter().zip(rows) {
        let forward = vector(&line["camera"]["forward"]).with_y(0.0).normalize();
        let expected = forward.cross(Vec3::Y) * row[4] + forward * row[5];
        assert!(vector(&line["player"]["velocity"]).distance(expected) < 0.05, "{row:?} {line}");
        assert!((forward.cross(before).y.portable_asin().to_degrees() * 60.0 - row[6]).abs() < 0.1, "{row:?} {line}");
        before = forward;
    }
}

#[test]
fn the_player_runs_the_way_their_locator_faces_at_its_speed() {
    let scene = Scene::yard().turned(90.0).with(json!({"Speed": 3}));
    let trace = play(&scene, FORWARD, 2.0);
    let (first, last) = (&trace[0], &trace[119]);
    assert!(vector(&last["player"]["velocity"]).distance(Vec3::X * 3.0) < 1e-3);
    assert!(
        vector(&first["camera"]["position"]).x < -3.0 && (-0.5..0.0).contains(&vector(&first["camera"]["forward"]).y)
    );
    assert!(trace.iter().all(|line| line["player"]["mode"] == "walk" && line["camera"]["cut"] == false));
}

#[test]
fn sprint_crouch_aim_and_jump_work() {
    let input = [
        FORWARD,
        r#"{"t":1,"press":"sprint"}"#,
        r#"{"t":2,"release":"sprint","press":"crouch"}"#,
        r#"{"t":3,"release":"crouch","press":"aim","move":[1,0]}"#,
        r#"{"t":4,"release":"aim","tap":"jump"}"#,
    ];
    let trace = play(&Scene::yard(), &input.join("\n"), 5.0);
    for (tick, expected) in [(59, 5.0), (119, 8.0), (179, 2.5), (239, 3.0)] {
        assert!((speed(&trace[tick]) - expected).abs() < 0.01, "{}", trace[tick]);
    }
    assert!(vector(&trace[239]["player"]["facing"]).z > 0.999 && vector(&trace[299]["player"]["facing"]).x < -0.999);
    assert_eq!((&trace[239]["player"]["mode"], &trace[240]["player"]["mode"]), (&json!("walk"), &json!("air")));
    assert!((trace.iter().map(|line| feet(line).y).fold(0.0, f32::max) - 1.2).abs() < 0.002);
    assert_eq!((events(&trace, "jump").len(), events(&trace, "land").len()), (1, 1));
}

#[test]
fn each_axis_of_stick_and_mouse_has_its_own_inversion_and_sensitivity() {
    let turn = |controls: &str, is_mouse: bool| {
        let mut sim = Sim::new(
            PreparedLevel::new(level(&Scene::yard(), &[("game.xml", &format!("<controls>{controls}</controls>"))])),
            &SimOptions::default(),
        );
        let angles = |sim: &Sim| sim.frame(1.0, Vec2::ZERO).camera.take.shot.forward;
        let (before, mut input) = (angles(&sim), Input::default());
        *(if is_mouse { &mut input.mouse } else { &mut input.look_stick }) = Vec2::ONE;
        (0..20).for_each(|_| sim.tick(&input));
        let after = angles(&sim);
        Vec2::new(-after.x.portable_atan2(after.z), after.y.portable_asin() - before.y.portable_asin())
    };
    for (is_mouse, prefix) in [(false, ""), (true, "mouse_")] {
        let usual = turn("", is_mouse);
        assert!(usual.min_element() > 0.04);
        let changed =
            turn(&format!("<invert_y>true</invert_y><{prefix}sensitivity_x>2</{prefix}sensitivity_x>"), is_mouse);
        assert!(changed.abs_diff_eq(usual * Vec2::new(2.0, -1.0), 1e-3), "{usual} {changed}");
    }
}

#[test]
fn the_mouse_turns_the_picture_at_once_and_only_once() {
    let mut sim = Sim::new(PreparedLevel::new(level(&Scene::yard(), &[])), &SimOptions::default());
    let mut input = Input::default();
    sim.tick(&input);
    input.mouse = Vec2::new(200.0, -40.0);
    let early = sim.frame(0.9, input.mouse).camera.take.shot.forward;
    sim.tick(&input);
    assert!(
        early.x < -0.4
            && [0.1, 1.0].iter().all(|&at| sim.frame(at, Vec2::ZERO).camera.take.shot.forward.abs_diff_eq(early, 1e-5))
    );
}

#[test]
fn the_camera_does_not_bob_on_stairs() {
    let stairs: Vec<_> =
        (0..10).map(|stair| ([0.0, 0.15 + 0.3 * stair as f32, 23.0 + 0.3 * stair as f32], [4.0, 0.3, 40.0])).collect();
    for stick in [0.3, 1.0] {
        let trace = play(
            &Scene::yard().blocks("Stairs", [0.0; 3], &stairs),
            &json!({"t": 0, "move": [0, stick]}).to_string(),
            6.0,
        );
        let heights: Vec<f32> = trace.iter().map(|line| vector(&line["camera"]["position"]).y).collect();
        assert!((feet(&trace[359]).y - 3.0).abs() < 1e-3);
        for three in heights.windows(3) {
            assert!(
                three[1] >= three[0] - 1e-4 && (three[2] - 2.0 * three[1] + three[0]).abs() < 0.01,
                "{stick}: {three:?}"
            );
        }
    }
}

#[test]
fn falling_out_of_the_level_is_a_respawn_and_a_cut() {
    let trace = crate::play(
        &Scene::default()
            .block("Ledge", [0.0, -0.5, 0.0], [4.0, 1.0, 4.0])
            .locator("Character_Player_0", [1.0, 0.0, 0.0]),
        FORWARD,
        3.0,
    );
    let cuts: Vec<&Value> = trace.iter().filter(|line| line["camera"]["cut"] == true).collect();
    assert_eq!((cuts.len(), events(&trace, "respawn").len(), feet(cuts[0])), (1, 1, Vec3::X));
}

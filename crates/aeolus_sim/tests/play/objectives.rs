//! Objectives.

use crate::decks::play;
use crate::*;
use serde_json::json;

fn ending(scene: &Scene, input: &str, seconds: f64) -> (Option<f64>, Option<f64>) {
    assert_warns(&level(scene, &[]), &[]);
    let trace = play(scene, input, seconds);
    logs(&trace);
    (time_of(&trace, "won").map(f64::round), time_of(&trace, "lost").map(f64::round))
}

#[test]
fn they_come_in_the_order_of_their_numbers_and_those_of_one_number_together() {
    let course = |near: &str, far: &str| Scene::yard().locator(near, [0.0, 1.0, 6.0]).locator(far, [0.0, 1.0, 16.0]);
    assert_eq!(ending(&course("Objective_Reach_1", "Objective_Reach_2"), FORWARD, 5.0), (Some(3.0), None));
    assert_eq!(ending(&course("Objective_Reach_2", "Objective_Reach_1"), FORWARD, 5.0), (None, None));
    assert_eq!(ending(&course("Objective_Reach_1.001", "Objective_Reach_1"), FORWARD, 5.0), (Some(3.0), None));
    assert_eq!(ending(&course("Objective_Reach_1", "Objective_Reach_2"), "", 5.0), (None, None));
}

#[test]
fn collecting_destroying_and_surviving_end_at_the_exit() {
    let scene =
        (1..4).fold(Scene::yard(), |scene, it| scene.locator(&format!("Piece_Gem_{it}"), [0.0, 0.0, it as f32 * 5.0]));
    let collect = |count: u32| {
        scene.clone().locator("Objective_Collect_1", [0.0; 3]).with(json!({"target": "Gem", "count": count}))
    };
    assert_eq!([1, 3, 9].map(|count| ending(&collect(count), FORWARD, 5.0).0), [Some(1.0), Some(3.0), Some(3.0)]);

    let scene = Scene::yard()
        .block("Tank", [0.0, 1.5, 3.0], [3.0; 3])
        .with(json!({"health": 30}))
        .locator("Trigger_Exit_0", [0.0, 1.0, 0.0]);
    let scene = scene
        .locator("Objective_Destroy_1", [9.0; 3])
        .with(json!({"target": "Tank"}))
        .locator("Objective_Survive_2", [9.0; 3])
        .with(json!({"seconds": "3 s"}));
    assert_eq!((ending(&scene, "", 8.0).0, ending(&scene, r#"{"t": 1.6, "press": "fire"}"#, 8.0).0), (None, Some(5.0)));
}

#[test]
fn running_out_of_time_or_losing_what_is_protected_loses() {
    let reach = |properties| {
        Scene::yard()
            .block("Tank", [0.0, 1.5, 3.0], [3.0; 3])
            .with(json!({"health": 30}))
            .locator("Objective_Reach_1", [9.0; 3])
            .with(properties)
    };
    assert_eq!(ending(&reach(json!({"seconds": 2})), "", 4.0), (None, Some(2.0)));
    assert_eq!(ending(&reach(json!({"protect": "Tank"})), r#"{"t": 0.7, "press": "fire"}"#, 4.0), (None, Some(1.0)));
    assert_eq!(ending(&reach(json!({"seconds": 2, "optional": true})), "", 4.0), (None, None));
}

#[test]
fn the_current_one_is_marked_and_pulls_the_camera() {
    let scene = Scene::yard()
        .locator("Objective_Reach_1", [0.0, 1.0, 6.0])
        .locator("Objective_Reach_2", [9.0, 1.0, 6.0])
        .with(json!({"text": "Go east"}));
    let script = "function on_start() for _ = 1, 2 do wait(0.5) for _, it in world.find_all('Reach') do print(it.weight) end wait(4) end end";
    let mut session = Session::new(
        PreparedLevel::new(level(&with_main(scene), &[("resources/Main.lua", script)])),
        SessionOptions::default(),
    )
    .unwrap();
    let mut input = Input::default();
    input.move_stick.y = 1.0;
    let said: Vec<String> =
        (0..320).flat_map(|_| session.tick(&input).unwrap()).filter_map(|event| event.message()).collect();
    let shown: Vec<_> =
        session.sim().frame(1.0, glam::Vec2::ZERO).widgets.into_iter().map(|widget| widget.content).collect();
    assert_eq!(said, ["0.25", "0", "0", "0.25"]);
    assert_eq!(
        shown,
        [aeolus_sim::Content::Marker(Vec3::new(9.0, 1.5, 6.0)), aeolus_sim::Content::Text("Go east".to_owned())]
    );
}

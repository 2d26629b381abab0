//! Every enter has its leave, at any speed and whatever is destroyed.

use crate::decks::{play, play_game};
use crate::*;
use serde_json::json;

/// Each enter and leave, as `+Trigger Body` and `-Trigger Body`, without the triggers' prefix.
#[track_caller]
fn crossings(trace: &[Value]) -> Vec<String> {
    logs(trace);
    let all =
        trace.iter().flat_map(|line| line["events"].as_array().unwrap()).filter(|event| event["trigger"].is_string());
    let text = |event: &Value, key: &str| event[key].as_str().unwrap().trim_start_matches("Trigger_").to_owned();
    all.map(|event| {
        format!(
            "{}{} {}",
            if event["type"] == "enter" { '+' } else { '-' },
            text(event, "trigger"),
            text(event, "body")
        )
    })
    .collect()
}

fn crate_at(scene: Scene, at: [f32; 3]) -> Scene {
    scene.block("Crate", at, [1.0; 3]).with(json!({"mass": 5}))
}

#[test]
fn a_ball_or_the_player_at_100_m_per_s_enters_and_leaves_a_thin_slab_once() {
    for step in 0..24 {
        let z = 20.0 + 0.07 * step as f32;
        let slab = |scene: Scene| {
            if step % 2 == 0 {
                scene.block("Trigger_A", [0.0, 5.0, z], [30.0, 10.0, 0.2])
            } else {
                scene.locator("Trigger_A", [0.0, 5.0, z]).scaled([15.0, 5.0, 0.1])
            }
        };
        let ball =
            slab(Scene::yard()).block("Ball", [5.0, 5.0, 0.0], [0.25; 3]).with(json!({"mass": 1, "script": "Shot"}));
        let trace = play_game(
            &ball,
            &[("resources/Shot.lua", "function on_start(self) self.velocity = vector.create(0, 0, 100) end")],
            "",
            0.4,
        );
        assert_eq!(crossings(&trace), ["+A Ball", "-A Ball"], "slab at {z}");
        let trace = play(&slab(Scene::yard().with(json!({"speed": 100}))), FORWARD, 0.5);
        assert_eq!(crossings(&trace), ["+A Character_Player_0", "-A Character_Player_0"], "slab at {z}");
        assert!(
            trace
                .windows(2)
                .all(|pair| vector(&pair[1]["player"]["velocity"]).z >= vector(&pair[0]["player"]["velocity"]).z),
            "it never pushes"
        );
    }
}

#[test]
fn a_body_of_several_shapes_is_one_pair_and_inside_a_mesh_is_inside() {
    let dumbbell = [([0.0, -2.0, 0.0], [0.5; 3]), ([0.0, 0.0, 0.0], [0.2, 3.5, 0.2]), ([0.0, 2.0, 0.0], [0.5; 3])];
    let scene = Scene::yard()
        .block("Trigger_A", [9.0, 20.0, 0.0], [8.0, 12.0, 8.0])
        .blocks("Bar", [9.0, 30.0, 0.0], &dumbbell)
        .with(json!({"mass": 3}));
    assert_eq!(crossings(&play(&scene, "", 2.2)), ["+A Bar", "-A Bar"]);

    // A U that opens toward the player, who walks up its notch and through its base.
    let arms =
        [([-3.0, 1.0, 6.0], [2.0, 6.0, 8.0]), ([3.0, 1.0, 6.0], [2.0, 6.0, 8.0]), ([0.0, 1.0, 12.0], [8.0, 6.0, 6.0])];
    for scale in [1.0, -1.0] {
        let trace = play(&Scene::yard().blocks("Trigger_U", [0.0; 3], &arms).scaled([scale, 1.0, 1.0]), FORWARD, 4.0);
        assert_eq!(crossings(&trace), ["+U Character_Player_0", "-U Character_Player_0"]);
        let z_of = |kind: &str| feet(trace.iter().find(|line| line["events"][0]["type"] == kind).unwrap()).z;
        assert!((8.69..8.79).contains(&z_of("enter")) && (15.3..15.4).contains(&z_of("leave")));
    }
}

#[test]
fn destroying_either_side_is_one_leave_with_the_names_still_there() {
    for victim in ["other", "self"] {
        let script = format!(
            "function on_enter(self, other) wait(0.5) {victim}:destroy() end function on_leave(self, other) print(self.name, other.name, {victim}.exists) end"
        );
        let trace = play_game(
            &crate_at(Scene::yard().locator("Trigger_A", [5.0, 0.0, 0.0]), [5.0, 0.5, 0.0]),
            &[("resources/A.lua", &script)],
            "",
            1.0,
        );
        assert_eq!(
            (crossings(&trace), logs(&trace)),
            (vec!["+A Crate".to_owned(), "-A Crate".to_owned()], vec!["Trigger_A\tCrate\tfalse"])
        );
    }
}

#[test]
fn what_starts_or_is_spawned_inside_enters_and_stays_when_it_sleeps() {
    let scene = with_main(crate_at(Scene::yard().locator("Trigger_A", [0.0; 3]).scaled([9.0; 3]), [5.0, 0.5, 0.0]));
    let main = "function on_start() wait(5) world.spawn('Crate', vector.create(-5, 0.5, 0)) wait(5) print(#world.find('A').inside) end";
    let trace = crate::play_game(&scene, &[("resources/Main.lua", main)], "", 20.0);
    assert_eq!(
        (crossings(&trace).join(", "), logs(&trace)),
        ("+A Character_Player_0, +A Crate, +A Crate#2".to_owned(), vec!["3"])
    );
}

#[test]
fn a_moving_trigger_or_one_on_a_moving_parent_sweeps_over_a_resting_body() {
    let slide =
        "function on_tick(self, dt) if world.time > 5 then self.position += vector.create(90 * dt, 0, 0) end end";
    let resting = crate_at(Scene::yard(), [10.3, 0.5, 9.0]);
    let own = resting.clone().locator("Trigger_Slide", [0.0, 0.0, 9.0]).scaled([0.05, 1.0, 1.0]);
    let hung = resting
        .locator("Arm", [0.0; 3])
        .with(json!({"script": "Slide"}))
        .locator("Trigger_Hung", [0.0, 0.0, 9.0])
        .under("Arm");
    for (scene, name) in [(own, "Slide"), (hung, "Hung")] {
        assert_eq!(
            crossings(&play_game(&scene, &[("resources/Slide.lua", slide)], "", 6.0)),
            [format!("+{name} Crate"), format!("-{name} Crate")]
        );
    }
}

#[test]
fn a_teleport_does_not_sweep_and_handlers_may_do_anything() {
    let scene = Scene::yard()
        .locator("Trigger_From", [0.0, 0.0, 3.0])
        .locator("Trigger_Between", [0.0, 0.0, 15.0])
        .locator("Trigger_To", [0.0, 0.0, 30.0]);
    let from = "function on_enter(self, other) other.position = vector.create(0, 0, 30) world.spawn('Crate', vector.create(0, 1, 15)) end";
    let between = "function on_enter(self, other) other:destroy() self:destroy() end";
    let play = || {
        crate::play_game(
            &crate_at(scene.clone(), [9.0, 0.5, 0.0]),
            &[("resources/From.lua", from), ("resources/Between.lua", between)],
            FORWARD,
            1.5,
        )
    };
    let (trace, player) = (play(), "Character_Player_0");
    let expected =
        format!("+From {player}, -From {player}, +Between Crate#2, -Between Crate#2, +To {player}, -To {player}");
    assert_eq!(crossings(&trace).join(", "), expected);
    assert_eq!((trace.iter().filter(|line| line["camera"]["cut"] == true).count(), &trace), (1, &play()));
}

#[test]
fn the_built_in_triggers_kill_lead_on_and_win() {
    let kill = crate::play(&Scene::yard().locator("Trigger_Kill_0", [0.0, 0.0, 4.0]), FORWARD, 1.0);
    assert_eq!(events(&kill, "respawn").len(), 1);
    let last = Scene::yard().locator("Trigger_Exit_0", [0.0, 0.0, 4.0]).gltf();
    let first = Scene::yard().locator("Trigger_Exit_0", [0.0, 0.0, 4.0]).with(json!({"level": "Last"}));
    let trace = crate::play_game(&first, &[("levels/last.gltf", &last)], FORWARD, 3.0);
    assert_eq!(
        (logs(&trace), &events(&trace, "level")[0]["name"], events(&trace, "won").len()),
        (vec![], &json!("Last"), 1)
    );
}

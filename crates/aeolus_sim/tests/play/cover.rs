//! Cover, through the real controls and under the real camera.

use crate::decks::{play, play_game};
use crate::*;
use aeolus_sim::{Sim, SimOptions};
use serde_json::json;

const TAKE: &str = r#"{"t": 0.1, "tap": "cover"}"#;

/// With its near face 2 m ahead, from x = -3 to 3.
fn with_wall(height_m: f32) -> Scene {
    Scene::yard().block("Wall", [0.0, height_m / 2.0, 2.2], [6.0, height_m, 0.4])
}

#[test]
fn a_tap_takes_cover_and_a_jump_vaults_it() {
    let trace = crate::play(&with_wall(1.0), &[TAKE, r#"{"t": 1, "tap": "jump"}"#].join("\n"), 2.5);
    assert_eq!(modes(&trace), ["walk", "cover", "vault", "walk"]);
    assert_eq!(trace[50]["player"]["cover"], json!({"height": "low", "normal": [0.0, 0.0, -1.0], "at_edge": false}));
    assert!(
        trace[50]["player"]["crouched"] == true && feet(&trace[149]).z > 2.7 && trace[149]["player"]["cover"].is_null()
    );
    assert_eq!(["cover", "vault", "jump"].map(|kind| events(&trace, kind).len()), [1, 1, 0]);
}

#[test]
fn at_an_edge_the_camera_shifts_to_the_open_shoulder() {
    for side in [-1.0_f32, 1.0] {
        let input =
            [TAKE, &format!(r#"{{"t": 0.6, "move": [{side}, 0]}}"#), r#"{"t": 3, "move": [0, 0], "press": "aim"}"#];
        let trace = play(&with_wall(2.5), &input.join("\n"), 4.0);
        // The screen's right is -X.
        let beyond = |point: Vec3| point.x * -side - 3.0;
        let (at_edge, leaning) = (&trace[179], &trace[239]);
        assert!(
            at_edge["player"]["cover"]["at_edge"] == true && (-0.36..-0.29).contains(&beyond(feet(at_edge))),
            "{at_edge}"
        );
        assert!(beyond(vector(&at_edge["camera"]["position"])) > 0.4);
        assert!(
            leaning["player"]["mode"] == "cover"
                && beyond(feet(leaning)) > 0.2
                && beyond(vector(&leaning["camera"]["position"])) > 0.8
        );
    }
}

#[test]
fn right_is_right_on_screen_from_either_side_of_the_wall() {
    for camera_z in [-6.0, 9.0] {
        let scene = with_wall(1.0).locator("Camera_MainCamera_0", [0.0, 9.0, camera_z]).with(json!({"rig": "fixed"}));
        let last = play(&scene, &[TAKE, r#"{"t": 0.6, "move": [1, 0]}"#].join("\n"), 1.2).pop().unwrap();
        let right = vector(&last["camera"]["forward"]).cross(Vec3::Y).normalize();
        assert!(last["player"]["mode"] == "cover" && vector(&last["player"]["velocity"]).dot(right) > 2.0, "{last}");
    }
}

#[test]
fn a_mesh_can_opt_out_and_a_game_can_count_only_what_is_marked() {
    let only_marked = [("game.xml", "<game><level><cover>false</cover></level></game>")];
    for (mark, files, is_cover) in [
        (json!({"cover": false}), &[][..], false),
        (json!({}), &only_marked, false),
        (json!({"cover": true}), &only_marked, true),
    ] {
        let level = level(&with_wall(1.0).with(mark), files);
        assert_eq!(
            (level.problems.len(), PreparedLevel::new(level.clone()).list_cover().spans.len()),
            (0, 2 * usize::from(is_cover))
        );
        assert_eq!(play_with(level, TAKE, 1.0, |_| {})[59]["player"]["mode"] == "cover", is_cover);
    }
}

#[test]
fn the_rules_are_the_players_properties() {
    let rules = [("game.xml", "<game><player><cover_high>1</cover_high><cover_gap>0.2</cover_gap></player></game>")];
    let last = play_game(&with_wall(1.0), &rules, TAKE, 1.0).pop().unwrap();
    assert!(last["player"]["cover"]["height"] == "high" && (feet(&last).z - 1.5).abs() < 0.01, "{last}");
}

#[test]
fn a_crate_takes_the_player_along_when_pushed_and_lets_go_when_destroyed() {
    let scene =
        with_main(Scene::yard().block("Crate", [0.0, 0.6, 2.0], [1.2; 3]).with(json!({"mass": 50, "friction": 0})));
    let main = "function on_start() local it = world.find('Crate') wait(1) it.velocity = vector.create(2, 0, 2) wait(2) it:destroy() end";
    let trace = crate::play_game(&scene, &[("resources/Main.lua", main)], TAKE, 3.2);
    assert_eq!(modes(&trace), ["walk", "cover", "walk"]);
    assert!(
        body(&trace[170], "Crate").x > 0.5
            && (body(&trace[170], "Crate") - feet(&trace[170])).distance(Vec3::new(0.0, 0.6, 0.96)) < 0.03
    );
}

#[test]
fn cover_outlasts_a_reload_and_ends_with_a_teleport() {
    let stage = || PreparedLevel::new(level(&with_wall(1.0), &[]));
    let (mut sim, mut input) = (Sim::new(stage(), &SimOptions::default()), Input::default());
    sim.tick(&input);
    assert!(sim.cover_hints().offer.is_some_and(|spot| spot.feet.distance(Vec3::Z * 1.64) < 1e-3));
    for tick in 0..90 {
        input.pressed.set(aeolus_sim::Buttons::COVER, tick == 0);
        (tick == 60).then(|| sim.reload(stage()));
        sim.tick(&input);
    }
    assert!(sim.cover_hints().offer.is_none() && sim.cover_hints().moves.vault.is_some());
    sim.destroy(sim.frame(1.0, glam::Vec2::ZERO).player.id);
    assert_eq!(sim.frame(1.0, glam::Vec2::ZERO).player.cover, None);
}

#[test]
fn a_script_finds_cover_from_a_threat_and_puts_a_character_in_it() {
    let guard = "function on_start(self)
        local place = self:find_cover(vector.create(0, 1, -20), 10)[1]
        while vector.magnitude(place.position - self.position) > 1 do self:walk(vector.normalize(place.position - self.position) * 4) wait() end
        self:walk(vector.zero) self:take_cover(-place.normal) wait(0.5)
        print(self.cover.height, self.cover.normal.z, math.round(self.position.z * 100))
        self:leave_cover() wait(0.1) print(self.cover)
    end";
    let trace = crate::play_game(
        &with_wall(1.0).locator("Character_Guard_0", [1.0, 0.0, 8.0]),
        &[("resources/Guard.lua", guard)],
        "",
        3.0,
    );
    assert_eq!(logs(&trace), ["low\t1\t276", "nil"]);
}

//! Players of several teams, and the cameras that let them creep up on one another.

use crate::couch::*;
use crate::*;

const SWORDS: &str = "<player weapons='Sword'/>";

fn face_to_face() -> Scene {
    starts(&[(0.0, 0.0, 0.0, "red"), (0.0, 1.6, 180.0, "blue")])
}

#[test]
fn two_killing_blows_on_one_tick_kill_both() {
    let input = timed(&[(0.5, r#""tap": ["fire"]"#), (0.5, r#""player": 2, "tap": ["fire"]"#)]);
    for weapon in ["Sword", "Gun", "Fists"] {
        let trace = together(2, &face_to_face(), &format!("<player weapons='{weapon}' health='5'/>"), &[], &input, 2.0);
        assert_eq!(events(&trace, "death").len(), 2, "{weapon}");
    }
}

/// The second starts behind the first, on their left, and comes up with the stick pushed so far.
fn from_behind(tilt: f32, game: &str, seconds: f64) -> Vec<Value> {
    let scene = starts(&[(0.0, 0.0, 0.0, "red"), (5.0, -7.0, -35.5, "blue")]);
    let input = format!("{{\"t\": 0, \"move\": [0, 0.12]}}\n{{\"t\": 0, \"player\": 2, \"move\": [0, {tilt}]}}");
    together(2, &scene, game, &[], &input, seconds)
}

#[test]
fn the_view_turns_away_from_one_who_creeps_up_and_never_widens() {
    let [pushed, plain] = ["", "<creep_weight>0</creep_weight>"].map(|game| from_behind(0.45, game, 3.2));
    let leftward = |line: &Value| vector(&line["camera"]["forward"]).x;
    assert!(leftward(at(&pushed, 3.2)) < leftward(at(&plain, 3.2)) - 0.03);
    for (pushed, plain) in pushed.iter().zip(&plain) {
        let boom_m = |line: &Value| vector(&line["camera"]["position"]).distance(feet(line));
        assert!(
            boom_m(pushed) < boom_m(plain) + 0.05
                && pushed["camera"]["fov"].as_f64() <= plain["camera"]["fov"].as_f64()
        );
        assert!(!shows(&pushed["camera"], place(pushed, 2)) || shows(&plain["camera"], place(plain, 2)));
    }
}

#[test]
fn the_view_fits_in_one_who_runs_at_them_in_sight() {
    let scene = starts(&[(0.0, 0.0, 0.0, "red"), (13.0, 12.0, -115.0, "blue")]);
    let input = timed(&[(0.0, r#""player": 2, "move": [0, 1]"#), (1.0, r#""player": 2, "move": [-0.75, 0.4]"#)]);
    let [pulled, plain] =
        ["", "<rival_weight>0</rival_weight>"].map(|game| together(2, &scene, game, &[], &input, 2.8));
    let off_middle = |line: &Value| in_picture(&line["camera"], place(line, 2) + Vec3::Y).map_or(9.0, |it| it.x.abs());
    assert!(pulled.iter().all(|line| shows(&line["camera"], place(line, 2)) && shows(&line["camera"], feet(line))));
    assert!(off_middle(at(&pulled, 2.8)) < off_middle(at(&plain, 2.8)) - 0.05);
}

#[test]
fn standing_still_shows_what_is_behind_but_only_among_rivals() {
    for (team, is_shown) in [("blue", true), ("red", false)] {
        let trace = together(2, &starts(&[(0.0, 0.0, 0.0, "red"), (1.0, -5.5, 0.0, team)]), "", &[], "", 6.0);
        let seen = [0.5, 6.0].map(|t| shows(&at(&trace, t)["camera"], place(at(&trace, t), 2)));
        assert_eq!(seen, [false, is_shown]);
    }
}

#[test]
fn a_blow_from_behind_on_someone_unaware_is_a_takedown() {
    let struck = |first_turn: f32, tilt: f32, rules: &str| {
        let scene = starts(&[(0.0, 0.0, first_turn, "red"), (0.0, -4.2, 0.0, "blue")]);
        let when_s = if tilt < 1.0 { 1.2 } else { 0.5 };
        let creeps = format!("\"player\": 2, \"move\": [0, {tilt}]");
        let input = timed(&[(0.0, &creeps), (when_s, r#""player": 2, "tap": ["fire"]"#)]);
        let trace = together(2, &scene, &format!("{SWORDS}{rules}"), &[], &input, 2.0);
        (events(&trace, "takedown").len(), health(at(&trace, 2.0), 1))
    };
    assert_eq!(struck(0.0, 0.45, ""), (1, 0.0));
    assert_eq!(struck(0.0, 1.0, ""), (0, 80.0), "a run is heard");
    assert_eq!(struck(180.0, 0.45, ""), (0, 80.0));
    assert_eq!(struck(0.0, 0.45, "<takedowns>false</takedowns>"), (0, 80.0));
}

#[test]
fn the_dead_come_back_at_the_start_furthest_from_enemies_sight_and_never_inside_anybody() {
    let dies = ("resources/Main.lua", "function on_start() wait(0.5) world.players[1].health = 0 end");
    let back_at = |scene: Scene| {
        let trace = together(2, &with_main(scene), "<players>4</players>", &[dies], "", 4.5);
        assert_eq!((events(&trace, "respawn").len(), events(&trace, "restore").len()), (1, 0));
        [1, 2].map(|n| place(at(&trace, 4.5), n))
    };
    let all = [(0.0, 10.0, 0.0, "red"), (0.0, 0.0, 0.0, "blue"), (0.0, 40.0, 0.0, "red"), (20.0, 10.0, 0.0, "red")];
    assert!(back_at(starts(&all[..3]))[0].distance(Vec3::Z * 40.0) < 0.1);
    let screened = starts(&all).block("Wall", [17.0, 3.0, 8.0], [1.0, 6.0, 9.0]);
    assert!(back_at(screened)[0].distance(Vec3::new(20.0, 0.0, 10.0)) < 0.1);
    let [own, other] = back_at(starts(&[(0.0, 0.0, 0.0, "red"), (0.0, 0.0, 0.0, "blue")]));
    assert!(own.distance(other) > 0.6);
}

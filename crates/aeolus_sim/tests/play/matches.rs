//! Matches from names, the bots that fill them, and `games/arena`.

use crate::couch::*;
use crate::*;
use aeolus_sim::{Content, Event, PlayerId, Sim, SimOptions};
use serde_json::json;

fn two_teams() -> Scene {
    with_main(starts(&[(0.0, 0.0, 0.0, "red"), (0.0, 20.0, 180.0, "blue")]))
}

/// The first player kills the second at each of these times.
fn kills_at(times: &str) -> String {
    format!(
        "function on_start() for _, t in {{{times}}} do wait(t - world.time) world.players[2]:damage(999, world.player) end end"
    )
}

fn texts(sim: &Sim) -> String {
    let widgets = sim.frame(1.0, glam::Vec2::ZERO).widgets;
    widgets
        .into_iter()
        .filter_map(|it| if let Content::Text(text) = it.content { Some(text + "\n") } else { None })
        .collect()
}

#[test]
fn a_deathmatch_counts_down_scores_each_kill_and_ends_on_a_scoreboard() {
    let scene = two_teams().locator("Objective_Deathmatch_0", [0.0; 3]).with(json!({"score": 2}));
    let mut options = SimOptions::default();
    options.players = 2;
    let mut sim = Sim::new(PreparedLevel::new(level(&scene, &[("resources/Main.lua", &kills_at("4, 9"))])), &options);
    let mut running = Input::default();
    running.move_stick = glam::Vec2::X;
    let mut until = |seconds: u64| {
        (sim.ticks()..60 * seconds).for_each(|_| sim.tick(&running));
        (texts(&sim), sim.frame(1.0, glam::Vec2::ZERO).player.position.length(), sim.has_won())
    };
    assert!(until(2).1 < 0.2, "nobody moves before the start");
    let (shown, ..) = until(5);
    assert!(
        shown.contains("Player 1   1") && shown.contains("Player 1 beat Player 2") && shown.contains("4:5"),
        "{shown}"
    );
    let (shown, _, has_won) = until(11);
    assert!(shown.contains("Player 1 wins") && shown.contains("kills 0     takedowns 0     deaths 2"), "{shown}");
    assert_eq!((has_won, until(17).2), (None, Some(true)));
}

#[test]
fn a_tie_when_the_time_is_up_goes_on_to_the_next_point() {
    let scene = two_teams().locator("Objective_Deathmatch_0", [0.0; 3]).with(json!({"seconds": 2}));
    let trace = together(2, &scene, "", &[("resources/Main.lua", &kills_at("9"))], "", 17.0);
    assert!((time_of(&trace, "won").unwrap() - 16.0).abs() < 0.2);
}

#[test]
fn the_last_one_standing_wins_a_round_and_the_dead_wait_for_the_next() {
    let third = two_teams().locator("Character_Player_2", [20.0, 0.0, 0.0]).with(json!({"team": "green"}));
    let scene = third.locator("Objective_LastStanding_0", [0.0; 3]).with(json!({"rounds": 2}));
    let script = "function on_start() for _, it in {{4, 2}, {10, 3}, {18, 2}, {19, 3}} do
        wait(it[1] - world.time) world.players[it[2]]:damage(999, world.player) end end";
    let trace = together(3, &scene, "", &[("resources/Main.lua", script)], "", 27.0);
    assert_eq!([9.9, 15.0].map(|t| health(at(&trace, t), 2)), [0.0, 100.0]);
    assert!(place(at(&trace, 15.0), 2).distance(Vec3::Z * 20.0) < 0.1 && time_of(&trace, "won").unwrap() > 25.0);
}

#[test]
fn a_zone_scores_only_for_a_team_that_is_alone_in_it() {
    let won_at = |size_m: f32| {
        let scene =
            two_teams().block("Objective_Hold_0", [0.0, 1.0, 0.0], [size_m, 2.0, size_m]).with(json!({"score": 2}));
        time_of(&together(2, &scene, "", &[("resources/Main.lua", "")], "", 13.0), "won").map(f64::round)
    };
    assert_eq!([won_at(4.0), won_at(50.0)], [Some(12.0), None]);
}

#[test]
fn a_match_with_one_team_is_a_warning_with_its_fix() {
    assert_warns(&level(&Scene::yard().locator("Objective_Deathmatch_0", [0.0; 3]), &[]), &[&["team"]]);
}

#[test]
fn a_person_takes_a_bots_place_and_a_bot_takes_it_back() {
    let scene = two_teams().locator("Objective_Deathmatch_0", [0.0; 3]).with(json!({"fill": 2}));
    let mut sim = Sim::new(PreparedLevel::new(level(&scene, &[("resources/Main.lua", "")])), &SimOptions::default());
    let bots = |sim: &mut Sim| {
        (0..5).for_each(|_| sim.tick(&Input::default()));
        sim.views().map(|it| it.is_bot()).collect::<Vec<_>>()
    };
    assert_eq!(bots(&mut sim), [false, true]);
    assert!(sim.join(PlayerId(1)) && bots(&mut sim) == [false, false]);
    assert!(sim.leave(PlayerId(1)) && bots(&mut sim) == [false, true]);
}

#[test]
fn a_bot_knows_nothing_of_a_silent_player_whom_its_camera_does_not_show() {
    let script = "local bots = require('aeolus_bot') local mind
        function on_start() mind = bots.new(players.add_bot(), {}) end
        function on_tick() bots.play(mind) end";
    let is_attacked = |has_wall: bool| {
        let scene = two_teams().block("Wall", [0.0, 5.0, if has_wall { 10.0 } else { 90.0 }], [30.0, 10.0, 1.0]);
        let trace = together(1, &scene, "<players>2</players>", &[("resources/Main.lua", script)], "", 8.0);
        (!events(&trace, "damage").is_empty(), place(at(&trace, 8.0), 2).distance(Vec3::Z * 20.0) > 0.5)
    };
    assert_eq!([is_attacked(false), is_attacked(true)], [(true, true), (false, false)]);
}

#[test]
fn the_arenas_bots_fight_from_the_first_minute_and_sneak() {
    let game = Game::open(&std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../games/arena")).unwrap();
    let mut takedowns = 0;
    for map in ["market", "bastion"] {
        let level = game.load_level(map, &LoadOptions::default()).unwrap();
        assert_eq!(level.problems, []);
        let mut sim = Sim::new(PreparedLevel::new(level), &SimOptions::default());
        let mut deaths_s = Vec::new();
        for tick in 0..100 * 60 {
            sim.tick(&Input::default());
            for event in sim.take_events() {
                assert!(!matches!(event, Event::Error { .. } | Event::Warning { .. }), "{event:?}");
                deaths_s.extend(matches!(event, Event::Death { attacker: Some(_), .. }).then_some(tick / 60));
                takedowns += usize::from(matches!(event, Event::Takedown { .. }));
            }
        }
        assert!(deaths_s.len() >= 5 && deaths_s[0] < 30, "{map}: {deaths_s:?}");
    }
    assert!(takedowns > 0);
}

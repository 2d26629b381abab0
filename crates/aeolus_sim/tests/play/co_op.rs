//! Several players on one side.

use crate::couch::*;
use crate::*;
use aeolus_sim::{PlayerId, Sim, SimOptions};
use serde_json::json;

fn pair() -> Scene {
    starts(&[(0.0, 0.0, 0.0, ""), (4.0, 0.0, 0.0, "")])
}

/// Runs `body` once, after so long.
fn after(seconds: f32, body: &str) -> String {
    format!("function on_start() wait({seconds}) {body} end")
}

#[test]
fn a_second_player_who_stands_far_away_changes_nothing_for_the_first() {
    let scene = starts(&[(0.0, 0.0, 0.0, ""), (120.0, -120.0, 0.0, "")])
        .block("Wall", [0.0, 0.5, 9.0], [6.0, 1.0, 0.5])
        .locator("Character_Guard_0", [3.0, 0.0, 22.0])
        .turned(180.0);
    let input = timed(&[
        (0.0, r#""move": [0.2, 1], "look": [0.1, 0]"#),
        (1.0, r#""tap": ["jump"]"#),
        (2.5, r#""move": [0, 0], "press": ["aim", "fire"]"#),
    ]);
    let [alone, two] = [1, 2].map(|players| together(players, &scene, "<players>2</players>", &[], &input, 7.0));
    assert!(!events(&alone, "damage").is_empty() && alone[0]["players"].is_null());
    for (alone, two) in alone.iter().zip(&two) {
        assert_eq!([&alone["player"], &alone["camera"]], [&two["player"], &two["camera"]], "at {}", alone["t"]);
    }
}

#[test]
fn players_who_swap_their_starts_and_inputs_swap_their_paths() {
    for teams in [["", ""], ["red", "blue"]] {
        let both = [(0.0, 0.0, 0.0, teams[0]), (0.2, 8.0, 180.0, teams[1])];
        let acts = [
            [(0.0, r#""move": [0, 1]"#), (0.6, r#""tap": ["fire"]"#), (1.6, r#""tap": ["jump"]"#)],
            [(0.0, r#""move": [0.05, 0.9]"#), (0.7, r#""tap": ["fire"]"#), (2.0, r#""tap": ["heavy"]"#)],
        ];
        let [straight, swapped] = [[0, 1], [1, 0]].map(|order: [usize; 2]| {
            let lines = (0..2).flat_map(|seat| acts[order[seat]].map(|(t, it)| (seat + 1, t, it)));
            let input: String = lines.map(|(n, t, it)| format!("{{\"t\": {t}, \"player\": {n}, {it}}}\n")).collect();
            together(2, &starts(&order.map(|it| both[it])), "<player weapons='Sword'/>", &[], &input, 4.0)
        });
        for (a, b) in straight.iter().zip(&swapped) {
            for (one, other) in [(1, 2), (2, 1)] {
                assert!(place(a, one).distance(place(b, other)) < 1e-3, "{teams:?} at {}", a["t"]);
                assert_eq!(health(a, one), health(b, other));
            }
        }
    }
}

#[test]
fn what_two_do_on_one_tick_happens_once() {
    let both_use = timed(&[(0.5, r#""tap": ["use"]"#), (0.5, r#""player": 2, "tap": ["use"]"#)]);
    let facing = || starts(&[(0.0, -1.0, 0.0, ""), (0.0, 1.0, 180.0, "")]);
    let heard = ("resources/Main.lua", "function on_message(_, message, is_on) print(message, is_on) end");
    let switch = with_main(facing()).locator("Piece_Switch_0", [0.0; 3]).with(json!({"opens": "Main", "toggle": true}));
    assert_eq!(logs(&together(2, &switch, "", &[heard], &both_use, 1.0)).len(), 1);

    let count = after(0.5, "print(game.state.items.gem)");
    let gem = with_main(facing()).locator("Piece_Gem_0", [0.0, 0.5, 0.0]);
    assert_eq!(logs(&together(2, &gem, "", &[("resources/Main.lua", &count)], "", 1.0)), ["1"]);

    let pad = starts(&[(-2.5, 0.0, 90.0, ""), (2.5, 0.0, -90.0, "")]).locator("Helicopter_Player_0", [0.0; 3]);
    let trace = together(2, &pad, "", &[], &both_use, 1.0);
    let pilots = [1, 2].into_iter().filter(|&n| who(at(&trace, 1.0), n)["mode"] == "fly");
    assert_eq!((events(&trace, "board").len(), pilots.count()), (1, 1));
}

#[test]
fn team_mates_do_no_harm_unless_the_game_asks_for_it() {
    let scene = starts(&[(0.0, 0.0, 0.0, ""), (0.0, 1.5, 180.0, "")]);
    for weapon in ["Sword", "Gun"] {
        let left = |rules: &str| {
            let game = format!("<player weapons='{weapon}'/>{rules}");
            health(at(&together(2, &scene, &game, &[], r#"{"t": 0.3, "tap": ["fire"]}"#, 1.0), 1.0), 2)
        };
        assert!(left("") == 100.0 && left("<friendly_fire>true</friendly_fire>") < 100.0, "{weapon}");
    }
    let far = starts(&[(0.0, 0.0, 0.0, ""), (0.0, 9.0, 180.0, "")]);
    let trace = together(2, &far, "<player weapons='Rockets'/>", &[], r#"{"t": 0.3, "tap": ["fire"]}"#, 2.0);
    assert!(events(&trace, "explosion").len() == 1 && health(at(&trace, 2.0), 2) == 100.0);
}

#[test]
fn one_who_dies_is_back_after_five_seconds_on_free_floor_beside_a_team_mate() {
    // The first stands on a narrow ledge, against a wall.
    let scene = Scene::default()
        .block("Far", [0.0, -0.5, 60.0], [9.0, 1.0, 9.0])
        .block("Ledge", [0.0, -0.5, 0.0], [9.0, 1.0, 1.0])
        .block("Wall", [0.0, 2.0, -1.0], [9.0, 4.0, 1.0])
        .locator("Character_Player_0", [0.0; 3])
        .locator("Character_Player_1", [0.0, 0.0, 60.0]);
    let script = after(1.0, "world.players[2].health = 0");
    let trace = together(2, &with_main(scene), "", &[("resources/Main.lua", &script)], "", 8.0);
    assert!((time_of(&trace, "rejoin").unwrap() - 6.0).abs() < 0.1 && events(&trace, "restore").is_empty());
    let end = at(&trace, 8.0);
    assert!((0.6..4.0).contains(&place(end, 2).distance(place(end, 1))) && place(end, 2).y.abs() < 0.05);
    assert_eq!(health(end, 2), 100.0);
}

#[test]
fn when_all_die_they_go_back_to_the_checkpoint() {
    let scene = with_main(pair()).block("Checkpoint_Mid_0", [4.0, 1.0, 6.0], [2.0, 2.0, 2.0]);
    let script = "function on_start() if game.restored then return end
        wait(3) world.players[1].health = 0 wait(1) world.players[2].health = 0 end";
    let input = timed(&[(0.0, r#""player": 2, "move": [0, 1]"#), (2.9, r#""player": 2, "move": [0, 0]"#)]);
    let trace = together(2, &scene, "", &[("resources/Main.lua", script)], &input, 8.0);
    assert!((time_of(&trace, "restore").unwrap() - 7.0).abs() < 0.1);
    let end = at(&trace, 8.0);
    assert!([1, 2].iter().all(|&n| place(end, n).distance(Vec3::new(4.0, 0.0, 5.0)) < 3.0 && health(end, n) == 100.0));
    assert!(place(end, 1).distance(place(end, 2)) > 0.6);
}

#[test]
fn a_zone_changes_one_camera_and_a_cutscene_and_an_exit_are_for_all() {
    let second_runs = r#"{"t": 0, "player": 2, "move": [0, 1]}"#;
    let lens = |scene: Scene| scene.locator("Camera_Side_0", [12.0, 4.0, 8.0]);
    let zoned = lens(pair()).block("Zone_Side_0", [4.0, 1.0, 10.0], [4.0, 4.0, 14.0]);
    let trace = together(2, &zoned, "", &[], second_runs, 1.5);
    let live = |line: &Value| [1, 2].map(|n| who(line, n)["camera"]["id"] == "Side");
    assert_eq!(live(at(&trace, 1.5)), [false, true]);

    let gate = lens(pair()).block("Trigger_Gate_0", [4.0, 1.0, 4.0], [2.0, 2.0, 2.0]);
    let script = ("resources/Gate.lua", "function on_enter() camera.cutscene({{camera = 'Side', seconds = 2}}) end");
    let trace = together(2, &gate, "", &[script], second_runs, 5.0);
    let is_watching = |line: &Value| [1, 2].map(|n| who(line, n)["camera"]["cutscene"] == true);
    assert_eq!([is_watching(at(&trace, 2.0)), live(at(&trace, 2.0))], [[true; 2]; 2]);
    assert_eq!((at(&trace, 2.4)["split"].as_f64(), is_watching(at(&trace, 5.0))), (Some(0.0), [false; 2]));

    let exit = pair().block("Trigger_Exit_0", [4.0, 1.0, 4.0], [2.0, 2.0, 2.0]).with(json!({"level": "next"}));
    let next = Scene::default().block("Floor", [50.0, -0.5, 0.0], [30.0, 1.0, 30.0]);
    let next = next.locator("Character_Player_0", [50.0, 0.0, 0.0]).gltf();
    let trace = together(3, &exit, "", &[("levels/next.gltf", &next)], second_runs, 1.5);
    assert!([1, 2, 3].iter().all(|&n| (place(at(&trace, 1.5), n).x - 50.0).abs() < 5.0));
}

#[test]
fn players_with_no_start_stand_on_free_floor_beside_the_first() {
    let corridor = Scene::default()
        .block("Floor", [0.0, -0.5, 0.0], [1.2, 1.0, 20.0])
        .block("Wall", [1.1, 2.0, 0.0], [1.0, 4.0, 20.0])
        .locator("Character_Player_0", [0.0; 3]);
    for scene in [Scene::yard(), corridor] {
        let trace = together(4, &scene, "", &[], "", 1.0);
        let places = [1, 2, 3, 4].map(|n| place(at(&trace, 1.0), n));
        for (index, own) in places.iter().enumerate() {
            assert!(own.y.abs() < 0.05 && own.length() < 5.0, "{places:?}");
            assert!(places[..index].iter().all(|other| other.distance(*own) > 0.6), "{places:?}");
        }
        let names: std::collections::BTreeSet<_> = (1..=4).map(|n| who(&trace[0], n)["name"].as_str()).collect();
        assert_eq!(names.len(), 4);
    }
}

#[test]
fn an_enemy_goes_for_whom_he_sees_then_for_who_hurts_him_and_does_not_dither() {
    let aimed_at = |scene: &Scene, script: &str| {
        let scene = with_main(scene.clone()).locator("Character_Guard_0", [0.0, 0.0, 14.0]).turned(180.0);
        let game = "<player health='5000'/><character Name='Guard' health='5000' speed='0'/>";
        let trace = together(2, &scene, game, &[("resources/Main.lua", script)], "", 14.0);
        let hit = events(&trace, "damage")
            .into_iter()
            .filter_map(|it| it["body"].as_str()?.strip_prefix("Character_Player_"));
        let mut hit: Vec<String> = hit.map(str::to_owned).collect();
        hit.dedup();
        hit
    };
    let abreast = starts(&[(-3.0, 0.0, 0.0, ""), (3.0, 0.0, 0.0, "")]);
    assert_eq!(aimed_at(&abreast, "").len(), 1);
    assert_eq!(aimed_at(&abreast.clone().block("Wall", [-3.0, 2.0, 2.0], [4.0, 4.0, 0.5]), ""), ["1"]);
    let unequal = starts(&[(-2.0, 4.0, 0.0, ""), (3.0, 0.0, 0.0, "")]);
    let stings = after(6.0, "for _ = 1, 20 do world.find('Guard'):damage(10, world.players[2]) wait(0.4) end");
    assert_eq!(aimed_at(&unequal, &stings), ["0", "1"]);
}

#[test]
fn a_script_addresses_one_player_and_one_written_for_a_single_player_works_for_each() {
    let main = "function on_start() hud.text('all', 'both') hud.of(world.players[2]).text('own', 'second') end
        function on_tick() if input.of(world.players[2]).pressed('crouch') then print('crouch', input.pressed('crouch')) end end";
    let own = "function on_press(self, action) if action == 'jump' then print(players.number(self)) end end";
    let files = [
        ("resources/Main.lua", main),
        ("resources/Hero.lua", own),
        ("game.xml", "<game><player script='Hero'/></game>"),
    ];
    let input = timed(&[(0.2, r#""player": 2, "tap": ["jump", "crouch"]"#), (0.4, r#""tap": ["jump"]"#)]);
    let trace = play_with(level(&with_main(pair()), &files), &input, 1.0, |options| options.sim.players = 2);
    let mut told = logs(&trace);
    told.sort_unstable();
    assert_eq!(told, ["1", "2", "crouch\tfalse"]);

    let mut options = SimOptions::default();
    options.players = 2;
    let sim = Sim::new(PreparedLevel::new(level(&with_main(pair()), &files)), &options);
    let widgets = sim.views().map(|view| view.frame(None, 1.0, glam::Vec2::ZERO).widgets.len());
    assert_eq!(widgets.collect::<Vec<_>>(), [1, 2]);
}

#[test]
fn any_player_finishes_an_objective_and_opens_a_door() {
    let scene =
        pair().locator("Piece_Door_0", [4.0, 0.0, 14.0]).block("Objective_Reach_0", [4.0, 1.0, 18.0], [2.0, 2.0, 2.0]);
    let trace = together(2, &scene, "", &[], r#"{"t": 0, "player": 2, "move": [0, 1]}"#, 6.0);
    assert_eq!(events(&trace, "won").len(), 1);
}

#[test]
fn a_replay_holds_everyones_input_and_who_came_and_went() {
    let folder = tempfile::tempdir().unwrap();
    let (file, scene) = (folder.path().join("a.replay"), pair().locator("Character_Guard_0", [0.0, 0.0, 15.0]));
    let mut options = SessionOptions::default();
    options.record = Some(file.clone());
    let mut session = Session::new(PreparedLevel::new(level(&scene, &[])), options).unwrap();
    let running = |x: f32| {
        let mut input = Input::default();
        input.move_stick = glam::Vec2::new(x, 0.6);
        input
    };
    for tick in 0..300 {
        match tick {
            40 => assert!(session.join(PlayerId(1)) && session.join(PlayerId(2)) && !session.join(PlayerId(2))),
            150 => assert!(session.leave(PlayerId(1)) && !session.leave(PlayerId::FIRST)),
            _ => {}
        }
        session.tick_all(&[running(0.0), running(-0.5), running(0.5)]).unwrap();
    }
    session.flush().unwrap();
    let mut options = SessionOptions::default();
    options.driver = Driver::Replay("a.replay".to_owned(), std::fs::read(file).unwrap());
    let mut again = Session::new(PreparedLevel::new(level(&scene, &[])), options).unwrap();
    while again.ticks_left() != Some(0) {
        again.tick(&Input::default()).unwrap();
    }
    assert_eq!((again.sim().checksum(), again.take_warnings()), (session.sim().checksum(), Vec::new()));
    assert_eq!(again.sim().views().map(|it| it.player().number()).collect::<Vec<_>>(), [1, 3]);
}

#[test]
fn a_save_goes_on_with_another_number_of_players() {
    let scene = pair().locator("Piece_Pickup_0", [4.0, 0.5, 3.0]).with(json!({"gives": "Rockets"})).block(
        "Checkpoint_Mid_0",
        [2.0, 1.0, 20.0],
        [9.0, 2.0, 2.0],
    );
    let both_run = timed(&[(0.0, r#""move": [0, 1]"#), (0.0, r#""player": 2, "move": [0, 1]"#)]);
    for (saved_by, resumed_by) in [(2, 2), (2, 4), (3, 2), (2, 1)] {
        let folder = tempfile::tempdir().unwrap();
        let run = |players: usize, input: &str, seconds: f64| {
            play_with(level(&scene, &[]), input, seconds, |options| {
                options.sim.players = players;
                options.save = Some(folder.path().join("save.json"));
                options.resumes = input.is_empty();
            })
        };
        run(saved_by, &both_run, 5.0);
        let trace = run(resumed_by, "", 1.0);
        let end = at(&trace, 1.0);
        assert!(feet(end).z > 15.0 && events(&trace, "warning").is_empty());
        assert_eq!(end["players"].as_array().map_or(1, Vec::len), resumed_by);
        assert!((2..=resumed_by).all(|n| place(end, n).z > 15.0 && (who(end, n)["weapon"] == "Rockets") == (n == 2)));
        assert_eq!(
            end["bodies"].as_object().unwrap().keys().filter(|it| it.contains("Player")).count(),
            resumed_by - 1
        );
    }
}

#[test]
fn an_input_line_for_a_player_who_is_not_there_names_the_fix() {
    for (value, fix) in [("3", "--players 3"), ("0", "1 for the first"), ("1.5", "1 for the first")] {
        let mut options = SessionOptions::default();
        options.sim.players = 2;
        options.driver = Driver::InputFile("a.jsonl".to_owned(), format!("\n{{\"t\": 0, \"player\": {value}}}").into());
        let problem = Session::new(PreparedLevel::new(level(&pair(), &[])), options).err().unwrap().to_string();
        assert!(problem.contains("a.jsonl:2") && problem.contains(fix), "{problem}");
    }
}

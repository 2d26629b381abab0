//! Talking, choosing and trading, from a `.yarn` file alone.

use crate::couch::*;
use crate::*;
use aeolus_sim::{Restart, Sim, SimOptions};
use serde_json::json;

const KEEPER: (&str, &str) = ("resources/keeper.xml", "<character Name='Keeper' talk='Keeper'/>");
const USE: &str = r#""tap": "use""#;
const TRADE: &str = r#"title: Keeper
---
<<declare $price = 2>>
<<if visited("Keeper")>>
    Keeper: Back again?
<<else>>
    Keeper: The gate is shut. #line:shut
    You: Can you open it?
<<endif>>
Keeper: That costs [plural value={$price} one="a gem" other="% gems"/].
-> Pay. <<if count("Gem") >= $price>>
    <<take Gem {$price}>>
    <<activate Door>>
    <<jump Thanks>>
-> Haggle.
    <<set $price -= 1>>
-> Leave.
Keeper: Think it over.
===
title: Thanks
---
<<give Key>>
The gate grinds open.
===
"#;

fn yard() -> Scene {
    Scene::yard().locator("Character_Keeper_0", [0.0, 0.0, 1.5]).locator("Piece_Door_0", [1.5, 0.0, -1.0])
}

fn talk(scene: &Scene, yarn: &str, input: &[(f32, &str)], seconds: f64) -> Vec<Value> {
    let level = level(scene, &[KEEPER, ("resources/keeper.yarn", yarn)]);
    assert_eq!(level.problems, []);
    play_with(level, &timed(input), seconds, |_| {})
}

#[track_caller]
fn said(trace: &[Value]) -> Vec<String> {
    assert_eq!(events(trace, "error"), [] as [&Value; 0]);
    events(trace, "line")
        .iter()
        .map(|it| format!("{}|{}", it["speaker"].as_str().unwrap(), it["text"].as_str().unwrap()))
        .collect()
}

fn is_talking(line: &Value) -> bool {
    line["camera"]["id"] == "Conversation"
}

#[test]
fn a_haggle_is_remembered_and_a_trade_opens_the_door() {
    let input = [(0.5, USE), (11.0, r#""choose": 1"#), (15.0, USE), (21.0, r#""choose": 1"#)];
    let trace = talk(&yard().locator("Piece_Gem_0", [0.0, 0.5, 0.0]), TRADE, &input, 26.0);
    let first =
        ["Keeper|The gate is shut.", "You|Can you open it?", "Keeper|That costs 2 gems.", "Keeper|Think it over."];
    assert_eq!(
        said(&trace),
        [&first[..], &["Keeper|Back again?", "Keeper|That costs a gem.", "|The gate grinds open."]].concat()
    );
    let offered: Vec<&Value> = events(&trace, "choice").iter().map(|it| &it["options"]).collect();
    assert_eq!(offered, [&json!(["Haggle.", "Leave."]), &json!(["Pay.", "Haggle.", "Leave."])]);
    assert_eq!([0, 1].map(|index| &events(&trace, "line")[index]["id"]), ["shut", "Keeper-3"]);
    let door = |t| at(&trace, t)["bodies"]["Piece_Door_0"].clone();
    assert!(
        door(1.0) == door(20.9) && door(20.9) != door(23.0),
        "it waits for the wire, though the player is beside it"
    );
    assert!(!is_talking(at(&trace, 26.0)));
}

#[test]
fn the_player_is_held_while_it_lasts_and_a_press_skips_one_line() {
    let input = [
        (0.5, USE),
        (0.6, r#""move": [1, 0], "tap": "jump""#),
        (1.0, USE),
        (1.3, r#""tap": "jump""#),
        (1.6, USE),
        (2.0, r#""choose": 9"#),
        (3.0, r#""choose": 2"#),
        (3.5, USE),
    ];
    let trace = talk(&yard(), TRADE, &input, 5.0);
    assert!((time_of(&trace, "choice").unwrap() - 1.6).abs() < 0.05 && said(&trace).len() == 4);
    assert!(feet(at(&trace, 3.5)).length() < 0.01 && feet(at(&trace, 5.0)).length() > 2.0);
    assert_eq!((events(&trace, "jump").len(), events(&trace, "use").len()), (0, 1));
}

#[test]
fn the_camera_keeps_to_one_side_shows_both_and_is_clear_of_walls() {
    let yarn = "title: Keeper\n---\nKeeper: One.\nKeeper: Two.\nYou: Three.\nKeeper: Four.\n===";
    let wall = |x: f32| ([x, 2.0, 0.0], [0.4, 4.0, 30.0]);
    for (walls, wanted_side, shots) in [
        (vec![wall(30.0)], None, 3),
        (vec![wall(1.0)], Some(-1.0), 3),
        (vec![wall(-1.0)], Some(1.0), 3),
        (vec![wall(-1.3), wall(1.3)], None, 2),
    ] {
        let scene = Scene::yard().locator("Character_Keeper_0", [0.0, 0.0, 1.5]).blocks("Walls", [0.0; 3], &walls);
        let trace = talk(&scene, yarn, &[(0.5, USE)], 8.0);
        let filmed: Vec<&Value> = trace[80..].iter().filter(|it| is_talking(it)).map(|it| &it["camera"]).collect();
        let side = wanted_side.unwrap_or(vector(&filmed[0]["position"]).x.signum());
        let mut places: Vec<Vec3> = filmed.iter().map(|it| (vector(&it["position"]) * 2.0).round()).collect();
        places.sort_by(|a, b| a.z.total_cmp(&b.z));
        places.dedup();
        assert!(filmed.len() > 250 && places.len() >= shots, "{walls:?} {places:?}");
        for camera in filmed {
            let eye = vector(&camera["position"]);
            assert!(
                eye.x * side > 0.3 && walls.iter().all(|it| eye.x / it.0[0] < 1.0 - 0.4 / it.0[0].abs()),
                "{walls:?} {eye}"
            );
            let [own, other] = [0.0, 1.5].map(|z| in_picture(camera, Vec3::new(0.0, 1.6, z)).unwrap());
            assert!(own.abs().max(other.abs()).max_element() < 0.9 && (own.x - other.x) * side > 0.0, "{own} {other}");
        }
    }
}

#[test]
fn it_is_filmed_the_same_on_a_deck_that_moves() {
    let yarn = "title: Keeper\n---\nKeeper: One.\nYou: Two.\nKeeper: Three.\n===";
    let deck = Scene::default()
        .block("Deck", [0.0, -0.5, 0.0], [30.0, 1.0, 30.0])
        .keyed("Sail", &[(0.0, [0.0, -0.5, 0.0]), (20.0, [200.0, -0.5, 0.0])]);
    let scene = deck.locator("Character_Player_0", [0.0; 3]).locator("Character_Keeper_0", [0.0, 0.0, 1.5]);
    let [sailing, still] = [scene, yard()].map(|scene| talk(&scene, yarn, &[(0.5, USE)], 5.0));
    for t in [1.8, 2.5, 4.0] {
        let [sailing, still] =
            [&sailing, &still].map(|it| (vector(&at(it, t)["camera"]["position"]) - feet(at(it, t))).abs());
        assert!(sailing.distance(still) < 0.1, "{t} {sailing} {still}");
    }
}

#[test]
fn a_blow_a_death_or_an_error_ends_it_and_gives_the_controls_back() {
    let cases = [("world.player:damage(5)", "", 0), ("world.player:damage(999)", "", 0), ("", "<<send Main {1}>>", 1)];
    for (script, command, errors) in cases {
        let (main, yarn) = (
            format!("function on_start() wait(2) {script} end"),
            format!("title: Keeper\n---\nKeeper: One.\n{command}\n-> Stay.\n==="),
        );
        let files = [KEEPER, ("resources/keeper.yarn", &*yarn), ("resources/Main.lua", &*main)];
        let trace = play_game(&with_main(yard()), &files, &timed(&[(0.5, USE), (0.6, r#""move": [1, 0]"#)]), 7.0);
        assert!(
            is_talking(at(&trace, 1.5)) && !is_talking(at(&trace, 4.0)) && feet(at(&trace, 7.0)).length() > 2.0,
            "{script}"
        );
        assert_eq!(events(&trace, "error").len(), errors, "{script}");
    }
}

#[test]
fn it_goes_on_to_its_end_when_the_speaker_vanishes() {
    let yarn =
        ("resources/a.yarn", "title: Keeper\n---\nKeeper: Farewell.\n<<send Main go>>\nA key is left.\nYou: Oh.\n===");
    let main = ("resources/Main.lua", "function on_message() world.find('Keeper'):destroy() end");
    let trace = play_game(&with_main(yard()), &[KEEPER, yarn, main], &timed(&[(0.5, USE)]), 8.0);
    assert!(said(&trace).len() == 3 && !is_talking(at(&trace, 8.0)));
}

#[test]
fn a_cutscene_that_it_sets_off_plays_through_and_then_it_goes_on() {
    let yarn = "title: Keeper\n---\nKeeper: Look.\n<<send Main show>>\nKeeper: There.\nKeeper: So.\n===";
    let main = "function on_message(self, name) camera.cutscene({{camera = 'Far', seconds = 3}}) print(name) end";
    let scene = with_main(yard()).locator("Camera_Far_0", [9.0, 5.0, 9.0]);
    let trace = play_game(
        &scene,
        &[KEEPER, ("resources/a.yarn", yarn), ("resources/Main.lua", main)],
        &timed(&[(0.5, USE)]),
        10.0,
    );
    let mut cameras: Vec<&str> = trace.iter().map(|it| it["camera"]["id"].as_str().unwrap()).collect();
    cameras.dedup();
    assert_eq!(
        cameras.iter().filter(|it| **it != "MainCamera").collect::<Vec<_>>(),
        [&"Conversation", &"Far", &"Conversation"]
    );
    assert!(logs(&trace) == ["show"] && said(&trace).len() == 3 && is_talking(at(&trace, 7.0)));
}

#[test]
fn a_trigger_talks_once_and_variables_last_through_a_death_and_reach_scripts() {
    let yarn = "title: Bell\n---\n<<set $rings += 1>>\nA bell rings.\n===";
    let scene = with_main(Scene::yard())
        .locator("Trigger_Spot_0", [0.0, 1.0, 3.0])
        .with(json!({"talk": "Bell"}))
        .locator("Checkpoint_A_0", [0.0, 1.0, 7.0]);
    let main = "function on_start() print((game.state.story or {}).rings) end function on_press() world.player:damage(999) end";
    let input = [(0.0, r#""move": [0, 1]"#), (4.5, r#""move": [0, 0], "tap": "flare""#), (8.0, r#""move": [0, -1]"#)];
    let trace = play_game(&scene, &[("resources/a.yarn", yarn), ("resources/Main.lua", main)], &timed(&input), 12.0);
    assert_eq!((logs(&trace), said(&trace).len()), (vec!["nil", "1"], 1));
    assert!(feet(at(&trace, 12.0)).z < 1.0);
}

#[test]
fn one_player_talks_while_the_other_plays_on_and_waits_their_turn() {
    let scene = starts(&[(0.0, 0.0, 0.0, ""), (1.2, 1.5, -90.0, "")]).locator("Character_Keeper_0", [0.0, 0.0, 1.5]);
    let second = |fields: &str| format!(r#""player": 2, {fields}"#);
    let input = timed(&[
        (0.5, &second(USE)),
        (1.0, USE),
        (1.0, r#""move": [-1, 0], "choose": 1"#),
        (12.0, &second(r#""choose": 2"#)),
    ]);
    for game in ["", "<screen>shared</screen>"] {
        let trace = together(2, &scene, game, &[KEEPER, ("resources/a.yarn", TRADE)], &input, 15.0);
        assert!(events(&trace, "line").iter().all(|it| it["player"] == 2) && said(&trace).len() == 4);
        let line = at(&trace, 2.5);
        assert!(
            is_talking(who(line, 2))
                && !is_talking(who(line, 1))
                && place(line, 1).length() > 2.0
                && line["split"] == 1.0,
            "{game}"
        );
    }
}

#[test]
fn a_replay_holds_the_choices_and_a_language_changes_only_the_words() {
    let german = "msgid \"Leave.\"\nmsgstr \"Gehen.\"\n\nmsgid \"That costs a gem.\"\nmsgid_plural \"That costs {0} gems.\"\nmsgstr[0] \"Einen Stein.\"\nmsgstr[1] \"{0} Steine.\"\n";
    let game = || level(&yard(), &[KEEPER, ("resources/a.yarn", TRADE), ("resources/languages/de.po", german)]);
    let (folder, input) = (tempfile::tempdir().unwrap(), timed(&[(0.5, USE), (11.0, r#""choose": 1"#), (15.0, USE)]));
    let english = play_with(game(), &input, 21.0, |options| options.record = Some(folder.path().join("a")));
    let translated = play_with(game(), "", 21.0, |options| {
        options.driver = Driver::Replay("a".to_owned(), std::fs::read(folder.path().join("a")).unwrap());
        options.language = Some("de_AT".to_owned());
    });
    let back = serde_json::to_string(&translated)
        .unwrap()
        .replace("Gehen.", "Leave.")
        .replace("2 Steine.", "That costs 2 gems.");
    assert!(
        english != translated
            && back.replace("Einen Stein.", "That costs a gem.") == serde_json::to_string(&english).unwrap()
    );
    assert_eq!(said(&translated)[5], "Keeper|Einen Stein.");
}

#[test]
fn a_saved_conversation_takes_effect_and_a_broken_one_leaves_the_last() {
    let game = |line: &str| {
        PreparedLevel::new(level(&yard(), &[KEEPER, ("resources/a.yarn", &format!("title: Keeper\n---\n{line}\n==="))]))
    };
    let mut sim = Sim::new(game("Old."), &SimOptions::default());
    for (line, wanted) in [("New.", "New."), ("<<iff>>", "New.")] {
        sim.reload(game(line));
        let mut input = Input::default();
        (0..150).for_each(|_| sim.tick(&input));
        input.pressed = aeolus_sim::Buttons::USE;
        sim.tick(&input);
        assert_eq!(sim.dashboard().talk.unwrap().text, wanted);
    }
    sim.restart(Restart::Level);
    sim.tick(&Input::default());
    assert!(sim.dashboard().talk.is_none() && !sim.frame(1.0, glam::Vec2::ZERO).camera.take.is_cutscene);
}

#[test]
fn check_names_the_line_of_each_fault() {
    let cases = [
        ("Hi.\n<<jump Tanks>>\n===\ntitle: Thanks\n---\nBye.", 4, "did you mean `Thanks`"),
        ("Hi.\n-> Again.\n  <<jump Keeper>>\n-> Once more.\n  <<jump Keeper>>", 1, "dead end"),
        ("", 1, "dead end"),
        ("<<stop>>\nHi.", 4, "nothing leads here"),
        ("<<set $met to true>>\n<<if $mett>>\nHi.\n<<endif>>", 4, "did you mean `met`"),
        ("<<activate Dor>>", 3, "did you mean `Door`"),
        ("<<give Jewel>>", 3, "there is no item `Jewel`"),
        ("Hi.\n===\ntitle: keeper\n---\nHo.", 5, "on line 1"),
        ("<<if true>>\nHi.", 3, "add `<<endif>>`"),
        ("<<endif>>", 3, "has no `<<if>>`"),
        ("<<if 1 = 1>>\n<<endif>>", 3, "write `==`"),
        ("<<if met>>\n<<endif>>", 3, "like `$met`"),
        ("<<gve Gem>>", 3, "did you mean `give`"),
        ("Hi {$a.", 3, "a brace is not closed"),
        ("Hi. <<give Gem>>", 3, "a line of its own"),
        ("Hi.\ntitle: Next\n---\nHo.", 5, "put `===` above"),
    ];
    for (body, line, words) in cases {
        let level = level(&yard(), &[KEEPER, ("resources/a.yarn", &format!("title: Keeper\n---\n{body}\n===\n"))]);
        let problems = [level.problems.clone(), PreparedLevel::check_scripts(&level.scripts)].concat();
        let [problem] = &problems[..] else { panic!("{body}: {problems:#?}") };
        assert!(
            (&*problem.file, problem.line) == ("resources/a.yarn", Some(line)) && problem.message.contains(words),
            "{body}: {problem}"
        );
    }
    assert_warns(&level(&yard(), &[KEEPER]), &[&["keeper.xml:1", "there is no node `Keeper`"]]);
}

#[test]
fn a_file_as_people_type_it_plays_the_same_and_words_are_never_code() {
    let input = [(0.5, USE), (11.0, r#""choose": 1"#)];
    let typed = format!(
        "\u{feff}// Draft\n{}",
        TRADE
            .replace("    ", "\t")
            .replace("title: ", "Title:")
            .replace("---", "tags: a\n--- ")
            .replace("\"Gem\"", "“gem”")
    );
    assert_eq!(
        said(&talk(&yard(), &typed.replace('\n', " \r\n").replace("-> ", "->"), &input, 13.0)),
        said(&talk(&yard(), TRADE, &input, 13.0))
    );
    let odd = "title: Keeper\n---\nAt 10:30 say \"end) ]] \\\\ 100% \\{jump\\} [sighs] #1 [b]now[/b]\" // or not\nSee https://example.com [sighs]";
    assert_eq!(
        said(&talk(&yard(), odd, &input, 8.0)),
        [r#"|At 10:30 say "end) ]] \ 100% {jump}  #1 now""#, "|See https://example.com [sighs]"]
    );
}

#[test]
fn any_yarn_gives_luau_that_compiles_or_a_message_of_its_own() {
    let (mut random, lines) = (fastrand::Rng::with_seed(1), TRADE.lines().collect::<Vec<_>>());
    let (mut file, mut whole) = (level(&yard(), &[("resources/a.yarn", "")]), 0);
    file.scripts.retain(|it| it.is_conversation());
    for _ in 0..3000 {
        let mut text: Vec<String> = lines.iter().map(|it| it.to_string()).collect();
        for _ in 0..random.usize(1..4) {
            let (at, other) = (random.usize(..text.len()), lines[random.usize(..lines.len())]);
            text[at] = match random.u8(..4) {
                0 => text[at].chars().filter(|_| random.u8(..9) > 0).collect(),
                1 => format!("{}{}", " ".repeat(random.usize(..9)), other.trim()),
                2 => text[at].replace(' ', ["é", "(", "-", "\"", "{", "\\"][random.usize(..6)]),
                _ => String::new(),
            };
        }
        file.scripts[0].text = text.join("\n");
        let (is_read, problems) = (file.scripts[0].luau().is_ok(), PreparedLevel::check_scripts(&file.scripts));
        assert!(is_read == problems.is_empty(), "{problems:?}\n{}", file.scripts[0].text);
        whole += usize::from(is_read);
    }
    assert!(whole > 500, "{whole}");
}

//! Coming back after a death, and after quitting.

use crate::*;
use serde_json::json;
use std::path::Path;

/// It counts its own starts, and on `use` kills one guard, breaks things and dies.
const MAIN: &str = "function on_start(self) local kept, state = self.kept, game.state
        print(game.restored, kept.count, kept.friend and kept.friend.name, kept.where, state.items and state.items.gem, #world.find_all('Guard'), #world.find_all('Gem'))
        if game.restored then return end
        kept.count, kept.friend, kept.where, kept.code = 1, world.spawn('Barrel', vector.create(-9, 0, 0)), vector.one, print
        world.find('Character_Guard_0'):damage(999) world.find('Character_Guard_1'):damage(20) world.player:give('Missiles', 2)
    end
    function on_press(self, action) if action == 'use' then self.kept.count = 2 world.find('Guard'):damage(999) world.player:damage(999)
        elseif action == 'jump' then print(world.find('Guard').health, world.player:ammo('Missiles') < 4) end end";

fn course() -> Scene {
    let scene =
        Scene::yard().block("Screen", [0.0, 2.0, 30.0], [90.0, 4.0, 1.0]).locator("Checkpoint_A_0", [0.0, 1.0, 8.0]);
    let scene = (0..2).fold(scene, |it, index| {
        it.locator(&format!("Character_Guard_{index}"), [index as f32 * 3.0, 0.0, 45.0])
            .locator(&format!("Piece_Gem_{index}"), [0.0, 0.0, 4.0 + 9.0 * index as f32])
    });
    let scene = scene
        .locator("Objective_Reach_1", [0.0, 1.0, 3.0])
        .with(json!({"opens": "Door"}))
        .locator("Piece_Door_0", [9.0, 0.0, 0.0]);
    with_main(
        scene
            .locator("Objective_Collect_2", [9.0; 3])
            .with(json!({"target": "Gem"}))
            .locator("Objective_Reach_3", [0.0, 1.0, 22.0]),
    )
}

fn game() -> Level {
    level(&course(), &[("resources/Main.lua", MAIN)])
}

const FRESH: &str = "false\tnil\tnil\tnil\tnil\t2\t2";
const RESTORED: &str = "true\t1\tBarrel\t1, 1, 1\t1\t1\t1";

#[test]
fn three_seconds_after_a_death_all_is_as_it_was_at_the_checkpoint() {
    let input = [
        (0.0, r#""move": [0, 1]"#),
        (3.0, r#""tap": "use", "move": [0, 0]"#),
        (6.5, r#""tap": "jump""#),
        (8.0, r#""move": [0, 1]"#),
    ];
    let trace = play_with(game(), &timed(&input), 12.0, |_| {});
    assert_eq!(logs(&trace), [FRESH, RESTORED, "80\ttrue"]);
    let (back, saved_at) = (at(&trace, 6.2), at(&trace, time_of(&trace, "checkpoint").unwrap()));
    assert!((time_of(&trace, "restore").unwrap() - 6.0).abs() < 0.05 && at(&trace, 5.9)["player"]["mode"] == "dead");
    assert!(
        feet(back).distance(feet(saved_at)) < 0.1
            && back["player"]["health"] == 100.0
            && (body(back, "Barrel").x + 9.0).abs() < 0.05
    );
    assert!(
        body(at(&trace, 7.5), "Piece_Door_0").distance(Vec3::new(9.0, 2.85, 0.0)) < 0.01
            && events(&trace, "checkpoint").len() == 1
    );
    assert!(
        time_of(&trace, "won").is_some_and(|t| t > 10.0),
        "the first objective stayed done, and the gem that came back counted"
    );
}

#[test]
fn with_no_checkpoint_a_death_starts_the_level_again_and_a_fall_changes_nothing() {
    let trace = play_with(game(), r#"{"t": 1, "tap": "use"}"#, 5.0, |_| {});
    assert_eq!(logs(&trace), [FRESH, &FRESH.replace("false", "true")]);
    let scene = course().locator("Trigger_Kill_0", [0.0, 1.0, 17.0]);
    let trace = play_game(
        &scene,
        &[("resources/Main.lua", MAIN)],
        &timed(&[(0.0, r#""move": [0, 1]"#), (3.4, r#""move": [0, 0]"#)]),
        5.0,
    );
    assert!(logs(&trace) == [FRESH] && (6.0..9.0).contains(&feet(&trace[299]).z));
}

#[test]
fn a_checkpoint_in_the_air_restores_the_helicopter() {
    let scene = Scene::yard()
        .locator("Helicopter_Player_0", [2.5, 0.0, 0.0])
        .locator("Checkpoint_Sky_0", [0.0, 20.0, 0.0])
        .scaled([9.0, 1.0, 9.0]);
    let script = "function on_start() if not game.restored then wait(5) world.player:damage(999) end end";
    let trace = play_game(
        &with_main(scene),
        &[("resources/Main.lua", script)],
        &timed(&[(0.0, r#""tap": "use", "throttle": 1"#), (4.0, r#""throttle": 0"#)]),
        11.0,
    );
    assert!(trace[659]["player"]["mode"] == "fly" && (15.0..20.0).contains(&feet(&trace[659]).y), "{}", trace[659]);
}

/// Returns the trace and the warnings.
fn sitting(level: Level, file: &Path, input: &str, adjust: impl FnOnce(&mut SessionOptions)) -> (Vec<Value>, String) {
    let (mut options, trace) = (SessionOptions::default(), Buffer::default());
    (options.save, options.resumes, options.seconds) = (Some(file.to_owned()), file.exists(), Some(2.0));
    (options.driver, options.trace) =
        (Driver::InputFile(String::new(), input.into()), Some((String::new(), Box::new(trace.clone()) as _)));
    adjust(&mut options);
    let mut session = Session::new(PreparedLevel::new(level), options).unwrap();
    (0..120).for_each(|_| _ = session.tick(&Input::default()).unwrap());
    session.flush().unwrap();
    (trace.lines(), session.take_warnings().iter().map(ToString::to_string).collect())
}

#[test]
fn the_game_goes_on_after_quitting_and_a_recording_of_that_replays() {
    let folder = tempfile::tempdir().unwrap();
    let (file, replay) = (folder.path().join("deep/save.json"), folder.path().join("a.replay"));
    assert_eq!(sitting(game(), &file, FORWARD, |_| {}).1, "");
    let (trace, warnings) = sitting(game(), &file, "", |it| it.record = Some(replay.clone()));
    assert!(logs(&trace).last() == Some(&RESTORED) && feet(&trace[119]).z > 6.0 && warnings.is_empty());
    std::fs::remove_file(&file).unwrap();
    let replayed =
        sitting(game(), &file, "", |it| it.driver = Driver::Replay(String::new(), std::fs::read(&replay).unwrap()));
    assert!(replayed == (trace, String::new()) && !file.exists());
}

#[test]
fn a_later_level_is_saved_with_the_state_that_it_began_with() {
    let second = with_main(Scene::yard()).gltf();
    let script =
        "function on_start() print(game.level, game.state.gold) game.state.gold = (game.state.gold or 0) + 5 end";
    let files = [("levels/second.gltf", &*second), ("resources/Main.lua", script)];
    let first = || {
        level(
            &with_main(Scene::yard().locator("Trigger_Exit_0", [0.0, 1.0, 3.0]).with(json!({"level": "second"}))),
            &files,
        )
    };
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("save.json");
    assert_eq!(logs(&sitting(first(), &file, FORWARD, |_| {}).0), ["level\tnil", "second\t5"]);
    assert_eq!(logs(&sitting(first(), &file, "", |_| {}).0).last(), Some(&"second\t5"));
}

#[test]
fn a_save_that_is_damaged_newer_or_of_a_missing_level_says_so_and_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("save.json");
    sitting(game(), &file, FORWARD, |_| {});
    let whole = std::fs::read_to_string(&file).unwrap();
    let cases = [
        (whole[..whole.len() / 2].to_owned(), "is damaged"),
        ("\0".repeat(99), "is damaged"),
        (whole.replace("\"version\":", "\"version\":9"), "newer version"),
        (whole.replace("\"level\":\"level\"", "\"level\":\"gone\""), "`gone`"),
    ];
    for (number, (text, words)) in cases.into_iter().enumerate() {
        std::fs::write(&file, &text).unwrap();
        let (trace, warnings) = sitting(game(), &file, FORWARD, |_| {});
        assert!(warnings.contains(words) && warnings.contains("save.json") && feet(&trace[0]).z < 0.1, "{warnings}");
        assert_eq!(std::fs::read_to_string(file.with_extension(format!("kept-{}.json", number + 1))).unwrap(), text);
        assert_eq!(sitting(game(), &file, "", |_| {}).1, "", "the new game was saved");
    }
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..40 {
        let digits = whole.match_indices(|it: char| it.is_ascii_digit()).map(|it| it.0).skip(1).collect::<Vec<_>>();
        let at = random.choice(digits).unwrap();
        std::fs::write(
            &file,
            [&whole[..at], random.choice(["9e30", "-7", "0", "99999"]).unwrap(), &whole[at + 1..]].concat(),
        )
        .unwrap();
        assert!(feet(&sitting(game(), &file, "", |_| {}).0[119]).is_finite());
    }
}

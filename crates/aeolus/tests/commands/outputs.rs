//! No command replaces a file that is not its own.

use crate::*;
use std::collections::BTreeMap;
use std::path::PathBuf;

/// A game that a bot wins at once, among a designer's other files.
fn desk() -> tempfile::TempDir {
    let scene = Scene::yard().locator("Checkpoint_A_0", [0.0; 3]).locator("Objective_Reach_1", [0.0, 1.0, 4.0]);
    let folder = tempfile::tempdir().unwrap();
    write_files(
        folder.path(),
        [
            ("yard.gltf", &*scene.gltf()),
            ("Player.lua", "print('hi')"),
            ("Empty.lua", ""),
            ("walk.jsonl", r#"{"t": 0, "move": [0, 1]}"#),
            ("nothing.jsonl", ""),
            ("art.psd", "8BPS"),
            ("notes.json", r#"{"version": 1, "todo": []}"#),
            ("diary.aeolus", "Dear diary"),
        ],
    );
    folder
}

fn snapshot(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let of = |path: PathBuf| match std::fs::read(&path) {
        Ok(bytes) => [(path, bytes)].into(),
        Err(_) => snapshot(&path),
    };
    paths.flat_map(of).collect()
}

#[track_caller]
fn assert_refused(folder: &Path, arguments: &str, named: &str) {
    let before = snapshot(folder);
    let (status, _, told) = aeolus(folder, arguments);
    assert!(status == 1 && names_file(&told, &format!("{named}: ")) && !told.contains("hi\n"), "{arguments}: {told}");
    assert!(snapshot(folder) == before, "{arguments}");
}

const WRITERS: [&str; 5] = [
    "run yard.gltf --seconds 1 --trace",
    "run yard.gltf --seconds 1 --record",
    "run yard.gltf --seconds 1 --save",
    "pack yard.gltf -o",
    "walkthrough yard.gltf -o",
];

#[test]
fn neither_the_games_files_nor_a_strangers_are_replaced() {
    let folder = desk();
    for writer in WRITERS {
        for file in ["yard.gltf", "Player.lua", "./Empty.lua", "walk.jsonl", "art.psd", "notes.json", "diary.aeolus"] {
            assert_refused(folder.path(), &format!("{writer} {file}"), file);
        }
    }
}

#[test]
fn each_command_replaces_its_own_kind_and_an_empty_file_but_no_other_kind() {
    let folder = desk();
    for (index, writer) in WRITERS.iter().enumerate() {
        std::fs::write(folder.path().join(format!("out-{index}")), "").unwrap();
        for _ in 0..2 {
            let (status, _, told) = aeolus(folder.path(), &format!("{writer} out-{index}"));
            assert!(status == 0 && !told.contains("out-2:"), "{writer}: {told}");
        }
    }
    for (index, writer) in WRITERS.iter().enumerate() {
        for other in (0..WRITERS.len()).filter(|&other| other != index) {
            assert_refused(folder.path(), &format!("{writer} out-{other}"), &format!("out-{other}"));
        }
    }
}

#[test]
fn a_file_that_the_run_reads_or_writes_already_is_refused() {
    let folder = desk();
    assert_eq!(aeolus(folder.path(), "run yard.gltf --seconds 1 --record a.replay").0, 0);
    assert_eq!(aeolus(folder.path(), "pack yard.gltf").0, 0);
    std::fs::hard_link(folder.path().join("a.replay"), folder.path().join("link.replay")).unwrap();
    for (arguments, named) in [
        ("run yard.gltf --replay a.replay --record a.replay", "a.replay"),
        ("run yard.gltf --replay a.replay --record link.replay", "link.replay"),
        ("run yard.gltf --seconds 1 --input nothing.jsonl --trace ./nothing.jsonl", "nothing.jsonl"),
        ("run yard.gltf --seconds 1 --trace new --record ./new", "new"),
        ("pack yard.aeolus", "yard.aeolus"),
    ] {
        assert_refused(folder.path(), arguments, named);
    }
}

#[test]
fn a_playtest_replaces_only_its_own_report_and_replays() {
    for file in ["out/report.html", "out/report.json", "out/fell-1.replay"] {
        let folder = desk();
        write_files(folder.path(), [(file, r#"<!doctype html>{"findings": []}"#)]);
        assert_refused(folder.path(), "playtest yard.gltf --minutes 9999 --out out", file);
    }
    let folder = desk();
    write_files(folder.path(), [("out/mine.replay", "mine")]);
    for _ in 0..2 {
        assert!(aeolus(folder.path(), "playtest yard.gltf --minutes 0.2 --out out").2.contains("The report is"));
    }
}

#[cfg(unix)]
#[test]
fn a_device_is_written_to_and_a_link_stays_a_link() {
    let folder = desk();
    let (status, _, told) =
        aeolus(folder.path(), "run yard.gltf --seconds 1 --trace /dev/null --record /dev/null --save /dev/null");
    assert!(status == 0 && !told.contains("warning"), "{told}");

    write_files(folder.path(), [("cloud/save.json", "")]);
    std::os::unix::fs::symlink("cloud/save.json", folder.path().join("save.json")).unwrap();
    assert_eq!(aeolus(folder.path(), "run yard.gltf --seconds 1 --save save.json").0, 0);
    assert!(folder.path().join("save.json").is_symlink());
    assert!(std::fs::read_to_string(folder.path().join("cloud/save.json")).unwrap().contains("checkpoint"));
}

#[test]
fn a_killed_run_keeps_its_recording_and_leaves_nothing_else() {
    let folder = desk();
    let (before, replay) = (snapshot(folder.path()).len(), folder.path().join("a.replay"));
    let arguments = "run yard.gltf --seconds 9000000 --input walk.jsonl --record a.replay";
    let mut command = Command::new(env!("CARGO_BIN_EXE_aeolus"));
    command.args(arguments.split(' ')).current_dir(folder.path()).stderr(std::process::Stdio::null());
    let mut child = command.spawn().unwrap();
    let mut versions = std::collections::BTreeSet::new();
    while versions.len() < 3 && child.try_wait().unwrap().is_none() {
        versions.extend(std::fs::read(&replay));
        std::thread::yield_now();
    }
    child.kill().and_then(|()| child.wait()).unwrap();

    let (status, _, told) = aeolus(folder.path(), "run yard.gltf --replay a.replay");
    assert!(status == 0 && !told.contains("warning") && !told.contains("Simulated 0.00 s"), "{told}");
    // A kill may fall between the two calls that put a new version in place.
    assert!(snapshot(folder.path()).len() <= before + 2);
}

#[cfg(unix)]
#[test]
fn a_new_that_failed_can_be_tried_again() {
    let folder = tempfile::tempdir().unwrap();
    let mut limited = Command::new("sh");
    limited.args(["-c", "ulimit -f 16; exec \"$0\" new game", env!("CARGO_BIN_EXE_aeolus")]).current_dir(folder.path());
    assert!(!limited.output().unwrap().status.success() && folder.path().join("game").exists());
    assert_eq!((aeolus(folder.path(), "new game").0, aeolus(folder.path(), "new other").0), (0, 0));
    let [game, other] = ["game", "other"].map(|name| snapshot(&folder.path().join(name)));
    assert_eq!(game.len(), other.len());
    let id = |name: &str| aeolus_level::Game::open(&folder.path().join(name)).unwrap().identity().id.unwrap();
    assert_ne!(id("game"), id("other"));
    assert_refused(folder.path(), "new game", "game.xml");
}

#[test]
fn continuing_with_no_save_or_with_another_games_says_so() {
    let folder = desk();
    let run = |game: &str, flags: &str| {
        write_files(folder.path(), [("game.xml", format!("<game>{game}</game>"))]);
        aeolus(folder.path(), &format!("run yard.gltf --seconds 0.5 --continue{flags}")).2
    };
    assert!(run("", "").contains("there is no saved game") && run("", " --save s.json").contains("no saved game"));
    for (game, is_another) in [
        ("<title>One</title>", false),
        ("<title>One</title><id>one</id>", false),
        ("<title>One, the second edition</title><id>one</id>", false),
        ("<title>One</title><id>two</id>", true),
        ("<title>One</title>", true),
        ("<title>Two</title>", true),
    ] {
        // Going on from a checkpoint does not reach it again, so each run saves a new game first.
        assert_eq!(run(game, " --save s.json").contains("is of another game"), is_another, "{game}");
        aeolus(folder.path(), "run yard.gltf --seconds 0.5 --save s.json");
    }
    assert!(folder.path().join("s.kept-3.json").exists() && !folder.path().join("s.kept-4.json").exists());
}

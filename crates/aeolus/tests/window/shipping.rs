//! A game as its players get it.

use crate::*;
use std::path::PathBuf;

#[test]
fn a_program_with_a_pack_beside_it_plays_that_and_continues_from_its_save() {
    let _turn = take_turn();
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let script = "function on_start() print(if game.restored then 'restored' else 'fresh') end";
    let scene = Scene::yard().locator("Checkpoint_Here_0", [0.0; 3]).locator("Trigger_Tell_0", [9.0; 3]);
    write_files(
        folder.path(),
        [
            ("game/levels/a.gltf", &*scene.gltf()),
            ("game/resources/Tell.lua", script),
            ("game/game.xml", "<game><title>Trial</title></game>"),
        ],
    );
    let (program, log) = (folder.path().join("shipped"), folder.path().join("told.txt"));
    std::fs::hard_link(env!("CARGO_BIN_EXE_aeolus"), &program).unwrap();
    assert!(Command::new(&program).args(["pack", "game"]).current_dir(folder.path()).status().unwrap().success());
    std::fs::remove_dir_all(folder.path().join("game")).unwrap();
    let saves = folder.path().join("aeolus/saves");
    let save = saves.join(format!("trial-{:08x}.json", crc32fast::hash(b"trial")));
    for (run, (file, text)) in [(&save, "checkpoint"), (&log, "restored"), (&log, "restored")].into_iter().enumerate() {
        match run {
            // The game is the same under another name.
            1 => std::fs::rename(folder.path().join("game.aeolus"), folder.path().join("trial-1.1.aeolus")).unwrap(),
            // This is where a save of format 1 is.
            2 => std::fs::rename(&save, saves.join("trial-1.1.json")).unwrap(),
            _ => {}
        }
        // On the last run's display, its window may still be found.
        let (display, mut command) = (Display::start(), Command::new(&program));
        command
            .args(["--size", "480x270"])
            .envs([("XDG_DATA_HOME", folder.path()), ("XDG_CONFIG_HOME", folder.path())]);
        let _game = Running(
            command.env("DISPLAY", &display.name).stderr(std::fs::File::create(&log).unwrap()).spawn().unwrap(),
        );
        wait_for(file, text, |all| {
            display.xdotool("search --sync --name Aeolus windowfocus --sync key Return");
            all.contains(text).then_some(())
        });
    }
}

/// The program of a game that has been exported from `game` and unzipped, with a home beside it.
fn unzipped(folder: &Path, game: &str, name: &str) -> PathBuf {
    let output = aeolus(folder, &format!("export {game} --for linux -o game.zip")).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    zip::ZipArchive::new(std::fs::File::open(folder.join("game.zip")).unwrap()).unwrap().extract(folder).unwrap();
    folder.join(name).join(name)
}

fn start(program: &Path, home: &Path, arguments: &str) -> Command {
    let mut command = Command::new(program);
    command.args(arguments.split_whitespace()).current_dir(home).env_clear().env("HOME", home);
    command.env("PATH", std::env::var_os("PATH").unwrap());
    command
}

fn newest(folder: &Path, extension: &str) -> PathBuf {
    let files = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    files.filter(|path| path.extension().unwrap() == extension).max().unwrap()
}

#[test]
fn the_exported_demo_is_won_by_its_walkthrough_and_writes_nothing_in_its_folder() {
    let _turn = take_turn();
    let (folder, home) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let demo = concat!(env!("CARGO_MANIFEST_DIR"), "/../../games/demo");
    let program = unzipped(folder.path(), demo, "Meltemi");
    let listing = || std::fs::read_dir(program.parent().unwrap()).unwrap().count();
    let before = listing();
    let flags =
        format!("--offscreen --size 320x180 --input {demo}/walkthrough.jsonl --seconds 420 --screenshot end.png");
    let output = start(&program, home.path(), &flags).output().unwrap();
    assert!(output.status.success() && listing() == before, "{output:?}");
    let log = std::fs::read_to_string(newest(&home.path().join(".local/share/aeolus/logs/Meltemi"), "log")).unwrap();
    assert!(log.contains("The game was won") && !log.contains("warning"), "{log}");
}

#[test]
fn a_player_is_told_in_a_box_when_the_game_crashes_or_cannot_start_and_never_sees_a_warning() {
    let _turn = take_turn();
    let (display, folder) = (Display::of_size("640x480x24"), tempfile::tempdir().unwrap());
    let (home, scene) = (folder.path(), Scene::yard().locator("Partcle_fire_0", [0.0; 3]));
    write_files(home, [("game/levels/a.gltf", &*scene.gltf()), ("game/game.xml", "<title>Trial</title>")]);
    let (program, logs) = (unzipped(home, "game", "Trial"), home.join(".local/share/aeolus/logs/Trial"));

    let is_a_warning = |[r, g, b]: [i32; 3]| r > 200 && r > g + 15 && g > b + 50;
    let warning_share = |mut command: Command| {
        assert!(
            command.args("--offscreen --seconds 1 --screenshot a.png".split(' ')).output().unwrap().status.success()
        );
        share(&image::imageops::crop_imm(&picture(&home.join("a.png")), 0, 0, 1280, 100).to_image(), is_a_warning)
    };
    assert!(warning_share(aeolus(home, "play game")) > 0.002 && warning_share(start(&program, home, "")) == 0.0);

    let mut command = start(&program, home, "--size 480x270 --trace trace.jsonl");
    let mut game = Running(command.env("DISPLAY", &display.name).spawn().unwrap());
    wait_for_line(&home.join("trace.jsonl"), "a first frame", |_| true);
    display.xdotool("search --name ^Trial$ windowfocus --sync keydown w");
    let has_run = |line: &Value| line["player"]["position"][2].as_f64().unwrap() > 2.0;
    wait_for_line(&home.join("trace.jsonl"), "the player run", has_run);
    display.xdotool("keyup w");
    assert!(Command::new("pkill").args(["-KILL", "-P", &game.0.id().to_string()]).status().unwrap().success());
    let close_the_box = "search --sync --onlyvisible --class zenity windowfocus --sync key Return";
    display.xdotool(close_the_box);
    assert!(!game.succeeds());
    let log = std::fs::read_to_string(newest(&logs, "log")).unwrap();
    assert!(log.contains("did you mean `Particle`?") && log.contains("SIGKILL"), "{log}");
    let replayed = aeolus(home, "run game --trace - --replay").arg(newest(&logs, "replay")).output().unwrap().stdout;
    let shown = std::fs::read(home.join("trace.jsonl")).unwrap();
    assert!(replayed.starts_with(&shown), "the replay goes at least as far as the trace");

    let pack = program.with_extension("aeolus");
    let told = |arguments| String::from_utf8(start(&program, home, arguments).output().unwrap().stderr).unwrap();
    assert!(
        told("")
            .contains("error: there is no display to open a window on; start it from a desktop\nTrial cannot start")
    );
    std::fs::write(&pack, &std::fs::read(&pack).unwrap()[..999]).unwrap();
    assert!(told("--offscreen --seconds 1").contains("the pack is damaged"));
    std::fs::remove_file(pack).unwrap();
    let mut game = Running(start(&program, home, "").env("DISPLAY", &display.name).spawn().unwrap());
    display.xdotool(close_the_box);
    assert!(
        !game.succeeds() && std::fs::read_to_string(newest(&logs, "log")).unwrap().contains("unzip the whole archive")
    );
}

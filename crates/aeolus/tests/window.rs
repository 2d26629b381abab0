//! The real window, on a virtual display, with real keys.
#![cfg(target_os = "linux")]

use aeolus_testing::{Scene, write_files};
use image::RgbImage;
use serde_json::Value;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_secs(180);

/// A software renderer uses every core, so each test here holds this while it runs.
fn take_turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends its process even if the test fails.
struct Running(Child);

impl Running {
    fn succeeds(&mut self) -> bool {
        let deadline = Instant::now() + PATIENCE;
        while self.0.try_wait().unwrap().is_none() {
            assert!(Instant::now() < deadline, "it never ended");
            std::thread::sleep(Duration::from_millis(50));
        }
        self.0.wait().unwrap().success()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

struct Display {
    name: String,
    _server: Running,
}

impl Display {
    fn start() -> Self {
        Self::of_size("480x270x24")
    }

    fn of_size(size: &str) -> Self {
        let arguments = ["-displayfd", "1", "-screen", "0", size, "-nolisten", "tcp"];
        let mut server = Running(
            Command::new("Xvfb")
                .args(arguments)
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .expect("install xvfb"),
        );
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { name: format!(":{number}"), _server: server }
    }

    fn xdotool(&self, arguments: &str) {
        assert!(
            Command::new("xdotool")
                .args(arguments.split(' '))
                .env("DISPLAY", &self.name)
                .status()
                .expect("install xdotool")
                .success()
        );
    }
}

fn aeolus(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_aeolus"));
    command.args(arguments.split(' ')).current_dir(folder);
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env("XDG_CONFIG_HOME", folder.join(".config"));
    command
}

fn play(folder: &Path, arguments: &str) -> Command {
    aeolus(folder, &format!("play --size 480x270 {arguments}"))
}

/// Waits on the game and not on the clock, since a software renderer runs at any speed.
fn wait_for_line(trace: &Path, what: &str, is_wanted: impl Fn(&Value) -> bool) -> Value {
    wait_for(trace, what, |text| text.lines().filter_map(|line| serde_json::from_str(line).ok()).find(&is_wanted))
}

/// Until a whole frame has run since now. The trace is written at the end of a frame.
fn wait_for_frames(trace: &Path) {
    let mut length = std::fs::read(trace).unwrap().len();
    for _ in 0..3 {
        length = wait_for(trace, "another frame", |text| (text.len() > length).then_some(text.len()));
    }
}

fn wait_for<T>(file: &Path, what: &str, find: impl Fn(&str) -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        let text = std::fs::read_to_string(file).unwrap_or_default();
        if let Some(found) = find(&text) {
            return found;
        }
        assert!(Instant::now() < deadline, "never saw {what}; the file ends with {:?}", text.lines().last());
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// The share of the picture's pixels that pass `test`.
fn share(picture: &RgbImage, test: impl Fn([i32; 3]) -> bool) -> f32 {
    picture.pixels().filter(|pixel| test(pixel.0.map(i32::from))).count() as f32 / picture.pixels().len() as f32
}

fn picture(path: &Path) -> RgbImage {
    image::open(path).unwrap().into_rgb8()
}

/// Plays `level` with a key and the mouse, and returns the last picture.
fn drive(level: &Path) -> RgbImage {
    let (display, folder) = (Display::start(), tempfile::tempdir().unwrap());
    // A copy, since playing writes material files beside it.
    std::fs::copy(level, folder.path().join("level.fbx")).unwrap();
    let mut command = play(folder.path(), "level.fbx --seconds 20 --trace trace.jsonl --screenshot last.png");
    let mut game = Running(command.env("DISPLAY", &display.name).spawn().unwrap());
    let trace = folder.path().join("trace.jsonl");
    let start = wait_for_line(&trace, "a first frame", |_| true);
    let number = |line: &Value, who: &str, what: &str, axis: usize| line[who][what][axis].as_f64().unwrap();

    display.xdotool("search --name Aeolus windowfocus --sync mousemove 240 135 click 1 keydown w");
    wait_for_line(&trace, "the player run", |line| {
        number(line, "player", "position", 0) > number(&start, "player", "position", 0) + 0.5
    });
    display.xdotool("keyup w key space");
    wait_for_line(&trace, "a jump", |line| {
        line["events"].as_array().unwrap().iter().any(|event| event["type"] == "jump")
    });
    display.xdotool("mousemove_relative 60 0");
    wait_for_line(&trace, "the camera turn right", |line| number(line, "camera", "forward", 2) > 0.05);
    assert!(game.succeeds());
    assert!(folder.path().join("resources/materials/level.material.xml").is_file());
    picture(&folder.path().join("last.png"))
}

#[test]
#[ignore = "needs AEOLUS_FIXTURES"]
fn a_key_moves_the_player_through_a_real_export() {
    let _turn = take_turn();
    let picture = drive(&aeolus_testing::fixture("blender/yard.fbx"));
    let sky = share(&picture, |[r, _, b]| b > r + 25 && b > 170);
    let ground = share(&picture, |[r, g, b]| r > 110 && (r - g).abs() < 15 && (r - b).abs() < 25);
    let figure = share(&picture, |[r, g, b]| r > g + 50 && g > b + 20);
    assert!(sky > 0.1 && ground > 0.4 && figure > 0.002, "sky {sky}, ground {ground}, figure {figure}");
}

#[test]
fn an_edited_material_file_shows_in_an_offscreen_picture() {
    let _turn = take_turn();
    let folder = tempfile::tempdir().unwrap();
    write_files(
        folder.path(),
        [("a.gltf", Scene::yard().block("Wall", [0.0, 2.0, 4.0], [9.0, 4.0, 1.0]).scaled([-1.0, 1.0, 1.0]).gltf())],
    );
    let green_share = || {
        assert!(play(folder.path(), "a.gltf --offscreen --screenshot a.png --seconds 600").status().unwrap().success());
        share(&picture(&folder.path().join("a.png")), |[r, g, b]| g > r + 60 && g > b + 60)
    };
    assert_eq!(green_share(), 0.0);
    let file = folder.path().join("resources/materials/Wall.material.xml");
    std::fs::write(
        &file,
        std::fs::read_to_string(&file).unwrap().replace("</material>", "<color>#00ff00</color></material>"),
    )
    .unwrap();
    assert!(green_share() > 0.15);
}

#[test]
fn the_demo_traces_the_same_with_and_without_a_window() {
    let _turn = take_turn();
    let folder = tempfile::tempdir().unwrap();
    write_files(
        folder.path(),
        [("walk.jsonl", "{\"t\": 0, \"move\": [-0.4, 1]}\n{\"t\": 2, \"look\": [1, 0], \"tap\": \"jump\"}")],
    );
    assert!(
        play(folder.path(), "--offscreen --input walk.jsonl --seconds 6 --trace shown.jsonl")
            .status()
            .unwrap()
            .success()
    );
    let mut run = aeolus(folder.path(), "run --input walk.jsonl --seconds 6 --trace -");
    let unseen = run.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/../../games/demo")).output().unwrap().stdout;
    assert!(!unseen.is_empty() && unseen == std::fs::read(folder.path().join("shown.jsonl")).unwrap());
}

#[test]
fn a_machine_that_cannot_show_a_game_is_told_what_to_do() {
    let _turn = take_turn();
    let folder = tempfile::tempdir().unwrap();
    let dead_display = folder.path().join("no-such-display").display().to_string();
    for (arguments, variable, advice) in [
        ("--seconds 1", ("DISPLAY", ""), "--offscreen"),
        ("--seconds 1", ("WAYLAND_DISPLAY", &*dead_display), "--offscreen"),
        ("--seconds 1", ("DISPLAY", "no such display"), "the display cannot be opened"),
        ("--offscreen --seconds 1", ("VK_ICD_FILENAMES", "/nonexistent"), "mesa-vulkan-drivers"),
        ("gone.fbx", ("DISPLAY", ""), "gone.fbx"),
    ] {
        let output = play(folder.path(), arguments).env(variable.0, variable.1).output().unwrap();
        let messages = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(1) && messages.contains(advice) && !messages.contains("panicked"),
            "{variable:?}: {messages}"
        );
    }
}

#[test]
fn saves_show_in_the_window_and_a_recording_replays_without_it() {
    let _turn = take_turn();
    let (display, folder) = (Display::start(), tempfile::tempdir().unwrap());
    let script =
        |word: &str| format!("function on_press(self, action) print('{word} ' .. action) self.color = 'blue' end");
    let scene =
        Scene::yard().block("Wall", [0.0, 2.0, 9.0], [30.0, 4.0, 1.0]).with(serde_json::json!({"script": "Wall"}));
    write_files(
        folder.path(),
        [
            ("a.gltf", &*scene.gltf()),
            ("Wall.lua", &script("old")),
            ("game.xml", "<action Name='wave'><key>G</key></action>"),
        ],
    );
    let trace = folder.path().join("shown.jsonl");
    let says = |text: &'static str| {
        move |line: &Value| {
            line["events"].as_array().unwrap().iter().any(|event| event["text"] == text || event["type"] == text)
        }
    };
    let start = |arguments: &str| {
        _ = std::fs::remove_file(&trace);
        let game = Running(play(folder.path(), arguments).env("DISPLAY", &display.name).spawn().unwrap());
        wait_for_line(&trace, "a first frame", |_| true);
        display.xdotool("search --name Aeolus windowfocus --sync keydown w mousemove_relative 9 0 key g keyup w");
        wait_for_line(&trace, "the game's own action", says("old wave"));
        game
    };

    assert!(start("a.gltf --seconds 8 --trace shown.jsonl --record a.replay").succeeds());
    let replayed = aeolus(folder.path(), "run a.gltf --replay a.replay --trace -").output().unwrap();
    assert!(
        replayed.stdout == std::fs::read(&trace).unwrap()
            && !String::from_utf8_lossy(&replayed.stderr).contains("warning")
    );

    let mut game = start("a.gltf --seconds 20 --trace shown.jsonl --screenshot last.png");
    write_files(folder.path(), [("Wall.lua", "function on_press(")]);
    wait_for_line(&trace, "the broken save", says("error"));
    write_files(
        folder.path(),
        [("Wall.lua", script("new")), ("a.xml", "<level><sky>#f00</sky><horizon>#f00</horizon></level>".to_owned())],
    );
    wait_for_line(&trace, "the reload", says("reload"));
    display.xdotool("key g");
    wait_for_line(&trace, "the new script", says("new wave"));
    assert!(game.succeeds());
    let picture = picture(&folder.path().join("last.png"));
    assert!(
        share(&picture, |[r, g, b]| b > r + 60 && b > g + 60) > 0.05
            && share(&picture, |[r, g, b]| r > g + 150 && r > b + 150) > 0.02
    );
}

#[test]
fn keys_board_and_fly_the_helicopter_as_the_players_settings_say() {
    let _turn = take_turn();
    let (display, folder) = (Display::start(), tempfile::tempdir().unwrap());
    let settings = "<settings><action Name='throttle_up'><key>U</key></action><rumbel>0</rumbel></settings>";
    let scene = Scene::yard().locator("Helicopter_Player_0", [2.5, 0.0, 1.0]);
    write_files(folder.path(), [("a.gltf", &*scene.gltf()), (".config/aeolus/settings.xml", settings)]);
    let mut command = play(folder.path(), "a.gltf --seconds 15 --trace trace.jsonl --screenshot last.png");
    let mut game = Running(command.env("DISPLAY", &display.name).stderr(Stdio::piped()).spawn().unwrap());
    let trace = folder.path().join("trace.jsonl");
    let number = |line: &Value, what: &str, axis: usize| line["player"][what][axis].as_f64().unwrap();
    wait_for_line(&trace, "a first frame", |_| true);
    display.xdotool("search --name Aeolus windowfocus --sync mousemove 240 135 click 1 key e");
    wait_for_line(&trace, "the boarding", |line| line["player"]["mode"] == "fly");
    display.xdotool("keydown u keydown w keydown q mousedown 1");
    wait_for_line(&trace, "it climb, move, turn and fire at once", |line| {
        let fires = line["events"].as_array().unwrap().iter().any(|event| event["type"] == "fire");
        fires
            && number(line, "position", 1) > 3.0
            && number(line, "velocity", 0) > 3.0
            && number(line, "facing", 0) > 0.5
    });
    display.xdotool("keyup u keyup w keyup q mouseup 1");
    let messages = std::io::read_to_string(game.0.stderr.take().unwrap()).unwrap();
    assert!(game.succeeds() && messages.contains("did you mean `rumble`?"), "{messages}");
    assert_eq!(std::fs::read_to_string(folder.path().join(".config/aeolus/settings.xml")).unwrap(), settings);
    let paint = share(&picture(&folder.path().join("last.png")), |[r, g, b]| r > g + 50 && g > b + 20);
    assert!(paint > 0.004, "{paint}");
}

#[test]
fn a_key_that_is_rebound_in_the_menus_is_kept_after_a_restart() {
    let _turn = take_turn();
    let (display, folder) = (Display::start(), tempfile::tempdir().unwrap());
    write_files(
        folder.path(),
        [("levels/a.gltf", &*Scene::yard().gltf()), ("game.xml", "<game><title>Trial</title></game>")],
    );
    let (trace, settings) = (folder.path().join("trace.jsonl"), folder.path().join(".config/aeolus/settings.xml"));
    let start = |page: &str| {
        _ = std::fs::remove_file(&trace);
        let mut command = play(folder.path(), &format!(". --menu {page} --trace trace.jsonl"));
        let game = Running(command.env("DISPLAY", &display.name).spawn().unwrap());
        wait_for(&trace, "the game start", |_| trace.exists().then_some(()));
        display.xdotool("search --sync --name Trial windowfocus --sync");
        game
    };
    let saved = |text: &'static str| wait_for(&settings, text, |all| all.contains(text).then_some(()));
    let count = |kind: &str| std::fs::read_to_string(&trace).unwrap().matches(&format!("\"type\":\"{kind}\"")).count();

    let mut game = start("title");
    display.xdotool("key Down Return Down Return Down Down Down Down Return j");
    saved("<action Name=\"jump\"><key>J</key>");
    // To the sound page, where the mouse takes the first slider to its middle.
    display.xdotool("key Escape Down Return");
    wait_for(&settings, "the slider move", |all| {
        let has_moved = !all.contains("<volume>1<");
        if !has_moved {
            display.xdotool("mousemove 289 107 click 1");
        }
        has_moved.then_some(())
    });
    assert_eq!(std::fs::read_to_string(&trace).unwrap(), "", "the title holds the game");
    display.xdotool("key Escape Escape Down Return");
    assert!(game.succeeds());

    let mut game = start("none");
    wait_for_line(&trace, "a first frame", |_| true);
    display.xdotool("key space keydown w");
    wait_for_line(&trace, "the player run", |line| line["player"]["position"][2].as_f64().unwrap() > 3.0);
    assert_eq!(count("jump"), 0);
    display.xdotool("keyup w key j");
    wait_for(&trace, "a jump", |_| (count("jump") == 1).then_some(()));
    display.xdotool("key Escape Down Down Return");
    wait_for(&trace, "the level restart", |_| (count("level") == 1).then_some(()));
    display.xdotool("key Escape Up Return");
    assert!(game.succeeds());
}

#[test]
fn particles_and_a_scripts_overlay_are_drawn_in_their_own_colours() {
    let _turn = take_turn();
    let folder = tempfile::tempdir().unwrap();
    let script = "function on_start() hud.bar('a', 1, {x = 0, y = 0.5, size = 3, color = '#ff00ff'}) end";
    let scene = Scene::yard().locator("Particle_slime_0", [-1.5, 0.0, 2.0]).with(serde_json::json!({"script": "Main"}));
    let xml = "<particleSystem ID='slime' color='#00ff00' size='2'/>";
    write_files(folder.path(), [("a.gltf", &*scene.gltf()), ("a.xml", xml), ("Main.lua", script)]);
    let output = play(folder.path(), "a.gltf --offscreen --screenshot a.png").output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    let picture = picture(&folder.path().join("a.png"));
    let (slime, bar) = (
        share(&picture, |[r, g, b]| g > r + 80 && g > b + 80),
        share(&picture, |[r, g, b]| r > g + 200 && b > g + 200),
    );
    assert!(slime > 0.02 && bar > 0.01, "{slime} {bar}");
}

fn preview(folder: &Path, arguments: &str) -> Command {
    aeolus(folder, &format!("preview --size 960x540 {arguments}"))
}

fn workshop() -> Scene {
    let scene = Scene::yard().block("Crate", [0.0, 6.0, 8.0], [4.0; 3]).with(serde_json::json!({"mass": 2}));
    scene.locator("Trigger_Gate_0", [-7.0, 2.0, 8.0]).scaled([2.0; 3])
}

#[test]
fn a_preview_colours_bodies_outlines_triggers_warns_of_a_mass_and_lets_it_fall() {
    let _turn = take_turn();
    let folder = tempfile::tempdir().unwrap();
    write_files(folder.path(), [("a.gltf", workshop().gltf())]);
    let look = |more: &str| {
        let output =
            preview(folder.path(), &format!("a.gltf --offscreen --screenshot a.png --from=0,4,-9 --at=0,4,8 {more}"))
                .output()
                .unwrap();
        assert!(
            output.status.success()
                && String::from_utf8_lossy(&output.stderr)
                    .contains("`Crate`: its `mass` of 2 kg makes it lighter than air"),
            "{output:?}"
        );
        image::imageops::crop_imm(&picture(&folder.path().join("a.png")), 280, 0, 680, 400).to_image()
    };
    let is_dynamic = |[r, g, b]: [i32; 3]| r > g + 40 && g > b + 40;
    let top_half =
        |picture: &RgbImage| share(&image::imageops::crop_imm(picture, 0, 0, 680, 250).to_image(), is_dynamic);
    let (still, fallen) = (look("--seconds 0"), look("--seconds 3 --layers bodies"));
    assert!(top_half(&still) > 0.05 && top_half(&fallen) < 0.005 && share(&fallen, is_dynamic) > 0.04);
    let trigger = |picture: &RgbImage| share(picture, |[r, g, b]| r > 200 && g > r - 45 && g > b + 90);
    assert!(trigger(&still) > 0.002 && trigger(&fallen) < 0.0005, "{} {}", trigger(&still), trigger(&fallen));
}

#[test]
fn a_preview_reloads_and_is_played_from_where_it_looks() {
    let _turn = take_turn();
    let (display, folder) = (Display::of_size("960x540x24"), tempfile::tempdir().unwrap());
    let script = "function on_start() wait(0.2) print(`playing at {math.round(world.player.position.x)}`) end";
    write_files(folder.path(), [("a.gltf", &*workshop().gltf()), ("Gate.lua", script)]);
    let log = folder.path().join("told.txt");
    let mut command = preview(folder.path(), "a.gltf --from=20,9,0 --at=20,0,9");
    let _game =
        Running(command.env("DISPLAY", &display.name).stderr(std::fs::File::create(&log).unwrap()).spawn().unwrap());
    let told = |text: &'static str| wait_for(&log, text, |all| all.contains(text).then(|| all.to_owned()));
    told("lighter than air");
    write_files(folder.path(), [("a.gltf", workshop().locator("Partcle_fire_0", [0.0; 3]).gltf())]);
    assert!(!told("Reloaded").contains("playing"));
    display.xdotool("search --name Aeolus windowfocus --sync key p");
    told("playing at 20");
    display.xdotool("key Escape");
    wait_for(&log, "a game from the start", |all| {
        // It does nothing until the preview is back.
        display.xdotool("key F5");
        all.contains("playing at 0").then_some(())
    });
}

#[test]
fn a_slider_changes_the_game_in_its_replay_too_and_is_saved_as_xml() {
    let _turn = take_turn();
    let (display, folder) = (Display::start(), tempfile::tempdir().unwrap());
    write_files(folder.path(), [("a.gltf", Scene::yard().gltf())]);
    let (trace, file) = (folder.path().join("trace.jsonl"), folder.path().join("resources/tuning.xml"));
    let game = Running(
        play(folder.path(), "a.gltf --trace trace.jsonl --record a.replay")
            .env("DISPLAY", &display.name)
            .spawn()
            .unwrap(),
    );
    let is_fast = |line: &Value| line["player"]["velocity"][2].as_f64().unwrap() > 9.0;
    wait_for_line(&trace, "a first frame", |_| true);
    display.xdotool("search --name Aeolus windowfocus --sync key F2");
    wait_for_frames(&trace);
    wait_for(&file, "the file", |text| {
        // A slider moves only if the button is down in some frame.
        for step in ["mousemove 92 247", "mousedown 1", "mouseup 1", "mousemove 52 205", "click 1"] {
            display.xdotool(step);
            wait_for_frames(&trace);
        }
        text.contains("<speed>").then_some(())
    });
    display.xdotool("keydown w");
    wait_for_line(&trace, "a fast run", is_fast);
    display.xdotool("keyup w");
    wait_for_frames(&trace);
    drop(game);
    let runs_fast = |arguments: &str| {
        let trace = aeolus(folder.path(), &format!("run a.gltf --trace - {arguments}")).output().unwrap().stdout;
        String::from_utf8(trace).unwrap().lines().any(|line| is_fast(&serde_json::from_str(line).unwrap()))
    };
    write_files(folder.path(), [("walk.jsonl", "{\"t\": 0, \"move\": [0, 1]}")]);
    assert!(runs_fast("--input walk.jsonl --seconds 2"));
    std::fs::remove_file(file).unwrap();
    assert!(runs_fast("--replay a.replay") && !runs_fast("--input walk.jsonl --seconds 2"));
}

#[test]
fn a_screenshot_replaces_only_a_screenshot_that_the_game_does_not_show() {
    let _turn = take_turn();
    let folder = tempfile::tempdir().unwrap();
    write_files(folder.path(), [("a.gltf", Scene::yard().gltf())]);
    image::RgbImage::new(4, 4).save(folder.path().join("art.png")).unwrap();
    let is_taken = |file: &str| {
        let arguments = format!("play a.gltf --offscreen --size 64x64 --seconds 0.1 --screenshot {file}");
        aeolus(folder.path(), &arguments).output().unwrap().status.success()
    };
    assert!(["shot.png", "shot.png", "shot.jpg", "shot.jpg"].into_iter().all(is_taken));
    assert!(["shot.png", "shot.jpg"].iter().all(|file| image::open(folder.path().join(file)).unwrap().width() == 64));
    write_files(folder.path(), [("Player.lua", "hud.image('last', 'shot.png')")]);
    assert!(!["art.png", "a.gltf", "shot.png"].into_iter().any(is_taken));
    assert_eq!(image::open(folder.path().join("art.png")).unwrap().width(), 4);
}

#[test]
fn a_program_with_a_pack_beside_it_plays_that_and_continues_from_its_save() {
    let _turn = take_turn();
    let (display, folder) = (Display::start(), tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap());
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
        let mut command = Command::new(&program);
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

//! Playing a designer's own files.

use crate::*;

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
fn leaving_the_window_pauses_and_a_save_from_there_shows_at_once() {
    let _turn = take_turn();
    let (display, folder) = (Display::start(), tempfile::tempdir().unwrap());
    write_files(folder.path(), [("a.gltf", &*Scene::yard().gltf()), ("Player.lua", "")]);
    let trace = folder.path().join("trace.jsonl");
    let _game =
        Running(play(folder.path(), "a.gltf --trace trace.jsonl").env("DISPLAY", &display.name).spawn().unwrap());
    wait_for_line(&trace, "a first frame", |_| true);
    display.xdotool("search --name Aeolus windowfocus --sync");
    wait_for_frames(&trace);
    display.xdotool("search --maxdepth 0 --name .* windowfocus");
    wait_for(&trace, "the game stand still", |before| {
        std::thread::sleep(Duration::from_secs(2));
        (std::fs::read(&trace).unwrap().len() == before.len()).then_some(())
    });
    write_files(folder.path(), [("Player.lua", "function on_tick() print('new') end")]);
    wait_for(&trace, "the new script", |all| all.contains("\"new\"").then_some(()));
}

#[test]
fn the_menu_names_keys_by_the_keyboards_layout_before_any_is_pressed() {
    let _turn = take_turn();
    let folder = tempfile::tempdir().unwrap();
    write_files(folder.path(), [("a.gltf", Scene::yard().gltf())]);
    let look = |layout: &str, [forward, left, cover]: [&str; 3]| {
        let display = Display::start();
        assert!(Command::new("setxkbmap").arg(layout).env("DISPLAY", &display.name).status().unwrap().success());
        let keys = [("move_forward", forward), ("move_left", left), ("cover", cover)];
        let settings = keys.map(|(action, key)| format!("<action Name='{action}' key='{key}'/>")).concat();
        write_files(folder.path(), [(".config/aeolus/settings.xml", settings)]);
        let mut command = play(folder.path(), "a.gltf --menu bindings --seconds 0.2 --screenshot a.png");
        assert!(command.env("DISPLAY", &display.name).status().unwrap().success());
        image::imageops::crop_imm(&picture(&folder.path().join("a.png")), 120, 50, 240, 170).to_image()
    };
    let french = look("fr", ["W", "A", "Q"]);
    assert!(french == look("us", ["Z", "Q", "A"]) && french != look("us", ["W", "A", "Q"]));
}

//! The preview and the sliders.

use crate::*;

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

//! The commands that need no window: their output, and their exit status.

mod adventure;
mod demo;
mod export;
mod forged_packs;
mod formats;
mod new;
mod online;
mod outputs;
mod pack;
mod pack_contents;
mod paths;
mod playtest;
mod translate;

use aeolus_testing::{Scene, write_files};
use serde_json::{Value, json};
use std::path::Path;
use std::process::Command;

/// The exit status, standard output and standard error.
fn aeolus(folder: &Path, arguments: &str) -> (i32, String, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_aeolus"))
        .args(arguments.split(' '))
        .current_dir(folder)
        .env("XDG_CONFIG_HOME", folder)
        .output()
        .unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

/// With either kind of slash.
fn names_file(message: &str, path: &str) -> bool {
    message.replace('\\', "/").contains(path)
}

fn folder_with_level() -> tempfile::TempDir {
    let scene = Scene::yard()
        .block("Crate.001", [7.0, 0.5, 8.0], [1.0; 3])
        .with(json!({"mass": 5}))
        .locator("Partcle_fire_0", [0.0; 3]);
    let folder = tempfile::tempdir().unwrap();
    write_files(
        folder.path(),
        [("yard.gltf", &*scene.gltf()), ("walk.jsonl", r#"{"t": 0, "move": [0, 1]}"#), ("empty.fbx", "")],
    );
    folder
}

#[test]
fn check_reports_as_json_or_for_a_designer_and_writes_nothing() {
    let folder = folder_with_level();
    let (status, out, _) = aeolus(folder.path(), "check yard.gltf --json");
    let report: Value = serde_json::from_str(&out).unwrap();
    assert_eq!(
        (status, &report["triangles"], &report["bounds"]),
        (0, &json!(24), &json!([[-50.0, -1.0, -50.0], [50.0, 1.0, 50.0]]))
    );
    let crate_ = json!({"name": "Crate.001", "kind": "mesh", "id": null, "position": [7.0, 0.5, 8.0], "facing": [0.0, 0.0, 1.0],
        "bounds": [[6.5, 0.0, 7.5], [7.5, 1.0, 8.5]], "body": "dynamic", "mass": 5.0, "properties": {"mass": 5.0}});
    assert_eq!(report["objects"][2], crate_);
    let problem = json!({"severity": "warning", "object": "Partcle_fire_0", "file": "yard.gltf", "line": null,
        "message": "unknown kind `Partcle`; did you mean `Particle`?"});
    assert_eq!(report["problems"], json!([problem]));
    let heights: Vec<&Value> = report["cover"].as_array().unwrap().iter().map(|span| &span["height"]).collect();
    assert_eq!(heights, ["low"; 4]);

    let (status, out, messages) = aeolus(folder.path(), "check yard.gltf");
    assert!(
        status == 0 && out.contains("Crate.001 5 kg") && messages.contains("did you mean `Particle`?"),
        "{out}{messages}"
    );
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 3);
}

#[test]
fn check_lists_the_ledges_of_a_game_that_climbs() {
    let folder = tempfile::tempdir().unwrap();
    let scene = Scene::yard().block("Shed", [0.0, 1.5, 6.0], [4.0, 3.0, 2.0]);
    std::fs::write(folder.path().join("yard.gltf"), scene.gltf()).unwrap();
    let report = || serde_json::from_str::<Value>(&aeolus(folder.path(), "check yard.gltf --json").1).unwrap();
    assert_eq!(report().get("ledges"), None);
    std::fs::write(folder.path().join("yard.xml"), "<character Name='Player' climbs='true'/>").unwrap();
    let report = report();
    let is_near = |end: &Value| end[1] == 3.0 && (end[2].as_f64().unwrap() - 5.0).abs() < 0.02;
    let front = report["ledges"].as_array().unwrap().iter().find(|it| is_near(&it["from"]) && is_near(&it["to"]));
    let [from_x, to_x] = ["from", "to"].map(|end| front.unwrap()[end][0].as_f64().unwrap());
    assert!(((from_x - to_x).abs() - 4.0).abs() < 0.05 && front.unwrap()["normal"][2] == -1.0, "{front:?}");
    assert!(aeolus(folder.path(), "check yard.gltf").1.contains("Ledges"));
}

#[test]
fn run_plays_an_input_file_and_writes_a_trace() {
    let folder = folder_with_level();
    let (status, ..) =
        aeolus(folder.path(), "run yard.gltf --seconds 2 --fps 30 --spawn=-3,0,1 --input walk.jsonl --trace out.jsonl");
    let trace = std::fs::read_to_string(folder.path().join("out.jsonl")).unwrap();
    let last: Value = serde_json::from_str(trace.lines().last().unwrap()).unwrap();
    assert_eq!(
        (status, trace.lines().count(), &last["t"], &last["player"]["position"][0]),
        (0, 60, &json!(2.0), &json!(-3.0))
    );
    assert!(last["player"]["position"][2].as_f64().unwrap() > 10.0 && last["bodies"]["Crate.001"].is_array());
}

#[test]
fn check_lists_a_skeletons_roles_and_run_traces_its_joints_with_no_change_to_play() {
    let folder = folder_with_level();
    let hero = include_bytes!("../../../aeolus_level/defaults/models/Hero.glb");
    write_files(folder.path(), [("Ranger.glb", &hero[..]), ("a.xml", b"<player model='Ranger'/>")]);
    let report: Value = serde_json::from_str(&aeolus(folder.path(), "check yard.gltf --json").1).unwrap();
    let [skeleton] = &report["skeletons"].as_array().unwrap()[..] else { panic!("{}", report["skeletons"]) };
    let hand = skeleton["roles"]["left_hand"].as_str().unwrap();
    assert_eq!(skeleton["model"], "Ranger");
    assert!(aeolus(folder.path(), "check yard.gltf").1.contains(&format!("left_hand = {hand}")));

    let [plain, mut jointed] = ["", " --joints"].map(|flag| {
        let (_, trace, _) =
            aeolus(folder.path(), &format!("run yard.gltf --seconds 1 --input walk.jsonl --trace -{flag}"));
        trace.lines().map(|line| serde_json::from_str(line).unwrap()).collect::<Vec<Value>>()
    });
    for line in &mut jointed {
        let joints = line["player"].as_object_mut().unwrap().remove("joints").unwrap();
        let from_feet = |role: &str, axis: usize| {
            joints[role][axis].as_f64().unwrap() - line["player"]["position"][axis].as_f64().unwrap()
        };
        assert!(
            from_feet("head", 1) > 1.2 && from_feet("left_foot", 1) < 0.7 && from_feet("hips", 2).abs() < 0.3,
            "{joints}"
        );
    }
    assert!(plain.len() == 60 && plain == jointed);
}

#[test]
fn a_bad_file_is_status_1_and_bad_usage_is_2() {
    let folder = folder_with_level();
    for (arguments, expected_status, named) in [
        ("check gone.fbx", 1, "gone.fbx"),
        ("run empty.fbx --seconds 1 --trace walk.jsonl", 1, "empty.fbx"),
        ("run yard.gltf --seconds 1 --input gone.jsonl", 1, "gone.jsonl"),
        ("run yard.gltf --seconds 1 --trace no/such/folder", 1, "no/such/folder"),
        ("run yard.gltf", 2, "--seconds"),
        ("run yard.gltf --seconds nan", 2, "--seconds"),
        ("run yard.gltf --seconds 1 --fps 0", 2, "--fps"),
        ("run yard.gltf --seconds 1 --spawn=1,2", 2, "--spawn"),
    ] {
        let (status, out, messages) = aeolus(folder.path(), arguments);
        assert!(
            status == expected_status && out.is_empty() && messages.contains(named),
            "{arguments}: {status} {messages}"
        );
    }
    assert!(
        std::fs::read_to_string(folder.path().join("walk.jsonl")).unwrap().contains("move"),
        "a failed run overwrites nothing"
    );
    let (status, out, _) = aeolus(folder.path(), "check empty.fbx --json");
    assert_eq!(
        (status, &serde_json::from_str::<Value>(&out).unwrap()["problems"][0]["severity"]),
        (1, &json!("error"))
    );
}

#[test]
fn the_games_have_no_problem() {
    for game in ["demo", "examples", "outpost"] {
        let (status, _, messages) = aeolus(Path::new(env!("CARGO_MANIFEST_DIR")), &format!("check ../../games/{game}"));
        assert_eq!((status, &*messages), (0, "No problems.\n"));
    }
}

#[test]
fn check_compiles_every_script_and_run_fails_on_a_script_error() {
    let folder = folder_with_level();
    for broken in ["\nif then", "\n-- A note\0\nprint(1)"] {
        write_files(folder.path(), [("resources/unused.lua", broken)]);
        let (status, _, messages) = aeolus(folder.path(), "check yard.gltf");
        assert!(status == 1 && messages.contains("error: resources/unused.lua:2: "), "{messages}");
    }

    write_files(
        folder.path(),
        [("resources/unused.lua", ""), ("Player.lua", "print('hi')\nfunction on_tick() error('no') end")],
    );
    let (status, _, messages) = aeolus(folder.path(), "run yard.gltf --seconds 1");
    assert!(
        status == 1 && messages.contains("hi\n") && messages.matches("error: Player.lua:2: no").count() == 1,
        "{messages}"
    );
}

#[test]
fn check_finds_a_fault_in_a_later_level() {
    let folder = tempfile::tempdir().unwrap();
    write_files(
        folder.path(),
        [("levels/one.gltf", &*Scene::yard().gltf()), ("levels/two.fbx", ""), ("game.xml", "<level>one</level>")],
    );
    let (status, _, messages) = aeolus(folder.path(), "check .");
    assert!(status == 1 && messages.contains("levels/two.fbx: the file is empty"), "{messages}");
}

#[test]
#[cfg(target_os = "linux")]
fn settings_are_saved_and_a_broken_file_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let (run, file) = (|arguments| aeolus(folder.path(), arguments), folder.path().join("aeolus/settings.xml"));
    let row = |name: &str| {
        let listing = run("settings").1;
        listing.lines().find(|line| line.starts_with(name)).unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
    };
    assert!(row("jump") == "jump Space A" && !file.exists());
    assert!(run("settings Invert_Y on").0 == 0 && run("settings jump --key j,ctrl").0 == 0);
    assert!(run("settings jump --button r2").2.contains("RT is also `fire`"));
    assert_eq!([row("invert_y"), row("jump")], ["invert_y true", "jump J, Control RT"]);
    for (wrong, fix) in [
        ("settings rumble 7", "from 0 to 1"),
        ("settings rumbel 1", "did you mean `rumble`?"),
        ("settings jump --key Spcae", "did you mean `Space`?"),
        ("settings jump J", "`--key`"),
        ("settings rumble", "its value"),
    ] {
        let (status, _, messages) = run(wrong);
        assert!(status == 2 && messages.contains(fix), "{wrong}: {messages}");
    }

    let broken = "<settings>\n<rumble>0.5</settings>";
    std::fs::write(&file, broken).unwrap();
    assert!(run("settings").2.contains("settings.xml:2: `<rumble>` is never closed") && row("rumble") == "rumble 1");
    assert!(run("settings rumble 0,25").2.contains("kept as") && row("rumble") == "rumble 0.25");
    assert_eq!(std::fs::read_to_string(file.with_extension("kept-1.xml")).unwrap(), broken);
    assert!(run("settings --reset").0 == 0 && row("rumble") == "rumble 1");
}

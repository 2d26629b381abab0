//! `aeolus pack`.

use crate::*;

const WALK: &str = "{\"t\": 0, \"move\": [0.2, 1]}\n{\"t\": 2, \"press\": \"fire\", \"look\": [0.3, 0]}\n{\"t\": 4, \"tap\": \"jump\"}";

fn ours(path: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// Fails unless the pack of a game, with nothing beside it, checks and plays as the game does.
#[track_caller]
fn assert_plays_the_same(game: &Path, flags: &str) -> tempfile::TempDir {
    let (folder, game) = (tempfile::tempdir().unwrap(), game.to_str().unwrap());
    write_files(folder.path(), [("walk.jsonl", WALK)]);
    let run = |arguments: String| Some(aeolus(folder.path(), &arguments)).map(|it| (it.0, it.1)).unwrap();
    assert_eq!(run(format!("pack {game}{flags} -o game.bin")).0, 0, "{game}");
    let loose = run(format!("run {game}{flags} --seconds 8 --input walk.jsonl --record a.replay --trace -"));
    assert!(loose.0 == 0 && loose == run("run game.bin --seconds 8 --input walk.jsonl --trace -".to_owned()), "{game}");
    assert!(run(format!("check {game}{flags} --json")) == run("check game.bin --json".to_owned()), "{game}");
    assert!(!aeolus(folder.path(), "run game.bin --replay a.replay").2.contains("record it again"), "{game}");
    folder
}

#[test]
fn a_pack_plays_bit_for_bit_as_its_folder_does() {
    let games = ["games/outpost", "games/examples", "games/template/game", "games/examples/levels/effects.glb"];
    for game in games.into_iter().chain(["crates/aeolus_level/tests/exports/scene.fbx"]) {
        assert_plays_the_same(&ours(game), "");
    }
    assert_plays_the_same(&ours("crates/aeolus_level/tests/exports/scene.obj"), " --scale 2");
}

#[test]
fn so_does_the_demo_through_all_its_levels_to_the_win() {
    let (demo, folder) = (ours("games/demo"), assert_plays_the_same(&ours("games/demo"), ""));
    let flags = format!("--seconds 420 --fps 2 --trace - --input {}", demo.join("walkthrough.jsonl").display());
    let [loose, packed] =
        [&demo, Path::new("game.bin")].map(|it| aeolus(folder.path(), &format!("run {} {flags}", it.display())));
    assert!(loose == packed && packed.1.contains(r#""type":"won""#), "{}", packed.2);
}

#[test]
#[ignore = "needs AEOLUS_FIXTURES"]
fn so_do_real_exports_with_textures() {
    for game in ["town/town_model.gltf", "fbx/blender_293_embedded_textures_7400_binary.fbx", "blender/yard.fbx"] {
        assert_plays_the_same(&aeolus_testing::fixture(game), "");
    }
}

#[test]
fn a_pack_holds_what_scripts_spawn_and_later_levels_but_not_the_designers_other_files() {
    let (source, script) = (
        tempfile::tempdir().unwrap(),
        "function on_start() wait(1) print(world.spawn('Prop', vector.one).name) game.load_level('next') end",
    );
    let (first, prop) = (
        Scene::yard().locator("Main", [0.0; 3]).with(json!({"script": "Main"})),
        Scene::default().block("Prop", [0.0; 3], [1.0; 3]),
    );
    let files = [
        ("first.gltf", first.gltf()),
        ("next.gltf", Scene::yard().gltf()),
        ("Prop.gltf", prop.gltf()),
        ("Main.lua", script.to_owned()),
    ];
    write_files(
        source.path(),
        files.into_iter().chain([("passport.png", "SECRET".to_owned()), ("resources/diary.txt", "SECRET".to_owned())]),
    );
    let folder = assert_plays_the_same(&source.path().join("first.gltf"), "");
    let (trace, bytes) = (
        aeolus(folder.path(), "run game.bin --seconds 2 --trace -").1,
        std::fs::read(folder.path().join("game.bin")).unwrap(),
    );
    assert!(
        trace.contains(r#""text":"Prop""#)
            && trace.contains(r#""name":"next""#)
            && !bytes.windows(6).any(|it| it == b"SECRET")
    );
}

#[test]
fn a_game_with_errors_is_refused_and_no_file_is_harmed() {
    let folder = folder_with_level();
    assert_eq!(aeolus(folder.path(), "pack yard.gltf").0, 0);
    let read = |name: &str| std::fs::read(folder.path().join(name)).unwrap();
    let (pack, level) = (read("yard.aeolus"), read("yard.gltf"));
    assert!(aeolus(folder.path(), "pack yard.gltf -o yard.gltf").0 == 1 && read("yard.gltf") == level);
    write_files(folder.path(), [("Broken.lua", "function (")]);
    let (status, _, told) = aeolus(folder.path(), "pack yard.gltf");
    assert!(status == 1 && told.contains("Broken.lua") && read("yard.aeolus") == pack, "{told}");
}

#[test]
fn a_damaged_or_a_newer_pack_is_refused_with_the_reason() {
    let folder = folder_with_level();
    aeolus(folder.path(), "pack yard.gltf");
    let whole = std::fs::read(folder.path().join("yard.aeolus")).unwrap();
    let changed = |at: usize| {
        whole.iter().enumerate().map(|(index, byte)| byte ^ if index == at { 2 } else { 0 }).collect::<Vec<u8>>()
    };
    let flips = (12..whole.len()).step_by(whole.len() / 12).map(|at| (changed(at), "damaged"));
    let cuts = [0, 5, 15, whole.len() / 2, whole.len() - 1].map(|length| (whole[..length].to_vec(), "damaged"));
    for (bytes, reason) in flips.chain(cuts).chain([
        ([&whole[..11], &[200], &whole[12..]].concat(), "newer version"),
        ([&whole[..], b"\n"].concat(), "checksum"),
    ]) {
        write_files(folder.path(), [("bad.aeolus", bytes)]);
        let (status, _, told) = aeolus(folder.path(), "run bad.aeolus --seconds 1");
        assert!(status == 1 && told.contains("bad.aeolus") && told.contains(reason), "{told}");
    }
}

#[test]
fn a_pack_reads_nothing_that_lies_beside_it() {
    let (folder, scene) = (tempfile::tempdir().unwrap(), Scene::yard().locator("Trigger_Late_0", [0.0; 3]));
    write_files(folder.path(), [("a.gltf", scene.gltf())]);
    aeolus(folder.path(), "pack a.gltf");
    write_files(folder.path(), [("Late.lua", "print('outside')"), ("resources/Late.lua", "print('outside')")]);
    assert!(aeolus(folder.path(), "run a.gltf --seconds 1").2.contains("outside"));
    assert!(!aeolus(folder.path(), "run a.aeolus --seconds 1").2.contains("outside"));
}

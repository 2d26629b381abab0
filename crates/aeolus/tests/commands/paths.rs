//! A game in a folder with spaces and other scripts in its name, given as each system's users write a path.

use crate::*;
use aeolus_level::{Game, LoadOptions};
use aeolus_sim::{Event, Input, PreparedLevel, Session, SessionOptions};
use std::path::{MAIN_SEPARATOR, PathBuf};
use std::time::{Duration, Instant};

fn game() -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let (home, scene) = (folder.path().join("Mes jeux é 游戏"), Scene::yard().locator("Checkpoint_Here_0", [0.0; 3]));
    let files = [
        ("Levels/Île.gltf", &*scene.locator("Trigger_Tür_0", [9.0; 3]).gltf()),
        ("Resources/Türen/Tür.lua", "function on_start() print(if game.restored then 'restored' else 'grüß') end\r\n"),
    ];
    write_files(&home, files);
    (folder, home)
}

#[test]
fn every_way_to_write_the_path_checks_packs_saves_and_goes_on() {
    let (folder, home) = game();
    let whole = home.display().to_string();
    let run = |arguments: &[&str]| {
        let output =
            Command::new(env!("CARGO_BIN_EXE_aeolus")).args(arguments).current_dir(folder.path()).output().unwrap();
        let told = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{arguments:?}: {told}");
        told
    };
    let ways = [
        whole.clone(),
        whole.replace('\\', "/"),
        format!("{whole}{MAIN_SEPARATOR}"),
        home.canonicalize().unwrap().display().to_string(),
        [".", "Mes jeux é 游戏", "Levels", "Île.gltf"].join(std::path::MAIN_SEPARATOR_STR),
    ];
    for (index, path) in ways.iter().enumerate() {
        let [pack, save] =
            ["aeolus", "json"].map(|kind| home.join("sortie ü").join(format!("{index}.{kind}")).display().to_string());
        assert!(run(&["check", path]).contains("No problems"), "{path}");
        run(&["pack", path, "-o", &pack]);
        assert!(run(&["run", path, "--seconds", "1", "--save", &save]).contains("grüß"), "{path}");
        assert!(run(&["run", &pack, "--seconds", "1", "--save", &save, "--continue"]).contains("restored"), "{path}");
    }
}

#[test]
fn a_script_that_is_saved_there_reloads() {
    let ((_folder, home), mut options) = (game(), SessionOptions::default());
    options.reloads = true;
    let level = Game::open(&home).unwrap().load_first_level(&LoadOptions::default()).unwrap();
    let (mut session, deadline) =
        (Session::new(PreparedLevel::new(level), options).unwrap(), Instant::now() + Duration::from_secs(60));
    write_files(&home, [("Resources/Türen/Tür.lua", "print('neu')")]);
    while !session.tick(&Input::default()).unwrap().contains(&Event::Log { text: "neu".to_owned() }) {
        assert!(Instant::now() < deadline);
        std::thread::sleep(Duration::from_millis(10));
    }
}

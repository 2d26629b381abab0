//! `aeolus new`.

use crate::*;

#[test]
fn a_new_game_has_its_source_and_types_and_is_sound() {
    let folder = tempfile::tempdir().unwrap();
    let name = if cfg!(windows) { "R&D" } else { "R&D<1>" };
    assert_eq!(aeolus(folder.path(), &format!("new {name}")).0, 0);
    let game = folder.path().join(name);
    assert!(
        ["source/start.blend", "types/aeolus.d.luau", ".luaurc", ".vscode/settings.json"]
            .iter()
            .all(|it| game.join(it).is_file())
    );
    let (status, out, _) = aeolus(&game, "check . --json");
    assert_eq!((status, &serde_json::from_str::<Value>(&out).unwrap()["problems"]), (0, &json!([])));
    assert!(aeolus(&game, "check .").1.contains(name));
    assert_eq!(aeolus(&game, "playtest . --minutes 3").0, 0);
}

#[test]
fn nothing_is_written_if_any_file_is_in_the_way() {
    for taken in ["game/game.xml", "game/levels", "game/types/aeolus.d.luau", "game"] {
        let folder = tempfile::tempdir().unwrap();
        write_files(folder.path(), [(taken, "mine")]);
        let (status, _, told) = aeolus(folder.path(), "new game");
        assert!(status == 1 && names_file(&told, taken) && !folder.path().join("game/README.md").exists(), "{told}");
        assert_eq!(std::fs::read_to_string(folder.path().join(taken)).unwrap(), "mine");
    }
    let folder = tempfile::tempdir().unwrap();
    write_files(folder.path(), [("notes.txt", "mine")]);
    assert!(aeolus(folder.path(), "new .").0 == 0 && folder.path().join("notes.txt").exists());
}

#[test]
fn each_kind_of_game_starts_with_a_title_and_an_id_of_its_own() {
    let folder = tempfile::tempdir().unwrap();
    for kind in ["adventure", "arena"] {
        assert_eq!(aeolus(folder.path(), &format!("new my-{kind} --kind {kind}")).0, 0);
        let game = folder.path().join(format!("my-{kind}"));
        let xml = std::fs::read_to_string(game.join("game.xml")).unwrap();
        assert!(
            xml.contains(&format!("<title>my-{kind}</title>"))
                && xml.matches("<id>").count() == 1
                && !xml.contains("<id>aeolus.")
        );
        assert!(
            game.join(".luaurc").is_file()
                && !game.join("walkthrough.jsonl").exists()
                && !game.join("levels/start.glb").exists()
        );
        let (status, _, said) = aeolus(&game, "run . --seconds 1");
        assert!(status == 0 && said.starts_with("Simulated"), "{said}");
    }
}

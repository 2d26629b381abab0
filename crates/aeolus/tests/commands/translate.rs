//! Listing a game's texts, translating them, and shipping them.

use crate::*;
use aeolus_level::{Game, LoadOptions};

const YARN: &str =
    "title: Keeper\n---\nKeeper: The gate is shut for the night.\n-> Pay {1 + 1} coins.\n-> Leave.\n===\n";
const SCRIPT: &str = r#"local GREETINGS = { "Good day to you" }
function on_start(self)
	print("not for players")
	self.prompt = "ring"
	hud.of(world.player).text("some id", `Wave {1} of {#GREETINGS}`, { label = "Boss" })
	hud.text("a", "Score: " .. tostring(3) .. " points")
	hud.text("b", string.format("%d%% done", 5))
	sound.say(game.plural(5, "{0} gem left", "{0} gems left"))
end"#;

fn game() -> tempfile::TempDir {
    let scene = Scene::yard()
        .locator("Character_Keeper_0", [0.0, 0.0, 1.5])
        .locator("Main", [9.0, 0.0, 0.0])
        .with(json!({"script": "Main"}));
    let later = Scene::yard().locator("Objective_Reach_0", [0.0, 0.0, 9.0]).with(json!({"text": "Find the \"well\""}));
    let xml = "<game><title>Night</title><level>a</level><character Name='Keeper' talk='Keeper'/><item Name='Coin' label='Old coin'/></game>";
    let (folder, levels) = (tempfile::tempdir().unwrap(), [scene.gltf(), later.gltf()]);
    let files = [
        ("g/game.xml", xml),
        ("g/levels/a.gltf", &levels[0]),
        ("g/levels/b.gltf", &levels[1]),
        ("g/resources/a.yarn", YARN),
        ("g/resources/Main.luau", SCRIPT),
    ];
    write_files(folder.path(), files.into_iter().chain([("use.jsonl", r#"{"t": 0.2, "tap": "use"}"#)]));
    folder
}

fn edit(path: &Path, from: &str, to: &str) {
    let text = std::fs::read_to_string(path).unwrap();
    assert!(text.contains(from), "{from} is not in {text}");
    std::fs::write(path, text.replace(from, to)).unwrap();
}

fn fill(path: &Path, text: &str, words: &str) {
    edit(path, &format!("msgid \"{text}\"\nmsgstr \"\""), &format!("msgid \"{text}\"\nmsgstr \"{words}\""));
}

#[test]
fn every_text_of_every_level_is_listed_and_nothing_else() {
    let (status, out, _) = aeolus(game().path(), "translate g");
    let texts: Vec<&str> = out.lines().map(|line| line.split_once(": ").unwrap().1).collect();
    let of_scripts =
        ["Good day to you", "ring", "Wave {0} of {1}", "Boss", "Score: {0} points", "{0}% done", "{0} gem left"];
    let first = ["Night", "Old coin", "Keeper", "The gate is shut for the night.", "Pay {0} coins.", "Leave."];
    assert_eq!((status, texts), (0, [&first[..], &of_scripts, &["Find the \"well\""]].concat()));
    assert!(out.contains("resources/a.yarn:4: Pay"));
}

#[test]
fn an_update_loses_no_translation_and_check_lists_what_is_missing() {
    let folder = game();
    let (po, yarn) = (folder.path().join("g/resources/languages/de.po"), folder.path().join("g/resources/a.yarn"));
    assert!(aeolus(folder.path(), "translate g de").2.contains("de.po: 14 texts to translate"));
    fill(&po, "Leave.", "Gehen.");
    fill(&po, "The gate is shut for the night.", "Das Tor ist zu.");
    edit(&po, "#: resources/a.yarn:5", "# Curt.\n#: resources/a.yarn:5");
    let (status, _, said) = aeolus(folder.path(), "check g");
    assert!(
        status == 0
            && said.matches("has no translation").count() == 12
            && said.contains("a.yarn:4")
            && !said.contains("Leave."),
        "{said}"
    );

    std::fs::write(&yarn, YARN.replace("-> Leave.\n", "").replace("the night", "this night")).unwrap();
    assert!(aeolus(folder.path(), "translate g").2.contains("13 texts"));
    let text = std::fs::read_to_string(&po).unwrap();
    assert!(
        text.contains("#~ msgstr \"Gehen.\"")
            && text.contains("#, fuzzy\nmsgid \"The gate is shut for this night.\"\nmsgstr \"Das Tor ist zu.\""),
        "{text}"
    );
    std::fs::write(&yarn, YARN).unwrap();
    assert!(aeolus(folder.path(), "translate g").2.contains("12 texts"));
    let text = std::fs::read_to_string(&po).unwrap();
    assert!(text.contains("# Curt.\n#: resources/a.yarn:5\nmsgid \"Leave.\"\nmsgstr \"Gehen.\""), "{text}");
    aeolus(folder.path(), "translate g de");
    assert_eq!(std::fs::read_to_string(&po).unwrap(), text);

    edit(&po, "msgstr \"Gehen.\"", "Gehen.");
    let broken = std::fs::read(&po).unwrap();
    for command in ["translate g fr", "check g"] {
        let (status, _, said) = aeolus(folder.path(), command);
        assert!(status == 1 && said.contains("de.po:") && said.contains("write each entry as"), "{said}");
    }
    assert!(std::fs::read(&po).unwrap() == broken && !po.with_file_name("fr.po").exists());
    assert_eq!(aeolus(folder.path(), "translate g ../x").0, 2);
}

#[test]
fn a_pack_speaks_the_language_with_its_plurals_and_its_recordings() {
    let folder = game();
    let po = folder.path().join("g/resources/languages/ru.po");
    aeolus(folder.path(), "translate g ru");
    fill(&po, "Pay {0} coins.", "Монет: {0}.");
    fill(&po, "The gate is shut for the night.", "Закрыто.");
    fill(&po, "Settings", "Настройки");
    edit(
        &po,
        "msgstr[0] \"\"\nmsgstr[1] \"\"\nmsgstr[2] \"\"",
        "msgstr[0] \"{0} камень\"\nmsgstr[1] \"{0} камня\"\nmsgstr[2] \"{0} камней\"",
    );
    let name = "say_the_gate_is_shut_for_the_night.ru";
    let report: Value = serde_json::from_str(&aeolus(folder.path(), "check g --json --language ru").1).unwrap();
    assert_eq!(report["unvoiced"], json!([{"name": name, "text": "Закрыто."}]));
    let sound = concat!(env!("CARGO_MANIFEST_DIR"), "/../aeolus_level/defaults/voice/jump.ogg");
    std::fs::copy(sound, folder.path().join(format!("g/resources/{name}.ogg"))).unwrap();
    assert_eq!(aeolus(folder.path(), "pack g -o g.aeolus").0, 0);

    let run =
        |flags: &str| aeolus(folder.path(), &format!("run g.aeolus --input use.jsonl --seconds 5 --trace -{flags}"));
    let trace = run(" --language ru-RU").1;
    assert!(
        [r#""text":"Закрыто.""#, r#""options":["Монет: 2.","Leave."]"#, r#""text":"5 камней""#]
            .iter()
            .all(|it| trace.contains(it))
    );
    assert!(
        run("").1.contains("5 gems left") && run(" --language xx").2.contains("write one of de, en, es, fr, ja, ru")
    );
    aeolus(folder.path(), "settings language ru");
    assert_eq!(run("").1, trace);

    let level = Game::open(&folder.path().join("g.aeolus")).unwrap().load_first_level(&LoadOptions::default()).unwrap();
    let russian = level.translation("ru");
    let texts = ["1 gem left", "21 gems left", "3 gems left", "Settings  3/4", "Quit"];
    assert_eq!(texts.map(|it| russian.text(it)), ["1 камень", "21 камень", "3 камня", "Настройки  3/4", "Quit"]);
    assert!(level.sound_in(name.trim_end_matches(".ru"), "ru").unwrap().files[0].ends_with(".ru.ogg"));
}

#[test]
fn the_label_of_one_who_is_only_spawned_is_listed() {
    let (folder, scene) = (tempfile::tempdir().unwrap(), Scene::yard().gltf());
    let xml = "<game><players>2</players><character Name='Chief' label='The chief' team='player'/></game>";
    write_files(folder.path(), [("game.xml", xml), ("levels/a.gltf", &scene)]);
    assert_eq!(aeolus(folder.path(), "translate .").1, "game.xml:1: The chief\n");
}

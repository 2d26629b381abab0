//! A conversation and its items, with real keys and a real mouse.

use crate::*;
use serde_json::json;

const YARN: &str = "title: Bell\n---\n<<give Potion>>\n-> One\n-> Two\n    Second.\n-> Three\n    Third.\n-> Four\n    Fourth.\n<<jump Bell>>\n===";

#[test]
fn options_are_chosen_with_the_arrows_a_digit_and_the_mouse_in_the_players_language() {
    let _turn = take_turn();
    let (display, folder) = (Display::start(), tempfile::tempdir().unwrap());
    let scene = Scene::yard().locator("Trigger_Spot_0", [0.0, 1.0, 0.0]).with(json!({"talk": "Bell"})).gltf();
    let (yarn, german) =
        (YARN.replace("-> One\n", "-> One\n    <<stop>>\n"), "msgid \"Third.\"\nmsgstr \"Drittens.\"\n");
    let xml = "<item Name='Potion' label='Draught' heals='10'/>";
    write_files(folder.path(), [("a.gltf", &*scene), ("a.yarn", &yarn), ("a.xml", xml), ("de.po", german)]);
    let mut command = play(folder.path(), "a.gltf --trace trace.jsonl");
    let _game = Running(
        command
            .env("DISPLAY", &display.name)
            .env("LANG", "de_DE.UTF-8")
            .env_remove("LC_ALL")
            .env_remove("LANGUAGE")
            .spawn()
            .unwrap(),
    );
    let trace = folder.path().join("trace.jsonl");
    let steps = [
        ("key Down", "key Return", "Second."),
        ("key 3", "key Shift_L", "Drittens."),
        ("mousemove 240 238", "click 1", "Fourth."),
    ];
    for (asked, (first, second, line)) in (1..).zip(steps) {
        wait_for(&trace, "a choice", |text| (text.matches(r#""type":"choice""#).count() == asked).then_some(()));
        display.xdotool("search --name Aeolus windowfocus --sync");
        for keys in [first, second] {
            wait_for_frames(&trace);
            display.xdotool(keys);
        }
        wait_for(&trace, line, |text| text.contains(line).then_some(()));
    }
}

//! Two windows that play together, on loopback.

use crate::*;
use std::fs::File;

#[test]
fn two_windows_meet_in_the_lobby_talk_and_play_and_a_menu_pauses_nobody() {
    let _turn = take_turn();
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("game/game.xml", "<game><players>2</players></game>".to_owned()),
        ("game/levels/yard.gltf", Scene::yard().gltf()),
    ];
    write_files(folder.path(), files);
    let file = |name: &str| folder.path().join(name);
    let open = |name: &str, arguments: &str| {
        let (display, mut command) =
            (Display::start(), play(folder.path(), &format!("game --name {name} --trace {name}.trace {arguments}")));
        command.env("DISPLAY", &display.name).env("XDG_DATA_HOME", folder.path());
        (Running(command.stderr(File::create(file(&format!("{name}.log"))).unwrap()).spawn().unwrap()), display)
    };
    let hear =
        |name: &str, text: &str| wait_for(&file(&format!("{name}.log")), text, |all| all.contains(text).then_some(()));
    let (mut host, hosts) = open("North", "--host=127.0.0.1:0 --invite invitation --players 2");
    let invitation = wait_for(&file("invitation"), "an invitation", |text| Some(text.strip_suffix('\n')?.to_owned()));
    let (_guest, guests) = open("South", &format!("--join {invitation}"));
    hear("North", "South joined.");
    let (hosted, joined) = (file("North.trace"), file("South.trace"));
    wait_for_line(&joined, "the game", |line| line["t"].as_f64() > Some(1.0));

    guests.xdotool("search --name Aeolus windowfocus --sync mousemove 240 135 click 1 key t");
    wait_for_frames(&joined);
    guests.xdotool("type --delay 60 wwww<3");
    guests.xdotool("key Return");
    hear("North", "<South> wwww<3");
    let ahead_m = |line: &Value, player: usize| line["players"][player]["position"][2].as_f64().unwrap_or(0.0);
    let trace = std::fs::read_to_string(&hosted).unwrap();
    let places: Vec<f64> =
        trace.lines().filter_map(|line| serde_json::from_str(line).ok()).map(|line| ahead_m(&line, 1)).collect();
    assert!(places.iter().skip(5).all(|it| (it - places[5]).abs() < 0.01), "typing moves nobody");

    hosts.xdotool("search --name Aeolus windowfocus --sync key Escape");
    wait_for_frames(&hosted);
    guests.xdotool("keydown w");
    let running = wait_for_line(&hosted, "the guest run", |line| ahead_m(line, 1) > places[5] + 2.0);
    guests.xdotool("keyup w");
    let same = wait_for_line(&joined, "that frame", |line| line["t"] == running["t"]);
    assert!(same["players"] == running["players"] && ahead_m(&same, 0).abs() < 0.01);

    hosts.xdotool("key Up");
    wait_for_frames(&hosted);
    hosts.xdotool("key Return");
    hear("South", "the host left");
    assert!(host.0.try_wait().unwrap().is_none(), "it is back at its title");
}

//! Separate programs that play together, over real sockets on loopback.

use crate::*;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_secs(90);

fn game() -> tempfile::TempDir {
    let scene = Scene::yard().locator("Character_Guard_0", [3.0, 0.0, 30.0]).block("Crate", [0.0, 0.5, 4.0], [1.0; 3]);
    let (folder, scene) = (tempfile::tempdir().unwrap(), scene.with(json!({"mass": 5})).gltf());
    let files = [
        ("game/game.xml", "<game><title>Yard</title><players>4</players></game>"),
        ("game/levels/yard.gltf", &scene),
        ("other/game.xml", "<game><title>Yard</title><players>4</players><player speed='9'/></game>"),
        ("other/levels/yard.gltf", &scene),
        ("ahead.jsonl", r#"{"t": 0, "move": [0, 0.5]}"#),
        ("left.jsonl", "{\"t\": 0, \"move\": [-0.5, 0]}\n{\"t\": 2, \"tap\": \"jump\"}"),
    ];
    write_files(folder.path(), files);
    folder
}

/// What it says goes to `NAME.log`, and its trace to `NAME.trace`.
struct Machine<'a> {
    folder: &'a Path,
    name: &'a str,
    process: Child,
}

fn wait_for<T>(what: &str, mut find: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = find() {
            return found;
        }
        assert!(began.elapsed() < PATIENCE, "never saw {what}");
        std::thread::sleep(Duration::from_millis(30));
    }
}

impl<'a> Machine<'a> {
    fn start(folder: &'a Path, name: &'a str, arguments: &[&str]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_aeolus"));
        command.arg("run").args(arguments).args(["--name", name, "--trace", &format!("{name}.trace")]);
        command.current_dir(folder).env("XDG_CONFIG_HOME", folder).env("XDG_DATA_HOME", folder).stdout(Stdio::null());
        let process =
            command.stderr(std::fs::File::create(folder.join(format!("{name}.log"))).unwrap()).spawn().unwrap();
        Self { folder, name, process }
    }

    /// With its invitation.
    fn host(folder: &'a Path, arguments: &str) -> (Self, String) {
        let arguments = format!("game --host=127.0.0.1:0 --invite invitation {arguments}");
        let host = Self::start(folder, "host", &arguments.split(' ').collect::<Vec<_>>());
        let line = wait_for("an invitation", || {
            std::fs::read_to_string(folder.join("invitation")).ok().filter(|it| it.ends_with('\n'))
        });
        (host, line.trim().to_owned())
    }

    fn join(folder: &'a Path, name: &'a str, invitation: &str, arguments: &str) -> Self {
        Self::start(folder, name, &arguments.split(' ').chain(["--join", invitation]).collect::<Vec<_>>())
    }

    fn read(&self, kind: &str) -> String {
        std::fs::read_to_string(self.folder.join(format!("{}.{kind}", self.name))).unwrap_or_default()
    }

    fn wait_for(&self, kind: &str, text: &str) {
        wait_for(text, || self.read(kind).contains(text).then_some(()));
    }

    /// The exit status, and what it said.
    fn end(&mut self) -> (i32, String) {
        (wait_for("its end", || self.process.try_wait().unwrap()).code().unwrap(), self.read("log"))
    }

    /// Each line's players and events.
    fn seen(&self) -> Vec<[Value; 2]> {
        let lines = self.read("trace");
        let lines = lines.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
        lines.map(|line| ["players", "events"].map(|key| line[key].clone())).collect()
    }
}

impl Drop for Machine<'_> {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

#[test]
fn each_input_drives_its_own_player_and_a_folder_and_its_pack_trace_the_same() {
    let folder = game();
    assert_eq!(aeolus(folder.path(), "pack game -o game.aeolus").0, 0);
    let (mut host, invitation) = Machine::host(folder.path(), "--players 3 --local 2 --input ahead.jsonl --seconds 4");
    let (began, pasted) = (Instant::now(), format!("Join me: \"{}\n{}\".", &invitation[..40], &invitation[40..]));
    let mut guest = Machine::join(folder.path(), "guest", &pasted, "game.aeolus --input left.jsonl --seconds 4");
    let ends = [host.end(), guest.end()];
    assert!(ends.iter().all(|it| it.0 == 0) && began.elapsed().as_secs_f64() >= 4.0, "{ends:?}");
    assert!(host.seen() == guest.seen() && host.seen().len() == 240);
    let [first, last] = [0, 239].map(|line| host.seen()[line][0].clone());
    let gone = |player: usize, axis: usize| {
        last[player]["position"][axis].as_f64().unwrap() - first[player]["position"][axis].as_f64().unwrap()
    };
    assert!(gone(0, 2) > 2.0 && gone(2, 0) > 2.0 && gone(2, 2).abs() < gone(2, 0), "{first} {last}");
    let replay = "aeolus/replays/last-game-player-3.replay";
    if cfg!(target_os = "linux") {
        assert_eq!(aeolus(folder.path(), &format!("run game --replay {replay} --trace again.trace")).0, 0);
        assert!(std::fs::read_to_string(folder.path().join("again.trace")).unwrap() == guest.read("trace"));
        let (status, _, said) = aeolus(folder.path(), &format!("compare {replay} {replay}"));
        assert!(status == 1 && said.contains("holds no state to compare"), "{said}");
    }
}

#[test]
fn one_is_killed_one_joins_late_and_all_are_told_when_the_host_leaves() {
    let folder = game();
    let (mut host, invitation) = Machine::host(folder.path(), "--players 2 --seconds 20 --invulnerable");
    let doomed = Machine::join(folder.path(), "doomed", &invitation, "game --input left.jsonl");
    host.wait_for("trace", r#""type":"jump""#);
    let mut refused = Machine::join(folder.path(), "third", &invitation, "game");
    assert!(refused.end().0 == 1 && refused.read("log").contains("the game is full"));
    drop(doomed);
    host.wait_for("log", "doomed no longer answers");
    let mut late = Machine::join(folder.path(), "late", &invitation, "game --input ahead.jsonl");
    let ((_, said), (status, heard)) = (host.end(), late.end());
    assert!(status == 0 && heard.contains("the host left") && heard.contains("The replay is kept"), "{said}{heard}");
    assert!(host.seen() == late.seen() && host.seen().len() == 1200);
    assert!([r#""type":"quit""#, r#""type":"join""#].iter().all(|it| late.read("trace").contains(it)));
}

#[test]
fn another_version_an_old_invitation_and_noise_are_refused() {
    let folder = game();
    let port = std::net::UdpSocket::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let flag = format!("--host={port}");
    let earlier = Machine::start(folder.path(), "earlier", &["game", &flag, "--invite", "old"]);
    earlier.wait_for("log", "Send this invitation");
    let (status, _, said) = aeolus(folder.path(), &format!("run game {flag}"));
    assert!(status == 1 && said.contains("cannot be listened on"), "{said}");
    drop(earlier);
    let host = Machine::start(folder.path(), "host", &["game", &flag, "--invite", "new", "--local", "0"]);
    host.wait_for("log", "Send this invitation");
    let [old, new] = ["old", "new"].map(|file| std::fs::read_to_string(folder.path().join(file)).unwrap());
    let socket = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
    (0..=255).for_each(|byte| _ = socket.send_to(&vec![byte; 9 * usize::from(byte)], port));
    let cases = [
        ("a", &*old, "game", "ask for a new invitation"),
        ("b", &new, "other", "the level `yard`"),
        ("c", &new[..50], "game", "cut off"),
    ];
    for (name, invitation, game, reason) in cases {
        let (status, said) = Machine::join(folder.path(), name, invitation, game).end();
        assert!(status == 1 && said.contains(reason), "{said}");
    }
    assert_eq!(Machine::join(folder.path(), "guest", &new, "game --seconds 1").end().0, 0);
    assert_eq!(host.read("log").matches("joined").count(), 1);
}

#[test]
#[cfg(unix)]
fn a_stopped_program_holds_nobody_up_and_catches_up() {
    let folder = game();
    let (mut host, invitation) = Machine::host(folder.path(), "--players 2 --seconds 9 --invulnerable");
    let mut guest = Machine::join(folder.path(), "guest", &invitation, "game --input left.jsonl --seconds 9");
    let signal = |name: &str| {
        assert!(Command::new("kill").args([name, &guest.process.id().to_string()]).status().unwrap().success())
    };
    host.wait_for("trace", r#""t":0.5"#);
    signal("-STOP");
    host.wait_for("trace", r#""t":5.0"#);
    signal("-CONT");
    assert_eq!([host.end().0, guest.end().0], [0, 0]);
    assert!(host.seen() == guest.seen() && !host.read("trace").contains(r#""type":"quit""#));
}

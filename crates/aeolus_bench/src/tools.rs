//! An hour of playtest beside an hour of `aeolus run`, and loading a pack beside loading its folder.

use crate::levels::game;
use crate::timing::milliseconds;
use aeolus_testing::{Restless, fixture};
use std::path::Path;
use std::process::Stdio;
use std::time::Instant;

const ROUNDS: usize = 3;
const LOADS: usize = 15;

/// The processor time that child processes have used, in seconds. It needs Linux.
fn children_s() -> f64 {
    let stat = std::fs::read_to_string("/proc/self/stat").unwrap();
    stat.rsplit(')')
        .next()
        .unwrap()
        .split_whitespace()
        .skip(13)
        .take(2)
        .map(|ticks| ticks.parse::<f64>().unwrap() / 100.0)
        .sum()
}

/// The processor time and the time on the clock.
fn time(folder: &Path, arguments: &[&str]) -> [f64; 2] {
    let (used_s, start, mut command) = (children_s(), Instant::now(), crate::aeolus());
    let threads = arguments.iter().skip_while(|it| **it != "--threads").nth(1).unwrap_or(&"2");
    command
        .args(arguments)
        .env("RAYON_NUM_THREADS", threads)
        .current_dir(folder)
        .stderr(Stdio::null())
        .status()
        .unwrap();
    [children_s() - used_s, start.elapsed().as_secs_f64()]
}

fn restless_hour() -> String {
    let mut player = Restless::new(1);
    let line = |tick: u32| {
        player.tick(-0.25);
        let sprint = if player.sprints { "press" } else { "release" };
        let jump = if player.jumps { ", \"tap\": \"jump\"" } else { "" };
        let fields = format!(
            "\"move\": {:?}, \"look\": {:?}, \"{sprint}\": \"sprint\"{jump}",
            player.move_stick, player.look_stick
        );
        (f64::from(tick) / 60.0, fields)
    };
    let mut lines: Vec<(f64, String)> = (0..3600 * 60).map(line).collect();
    lines.dedup_by(|next, last| next.1 == last.1);
    lines.iter().map(|(t, fields)| format!("{{\"t\": {t}, {fields}}}\n")).collect()
}

pub fn playtest() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    std::fs::write(folder.join("restless.jsonl"), restless_hour()).unwrap();
    let dungeon = fixture("levels/dungeon.obj");
    let dungeon = dungeon.to_str().unwrap();
    let outpost = game("outpost");
    let commands: [(&str, &[&str]); 5] = [
        ("run, standing still", &["run", dungeon, "--seconds", "3600"]),
        ("run, restless", &["run", dungeon, "--seconds", "3600", "--input", "restless.jsonl"]),
        (
            "the same on the outpost",
            &["run", outpost.to_str().unwrap(), "--seconds", "3600", "--input", "restless.jsonl"],
        ),
        ("playtest, one thread", &["playtest", dungeon, "--minutes", "60", "--threads", "1"]),
        ("playtest, two threads", &["playtest", dungeon, "--minutes", "60", "--threads", "2"]),
    ];
    let mut fastest = [[f64::MAX; 2]; 5];
    for (best, (_, arguments)) in (0..ROUNDS).flat_map(|_| commands.iter().enumerate()) {
        let times = time(folder, arguments);
        fastest[best] = [0, 1].map(|kind| fastest[best][kind].min(times[kind]));
    }
    println!("An hour on dungeon.obj | processor, s | clock, s");
    commands
        .iter()
        .zip(fastest)
        .for_each(|(command, [used_s, clock_s])| println!("{} | {used_s:.2} | {clock_s:.2}", command.0));
}

pub fn packs() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let (pack, load) = (folder.join("game.aeolus"), |path: &Path| milliseconds(|| crate::loading::ours(path)));
    println!("Loading | folder, ms | pack, ms | times faster");
    for game in [game("demo"), game("outpost"), fixture("blender/yard.fbx"), fixture("levels/dungeon.obj")] {
        time(folder, &["pack", game.to_str().unwrap(), "-o", "game.aeolus"]);
        let [loose, packed] =
            (0..LOADS).fold([f64::MAX; 2], |best, _| [best[0].min(load(&game)), best[1].min(load(&pack))]);
        println!("{} | {loose:.1} | {packed:.1} | {:.1}", game.file_name().unwrap().display(), loose / packed);
    }
}

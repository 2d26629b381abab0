//! Aeolus beside its peers. `scripts/bench` runs all of these, or those that it is given by name.
#![allow(clippy::disallowed_methods, reason = "nothing here affects play")]

mod camera;
mod climb;
mod cover;
mod crowd;
mod demo;
mod duels;
mod edits;
mod figures;
mod film;
mod frame;
mod guards;
mod heap;
mod levels;
mod loading;
mod mover;
mod objects;
mod peers;
mod players;
mod projectiles;
mod rows;
mod scripts;
mod sharing;
mod sizes;
mod timing;
mod tools;
mod walk;

use std::process::ExitCode;

const BENCHMARKS: [(&str, fn()); 26] = [
    ("rows", rows::run),
    ("mover", mover::run),
    ("camera", camera::run),
    ("cover", cover::run),
    ("climb", climb::run),
    ("crowd", crowd::run),
    ("loading", loading::run),
    ("unused", loading::unused_models),
    ("objects", objects::run),
    ("sizes", sizes::run),
    ("edits", edits::run),
    ("frame", frame::run),
    ("torches", frame::torches),
    ("views", frame::four_views),
    ("players", players::run),
    ("duels", duels::run),
    ("demo", demo::run),
    ("figures", figures::run),
    ("guards", guards::run),
    ("brawlers", guards::brawlers),
    ("battle", guards::battle),
    ("projectiles", projectiles::run),
    ("scripts", scripts::run),
    ("sharing", sharing::run),
    ("packs", tools::packs),
    ("playtest", tools::playtest),
];

/// The `aeolus` command, which is built beside this one.
fn aeolus() -> std::process::Command {
    std::process::Command::new(
        std::env::current_exe().unwrap().with_file_name(format!("aeolus{}", std::env::consts::EXE_SUFFIX)),
    )
}

fn main() -> ExitCode {
    let names: Vec<String> = std::env::args().skip(1).collect();
    if let [flag, who, path] = &names[..]
        && flag == loading::PEAK_FLAG
    {
        loading::print_peak(who, path.as_ref());
        return ExitCode::SUCCESS;
    }
    if names.first().is_some_and(|flag| flag == film::FLAG) {
        film::film(&names[1..]);
        return ExitCode::SUCCESS;
    }
    if let Some(unknown) = names.iter().find(|name| BENCHMARKS.iter().all(|known| known.0 != *name)) {
        eprintln!("error: there is no benchmark `{unknown}`; name any of {}", BENCHMARKS.map(|it| it.0).join(", "));
        return ExitCode::from(2);
    }
    for (name, run) in BENCHMARKS.into_iter().filter(|it| names.is_empty() || names.iter().any(|name| name == it.0)) {
        println!("\n## {name}\n");
        run();
    }
    ExitCode::SUCCESS
}

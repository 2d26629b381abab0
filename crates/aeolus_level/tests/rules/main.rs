//! What names, properties and XML mean, and what is said when they are wrong.

mod controls;
mod files;
mod lights;
mod limits;
mod mangled;
mod maps;
mod materials;
mod names;
mod objects;
mod optional;
mod settings;
mod shapes;
mod xml;

use aeolus_level::{Game, Level, LoadOptions, MemorySource, Object, Problem};

fn try_load<C: Into<Vec<u8>>>(files: impl IntoIterator<Item = (&'static str, C)>) -> Result<Level, Vec<Problem>> {
    Game::from_source(MemorySource::from_iter(files)).load_first_level(&LoadOptions::default())
}

fn load<C: Into<Vec<u8>>>(files: impl IntoIterator<Item = (&'static str, C)>) -> Level {
    try_load(files).unwrap()
}

fn object<'a>(level: &'a Level, name: &str) -> &'a Object {
    level.objects.iter().find(|object| object.name == name).unwrap()
}

/// Asserts that there is one problem for each expected piece of text, in order.
#[track_caller]
fn assert_problems(problems: &[Problem], expected: &[&str]) {
    let lines: Vec<String> = problems.iter().map(Problem::to_string).collect();
    let matches = lines.len() == expected.len() && lines.iter().zip(expected).all(|(line, piece)| line.contains(piece));
    assert!(matches, "expected {expected:#?}\nfound {lines:#?}");
}

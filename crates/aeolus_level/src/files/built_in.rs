//! The sounds, models and scripts that every game has: whatever is in the folders under `defaults`.

use super::stem;
use include_dir::{Dir, include_dir};

/// The folder that they seem to be in.
pub(crate) const FOLDER: &str = "(built in)/";

static DEFAULTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/defaults");

/// The name and the contents of each file of a kind, in the order of their names.
pub(crate) fn files(folder: &str, extension: &'static str) -> impl Iterator<Item = (&'static str, &'static [u8])> {
    let all = DEFAULTS.get_dir(folder).into_iter().flat_map(Dir::files);
    let named = all.filter_map(|file| Some((file.path().file_name()?.to_str()?, file.contents())));
    named.filter(move |(name, _)| name.ends_with(extension))
}

/// The path of each sound's file.
pub(crate) fn sound_files() -> impl Iterator<Item = String> {
    let sounds = files("sounds", ".ogg").map(|(name, _)| format!("{FOLDER}{name}"));
    sounds.chain(files("voice", ".ogg").map(|(name, _)| format!("{FOLDER}say_{name}")))
}

pub(crate) fn piece_file(model: &str) -> Option<String> {
    let (name, _) = files("pieces", ".glb").find(|(name, _)| stem(name).eq_ignore_ascii_case(model))?;
    Some(format!("{FOLDER}{name}"))
}

/// A sound's, a piece's or a model's file.
pub(crate) fn read(path: &str) -> Option<&'static [u8]> {
    let name = path.strip_prefix(FOLDER)?;
    let find = |folder: &str, name: &str| Some(DEFAULTS.get_file(format!("{folder}/{name}"))?.contents());
    match name.strip_prefix("say_") {
        Some(line) => find("voice", line),
        None => find("sounds", name).or_else(|| find("pieces", name)).or_else(|| find("models", name)),
    }
}

pub(crate) fn model_names() -> impl Iterator<Item = &'static str> {
    files("models", ".glb").map(|(name, _)| stem(name))
}

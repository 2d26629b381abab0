//! Where a game is saved when no file is named.

use aeolus_level::{Game, Pack, fold};
use std::path::{Path, PathBuf};

const LONGEST_NAME_CHARS: usize = 40;

/// The file of this game's save. One that it had under an earlier name is copied there. `path` is `None` for the demo.
pub fn file(game: &Game, path: Option<&Path>) -> Option<PathBuf> {
    let folder = directories::BaseDirs::new()?.data_dir().join("aeolus").join("saves");
    let identity = game.identity();
    let mut names: Vec<String> = identity.id.iter().chain(&identity.title).map(|name| name_for(name)).collect();
    if names.is_empty() && path.is_some_and(Pack::is_at) {
        // With no title, a pack goes by its first level.
        names.extend(game.first_level().map(|name| name_for(&name)));
    }
    // Of the games that come with Aeolus, only the demo was ever saved by its place.
    names.extend(
        (path.is_some()
            || !identity.id.as_deref().is_some_and(|id| ["aeolus.arena", "aeolus.adventure"].contains(&id)))
        .then(|| name_by_place(path)),
    );
    let files: Vec<PathBuf> = names.iter().map(|name| folder.join(name)).collect();
    if let Some(earlier) = files.iter().find(|file| file.is_file()).and_then(|file| std::fs::read(file).ok()) {
        // If this fails, so will saving, which says why.
        _ = aeolus_level::write_new(&files[0], &earlier);
    }
    files.into_iter().next()
}

/// One that every system allows, and that differs for every id.
fn name_for(id: &str) -> String {
    let id = fold(id);
    let plain = id.chars().map(|letter| if letter.is_alphanumeric() { letter } else { '-' });
    format!("{}-{:08x}.json", plain.take(LONGEST_NAME_CHARS).collect::<String>(), crc32fast::hash(id.as_bytes()))
}

/// Where saved games of format 1 are, and that of a folder with no id and no title.
fn name_by_place(path: Option<&Path>) -> String {
    let Some(path) = path else { return "demo.json".to_owned() };
    let whole = path.canonicalize().unwrap_or(path.to_owned());
    let stem = whole.file_stem().map_or("demo".into(), |stem| stem.to_string_lossy());
    if Pack::is_at(path) {
        return format!("{stem}.json");
    }
    format!("{stem}-{:08x}.json", crc32fast::hash(whole.as_os_str().as_encoded_bytes()))
}

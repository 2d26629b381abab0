//! A program that was shipped with a game, and needs no command to play it.

use aeolus_level::Pack;
use std::path::{Path, PathBuf};

/// A program among more files than this was installed, and not shipped with a game.
const MOST_NEIGHBORS: usize = 200;

/// In an app on macOS, a program's files are not beside it.
fn folder_of(program: &Path) -> Option<PathBuf> {
    let folder = program.parent()?;
    Some(if folder.ends_with("Contents/MacOS") { folder.with_file_name("Resources") } else { folder.to_owned() })
}

/// The one beside the program that is named after it, or else the first by name.
pub fn pack() -> Option<PathBuf> {
    let program = std::env::current_exe().ok()?;
    let beside: Vec<PathBuf> =
        std::fs::read_dir(folder_of(&program)?).ok()?.flatten().map(|entry| entry.path()).collect();
    let is_candidate =
        |path: &PathBuf| beside.len() <= MOST_NEIGHBORS || path.extension().is_some_and(|it| it == Pack::EXTENSION);
    let packs = beside.iter().filter(|path| is_candidate(path) && Pack::is_at(path));
    packs.min_by_key(|path| (path.file_stem() != program.file_stem(), *path)).cloned()
}

/// The name of its game, unless it is the designer's program with no pack beside it.
pub fn game() -> Option<String> {
    let name_of = |path: PathBuf| Some(path.file_stem()?.to_string_lossy().into_owned());
    let own = name_of(std::env::current_exe().ok()?).filter(|name| !name.eq_ignore_ascii_case("aeolus"));
    own.or_else(|| name_of(pack()?))
}

/// Whether the program is named after this pack, as `export` names them.
#[cfg(feature = "window")]
pub fn is_exported(pack: &Path) -> bool {
    Pack::is_at(pack) && std::env::current_exe().is_ok_and(|program| program.file_stem() == pack.file_stem())
}

/// Windows starts a program from inside an archive without the files beside it.
#[cfg(feature = "window")]
pub fn missing_pack(name: &str) -> aeolus_level::Problem {
    let message = "the game's file is not beside the program; unzip the whole archive, and start the game from there";
    aeolus_level::Problem::error(format!("{name}.{}", Pack::EXTENSION), message)
}

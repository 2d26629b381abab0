//! The arena and the adventure, embedded, so that an installed `aeolus` can play them and start a new game from them.
//!
//! ```
//! assert!(aeolus_games::arena().iter().any(|(path, _)| *path == "game.xml"));
//! ```

use include_dir::{Dir, include_dir};

/// Each file's path in the game, and its contents.
pub type Files = Vec<(&'static str, &'static [u8])>;

static ARENA: Dir = include_dir!("$CARGO_MANIFEST_DIR/arena");
static ADVENTURE: Dir = include_dir!("$CARGO_MANIFEST_DIR/adventure");

/// Those of `games/arena`.
pub fn arena() -> Files {
    files_in(&ARENA)
}

/// Those of `games/adventure`, without its walkthrough.
pub fn adventure() -> Files {
    files_in(&ADVENTURE).into_iter().filter(|(path, _)| !path.ends_with(".jsonl")).collect()
}

fn files_in(folder: &'static Dir) -> Files {
    let own = folder.files().filter_map(|file| Some((file.path().to_str()?, file.contents())));
    own.chain(folder.dirs().flat_map(files_in)).collect()
}

//! `aeolus new`.

use crate::arguments::{GameKind, New};
use crate::{Failed, shell, tell};
use aeolus_level::{Problem, escape_xml, write_new};
use std::path::{Path, PathBuf};

const TYPES_FILE: &str = "types/aeolus.d.luau";
const GAME_FILE: &str = "game.xml";

pub fn new(New { folder, kind }: &New) -> Result<(), Failed> {
    let mut files = aeolus_template::files();
    let other = match kind {
        GameKind::Shooter => None,
        GameKind::Adventure => Some((aeolus_games::adventure(), include_str!("starts/adventure.md"))),
        GameKind::Arena => Some((aeolus_games::arena(), include_str!("starts/arena.md"))),
    };
    if let Some((game, read_me)) = other {
        // An editor's settings serve any game.
        files.retain(|(path, _)| path.starts_with('.'));
        files.extend(game.into_iter().chain([("README.md", read_me.as_bytes())]));
    }
    files.push((TYPES_FILE, aeolus_sim::inspect::LUAU_TYPES.as_bytes()));
    // The one file that differs each time comes last, so that a try that failed has left only what the next would write.
    files.sort_by_key(|(path, _)| *path == GAME_FILE);
    let contents = |path: &str, bytes: &[u8]| match path {
        GAME_FILE => personalized(&String::from_utf8_lossy(bytes), folder).into_bytes(),
        _ => bytes.to_vec(),
    };
    let files: Vec<(PathBuf, Vec<u8>)> =
        files.into_iter().map(|(path, bytes)| (folder.join(path), contents(path, bytes))).collect();

    if let Some(taken) = files.iter().find_map(|(file, bytes)| obstacle(file, bytes)) {
        let message = "this is already there, so nothing was written; name a new or an empty folder";
        return Err(Problem::error(taken.display().to_string(), message).into());
    }
    for (path, bytes) in &files {
        write_new(path, bytes).map_err(|error| Problem::unwritable(path, &error))?;
    }
    let name = shell::quote(folder);
    tell(format_args!(
        "Made a game in {name}. Play it with\n\n    aeolus play {name}\n\nIts README.md says what to change first."
    ));
    Ok(())
}

/// A file where a folder should be, or one with other contents where `file` should be.
fn obstacle<'a>(file: &'a Path, bytes: &[u8]) -> Option<&'a Path> {
    let exists = |path: &Path| path.symlink_metadata().is_ok();
    let is_the_same = file.is_file() && std::fs::read(file).is_ok_and(|old| old == bytes);
    let blocked_folder = || file.ancestors().skip(1).find(|folder| exists(folder) && !folder.is_dir());
    (exists(file) && !is_the_same).then_some(file).or_else(blocked_folder)
}

/// `game.xml` with the folder's name for a title, and an id that no other game has.
fn personalized(xml: &str, folder: &Path) -> String {
    let whole = std::path::absolute(folder).unwrap_or_default();
    let title = escape_xml(&whole.file_name().map_or("My Game".into(), |name| name.to_string_lossy()));
    let own = xml.split_once("<title>").and_then(|(before, rest)| Some((before, rest.split_once("</title>")?.1)));
    let Some((before, after)) = own else { return xml.to_owned() };
    let after = after.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("<id>")).collect::<String>();
    format!(
        "{before}<title>{title}</title>\n  <!-- Saved games belong to this id, so never change it. -->\n  <id>{:016x}</id>{after}",
        fastrand::u64(..)
    )
}

//! Tells which of a game's files were saved.
//!
//! The system's word is quick, but network drives and WSL give none and watches can run out, so the folders are also listed.

use aeolus_level::FileKind;
use notify::event::ModifyKind;
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant, SystemTime};

/// An editor writes a file in pieces, so nothing is read until it has been left alone this long.
const QUIET: Duration = Duration::from_millis(120);
const LEAST_BETWEEN_LISTINGS: Duration = Duration::from_secs(1);
/// A listing is followed by a rest of this many times its length.
const RESTS_PER_LISTING: u32 = 50;

pub(super) enum Signal {
    Changed(PathBuf),
    Stop,
}

/// Each file's time and size, and `None` for a folder.
type Listing = BTreeMap<PathBuf, Option<(Option<SystemTime>, u64)>>;

/// Watches folder by folder: a lone level may lie in a home folder with a million files below it.
pub(super) struct Folders {
    system: Option<RecommendedWatcher>,
    inbox: Receiver<Signal>,
    /// Watching one twice leaks on Windows, and loses events on macOS.
    watched: BTreeMap<PathBuf, Listing>,
    rest: Duration,
}

/// What passes on the system's word about any folder that it is given.
pub(super) fn system_watcher(root: PathBuf, sender: Sender<Signal>) -> Option<RecommendedWatcher> {
    let on_event = move |event: notify::Result<notify::Event>| {
        // After an error or an overflow, anything may have changed.
        let paths = event.ok().filter(|event| !event.need_rescan()).map_or(vec![root.clone()], paths_that_matter);
        paths.into_iter().for_each(|path| _ = sender.send(Signal::Changed(path)));
    };
    notify::recommended_watcher(on_event).ok()
}

impl Folders {
    pub fn new(system: Option<RecommendedWatcher>, inbox: Receiver<Signal>) -> Self {
        Self { system, inbox, watched: BTreeMap::new(), rest: LEAST_BETWEEN_LISTINGS }
    }

    pub fn watch(&mut self, folder: PathBuf) {
        self.watched.entry(std::path::absolute(&folder).unwrap_or(folder)).or_insert_with_key(|folder| {
            self.system.iter_mut().for_each(|system| _ = system.watch(folder, RecursiveMode::NonRecursive));
            list(folder)
        });
    }

    /// Waits for files to change and then be left alone. `None` once watching has ended.
    pub fn next_changes(&mut self) -> Option<BTreeSet<PathBuf>> {
        let (mut told, mut seen) = (BTreeSet::new(), BTreeSet::new());
        loop {
            let is_idle = told.is_empty() && seen.is_empty();
            match self.inbox.recv_timeout(if is_idle { self.rest } else { QUIET }) {
                Ok(Signal::Changed(path)) => _ = told.insert(path),
                Ok(Signal::Stop) | Err(RecvTimeoutError::Disconnected) => return None,
                Err(RecvTimeoutError::Timeout) => {
                    let untold = &self.list_again() - &told;
                    if untold.is_empty() && !is_idle {
                        told.extend(seen);
                        told.retain(|path| self.forget(path) || is_game_file(path) || path.is_dir());
                        return Some(told);
                    }
                    seen.extend(untold);
                }
            }
        }
    }

    /// What differs from the last listing.
    fn list_again(&mut self) -> BTreeSet<PathBuf> {
        let (start, mut changed) = (Instant::now(), BTreeSet::new());
        for (folder, listing) in &mut self.watched {
            let old = std::mem::replace(listing, list(folder));
            changed.extend(old.keys().chain(listing.keys()).filter(|&it| old.get(it) != listing.get(it)).cloned());
        }
        self.rest = LEAST_BETWEEN_LISTINGS.max(start.elapsed() * RESTS_PER_LISTING);
        changed
    }

    /// For a folder that was removed or replaced, and those in it. Returns whether any was watched.
    fn forget(&mut self, path: &Path) -> bool {
        let gone: Vec<_> = self.watched.extract_if(.., |folder, _| folder.starts_with(path)).collect();
        for (folder, _) in &gone {
            self.system.iter_mut().for_each(|system| _ = system.unwatch(folder));
        }
        !gone.is_empty()
    }
}

fn is_game_file(path: &Path) -> bool {
    path.file_name().is_some_and(|name| FileKind::of(&name.to_string_lossy()).is_some())
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(['.', '~', '#']))
}

fn list(folder: &Path) -> Listing {
    let stamp = |entry: std::fs::DirEntry| match entry.path() {
        path if is_hidden(&path) => None,
        path if entry.file_type().ok()?.is_dir() => Some((path, None)),
        path if is_game_file(&path) => path.metadata().ok().map(|it| (path, Some((it.modified().ok(), it.len())))),
        _ => None,
    };
    std::fs::read_dir(folder).into_iter().flatten().flatten().filter_map(stamp).collect()
}

/// A folder counts only when it comes or goes, since Windows also reports one whose files changed.
fn paths_that_matter(event: notify::Event) -> Vec<PathBuf> {
    let comes_or_goes =
        matches!(event.kind, EventKind::Create(_) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)));
    let matters = |path: &PathBuf| {
        !is_hidden(path) && (is_game_file(path) || (comes_or_goes && (path.is_dir() || path.extension().is_none())))
    };
    event.paths.into_iter().filter(|path| !matches!(event.kind, EventKind::Access(_)) && matters(path)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn saves_are_noticed_on_a_drive_that_tells_of_none() {
        let game = tempfile::tempdir().unwrap();
        let write = |name: &str, text: &str| std::fs::write(game.path().join(name), text).unwrap();
        ["edited.lua", "deleted.xml", "kept.lua"].into_iter().for_each(|name| write(name, "1"));
        let (signals, inbox) = std::sync::mpsc::channel();
        let mut folders = Folders::new(None, inbox);
        folders.watch(game.path().to_owned());

        ["edited.lua", "new.png", ".edited.lua", "notes.txt"].into_iter().for_each(|name| write(name, "22"));
        std::fs::remove_file(game.path().join("deleted.xml")).unwrap();
        let expected = ["deleted.xml", "edited.lua", "new.png"].map(|name| game.path().join(name));
        assert_eq!(folders.next_changes(), Some(expected.into()));
        assert!(folders.list_again().is_empty(), "a save is told of once");
        signals.send(Signal::Stop).unwrap();
        assert_eq!(folders.next_changes(), None);
    }
}

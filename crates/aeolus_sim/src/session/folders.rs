//! Tells which of a game's files were saved.
//!
//! The system's word is quick, but network drives and WSL give none and watches can run out, so the folders are also polled.

use aeolus_level::FileKind;
use notify_debouncer_mini::notify::{self, EventKindMask, PollWatcher, RecommendedWatcher, RecursiveMode, Watcher};
use notify_debouncer_mini::{
    Config, DebounceEventResult, DebouncedEvent, DebouncedEventBatch, DebouncedEventKind, Debouncer,
};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant, SystemTime};

/// A file is read once it has been left alone this long.
const QUIET: Duration = Duration::from_millis(40);
/// An editor writes in pieces, so what was read counts only if no other change is told of for this long.
const SETTLING: Duration = Duration::from_millis(120);
/// Files that are told of within this of one another are read together.
const TOGETHER: Duration = Duration::from_millis(5);
const BETWEEN_POLLS: Duration = Duration::from_secs(1);

pub(super) enum Signal {
    Changed { events: Vec<DebouncedEvent>, is_polled: bool },
    Stop,
}

#[derive(Clone, Copy, PartialEq)]
enum Stamp {
    Gone,
    Folder,
    File(Option<SystemTime>),
}

/// Watches folder by folder: a lone level may lie in a home folder with a million files below it.
pub(super) struct Folders {
    system: Option<Debouncer<RecommendedWatcher>>,
    poller: Option<Debouncer<PollWatcher>>,
    inbox: Receiver<Signal>,
    /// Watching one twice leaks on Windows, and loses events on macOS.
    watched: BTreeSet<PathBuf>,
    /// How each path was when it was last told of, so that the poller does not tell of a save again.
    known: BTreeMap<PathBuf, Stamp>,
}

fn debouncer<T: Watcher>(signals: Sender<Signal>, is_polled: bool) -> Option<Debouncer<T>> {
    let watching = notify::Config::default().with_poll_interval(BETWEEN_POLLS).with_event_kinds(EventKindMask::CORE);
    let config = Config::default().with_timeout(QUIET).with_notify_config(watching);
    // After an error or an overflow, the next poll finds what was missed.
    let pass_on = move |found: DebounceEventResult| {
        if let Ok(DebouncedEventBatch::Events(events)) = found {
            _ = signals.send(Signal::Changed { events, is_polled });
        }
    };
    notify_debouncer_mini::new_debouncer_opt(config, pass_on).ok()
}

impl Folders {
    pub fn new(signals: &Sender<Signal>, inbox: Receiver<Signal>) -> Self {
        let (system, poller) = (debouncer(signals.clone(), false), debouncer(signals.clone(), true));
        Self { system, poller, inbox, watched: BTreeSet::new(), known: BTreeMap::new() }
    }

    fn watchers(&mut self) -> impl Iterator<Item = &mut dyn Watcher> {
        self.system.iter_mut().map(Debouncer::watcher).chain(self.poller.iter_mut().map(Debouncer::watcher))
    }

    pub fn watch(&mut self, folder: PathBuf) {
        let folder = std::path::absolute(&folder).unwrap_or(folder);
        if !self.watched.insert(folder.clone()) {
            return;
        }
        for watcher in self.watchers() {
            _ = watcher.watch(&folder, RecursiveMode::NonRecursive);
        }
        let inside = std::fs::read_dir(&folder).into_iter().flatten().flatten().map(|entry| entry.path());
        self.known.extend(inside.chain([folder]).filter(|path| path.is_dir()).map(|path| (path, Stamp::Folder)));
    }

    /// Waits for a save, and returns the files in it with what `read` made of them. They are read while the save settles,
    /// and again if it goes on. `None` once watching has ended.
    pub fn next_save<T>(&mut self, read: impl Fn(&BTreeSet<PathBuf>) -> T) -> Option<(BTreeSet<PathBuf>, T)> {
        let (mut changed, mut being_written) = (BTreeSet::new(), BTreeSet::new());
        let (mut result, mut last_news) = (None, Instant::now());
        loop {
            let patience = match result {
                Some(_) => SETTLING.saturating_sub(last_news.elapsed()),
                None if !changed.is_empty() && being_written.is_empty() => TOGETHER,
                None => Duration::MAX,
            };
            let (events, is_polled) = match self.inbox.recv_timeout(patience) {
                Ok(Signal::Changed { events, is_polled }) => (events, is_polled),
                Ok(Signal::Stop) | Err(RecvTimeoutError::Disconnected) => return None,
                Err(RecvTimeoutError::Timeout) => match result {
                    Some(result) => return Some((changed, result)),
                    None => {
                        result = Some(read(&changed));
                        continue;
                    }
                },
            };
            for DebouncedEvent { path, kind, .. } in events {
                // Each watcher ends what it has said is being written with an event of its own.
                if kind == DebouncedEventKind::AnyContinuous {
                    being_written.extend(is_game_file(&path).then_some((path, is_polled)));
                    result.take_if(|_| !being_written.is_empty());
                } else {
                    being_written.remove(&(path.clone(), is_polled));
                    if self.is_news(&path, is_polled) {
                        changed.insert(path);
                        (result, last_news) = (None, Instant::now());
                    }
                }
            }
        }
    }

    /// A folder counts only when it comes or goes, and not when its files change.
    fn is_news(&mut self, path: &Path, is_polled: bool) -> bool {
        let stamp = match path.metadata() {
            Ok(metadata) if metadata.is_dir() => Stamp::Folder,
            Ok(metadata) => Stamp::File(metadata.modified().ok()),
            Err(_) => Stamp::Gone,
        };
        let was_watched = stamp == Stamp::Gone && self.forget(path);
        if !(is_game_file(path) || was_watched || (stamp == Stamp::Folder && !is_hidden(path))) {
            return false;
        }
        let has_changed = self.known.insert(path.to_owned(), stamp) != Some(stamp);
        has_changed || (!is_polled && stamp != Stamp::Folder)
    }

    /// For a folder that was removed, and those in it. Returns whether any was watched.
    fn forget(&mut self, path: &Path) -> bool {
        let gone: Vec<_> = self.watched.extract_if(.., |folder| folder.starts_with(path)).collect();
        for folder in &gone {
            self.watchers().for_each(|watcher| _ = watcher.unwatch(folder));
        }
        !gone.is_empty()
    }
}

fn is_game_file(path: &Path) -> bool {
    !is_hidden(path) && path.file_name().is_some_and(|name| FileKind::of(&name.to_string_lossy()).is_some())
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(['.', '~', '#']))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The files that are told of, until `last` is.
    fn changes_until(folders: &mut Folders, last: &Path) -> Vec<PathBuf> {
        let mut all = Vec::new();
        while !all.iter().any(|path| path == last) {
            all.extend(folders.next_save(|_| ()).unwrap().0);
        }
        all
    }

    #[test]
    fn each_save_is_told_of_once_also_on_a_drive_that_tells_of_none() {
        for drive_tells in [false, true] {
            let game = tempfile::tempdir().unwrap();
            let path = |name: &str| game.path().join(name);
            let write = |name: &str| std::fs::write(path(name), "1").unwrap();
            std::fs::create_dir(path("shots")).unwrap();
            for name in ["edited.lua", "deleted.xml", "kept.lua"] {
                std::fs::File::create(path(name)).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
            }
            let (signals, inbox) = std::sync::mpsc::channel();
            let mut folders = Folders::new(&signals, inbox);
            folders.system.take_if(|_| !drive_tells);
            folders.watch(game.path().to_owned());

            std::fs::read(path("kept.lua")).unwrap();
            std::fs::remove_file(path("deleted.xml")).unwrap();
            ["edited.lua", ".edited.lua", "notes.txt", "shots/one.png", "new.png"].into_iter().for_each(write);
            let mut told = changes_until(&mut folders, &path("new.png"));
            // Only the poller finds this one, so it has been over all the others by then.
            folders.system = None;
            write("last.lua");
            told.extend(changes_until(&mut folders, &path("last.lua")));
            told.sort();
            assert_eq!(told, ["deleted.xml", "edited.lua", "last.lua", "new.png"].map(path));
            signals.send(Signal::Stop).unwrap();
            assert_eq!(folders.next_save(|_| ()), None);
        }
    }

    #[test]
    fn a_file_that_either_watcher_sees_being_written_is_told_of_once_that_ends() {
        use DebouncedEventKind::{Any, AnyContinuous};
        for is_polled in [false, true] {
            let (signals, inbox) = std::sync::mpsc::channel();
            let mut folders = Folders::new(&signals, inbox);
            let send = move |name: &str, kind| {
                signals.send(Signal::Changed { events: vec![DebouncedEvent::new(name.into(), kind)], is_polled })
            };
            send("town.bin", AnyContinuous).unwrap();
            send("town.gltf", Any).unwrap();
            send("town.bin", Any).unwrap();
            let (done, told) = std::sync::mpsc::channel();
            std::thread::spawn(move || done.send(folders.next_save(|_| ()).map(|save| save.0)));
            let expected = ["town.bin", "town.gltf"].map(PathBuf::from);
            assert_eq!(told.recv_timeout(Duration::from_secs(60)), Ok(Some(expected.into())));
        }
    }

    #[test]
    fn what_was_read_is_dropped_if_the_save_goes_on() {
        let (signals, inbox) = std::sync::mpsc::channel();
        let mut folders = Folders::new(&signals, inbox);
        let send = |name: &str| {
            let events = vec![DebouncedEvent::new(name.into(), DebouncedEventKind::Any)];
            signals.send(Signal::Changed { events, is_polled: false }).unwrap();
        };
        send("town.bin");
        let read = |files: &BTreeSet<PathBuf>| {
            if files.len() == 1 {
                send("town.gltf");
            }
            files.len()
        };
        assert_eq!(folders.next_save(read), Some((["town.bin", "town.gltf"].map(PathBuf::from).into(), 2)));
    }
}

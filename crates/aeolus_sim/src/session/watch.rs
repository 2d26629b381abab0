//! Notices saved files, and loads them on another thread.

use super::folders::{Folders, Signal};
use crate::assets::PreparedLevel;
use crate::assets::bytecode::Scripts;
use aeolus_level::{FileKind, Problem};
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

/// What came of a save.
pub(crate) struct Edit {
    /// `None` if only scripts changed, or the level is now broken.
    pub prepared: Option<PreparedLevel>,
    pub scripts: Arc<Scripts>,
    pub rejected: Vec<Problem>,
}

/// Watches one level's files until it is dropped.
pub(crate) struct Watcher {
    pub edits: Receiver<Edit>,
    signals: Sender<Signal>,
}

impl Watcher {
    pub fn start(prepared: PreparedLevel) -> Self {
        let ((signals, inbox), (outbox, edits)) = (channel(), channel());
        let mut folders = Folders::new(&signals, inbox);
        for folder in prepared.level().folders_used() {
            folders.watch(folder);
        }
        std::thread::spawn(move || {
            let mut loader = Loader { good: prepared, rejected: Vec::new() };
            while let Some(changed) = folders.next_changes() {
                let edit = loader.load(&changed);
                let new_folders = changed.into_iter().filter(|path| path.is_dir());
                for folder in loader.good.level().folders_used().into_iter().chain(new_folders) {
                    folders.watch(folder);
                }
                if outbox.send(edit).is_err() {
                    break;
                }
            }
        });
        Self { edits, signals }
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        _ = self.signals.send(Signal::Stop);
    }
}

struct Loader {
    /// The last version that was taken.
    good: PreparedLevel,
    rejected: Vec<Problem>,
}

impl Loader {
    fn load(&mut self, changed: &BTreeSet<PathBuf>) -> Edit {
        let good = self.good.level().clone();
        let is_known_script = |path: &PathBuf| {
            path.is_file() && good.scripts.iter().any(|it| !it.is_conversation() && path.ends_with(&it.file))
        };
        let (prepared, scripts) = match changed.iter().all(is_known_script).then(|| good.reload_scripts()).flatten() {
            Some(scripts) => (None, scripts),
            None => self.load_level(),
        };
        let scripts = prepared
            .as_ref()
            .map_or_else(|| Arc::new(Scripts::compile(&scripts)), |prepared: &PreparedLevel| prepared.scripts.clone());
        Edit { prepared, scripts, rejected: self.rejected.clone() }
    }

    fn load_level(&mut self) -> (Option<PreparedLevel>, Vec<aeolus_level::ScriptFile>) {
        let good = self.good.level();
        let level = match good.reload() {
            Ok(level) => level,
            Err(problems) => {
                self.rejected = problems.into_iter().filter(Problem::is_error).collect();
                return (None, good.reload_scripts().unwrap_or_else(|| good.scripts.clone()));
            }
        };
        // A fault that the running version has too is no reason to keep that version.
        let is_new = |problem: &&Problem| {
            !good.problems.iter().any(|old| old.file == problem.file && old.message == problem.message)
        };
        let is_broken_file = |problem: &&Problem| problem.is_error() || FileKind::Image.has(&problem.file);
        self.rejected = level.problems.iter().filter(is_broken_file).filter(is_new).cloned().collect();
        let scripts = level.scripts.clone();
        if !self.rejected.is_empty() {
            return (None, scripts);
        }
        self.good = self.good.edited(level);
        (Some(self.good.clone()), scripts)
    }
}

//! Notices saved files, and loads them on another thread.

use super::folders::{Folders, Signal};
use crate::assets::PreparedLevel;
use crate::assets::bytecode::Scripts;
use aeolus_level::{FileKind, Problem, ScriptFile};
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

impl Edit {
    fn of_scripts(scripts: &[ScriptFile], rejected: Vec<Problem>) -> Self {
        Self { prepared: None, scripts: Arc::new(Scripts::compile(scripts)), rejected }
    }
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
            while let Some((changed, edit)) = folders.next_save(|changed| loader.load(changed)) {
                loader = Loader { good: edit.prepared.clone().unwrap_or(loader.good), rejected: edit.rejected.clone() };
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
    fn load(&self, changed: &BTreeSet<PathBuf>) -> Edit {
        let good = self.good.level();
        let is_known_script = |path: &PathBuf| {
            path.is_file() && good.scripts.iter().any(|it| !it.is_conversation() && path.ends_with(&it.file))
        };
        match changed.iter().all(is_known_script).then(|| good.reload_scripts()).flatten() {
            Some(scripts) => Edit::of_scripts(&scripts, self.rejected.clone()),
            None => self.load_level(),
        }
    }

    fn load_level(&self) -> Edit {
        let good = self.good.level();
        let level = match good.reload() {
            Ok(level) => level,
            Err(problems) => {
                let rejected = problems.into_iter().filter(Problem::is_error).collect();
                return Edit::of_scripts(good.reload_scripts().as_ref().unwrap_or(&good.scripts), rejected);
            }
        };
        // A fault that the running version has too is no reason to keep that version.
        let is_new = |problem: &&Problem| {
            !good.problems.iter().any(|old| old.file == problem.file && old.message == problem.message)
        };
        let is_broken_file = |problem: &&Problem| problem.is_error() || FileKind::Image.has(&problem.file);
        let rejected: Vec<Problem> = level.problems.iter().filter(is_broken_file).filter(is_new).cloned().collect();
        if !rejected.is_empty() {
            return Edit::of_scripts(&level.scripts, rejected);
        }
        let prepared = self.good.edited(level);
        Edit { scripts: prepared.scripts.clone(), prepared: Some(prepared), rejected }
    }
}

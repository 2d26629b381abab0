//! What a loaded level keeps of its game, so that more can be loaded while it is played.

use crate::catalog::{file_name, folder_of};
use crate::file_kinds::FileKind;
use crate::game::{Game, LoadOptions, Plan};
use crate::level::Level;
use crate::problem::{Problem, Problems};
use crate::scripts::{self, ScriptFile};
use crate::source::{Entry, Source};
use crate::text::{decode_text, fold};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

/// A [`Source`] that notes a checksum of each file that is read.
pub(crate) struct Tracked {
    source: Arc<dyn Source>,
    checksums: Mutex<BTreeMap<String, u32>>,
}

impl Tracked {
    pub fn new(source: Arc<dyn Source>) -> Self {
        Self { source, checksums: Mutex::default() }
    }

    fn checksums(&self) -> std::sync::MutexGuard<'_, BTreeMap<String, u32>> {
        self.checksums.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn note(&self, path: &str, bytes: &[u8]) {
        // Line endings change when a game is checked out on another system.
        let is_text = matches!(FileKind::of(path), Some(FileKind::Definitions | FileKind::Script));
        let checksum = if is_text { crc32fast::hash(decode_text(bytes).as_bytes()) } else { crc32fast::hash(bytes) };
        self.checksums().insert(path.to_owned(), checksum);
    }

    pub fn paths_read(&self) -> Vec<String> {
        self.checksums().keys().cloned().collect()
    }

    /// Of the files read so far that affect play, wherever in the game they are.
    pub fn fingerprint(&self, options: &LoadOptions) -> u32 {
        let affects_play = |path: &str| !FileKind::of(path).is_some_and(FileKind::is_cosmetic);
        let checksums = self.checksums();
        let files: BTreeSet<(String, u32)> = checksums
            .iter()
            .filter(|file| affects_play(file.0))
            .map(|(path, &sum)| (fold(file_name(path)), sum))
            .collect();
        crc32fast::hash(format!("{files:?} {} {:?}", options.obj_scale, options.obj_up).as_bytes())
    }
}

impl Source for Tracked {
    fn read(&self, path: &str) -> std::io::Result<Vec<u8>> {
        if let Some(bytes) = crate::built_in::read(path) {
            return Ok(bytes.to_vec());
        }
        let bytes = self.source.read(path)?;
        if bytes.starts_with(b"version https://git-lfs") && !FileKind::Mesh.has(path) {
            return Err(std::io::Error::other("it is a Git LFS pointer; run `git lfs pull`"));
        }
        self.note(path, &bytes);
        Ok(bytes)
    }

    fn list(&self, folder: &str) -> Vec<Entry> {
        self.source.list(folder)
    }

    fn folder(&self) -> Option<&Path> {
        self.source.folder()
    }

    fn pack(&self) -> Option<&crate::Pack> {
        self.source.pack()
    }

    fn note_read(&self, path: &str) {
        self.pack().and_then(|pack| pack.file(path)).into_iter().for_each(|bytes| self.note(path, bytes));
    }
}

pub(crate) struct Library {
    pub game: Game,
    pub source: Tracked,
    /// The name that the level was asked for by, if it is not the game's first.
    pub wanted: Option<String>,
    pub plan: Plan,
    pub options: LoadOptions,
}

impl std::fmt::Debug for Library {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "Library({})", self.plan.name)
    }
}

impl Level {
    fn library(&self) -> Result<&Library, Vec<Problem>> {
        self.library.as_deref().ok_or_else(|| {
            vec![Problem::error(&self.name, "the level was not loaded from a game, so nothing more can be")]
        })
    }

    /// The same level, from its files as they are now. Nothing is written.
    pub fn reload(&self) -> Result<Self, Vec<Problem>> {
        let library = self.library()?;
        library
            .game
            .load(library.wanted.as_deref(), &LoadOptions { write_material_files: false, ..library.options.clone() })
    }

    /// Another level of the same game.
    pub fn load_other(&self, name: &str) -> Result<Self, Vec<Problem>> {
        let library = self.library()?;
        library.game.load(Some(name), &library.options)
    }

    /// A level that holds one instance of a resource or a definition, at the origin, as its first
    /// object. `name` is its id, or a whole name such as `Character_Guard`. `None` if there is none.
    pub fn load_prefab(&self, name: &str) -> Option<Self> {
        let Library { source, plan, options, .. } = self.library.as_deref()?;
        crate::assemble::prefab(source, plan, options, name)
    }

    /// The level's scripts as they are now, which is much quicker than [`reload`](Self::reload).
    /// `None` if one of them cannot be read.
    pub fn reload_scripts(&self) -> Option<Vec<ScriptFile>> {
        let (library, mut problems) = (self.library.as_deref()?, Problems::default());
        let scripts = scripts::read_all(&library.source, &library.plan.catalog, &mut problems);
        problems.into_vec().iter().all(|problem| !problem.is_error()).then_some(scripts)
    }

    /// The game's folder, if it is on disk.
    pub fn folder(&self) -> Option<&Path> {
        self.library.as_deref()?.source.folder()
    }

    /// The folders in which a changed or a new file could change the level.
    pub fn folders_used(&self) -> BTreeSet<PathBuf> {
        let Some((library, root)) = self.library.as_deref().zip(self.folder()) else { return BTreeSet::new() };
        let read = library.source.checksums();
        let folders = read.keys().map(|path| folder_of(path)).chain(library.plan.catalog.folders()).chain([
            "",
            "resources",
            "resources/materials",
        ]);
        folders.map(|folder| root.join(folder)).filter(|folder| folder.is_dir()).collect()
    }
}

//! The source that a level is loaded through, which notes what is read.

use super::{Entry, FileKind, LoadOptions, Pack, Source, built_in, file_name};
use crate::base::{decode_text, fold};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

/// A [`Source`] that notes a checksum of each file that is read.
pub(crate) struct TrackedSource {
    pub inner: Arc<dyn Source>,
    /// The pack that the files are in, if they are in one.
    pub pack: Option<Arc<Pack>>,
    checksums: Mutex<BTreeMap<String, u32>>,
}

impl TrackedSource {
    pub fn new(inner: Arc<dyn Source>, pack: Option<Arc<Pack>>) -> Self {
        Self { inner, pack, checksums: Mutex::default() }
    }

    fn checksums(&self) -> std::sync::MutexGuard<'_, BTreeMap<String, u32>> {
        self.checksums.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn note(&self, path: &str, bytes: &[u8]) {
        // Line endings change when a game is checked out on another system.
        let is_text = FileKind::of(path).is_some_and(FileKind::is_text);
        let checksum = if is_text { crc32fast::hash(decode_text(bytes).as_bytes()) } else { crc32fast::hash(bytes) };
        self.checksums().insert(path.to_owned(), checksum);
    }

    /// Counts a file as read, when what was baked from it has stood in.
    pub fn note_read(&self, path: &str) {
        if let Some(bytes) = self.pack.as_ref().and_then(|pack| pack.file(path)) {
            self.note(path, bytes);
        }
    }

    pub fn paths_read(&self) -> Vec<String> {
        self.checksums().keys().cloned().collect()
    }

    /// Of the files read so far that affect play, wherever in the game they are.
    pub fn fingerprint(&self, options: &LoadOptions) -> u32 {
        let affects_play = |path: &str| !FileKind::of(path).is_some_and(FileKind::is_cosmetic);
        let checksums = self.checksums();
        let files = checksums.iter().filter(|(path, _)| affects_play(path));
        let files: BTreeSet<(String, u32)> = files.map(|(path, &sum)| (fold(file_name(path)), sum)).collect();
        crc32fast::hash(format!("{files:?} {} {:?}", options.obj_scale, options.obj_up).as_bytes())
    }
}

impl Source for TrackedSource {
    fn read(&self, path: &str) -> std::io::Result<Vec<u8>> {
        if let Some(bytes) = built_in::read(path) {
            return Ok(bytes.to_vec());
        }
        let bytes = self.inner.read(path)?;
        if bytes.starts_with(b"version https://git-lfs") && !FileKind::Mesh.has(path) {
            return Err(std::io::Error::other("it is a Git LFS pointer; run `git lfs pull`"));
        }
        self.note(path, &bytes);
        Ok(bytes)
    }

    fn list(&self, folder: &str) -> Vec<Entry> {
        self.inner.list(folder)
    }

    fn folder(&self) -> Option<&Path> {
        self.inner.folder()
    }
}

//! A source for loading many levels in a row, each of which reads all of the game's scripts and XML.

use super::{Entry, FileKind, Source};
use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

/// A [`Source`] that lists each folder, and reads each text file, only once.
pub(crate) struct Snapshot {
    inner: Arc<dyn Source>,
    texts: Mutex<HashMap<String, Vec<u8>>>,
    folders: Mutex<HashMap<String, Vec<Entry>>>,
}

impl Snapshot {
    pub fn of(inner: Arc<dyn Source>) -> Self {
        Self { inner, texts: Mutex::default(), folders: Mutex::default() }
    }
}

impl Source for Snapshot {
    fn read(&self, path: &str) -> std::io::Result<Vec<u8>> {
        let texts = || self.texts.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(bytes) = texts().get(path) {
            return Ok(bytes.clone());
        }
        let bytes = self.inner.read(path)?;
        if FileKind::of(path).is_some_and(FileKind::is_text) {
            texts().insert(path.to_owned(), bytes.clone());
        }
        Ok(bytes)
    }

    fn list(&self, folder: &str) -> Vec<Entry> {
        let mut folders = self.folders.lock().unwrap_or_else(PoisonError::into_inner);
        folders.entry(folder.to_owned()).or_insert_with(|| self.inner.list(folder)).clone()
    }

    fn folder(&self) -> Option<&Path> {
        self.inner.folder()
    }
}

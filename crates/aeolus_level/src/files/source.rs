//! The one way in which a game's files are read.

use super::check_is_inside;
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

/// The largest file that is read.
const LARGEST_FILE_BYTES: u64 = 2 << 30;

/// The files of one game. Paths start at the game's folder and use `/`; the folder itself is `""`.
pub trait Source: Send + Sync {
    /// The whole of a file.
    fn read(&self, path: &str) -> io::Result<Vec<u8>>;

    /// What is directly in a folder, in any order; nothing if there is no such folder.
    fn list(&self, folder: &str) -> Vec<Entry>;

    /// Where the files are on disk, if they are.
    fn folder(&self) -> Option<&Path> {
        None
    }
}

/// A file or a folder in a [`Source`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    /// Its name, with no path.
    pub name: String,
    /// Whether it is a folder.
    pub is_folder: bool,
}

/// A game in a folder on disk. It follows no link out of that folder.
#[derive(Clone, Debug)]
pub struct FolderSource {
    root: PathBuf,
    /// The file that the user named, which may be a link to anywhere.
    pub(crate) trusted: Option<String>,
}

impl FolderSource {
    /// The game in `root`.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into(), trusted: None }
    }
}

impl Source for FolderSource {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let (is_trusted, path) = (self.trusted.as_deref() == Some(path), self.root.join(path));
        if !is_trusted {
            check_is_inside(&self.root, &path)?;
        }
        let metadata = path.metadata()?;
        if !metadata.is_file() {
            return Err(io::Error::other("it is not an ordinary file; put the real one in its place"));
        }
        if metadata.len() > LARGEST_FILE_BYTES {
            return Err(io::Error::other("it is over the limit of 2 GiB; make it smaller, or split it"));
        }
        std::fs::read(path)
    }

    fn list(&self, folder: &str) -> Vec<Entry> {
        let folder = self.root.join(folder);
        let Ok(entries) = check_is_inside(&self.root, &folder).and_then(|()| std::fs::read_dir(folder)) else {
            return Vec::new();
        };
        let name_of = |entry: &std::fs::DirEntry| entry.file_name().to_string_lossy().into_owned();
        // The listing itself says what is a plain file, which saves asking the system about each.
        let is_folder =
            |entry: &std::fs::DirEntry| !entry.file_type().is_ok_and(|it| it.is_file()) && entry.path().is_dir();
        entries.flatten().map(|entry| Entry { name: name_of(&entry), is_folder: is_folder(&entry) }).collect()
    }

    fn folder(&self) -> Option<&Path> {
        Some(&self.root)
    }
}

/// A game held in memory, collected from pairs of a path and its contents.
#[derive(Clone, Debug, Default)]
pub struct MemorySource(BTreeMap<String, Vec<u8>>);

impl<P: Into<String>, C: Into<Vec<u8>>> FromIterator<(P, C)> for MemorySource {
    fn from_iter<I: IntoIterator<Item = (P, C)>>(files: I) -> Self {
        Self(files.into_iter().map(|(path, contents)| (path.into(), contents.into())).collect())
    }
}

impl Source for MemorySource {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self.0.get(path).cloned().ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    fn list(&self, folder: &str) -> Vec<Entry> {
        entries_in(&self.0, folder)
    }
}

/// What is directly in a folder, among files that are kept by their paths.
pub(crate) fn entries_in<T>(files: &BTreeMap<String, T>, folder: &str) -> Vec<Entry> {
    let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
    let inside = files.range(prefix.clone()..).map_while(|(path, _)| path.strip_prefix(&prefix));
    let entries = inside
        .map(|rest| Entry { name: rest.split('/').next().unwrap_or(rest).to_owned(), is_folder: rest.contains('/') });
    entries.collect::<BTreeSet<_>>().into_iter().collect()
}

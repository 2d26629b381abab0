//! Finds a game's files by name, in any letter case.

use super::{Entry, Source};
use crate::base::fold;
use std::collections::BTreeMap;

/// Also ends a loop of linked folders.
const DEEPEST_FOLDER: usize = 12;
const MOST_FOLDERS: usize = 20_000;

pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

pub(crate) fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

pub(crate) fn stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// In lower case, without the dot.
pub(crate) fn extension(path: &str) -> String {
    file_name(path).rsplit_once('.').map_or(String::new(), |(_, extension)| fold(extension))
}

pub(crate) fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") }
}

/// A folder's entries in order of name, without hidden files and editors' lock files.
pub(crate) fn list_folder(source: &dyn Source, folder: &str) -> Vec<Entry> {
    let mut entries = source.list(folder);
    entries.retain(|entry| !entry.name.starts_with(['.', '~', '#']));
    entries.sort_by_cached_key(|entry| (fold(&entry.name), entry.name.clone()));
    entries
}

/// Follows `path` from `folder`, in any letter case. `None` if it is not there or leaves the game.
pub(crate) fn follow_path(source: &dyn Source, folder: &str, path: &str) -> Option<String> {
    path.split(['/', '\\']).try_fold(folder.to_owned(), |at, part| match part {
        "" | "." => Some(at),
        ".." => (!at.is_empty()).then(|| folder_of(&at).to_owned()),
        _ => {
            let (entries, folded) = (source.list(&at), fold(part));
            let same_but_for_case = || entries.iter().filter(|entry| fold(&entry.name) == folded).min();
            let entry = entries.iter().find(|entry| entry.name == part).or_else(same_but_for_case)?;
            Some(join(&at, &entry.name))
        }
    })
}

/// The files in which a level's names are looked up: those beside it first, then `resources/`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Catalog {
    paths: Vec<String>,
    by_name: BTreeMap<String, usize>,
    folders: Vec<String>,
}

impl Catalog {
    pub fn new(source: &dyn Source, level_folders: &[&str]) -> Self {
        let mut folders: Vec<(String, usize)> =
            level_folders.iter().map(|&folder| (folder.to_owned(), DEEPEST_FOLDER)).collect();
        folders.dedup();
        folders.extend(follow_path(source, "", "resources").map(|folder| (folder, 0)));
        Self::of_folders(source, folders)
    }

    /// Of the game's whole folder.
    pub fn of_everything(source: &dyn Source) -> Self {
        Self::of_folders(source, vec![(String::new(), 0)])
    }

    /// Each folder comes with how deep it counts as being.
    fn of_folders(source: &dyn Source, mut folders: Vec<(String, usize)>) -> Self {
        let mut catalog = Self::default();
        let mut next = 0;
        while let Some((folder, depth)) = folders.get(next).cloned() {
            next += 1;
            for entry in list_folder(source, &folder) {
                let path = join(&folder, &entry.name);
                if !entry.is_folder {
                    catalog.by_name.entry(fold(&entry.name)).or_insert(catalog.paths.len());
                    catalog.paths.push(path);
                } else if depth < DEEPEST_FOLDER && folders.len() < MOST_FOLDERS {
                    folders.push((path, depth + 1));
                }
            }
        }
        Self { folders: folders.into_iter().map(|folder| folder.0).collect(), ..catalog }
    }

    pub fn folders(&self) -> impl Iterator<Item = &str> {
        self.folders.iter().map(String::as_str)
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.paths.iter().map(String::as_str)
    }

    /// The files with this stem and one of these extensions, in the order of the extensions.
    pub fn all(&self, stem: &str, extensions: &[&str]) -> impl Iterator<Item = &str> {
        let stem = fold(stem);
        let found = extensions.iter().filter_map(move |extension| self.by_name.get(&format!("{stem}.{extension}")));
        found.map(|&index| self.paths[index].as_str()).collect::<Vec<_>>().into_iter()
    }

    pub fn find(&self, stem: &str, extensions: &[&str]) -> Option<&str> {
        self.all(stem, extensions).next()
    }

    /// The file that `written` names, with or without its extension.
    pub fn find_written(&self, written: &str, extensions: &[&str]) -> Option<&str> {
        let file = written.trim().rsplit(['/', '\\']).next().unwrap_or("");
        let own = extension(file);
        let as_written = self.find(stem(file), &[&own]).filter(|_| extensions.contains(&&*own));
        as_written.or_else(|| self.find(file, extensions))
    }

    /// Finds what `from_file` refers to as `written`, which may be a path on another machine: as
    /// written, then by ever shorter tails of the path, and last by the file's name alone.
    pub fn resolve(&self, source: &dyn Source, from_file: &str, written: &str) -> Option<String> {
        let parts: Vec<&str> =
            written.trim().trim_matches('"').split(['/', '\\']).filter(|part| !part.is_empty()).collect();
        let name = *parts.last()?;
        let tails =
            (0..parts.len()).filter(|&skip| skip == 0 || parts.len() - skip <= 3).map(|skip| parts[skip..].join("/"));
        let usual_folders = ["textures".to_owned(), "sourceimages".to_owned(), format!("{}.fbm", stem(from_file))];
        let mut candidates = tails.chain(usual_folders.map(|folder| join(&folder, name)));
        candidates
            .find_map(|path| {
                follow_path(source, folder_of(from_file), &path).or_else(|| follow_path(source, "", &path))
            })
            .or_else(|| self.by_name.get(&fold(name)).map(|&index| self.paths[index].clone()))
    }
}

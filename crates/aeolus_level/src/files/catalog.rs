//! Finds a game's files by name, in any letter case.

use super::{Entry, MESH_EXTENSIONS, Source};
use crate::base::{Problem, fold};
use std::collections::HashMap;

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

/// What a mesh file is called as a resource. Converters leave one extension behind another, as in `wall.gltf.glb`.
pub(crate) fn resource_name(path: &str) -> &str {
    let is_mesh = |extension: &str| MESH_EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(extension));
    let own = stem(path);
    own.rsplit_once('.').filter(|(name, inner)| !name.is_empty() && is_mesh(inner)).map_or(own, |(name, _)| name)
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
    /// By each folded stem and resource name.
    by_name: HashMap<String, Vec<usize>>,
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
                    let (own, short) = (stem(&path), resource_name(&path));
                    for name in [own].into_iter().chain((short != own).then_some(short)) {
                        catalog.by_name.entry(fold(name)).or_default().push(catalog.paths.len());
                    }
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

    /// The files with this stem and one of these extensions, in the order of the extensions and then of the folders.
    fn all(&self, name: &str, extensions: &[&str]) -> Vec<&str> {
        let name = fold(name);
        let paths = self.by_name.get(&name).into_iter().flatten().map(|&index| self.paths[index].as_str());
        let rank = |path| Some((fold(stem(path)) != name, extensions.iter().position(|it| *it == extension(path))?));
        let mut ranked: Vec<_> = paths.filter_map(|path| Some((rank(path)?, path))).collect();
        ranked.sort_by_key(|&(rank, _)| rank);
        ranked.into_iter().map(|(_, path)| path).collect()
    }

    pub fn find(&self, stem: &str, extensions: &[&str]) -> Option<&str> {
        self.all(stem, extensions).first().copied()
    }

    /// The files that `written` could mean, the likeliest first. It may have an extension, and folders to choose by.
    pub fn matching(&self, written: &str, extensions: &[&str]) -> Vec<&str> {
        let mut folders: Vec<String> = written.split(['/', '\\']).map(fold).collect();
        let file = folders.pop().unwrap_or_default();
        let own = extension(&file);
        let mut found = if extensions.contains(&&*own) { self.all(stem(&file), &[&own]) } else { Vec::new() };
        found.extend(self.all(&file, extensions));
        folders.retain(|folder| !matches!(&**folder, "" | "." | ".."));
        // The folders between may be left out.
        let is_under = |path: &&str| {
            let mut own = folder_of(path).split('/');
            folders.iter().all(|wanted| own.any(|folder| fold(folder) == *wanted))
        };
        let is_right_in = |path: &&str| folders.last().is_some_and(|last| fold(file_name(folder_of(path))) == *last);
        for is_meant in [&is_under as &dyn Fn(&&str) -> bool, &is_right_in] {
            if found.iter().any(is_meant) {
                found.retain(is_meant);
            }
        }
        found
    }

    /// The file that `written` names.
    pub fn find_written(&self, written: &str, extensions: &[&str]) -> Option<&str> {
        self.matching(written, extensions).first().copied()
    }

    /// Says that a file of this name is there, if one is, in a format that is not read.
    pub fn in_other_format(&self, written: &str, other_extensions: &[&str], formats: &str) -> Option<String> {
        let file = self.find_written(written, other_extensions)?;
        Some(format!("{file} is in a format that Aeolus does not read; save it as {formats}"))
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
            .or_else(|| self.find(stem(name), &[&extension(name)]).map(str::to_owned))
    }
}

/// The warning about a name that `files` in different folders have, of which the first is used.
pub(crate) fn name_clash(files: &[&str], choose_by: &str) -> Option<Problem> {
    let (used, others) = files.split_first()?;
    let unused = others.iter().find(|other| folder_of(other) != folder_of(used))?;
    let is_its_own = |folder: &&str| folder_of(unused).split('/').all(|other| other != *folder);
    let telling = folder_of(used).split('/').find(is_its_own).unwrap_or(file_name(folder_of(used)));
    let example = join(telling, resource_name(used));
    let fix = format!("delete one, or choose by its folder, like `{choose_by}=\"{example}\"`");
    Some(Problem::warning(*unused, format!("{used} has the same name and is used instead; {fix}")))
}

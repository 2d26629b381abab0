//! What goes into a game's pack, and what stays out.

use super::filter::FileFilter;
use super::reach::{Guess, Reach};
use crate::base::{Problem, excerpt, fold};
use crate::files::{
    FileKind, Fingerprints, LoadOptions, Source, extension, file_name, folder_of, is_same_file, join, list_folder, stem,
};
use crate::game::Game;
use crate::model::LoadContext;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

/// A file or a folder with one of these words in its name says whose work something is.
const NOTICE_WORDS: &str = "license licenses licence licences credit credits copying copyright notice notices \
    attribution attributions authors ofl";
/// With one of these too, it is a secret or a person's papers.
const PRIVATE_WORDS: &[&str] = &["key", "keys", "serial", "card", "driver", "drivers", "driving", "invoice", "receipt"];
const NOTICE_EXTENSIONS: &[&str] = &["", "txt", "md", "rst", "rtf", "html"];

/// The files that a game can reach.
#[non_exhaustive]
pub struct PackList {
    /// The levels that it can reach, the first first.
    pub levels: Vec<String>,
    /// The files in its folders that it cannot reach. A folder that is never looked in stands for its own, with a `/`.
    pub left_out: Vec<String>,
    /// The names that its scripts build.
    pub guesses: Vec<Guess>,
    /// What the designer should know before they ship it.
    pub warnings: Vec<Problem>,
    /// Those of its files that are credits and licences.
    pub notices: Vec<String>,
    pub(super) files: BTreeMap<String, Arc<LoadContext>>,
    pub(super) fingerprints: Fingerprints,
    pub(super) game: Game,
    pub(super) options: LoadOptions,
}

impl PackList {
    /// Fails if the first level cannot be loaded.
    pub fn of(game: &Game, options: &LoadOptions) -> Result<Self, Vec<Problem>> {
        let options = LoadOptions { decode_textures: false, write_material_files: false, ..options.clone() };
        let (settings, mut warnings) = (game.settings(), Vec::new());
        let mut choose = |name: &str| -> Result<Vec<String>, Vec<Problem>> {
            let filter = FileFilter::of(&settings, name).map_err(|problem| vec![problem])?;
            let (files, idle) = filter.find(&*game.source);
            // What a pack has excluded is no longer there to be found.
            for (written, origin) in idle.into_iter().zip(settings.origin(name).into_iter().cycle()) {
                let message =
                    format!("`{name}` lists `{}`, which is no file of the game; check its path", excerpt(written));
                warnings.extend(game.pack.is_none().then(|| origin.warning(message)));
            }
            Ok(files)
        };
        let (mut included, excluded) = (choose("include")?, choose("exclude")?);
        included.retain(|path| !excluded.contains(path));
        let shipped = game.without_excluded().map_err(|problem| vec![problem])?;
        let reach = Reach::from(shipped.load_first_level(&options)?, &[], &included);

        let mut fingerprints = Fingerprints::new();
        for (index, level) in reach.levels().enumerate() {
            let whole = (!excluded.is_empty()).then(|| game.load((index > 0).then_some(&*level.name), &options).ok());
            fingerprints.insert(fold(&level.name), whole.flatten().map_or(level.fingerprint, |it| it.fingerprint));
        }
        let neighbors = neighbors(&*shipped.source, &reach);
        let mut files = reach.files.clone();
        let notices: Vec<String> = notices(&neighbors, &reach.files).into_iter().cloned().collect();
        let icon = shipped.icon_file().ok().flatten();
        for (file, context) in notices.iter().chain(&icon).zip(reach.contexts().cycle()) {
            files.entry(file.clone()).or_insert_with(|| context.clone());
        }
        let left_out: BTreeSet<&String> =
            neighbors.iter().chain(&excluded).filter(|it| !files.contains_key(*it)).collect();
        warnings.extend(missing_id(game));
        Ok(Self {
            levels: reach.levels().map(|level| level.name.clone()).collect(),
            left_out: left_out.into_iter().cloned().collect(),
            guesses: reach.guesses(),
            warnings,
            notices,
            files,
            fingerprints,
            game: shipped,
            options,
        })
    }

    /// In order.
    pub fn files(&self) -> impl ExactSizeIterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }
}

fn missing_id(game: &Game) -> Option<Problem> {
    let identity = game.identity();
    let risk = match identity.title {
        Some(_) => "so a new title would lose its players' saved games",
        None => "and no title, so it may share its saved game with another",
    };
    let message =
        format!("the game has no id, {risk}; write one like `<id>my-studio.my-game</id>` in `<game>`, and keep it");
    identity.id.is_none().then(|| Problem::warning("game.xml", message))
}

/// The files in the folders that the game looks in and in its own, and the other folders beside those.
fn neighbors(source: &dyn Source, reach: &Reach) -> BTreeSet<String> {
    let looked_in = reach.contexts().flat_map(|context| context.plan.catalog.folders());
    let mut folders: BTreeSet<String> = looked_in.chain([""]).map(str::to_owned).collect();
    folders.extend(reach.files.keys().flat_map(|file| ancestors(file)).map(str::to_owned));
    let mut paths = BTreeSet::new();
    for folder in &folders {
        for entry in list_folder(source, folder) {
            let path = join(folder, &entry.name);
            if !entry.is_folder {
                paths.insert(path);
            } else if is_notice_name(&entry.name) {
                let inside = list_folder(source, &path).into_iter().filter(|entry| !entry.is_folder);
                paths.extend(inside.map(|entry| join(&path, &entry.name)));
            } else if !folders.contains(&path) {
                paths.insert(path + "/");
            }
        }
    }
    paths
}

/// The folders that a file is in, nearest first, without the game's own.
fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(folder_of(path)), |folder| Some(folder_of(folder))).take_while(|it| !it.is_empty())
}

/// Credits and licences, but for those of a folder of assets of which none is used.
fn notices<'a, T>(neighbors: &'a BTreeSet<String>, packed: &BTreeMap<String, T>) -> Vec<&'a String> {
    let used: BTreeSet<&str> = packed.keys().flat_map(|file| ancestors(file)).collect();
    let assets = neighbors.iter().filter(|path| FileKind::of(path).is_some());
    let unused: BTreeSet<&str> = assets.flat_map(|file| ancestors(file)).filter(|it| !used.contains(it)).collect();
    let is_notice = |path: &&String| {
        // `LICENSE-2.0` has no extension.
        let own = extension(path).trim_start_matches(|letter: char| letter.is_ascii_digit()).to_owned();
        let is_named = is_notice_name(file_name(path)) || is_notice_name(file_name(folder_of(path)));
        let is_plain_pdf = own == "pdf" && is_notice_word(&fold(stem(path))) && used.contains(folder_of(path));
        !path.ends_with('/') && is_named && (NOTICE_EXTENSIONS.contains(&&*own) || is_plain_pdf)
    };
    neighbors.iter().filter(is_notice).filter(|path| ancestors(path).all(|folder| !unused.contains(folder))).collect()
}

fn is_notice_word(word: &str) -> bool {
    NOTICE_WORDS.split(' ').any(|known| known == word)
}

fn is_notice_name(name: &str) -> bool {
    let name = fold(name);
    let mut words = name.split(|letter: char| !letter.is_alphabetic());
    words.clone().any(is_notice_word) && !words.any(|word| PRIVATE_WORDS.contains(&word))
}

impl Game {
    /// Whether playing it can read this file. That takes loading it, but only for a file that could be its own.
    pub(crate) fn reads(&self, path: &Path, options: &LoadOptions) -> bool {
        let Some(Ok(root)) = self.source.folder().map(Path::canonicalize) else { return false };
        let Ok(real) = path.canonicalize() else { return false };
        if !real.starts_with(&root) || FileKind::of(&real.to_string_lossy()).is_none() {
            return false;
        }
        let options = LoadOptions { decode_textures: false, write_material_files: false, ..options.clone() };
        let Ok(first) = self.load_first_level(&options) else { return false };
        let reach = Reach::from(first, &self.level_names(), &[]);
        let read = reach.contexts().flat_map(|context| context.source.paths_read());
        read.chain(reach.files.keys().cloned()).any(|file| is_same_file(&root.join(file), path))
    }
}

//! What `<include>` and `<exclude>` in `game.xml` choose.

use crate::base::{Problem, Properties, excerpt, fold};
use crate::files::{Catalog, Entry, Source, join};
use crate::game::Game;
use globset::{GlobBuilder, GlobSet};
use std::io;
use std::path::Path;
use std::sync::Arc;

/// The files and folders that one setting lists.
pub(super) struct FileFilter {
    /// Each as it was written.
    patterns: Vec<(String, GlobSet)>,
}

impl FileFilter {
    pub fn of(settings: &Properties, name: &str) -> Result<Self, Problem> {
        let mut patterns = Vec::new();
        for written in
            settings.text(name).unwrap_or("").split([',', ';', '\n']).map(str::trim).filter(|it| !it.is_empty())
        {
            let globs = globs_of(written).map_err(|error| {
                let fix = "write it like `resources/trees/*.glb`";
                let message = format!("`{name}` lists `{}` ({}); {fix}", excerpt(written), error.kind());
                Problem::error("game.xml", message).on_line(settings.origin(name).map(|origin| origin.line))
            })?;
            patterns.push((written.to_owned(), globs));
        }
        Ok(Self { patterns })
    }

    pub fn is_empty(&self) -> bool {
        self.patterns.is_empty()
    }

    pub fn has(&self, path: &str) -> bool {
        self.patterns.iter().any(|(_, globs)| globs.is_match(fold(path)))
    }

    /// The files of a game that it chooses, and the patterns that choose none.
    pub fn find(&self, source: &dyn Source) -> (Vec<String>, Vec<&str>) {
        let all = if self.is_empty() { Catalog::default() } else { Catalog::of_everything(source) };
        let is_idle = |globs: &GlobSet| !all.paths().any(|path| globs.is_match(fold(path)));
        let idle = self.patterns.iter().filter(|(_, globs)| is_idle(globs)).map(|(written, _)| &**written);
        (all.paths().filter(|path| self.has(path)).map(str::to_owned).collect(), idle.collect())
    }
}

/// A folder stands for all that is in it, and a name with no folder is looked for in every one.
fn globs_of(written: &str) -> Result<GlobSet, globset::Error> {
    let path = fold(written).replace('\\', "/");
    // Brackets are common in the names of downloads, so only `*` and `?` are special.
    let path = globset::escape(path.trim_start_matches("./").trim_matches('/')).replace("[*]", "*").replace("[?]", "?");
    let anywhere = if path.contains('/') { path } else { format!("**/{path}") };
    let globs =
        [format!("{anywhere}/**"), anywhere].map(|glob| GlobBuilder::new(&glob).literal_separator(true).build());
    GlobSet::new(globs.into_iter().collect::<Result<Vec<_>, _>>()?)
}

/// A game's files without those that it excludes.
struct Excluding {
    source: Arc<dyn Source>,
    excluded: FileFilter,
}

impl Source for Excluding {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        if self.hides(path) {
            return Err(io::Error::other("`exclude` lists it; take it out of that"));
        }
        self.source.read(path)
    }

    fn list(&self, folder: &str) -> Vec<Entry> {
        let mut entries = self.source.list(folder);
        entries.retain(|entry| !self.hides(&join(folder, &entry.name)));
        entries
    }

    fn folder(&self) -> Option<&Path> {
        self.source.folder()
    }
}

impl Excluding {
    fn hides(&self, path: &str) -> bool {
        self.excluded.has(path) && fold(path) != "game.xml"
    }
}

impl Game {
    /// The game as its players will have it, without the files that `<exclude>` lists.
    pub fn without_excluded(&self) -> Result<Self, Problem> {
        let excluded = FileFilter::of(&self.settings(), "exclude")?;
        Ok(Self { source: Arc::new(Excluding { source: self.source.clone(), excluded }), ..self.clone() })
    }
}

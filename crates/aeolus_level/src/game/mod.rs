//! A whole game: opening its folder or its pack, loading its levels, and the files that it and its player write.

mod about;
mod output;
mod pack;
mod plan;
mod preferences;
mod reload;
mod translating;

pub use about::About;
pub use output::{Output, OutputKind, Outputs};
pub use pack::{Guess, PackList};
pub use preferences::Preferences;

use crate::assemble;
use crate::base::{Problem, Problems, Properties};
use crate::files::{Catalog, FolderSource, LoadOptions, Pack, Snapshot, Source, TrackedSource, follow_path};
use crate::model::{GameIdentity, Level, LoadContext};
use plan::{levels_of_files, list_levels, read_xml};
use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex};

/// A game's files. Nothing is read until a level is loaded, so each load sees them as they are then.
#[derive(Clone)]
pub struct Game {
    source: Arc<dyn Source>,
    /// The pack that its files are in, if they are in one.
    pack: Option<Arc<Pack>>,
    /// The level file that the user named, if they did not name the folder.
    chosen_file: Option<String>,
    /// How messages about the game as a whole refer to it.
    label: String,
    /// In a snapshot, those that have been made, by the folders of their levels.
    catalogs: Option<Arc<Mutex<Catalogs>>>,
}

type Catalogs = HashMap<Vec<String>, Arc<Catalog>>;

impl Game {
    /// Opens a game folder, a pack, or a single level file. A file under a game's `levels/` belongs to that game.
    pub fn open(path: &Path) -> Result<Self, Problem> {
        let label = path.display().to_string();
        let fail = |error: std::io::Error| match error.kind() {
            std::io::ErrorKind::NotFound => Problem::error(&label, "there is no such file or folder; check the path"),
            _ => Problem::error(&label, format!("it cannot be opened ({error}); check the path and its permissions")),
        };
        if path.metadata().map_err(fail)?.is_dir() {
            return Ok(Self { label, ..Self::from_source(FolderSource::new(path)) });
        }
        if Pack::is_at(path) {
            let pack = Pack::open(path).map_err(|fault| Problem::error(&label, fault))?;
            return Ok(Self::from_pack(Arc::new(pack), label));
        }
        // The file itself may be a link; its game is where the link is.
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let folder = folder.canonicalize().map_err(fail)?;
        let file_name = path.file_name().unwrap_or_default();
        if file_name.eq_ignore_ascii_case("game.xml") {
            return Ok(Self { label, ..Self::from_source(FolderSource::new(folder)) });
        }
        let is_levels = |folder: &&Path| folder.file_name().is_some_and(|name| name.eq_ignore_ascii_case("levels"));
        let root = folder.ancestors().take(3).find(is_levels).and_then(Path::parent).unwrap_or(&folder);
        let inside = folder.strip_prefix(root).unwrap_or(Path::new("")).join(file_name);
        let chosen_file = Some(inside.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/"));
        let mut source = FolderSource::new(root);
        source.trusted.clone_from(&chosen_file);
        Ok(Self { chosen_file, label, ..Self::from_source(source) })
    }

    fn from_pack(pack: Arc<Pack>, label: String) -> Self {
        Self { chosen_file: pack.chosen_file.clone(), source: pack.clone(), pack: Some(pack), label, catalogs: None }
    }

    /// A game whose files come from anywhere.
    pub fn from_source(source: impl Source + 'static) -> Self {
        Self { source: Arc::new(source), pack: None, chosen_file: None, label: "game".to_owned(), catalogs: None }
    }

    /// The same game, for loading many of its levels. It does not see later edits to its folders, scripts and XML.
    pub fn snapshot(&self) -> Self {
        Self { source: Arc::new(Snapshot::of(self.source.clone())), catalogs: Some(Arc::default()), ..self.clone() }
    }

    /// Loads the level that the game starts with. It fails only if the level's own files cannot be
    /// read, and then with every problem found; any lesser fault is among the level's problems.
    pub fn load_first_level(&self, options: &LoadOptions) -> Result<Level, Vec<Problem>> {
        self.load(None, options)
    }

    /// Loads a level by its name, as [`load_first_level`](Self::load_first_level) does.
    pub fn load_level(&self, name: &str, options: &LoadOptions) -> Result<Level, Vec<Problem>> {
        self.load(Some(name), options)
    }

    /// The name of every level, or of none if the game was opened by one level's file.
    pub fn level_names(&self) -> Vec<String> {
        let source = &*self.source;
        let Some(home) = follow_path(source, "", "levels").filter(|_| self.chosen_file.is_none()) else {
            return Vec::new();
        };
        let (definitions, _) = read_xml(source, &Catalog::new(source, &[&home]), &mut Problems::default());
        let mut names: Vec<String> =
            list_levels(source, &home).iter().map(|level| &*level.name).map(levels_of_files(&definitions)).collect();
        names.sort();
        names.dedup();
        names
    }

    /// The name of the level that it starts with, if it has one.
    pub fn first_level(&self) -> Option<String> {
        Some(self.plan(&*self.source, None, &mut Problems::default()).ok()?.name)
    }

    /// Whose its saved games are.
    pub fn identity(&self) -> GameIdentity {
        GameIdentity::of(&self.settings())
    }

    /// What `game.xml` says of the whole game.
    fn settings(&self) -> Properties {
        read_xml(&*self.source, &Catalog::default(), &mut Problems::default()).1
    }

    fn load(&self, name: Option<&str>, options: &LoadOptions) -> Result<Level, Vec<Problem>> {
        let source = TrackedSource::new(self.source.clone(), self.pack.clone());
        let options = self.load_options(options);
        let mut problems = Problems::default();
        let plan = match self.plan(&source, name, &mut problems) {
            Ok(plan) => plan,
            Err(problem) => {
                problems.add(problem);
                return Err(problems.into_vec());
            }
        };
        let level = assemble::level(&source, &plan, &options, problems)?;
        let as_packed = self.pack.as_ref().and_then(|pack| pack.fingerprint_of(&plan.name));
        let fingerprint = as_packed.unwrap_or_else(|| source.fingerprint(&options));
        let options = LoadOptions { on_progress: None, ..options };
        let Self { chosen_file, label, .. } = self.clone();
        let context = LoadContext { source, chosen_file, label, wanted: name.map(str::to_owned), plan, options };
        Ok(Level { fingerprint, context: Some(Arc::new(context)), ..level })
    }

    fn load_options(&self, options: &LoadOptions) -> LoadOptions {
        self.pack.as_ref().map_or_else(|| options.clone(), |pack| pack.load_options(options))
    }

    /// The game that a level was loaded from.
    fn of(LoadContext { source, chosen_file, label, .. }: &LoadContext) -> Self {
        Self {
            source: source.inner.clone(),
            pack: source.pack.clone(),
            chosen_file: chosen_file.clone(),
            label: label.clone(),
            catalogs: None,
        }
    }
}

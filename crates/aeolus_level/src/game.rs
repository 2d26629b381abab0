//! A game on disk: where its folder is, which level comes first, and which files make up a level.

use crate::assemble;
use crate::catalog::{self, Catalog, extension, folder_of, join, stem};
use crate::definitions::{Definitions, Subject};
use crate::disk::check_is_inside;
use crate::file_kinds::{FileKind, MESH_EXTENSIONS};
use crate::identity::GameIdentity;
use crate::level::Level;
use crate::library::{Library, Tracked};
use crate::pack::Pack;
use crate::problem::{Problem, Problems, suggestion};
use crate::properties::Properties;
use crate::schema::{self, Place, Unknown};
use crate::source::{FolderSource, Source};
use crate::text::fold;
use crate::value::Value;
use std::path::Path;
use std::sync::Arc;

/// The newest version of `game.xml` and of material files that this version reads.
pub(crate) const FORMAT_VERSION: f32 = 1.0;

/// The axis that points up in an OBJ file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum UpAxis {
    /// As Maya and Blender export by default.
    #[default]
    Y,
    /// As 3ds Max and most CAD programs do.
    Z,
}

/// How a level is loaded.
#[derive(Clone)]
#[non_exhaustive]
pub struct LoadOptions {
    /// Metres in one unit of an OBJ file.
    pub obj_scale: f32,
    /// The axis that points up in an OBJ file.
    pub obj_up: UpAxis,
    /// Whether textures are decoded, or only their headers checked.
    pub decode_textures: bool,
    /// Whether missing material files are written into the game's folder, if it can be written to.
    pub write_material_files: bool,
    /// A program's own kinds of locator. With `Mine` here, `Mine_Big_0` is a [`Kind::Custom`](crate::Kind::Custom)
    /// whose id is `Big`, and which takes its definition and its script by that id.
    pub custom_kinds: Vec<String>,
    /// A program's own values of a camera's `rig`.
    pub custom_rigs: Vec<String>,
    /// Told the share of the loading that is done, from 0 to 1.
    pub on_progress: Option<Arc<dyn Fn(f32) + Send + Sync>>,
}

impl Default for LoadOptions {
    fn default() -> Self {
        Self {
            obj_scale: 1.0,
            obj_up: UpAxis::Y,
            decode_textures: false,
            write_material_files: false,
            custom_kinds: Vec::new(),
            custom_rigs: Vec::new(),
            on_progress: None,
        }
    }
}

/// A game's files. Nothing is read until a level is loaded, so each load sees them as they are then.
#[derive(Clone)]
pub struct Game {
    pub(crate) source: Arc<dyn Source>,
    /// The level file that the user named, if they did not name the folder.
    pub(crate) chosen_file: Option<String>,
    /// How messages about the game as a whole refer to it.
    pub(crate) label: String,
}

/// The files of one level, and all that its names are looked up in.
pub(crate) struct Plan {
    pub name: String,
    pub files: Vec<String>,
    pub catalog: Catalog,
    pub definitions: Definitions,
    pub game: Properties,
    /// Those of all the levels that can follow it.
    pub level_names: Vec<String>,
}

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

    pub(crate) fn from_pack(pack: Arc<Pack>, label: String) -> Self {
        Self { chosen_file: pack.chosen_file.clone(), source: pack, label }
    }

    /// A game whose files come from anywhere.
    pub fn from_source(source: impl Source + 'static) -> Self {
        Self { source: Arc::new(source), chosen_file: None, label: "game".to_owned() }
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
        let Some(home) = catalog::follow(source, "", "levels").filter(|_| self.chosen_file.is_none()) else {
            return Vec::new();
        };
        let (definitions, _) = Self::read_xml(source, &Catalog::new(source, &[&home]), &mut Problems::default());
        let mut names: Vec<String> =
            self.list_levels(&home).into_iter().map(|(name, _)| level_of_file(&definitions, &name)).collect();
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
    pub(crate) fn settings(&self) -> Properties {
        Self::read_xml(&*self.source, &Catalog::default(), &mut Problems::default()).1
    }

    pub(crate) fn load(&self, name: Option<&str>, options: &LoadOptions) -> Result<Level, Vec<Problem>> {
        let (mut problems, source) = (Problems::default(), Tracked::new(self.source.clone()));
        let (obj_scale, obj_up) = self.source.pack().map_or((options.obj_scale, options.obj_up), |pack| pack.obj);
        let options = &LoadOptions { obj_scale, obj_up, ..options.clone() };
        match self.plan(&source, name, &mut problems) {
            Ok(plan) => {
                let level = assemble::level(&source, &plan, options, problems)?;
                let as_packed = self.source.pack().and_then(|pack| pack.fingerprint_of(&plan.name));
                let fingerprint = as_packed.unwrap_or_else(|| source.fingerprint(options));
                let options = LoadOptions { on_progress: None, ..options.clone() };
                let library = Library { game: self.clone(), source, wanted: name.map(str::to_owned), plan, options };
                Ok(Level { fingerprint, library: Some(Arc::new(library)), ..level })
            }
            Err(problem) => {
                problems.add(problem);
                Err(problems.into_vec())
            }
        }
    }

    fn plan(&self, source: &dyn Source, wanted: Option<&str>, problems: &mut Problems) -> Result<Plan, Problem> {
        let levels_folder = catalog::follow(source, "", "levels");
        // A level that is asked for by name is looked for in `levels`, wherever the first one was.
        let first_home =
            self.chosen_file.as_deref().map(folder_of).filter(|_| wanted.is_none() || levels_folder.is_none());
        let home = first_home.or(levels_folder.as_deref()).unwrap_or("");
        let chosen_file = self.chosen_file.as_deref().filter(|_| wanted.is_none());
        let mut catalog = Catalog::new(source, &[home]);
        let (mut definitions, mut game) = Self::read_xml(source, &catalog, problems);
        let links = source.folder().into_iter().flat_map(|root| {
            catalog.folders().filter_map(move |folder| Some((folder, check_is_inside(root, &root.join(folder)).err()?)))
        });
        links.for_each(|(folder, fault)| {
            problems.add(Problem::warning(folder, format!("this folder is not read: {fault}")))
        });
        let levels = self.list_levels(home);
        let wanted = wanted.or(chosen_file.map(stem)).or(game.text("level")).map(str::to_owned);

        let mut name = match &wanted {
            Some(wanted) if MESH_EXTENSIONS.contains(&&*extension(wanted)) && chosen_file.is_none() => {
                stem(wanted).to_owned()
            }
            Some(wanted) => catalog::file_name(wanted).to_owned(),
            None => self
                .first_level_name(&levels, &definitions, problems)
                .map_err(|fault| unexported(&catalog, None).unwrap_or(fault))?,
        };
        if let Some(file) = chosen_file {
            name = level_of_file(&definitions, stem(file));
        }
        let listed = listed_files(&definitions, &name);
        let files = if !listed.is_empty() {
            let find = |listed: &String| {
                let found = catalog
                    .resolve(source, &join(home, &name), listed)
                    .or(catalog.find(listed, MESH_EXTENSIONS).map(str::to_owned));
                found.ok_or_else(|| {
                    Problem::error(
                        listed,
                        format!(
                            "level `{name}` lists this file, which is missing; put it beside the level's other files"
                        ),
                    )
                })
            };
            listed.iter().map(find).collect::<Result<_, _>>()?
        } else if let Some(file) = chosen_file {
            vec![file.to_owned()]
        } else {
            let by_path =
                wanted.as_deref().and_then(|wanted| catalog::follow(source, home, catalog::file_name(wanted)));
            let by_path = by_path.filter(|path| MESH_EXTENSIONS.contains(&&*extension(path))).map(|path| vec![path]);
            let by_name = || levels.iter().find(|level| fold(&level.0) == fold(&name)).map(|level| level.1.clone());
            let mut exports = levels.iter().filter(|level| by_path.is_none() && fold(&level.0) == fold(&name));
            if let (Some(used), Some(unused)) = (exports.next(), exports.next()) {
                let message = format!("{} is played instead of this; delete whichever is the old export", used.1[0]);
                problems.add(Problem::warning(&unused.1[0], message));
            }
            let missing =
                || unexported(&catalog, Some(&name)).unwrap_or_else(|| self.no_such_level(&name, &levels, &game));
            by_path.or_else(by_name).ok_or_else(missing)?
        };

        if folder_of(&files[0]) != home {
            catalog = Catalog::new(source, &[folder_of(&files[0]), home]);
            (definitions, game) = Self::read_xml(source, &catalog, problems);
        }
        let others = levels_folder.as_deref().filter(|folder| *folder != home).map(|folder| self.list_levels(folder));
        let level_names =
            others.as_ref().unwrap_or(&levels).iter().map(|it| level_of_file(&definitions, &it.0)).collect();
        Ok(Plan { name, files, catalog, definitions, game, level_names })
    }

    fn read_xml(source: &dyn Source, catalog: &Catalog, problems: &mut Problems) -> (Definitions, Properties) {
        let mut definitions = Definitions::built_in();
        let game_file = catalog::follow(source, "", "game.xml");
        let is_definitions = |path: &&str| FileKind::Definitions.has(path) && Some(*path) != game_file.as_deref();
        for path in catalog.paths().filter(is_definitions).chain(game_file.as_deref()) {
            let is_neighbor = Some(path) != game_file.as_deref() && !fold(path).starts_with("resources/");
            match source.read(path) {
                Ok(bytes) if is_neighbor => definitions.read_neighbor(path, &bytes, problems),
                Ok(bytes) => definitions.read(path, &bytes, problems),
                Err(error) if is_neighbor => definitions.skip_neighbor(unreadable(path, &error)),
                Err(error) => problems.add(unreadable(path, &error)),
            }
        }
        let place = Place { file: game_file.as_deref().unwrap_or("game.xml"), object: None };
        let game = schema::check(&definitions.game, &[schema::GAME], Unknown::Report, place, problems);
        let is_in_game_file = game.origin("version").is_some_and(|origin| fold(stem(&origin.file)) == "game");
        if is_in_game_file && game.number("version").is_some_and(|version| version > FORMAT_VERSION) {
            problems.add(Problem::error(place.file, "the game is for a newer version of Aeolus; update Aeolus"));
        }
        (definitions, game)
    }

    /// The levels in a folder, each with its files: a mesh file is one, and so is a folder of them.
    fn list_levels(&self, folder: &str) -> Vec<(String, Vec<String>)> {
        let is_mesh = |name: &str| MESH_EXTENSIONS.contains(&&*extension(name));
        // Of two exports of one scene, the format that is read best comes first.
        let list = |folder: &str| {
            let mut entries = catalog::list(&*self.source, folder);
            let rank = |name: &str| MESH_EXTENSIONS.iter().position(|known| *known == extension(name));
            entries.sort_by_cached_key(|entry| (fold(stem(&entry.name)), rank(&entry.name)));
            entries
        };
        let mut levels = Vec::new();
        for entry in list(folder) {
            let path = join(folder, &entry.name);
            if entry.is_folder && !folder.is_empty() {
                let inside = list(&path).into_iter().filter(|file| !file.is_folder && is_mesh(&file.name));
                let mut files: Vec<String> = inside.map(|file| join(&path, &file.name)).collect();
                // Two exports of one scene are not two halves of a level.
                files.dedup_by_key(|file| fold(stem(file)));
                levels.extend((!files.is_empty()).then_some((entry.name, files)));
            } else if !entry.is_folder && is_mesh(&entry.name) {
                levels.push((stem(&entry.name).to_owned(), vec![path]));
            }
        }
        levels
    }

    fn first_level_name(
        &self,
        levels: &[(String, Vec<String>)],
        definitions: &Definitions,
        problems: &mut Problems,
    ) -> Result<String, Problem> {
        let no_level = || {
            Problem::error(
                &self.label,
                "there is no level in it; put an .fbx, .glb, .gltf or .obj file in its `levels` folder",
            )
        };
        let (first, files) = levels.first().ok_or_else(no_level)?;
        let name = level_of_file(definitions, first);
        if levels.iter().any(|other| level_of_file(definitions, &other.0) != name) {
            let message = format!(
                "this is the first of {} levels by name; to start with another, write `<level>NAME</level>` in game.xml",
                levels.len()
            );
            problems.add(Problem::warning(&files[0], message));
        }
        Ok(name)
    }

    fn no_such_level(&self, name: &str, levels: &[(String, Vec<String>)], game: &Properties) -> Problem {
        let fix = match suggestion(name, levels.iter().map(|level| &*level.0)) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => "put its .fbx, .glb, .gltf or .obj file in the `levels` folder".to_owned(),
        };
        let message = format!("there is no level `{name}`; {fix}");
        match game.origin("level").filter(|_| game.text("level").is_some_and(|first| first.contains(name))) {
            Some(origin) => Problem::error(&*origin.file, message).on_line(origin.line),
            None => Problem::error(&self.label, message),
        }
    }
}

/// The error about an editor's own file that stands where an export should, of this name or of any.
pub(crate) fn unexported(catalog: &Catalog, name: Option<&str>) -> Option<Problem> {
    let mut files = catalog.paths().filter(|path| name.is_none_or(|name| fold(stem(path)) == fold(name)));
    files.find_map(|path| Some(Problem::error(path, crate::import::foreign(path)?)))
}

/// A file that is one of several stands for their level; any other is a level of its own name.
fn level_of_file(definitions: &Definitions, file_stem: &str) -> String {
    let lists_it =
        |level: &&str| listed_files(definitions, level).iter().any(|listed| fold(stem(listed)) == fold(file_stem));
    definitions.names(Subject::Level).find(lists_it).unwrap_or(file_stem).to_owned()
}

/// The `<file>` elements of a level's definition.
fn listed_files(definitions: &Definitions, level: &str) -> Vec<String> {
    let layers = definitions.layers(Subject::Level, level, &mut Problems::default());
    match layers.iter().rev().find_map(|layer| layer.as_written("file")) {
        Some(Value::List(files)) => files.iter().map(Value::to_string).collect(),
        one => one.map(Value::to_string).into_iter().collect(),
    }
}

pub(crate) fn unreadable(path: &str, error: &std::io::Error) -> Problem {
    Problem::error(path, crate::cannot_read("the file", error, "check that it is there, and its permissions"))
}

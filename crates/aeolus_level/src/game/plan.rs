//! Which level comes first, and which files make up a level.

use super::Game;
use crate::base::{Problem, Problems, Properties, Value, fold, suggest_fix};
use crate::files::{
    Catalog, FileKind, MESH_EXTENSIONS, Source, check_is_inside, extension, file_name, folder_of, follow_path, join,
    list_folder, stem, xml,
};
use crate::import::unexported;
use crate::model::LevelPlan;
use crate::schema::{self, Definitions, Subject};
use std::collections::BTreeMap;
use std::sync::{Arc, PoisonError};

/// A mesh file, or a folder of them.
pub(super) struct LevelFiles {
    pub name: String,
    files: Vec<String>,
}

impl Game {
    pub(super) fn plan(
        &self,
        source: &dyn Source,
        wanted: Option<&str>,
        problems: &mut Problems,
    ) -> Result<LevelPlan, Problem> {
        let levels_folder = follow_path(source, "", "levels");
        // A level that is asked for by name is looked for in `levels`, wherever the first one was.
        let first_home =
            self.chosen_file.as_deref().map(folder_of).filter(|_| wanted.is_none() || levels_folder.is_none());
        let home = first_home.or(levels_folder.as_deref()).unwrap_or("");
        let chosen_file = self.chosen_file.as_deref().filter(|_| wanted.is_none());
        let mut catalog = self.catalog(source, &[home]);
        let (mut definitions, mut game) = read_xml(source, &catalog, problems);
        for folder in catalog.folders() {
            if let Some(Err(fault)) = source.folder().map(|root| check_is_inside(root, &root.join(folder))) {
                problems.add(Problem::warning(folder, format!("this folder is not read: {fault}")));
            }
        }
        let levels = list_levels(source, home);
        let wanted = wanted.or(chosen_file.map(stem)).or(game.text("level")).map(str::to_owned);

        let mut name = match &wanted {
            Some(wanted) if FileKind::Mesh.has(wanted) && chosen_file.is_none() => stem(wanted).to_owned(),
            Some(wanted) => file_name(wanted).to_owned(),
            None => self
                .first_level_name(&levels, &definitions, problems)
                .map_err(|fault| unexported(&catalog, None).unwrap_or(fault))?,
        };
        if let Some(file) = chosen_file {
            name = levels_of_files(&definitions)(stem(file));
        }
        let listed = listed_files(&definitions, &name);
        let files = if !listed.is_empty() {
            let find = |listed: &String| {
                let found = catalog.resolve(source, &join(home, &name), listed);
                let fix = "put it beside the level's other files";
                let missing =
                    || Problem::error(listed, format!("level `{name}` lists this file, which is missing; {fix}"));
                found.or(catalog.find(listed, MESH_EXTENSIONS).map(str::to_owned)).ok_or_else(missing)
            };
            listed.iter().map(find).collect::<Result<_, _>>()?
        } else if let Some(file) = chosen_file {
            vec![file.to_owned()]
        } else {
            let by_path = wanted.as_deref().and_then(|wanted| follow_path(source, home, file_name(wanted)));
            match by_path.filter(|path| FileKind::Mesh.has(path)) {
                Some(path) => vec![path],
                None => files_by_name(&name, &levels, problems).ok_or_else(|| {
                    unexported(&catalog, Some(&name)).unwrap_or_else(|| self.no_such_level(&name, &levels, &game))
                })?,
            }
        };

        if folder_of(&files[0]) != home {
            catalog = self.catalog(source, &[folder_of(&files[0]), home]);
            (definitions, game) = read_xml(source, &catalog, problems);
        }
        let elsewhere = levels_folder.as_deref().filter(|folder| *folder != home);
        let all = elsewhere.map_or(levels, |folder| list_levels(source, folder));
        let level_names = all.iter().map(|level| &*level.name).map(levels_of_files(&definitions)).collect();
        Ok(LevelPlan { name, files, catalog, definitions, game, level_names })
    }

    fn catalog(&self, source: &dyn Source, level_folders: &[&str]) -> Arc<Catalog> {
        let list = || Arc::new(Catalog::new(source, level_folders));
        let Some(known) = &self.catalogs else { return list() };
        let key = level_folders.iter().map(|&folder| folder.to_owned()).collect();
        known.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_insert_with(list).clone()
    }

    fn first_level_name(
        &self,
        levels: &[LevelFiles],
        definitions: &Definitions,
        problems: &mut Problems,
    ) -> Result<String, Problem> {
        let no_level = "there is no level in it; put an .fbx, .glb, .gltf or .obj file in its `levels` folder";
        let LevelFiles { name: first, files } = levels.first().ok_or_else(|| Problem::error(&self.label, no_level))?;
        let level_of = levels_of_files(definitions);
        let name = level_of(first);
        if levels.iter().any(|other| level_of(&other.name) != name) {
            let fix = "to start with another, write `<level>NAME</level>` in game.xml";
            let message = format!("this is the first of {} levels by name; {fix}", levels.len());
            problems.add(Problem::warning(&files[0], message));
        }
        Ok(name)
    }

    fn no_such_level(&self, name: &str, levels: &[LevelFiles], game: &Properties) -> Problem {
        let usual = "put its .fbx, .glb, .gltf or .obj file in the `levels` folder";
        let fix = suggest_fix(name, levels.iter().map(|level| &*level.name), usual);
        let message = format!("there is no level `{name}`; {fix}");
        match game.origin("level").filter(|_| game.text("level").is_some_and(|first| first.contains(name))) {
            Some(origin) => Problem::error(&*origin.file, message).on_line(origin.line),
            None => Problem::error(&self.label, message),
        }
    }
}

fn files_by_name(name: &str, levels: &[LevelFiles], problems: &mut Problems) -> Option<Vec<String>> {
    let mut exports = levels.iter().filter(|level| fold(&level.name) == fold(name));
    let used = exports.next()?;
    if let Some(unused) = exports.next() {
        let message = format!("{} is played instead of this; delete whichever is the old export", used.files[0]);
        problems.add(Problem::warning(&unused.files[0], message));
    }
    Some(used.files.clone())
}

/// Gives the level of a file's stem. A file that is one of several stands for their level; any other is a level of its own name.
pub(super) fn levels_of_files(definitions: &Definitions) -> impl Fn(&str) -> String {
    let mut levels = BTreeMap::new();
    for level in definitions.names(Subject::Level) {
        for listed in listed_files(definitions, level) {
            levels.entry(fold(stem(&listed))).or_insert(level);
        }
    }
    move |file_stem| levels.get(&fold(file_stem)).copied().unwrap_or(file_stem).to_owned()
}

/// The `<file>` elements of a level's definition.
fn listed_files(definitions: &Definitions, level: &str) -> Vec<String> {
    let layers = definitions.layers(Subject::Level, level, &mut Problems::default());
    match layers.iter().rev().find_map(|layer| layer.as_written("file")) {
        Some(Value::List(files)) => files.iter().map(Value::to_string).collect(),
        one => one.map(Value::to_string).into_iter().collect(),
    }
}

pub(super) fn read_xml(source: &dyn Source, catalog: &Catalog, problems: &mut Problems) -> (Definitions, Properties) {
    let mut definitions = Definitions::built_in();
    let game_file = follow_path(source, "", "game.xml");
    let is_definitions = |path: &&str| FileKind::Definitions.has(path) && Some(*path) != game_file.as_deref();
    for path in catalog.paths().filter(is_definitions).chain(game_file.as_deref()) {
        let is_neighbor = Some(path) != game_file.as_deref() && !fold(path).starts_with("resources/");
        match source.read(path) {
            Ok(bytes) if is_neighbor => definitions.read_neighbor(path, &bytes, problems),
            Ok(bytes) => definitions.read(path, &bytes, problems),
            Err(error) if is_neighbor => definitions.skip_neighbor(Problem::unreadable(path, &error)),
            Err(error) => problems.add(Problem::unreadable(path, &error)),
        }
    }
    let file = game_file.as_deref().unwrap_or("game.xml");
    let game = schema::check_strictly(&definitions.game, schema::GAME, file, problems);
    let is_in_game_file = game.origin("version").is_some_and(|origin| fold(stem(&origin.file)) == "game");
    if is_in_game_file && game.number("version").is_some_and(|version| version > xml::FORMAT_VERSION) {
        let fix = "update Aeolus, or if that is the game's own version, write it like `<release>1.2</release>`";
        problems.add(Problem::error(file, format!("the game is for a newer version of Aeolus; {fix}")));
    }
    (definitions, game)
}

/// The levels in a folder, each with its files: a mesh file is one, and so is a folder of them.
pub(super) fn list_levels(source: &dyn Source, folder: &str) -> Vec<LevelFiles> {
    // Of two exports of one scene, the format that is read best comes first.
    let list = |folder: &str| {
        let mut entries = list_folder(source, folder);
        let rank = |name: &str| MESH_EXTENSIONS.iter().position(|known| *known == extension(name));
        entries.sort_by_cached_key(|entry| (fold(stem(&entry.name)), rank(&entry.name)));
        entries
    };
    let mut levels = Vec::new();
    for entry in list(folder) {
        let path = join(folder, &entry.name);
        if entry.is_folder && !folder.is_empty() {
            let inside = list(&path).into_iter().filter(|file| !file.is_folder && FileKind::Mesh.has(&file.name));
            let mut files: Vec<String> = inside.map(|file| join(&path, &file.name)).collect();
            // Two exports of one scene are not two halves of a level.
            files.dedup_by_key(|file| fold(stem(file)));
            levels.extend((!files.is_empty()).then_some(LevelFiles { name: entry.name, files }));
        } else if !entry.is_folder && FileKind::Mesh.has(&entry.name) {
            levels.push(LevelFiles { name: stem(&entry.name).to_owned(), files: vec![path] });
        }
    }
    levels
}

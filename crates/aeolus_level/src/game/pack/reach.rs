//! Follows references from a game's first level to every file that it can use.
//!
//! 1. Loading a level reads its meshes, their textures and the like. Its objects and its XML mention more by name.
//! 2. A mention leads to a file, and a script, a resource or a level to further mentions.
//! 3. A name that a script builds leads to all that it could mean. That grows with the vocabulary, so the mentions
//!    are followed again until nothing more is found.

use super::mentions::{self, Mention, Usage};
use super::vocabulary::{Template, Vocabulary};
use crate::assemble;
use crate::base::{Kind, Name, Value, fold, names_in, split_number};
use crate::files::{
    FileKind, IMAGE_EXTENSIONS, TrackedSource, built_in, file_name, folder_of, follow_path, resource_name, stem,
};
use crate::model::{FOOTSTEP, Level, LoadContext, MAIN_CAMERA, Object, ParticleSystem, voice_of};
use crate::schema::{DEFAULT_NAME, Subject};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// The properties that the built-in scripts and the show take for names.
const NAMING_PROPERTIES: &[(&str, Usage)] =
    &[("spawns", Usage::Spawn), ("level", Usage::Level), ("sound", Usage::Sound), ("texture", Usage::Image)];
/// A recording's name is cut off after about this much.
const SPOKEN_PREFIX_CHARS: usize = 20;

/// A name that a script builds, and the files that it could mean.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Guess {
    /// The script.
    pub file: String,
    /// From 1.
    pub line: u32,
    /// With `*` for what is not known.
    pub name: String,
    /// All of these are packed.
    pub files: BTreeSet<String>,
}

/// What has been reached.
#[derive(Default)]
pub(super) struct Reach {
    /// The first is the game's first.
    visits: Vec<ReachedLevel>,
    /// Each with a level in whose folders its own references are found.
    pub files: BTreeMap<String, Arc<LoadContext>>,
    vocabulary: Vocabulary,
    guesses: BTreeMap<Mention, BTreeSet<String>>,
    /// Folded, also those that cannot be loaded.
    level_names: BTreeSet<String>,
}

/// What has been reached in one level.
struct ReachedLevel {
    level: Arc<Level>,
    context: Arc<LoadContext>,
    mentions: BTreeSet<Mention>,
    scripts: BTreeSet<String>,
    /// The files that spawning each name reads.
    prefabs: BTreeMap<String, Vec<String>>,
    /// The folded names whose definitions count.
    defined: BTreeSet<String>,
}

impl Reach {
    /// `levels` and the `included` files count as reached, whatever refers to them.
    pub fn from(first: Level, levels: &[String], included: &[String]) -> Self {
        let mut reach = Self::default();
        reach.visit(first);
        levels.iter().for_each(|name| reach.mention(0, Usage::Level, name));
        loop {
            let before = reach.size();
            for index in 0..reach.visits.len() {
                included.iter().for_each(|path| reach.include(index, path));
                for mention in reach.visits[index].mentions.clone() {
                    reach.follow(index, mention);
                }
            }
            if reach.size() == before {
                break;
            }
        }
        for ReachedLevel { context, defined, .. } in &reach.visits {
            let files = context.plan.definitions.files_for(defined).into_iter().map(str::to_owned);
            let game_file = follow_path(&context.source, "", "game.xml");
            files.chain(game_file).for_each(|file| _ = reach.files.entry(file).or_insert(context.clone()));
        }
        reach
    }

    pub fn levels(&self) -> impl Iterator<Item = &Arc<Level>> {
        self.visits.iter().map(|visit| &visit.level)
    }

    pub fn contexts(&self) -> impl Iterator<Item = &Arc<LoadContext>> + Clone {
        self.visits.iter().map(|visit| &visit.context)
    }

    /// In the order of the scripts and their lines.
    pub fn guesses(&self) -> Vec<Guess> {
        let mut by_place: BTreeMap<(String, u32, String), BTreeSet<String>> = BTreeMap::new();
        for (Mention { name, place, usage }, files) in &self.guesses {
            // Most lines have no recording, and that is no news.
            if let Some((file, line)) = place.clone().filter(|_| *usage != Usage::Speech || !files.is_empty()) {
                by_place.entry((file, line, name.to_string())).or_default().extend(files.iter().cloned());
            }
        }
        by_place.into_iter().map(|((file, line, name), files)| Guess { file, line, name, files }).collect()
    }

    fn size(&self) -> usize {
        let of_levels: usize = self.visits.iter().map(|visit| 1 + visit.mentions.len()).sum();
        of_levels + self.vocabulary.size()
    }

    /// Returns the level's own files.
    fn visit(&mut self, level: Level) -> Vec<String> {
        let Some(context) = level.context.clone() else { return Vec::new() };
        let (index, level) = (self.visits.len(), Arc::new(level));
        self.level_names.insert(fold(&level.name));
        self.visits.push(ReachedLevel {
            level: level.clone(),
            context: context.clone(),
            mentions: BTreeSet::new(),
            scripts: BTreeSet::new(),
            prefabs: BTreeMap::new(),
            defined: [&level.name, DEFAULT_NAME, MAIN_CAMERA].map(fold).into(),
        });
        self.add_files(index, &files_used(&context.source));
        self.add_objects(index, level.objects.iter().chain([&level.default_player]));
        self.add_objects(index, level.media.models.values().flatten());

        // A game's own file takes the place of a built-in sound or picture of its name.
        let built_in: Vec<String> = built_in::sound_files().collect();
        let sounds = (built_in.iter().map(|file| split_number(stem(file), '_').0))
            .chain(context.plan.definitions.names(Subject::Kind(Kind::Sound)))
            .chain(level.media.particle_systems.values().filter_map(|system| system.sound.as_deref()))
            .chain(level.weapons.iter().filter_map(|weapon| weapon.look.sound.as_deref()))
            .chain([&level.music, &level.theme.music].into_iter().filter_map(Option::as_deref));
        sounds.for_each(|name| self.mention(index, Usage::Sound, name));
        self.add_footsteps(index, &level);
        ParticleSystem::BUILT_IN_TEXTURES.iter().for_each(|name| self.mention(index, Usage::Image, name));
        self.add_words(index, &level);
        level.files.clone()
    }

    /// What items, conversations and translations are shown and spoken with.
    fn add_words(&mut self, index: usize, level: &Level) {
        level
            .items
            .iter()
            .filter_map(|item| item.icon.as_deref())
            .for_each(|icon| self.mention(index, Usage::Image, icon));
        for node in level.yarns().flat_map(|(_, yarn)| yarn.nodes) {
            node.references.iter().for_each(|(_, name, _)| self.vocabulary.add_text(name));
            for (id, text) in &node.speeches {
                id.iter().for_each(|id| self.mention(index, Usage::Sound, id));
                self.mention(index, Usage::Speech, text);
            }
        }
        let fonts = level.font_files().filter(|_| level.translation_files().next().is_some());
        self.add_files(index, &level.translation_files().chain(fonts).map(str::to_owned).collect::<Vec<_>>());
    }

    /// A floor's material picks among the sounds whose names start alike, or names one.
    fn add_footsteps(&mut self, index: usize, holder: &Level) {
        let level = self.visits[index].level.clone();
        let usual = level.media.sounds.keys().filter(|name| name.starts_with(FOOTSTEP));
        let named = holder.materials.iter().filter_map(|material| material.footsteps.as_ref());
        usual.chain(named).for_each(|name| self.mention(index, Usage::Sound, name));
    }

    fn add_files(&mut self, index: usize, files: &[String]) {
        for file in files.iter().filter(|file| !file.starts_with(built_in::FOLDER)) {
            self.files.entry(file.clone()).or_insert_with(|| self.visits[index].context.clone());
        }
    }

    fn mention(&mut self, index: usize, usage: Usage, name: &str) {
        self.visits[index].mentions.insert(Mention { usage, name: Template::exactly(name), place: None });
    }

    fn add_objects<'a>(&mut self, index: usize, objects: impl Iterator<Item = &'a Object>) {
        for object in objects {
            object.names().for_each(|name| self.vocabulary.add_text(&name));
            self.visits[index].defined.extend(object.id.iter().chain([&object.clean_name]).map(|name| fold(name)));
            if let Some(script) = &object.script {
                self.mention(index, Usage::Script, script);
            }
            if let Some(id) = object.id.as_deref().filter(|_| object.kind == Kind::Sound) {
                self.mention(index, Usage::Sound, id);
            }
            object.properties.iter().for_each(|(name, value)| self.add_property(index, object, name, value));
        }
    }

    fn add_property(&mut self, index: usize, object: &Object, name: &str, value: &Value) {
        let text = match value {
            Value::List(items) => return items.iter().for_each(|item| self.add_property(index, object, name, item)),
            Value::Table(fields) => return fields.iter().for_each(|it| self.add_property(index, object, it.0, it.1)),
            other => other.to_string(),
        };
        self.vocabulary.add_text(&text);
        let is_read = object.script.is_some() || object.kind == Kind::Particle;
        for &(_, usage) in NAMING_PROPERTIES.iter().filter(|naming| naming.0 == name && is_read) {
            names_in(&text).chain([&*text]).for_each(|name| self.mention(index, usage, name));
        }
        if matches!(object.kind, Kind::Objective | Kind::Tutorial) && matches!(name, "text" | "hint") {
            self.mention(index, Usage::Speech, &text);
        }
    }

    fn include(&mut self, index: usize, path: &str) {
        self.add_files(index, &[path.to_owned()]);
        let context = self.visits[index].context.clone();
        match FileKind::of(path) {
            Some(FileKind::Script) => self.mention(index, Usage::Script, path),
            Some(FileKind::Mesh) => {
                let is_level = |name: &&str| context.plan.level_names.iter().any(|level| fold(level) == fold(name));
                let names = [stem(path), file_name(folder_of(path))];
                match names.into_iter().find(is_level).filter(|_| !fold(path).starts_with("resources/")) {
                    Some(level) => self.mention(index, Usage::Level, level),
                    None => self.mention(index, Usage::Spawn, stem(path)),
                }
            }
            Some(FileKind::Definitions) => {
                let own = context.plan.definitions.spawnable().filter(|it| it.1.iter().any(|file| &**file == path));
                own.for_each(|(name, _)| self.mention(index, Usage::Spawn, name));
            }
            _ => {}
        }
    }

    fn follow(&mut self, index: usize, mention: Mention) {
        let mut files = Vec::new();
        for name in self.meanings(index, &mention) {
            files.extend(self.open(index, mention.usage, &name));
        }
        files.retain(|file| !file.starts_with(built_in::FOLDER));
        self.add_files(index, &files);
        if mention.name.exact().is_none() {
            self.guesses.entry(mention).or_default().extend(files);
        }
    }

    /// The names that a mention could stand for.
    fn meanings(&self, index: usize, Mention { usage, name, .. }: &Mention) -> BTreeSet<String> {
        let ReachedLevel { level, context, .. } = &self.visits[index];
        if let Some(name) = name.exact() {
            return [if *usage == Usage::Speech { voice_of(name) } else { name.to_owned() }].into();
        }
        let stems = |kind: FileKind| context.plan.catalog.paths().filter(move |path| kind.has(path)).map(stem);
        let known: Vec<&str> = match usage {
            Usage::Spawn => return self.spawn_meanings(context, name),
            Usage::Speech => {
                let start = voice_of(&name.pieces()[0].chars().take(SPOKEN_PREFIX_CHARS).collect::<String>());
                return level.media.sounds.keys().filter(|name| name.starts_with(&start)).cloned().collect();
            }
            Usage::Level => context.plan.level_names.iter().map(String::as_str).collect(),
            Usage::Script => stems(FileKind::Script).collect(),
            Usage::Sound => level.media.sounds.keys().map(String::as_str).collect(),
            Usage::Image => stems(FileKind::Image).collect(),
        };
        let template = name.of_stem();
        // `require("lib." .. name)` has a dot where a path has a slash.
        let as_module = Template::new(template.pieces().iter().map(|piece| piece.replace('.', "/"))).of_stem();
        let could_be = |name: &String| match usage {
            // The next level may be worked out from this one's number.
            Usage::Level if name.parse::<u32>().is_ok() => template.matches(name),
            Usage::Script if self.vocabulary.could_give(&as_module, name) => true,
            _ => self.vocabulary.could_give(&template, name),
        };
        known.into_iter().map(fold).filter(could_be).collect()
    }

    /// What is spawned is an id, or a whole name such as `Character_Guard_0`.
    fn spawn_meanings(&self, context: &LoadContext, name: &Template) -> BTreeSet<String> {
        let plan = &context.plan;
        let stems = |wanted: &[FileKind]| {
            let paths = plan.catalog.paths().filter(|path| wanted.iter().any(|kind| kind.has(path)));
            let defined = plan.definitions.spawnable().map(|(name, _)| name);
            paths.map(resource_name).chain(defined).map(fold).collect::<Vec<_>>()
        };
        let template = name.of_stem();
        let mut names: BTreeSet<String> = stems(&[FileKind::Mesh]).into_iter().collect();
        names.retain(|id| self.vocabulary.could_give(&template, id));

        let mut pieces = template.pieces().to_vec();
        if let Some((word, id)) = template.pieces()[0].split_once('_').filter(|it| Kind::from_word(it.0).is_some()) {
            pieces[0] = id.to_owned();
            if let Some(last) = pieces.last_mut() {
                *last = last.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '_').to_owned();
            }
            let of_id = Template::new(pieces);
            let could_be =
                |id: &String| [id.clone(), format!("{id}_0")].iter().any(|it| self.vocabulary.could_give(&of_id, it));
            let ids = stems(&[FileKind::Mesh, FileKind::Script, FileKind::Sound]).into_iter().filter(could_be);
            names.extend(ids.map(|id| format!("{word}_{id}_0")));
        }
        for word in self.vocabulary.words().filter(|word| template.matches(word)) {
            let whole = Name::parse(word, false);
            names.extend(whole.id.map(|id| fold(&format!("{}_{id}_0", whole.kind.word()))));
        }
        names
    }

    /// Takes in what a name leads to, and returns its files.
    fn open(&mut self, index: usize, usage: Usage, name: &str) -> Vec<String> {
        let ReachedLevel { level, context, .. } = &self.visits[index];
        match usage {
            Usage::Sound | Usage::Speech => {
                let start = FileKind::Sound.name_of(name) + ".";
                let dubbed = level.media.sounds.range(start.clone()..).take_while(|(name, _)| name.starts_with(&start));
                let sounds = dubbed.map(|(_, sound)| sound.clone()).chain(level.sound(name).ok());
                sounds.flat_map(|sound| sound.files.clone()).collect()
            }
            Usage::Image => {
                Vec::from_iter(context.plan.catalog.find_written(name, IMAGE_EXTENSIONS).map(str::to_owned))
            }
            Usage::Script => self.open_script(index, name),
            Usage::Spawn => self.open_prefab(index, name),
            Usage::Level => {
                let wanted = fold(if FileKind::Mesh.has(name) { stem(name) } else { file_name(name) });
                if let Some(known) = self.levels().find(|level| fold(&level.name) == wanted) {
                    return known.files.clone();
                }
                let next = self.level_names.insert(wanted).then(|| level.load_other(name).ok()).flatten();
                next.map(|next| self.visit(next)).unwrap_or_default()
            }
        }
    }

    fn open_script(&mut self, index: usize, written: &str) -> Vec<String> {
        let visit = &mut self.visits[index];
        let Some(script) = visit.level.script(written) else { return Vec::new() };
        if script.is_built_in() {
            // The names that these do not write out are properties, which have been followed.
            if visit.scripts.insert(script.name.clone()) {
                let mentions = mentions::in_script(&script.file, &script.text, &mut Vocabulary::default());
                visit.mentions.extend(mentions.into_iter().filter(|mention| mention.name.exact().is_some()));
            }
            return Vec::new();
        }
        if visit.scripts.insert(script.name.clone()) {
            visit.mentions.extend(mentions::in_script(&script.file, &script.text, &mut self.vocabulary));
        }
        vec![script.file.clone()]
    }

    fn open_prefab(&mut self, index: usize, name: &str) -> Vec<String> {
        if let Some(files) = self.visits[index].prefabs.get(name) {
            return files.clone();
        }
        let context = self.visits[index].context.clone();
        let source = TrackedSource::new(context.source.inner.clone(), context.source.pack.clone());
        if let Some(prefab) = assemble::prefab(&source, &context.plan, &context.options, name) {
            self.add_objects(index, prefab.objects.iter());
            self.add_footsteps(index, &prefab);
        }
        let files = files_used(&source);
        self.visits[index].prefabs.insert(name.to_owned(), files.clone());
        files
    }
}

/// Loading reads every script and all XML, whether or not the game uses them.
fn files_used(source: &TrackedSource) -> Vec<String> {
    let mut paths = source.paths_read();
    paths.retain(|path| !FileKind::Script.has(path) && !FileKind::Definitions.has(path));
    paths
}

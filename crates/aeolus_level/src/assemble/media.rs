//! Gathers a level's particle systems, sounds, models and theme, and checks the names that lead to them.

use super::Assembler;
use crate::base::{Kind, Origin, Problem, Problems, Properties, Value, excerpt, fold, names_in};
use crate::files::{
    FONT_EXTENSIONS, FileKind, IMAGE_EXTENSIONS, SOUND_EXTENSIONS, Source, built_in, name_clash, resource_name,
};
use crate::import::{Node, Store};
use crate::model::{Level, Object, ParticleSystem, Sound, Theme, read_image, unread_sound};
use crate::schema::{self, DEFAULT_NAME, Definitions, Place, Schema, Subject, Unknown};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// By folded name.
type ByName<T> = BTreeMap<String, T>;

/// What the properties of each sort of owner name.
const PARTICLE_LINKS: &[(&str, Link)] = &[("with", Link::Particles), ("sound", Link::Sound), ("texture", Link::Image)];
const WEAPON_LINKS: &[(&str, Link)] = &[
    ("sound", Link::Sound),
    ("flash", Link::Particles),
    ("trail", Link::Particles),
    ("impact", Link::Particles),
    ("blast", Link::Particles),
    ("model", Link::Model),
    ("shot_model", Link::Model),
    ("shield", Link::Model),
];
const ITEM_LINKS: &[(&str, Link)] = &[("icon", Link::Image)];
const MUSIC_LINKS: &[(&str, Link)] = &[("music", Link::Sound)];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Link {
    Particles,
    Sound,
    Image,
    Model,
}

/// `environment` is what `<level>` says.
pub(super) fn add_to(level: &mut Level, assembler: &mut Assembler, environment: &Properties, has_title: bool) {
    let systems = all_defined(assembler.definitions, Kind::Particle, schema::PARTICLES, &mut assembler.store.problems);
    let system =
        |(name, settings): (&String, &Properties)| (name.clone(), Arc::new(ParticleSystem::new(settings.clone())));
    level.media.particle_systems = systems.iter().map(system).collect();
    level.media.sounds = sounds(assembler.definitions, &assembler.recordings, &mut assembler.store);
    level.media.models = models(level, assembler);
    let theme = assembler.settings(Subject::Theme, DEFAULT_NAME, schema::THEME);
    let store = &mut assembler.store;
    level.theme = Theme { font: font(&theme, store), ..Theme::from_properties(&theme, has_title) };
    level.music = environment.names("music").next().map(str::to_owned);

    let emitters = level.objects.iter().filter(|object| object.kind == Kind::Particle);
    let owners = (emitters.map(|object| (&object.properties, PARTICLE_LINKS, Some(object))))
        .chain(systems.values().map(|settings| (settings, PARTICLE_LINKS, None)))
        .chain(level.weapons.iter().map(|weapon| (&weapon.look.settings, WEAPON_LINKS, None)))
        .chain(level.items.iter().map(|item| (&item.settings, ITEM_LINKS, None)))
        .chain([environment, &theme].map(|settings| (settings, MUSIC_LINKS, None)));
    // Checking an image reads its file.
    let mut faults = BTreeMap::new();
    for (properties, links, object) in owners {
        for &(property, link) in links {
            let origin = properties.origin(property);
            if origin.is_some_and(Origin::is_built_in) {
                continue;
            }
            for name in properties.names(property) {
                if link == Link::Image {
                    store.problems.extend(name_clash(&store.catalog.matching(name, IMAGE_EXTENSIONS), property));
                }
                let fault = faults.entry((link, name)).or_insert_with(|| link_fault(link, name, level, store));
                match (fault.clone(), object, origin) {
                    (Some(message), Some(object), _) => store.problems.add(object.warning_on(property, message)),
                    (Some(message), None, Some(origin)) => store.problems.add(origin.warning(message)),
                    _ => {}
                }
            }
        }
    }
}

fn link_fault(link: Link, name: &str, level: &Level, store: &Store) -> Option<String> {
    match link {
        Link::Particles => level.particle_system(name).err(),
        Link::Sound => level.sound(name).err().map(|missing| unread_sound(store.catalog, name).unwrap_or(missing)),
        Link::Image => {
            let is_drawn = ParticleSystem::BUILT_IN_TEXTURES.contains(&&*fold(name));
            read_image(store.source, store.catalog, name, false).err().filter(|_| !is_drawn)
        }
        Link::Model if level.media.models.contains_key(&fold(name)) || is_built_in(name) => None,
        Link::Model => {
            Some(format!("there is no mesh `{}`; add its .glb, .fbx or .obj under `resources`", excerpt(name)))
        }
    }
}

fn models(level: &Level, assembler: &mut Assembler) -> BTreeMap<String, Vec<Object>> {
    let of_weapons = level.weapons.iter().flat_map(|weapon| weapon.look.model.iter().chain(&weapon.look.shot_model));
    let of_weapons = of_weapons.chain(level.weapons.iter().filter_map(|weapon| weapon.melee.as_ref()?.shield.as_ref()));
    let names: BTreeSet<String> = built_in::model_names().map(fold).chain(of_weapons.map(|name| fold(name))).collect();
    let mut models = BTreeMap::new();
    for name in names {
        let Some(file) = assembler.stand_in_file(&name) else { continue };
        let mut node = Node { name: format!("Scenery_{}_0", resource_name(&file)), ..Node::default() };
        node.properties.set("model", Value::Text(file.clone()));
        assembler.store.problems.extend(name_clash(&assembler.mesh_files(&name), "model"));
        let mut objects = Vec::new();
        assembler.add_objects(&file, vec![node], &mut objects);
        models.extend((!objects[0].is_placeholder).then_some((name, objects)));
    }
    models
}

impl Assembler<'_> {
    /// The game's own file for a model that no object names. A level named `helicopter` is no helicopter.
    pub(super) fn stand_in_file(&self, name: &str) -> Option<String> {
        self.mesh_file(name).filter(|file| !is_built_in(name) || fold(file).starts_with("resources/"))
    }
}

/// A prop's definition that happens to share a name is no part of these.
fn all_defined(definitions: &Definitions, kind: Kind, schema: Schema, problems: &mut Problems) -> ByName<Properties> {
    let read = definitions.origins(Subject::Kind(kind)).map(|(name, origin)| {
        let (mut settings, place) = (Properties::default(), Place { file: &origin.file, object: None });
        for layer in definitions.own_layers(Subject::Kind(kind), name, problems) {
            settings.overlay(&schema::check(&layer, &[schema, schema::OBJECT], Unknown::Suggest, place, problems));
        }
        (fold(name), settings)
    });
    read.collect()
}

fn sounds(definitions: &Definitions, recordings: &ByName<Vec<String>>, store: &mut Store) -> ByName<Arc<Sound>> {
    let Store { catalog, problems, .. } = store;
    let mut defined = all_defined(definitions, Kind::Sound, schema::SOUND, problems);
    for name in recordings.keys() {
        defined.entry(name.clone()).or_default();
    }
    let origins = definitions.origins(Subject::Kind(Kind::Sound));
    let origins: ByName<&Origin> = origins.map(|(name, origin)| (fold(name), origin)).collect();
    let sound = |(name, settings): (String, Properties)| {
        let is_subtitle_alone = settings.get("file").is_none() && settings.get("subtitle").is_some();
        let origin = settings.origin("file").or(origins.get(&name).copied());
        let mut files = Vec::new();
        for written in names_in(settings.text("file").unwrap_or(&name)) {
            let mut candidates = catalog.matching(written, SOUND_EXTENSIONS);
            if let Some(found) = recordings.get(&FileKind::Sound.name_of(written)) {
                let is_by_folder = written.contains(['/', '\\']) && !candidates.is_empty();
                candidates.sort_by_key(|path| !is_by_folder && found.iter().all(|own| own != path));
                problems.extend(name_clash(&candidates, "file"));
                files.extend(if is_by_folder { vec![candidates[0].to_owned()] } else { found.clone() });
            } else if let Some(origin) = origin.filter(|_| !is_subtitle_alone) {
                let fix = "add it as WAV, Ogg Vorbis, FLAC or MP3 under `resources`";
                let missing = || format!("there is no sound file `{}`; {fix}", excerpt(written));
                problems.add(origin.warning(unread_sound(catalog, written).unwrap_or_else(missing)));
            }
        }
        (name, Arc::new(Sound::new(files, settings)))
    };
    defined.into_iter().map(sound).collect()
}

fn font(theme: &Properties, store: &mut Store) -> Option<Arc<[u8]>> {
    let (name, origin) = theme.text("font").zip(theme.origin("font"))?;
    let Some(file) = store.catalog.find_written(name, FONT_EXTENSIONS) else {
        let message = format!("there is no font `{}`; add its .ttf or .otf file under `resources`", excerpt(name));
        store.problems.add(origin.warning(message));
        return None;
    };
    let has_letters =
        |bytes: &Vec<u8>| ttf_parser::Face::parse(bytes, 0).is_ok_and(|face| face.tables().cmap.is_some());
    let bytes = store.source.read(file).ok().filter(has_letters);
    if bytes.is_none() {
        store.problems.add(Problem::warning(file, "the font cannot be read; use a whole TrueType or OpenType file"));
    }
    bytes.map(Into::into)
}

pub(super) fn is_built_in(model: &str) -> bool {
    built_in::model_names().any(|name| fold(name) == fold(model))
}

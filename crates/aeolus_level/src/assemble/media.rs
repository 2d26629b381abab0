//! Gathers a level's particle systems, sounds, models and theme, and checks the names that lead to them.

use super::Assembler;
use crate::catalog::{extension, stem};
use crate::definitions::{DEFAULT, Subject};
use crate::import::Node;
use crate::level::{Level, Object};
use crate::media::{self, Media};
use crate::names::Kind;
use crate::problem::Problem;
use crate::properties::Properties;
use crate::schema::{self, Place, Schema, Unknown};
use crate::text::{excerpt, fold, names_in};
use crate::{ParticleSystem, Sound, Theme, built_in, sounds};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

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
];
const MUSIC_LINKS: &[(&str, Link)] = &[("music", Link::Sound)];

#[derive(Clone, Copy)]
enum Link {
    Particles,
    Sound,
    Image,
    Model,
}

impl Assembler<'_> {
    /// `environment` is what `<level>` says.
    pub(super) fn add_media(&mut self, level: &mut Level, environment: &Properties, has_title: bool) {
        let systems = self.all_defined(Kind::Particle, schema::PARTICLES);
        let particle_systems =
            systems.iter().map(|(name, it)| (name.clone(), Arc::new(ParticleSystem::new(it.clone()))));
        level.media =
            Media { particle_systems: particle_systems.collect(), sounds: self.sounds(), models: self.models(level) };
        let theme = self.settings(Subject::Theme, DEFAULT, schema::THEME);
        level.theme = Theme { font: self.font(&theme), ..Theme::from_properties(&theme, has_title) };
        level.music = names_in(environment.text("music").unwrap_or("")).next().map(str::to_owned);

        let level = &*level;
        let emitters = level.objects.iter().filter(|object| object.kind == Kind::Particle);
        let owners = (emitters.map(|object| (&object.properties, PARTICLE_LINKS, Some(object))))
            .chain(systems.values().map(|settings| (settings, PARTICLE_LINKS, None)))
            .chain(level.weapons.iter().map(|weapon| (&weapon.look.settings, WEAPON_LINKS, None)))
            .chain([environment, &theme].map(|settings| (settings, MUSIC_LINKS, None)));
        let mut images = BTreeMap::new();
        for (properties, links, object) in owners {
            for &(property, link) in
                links.iter().filter(|it| !properties.origin(it.0).is_some_and(|it| it.is_built_in()))
            {
                for name in names_in(properties.text(property).unwrap_or("")) {
                    let fault = match link {
                        Link::Image => images.entry(name).or_insert_with(|| self.image_fault(name)).clone(),
                        Link::Particles => level.particle_system(name).err(),
                        Link::Sound => level.sound(name).err(),
                        Link::Model => {
                            (!level.media.models.contains_key(&fold(name)) && !is_built_in(name)).then(|| {
                                format!(
                                    "there is no mesh `{}`; add its .glb, .fbx or .obj under `resources`",
                                    excerpt(name)
                                )
                            })
                        }
                    };
                    let place = |message| match object {
                        Some(object) => Some(object.warning_on(property, message)),
                        None => Some(properties.origin(property)?.warning(message)),
                    };
                    fault.and_then(place).into_iter().for_each(|problem| self.store.problems.add(problem));
                }
            }
        }
    }

    fn image_fault(&self, name: &str) -> Option<String> {
        let is_drawn = ParticleSystem::BUILT_IN_TEXTURES.contains(&&*fold(name));
        media::read_image(self.store.source, self.store.catalog, name, false).err().filter(|_| !is_drawn)
    }

    /// A prop's definition that happens to share a name is no part of these.
    fn all_defined(&mut self, kind: Kind, schema: Schema) -> BTreeMap<String, Properties> {
        let (definitions, problems) = (self.definitions, &mut self.store.problems);
        let read = definitions.origins(Subject::Kind(kind)).map(|(name, origin)| {
            let (mut settings, place) = (Properties::default(), Place { file: &origin.file, object: None });
            for layer in definitions.own_layers(Subject::Kind(kind), name, problems) {
                settings.overlay(&schema::check(&layer, &[schema, schema::OBJECT], Unknown::Suggest, place, problems));
            }
            (fold(name), settings)
        });
        read.collect()
    }

    fn sounds(&mut self) -> BTreeMap<String, Arc<Sound>> {
        let mut defined = self.all_defined(Kind::Sound, schema::SOUND);
        self.recordings.keys().for_each(|name| _ = defined.entry(name.clone()).or_default());
        let origins: BTreeMap<_, _> =
            self.definitions.origins(Subject::Kind(Kind::Sound)).map(|it| (fold(it.0), it.1)).collect();
        let sound = |(name, settings): (String, Properties)| {
            let mut files = Vec::new();
            for written in names_in(settings.text("file").unwrap_or(&name)) {
                let found = self.recordings.get(&sounds::name_of(written));
                files.extend(found.into_iter().flatten().cloned());
                // A line may be a subtitle alone.
                let is_silent = settings.get("file").is_none() && settings.get("subtitle").is_some();
                if let Some(origin) =
                    settings.origin("file").or(origins.get(&name).copied()).filter(|_| found.is_none() && !is_silent)
                {
                    let message = format!(
                        "there is no sound file `{}`; add it as WAV or Ogg Vorbis under `resources`",
                        excerpt(written)
                    );
                    self.store.problems.add(origin.warning(message));
                }
            }
            (name, Arc::new(Sound::new(files, settings)))
        };
        defined.into_iter().map(sound).collect()
    }

    fn models(&mut self, level: &Level) -> BTreeMap<String, Vec<Object>> {
        let of_weapons =
            level.weapons.iter().flat_map(|weapon| weapon.look.model.iter().chain(&weapon.look.shot_model));
        let names: BTreeSet<String> =
            built_in::model_names().map(fold).chain(of_weapons.map(|name| fold(name))).collect();
        let mut models = BTreeMap::new();
        for name in names {
            // A level named `helicopter` is no helicopter.
            let is_meant = |file: &String| !is_built_in(&name) || fold(file).starts_with("resources/");
            let Some(file) = self.mesh_file(&name).filter(is_meant) else { continue };
            let mut node = Node { name: format!("Scenery_{}_0", stem(&file)), ..Node::default() };
            node.properties.set("model", crate::Value::Text(format!("{}.{}", stem(&file), extension(&file))));
            let mut objects = Vec::new();
            self.add_objects(&file, vec![node], &mut objects);
            models.extend((!objects[0].is_placeholder).then_some((name, objects)));
        }
        models
    }

    fn font(&mut self, theme: &Properties) -> Option<Arc<[u8]>> {
        let (name, origin) = theme.text("font").zip(theme.origin("font"))?;
        let Some(file) = media::find_file(self.store.catalog, name, crate::file_kinds::FONT_EXTENSIONS) else {
            let message = format!("there is no font `{}`; add its .ttf or .otf file under `resources`", excerpt(name));
            self.store.problems.add(origin.warning(message));
            return None;
        };
        let has_letters =
            |bytes: &Vec<u8>| ttf_parser::Face::parse(bytes, 0).is_ok_and(|face| face.tables().cmap.is_some());
        let bytes = self.store.source.read(file).ok().filter(has_letters);
        if bytes.is_none() {
            self.store
                .problems
                .add(Problem::warning(file, "the font cannot be read; use a whole TrueType or OpenType file"));
        }
        bytes.map(Into::into)
    }
}

pub(super) fn is_built_in(model: &str) -> bool {
    built_in::model_names().any(|name| fold(name) == fold(model))
}

//! What a level has, by name. A name that leads nowhere gives a message with the fix.

use super::media::{no_image, unread_sound};
use super::{
    Level, ParticleSystem, Pixels, ScriptFile, Sound, Texture, Weapon, read_image, step_field, steps_of, voice_of,
};
use crate::base::{Kind, Properties, excerpt, fold, names_in, suggest_fix, suggest_names};
use crate::files::{FileKind, Source, built_in, resource_name};
use glam::Vec3;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

fn find<T>(all: &BTreeMap<String, Arc<T>>, what: &str, name: &str, fix: &str) -> Result<Arc<T>, String> {
    all.get(name).cloned().ok_or_else(|| {
        let fix = suggest_fix(name, all.keys().map(String::as_str), &fix.replace("NAME", &excerpt(name)));
        format!("there is no {what} `{}`; {fix}", excerpt(name))
    })
}

impl Level {
    /// The particle system of this name in any letter case, or a message with the fix.
    pub fn particle_system(&self, name: &str) -> Result<Arc<ParticleSystem>, String> {
        let fix = "define `<particleSystem ID=\"NAME\">` in an XML file";
        find(&self.media.particle_systems, "particle system", &fold(name), fix)
    }

    /// The sound of this name in any letter case, or a message with the fix.
    pub fn sound(&self, name: &str) -> Result<Arc<Sound>, String> {
        let fix = "add it as WAV, Ogg Vorbis, FLAC or MP3 under `resources`";
        find(&self.media.sounds, "sound", &FileKind::Sound.name_of(name), fix).map_err(|missing| {
            let catalog = self.context.as_deref().map(|context| &*context.plan.catalog);
            catalog.and_then(|catalog| unread_sound(catalog, name)).unwrap_or(missing)
        })
    }

    /// The files of the game's own sounds, each once.
    pub fn sound_files(&self) -> std::collections::BTreeSet<&str> {
        let files = self.media.sounds.values().flat_map(|sound| &sound.files);
        files.map(String::as_str).filter(|file| !file.starts_with(built_in::FOLDER)).collect()
    }

    /// One of a [`Sound`]'s files, as it is now.
    pub fn read_file(&self, path: &str) -> std::io::Result<Cow<'static, [u8]>> {
        match (built_in::read(path), &self.context) {
            (Some(bytes), _) => Ok(bytes.into()),
            (None, Some(context)) => context.source.read(path).map(Into::into),
            (None, None) => Err(std::io::ErrorKind::NotFound.into()),
        }
    }

    /// A message with the fix, if the game has no image of this name.
    pub fn missing_image(&self, name: &str) -> Option<String> {
        let catalog = &self.context.as_deref()?.plan.catalog;
        catalog.find_written(name, Texture::EXTENSIONS).is_none().then(|| no_image(catalog, name))
    }

    /// Decodes the game's image of this name, or gives a message with the fix.
    pub fn read_image(&self, name: &str) -> Result<Pixels, String> {
        let context = self.context.as_deref().ok_or("the level has no files")?;
        read_image(&context.source, &context.plan.catalog, name, true)?
            .map(Arc::unwrap_or_clone)
            .ok_or_else(String::new)
    }

    /// What to do about a name that is neither a resource nor a definition.
    pub fn fix_for_missing(&self, name: &str, usual: &str) -> String {
        let plan = self.context.as_deref().map(|context| &context.plan);
        let meshes = plan.into_iter().flat_map(|plan| plan.catalog.paths()).filter(|path| FileKind::Mesh.has(path));
        let defined = plan.into_iter().flat_map(|plan| plan.definitions.spawnable()).map(|(name, _)| name);
        suggest_names(name, meshes.map(resource_name).chain(defined), usual)
    }

    /// The weapon of this name in any letter case, or a message with the fix.
    pub fn weapon(&self, name: &str) -> Result<Arc<Weapon>, String> {
        let wanted = fold(name.trim());
        self.weapons.iter().find(|weapon| fold(&weapon.name) == wanted).cloned().ok_or_else(|| {
            let (name, known) = (excerpt(name), self.weapons.iter().map(|weapon| &*weapon.name));
            let fix = suggest_fix(&wanted, known, &format!("define `<weapon Name=\"{name}\">` in an XML file"));
            format!("there is no weapon `{name}`; {fix}")
        })
    }

    /// The item of this name in any letter case.
    pub fn item(&self, name: &str) -> Option<&Arc<super::Item>> {
        let wanted = fold(name);
        self.items.iter().find(|item| item.name == wanted)
    }

    /// A sound as it is recorded in a language, like `greeting.de`, or else as it is.
    pub fn sound_in(&self, name: &str, language: &str) -> Result<Arc<Sound>, String> {
        let (own, usual) = (FileKind::Sound.name_of(name), self.sound(name));
        let codes = [language, language.split('-').next().unwrap_or("")];
        let Some(dubbed) = codes.iter().find_map(|code| self.media.sounds.get(&format!("{own}.{code}"))) else {
            return usual;
        };
        let mut sound = usual.map_or_else(|_| Sound::clone(dubbed), Arc::unwrap_or_clone);
        sound.files.clone_from(&dubbed.files);
        Ok(Arc::new(sound))
    }

    /// Whether anyone in it carries or gives a melee weapon, or one of the game's scripts names one.
    pub fn has_melee(&self) -> bool {
        let is_melee = |name: &str| self.weapon(name).is_ok_and(|weapon| weapon.melee.is_some());
        let swung = || self.weapons.iter().filter(|weapon| weapon.melee.is_some());
        let mut all = self.objects.iter().chain([&self.default_player]).map(|object| &object.properties);
        all.any(|it| it.names("weapons").chain(it.text("gives")).any(is_melee))
            || self.scripts.iter().any(|it| !it.is_built_in() && swung().any(|weapon| it.text.contains(&weapon.name)))
    }

    /// The weapons that `properties` lists under `weapons`, each once. The gun stands in for any that is missing.
    pub fn weapons_carried(&self, properties: &Properties) -> Vec<Arc<Weapon>> {
        let mut carried = Vec::new();
        for name in properties.names("weapons") {
            carried.extend(self.weapon(name).or_else(|_| self.weapon("Gun")).ok().filter(|it| !carried.contains(it)));
        }
        carried
    }

    /// The weapon whose blast `properties` names under `explodes`. A rocket stands in for one that is missing.
    pub fn blast_on_death(&self, properties: &Properties) -> Option<Arc<Weapon>> {
        let name = names_in(properties.text("explodes")?).next()?;
        self.weapon(name).or_else(|_| self.weapon("Rockets")).ok()
    }

    /// For each weapon that `properties` names and the level lacks: the property, and a message with the fix.
    pub fn missing_weapons(&self, properties: &Properties) -> Vec<(&'static str, String)> {
        let is_switch = properties.flag("explodes").is_some();
        let lists = ["weapons", "explodes"].into_iter().filter(|&property| property == "weapons" || !is_switch);
        let names = lists.flat_map(|list| properties.names(list).map(move |name| (list, name)));
        names.filter_map(|(list, name)| Some((list, self.weapon(name).err()?))).collect()
    }

    /// The script that an object or `require` means by `written`, in which a dot may stand for a slash.
    pub(crate) fn script(&self, written: &str) -> Option<&ScriptFile> {
        let names = [ScriptFile::name_of(written), ScriptFile::name_of(&written.replace('.', "/"))];
        names.iter().find_map(|name| self.scripts.iter().find(|script| script.name == *name))
    }

    /// The points of `Path_Id`, from its curve or else from its locators in order. None if there is no such path.
    pub fn route(&self, id: &str) -> &[Vec3] {
        self.routes.get(&fold(id)).map_or(&[], |points| points)
    }

    /// The words of each line of a tutorial, an objective, a conversation or a `<sound>`, by the name of its recording.
    pub fn spoken_lines(&self) -> BTreeMap<String, String> {
        let mut lines = Vec::new();
        for object in &self.objects {
            let own = |name| object.properties.text(name).filter(|_| object.kind == Kind::Objective).map(str::to_owned);
            lines.push((own("sound"), own("text")));
            for step in steps_of(object) {
                lines.push((step_field(&step, "sound"), step_field(&step, "text")));
                lines.push((None, step_field(&step, "hint")));
            }
        }
        let speeches = self.yarns().flat_map(|(_, yarn)| yarn.nodes).flat_map(|node| node.speeches);
        // A line with a value in it is never twice the same.
        let said = speeches.filter(|(_, text)| !text.contains("{0}"));
        lines.extend(said.map(|(id, text)| (id.filter(|id| self.sound(id).is_ok()), Some(text))));
        lines.extend(self.media.sounds.iter().map(|(name, sound)| (Some(name.clone()), sound.subtitle.clone())));
        lines
            .into_iter()
            .filter_map(|(name, text)| Some((name.or_else(|| text.as_deref().map(voice_of))?, text?)))
            .collect()
    }

    /// Those that have no recording.
    pub fn unvoiced(&self) -> BTreeMap<String, String> {
        let mut lines = self.spoken_lines();
        lines.retain(|name, _| self.sound(name).ok().is_none_or(|sound| sound.files.is_empty()));
        lines
    }

    /// Those that are translated and have no recording in that language, with their words in it.
    pub fn undubbed(&self, translation: &super::Translation) -> BTreeMap<String, String> {
        let lines = self
            .spoken_lines()
            .into_iter()
            .map(|(name, text)| (format!("{name}.{}", translation.code()), translation.text(&text), text));
        lines
            .filter(|(name, dubbed, text)| dubbed != text && self.sound(name).is_err())
            .map(|(name, dubbed, _)| (name, dubbed))
            .collect()
    }
}

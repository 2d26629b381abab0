//! Finds by name what a game is seen and heard with. None of it affects play.

use super::{Level, Object, ParticleSystem, Pixels, Sound, Texture};
use crate::base::{cannot_read, excerpt};
use crate::files::{Catalog, OTHER_IMAGE_EXTENSIONS, OTHER_SOUND_EXTENSIONS, Source};

use std::collections::BTreeMap;
use std::sync::Arc;

/// Each by its folded name.
#[derive(Clone, Debug, Default)]
pub(crate) struct Media {
    pub particle_systems: BTreeMap<String, Arc<ParticleSystem>>,
    pub sounds: BTreeMap<String, Arc<Sound>>,
    pub models: BTreeMap<String, Vec<Object>>,
}

/// Meshes that belong to no object of a level, such as a weapon's or the default hero's.
#[derive(Clone, Debug)]
pub struct Model {
    pub(crate) level: Arc<Level>,
    pub(crate) name: String,
}

impl Model {
    /// Where its meshes and materials are.
    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    /// The whole, at the origin, and then its rotors, its muzzle and whatever else stays apart.
    pub fn objects(&self) -> &[Object] {
        &self.level.media.models[&self.name]
    }
}

impl PartialEq for Model {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.level, &other.level) && self.name == other.name
    }
}

pub(crate) fn no_image(catalog: &Catalog, name: &str) -> String {
    no_image_in(catalog, name, "a PNG or a JPEG")
}

/// `formats` are those that suit its use.
pub(crate) fn no_image_in(catalog: &Catalog, name: &str, formats: &str) -> String {
    let missing = || format!("there is no image `{}`; add {formats} of that name under `resources`", excerpt(name));
    catalog.in_other_format(name, OTHER_IMAGE_EXTENSIONS, "PNG").unwrap_or_else(missing)
}

/// A message with the fix, if a sound of this name is there in a format that is not read.
pub(crate) fn unread_sound(catalog: &Catalog, name: &str) -> Option<String> {
    catalog.in_other_format(name, OTHER_SOUND_EXTENSIONS, "WAV, Ogg Vorbis, FLAC or MP3")
}

/// Only its header, unless `decode` is set.
pub(crate) fn read_image(
    source: &dyn Source,
    catalog: &Catalog,
    name: &str,
    decode: bool,
) -> Result<Option<Arc<Pixels>>, String> {
    let file = catalog.find_written(name, Texture::EXTENSIONS).ok_or_else(|| no_image(catalog, name))?;
    let read = source.read(file).map_err(|error| error.to_string());
    read.and_then(|bytes| Pixels::read(&bytes, file, decode))
        .map_err(|why| cannot_read(&format!("the image {file}"), &why, Texture::FIX))
}

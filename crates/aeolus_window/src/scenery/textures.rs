//! Textures, ready for the graphics card. Levels that have the same image, such as two versions of one, share it.

use crate::images::{radiant, sampler, suited_to_adapter, with_mipmaps};
use aeolus_level::{Channel, Level, MapKind, Pixels, Wrap};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use image::RgbaImage;
use std::sync::{Arc, Weak};

/// How a level's materials use a texture.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Role {
    is_color: bool,
    is_light: bool,
    is_nearest: bool,
}

struct Source {
    pixels: Arc<Pixels>,
    wrap: [Wrap; 2],
    role: Role,
}

/// An image that was made on another thread.
pub struct Prepared(Source, Image);

/// The address of the pixels, and how they are used.
type Key = (usize, [Wrap; 2], Role);

/// The weak pointer keeps the address from being used again.
#[derive(Default)]
pub struct TextureCache(HashMap<Key, (Weak<Pixels>, Handle<Image>)>);

impl Source {
    fn key(&self) -> Key {
        (Arc::as_ptr(&self.pixels).addr(), self.wrap, self.role)
    }

    fn image(&self) -> Option<Image> {
        let Pixels { width, height, rgba, was_linear, radiance, .. } = &*self.pixels;
        if let Some(light) = radiance.as_ref().filter(|_| self.role.is_light) {
            return Some(radiant(light, self.wrap));
        }
        let full = RgbaImage::from_raw(*width, *height, rgba.clone())?;
        let mut image = with_mipmaps(full, *was_linear || self.role.is_color, self.wrap);
        if self.role.is_nearest {
            // Some drivers' anisotropic filters blur even the middle of a texel.
            image.sampler = sampler(self.wrap, 1);
        }
        Some(image)
    }
}

impl TextureCache {
    pub fn add(&mut self, Prepared(source, image): Prepared, assets: &mut Assets<Image>) -> Handle<Image> {
        let handle = assets.add(suited_to_adapter(image));
        self.0.insert(source.key(), (Arc::downgrade(&source.pixels), handle.clone()));
        handle
    }

    /// One for each of the level's textures.
    pub fn images_of(&mut self, level: &Level, assets: &mut Assets<Image>) -> Vec<Option<Handle<Image>>> {
        self.0.retain(|_, (pixels, _)| pixels.strong_count() > 0);
        let mut find_or_make = |source: Source| match self.0.get(&source.key()) {
            Some((_, known)) => Some(known.clone()),
            None => source.image().map(|image| self.add(Prepared(source, image), assets)),
        };
        sources(level).map(|source| find_or_make(source?)).collect()
    }
}

pub fn prepare(level: &Level) -> Vec<Prepared> {
    sources(level).flatten().filter_map(|source| source.image().map(|image| Prepared(source, image))).collect()
}

fn sources(level: &Level) -> impl Iterator<Item = Option<Source>> {
    let mut roles = vec![Role::default(); level.textures.len()];
    for (kind, map) in level.materials.iter().flat_map(|material| &material.maps) {
        let role = &mut roles[map.texture];
        role.is_color |= map.channel == Channel::Color;
        role.is_light |= matches!(kind, MapKind::Lightmap | MapKind::Emissive);
        role.is_nearest |= map.is_nearest;
    }
    level.textures.iter().zip(roles).map(|(it, role)| Some(Source { pixels: it.pixels.clone()?, wrap: it.wrap, role }))
}

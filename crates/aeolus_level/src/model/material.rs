//! Materials and their textures.

use super::Pixels;
use crate::files::IMAGE_EXTENSIONS;
use glam::{Affine2, Vec2, Vec3};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

/// How a material's transparency is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Alpha {
    /// It has none.
    Opaque,
    /// Texels below this opacity are holes.
    Cutout(f32),
    /// What is behind shows through.
    Blend,
}

/// What a [`Map`] does to its material. Most multiply the value of their name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum MapKind {
    /// Its alpha is the opacity, unless that has a map of its own.
    Color,
    /// In tangent space.
    Normal,
    /// Of the light given off.
    Emissive,
    /// White is rough.
    Roughness,
    /// Multiplies one minus the roughness, so white is smooth.
    Glossiness,
    /// White is metal.
    Metallic,
    /// A colour.
    Specular,
    /// Darkens the light that comes from all round.
    Occlusion,
    /// White is solid.
    Opacity,
    /// White is glass.
    Transmission,
    /// The light that falls on it, baked in the editor.
    Lightmap,
}

/// The part of a texture that a [`Map`] reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Channel {
    /// Its colour, which is stored as sRGB.
    Color,
    /// Its three numbers, as they are stored.
    Vector,
    /// The first of those.
    Red,
    /// The second.
    Green,
    /// The third.
    Blue,
    /// The fourth.
    Alpha,
    /// Its alpha if it has any, and else how light it is.
    AlphaOrLightness,
    /// Its alpha if it has any, and else how dark it is.
    AlphaOrDarkness,
}

/// A texture, as one material lays it on a mesh.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Map {
    /// Its index in [`Level::textures`](crate::Level).
    pub texture: usize,
    /// What is read of it.
    pub channel: Channel,
    /// Which of the mesh's UV sets it goes by, from 0.
    pub uv_set: u8,
    /// Applied to those UVs.
    pub uv_transform: Affine2,
    /// Whether its texels show as squares, and never run into one another.
    pub is_nearest: bool,
}

impl Map {
    pub(crate) fn new(texture: usize, channel: Channel) -> Self {
        Self { texture, channel, uv_set: 0, uv_transform: Affine2::IDENTITY, is_nearest: false }
    }
}

/// The look of a surface. Colours are in linear light.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Material {
    /// As in the editor, or `default` for a mesh that was given none.
    pub name: String,
    /// Of the surface, or of the light that passes through glass.
    pub color: Vec3,
    /// Whether a mesh's vertex colours multiply that.
    pub has_vertex_colors: bool,
    /// From 0, unseen, to 1.
    pub opacity: f32,
    /// How the opacity is used.
    pub alpha: Alpha,
    /// From 0, a mirror, to 1.
    pub roughness: f32,
    /// From 0 to 1.
    pub metallic: f32,
    /// The share of light that it mirrors head on, where it is not metal.
    pub specular: Vec3,
    /// From 0 to 1 for clear glass.
    pub transmission: f32,
    /// The index of refraction of that glass.
    pub ior: f32,
    /// How far light goes through it. At 0 it is not bent.
    pub thickness_m: f32,
    /// Light given off, where 1 is about as bright as white in daylight.
    pub emissive: Vec3,
    /// Whether light and shade are ignored.
    pub unlit: bool,
    /// Its textures.
    pub maps: BTreeMap<MapKind, Map>,
    /// Scales the normal map's slopes.
    pub normal_strength: f32,
    /// From 0, which leaves the occlusion map out, to 1.
    pub occlusion_strength: f32,
    /// Scales the lightmap.
    pub lightmap_strength: f32,
    /// How many times its maps repeat, but for those that were baked for one mesh.
    pub tiling: f32,
    /// How fast those slide, in textures a second.
    pub scroll_per_s: Vec2,
    /// What walking on it sounds like, if not what its name suggests.
    pub footsteps: Option<String>,
    /// Whether it is the surface of a `Piece_Water`, which ripples. Its `color` is then that of deep water, and its
    /// `scroll_per_s` is its current along X and Z, in metres.
    #[serde(skip)]
    pub is_water: bool,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            name: "default".to_owned(),
            color: Vec3::splat(0.5),
            has_vertex_colors: true,
            opacity: 1.0,
            alpha: Alpha::Opaque,
            roughness: 0.85,
            metallic: 0.0,
            specular: Vec3::splat(Self::specular_of(Self::USUAL_IOR)),
            transmission: 0.0,
            ior: Self::USUAL_IOR,
            thickness_m: 0.0,
            emissive: Vec3::ZERO,
            unlit: false,
            maps: BTreeMap::new(),
            normal_strength: 1.0,
            occlusion_strength: 1.0,
            lightmap_strength: 1.0,
            tiling: 1.0,
            scroll_per_s: Vec2::ZERO,
            footsteps: None,
            is_water: false,
        }
    }
}

impl Material {
    pub(crate) const USUAL_IOR: f32 = 1.5;

    pub(crate) fn water(color: Vec3) -> Self {
        const IOR: f32 = 1.33;
        let (name, specular) = ("water".to_owned(), Vec3::splat(Self::specular_of(IOR)));
        Self {
            name,
            color,
            specular,
            ior: IOR,
            roughness: 0.08,
            alpha: Alpha::Blend,
            is_water: true,
            ..Self::default()
        }
    }

    /// Fresnel's reflectance, head on.
    pub(crate) fn specular_of(ior: f32) -> f32 {
        let ratio = (ior - 1.0) / (ior + 1.0);
        ratio * ratio
    }

    /// One of its maps, if it has that.
    pub fn map(&self, kind: MapKind) -> Option<&Map> {
        self.maps.get(&kind)
    }

    /// Whether nothing shows through any of it.
    pub fn is_opaque(&self) -> bool {
        self.alpha == Alpha::Opaque && self.transmission == 0.0
    }

    /// The two UV sets that it can be drawn with. The first is the normal map's, which gives a mesh its tangents.
    pub fn uv_sets(&self) -> [u8; 2] {
        let in_order = [MapKind::Normal, MapKind::Color, MapKind::Lightmap].into_iter().filter_map(|it| self.map(it));
        let mut sets = in_order.chain(self.maps.values()).map(|map| map.uv_set);
        let first = sets.next().unwrap_or(0);
        [first, sets.find(|&set| set != first).unwrap_or(first)]
    }

    /// Brings each number into its range.
    pub(crate) fn make_sane(&mut self) {
        let within = |value: f32, most: f32, usual: f32| if value.is_nan() { usual } else { value.clamp(0.0, most) };
        self.color = self.color.map(|channel| within(channel, 1.0, 0.5));
        self.emissive = self.emissive.map(|channel| within(channel, 1e4, 0.0));
        self.specular = self.specular.map(|channel| within(channel, 1.0, 0.0));
        self.opacity = within(self.opacity, 1.0, 1.0);
        self.roughness = within(self.roughness, 1.0, 1.0);
        self.metallic = within(self.metallic, 1.0, 0.0);
        self.transmission = within(self.transmission, 1.0, 0.0);
        self.ior = within(self.ior, 4.0, Self::USUAL_IOR).max(1.0);
        self.thickness_m = within(self.thickness_m, 10.0, 0.0);
        self.normal_strength = if self.normal_strength.is_nan() { 1.0 } else { self.normal_strength.clamp(-1e2, 1e2) };
        self.occlusion_strength = within(self.occlusion_strength, 1.0, 1.0);
        self.lightmap_strength = within(self.lightmap_strength, 1e4, 1.0);
        for map in self.maps.values_mut().filter(|map| !map.uv_transform.is_finite()) {
            map.uv_transform = Affine2::IDENTITY;
        }
    }
}

/// What a texture shows outside 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Wrap {
    /// Itself again.
    Repeat,
    /// Itself again, with every second copy flipped.
    Mirror,
    /// Its edge, drawn out.
    Clamp,
}

/// An image that materials use.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Texture {
    /// Its path in the game, or its name inside a mesh file.
    pub name: String,
    /// Across, and down.
    pub wrap: [Wrap; 2],
    /// Only if [`LoadOptions::decode_textures`](crate::LoadOptions) is set. Levels with the same image share it.
    pub pixels: Option<Arc<Pixels>>,
}

impl Texture {
    /// The extensions of the image files that are read, in lower case.
    pub const EXTENSIONS: &[&str] = IMAGE_EXTENSIONS;
    pub(crate) const FIX: &str = "save it again as PNG, JPEG, TGA or WebP";
}

//! A level's materials, as the shader takes them.

use super::textures::TextureCache;
use crate::convert::{self, vec3};
use crate::images::with_mipmaps;
use crate::shading::{CLOCK_WRAP_S, MapUse, Paint, Slot, Surface, SurroundingsBuffer};
use aeolus_level::{Alpha, Channel, Level, Map, MapKind, Material, Pixels, Texture, Wrap};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use image::RgbaImage;
use std::sync::{Arc, Weak};

/// Where something that blends is more solid than this, it casts a shadow.
const SHADOWING_OPACITY: f32 = 0.5;
/// The width of the grid texture in the world.
pub const GRID_SPAN_M: f32 = 2.0;

/// Whether a material is one that an editor gives to whatever has none. Those get a metre grid,
/// without which a grey floor shows neither scale nor speed.
pub fn is_greybox(material: &Material) -> bool {
    const NAMES: [&str; 8] = [
        "default",
        "none",
        "material",
        "lambert1",
        "standardsurface1",
        "openpbr_shader1",
        "initialshadinggroup",
        "defaultmaterial",
    ];
    material.maps.is_empty() && material.transmission == 0.0 && NAMES.contains(&&*material.name.to_lowercase())
}

/// Whether it is glass all over.
pub fn is_clear(material: &Material) -> bool {
    material.transmission >= 0.5 && material.metallic < 0.5 && material.map(MapKind::Transmission).is_none()
}

/// A few thousand of its pixels, which are enough to tell what kind of image it is.
fn some_of(pixels: &Pixels) -> impl Iterator<Item = [u8; 4]> + Clone {
    let all = pixels.rgba.as_chunks().0;
    all.iter().copied().step_by((all.len() / 4096) | 1)
}

/// OBJ and 3ds Max have one slot for both kinds, and a grey image would tilt every normal.
fn is_height_map(pixels: &Pixels) -> bool {
    some_of(pixels).all(|[red, green, blue, _]| red.abs_diff(blue) < 8 && green.abs_diff(blue) < 8)
}

/// FBX and OBJ do not say whether an opacity map cuts holes or fades. It fades if most of what shows is in between.
fn is_soft(pixels: &Pixels, usage: &MapUse) -> bool {
    let read = |pixel: [u8; 4]| Vec4::from_array(pixel.map(f32::from)).dot(usage.weights) / 255.0;
    let shown = some_of(pixels).map(|pixel| usage.range.x.lerp(usage.range.y, read(pixel))).filter(|&it| it > 0.1);
    2 * shown.clone().filter(|&it| it < 0.9).count() > shown.count()
}

struct LevelMaterials {
    /// Also keeps the address, which is the key, from being used again.
    level: Weak<Level>,
    images: Vec<Option<Handle<Image>>>,
    materials: HashMap<usize, Handle<Surface>>,
}

#[derive(Resource)]
pub struct MaterialCache {
    levels: HashMap<usize, LevelMaterials>,
    pub textures: TextureCache,
    grid: Handle<Image>,
}

impl FromWorld for MaterialCache {
    fn from_world(world: &mut World) -> Self {
        const SIDE: u32 = 256;
        let grid = RgbaImage::from_fn(SIDE, SIDE, |x, y| {
            let on_line = |at: u32| (at + 1) % (SIDE / 2) < 2;
            let shade = if on_line(x) || on_line(y) {
                200
            } else if (x < SIDE / 2) == (y < SIDE / 2) {
                255
            } else {
                243
            };
            image::Rgba([shade, shade, shade, 255])
        });
        Self {
            levels: HashMap::new(),
            textures: default(),
            grid: world.add_asset(with_mipmaps(grid, true, [Wrap::Repeat; 2])),
        }
    }
}

impl MaterialCache {
    /// Material `index` of `level`.
    pub fn get(
        &mut self,
        (level, index): (&Arc<Level>, usize),
        surroundings: &SurroundingsBuffer,
        assets: &mut Assets<Surface>,
        image_assets: &mut Assets<Image>,
    ) -> Handle<Surface> {
        let address = Arc::as_ptr(level).addr();
        if !self.levels.contains_key(&address) {
            self.levels.retain(|_, known| known.level.strong_count() > 0);
        }
        let LevelMaterials { images, materials, .. } = self.levels.entry(address).or_insert_with(|| LevelMaterials {
            level: Arc::downgrade(level),
            images: self.textures.images_of(level, image_assets),
            materials: HashMap::new(),
        });
        let make = || {
            let source = &level.materials[index];
            let mut surface = surface_of(source, &level.textures, images, surroundings);
            if is_greybox(source) {
                surface.set_map(Slot::Color, self.grid.clone(), grid_usage(source.tiling));
            }
            assets.add(surface)
        };
        materials.entry(index).or_insert_with(make).clone()
    }

    /// Grey, with a grid that repeats `tiling` times.
    pub fn gridded(&self, tiling: f32, surroundings: &SurroundingsBuffer) -> Surface {
        let mut surface = Surface::matt(Color::linear_rgb(0.3, 0.3, 0.3), surroundings);
        surface.set_map(Slot::Color, self.grid.clone(), grid_usage(tiling));
        surface
    }
}

fn grid_usage(tiling: f32) -> MapUse {
    MapUse { turn: Vec4::new(tiling, 0.0, 0.0, tiling), range: Vec2::ONE, ..default() }
}

fn surface_of(
    source: &Material,
    textures: &[Texture],
    images: &[Option<Handle<Image>>],
    surroundings: &SurroundingsBuffer,
) -> Surface {
    let paint = Paint {
        color: vec3(source.color).extend(if source.alpha == Alpha::Opaque { 1.0 } else { source.opacity }),
        emissive: vec3(source.emissive),
        roughness: source.roughness,
        specular: vec3(source.specular),
        metallic: source.metallic,
        transmission: source.transmission,
        ior: source.ior,
        thickness_m: source.thickness_m,
        normal_strength: source.normal_strength,
        alpha_cutoff: match source.alpha {
            Alpha::Cutout(least) => least,
            Alpha::Blend => SHADOWING_OPACITY,
            _ => 0.0,
        },
        is_unlit: source.unlit.into(),
        maps: default(),
    };
    let mut surface = Surface::new(paint, surroundings);
    surface.key.blends = source.alpha == Alpha::Blend;
    surface.key.has_holes = matches!(source.alpha, Alpha::Cutout(_));
    surface.key.is_glass = source.transmission > 0.0;
    surface.key.is_clear = is_clear(source);
    surface.key.is_water = source.is_water;
    surface.paint.maps[Slot::Color as usize].scroll_per_s = Vec2::from(source.scroll_per_s.to_array());
    // Of two maps that share a slot, the one that matters more comes later.
    let specular_first = source.maps.iter().filter(|(kind, _)| **kind == MapKind::Specular);
    for (&kind, map) in specular_first.chain(source.maps.iter().filter(|(kind, _)| **kind != MapKind::Specular)) {
        let Some((pixels, image)) = textures[map.texture].pixels.as_ref().zip(images[map.texture].clone()) else {
            continue;
        };
        if let Some((slot, usage)) = usage_of(kind, map, source, pixels) {
            surface.key.blends |= kind == MapKind::Opacity && is_soft(pixels, &usage);
            surface.set_map(slot, image, usage);
        }
    }
    surface
}

fn usage_of(kind: MapKind, map: &Map, material: &Material, pixels: &Pixels) -> Option<(Slot, MapUse)> {
    let (slot, [at_black, at_white]) = match kind {
        MapKind::Color if material.map(MapKind::Opacity).is_some() => (Slot::Color, [1.0, 1.0]),
        MapKind::Color => (Slot::Color, [0.0, 1.0]),
        MapKind::Normal if !is_height_map(pixels) => (Slot::Normal, [0.0, 1.0]),
        MapKind::Emissive => (Slot::Emissive, [0.0, 1.0]),
        MapKind::Roughness => (Slot::Roughness, [0.0, material.roughness]),
        MapKind::Glossiness => (Slot::Roughness, [1.0, material.roughness]),
        MapKind::Metallic | MapKind::Specular => (Slot::Metallic, [0.0, 1.0]),
        MapKind::Occlusion => (Slot::Occlusion, [1.0 - material.occlusion_strength, 1.0]),
        MapKind::Lightmap => (Slot::Occlusion, [0.0, material.lightmap_strength]),
        MapKind::Opacity | MapKind::Transmission => (Slot::Opacity, [0.0, 1.0]),
        _ => return None,
    };
    let has_alpha = || some_of(pixels).any(|[.., alpha]| alpha < 250);
    let (weights, is_reversed) = match map.channel {
        Channel::Red => (Vec4::X, false),
        Channel::Green => (Vec4::Y, false),
        Channel::Blue => (Vec4::Z, false),
        Channel::AlphaOrLightness | Channel::AlphaOrDarkness if !has_alpha() => {
            (Vec4::new(1.0, 1.0, 1.0, 0.0) / 3.0, map.channel == Channel::AlphaOrDarkness)
        }
        Channel::Color if kind == MapKind::Specular => (Vec4::ZERO, false),
        _ => (Vec4::W, false),
    };
    let is_of_mesh = kind == MapKind::Lightmap
        || (kind == MapKind::Occlusion && material.map(MapKind::Color).is_none_or(|it| it.uv_set != map.uv_set));
    let (tiling, scroll_per_s) =
        if is_of_mesh { (1.0, glam::Vec2::ZERO) } else { (material.tiling, material.scroll_per_s) };
    let transform = convert::affine2(glam::Affine2::from_scale(glam::Vec2::splat(tiling)) * map.uv_transform);
    // An even number of textures passes before the clock starts again, so that nothing jumps then.
    let steps_per_s = 2.0 / CLOCK_WRAP_S;
    let flags = [
        (MapUse::USES_SECOND_UVS, map.uv_set != material.uv_sets()[0]),
        (MapUse::IS_NEAREST, map.is_nearest),
        (MapUse::IS_OTHER_KIND, matches!(kind, MapKind::Specular | MapKind::Lightmap | MapKind::Transmission)),
    ];
    let usage = MapUse {
        turn: Vec4::from_array(transform.matrix2.to_cols_array()),
        shift: transform.translation,
        scroll_per_s: (Vec2::from_array(scroll_per_s.to_array()) / steps_per_s).round() * steps_per_s,
        weights,
        range: if is_reversed { Vec2::new(at_white, at_black) } else { Vec2::new(at_black, at_white) },
        flags: flags.into_iter().map(|(flag, is_set)| flag * u32::from(is_set)).sum(),
    };
    Some((slot, usage))
}

//! A level's materials and textures, as Bevy's.

use crate::convert;
use aeolus_level::{Alpha, Level, Material, Pixels, Wrap};
use bevy::asset::RenderAssetUsages;
use bevy::color::Alpha as _;
use bevy::image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use image::RgbaImage;
use std::sync::{Arc, Weak};

/// What every graphics adapter can hold.
const LARGEST_SIDE_PIXELS: u32 = 8192;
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
    material.texture.is_none()
        && material.normal_texture.is_none()
        && material.emissive_texture.is_none()
        && NAMES.contains(&&*material.name.to_lowercase())
}

/// OBJ and 3ds Max have one slot for both kinds, and a grey image would tilt every normal.
fn is_height_map(texture: &aeolus_level::Texture) -> bool {
    let is_grey = |[red, green, blue, _]: &[u8; 4]| red.abs_diff(*blue) < 8 && green.abs_diff(*blue) < 8;
    texture.pixels.as_ref().is_some_and(|pixels| pixels.rgba.as_chunks().0.iter().step_by(61).all(is_grey))
}

struct LevelMaterials {
    /// Also keeps the address, which is the key, from being used again.
    level: Weak<Level>,
    images: Vec<Option<Handle<Image>>>,
    materials: HashMap<usize, Handle<StandardMaterial>>,
}

#[derive(Resource)]
pub struct MaterialCache {
    levels: HashMap<usize, LevelMaterials>,
    pub grid: Handle<Image>,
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
        Self { levels: HashMap::new(), grid: world.add_asset(with_mipmaps(grid, true, [Wrap::Repeat; 2])) }
    }
}

impl MaterialCache {
    /// Takes images that were prepared on another thread.
    pub fn add_level(&mut self, level: &Arc<Level>, images: Vec<Option<Image>>, assets: &mut Assets<Image>) {
        self.levels.retain(|_, known| known.level.strong_count() > 0);
        let images = images.into_iter().map(|image| Some(assets.add(image?))).collect();
        self.levels.insert(
            Arc::as_ptr(level).addr(),
            LevelMaterials { level: Arc::downgrade(level), images, materials: HashMap::new() },
        );
    }

    /// Material `index` of `level`.
    pub fn get(
        &mut self,
        level: &Arc<Level>,
        index: usize,
        assets: &mut Assets<StandardMaterial>,
        image_assets: &mut Assets<Image>,
    ) -> Handle<StandardMaterial> {
        let address = Arc::as_ptr(level).addr();
        if !self.levels.contains_key(&address) {
            self.add_level(level, images(level), image_assets);
        }
        let LevelMaterials { images, materials, .. } = self.levels.get_mut(&address).expect("it was just added");
        let handle = materials.entry(index).or_insert_with(|| {
            let source = &level.materials[index];
            let image = |index: Option<usize>| images[index?].clone();
            assets.add(StandardMaterial {
                base_color: convert::color(source.color).with_alpha(source.opacity),
                base_color_texture: if is_greybox(source) { Some(self.grid.clone()) } else { image(source.texture) },
                emissive: convert::color(source.emissive).into(),
                emissive_texture: image(source.emissive_texture),
                normal_map_texture: image(
                    source.normal_texture.filter(|&index| !is_height_map(&level.textures[index])),
                ),
                metallic_roughness_texture: image(source.metal_rough_texture),
                perceptual_roughness: source.roughness,
                metallic: source.metallic,
                reflectance: 0.35,
                unlit: source.unlit,
                uv_transform: convert::affine2(source.uv_transform),
                alpha_mode: match source.alpha {
                    Alpha::Cutout(least) => AlphaMode::Mask(least),
                    Alpha::Blend => AlphaMode::Blend,
                    _ => AlphaMode::Opaque,
                },
                // A face is solid from both sides, so it is seen from both.
                double_sided: true,
                cull_mode: None,
                ..default()
            })
        });
        handle.clone()
    }
}

/// Each texture of the level, ready for the graphics card.
pub fn images(level: &Level) -> Vec<Option<Image>> {
    let is_color = |index| {
        level
            .materials
            .iter()
            .any(|material| material.texture == Some(index) || material.emissive_texture == Some(index))
    };
    let convert = |(index, texture): (usize, &aeolus_level::Texture)| {
        let Pixels { width, height, rgba, was_linear, .. } = texture.pixels.as_ref()?;
        Some(with_mipmaps(
            RgbaImage::from_raw(*width, *height, rgba.clone())?,
            *was_linear || is_color(index),
            texture.wrap,
        ))
    };
    level.textures.iter().enumerate().map(convert).collect()
}

/// Without mipmaps a distant texture sparkles.
pub fn with_mipmaps(full: RgbaImage, is_color: bool, wrap: [Wrap; 2]) -> Image {
    let halve = |image: &RgbaImage| {
        let (width, height) = image.dimensions();
        (width.max(height) > 1).then(|| image::imageops::thumbnail(image, (width / 2).max(1), (height / 2).max(1)))
    };
    let levels: Vec<RgbaImage> = std::iter::successors(Some(full), halve)
        .filter(|level| level.width().max(level.height()) <= LARGEST_SIDE_PIXELS)
        .collect();
    let size = Extent3d { width: levels[0].width(), height: levels[0].height(), depth_or_array_layers: 1 };
    let format = if is_color { TextureFormat::Rgba8UnormSrgb } else { TextureFormat::Rgba8Unorm };
    let mut image = Image::new_uninit(size, TextureDimension::D2, format, RenderAssetUsages::RENDER_WORLD);
    image.texture_descriptor.mip_level_count = levels.len() as u32;
    image.data = Some(levels.into_iter().map(RgbaImage::into_raw).collect::<Vec<_>>().concat());
    let [address_mode_u, address_mode_v] = wrap.map(|wrap| match wrap {
        Wrap::Repeat => ImageAddressMode::Repeat,
        Wrap::Mirror => ImageAddressMode::MirrorRepeat,
        Wrap::Clamp => ImageAddressMode::ClampToEdge,
    });
    let sampler = ImageSamplerDescriptor {
        address_mode_u,
        address_mode_v,
        anisotropy_clamp: 8,
        ..ImageSamplerDescriptor::linear()
    };
    image.sampler = ImageSampler::Descriptor(sampler);
    image
}

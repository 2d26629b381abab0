//! Images, made ready for the graphics card.

use aeolus_level::{Radiance, Wrap};
use bevy::asset::RenderAssetUsages;
use bevy::image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor};
use bevy::prelude::*;
use bevy::render::render_resource::{
    Extent3d, TextureDimension, TextureFormat, TextureViewDescriptor, TextureViewDimension,
};
use half::f16;
use image::RgbaImage;
use std::sync::atomic::{AtomicBool, Ordering};

/// What every graphics adapter can hold.
const LARGEST_SIDE_PIXELS: u32 = 8192;
const ANISOTROPY: u16 = 8;

/// A process has one adapter, and images are made in many places.
static IS_SOFTWARE: AtomicBool = AtomicBool::new(false);

/// A software renderer's anisotropic filter can take minutes over one floor whose texture repeats a thousand times.
pub fn note_software_renderer() {
    IS_SOFTWARE.store(true, Ordering::Relaxed);
}

/// For one that was made while the level loaded, before the adapter was known.
pub fn suited_to_adapter(mut image: Image) -> Image {
    if IS_SOFTWARE.load(Ordering::Relaxed) {
        image.sampler.get_or_init_descriptor().anisotropy_clamp = 1;
    }
    image
}

pub fn sampler(wrap: [Wrap; 2], anisotropy: u16) -> ImageSampler {
    let anisotropy_clamp = if IS_SOFTWARE.load(Ordering::Relaxed) { 1 } else { anisotropy };
    let [address_mode_u, address_mode_v] = wrap.map(|wrap| match wrap {
        Wrap::Repeat => ImageAddressMode::Repeat,
        Wrap::Mirror => ImageAddressMode::MirrorRepeat,
        Wrap::Clamp => ImageAddressMode::ClampToEdge,
    });
    let linear = ImageSamplerDescriptor::linear();
    ImageSampler::Descriptor(ImageSamplerDescriptor { address_mode_u, address_mode_v, anisotropy_clamp, ..linear })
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
    image.sampler = sampler(wrap, ANISOTROPY);
    image
}

fn of_light(texels: &[glam::Vec3], size: Extent3d) -> Image {
    let mut image =
        Image::new_uninit(size, TextureDimension::D2, TextureFormat::Rgba16Float, RenderAssetUsages::RENDER_WORLD);
    let channels = texels.iter().flat_map(|texel| texel.extend(1.0).to_array());
    image.data = Some(channels.flat_map(|channel| f16::from_f32(channel).min(f16::MAX).to_le_bytes()).collect());
    image
}

/// With its light above white kept.
pub fn radiant(light: &Radiance, wrap: [Wrap; 2]) -> Image {
    let size = Extent3d { width: light.width, height: light.height, depth_or_array_layers: 1 };
    Image { sampler: sampler(wrap, ANISOTROPY), ..of_light(&light.texels, size) }
}

pub fn panorama(light: &Radiance) -> Image {
    radiant(light, [Wrap::Repeat, Wrap::Clamp])
}

/// `texels` are face by face, and within each from the largest level to the smallest.
pub fn cube_map(texels: &[glam::Vec3], side: u32, levels: u32) -> Image {
    let mut image = of_light(texels, Extent3d { width: side, height: side, depth_or_array_layers: 6 });
    image.texture_descriptor.mip_level_count = levels;
    image.texture_view_descriptor =
        Some(TextureViewDescriptor { dimension: Some(TextureViewDimension::Cube), ..default() });
    image
}

//! Meshes, materials and textures: what objects are drawn with.

use crate::files::IMAGE_EXTENSIONS;
use glam::{Affine2, Vec2, Vec3, Vec4};
use image::imageops::FilterType;
use std::io::Cursor;
use std::ops::Range;

/// The widest and tallest texture that is read.
const LARGEST_TEXTURE_PIXELS: u32 = 16_384;

/// Triangles, in a space of their own. Every [`Part`](crate::Part) that shows them places them.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Mesh {
    /// The vertices.
    pub positions: Vec<Vec3>,
    /// One for each vertex, or none.
    pub normals: Vec<Vec3>,
    /// One for each vertex, or none. The origin is at the top left of a texture.
    pub uvs: Vec<Vec2>,
    /// One for each vertex, or none; in linear light.
    pub colors: Vec<Vec4>,
    /// For each vertex or for none, the four joints of its [`Skin`](crate::Skin) that move it.
    pub joints: Vec<[u16; 4]>,
    /// How much each of those does. They add up to 1.
    pub weights: Vec<Vec4>,
    /// Anticlockwise from the front.
    pub triangles: Vec<[u32; 3]>,
    /// Runs of triangles that each take one material.
    pub sections: Vec<Range<usize>>,
}

impl Mesh {
    pub(crate) fn is_valid(&self) -> bool {
        let lengths = [self.normals.len(), self.uvs.len(), self.colors.len(), self.joints.len(), self.weights.len()];
        lengths.into_iter().all(|length| length == 0 || length == self.positions.len())
            && self.joints.len() == self.weights.len()
            && self.triangles.as_flattened().iter().max().is_some_and(|&last| (last as usize) < self.positions.len())
            && self.sections.iter().all(|section| self.triangles.get(section.clone()).is_some())
    }
}

/// How a material's transparency is drawn.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Alpha {
    /// It has none.
    Opaque,
    /// Texels below this opacity are holes.
    Cutout(f32),
    /// What is behind shows through.
    Blend,
}

/// The look of a surface. Colours are in linear light, and textures index [`Level::textures`](crate::Level).
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Material {
    /// As in the editor, or `default` for a mesh that was given none.
    pub name: String,
    /// Multiplies the texture.
    pub color: Vec3,
    /// From 0, unseen, to 1.
    pub opacity: f32,
    /// How the opacity is used.
    pub alpha: Alpha,
    /// From 0, a mirror, to 1.
    pub roughness: f32,
    /// From 0 to 1.
    pub metallic: f32,
    /// Light given off, where 1 is about as bright as white in daylight.
    pub emissive: Vec3,
    /// Whether light and shade are ignored.
    pub unlit: bool,
    /// The colour texture.
    pub texture: Option<usize>,
    /// The tangent-space normal map.
    pub normal_texture: Option<usize>,
    /// Multiplies `emissive`.
    pub emissive_texture: Option<usize>,
    /// Roughness in green and metal in blue.
    pub metal_rough_texture: Option<usize>,
    /// Applied to the mesh's UVs.
    pub uv_transform: Affine2,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            name: "default".to_owned(),
            color: Vec3::splat(0.5),
            opacity: 1.0,
            alpha: Alpha::Opaque,
            roughness: 0.85,
            metallic: 0.0,
            emissive: Vec3::ZERO,
            unlit: false,
            texture: None,
            normal_texture: None,
            emissive_texture: None,
            metal_rough_texture: None,
            uv_transform: Affine2::IDENTITY,
        }
    }
}

/// What a texture shows outside 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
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
    /// Only if [`LoadOptions::decode_textures`](crate::LoadOptions) is set.
    pub pixels: Option<Pixels>,
}

impl Texture {
    /// The extensions of the image files that are read, in lower case.
    pub const EXTENSIONS: &[&str] = IMAGE_EXTENSIONS;
    pub(crate) const FIX: &str = "save it again as PNG, JPEG, TGA or WebP";
}

/// A decoded image.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pixels {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// Four bytes a pixel, row by row from the top.
    pub rgba: Vec<u8>,
}

impl Pixels {
    fn reader<'a>(bytes: &'a [u8], name: &str) -> image::ImageResult<image::ImageReader<Cursor<&'a [u8]>>> {
        let mut reader = image::ImageReader::new(Cursor::new(bytes));
        // TGA has no signature to be known by.
        reader.set_format(image::guess_format(bytes).or_else(|_| image::ImageFormat::from_path(name))?);
        let mut limits = image::Limits::default();
        limits.max_image_width = Some(LARGEST_TEXTURE_PIXELS);
        limits.max_image_height = Some(LARGEST_TEXTURE_PIXELS);
        limits.max_alloc = Some(u64::from(LARGEST_TEXTURE_PIXELS).pow(2) * 4);
        reader.limits(limits);
        Ok(reader)
    }

    /// Scaled to fit a clear square of this side, in the middle of it.
    pub fn in_square(&self, side: u32) -> Self {
        // With the colours multiplied by their opacity, or those of clear pixels would bleed into the edges.
        let weigh = |pixel: &[u8]| {
            let alpha = f32::from(pixel[3]) / 255.0;
            [pixel[0], pixel[1], pixel[2], 255].map(|channel| f32::from(channel) / 255.0 * alpha)
        };
        let weighed =
            image::Rgba32FImage::from_raw(self.width, self.height, self.rgba.chunks(4).flat_map(weigh).collect());
        let fitted = image::DynamicImage::from(weighed.unwrap_or_default()).resize(side, side, FilterType::Triangle);
        let mut square = image::Rgba32FImage::new(side, side);
        let [left, top] = [fitted.width(), fitted.height()].map(|length| i64::from((side - length) / 2));
        image::imageops::replace(&mut square, &fitted.into_rgba32f(), left, top);
        let unweigh = |&image::Rgba([red, green, blue, alpha]): &image::Rgba<f32>| {
            [red / alpha, green / alpha, blue / alpha, alpha].map(|channel| (channel * 255.0).round() as u8)
        };
        Self { width: side, height: side, rgba: square.pixels().flat_map(unweigh).collect() }
    }

    /// How many there are, by the header.
    pub(crate) fn count(bytes: &[u8], name: &str) -> image::ImageResult<u64> {
        Self::reader(bytes, name)?.into_dimensions().map(|(width, height)| u64::from(width) * u64::from(height))
    }

    /// Reads just the header unless `decode` is set.
    pub(crate) fn read(bytes: &[u8], name: &str, decode: bool) -> Result<Option<Self>, String> {
        let read = |reader: image::ImageReader<_>| {
            if !decode {
                return reader.into_dimensions().map(|_| None);
            }
            let image = reader.decode()?.into_rgba8();
            Ok(Some(Self { width: image.width(), height: image.height(), rgba: image.into_raw() }))
        };
        Self::reader(bytes, name).and_then(read).map_err(|error| match error {
            image::ImageError::Limits(_) => "it is over the limit of 16,384 pixels a side; scale it down".to_owned(),
            other => other.to_string(),
        })
    }
}

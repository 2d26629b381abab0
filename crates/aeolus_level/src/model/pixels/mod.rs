//! Decodes images.

mod compressed;
mod radiance;

pub use radiance::Radiance;

use crate::base::{Decoded, display_color, linear_color};
use crate::files::extension;
use glam::{Vec2, Vec3};
use image::imageops::FilterType;
use image::{DynamicImage, ImageError, ImageFormat, ImageReader};
use std::io::Cursor;
use std::sync::Arc;

/// The widest and tallest texture that is read.
const LARGEST_SIDE: u32 = 16_384;
/// Room for the widest panorama, at four floats a pixel.
const MOST_DECODED_BYTES: u64 = 2 << 30;
const TOO_LARGE: &str = "it is over the limit of 16,384 pixels a side; scale it down";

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
    /// Whether the file held linear values, as HDR and EXR do, which are here as sRGB whatever they are a map of.
    pub was_linear: bool,
    /// Those values, if any is brighter than white.
    pub radiance: Option<Radiance>,
}

impl Pixels {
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
        Self { width: side, height: side, rgba: square.pixels().flat_map(unweigh).collect(), radiance: None, ..*self }
    }

    /// The width and the height, by the header.
    pub(crate) fn size(bytes: &[u8], name: &str) -> Result<[u32; 2], String> {
        let (width, height) = match compressed::Container::of(bytes) {
            Some(container) => container?.size(),
            None => reader(bytes, name).and_then(ImageReader::into_dimensions).map_err(explain)?,
        };
        match (width.min(height), width.max(height)) {
            (0, _) => Err("it has no pixels".to_owned()),
            (_, ..=LARGEST_SIDE) => Ok([width, height]),
            _ => Err(TOO_LARGE.to_owned()),
        }
    }

    /// Reads just the header unless `decode` is set.
    pub(crate) fn read(bytes: &[u8], name: &str, decode: bool) -> Result<Option<Arc<Self>>, String> {
        static DECODED: Decoded<Pixels> = Decoded::new();
        match decode {
            true => DECODED.get((bytes, extension(name)), || Self::decode(bytes, name)).map(Some),
            false => Self::size(bytes, name).map(|_| None),
        }
    }

    fn decode(bytes: &[u8], name: &str) -> Result<Self, String> {
        let [width, height] = Self::size(bytes, name)?;
        let image = decoded(bytes, name)?;
        let was_linear = is_linear(&image);
        let radiance = was_linear.then(|| Radiance::of(&image, Radiance::WIDEST_MAP_PIXELS));
        let radiance = radiance.filter(|it| it.texels.iter().any(|texel| texel.max_element() > 1.0));
        let rgba = if was_linear { as_srgb(image) } else { image.into_rgba8().into_raw() };
        Ok(Self { width, height, rgba, was_linear, radiance })
    }

    /// The colour at a place that repeats outside 0 to 1, in linear light.
    pub fn color_at(&self, uv: Vec2) -> Vec3 {
        let along = |share: f32, length: u32| ((share.rem_euclid(1.0) * length as f32) as u32).min(length - 1) as usize;
        let at = 4 * (along(uv.y, self.height) * self.width as usize + along(uv.x, self.width));
        linear_color(Vec3::from_array([0, 1, 2].map(|channel| f32::from(self.rgba[at + channel]) / 255.0)))
    }
}

fn decoded(bytes: &[u8], name: &str) -> Result<DynamicImage, String> {
    match compressed::Container::of(bytes) {
        Some(container) => container?.decode(),
        None => reader(bytes, name).and_then(ImageReader::decode).map_err(explain),
    }
}

fn is_linear(image: &DynamicImage) -> bool {
    matches!(image, DynamicImage::ImageRgb32F(_) | DynamicImage::ImageRgba32F(_))
}

fn reader<'a>(bytes: &'a [u8], name: &str) -> image::ImageResult<ImageReader<Cursor<&'a [u8]>>> {
    let mut reader = ImageReader::new(Cursor::new(bytes));
    // TGA has no signature to be known by.
    reader.set_format(image::guess_format(bytes).or_else(|_| ImageFormat::from_path(name))?);
    let mut limits = image::Limits::default();
    limits.max_image_width = Some(LARGEST_SIDE);
    limits.max_image_height = Some(LARGEST_SIDE);
    limits.max_alloc = Some(MOST_DECODED_BYTES);
    reader.limits(limits);
    Ok(reader)
}

fn explain(error: ImageError) -> String {
    if matches!(error, ImageError::Limits(_)) { TOO_LARGE.to_owned() } else { error.to_string() }
}

fn as_srgb(linear: DynamicImage) -> Vec<u8> {
    let encode = |&image::Rgba([red, green, blue, alpha]): &image::Rgba<f32>| {
        let color = display_color(Vec3::new(red, green, blue).clamp(Vec3::ZERO, Vec3::ONE));
        color.extend(alpha).to_array().map(|channel| (channel * 255.0).round() as u8)
    };
    linear.into_rgba32f().pixels().flat_map(encode).collect()
}

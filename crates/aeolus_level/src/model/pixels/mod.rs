//! Decodes images.

mod compressed;

use crate::base::display_color;
use glam::Vec3;
use image::imageops::FilterType;
use image::{DynamicImage, ImageError, ImageFormat, ImageReader};
use std::io::Cursor;

/// The widest and tallest texture that is read.
const LARGEST_SIDE: u32 = 16_384;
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
        Self { width: side, height: side, rgba: square.pixels().flat_map(unweigh).collect(), ..*self }
    }

    /// How many there are, by the header.
    pub(crate) fn count(bytes: &[u8], name: &str) -> Result<u64, String> {
        let (width, height) = match compressed::Container::of(bytes) {
            Some(container) => container?.size(),
            None => reader(bytes, name).and_then(ImageReader::into_dimensions).map_err(explain)?,
        };
        match (width.min(height), width.max(height)) {
            (0, _) => Err("it has no pixels".to_owned()),
            (_, ..=LARGEST_SIDE) => Ok(u64::from(width) * u64::from(height)),
            _ => Err(TOO_LARGE.to_owned()),
        }
    }

    /// Reads just the header unless `decode` is set.
    pub(crate) fn read(bytes: &[u8], name: &str, decode: bool) -> Result<Option<Self>, String> {
        Self::count(bytes, name)?;
        let image = match compressed::Container::of(bytes) {
            _ if !decode => return Ok(None),
            Some(container) => container?.decode()?,
            None => reader(bytes, name).and_then(ImageReader::decode).map_err(explain)?,
        };
        let (width, height) = (image.width(), image.height());
        let was_linear = matches!(image, DynamicImage::ImageRgb32F(_) | DynamicImage::ImageRgba32F(_));
        let rgba = if was_linear { as_srgb(image) } else { image.into_rgba8().into_raw() };
        Ok(Some(Self { width, height, rgba, was_linear }))
    }
}

fn reader<'a>(bytes: &'a [u8], name: &str) -> image::ImageResult<ImageReader<Cursor<&'a [u8]>>> {
    let mut reader = ImageReader::new(Cursor::new(bytes));
    // TGA has no signature to be known by.
    reader.set_format(image::guess_format(bytes).or_else(|_| ImageFormat::from_path(name))?);
    let mut limits = image::Limits::default();
    limits.max_image_width = Some(LARGEST_SIDE);
    limits.max_image_height = Some(LARGEST_SIDE);
    limits.max_alloc = Some(u64::from(LARGEST_SIDE).pow(2) * 4);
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

//! Images of light, which may be brighter than white.

use super::{Pixels, decoded, is_linear};
use crate::base::linear_color;
use glam::Vec3;
use image::{DynamicImage, GenericImageView};

/// Far over any sun, and far short of where sums overflow.
const BRIGHTEST: f32 = 1e7;

/// An image in linear light.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Radiance {
    /// In texels.
    pub width: u32,
    /// In texels.
    pub height: u32,
    /// Row by row from the top. None is negative or endless.
    pub texels: Vec<Vec3>,
}

impl Radiance {
    pub(super) const WIDEST_MAP_PIXELS: u32 = 4096;

    /// With the texel that `paint` gives for each column and row.
    pub fn from_fn(width: u32, height: u32, paint: impl Fn(u32, u32) -> Vec3) -> Self {
        let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        Self { width, height, texels: places.map(|(x, y)| paint(x, y)).collect() }
    }

    /// The texel in a column and a row.
    pub fn at(&self, x: u32, y: u32) -> Vec3 {
        self.texels[(y * self.width + x) as usize]
    }

    /// Scaled down, if need be, so that no side is over `longest`. The light is kept, a small sun's too.
    pub fn within(&self, longest: u32) -> Self {
        Self::averaged([self.width, self.height], longest, |x, y| self.at(x, y))
    }

    pub(crate) fn read(bytes: &[u8], name: &str, longest: u32) -> Result<Self, String> {
        Pixels::size(bytes, name)?;
        decoded(bytes, name).map(|image| Self::of(&image, longest))
    }

    pub(super) fn of(image: &DynamicImage, longest: u32) -> Self {
        let from_srgb: [f32; 256] = std::array::from_fn(|byte| linear_color(Vec3::splat(byte as f32 / 255.0)).x);
        let size = [image.width(), image.height()];
        let Some(floats) = image.as_flat_samples_f32().filter(|_| is_linear(image)) else {
            let color = |x, y| Vec3::from_slice(&image.get_pixel(x, y).0.map(|byte| from_srgb[usize::from(byte)]));
            return Self::averaged(size, longest, color);
        };
        let sane = |value: f32| if value > 0.0 { value.min(BRIGHTEST) } else { 0.0 };
        let start = |x, y| floats.layout.in_bounds_index(0, x, y);
        Self::averaged(size, longest, |x, y| Vec3::from_slice(&floats.samples[start(x, y)..]).map(sane))
    }

    fn averaged([width, height]: [u32; 2], longest: u32, texel: impl Fn(u32, u32) -> Vec3) -> Self {
        let step = width.max(height).div_ceil(longest);
        let [columns, rows] = [width, height].map(|length| (length / step).max(1));
        let span = |at: u32, count: u32, length: u32| at * length / count..(at + 1) * length / count;
        Self::from_fn(columns, rows, |column, row| {
            let (across, down) = (span(column, columns, width), span(row, rows, height));
            let count = (across.len() * down.len()) as f32;
            down.flat_map(|y| across.clone().map(move |x| (x, y))).map(|(x, y)| texel(x, y)).sum::<Vec3>() / count
        })
    }
}

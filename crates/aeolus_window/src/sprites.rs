//! Small pictures that are drawn by formula.

use crate::images::with_mipmaps;
use aeolus_level::{Pixels, Wrap};
use bevy::prelude::*;
use image::RgbaImage;

const SIDE_PIXELS: u32 = 128;

/// `paint` gives the brightness and the opacity of a point, from -1 to 1 with +Y up.
pub fn drawn(paint: impl Fn(Vec2) -> [f32; 2]) -> Image {
    let pixel = |x: u32, y: u32| {
        let point = (UVec2::new(x, SIDE_PIXELS - 1 - y).as_vec2() + 0.5) * 2.0 / SIDE_PIXELS as f32 - 1.0;
        let [shade, opacity] = paint(point).map(|share| (255.0 * share).round() as u8);
        image::Rgba([shade, shade, shade, opacity])
    };
    with_mipmaps(RgbaImage::from_fn(SIDE_PIXELS, SIDE_PIXELS, pixel), true, [Wrap::Clamp; 2])
}

pub fn from_pixels(pixels: Pixels) -> Image {
    RgbaImage::from_raw(pixels.width, pixels.height, pixels.rgba)
        .map_or_else(default, |it| with_mipmaps(it, true, [Wrap::Clamp; 2]))
}

/// From 0 at `from` to 1 at `to`, smoothly.
pub fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// White with a dark rim, which shows on any background. `depth` is how far inside the shape a point is.
pub fn outlined(depth: impl Fn(Vec2) -> f32) -> Image {
    drawn(|point| {
        [ramp(-0.02, 0.02, depth(point)), 0.5 * (ramp(-0.1, -0.05, depth(point)) + ramp(-0.02, 0.02, depth(point)))]
    })
}

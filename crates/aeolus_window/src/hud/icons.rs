//! The pictures of items. One with no `icon` gets a shape that is drawn here.

use super::style::Style;
use crate::playing::Playing;
use crate::sprites::{from_pixels, outlined};
use aeolus_level::Level;
use bevy::ecs::system::SystemParam;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use std::sync::Weak;

#[derive(Default)]
pub struct Known {
    level: Weak<Level>,
    /// Each with whether it is the game's own, which keeps its colours.
    images: HashMap<String, (Handle<Image>, bool)>,
}

#[derive(SystemParam)]
pub struct Icons<'w, 's> {
    assets: ResMut<'w, Assets<Image>>,
    known: Local<'s, Known>,
}

/// With no name, it is an objective's.
fn drawn(name: &str) -> Image {
    let slab = |point: Vec2, middle: Vec2, half_size: Vec2| (half_size - (point - middle).abs()).min_element();
    match name {
        "" => outlined(|point| 0.11 - (point.abs().element_sum() * 0.707 - 0.4).abs()),
        _ if name.contains("key") => outlined(|point| {
            let (bow, stem) = (
                0.11 - (point.distance(Vec2::new(-0.48, 0.0)) - 0.27).abs(),
                slab(point, Vec2::new(0.32, 0.0), Vec2::new(0.55, 0.09)),
            );
            [0.42, 0.77]
                .into_iter()
                .map(|x| slab(point, Vec2::new(x, -0.17), Vec2::new(0.1, 0.2)))
                .fold(bow.max(stem), f32::max)
        }),
        _ if name.contains("gem") => outlined(|Vec2 { x, y }| {
            (0.58 - y).min(0.707 * (1.05 - x.abs() - y)).min(0.64 * (y + 0.78) - 0.77 * x.abs())
        }),
        _ => outlined(|point| 0.55 - point.length()),
    }
}

impl Icons<'_, '_> {
    /// Of the item of this name.
    pub fn of(&mut self, name: &str, game: &Playing, style: &Style) -> ImageNode {
        if game.has_new_level(&mut self.known.level) {
            self.known.images.clear();
        }
        let (level, assets) = (game.level(), &mut self.assets);
        let (image, is_own) = self.known.images.entry(name.to_owned()).or_insert_with(|| {
            let own = level.item(name).and_then(|item| level.read_image(item.icon.as_ref()?).ok()).map(from_pixels);
            let is_own = own.is_some();
            (assets.add(own.unwrap_or_else(|| drawn(name))), is_own)
        });
        ImageNode::new(image.clone()).with_color(if *is_own { Color::WHITE } else { style.accent })
    }
}

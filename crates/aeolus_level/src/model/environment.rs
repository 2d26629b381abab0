use super::Radiance;
use crate::base::Properties;
use glam::{Quat, Vec3};
use std::sync::Arc;

/// A sky that lights a level as Blender's world does, in place of the three colours of its [`Environment`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sky {
    /// A panorama, if it has one and [`LoadOptions::decode_textures`](crate::LoadOptions) is set.
    pub image: Option<Arc<Radiance>>,
    /// Multiplies that, or is the sky all round.
    pub color: Vec3,
    /// How far it is turned about +Y.
    pub heading_radians: f32,
}

impl Sky {
    /// A wider image is scaled down.
    pub(crate) const WIDEST_PIXELS: u32 = 4096;
}

/// How light becomes the colours of the screen. The names are Blender's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ViewTransform {
    /// Khronos PBR Neutral, which keeps colours as they were painted.
    #[default]
    Neutral,
    /// Soft, and whiter as it gets brighter.
    Agx,
    /// Likewise.
    Filmic,
    /// Anything over white is cut off.
    Standard,
}

/// A level's sky, fog and exposure. Colours are in linear light.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Environment {
    /// The colour overhead.
    pub sky: Vec3,
    /// The colour at the horizon.
    pub horizon: Vec3,
    /// The colour below the horizon, which also lights things from beneath.
    pub ground: Vec3,
    /// The distance at which things vanish in fog; 0 for none.
    pub fog_m: f32,
    /// The colour of the fog, if not the horizon's.
    pub fog_color: Option<Vec3>,
    /// Each stop doubles the brightness of the picture.
    pub exposure_stops: f32,
    /// What is done with the light after that.
    pub view_transform: ViewTransform,
    /// From 0 for none to 1 for a cathedral's.
    pub reverb: f32,
    /// Scales the light from the sky.
    pub ambient: f32,
    /// The strength of the sun that stands in when the level has none, where 3 is daylight.
    pub sun_strength: f32,
    /// Its colour.
    pub sun_color: Vec3,
    /// The way its light travels.
    pub sun_direction: Vec3,
}

impl Environment {
    /// From checked properties that lie over the built-in `<level>`, which gives every value.
    pub(crate) fn from_properties(properties: &Properties) -> Self {
        let color = |name| properties.color(name).unwrap_or_default();
        let number = |name| properties.number(name).unwrap_or_default();
        let to_sun = Quat::from_rotation_y(number("sun_heading").to_radians())
            * Quat::from_rotation_x(-number("sun_height").to_radians());
        Self {
            sky: color("sky"),
            horizon: color("horizon"),
            ground: color("ground"),
            fog_m: number("fog"),
            fog_color: properties.color("fog_color"),
            exposure_stops: number("exposure"),
            view_transform: match properties.text("view_transform") {
                Some("agx") => ViewTransform::Agx,
                Some("filmic") => ViewTransform::Filmic,
                Some("standard") => ViewTransform::Standard,
                _ => ViewTransform::Neutral,
            },
            reverb: number("reverb"),
            ambient: number("ambient"),
            sun_strength: number("sun"),
            sun_color: color("sun_color"),
            sun_direction: to_sun * Vec3::NEG_Z,
        }
    }
}

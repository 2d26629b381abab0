//! Volumes with fog, light and echo of their own.

use super::{Level, Object};
use crate::base::{Kind, Properties, Value};
use crate::schema;
use glam::{Affine3A, Vec3};

/// What an `Atmosphere_` volume changes. Where it says nothing, what is round it holds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Atmosphere {
    /// From a cube that reaches 1 each way, to its box as that was loaded.
    pub cube: Affine3A,
    /// How far outside the box it has faded away.
    pub blend_m: f32,
    /// The distance at which things vanish; 0 for no fog.
    pub fog_m: Option<f32>,
    /// In linear light.
    pub fog_color: Option<Vec3>,
    /// Scales the light from the sky, in each of red, green and blue.
    pub ambient: Option<Vec3>,
    /// Each stop doubles the brightness of the picture.
    pub exposure_stops: Option<f32>,
    /// From 0 for none to 1 for a cathedral's.
    pub reverb: Option<f32>,
}

impl Atmosphere {
    /// Whether `properties` ask for anything that one can do.
    pub(crate) fn is_set_in(properties: &Properties) -> bool {
        let mut effects = schema::ATMOSPHERE.iter().filter(|setting| !matches!(setting.name, "size" | "blend"));
        effects.any(|setting| properties.get(setting.name).is_some())
    }
}

impl Level {
    /// What one of its objects does, if that is an atmosphere.
    pub fn atmosphere_of(&self, object: &Object) -> Option<Atmosphere> {
        let properties = Some(&object.properties).filter(|_| object.kind == Kind::Atmosphere)?;
        let [ambient, usual] = [properties.number("ambient"), Some(self.environment.ambient)];
        let tint = properties.color("ambient_color");
        Some(Atmosphere {
            cube: self.cube_of(object),
            blend_m: properties.number("blend").or(schema::defaults(schema::ATMOSPHERE).number("blend"))?,
            fog_m: properties.number("fog"),
            fog_color: properties.color("fog_color"),
            ambient: ambient.or(tint.and(usual)).map(|scale| scale * tint.unwrap_or(Vec3::ONE)),
            exposure_stops: properties.number("exposure"),
            reverb: properties.number("reverb"),
        })
    }

    fn cube_of(&self, object: &Object) -> Affine3A {
        if let Some(size_m) = object.properties.get("size").and_then(Value::as_vector) {
            return Affine3A::from_scale_rotation_translation(size_m / 2.0, object.rotation(), object.position());
        }
        let Some(part) = object.parts.first() else { return object.transform };
        let [low, high] = self.meshes[part.mesh].bounds();
        part.transform * Affine3A::from_translation(low.midpoint(high)) * Affine3A::from_scale((high - low) / 2.0)
    }
}

//! The lights of a glTF file, and their units.

use crate::model::{Light, LightKind};
use gltf::khr_lights_punctual::Kind;
use std::f32::consts::PI;

/// The rate at which Blender turns watts into lumens.
const LUMENS_PER_WATT: f32 = 683.0;
/// Programs that write their own numbers, in which 1 or so is fully lit.
const UNITLESS_EXPORTERS: [&str; 4] = ["Godot", "THREE.", "Babylon", "Unity"];
/// Some of those can be set to real units, which nobody would take for their own.
const MOST_UNITLESS: f32 = 50.0;

#[derive(Clone, Copy)]
pub(super) enum Units {
    /// Lux and candelas, as the format says.
    Standard,
    /// The same without the 683.
    Unitless,
    /// Blender's watts.
    Raw,
}

impl Units {
    pub fn of(document: &gltf::Document) -> Self {
        let exporter = document.as_json().asset.generator.as_deref().unwrap_or("");
        let lights = || document.lights().into_iter().flatten();
        if exporter.contains("Blender") {
            // It does not write which of its lighting modes it used. The right one gives back watts that a person set.
            let fits =
                |units: &Self| lights().all(|light| is_round(units.strength(&light) * watts_per_strength(&light)));
            return [Self::Standard, Self::Unitless, Self::Raw].into_iter().find(fits).unwrap_or(Self::Standard);
        }
        let is_unitless = UNITLESS_EXPORTERS.iter().any(|name| exporter.contains(name))
            && lights().all(|light| light.intensity() <= MOST_UNITLESS);
        if is_unitless { Self::Unitless } else { Self::Standard }
    }

    fn strength(self, light: &gltf::khr_lights_punctual::Light) -> f32 {
        match self {
            Self::Standard => light.intensity() / LUMENS_PER_WATT,
            Self::Unitless => light.intensity(),
            Self::Raw => light.intensity() / watts_per_strength(light),
        }
    }
}

fn watts_per_strength(light: &gltf::khr_lights_punctual::Light) -> f32 {
    if matches!(light.kind(), Kind::Directional) { 1.0 } else { 4.0 * PI }
}

/// Whether three figures say all of it.
fn is_round(number: f32) -> bool {
    format!("{number:.2e}").parse().is_ok_and(|rounded: f32| (rounded - number).abs() <= 1e-6 * number.abs())
}

pub(super) fn import(light: &gltf::khr_lights_punctual::Light, units: Units) -> Light {
    let kind = match light.kind() {
        Kind::Directional => LightKind::Sun,
        Kind::Point => LightKind::Point,
        Kind::Spot { inner_cone_angle, outer_cone_angle } => {
            LightKind::Spot { inner_radians: inner_cone_angle, outer_radians: outer_cone_angle }
        }
    };
    let own_range_m = light.range().filter(|range_m| *range_m > 0.0 && range_m.is_finite());
    Light { own_range_m, ..Light::new(kind, light.color().into(), units.strength(light)) }
}

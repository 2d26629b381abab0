//! The lights of an FBX file.

use super::{Editor, vec3};
use crate::model::{Light, LightKind, scale_of};
use glam::{Affine3A, Vec2, Vec3Swizzles};
use std::f32::consts::PI;

/// Blender leaves an area light's size out, and this is a new one's.
const BLENDERS_PANEL_M: f32 = 1.0;
const SMALLEST_PANEL_M: f32 = 0.01;

/// `transform` has its +Z along the light.
pub(super) fn import(source: &ufbx::Light, transform: Affine3A, editor: Editor) -> Light {
    let (is_blenders, scale) = (editor == Editor::Blender, scale_of(transform));
    let half_angle = |degrees: f64| (degrees as f32).to_radians() / 2.0;
    let kind = match source.type_ {
        ufbx::LightType::Directional => LightKind::Sun,
        ufbx::LightType::Spot => {
            let (a, b) = (half_angle(source.inner_angle), half_angle(source.outer_angle));
            LightKind::Spot { inner_radians: a.min(b), outer_radians: a.max(b) }
        }
        ufbx::LightType::Area if source.area_shape == ufbx::LightAreaShape::Rectangle => {
            // Maya's reaches one unit each way.
            let size_m = scale.xy() * if is_blenders { BLENDERS_PANEL_M } else { 2.0 };
            LightKind::Area { size_m: size_m.max(Vec2::splat(SMALLEST_PANEL_M)) }
        }
        _ => LightKind::Point,
    };
    // Blender writes watts. Elsewhere 1 means fully lit: by the sun, or by a lamp 3 m away.
    let strength_of_one = match (kind, is_blenders) {
        (LightKind::Sun, true) => 1.0,
        (LightKind::Sun, false) => 3.0,
        (LightKind::Area { .. }, true) => 1.0 / PI,
        (_, true) => 1.0 / (4.0 * PI),
        (_, false) => 27.0,
    };
    let number = |name| source.element.props.find_prop(name).map(|prop| prop.value_vec4.x as f32);
    let has_range = number("EnableFarAttenuation").is_some_and(|is_on| is_on != 0.0);
    let range_m = number("FarAttenuationEnd").filter(|_| has_range).map(|units| units * scale.z);
    Light {
        own_range_m: range_m.filter(|range_m| *range_m > 0.0 && range_m.is_finite()),
        // Blender may leave it out if it is on. In other editors it is off by default, and their renderers do not go by it.
        has_shadows: number("CastShadows") != Some(0.0) || !is_blenders,
        ..Light::new(kind, vec3(source.color), source.intensity as f32 * strength_of_one)
    }
}

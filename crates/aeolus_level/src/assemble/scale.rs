//! Notices a level that was exported in the wrong unit.

use crate::base::{Kind, Problem};
use crate::files::extension;
use crate::model::Level;
use glam::Vec3Swizzles;

const NARROWEST_ROOM_M: f32 = 2.5;
/// With no player named, the file may be a prop.
const NARROWEST_PROP_M: f32 = 1.5;
/// A level this wide is suspect if most faces of its walls are taller than [`GIANT_WALL_M`].
const GIANT_LEVEL_M: f32 = 1000.0;
const GIANT_WALL_M: f32 = 12.0;
const MOST_SAMPLES: usize = 20_000;

pub(super) fn check(level: &Level) -> Option<Problem> {
    let size = level.bounds().map(|[low, high]| high - low)?;
    let width_m = size.xz().max_element();
    let is_tiny = match level.find(Kind::Character, "Player") {
        Some(_) => width_m < NARROWEST_ROOM_M,
        None => width_m < NARROWEST_PROP_M && size.y < 0.45 * width_m,
    };
    let is_giant = || {
        width_m > GIANT_LEVEL_M
            && level.find(Kind::Helicopter, "Player").is_none()
            && usual_wall_m(level) > GIANT_WALL_M
    };
    let (fault, scale) = if is_tiny { ("small", "100") } else { is_giant().then_some(("large", "0.01"))? };
    let file = level.files.first()?;
    let fix = match &*extension(file) {
        "obj" => format!("an OBJ file has no unit, so try `--scale {scale}`"),
        _ => "check the scene's units, centimetres or metres, and the export's scale".to_owned(),
    };
    let fault = format!("which may be 100 times too {fault} for a player of 1.8 m");
    Some(Problem::warning(file, format!("the level is {width_m:.2} m across, {fault}; {fix}")))
}

/// The median height of its upright triangles.
fn usual_wall_m(level: &Level) -> f32 {
    let step = level.triangle_count() / MOST_SAMPLES + 1;
    let parts = level.objects.iter().filter(|object| object.kind.is_seen()).flat_map(|object| &object.parts);
    let triangles = parts.flat_map(|part| {
        let mesh = &level.meshes[part.mesh];
        let place = move |index: u32| part.transform.transform_point3(mesh.positions[index as usize]);
        mesh.triangles.iter().step_by(step).map(move |corners| corners.map(place))
    });
    let upright =
        triangles.filter(|corners| aeolus_core::Triangle(*corners).normal().is_some_and(|normal| normal.y.abs() < 0.1));
    let mut heights: Vec<f32> = upright.map(|[a, b, c]| a.y.max(b.y).max(c.y) - a.y.min(b.y).min(c.y)).collect();
    heights.sort_by(f32::total_cmp);
    heights.get(heights.len().saturating_sub(1) / 2).copied().unwrap_or(0.0)
}

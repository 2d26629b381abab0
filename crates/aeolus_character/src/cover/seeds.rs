//! The places at which a listing tries for cover: wherever a steep triangle is at knee height over a floor.

use super::patch::{Face, SEAM_M, crossing, each};
use super::settings::Rules;
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use rustc_hash::{FxHashMap, FxHashSet};

const SPACING_M: f32 = 0.8;
/// Floors are sorted into squares of this side.
const CELL_M: f32 = 1.0;
/// Seeds that face the same way in a cube of this side are one.
const SAME_SEED_M: f32 = 0.4;
/// A floor with another this far over it cannot be stood on, unless there is room to crouch between them.
const BURIED_M: f32 = 0.09;

/// A place in front of a triangle, and the heights that the triangle spans there.
struct Sample {
    place: Vec2,
    normal: Vec3,
    span: [f32; 2],
}

fn cell(place: Vec2) -> IVec2 {
    (place / CELL_M).floor().as_ivec2()
}

/// Each a place for the feet within `half_extents` of the origin, and the normal of the wall.
pub(super) fn seeds(faces: &[Face], rules: &Rules, half_extents: Vec3) -> Vec<(Vec3, Vec3)> {
    let mut samples = Vec::new();
    faces.iter().filter(|face| face.is_cover && !face.is_walkable).for_each(|face| sample(face, rules, &mut samples));
    samples.retain(|sample| sample.place.abs().cmple(half_extents.xz()).all());

    let mut cells: FxHashMap<IVec2, Vec<&Face>> =
        samples.iter().map(|sample| (cell(sample.place), Vec::new())).collect();
    for face in faces.iter().filter(|face| face.is_walkable) {
        let (low, high) = (cell(face.bounds.mins().xz() - SEAM_M), cell(face.bounds.maxs().xz() + SEAM_M));
        if (high - low + 1).as_vec2().element_product() > cells.len() as f32 {
            for (_, floors) in cells.iter_mut().filter(|(at, _)| (at.cmpge(low) & at.cmple(high)).all()) {
                floors.push(face);
            }
        } else {
            for at in (low.x..=high.x).flat_map(|x| (low.y..=high.y).map(move |y| IVec2::new(x, y))) {
                if let Some(floors) = cells.get_mut(&at) {
                    floors.push(face);
                }
            }
        }
    }

    let (mut seeds, mut seen) = (Vec::new(), FxHashSet::default());
    let mut floors_y: Vec<f32> = Vec::new();
    for Sample { place, normal, span } in samples {
        let [lowest, highest] = span.map(|y| y - rules.knee_m());
        let in_range =
            |face: &&&Face| face.bounds.maxs().y >= lowest && face.bounds.mins().y <= highest + rules.crouch_height_m;
        floors_y.clear();
        floors_y.extend(cells[&cell(place)].iter().filter(in_range).filter_map(|face| face.height_at(place)));
        // The underside of a deck, or the ground under a ramp, must not take the place of the seed on top.
        let is_buried =
            |y: f32| floors_y.iter().any(|over_y| (BURIED_M..rules.crouch_height_m).contains(&(over_y - y)));
        for &y in floors_y.iter().filter(|&&y| (lowest..=highest).contains(&y) && !is_buried(y)) {
            let feet = Vec3::new(place.x, y, place.y);
            if y.abs() <= half_extents.y
                && seen.insert([(feet / SAME_SEED_M).floor().as_ivec3(), (normal * 2.0).round().as_ivec3()])
            {
                seeds.push((feet, normal));
            }
        }
    }
    seeds
}

fn sample(face: &Face, rules: &Rules, samples: &mut Vec<Sample>) {
    let (front, from) = (face.normal.with_y(0.0).normalize(), face.corners[0]);
    let along = front.cross(Vec3::Y);
    let reach = Vec3::from(each(face.corners, |corner| (corner - from).dot(along)));
    let width_m = reach.max_element() - reach.min_element();
    let count = (width_m / SPACING_M).ceil().clamp(1.0, 4096.0);
    for index in 0..count as u32 {
        let along_m = reach.min_element() + width_m * (index as f32 + 0.5) / count;
        let Some([a, b]) = crossing(face.corners, |corner| (corner - from).dot(along) - along_m) else { continue };
        for normal in [front, -front] {
            let foremost = if a.dot(normal) > b.dot(normal) { a } else { b };
            samples.push(Sample {
                place: (foremost + normal * rules.standoff_m()).xz(),
                normal,
                span: [a.y.min(b.y), a.y.max(b.y)],
            });
        }
    }
}

//! Finds open floor on which to start, in a level that names no start.

use aeolus_core::{Filter, Flags, Geometry, Nearby, Pose, Triangle};
use aeolus_level::{BodyKind, Level};
use glam::{Quat, Vec3};
use std::f32::consts::TAU;

const PLACES_TRIED: usize = 150;
const DIRECTIONS: usize = 12;
/// Floor that goes on this far in every direction is as open as can be.
const OPEN_M: f32 = 5.0;
const PACE_M: f32 = 0.5;
const SOLID: Filter = Filter::new(Flags::SOLID);

/// The most open place, low down and near the middle of the level's detail, facing the longest
/// walk from it. `None` if there is nowhere to take a few steps.
pub(crate) fn open_floor(level: &Level, geometry: &impl Geometry) -> Option<Pose> {
    let fixed =
        level.objects.iter().filter(|object| object.body == BodyKind::Static).flat_map(|object| &object.collision);
    let (mut sum, mut count) = (glam::DVec3::ZERO, 0.0);
    // The middle of each level triangle, its area, whether it faces up, and its corners.
    let mut floors: Vec<(Vec3, f32, bool, Triangle)> = Vec::new();
    for shape in fixed {
        let (mesh, mirror) = (&level.meshes[shape.mesh], shape.transform.matrix3.determinant().signum());
        for corners in &mesh.triangles {
            let triangle =
                Triangle(corners.map(|index| shape.transform.transform_point3(mesh.positions[index as usize])));
            let [a, b, c] = triangle.0;
            let middle = (a + b + c) / 3.0;
            (sum, count) = (sum + middle.as_dvec3(), count + 1.0);
            if let Some(normal) = triangle.normal().filter(|normal| normal.y.abs() > 0.85) {
                floors.push((middle, (b - a).cross(c - a).length(), normal.y * mirror > 0.0, triangle));
            }
        }
    }
    let center = (sum / count).as_vec3();
    let lowest_y = floors.iter().filter(|floor| floor.2).map(|floor| floor.0.y).reduce(f32::min).unwrap_or(center.y);
    let level_size = level.bounds().map_or(1.0, |[low, high]| (high - low).length().clamp(1.0, 200.0));

    // Some spread evenly over the triangles, the largest ones, and those under the middle.
    let mut places: Vec<(Vec3, bool)> =
        floors.iter().step_by(floors.len() / PLACES_TRIED + 1).map(|floor| (floor.0, floor.2)).collect();
    floors.sort_by(|a, b| b.1.total_cmp(&a.1));
    for &(middle, _, faces_up, triangle) in floors.iter().take(PLACES_TRIED / 3) {
        places.extend(triangle.0.map(|corner| (middle.lerp(corner, 0.4), faces_up)));
        places.extend([0.0, 0.5, 0.9, 1.0].map(|share| (middle.lerp(center.with_y(middle.y), share), faces_up)));
    }
    let rate = |(place, faces_up): (Vec3, bool)| {
        let feet = standing_place(geometry, place)?;
        let walks =
            [(); DIRECTIONS].into_iter().enumerate().map(|(index, ())| walk(geometry, feet, direction(index), OPEN_M));
        let (least, total) = walks.fold((OPEN_M, 0.0), |(least, total), walk| (walk.min(least), total + walk));
        let openness = (least + total / DIRECTIONS as f32) / (2.0 * OPEN_M);
        // Roofs are open too, and so is the underside of a slab, seen from within.
        let oddness = 0.06 * (feet.y - lowest_y).clamp(0.0, 8.0)
            + 0.6 * f32::from(!faces_up)
            + 0.5 * f32::from(is_inside_mesh(geometry, feet));
        (total / DIRECTIONS as f32 >= 2.0 * PACE_M)
            .then_some((openness - oddness - 0.3 * feet.distance(center) / level_size, feet))
    };
    let (_, feet) =
        places.into_iter().filter_map(rate).reduce(|best, next| if next.0 > best.0 + 1e-4 { next } else { best })?;
    let outlook = |index: &usize| (walk(geometry, feet, direction(*index), 4.0 * OPEN_M) / PACE_M) as u32;
    let facing = direction((0..DIRECTIONS).rev().max_by_key(outlook)?);
    Some(Pose::new(feet, Quat::from_rotation_y(facing.x.atan2(facing.z))))
}

/// Whether the first thing overhead is the back of a face, as it is inside a solid building.
fn is_inside_mesh(geometry: &impl Geometry, feet: Vec3) -> bool {
    let mut nearby = Nearby::default();
    if let Some(hit) = geometry.cast_ray(feet + Vec3::Y, Vec3::Y, 100.0, SOLID) {
        geometry.gather(hit.point, Vec3::splat(0.01), SOLID, &mut nearby);
    }
    let is_hit = |triangle: &&Triangle| {
        triangle.cast_ray(Vec3::NEG_Y * 0.01, Vec3::Y).is_some_and(|touch| touch.distance_m < 0.02)
    };
    let mut overhead = nearby.triangles().iter().map(|(triangle, _)| triangle).filter(is_hit);
    overhead.any(|triangle| triangle.normal().is_some_and(|normal| normal.y > 0.0))
}

fn direction(index: usize) -> Vec3 {
    Quat::from_rotation_y(index as f32 * TAU / DIRECTIONS as f32) * Vec3::Z
}

/// The floor within a step of `near`, if there is room to stand on it.
fn standing_place(geometry: &impl Geometry, near: Vec3) -> Option<Vec3> {
    let floor = geometry
        .cast_ray(near + Vec3::Y * 0.45, Vec3::NEG_Y, 0.9, SOLID)
        .filter(|hit| hit.distance_m > 0.0 && hit.normal.y > 0.7)?;
    geometry.cast_ray(floor.point + Vec3::Y * 0.01, Vec3::Y, 1.9, SOLID).is_none().then_some(floor.point)
}

/// How far the floor goes on in one direction.
fn walk(geometry: &impl Geometry, start: Vec3, direction: Vec3, most_m: f32) -> f32 {
    let pace = |feet: &Vec3| {
        let is_clear = geometry.cast_ray(*feet + Vec3::Y * 0.5, direction, PACE_M, SOLID).is_none();
        standing_place(geometry, *feet + direction * PACE_M).filter(|_| is_clear)
    };
    std::iter::successors(Some(start), pace).skip(1).take((most_m / PACE_M) as usize).count() as f32 * PACE_M
}

//! Finds open floor on which to start, in a level that names no start.

use crate::base::yaw_toward;
use aeolus_core::{Filter, Flags, Geometry, Nearby, Pose, Triangle};
use aeolus_level::{BodyKind, Level};
use glam::{Quat, Vec3};
use std::collections::{BTreeMap, BTreeSet};
use std::f32::consts::TAU;

const PLACES_TRIED: usize = 150;
const DIRECTIONS: usize = 12;
/// Floor that goes on this far in every direction is as open as can be.
const OPEN_M: f32 = 5.0;
/// Floor that leads to this much more is as roomy as can be.
const ROOMY_M2: usize = 300;
const PACE_M: f32 = 0.5;
const SOLID: Filter = Filter::new(Flags::SOLID);

/// A level triangle.
struct Floor {
    triangle: Triangle,
    middle: Vec3,
    size: f32,
    faces_up: bool,
}

/// The most open place, low down and near the middle of the level's detail, facing the longest
/// walk from it. `None` if there is nowhere to take a few steps.
pub fn open_floor(level: &Level, geometry: &impl Geometry) -> Option<Pose> {
    let fixed =
        level.objects.iter().filter(|object| object.body == BodyKind::Static).flat_map(|object| &object.collision);
    let (mut sum, mut count) = (glam::DVec3::ZERO, 0.0);
    let mut floors: Vec<Floor> = Vec::new();
    for shape in fixed {
        let (mesh, mirror) = (&level.meshes[shape.mesh], shape.transform.matrix3.determinant().signum());
        for corners in &mesh.triangles {
            let triangle =
                Triangle(corners.map(|index| shape.transform.transform_point3(mesh.positions[index as usize])));
            let [a, b, c] = triangle.0;
            let middle = (a + b + c) / 3.0;
            sum += middle.as_dvec3();
            count += 1.0;
            if let Some(normal) = triangle.normal().filter(|normal| normal.y.abs() > 0.85) {
                floors.push(Floor {
                    triangle,
                    middle,
                    size: (b - a).cross(c - a).length(),
                    faces_up: normal.y * mirror > 0.0,
                });
            }
        }
    }
    let center = (sum / count).as_vec3();
    let lowest_y =
        floors.iter().filter(|floor| floor.faces_up).map(|floor| floor.middle.y).reduce(f32::min).unwrap_or(center.y);
    let level_size = level.bounds().map_or(1.0, |[low, high]| (high - low).length().clamp(1.0, 200.0));

    // Some spread evenly over the triangles, the largest ones, and those under the middle.
    let mut places: Vec<(Vec3, bool)> =
        floors.iter().step_by(floors.len() / PLACES_TRIED + 1).map(|floor| (floor.middle, floor.faces_up)).collect();
    floors.sort_by(|a, b| b.size.total_cmp(&a.size));
    for &Floor { triangle, middle, faces_up, .. } in floors.iter().take(PLACES_TRIED / 3) {
        places.extend(triangle.0.map(|corner| (middle.lerp(corner, 0.4), faces_up)));
        places.extend([0.0, 0.5, 0.9, 1.0].map(|share| (middle.lerp(center.with_y(middle.y), share), faces_up)));
    }
    // Roofs are open too, and so is the underside of a slab, seen from within.
    let oddness = |feet: Vec3, faces_up: bool| {
        0.06 * (feet.y - lowest_y).clamp(0.0, 8.0)
            + 0.6 * f32::from(!faces_up)
            + 0.3 * feet.distance(center) / level_size
    };
    places.sort_by(|a, b| oddness(a.0, a.1).total_cmp(&oddness(b.0, b.1)));
    let (mut best, mut rooms) = (None::<(f32, Vec3)>, Rooms::default());
    for (place, faces_up) in places {
        let is_better = |rating: f32| best.is_none_or(|best| rating > best.0 + 1e-4);
        if !is_better(1.0 - oddness(place, faces_up)) {
            continue;
        }
        let Some(feet) = standing_place(geometry, place) else { continue };
        // The ways not yet walked count as open, so that a place is dropped as soon as it cannot win.
        let rate =
            |(least, total): (f32, f32)| (least + total / DIRECTIONS as f32) / (2.0 * OPEN_M) - oddness(feet, faces_up);
        let walked = (0..DIRECTIONS).try_fold((OPEN_M, OPEN_M * DIRECTIONS as f32), |(least, total), index| {
            let walk = walk(geometry, feet, direction(index), OPEN_M);
            Some((walk.min(least), total - OPEN_M + walk)).filter(|&so_far| is_better(rate(so_far)))
        });
        let Some((least, total)) = walked else { continue };
        let rating = rate((least, total)) - 0.5 * f32::from(meets_back_face(geometry, feet + Vec3::Y, Vec3::Y, SOLID));
        if total / DIRECTIONS as f32 >= 2.0 * PACE_M && is_better(rating) {
            let rating = rating - (1.0 - rooms.area_m2(geometry, feet) / ROOMY_M2 as f32);
            best = if is_better(rating) { Some((rating, feet)) } else { best };
        }
    }
    let (_, feet) = best?;
    let outlook = |index: &usize| (walk(geometry, feet, direction(*index), 4.0 * OPEN_M) / PACE_M) as u32;
    let facing = direction((0..DIRECTIONS).rev().max_by_key(outlook)?);
    Some(Pose::new(feet, yaw_toward(facing)))
}

/// How much floor can be walked to from each square metre that has been looked at.
#[derive(Default)]
struct Rooms(BTreeMap<[i32; 3], f32>);

impl Rooms {
    /// Up to [`ROOMY_M2`], so that the start is not in a cell that is shut off from the rest.
    fn area_m2(&mut self, geometry: &impl Geometry, feet: Vec3) -> f32 {
        let square = |point: Vec3| (point / Vec3::new(1.0, 2.0, 1.0)).round().as_ivec3().to_array();
        if let Some(&area_m2) = self.0.get(&square(feet)) {
            return area_m2;
        }
        let (mut found, mut seen, mut next) = (vec![feet], BTreeSet::from([square(feet)]), 0);
        while let Some(&from) = found.get(next).filter(|_| found.len() < ROOMY_M2) {
            let ways = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z]
                .into_iter()
                .filter(|way| !seen.contains(&square(from + way)));
            let ends: Vec<Vec3> = ways.filter_map(|way| pace(geometry, pace(geometry, from, way)?, way)).collect();
            found.extend(ends.into_iter().filter(|&end| seen.insert(square(end))));
            next += 1;
        }
        let area_m2 = found.len().min(ROOMY_M2) as f32;
        self.0.extend(seen.into_iter().map(|square| (square, area_m2)));
        area_m2
    }
}

/// Whether the first thing that a ray meets is the back of a face, as it is from inside a solid building.
pub fn meets_back_face(geometry: &impl Geometry, from: Vec3, direction: Vec3, filter: Filter) -> bool {
    let mut nearby = Nearby::default();
    if let Some(hit) = geometry.cast_ray(from, direction, 100.0, filter) {
        geometry.gather(hit.point, Vec3::splat(0.01), filter, &mut nearby);
    }
    let is_hit = |triangle: &&Triangle| {
        triangle.cast_ray(direction * -0.01, direction).is_some_and(|touch| touch.distance_m < 0.02)
    };
    let mut met = nearby.triangles().iter().map(|(triangle, _)| triangle).filter(is_hit);
    met.any(|triangle| triangle.normal().is_some_and(|normal| normal.dot(direction) > 0.0))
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

fn pace(geometry: &impl Geometry, feet: Vec3, direction: Vec3) -> Option<Vec3> {
    let is_clear = geometry.cast_ray(feet + Vec3::Y * 0.5, direction, PACE_M, SOLID).is_none();
    standing_place(geometry, Some(feet + direction * PACE_M).filter(|_| is_clear)?)
}

/// How far the floor goes on in one direction.
fn walk(geometry: &impl Geometry, start: Vec3, direction: Vec3, most_m: f32) -> f32 {
    let paces = std::iter::successors(Some(start), |&feet| pace(geometry, feet, direction));
    paces.skip(1).take((most_m / PACE_M) as usize).count() as f32 * PACE_M
}

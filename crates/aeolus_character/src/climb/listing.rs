//! All the ledges in a region, by the rule that a search goes by.
//!
//! 1. Take the edges of gentle triangles, but for those that two of them share.
//! 2. Try each at short steps, and find where it starts and stops being a ledge by halving.
//! 3. Join the stretches that are in line.

use super::lip::{Edge, RIM_COS};
use super::settings::{ClimbSettings, Rules};
use crate::MoverSettings;
use aeolus_core::{BodyId, Flags, Geometry, Nearby, Touch, Triangle};
use glam::{IVec3, Mat3, Vec3};
use rustc_hash::FxHashMap;

/// These are a person's. A longer edge than the second is tried at longer steps.
const STEP_M: f32 = 0.15;
const LONG_EDGE_M: f32 = 300.0;
const SHORTEST_M: f32 = 0.1;
/// Ends that are this near are joined.
const JOIN_M: f32 = 0.05;

/// A straight stretch of ledge.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ledge {
    /// Its left and its right end, for one who faces it.
    pub ends: [Vec3; 2],
    /// The level direction out of the wall.
    pub normal: Vec3,
    /// Whose it is.
    pub body: BodyId,
}

/// All the ledges between the corners of `bounds`, whether or not there is a way to them.
pub fn ledges(
    geometry: &dyn Geometry,
    settings: (&MoverSettings, &ClimbSettings),
    [mins, maxs]: [Vec3; 2],
) -> Vec<Ledge> {
    let rules = Rules::new(settings.0, settings.1);
    let (origin, to_world) = (mins.midpoint(maxs), Mat3::from_quat(aeolus_core::level_axes(rules.up)));
    let (mut all, mut climbable) = (Nearby::default(), rules.solids());
    climbable.flags |= Flags::CLIMBABLE;
    geometry.gather(origin, (maxs - mins) / 2.0 + 0.01, climbable, &mut all);
    let cast = |from: Vec3, direction: Vec3, reach_m: f32| {
        let hit = geometry.cast_ray(origin + to_world * from, to_world * direction, reach_m, rules.solids())?;
        Some(Touch { distance_m: hit.distance_m, normal: to_world.mul_transpose_vec3(hit.normal) })
    };
    let is_firm =
        |body: BodyId| geometry.body(body).and_then(|it| it.mass_kg).is_none_or(|it| it >= rules.mover.kick_mass_kg);
    let mut found = Vec::new();
    for (edge, body) in outer_edges(&all, to_world).into_iter().filter(|&(_, body)| is_firm(body)) {
        let stretches = stretches(&edge, rules.scale, |point| edge.is_lip_at(point, &rules, cast));
        found.extend(stretches.into_iter().map(|ends| Ledge { ends, normal: edge.normal, body }));
    }
    let mut joined = join(found, rules.scale);
    joined.retain(|it| it.ends[0].distance(it.ends[1]) >= SHORTEST_M * rules.scale);
    let in_world =
        |it: Ledge| Ledge { ends: it.ends.map(|end| origin + to_world * end), normal: to_world * it.normal, ..it };
    joined.into_iter().map(in_world).collect()
}

/// Each runs from left to right, and is there once however often its triangle is.
fn outer_edges(all: &Nearby, to_world: Mat3) -> Vec<(Edge, BodyId)> {
    let key = |[from, to]: [Vec3; 2]| [from, to].map(|end| (end * 500.0).round().as_ivec3());
    let (mut edges, mut seen) = (Vec::new(), rustc_hash::FxHashSet::default());
    for (triangle, surface) in all.triangles() {
        let triangle = Triangle(triangle.0.map(|corner| to_world.mul_transpose_vec3(corner)));
        let Some(front) = triangle.normal().filter(|front| front.y.abs() >= RIM_COS) else { continue };
        for mut edge in Edge::all_of(triangle, front) {
            if (edge.ends[1] - edge.ends[0]).dot(Vec3::Y.cross(edge.normal)) < 0.0 {
                edge.ends.reverse();
            }
            edges.extend(seen.insert(key(edge.ends)).then_some((edge, surface.body)));
        }
    }
    edges.retain(|(edge, _)| !seen.contains(&key([edge.ends[1], edge.ends[0]])));
    edges
}

fn stretches(edge: &Edge, scale: f32, is_lip: impl Fn(Vec3) -> bool) -> Vec<[Vec3; 2]> {
    let [from, to] = edge.ends;
    let at = |share: f32| from.lerp(to, share);
    let holds = |share: f32| is_lip(edge.point_near(at(share), 0.0));
    let steps = ((from.distance(to) / scale).min(LONG_EDGE_M) / STEP_M).ceil().max(1.0);
    let (mut found, mut start) = (Vec::new(), holds(0.0).then_some(from));
    for step in 1..=steps as u32 {
        let (mut before, mut after) = ((step - 1) as f32 / steps, step as f32 / steps);
        if holds(after) == start.is_some() {
            continue;
        }
        for _ in 0..4 {
            let middle = before.midpoint(after);
            *if holds(middle) == start.is_some() { &mut before } else { &mut after } = middle;
        }
        match start.take() {
            Some(start) => found.push([start, at(before)]),
            None => start = Some(at(after)),
        }
    }
    found.extend(start.map(|start| [start, to]));
    found
}

/// Stretches of one line may also overlap, where meshes do.
fn join(mut all: Vec<Ledge>, scale: f32) -> Vec<Ledge> {
    let along_m = |it: &Ledge, end: usize| it.ends[end].dot(Vec3::Y.cross(it.normal));
    let mut lines = FxHashMap::<IVec3, Vec<usize>>::default();
    let mut joined: Vec<Ledge> = Vec::new();
    all.sort_by(|a, b| along_m(a, 0).total_cmp(&along_m(b, 0)));
    for next in all {
        let cell_of = |point: Vec3| (point / (8.0 * scale)).floor().as_ivec3();
        let carries_on = |ledge: &Ledge| {
            let (way, length_m) = (ledge.ends[1] - ledge.ends[0]).normalize_and_length();
            let is_in_line = |end: Vec3| (end - ledge.ends[0]).reject_from_normalized(way).length() < 0.01 * scale;
            let start_m = (next.ends[0] - ledge.ends[0]).dot(way);
            ledge.normal.dot(next.normal) > 0.999
                && next.ends.into_iter().all(is_in_line)
                && (-JOIN_M..length_m + JOIN_M * scale).contains(&start_m)
        };
        let near = lines.get(&cell_of(next.ends[0])).into_iter().flatten();
        let index = near.copied().find(|&index| carries_on(&joined[index])).unwrap_or_else(|| {
            joined.push(next);
            joined.len() - 1
        });
        if along_m(&next, 1) > along_m(&joined[index], 1) {
            joined[index].ends[1] = next.ends[1];
        }
        // Wherever the next may start.
        let steps = (next.ends[0].distance(next.ends[1]) / scale).ceil().clamp(1.0, 1000.0);
        for point in (0..=steps as u32).map(|step| next.ends[0].lerp(next.ends[1], step as f32 / steps)) {
            let [low, high] = [-JOIN_M, JOIN_M].map(|by| cell_of(point + by * scale));
            for corner in 0..8 {
                let cell =
                    IVec3::select(glam::BVec3::new(corner & 1 != 0, corner & 2 != 0, corner & 4 != 0), high, low);
                let listed = lines.entry(cell).or_default();
                listed.extend((listed.last() != Some(&index)).then_some(index));
            }
        }
    }
    joined
}

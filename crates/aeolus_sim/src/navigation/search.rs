//! Finds a path from one place to another.

use super::tiles::{Location, NavMesh, Patch};
use crate::assets::navmesh::nearest_on;
use glam::{Vec3, Vec3Swizzles};
use std::collections::VecDeque;

/// How far from the mesh a start or a goal may be.
const SNAP_M: f32 = 3.0;
/// A way that ends this near its goal leads there.
const NEAR_ENOUGH_M: f32 = 1.0;
/// The longest way that is looked for is this many times the distance, and this much more.
const DETOUR: [f32; 2] = [4.0, 150.0];
/// The same, to the nearest place to a goal that is known to be cut off.
const HOPELESS_DETOUR: [f32; 2] = [1.5, 10.0];
/// A goal with this few polygons round it is on an island, such as the top of a crate.
const ISLAND_POLYGONS: usize = 24;
const MOST_STEPS: u32 = 20_000;
/// So that a hopeless search does not bake a whole plain.
const MOST_TILES: usize = 160;

#[derive(Default)]
pub struct Path {
    /// The first is the start, on the mesh.
    pub corners: VecDeque<Vec3>,
    /// Whether it reaches the goal, and does not just get as near as it can.
    pub is_whole: bool,
    /// How many polygons were looked at.
    pub effort: u32,
}

/// The edge by which a polygon is entered.
#[derive(Clone, Copy)]
struct Gate {
    patch: Patch,
    ends: [Vec3; 2],
    /// Where the way is taken to cross it.
    point: Vec3,
    is_last: bool,
}

impl Gate {
    fn key(&self) -> (Patch, [u32; 3], bool) {
        (self.patch, self.point.to_array().map(f32::to_bits), self.is_last)
    }
}

impl PartialEq for Gate {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Gate {}

impl std::hash::Hash for Gate {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

fn millimetres(from: Vec3, to: Vec3) -> u64 {
    (from.distance(to) * 1e3) as u64
}

/// The point of an edge that is nearest to the straight way.
fn crossing([a, b]: [Vec3; 2], from: Vec3, to: Vec3) -> Vec3 {
    let side = |end: Vec3| (to - from).xz().perp_dot((end - from).xz());
    let share = side(a) / (side(a) - side(b));
    if share.is_finite() { a.lerp(b, share.clamp(0.0, 1.0)) } else { nearest_on([a, b], to.xz()) }
}

/// `None` if `from` is off the mesh. With `longest_m`, no longer path is looked for.
pub fn find_path(mesh: &mut NavMesh, from: Vec3, goal: Vec3, longest_m: Option<f32>) -> Option<Path> {
    let start = mesh.locate(from, 0.05).or_else(|| mesh.locate_in_sight(from, SNAP_M))?;
    let end = mesh.locate(goal, 0.05).or_else(|| mesh.locate(goal, SNAP_M));
    let end = end.filter(|end| !is_cut_off(mesh, end.patch, start.patch));
    let [times, more_m] = if end.is_some() { DETOUR } else { HOPELESS_DETOUR };
    let longest_m = longest_m.unwrap_or(times * from.distance(goal) + more_m);
    let mut effort = 0;
    let found =
        search(mesh, start, end.map_or(goal, |end| end.point), end.map(|end| end.patch), longest_m, &mut effort);
    let is_found = found.is_ok();
    let gates = found.or_else(|nearest| search(mesh, start, nearest.point, Some(nearest.patch), f32::MAX, &mut effort));
    let corners = pull_taut(start.point, &gates.unwrap_or_default());
    let is_whole = is_found && corners.back().is_some_and(|last| last.xz().distance(goal.xz()) < NEAR_ENOUGH_M);
    Some(Path { corners, is_whole, effort })
}

fn is_cut_off(mesh: &mut NavMesh, goal: Patch, start: Patch) -> bool {
    let (mut island, mut next) = (vec![goal], 0);
    while let Some(&patch) = island.get(next) {
        if patch == start || island.len() > ISLAND_POLYGONS || (patch.0 - goal.0).abs().element_sum() > 1 {
            return false;
        }
        for (other, _) in mesh.exits(patch) {
            if !island.contains(&other) {
                island.push(other);
            }
        }
        next += 1;
    }
    true
}

/// The gates to the point `to`, or else the place that came nearest. With no `last_patch`, it is off the mesh.
fn search(
    mesh: &mut NavMesh,
    start: Location,
    to: Vec3,
    last_patch: Option<Patch>,
    longest_m: f32,
    effort: &mut u32,
) -> Result<Vec<Gate>, Location> {
    let from = start.point;
    let (mut nearest, mut steps, mut tiles) = (start, 0, rustc_hash::FxHashSet::default());
    let onward = |gate: &Gate| {
        let Patch(key, index) = gate.patch;
        steps += 1;
        tiles.insert(key);
        if steps > MOST_STEPS || tiles.len() > MOST_TILES {
            return Vec::new();
        }
        let point = mesh.tile(key).polygons.get(usize::from(index)).map_or(from, |polygon| polygon.nearest(to));
        if point.distance(to) < nearest.point.distance(to) - 0.01 {
            nearest = Location { patch: gate.patch, point };
        }
        let exits = mesh.exits(gate.patch).into_iter();
        let gates = exits.map(|(patch, ends)| Gate { patch, ends, point: crossing(ends, from, to), is_last: false });
        let last =
            (last_patch == Some(gate.patch)).then_some(Gate { ends: [to; 2], point: to, is_last: true, ..*gate });
        let is_in_reach = |next: &Gate| next.point.distance(from) + next.point.distance(to) <= longest_m;
        gates.filter(is_in_reach).chain(last).map(|next| (next, 1 + millimetres(gate.point, next.point))).collect()
    };
    let first = Gate { patch: start.patch, ends: [from; 2], point: from, is_last: false };
    let found = pathfinding::prelude::astar(&first, onward, |gate| millimetres(gate.point, to), |gate| gate.is_last);
    *effort += steps;
    found.filter(|&(_, length_mm)| length_mm as f32 <= longest_m * 1e3).map(|(gates, _)| gates).ok_or(nearest)
}

/// The shortest line through the gates, by narrowing a funnel until one side crosses the other.
fn pull_taut(start: Vec3, gates: &[Gate]) -> VecDeque<Vec3> {
    let (mut corners, mut index) = (VecDeque::from([start]), 1);
    // Each side of the funnel: the point that it passes through, and the index of that point's gate.
    let (mut apex, mut sides) = (start, [(start, 0); 2]);
    'gates: while let Some(gate) = gates.get(index) {
        for (side, inward) in [(0, 1.0), (1, -1.0)] {
            let (end, (own, _), (other, other_index)) = (gate.ends[side], sides[side], sides[1 - side]);
            let turn_from = |point: Vec3| (point - apex).xz().perp_dot((end - apex).xz()) * inward;
            if turn_from(own) < 0.0 {
                continue;
            }
            if turn_from(other) > 0.0 && other.xz().distance(apex.xz()) > 1e-3 {
                apex = other;
                sides = [(other, other_index); 2];
                index = other_index + 1;
                corners.push_back(apex);
                continue 'gates;
            }
            sides[side] = (end, index);
        }
        index += 1;
    }
    corners.extend(gates.last().map(|last| last.point));
    corners
}

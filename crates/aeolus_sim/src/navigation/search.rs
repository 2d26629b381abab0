//! Finds a path from one place to another.

use super::link::{Climber, Link};
use super::tiles::{Location, NavMesh, Patch};
use crate::actors::ground::{REACH_M, floor_under};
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
/// At how many places one search may look for links. The next goes on where it left off.
const MOST_LINK_TRIES: u32 = 400;
/// The longest way that a climber looks for, to a goal that cannot be walked to from anywhere.
const CLIMBING_DETOUR: [f32; 2] = [2.0, 40.0];

#[derive(Default)]
pub struct Path {
    /// The first is the start, on the mesh.
    pub corners: VecDeque<Vec3>,
    /// Whether it reaches the goal, and does not just get as near as it can.
    pub is_whole: bool,
    /// How many polygons were looked at.
    pub effort: u32,
    /// The link that the way goes on by, from the last corner.
    pub link: Option<Link>,
}

/// The edge by which a polygon is entered.
#[derive(Clone, Copy)]
struct Gate {
    patch: Patch,
    ends: [Vec3; 2],
    /// Where the way is taken to cross it.
    point: Vec3,
    is_last: bool,
    /// The link by which it is entered instead, as its place among those that the search has met.
    link: Option<u32>,
}

impl Gate {
    fn key(&self) -> (Patch, [u32; 3], bool, Option<u32>) {
        (self.patch, self.point.to_array().map(f32::to_bits), self.is_last, self.link)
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

/// The links that one search may take.
struct Links<'a> {
    climber: &'a Climber,
    /// Those of ladders and lifts, each with the polygon that it starts on.
    marked: Vec<(Patch, Link)>,
    tries_left: u32,
    met: Vec<Link>,
}

impl Links<'_> {
    fn gates_from(&mut self, mesh: &mut NavMesh, gate: &Gate) -> Vec<(Gate, u64)> {
        let found = mesh.links_from(gate.patch, self.climber, &mut self.tries_left);
        let marked = self.marked.iter().filter(|(patch, _)| *patch == gate.patch).map(|(_, link)| link);
        let open: Vec<Link> = found
            .iter()
            .chain(marked)
            .filter(|it| !mesh.tiles.links.is_shunned(it, mesh.scene.tick))
            .copied()
            .collect();
        let beyond = |link: Link| {
            let next = Gate {
                patch: mesh.patch_at(link.end)?,
                ends: [link.end; 2],
                point: link.end,
                is_last: false,
                link: Some(self.met.len() as u32),
            };
            self.met.push(link);
            Some((next, millimetres(gate.point, link.start) + (link.cost_m() * 1e3) as u64))
        };
        open.into_iter().filter_map(beyond).collect()
    }
}

/// `None` if `from` is off the mesh. With `longest_m`, no longer path is looked for.
pub fn find_path(mesh: &mut NavMesh, from: Vec3, goal: Vec3, longest_m: Option<f32>) -> Option<Path> {
    find_path_for(mesh, None, [from, goal], longest_m)
}

/// The same, by links too for a `climber`. One who swims goes by the floor under the water.
pub fn find_path_for(
    mesh: &mut NavMesh,
    climber: Option<&Climber>,
    ends: [Vec3; 2],
    longest_m: Option<f32>,
) -> Option<Path> {
    let [from, goal] = ends.map(|end| bed_under(mesh, end).unwrap_or(end));
    let start = mesh.locate(from, 0.05).or_else(|| mesh.locate_in_sight(from, SNAP_M))?;
    let end = mesh.locate(goal, 0.05).or_else(|| mesh.locate(goal, SNAP_M));
    let is_island = end.is_none_or(|end| is_cut_off(mesh, end.patch, start.patch));
    let end = end.filter(|_| !is_island || climber.is_some());
    let [times, more_m] = if end.is_none() {
        HOPELESS_DETOUR
    } else if is_island {
        CLIMBING_DETOUR
    } else {
        DETOUR
    };
    let longest_m = longest_m.unwrap_or(times * from.distance(goal) + more_m);
    let mut links = climber.map(|climber| {
        let marked = mesh.marked_links(climber, from.midpoint(goal), longest_m / 2.0);
        let marked = marked.into_iter().filter_map(|link| Some((mesh.patch_at(link.start)?, link))).collect();
        Links { climber, marked, tries_left: MOST_LINK_TRIES, met: Vec::new() }
    });
    let mut effort = 0;
    let mut search = |to: Vec3, patch, longest_m| search(mesh, (start, &mut links), to, patch, longest_m, &mut effort);
    let found = search(end.map_or(goal, |end| end.point), end.map(|end| end.patch), longest_m);
    let is_whole = found
        .as_ref()
        .is_ok_and(|gates| gates.last().is_some_and(|it| it.point.xz().distance(goal.xz()) < NEAR_ENOUGH_M));
    let mut gates = found.or_else(|nearest| search(nearest.point, Some(nearest.patch), f32::MAX)).unwrap_or_default();
    let first =
        gates.iter().enumerate().find_map(|(index, gate)| Some((index, links.as_ref()?.met[gate.link? as usize])));
    if let Some((index, link)) = first {
        gates.truncate(index + 1);
        gates[index] = Gate { ends: [link.start; 2], point: link.start, ..gates[index] };
    }
    Some(Path { corners: pull_taut(start.point, &gates), is_whole, effort, link: first.map(|(_, link)| link) })
}

/// The floor under a point that is in water.
fn bed_under(mesh: &NavMesh, point: Vec3) -> Option<Vec3> {
    let point = mesh.frame.to_world(point);
    mesh.physics.marks.water_at(point)?;
    Some(mesh.frame.to_local(floor_under(mesh.scene, mesh.physics, point, REACH_M, None)?.point))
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
    (start, links): (Location, &mut Option<Links>),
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
        let gates = exits.map(|(patch, ends)| Gate {
            patch,
            ends,
            point: crossing(ends, from, to),
            is_last: false,
            link: None,
        });
        let last = (last_patch == Some(gate.patch)).then_some(Gate {
            ends: [to; 2],
            point: to,
            is_last: true,
            link: None,
            ..*gate
        });
        let is_in_reach = |next: &Gate| next.point.distance(from) + next.point.distance(to) <= longest_m;
        let walked = gates.filter(is_in_reach).chain(last).map(|next| (next, 1 + millimetres(gate.point, next.point)));
        let linked = links.as_mut().map(|links| links.gates_from(mesh, gate)).unwrap_or_default();
        walked.chain(linked.into_iter().filter(|(next, _)| is_in_reach(next))).collect()
    };
    let first = Gate { patch: start.patch, ends: [from; 2], point: from, is_last: false, link: None };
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

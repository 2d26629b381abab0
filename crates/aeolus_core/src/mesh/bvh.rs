//! A bounding volume hierarchy with four children to a node and four triangles to a leaf, each tested at once.

use crate::Triangle;
use crate::four_triangles::Triangles;
use crate::simd::{Points, lanes_of};
use glam::{Vec3, Vec3A};
use wide::f32x4;

const LEAF: u32 = 1 << 31;
const BINS: usize = 16;

#[derive(Clone, Copy, Debug, Default)]
struct Node {
    mins: Points,
    maxs: Points,
    children: [u32; 4],
    /// A bit for each child that it has.
    used: u32,
}

#[derive(Debug, Default)]
pub(super) struct Bvh {
    nodes: Vec<Node>,
    /// With a bit for each lane that holds a triangle.
    leaves: Vec<(Triangles, u32)>,
}

#[derive(Clone, Copy)]
struct Bounds {
    mins: Vec3A,
    maxs: Vec3A,
}

impl Bounds {
    const EMPTY: Self = Self { mins: Vec3A::MAX, maxs: Vec3A::MIN };

    fn of(triangle: &Triangle) -> Self {
        let [a, b, c] = [Vec3A::from(triangle.0[0]), triangle.0[1].into(), triangle.0[2].into()];
        Self { mins: a.min(b).min(c), maxs: a.max(b).max(c) }
    }

    fn with(self, other: Self) -> Self {
        Self { mins: self.mins.min(other.mins), maxs: self.maxs.max(other.maxs) }
    }

    fn area(self) -> f32 {
        let size = (self.maxs - self.mins).max(Vec3A::ZERO);
        size.x * size.y + size.y * size.z + size.z * size.x
    }
}

#[derive(Clone, Copy)]
struct Bin {
    bounds: Bounds,
    count: usize,
}

impl Bin {
    const EMPTY: Self = Self { bounds: Bounds::EMPTY, count: 0 };

    fn with(self, other: Self) -> Self {
        Self { bounds: self.bounds.with(other.bounds), count: self.count + other.count }
    }

    fn cost(self) -> f32 {
        self.bounds.area() * self.count as f32
    }
}

/// Parts `triangles` where the two boxes have least area for what they hold. A leaf's worth stays whole.
fn split(triangles: &mut [Triangle]) -> [&mut [Triangle]; 2] {
    let count = triangles.len();
    if count <= 4 {
        return [triangles, &mut []];
    }
    let middle = |triangle: &Triangle| Vec3A::from(triangle.0[0] + triangle.0[1] + triangle.0[2]);
    let spread = triangles.iter().map(middle).fold(Bounds::EMPTY, |all, it| all.with(Bounds { mins: it, maxs: it }));
    let axis = (spread.maxs - spread.mins).max_position();
    let bins_per_m = BINS as f32 / (spread.maxs - spread.mins)[axis];
    let mut bins = [Bin::EMPTY; BINS];
    for triangle in &*triangles {
        let bin = &mut bins[(((middle(triangle) - spread.mins)[axis] * bins_per_m) as usize).min(BINS - 1)];
        *bin = bin.with(Bin { bounds: Bounds::of(triangle), count: 1 });
    }
    let (mut up_to, mut from) = (bins, bins);
    for bin in 1..BINS {
        up_to[bin] = up_to[bin - 1].with(bins[bin]);
        from[BINS - 1 - bin] = from[BINS - bin].with(bins[BINS - 1 - bin]);
    }
    let cost = |bin: &usize| up_to[*bin].cost() + from[bin + 1].cost();
    // Neither side is so small that the tree gets deep.
    let balanced = (0..BINS - 1).filter(|&bin| up_to[bin].count.min(from[bin + 1].count) > count / 16);
    let first = balanced.min_by(|a, b| cost(a).total_cmp(&cost(b))).map_or(count / 2, |bin| up_to[bin].count);
    let first = ((first + 2) / 4).clamp(1, (count - 1) / 4) * 4;
    triangles.select_nth_unstable_by(first, |a, b| middle(a)[axis].total_cmp(&middle(b)[axis]));
    triangles.split_at_mut(first).into()
}

impl Bvh {
    pub fn new(mut triangles: Vec<Triangle>) -> Self {
        let mut bvh = Self::default();
        bvh.add_node(&mut triangles);
        bvh
    }

    fn add_node(&mut self, triangles: &mut [Triangle]) -> (u32, Bounds) {
        let index = self.nodes.len();
        let mut node = Node::default();
        let mut boxes = [Bounds::EMPTY; 4];
        self.nodes.push(node);
        for (lane, part) in split(triangles).into_iter().flat_map(split).filter(|part| !part.is_empty()).enumerate() {
            (node.children[lane], boxes[lane]) = if part.len() > 4 { self.add_node(part) } else { self.add_leaf(part) };
            node.used |= 1 << lane;
        }
        node.mins = Points::of(boxes.map(|it| it.mins.into()));
        node.maxs = Points::of(boxes.map(|it| it.maxs.into()));
        self.nodes[index] = node;
        (index as u32, boxes.into_iter().fold(Bounds::EMPTY, Bounds::with))
    }

    fn add_leaf(&mut self, triangles: &[Triangle]) -> (u32, Bounds) {
        let four = [0, 1, 2, 3].map(|lane: usize| triangles[lane.min(triangles.len() - 1)]);
        self.leaves.push((Triangles::of(&four), (1 << triangles.len()) - 1));
        ((self.leaves.len() as u32 - 1) | LEAF, four.iter().map(Bounds::of).fold(Bounds::EMPTY, Bounds::with))
    }

    /// Passes on each triangle whose own box touches this one.
    pub fn touching(&self, [mins, maxs]: [Vec3; 2], mut take: impl FnMut(Triangle)) {
        self.descend(0, mins, maxs, &mut take);
    }

    fn descend(&self, index: u32, mins: Vec3, maxs: Vec3, take: &mut impl FnMut(Triangle)) {
        let node = &self.nodes[index as usize];
        let along = |axis: usize| {
            node.mins.0[axis].simd_le(f32x4::splat(maxs[axis])) & node.maxs.0[axis].simd_ge(f32x4::splat(mins[axis]))
        };
        for child in lanes_of((along(0) & along(1) & along(2)).to_bitmask() & node.used).map(|it| node.children[it]) {
            if child & LEAF == 0 {
                self.descend(child, mins, maxs, take);
            } else {
                let (triangles, used) = &self.leaves[(child ^ LEAF) as usize];
                lanes_of(triangles.touching(mins, maxs) & used).for_each(|lane| take(triangles.lane(lane)));
            }
        }
    }

    /// Passes on the triangles in the way of a sphere, the nearer boxes first. `meet` returns the reach that is left.
    pub fn along(
        &self,
        origin: Vec3,
        radius_m: f32,
        direction: Vec3,
        reach_m: f32,
        mut meet: impl FnMut(Triangle) -> f32,
    ) {
        // Finite, so that a face of a box in line with the cast gives no NaN.
        let inverse_direction = Points::splat(direction.recip().clamp(Vec3::splat(-1e20), Vec3::splat(1e20)));
        let [low, high] = [1.0, -1.0].map(|side| Points::splat(origin + side * (radius_m + 0.005)));
        self.follow(0, &mut Cast { origin, radius_m, direction, reach_m, inverse_direction, low, high }, &mut meet);
    }

    fn follow(&self, index: u32, cast: &mut Cast, meet: &mut impl FnMut(Triangle) -> f32) {
        if index & LEAF != 0 {
            let (triangles, used) = &self.leaves[(index ^ LEAF) as usize];
            for lane in lanes_of(triangles.in_the_way(cast.origin, cast.radius_m, cast.direction, cast.reach_m) & used)
            {
                cast.reach_m = meet(triangles.lane(lane));
            }
            return;
        }
        let node = &self.nodes[index as usize];
        let (low, high) = (node.mins - cast.low, node.maxs - cast.high);
        let (mut enters, mut leaves) = (f32x4::ZERO, f32x4::splat(cast.reach_m));
        for axis in 0..3 {
            let (one, other) =
                (low.0[axis] * cast.inverse_direction.0[axis], high.0[axis] * cast.inverse_direction.0[axis]);
            enters = enters.fast_max(one.fast_min(other));
            leaves = leaves.fast_min(one.fast_max(other));
        }
        let (mut left, enters) = (enters.simd_le(leaves).to_bitmask() & node.used, enters.to_array());
        while let Some(lane) = lanes_of(left).reduce(|a, b| if enters[b] < enters[a] { b } else { a })
            && enters[lane] <= cast.reach_m
        {
            left ^= 1 << lane;
            self.follow(node.children[lane], cast, meet);
        }
    }
}

struct Cast {
    origin: Vec3,
    radius_m: f32,
    direction: Vec3,
    reach_m: f32,
    inverse_direction: Points,
    /// The origin, shifted so as to grow a box's low and high faces by the radius.
    low: Points,
    high: Points,
}

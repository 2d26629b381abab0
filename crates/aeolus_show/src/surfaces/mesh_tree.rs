//! Rays against the triangles of one mesh.

use aeolus_level::{Level, Mesh};
use glam::{UVec3, Vec3};
use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy};
use rapier3d::parry::query::Ray;
use std::sync::{Arc, OnceLock};

/// With this many to a leaf, the tree of a million triangles is made in a blink and takes a few megabytes.
const LEAF_TRIANGLES: usize = 16;

pub(super) struct MeshTree {
    level: Arc<Level>,
    index: usize,
    pub bounds: [Vec3; 2],
    /// With the triangles in the order of its leaves. Most meshes never meet a ray, and never get one.
    tree: OnceLock<(Bvh, Vec<u32>)>,
}

#[derive(Clone, Copy)]
pub(super) struct TriangleHit {
    /// In lengths of the ray's direction.
    pub along: f32,
    pub triangle: usize,
    /// How much of each corner.
    pub shares: Vec3,
}

impl MeshTree {
    pub fn new(level: &Arc<Level>, index: usize) -> Self {
        Self { level: level.clone(), index, bounds: level.meshes[index].bounds(), tree: OnceLock::new() }
    }

    pub fn mesh(&self) -> &Mesh {
        &self.level.meshes[self.index]
    }

    pub fn corners(&self, triangle: usize) -> [Vec3; 3] {
        self.mesh().triangles[triangle].map(|vertex| self.mesh().positions[vertex as usize])
    }

    fn build(&self) -> (Bvh, Vec<u32>) {
        let [low, high] = self.bounds;
        let cells_per_unit = 1023.0 / (high - low).max_element().max(f32::MIN_POSITIVE);
        let mut order: Vec<u32> = (0..self.mesh().triangles.len() as u32).collect();
        order.sort_by_cached_key(|&it| z_order(((self.corners(it as usize)[0] - low) * cells_per_unit).as_uvec3()));
        let leaf = |triangles: &[u32]| Aabb::from_points(triangles.iter().flat_map(|&it| self.corners(it as usize)));
        (Bvh::from_iter(BvhBuildStrategy::Binned, order.chunks(LEAF_TRIANGLES).map(leaf).enumerate()), order)
    }

    /// Every triangle that a ray passes through within `reach`, in no order.
    pub fn crossings(&self, ray: Ray, reach: f32, mut take: impl FnMut(TriangleHit)) {
        let (tree, order) = self.tree.get_or_init(|| self.build());
        for leaf in tree.leaves(|node| node.cast_ray(&ray, reach) <= reach) {
            for &triangle in order[leaf as usize * LEAF_TRIANGLES..].iter().take(LEAF_TRIANGLES) {
                if let Some((along, shares)) = crossing(ray, self.corners(triangle as usize))
                    && along <= reach
                {
                    take(TriangleHit { along, triangle: triangle as usize, shares });
                }
            }
        }
    }
}

/// Orders the cells of a grid so that neighbours mostly stay together.
fn z_order(cell: UVec3) -> u32 {
    (0..10_u32).map(|bit| (((cell >> bit) & 1_u32) * UVec3::new(1, 2, 4)).element_sum() << (3 * bit)).sum()
}

/// From either side.
fn crossing(ray: Ray, [a, b, c]: [Vec3; 3]) -> Option<(f32, Vec3)> {
    let (normal, to_origin) = ((b - a).cross(c - a), ray.origin - a);
    let (facing, swept) = (-ray.dir.dot(normal), to_origin.cross(ray.dir));
    let [of_b, of_c, along] = [(c - a).dot(swept), (a - b).dot(swept), to_origin.dot(normal)].map(|it| it / facing);
    let shares = Vec3::new(1.0 - of_b - of_c, of_b, of_c);
    (along >= 0.0 && shares.cmpge(Vec3::splat(-1e-5)).all()).then_some((along, shares))
}

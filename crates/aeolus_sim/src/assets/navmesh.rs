//! The triangles of one tile, to the polygons that can be walked on.

use aeolus_character::MoverSettings;
use aeolus_core::{Portable, Triangle};
use glam::{Vec2, Vec3, Vec3Swizzles};
use rerecast::{Aabb3d, AreaType, BuildContoursFlags, HeightfieldBuilder, PolygonNavmesh};
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

const CELL_M: f32 = 0.1;
const CELL_HEIGHT_M: f32 = 0.05;
pub const TILE_M: f32 = 96.0 * CELL_M;
/// How far the mesh keeps from walls. Whoever is wider cannot quite get to its edge.
pub const CLEARANCE_M: f32 = 0.3;
const RADIUS_CELLS: u16 = (CLEARANCE_M / CELL_M).round() as u16;
/// This much of the tiles round it is baked too, so that both sides agree on their edge.
const BORDER_CELLS: u16 = RADIUS_CELLS + 3;
pub const BORDER_M: f32 = BORDER_CELLS as f32 * CELL_M;
/// Heights are counted in 16 bits.
pub const TALLEST_M: f32 = 3000.0;
const SMALLEST_ISLAND_CELLS: u16 = 16;
const MERGED_REGION_CELLS: u16 = 400;
const MOST_EDGE_ERROR_CELLS: f32 = 1.1;
/// Short edges keep a polygon close to the floor on stairs and hills.
const LONGEST_EDGE_CELLS: u16 = 30;
const MOST_CORNERS: usize = 6;
/// Ways keep off the very steepest that can be stood on.
const SLOPE_MARGIN_DEGREES: f32 = 2.0;

/// What lies across an edge of a polygon.
#[derive(Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Across {
    /// Nothing that can be walked on.
    Wall,
    /// Another of the same tile.
    Polygon(u16),
    /// The next tile toward -X, +Z, +X or -Z.
    Tile(u8),
}

/// It is convex seen from above.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Polygon {
    /// Each edge's ends.
    pub edges: Vec<([Vec3; 2], Across)>,
    /// The mean of its corners.
    pub middle: Vec3,
    /// Its least and its greatest X and Z.
    pub bounds: [Vec2; 2],
}

impl Polygon {
    /// As seen from above.
    pub fn area_m2(&self) -> f32 {
        let fan = self.edges.iter().map(|([a, b], _)| (*a - self.middle).xz().perp_dot((*b - self.middle).xz()));
        fan.sum::<f32>().abs() / 2.0
    }

    /// Its point that is nearest to `point` as seen from above.
    pub fn nearest(&self, point: Vec3) -> Vec3 {
        let (flat, middle) = (point.xz(), self.middle.xz());
        for &([a, b], _) in &self.edges {
            let (to_a, to_b, to_point) = (a.xz() - middle, b.xz() - middle, flat - middle);
            let shares = Vec2::new(to_point.perp_dot(to_b), to_a.perp_dot(to_point)) / to_a.perp_dot(to_b);
            if shares.cmpge(Vec2::splat(-1e-4)).all() && shares.element_sum() <= 1.0 {
                return point.with_y(self.middle.y + shares.dot(Vec2::new(a.y, b.y) - self.middle.y));
            }
        }
        let on_edges = self.edges.iter().map(|edge| nearest_on(edge.0, flat));
        on_edges
            .min_by(|a, b| a.xz().distance_squared(flat).total_cmp(&b.xz().distance_squared(flat)))
            .unwrap_or(self.middle)
    }
}

/// As seen from above.
pub fn nearest_on([a, b]: [Vec3; 2], point: Vec2) -> Vec3 {
    let along = (b - a).xz();
    a.lerp(b, ((point - a.xz()).dot(along) / along.length_squared().max(1e-9)).clamp(0.0, 1.0))
}

/// All that a tile's polygons depend on.
pub struct Recipe {
    /// Relative to `corner`, in any order.
    pub triangles: Vec<Triangle>,
    /// The tile's least X and Z, and its lowest point.
    pub corner: Vec3,
    pub height_m: f32,
    pub walker: MoverSettings,
}

fn bits(triangle: &Triangle) -> [[u32; 3]; 3] {
    triangle.0.map(|point| point.to_array().map(f32::to_bits))
}

impl Recipe {
    pub fn bounds(&self) -> [Vec3; 2] {
        [self.corner, self.corner + Vec3::new(TILE_M, self.height_m, TILE_M)]
    }

    /// Whether polygons from a pack lie in this tile, and lead only to what there is.
    pub fn could_give(&self, polygons: &[Polygon]) -> bool {
        let [low, high] = self.bounds();
        let is_inside = |point: Vec3| point.cmpge(low - TILE_M).all() && point.cmple(high + TILE_M).all();
        let leads_somewhere = |across: Across| match across {
            Across::Wall => true,
            Across::Polygon(index) => usize::from(index) < polygons.len(),
            Across::Tile(side) => side < 4,
        };
        let is_valid = |Polygon { edges, middle, bounds }: &Polygon| {
            (3..=MOST_CORNERS).contains(&edges.len())
                && edges.iter().all(|(ends, across)| ends.iter().copied().all(is_inside) && leads_somewhere(*across))
                && is_inside(*middle)
                && bounds.iter().all(|it| is_inside(Vec3::new(it.x, middle.y, it.y)))
                && bounds[0].cmple(bounds[1]).all()
        };
        polygons.len() <= usize::from(u16::MAX) && polygons.iter().all(is_valid)
    }

    pub fn hash(&self) -> u64 {
        let sum = self
            .triangles
            .iter()
            .map(|it| FxBuildHasher.hash_one(bits(it)))
            .fold(0, |sum: u64, one| sum.wrapping_add((one ^ one >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9)));
        let numbers =
            [self.corner.x, self.corner.y, self.corner.z, self.height_m, self.walker.step_m, self.walker.slope_degrees];
        FxBuildHasher.hash_one((sum, numbers.map(f32::to_bits)))
    }
}

pub fn bake(Recipe { mut triangles, corner, height_m, walker }: Recipe) -> Vec<Polygon> {
    if triangles.is_empty() {
        return Vec::new();
    }
    triangles.sort_unstable_by_key(bits);
    // A fault in the baker must not take the game with it.
    let mesh = std::panic::catch_unwind(|| polygon_mesh(&triangles, height_m, &walker));
    let Ok(Some(mesh)) = mesh else { return Vec::new() };
    let cell = Vec3::new(CELL_M, CELL_HEIGHT_M, CELL_M);
    let place = |vertex: u16| corner + mesh.aabb.min + mesh.vertices[usize::from(vertex)].as_vec3() * cell;
    let polygon = |(corners, neighbors): (&[u16], &[u16])| {
        let corners: Vec<Vec3> =
            corners.iter().take_while(|&&it| it != PolygonNavmesh::NO_INDEX).map(|&it| place(it)).collect();
        let across = |index: usize| match neighbors[index] {
            PolygonNavmesh::NO_CONNECTION => Across::Wall,
            side @ 0x8000.. => Across::Tile((side & 3) as u8),
            polygon => Across::Polygon(polygon),
        };
        let edge = |index: usize| ([corners[index], corners[(index + 1) % corners.len()]], across(index));
        Polygon {
            edges: (0..corners.len()).map(edge).collect(),
            middle: corners.iter().sum::<Vec3>() / corners.len() as f32,
            bounds: corners
                .iter()
                .fold([Vec2::MAX, Vec2::MIN], |[low, high], it| [low.min(it.xz()), high.max(it.xz())]),
        }
    };
    mesh.polygons.chunks(MOST_CORNERS).zip(mesh.polygon_neighbors.chunks(MOST_CORNERS)).map(polygon).collect()
}

fn polygon_mesh(triangles: &[Triangle], height_m: f32, walker: &MoverSettings) -> Option<PolygonNavmesh> {
    let far_m = TILE_M + BORDER_M;
    let aabb = Aabb3d { min: Vec3::new(-BORDER_M, 0.0, -BORDER_M), max: Vec3::new(far_m, height_m, far_m) };
    let mut field = HeightfieldBuilder { aabb, cell_size: CELL_M, cell_height: CELL_HEIGHT_M }.build().ok()?;
    let (headroom, climb) =
        ((walker.height_m / CELL_HEIGHT_M).ceil() as u16, (walker.step_m / CELL_HEIGHT_M - 0.5) as u16);
    let least_rise = (walker.slope_degrees - SLOPE_MARGIN_DEGREES).to_radians().portable_cos();
    for triangle in triangles {
        let Some(normal) = triangle.normal() else { continue };
        // Every face is solid from both sides.
        let area = if normal.y.abs() >= least_rise { AreaType::DEFAULT_WALKABLE } else { AreaType::NOT_WALKABLE };
        field.rasterize_triangle(triangle.0.map(Into::into), area, climb).ok()?;
    }
    field.filter_low_hanging_walkable_obstacles(climb);
    field.filter_ledge_spans(headroom, climb);
    field.filter_walkable_low_height_spans(headroom);
    let mut open = field.into_compact(headroom, climb).ok()?;
    open.erode_walkable_area(RADIUS_CELLS);
    open.build_distance_field();
    open.build_regions(BORDER_CELLS, SMALLEST_ISLAND_CELLS, MERGED_REGION_CELLS).ok()?;
    let contours = open.build_contours(MOST_EDGE_ERROR_CELLS, LONGEST_EDGE_CELLS, BuildContoursFlags::default());
    contours.into_polygon_mesh(MOST_CORNERS as u16).ok()
}

//! Collision shapes from meshes, each made once however often it is placed.

use aeolus_core::{Flags, Portable};
use aeolus_level::{Fit, Mesh};
use glam::{Affine3A, Vec3};
use rapier3d::parry::transformation::try_convex_hull;
use rapier3d::parry::transformation::vhacd::{VHACD, VHACDParameters};
use rapier3d::prelude::{Pose, SharedShape, TriMeshFlags};
use rayon::prelude::*;
use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A flat mesh is given this much thickness, so that it has a volume and a mass.
const THINNEST_M: f32 = 0.02;
/// A mesh is as good as convex if no face lies deeper in its hull than this share of its size.
const DEEPEST_DENT: f32 = 0.04;
const LEAST_COVERED_SHARE: f32 = 0.8;
const MOST_PIECES: usize = 32;
/// V-HACD takes that only as a depth of cuts, and may give more.
const MOST_CUT_PIECES: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub enum Use {
    /// Fixed or kinematic: any triangles will do.
    Scenery,
    /// Dynamic: it needs a volume.
    Body,
}

/// One shape of a body, relative to the body's pose.
#[derive(Clone)]
pub struct Solid {
    pub shape: SharedShape,
    pub flags: Flags,
}

/// What a shape does, given its own settings and what it would do without them.
pub fn flags_of(settings: &aeolus_level::Properties, mut usual: Flags) -> Flags {
    for (name, flag) in [("cover", Flags::COVER), ("climbable", Flags::CLIMBABLE)] {
        usual.set(flag, settings.flag(name).unwrap_or(usual.contains(flag)));
    }
    usual
}

/// A mesh as it is placed in its object, and what is to be made of it.
#[derive(Clone, Copy)]
pub struct ShapeDesc {
    pub mesh: usize,
    pub placement: Affine3A,
    pub fit: Fit,
    pub purpose: Use,
}

type ShapeKey = (usize, Fit, Use, [i64; 12]);

impl ShapeDesc {
    fn key(&self) -> ShapeKey {
        // Instances differ in the last bits of their placement.
        let mut key = self.placement.to_cols_array().map(|value| (f64::from(value) * 1e5).round() as i64);
        key[9..].iter_mut().for_each(|offset| *offset = (*offset + 50).div_euclid(100));
        (self.mesh, self.fit, self.purpose, key)
    }

    /// Roughly its proportions, and nothing else of its placement. Convex pieces stay convex however they are stretched,
    /// so all such instances share one cut.
    fn for_cutting(&self) -> Self {
        let lengths = Vec3::from([0, 1, 2].map(|axis| self.placement.matrix3.col(axis).length()));
        let rounded = |share: f32| [1.0, 0.25, 0.0625].into_iter().find(|step| share > step / 2.0).unwrap_or(0.015625);
        Self { placement: Affine3A::from_scale((lengths / lengths.max_element()).map(rounded)), ..*self }
    }
}

/// The corners of each convex piece that V-HACD has cut a mesh into. That is the one slow step, and all that a pack keeps:
/// a finished shape has a tree inside that cannot be checked, so a forged one could crash the game.
pub type Cuts = BTreeMap<ShapeKey, Arc<[Vec<Vec3>]>>;

type Made = BTreeMap<ShapeKey, Option<SharedShape>>;

/// For each mesh of an earlier version of a level, the indices of those in the new one that are the same.
pub struct Heirs(Vec<Vec<usize>>);

impl Heirs {
    pub fn find(old_meshes: &[Mesh], meshes: &[Mesh]) -> Self {
        let indices = LazyCell::new(|| BTreeMap::from_iter(old_meshes.iter().map(Mesh::fingerprint).zip(0_usize..)));
        let mut heirs = vec![Vec::new(); old_meshes.len()];
        let keep_index = |index: usize| old_meshes.get(index).is_some_and(|it| *it == meshes[index]).then_some(index);
        for (index, mesh) in meshes.iter().enumerate() {
            if let Some(old_index) = keep_index(index).or_else(|| indices.get(&mesh.fingerprint()).copied()) {
                heirs[old_index].push(index);
            }
        }
        Self(heirs)
    }

    fn pass_on<T: Clone>(&self, old: &BTreeMap<ShapeKey, T>) -> BTreeMap<ShapeKey, T> {
        let copies = old.iter().flat_map(|(&(mesh, fit, purpose, placement), made)| {
            self.0.get(mesh).into_iter().flatten().map(move |&heir| ((heir, fit, purpose, placement), made.clone()))
        });
        copies.collect()
    }
}

/// For the meshes of one level.
pub struct Shapes {
    made: Made,
    builder: Builder,
}

struct Builder {
    cuts: Mutex<Cuts>,
    /// Whether scenery is [`smoothed`] from the start, which doubles the work.
    expects_bodies: bool,
}

impl Shapes {
    pub fn new(expects_bodies: bool, cuts: Cuts) -> Self {
        Self { made: BTreeMap::new(), builder: Builder { cuts: Mutex::new(cuts), expects_bodies } }
    }

    pub fn cuts(&self) -> Cuts {
        self.builder.cuts().clone()
    }

    /// Takes over the cuts of an earlier version of the level, and returns the shapes that may serve again.
    pub fn inherit(&mut self, old: &Self, heirs: &Heirs) -> Made {
        self.builder.cuts().extend(heirs.pass_on(&old.builder.cuts()));
        let is_alike = self.builder.expects_bodies == old.builder.expects_bodies;
        if is_alike { heirs.pass_on(&old.made) } else { Made::new() }
    }

    /// `None` if the mesh has been scaled to nothing.
    pub fn get(&mut self, meshes: &[Mesh], desc: ShapeDesc) -> Option<SharedShape> {
        self.made.entry(desc.key()).or_insert_with(|| self.builder.build(meshes, desc)).clone()
    }

    /// The same, made anew and not kept.
    pub fn build(&self, meshes: &[Mesh], desc: ShapeDesc) -> Option<SharedShape> {
        self.builder.build(meshes, desc)
    }

    /// Makes all that are not `inherited`, on every core.
    pub fn prepare(&mut self, meshes: &[Mesh], wanted: impl Iterator<Item = ShapeDesc>, inherited: &Made) {
        let mut missing = BTreeMap::new();
        for (key, desc) in wanted.map(|desc| (desc.key(), desc)).filter(|it| !self.made.contains_key(&it.0)) {
            missing.entry(key).or_insert(desc);
        }
        let make = |(key, desc): (ShapeKey, ShapeDesc)| {
            (key, inherited.get(&key).cloned().unwrap_or_else(|| self.builder.build(meshes, desc)))
        };
        if missing.len() > 1 {
            self.made.par_extend(missing.into_par_iter().map(make));
        } else {
            self.made.extend(missing.into_iter().map(make));
        }
    }
}

/// Without this, a sliding crate would trip on the seams of a floor.
const SMOOTH: TriMeshFlags = TriMeshFlags::FIX_INTERNAL_EDGES_TWO_SIDED;

pub fn is_rough(shape: &SharedShape) -> bool {
    shape.as_trimesh().is_some_and(|mesh| !mesh.flags().contains(SMOOTH))
}

/// The same triangles, for bodies to slide on.
pub fn smoothed(shape: &SharedShape) -> SharedShape {
    let mut copy = shape.clone();
    if let Some(mesh) = copy.make_mut().as_trimesh_mut() {
        _ = mesh.set_flags(SMOOTH);
    }
    copy
}

impl Builder {
    fn cuts(&self) -> MutexGuard<'_, Cuts> {
        self.cuts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn build(&self, meshes: &[Mesh], desc: ShapeDesc) -> Option<SharedShape> {
        let mesh = &meshes[desc.mesh];
        let ShapeDesc { placement, fit, purpose, .. } = desc;
        let (points, triangles) = placed(mesh, placement);
        if triangles.is_empty() {
            return None;
        }
        match (fit, purpose) {
            (Fit::Sphere, _) => {
                let (center, half_extents) = extent(&points);
                let ball = SharedShape::ball(half_extents.max_element());
                Some(SharedShape::compound(vec![(Pose::from_translation(center), ball)]))
            }
            (Fit::Exact, Use::Scenery) => SharedShape::trimesh_with_flags(
                points,
                triangles,
                if self.expects_bodies { SMOOTH } else { TriMeshFlags::empty() },
            )
            .ok(),
            (Fit::Exact, Use::Body) => Some(SharedShape::compound(self.decompose(mesh, desc, &points, &triangles))),
            _ => Some(SharedShape::compound(vec![convex(&points)])),
        }
    }

    /// A few convex pieces that follow the mesh: its hull, the hulls of its loose parts, or else V-HACD's.
    fn decompose(
        &self,
        mesh: &Mesh,
        desc: ShapeDesc,
        points: &[Vec3],
        triangles: &[[u32; 3]],
    ) -> Vec<(Pose, SharedShape)> {
        if let Some(whole) = fitting_hull(points, triangles) {
            return vec![whole];
        }
        let parts = loose_parts(points, triangles);
        if (2..=MOST_PIECES).contains(&parts.len())
            && let Some(hulls) = parts.iter().map(|part| fitting_hull(points, part)).collect()
        {
            return hulls;
        }
        let plain = desc.for_cutting();
        let to_place = desc.placement * plain.placement.inverse();
        let place = |piece: &Vec<Vec3>| convex(&Vec::from_iter(piece.iter().map(|&it| to_place.transform_point3(it))));
        let pieces = self.pieces(mesh, plain);
        if pieces.is_empty() { vec![convex(points)] } else { pieces.iter().map(place).collect() }
    }

    fn pieces(&self, mesh: &Mesh, desc: ShapeDesc) -> Arc<[Vec<Vec3>]> {
        let (points, triangles) = placed(mesh, desc.placement);
        let known = self.cuts().get(&desc.key()).filter(|pieces| could_be_cut_from(pieces, &points)).cloned();
        let pieces = known.unwrap_or_else(|| cut(&points, &triangles));
        self.cuts().insert(desc.key(), pieces.clone());
        pieces
    }
}

/// A mesh's points, and those of its triangles that still have an area.
fn placed(mesh: &Mesh, placement: Affine3A) -> (Vec<Vec3>, Vec<[u32; 3]>) {
    let points: Vec<Vec3> = mesh.positions.iter().map(|&point| placement.transform_point3(point)).collect();
    let is_mirrored = placement.matrix3.determinant() < 0.0;
    let has_area =
        |triangle: &[u32; 3]| aeolus_core::Triangle(triangle.map(|index| points[index as usize])).normal().is_some();
    let triangles = mesh.triangles.iter().map(|&[a, b, c]| if is_mirrored { [a, c, b] } else { [a, b, c] });
    let triangles = triangles.filter(has_area).collect();
    (points, triangles)
}

fn cut(points: &[Vec3], triangles: &[[u32; 3]]) -> Arc<[Vec<Vec3>]> {
    if triangles.is_empty() {
        return Arc::default();
    }
    let parameters =
        VHACDParameters { resolution: 48, max_convex_hulls: MOST_PIECES as u32, ..VHACDParameters::default() };
    let pieces =
        VHACD::decompose(&parameters, points, triangles, true).compute_primitive_intersections(points, triangles);
    let corners = |piece: Vec<Vec3>| try_convex_hull(&piece).map_or(piece, |hull| hull.0);
    pieces.into_iter().filter(|piece| piece.len() >= 3).map(corners).filter(|piece| piece.len() >= 3).collect()
}

fn could_be_cut_from(pieces: &[Vec<Vec3>], points: &[Vec3]) -> bool {
    let (center, half_extents) = extent(points);
    let is_inside = |point: &Vec3| point.distance(center) <= 1.1 * half_extents.length();
    pieces.len() <= MOST_CUT_PIECES && pieces.iter().all(|piece| piece.len() >= 3 && piece.iter().all(is_inside))
}

/// The middle and the half extents of the box round `points`.
fn extent(points: &[Vec3]) -> (Vec3, Vec3) {
    let (low, high) =
        points.iter().fold((Vec3::MAX, Vec3::MIN), |(low, high), &point| (low.min(point), high.max(point)));
    ((low + high) / 2.0, (high - low) / 2.0)
}

/// The hull of `points`: a true box or ball where it is one, since those stack and roll best.
fn convex(points: &[Vec3]) -> (Pose, SharedShape) {
    let (center, half_extents) = extent(points);
    let centered: Vec<Vec3> = points.iter().map(|&point| point - center).collect();
    let radius = half_extents.max_element();
    let is_round = centered.len() >= 40
        && half_extents.min_element() > 0.9 * radius
        && centered.iter().all(|point| (point.length() / radius - 1.0).abs() < 0.03);
    let volume = |hull: &SharedShape| hull.mass_properties(1.0).mass();
    let hull = |points: &[Vec3]| {
        SharedShape::convex_hull(points).filter(|hull| volume(hull) > 1e-4 * radius.portable_powf(3.0))
    };
    let thickened = || {
        let offsets = [Vec3::X, Vec3::Y, Vec3::Z].into_iter().flat_map(|axis| [axis, -axis]);
        hull(
            &offsets
                .flat_map(|offset| centered.iter().map(move |&point| point + offset * THINNEST_M / 2.0))
                .collect::<Vec<_>>(),
        )
    };
    let half_box = half_extents.max(Vec3::splat(THINNEST_M / 2.0));
    let shape = match (half_extents.min_element() > 1e-4).then(|| hull(&centered)).flatten().or_else(thickened) {
        Some(hull) if is_round && volume(&hull) > 3.4 * radius.portable_powf(3.0) => SharedShape::ball(radius),
        Some(hull) if volume(&hull) < 0.995 * 8.0 * half_box.element_product() => hull,
        _ => SharedShape::cuboid(half_box.x, half_box.y, half_box.z),
    };
    (Pose::from_translation(center), shape)
}

/// The hull of `triangles`, if they all lie close to its surface.
fn fitting_hull(points: &[Vec3], triangles: &[[u32; 3]]) -> Option<(Pose, SharedShape)> {
    let mut used = triangles.as_flattened().to_vec();
    used.sort_unstable();
    used.dedup();
    let corners: Vec<Vec3> = used.into_iter().map(|index| points[index as usize]).collect();
    let (pose, hull) = convex(&corners);
    let deepest = DEEPEST_DENT * 2.0 * extent(&corners).1.length();
    let depth = |point: Vec3| match hull.as_convex_polyhedron() {
        Some(solid) => {
            let corner_of = |first: u32| solid.points()[solid.vertices_adj_to_face()[first as usize] as usize];
            solid
                .faces()
                .iter()
                .map(|face| face.normal.dot(corner_of(face.first_vertex_or_edge) - point))
                .fold(f32::MAX, f32::min)
        }
        None => -hull.distance_to_local_point(point, false),
    };
    let mut samples = triangles.iter().step_by(triangles.len() / 500 + 1);
    let fits = samples.all(|triangle| {
        depth(triangle.map(|index| points[index as usize]).into_iter().sum::<Vec3>() / 3.0 - pose.translation)
            <= deepest
    });
    (fits && !is_flat_and_open(points, triangles, &corners, deepest)).then_some((pose, hull))
}

/// All of a thin frame or washer is near its hull's surface, but seen face on it leaves much of that uncovered.
fn is_flat_and_open(points: &[Vec3], triangles: &[[u32; 3]], corners: &[Vec3], deepest: f32) -> bool {
    let half_extents = extent(corners).1;
    let axis = half_extents.min_position();
    let covered = |points: &[Vec3], triangles: &[[u32; 3]]| {
        let areas = triangles.iter().map(|it| it.map(|index| points[index as usize]));
        let areas = areas.map(|[a, b, c]| (b - a).cross(c - a)[axis]);
        let (front, back) = areas.fold((0.0, 0.0), |(front, back), it| (front + it.max(0.0), back - it.min(0.0)));
        f32::max(front, back)
    };
    half_extents[axis] <= deepest
        && try_convex_hull(corners)
            .is_ok_and(|hull| covered(points, triangles) < LEAST_COVERED_SHARE * covered(&hull.0, &hull.1))
}

/// The groups of triangles that share corners.
fn loose_parts(points: &[Vec3], triangles: &[[u32; 3]]) -> Vec<Vec<[u32; 3]>> {
    let mut first_at = BTreeMap::new();
    let mut leader: Vec<usize> = (0..points.len())
        .map(|index| *first_at.entry((points[index] + 0.0).to_array().map(f32::to_bits)).or_insert(index))
        .collect();
    let find = |leader: &mut Vec<usize>, corner: u32| {
        let mut at = corner as usize;
        while leader[at] != at {
            (leader[at], at) = (leader[leader[at]], leader[at]);
        }
        at
    };
    for triangle in triangles {
        let [a, b, c] = triangle.map(|corner| find(&mut leader, corner));
        (leader[b], leader[c]) = (a, a);
    }
    let mut parts: BTreeMap<usize, Vec<[u32; 3]>> = BTreeMap::new();
    triangles.iter().for_each(|&triangle| parts.entry(find(&mut leader, triangle[0])).or_default().push(triangle));
    parts.into_values().collect()
}

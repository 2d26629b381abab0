//! Rays against what is drawn, solid or not. The game itself knows only what is solid, and nothing of materials.

mod mesh_tree;

use aeolus_core::Pose;
use aeolus_level::{BodyKind, Kind, Level, MapKind, Material};
use aeolus_sim::{Blueprint, ObjectId};
use glam::{Affine3A, Vec2, Vec3};
use mesh_tree::{MeshTree, TriangleHit};
use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::parry::partitioning::Bvh;
use rapier3d::parry::query::Ray;
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::{Arc, Weak};

/// One of an object's meshes, where it is now.
struct Piece {
    object: ObjectId,
    blueprint: Blueprint,
    part: usize,
    mesh: Arc<MeshTree>,
    to_world: Affine3A,
    /// Another object may draw it instead.
    is_drawn: bool,
    is_hidden: bool,
    has_moved: bool,
}

/// The meshes of every object but the characters.
#[derive(Default)]
pub(crate) struct Surfaces {
    /// Its leaves are indices of `pieces`.
    tree: Bvh,
    pieces: Vec<Option<Piece>>,
    free: Vec<u32>,
    by_object: BTreeMap<ObjectId, Vec<u32>>,
    /// By the address of the level, and the index of the mesh.
    meshes: HashMap<(usize, usize), Weak<MeshTree>>,
}

/// Where a ray passes through something drawn.
#[derive(Clone, Copy)]
pub(crate) struct Crossing<'a> {
    pub distance_m: f32,
    piece: &'a Piece,
    hit: TriangleHit,
}

impl Piece {
    fn bounds(&self) -> Aabb {
        let [low, high] = self.mesh.bounds;
        let middle = self.to_world.transform_point3(low.midpoint(high));
        Aabb::from_half_extents(middle, self.to_world.matrix3.abs().mul_vec3((high - low) / 2.0) + 1e-3)
    }

    fn placement(blueprint: &Blueprint, part: usize, pose: Pose, scale: Vec3) -> Affine3A {
        Affine3A::from_scale_rotation_translation(scale, pose.rotation, pose.position)
            * blueprint.relative(blueprint.meshes()[part].transform)
    }
}

impl Surfaces {
    pub fn add(&mut self, object: ObjectId, blueprint: &Blueprint, pose: Pose) {
        self.remove(object);
        if !blueprint.kind.is_seen() || blueprint.kind == Kind::Character {
            return;
        }
        for (part, placed) in blueprint.meshes().iter().enumerate() {
            let piece = Piece {
                object,
                blueprint: blueprint.clone(),
                part,
                mesh: self.mesh(blueprint.level(), placed.mesh),
                to_world: Piece::placement(blueprint, part, pose, Vec3::ONE),
                is_drawn: true,
                is_hidden: false,
                has_moved: false,
            };
            let index = self.free.pop().unwrap_or_else(|| {
                self.pieces.push(None);
                self.pieces.len() as u32 - 1
            });
            self.tree.insert(piece.bounds(), index);
            self.pieces[index as usize] = Some(piece);
            self.by_object.entry(object).or_default().push(index);
        }
    }

    fn mesh(&mut self, level: &Arc<Level>, index: usize) -> Arc<MeshTree> {
        if self.meshes.len() > 2 * self.pieces.len() {
            self.meshes.retain(|_, known| known.strong_count() > 0);
        }
        let known = self.meshes.entry((Arc::as_ptr(level).addr(), index)).or_default();
        known.upgrade().unwrap_or_else(|| {
            let new = Arc::new(MeshTree::new(level, index));
            *known = Arc::downgrade(&new);
            new
        })
    }

    pub fn remove(&mut self, object: ObjectId) {
        for index in self.by_object.remove(&object).unwrap_or_default() {
            self.tree.remove(index);
            self.pieces[index as usize] = None;
            self.free.push(index);
        }
    }

    pub fn place(&mut self, object: ObjectId, pose: Pose, scale: Vec3) {
        for &index in self.by_object.get(&object).into_iter().flatten() {
            let Some(piece) = &mut self.pieces[index as usize] else { continue };
            let to_world = Piece::placement(&piece.blueprint, piece.part, pose, scale);
            if !to_world.abs_diff_eq(piece.to_world, 1e-3) {
                piece.to_world = to_world;
                piece.has_moved = true;
                // Only a leaf that is put in anew finds its proper place in the tree.
                self.tree.remove(index);
                self.tree.insert(piece.bounds(), index);
            }
        }
    }

    pub fn set_hidden(&mut self, object: ObjectId, is_hidden: bool) {
        self.change(object, 0..usize::MAX, |piece| piece.is_hidden = is_hidden);
    }

    pub fn set_drawn(&mut self, object: ObjectId, parts: Range<usize>, is_drawn: bool) {
        self.change(object, parts, |piece| piece.is_drawn = is_drawn);
    }

    fn change(&mut self, object: ObjectId, parts: Range<usize>, change: impl Fn(&mut Piece)) {
        for &index in self.by_object.get(&object).into_iter().flatten().take(parts.end).skip(parts.start) {
            self.pieces[index as usize].iter_mut().for_each(&change);
        }
    }

    /// The corners of the box round an object's meshes.
    pub fn bounds_of(&self, object: ObjectId) -> Option<[Vec3; 2]> {
        let pieces = self.by_object.get(&object)?.iter().filter_map(|&index| self.pieces[index as usize].as_ref());
        pieces.map(Piece::bounds).map(|it| [it.mins, it.maxs]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
    }

    /// All that a ray passes through, nearest first. `direction` is a unit vector.
    pub fn crossings(&self, origin: Vec3, direction: Vec3, reach_m: f32) -> Vec<Crossing<'_>> {
        let (ray, mut found) = (Ray::new(origin, direction), Vec::new());
        for index in self.tree.leaves(|node| node.cast_ray(&ray, reach_m) <= reach_m) {
            let Some(piece) = self.pieces[index as usize].as_ref().filter(|it| it.is_drawn && !it.is_hidden) else {
                continue;
            };
            let to_own = piece.to_world.inverse();
            let own_ray = Ray::new(to_own.transform_point3(origin), to_own.transform_vector3(direction));
            if to_own.is_finite() {
                piece
                    .mesh
                    .crossings(own_ray, reach_m, |hit| found.push(Crossing { distance_m: hit.along, piece, hit }));
            }
        }
        found.sort_by(|a, b| a.distance_m.total_cmp(&b.distance_m));
        found
    }
}

impl<'a> Crossing<'a> {
    pub fn object(&self) -> ObjectId {
        self.piece.object
    }

    pub fn blueprint(&self) -> &'a Blueprint {
        &self.piece.blueprint
    }

    /// Which of the blueprint's meshes, and which section of that.
    pub fn section(&self) -> [usize; 2] {
        let sections = &self.piece.mesh.mesh().sections;
        [self.piece.part, sections.iter().position(|section| section.contains(&self.hit.triangle)).unwrap_or(0)]
    }

    pub fn material(&self) -> &'a Material {
        let [part, section] = self.section();
        &self.blueprint().level().materials[self.blueprint().meshes()[part].materials[section]]
    }

    /// Whether it is a part of the level that has stayed put, and is likely to.
    pub fn is_fixed(&self) -> bool {
        !self.piece.has_moved && matches!(self.blueprint().body, BodyKind::None | BodyKind::Static)
    }

    /// Of its mesh, along that one's own axes.
    pub fn size_m(&self) -> Vec3 {
        let ([low, high], axes) = (self.piece.mesh.bounds, self.piece.to_world.matrix3);
        (high - low) * Vec3::new(axes.x_axis.length(), axes.y_axis.length(), axes.z_axis.length())
    }

    /// On its front.
    pub fn normal(&self) -> Vec3 {
        let [a, b, c] = self.piece.mesh.corners(self.hit.triangle).map(|it| self.piece.to_world.transform_vector3(it));
        (b - a).cross(c - a).normalize_or(Vec3::Y) * self.piece.to_world.matrix3.determinant().signum()
    }

    /// The share of each colour of light that it gives back.
    pub fn albedo(&self) -> Vec3 {
        let (mesh, material) = (self.piece.mesh.mesh(), self.material());
        let corners =
            mesh.triangles[self.hit.triangle].map(|it| it as usize).into_iter().zip(self.hit.shares.to_array());
        let painted = (material.has_vertex_colors && !mesh.colors.is_empty())
            .then(|| corners.clone().map(|(vertex, share)| share * mesh.colors[vertex].truncate()).sum());
        let texel = material.map(MapKind::Color).and_then(|map| {
            let uvs = mesh.uv_set(map.uv_set);
            let uv: Vec2 = corners.map(|(vertex, share)| share * uvs.get(vertex).copied().unwrap_or_default()).sum();
            let pixels = self.blueprint().level().textures[map.texture].pixels.as_ref()?;
            Some(pixels.color_at(map.uv_transform.transform_point2(uv)))
        });
        material.color * painted.unwrap_or(Vec3::ONE) * texel.unwrap_or(Vec3::ONE)
    }
}

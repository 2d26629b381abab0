//! A level's meshes, as Bevy's. Instances share one, which Bevy then draws in one call.

use super::is_in_use;
use super::materials::{GRID_SPAN_M, is_clear, is_greybox};
use super::shapes::{ShapeList, morph_targets};
use crate::convert;
use aeolus_level::{Level, MapKind, Part, Skin};
use bevy::asset::RenderAssetUsages;
use bevy::mesh::skinning::SkinnedMeshInverseBindposes;
use bevy::mesh::{Indices, PrimitiveTopology, VertexAttributeValues};
use bevy::platform::collections::HashMap;
use bevy::prelude::{Assets, Handle, Mesh, Resource, Transform};
use glam::{Affine3A, Mat3, Vec2, Vec3, Vec3Swizzles};
use std::sync::{Arc, Weak};

/// What makes one drawn mesh differ from another of the same source.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Variant {
    fingerprint: u64,
    section: usize,
    /// The stretch that is applied to its vertices, in steps of a hundred-thousandth.
    baked: [i64; 9],
    projects_uvs: bool,
    uv_sets: [u8; 2],
    has_colors: bool,
    has_tangents: bool,
    is_clear: bool,
    is_skinned: bool,
}

#[derive(Default)]
struct LevelMeshes {
    /// Also keeps the address, which is the key, from being used again.
    level: Weak<Level>,
    fingerprints: HashMap<usize, u64>,
    /// By the address of the skin.
    binds: HashMap<usize, Handle<SkinnedMeshInverseBindposes>>,
}

#[derive(Resource, Default)]
pub struct MeshCache {
    levels: HashMap<usize, LevelMeshes>,
    variants: HashMap<Variant, (Handle<Mesh>, ShapeList)>,
}

impl MeshCache {
    /// Call it once a new version of a level has taken what it can from the last.
    pub fn forget_old_levels(&mut self) {
        if self.levels.extract_if(|_, known| known.level.strong_count() == 0).count() > 0 {
            self.variants.retain(|_, (mesh, _)| is_in_use(mesh));
        }
    }

    pub fn fingerprint(&mut self, level: &Arc<Level>, mesh: usize) -> u64 {
        *self.of(level).fingerprints.entry(mesh).or_insert_with(|| level.meshes[mesh].fingerprint())
    }

    fn of(&mut self, level: &Arc<Level>) -> &mut LevelMeshes {
        let address = Arc::as_ptr(level).addr();
        self.levels
            .entry(address)
            .or_insert_with(|| LevelMeshes { level: Arc::downgrade(level), ..LevelMeshes::default() })
    }

    pub fn binds(
        &mut self,
        level: &Arc<Level>,
        skin: &Arc<Skin>,
        assets: &mut Assets<SkinnedMeshInverseBindposes>,
    ) -> Handle<SkinnedMeshInverseBindposes> {
        let matrices = || skin.inverse_binds.iter().map(|&bind| convert::affine(bind).into()).collect::<Vec<_>>();
        self.of(level).binds.entry(Arc::as_ptr(skin).addr()).or_insert_with(|| assets.add(matrices())).clone()
    }

    /// One section of a part, and where to put it so that it is at `placement`. With no placement, its
    /// joints place it. `None` if it has been scaled to nothing.
    pub fn get(
        &mut self,
        level: &Arc<Level>,
        part: &Part,
        section: usize,
        placement: Option<Affine3A>,
        assets: &mut Assets<Mesh>,
    ) -> Option<(Handle<Mesh>, ShapeList, Transform)> {
        let (source, material) = (&level.meshes[part.mesh], &level.materials[part.materials[section]]);
        let (is_skinned, placement) = (placement.is_none(), placement.unwrap_or_default());
        let linear = Mat3::from(placement.matrix3);
        let x = linear.x_axis.try_normalize().or(linear.y_axis.cross(linear.z_axis).try_normalize())?;
        let y = linear.y_axis.reject_from_normalized(x).normalize_or(x.any_orthonormal_vector());
        let rotation = Mat3::from_cols(x, y, x.cross(y));
        let stretch = rotation.transpose() * linear;
        let scale = Vec3::new(stretch.x_axis.x, stretch.y_axis.y, stretch.z_axis.z);

        // A transform cannot shear or mirror, and a projected grid must be in metres.
        let projects_uvs =
            !is_skinned && (is_greybox(material) || (source.uvs.is_empty() && material.map(MapKind::Color).is_some()));
        let is_plain =
            scale.min_element() > 0.0 && stretch.abs_diff_eq(Mat3::from_diagonal(scale), 1e-4 * scale.min_element());
        let (baked, scale) = if is_plain && !projects_uvs { (Mat3::IDENTITY, scale) } else { (stretch, Vec3::ONE) };
        let variant = Variant {
            fingerprint: self.fingerprint(level, part.mesh),
            section,
            baked: baked.to_cols_array().map(|value| (f64::from(value) * 1e5).round() as i64),
            projects_uvs,
            uv_sets: material.uv_sets(),
            has_colors: material.has_vertex_colors,
            has_tangents: material.map(MapKind::Normal).is_some(),
            is_clear: is_clear(material),
            is_skinned,
        };
        let make = || {
            let (mesh, shapes) = build(source, &variant, baked);
            (assets.add(mesh), shapes)
        };
        let (handle, shapes) = self.variants.entry(variant).or_insert_with(make).clone();
        let transform = Transform {
            translation: convert::vec3(placement.translation.into()),
            rotation: convert::quat(glam::Quat::from_mat3(&rotation).normalize()),
            scale: convert::vec3(scale),
        };
        Some((handle, shapes, transform))
    }
}

fn build(source: &aeolus_level::Mesh, variant: &Variant, baked: Mat3) -> (Mesh, ShapeList) {
    let is_mirrored = baked.determinant() < 0.0;
    let for_normals = baked.inverse().transpose();
    let (mut positions, mut normals, mut uvs, mut colors) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let (mut indices, mut origins) = (Vec::new(), Vec::new());
    let mut shared: HashMap<(u32, bool), u32> = HashMap::new();
    let triangles = &source.triangles[source.sections[variant.section].clone()];
    // Only the front of glass is drawn, so a single sheet needs a second.
    let sides: &[bool] = if variant.is_clear && !is_closed(source, triangles) { &[false, true] } else { &[false] };
    for (&[a, b, c], &is_back) in sides.iter().flat_map(|side| triangles.iter().map(move |triangle| (triangle, side))) {
        let corners = if is_mirrored != is_back { [a, c, b] } else { [a, b, c] };
        let points = corners.map(|corner| baked * source.positions[corner as usize]);
        let Some(face_normal) = aeolus_core::Triangle(points).normal() else { continue };
        for (corner, point) in corners.into_iter().zip(points) {
            let normal = source.normals.get(corner as usize).and_then(|&normal| (for_normals * normal).try_normalize());
            let mut add = || {
                positions.push(point.to_array());
                normals.push(normal.map_or(face_normal, |it| if is_back { -it } else { it }).to_array());
                let uv = source.uv_set(variant.uv_sets[0]).get(corner as usize).copied().unwrap_or_default();
                uvs.push(if variant.projects_uvs { project(point, face_normal) } else { uv }.to_array());
                colors.extend(
                    source.colors.get(corner as usize).filter(|_| variant.has_colors).map(glam::Vec4::to_array),
                );
                origins.push(corner as usize);
                positions.len() as u32 - 1
            };
            // A vertex that takes anything from its face cannot serve another.
            indices.push(if normal.is_none() || variant.projects_uvs {
                add()
            } else {
                *shared.entry((corner, is_back)).or_insert_with(add)
            });
        }
    }
    if indices.is_empty() {
        // Bevy refuses a mesh with no vertices.
        positions = vec![[0.0; 3]];
        normals = vec![[0.0, 1.0, 0.0]];
        uvs = vec![[0.0; 2]];
        indices = vec![0; 3];
    }
    let mut mesh = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, normals)
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, uvs)
        .with_inserted_indices(Indices::U32(indices));
    if !colors.is_empty() {
        mesh.insert_attribute(Mesh::ATTRIBUTE_COLOR, colors);
    }
    origins.resize(mesh.count_vertices(), 0);
    if variant.uv_sets[0] != variant.uv_sets[1] {
        let second =
            origins.iter().map(|&vertex| source.uv_set(variant.uv_sets[1]).get(vertex).copied().unwrap_or_default());
        mesh.insert_attribute(Mesh::ATTRIBUTE_UV_1, second.map(|uv| uv.to_array()).collect::<Vec<_>>());
    }
    if variant.is_skinned {
        // A rigid mesh has one joint, and no weights.
        let joints = origins.iter().map(|&vertex| source.joints.get(vertex).copied().unwrap_or_default());
        let weights = origins.iter().map(|&vertex| source.weights.get(vertex).unwrap_or(&glam::Vec4::X).to_array());
        mesh.insert_attribute(Mesh::ATTRIBUTE_JOINT_INDEX, VertexAttributeValues::Uint16x4(joints.collect()));
        mesh.insert_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT, weights.collect::<Vec<_>>());
        _ = mesh.generate_skinned_mesh_bounds();
    }
    if variant.has_tangents {
        // Without tangents the normal map is just left out.
        _ = mesh.generate_tangents();
    }
    let (shapes, targets) = morph_targets(source, &origins, baked);
    if !shapes.is_empty() {
        mesh.set_morph_targets(targets);
    }
    (mesh, shapes)
}

/// Whether every edge has a face on each side.
fn is_closed(source: &aeolus_level::Mesh, triangles: &[[u32; 3]]) -> bool {
    let mut is_open: HashMap<[[u32; 3]; 2], bool> = HashMap::new();
    for triangle in triangles {
        let [a, b, c] = triangle.map(|vertex| (source.positions[vertex as usize] + 0.0).to_array().map(f32::to_bits));
        for (from, to) in [(a, b), (b, c), (c, a)].into_iter().filter(|(from, to)| from != to) {
            *is_open.entry([from.min(to), from.max(to)]).or_default() ^= true;
        }
    }
    !is_open.into_values().any(|is_open| is_open)
}

/// A point's place on the side of a box that its face is most nearly parallel to.
fn project(point: Vec3, normal: Vec3) -> Vec2 {
    let on_side = match (normal.abs() * Vec3::new(1.0, 1.1, 1.05)).max_position() {
        0 => point.zy(),
        1 => point.xz(),
        _ => point.xy(),
    };
    on_side * Vec2::new(1.0, -1.0) / GRID_SPAN_M
}

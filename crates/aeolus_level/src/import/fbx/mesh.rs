//! The meshes and curves of an FBX or OBJ file.

use super::smoothing::origins;
use super::{vec3, xyz};
use crate::base::linear_color;
use crate::import::{Store, strongest_four};
use crate::model::Mesh;
use glam::{Vec2, Vec3};
use std::borrow::Cow;
use std::collections::BTreeMap;

/// A corner is compared with at most this many earlier ones at its position.
const MOST_TWINS_TRIED: usize = 8;
const NONE: u32 = u32::MAX;

#[derive(Clone)]
pub(super) struct Imported {
    pub index: usize,
    /// For each section, its place in the node's list of materials.
    pub slots: Vec<usize>,
}

/// Of `cage`, or of its `smooth` form if it has one. `None` if it has no triangles.
pub(super) fn import(
    cage: &ufbx::Mesh,
    smooth: Option<&ufbx::Mesh>,
    store: &mut Store,
    is_rigged: bool,
) -> Option<Imported> {
    let (source, skin) = (smooth.unwrap_or(cage), super::rig::skin_of(cage));
    let mut positions = Cow::Borrowed(&*cage.vertices);
    cage.blend_deformers.iter().for_each(|shapes| ufbx::add_blend_vertex_offsets(shapes, positions.to_mut(), 1.0));
    if let Some(smooth) = smooth {
        let blended = |vertex: usize| {
            let mut sum = ufbx::Vec3::default();
            for (from, share) in origins(smooth, vertex).filter_map(|(at, share)| Some((positions.get(at)?, share))) {
                sum = ufbx::Vec3 { x: sum.x + share * from.x, y: sum.y + share * from.y, z: sum.z + share * from.z };
            }
            sum
        };
        let is_plain = cage.blend_deformers.is_empty();
        positions = if is_plain { (*smooth.vertices).into() } else { (0..smooth.num_vertices).map(blended).collect() };
    }
    // A rig moves a vertex that has no weight with its first joint. With no rig it is left where it is.
    let unbound = if is_rigged { 0 } else { u16::MAX };
    let newest_at = vec![NONE; source.num_vertices];
    let more_uvs = vec![Vec::new(); source.uv_sets.len().clamp(1, Mesh::MOST_UV_SETS) - 1];
    let mesh = Mesh { more_uvs, ..Mesh::default() };
    let mut builder =
        Builder { source, positions, skin, unbound, mesh, newest_at, older: Vec::new(), origins: Vec::new() };
    let mut corners = vec![0; source.max_face_triangles * 3];
    let mut slots = Vec::new();
    for part in source.material_parts.iter().filter(|part| part.num_triangles > 0) {
        let first = builder.mesh.triangles.len();
        for &face in part.face_indices.iter() {
            let count = source.triangulate_face(&mut corners, source.faces[face as usize]) as usize;
            for &triangle in &corners.as_chunks::<3>().0[..count] {
                let triangle = triangle.map(|corner| builder.vertex(corner as usize));
                builder.mesh.triangles.push(triangle);
            }
        }
        builder.mesh.sections.push(first..builder.mesh.triangles.len());
        slots.push(part.index as usize);
    }
    builder.mesh.shapes = super::shapes::import(cage, source, &builder.mesh, &builder.origins);
    (!slots.is_empty()).then(|| Imported { index: store.add_mesh(builder.mesh), slots })
}

/// Turns corners into vertices, sharing those that are alike.
struct Builder<'a> {
    source: &'a ufbx::Mesh,
    /// With its blend shapes as they are at rest.
    positions: Cow<'a, [ufbx::Vec3]>,
    skin: Option<&'a ufbx::SkinDeformer>,
    /// The joint of a vertex that has no weight.
    unbound: u16,
    mesh: Mesh,
    /// With `older`, a chain of the vertices made so far at each of the source's positions.
    newest_at: Vec<u32>,
    older: Vec<u32>,
    /// Which of those positions each vertex is at.
    origins: Vec<usize>,
}

impl Builder<'_> {
    fn vertex(&mut self, corner: usize) -> u32 {
        let (source, mesh) = (self.source, &mut self.mesh);
        // In an OBJ file some faces may lack what others have.
        fn at<T: Copy>(values: &[T], indices: &[u32], corner: usize) -> Option<T> {
            values.get(*indices.get(corner)? as usize).copied()
        }
        let (normals, uvs, colors) = (&source.vertex_normal, &source.vertex_uv, &source.vertex_color);
        let normal = normals.exists.then(|| at(&normals.values, &normals.indices, corner).map_or(Vec3::ZERO, vec3));
        let uv_in = |uvs: &ufbx::VertexVec2| {
            at(&uvs.values, &uvs.indices, corner).map_or(Vec2::ZERO, |uv| Vec2::new(uv.x as f32, 1.0 - uv.y as f32))
        };
        let uv = uvs.exists.then(|| uv_in(uvs));
        let more_uvs = || source.uv_sets.iter().skip(1).map(|set| uv_in(&set.vertex_uv));
        let color = colors.exists.then(|| {
            let stored = at(&colors.values, &colors.indices, corner).map_or(Vec3::ONE, xyz);
            linear_color(stored.max(Vec3::ZERO)).extend(1.0)
        });
        let position = source.vertex_indices[corner] as usize;
        let twins =
            std::iter::successors(Some(self.newest_at[position]), |&index| self.older.get(index as usize).copied());
        let is_alike = |&index: &u32| {
            let index = index as usize;
            mesh.normals.get(index) == normal.as_ref()
                && mesh.uvs.get(index) == uv.as_ref()
                && mesh.more_uvs.iter().zip(more_uvs()).all(|(set, uv)| set[index] == uv)
                && mesh.colors.get(index) == color.as_ref()
        };
        if let Some(twin) = twins.take_while(|&index| index != NONE).take(MOST_TWINS_TRIED).find(is_alike) {
            return twin;
        }
        let index = mesh.positions.len() as u32;
        self.older.push(std::mem::replace(&mut self.newest_at[position], index));
        self.origins.push(position);
        mesh.positions.push(vec3(self.positions[position]));
        mesh.normals.extend(normal);
        mesh.uvs.extend(uv);
        mesh.more_uvs.iter_mut().zip(more_uvs()).for_each(|(set, uv)| set.push(uv));
        mesh.colors.extend(color);
        if let Some(skin) = self.skin {
            let mut influences = BTreeMap::<u32, f32>::new();
            for (vertex, share) in origins(source, position) {
                let own =
                    skin.vertices.get(vertex).map_or(0..0, |it| it.weight_begin..it.weight_begin + it.num_weights);
                for influence in own.filter_map(|index| skin.weights.get(index as usize)) {
                    *influences.entry(influence.cluster_index).or_default() += (share * influence.weight) as f32;
                }
            }
            if influences.is_empty() {
                influences.insert(self.unbound.into(), 1.0);
            }
            let (joints, weights) = strongest_four(influences.into_iter());
            mesh.joints.push(joints);
            mesh.weights.push(weights);
        }
        index
    }
}

/// The points of a node's NURBS curve or polyline, in its geometry's space.
pub(super) fn curve(node: &ufbx::Node) -> Vec<Vec3> {
    let points_of = |line: &ufbx::LineCurve| {
        let points = line.point_indices.iter().filter_map(|&index| line.control_points.get(index as usize));
        points.map(|&at| vec3(at)).collect()
    };
    let Some(attribute) = node.attrib.as_deref() else { return Vec::new() };
    if let Some(line) = ufbx::as_line_curve(attribute) {
        points_of(line)
    } else if let Some(nurbs) = ufbx::as_nurbs_curve(attribute) {
        let options = ufbx::TessellateCurveOpts { span_subdivision: 8, ..Default::default() };
        ufbx::tessellate_nurbs_curve(nurbs, options).map_or(Vec::new(), |line| points_of(&line))
    } else if let Some(mesh) = ufbx::as_mesh(attribute).filter(|mesh| mesh.num_triangles == 0) {
        // Blender writes a curve as a mesh of loose vertices, in order.
        if mesh.faces.is_empty() && mesh.num_vertices > 1 {
            return mesh.vertices.iter().map(|&at| vec3(at)).collect();
        }
        let lines = mesh.faces.iter().filter(|face| face.num_indices == 2);
        let corners = lines.flat_map(|face| [face.index_begin, face.index_begin + 1]);
        let mut points: Vec<Vec3> = corners.map(|corner| vec3(mesh.vertex_position[corner as usize])).collect();
        points.dedup();
        points
    } else {
        Vec::new()
    }
}

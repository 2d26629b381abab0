//! The meshes and polylines of a glTF file.

use super::accessor;
use crate::import::{Failure, Store, damaged, keep_shapes, strongest_four};
use crate::model::{BlendShape, Mesh};
use glam::{Vec2, Vec3, Vec4};
use gltf::Semantic;
use gltf::mesh::Mode;

#[derive(Clone, Default)]
pub(super) struct Imported {
    /// `None` if it has no triangles.
    pub index: Option<usize>,
    /// The file's index of each section's material.
    pub materials: Vec<Option<usize>>,
    pub curve: Vec<Vec3>,
    /// What was left out, with the fix.
    pub fault: Option<Failure>,
}

/// How much of each blend shape a node's mesh has at rest.
pub(super) fn morph_weights<'a>(node: &gltf::Node<'a>) -> &'a [f32] {
    node.weights().or_else(|| node.mesh()?.weights()).unwrap_or(&[])
}

/// Weights as a key.
pub(super) fn bits(weights: &[f32]) -> Vec<u32> {
    weights.iter().map(|weight| weight.to_bits()).collect()
}

/// An attribute of every vertex, with the blend shapes added to it.
fn morphed<const N: usize>(
    primitive: &gltf::Primitive,
    semantic: Semantic,
    weights: &[f32],
    buffers: &[Vec<u8>],
) -> Result<Option<Vec<[f32; N]>>, Failure> {
    let Some(source) = primitive.get(&semantic) else { return Ok(None) };
    let mut values = accessor::floats::<N>(&source, buffers)?;
    for (shape, &weight) in primitive.morph_targets().zip(weights).filter(|(_, weight)| **weight != 0.0) {
        let offsets = match semantic {
            Semantic::Positions => shape.positions(),
            Semantic::Normals => shape.normals(),
            _ => None,
        };
        let Some(offsets) = offsets else { continue };
        if offsets.count() != source.count() {
            return Err(damaged("glTF", format_args!("accessor {} does not fit its mesh", offsets.index())));
        }
        let offsets = accessor::floats::<N>(&offsets, buffers)?.into_flattened();
        values.as_flattened_mut().iter_mut().zip(offsets).for_each(|(value, offset)| *value += weight * offset);
    }
    Ok(Some(values))
}

pub(super) fn import(
    source: &gltf::Mesh,
    morph_weights: &[f32],
    buffers: &[Vec<u8>],
    store: &mut Store,
    is_rigged: bool,
) -> Result<Imported, Failure> {
    let (mut mesh, mut imported) = (Mesh::default(), Imported::default());
    mesh.shapes = named_shapes(source, morph_weights);
    imported.fault = keep_shapes(&mut mesh);
    for primitive in source.primitives() {
        let Some(positions) = morphed::<3>(&primitive, Semantic::Positions, morph_weights, buffers)? else { continue };
        let indices = match primitive.indices() {
            Some(indices) => accessor::indices(&indices, buffers)?,
            None => (0..positions.len() as u32).collect(),
        };
        if indices.iter().any(|&index| index as usize >= positions.len()) {
            let detail = format!("a face of mesh {} uses a vertex that is not there", source.index());
            return Err(damaged("glTF", detail));
        }
        let triangles: Vec<[u32; 3]> = match primitive.mode() {
            Mode::Triangles => indices.as_chunks().0.to_vec(),
            Mode::TriangleStrip => {
                indices.windows(3).enumerate().map(|(at, w)| [w[at % 2], w[1 - at % 2], w[2]]).collect()
            }
            Mode::TriangleFan => indices.windows(2).skip(1).map(|w| [indices[0], w[0], w[1]]).collect(),
            Mode::Points => continue,
            mode @ (Mode::Lines | Mode::LineStrip | Mode::LineLoop) => {
                let closing = indices.first().filter(|_| mode == Mode::LineLoop);
                let points = indices.iter().chain(closing).map(|&index| Vec3::from(positions[index as usize]));
                imported.curve.extend(points);
                imported.curve.dedup();
                continue;
            }
        };
        if !triangles.is_empty() {
            append(&mut mesh, &primitive, &positions, triangles, morph_weights, buffers, is_rigged)?;
            imported.materials.push(primitive.material().index());
        }
    }
    imported.index = (!mesh.triangles.is_empty()).then(|| store.add_mesh(mesh));
    Ok(imported)
}

/// Their names are no part of the format, but every exporter puts them in the same place.
fn named_shapes(source: &gltf::Mesh, weights: &[f32]) -> Vec<BlendShape> {
    let extras = source.extras().as_ref().and_then(|raw| serde_json::from_str(raw.get()).ok());
    let extras: serde_json::Value = extras.unwrap_or_default();
    let shape = |index: usize| BlendShape {
        name: extras["targetNames"][index].as_str().map_or_else(|| format!("Shape{index}"), str::to_owned),
        rest_weight: weights.get(index).copied().unwrap_or(0.0),
        offsets: Vec::new(),
    };
    (0..source.primitives().map(|it| it.morph_targets().len()).max().unwrap_or(0)).map(shape).collect()
}

/// Adds a section. Only the vertices that it uses are kept: primitives may share one long list.
fn append(
    mesh: &mut Mesh,
    primitive: &gltf::Primitive,
    positions: &[[f32; 3]],
    triangles: Vec<[u32; 3]>,
    morph_weights: &[f32],
    buffers: &[Vec<u8>],
    is_rigged: bool,
) -> Result<(), Failure> {
    let (first_vertex, first_triangle) = (mesh.positions.len(), mesh.triangles.len());
    let (mut used, mut new_index) = (Vec::new(), vec![u32::MAX; positions.len()]);
    mesh.triangles.extend(triangles.into_iter().map(|triangle| {
        triangle.map(|index| {
            let new = &mut new_index[index as usize];
            if *new == u32::MAX {
                *new = (first_vertex + used.len()) as u32;
                used.push(index as usize);
            }
            *new
        })
    }));
    mesh.sections.push(first_triangle..mesh.triangles.len());
    mesh.positions.extend(used.iter().map(|&index| Vec3::from(positions[index])));

    let attribute = Attribute { primitive, morph_weights, buffers, used: &used, first_vertex };
    if is_rigged {
        attribute.append_weights(mesh)?;
    }
    attribute.append_shapes(&mut mesh.shapes)?;
    attribute.append(Semantic::Normals, &mut mesh.normals, Vec3::ZERO)?;
    attribute.append(Semantic::TexCoords(0), &mut mesh.uvs, Vec2::ZERO)?;
    let last_set = (1..Mesh::MOST_UV_SETS).rfind(|&set| primitive.get(&Semantic::TexCoords(set as u32)).is_some());
    mesh.more_uvs.resize(mesh.more_uvs.len().max(last_set.unwrap_or(0)), Vec::new());
    for (set, uvs) in (1..).zip(&mut mesh.more_uvs) {
        attribute.append(Semantic::TexCoords(set), uvs, Vec2::ZERO)?;
    }
    attribute.append(Semantic::Colors(0), &mut mesh.colors, Vec4::ONE)
}

struct Attribute<'a> {
    primitive: &'a gltf::Primitive<'a>,
    morph_weights: &'a [f32],
    buffers: &'a [Vec<u8>],
    used: &'a [usize],
    first_vertex: usize,
}

impl Attribute<'_> {
    fn append_shapes(&self, shapes: &mut [BlendShape]) -> Result<(), Failure> {
        for (shape, target) in shapes.iter_mut().zip(self.primitive.morph_targets()) {
            let read = |source: Option<gltf::Accessor>| {
                source.map_or(Ok(Vec::new()), |it| accessor::floats::<3>(&it, self.buffers))
            };
            let parts = [read(target.positions())?, read(target.normals())?];
            let of = |index: usize| parts.each_ref().map(|part| part.get(index).map_or(Vec3::ZERO, |&it| it.into()));
            let all = (self.first_vertex as u32..).zip(self.used).map(|(vertex, &index)| (vertex, of(index)));
            shape.offsets.extend(BlendShape::moving(all));
        }
        Ok(())
    }

    fn append_weights(&self, mesh: &mut Mesh) -> Result<(), Failure> {
        let read =
            |semantic| self.primitive.get(&semantic).map(|it| accessor::floats::<4>(&it, self.buffers)).transpose();
        let mut sets = Vec::new();
        for set in 0..2 {
            sets.extend(read(Semantic::Joints(set))?.zip(read(Semantic::Weights(set))?));
        }
        if !(sets.is_empty() && mesh.joints.is_empty()) {
            mesh.joints.resize(self.first_vertex, [0; 4]);
            mesh.weights.resize(self.first_vertex, Vec4::X);
            for &vertex in self.used {
                let fours = sets.iter().filter_map(|(joints, weights)| joints.get(vertex).zip(weights.get(vertex)));
                let influences =
                    fours.flat_map(|(joints, weights)| joints.map(|it| it as u32).into_iter().zip(*weights));
                let (joints, weights) = strongest_four(influences);
                mesh.joints.push(joints);
                mesh.weights.push(weights);
            }
        }
        Ok(())
    }

    /// Keeps `values` either empty or as long as the positions, with `filler` for sections that lack it.
    fn append<const N: usize, T: Copy + From<[f32; N]>>(
        &self,
        semantic: Semantic,
        values: &mut Vec<T>,
        filler: T,
    ) -> Result<(), Failure> {
        if let Some(source) = morphed::<N>(self.primitive, semantic, self.morph_weights, self.buffers)? {
            values.resize(self.first_vertex, filler);
            values.extend(self.used.iter().map(|&index| source.get(index).map_or(filler, |&value| value.into())));
        } else if !values.is_empty() {
            values.resize(self.first_vertex + self.used.len(), filler);
        }
        Ok(())
    }
}

//! A glTF node that stands for many copies of its mesh.

use super::accessor;
use crate::import::{Failure, Node, damaged};
use glam::{Affine3A, Quat, Vec4};

pub(super) const EXTENSION: &str = "EXT_mesh_gpu_instancing";
const ATTRIBUTES: [&str; 3] = ["TRANSLATION", "ROTATION", "SCALE"];

/// One for each of [`ATTRIBUTES`] that the node has.
fn accessors<'a>(
    source: &gltf::Node,
    document: &'a gltf::Document,
) -> Result<[Option<gltf::Accessor<'a>>; 3], Failure> {
    let Some(extension) = source.extension_value(EXTENSION).filter(|_| source.mesh().is_some()) else {
        return Ok([None, None, None]);
    };
    let [translation, rotation, scale] = ATTRIBUTES.map(|name| {
        let find = |index: &serde_json::Value| document.accessors().nth(index.as_u64()?.try_into().ok()?);
        extension["attributes"].get(name).map(|index| find(index).ok_or_else(|| incomplete(source))).transpose()
    });
    Ok([translation?, rotation?, scale?])
}

fn incomplete(source: &gltf::Node) -> Failure {
    damaged("glTF", format_args!("the instances of node {} are incomplete", source.index()))
}

/// How many objects a node becomes, without reading them.
pub(super) fn count(source: &gltf::Node, document: &gltf::Document) -> Result<usize, Failure> {
    let mut counts = accessors(source, document)?.into_iter().flatten().map(|accessor| accessor.count());
    let first = counts.next().unwrap_or(1);
    if first > 0 && counts.all(|count| count == first) { Ok(first) } else { Err(incomplete(source)) }
}

/// Each copy, as if it had been exported by itself; for most nodes, just `node`.
pub(super) fn copies(
    node: Node,
    source: &gltf::Node,
    document: &gltf::Document,
    buffers: &[Vec<u8>],
    is_rigged: bool,
) -> Result<Vec<Node>, Failure> {
    let read = |it: Option<gltf::Accessor>| it.map_or(Ok(Vec::new()), |it| accessor::floats::<4>(&it, buffers));
    let [translations, rotations, scales] = accessors(source, document)?.map(read);
    let lists = [translations?, rotations?, scales?];
    let count = lists.iter().map(Vec::len).max().unwrap_or(0);
    if count == 0 {
        return Ok(vec![node]);
    }
    if is_rigged {
        return Err("a model with bones cannot hold GPU instances; export it again with them off".to_owned());
    }
    let copy = |index: usize| {
        let [translation, rotation, scale] = lists.each_ref().map(|list| list.get(index).copied().map(Vec4::from));
        let offset = Affine3A::from_scale_rotation_translation(
            scale.unwrap_or(Vec4::ONE).truncate(),
            Quat::from_vec4(rotation.unwrap_or(Vec4::W).normalize_or(Vec4::W)),
            translation.unwrap_or(Vec4::ZERO).truncate(),
        );
        let mut copy = Node { transform: node.transform * offset, ..node.clone() };
        if let Some(part) = &mut copy.part {
            part.transform *= offset;
        }
        copy
    };
    Ok((0..count).map(copy).collect())
}

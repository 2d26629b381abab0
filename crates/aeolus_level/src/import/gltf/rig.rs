//! The skeleton, the skins and the clips of a glTF file.

use super::accessor;
use super::clips::Animation;
use crate::import::{Failure, Node, damaged};
use crate::model::{JointPose, Rig, Skin};
use glam::{Affine3A, Mat4, Quat, Vec4};
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

fn rest_of(node: &gltf::Node) -> JointPose {
    let (translation, rotation, scale) = node.transform().decomposed();
    let rotation = Quat::from_vec4(Vec4::from(rotation).normalize_or(Vec4::W));
    JointPose { translation: translation.into(), rotation, scale: scale.into() }
}

/// A skinned mesh stands where its joints put it, and its own node's transform counts for nothing.
pub(super) fn place_skinned_parts(
    sources: &[gltf::Node],
    nodes: &mut [Node],
    buffers: &[Vec<u8>],
) -> Result<(), Failure> {
    let place_of: BTreeMap<usize, usize> = sources.iter().enumerate().map(|(at, it)| (it.index(), at)).collect();
    let mut transform_by_skin = BTreeMap::new();
    for (at, skin) in sources.iter().enumerate().filter_map(|(at, source)| Some((at, source.skin()?))) {
        let Some(&root) = skin.joints().next().and_then(|joint| place_of.get(&joint.index())) else { continue };
        if let Entry::Vacant(new) = transform_by_skin.entry(skin.index()) {
            let binds = skin.inverse_bind_matrices().map(|it| accessor::floats::<16>(&it, buffers)).transpose()?;
            let bind = binds.and_then(|binds| binds.first().map(Mat4::from_cols_array)).unwrap_or(Mat4::IDENTITY);
            new.insert(nodes[root].transform * Affine3A::from_mat4(bind));
        }
        if let Some(part) = nodes[at].part.as_mut().filter(|_| transform_by_skin[&skin.index()].is_finite()) {
            part.transform = transform_by_skin[&skin.index()];
        }
    }
    Ok(())
}

/// `sources` are the file's nodes, one for each of `nodes`, whose parts are given their skins.
pub(super) fn import(
    sources: &[gltf::Node],
    nodes: &mut [Node],
    animations: &[Animation],
    buffers: &[Vec<u8>],
) -> Result<Rig, Failure> {
    let mut rig = Rig::new(JointPose::IDENTITY);
    let mut joint_of = BTreeMap::new();
    for (source, node) in sources.iter().zip(&*nodes) {
        joint_of.insert(source.index(), rig.add_joint(&node.name, node.parent.map(|it| it + 1), rest_of(source)));
    }
    for (source, node) in sources.iter().zip(nodes) {
        let Some(part) = &mut node.part else { continue };
        let mut skin = Skin { joints: vec![joint_of[&source.index()]], inverse_binds: vec![Affine3A::IDENTITY] };
        if let Some(bound) = source.skin() {
            let broken = || damaged("glTF", format_args!("skin {} is incomplete", bound.index()));
            let joints = bound.joints().map(|joint| joint_of.get(&joint.index()).copied());
            skin.joints = joints.collect::<Option<_>>().ok_or_else(broken)?;
            let matrices = bound.inverse_bind_matrices().map(|it| accessor::floats::<16>(&it, buffers)).transpose()?;
            let matrices = matrices.unwrap_or_else(|| vec![Mat4::IDENTITY.to_cols_array(); skin.joints.len()]);
            let matrices = matrices.get(..skin.joints.len()).filter(|it| !it.is_empty()).ok_or_else(broken)?;
            skin.inverse_binds = matrices.iter().map(|it| Affine3A::from_mat4(Mat4::from_cols_array(it))).collect();
        }
        part.skin = Some(skin.into());
    }
    for animation in animations {
        let animated: Vec<usize> = animation.nodes().filter_map(|node| joint_of.get(&node).copied()).collect();
        rig.add_clip(&animation.name, animation.keyed_s(), &animated, |joint, time_s| {
            let source = &sources[joint - 1];
            animation.joint_pose(source.index(), rest_of(source), time_s)
        })?;
    }
    Ok(rig)
}

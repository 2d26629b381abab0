//! The skeleton, the skins and the clips of a glTF file.

use super::clips::Animation;
use super::{accessor, mesh};
use crate::import::{Failure, Node, Store, damaged, has_shape_keys};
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
/// With a `store`, no rig will bend it, so it is bent here for good.
pub(super) fn place_skinned_parts(
    sources: &[gltf::Node],
    nodes: &mut [Node],
    buffers: &[Vec<u8>],
    mut store: Option<&mut Store>,
) -> Result<(), Failure> {
    let place_of: BTreeMap<usize, usize> = sources.iter().enumerate().map(|(at, it)| (it.index(), at)).collect();
    let mut matrices_by_skin: BTreeMap<usize, Vec<Affine3A>> = BTreeMap::new();
    for (at, source) in sources.iter().enumerate() {
        let Some((skin, source_mesh)) = source.skin().zip(source.mesh()) else { continue };
        if let Entry::Vacant(new) = matrices_by_skin.entry(skin.index()) {
            let binds = skin.inverse_bind_matrices().map(|it| accessor::floats::<16>(&it, buffers)).transpose()?;
            let binds = binds.iter().flatten().map(Mat4::from_cols_array).chain(std::iter::repeat(Mat4::IDENTITY));
            let joints = skin.joints().map_while(|joint| Some(nodes[*place_of.get(&joint.index())?].transform));
            new.insert(joints.zip(binds).map(|(joint, bind)| joint * Affine3A::from_mat4(bind)).collect());
        }
        let matrices = &matrices_by_skin[&skin.index()];
        let Some((part, &first)) = nodes[at].part.as_mut().zip(matrices.first().filter(|it| it.is_finite())) else {
            continue;
        };
        part.transform = first;
        let Some(store) = &mut store else { continue };
        if let Some(bends) = store.meshes[part.mesh].bends(first, matrices)
            && let Some(weighted) = mesh::import(&source_mesh, mesh::morph_weights(source), buffers, store, true)?.index
        {
            store.meshes[weighted].bend(&bends);
            part.mesh = weighted;
        }
    }
    Ok(())
}

/// `sources` are the file's nodes, one for each of `nodes`, whose parts are given their skins.
pub(super) fn import(
    document: &gltf::Document,
    root: JointPose,
    sources: &[gltf::Node],
    nodes: &mut [Node],
    animations: &[Animation],
    buffers: &[Vec<u8>],
) -> Result<Rig, Failure> {
    let mut rig = Rig::new(root);
    let mut joint_of = BTreeMap::new();
    for (source, node) in sources.iter().zip(&*nodes) {
        joint_of.insert(source.index(), rig.add_joint(&node.name, node.parent.map(|it| it + 1), rest_of(source)));
    }
    let declared = vrm_roles(document).into_iter();
    rig.declared_roles = declared.filter_map(|(role, node)| Some((role, *joint_of.get(&node)?))).collect();
    for (source, node) in sources.iter().zip(&mut *nodes) {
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
        rig.add_clip(
            (&animation.name, animation.keyed_s()),
            &animated,
            has_shape_keys(nodes, &animation.name),
            |joint, time_s| {
                let source = &sources[joint - 1];
                animation.joint_pose(source.index(), rest_of(source), time_s)
            },
        )?;
    }
    Ok(rig)
}

/// The node for each of its roles. The first version of VRM has a list, and the second a table.
fn vrm_roles(document: &gltf::Document) -> Vec<(String, usize)> {
    let bones = |name| document.extension_value(name).map(|vrm| &vrm["humanoid"]["humanBones"]);
    let listed = bones("VRM").and_then(|it| it.as_array()).into_iter().flatten();
    let listed = listed.filter_map(|bone| Some((bone["bone"].as_str()?, bone)));
    let tabled =
        bones("VRMC_vrm").and_then(|it| it.as_object()).into_iter().flatten().map(|(role, bone)| (&**role, bone));
    listed.chain(tabled).filter_map(|(role, bone)| Some((role.to_owned(), bone["node"].as_u64()? as usize))).collect()
}

//! The skeleton, the skins and the clips of an FBX file.

use super::{affine, clips, vec3};
use crate::import::{Failure, Node, Store, has_shape_keys};
use crate::model::{JointPose, Rig, Skin};
use glam::{Affine3A, Quat, Vec4};
use std::collections::BTreeMap;

fn joint_pose(transform: &ufbx::Transform) -> JointPose {
    let ufbx::Quat { x, y, z, w } = transform.rotation;
    let rotation = Quat::from_vec4(Vec4::new(x as f32, y as f32, z as f32, w as f32).normalize_or(Vec4::W));
    JointPose { translation: vec3(transform.translation), rotation, scale: vec3(transform.scale) }
}

pub(super) fn skin_of(mesh: &ufbx::Mesh) -> Option<&ufbx::SkinDeformer> {
    mesh.skin_deformers.iter().map(|skin| &**skin).find(|skin| !skin.clusters.is_empty())
}

/// A copy of a node's mesh as its bones have bent it, if they have. `geometry` is where the node puts it.
pub(super) fn posed(node: &ufbx::Node, mesh: usize, geometry: Affine3A, store: &mut Store) -> Option<usize> {
    let clusters = skin_of(node.mesh.as_deref()?)?.clusters.iter();
    let matrix = |it: &ufbx::SkinCluster| if it.bone_node.is_some() { affine(&it.geometry_to_world) } else { geometry };
    let matrices: Vec<Affine3A> = clusters.map(|cluster| matrix(cluster)).collect();
    let bends = store.meshes[mesh].bends(geometry, &matrices)?;
    let mut posed = store.meshes[mesh].clone();
    posed.bend(&bends);
    Some(store.add_mesh(posed))
}

/// `sources` are the file's nodes, one for each of `nodes`, whose parts are given their skins.
pub(super) fn import(scene: &ufbx::Scene, sources: &[&ufbx::Node], nodes: &mut [Node]) -> Result<Rig, Failure> {
    let mut rig = Rig::new(joint_pose(&scene.root_node.local_transform));
    let mut joint_of = BTreeMap::new();
    for (source, node) in sources.iter().zip(&*nodes) {
        let joint = rig.add_joint(&node.name, node.parent.map(|it| it + 1), joint_pose(&source.local_transform));
        joint_of.insert(source.element.element_id, joint);
    }
    for (source, node) in sources.iter().zip(&mut *nodes) {
        let Some(part) = &mut node.part else { continue };
        let own = (joint_of[&source.element.element_id], affine(&source.geometry_to_node));
        let bound = |cluster: &ufbx::SkinCluster| {
            let joint = joint_of.get(&cluster.bone_node.as_ref()?.element.element_id)?;
            Some((*joint, affine(&cluster.geometry_to_bone)))
        };
        let (joints, inverse_binds) = match source.mesh.as_deref().and_then(skin_of) {
            Some(skin) => skin.clusters.iter().map(|cluster| bound(cluster).unwrap_or(own)).unzip(),
            None => [own].into_iter().unzip(),
        };
        part.skin = Some(Skin { joints, inverse_binds }.into());
    }
    let takes = clips::takes_by_node(scene);
    for take in scene.anim_stacks.iter() {
        let is_in_take =
            |node: &u32| takes.get(node).is_some_and(|all| all.iter().any(|it| std::ptr::eq(*it, &**take)));
        let animated: Vec<usize> = joint_of.iter().filter(|(id, _)| is_in_take(id)).map(|(_, &joint)| joint).collect();
        let seconds = (take.time_end - take.time_begin) as f32;
        let name = clips::name_of(take);
        rig.add_clip((name, seconds), &animated, has_shape_keys(nodes, name), |joint, time_s| {
            joint_pose(&ufbx::evaluate_transform(&take.anim, sources[joint - 1], take.time_begin + f64::from(time_s)))
        })?;
    }
    Ok(rig)
}

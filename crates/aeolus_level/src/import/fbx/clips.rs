//! The keyframes of an FBX file's nodes.

use super::{affine, vec3};
use crate::model::Clip;
use glam::Affine3A;
use std::collections::BTreeMap;

/// For each node that is animated, by its id, the takes that animate it.
pub(super) fn takes_by_node(scene: &ufbx::Scene) -> BTreeMap<u32, Vec<&ufbx::AnimStack>> {
    let mut takes: BTreeMap<u32, Vec<&ufbx::AnimStack>> = BTreeMap::new();
    for take in scene.anim_stacks.iter() {
        for property in take.layers.iter().flat_map(|layer| layer.anim_props.iter()) {
            let known = takes.entry(property.element.element_id).or_default();
            if known.last().is_none_or(|last| !std::ptr::eq(*last, &**take)) {
                known.push(take);
            }
        }
    }
    takes
}

/// Blender names a take `Object|Action`.
pub(super) fn name_of(take: &ufbx::AnimStack) -> &str {
    take.element.name.rsplit('|').next().unwrap_or("")
}

/// `rest` is the node's transform as imported.
pub(super) fn clips(node: &ufbx::Node, takes: &[&ufbx::AnimStack], rest: Affine3A) -> Vec<Clip> {
    let Some(parent) = &node.parent else { return Vec::new() };
    let placed = |local: &ufbx::Transform| {
        let (own, kept) = (vec3(local.scale), Clip::not_flat(vec3(local.scale)).as_dvec3());
        let scale = if kept == own.as_dvec3() { local.scale } else { ufbx::Vec3 { x: kept.x, y: kept.y, z: kept.z } };
        affine(&ufbx::matrix_mul(
            &parent.node_to_world,
            &ufbx::transform_to_matrix(&ufbx::Transform { scale, ..*local }),
        ))
    };
    let to_our_axes = placed(&node.local_transform).inverse() * rest;
    let clip = |take: &&ufbx::AnimStack| {
        let transform_at = |time_s: f32| {
            placed(&ufbx::evaluate_transform(&take.anim, node, take.time_begin + f64::from(time_s))) * to_our_axes
        };
        Clip::sample(name_of(take), (take.time_end - take.time_begin) as f32, rest, transform_at)
    };
    takes.iter().filter_map(clip).collect()
}

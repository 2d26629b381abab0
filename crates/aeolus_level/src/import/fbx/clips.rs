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

/// Where a node is with this transform in its parent, with no axis flat.
fn to_world(parent: &ufbx::Matrix, local: &ufbx::Transform) -> ufbx::Matrix {
    let (own, kept) = (vec3(local.scale), Clip::not_flat(vec3(local.scale)).as_dvec3());
    let scale = if kept == own.as_dvec3() { local.scale } else { ufbx::Vec3 { x: kept.x, y: kept.y, z: kept.z } };
    ufbx::matrix_mul(parent, &ufbx::transform_to_matrix(&ufbx::Transform { scale, ..*local }))
}

/// The places of nodes that grow from nothing, and of what hangs from them. They keep a little size, or their shape would be lost.
#[derive(Default)]
pub(super) struct Regrown(BTreeMap<u32, ufbx::Matrix>);

impl Regrown {
    /// Parents come first.
    pub fn add(&mut self, node: &ufbx::Node, is_keyed: bool) {
        let Some(parent) = &node.parent else { return };
        let scale = vec3(node.local_transform.scale);
        if (is_keyed && Clip::not_flat(scale) != scale) || self.0.contains_key(&parent.element.typed_id) {
            self.0.insert(node.element.typed_id, to_world(&self.node_to_world(parent), &node.local_transform));
        }
    }

    pub fn node_to_world(&self, node: &ufbx::Node) -> ufbx::Matrix {
        self.0.get(&node.element.typed_id).copied().unwrap_or(node.node_to_world)
    }

    pub fn geometry_to_world(&self, node: &ufbx::Node) -> ufbx::Matrix {
        let regrown = self.0.get(&node.element.typed_id);
        regrown.map_or(node.geometry_to_world, |it| ufbx::matrix_mul(it, &node.geometry_to_node))
    }
}

/// `rest` is the node's transform as imported.
pub(super) fn clips(node: &ufbx::Node, takes: &[&ufbx::AnimStack], rest: Affine3A, regrown: &Regrown) -> Vec<Clip> {
    let Some(parent) = node.parent.as_ref().map(|parent| regrown.node_to_world(parent)) else { return Vec::new() };
    let placed = |local: &ufbx::Transform| affine(&to_world(&parent, local));
    let to_our_axes = placed(&node.local_transform).inverse() * rest;
    let clip = |take: &&ufbx::AnimStack| {
        let transform_at = |time_s: f32| {
            placed(&ufbx::evaluate_transform(&take.anim, node, take.time_begin + f64::from(time_s))) * to_our_axes
        };
        Clip::sample(name_of(take), (take.time_end - take.time_begin) as f32, rest, transform_at)
    };
    takes.iter().filter_map(clip).collect()
}

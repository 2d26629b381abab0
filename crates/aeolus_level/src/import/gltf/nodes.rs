//! The scene of a glTF file: its nodes, with their lights, cameras and properties.

use super::{checks, clips, instances, lights, material, mesh, properties_in, rig};
use crate::base::Problem;
use crate::import::{DEEPEST_NODE, Failure, Imported, Node, Store, reaim, too_deep};
use crate::model::{JointPose, Part};
use glam::{Quat, Vec3};
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

pub(super) fn read(
    file: &str,
    document: &gltf::Document,
    buffers: &[Vec<u8>],
    store: &mut Store,
    is_rigged: bool,
) -> Result<Imported, Failure> {
    let mut meshes = BTreeMap::new();
    let mut materials: Vec<Option<usize>> = vec![None; document.materials().len()];
    let light_units = lights::Units::of(document);
    let mut is_placed = vec![false; document.nodes().len()];
    let mut is_joint = is_placed.clone();
    document.skins().flat_map(|skin| skin.joints()).for_each(|joint| is_joint[joint.index()] = true);
    let is_skipped: Vec<bool> = is_joint.iter().map(|is_joint| *is_joint && !is_rigged).collect();
    let animations = clips::read(document, buffers, &is_skipped)?;
    let (mut nodes, mut sources) = (Vec::new(), Vec::new());
    let root = root_pose(document);
    let mut waiting: Vec<_> = roots(document).into_iter().rev().map(|node| (node, None, root.matrix(), 0)).collect();
    while let Some((source, parent, parent_transform, depth)) = waiting.pop() {
        if std::mem::replace(&mut is_placed[source.index()], true) {
            return Err(checks::not_a_tree(source.index()));
        }
        if depth > DEEPEST_NODE {
            return Err(too_deep());
        }
        let grows = !is_rigged && animations.iter().any(|animation| animation.scales(source.index()));
        let transform = parent_transform * clips::rest_matrix(&source, grows);
        let name = source.name().or(source.mesh().and_then(|mesh| mesh.name()));
        let mut node = Node {
            name: name.map_or_else(|| format!("Node{}", source.index()), str::to_owned),
            parent,
            transform,
            is_camera: source.camera().is_some(),
            is_bone: is_joint[source.index()],
            is_hidden: source.extension_value("KHR_node_visibility").is_some_and(|it| it["visible"] == false),
            light: source.light().map(|light| lights::import(&light, light_units)),
            ..Node::default()
        };
        if node.is_camera || node.light.is_some() {
            node.transform = reaim(transform, Vec3::NEG_Z, Vec3::Y);
        }
        if let Some(mesh) = source.mesh() {
            let weights = mesh::morph_weights(&source);
            let imported = match meshes.entry((mesh.index(), mesh::bits(weights))) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(mesh::import(&mesh, weights, buffers, store, is_rigged)?),
            };
            let slots = imported.materials.iter().map(|slot| {
                match slot.and_then(|slot| Some((slot, document.materials().nth(slot)?))) {
                    Some((slot, material)) => *materials[slot]
                        .get_or_insert_with(|| material::import(file, &material, document, buffers, store)),
                    None => Store::DEFAULT_MATERIAL,
                }
            });
            let materials = slots.collect();
            node.part = imported.index.map(|mesh| {
                let keys = animations
                    .iter()
                    .filter_map(|it| it.shape_keys(source.index(), &store.meshes[mesh].shapes, is_rigged));
                Part { mesh, transform, materials, skin: None, shape_keys: keys.collect() }
            });
            store
                .problems
                .extend(imported.fault.take().map(|fault| Problem::warning(file, fault).on_object(&node.name)));
            node.curve = imported.curve.iter().map(|&point| transform.transform_point3(point)).collect();
            node.properties.overlay(&properties_in(mesh.extras()));
        }
        if let Some(camera) = source.camera() {
            node.properties.overlay(&properties_in(camera.extras()));
            // The crate's own view of a camera panics if it lacks the lens that its type names.
            node.fov_degrees =
                document.as_json().cameras[camera.index()].perspective.as_ref().map(|it| it.yfov.to_degrees());
        }
        if let Some(light) = source.light() {
            node.properties.overlay(&properties_in(light.extras()));
        }
        node.properties.overlay(&properties_in(source.extras()));
        let children: Vec<_> =
            source.children().map(|child| (child, Some(nodes.len()), transform, depth + 1)).collect();
        waiting.extend(children.into_iter().rev());
        for mut node in instances::copies(node, &source, document, buffers, is_rigged)? {
            let animations = animations.iter().filter(|_| !is_rigged);
            node.clips = animations.filter_map(|it| it.clip(&source, parent_transform, node.transform)).collect();
            nodes.push(node);
            sources.push(source.clone());
        }
        store.report_progress(0.3 + 0.7 * (nodes.len() as f32 / is_placed.len() as f32).min(1.0));
    }
    rig::place_skinned_parts(&sources, &mut nodes, buffers, (!is_rigged).then_some(store))?;
    let rig = is_rigged.then(|| rig::import(document, root, &sources, &mut nodes, &animations, buffers)).transpose()?;
    if document.extensions_used().any(|name| name == "KHR_mesh_quantization") {
        reunite_quantized(&sources, &mut nodes);
    }
    Ok(Imported { nodes, rig })
}

/// A model in the first version of VRM faces -Z.
fn root_pose(document: &gltf::Document) -> JointPose {
    let is_turned = document.extension_value("VRM").is_some();
    JointPose {
        rotation: if is_turned { Quat::from_xyzw(0.0, 1.0, 0.0, 0.0) } else { Quat::IDENTITY },
        ..JointPose::IDENTITY
    }
}

/// Optimisers move a mesh to a nameless child that scales it, and leave its name and its properties on the parent.
fn reunite_quantized(sources: &[gltf::Node], nodes: &mut [Node]) {
    for (index, source) in sources.iter().enumerate() {
        let is_carrier = source.name().is_none() && source.children().len() == 0 && nodes[index].clips.is_empty();
        let is_bare = |&parent: &usize| nodes[parent].part.is_none() && !nodes[parent].is_bone;
        let is_single = source.extension_value(instances::EXTENSION).is_none() && source.mesh().is_some();
        if let Some(parent) = nodes[index].parent.filter(|_| is_carrier && is_single).filter(is_bare) {
            let Node { part, curve, mut properties, .. } = std::mem::take(&mut nodes[index]);
            properties.overlay(&nodes[parent].properties);
            nodes[parent] = Node { part, curve, properties, ..nodes[parent].clone() };
            nodes[index] = Node { parent: Some(parent), transform: nodes[parent].transform, ..Node::default() };
        }
    }
}

/// The top nodes of the scene that the file opens with.
fn roots(document: &gltf::Document) -> Vec<gltf::Node<'_>> {
    if let Some(scene) = document.default_scene().or(document.scenes().next()) {
        return scene.nodes().collect();
    }
    let mut is_child = vec![false; document.nodes().len()];
    document.nodes().flat_map(|node| node.children()).for_each(|child| is_child[child.index()] = true);
    document.nodes().filter(|node| !is_child[node.index()]).collect()
}

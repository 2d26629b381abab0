//! What a glTF file must hold to, beyond what the crate checks, before any of its data is read.

use super::{instances, mesh};
use crate::base::limits;
use crate::import::{Failure, damaged};
use gltf::mesh::Mode;
use std::collections::BTreeSet;

/// Primitives may share one long list of vertices, which is then read for each of them, and for each blend shape.
const MOST_VERTEX_READS: usize = 10 * limits::MOST_TRIANGLES;

pub(super) fn check(document: &gltf::Document) -> Result<(), Failure> {
    let vertices = |primitive: &gltf::Primitive| primitive.attributes().map(|(_, it)| it.count()).max().unwrap_or(0);
    let triangles = |primitive: gltf::Primitive| {
        let corners = primitive.indices().map_or(vertices(&primitive), |indices| indices.count());
        if primitive.mode() == Mode::Triangles { corners / 3 } else { corners }
    };
    let by_mesh: Vec<usize> = document.meshes().map(|mesh| sum(mesh.primitives().map(triangles))).collect();
    let (mut objects, mut placed, mut reads) = (0, 0, 0);
    let mut shapes = BTreeSet::new();
    for node in document.nodes() {
        let copies = instances::count(&node, document)?;
        objects = copies.saturating_add(objects);
        let Some(mesh) = node.mesh() else { continue };
        placed = by_mesh[mesh.index()].saturating_mul(copies).saturating_add(placed);
        let weights = mesh::morph_weights(&node);
        if shapes.insert((mesh.index(), mesh::bits(weights))) {
            let passes = 1 + weights.iter().filter(|&&weight| weight != 0.0).count();
            reads = sum(mesh.primitives().map(|it| vertices(&it))).saturating_mul(passes).saturating_add(reads);
        }
    }
    limits::check(objects, if reads > MOST_VERTEX_READS { reads } else { placed })?;
    check_tree(document)
}

fn sum(counts: impl Iterator<Item = usize>) -> usize {
    counts.fold(0, usize::saturating_add)
}

/// A loop that no scene leads into would otherwise just be missing from the level.
fn check_tree(document: &gltf::Document) -> Result<(), Failure> {
    let mut parents = vec![0_usize; document.nodes().len()];
    document.nodes().flat_map(|node| node.children()).for_each(|child| parents[child.index()] += 1);
    let mut waiting: Vec<gltf::Node> = document.nodes().filter(|node| parents[node.index()] == 0).collect();
    while let Some(node) = waiting.pop() {
        for child in node.children() {
            if parents[child.index()] == 1 {
                parents[child.index()] = 0;
                waiting.push(child);
            }
        }
    }
    parents.iter().position(|&count| count > 0).map_or(Ok(()), |node| Err(not_a_tree(node)))
}

pub(super) fn not_a_tree(node: usize) -> Failure {
    damaged("glTF", format_args!("node {node} has two parents, or is its own ancestor"))
}

//! Collision shapes and volumes, as lines.

use super::Inspector;
use crate::base::ObjectId;
use crate::physics::Body;
use glam::Vec3;
use rapier3d::parry::shape::{Shape, TypedShape};
use std::collections::BTreeMap;

const ROUND_STEPS: u32 = 16;
/// Two faces that meet at a smaller angle than this cosine's are one surface.
const FLAT: f32 = 0.9998;

impl Inspector<'_> {
    /// The edges of an object's volume or else of its body, relative to its pose.
    pub fn outline(&self, id: ObjectId) -> Vec<[Vec3; 2]> {
        let world = &*self.0;
        if let Some(shapes) = world.physics.triggers.shapes(id) {
            return shapes.iter().flat_map(|shape| edges_of(&**shape)).collect();
        }
        let body = world.scene.get::<Body>(id);
        body.iter()
            .flat_map(|body| &body.colliders)
            .flat_map(|&it| edges_of(world.physics.world.colliders[it].shape()))
            .collect()
    }
}

fn edges_of(shape: &dyn Shape) -> Vec<[Vec3; 2]> {
    let lines = |(points, pairs): (Vec<Vec3>, Vec<[u32; 2]>)| {
        pairs.iter().map(|pair| pair.map(|it| points[it as usize])).collect()
    };
    let creased = |(points, faces): (Vec<Vec3>, Vec<[u32; 3]>)| {
        creases(faces.iter().map(|face| face.map(|it| points[it as usize])))
    };
    match shape.as_typed_shape() {
        TypedShape::Cuboid(cuboid) => lines(cuboid.to_outline()),
        TypedShape::Ball(ball) => lines(ball.to_outline(ROUND_STEPS)),
        TypedShape::Capsule(capsule) => lines(capsule.to_outline(ROUND_STEPS)),
        TypedShape::ConvexPolyhedron(hull) => creased(hull.to_trimesh()),
        TypedShape::TriMesh(mesh) => creases(mesh.triangles().map(|it| *it.vertices())),
        TypedShape::Compound(parts) => {
            let placed = parts
                .shapes()
                .iter()
                .map(|(pose, part)| edges_of(&**part).into_iter().map(move |edge| edge.map(|end| pose * end)));
            placed.flatten().collect()
        }
        _ => Vec::new(),
    }
}

/// The edges of triangles, but for those inside a flat surface.
pub fn creases(triangles: impl Iterator<Item = [Vec3; 3]>) -> Vec<[Vec3; 2]> {
    let mut edges: BTreeMap<[[u32; 3]; 2], ([Vec3; 2], Vec3, bool)> = BTreeMap::new();
    for [a, b, c] in triangles {
        let normal = (b - a).cross(c - a).normalize_or_zero();
        for ends in [[a, b], [b, c], [c, a]] {
            let mut key = ends.map(|end| (end + 0.0).to_array().map(f32::to_bits));
            key.sort_unstable();
            edges
                .entry(key)
                .and_modify(|edge| edge.2 = edge.1.dot(normal).abs() < FLAT)
                .or_insert((ends, normal, true));
        }
    }
    edges.into_values().filter(|edge| edge.2).map(|edge| edge.0).collect()
}

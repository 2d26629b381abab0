//! The triangles that objects are drawn with.

use super::BlendShape;
use glam::{Affine3A, Vec2, Vec3, Vec4};
use std::hash::{Hash, Hasher};
use std::ops::Range;

/// Triangles, in a space of their own. Every [`Part`](crate::Part) that shows them places them.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Mesh {
    /// The vertices.
    pub positions: Vec<Vec3>,
    /// One for each vertex, or none.
    pub normals: Vec<Vec3>,
    /// One for each vertex, or none. The origin is at the top left of a texture.
    pub uvs: Vec<Vec2>,
    /// The UV sets after that one, each likewise.
    pub more_uvs: Vec<Vec<Vec2>>,
    /// One for each vertex, or none; in linear light.
    pub colors: Vec<Vec4>,
    /// For each vertex or for none, the four joints of its [`Skin`](crate::Skin) that move it.
    pub joints: Vec<[u16; 4]>,
    /// How much each of those does. They add up to 1.
    pub weights: Vec<Vec4>,
    /// Anticlockwise from the front.
    pub triangles: Vec<[u32; 3]>,
    /// Runs of triangles that each take one material.
    pub sections: Vec<Range<usize>>,
    /// The ways in which it can change its shape.
    pub shapes: Vec<BlendShape>,
}

impl Mesh {
    /// How many UV sets are read.
    pub const MOST_UV_SETS: usize = 4;

    /// One of its UV sets, from 0. The first stands in for one that it lacks.
    pub fn uv_set(&self, set: u8) -> &[Vec2] {
        let own = usize::from(set).checked_sub(1).and_then(|index| self.more_uvs.get(index));
        own.filter(|uvs| !uvs.is_empty()).unwrap_or(&self.uvs)
    }

    /// The lowest and the highest corner of the box round its vertices.
    pub fn bounds(&self) -> [Vec3; 2] {
        self.positions.iter().fold([Vec3::MAX, Vec3::MIN], |[low, high], &point| [low.min(point), high.max(point)])
    }

    /// The same for meshes that look the same, so that what was made of one can serve the next version of its level.
    pub fn fingerprint(&self) -> u64 {
        fn add<T: AsRef<[f32; N]>, const N: usize>(hasher: &mut impl Hasher, list: &[T]) {
            hasher.write_usize(list.len());
            list.iter().flat_map(|it| it.as_ref()).for_each(|number| hasher.write_u32(number.to_bits()));
        }
        let Self { positions, normals, uvs, more_uvs, colors, joints, weights, triangles, sections, shapes } = self;
        let hasher = &mut rustc_hash::FxHasher::default();
        (joints, triangles, sections).hash(hasher);
        [positions, normals].into_iter().for_each(|list| add(hasher, list));
        [colors, weights].into_iter().for_each(|list| add(hasher, list));
        [uvs].into_iter().chain(more_uvs).for_each(|list| add(hasher, list));
        for BlendShape { rest_weight, offsets, .. } in shapes {
            (rest_weight.to_bits(), offsets.len()).hash(hasher);
            for (vertex, offset) in offsets {
                vertex.hash(hasher);
                add(hasher, offset);
            }
        }
        hasher.finish()
    }

    pub(crate) fn is_valid(&self) -> bool {
        let lengths = [self.normals.len(), self.uvs.len(), self.colors.len(), self.joints.len(), self.weights.len()];
        let mut lengths = lengths.into_iter().chain(self.more_uvs.iter().map(Vec::len));
        lengths.all(|length| length == 0 || length == self.positions.len())
            && self.joints.len() == self.weights.len()
            && self.shapes.len() <= BlendShape::MOST
            && self.shapes.iter().flat_map(|shape| &shape.offsets).all(|it| (it.0 as usize) < self.positions.len())
            && self.triangles.as_flattened().iter().max().is_some_and(|&last| (last as usize) < self.positions.len())
            && self.sections.iter().all(|section| self.triangles.get(section.clone()).is_some())
    }

    /// What each of its joints does to it in its own space, given where they take it in the world and where it is
    /// `placed` there. `None` if they leave it as it is.
    pub(crate) fn bends(&self, placed: Affine3A, joints: &[Affine3A]) -> Option<Vec<Affine3A>> {
        let bends: Vec<Affine3A> = joints.iter().map(|&joint| placed.inverse() * joint).collect();
        let reach = self.positions.iter().fold(0.0, |reach: f32, point| reach.max(point.abs().max_element()));
        let is_idle = |bend: &Affine3A| {
            bend.matrix3.abs_diff_eq(glam::Mat3A::IDENTITY, 1e-3) && bend.translation.length() <= 1e-3 * reach
        };
        (bends.iter().all(Affine3A::is_finite) && !bends.iter().all(is_idle)).then_some(bends)
    }

    /// Moves its vertices by [`bends`](Self::bends), for good.
    pub(crate) fn bend(&mut self, bends: &[Affine3A]) {
        for (vertex, offsets) in self.shapes.iter_mut().flat_map(|shape| &mut shape.offsets) {
            let strongest = self.joints.get(*vertex as usize).and_then(|joints| bends.get(usize::from(joints[0])));
            *offsets = strongest.map_or(*offsets, |bend| offsets.map(|offset| bend.transform_vector3(offset)));
        }
        let influences = std::mem::take(&mut self.joints).into_iter().zip(std::mem::take(&mut self.weights));
        for (vertex, (joints, weights)) in influences.enumerate() {
            let each = joints.into_iter().zip(weights.to_array());
            let each =
                each.map(|(joint, weight)| (bends.get(usize::from(joint)).unwrap_or(&Affine3A::IDENTITY), weight));
            let point = self.positions[vertex];
            self.positions[vertex] = each.clone().map(|(bend, weight)| weight * bend.transform_point3(point)).sum();
            if let Some(normal) = self.normals.get_mut(vertex) {
                *normal =
                    each.map(|(it, weight)| weight * it.transform_vector3(*normal)).sum::<Vec3>().normalize_or_zero();
            }
        }
    }
}

//! Meshes, materials and textures: what objects are drawn with.

use super::Pixels;
use crate::files::IMAGE_EXTENSIONS;
use glam::{Affine2, Affine3A, Vec2, Vec3, Vec4};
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
}

impl Mesh {
    pub(crate) fn is_valid(&self) -> bool {
        let lengths = [self.normals.len(), self.uvs.len(), self.colors.len(), self.joints.len(), self.weights.len()];
        lengths.into_iter().all(|length| length == 0 || length == self.positions.len())
            && self.joints.len() == self.weights.len()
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

/// How a material's transparency is drawn.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Alpha {
    /// It has none.
    Opaque,
    /// Texels below this opacity are holes.
    Cutout(f32),
    /// What is behind shows through.
    Blend,
}

/// The look of a surface. Colours are in linear light, and textures index [`Level::textures`](crate::Level).
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Material {
    /// As in the editor, or `default` for a mesh that was given none.
    pub name: String,
    /// Multiplies the texture.
    pub color: Vec3,
    /// From 0, unseen, to 1.
    pub opacity: f32,
    /// How the opacity is used.
    pub alpha: Alpha,
    /// From 0, a mirror, to 1.
    pub roughness: f32,
    /// From 0 to 1.
    pub metallic: f32,
    /// Light given off, where 1 is about as bright as white in daylight.
    pub emissive: Vec3,
    /// Whether light and shade are ignored.
    pub unlit: bool,
    /// The colour texture.
    pub texture: Option<usize>,
    /// The tangent-space normal map.
    pub normal_texture: Option<usize>,
    /// Multiplies `emissive`.
    pub emissive_texture: Option<usize>,
    /// Roughness in green and metal in blue.
    pub metal_rough_texture: Option<usize>,
    /// Applied to the mesh's UVs.
    pub uv_transform: Affine2,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            name: "default".to_owned(),
            color: Vec3::splat(0.5),
            opacity: 1.0,
            alpha: Alpha::Opaque,
            roughness: 0.85,
            metallic: 0.0,
            emissive: Vec3::ZERO,
            unlit: false,
            texture: None,
            normal_texture: None,
            emissive_texture: None,
            metal_rough_texture: None,
            uv_transform: Affine2::IDENTITY,
        }
    }
}

/// What a texture shows outside 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub enum Wrap {
    /// Itself again.
    Repeat,
    /// Itself again, with every second copy flipped.
    Mirror,
    /// Its edge, drawn out.
    Clamp,
}

/// An image that materials use.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Texture {
    /// Its path in the game, or its name inside a mesh file.
    pub name: String,
    /// Across, and down.
    pub wrap: [Wrap; 2],
    /// Only if [`LoadOptions::decode_textures`](crate::LoadOptions) is set.
    pub pixels: Option<Pixels>,
}

impl Texture {
    /// The extensions of the image files that are read, in lower case.
    pub const EXTENSIONS: &[&str] = IMAGE_EXTENSIONS;
    pub(crate) const FIX: &str = "save it again as PNG, JPEG, TGA or WebP";
}

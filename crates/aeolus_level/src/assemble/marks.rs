//! Gives a ladder that is only a locator its rails and rungs, and turns a volume of water into its surface.

use super::Assembler;
use crate::base::Problems;
use crate::model::{Level, Material, Mesh, Object, Part};
use aeolus_core::adapter::box_faces;
use glam::{Affine3A, Vec2, Vec3};

const USUAL_HEIGHT_M: f32 = 4.0;
const USUAL_RUNG_M: f32 = 0.3;
const HALF_WIDTH_M: f32 = 0.28;
/// How far the rungs stand out from the locator, so that hands and toes are clear of a wall there.
const STAND_OFF_M: f32 = 0.1;
const SHALLOWEST_M: f32 = 0.02;
/// A steeper face is a side.
const SURFACE_COS: f32 = 0.5;
const USUAL_COLOR: Vec3 = Vec3::new(0.02, 0.16, 0.2);

impl Assembler<'_> {
    pub(super) fn shape_mark(&mut self, object: &mut Object) {
        if object.is_ladder() && object.parts.is_empty() {
            self.build_ladder(object);
        } else if object.is_water() {
            self.build_surface(object);
        }
    }

    fn part(&mut self, faces: Vec<[Vec3; 3]>, more: &[Vec3], material: Material, transform: Affine3A) -> Part {
        let flat = |[a, b, c]: &[Vec3; 3]| [(b - a).cross(c - a).normalize_or(Vec3::Y); 3];
        let mesh = Mesh {
            positions: [faces.as_flattened(), more].concat(),
            normals: faces.iter().flat_map(flat).chain(more.iter().map(|_| Vec3::Y)).collect(),
            triangles: (0..faces.len() as u32).map(|face| [0, 1, 2].map(|corner| 3 * face + corner)).collect(),
            sections: std::iter::once(0..faces.len()).collect(),
            ..Mesh::default()
        };
        let (mesh, materials) = (self.store.add_mesh(mesh), vec![self.store.add_material(material)]);
        Part { mesh, transform, materials, skin: None, shape_keys: Default::default() }
    }

    fn build_ladder(&mut self, object: &mut Object) {
        let height_m = object.properties.number("height").unwrap_or(USUAL_HEIGHT_M);
        let rung_m = object.properties.number("rung").unwrap_or(USUAL_RUNG_M);
        let rail =
            |x: f32| [Vec3::new(x - 0.025, 0.0, STAND_OFF_M - 0.07), Vec3::new(x + 0.025, height_m, STAND_OFF_M)];
        let rung = |y: f32| {
            [Vec3::new(-HALF_WIDTH_M, y - 0.04, STAND_OFF_M - 0.05), Vec3::new(HALF_WIDTH_M, y, STAND_OFF_M - 0.01)]
        };
        let rungs = (1..=(height_m / rung_m + 0.01) as u32).map(|it| rung((it as f32 * rung_m).min(height_m)));
        let faces = rungs.chain([-HALF_WIDTH_M, HALF_WIDTH_M].map(rail)).flat_map(box_faces).collect();
        let color = object.properties.color("color").unwrap_or(Vec3::new(0.32, 0.17, 0.07));
        let wood = Material { name: "ladder wood".to_owned(), color, roughness: 0.7, ..Material::default() };
        let transform = Affine3A::from_rotation_translation(object.rotation(), object.position());
        object.parts = vec![self.part(faces, &[], wood, transform)];
    }

    fn build_surface(&mut self, object: &mut Object) {
        let size = object.properties.get("size").and_then(|size| size.as_vector());
        let mut faces: Vec<[Vec3; 3]> = Vec::new();
        for part in object.parts.iter().filter(|_| size.is_none()) {
            let mesh = &self.store.meshes[part.mesh];
            let place =
                |corner: u32| part.transform.transform_point3(mesh.positions[corner as usize]) - object.position();
            faces.extend(mesh.triangles.iter().map(|corners| corners.map(place)));
        }
        if faces.is_empty() {
            let place = |corner: Vec3| match size {
                Some(size) => object.rotation() * (corner * size / 2.0),
                None => object.transform.transform_vector3(corner),
            };
            faces.extend(box_faces([Vec3::NEG_ONE, Vec3::ONE]).map(|corners| corners.map(place)));
        }
        let [mut low, high] =
            faces.as_flattened().iter().fold([Vec3::MAX, Vec3::MIN], |[low, high], &it| [low.min(it), high.max(it)]);
        let surface = top_faces(&faces);
        if let Some(depth_m) = object.properties.number("depth") {
            low.y = surface.as_flattened().iter().fold(high.y, |y, corner| y.min(corner.y)) - depth_m;
        }
        let own = object.parts.first().and_then(|part| part.materials.first()).map(|&it| &self.store.materials[it]);
        // A grey is the editor's default, and no choice.
        let painted = own.map(|it| it.color).filter(|it| it.max_element() > 1.2 * it.min_element());
        let mut water = Material::water(object.properties.color("color").or(painted).unwrap_or(USUAL_COLOR));
        let current =
            object.rotation() * object.properties.get("current").and_then(|it| it.as_vector()).unwrap_or_default();
        water.scroll_per_s = Vec2::new(current.x, current.z);
        if !surface.is_empty() {
            object.parts = vec![self.part(surface, &[low, high], water, Affine3A::from_translation(object.position()))];
        }
    }
}

/// The faces that have nothing of the mesh over them, wound anticlockwise from above. Theirs may be wound any way.
fn top_faces(faces: &[[Vec3; 3]]) -> Vec<[Vec3; 3]> {
    let upward = |&[a, b, c]: &[Vec3; 3]| {
        let normal = (b - a).cross(c - a).try_normalize().filter(|it| it.y.abs() > SURFACE_COS)?;
        Some(if normal.y > 0.0 { [a, b, c] } else { [a, c, b] })
    };
    let whole = aeolus_core::MeshGeometry::from_iter(faces.iter().copied().map(aeolus_core::Triangle));
    let is_open = |[a, b, c]: &[Vec3; 3]| {
        let (above, all) =
            ((a + b + c) / 3.0 + Vec3::Y * SHALLOWEST_M / 4.0, aeolus_core::Filter::new(aeolus_core::Flags::empty()));
        aeolus_core::Geometry::cast_ray(&whole, above, Vec3::Y, 1e4, all).is_none()
    };
    let mut seen = std::collections::BTreeSet::new();
    let is_first = |face: &[Vec3; 3]| seen.insert(((face[0] + face[1] + face[2]) * 1e3).round().as_ivec3().to_array());
    faces.iter().filter_map(upward).filter(is_open).filter(is_first).collect()
}

/// Warns of a ladder that cannot be climbed, and of water that cannot be swum in.
pub(super) fn check(level: &Level, problems: &mut Problems) {
    for object in &level.objects {
        let fault = if object.is_ladder() {
            level.ladder_of(object).err()
        } else if object.is_water() {
            let shallow = "this water has no depth, so nobody wades or swims in it; make it a box that reaches down to its bed, or give it a `depth`";
            level
                .bounds_of(object)
                .is_none_or(|[low, high]| (high - low).min_element() < SHALLOWEST_M)
                .then_some(shallow)
        } else {
            None
        };
        problems.extend(fault.map(|fault| object.warning(fault)));
    }
}

//! Mesh files to nodes, in metres with +Y up. Names mean nothing yet.

mod baked;
mod fbx;
mod format;
mod gltf;
pub(crate) mod material_settings;
mod obj;
mod store;

pub(crate) use format::{BINARY_FBX, foreign, unexported};
pub(crate) use store::Store;

use crate::base::{Problem, Properties, fold, limits};
use crate::files::Source;
use crate::model::{BlendShape, Clip, Light, Mesh, Part, Rig, Skin};
use format::Format;
use glam::{Affine3A, Vec3};
use std::collections::BTreeSet;

const DEEPEST_NODE: u32 = 1000;
/// Far beyond any level, and far short of where arithmetic overflows.
const FARTHEST_M: f32 = 1e7;

/// One node of a file. Parents come before their children.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Node {
    pub name: String,
    pub parent: Option<usize>,
    /// In the file's world, and such that an unrotated node's +Z is its front and +Y its top.
    pub transform: Affine3A,
    pub part: Option<Part>,
    #[serde(serialize_with = "baked::write_properties", deserialize_with = "baked::read_properties")]
    pub properties: Properties,
    pub light: Option<Light>,
    pub is_camera: bool,
    pub fov_degrees: Option<f32>,
    pub is_bone: bool,
    /// In the editor, by itself or by a parent.
    pub is_hidden: bool,
    pub curve: Vec<Vec3>,
    pub clips: Vec<Clip>,
}

/// When a file's nodes are also a skeleton.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Rigging {
    Never,
    IfSkinned,
    Always,
}

impl Rigging {
    fn is_wanted(self, has_skin: bool) -> bool {
        self == Self::Always || (self == Self::IfSkinned && has_skin)
    }
}

#[derive(serde::Serialize, serde::Deserialize)]
pub(crate) struct Imported {
    pub nodes: Vec<Node>,
    /// With one, the nodes have no clips of their own. Its joints are a root, and then the nodes.
    pub rig: Option<Rig>,
}

const UNPLAYED_BONES: &str = "its bones have keyframes, which a level does not play; to see them, put the model in a file of its own under `resources`, and place it with a `Scenery_` locator";

/// Why a file cannot be read, and what to do.
type Failure = String;

fn damaged(format: &str, detail: impl std::fmt::Display) -> Failure {
    format!("the {format} file is damaged or cut off ({detail}); export or copy it again")
}

fn too_deep() -> Failure {
    format!("objects are nested over {DEEPEST_NODE} deep; flatten the hierarchy")
}

pub(crate) fn read(file: &str, store: &mut Store, rigging: Rigging) -> Result<Imported, Problem> {
    let source = store.source;
    let imported = match &source.pack {
        Some(pack) => baked::import_or_reuse(pack, file, store, rigging, |store| parse(file, store, rigging)),
        None => parse(file, store, rigging),
    };
    checked(file, imported?, store)
}

fn parse(file: &str, store: &mut Store, rigging: Rigging) -> Result<Imported, Problem> {
    let bytes = store.source.read(file).map_err(|error| Problem::unreadable(file, &error))?;
    let imported = Format::of(file, &bytes).and_then(|format| match format {
        Format::Fbx => fbx::read(file, &bytes, store, rigging),
        Format::Obj => obj::read(file, &bytes, store).map(|nodes| Imported { nodes, rig: None }),
        Format::Gltf => gltf::read(file, &bytes, store, rigging),
    });
    imported.map_err(|message| Problem::error(file, message))
}

/// What a pack holds is no more trusted than a file.
fn checked(file: &str, mut imported: Imported, store: &mut Store) -> Result<Imported, Problem> {
    let triangles =
        imported.nodes.iter().flat_map(|node| &node.part).map(|part| store.meshes[part.mesh].triangles.len());
    limits::check(imported.nodes.len(), triangles.sum()).map_err(|message| Problem::error(file, message))?;
    hide_coarser_copies(&mut imported.nodes);
    let mut is_hidden: Vec<bool> = Vec::with_capacity(imported.nodes.len());
    for (index, node) in imported.nodes.iter_mut().enumerate() {
        node.is_hidden |= node.parent.is_some_and(|parent| is_hidden[parent]);
        is_hidden.push(node.is_hidden);
        if !is_placed_near(node) || node.part.iter().any(|part| !is_near(&store.meshes[part.mesh], part.transform)) {
            let message =
                "a position is not a number, or is over 10,000 km away; mend or delete the object and export again";
            return Err(Problem::error(file, message).on_object(&node.name));
        }
        if let Some(message) = node.part.as_mut().and_then(|part| fit_skin(part, store).err()) {
            store.problems.add(Problem::warning(file, message).on_object(&node.name));
        }
        if let Some((rig, part)) = imported.rig.as_mut().zip(node.part.as_ref()) {
            rig.joints[index + 1].is_mesh = !node.is_bone;
            part.skin.iter().for_each(|skin| rig.note_skin(skin, &store.meshes[part.mesh]));
        }
    }
    Ok(imported)
}

/// Models made for other engines hold `Rock_LOD1` and so on in the same place as `Rock_LOD0`.
fn hide_coarser_copies(nodes: &mut [Node]) {
    let detail = |node: &Node| {
        let at = node.name.as_bytes().windows(4).rposition(|four| four.eq_ignore_ascii_case(b"_lod"))?;
        let level: u8 = node.name[at + 4..].split('.').next()?.trim().parse().ok()?;
        Some(((node.parent, fold(&node.name[..at])), level))
    };
    let finest: BTreeSet<_> =
        nodes.iter().filter_map(detail).filter_map(|(model, level)| (level == 0).then_some(model)).collect();
    for node in nodes {
        node.is_hidden |= detail(node).is_some_and(|(model, level)| level > 0 && finest.contains(&model));
    }
}

/// Takes away a skin that cannot be drawn, and says why.
fn fit_skin(part: &mut Part, store: &Store) -> Result<(), Failure> {
    let Some(skin) = part.skin.take() else { return Ok(()) };
    let highest = store.meshes[part.mesh].joints.iter().flatten().max().map_or(0, |&joint| usize::from(joint));
    if highest >= Skin::MOST_JOINTS {
        let fix = "export only deforming bones, or split the mesh";
        return Err(format!("over {} bones bend it, so it stays stiff; {fix}", Skin::MOST_JOINTS));
    }
    if (skin.joints.len() > 1 && highest >= skin.joints.len())
        || !skin.inverse_binds.iter().all(|bind| bind.is_finite())
    {
        return Err("its skin is damaged, so it stays stiff; bind it and export it again".to_owned());
    }
    part.skin = Some(skin);
    Ok(())
}

/// Leaves out the shapes that cannot be drawn. Returns a message with the fix if there were any.
fn keep_shapes(mesh: &mut Mesh) -> Option<Failure> {
    let count = mesh.shapes.len();
    mesh.shapes.truncate(BlendShape::MOST);
    let fault = format!("it has {count} blend shapes, and only the first {} can change", BlendShape::MOST);
    (count > BlendShape::MOST).then(|| format!("{fault}; delete some, or split the mesh"))
}

fn has_shape_keys(nodes: &[Node], clip: &str) -> bool {
    nodes.iter().flat_map(|node| &node.part).flat_map(|part| &*part.shape_keys).any(|keys| keys.clip == clip)
}

/// The four strongest of a vertex's joints, with weights that add up to 1.
fn strongest_four(influences: impl Iterator<Item = (u32, f32)>) -> ([u16; 4], glam::Vec4) {
    let (mut joints, mut weights) = ([0; 4], [0.0; 4]);
    for (joint, weight) in influences.filter(|(_, weight)| weight.is_finite()) {
        if let Some(place) = weights.iter().position(|&known| weight > known) {
            joints[place..].rotate_right(1);
            weights[place..].rotate_right(1);
            joints[place] = joint.min(u16::MAX.into()) as u16;
            weights[place] = weight;
        }
    }
    let weights = glam::Vec4::from(weights);
    (joints, if weights.x > 1e-6 { weights / weights.element_sum() } else { glam::Vec4::X })
}

fn is_in_range(point: Vec3) -> bool {
    point.abs().cmple(Vec3::splat(FARTHEST_M)).all()
}

fn is_near(mesh: &Mesh, transform: Affine3A) -> bool {
    mesh.positions.iter().all(|&at| is_in_range(transform.transform_point3(at)))
}

fn is_placed_near(node: &Node) -> bool {
    is_in_range(node.transform.transform_point3(Vec3::ONE))
        && is_in_range(node.transform.translation.into())
        && node.curve.iter().copied().all(is_in_range)
}

/// `transform`, turned so that its +Z is what was `forward` and its +Y what was `top`.
fn reaim(transform: Affine3A, forward: Vec3, top: Vec3) -> Affine3A {
    transform * Affine3A::from_mat3(glam::Mat3::from_cols(top.cross(forward), top, forward))
}

//! Names what a glTF file holds and Aeolus does not read.

use super::{compression, instances};
use crate::base::excerpt;
use crate::import::{Failure, UNPLAYED_BONES};
use gltf::mesh::Mode;
use std::collections::BTreeSet;

const READ: &[&str] = &[
    "KHR_lights_punctual",
    "KHR_texture_transform",
    "KHR_mesh_quantization",
    "KHR_node_visibility",
    "KHR_texture_basisu",
    "EXT_texture_webp",
    "MSFT_texture_dds",
    "MOZ_lightmap",
    instances::EXTENSION,
    compression::DRACO,
    compression::MESHOPT[0],
    compression::MESHOPT[1],
];
/// How those begin that a model is whole without: finer points of a surface, credits, and what is for other programs.
const OPTIONAL: &[&str] = &[
    "KHR_materials_",
    "KHR_xmp",
    "VRM",
    "ADOBE_",
    "MSFT_lod",
    "MSFT_packing",
    "EXT_texture_avif",
    "GODOT_single_root",
    "FB_ngon",
];

fn is_known(name: &str) -> bool {
    READ.contains(&name) || OPTIONAL.iter().any(|start| name.starts_with(start))
}

pub(super) fn check_required(names: &[String]) -> Result<(), Failure> {
    let Some(name) = names.iter().find(|name| !is_known(name)) else { return Ok(()) };
    let fix = "download it in another format, or open it in Blender and export it from there";
    Err(format!("the file needs the glTF extension `{}`, which Aeolus lacks; {fix}", excerpt(name)))
}

/// Each with its fix.
pub(super) fn warnings(document: &gltf::Document, is_rigged: bool) -> Vec<String> {
    let mut warnings: Vec<String> = document.extensions_used().filter_map(about_extension).collect();
    let is_cloud =
        |mesh: gltf::Mesh| mesh.primitives().len() > 0 && mesh.primitives().all(|it| it.mode() == Mode::Points);
    if document.meshes().any(is_cloud) {
        warnings.push("a mesh in it is only points, which are not drawn; turn them into faces in an editor".to_owned());
    }
    let mut targets = document.as_json().animations.iter().flat_map(|it| &it.channels).map(|channel| &channel.target);
    let joints: BTreeSet<usize> = document.skins().flat_map(|skin| skin.joints()).map(|joint| joint.index()).collect();
    if !is_rigged && targets.any(|target| joints.contains(&target.node.value())) {
        warnings.push(UNPLAYED_BONES.to_owned());
    }
    warnings
}

fn about_extension(name: &str) -> Option<String> {
    let (loss, fix) = match name {
        "KHR_animation_pointer" => ("its materials, lights and lenses do not animate", "change them from a script"),
        _ if is_known(name) => return None,
        _ if name.contains("physics") || name.contains("collider") || name.contains("implicit_shapes") => {
            ("its bodies are left out", "use a `mass` property and `UCX_` meshes")
        }
        _ if name.contains("audio") => ("its sounds are left out", "use `Sound_` locators"),
        _ => ("what it adds is left out", "if anything is missing, open the file in Blender and export it from there"),
    };
    Some(format!("the glTF extension `{}` is not read, so {loss}; {fix}", excerpt(name)))
}

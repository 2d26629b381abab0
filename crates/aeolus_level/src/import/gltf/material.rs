//! The materials and images of a glTF file.

use super::{accessor, data_uri, properties_in};
use crate::import::{Store, material_settings};
use crate::model::{Alpha, Channel, Map, MapKind, Material, Wrap};
use aeolus_core::Portable;
use glam::{Affine2, Vec2, Vec3};
use gltf::material::AlphaMode;
use gltf::texture::{MagFilter, WrappingMode};
use serde_json::Value as Json;

/// The older way to describe a surface, which many downloaded models still use.
const SPEC_GLOSS: &str = "KHR_materials_pbrSpecularGlossiness";

fn number(json: &Json, usual: f32) -> f32 {
    json.as_f64().map_or(usual, |number| number as f32)
}

fn color(json: &Json) -> Vec3 {
    Vec3::from_array([0, 1, 2].map(|channel| number(&json[channel], 1.0)))
}

pub(super) fn import(
    file: &str,
    source: &gltf::Material,
    document: &gltf::Document,
    buffers: &[Vec<u8>],
    store: &mut Store,
) -> usize {
    // The crate has a type for each kind of texture and for few extensions, and in the JSON they are all alike.
    let json = source.index().and_then(|index| serde_json::to_value(&document.as_json().materials[index]).ok());
    let json = json.unwrap_or_default();
    let mut material = without_maps(source, &json);
    for (kind, channel, info) in maps_in(&json) {
        let Some(texture) = info["index"].as_u64().and_then(|index| document.textures().nth(index as usize)) else {
            continue;
        };
        let Some(index) = import_texture(file, &texture, document, buffers, store) else { continue };
        let transform = &info["extensions"]["KHR_texture_transform"];
        let pair = |name, usual| Vec2::from_array([0, 1].map(|axis| number(&transform[name][axis], usual)));
        let turn_radians = -number(&transform["rotation"], 0.0);
        let map = Map {
            uv_set: number(&transform["texCoord"], number(&info["texCoord"], 0.0)) as u8,
            uv_transform: Affine2::from_scale_angle_translation(pair("scale", 1.0), turn_radians, pair("offset", 0.0)),
            is_nearest: texture.sampler().mag_filter() == Some(MagFilter::Nearest),
            ..Map::new(index, channel)
        };
        material.maps.insert(kind, map);
    }
    material_settings::finish(file, material, &properties_in(source.extras()), store)
}

fn without_maps(source: &gltf::Material, json: &Json) -> Material {
    let (pbr, extensions) = (source.pbr_metallic_roughness(), &json["extensions"]);
    let [red, green, blue, opacity] = pbr.base_color_factor();
    let ior = number(&extensions["KHR_materials_ior"]["ior"], Material::USUAL_IOR);
    let (specular, volume) = (&extensions["KHR_materials_specular"], &extensions["KHR_materials_volume"]);
    let material = Material {
        name: source.name().map_or_else(|| format!("Material{}", source.index().unwrap_or(0)), str::to_owned),
        color: Vec3::new(red, green, blue),
        opacity,
        alpha: match source.alpha_mode() {
            AlphaMode::Opaque => Alpha::Opaque,
            AlphaMode::Mask => Alpha::Cutout(source.alpha_cutoff().unwrap_or(0.5)),
            AlphaMode::Blend => Alpha::Blend,
        },
        roughness: pbr.roughness_factor(),
        metallic: pbr.metallic_factor(),
        specular: (Material::specular_of(ior) * color(&specular["specularColorFactor"])).min(Vec3::ONE)
            * number(&specular["specularFactor"], 1.0),
        transmission: number(&extensions["KHR_materials_transmission"]["transmissionFactor"], 0.0),
        ior,
        thickness_m: number(&volume["thicknessFactor"], 0.0),
        emissive: Vec3::from(source.emissive_factor()) * source.emissive_strength().unwrap_or(1.0),
        unlit: source.unlit(),
        normal_strength: number(&json["normalTexture"]["scale"], 1.0),
        occlusion_strength: number(&json["occlusionTexture"]["strength"], 1.0),
        lightmap_strength: number(&extensions["MOZ_lightmap"]["intensity"], 1.0),
        ..Material::default()
    };
    match &extensions[SPEC_GLOSS] {
        Json::Null => Material { color: material.color * absorption(volume, material.thickness_m), ..material },
        old => Material {
            color: color(&old["diffuseFactor"]),
            opacity: number(&old["diffuseFactor"][3], 1.0),
            metallic: 0.0,
            roughness: 1.0 - number(&old["glossinessFactor"], 1.0),
            specular: color(&old["specularFactor"]),
            ..material
        },
    }
}

/// The share of light that is left after passing through coloured glass.
fn absorption(volume: &Json, thickness_m: f32) -> Vec3 {
    let lengths = thickness_m / number(&volume["attenuationDistance"], f32::INFINITY);
    color(&volume["attenuationColor"]).map(|share| share.portable_powf(lengths))
}

/// Where each map would be.
fn maps_in(json: &Json) -> Vec<(MapKind, Channel, &Json)> {
    let (pbr, extensions) = (&json["pbrMetallicRoughness"], &json["extensions"]);
    let mut maps = match &extensions[SPEC_GLOSS] {
        Json::Null => vec![
            (MapKind::Color, Channel::Color, &pbr["baseColorTexture"]),
            (MapKind::Roughness, Channel::Green, &pbr["metallicRoughnessTexture"]),
            (MapKind::Metallic, Channel::Blue, &pbr["metallicRoughnessTexture"]),
            (MapKind::Specular, Channel::Alpha, &extensions["KHR_materials_specular"]["specularTexture"]),
            (MapKind::Specular, Channel::Color, &extensions["KHR_materials_specular"]["specularColorTexture"]),
        ],
        old => vec![
            (MapKind::Color, Channel::Color, &old["diffuseTexture"]),
            (MapKind::Glossiness, Channel::Alpha, &old["specularGlossinessTexture"]),
            (MapKind::Specular, Channel::Color, &old["specularGlossinessTexture"]),
        ],
    };
    maps.extend([
        (MapKind::Normal, Channel::Vector, &json["normalTexture"]),
        (MapKind::Emissive, Channel::Color, &json["emissiveTexture"]),
        (MapKind::Occlusion, Channel::Red, &json["occlusionTexture"]),
        (MapKind::Transmission, Channel::Red, &extensions["KHR_materials_transmission"]["transmissionTexture"]),
        (MapKind::Lightmap, Channel::Color, &extensions["MOZ_lightmap"]),
    ]);
    maps
}

fn import_texture(
    file: &str,
    texture: &gltf::Texture,
    document: &gltf::Document,
    buffers: &[Vec<u8>],
    store: &mut Store,
) -> Option<usize> {
    // Read from the JSON: the crate's own view of an image panics if it lacks a field.
    let root = document.as_json();
    let source_in = |extension| texture.extension_value(extension)?.get("source")?.as_u64()?.try_into().ok();
    let plain = Some(root.textures[texture.index()].source.value());
    let sources = [source_in("EXT_texture_webp"), plain].into_iter();
    let others = ["KHR_texture_basisu", "MSFT_texture_dds", "EXT_texture_avif"].map(source_in);
    let (index, image) = sources.chain(others).flatten().find_map(|index| Some((index, root.images.get(index)?)))?;
    let name = image.name.clone().unwrap_or_else(|| format!("image {index}"));
    let wrap = [texture.sampler().wrap_s(), texture.sampler().wrap_t()].map(|mode| match mode {
        WrappingMode::Repeat => Wrap::Repeat,
        WrappingMode::MirroredRepeat => Wrap::Mirror,
        WrappingMode::ClampToEdge => Wrap::Clamp,
    });
    if let Some(view) = image.buffer_view.and_then(|view| document.views().nth(view.value())) {
        return store
            .texture_inside(file, index, &name, wrap, || accessor::view_bytes(&view, buffers).map(<[u8]>::to_vec));
    }
    let uri = image.uri.as_deref()?;
    match data_uri(uri) {
        Some(bytes) => store.texture_inside(file, index, &name, wrap, || bytes),
        None => store.texture_file(file, uri, wrap),
    }
}

//! The materials of an FBX or MTL file, whichever shader the editor used.

use super::{Editor, affine, read_properties, vec3, xyz};
use crate::base::Properties;
use crate::import::{Store, material_settings};
use crate::model::{Alpha, Channel, Map, MapKind, Material, Mesh, Wrap};
use aeolus_core::Portable;
use glam::{Affine2, Vec2, Vec3, Vec3Swizzles};
use std::collections::BTreeMap;
use ufbx::{MaterialMap, ShaderType};

/// A Principled BSDF's colour stays at this while a node feeds it.
const BLENDERS_GREY: f32 = 0.8;
/// No editor's default colour is darker.
const DARKEST_DEFAULT: f32 = 0.39;

/// Each of a file's materials, imported when it is first used.
#[derive(Default)]
pub(super) struct Materials(BTreeMap<(u32, Vec<u8>, bool), usize>);

impl Materials {
    /// A texture names its UV set, and meshes may have that at different places.
    pub fn get(
        &mut self,
        file: &str,
        source: &ufbx::Material,
        mesh: Option<&ufbx::Mesh>,
        editor: Editor,
        store: &mut Store,
    ) -> usize {
        let maps = maps_of(source, editor);
        let set_of = |texture: &ufbx::Texture| {
            let mut sets = mesh.into_iter().flat_map(|mesh| mesh.uv_sets.iter()).take(Mesh::MOST_UV_SETS);
            sets.position(|set| *set.name == *texture.uv_set).unwrap_or(0) as u8
        };
        let uv_sets: Vec<u8> = maps.iter().map(|(.., texture)| set_of(texture)).collect();
        let has_colors = mesh.is_some_and(|mesh| mesh.vertex_color.exists);
        *self.0.entry((source.element.typed_id, uv_sets.clone(), has_colors)).or_insert_with(|| {
            let mut material = without_maps(source);
            for ((kind, channel, texture), uv_set) in maps.into_iter().zip(uv_sets) {
                let Some(index) = import_texture(file, texture, store) else { continue };
                let uv_transform = uv_transform(texture, editor == Editor::Blender);
                add_map(&mut material, kind, Map { uv_set, uv_transform, ..Map::new(index, channel) }, source);
            }
            let mut custom = Properties::default();
            read_properties(&source.element, &mut custom);
            if has_colors && source.shader_type != ShaderType::WavefrontMtl {
                choose_vertex_colors(&mut material, custom.flag("vertex_colors"), editor);
            }
            material_settings::finish(file, material, &custom, store)
        })
    }
}

fn is_phong(source: &ufbx::Material) -> bool {
    matches!(source.shader_type, ShaderType::FbxLambert | ShaderType::FbxPhong | ShaderType::Unknown)
}

fn without_maps(source: &ufbx::Material) -> Material {
    let (pbr, usual) = (&source.pbr, Material::default());
    let is_physical = !is_phong(source) && source.shader_type != ShaderType::WavefrontMtl;
    let ior = number(&pbr.specular_ior).filter(|_| is_physical).unwrap_or(usual.ior);
    let transmission = number(&pbr.transmission_factor).filter(|_| is_physical && source.features.transmission.enabled);
    let transmission = transmission.unwrap_or(0.0).clamp(0.0, 1.0);
    let surface = color(&pbr.base_color).unwrap_or(usual.color) * number(&pbr.base_factor).unwrap_or(1.0);
    let specular = match source.shader_type {
        ShaderType::FbxLambert => 0.0,
        // Blender writes half of its level, which is itself a half as a rule.
        ShaderType::BlenderPhong => number(&source.fbx.specular_factor).map_or(1.0, |factor| 4.0 * factor),
        _ => number(&pbr.specular_factor).filter(|_| is_physical).unwrap_or(1.0),
    };
    let opacity = opacity(source);
    Material {
        name: source.element.name.to_string(),
        color: surface.lerp(color(&pbr.transmission_color).unwrap_or(Vec3::ONE), transmission),
        opacity,
        alpha: if opacity < 0.999 { Alpha::Blend } else { Alpha::Opaque },
        roughness: roughness(source).unwrap_or(usual.roughness),
        metallic: number(&pbr.metalness).unwrap_or(0.0),
        specular: Vec3::splat(specular * Material::specular_of(ior)),
        transmission,
        ior,
        emissive: color(&pbr.emission_color).unwrap_or(Vec3::ZERO) * number(&pbr.emission_factor).unwrap_or(1.0),
        unlit: source.features.unlit.enabled,
        normal_strength: number(&source.fbx.bump_factor).filter(|_| !is_phong(source)).unwrap_or(1.0),
        ..usual
    }
}

fn maps_of(source: &ufbx::Material, editor: Editor) -> Vec<(MapKind, Channel, &ufbx::Texture)> {
    let (pbr, fbx) = (&source.pbr, &source.fbx);
    let [rough, metal] = [&pbr.roughness, &pbr.metalness].map(file_texture);
    let is_packed = rough.zip(metal).is_some_and(|(rough, metal)| *rough.filename == *metal.filename);
    let [green, blue] = if is_packed { [Channel::Green, Channel::Blue] } else { [Channel::Red; 2] };
    // Maya's own shaders have a transparency where the others have an opacity.
    let is_transparency = editor == Editor::Maya && is_phong(source);
    let coverage = if is_transparency { Channel::AlphaOrDarkness } else { Channel::AlphaOrLightness };
    let opacity = [&pbr.opacity, &fbx.transparency_color, &fbx.transparency_factor].into_iter().find_map(file_texture);
    let glass = file_texture(&pbr.transmission_factor).filter(|_| !is_phong(source));
    let maps = [
        (MapKind::Color, Channel::Color, file_texture(&pbr.base_color)),
        (MapKind::Emissive, Channel::Color, file_texture(&pbr.emission_color)),
        (MapKind::Normal, Channel::Vector, file_texture(&pbr.normal_map).or(file_texture(&fbx.bump))),
        (if is_phong(source) { MapKind::Glossiness } else { MapKind::Roughness }, green, rough),
        (MapKind::Glossiness, Channel::Red, file_texture(&pbr.glossiness).filter(|_| rough.is_none())),
        (MapKind::Metallic, blue, metal),
        (MapKind::Occlusion, Channel::Red, file_texture(&pbr.ambient_occlusion)),
        (MapKind::Opacity, coverage, opacity),
        (MapKind::Transmission, Channel::Red, glass),
    ];
    maps.into_iter().filter_map(|(kind, channel, texture)| Some((kind, channel, texture?))).collect()
}

/// In these editors a texture takes the place of a value, where ours multiplies it.
fn add_map(material: &mut Material, kind: MapKind, map: Map, source: &ufbx::Material) {
    match kind {
        MapKind::Color => material.color = Vec3::ONE,
        MapKind::Emissive => material.emissive = Vec3::splat(number(&source.pbr.emission_factor).unwrap_or(1.0)),
        MapKind::Roughness => material.roughness = 1.0,
        MapKind::Glossiness => material.roughness = 0.0,
        MapKind::Metallic => material.metallic = 1.0,
        MapKind::Transmission => material.transmission = 1.0,
        MapKind::Opacity => {
            material.opacity = 1.0;
            material.alpha = Alpha::Cutout(0.5);
        }
        _ => {}
    }
    material.maps.insert(kind, map);
}

/// FBX does not say whether a material uses a mesh's colours. One that has a colour or a texture of its own does not.
fn choose_vertex_colors(material: &mut Material, is_said: Option<bool>, editor: Editor) {
    let is_grey = material.color.max_element() - material.color.min_element() < 1e-3;
    let is_bare = is_grey && material.color.x >= DARKEST_DEFAULT && material.map(MapKind::Color).is_none();
    material.has_vertex_colors = is_said.unwrap_or(is_bare);
    let is_stale = is_said.is_some() || (editor == Editor::Blender && (material.color.x - BLENDERS_GREY).abs() < 1e-3);
    if material.has_vertex_colors && is_stale {
        material.color = Vec3::ONE;
    }
}

fn color(map: &MaterialMap) -> Option<Vec3> {
    let channels = xyz(map.value_vec4);
    map.has_value.then(|| if map.value_components < 3 { Vec3::splat(channels.x) } else { channels })
}

fn number(map: &MaterialMap) -> Option<f32> {
    color(map).map(|color| color.element_sum() / 3.0)
}

fn roughness(source: &ufbx::Material) -> Option<f32> {
    match source.shader_type {
        ShaderType::FbxLambert => None,
        // An MTL's shininess runs to 1000, where ufbx expects 100.
        ShaderType::WavefrontMtl if source.element.props.find_prop("Pr").is_none() => {
            number(&source.fbx.specular_exponent).map(|shininess| 1.0 - (shininess / 1000.0).sqrt())
        }
        _ => number(&source.pbr.roughness).or(number(&source.pbr.glossiness).map(|gloss| 1.0 - gloss)),
    }
}

fn opacity(source: &ufbx::Material) -> f32 {
    let written =
        |name| source.element.props.props.iter().find(|prop| &*prop.name == name).map(|prop| prop.value_vec4.x as f32);
    let from_transparency = || {
        let transparency =
            number(&source.fbx.transparency_factor).unwrap_or(1.0) * number(&source.fbx.transparency_color)?;
        // Some exporters write full transparency for every material, and mean none.
        (transparency < 0.999).then_some(1.0 - transparency)
    };
    match source.shader_type {
        ShaderType::WavefrontMtl => {
            number(&source.pbr.opacity).or(written("Tr").filter(|&clear| clear < 0.999).map(|clear| 1.0 - clear))
        }
        ShaderType::FbxLambert | ShaderType::FbxPhong | ShaderType::Unknown => {
            from_transparency().or(written("Opacity").filter(|&opacity| opacity > 0.0))
        }
        _ => number(&source.pbr.opacity).or(written("Opacity")),
    }
    .unwrap_or(1.0)
}

/// The image behind a map, looking through layers and shader nodes.
fn file_texture(map: &MaterialMap) -> Option<&ufbx::Texture> {
    map.texture.as_ref().filter(|_| map.texture_enabled)?.file_textures.first().map(|texture| &**texture)
}

fn import_texture(file: &str, texture: &ufbx::Texture, store: &mut Store) -> Option<usize> {
    let names = [&texture.relative_filename, &texture.filename, &texture.absolute_filename];
    let written = names.into_iter().map(|name| &**name).find(|name| !name.is_empty()).unwrap_or("");
    let wrap = [texture.wrap_u, texture.wrap_v]
        .map(|mode| if mode == ufbx::WrapMode::Repeat { Wrap::Repeat } else { Wrap::Clamp });
    if !texture.content.is_empty() {
        let index = if texture.has_file { texture.file_index } else { u32::MAX - texture.element.typed_id };
        store.texture_inside(file, index as usize, written, wrap, || Ok(texture.content.to_vec()))
    } else if written.is_empty() {
        None
    } else {
        store.texture_file(file, written, wrap)
    }
}

/// The file's transform is for UVs that start at the bottom, and ours start at the top.
fn uv_transform(texture: &ufbx::Texture, is_from_blender: bool) -> Affine2 {
    let option = |name| texture.element.props.find_prop(name).map(|prop| xyz(prop.value_vec4).xy());
    let (matrix, parts) = (affine(&texture.texture_to_uv), &texture.uv_transform);
    let written = match (texture.has_uv_transform, is_from_blender) {
        (true, false) => Affine2::from_cols(matrix.x_axis.xy(), matrix.y_axis.xy(), matrix.translation.xy()),
        // Blender writes the inverse of its scale and of its turn.
        (true, true) => {
            let turn_radians = 2.0 * parts.rotation.z.portable_atan2(parts.rotation.w) as f32;
            let scale = vec3(parts.scale).xy().recip();
            Affine2::from_scale_angle_translation(scale, -turn_radians, vec3(parts.translation).xy())
        }
        // An MTL's `-s` and `-o`.
        (false, _) => {
            let scale = option("s").map_or(Vec2::ONE, |scale| Vec2::select(scale.cmpeq(Vec2::ZERO), Vec2::ONE, scale));
            Affine2::from_scale_angle_translation(scale, 0.0, option("o").unwrap_or_default())
        }
    };
    let flip = Affine2::from_cols(Vec2::X, Vec2::NEG_Y, Vec2::Y);
    flip * written * flip
}

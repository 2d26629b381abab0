//! The materials of an FBX or MTL file, whichever shader the editor used.

use super::{affine, vec3, xyz};
use crate::import::Store;
use crate::model::{Alpha, Material, Wrap};
use aeolus_core::Portable;
use glam::{Affine2, Vec2, Vec3, Vec3Swizzles};
use ufbx::{MaterialMap, ShaderType};

pub(super) fn import(file: &str, source: &ufbx::Material, is_from_blender: bool, store: &mut Store) -> usize {
    let (pbr, defaults) = (&source.pbr, Material::default());
    let mut texture_of = |map: &MaterialMap| file_texture(map).and_then(|texture| import_texture(file, texture, store));
    let texture = texture_of(&pbr.base_color);
    let emissive_texture = texture_of(&pbr.emission_color);
    let normal_texture = texture_of(&pbr.normal_map);

    // In these editors a texture replaces the colour, where ours multiplies it.
    let plain_color = color(&pbr.base_color).unwrap_or(defaults.color) * number(&pbr.base_factor).unwrap_or(1.0);
    let emission =
        if emissive_texture.is_some() { Vec3::ONE } else { color(&pbr.emission_color).unwrap_or(Vec3::ZERO) };
    let opacity = opacity(source);
    let opacity_maps = [&pbr.opacity, &source.fbx.transparency_color, &source.fbx.transparency_factor];
    let has_holes = opacity_maps.iter().any(|map| map.texture.is_some());
    let without_blending = if has_holes { Alpha::Cutout(0.5) } else { Alpha::Opaque };
    let material = Material {
        name: source.element.name.to_string(),
        color: if texture.is_some() { Vec3::ONE } else { plain_color },
        opacity,
        alpha: if opacity < 0.999 { Alpha::Blend } else { without_blending },
        roughness: roughness(source).unwrap_or(defaults.roughness),
        metallic: number(&pbr.metalness).unwrap_or(0.0),
        emissive: emission * number(&pbr.emission_factor).unwrap_or(1.0),
        unlit: source.features.unlit.enabled,
        texture,
        normal_texture,
        emissive_texture,
        uv_transform: file_texture(&pbr.base_color).map_or(Affine2::IDENTITY, |it| uv_transform(it, is_from_blender)),
        ..defaults
    };
    store.add_material(material)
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
        _ => {
            // Glass has no tint of its own to hide behind, so some of it is kept.
            let transmission = number(&source.pbr.transmission_factor).filter(|_| source.features.transmission.enabled);
            let through_glass = 1.0 - 0.8 * transmission.unwrap_or(0.0);
            Some(number(&source.pbr.opacity).or(written("Opacity")).unwrap_or(1.0) * through_glass)
        }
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
    Some(flip * written * flip).filter(Affine2::is_finite).unwrap_or(Affine2::IDENTITY)
}

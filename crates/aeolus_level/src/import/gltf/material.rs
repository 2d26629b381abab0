//! The materials and images of a glTF file.

use super::{accessor, data_uri};
use crate::import::Store;
use crate::model::{Alpha, Material, Wrap};
use glam::{Affine2, Vec3};
use gltf::material::AlphaMode;
use gltf::texture::WrappingMode;

pub(super) fn import(
    file: &str,
    source: &gltf::Material,
    document: &gltf::Document,
    buffers: &[Vec<u8>],
    store: &mut Store,
) -> usize {
    let pbr = source.pbr_metallic_roughness();
    let mut texture_of = |texture: Option<gltf::Texture>| import_texture(file, &texture?, document, buffers, store);
    let [red, green, blue, opacity] = pbr.base_color_factor();
    // Quantised coordinates are right only with it, whichever map has it.
    let maps = [pbr.base_color_texture(), source.emissive_texture(), pbr.metallic_roughness_texture()];
    let uv_transform = maps.iter().flatten().next().and_then(|info| info.texture_transform());
    let mut material = Material {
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
        emissive: Vec3::from(source.emissive_factor()) * source.emissive_strength().unwrap_or(1.0),
        unlit: source.unlit(),
        texture: texture_of(pbr.base_color_texture().map(|info| info.texture())),
        normal_texture: texture_of(source.normal_texture().map(|info| info.texture())),
        emissive_texture: texture_of(source.emissive_texture().map(|info| info.texture())),
        metal_rough_texture: texture_of(pbr.metallic_roughness_texture().map(|info| info.texture())),
        uv_transform: uv_transform.map_or(Affine2::IDENTITY, |uv| {
            Affine2::from_scale_angle_translation(uv.scale().into(), -uv.rotation(), uv.offset().into())
        }),
    };
    // The older way to describe a surface, which many downloaded models still use.
    if let Some(old) = source.extension_value("KHR_materials_pbrSpecularGlossiness") {
        let number = |value: &serde_json::Value| value.as_f64().unwrap_or(1.0) as f32;
        let [red, green, blue, opacity] = [0, 1, 2, 3].map(|index| number(&old["diffuseFactor"][index]));
        material.color = Vec3::new(red, green, blue);
        material.opacity = opacity;
        material.metallic = 0.0;
        material.roughness = 1.0 - number(&old["glossinessFactor"]);
        let diffuse = old["diffuseTexture"]["index"].as_u64().and_then(|index| document.textures().nth(index as usize));
        material.texture = texture_of(diffuse);
    }
    store.add_material(material)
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

//! What a designer's settings do to a material, whether they are in a material file or on the material in the editor.

use super::Store;
use crate::base::{Problem, Properties, excerpt};
use crate::model::{Alpha, Channel, Map, MapKind, Material, Wrap};
use crate::schema::{self, Place, Unknown};
use glam::{Vec2, Vec3};

const TEXTURES: [(&str, MapKind, Channel); 4] = [
    ("texture", MapKind::Color, Channel::Color),
    ("normal_texture", MapKind::Normal, Channel::Vector),
    ("occlusion_texture", MapKind::Occlusion, Channel::Red),
    ("lightmap", MapKind::Lightmap, Channel::Color),
];
const USUAL_LIGHTMAP_UV_SET: u8 = 1;

/// Stores an imported material, with what its custom properties say.
pub(super) fn finish(file: &str, mut material: Material, custom: &Properties, store: &mut Store) -> usize {
    let place = Place { file, object: Some(&material.name) };
    let checked = schema::check(custom, &[schema::SURFACE], Unknown::Keep, place, &mut store.problems);
    let mut settings = Properties::default();
    for (name, value) in checked.iter().filter(|(name, _)| schema::find(&[schema::SURFACE], name).is_some()) {
        settings.set(name, value.clone());
    }
    apply(file, &settings, &mut material, store);
    let drawn = material.uv_sets();
    if material.maps.values().any(|map| !drawn.contains(&map.uv_set)) {
        let fault = format!("the material `{}` goes by over two UV sets", excerpt(&material.name));
        store.problems.add(Problem::warning(file, format!("{fault}, so some maps are misplaced; make do with two")));
    }
    store.add_material(material)
}

/// `settings` are checked, and name their textures from `file`.
pub(crate) fn apply(file: &str, settings: &Properties, material: &mut Material, store: &mut Store) {
    apply_textures(file, settings, material, store);
    let scale =
        settings.number("ior").map_or(1.0, |ior| Material::specular_of(ior) / Material::specular_of(material.ior));
    material.specular *= if scale.is_finite() { scale } else { 1.0 };
    for (name, field) in [
        ("roughness", &mut material.roughness),
        ("metallic", &mut material.metallic),
        ("opacity", &mut material.opacity),
        ("transmission", &mut material.transmission),
        ("ior", &mut material.ior),
        ("glass_thickness", &mut material.thickness_m),
        ("normal_strength", &mut material.normal_strength),
        ("lightmap_strength", &mut material.lightmap_strength),
    ] {
        *field = settings.number(name).unwrap_or(*field);
    }
    if settings.number("opacity").is_some_and(|opacity| opacity < 1.0) {
        material.alpha = Alpha::Blend;
    }
    material.color = settings.color("color").unwrap_or(material.color);
    material.unlit = settings.flag("unlit").unwrap_or(material.unlit);
    material.has_vertex_colors = settings.flag("vertex_colors").unwrap_or(material.has_vertex_colors);
    material.tiling *= settings.number("tiling").unwrap_or(1.0);
    // Our UVs run down the picture.
    let ([across, up], own) = (["scroll_u", "scroll_v"].map(|name| settings.number(name)), material.scroll_per_s);
    material.scroll_per_s = Vec2::new(across.unwrap_or(own.x), up.map_or(own.y, |up| -up));
    material.footsteps = settings.text("footsteps").map(str::to_owned).or(material.footsteps.take());
    let (glow, strength) = split_emissive(material.emissive);
    if settings.get("emissive").or(settings.get("emissive_strength")).is_some() {
        material.emissive =
            settings.color("emissive").unwrap_or(glow) * settings.number("emissive_strength").unwrap_or(strength);
    }
}

fn apply_textures(file: &str, settings: &Properties, material: &mut Material, store: &mut Store) {
    for (name, kind, channel) in TEXTURES {
        let old = material.map(kind).copied();
        match settings.text(name) {
            Some(none) if none.eq_ignore_ascii_case("none") => _ = material.maps.remove(&kind),
            // The name of an embedded texture is no file, and leaves things as they are.
            Some(written) if old.is_none_or(|map| store.textures[map.texture].name != written) => {
                let Some(texture) = store.texture_file(file, written, [Wrap::Repeat; 2]) else { continue };
                let like = match kind {
                    MapKind::Lightmap => Some(Map { uv_set: USUAL_LIGHTMAP_UV_SET, ..Map::new(texture, channel) }),
                    _ => material.map(MapKind::Color).copied(),
                };
                let map = old.or(like).map_or(Map::new(texture, channel), |like| Map { texture, channel, ..like });
                material.maps.insert(kind, map);
                if kind == MapKind::Color {
                    material.color = Vec3::ONE;
                }
            }
            _ => {}
        }
    }
    for (&kind, map) in &mut material.maps {
        if kind == MapKind::Lightmap {
            map.uv_set = settings.number("lightmap_uv").map_or(map.uv_set, |set| set as u8 - 1);
        } else if let Some(filter) = settings.text("filter") {
            map.is_nearest = filter == "nearest";
        }
    }
}

/// Into a colour and a strength of at least 1.
pub(crate) fn split_emissive(emissive: Vec3) -> (Vec3, f32) {
    let strength = emissive.max_element().max(1.0);
    (emissive / strength, strength)
}

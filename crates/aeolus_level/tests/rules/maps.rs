//! What each format says of a material's maps.

use crate::limits::edited;
use crate::materials::png;
use crate::*;
use aeolus_level::{Alpha, Channel, MapKind, Material};
use aeolus_testing::Scene;
use glam::{Vec2, Vec3};
use serde_json::{Value, json};

/// Its texture 0 is smooth, and 1 is the same image with nearest filtering.
fn with_material(material: Value, xml: &str) -> Level {
    let gltf = edited(&Scene::yard().painted(material), |it| {
        (it["images"], it["samplers"]) = (json!([{"uri": "a.png"}]), json!([{"magFilter": 9728}]));
        it["textures"] = json!([{"source": 0}, {"source": 0, "sampler": 0}]);
    });
    load([("a.gltf", gltf.into()), ("a.png", png()), ("baked.png", png()), ("a.material.xml", xml.into())])
}

fn floors(level: &Level) -> &Material {
    &level.materials[object(level, "Floor").parts[0].materials[0]]
}

#[test]
fn each_gltf_texture_has_its_own_filter_uv_set_and_transform() {
    let moved = json!({"KHR_texture_transform": {"scale": [2, 3], "offset": [0.5, 0], "texCoord": 1}});
    let material = json!({
        "pbrMetallicRoughness": {"baseColorTexture": {"index": 1}, "metallicRoughnessTexture": {"index": 0}},
        "normalTexture": {"index": 0, "scale": 0.25, "extensions": moved},
        "occlusionTexture": {"index": 0, "texCoord": 1, "strength": 0.5},
    });
    let level = with_material(material, "");
    assert_problems(&level.problems, &[]);
    let (material, maps) = (floors(&level), &floors(&level).maps);
    assert!(maps[&MapKind::Color].is_nearest && !maps[&MapKind::Normal].is_nearest && level.textures.len() == 1);
    assert_eq!([MapKind::Color, MapKind::Normal, MapKind::Occlusion].map(|kind| maps[&kind].uv_set), [0, 1, 1]);
    let corners = [MapKind::Color, MapKind::Normal].map(|kind| maps[&kind].uv_transform.transform_point2(Vec2::ONE));
    assert_eq!(corners, [Vec2::ONE, Vec2::new(2.5, 3.0)]);
    assert_eq!(
        [MapKind::Roughness, MapKind::Metallic].map(|kind| maps[&kind].channel),
        [Channel::Green, Channel::Blue]
    );
    assert_eq!((material.normal_strength, material.occlusion_strength), (0.25, 0.5));
}

#[test]
fn a_third_uv_set_is_a_warning() {
    let [color, normal, glow] = [0, 1, 2].map(|set| json!({"index": 0, "texCoord": set}));
    let material =
        json!({"pbrMetallicRoughness": {"baseColorTexture": color}, "normalTexture": normal, "emissiveTexture": glow});
    assert_problems(&with_material(material, "").problems, &["goes by over two UV sets"]);
}

#[test]
fn glass_and_the_older_kind_of_surface_are_read() {
    let glass = json!({
        "KHR_materials_transmission": {"transmissionFactor": 0.9},
        "KHR_materials_ior": {"ior": 2},
        "KHR_materials_volume": {"thicknessFactor": 0.2, "attenuationDistance": 0.1, "attenuationColor": [1, 0.5, 1]},
    });
    let level = with_material(json!({"extensions": glass}), "");
    let it = floors(&level);
    assert_eq!((it.transmission, it.ior, it.thickness_m, it.color.y), (0.9, 2.0, 0.2, 0.25));
    assert!((it.specular.x - 1.0 / 9.0).abs() < 1e-6 && !it.is_opaque());

    let old =
        json!({"specularGlossinessTexture": {"index": 0}, "specularFactor": [1, 0.5, 0], "glossinessFactor": 0.75});
    let level = with_material(json!({"extensions": {"KHR_materials_pbrSpecularGlossiness": old}}), "");
    let it = floors(&level);
    assert_eq!((it.specular, it.roughness, it.metallic), (Vec3::new(1.0, 0.5, 0.0), 0.25, 0.0));
    assert_eq!(
        [MapKind::Glossiness, MapKind::Specular].map(|kind| it.maps[&kind].channel),
        [Channel::Alpha, Channel::Color]
    );
}

#[test]
fn a_material_takes_settings_from_the_editor_and_then_from_its_file() {
    let extras =
        json!({"lightmap": "baked.png", "scroll_u": 0.5, "scroll_v": 1, "footsteps": "wod", "color": "a tool's own"});
    let level = with_material(json!({"extras": extras}), "<scroll_v>2</scroll_v><lightmap_uv>3</lightmap_uv>");
    assert_problems(&level.problems, &["`footsteps` of the material `Material0` name no sound; write one of wood"]);
    let it = floors(&level);
    assert_eq!((it.scroll_per_s, it.maps[&MapKind::Lightmap].uv_set, it.color), (Vec2::new(0.5, -2.0), 2, Vec3::ONE));
}

#[test]
fn an_mtl_has_roughness_metal_and_opacity_maps() {
    let obj = "mtllib a.mtl\no Floor\nusemtl Leaf\nv 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3\n";
    let mtl = "newmtl Leaf\nPr 0.2\nPm 0\nmap_Pr r.png\nmap_Pm m.png\nmap_d o.png\n";
    let level =
        load([("a.obj", obj.into()), ("a.mtl", mtl.into()), ("r.png", png()), ("m.png", png()), ("o.png", png())]);
    let it = floors(&level);
    let files = [MapKind::Roughness, MapKind::Metallic, MapKind::Opacity]
        .map(|kind| &level.textures[it.maps[&kind].texture].name);
    assert_eq!(files, ["r.png", "m.png", "o.png"]);
    assert_eq!((it.roughness, it.metallic, it.alpha), (1.0, 1.0, Alpha::Cutout(0.5)));
}

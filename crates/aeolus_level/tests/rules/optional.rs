//! What the formats allow, and the libraries that read them do not expect.

use crate::limits::edited;
use crate::*;
use aeolus_level::{MapKind, Wrap};
use aeolus_testing::Scene;
use glam::{Vec2, Vec3};
use serde_json::{Value, json};

#[test]
fn a_gltf_may_leave_out_what_the_format_lets_it() {
    let edits: [fn(&mut Value); 5] = [
        |it| (it["nodes"][0]["mesh"], it["accessors"][0]["componentType"]) = (json!(0.0), json!(5126.0)),
        |it| it["scenes"].as_array_mut().unwrap().push(json!({"name": "Empty"})),
        |it| {
            let channel = json!({"sampler": 0, "target": {"path": "pointer"}});
            it["animations"] = json!([{"samplers": [{"input": 0, "output": 0}], "channels": [channel]}]);
        },
        |it| it["meshes"][0]["primitives"].as_array_mut().unwrap().push(json!({"attributes": {}})),
        |it| {
            it["cameras"] =
                json!([{"type": "perspective", "orthographic": {"xmag": 1, "ymag": 1, "znear": 1, "zfar": 2}}]);
            it["nodes"][0]["camera"] = json!(0);
        },
    ];
    for edit in edits {
        let level = load([("a.gltf", edited(&Scene::yard(), edit))]);
        assert!(level.problems.is_empty() && level.triangle_count() == 12, "{:?}", level.problems);
    }
}

#[test]
fn a_specular_glossiness_material_keeps_its_colour() {
    let gltf = edited(&Scene::yard(), |it| {
        let old = json!({"diffuseFactor": [1, 0, 0, 1], "glossinessFactor": 0.25});
        it["materials"] = json!([{"extensions": {"KHR_materials_pbrSpecularGlossiness": old}}]);
        it["meshes"][0]["primitives"][0]["material"] = json!(0);
    });
    let level = load([("a.gltf", gltf)]);
    let material = &level.materials[object(&level, "Floor").parts[0].materials[0]];
    assert_eq!((material.color, material.metallic, material.roughness), (Vec3::X, 0.0, 0.75));
}

#[test]
fn an_mtl_tiles_its_texture() {
    let obj = "mtllib a.mtl\no Floor\nusemtl Tiles\nv 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3\n";
    let mtl = "newmtl Tiles\nmap_Kd -s 4 2 1 -o 0.5 0 0 tiles.png\n";
    let level = load([("a.obj", obj.into()), ("a.mtl", mtl.into()), ("tiles.png", crate::materials::png())]);
    let tiling = level.materials[object(&level, "Floor").parts[0].materials[0]].maps[&MapKind::Color].uv_transform;
    assert_eq!(tiling.transform_point2(Vec2::ONE), Vec2::new(4.5, 1.0));
}

#[test]
#[cfg(unix)]
fn links_lead_nowhere_outside_the_game() {
    let folder = tempfile::tempdir().unwrap();
    let (game, outside) = (folder.path().join("game"), folder.path().join("outside"));
    aeolus_testing::write_files(
        &outside,
        [("secret.xml", "<level fog='7'/>".to_owned()), ("a.gltf", Scene::yard().gltf())],
    );
    aeolus_testing::write_files(
        &game,
        [("levels/a.gltf", Scene::yard().gltf()), ("resources/kept.lua", String::new())],
    );
    let links =
        [(outside.clone(), "materials"), (outside.join("secret.xml"), "b.xml"), ("kept.lua".into(), "alias.lua")];
    links.into_iter().for_each(|(to, name)| std::os::unix::fs::symlink(to, game.join("resources").join(name)).unwrap());
    let mut options = LoadOptions::default();
    options.write_material_files = true;
    let level = Game::open(&game).unwrap().load_first_level(&options).unwrap();
    let mut blamed: Vec<&str> =
        level.problems.iter().filter(|it| it.message.contains("a link")).map(|it| &*it.file).collect();
    blamed.dedup();
    assert_eq!(blamed, ["resources/b.xml", "resources/materials"]);
    assert!(level.scripts.iter().any(|it| it.file.ends_with("alias.lua")) && outside.read_dir().unwrap().count() == 2);

    std::os::unix::fs::symlink(outside.join("a.gltf"), folder.path().join("named.gltf")).unwrap();
    assert!(Game::open(&folder.path().join("named.gltf")).unwrap().load_first_level(&LoadOptions::default()).is_ok());
}

/// A yard whose floor has a texture one pixel high.
pub fn textured(width_pixels: u16, sampler: Value) -> [(&'static str, Vec<u8>); 2] {
    let gltf = edited(&Scene::yard(), |it| {
        (it["images"], it["samplers"]) = (json!([{"uri": "a.tga"}]), json!([sampler]));
        it["textures"] = json!([{"source": 0, "sampler": 0}]);
        it["materials"] = json!([{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]);
        it["meshes"][0]["primitives"][0]["material"] = json!(0);
    });
    let pixels = vec![0; 3 * usize::from(width_pixels)];
    let tga = [&[0, 0, 2][..], &[0; 9], &width_pixels.to_le_bytes(), &[1, 0, 24, 0], &pixels].concat();
    [("a.gltf", gltf.into()), ("a.tga", tga)]
}

#[test]
fn a_texture_wraps_each_way_as_the_file_says() {
    let level = load(textured(2, json!({"wrapS": 33648, "wrapT": 33071})));
    assert_eq!(level.textures[0].wrap, [Wrap::Mirror, Wrap::Clamp]);
}

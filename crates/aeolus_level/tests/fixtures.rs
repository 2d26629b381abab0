//! Real exports from Maya, 3ds Max and Blender, against figures from other readers.

use aeolus_level::{Game, Level, LoadOptions, MapKind, MemorySource};
use aeolus_testing::fixture;
use glam::Vec3;
use serde_json::{Value, json};

fn load(path: &str) -> Level {
    let mut options = LoadOptions::default();
    options.decode_textures = true;
    let level = Game::open(&fixture(path)).unwrap().load_first_level(&options).unwrap();
    assert!(!level.has_errors(), "{path}: {:?}", level.problems);
    level
}

fn expected(path: &str) -> Value {
    let answers: Value = serde_json::from_slice(&std::fs::read(fixture(path)).unwrap()).unwrap();
    assert!(answers != json!({}) && answers != json!([]), "{path} expects nothing");
    answers
}

#[track_caller]
fn assert_near(actual: &[Vec3], expected: &Value, context: &str) {
    let numbers = serde_json::from_value::<Vec<[f32; 3]>>(expected.clone())
        .or_else(|_| serde_json::from_value(expected.clone()).map(|one| vec![one]));
    let expected: Vec<Vec3> = numbers.unwrap_or_default().into_iter().map(Vec3::from).collect();
    let is_near = |(a, b): (&Vec3, &Vec3)| a.abs_diff_eq(*b, 1e-4 + 1e-7 * b.abs().max_element());
    assert!(
        actual.len() == expected.len() && actual.iter().zip(&expected).all(is_near),
        "{context}: {actual:?}, expected {expected:?}"
    );
}

#[test]
#[ignore = "needs AEOLUS_FIXTURES"]
fn every_file_has_its_triangles_and_bounds() {
    for (path, figures) in expected("expected.json").as_object().unwrap() {
        let level = load(path);
        assert_eq!(figures["triangles"], level.triangle_count(), "{path}");
        assert_near(level.bounds().as_ref().map_or(&[], |corners| corners), &figures["bounds"], path);
    }
    assert!(load("rigged/AnimationLibrary_Godot_Standard.gltf").triangle_count() > 1000);
}

#[test]
#[ignore = "needs AEOLUS_FIXTURES"]
fn the_four_yards_agree_with_blender() {
    for file in ["yard.glb", "yard.fbx", "yard_units.fbx", "yard_z_up.fbx"] {
        let level = load(&format!("blender/{file}"));
        for answer in expected("blender/yard.expected.json").as_array().unwrap() {
            let object = level.objects.iter().find(|object| answer["name"] == *object.name).unwrap();
            for (key, value) in answer.as_object().unwrap() {
                let context = format!("{file}, {}, {key}", object.name);
                match &**key {
                    "bounds" => assert_near(&level.bounds_of(object).unwrap(), value, &context),
                    "position" => assert_near(&[object.position()], value, &context),
                    "facing" => assert_near(&[object.facing()], value, &context),
                    _ => {
                        let plain = json!({"name": object.name, "kind": object.kind, "id": object.id, "body": object.body, "mass": object.mass_kg});
                        assert_eq!(&plain[key], value, "{context}");
                    }
                }
            }
        }
    }
}

#[test]
#[ignore = "needs AEOLUS_FIXTURES"]
fn the_four_exports_of_a_prop_have_the_same_surface_and_texture() {
    for prop in ["Barrel_A", "Primitive_Stairs", "Wall_Doorway"] {
        // Each corner's place and its texture coordinates.
        let corners = |path: String| {
            let level = load(&path);
            assert_eq!(level.textures.len(), 1, "{path}");
            let part = level.objects.iter().flat_map(|object| &object.parts).next().unwrap();
            let mesh = &level.meshes[part.mesh];
            assert!(!mesh.uvs.is_empty() && mesh.uvs.len() == mesh.positions.len(), "{path}");
            let positions = mesh.positions.iter().map(|&at| part.transform.transform_point3(at));
            positions.zip(mesh.uvs.clone()).collect::<Vec<_>>()
        };
        let reference = corners(format!("props/gltf/{prop}.gltf"));
        for path in
            [format!("props/fbx/{prop}.fbx"), format!("props/fbx_unity/{prop}.fbx"), format!("props/obj/{prop}.obj")]
        {
            for (at, uv) in corners(path.clone()) {
                assert!(
                    reference.iter().any(|known| known.0.abs_diff_eq(at, 1e-4) && known.1.abs_diff_eq(uv, 1e-4)),
                    "{path}: {at} {uv}"
                );
            }
        }
    }
}

#[test]
#[ignore = "needs AEOLUS_FIXTURES"]
fn an_fbx_has_roughness_metal_and_opacity_maps() {
    let level = load("fbx/blender_293_embedded_textures_7400_binary.fbx");
    let material = level.materials.last().unwrap();
    for (kind, file) in
        [(MapKind::Roughness, "roughness"), (MapKind::Metallic, "metallic"), (MapKind::Opacity, "weight")]
    {
        assert!(level.textures[material.maps[&kind].texture].name.contains(file), "{kind:?}: {:?}", material.maps);
    }
    assert!(!material.is_opaque() && material.roughness == 1.0 && material.metallic == 1.0);
}

#[test]
#[ignore = "needs AEOLUS_FIXTURES"]
fn textures_properties_and_curves_come_through() {
    for path in [
        "fbx/blender_293_embedded_textures_7400_binary.fbx",
        "fbx/maya_textured_cube_7500_binary.fbx",
        "town/town_model.gltf",
    ] {
        let level = load(path);
        assert!(
            level.materials.iter().any(|material| material
                .map(MapKind::Color)
                .is_some_and(|map| level.textures[map.texture].pixels.is_some())),
            "{path}"
        );
    }
    let properties = &load("fbx/maya_user_props_7700_binary.fbx").objects[0].properties;
    assert_eq!((properties.flag("user_bool"), properties.text("user_string")), (Some(true), Some("Hello")));
    for path in ["fbx/max_curve_line_7500_binary.fbx", "fbx/maya_nurbs_curve_form_7700_binary.fbx"] {
        assert!(load(path).objects.iter().any(|object| object.curve.len() > 4), "{path}");
    }
    assert!(load("fbx/blender_suzanne_multimaterial_7400_binary.fbx").objects[0].parts[0].materials.len() > 3);
}

#[test]
#[ignore = "needs AEOLUS_FIXTURES"]
fn a_cut_off_maya_file_is_an_error_or_has_lost_nothing() {
    for path in
        ["fbx/maya_cube_6100_ascii.fbx", "fbx/maya_parented_cubes_7500_ascii.fbx", "fbx/maya_cube_6100_binary.fbx"]
    {
        let (bytes, whole) = (std::fs::read(fixture(path)).unwrap(), load(path));
        for length in (0..bytes.len()).step_by(7) {
            let game = Game::from_source(MemorySource::from_iter([("cut.fbx", &bytes[..length])]));
            if let Ok(level) = game.load_first_level(&LoadOptions::default()) {
                assert_eq!(
                    (level.bounds(), level.materials.len()),
                    (whole.bounds(), whole.materials.len()),
                    "{path} at {length}"
                );
            }
        }
    }
}

#[test]
#[ignore = "needs AEOLUS_FIXTURES"]
fn what_maya_shows_is_what_is_read() {
    // Three divisions make 64 quads of each face, and draw a cube's sides in to 0.84 of its width.
    let smoothed = load("fbx/maya_subsurf_3x_cube_7500_ascii.fbx");
    let [low, high] = smoothed.bounds().unwrap();
    assert!(smoothed.triangle_count() == 6 * 64 * 2 && ((high - low) * 100.0).abs_diff_eq(Vec3::splat(0.85), 0.02));

    let bytes = std::fs::read(fixture("fbx/maya_poses_7700_ascii.fbx")).unwrap();
    let options = ufbx::LoadOpts { evaluate_skinning: true, ..Default::default() };
    let scene = ufbx::load_memory(&bytes, options).unwrap();
    let skinned = scene.meshes.iter().flat_map(|mesh| mesh.skinned_position.values.iter());
    let points = skinned.map(|at| Vec3::new(at.x as f32, at.y as f32, at.z as f32) / 100.0);
    let bounds = points.fold([Vec3::MAX, Vec3::MIN], |[low, high], at| [low.min(at), high.max(at)]);
    assert_near(&load("fbx/maya_poses_7700_ascii.fbx").bounds().unwrap(), &json!(bounds), "as posed");

    let properties = &load("fbx/maya_user_props_7700_binary.fbx").objects[0].properties;
    assert_eq!(properties.text("user_enum"), Some("ValueB"));
    assert_eq!(load("levels/blender_340_line_point_0_obj.obj").triangle_count(), 2);
}

#[test]
#[ignore = "needs AEOLUS_FIXTURES"]
fn a_humanik_skeleton_has_no_unknown_kinds_as_a_level_or_as_a_model() {
    let skeleton = std::fs::read(fixture("rigged/maya_human_ik_7400_binary.fbx")).unwrap();
    let yard = aeolus_testing::Scene::yard().locator("Scenery_Man_0", [0.0; 3]).gltf();
    let files = [("levels/a.gltf", yard.into_bytes()), ("resources/Man.fbx", skeleton)];
    let placed = Game::from_source(MemorySource::from_iter(files)).load_first_level(&LoadOptions::default()).unwrap();
    for level in [placed, load("rigged/maya_human_ik_7400_binary.fbx")] {
        assert!(level.problems.iter().all(|problem| !problem.message.contains("kind")), "{:#?}", level.problems);
    }
}

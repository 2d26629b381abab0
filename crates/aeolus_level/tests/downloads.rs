//! What other programs compress, made by `tools/make_test_downloads.py`, reads as the plain file does.

use aeolus_level::{Game, Kind, Level, LoadOptions, MapKind, MemorySource, Object, Pixels, Problem};
use aeolus_testing::Scene;
use glam::Vec3;
use serde_json::{Value, json};

const COMPRESSED: [&str; 6] = [
    "blender_draco.glb",
    "transform_draco.glb",
    "gltfpack.glb",
    "gltfpack_khr.glb",
    "transform_meshopt.glb",
    "basisu.glb",
];
const PICTURES: [&str; 11] = [
    "quarters.png",
    "quarters.bmp",
    "quarters.tif",
    "quarters.gif",
    "quarters.exr",
    "quarters.hdr",
    "plain.dds",
    "dxt1.dds",
    "bc3.dds",
    "etc1s.ktx2",
    "uastc.ktx2",
];

fn read(file: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/downloads/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn try_load(files: &[(&str, &[u8])]) -> Result<Level, Vec<Problem>> {
    let mut options = LoadOptions::default();
    options.decode_textures = true;
    Game::from_source(MemorySource::from_iter(files.iter().copied())).load_first_level(&options)
}

fn load(file: &str) -> Level {
    try_load(&[(file, &read(file)), ("quarters.png", &read("quarters.png"))]).unwrap()
}

fn object<'a>(level: &'a Level, name: &str) -> &'a Object {
    level.objects.iter().find(|object| object.name == name).unwrap()
}

/// A GLB file with its JSON changed.
fn edited(file: &str, edit: impl FnOnce(&mut Value)) -> Vec<u8> {
    let bytes = read(file);
    let mut glb = gltf::Glb::from_slice(&bytes).unwrap();
    let mut json: Value = serde_json::from_slice(&glb.json).unwrap();
    edit(&mut json);
    glb.json = json.to_string().into_bytes().into();
    glb.to_vec().unwrap()
}

#[track_caller]
fn assert_quarters(pixels: &Pixels, file: &str) {
    let expected = [[220, 40, 40], [40, 200, 60], [30, 60, 210], [128, 128, 128]];
    for (index, color) in expected.into_iter().enumerate() {
        let at = 4 * ((3 + index / 2 * 8) * pixels.width as usize + 3 + index % 2 * 8);
        let found = &pixels.rgba[at..at + 4];
        assert!(found.iter().zip(color).all(|(a, b)| a.abs_diff(b) <= 12) && found[3] == 255, "{file}: {found:?}");
    }
}

#[test]
fn a_compressed_scene_has_the_same_shapes_names_and_texture() {
    let plain = load("plain.glb");
    // Each corner's place, normal and place in the texture.
    let corners = |level: &Level| {
        let part = &object(level, "Ball").parts[0];
        let (mesh, material) = (&level.meshes[part.mesh], &level.materials[part.materials[0]]);
        let corner = |index: usize| {
            let uv = material
                .map(MapKind::Color)
                .map_or(mesh.uvs[index], |map| map.uv_transform.transform_point2(mesh.uvs[index]));
            (part.transform.transform_point3(mesh.positions[index]), mesh.normals[index].normalize(), uv)
        };
        (0..mesh.positions.len()).map(corner).collect::<Vec<_>>()
    };
    for file in COMPRESSED {
        let level = load(file);
        assert_eq!((&level.problems, level.triangle_count()), (&plain.problems, plain.triangle_count()), "{file}");
        for name in ["Ball", "Piece_Door_0", "Balloon", "Pole"] {
            let [own, wanted] = [&level, &plain].map(|level| level.bounds_of(object(level, name)).unwrap());
            assert!(
                own[0].abs_diff_eq(wanted[0], 5e-3) && own[1].abs_diff_eq(wanted[1], 5e-3),
                "{file} {name} {own:?}"
            );
        }
        let wanted = corners(&plain);
        for (at, normal, uv) in corners(&level) {
            let is_same = |it: &(Vec3, Vec3, glam::Vec2)| {
                it.0.abs_diff_eq(at, 5e-3) && it.1.abs_diff_eq(normal, 0.03) && it.2.abs_diff_eq(uv, 2e-3)
            };
            assert!(wanted.iter().any(is_same), "{file}: {at} {normal} {uv}");
        }
        assert_eq!((object(&level, "UCX_Ball").kind, object(&level, "Ball").mass_kg), (Kind::Collision, Some(4.0)));
        assert_quarters(level.textures[0].pixels.as_ref().unwrap(), file);
    }
}

#[test]
fn a_skin_stands_as_it_was_posed_in_a_level_and_is_solid_so_as_a_resource() {
    let wanted: [[f32; 3]; 2] = serde_json::from_slice(&read("pole.json")).unwrap();
    let is_bent = |bounds: [Vec3; 2]| (0..2).all(|end| bounds[end].abs_diff_eq(wanted[end].into(), 2e-3));
    for file in ["plain.glb", "plain.fbx"] {
        let level = load(file);
        let bounds = level.bounds_of(object(&level, "Pole")).unwrap();
        assert!(is_bent(bounds), "{file}: {bounds:?}");

        let yard = Scene::yard().locator("Scenery_plain_0", [0.0; 3]).gltf();
        let level =
            try_load(&[("levels/a.gltf", yard.as_bytes()), (&format!("resources/{file}"), &read(file))]).unwrap();
        let shapes = object(&level, "Scenery_plain_0").collision.iter();
        let points =
            shapes.flat_map(|it| level.meshes[it.mesh].positions.iter().map(|&at| it.transform.transform_point3(at)));
        let of_pole = points.filter(|at| at.x < -3.0);
        let bounds = of_pole.fold([Vec3::MAX, Vec3::MIN], |[low, high], at| [low.min(at), high.max(at)]);
        assert!(is_bent(bounds), "{file}: {bounds:?}");
    }
}

#[test]
fn keyed_scale_is_a_clip() {
    for file in ["plain.glb", "plain.fbx", "gltfpack.glb"] {
        let level = load(file);
        let clip = &object(&level, "Balloon").clips[0];
        let [first, last] = [0.0, 1.0].map(|time_s| clip.scale_at(time_s));
        assert!(
            first.abs_diff_eq(Vec3::ONE, 0.01) && last.abs_diff_eq(Vec3::new(1.0, 3.0, 2.0), 0.01),
            "{file}: {last}"
        );
    }
}

#[test]
fn a_picture_is_the_same_in_every_format() {
    let yard = Scene::yard().gltf();
    for file in PICTURES {
        let level = try_load(&[("a.gltf", yard.as_bytes()), (file, &read(file))]).unwrap();
        assert_quarters(&level.read_image(file.split('.').next().unwrap()).unwrap(), file);
    }
}

#[test]
fn a_vrm_faces_ahead_in_either_version() {
    for (extension, x) in [("VRM", -4.0), ("VRMC_vrm", 4.0)] {
        let avatar = edited("plain.glb", |json| {
            json["extensionsUsed"] = json!([extension, "VRMC_springBone"]);
            json["extensions"] = json!({extension: {}});
        });
        let yard = Scene::yard().locator("Scenery_Avatar_0", [0.0; 3]).gltf();
        let level = try_load(&[("levels/a.gltf", yard.as_bytes()), ("resources/Avatar.vrm", &avatar)]).unwrap();
        let rig = object(&level, "Scenery_Avatar_0").rig.as_ref().unwrap();
        assert_eq!(level.problems, []);
        assert!((object(&level, "Piece_Door_0").position().x - x).abs() < 1e-5);
        assert!((rig.rest_matrix(rig.joint("Upper").unwrap()).translation.x + x).abs() < 1e-5);
    }
}

#[test]
fn what_is_not_read_is_named_with_a_fix() {
    let file = edited("plain.glb", |json| json["extensionsUsed"] = json!(["OMI_physics_body", "KHR_materials_ior"]));
    let problems = try_load(&[("a.glb", &file)]).unwrap().problems;
    assert!(problems.len() == 1 && problems[0].message.contains("`OMI_physics_body` is not read"), "{problems:?}");
    let file = edited("plain.glb", |json| json["extensionsRequired"] = json!(["EXT_new_compression"]));
    assert!(
        try_load(&[("a.glb", &file)]).unwrap_err()[0].message.contains("`EXT_new_compression`, which Aeolus lacks")
    );

    let yard = Scene::yard().locator("Sound_song_0", [0.0; 3]).gltf();
    let level = try_load(&[("a.gltf", yard.as_bytes()), ("song.m4a", b""), ("logo.psd", b"")]).unwrap();
    assert!(level.problems[0].message.contains("song.m4a is in a format that Aeolus does not read; save it as WAV"));
    assert!(level.missing_image("logo").unwrap().contains("logo.psd is in a format"));
}

#[test]
fn a_stream_that_is_cut_or_asks_for_too_much_is_refused() {
    let refusal = |file: Vec<u8>| try_load(&[("a.glb", &file)]).unwrap_err().remove(0).message;
    let with_meshopt = |field: &'static str, value: u64| {
        edited("gltfpack.glb", move |json| {
            let views = json["bufferViews"].as_array_mut().unwrap().iter_mut();
            views
                .filter_map(|view| view.get_mut("extensions"))
                .for_each(|it| it["EXT_meshopt_compression"][field] = json!(value));
        })
    };
    assert!(refusal(with_meshopt("byteLength", 9)).contains("compressed with meshopt"));
    assert!(refusal(with_meshopt("count", 1 << 40)).contains("over the limit of 1 GiB"));
    let cut_draco = edited("blender_draco.glb", |json| {
        let view = json["meshes"][0]["primitives"][0]["extensions"]["KHR_draco_mesh_compression"]["bufferView"].clone();
        json["bufferViews"][view.as_u64().unwrap() as usize]["byteLength"] = json!(60);
    });
    assert!(refusal(cut_draco).contains("compressed with Draco"));
}

#[test]
fn a_damaged_file_never_panics() {
    let rounds = if std::env::var_os("AEOLUS_SOAK").is_some() { 40_000 } else { 300 };
    let (mut random, yard) = (fastrand::Rng::with_seed(7), Scene::yard().gltf());
    let mut refusals = 0;
    for file in COMPRESSED.into_iter().chain(PICTURES) {
        let whole = read(file);
        let json_end = gltf::Glb::from_slice(&whole).map_or(0, |glb| 28 + glb.json.len());
        for _ in 0..rounds {
            let mut bytes = whole.clone();
            for _ in 0..random.usize(1..4) {
                bytes[random.usize(json_end..whole.len())] = [random.u8(..), 0, 255][random.usize(..3)];
            }
            refusals += usize::from(match json_end {
                0 => try_load(&[("a.gltf", yard.as_bytes()), (file, &bytes)]).unwrap().read_image(file).is_err(),
                _ => try_load(&[(file, &bytes)]).is_err(),
            });
        }
    }
    assert!(refusals > rounds, "{refusals}");
}

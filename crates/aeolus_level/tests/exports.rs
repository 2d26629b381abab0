//! One Blender scene, made by `tools/make_test_exports.py`, reads the same in every format and setting.

use aeolus_level::{Alpha, Game, Level, LightKind, LoadOptions, MemorySource, Object};
use glam::Vec3;
use std::path::PathBuf;

const SCENES: [&str; 6] =
    ["scene.glb", "scene.fbx", "scene_applied.fbx", "scene_z_up.fbx", "scene_x_forward.fbx", "scene_on_its_side.fbx"];

fn path(file: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/exports").join(file)
}

fn load(file: &str) -> Level {
    Game::open(&path(file)).unwrap().load_first_level(&LoadOptions::default()).unwrap()
}

fn object<'a>(level: &'a Level, name: &str) -> &'a Object {
    level.objects.iter().find(|object| object.name == name).unwrap()
}

#[track_caller]
fn assert_near(actual: Vec3, expected: [f32; 3], file: &str) {
    assert!(actual.abs_diff_eq(expected.into(), 2e-3), "{file}: {actual}, expected {expected:?}");
}

#[test]
fn locators_and_cameras_keep_their_place_facing_and_scale() {
    for file in SCENES {
        let level = load(file);
        assert_eq!(level.problems, [], "{file}");
        let player = object(&level, "Character_Player_0");
        assert_near(player.position(), [1.0, 0.0, -2.0], file);
        assert_near(player.transform.transform_vector3(Vec3::Z), [1.0, 0.0, 0.0], file);
        assert_near(player.transform.transform_vector3(Vec3::Y), [0.0, 1.0, 0.0], file);
        let [low, high] = level.bounds_of(object(&level, "Trigger_Gate_0")).unwrap();
        assert_near(low, [-3.0, 0.0, 5.5], file);
        assert_near(high, [3.0, 2.0, 6.5], file);
        let camera = object(&level, "Camera_West_0");
        assert_near(camera.facing(), [-1.0, 0.0, 0.0], file);
        assert_near(camera.rotation() * Vec3::Y, [0.0, 1.0, 0.0], file);
        assert_eq!(object(&level, "Steel").mass_kg, Some(7.5), "{file}: a property on the mesh");
    }
}

#[test]
fn lights_keep_their_aim_colour_and_strength() {
    for file in SCENES {
        let level = load(file);
        let (sun, spot) = (object(&level, "Sun"), object(&level, "Spot"));
        assert_near(sun.facing(), [0.0, -0.707, -0.707], file);
        assert_near(spot.facing(), [0.0, -1.0, 0.0], file);
        let (sun, spot) = (sun.light.unwrap(), spot.light.unwrap());
        assert_near(spot.color, [1.0, 0.5, 0.25], file);
        let LightKind::Spot { outer_radians, .. } = spot.kind else { panic!("{file}: {spot:?}") };
        assert_near(Vec3::new(sun.strength, spot.strength, outer_radians.to_degrees()), [4.0, 39.789, 30.0], file);
    }
}

#[test]
fn materials_keep_their_colour_transparency_glow_and_metal() {
    for file in SCENES.into_iter().chain(["scene.obj"]) {
        let level = load(file);
        let material = |name| &level.materials[object(&level, name).parts[0].materials[0]];
        let (glass, lava, steel) = (material("Glass"), material("Lava"), material("Steel"));
        assert_near(glass.color, [0.1, 0.4, 0.8], file);
        assert_eq!((glass.alpha, lava.alpha), (Alpha::Blend, Alpha::Opaque), "{file}");
        assert_near(Vec3::new(glass.opacity, glass.metallic, glass.emissive.length()), [0.25, 0.0, 0.0], file);
        assert_near(lava.emissive, [4.0, 2.0, 0.0], file);
        assert!((glass.roughness - 0.2).abs() < 0.15 && lava.roughness > 0.4, "{file}: {glass:?} {lava:?}");
        // MTL has no metal.
        assert_eq!(steel.metallic, if file == "scene.obj" { 0.0 } else { 1.0 }, "{file}");
    }
}

#[test]
fn a_cut_off_file_is_an_error_that_names_it_or_has_lost_nothing() {
    for file in ["scene.glb", "scene.fbx"] {
        let (bytes, whole) = (std::fs::read(path(file)).unwrap(), load(file));
        for length in (0..bytes.len()).step_by(37) {
            let game = Game::from_source(MemorySource::from_iter([(file, &bytes[..length])]));
            match game.load_first_level(&LoadOptions::default()) {
                Ok(level) => assert_eq!(
                    (level.objects.len(), &level.meshes),
                    (whole.objects.len(), &whole.meshes),
                    "{file} at {length}"
                ),
                Err(problems) => assert!(problems[0].is_error() && problems[0].file == file, "{problems:?}"),
            }
        }
    }
}

#[test]
fn a_file_with_damaged_bytes_never_panics() {
    let mut random = fastrand::Rng::with_seed(11);
    for file in ["scene.glb", "scene.fbx", "scene.obj"] {
        let whole = std::fs::read(path(file)).unwrap();
        let mut refused = 0;
        for _ in 0..1500 {
            let mut bytes = whole.clone();
            // Digits keep text formats parsing, and so reach the checks behind the parser.
            let at = random.usize(..bytes.len());
            let at = (at..bytes.len()).find(|&at| bytes[at].is_ascii_digit()).filter(|_| random.bool()).unwrap_or(at);
            bytes[at] = if random.bool() { random.u8(b'0'..=b'9') } else { random.u8(..) };
            let game = Game::from_source(MemorySource::from_iter([(file, bytes)]));
            refused += usize::from(game.load_first_level(&LoadOptions::default()).is_err());
        }
        assert!(refused > 0, "{file}");
    }
}

#[test]
fn each_object_gets_its_own_keyframes() {
    for file in SCENES {
        let level = load(file);
        assert!(object(&level, "Steel").clips.is_empty(), "{file}");
        let at = |name: &str, time_s: f32| {
            let object = object(&level, name);
            assert!(
                object.body == aeolus_level::BodyKind::Kinematic && (object.clips[0].seconds - 2.0).abs() < 1e-3,
                "{file}: {name}"
            );
            object.clips[0].pose_at(object.transform, time_s)
        };
        assert_near(at("Lift", 0.0).position, [6.0, 0.5, 0.0], file);
        assert_near(at("Lift", 1.0).position, [6.0, 1.5, 0.0], file);
        assert_near(at("Turntable", 2.0).position, [8.0, 0.5, 0.0], file);
        assert_near(at("Turntable", 2.0).rotation * Vec3::Z, [1.0, 0.0, 0.0], file);
    }
}

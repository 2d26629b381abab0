//! Lights, skies and atmospheres.

use crate::limits::edited;
use crate::*;
use aeolus_level::{Kind, LightKind, ViewTransform};
use aeolus_testing::Scene;
use glam::{Vec2, Vec3};
use serde_json::json;
use std::f32::consts::PI;

fn strength_from(exporter: &str, kind: &str, intensity: f32) -> f32 {
    let scene = Scene::yard().light("Lamp", [0.0; 3], json!({"type": kind, "intensity": intensity}));
    let level = load([("a.gltf", edited(&scene, |it| it["asset"]["generator"] = json!(exporter)))]);
    object(&level, "Lamp").light.unwrap().strength
}

#[test]
fn a_light_is_as_strong_as_in_its_editor_however_faint_it_is() {
    const BLENDER: &str = "Khronos glTF Blender I/O v4.2.57";
    for (exporter, kind, intensity, strength) in [
        (BLENDER, "directional", 0.05 * 683.0, 0.05),
        (BLENDER, "directional", 0.0123456 * 683.0, 0.0123456),
        (BLENDER, "point", 0.5 * 683.0 / (4.0 * PI), 0.5 / (4.0 * PI)),
        // Its unitless and its raw lighting mode.
        (BLENDER, "directional", 3.0, 3.0),
        (BLENDER, "point", 1000.0 / (4.0 * PI), 1000.0 / (4.0 * PI)),
        (BLENDER, "point", 1000.0, 1000.0 / (4.0 * PI)),
        ("", "directional", 30.0, 30.0 / 683.0),
        ("Godot Engine v4.3", "directional", 1.0, 1.0),
        ("Godot Engine v4.3", "directional", 2049.0, 3.0),
    ] {
        let found = strength_from(exporter, kind, intensity);
        assert!((found / strength - 1.0).abs() < 1e-4, "{exporter} {kind} {intensity}: {found}");
    }
}

#[test]
fn a_lights_properties_come_from_the_file_the_editor_and_xml() {
    let scene = (Scene::yard().light("Near", [0.0; 3], json!({"type": "point", "intensity": 6830, "range": 4})))
        .lamp("Panel", [0.0; 3], 9.0)
        .with(json!({"width": 2, "height": "0,5 m", "shadows": false, "flicker": 7}))
        .lamp("Torch", [0.0; 3], 9.0);
    let level = load([("a.gltf", scene.gltf()), ("a.xml", "<light Name='Torch' flicker='0.3' color='red'/>".into())]);
    assert_problems(&level.problems, &["`flicker` is `7`, which is out of range"]);
    let [near, panel, torch] = ["Near", "Panel", "Torch"].map(|name| object(&level, name).light.unwrap());
    assert!(near.range_m() == 4.0 && near.is_baked && (torch.range_m() - 30.0).abs() < 0.1);
    assert!(panel.kind == LightKind::Area { size_m: Vec2::new(2.0, 0.5) } && !panel.has_shadows);
    assert!(torch.flicker == 0.3 && torch.color == Vec3::X && !torch.is_baked);
}

#[test]
fn check_says_which_lights_are_cut_back_or_cannot_be_seen() {
    let many = (0..1000).fold(Scene::yard(), |scene, index| scene.lamp(&format!("Lamp{index}"), [0.0; 3], 1.0));
    let many = (0..5).fold(many, |scene, _| scene.light("Sun", [0.0; 3], json!({"type": "directional"})));
    assert_problems(
        &load([("a.gltf", many.gltf())]).problems,
        &["1000 lamps, so only the 128", "5 suns, so only the 4"],
    );
    let faint = Scene::yard().light("Sun", [0.0; 3], json!({"type": "directional", "intensity": 1}));
    assert_problems(&load([("a.gltf", faint.gltf())]).problems, &["too faint to see; glTF counts in lux"]);
}

/// Black, but for its first pixel.
fn hdr(width: usize, height: usize, first: f32) -> Vec<u8> {
    let (mut pixels, mut bytes) = (vec![image::Rgb([0.0; 3]); width * height], Vec::new());
    pixels[0] = image::Rgb([first; 3]);
    image::codecs::hdr::HdrEncoder::new(&mut bytes).encode(&pixels, width, height).unwrap();
    bytes
}

fn under_sky(scene: &Scene, xml: &str, image: Vec<u8>) -> Level {
    let files = [("a.gltf", scene.gltf().into()), ("a.xml", xml.into()), ("resources/Dusk.hdr", image)];
    let mut options = LoadOptions::default();
    options.decode_textures = true;
    Game::from_source(MemorySource::from_iter(files)).load_first_level(&options).unwrap()
}

#[test]
fn a_sky_keeps_its_light_above_white_and_takes_the_place_of_the_sun() {
    let level = under_sky(&Scene::yard(), "<level sky_image='dusk' sky_strength='2'/>", hdr(8, 4, 4096.0));
    assert_problems(&level.problems, &[]);
    let sky = level.sky.unwrap();
    assert_eq!((sky.image.as_ref().unwrap().at(0, 0), sky.color), (Vec3::splat(4096.0), Vec3::splat(2.0)));
    assert_eq!(level.environment.sun_strength, 0.0);
    let with_sun = under_sky(&Scene::yard(), "<level sky_color='grey' sun='2'/>", Vec::new());
    assert!(with_sun.sky.is_some() && with_sun.environment.sun_strength == 2.0);
}

#[test]
fn a_sky_of_16384_pixels_is_cut_back_with_all_its_light() {
    let level = under_sky(&Scene::yard(), "<level sky_image='Dusk.hdr'/>", hdr(16_384, 16, 4096.0));
    assert_problems(&level.problems, &["Dusk.hdr: the sky is 16384 pixels wide, and is cut back to at most 4096"]);
    let image = level.sky.as_ref().unwrap().image.as_ref().unwrap();
    assert_eq!((image.width, image.height, image.at(0, 0).x), (4096, 4, 4096.0 / 16.0));
}

#[test]
fn a_sky_that_cannot_be_used_is_a_warning_and_the_painted_one_stands_in() {
    let cut_off = hdr(64, 32, 1.0)[..90].to_vec();
    for (name, image, fault) in
        [("dawn", hdr(8, 4, 1.0), "there is no image `dawn`"), ("dusk", cut_off, "cannot be read")]
    {
        let level = under_sky(&Scene::yard(), &format!("<level>\n<sky_image>{name}</sky_image></level>"), image);
        assert_problems(&level.problems, &[fault]);
        assert!(level.sky.is_none() && level.environment.sun_strength == 3.0 && level.problems[0].line == Some(2));
    }
    assert_problems(&under_sky(&Scene::yard(), "<level sky_image='dusk'/>", hdr(8, 8, 1.0)).problems, &["no panorama"]);
}

#[test]
fn the_editors_world_gives_way_to_xml() {
    let world = json!({"sky_image": "Dusk", "sky_strength": 3, "exposure": 1, "view_transform": "AgX"});
    let with = |xml| under_sky(&Scene::yard().locator("World", [0.0; 3]).with(world.clone()), xml, hdr(8, 4, 1.0));
    let level = with("<level exposure='2'/>");
    assert_eq!((level.environment.exposure_stops, level.environment.view_transform), (2.0, ViewTransform::Agx));
    assert_eq!(level.sky.unwrap().color, Vec3::splat(3.0));
    assert!(with("<level sky='blue'/>").sky.is_none() && with("<level sky_image='none'/>").sky.is_none());
}

#[test]
fn a_mesh_is_an_atmosphere_only_if_it_changes_something() {
    let scene = (Scene::yard().block("Atmosphere_Glow", [0.0; 3], [1.0; 3]))
        .blocks("Atmosphere_Cave_0", [0.0; 3], &[([5.0, 0.0, 0.0], [8.0, 2.0, 4.0])])
        .locator("Atmosphere_Empty_0", [0.0; 3]);
    let level = load([("a.gltf", scene.gltf()), ("a.xml", "<atmosphere Name='Cave' ambient='0.2'/>".into())]);
    assert_problems(&level.problems, &["Atmosphere_Empty_0"]);
    let cave = object(&level, "Atmosphere_Cave_0");
    assert!(object(&level, "Atmosphere_Glow").kind == Kind::Mesh && cave.collision.is_empty());
    let atmosphere = level.atmosphere_of(cave).unwrap();
    assert_eq!(atmosphere.cube.transform_point3(Vec3::ONE), Vec3::new(9.0, 1.0, 2.0));
    assert_eq!((atmosphere.ambient, atmosphere.fog_m), (Some(Vec3::splat(0.2)), None));
}

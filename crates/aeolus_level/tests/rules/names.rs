//! Finding a resource, a sound or a picture among the files of a pack.

use crate::*;
use aeolus_testing::Scene;

fn prop(height_m: f32) -> String {
    Scene::default().block("Mesh", [0.0; 3], [1.0, height_m, 1.0]).gltf()
}

fn height_m(level: &Level, name: &str) -> f32 {
    level.bounds_of(object(level, name)).map(|[low, high]| high.y - low.y).unwrap()
}

#[test]
fn a_second_extension_is_no_part_of_a_name_and_a_wrong_name_is_given_near_ones() {
    let names = ["wall", "wall.gltf", "floor_tile", "torhc_mounted"];
    let scene = names.iter().fold(Scene::yard(), |scene, name| scene.locator(&format!("Scenery_{name}_0"), [0.0; 3]));
    let level = load([
        ("levels/a.gltf", scene.gltf()),
        ("resources/wall.glb.gltf", prop(2.0)),
        ("resources/wall.gltf.gltf", prop(2.0)),
        ("resources/floor_tile_large.glb.gltf", prop(1.0)),
        ("resources/floor_tile_small.gltf", prop(1.0)),
        ("resources/torch_mounted.fbx.gltf", prop(1.0)),
    ]);
    assert_eq!([height_m(&level, "Scenery_wall_0"), height_m(&level, "Scenery_wall.gltf_0")], [2.0; 2]);
    assert_problems(&level.problems, &["mean `floor_tile_large` or `floor_tile_small`?", "mean `torch_mounted`?"]);
}

#[test]
fn of_two_files_with_one_name_the_winner_is_named_and_a_folder_chooses() {
    let with = |scene: Scene, xml: &str| {
        load([
            ("levels/a.gltf", scene.gltf()),
            ("resources/castle/Assets/gltf/wall.gltf", prop(2.0)),
            ("resources/town/wall.gltf", prop(3.0)),
            ("resources/castle/unused.gltf", prop(1.0)),
            ("resources/town/unused.gltf", prop(1.0)),
            ("resources/a.xml", xml.to_owned()),
        ])
    };
    let two = Scene::yard().locator("Scenery_wall_0", [0.0; 3]).locator("Scenery_wall_1", [0.0; 3]);
    let level = with(two.clone(), "<definitions/>");
    assert_problems(
        &level.problems,
        &["gltf/wall.gltf: resources/town/wall.gltf has the same name and is used instead"],
    );
    assert!(level.problems[0].message.contains("model=\"town/wall\"") && height_m(&level, "Scenery_wall_0") == 3.0);

    for model in ["castle/wall", "Castle\\Assets\\gltf\\wall.gltf"] {
        let scene = two.clone().locator("Scenery_town/wall_0", [0.0; 3]);
        let level = with(scene, &format!("<scenery Name='wall' model='{model}'/>"));
        assert_problems(&level.problems, &[]);
        assert_eq!([height_m(&level, "Scenery_wall_1"), height_m(&level, "Scenery_town/wall_0")], [2.0, 3.0]);
    }
}

#[test]
fn a_sound_in_two_formats_is_one_and_a_folder_chooses_between_two_of_one_name() {
    let sounds = ["resources/a/hum.wav", "resources/b/hum.wav", "resources/tap_1.flac", "resources/tap_1.wav"];
    let with = |xml: &str| {
        let files = [("levels/a.gltf", Scene::yard().gltf()), ("resources/a.xml", xml.to_owned())];
        load(files.into_iter().chain(sounds.map(|file| (file, String::new()))))
    };
    let level = with("<definitions/>");
    assert_problems(&level.problems, &["resources/a/hum.wav has the same name and is used instead"]);
    assert_eq!(level.sound("tap").unwrap().files, ["resources/tap_1.wav"]);
    let level = with("<sound Name='hum' file='b/hum'/>");
    assert_problems(&level.problems, &[]);
    assert_eq!(level.sound("hum").unwrap().files, ["resources/b/hum.wav"]);
}

#[test]
fn the_inner_nodes_of_a_model_are_no_unknown_kinds_but_a_slip_is() {
    let inner = ["Socket_Left_1", "Character1_Ctrl_Hips", "Zones_Root", "Scenry_Lamp_0"];
    let model =
        inner.iter().fold(Scene::default().block("Mesh", [0.0; 3], [1.0; 3]), |it, name| it.locator(name, [0.0; 3]));
    let scene = Scene::yard().locator("Scenery_Cart_0", [0.0; 3]);
    let level = load([("levels/a.gltf", scene.gltf()), ("resources/Cart.gltf", model.gltf())]);
    assert_problems(&level.problems, &["unknown kind `Scenry`"]);
}

#[test]
fn an_obj_may_have_a_loose_edge_and_a_face_with_no_uvs() {
    let vertices = "v 0 0 0\nv 9 0 0\nv 0 0 9\nv 9 0 9\nvt 0 0\nvt 1 0\nvt 0 1\nvn 0 1 0\n";
    for rest in [
        "f 1/1/1 3/3/1 2/2/1\nl 2 4\nf 2/1/1 3/2/1 4/3/1\n",
        "f 1/1 3/3 2/2\nf 2 3 4\n",
        "f 1 3 2\nf 2//1 3//1 4//1\np 4\n",
    ] {
        assert_eq!(load([("a.obj", format!("{vertices}{rest}"))]).triangle_count(), 2, "{rest}");
    }
}

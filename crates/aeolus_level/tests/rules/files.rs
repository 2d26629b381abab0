//! Which files make a level, and what is said of one that cannot be read.

use crate::{assert_problems, load, object, try_load};
use aeolus_level::{Game, Kind, LoadOptions, MemorySource, UpAxis};
use aeolus_testing::{Scene, write_files};
use glam::Vec3;

fn halves() -> [String; 2] {
    [
        Scene::default().block("Floor", [0.0; 3], [9.0; 3]).gltf(),
        Scene::default().locator("Character_Player_0", [1.0; 3]).gltf(),
    ]
}

#[test]
fn a_level_may_be_a_folder_of_files_or_a_list_of_them() {
    let [meshes, locators] = halves();
    let list = "<level Name='keep'><file>m.gltf</file><file>l</file></level>".to_owned();
    for files in [
        vec![("levels/keep/m.gltf", meshes.clone()), ("levels/keep/l.gltf", locators.clone())],
        vec![("levels/m.gltf", meshes), ("levels/l.gltf", locators), ("levels/keep.xml", list)],
    ] {
        let level = load(files);
        assert_problems(&level.problems, &[]);
        assert_eq!((&*level.name, level.objects.len()), ("keep", 2));
    }
}

#[test]
fn game_xml_names_the_first_level() {
    let files = |first: &str| {
        [
            ("levels/a.gltf", halves()[0].clone()),
            ("levels/Keep.gltf", Scene::yard().gltf()),
            ("game.xml", format!("<game>\n<level>{first}</level></game>")),
        ]
    };
    for first in ["keep", "levels/Keep.gltf"] {
        assert_eq!(load(files(first)).files, ["levels/Keep.gltf"]);
    }
    assert_problems(
        &try_load(files("kep")).unwrap_err(),
        &["game.xml:2: there is no level `kep`; did you mean `Keep`?"],
    );
}

#[test]
fn a_file_under_levels_finds_its_games_resources() {
    let folder = tempfile::tempdir().unwrap();
    let level = Scene::yard().locator("Scenery_Slab_0", [0.0; 3]).gltf();
    write_files(folder.path(), [("my game/Levels/é 1.gltf", &level), ("my game/Resources/x/slab.GLTF", &halves()[0])]);
    let level = Game::open(&folder.path().join("my game/Levels/é 1.gltf"))
        .unwrap()
        .load_first_level(&LoadOptions::default())
        .unwrap();
    assert_eq!((level.triangle_count(), level.problems), (24, vec![]));
}

#[test]
fn what_cannot_be_read_is_named_for_what_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let gltf = Scene::yard().gltf();
    for (file, contents, expected) in [
        ("a.fbx", "", "a.fbx: the file is empty"),
        ("b.fbx", "hello", "b.fbx: this is not an FBX file"),
        ("c.blend", "BLENDER", "c.blend: this is Blender's own file"),
        ("d.txt", "hello", "d.txt: this is not a kind of file that Aeolus plays"),
        ("e.glb", "version https://git-lfs.github.com/spec/v1", "e.glb: this is a Git LFS pointer"),
        ("f.obj", "v 0 0 0\nv 1 0 0\n", "f.obj: there is no face in it"),
        ("g.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nf 1 2 3\nf 1 2", "g.obj: the OBJ file is damaged or cut off"),
        ("h.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nf 1 2 9\n", "a face uses a vertex that is not there"),
        ("i.obj", "v 0 0 0\nv nan 0 0\nv 1 1 0\nf 1 2 3\n", "a position is not a number"),
        ("j.gltf", &gltf[..gltf.len() / 2], "j.gltf: the glTF file is damaged or cut off"),
        ("old.gltf", r#"{"asset": {"version": "1.0"}, "nodes": {}}"#, "this is glTF 1"),
        ("old.glb", "glTF\x01\0\0\0", "this is glTF 1"),
        ("k.gltf", &gltf.replace("\"mesh\":0", "\"children\":[0]"), "is its own ancestor"),
        ("l.gltf", &gltf.replacen('{', r#"{"extensionsRequired":["EXT_mesh_wavelets"],"#, 1), "`EXT_mesh_wavelets`"),
    ] {
        write_files(folder.path(), [(file, contents)]);
        let problems =
            Game::open(&folder.path().join(file)).unwrap().load_first_level(&LoadOptions::default()).unwrap_err();
        assert_problems(&problems, &[expected]);
    }
    assert_problems(
        &[Game::open(&folder.path().join("gone.fbx")).err().unwrap()],
        &["gone.fbx: there is no such file"],
    );
}

#[test]
fn an_obj_takes_a_scale_and_an_up_and_may_hold_points_and_lines() {
    let obj = "\u{feff}mtllib gone.mtl\r\nv 0 0 0\r\nv 100 0 0\r\nv 0 200 50\r\nf -3 -2 -1\r\no Character_Player_0\r\np 3\r\no Rail_A\r\nl 1 2 3\r\n";
    let mut options = LoadOptions::default();
    (options.obj_scale, options.obj_up) = (0.01, UpAxis::Z);
    let level = Game::from_source(MemorySource::from_iter([("ramp.obj", obj)])).load_first_level(&options).unwrap();
    assert_problems(
        &level.problems,
        &["the material library `gone.mtl` is missing", "this rail has no camera `A`", "2.00 m across"],
    );
    assert_eq!(level.bounds(), Some([Vec3::new(0.0, 0.0, -2.0), Vec3::new(1.0, 0.5, 0.0)]));
    let (player, rail) = (object(&level, "Character_Player_0"), object(&level, "Rail_A"));
    assert_eq!((player.position(), player.facing()), (Vec3::new(0.0, 0.5, -2.0), Vec3::Z));
    assert_eq!((rail.kind, rail.curve.len()), (Kind::Rail, 3));
}

#[test]
fn of_two_exports_of_one_level_the_gltf_is_played() {
    let level = load([("levels/yard.fbx", String::new()), ("levels/yard.gltf", Scene::yard().gltf())]);
    assert_eq!(level.files, ["levels/yard.gltf"]);
}

#[test]
fn an_exit_to_a_level_that_is_not_there_and_a_misspelt_helicopter_are_warnings() {
    let scene = Scene::yard().locator("Trigger_Exit_0", [4.0; 3]).with(serde_json::json!({"level": "Keep"}));
    let level = load([("levels/yard.gltf", scene.locator("Helicopter_Gunshp_0", [9.0; 3]).gltf())]);
    assert_problems(&level.problems, &["did you mean `Gunship`?", "there is no level `Keep`"]);
}

#[test]
fn an_obj_and_its_materials_are_read_as_exporters_write_them() {
    const VERTICES: &str = "v 0 0 0\nv 1.5 0 0\nv 0 0 2.5\n";
    let mtl = "# C:\\art\\\nnewmtl a,1\nKd 0,25 0,5 1,0\nd 0,5\nNs -1.#IND\n";
    for body in [
        VERTICES.replace('.', ",") + "vt 0,5 0,5\nf 1/1 3/1 2/1",
        "v 0.0, 0.0, 0.0\nv 1.5, 0, 0\nv 0,0,2.5\nf 1 3 2".to_owned(),
        VERTICES.replace("1.5", "1.5D+00") + "vn 1.#QNAN0 -1.#IND00 1.#INF\nvt 0.5\nf 1/1/1 3/1/1 2/1/1",
        VERTICES.to_owned() + "f 1/1/1 3/3/3 2/2/2",
        VERTICES.to_owned() + "vt 0 0\nf 1/1 3/1 2/1\nl 1 2\n",
        VERTICES.to_owned() + "f 1// 3// 2//",
        format!("# From C:\\art\\\n{VERTICES}v 1 0 1\nf 1 3 2"),
        VERTICES.to_uppercase() + "F 1 \\\n3 2\n",
    ] {
        let level = load([("a.obj", format!("mtllib a.mtl\nusemtl a,1\n{body}")), ("a.mtl", mtl.to_owned())]);
        let material = &level.materials[level.objects[0].parts[0].materials[0]];
        assert_eq!(
            (level.triangle_count(), level.bounds()),
            (1, Some([Vec3::ZERO, Vec3::new(1.5, 0.0, 2.5)])),
            "{body}"
        );
        assert_eq!((material.color, material.opacity), (Vec3::new(0.25, 0.5, 1.0), 0.5), "{body}");
    }
    for (line, cause) in [("v 1,500.5 0 0", "`1,500.5` is not a number"), ("v 1 2", "a number is missing")] {
        let problems = try_load([("a.obj", format!("{VERTICES}{line}\nf 1 2 3\n"))]).unwrap_err();
        assert_problems(&problems, &[&format!("on line 4, `{line}`, {cause}")]);
    }
}

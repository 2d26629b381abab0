//! Finding textures, and material files.

use crate::{assert_problems, load, object};
use aeolus_level::{Alpha, Game, Level, LoadOptions};
use aeolus_testing::write_files;
use glam::Vec3;

const OBJ: &str = "mtllib a.mtl\nv 0 0 0\nv 9 0 0\nv 0 0 9\no Character_Player_0\np 1\no Wall?\nusemtl <Brick&-->\nf 1 2 3\no Roof\nusemtl <Brick&-->\nf 1 2 3\n";

pub fn png() -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image::RgbImage::new(2, 2).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

fn with_texture(written: &str, file: &'static str, contents: Vec<u8>) -> Level {
    load([
        ("levels/a.obj", OBJ.into()),
        ("levels/a.mtl", format!("newmtl <Brick&-->\nmap_Kd {written}\n").into_bytes()),
        (file, contents),
    ])
}

#[test]
fn a_texture_is_found_however_its_path_was_written() {
    for (written, file) in [
        (r"C:\Users\art\Red Brick.PNG", "levels/red brick.png"),
        ("/home/art/textures/Red%20Brick.png", "levels/Textures/Red Brick.png"),
        ("../art/brick.png", "art/brick.png"),
        ("brick.psd", "resources/walls/brick.png"),
    ] {
        let level = with_texture(written, file, png());
        assert_problems(&level.problems, &[]);
        assert_eq!(level.textures.iter().map(|texture| &*texture.name).collect::<Vec<_>>(), [file]);
    }
}

#[test]
fn a_missing_or_broken_texture_is_a_warning() {
    assert_problems(
        &with_texture("a/brick.png", "levels/b.png", png()).problems,
        &["warning: levels/a.obj: the texture `brick.png` is missing"],
    );
    assert_problems(
        &with_texture("b.png", "levels/b.png", b"oops".into()).problems,
        &["warning: levels/b.png: the texture `b.png` cannot be read"],
    );
}

#[test]
fn material_files_are_written_once_and_edits_to_them_show() {
    let folder = tempfile::tempdir().unwrap();
    let export = |color: &str| {
        write_files(folder.path(), [("a.obj", OBJ), ("a.mtl", &format!("newmtl <Brick&-->\nKd {color}\n"))])
    };
    let open = |writes: bool| {
        let mut options = LoadOptions::default();
        options.write_material_files = writes;
        let level = Game::open(&folder.path().join("a.obj")).unwrap().load_first_level(&options).unwrap();
        assert_problems(&level.problems, &[]);
        ["Wall?", "Roof"].map(|name| level.materials[object(&level, name).parts[0].materials[0]].clone())
    };
    let edit = |file: &str, old: &str, new: &str| {
        let path = folder.path().join("resources/materials").join(file);
        let text = std::fs::read_to_string(&path).unwrap();
        assert!(text.contains(old), "{text}");
        std::fs::write(path, text.replace(old, new)).unwrap();
    };
    export("1 0 0");
    open(false);
    assert!(!folder.path().join("resources").exists());
    open(true);

    export("0 1 0");
    assert_eq!(open(true).map(|material| material.color), [Vec3::Y; 2], "a later export still shows");
    edit("Wall_.material.xml", "<!-- <color>#ff0000</color> -->", "<color>#0000ff</color>");
    edit("a.material.xml", "<!-- <opacity>1</opacity> -->", "<opacity>0.5</opacity>");
    for _ in 0..2 {
        assert_eq!(
            open(true).map(|material| (material.color, material.alpha)),
            [(Vec3::Z, Alpha::Blend), (Vec3::Y, Alpha::Blend)]
        );
    }
}

//! Seeded names and values, mangled as editors and people mangle them.

use crate::*;
use aeolus_level::Kind;
use aeolus_testing::Scene;
use fastrand::Rng;
use serde_json::json;

fn pick<'a>(luck: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[luck.usize(..choices.len())]
}

fn any_case(luck: &mut Rng, word: &str) -> String {
    word.chars()
        .map(|letter| if luck.bool() { letter.to_ascii_uppercase() } else { letter.to_ascii_lowercase() })
        .collect()
}

#[test]
fn a_name_keeps_its_kind_id_and_number_whatever_is_added_to_it() {
    let (mut luck, mut scene, mut wanted) = (Rng::with_seed(1), Scene::yard(), Vec::new());
    for _ in 0..2000 {
        let (kind, number) =
            ([Kind::Marker, Kind::Trigger, Kind::Target, Kind::Checkpoint][luck.usize(..4)], luck.u32(..500));
        let id = pick(&mut luck, &["Gate", "north_gate_2b", "門", "Tür", "Ворота", "باب", "a b"]);
        let before: String =
            (0..luck.usize(..4)).map(|_| pick(&mut luck, &["ns:", "a:b:", "|group|", "|pasted__g1|", " "])).collect();
        let (pasted, after) =
            ("pasted__".repeat(luck.usize(..3)), pick(&mut luck, &["", ".004", ".001.002", " ", " .001"]));
        let (word, zeros) = (any_case(&mut luck, kind.word()), "0".repeat(luck.usize(..3)));
        scene = scene.locator(&format!("{before}{pasted}{word}_{id}_{zeros}{number}{after}"), [0.0; 3]);
        wanted.push((kind, Some(id), number));
    }
    let level = load([("a.gltf", scene.gltf())]);
    assert_eq!(level.objects[2..].len(), wanted.len());
    for (object, wanted) in level.objects[2..].iter().zip(wanted) {
        assert_eq!((object.kind, object.id.as_deref(), object.order.0), wanted, "{}", object.name);
    }
    assert_problems(&level.problems, &[]);
}

#[test]
fn a_number_a_switch_and_a_vector_are_the_same_however_they_are_typed() {
    let mut luck = Rng::with_seed(2);
    for _ in 0..200 {
        let (mass_kg, is_on) = (luck.u32(1..99_999) as f32 / 100.0, luck.bool());
        let mass = format!(
            "{}{}{}",
            pick(&mut luck, &["", " ", "+"]),
            mass_kg.to_string().replace('.', pick(&mut luck, &[".", ","])),
            pick(&mut luck, &["", " ", "kg", " KG", "\u{a0}kg"])
        );
        let switch = pick(&mut luck, if is_on { &["true", "1", "on", " yes "] } else { &["false", "0", "off", "no"] });
        let [x, y, z] = [(); 3].map(|()| luck.i32(-99..99));
        let vector = format!("{x}{0}{y}{0}{z}", pick(&mut luck, &[" ", ", ", ",", "; ", "\t"]));
        let (name, switch) = (any_case(&mut luck, "mass"), any_case(&mut luck, switch));
        let scene = Scene::yard().block("Crate", [0.0; 3], [1.0; 3]).with(json!({name: mass, "Cover ": switch}));
        let xml = format!("<piece Name='Door'><slide>{vector}</slide></piece>");
        let level = load([("a.gltf", scene.locator("Piece_Door_0", [0.0; 3]).gltf()), ("a.xml", xml)]);
        assert_problems(&level.problems, &[]);
        let (crate_, slide) =
            (object(&level, "Crate"), object(&level, "Piece_Door_0").properties.get("slide").unwrap().as_vector());
        assert_eq!(
            (crate_.mass_kg, crate_.properties.flag("cover"), slide),
            (Some(mass_kg), Some(is_on), Some(glam::IVec3::new(x, y, z).as_vec3()))
        );
    }
}

#[test]
fn editors_backups_and_temporary_files_change_nothing() {
    let junk = [
        "levels/a.gltf.bak",
        "levels/a.blend1",
        "levels/.a.gltf.swp",
        "levels/._a.gltf",
        "levels/~$a.fbx",
        "levels/a.gltf.tmp",
        "game.xml~",
        "resources/#a.xml#",
        "resources/.#a.lua",
        "resources/a.lua.orig",
        "resources/Thumbs.db",
        "resources/.git/a.xml",
    ];
    let level = load(
        junk.map(|path| (path, "<{ not a file".to_owned()))
            .into_iter()
            .chain([("levels/a.gltf", Scene::yard().gltf())]),
    );
    assert_problems(&level.problems, &[]);
}

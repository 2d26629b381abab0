//! XML as people write and save it.

use crate::{assert_problems, load, object};
use aeolus_level::{Level, Value};
use aeolus_testing::Scene;
use glam::Vec3;

fn with_xml(file: &'static str, xml: impl Into<Vec<u8>>) -> Level {
    load([
        ("levels/a.gltf", Scene::yard().locator("Character_Café_0", [1.0; 3]).gltf().into_bytes()),
        (file, xml.into()),
    ])
}

fn strength(level: &Level) -> Option<f32> {
    object(level, "Character_Café_0").properties.number("strength")
}

#[test]
fn every_encoding_and_wrapping_reads_the_same() {
    let plain = "<character Name=\"Café\">\n<Strength> 5 </strength>\n</character>";
    let utf16 = |text: &str, to_bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(to_bytes).collect::<Vec<u8>>();
    for bytes in [
        plain.into(),
        format!(
            "\u{feff}<?xml version=\"1.0\"?>\r\n<!-- a -- b -->\r\n<definitions>{}</definitions>\r\n\r\n",
            plain.replace('\n', "\r\n")
        )
        .into(),
        format!("<scenery Name='Other'/>{plain}").into(),
        "<CHARACTER id=' CAFÉ ' strength='5'/>".into(),
        utf16(&format!("\u{feff}<?xml version=\"1.0\" encoding=\"UTF-16\"?>{plain}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{plain}"), u16::to_be_bytes),
        utf16(plain, u16::to_le_bytes),
        plain.chars().map(|c| c as u8).collect(),
    ] {
        let level = with_xml("resources/people.xml", bytes);
        assert_problems(&level.problems, &[]);
        assert_eq!(strength(&level), Some(5.0));
    }
}

#[test]
fn a_missing_equals_sign_is_read_as_meant_with_a_warning() {
    let level = with_xml("resources/a.xml", "\n\n<character Name \"Café\"><strength>5</strength></character>");
    assert_problems(&level.problems, &["warning: resources/a.xml:3: the attribute `Name` has no equals sign"]);
    assert_eq!(strength(&level), Some(5.0));
}

#[test]
fn malformed_xml_is_an_error_with_its_line_and_the_fix() {
    for (xml, expected) in [
        ("<a>\n<mass>5\n</a>", ":2: `<mass>` is never closed; add `</mass>`"),
        ("<a>\n\n<mass>5<mass>\n</a>", ":3: `<mass>` is never closed"),
        ("\n<a><b/>", ":2: `<a>` is never closed"),
        ("<a>\n<mass>5</mas></a>", ":2: `</mas>` does not match its opening tag; write `</mass>`"),
        ("<a Name=\"x>\n</a>", ":1: `<a Name=\"x>` has no end"),
        ("<a>\nfish & chips</a>", ":2: this is not valid XML"),
        ("<!DOCTYPE a [<!ENTITY b 'c'>]>\n<a>&b;</a>", ":2: this is not valid XML"),
        (&"<a>".repeat(10_000), ":1: elements are nested over 64 deep"),
    ] {
        let level = with_xml("resources/a.xml", xml);
        assert_problems(&level.problems[..1], &[&format!("error: resources/a.xml{expected}")]);
        assert_eq!(level.triangle_count(), 12);
    }
}

#[test]
fn values_get_their_types() {
    let level = with_xml(
        "resources/a.xml",
        "<character Name='Café'><a>0,5,0</a><b>0 5,5 0</b><c>ON</c><d>007</d><e>1</e><e>2</e></character>",
    );
    let get = |name| object(&level, "Character_Café_0").properties.get(name).unwrap();
    assert_eq!((get("a").as_vector(), get("b").as_vector()), (Some(Vec3::Y * 5.0), Some(Vec3::Y * 5.5)));
    assert_eq!((get("c"), get("d")), (&Value::Bool(true), &Value::Text("007".to_owned())));
    assert_eq!(get("e"), &Value::List(vec![Value::Number(1.0), Value::Number(2.0)]));
}

#[test]
fn definitions_that_extend_nothing_or_each_other_are_errors() {
    let level = with_xml("resources/a.xml", "<character Name='Café' Extends='Gaurd'/>");
    assert_problems(&level.problems, &["did you mean `Guard`?"]);
    let level = with_xml(
        "resources/a.xml",
        "<character Name='Café' Extends='B'/>\n<character Name='B' Extends='Café' strength='2'/>",
    );
    assert_problems(&level.problems, &["a.xml:2: `B` extends `Café`, which leads back to it"]);
    assert_eq!(strength(&level), Some(2.0));
}

#[test]
fn game_xml_sets_the_title_the_tuning_and_the_sky() {
    let level = with_xml(
        "game.xml",
        "<game><title>Dusk</title><character Name='Café'/>\n<player><speed>7</speed><step>tall</step></player>\n<controls><invertY>on</invertY></controls>
         <level Name='a'><sky>#ff0000</sky><fog>80 m</fog><exposure>-1</exposure>\n<horizn>red</horizn></level></game>",
    );
    assert_problems(
        &level.problems,
        &["game.xml:2: `step` is `tall`", "game.xml:5: unknown setting `horizn`; did you mean `horizon`?"],
    );
    let player = &object(&level, "Character_Player_0").properties;
    assert_eq!((&*level.title, player.number("speed"), player.number("step")), ("Dusk", Some(7.0), Some(0.4)));
    assert_eq!(level.controls.flag("invert_y"), Some(true));
    assert_eq!(
        (level.environment.sky, level.environment.fog_m, level.environment.exposure_stops),
        (Vec3::X, 80.0, -1.0)
    );
}

#[test]
fn a_setting_is_read_by_its_own_type_and_text_stays_as_typed() {
    let scene = Scene::yard().locator("Objective_Reach_1", [1.0; 3]).locator("Tutorial_Gate_0", [2.0; 3]);
    let marked_up = ["Press <b>E</b> now", "<i>Run</i>", "Go <font color='red'>left<br/></font>, now"];
    for typed in ["3 2 1", "On", "1.50", "1e3", "+7", "0,5", "(1, 2, 3)", "TRUE"].into_iter().chain(marked_up) {
        let xml = format!(
            "<game><title>{typed}</title><objective Name='Reach'><text>{typed}</text><level>1.10</level></objective>
            <tutorial Name='Gate'><step do='jump'>{typed}<hint>{typed}</hint></step></tutorial><sound Name='a' subtitle=\"{typed}\"/></game>"
        );
        let level = load([("levels/1.10.gltf", scene.gltf()), ("game.xml", xml)]);
        assert_problems(&level.problems, &[]);
        let Some(Value::List(steps)) = object(&level, "Tutorial_Gate_0").properties.get("steps") else { panic!() };
        let Value::Table(step) = &steps[0] else { panic!() };
        let objective = object(&level, "Objective_Reach_1").properties.text("text").unwrap();
        let subtitle = level.sound("a").unwrap().subtitle.clone().unwrap();
        assert_eq!(
            [&level.title, objective, &step["text"].to_string(), &step["hint"].to_string(), &subtitle],
            [typed; 5]
        );
    }
    let level = with_xml(
        "game.xml",
        "<character Name='Café'><note>A &lt; <b>B &amp; C</b></note></character><level sky='123e45'/>",
    );
    assert_eq!(object(&level, "Character_Café_0").properties.text("note"), Some("A < <b>B & C</b>"));
    assert_eq!(level.environment.sky, Value::Text("#123e45".to_owned()).as_color().unwrap());
}

#[test]
fn a_declared_encoding_is_heeded() {
    for (label, bytes, title) in [
        ("windows-1251", &b"\xca\xf0\xe5\xef\xee\xf1\xf2\xfc"[..], "Крепость"),
        ("windows-1251", b"\xc5\xb8", "Её"),
        ("Shift_JIS", b"\x8f\xe9\x95\x5c", "城表"),
        ("ISO-8859-2", b"\xa3\xf3d\xbc", "Łódź"),
        ("ISO-8859-1", "Café".as_bytes(), "Café"),
        ("UTF-8", b"Caf\xe9", "Café"),
    ] {
        let head =
            format!("<?xml version=\"1.0\" encoding=\"{label}\"?>\r\n<game><character Name='Caf&#233;'/><title>");
        let level = with_xml("game.xml", [head.as_bytes(), bytes, b"</title></game>"].concat());
        assert_eq!((&*level.title, level.problems), (title, vec![]));
    }
}

#[test]
fn xml_beside_a_level_is_a_problem_only_if_it_is_the_games() {
    let beside =
        |file: &'static str, xml: &str| load([("a.gltf", Scene::yard().gltf()), (file, xml.to_owned())]).problems;
    for foreign in [
        "<!DOCTYPE tax [<!ENTITY me 'Jo'>]><tax><name>&me;</name></tax>",
        "<html><p>Hello<br></html>",
        "<tax><item name='rent' amount='1'/><item name='rent' amount='2'/></tax>",
        "<actions xmlns='urn:flow'><action name='send' class='Mail'/></actions>",
        "\0\x01<\x02",
    ] {
        assert_problems(&beside("tax.xml", foreign), &[]);
    }
    assert_problems(&beside("mine.xml", "<all><scenery Name='Crate'><mass>5</scenery></all>"), &["error: mine.xml:1"]);
    assert_problems(&beside("Floor.xml", "<friction>1"), &["error: Floor.xml:1"]);
}

#[test]
fn a_misspelt_setting_is_warned_of_unless_a_script_reads_it() {
    let scene =
        Scene::yard().locator("Character_Guard_0", [3.0, 0.0, 0.0]).locator("Character_Guard_1", [6.0, 0.0, 0.0]);
    let scene = scene.with(serde_json::json!({"helth": 5, "mood": "grim"})).gltf();
    let xml = "<character Name='Guard'>\n<strenght>2</strenght>\n<wealth>9</wealth>\n</character>";
    let script = "function on_death(self) print(self.properties.Wealth) end";
    let level = load([("a.gltf", &*scene), ("resources/a.xml", xml), ("resources/Loot.luau", script)]);
    assert_problems(&level.problems, &["did you mean `strength`?", "did you mean `health`?"]);
}

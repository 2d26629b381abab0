//! Holds all that repeats a setting to the schema. With `AEOLUS_REGENERATE=1`, what is made from it is rewritten.

use crate::load;
use aeolus_level::{Component, Kind, Motion, Preferences, SETTING_GROUPS, Setting, SettingType};
use std::path::{Path, PathBuf};

/// Each of the manual's tables with a column of defaults, by its page, and the groups that its rows come from.
const MANUAL_TABLES: &[(&str, &[&str])] = &[
    ("cameras", &["camera"]),
    ("climbing", &["mark", "mark mover"]),
    ("controls", &["theme", "preferences"]),
    ("conversations", &["item"]),
    ("cover", &["mover"]),
    ("effects", &["particles", "sound", "widget"]),
    ("flight", &["helicopter flight health weapons"]),
    ("gameplay", &["objective"]),
    ("levels", &["script object mesh body mover trigger", "controls", "level world"]),
    ("lighting", &["light", "world", "atmosphere"]),
    ("materials", &["surface"]),
    ("players", &["game"]),
    ("weapons", &["health"]),
];

fn group(name: &str) -> &'static [Setting] {
    SETTING_GROUPS.iter().find(|group| group.0 == name).unwrap().2
}

fn path_of(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(file)
}

fn read(file: &str) -> String {
    std::fs::read_to_string(path_of(file)).unwrap_or_default().replace("\r\n", "\n")
}

fn assert_fresh(file: &str, text: &str) {
    if std::env::var_os("AEOLUS_REGENERATE").is_some() && read(file) != text {
        std::fs::write(path_of(file), text).unwrap();
    }
    assert!(read(file) == text, "{file} is stale; run this test with AEOLUS_REGENERATE=1");
}

/// `text`, with `new` in place of what lies between `start` and the next `end`.
fn spliced(text: &str, start: &str, end: &str, new: &str) -> String {
    let (before, rest) = text.split_once(start).expect(start);
    [before, start, new, end, rest.split_once(end).expect(end).1].concat()
}

fn joined<T>(items: &[T], separator: &str, show: impl Fn(&T) -> String) -> String {
    items.iter().map(show).collect::<Vec<_>>().join(separator)
}

#[test]
fn the_add_ons_tables_are_fresh() {
    let row = |setting: &Setting| format!("    {}", serde_json::to_string(setting).unwrap());
    let groups =
        joined(SETTING_GROUPS, ",\n", |(name, _, all)| format!("  \"{name}\": [\n{}\n  ]", joined(all, ",\n", row)));
    assert_fresh("tools/blender/aeolus/settings.json", &format!("{{\n{groups}\n}}\n"));
    let effects = ["particles", "sounds"].map(|name| read(&format!("crates/aeolus_level/defaults/{name}.xml")));
    assert_fresh("tools/blender/aeolus/effects.xml", &format!("<!-- Generated. -->\n{}", effects.concat()));
}

#[test]
fn the_luau_types_are_fresh() {
    let file = "crates/aeolus_sim/luau/aeolus.d.luau";
    let fields = joined(group("widget"), ", ", |setting| match setting.kind {
        SettingType::Number(..) => format!("{}: number?", setting.name),
        SettingType::Switch => format!("{}: boolean?", setting.name),
        SettingType::Text | SettingType::OneOf(_) => format!("{}: string?", setting.name),
        _ => format!("{}: (vector | string)?", setting.name),
    });
    let components = joined(Component::ALL, " | ", |component| format!("{:?}", component.name()));
    let text = spliced(&read(file), "type Component = ", "\n", &components);
    assert_fresh(file, &spliced(&text, "type Widget = { ", " }", &fields));
}

#[test]
fn the_manuals_lists_are_fresh() {
    let row = |&Setting { name, kind, default, help, .. }: &Setting| {
        let takes = match kind {
            SettingType::Number(least, most, unit) => format!("{least} to {most} {unit}").trim_end().to_owned(),
            SettingType::OneOf(words) => joined(words, ", ", |word| format!("`{word}`")),
            SettingType::Switch => "true or false".to_owned(),
            SettingType::Color => "a colour".to_owned(),
            SettingType::Size => "one or three lengths".to_owned(),
            SettingType::Vector => "three numbers".to_owned(),
            _ => "text".to_owned(),
        };
        format!("| `{name}` | {takes} | {default} | {help} |\n")
    };
    let sections = joined(SETTING_GROUPS, "", |(name, owners, all)| {
        let title = name[..1].to_uppercase() + &name[1..];
        format!(
            "\n## {title}\n\n{owners}.\n\n| Setting | Takes | Default | |\n|---|---|---|---|\n{}",
            joined(all, "", row)
        )
    });
    let page = read("docs/settings.md");
    assert_fresh("docs/settings.md", &format!("{}{sections}", page.split("\n## ").next().unwrap()));

    let mut page = read("docs/scripting.md");
    for component in Component::ALL {
        let names = joined(component.settings(), ", ", |setting| format!("`{}`", setting.name));
        page = spliced(&page, &format!("\n| `\"{}\"` | ", component.name()), " |", &names);
    }
    assert_fresh("docs/scripting.md", &page);
}

/// Each setting that a table names, with its default if that is a number or a switch.
fn names_and_defaults(table: &str) -> Vec<(&str, Option<&str>)> {
    let mut rows = table.lines().map(|row| row.split('|').map(str::trim).collect::<Vec<_>>());
    let Some(column) = rows.next().and_then(|head| head.iter().position(|cell| *cell == "Default")) else {
        return Vec::new();
    };
    let mut found = Vec::new();
    for row in rows.skip(1) {
        for (names, defaults) in row[column - 1].split("; ").zip(row[column].split("; ").chain([""])) {
            let (names, defaults): (Vec<_>, Vec<_>) = (names.split(", ").collect(), defaults.split(", ").collect());
            let is_plain = |text: &&str| text.parse::<f64>().is_ok() || text.parse::<bool>().is_ok();
            let lines_up = defaults.len() == 1 || defaults.len() == names.len();
            let defaults = defaults.into_iter().map(|text| Some(text).filter(|text| lines_up && is_plain(text)));
            found.extend(names.iter().map(|name| name.trim_matches('`')).zip(defaults.cycle()));
        }
    }
    found
}

#[test]
fn the_manuals_own_tables_name_real_settings_and_their_defaults() {
    let mut compared = 0;
    for (page, groups) in MANUAL_TABLES {
        let text = read(&format!("docs/{page}.md"));
        let tables: Vec<_> = text.split("\n\n").map(names_and_defaults).filter(|rows| !rows.is_empty()).collect();
        assert_eq!(tables.len(), groups.len(), "{page}.md has other tables than MANUAL_TABLES lists");
        for (rows, groups) in tables.into_iter().zip(*groups) {
            for (name, shown) in rows {
                let named: Vec<_> = groups.split(' ').flat_map(group).filter(|setting| setting.name == name).collect();
                assert!(!named.is_empty(), "{page}.md lists `{name}`, which is no setting");
                let default = named.iter().map(|setting| setting.default).find(|default| !default.is_empty());
                let Some((shown, default)) = shown.zip(default) else { continue };
                let decimals = shown.split_once('.').map_or(1, |(_, digits)| digits.len());
                let rounded = |text: &str| text.parse::<f64>().map_or(text.to_owned(), |it| format!("{it:.decimals$}"));
                assert_eq!(rounded(shown), rounded(default), "`{name}` in {page}.md");
                compared += 1;
            }
        }
    }
    assert!(compared > 100, "{compared}");
}

#[test]
fn every_default_is_a_valid_value_and_every_name_is_given_once() {
    for (_, _, settings) in SETTING_GROUPS {
        for setting in *settings {
            assert_eq!(setting.default_value().is_none(), setting.default.is_empty(), "{setting:?}");
            assert_eq!(settings.iter().filter(|other| other.name == setting.name).count(), 1, "{setting:?}");
        }
    }
    assert!(Motion::all().all(|motion| group("figure").iter().any(|setting| setting.name == motion.property())));
}

#[test]
fn the_built_in_definitions_and_preferences_have_the_schemas_defaults() {
    let level = load([("a.obj", "v 0 0 0\nv 9 0 0\nv 0 0 9\nf 1 2 3\no Character_Guard_0\np 1\n")]);
    let owners = [
        ("mover", &level.default_player.properties),
        ("enemy", &level.find(Kind::Character, "Guard").unwrap().properties),
        ("camera", &level.cameras[0].properties),
    ];
    for (name, properties) in owners {
        let given = group(name).iter().filter(|it| it.name != "rig" && properties.get(it.name).is_some());
        assert!(given.clone().next().is_some(), "nothing of {name} is compared");
        given.for_each(|it| assert_eq!(properties.get(it.name), it.default_value().as_ref(), "{it:?}"));
    }

    let xml = joined(group("preferences"), "", |Setting { name, default, .. }| format!("<{name}>{default}</{name}>"));
    assert_eq!(Preferences::parse("settings.xml", xml.as_bytes()), (Preferences::default(), vec![]));
}

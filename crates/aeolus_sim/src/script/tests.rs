//! Holds the editor's types and the manual to the real API.

use super::Machine;
use crate::world::World;
use crate::{Component, PreparedLevel};
use aeolus_level::Level;
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

const TYPES: &str = include_str!("../../luau/aeolus.d.luau");
const MANUAL: &str = include_str!("../../../../docs/scripting.md");

fn real_api() -> BTreeSet<String> {
    let world = World::new(PreparedLevel::new(Level::default()), Default::default(), false);
    let machine = Machine::new(&Rc::new(RefCell::new(world)), 0).unwrap();
    machine.entry_points.get::<Vec<String>>("api_names").unwrap().into_iter().collect()
}

fn first_word(text: &str) -> &str {
    text.split(|c: char| !(c.is_alphanumeric() || c == '_')).next().unwrap()
}

#[test]
fn the_type_definitions_list_exactly_the_api() {
    let (mut owner, mut declared) = (String::new(), BTreeSet::new());
    for line in TYPES.lines() {
        if let Some(rest) = line.strip_prefix("declare function ") {
            declared.insert(first_word(rest).to_owned());
        } else if let Some(rest) = line.strip_prefix("declare ") {
            owner = first_word(rest.trim_start_matches("extern type ")).to_lowercase();
        } else if let Some(member) = line.strip_prefix('\t').filter(|member| !member.starts_with('[')) {
            declared.insert(format!("{owner}.{}", first_word(member.trim_start_matches("function "))));
        }
    }
    assert_eq!(declared, real_api());
}

#[test]
fn the_manual_lists_exactly_the_api_and_every_setting() {
    let (_, reference) = MANUAL.split_once("## Reference").unwrap();
    let entries = reference.split("\n## ").next().unwrap().lines().filter_map(|line| line.strip_prefix("| `"));
    let listed: BTreeSet<String> =
        entries.map(|entry| entry.split(['(', '`']).next().unwrap().replace(':', ".")).collect();
    assert_eq!(listed, real_api());
    for component in Component::ALL {
        let row = MANUAL.lines().find(|line| line.starts_with(&format!("| `\"{}\"`", component.name()))).unwrap();
        assert!(component.setting_names().all(|setting| row.contains(&format!("`{setting}`"))), "{row}");
    }
}

//! The adventure can be won, and is whole in both of its languages.

use crate::demo::walk_through;
use crate::*;
use aeolus_sim::{Event, Mode};

const ADVENTURE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../games/adventure");

#[test]
fn the_walkthrough_wins_and_climbs_swims_fights_and_chooses_on_the_way() {
    let (modes, cameras, events) = walk_through(ADVENTURE);
    let wanted = [Mode::Mantle, Mode::Hang, Mode::Ladder, Mode::Swim, Mode::Attack, Mode::Dodge];
    assert!(wanted.iter().all(|mode| modes.contains(mode)), "{modes:?}");
    assert!(cameras.len() >= 6 && cameras.contains("Conversation"), "{cameras:?}");
    assert!(events.iter().any(|it| matches!(it, Event::Choice { .. })));
}

#[test]
fn it_has_no_problem_no_missing_translation_and_few_lines_of_luau() {
    let (status, _, said) = aeolus(Path::new(ADVENTURE), "check .");
    assert_eq!((status, said.trim()), (0, "No problems."));
    let scripts = std::fs::read_dir(Path::new(ADVENTURE).join("resources/scripts")).unwrap();
    let lines: usize = scripts.map(|it| std::fs::read_to_string(it.unwrap().path()).unwrap().lines().count()).sum();
    assert!(lines < 150, "{lines}");
}

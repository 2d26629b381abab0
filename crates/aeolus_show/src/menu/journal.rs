//! The pages of what the players have: their objectives and items, and their saved games.

use super::bindings::capitalised;
use super::pages::Item;
use super::{Choice, Menu, Page, Row};
use std::sync::Arc;

/// What the players are to do, and what they carry.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Journal {
    /// As they are on the screen.
    pub objectives: Vec<String>,
    /// As [`Sim::carried`](aeolus_sim::Sim::carried) gives them.
    pub items: Vec<(u8, Arc<aeolus_level::Item>, u32)>,
}

impl Journal {
    /// The row of the pause that leads here, if there is anything to see.
    pub(super) fn entrance(&self) -> Option<Item> {
        (*self != Self::default()).then_some(Item::Open("Objectives and items", Page::Journal))
    }

    pub(super) fn rows(&self) -> Vec<Item> {
        let objective =
            |text: &String| Item::Note(Row { label: text.clone(), icon: Some(String::new()), ..Row::default() }, None);
        let item = |(number, item, count): &(u8, Arc<aeolus_level::Item>, u32)| {
            let values = vec![format!("× {count}"), if item.is_usable { "Use" } else { "" }.to_owned()];
            let row = Row {
                label: item.label.clone(),
                values,
                icon: Some(item.name.clone()),
                about: item.about.clone(),
                share: None,
            };
            Item::Note(row, item.is_usable.then_some(Choice::UseItem(*number)))
        };
        self.objectives.iter().map(objective).chain(self.items.iter().map(item)).collect()
    }
}

/// The title's row for starting afresh. It never takes a saved game's place unasked.
pub fn new_game(menu: &Menu) -> Item {
    let label = if menu.can_continue { "New game" } else { "Play" };
    match menu.saved_games.iter().position(Option::is_none) {
        _ if menu.saved_games.len() < 2 || !menu.can_continue => Item::End(label, Choice::Entered),
        Some(slot) => Item::End(label, Choice::SaveIn { slot, resumes: false }),
        None => Item::Open(label, Page::Replace),
    }
}

pub fn saved_games(menu: &Menu, resumes: bool) -> Vec<Item> {
    let row = |(slot, level): (usize, &Option<String>)| {
        let values = vec![
            capitalised(&level.as_ref()?.replace('_', " ")),
            if slot == menu.save_slot { "Newest" } else { "" }.to_owned(),
        ];
        let row = Row { label: format!("Game {}", slot + 1), values, ..Row::default() };
        Some(Item::Note(row, Some(Choice::SaveIn { slot, resumes })))
    };
    menu.saved_games.iter().enumerate().filter_map(row).collect()
}

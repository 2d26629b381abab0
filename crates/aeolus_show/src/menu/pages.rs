//! What is on each page.

use super::settings::{self, Setting};
use super::{Choice, Menu, OnlineChoice, Page, Row, bindings, online};
use crate::key_marks::KeyMarks;
use aeolus_level::{Action, Level, Preferences};
use aeolus_sim::{PlayerId, Restart};

pub enum Item {
    Open(&'static str, Page),
    Leave(&'static str),
    /// Closes the menus.
    End(&'static str, Choice),
    /// Leaves them open. With no choice, it is only there to be read.
    Ask(Row, Option<OnlineChoice>),
    Setting(&'static Setting),
    Binding(Action),
    ResetBindings,
}

impl Item {
    pub fn row(&self, preferences: &Preferences, marks: &KeyMarks) -> Row {
        let plain = |label: &str| Row { label: label.to_owned(), ..Row::default() };
        match self {
            Self::Open(label, _) | Self::Leave(label) | Self::End(label, _) => plain(label),
            Self::Ask(row, _) => row.clone(),
            Self::Setting(setting) => setting.row(preferences),
            Self::Binding(action) => bindings::row(&preferences.rebound(action), marks),
            Self::ResetBindings => plain("Reset all"),
        }
    }
}

pub fn heading(page: Page, level: &Level, menu: &Menu) -> String {
    let heading = match page {
        Page::Title => &level.title,
        Page::Pause if menu.lobby.is_some() => "The game goes on",
        Page::Pause => "Paused",
        Page::Online => "Play online",
        Page::Lobby => menu.lobby.as_ref().map_or("", |lobby| &lobby.heading),
        Page::Won => "You win",
        Page::Lost => "Game over",
        Page::Settings => "Settings",
        Page::Controls => "Controls",
        Page::Bindings => "Keys and buttons",
        Page::Sound => "Sound",
        Page::Display => "Display",
    };
    match menu.player.filter(|_| matches!(page, Page::Pause | Page::Settings | Page::Controls | Page::Bindings)) {
        Some(player) => format!("{heading}: player {}", player.number()),
        None => heading.to_owned(),
    }
}

pub fn items(page: Page, level: &Level, menu: &Menu, preferences: &Preferences) -> Vec<Item> {
    if let Some(items) = menu.lobby.as_ref().and_then(|lobby| online::items(page, lobby, menu.can_continue)) {
        return items;
    }
    let is_guest = menu.player.is_some_and(|it| it != PlayerId::FIRST);
    let (settings, quit, back) =
        (Item::Open("Settings", Page::Settings), Item::End("Quit", Choice::Quit), Item::Leave("Back"));
    let listed = |all: &'static [Setting]| all.iter().map(Item::Setting);
    match page {
        Page::Title => {
            let resume = menu.can_continue.then_some(Item::End("Continue", Choice::Continue));
            let play = Item::End(if menu.can_continue { "New game" } else { "Play" }, Choice::Entered);
            let online = menu.offers_online.then_some(Item::Open("Play online", Page::Online));
            resume.into_iter().chain([play]).chain(online).chain([settings, quit]).collect()
        }
        Page::Online => online::first_page(&preferences.nickname),
        Page::Lobby => vec![back],
        Page::Pause if is_guest => vec![
            Item::Leave("Resume"),
            settings,
            Item::End("Leave the game", Choice::Leave),
            Item::End("Play as player 1", Choice::HandOver),
        ],
        Page::Pause => {
            vec![Item::Leave("Resume"), settings, Item::End("Restart level", Choice::Restart(Restart::Level)), quit]
        }
        Page::Won => vec![Item::End("Play again", Choice::Restart(Restart::Game)), quit],
        Page::Lost => vec![
            Item::End("Try again", Choice::Restart(Restart::Checkpoint)),
            Item::End("Restart level", Choice::Restart(Restart::Level)),
            settings,
            quit,
        ],
        Page::Settings => {
            let pages = [
                ("Controls", Page::Controls),
                ("Keys and buttons", Page::Bindings),
                ("Sound", Page::Sound),
                ("Display", Page::Display),
            ];
            // The sound and the screen are everyone's, and the first player sets them.
            let count = if is_guest { 2 } else { pages.len() };
            pages.into_iter().take(count).map(|(label, page)| Item::Open(label, page)).chain([back]).collect()
        }
        Page::Controls => listed(settings::CONTROLS).chain([back]).collect(),
        Page::Sound => listed(settings::SOUND).chain([back]).collect(),
        Page::Display => listed(settings::DISPLAY).chain([back]).collect(),
        Page::Bindings => {
            bindings::in_order(level).into_iter().map(Item::Binding).chain([Item::ResetBindings, back]).collect()
        }
    }
}

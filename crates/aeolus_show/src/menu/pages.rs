//! What is on each page.

use super::settings::{self, Setting};
use super::{Choice, Menu, OnlineChoice, Page, Row, bindings, journal, online};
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
    /// With a choice, it closes them.
    Note(Row, Option<Choice>),
    Language,
    Setting(&'static Setting),
    Binding(Action),
    ResetBindings,
}

impl Item {
    /// What it chooses and the question to ask first, if that cannot be undone.
    pub fn doubt(&self) -> Option<(Choice, &'static str)> {
        match *self {
            Self::Ask(_, Some(choice @ OnlineChoice::Remove(_))) => {
                Some((Choice::Online(choice), "Press again to remove them from the game."))
            }
            Self::Note(_, Some(choice @ Choice::SaveIn { resumes: false, .. })) => {
                Some((choice, "Press again to start anew. This saved game will be lost."))
            }
            _ => None,
        }
    }

    pub fn row(&self, preferences: &Preferences, marks: &KeyMarks) -> Row {
        let plain = |label: &str| Row { label: label.to_owned(), ..Row::default() };
        match self {
            Self::Open(label, _) | Self::Leave(label) | Self::End(label, _) => plain(label),
            Self::Ask(row, _) | Self::Note(row, _) => row.clone(),
            // Each translation has its own name for this word.
            Self::Language => Row { values: vec!["English".to_owned()], ..plain("Language") },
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
        Page::Accessibility => "Accessibility",
        Page::Journal => "Objectives and items",
        Page::SavedGames => "Saved games",
        Page::Replace => "Replace a saved game",
        Page::OtherGames => "Other games",
    };
    match menu.player.filter(|_| matches!(page, Page::Pause | Page::Settings | Page::Controls | Page::Bindings)) {
        Some(player) => format!("{heading}: player {}", player.number()),
        None => heading.to_owned(),
    }
}

pub fn items(page: Page, level: &Level, menu: &Menu, preferences: &Preferences) -> Vec<Item> {
    if let Some(items) = menu.lobby.as_ref().and_then(|lobby| online::items(page, lobby, menu)) {
        return items;
    }
    let is_guest = menu.player.is_some_and(|it| it != PlayerId::FIRST);
    let (settings, quit, back) =
        (Item::Open("Settings", Page::Settings), Item::End("Quit", Choice::Quit), Item::Leave("Back"));
    let listed = |all: &'static [Setting]| all.iter().map(Item::Setting);
    match page {
        Page::Title => {
            let resume = menu.can_continue.then_some(Item::End("Continue", Choice::Continue));
            let saves =
                (menu.saved_games.iter().flatten().count() > 1).then_some(Item::Open("Saved games", Page::SavedGames));
            let online = menu.offers_online.then_some(Item::Open("Play online", Page::Online));
            let others = (!menu.other_games.is_empty()).then_some(Item::Open("Other games", Page::OtherGames));
            [resume, Some(journal::new_game(menu)), saves, online, Some(settings), others, Some(quit)]
                .into_iter()
                .flatten()
                .collect()
        }
        Page::SavedGames | Page::Replace => {
            journal::saved_games(menu, page == Page::SavedGames).into_iter().chain([back]).collect()
        }
        Page::OtherGames => {
            let game = |(index, title): (usize, &String)| {
                Item::Note(Row { label: title.clone(), ..Row::default() }, Some(Choice::OtherGame(index)))
            };
            menu.other_games.iter().enumerate().map(game).chain([back]).collect()
        }
        Page::Journal => menu.journal.rows().into_iter().chain([back]).collect(),
        Page::Online => online::first_page(&preferences.nickname),
        Page::Lobby => vec![back],
        Page::Pause => {
            let ways_out = match is_guest {
                true => [Item::End("Leave the game", Choice::Leave), Item::End("Play as player 1", Choice::HandOver)],
                false => [Item::End("Restart level", Choice::Restart(Restart::Level)), quit],
            };
            [Item::Leave("Resume"), settings].into_iter().chain(menu.journal.entrance()).chain(ways_out).collect()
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
                ("Accessibility", Page::Accessibility),
            ];
            // The sound and the screen are everyone's, and the first player sets them.
            let count = if is_guest { 2 } else { pages.len() };
            let pages = pages.into_iter().take(count).map(|(label, page)| Item::Open(label, page));
            pages.chain((!is_guest).then_some(Item::Language)).chain([back]).collect()
        }
        Page::Controls => listed(settings::CONTROLS).chain(listed(settings::TOGGLES)).chain([back]).collect(),
        Page::Accessibility => listed(settings::READING).chain(listed(settings::TOGGLES)).chain([back]).collect(),
        Page::Sound => listed(settings::SOUND).chain([back]).collect(),
        Page::Display => listed(settings::DISPLAY).chain([back]).collect(),
        Page::Bindings => {
            bindings::in_order(level).into_iter().map(Item::Binding).chain([Item::ResetBindings, back]).collect()
        }
    }
}

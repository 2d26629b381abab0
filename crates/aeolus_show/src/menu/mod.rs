//! The menus: which page is open, what is on it, and what each press does.

mod bindings;
mod journal;
mod online;
mod pages;
mod settings;

use crate::key_marks::KeyMarks;
use aeolus_level::{Level, Preferences, SoundGroup, Translation};
use aeolus_sim::{PlayerId, Restart};
pub use journal::Journal;
pub use online::{Lobby, OnlineChoice};
use pages::Item;

/// One screen of the menus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it")]
pub enum Page {
    Title,
    Pause,
    Won,
    Lost,
    Settings,
    Controls,
    Bindings,
    Sound,
    Display,
    Online,
    Lobby,
    Accessibility,
    Journal,
    SavedGames,
    Replace,
    OtherGames,
}

/// What the player does to a menu, with any device.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum MenuInput {
    /// Goes this many rows down, round the ends.
    Move(i32),
    /// Goes to this row.
    Point(usize),
    /// Changes the row's value by this many steps.
    Adjust(i32),
    /// Sets the row's slider to this share of its length.
    Slide(f32),
    /// Presses the row.
    Select,
    /// Leaves the page.
    Back,
}

/// A key or a gamepad's button, by the name that bindings use.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Press {
    Key(String),
    Button(String),
}

/// What came of a [`MenuInput`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Choice {
    /// Another row is current.
    Moved,
    /// A page was opened, the game goes on, or a key is awaited.
    Entered,
    /// A page was left.
    Left,
    /// The preferences changed. A sound at this group's volume tells how.
    Changed(SoundGroup),
    /// The game is to begin again.
    Restart(Restart),
    /// It is to go on from its save.
    Continue,
    /// It is to be saved in this place from now on, and may go on from what is there.
    SaveIn {
        /// From 0.
        slot: usize,
        /// Whether it goes on.
        resumes: bool,
    },
    /// The player whose menu it is uses the item of this number.
    UseItem(u8),
    /// The other game at this index is to be played in its place.
    OtherGame(usize),
    /// The player whose menu it is goes out of the game.
    Leave,
    /// They do, and their controls become the first player's.
    HandOver,
    /// Something is asked of an online game. The page stays open.
    Online(OnlineChoice),
    /// It is to end.
    Quit,
}

/// One line of a page.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Row {
    /// On its left.
    pub label: String,
    /// On its right: none, a setting's value, or an action's keys and then its buttons.
    pub values: Vec<String>,
    /// How full its slider is, if it has one.
    pub share: Option<f32>,
    /// The name of the item whose picture it has. An objective's is empty.
    pub icon: Option<String>,
    /// What is under the page while it is current.
    pub about: String,
}

/// An open page.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PageContent {
    /// Which.
    pub page: Page,
    /// Over it.
    pub heading: String,
    /// Its lines.
    pub rows: Vec<Row>,
    /// The index of the one that is current.
    pub current: usize,
    /// Under it.
    pub note: String,
}

impl PageContent {
    /// In another language. Players' names stay as they are.
    pub fn translated(mut self, translation: &Translation) -> Self {
        let listed = |text: &str| text.split(", ").map(|it| translation.text(it)).collect::<Vec<_>>().join(", ");
        for row in &mut self.rows {
            if self.page != Page::Lobby || row.values.is_empty() {
                row.label = translation.text(&row.label);
            }
            row.values.iter_mut().for_each(|value| *value = listed(value));
        }
        Self { heading: translation.text(&self.heading), note: translation.text(&self.note), ..self }
    }
}

/// The pages that are open, each over the last.
#[derive(Clone, Debug, Default)]
pub struct Menu {
    /// Whether the title offers a saved game.
    pub can_continue: bool,
    /// For each place that a game can be saved in, the level that it has come to; and the one that Continue goes on from.
    pub saved_games: Vec<Option<String>>,
    /// From 0.
    pub save_slot: usize,
    /// The titles of the games that the title also offers.
    pub other_games: Vec<String>,
    /// What the pause lists.
    pub journal: Journal,
    /// The code of the language that it is shown in.
    pub language: String,
    /// Whose it is, where several play. The preferences that it is given should be theirs.
    pub player: Option<PlayerId>,
    /// Whether the title offers to play online.
    pub offers_online: bool,
    /// While it is played online.
    pub lobby: Option<Lobby>,
    /// What keys are called.
    pub key_marks: KeyMarks,
    /// Each with its current row.
    stack: Vec<(Page, usize)>,
    /// The action that the next key or button goes to.
    awaited: Option<String>,
    /// Under the page on top.
    pub note: String,
    /// What has been chosen once, and takes a second press.
    doubted: Option<Choice>,
}

impl Menu {
    /// Opens a page in place of all others, with a line under it. A page of settings opens over the pause.
    pub fn open(&mut self, page: Page, note: &str) {
        let under: &[Page] = match page {
            Page::Title | Page::Pause | Page::Won | Page::Lost | Page::Lobby => &[],
            Page::Online | Page::SavedGames | Page::Replace | Page::OtherGames => &[Page::Title],
            Page::Settings | Page::Journal => &[Page::Pause],
            _ => &[Page::Pause, Page::Settings],
        };
        self.close();
        self.stack.extend(under.iter().chain([&page]).map(|&page| (page, 0)));
        self.note = note.to_owned();
    }

    /// Closes every page.
    pub fn close(&mut self) {
        self.stack.clear();
        self.awaited = None;
        self.note.clear();
    }

    /// The page that was opened first.
    pub fn root(&self) -> Option<Page> {
        Some(self.stack.first()?.0)
    }

    /// Whether any player may work the page on top, and not only the one who opened it.
    pub fn is_for_everyone(&self) -> bool {
        matches!(self.stack.last(), Some((Page::Title | Page::Won | Page::Lost | Page::Lobby, _)))
    }

    /// Whether the next key or button is for [`bind`](Self::bind).
    pub fn awaits_press(&self) -> bool {
        self.awaited.is_some()
    }

    /// The page on top.
    pub fn shown(&self, level: &Level, preferences: &Preferences) -> Option<PageContent> {
        let &(page, current) = self.stack.last()?;
        let mut rows: Vec<Row> = pages::items(page, level, self, preferences)
            .iter()
            .map(|item| item.row(preferences, &self.key_marks))
            .collect();
        let current = current.min(rows.len() - 1);
        if self.awaited.is_some() {
            rows[current].values = vec!["Press a key or a button".to_owned()];
        }
        let note = if self.note.is_empty() { rows[current].about.clone() } else { self.note.clone() };
        Some(PageContent { page, heading: pages::heading(page, level, self), rows, current, note })
    }

    /// Carries out what the player did.
    pub fn apply(&mut self, input: MenuInput, level: &Level, preferences: &mut Preferences) -> Option<Choice> {
        if self.awaited.is_some() {
            self.awaited.take_if(|_| input == MenuInput::Back)?;
            self.note.clear();
            return Some(Choice::Left);
        }
        let (items, is_root) = (pages::items(self.stack.last()?.0, level, self, preferences), self.stack.len() == 1);
        let ((page, current), doubted) = (self.stack.last_mut()?, self.doubted.take());
        *current = (*current).min(items.len() - 1);
        let choice = match (input, &items[*current]) {
            (MenuInput::Move(by), _) => {
                *current = (*current as i32 + by).rem_euclid(items.len() as i32) as usize;
                doubted.inspect(|_| self.note.clear());
                return Some(Choice::Moved);
            }
            (MenuInput::Point(row), _) => {
                return (row < items.len() && std::mem::replace(current, row) != row).then_some(Choice::Moved);
            }
            (MenuInput::Back, _) if is_root && *page != Page::Pause => return None,
            (MenuInput::Back, _) | (MenuInput::Select, Item::Leave(_)) => self.stack.pop().map(|_| Choice::Left)?,
            (_, Item::Setting(setting)) => setting.change(input, preferences)?,
            (_, Item::Language) => settings::change_language(input, level, &self.language, preferences)?,
            (MenuInput::Adjust(_) | MenuInput::Slide(_), _) => return None,
            (MenuInput::Select, &Item::Open(_, page)) => {
                self.stack.push((page, 0));
                Choice::Entered
            }
            (MenuInput::Select, &Item::End(_, choice)) => {
                self.close();
                choice
            }
            (MenuInput::Select, item)
                if let Some((choice, question)) = item.doubt().filter(|it| doubted != Some(it.0)) =>
            {
                self.doubted = Some(choice);
                self.note = question.to_owned();
                return Some(Choice::Entered);
            }
            (MenuInput::Select, &Item::Note(_, choice)) => choice.inspect(|_| self.close())?,
            (MenuInput::Select, &Item::Ask(_, choice)) => Choice::Online(choice?),
            (MenuInput::Select, Item::Binding(action)) => {
                self.awaited = Some(action.name.clone());
                self.note = "Esc or Start cancels.".to_owned();
                return Some(Choice::Entered);
            }
            (MenuInput::Select, Item::ResetBindings) => {
                preferences.reset_bindings();
                Choice::Changed(SoundGroup::Effects)
            }
        };
        self.note.clear();
        Some(choice)
    }

    /// Gives the action that awaits one a key or a button.
    pub fn bind(&mut self, press: &Press, level: &Level, preferences: &mut Preferences) -> Option<Choice> {
        let bound = bindings::bind(self.awaited.as_ref()?, press, level, preferences, &self.key_marks);
        self.note = bound.clone().unwrap_or_else(|refusal| refusal);
        self.awaited.take_if(|_| bound.is_ok()).map(|_| Choice::Changed(SoundGroup::Effects))
    }
}

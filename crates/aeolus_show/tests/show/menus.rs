//! The menus, with no window.

use crate::*;
use aeolus_level::Preferences;
use aeolus_show::{Choice, Menu, MenuInput, Page, PageContent, Press};

struct Visitor {
    menu: Menu,
    level: Level,
    preferences: Preferences,
}

impl Visitor {
    fn on(page: Page) -> Self {
        let level = level(&Scene::yard(), &[("a.xml", b"<action Name='wave'><key>G</key></action>")]);
        let mut menu = Menu::default();
        menu.open(page, "");
        Self { menu, level, preferences: Preferences::default() }
    }

    fn shown(&self) -> PageContent {
        self.menu.shown(&self.level, &self.preferences).unwrap()
    }

    fn at(&mut self, label: &str, input: MenuInput) -> Option<Choice> {
        let row = self.shown().rows.iter().position(|row| row.label == label).unwrap();
        self.menu.apply(MenuInput::Point(row), &self.level, &mut self.preferences);
        self.menu.apply(input, &self.level, &mut self.preferences)
    }

    fn bind(&mut self, label: &str, key: &str) -> Option<Choice> {
        self.at(label, MenuInput::Select);
        self.menu.bind(&Press::Key(key.to_owned()), &self.level, &mut self.preferences)
    }

    fn keys(&self, label: &str) -> String {
        self.shown().rows.into_iter().find(|row| row.label == label).unwrap().values.remove(0)
    }
}

#[test]
fn every_setting_can_be_changed_and_survives_its_file() {
    let mut changed = Vec::new();
    for page in [Page::Controls, Page::Sound, Page::Display, Page::Accessibility, Page::Settings] {
        let mut visitor = Visitor::on(page);
        for row in visitor.shown().rows.iter().filter(|row| !row.values.is_empty()) {
            let step = MenuInput::Adjust(if row.share == Some(0.0) { 1 } else { -1 });
            assert!(matches!(visitor.at(&row.label, step), Some(Choice::Changed(_))), "{row:?}");
        }
        assert_eq!(
            Preferences::parse("", visitor.preferences.to_xml().as_bytes()),
            (visitor.preferences.clone(), vec![])
        );
        changed.extend(
            visitor.preferences.values().into_iter().filter(|it| !Preferences::default().values().contains(it)),
        );
    }
    let unchanged = Preferences::default()
        .values()
        .into_iter()
        .map(|it| it.0)
        .filter(|name| changed.iter().all(|it| it.0 != *name));
    assert_eq!(unchanged.collect::<Vec<_>>(), ["nickname"], "which is typed");
}

#[test]
fn a_key_that_is_taken_is_swapped_and_one_that_is_unknown_is_refused() {
    let mut visitor = Visitor::on(Page::Bindings);
    visitor.bind("Wave", "Q");
    assert_eq!(["Wave", "Cover", "Yaw left"].map(|label| visitor.keys(label)), ["Q", "G", "G"]);
    assert!(visitor.shown().note.contains("Cover is now G"));
    assert!(visitor.bind("Jump", "LaunchMail").is_none() && visitor.menu.awaits_press());
    visitor.at("Jump", MenuInput::Back);
    visitor.at("Reset all", MenuInput::Select);
    assert_eq!(visitor.preferences, Preferences::default());
}

#[test]
fn no_run_of_presses_strands_the_player() {
    let mut random = fastrand::Rng::with_seed(5);
    for page in [Page::Title, Page::Pause, Page::Won, Page::Lost] {
        let mut visitor = Visitor::on(page);
        for _ in 0..3000 {
            let nudges = [
                MenuInput::Move(random.i32(-3..4)),
                MenuInput::Point(random.usize(..40)),
                MenuInput::Adjust(random.i32(-9..9)),
                MenuInput::Slide(random.f32()),
                MenuInput::Select,
                MenuInput::Back,
            ];
            visitor.menu.apply(random.choice(nudges).unwrap(), &visitor.level, &mut visitor.preferences);
            if visitor.menu.root().is_none() {
                visitor.menu.open(page, "");
            }
            assert!(visitor.shown().current < visitor.shown().rows.len());
        }
        assert_eq!(Preferences::parse("", visitor.preferences.to_xml().as_bytes()).1, []);
    }
}

#[test]
fn a_game_sets_the_colours_and_a_bad_font_is_a_warning() {
    let level = level(&Scene::yard(), &[("a.xml", b"<theme accent='#ff0000' font='Torn'/>"), ("Torn.ttf", b"no font")]);
    assert!(level.theme.accent == Vec3::X && level.theme.font.is_none());
    Theatre::of(level, false).assert_complains_of(&["warning", "Torn.ttf", "TrueType"]);
}

#[test]
fn keys_are_named_as_the_players_keyboard_has_them_marked() {
    let mut visitor = Visitor::on(Page::Bindings);
    for (key, typed) in [("W", 'z'), ("A", 'q'), ("Q", 'a'), ("Semicolon", 'ù'), ("1", '&'), ("S", 'ы'), ("Minus", 'ß')]
    {
        visitor.menu.key_marks.learn(key, typed);
    }
    assert_eq!(["Move forward", "Move left", "Move back", "Cover"].map(|it| visitor.keys(it)), ["Z", "Q", "S", "A"]);
    for (key, mark) in [("Semicolon", "Ù"), ("1", "1"), ("Minus", "ß"), ("Comma", "Comma")] {
        visitor.bind("Jump", key);
        assert_eq!(visitor.keys("Jump"), mark);
    }
    visitor.bind("Cover", "W");
    assert!(visitor.shown().note.contains("Move forward is now A."), "{}", visitor.shown().note);
    visitor.menu.key_marks.learn("W", 'w');
    visitor.menu.open(Page::Bindings, "");
    assert_eq!([visitor.keys("Cover"), visitor.keys("Move left")], ["W", "Q"]);
}

#[test]
fn a_new_game_takes_an_empty_place_and_a_saved_one_is_replaced_only_on_a_second_press() {
    let (mut visitor, saved) = (Visitor::on(Page::Title), Some("cave".to_owned()));
    (visitor.menu.can_continue, visitor.menu.saved_games) = (true, vec![saved.clone(), None, saved.clone()]);
    assert_eq!(visitor.at("New game", MenuInput::Select), Some(Choice::SaveIn { slot: 1, resumes: false }));
    visitor.menu.open(Page::Title, "");
    visitor.at("Saved games", MenuInput::Select);
    assert_eq!(visitor.at("Game 3", MenuInput::Select), Some(Choice::SaveIn { slot: 2, resumes: true }));
    visitor.menu.saved_games[1] = saved;
    visitor.menu.open(Page::Title, "");
    visitor.at("New game", MenuInput::Select);
    assert!(
        visitor.at("Game 2", MenuInput::Select) == Some(Choice::Entered)
            && visitor.shown().note.contains("will be lost")
    );
    let again = visitor.menu.apply(MenuInput::Select, &visitor.level, &mut visitor.preferences);
    assert_eq!((again, visitor.menu.root()), (Some(Choice::SaveIn { slot: 1, resumes: false }), None));
}

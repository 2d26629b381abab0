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
    for page in [Page::Controls, Page::Sound, Page::Display] {
        let mut visitor = Visitor::on(page);
        for row in visitor.shown().rows.iter().filter(|row| !row.values.is_empty()) {
            assert!(matches!(visitor.at(&row.label, MenuInput::Adjust(-1)), Some(Choice::Changed(_))), "{row:?}");
        }
        assert_eq!(
            Preferences::parse("", visitor.preferences.to_xml().as_bytes()),
            (visitor.preferences.clone(), vec![])
        );
        changed.extend(
            visitor.preferences.values().into_iter().filter(|it| !Preferences::default().values().contains(it)),
        );
    }
    assert_eq!(changed.len(), Preferences::default().values().len());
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

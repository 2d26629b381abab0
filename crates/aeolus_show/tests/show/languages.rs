//! Aeolus's own words, in each language that it comes with.

use crate::*;
use aeolus_level::{Preferences, TranslationFile};
use aeolus_show::{Menu, Page};
use std::collections::BTreeSet;

const LANGUAGES: [&str; 4] = ["de", "fr", "es", "ja"];

#[test]
fn each_language_has_every_text_with_its_holes() {
    let ours = TranslationFile::own_phrases();
    for code in LANGUAGES {
        let file = TranslationFile::built_in(code).unwrap();
        let text = file.to_text();
        // Under another name, nothing is taken to come translated.
        assert_eq!(TranslationFile::parse("xx.po", text.as_bytes()).unwrap().problems(&[]), []);
        assert!(ours.len() > 300 && text.contains("model-translated"));
    }
}

#[test]
fn every_word_of_every_menu_and_lesson_is_among_them() {
    let scene = ["Walk", "Cover", "Climb", "Swim", "Shoot", "Fight", "Fly"]
        .iter()
        .fold(Scene::yard(), |it, name| it.locator(&format!("Tutorial_{name}_0"), [0.0; 3]));
    let level = level(&scene, &[("a.xml", b"<player weapons='Sword'/>")]);
    let mut texts: BTreeSet<String> = level.spoken_lines().into_values().collect();
    use Page::*;
    for variant in 0..5 {
        let (mut menu, mut lobby) = (Menu::default(), aeolus_show::Lobby::default());
        (lobby.is_host, lobby.has_teams, lobby.is_playing) = (variant == 2, true, variant == 4);
        lobby.members.push((aeolus_sim::PlayerId(0), false, Default::default()));
        menu.lobby = (variant > 1).then_some(lobby);
        (menu.can_continue, menu.offers_online, menu.other_games) = (variant > 0, true, vec!["Arena".to_owned()]);
        menu.saved_games = vec![Some("1".to_owned()); 2];
        menu.player = (variant == 1).then_some(aeolus_sim::PlayerId(1));
        menu.journal.items.push((1, level.items[0].clone(), 2));
        for page in [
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
        ] {
            menu.open(page, "");
            let shown = menu.shown(&level, &Preferences::default()).unwrap();
            let values = shown.rows.iter().flat_map(|row| &row.values).flat_map(|it| it.split(", "));
            texts.extend(
                values.filter(|it| it.len() > 3).chain(shown.rows.iter().map(|row| &*row.label)).map(str::to_owned),
            );
            texts.extend((page != Title).then_some(shown.heading));
        }
    }
    let (japanese, ours) = (level.translation("ja"), TranslationFile::own_phrases());
    let is_known = |text: &String| japanese.text(text) != *text || ours.iter().any(|it| it.text == *text);
    texts.retain(|text| text.contains(char::is_alphabetic) && !is_known(text));
    assert_eq!(texts, BTreeSet::new());
}

#[test]
fn what_scripts_put_together_is_translated_and_a_games_own_sentence_is_left_alone() {
    let german = level(&Scene::yard(), &[]).translation("de_DE.UTF-8");
    let cases = [
        ("Bot 2 took down Player 1", "Bot 2 hat Spieler 1 ausgeschaltet"),
        ("Red wins the round", "Rot gewinnt die Runde"),
        ("Reach the marker  2/3  0:45", "Erreiche die Markierung  2/3  0:45"),
        ("Jump.   {jump}", "Spring.   {jump}"),
        ("Paused: player 2", "Pause: Spieler 2"),
        ("Whoever is first over the bridge wins", "Whoever is first over the bridge wins"),
    ];
    cases.iter().for_each(|(text, wanted)| assert_eq!(german.text(text), *wanted));
}

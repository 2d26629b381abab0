//! Finds all of a game's own words that a player sees.

use super::script_phrases;
use crate::base::{Origin, Properties, fold};
use crate::model::{Level, step_field, steps_of};

const SHOWN_PROPERTIES: [&str; 5] = ["text", "label", "marker", "about", "team"];

/// A text that can be translated.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Phrase {
    /// With `{0}`, `{1}` and so on for the values in it.
    pub text: String,
    /// The same for any count but one, if it has such a form. The count is `{0}`.
    pub plural: Option<String>,
    /// Where it is written.
    pub file: String,
    /// From 1.
    pub line: Option<u32>,
}

impl Level {
    /// The game's own, in this level and in what all levels share. Some come more than once.
    pub fn phrases(&self) -> Vec<Phrase> {
        let (mut phrases, level_file) = (Vec::new(), self.files.first().map_or("", String::as_str));
        let mut add = |text: &str, origin: Option<&Origin>| {
            if !origin.is_some_and(Origin::is_built_in) {
                let (file, line) = (origin.map_or(level_file, |it| &it.file).to_owned(), origin.map(|it| it.line));
                phrases.push(Phrase { text: text.to_owned(), plural: None, file, line });
            }
        };
        let game_file = Origin { file: "game.xml".into(), line: 1 };
        self.identity.title.iter().for_each(|title| add(title, Some(&game_file)));
        let owners = self.objects.iter().map(|it| &it.properties).chain(self.items.iter().map(|it| &it.settings));
        let owners = owners.chain(self.context.iter().flat_map(|it| it.plan.definitions.layers_of_objects()));
        for (properties, name) in owners.flat_map(|it| SHOWN_PROPERTIES.map(|name| (it, name))) {
            // A team's name is shown only in a match.
            let is_shown = |it: &Properties| {
                it.flag(name).is_none()
                    && (name != "team"
                        || self.multiplayer.most_players > 1 && !matches!(it.text(name), Some("enemy" | "player")))
            };
            properties.text(name).filter(|_| is_shown(properties)).inspect(|text| add(text, properties.origin(name)));
        }
        for object in &self.objects {
            let lines =
                steps_of(object).into_iter().flat_map(|step| ["text", "hint"].map(|name| step_field(&step, name)));
            lines.flatten().for_each(|text| add(&text, object.properties.origin("steps")));
        }
        let definitions = self.context.iter().flat_map(|it| it.plan.definitions.shown_names());
        definitions.for_each(|(name, origin)| add(&name, Some(origin)));
        self.media.sounds.values().filter_map(|it| it.subtitle.as_deref()).for_each(|text| add(text, Some(&game_file)));
        for (file, yarn) in self.yarns() {
            phrases.extend(
                yarn.nodes.into_iter().flat_map(|node| node.phrases).map(|it| Phrase { file: file.to_owned(), ..it }),
            );
        }
        let scripts = self.scripts.iter().filter(|it| !it.is_built_in() && !it.is_conversation());
        phrases.extend(scripts.flat_map(|it| script_phrases::find(&it.file, &it.text)));
        phrases.retain(|it| it.text.contains(char::is_alphabetic) && fold(&it.text) != "none");
        phrases
    }
}

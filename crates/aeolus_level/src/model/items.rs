//! What the players carry.

use crate::base::{Problems, Properties, fold};
use crate::schema::{self, Definitions, Place, Subject, Unknown};
use std::sync::Arc;

/// An input names one by a byte.
const MOST_ITEMS: usize = 255;

/// An `<item>`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Item {
    /// What `game.state.items` counts it under, which is in lower case.
    pub name: String,
    /// What a player calls it.
    pub label: String,
    /// A sentence for the pause menu. It may be empty.
    pub about: String,
    /// The name of its image.
    pub icon: Option<String>,
    /// Whether it can be used from the pause menu.
    pub is_usable: bool,
    /// All that XML says of it.
    pub settings: Properties,
}

pub(crate) fn read_items(definitions: &Definitions, problems: &mut Problems) -> Vec<Arc<Item>> {
    let mut items = Vec::new();
    for (name, origin) in definitions.origins(Subject::Item) {
        if items.len() == MOST_ITEMS {
            problems.add(
                origin.warning(format!("there are over {MOST_ITEMS} items, so the rest are never shown; remove some")),
            );
            break;
        }
        let (mut settings, place) = (Properties::default(), Place { file: &origin.file, object: None });
        for layer in definitions.own_layers(Subject::Item, name, problems) {
            settings.overlay(&schema::check(&layer, &[schema::ITEM], Unknown::Report, place, problems));
        }
        let text = |name| settings.text(name).map(str::to_owned);
        items.push(Arc::new(Item {
            name: fold(name),
            label: text("label").unwrap_or(name.to_owned()),
            about: text("about").unwrap_or_default(),
            icon: text("icon"),
            is_usable: settings.number("heals").is_some_and(|it| it > 0.0) || settings.names("opens").next().is_some(),
            settings,
        }));
    }
    items
}

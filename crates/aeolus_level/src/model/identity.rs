//! Whose a saved game is.

use crate::base::{Properties, excerpt, fold};
use std::fmt;

/// What tells a game from all others, whatever its file is called and wherever it lies.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct GameIdentity {
    /// `<id>` in `game.xml`.
    pub id: Option<String>,
    /// `<title>`, which counts if there is no id.
    pub title: Option<String>,
}

impl GameIdentity {
    pub(crate) fn of(game: &Properties) -> Self {
        Self { id: game.text("id").map(str::to_owned), title: game.text("title").map(str::to_owned) }
    }

    /// Whether this game may go on from what `saved` saved. It may have been given an id or a title since.
    pub fn continues(&self, saved: &Self) -> bool {
        let is_same = |own: &Option<String>, other: &str| own.as_deref().map(fold) == Some(fold(other));
        match (&saved.id, &saved.title) {
            (Some(id), _) => is_same(&self.id, id),
            (None, Some(title)) => is_same(&self.title, title) || is_same(&self.id, title),
            (None, None) => true,
        }
    }
}

impl fmt::Display for GameIdentity {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.title.as_deref().map(excerpt), self.id.as_deref().map(excerpt)) {
            (Some(title), Some(id)) => write!(out, "`{title}` with the id `{id}`"),
            (Some(name), None) | (None, Some(name)) => write!(out, "`{name}`"),
            (None, None) => write!(out, "one with no title"),
        }
    }
}

use crate::base::Properties;
use glam::Vec3;

/// How a game's menus and readouts look, from `<theme>`. Colours are in linear light.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Theme {
    /// The contents of the game's own font.
    pub font: Option<std::sync::Arc<[u8]>>,
    /// Of most text.
    pub text: Vec3,
    /// Of what is chosen, of bars and of markers.
    pub accent: Vec3,
    /// Of what lies behind text.
    pub panel: Vec3,
    /// Whether the game opens on its title.
    pub has_title_screen: bool,
    /// The name of the sound that plays there.
    pub music: Option<String>,
}

impl Theme {
    /// From checked properties that lie over the built-in `<theme>`.
    pub(crate) fn from_properties(properties: &Properties, has_title: bool) -> Self {
        let color = |name| properties.color(name).unwrap_or_default();
        Self {
            font: None,
            text: color("text"),
            accent: color("accent"),
            panel: color("panel"),
            has_title_screen: properties.flag("title_screen").unwrap_or(has_title),
            music: properties.names("music").next().map(str::to_owned),
        }
    }
}

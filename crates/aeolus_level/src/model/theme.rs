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
    /// Whether the player's health shows while it is full.
    pub shows_full_health: bool,
    /// How hits are shown.
    pub feedback: FeedbackStyle,
}

/// How hits that are given and taken are shown. Each strength or size is 0 for none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct FeedbackStyle {
    /// Of the glow on what is hit.
    pub flash_color: Vec3,
    /// From 0 to 1, which hides all else of it.
    pub flash_strength: f32,
    /// Of the marks round the reticle.
    pub hit_color: Vec3,
    /// Of the same, when the hit kills.
    pub kill_color: Vec3,
    /// Scales those marks.
    pub hit_size: f32,
    /// Of the screen's edge, when the player is hurt.
    pub hurt_color: Vec3,
    /// Its opacity.
    pub hurt_strength: f32,
    /// Of the arc that points to an attacker.
    pub arc_color: Vec3,
    /// Its distance from the middle of the screen, where 1 is the nearest edge.
    pub arc_radius: f32,
}

impl Theme {
    /// From checked properties that lie over the built-in `<theme>`.
    pub(crate) fn from_properties(properties: &Properties, has_title: bool) -> Self {
        let color = |name| properties.color(name).unwrap_or_default();
        let number = |name| properties.number(name).unwrap_or_default();
        Self {
            font: None,
            text: color("text"),
            accent: color("accent"),
            panel: color("panel"),
            has_title_screen: properties.flag("title_screen").unwrap_or(has_title),
            music: properties.names("music").next().map(str::to_owned),
            shows_full_health: properties.flag("full_health") == Some(true),
            feedback: FeedbackStyle {
                flash_color: color("flash_color"),
                flash_strength: number("flash_strength"),
                hit_color: color("hit_color"),
                kill_color: color("kill_color"),
                hit_size: number("hit_size"),
                hurt_color: color("hurt_color"),
                hurt_strength: number("hurt_strength"),
                arc_color: color("arc_color"),
                arc_radius: number("arc_radius"),
            },
        }
    }
}

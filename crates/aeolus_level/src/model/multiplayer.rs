//! What `game.xml` says about several players.

use crate::base::Properties;

/// The most players in one game.
pub const MOST_PLAYERS: usize = 8;
/// The most on one screen.
pub const MOST_LOCAL_PLAYERS: usize = 4;

/// How a game is played by several.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Multiplayer {
    /// The most that may join.
    pub most_players: usize,
    /// Whether team-mates who are near one another have one picture.
    pub shares_screen: bool,
    /// How far from the first player another may go before that picture splits.
    pub split_distance_m: f32,
    /// Whether players of one team can hurt one another.
    pub has_friendly_fire: bool,
    /// Whether a blow from behind kills a player who is unaware of it.
    pub has_takedowns: bool,
    /// The camera weight of a player of another team who is seen or heard.
    pub rival_weight: f32,
    /// The same of one who creeps up unseen.
    pub creep_weight: f32,
}

impl Multiplayer {
    pub(crate) fn of(game: &Properties) -> Self {
        Self {
            most_players: game.number("players").map_or(1, |count| count as usize),
            shares_screen: game.text("screen") == Some("shared"),
            split_distance_m: game.number("split_distance").unwrap_or(12.0),
            has_friendly_fire: game.flag("friendly_fire") == Some(true),
            has_takedowns: game.flag("takedowns") != Some(false),
            rival_weight: game.number("rival_weight").unwrap_or(0.8),
            creep_weight: game.number("creep_weight").unwrap_or(-0.5),
        }
    }
}

impl Default for Multiplayer {
    fn default() -> Self {
        Self::of(&Properties::default())
    }
}

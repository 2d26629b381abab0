//! Checkpoints. Going back to one loads its level afresh, and lays over that what had changed, object by object.
//! The level may have been edited since.

mod capture;
mod restore;

pub use capture::{capture, found_weapons};
pub use restore::{NoFloor, rearm_players, restore};

use crate::actors::footing::Footing;
use crate::actors::keyframes::Animator;
use crate::assets::keys::{Key, Origin};
use crate::base::{PlayerId, sane};
use crate::script::kept::Kept;
use aeolus_core::Pose;
use aeolus_level::{GameIdentity, Level};
use glam::Quat;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const FORMAT_VERSION: u32 = 6;

/// A saved game, which is JSON.
#[derive(Serialize, Deserialize)]
struct Contents<C> {
    version: u32,
    checkpoint: C,
}

/// A game at one moment, as far as it is kept. Each field with a default came after format 1.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Checkpoint {
    #[serde(default)]
    pub game: Option<GameIdentity>,
    pub level: String,
    pub fingerprint: u32,
    /// `game.state`.
    pub state: Kept,
    /// The same when the level began, if this is later.
    #[serde(default)]
    pub state_at_start: Option<Kept>,
    /// The weapons that the player found in earlier levels, as they were when this one began.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub found_weapons: Option<Weapons>,
    /// With none, this is the start of the level.
    pub player: Option<PlayerState>,
    /// The players after the first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub others: Vec<OtherPlayer>,
    /// Those that differ from how they were loaded, those that scripts refer to, and the rest of their families.
    pub objects: Vec<ObjectState>,
}

type SavedPose = ([f32; 3], [f32; 4]);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlayerState {
    /// Of their feet.
    place: SavedPose,
    #[serde(default)]
    footing: Option<Footing>,
    /// The name of the helicopter that they are in.
    flying: Option<String>,
    weapons: Option<Weapons>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OtherPlayer {
    /// From 1.
    pub number: usize,
    /// As [`Checkpoint::found_weapons`].
    pub found_weapons: Option<Weapons>,
    /// With none, this is the start of the level.
    state: Option<PlayerState>,
    /// Their character's name, and its `kept`.
    character: Option<(String, Kept)>,
}

impl OtherPlayer {
    pub fn at_start(id: PlayerId, found_weapons: Option<Weapons>) -> Self {
        Self { number: id.number(), found_weapons, state: None, character: None }
    }
}

/// The one in hand, and each with its ammunition unless that is endless.
pub type Weapons = (String, Vec<(String, Option<f32>)>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Source {
    /// The path of its key.
    Level(String),
    /// What it was spawned from.
    Spawned(String),
    /// The same, and its own name in that, for a part that has outlasted the rest.
    Dropped(String, String),
    /// The name of the spawned object that it came with, and its own name in that with its number among its twins.
    Within(String, String, usize),
}

/// What an object was hung from in play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Hook {
    /// `None` if it was let go.
    parent: Option<String>,
    bone: Option<String>,
    relative: SavedPose,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ObjectState {
    source: Source,
    /// The rest of its key.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    origin: Option<Origin>,
    /// `None` for one that is gone.
    name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<SavedPose>,
    /// It has been let go, or spawned, and lies on the floor under it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_loose: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    hook: Option<Hook>,
    #[serde(skip_serializing_if = "Option::is_none")]
    health: Option<f32>,
    /// With whether it is playing.
    #[serde(skip_serializing_if = "Option::is_none")]
    keyframes: Option<(Animator, bool)>,
    /// The name and the seconds of the clip that those are in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    clip: Option<(String, f32)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    weapons: Option<Weapons>,
    /// The settings of its light that were changed, as they would be written.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    light: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "Kept::is_nil")]
    kept: Kept,
}

impl ObjectState {
    fn gone() -> Self {
        Self {
            source: Source::Level(String::new()),
            origin: None,
            name: None,
            place: None,
            is_loose: false,
            hook: None,
            health: None,
            keyframes: None,
            clip: None,
            weapons: None,
            light: BTreeMap::new(),
            kept: Kept::Nil,
        }
    }

    fn key(&self) -> Option<Key> {
        let Source::Level(path) = &self.source else { return None };
        Some(Key { path: path.clone(), origin: self.origin.clone() })
    }

    fn is_as_loaded(&self) -> bool {
        let is_untouched = self.place.is_none() && self.health.is_none() && self.keyframes.is_none();
        let has_nothing_new = self.weapons.is_none() && self.hook.is_none() && self.light.is_empty();
        self.name.is_some() && is_untouched && has_nothing_new && self.kept.is_nil()
    }
}

fn place_of(pose: Pose) -> SavedPose {
    (pose.position.into(), pose.rotation.into())
}

fn pose_at((position, rotation): SavedPose) -> Option<Pose> {
    Some(Pose::new(sane(position.into()).ok()?, Quat::from_vec4(glam::Vec4::from(rotation).try_normalize()?)))
}

impl Checkpoint {
    pub fn to_json(&self) -> Vec<u8> {
        serde_json::to_vec(&Contents { version: FORMAT_VERSION, checkpoint: self })
            .expect("it holds only text, numbers and lists")
    }

    /// The error says what is wrong with the saved game.
    pub fn from_json(bytes: &[u8]) -> Result<Self, String> {
        let text = aeolus_level::decode_text(bytes);
        let damaged = |error: serde_json::Error| format!("is damaged ({error})");
        if serde_json::from_str::<Contents<serde::de::IgnoredAny>>(&text).map_err(damaged)?.version > FORMAT_VERSION {
            return Err("is from a newer version of Aeolus".to_owned());
        }
        Ok(serde_json::from_str::<Contents<Self>>(&text).map_err(damaged)?.checkpoint)
    }

    pub fn at_start(level: &Level, state: Kept) -> Self {
        let (game, fingerprint) = (Some(level.identity.clone()), level.fingerprint);
        Self { game, level: level.name.clone(), fingerprint, state, ..Self::default() }
    }

    pub fn found_weapons_of(&self, id: PlayerId) -> Option<&Weapons> {
        let other = || self.others.iter().find(|it| it.number == id.number())?.found_weapons.as_ref();
        if id == PlayerId::FIRST { self.found_weapons.as_ref() } else { other() }
    }

    /// The start of its level, with `game.state` as `state`.
    pub fn rewound(&self, level: &Level, state: Kept) -> Self {
        let at_start = |it: &OtherPlayer| OtherPlayer { state: None, character: None, ..it.clone() };
        let (found_weapons, others) = (self.found_weapons.clone(), self.others.iter().map(at_start).collect());
        Self { found_weapons, others, ..Self::at_start(level, state) }
    }

    /// What `game.state` was when the level began. Format 1 does not say, but the first level begins with nothing.
    pub fn state_at_start(&self, is_first_level: bool) -> Kept {
        match &self.state_at_start {
            Some(state) => state.clone(),
            None if is_first_level && self.player.is_some() => Kept::Nil,
            None => self.state.clone(),
        }
    }
}

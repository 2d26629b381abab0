//! The state of a running game. Each part belongs to the layer that defines it.

use crate::assets::{LevelAssets, PreparedLevel};
use crate::base::PlayerId;
use crate::base::extensions::Extensions;
use crate::camera::Cameras;
use crate::combat::Battle;
use crate::combat::shots::Shots;
use crate::navigation::Navigation;
use crate::perception::Noises;
use crate::physics::heaps::Heaps;
use crate::physics::{Body, Physics};
use crate::player::respawn::Spot;
use crate::player::sharing::Sharing;
use crate::player::{Player, step_cameras};
use crate::scene::Scene;
use aeolus_character::Crowd;
use std::collections::BTreeMap;
use std::sync::Arc;

pub struct World {
    pub scene: Scene,
    pub physics: Physics,
    pub crowd: Crowd,
    pub noises: Noises,
    pub navigation: Navigation,
    pub shots: Shots,
    /// In the order of their ids. The first is always there.
    pub players: Vec<Player>,
    pub sharing: Sharing,
    /// Whose camera, display or input a script's call is about, if not everyone's.
    pub addressed: Option<PlayerId>,
    pub extensions: Extensions,
    /// What has been loaded to be spawned, by name. `None` is a name that leads nowhere.
    pub prefabs: BTreeMap<String, Option<Arc<LevelAssets>>>,
    pub heaps: Heaps,
    pub stand_in_floor: Option<Body>,
    pub progress: Progress,
}

/// How far the game has got.
#[derive(Default, serde::Serialize)]
pub struct Progress {
    /// The tick on which the game last began.
    pub began_on: u64,
    /// The tick on which the level was last entered.
    pub entered_on: u64,
    /// The level began at a checkpoint, or after a death.
    pub is_restored: bool,
    pub has_won: Option<bool>,
    #[serde(skip)]
    pub transition: Option<Transition>,
    /// The tick of the last checkpoint, or of its move to where the player landed.
    pub saved_on: Option<u64>,
}

/// What a tick ends with. Each outranks those before it.
pub enum Transition {
    /// With the player who reached it.
    Checkpoint(PlayerId, Spot),
    /// The game goes back to the last one.
    Restore,
    NextLevel(PreparedLevel),
}

impl World {
    /// With no objects yet.
    pub fn new(prepared: PreparedLevel, extensions: Extensions, is_invulnerable: bool) -> Self {
        Self {
            scene: Scene::new(prepared),
            physics: Physics::new(),
            crowd: Crowd::default(),
            noises: Noises::default(),
            navigation: Navigation::default(),
            shots: Shots::new(),
            players: vec![Player::new(PlayerId::FIRST, Cameras::new(extensions.clone()), is_invulnerable)],
            sharing: Sharing::new(true),
            addressed: None,
            extensions,
            prefabs: BTreeMap::new(),
            heaps: Heaps::default(),
            stand_in_floor: None,
            progress: Progress::default(),
        }
    }

    pub fn player(&self, id: PlayerId) -> Option<&Player> {
        self.players.iter().find(|it| it.id == id)
    }

    pub fn player_index(&self, id: PlayerId) -> Option<usize> {
        self.players.iter().position(|it| it.id == id)
    }

    /// Brings each player's picture up to date by `dt_s`, or with 0 by any cut that is due.
    pub fn step_cameras(&mut self, dt_s: f32) {
        step_cameras(&mut self.players, &mut self.sharing, &mut self.scene, &mut self.physics, dt_s);
    }

    pub fn battle(&mut self) -> Battle<'_> {
        Battle { scene: &mut self.scene, physics: &mut self.physics, noises: &mut self.noises, shots: &mut self.shots }
    }
}

//! The state of a running game. Each part belongs to the layer that defines it.

use crate::assets::{LevelAssets, PreparedLevel};
use crate::base::PlayerId;
use crate::base::extensions::Extensions;
use crate::camera::Cameras;
use crate::combat::Battle;
use crate::combat::shots::Shots;
use crate::navigation::Navigation;
use crate::perception::Noises;
use crate::physics::{Body, Physics};
use crate::player::Player;
use crate::player::respawn::Spot;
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
    /// Never empty. Scripts, saves and tools know only the first.
    pub players: Vec<Player>,
    pub extensions: Extensions,
    /// What has been loaded to be spawned, by name. `None` is a name that leads nowhere.
    pub prefabs: BTreeMap<String, Option<Arc<LevelAssets>>>,
    pub stand_in_floor: Option<Body>,
    pub progress: Progress,
}

/// How far the game has got.
#[derive(Default, serde::Serialize)]
pub struct Progress {
    /// The tick on which the game last began.
    pub began_on: u64,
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
    Checkpoint(Spot),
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
            extensions,
            prefabs: BTreeMap::new(),
            stand_in_floor: None,
            progress: Progress::default(),
        }
    }

    pub fn battle(&mut self) -> Battle<'_> {
        Battle { scene: &mut self.scene, physics: &mut self.physics, noises: &mut self.noises, shots: &mut self.shots }
    }
}

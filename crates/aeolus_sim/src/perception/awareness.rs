//! What one player knows of each player of another team. It sets the camera's weights, and decides a takedown.

use crate::base::{ObjectId, TICKS_PER_SECOND};
use crate::scene::Scene;

/// How long a rival is known of after the last sight or sound.
const MEMORY_TICKS: u64 = 2 * TICKS_PER_SECOND as u64;
/// One who stops for less than this is still creeping up.
const PAUSE_TICKS: u64 = TICKS_PER_SECOND as u64;

/// On a player's body, while the game has several teams.
#[derive(Default, serde::Serialize)]
pub struct Awareness(pub Vec<Rival>);

#[derive(Clone, Copy, serde::Serialize)]
pub struct Rival {
    pub id: ObjectId,
    known_until: u64,
    creeps_until: u64,
    /// How often they had fired or swung, at the last look.
    pub shots_fired: u32,
}

impl Rival {
    pub fn new(id: ObjectId, shots_fired: u32) -> Self {
        Self { id, known_until: 0, creeps_until: 0, shots_fired }
    }

    pub fn notice(&mut self, tick: u64) {
        self.known_until = tick + MEMORY_TICKS;
    }

    pub fn note_creeping(&mut self, tick: u64) {
        self.creeps_until = tick + PAUSE_TICKS;
    }

    pub fn is_known(&self, tick: u64) -> bool {
        tick < self.known_until
    }

    pub fn is_creeping(&self, tick: u64) -> bool {
        tick < self.creeps_until && !self.is_known(tick)
    }
}

/// Whether `rival` is of another team, and `id` has not lately seen, heard or felt them.
pub fn is_unaware_of(scene: &Scene, id: ObjectId, rival: ObjectId) -> bool {
    scene.get::<Awareness>(id).is_some_and(|it| it.0.iter().any(|it| it.id == rival && !it.is_known(scene.tick)))
}

pub fn notice(scene: &mut Scene, id: ObjectId, rival: ObjectId) {
    let tick = scene.tick;
    if let Some(known) = scene.get_mut::<Awareness>(id).and_then(|it| it.0.iter_mut().find(|it| it.id == rival)) {
        known.notice(tick);
    }
}

//! What the game asks about cover.

use super::character::Character;
use super::{feet, player_bodies};
use crate::base::ObjectId;
use crate::physics::Physics;
use crate::scene::Scene;
use aeolus_character::{CoverFinder, CoverList, CoverSettings, CoverSpot, CoverState, MoverSettings};
use glam::Vec3;

pub fn state(scene: &Scene, id: ObjectId) -> Option<CoverState> {
    scene.get::<Character>(id)?.movement.cover_state()
}

/// The usual ones, for what is no character.
pub fn rules(scene: &Scene, id: Option<ObjectId>) -> (MoverSettings, CoverSettings) {
    id.and_then(|id| scene.get::<Character>(id)).map(|it| (it.settings.mover, it.settings.cover)).unwrap_or_default()
}

/// All the cover that there is, by the rules of a player.
pub fn list(scene: &Scene, physics: &Physics) -> CoverList {
    let player = player_bodies(scene).next();
    let (size, cover) = rules(scene, player);
    let viewer = player.map(|id| scene.pose(id).position);
    CoverFinder::default().list(&physics.geometry(), (&size, &cover), physics.bounds().unwrap_or_default(), viewer)
}

/// The places within `within_m` of a character that hide it from `threat`, nearest first.
pub fn hiding_places(scene: &Scene, physics: &Physics, id: ObjectId, within_m: f32, threat: Vec3) -> Vec<CoverSpot> {
    let (size, cover) = rules(scene, Some(id));
    CoverFinder::default().hiding_places(&physics.geometry(), (&size, &cover), feet(scene, id), within_m, threat)
}

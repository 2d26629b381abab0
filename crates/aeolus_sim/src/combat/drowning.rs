//! Breath, for those who have any.

use super::health;
use crate::actors::character::Character;
use crate::base::{ObjectId, TICK_S};
use crate::physics::Physics;
use crate::scene::Scene;

/// Breath comes back this many times as fast as it goes.
const RECOVERY_TIMES: f32 = 4.0;
/// With none left, this share of their full health goes at each gasp.
const GASP_SHARE: f32 = 0.1;
const GASP_S: f32 = 0.5;

pub fn step_all(scene: &mut Scene, physics: &Physics) {
    if physics.marks.waters.is_empty() {
        return;
    }
    let mut gasping = Vec::new();
    for (&id, it) in scene.entities.query_mut::<(&ObjectId, &mut Character)>() {
        let Some(breath_s) = it.breath_s else { continue };
        let is_under = it.movement.swim_state().is_some_and(|state| state.is_under);
        it.held_breath_s =
            if is_under { it.held_breath_s + TICK_S } else { (it.held_breath_s - RECOVERY_TIMES * TICK_S).max(0.0) };
        if it.held_breath_s > breath_s + GASP_S {
            it.held_breath_s = breath_s;
            gasping.push(id);
        }
    }
    gasping.sort_unstable();
    for id in gasping {
        let most = scene.get::<health::Health>(id).map_or(0.0, |health| health.most);
        health::damage(scene, id, GASP_SHARE * most, None);
    }
}

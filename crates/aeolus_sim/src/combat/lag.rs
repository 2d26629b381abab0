//! Keeps aim and parries fair for a player who acts on a picture that is some ticks old.
//!
//! Their shot counts if it would have hit what they saw. A blow on them waits until they have had the usual time to answer it.

use super::health::Health;
use crate::actors::{Mobile, middle};
use crate::base::ObjectId;
use crate::base::input::MOST_LAG_TICKS;
use crate::scene::Scene;
use glam::Vec3;
use std::collections::VecDeque;

/// On the body of such a player, in ticks.
#[derive(serde::Serialize)]
pub struct Lag(pub u8);

/// Where something was at the end of the last ticks, newest first. It is kept only while somebody lags.
#[derive(Default)]
struct Trail(VecDeque<Vec3>);

pub fn of(scene: &Scene, id: ObjectId) -> u8 {
    scene.get::<Lag>(id).map_or(0, |it| it.0)
}

pub fn set(scene: &mut Scene, id: ObjectId, ticks: u8) {
    if ticks != of(scene, id) {
        scene.take::<Lag>(id);
        if ticks > 0 {
            scene.insert(id, Lag(ticks));
        }
    }
}

/// Call it at the end of each tick.
pub fn note_places(scene: &mut Scene) {
    if scene.count::<Lag>() == 0 {
        return scene.all::<Trail>().into_iter().for_each(|id| _ = scene.take::<Trail>(id));
    }
    for id in scene.all::<Health>() {
        let Some(place) = middle(scene, id).filter(|_| scene.has::<Mobile>(id)) else { continue };
        if !scene.has::<Trail>(id) {
            scene.insert(id, Trail::default());
        }
        if let Some(Trail(places)) = scene.get_mut::<Trail>(id) {
            places.truncate(MOST_LAG_TICKS.into());
            places.push_front(place);
        }
    }
}

/// All that has gone anywhere since `viewer`'s picture, each with how far, other than with the viewer's own ground.
pub fn moves_unseen_by(scene: &Scene, viewer: ObjectId, carried_m: Vec3) -> Vec<(ObjectId, Vec3)> {
    let ticks = usize::from(of(scene, viewer));
    let moved = |id: ObjectId| {
        let Trail(places) = &*scene.get::<Trail>(id)?;
        let back = ticks.min(places.len() - 1);
        Some((id, places[0] - places[back] - carried_m * back as f32)).filter(|it| it.1.length() > 0.05)
    };
    if ticks == 0 { Vec::new() } else { scene.all::<Trail>().into_iter().filter_map(moved).collect() }
}

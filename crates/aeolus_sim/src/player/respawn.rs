//! Brings a player back, after a fall or at the start, on a floor that is there.

use super::{Player, boarding};
use crate::actors::character::Character;
use crate::actors::footing::{Footing, footing, nearest_floor, safe_place};
use crate::actors::helicopter::{self, Flight};
use crate::actors::{Home, feet_offset, ground, motion, velocity};
use crate::base::ObjectId;
use crate::base::event::Event;
use crate::combat::health;
use crate::physics::Physics;
use crate::scene::Scene;
use crate::scene::place::Place;
use aeolus_core::Pose;
use glam::{Quat, Vec3};

#[derive(Clone, Copy)]
pub struct RespawnPoint {
    /// Of their feet.
    pub place: Place,
    /// What was round it then. If that has got worse, they come back on the nearest floor.
    pub footing: Footing,
}

impl RespawnPoint {
    pub fn at(scene: &Scene, physics: &Physics, body: Option<ObjectId>, feet: Pose) -> Self {
        let place = ground::place_over_floor(scene, physics, feet, body);
        Self { place, footing: footing(scene, physics, body, feet.position) }
    }
}

pub fn note_floor(player: &mut Player, scene: &Scene, physics: &Physics) {
    let standing =
        |id: ObjectId| Some((id, scene.get::<Character>(id).filter(|it| it.mover.is_grounded())?.mover.position()));
    if let Some((id, feet)) = player.body.and_then(standing) {
        player.last_floor = Some(Place::at(scene, feet, ground::support(scene, physics, id)));
    }
}

/// Where a checkpoint puts a player's feet, which is `wanted` unless they could not come back there. One that is made
/// in mid-leap, and not by a script's own choice of place, is where the leap began.
pub fn checkpoint_feet(player: &Player, scene: &Scene, physics: &Physics, wanted: Vec3, is_chosen: bool) -> Vec3 {
    let Some(body) = player.body.filter(|&id| scene.has::<Character>(id)) else { return wanted };
    let there = footing(scene, physics, Some(body), wanted);
    if there.is_near_a_floor() || (is_chosen && there.is_safe()) {
        return wanted;
    }
    let from = player.last_floor.filter(|_| !is_chosen).map_or(wanted, |floor| floor.position(scene));
    nearest_floor(scene, physics, body, from).unwrap_or(wanted)
}

pub fn respawn(player: &mut Player, scene: &mut Scene, physics: &mut Physics) {
    scene.emit(Event::Respawn);
    boarding::alight(player, scene, physics, point_of(player, scene).place.position(scene));
    // Or they might have no way to reach it again.
    for id in helicopter::all_for_players(scene) {
        send_home(scene, physics, id);
    }
    let Some(body) = player.body else { return };
    health::restore(scene, body);
    let safe = |point: RespawnPoint| {
        let pose = point.place.pose(scene);
        let feet = safe_place(scene, physics, body, pose.position, Some(point.footing))?;
        Some(Pose { position: feet, ..pose })
    };
    let start = RespawnPoint { place: scene.start, footing: player.start_footing };
    let mut points = player.respawn_point.into_iter().chain([start]).filter(|_| scene.has::<Character>(body));
    let feet = points.find_map(safe).unwrap_or_else(|| point_of(player, scene).place.pose(scene));
    put_at(player, scene, physics, feet);
}

fn point_of(player: &Player, scene: &Scene) -> RespawnPoint {
    player.respawn_point.unwrap_or(RespawnPoint { place: scene.start, footing: player.start_footing })
}

/// Puts an object back as it began, on whatever it began on.
pub fn send_home(scene: &mut Scene, physics: &mut Physics, id: ObjectId) {
    let home = scene.get::<Home>(id).map(|home| home.0.pose(scene));
    let Some(pose) = home.or_else(|| Some(scene.blueprint(id)?.pose())) else { return };
    health::restore(scene, id);
    motion::teleport(scene, physics, id, pose);
    velocity::bring_to_rest(scene, physics, id);
    if let Some(flight) = scene.get_mut::<Flight>(id) {
        flight.helicopter = Default::default();
    }
}

pub fn return_to_start(player: &mut Player, scene: &mut Scene, physics: &mut Physics) {
    put_at(player, scene, physics, point_of(player, scene).place.pose(scene));
}

fn put_at(player: &mut Player, scene: &mut Scene, physics: &mut Physics, feet: Pose) {
    let Some(body) = player.body else { return };
    // A helicopter's locator is its origin, which need not be at its skids.
    let is_at_locator = player.respawn_point.is_none() && scene.chosen_start.is_none();
    let offset =
        if is_at_locator && helicopter::is_for_players(scene, body) { Vec3::ZERO } else { feet_offset(scene, body) };
    motion::teleport(scene, physics, body, feet.then(Pose::new(-offset, Quat::IDENTITY)));
    velocity::bring_to_rest(scene, physics, body);
    player.last_floor = None;
    player.take_the_controls(scene);
    player.cameras.director.face(scene.forward(body));
}

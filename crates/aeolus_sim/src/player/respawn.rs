//! Brings a player back, after a fall or at the start.

use super::{Player, boarding};
use crate::actors::helicopter::{self, Flight};
use crate::actors::{feet_offset, motion, velocity};
use crate::base::ObjectId;
use crate::base::event::Event;
use crate::combat::health;
use crate::physics::Physics;
use crate::scene::Scene;
use aeolus_core::Pose;
use glam::{Quat, Vec3};

pub fn respawn(player: &mut Player, scene: &mut Scene, physics: &mut Physics) {
    scene.emit(Event::Respawn);
    boarding::alight(player, scene, physics, player.respawn_point.unwrap_or(scene.start).position);
    // Or they might have no way to reach it again.
    for id in helicopter::all_for_players(scene) {
        send_home(scene, physics, id);
    }
    if let Some(body) = player.body {
        health::restore(scene, body);
    }
    return_to_start(player, scene, physics);
}

/// Puts a helicopter back as it was loaded.
pub fn send_home(scene: &mut Scene, physics: &mut Physics, id: ObjectId) {
    let Some(blueprint) = scene.blueprint(id) else { return };
    health::restore(scene, id);
    motion::teleport(scene, physics, id, blueprint.pose());
    velocity::bring_to_rest(scene, physics, id);
    if let Some(flight) = scene.get_mut::<Flight>(id) {
        flight.helicopter = Default::default();
    }
}

pub fn return_to_start(player: &mut Player, scene: &mut Scene, physics: &mut Physics) {
    let Some(body) = player.body else { return };
    // A helicopter's locator is its origin, which need not be at its skids.
    let is_at_locator = player.respawn_point.is_none() && scene.chosen_start.is_none();
    let offset =
        if is_at_locator && helicopter::is_for_players(scene, body) { Vec3::ZERO } else { feet_offset(scene, body) };
    let pose = player.respawn_point.unwrap_or(scene.start).then(Pose::new(-offset, Quat::IDENTITY));
    motion::teleport(scene, physics, body, pose);
    velocity::bring_to_rest(scene, physics, body);
    player.take_the_controls(scene);
    player.cameras.director.face(scene.forward(body));
}

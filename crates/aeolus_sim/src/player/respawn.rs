//! Brings a player back, after a fall or at the start, on a floor that is there.

use super::{Player, boarding, placing};
use crate::actors::character::Character;
use crate::actors::footing::{Footing, footing, nearest_floor, safe_place};
use crate::actors::helicopter::{self, Flight};
use crate::actors::{Home, Possessed, feet_offset, ground, motion, player_bodies, velocity};
use crate::base::event::Event;
use crate::base::{ObjectId, PlayerId};
use crate::combat::health;
use crate::physics::Physics;
use crate::scene::Scene;
use crate::scene::place::Place;
use aeolus_core::Pose;
use glam::{Quat, Vec3};

#[derive(Clone, Copy, serde::Serialize)]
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

/// Where a checkpoint is to put the player's feet.
#[derive(Clone, Copy)]
pub enum Spot {
    /// Where they are.
    Own(Place),
    /// Where a script says.
    Chosen(Place),
    /// Where they have come down from the leap in which it was made.
    Landing(Place),
}

/// Returns where they have landed, if a checkpoint is to move there. It does not follow them into a pit.
pub fn note_floor(player: &mut Player, scene: &Scene, physics: &Physics) -> Option<Place> {
    let id = player.body?;
    let character = scene.get::<Character>(id).filter(|it| it.mover.is_grounded())?;
    let floor = Place::at(scene, character.mover.position(), ground::support(scene, physics, id));
    let take_off = player.last_floor.replace(floor);
    let is_no_lower = |it: Place| floor.noted.position.y > it.position(scene).y - character.settings.mover.step_m;
    (std::mem::take(&mut player.awaits_landing) && take_off.is_none_or(is_no_lower)).then_some(floor)
}

/// Where a checkpoint puts a player's feet. That is never over nothing, and in mid-leap it is where the leap began.
pub fn checkpoint_feet(player: &mut Player, scene: &Scene, physics: &Physics, spot: Spot) -> Vec3 {
    let (Spot::Own(place) | Spot::Chosen(place) | Spot::Landing(place)) = spot;
    let wanted = place.position(scene);
    let Some((body, character)) = player.body.and_then(|id| Some((id, scene.get::<Character>(id)?))) else {
        return wanted;
    };
    player.awaits_landing = matches!(spot, Spot::Own(_)) && !character.mover.is_grounded();
    match player.last_floor.filter(|_| player.awaits_landing).map(|floor| floor.position(scene)) {
        Some(take_off) => nearest_floor(scene, physics, body, take_off).unwrap_or(take_off),
        None if footing(scene, physics, Some(body), wanted).is_safe() => wanted,
        None => nearest_floor(scene, physics, body, wanted).unwrap_or(wanted),
    }
}

/// Brings a player back whole, at `chosen` or else at their respawn point.
pub fn respawn(player: &mut Player, scene: &mut Scene, physics: &mut Physics, chosen: Option<Pose>) {
    scene.emit(if player.id == PlayerId::FIRST {
        Event::Respawn
    } else {
        Event::Rejoin { player: player.id.number() }
    });
    let flown = player.flown(scene);
    boarding::alight(player, scene, physics, point_of(player, scene).place.position(scene));
    // Or they might have no way to reach it again. One that another player is flying stays with them.
    for id in helicopter::all_for_players(scene) {
        let is_theirs = scene.get::<Possessed>(id).is_none_or(|it| it.player == player.id);
        if is_theirs && (chosen.is_none() || flown == Some(id)) {
            send_home(scene, physics, id);
        }
    }
    let Some(body) = player.body else { return };
    health::restore(scene, body);
    let safe = |point: RespawnPoint| {
        let pose = point.place.pose(scene);
        let feet = safe_place(scene, physics, body, pose.position, Some(point.footing))?;
        Some(Pose { position: feet, ..pose })
    };
    let start = RespawnPoint { place: player.start(scene), footing: player.start_footing };
    let mut points = player.respawn_point.into_iter().chain([start]).filter(|_| scene.has::<Character>(body));
    let feet = chosen.filter(|_| scene.has::<Character>(body)).or_else(|| points.find_map(safe));
    let feet = feet.unwrap_or_else(|| point_of(player, scene).place.pose(scene));
    put_at(player, scene, physics, feet);
}

fn point_of(player: &Player, scene: &Scene) -> RespawnPoint {
    player.respawn_point.unwrap_or(RespawnPoint { place: player.start(scene), footing: player.start_footing })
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

/// Puts them at `feet`, or beside another player who stands there.
pub fn put_at(player: &mut Player, scene: &mut Scene, physics: &mut Physics, feet: Pose) {
    let Some(body) = player.body else { return };
    let is_among_others = scene.has::<Character>(body) && player_bodies(scene).any(|id| id != body);
    let feet = if is_among_others { placing::clear_of_others(scene, physics, body, feet) } else { feet };
    // A helicopter's locator is its origin, which need not be at its skids.
    let is_at_locator = player.respawn_point.is_none() && scene.chosen_start.is_none();
    let offset =
        if is_at_locator && helicopter::is_for_players(scene, body) { Vec3::ZERO } else { feet_offset(scene, body) };
    if let Some(character) = scene.get_mut::<Character>(body)
        && player.respawn_point.is_some_and(|point| point.footing.is_cramped)
    {
        character.mover.crouch();
    }
    motion::teleport(scene, physics, body, feet.then(Pose::new(-offset, Quat::IDENTITY)));
    velocity::bring_to_rest(scene, physics, body);
    player.last_floor = None;
    player.awaits_landing = false;
    player.take_the_controls(scene);
    player.cameras.director.face(scene.forward(body));
}

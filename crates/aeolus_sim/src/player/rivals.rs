//! Keeps up what each player knows of those of other teams, by what their own camera shows and what they hear.
//!
//! A rival is noticed ahead of the player and never behind, even where the camera is further back still. So the
//! camera does not give away one who creeps up: the player has to spot them, and turn.

use super::Player;
use crate::actors::character::Character;
use crate::actors::{feet, middle};
use crate::base::ObjectId;
use crate::combat::arsenal::Arsenal;
use crate::combat::health::are_allies;
use crate::combat::melee;
use crate::perception::awareness::{Awareness, Rival};
use crate::perception::{self, SHOT_M};
use crate::physics::Physics;
use crate::scene::{Scene, appearance};
use glam::{Vec2, Vec3};

const SWING_M: f32 = 6.0;
/// One who is further off is not yet creeping up, and neither is one who closes in more slowly.
const CREEPING_M: f32 = 15.0;
const CLOSING_M_PER_S: f32 = 0.3;

/// Whether there are players of several teams.
pub fn is_versus(players: &[Player], scene: &Scene) -> bool {
    let mut characters = players.iter().filter_map(Player::character);
    characters.next().is_some_and(|first| characters.any(|other| !are_allies(scene, first, other)))
}

/// A point of `id` that is in a player's picture, with nothing in front of it.
pub fn shown_point(player: &Player, scene: &Scene, physics: &Physics, id: ObjectId) -> Option<Vec3> {
    let director = &player.cameras.director;
    let (shot, aspect) = (director.steady_shot(), director.settings.aspect);
    let head = scene.get::<Character>(id).map(|it| it.mover.position() + Vec3::Y * 0.9 * it.height_m());
    let ends: Vec<ObjectId> = player.body().into_iter().chain([id]).collect();
    let is_shown = |&point: &Vec3| {
        shot.project(point, aspect).is_some_and(|place| place.abs().cmple(Vec2::ONE).all())
            && perception::is_clear(scene, physics, shot.position, point, &ends)
    };
    middle(scene, id).into_iter().chain(head).filter(|_| !appearance::look(scene, id).is_hidden).find(is_shown)
}

pub fn step_all(players: &mut [Player], scene: &mut Scene, physics: &Physics) {
    let is_versus = is_versus(players, scene);
    let bodies: Vec<ObjectId> = players.iter().filter(|_| is_versus).filter_map(|it| it.living_body(scene)).collect();
    for player in players {
        player.cameras.note_versus(is_versus);
        let Some(id) = player.body() else { continue };
        let before = scene.take::<Awareness>(id).unwrap_or_default();
        if bodies.contains(&id) {
            let rivals = bodies.iter().filter(|&&other| other != id && !are_allies(scene, id, other));
            let known = |&other: &ObjectId| {
                let known = before.0.iter().find(|it| it.id == other).copied();
                regard(player, scene, physics, id, known.unwrap_or(Rival::new(other, shots_fired(scene, other))))
            };
            let now = Awareness(rivals.map(known).collect());
            scene.insert(id, now);
        }
    }
}

fn shots_fired(scene: &Scene, id: ObjectId) -> u32 {
    scene.get::<Arsenal>(id).map_or(0, |it| it.shots_fired)
}

fn regard(player: &Player, scene: &Scene, physics: &Physics, id: ObjectId, mut rival: Rival) -> Rival {
    let (way, distance_m) = (feet(scene, rival.id) - feet(scene, id)).normalize_and_length();
    let has_fired = std::mem::replace(&mut rival.shots_fired, shots_fired(scene, rival.id)) != rival.shots_fired;
    let report_m = if melee::weapon(scene, rival.id).is_some() { SWING_M } else { SHOT_M };
    let director = &player.cameras.director;
    let ahead = if director.is_steered() { director.aim_heading() } else { scene.forward(id) };
    let may_be_seen = rival.is_known(scene.tick) || way.dot(ahead) > 0.0;
    if (has_fired && distance_m < report_m)
        || perception::hears_steps_of(scene, physics, id, rival.id)
        || (may_be_seen && shown_point(player, scene, physics, rival.id).is_some())
    {
        rival.notice(scene.tick);
    }
    let closing_m_per_s = scene.get::<Character>(rival.id).map_or(0.0, |it| -it.mover.own_velocity().dot(way));
    if distance_m < CREEPING_M && closing_m_per_s > CLOSING_M_PER_S {
        rival.note_creeping(scene.tick);
    }
    rival
}

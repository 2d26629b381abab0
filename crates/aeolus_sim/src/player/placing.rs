//! Where a player comes in among the others: beside a team-mate, or at the safest start.

use super::Player;
use crate::actors::character::Character;
use crate::actors::footing::{floor_beside, is_taken};
use crate::actors::{feet, ground};
use crate::base::{ObjectId, yaw_toward};
use crate::combat::health::are_allies;
use crate::perception;
use crate::physics::Physics;
use crate::scene::Scene;
use aeolus_core::Pose;
use glam::Vec3;

/// A start that an enemy could see counts as this share of its distance from them, and comes after any that none can.
const SEEN_SHARE: f32 = 1e-3;

/// `wanted`, or if someone else stands there, free floor beside it.
pub fn clear_of_others(scene: &Scene, physics: &Physics, body: ObjectId, wanted: Pose) -> Pose {
    let beside = is_taken(scene, body, wanted.position).then(|| floor_beside(scene, physics, body, wanted));
    Pose { position: beside.flatten().unwrap_or(wanted.position), ..wanted }
}

/// Free floor beside the living team-mate who is nearest to `body`, or beside where they last stood.
pub fn beside_a_team_mate(players: &[Player], scene: &Scene, physics: &Physics, body: ObjectId) -> Option<Pose> {
    let place_of = |mate: &Player| {
        let id = mate.living_body(scene).filter(|&id| id != body && mate.character() != Some(body))?;
        let is_standing = scene.get::<Character>(id).is_some_and(|it| it.mover.is_grounded());
        let floor = if is_standing { Some(feet(scene, id)) } else { mate.last_floor.map(|it| it.position(scene)) };
        Some(Pose::new(floor?, yaw_toward(scene.forward(id)))).filter(|_| are_allies(scene, body, id))
    };
    let mut places: Vec<Pose> = players.iter().filter_map(place_of).collect();
    let distance_m = |it: &Pose| it.position.distance(feet(scene, body));
    places.sort_by(|a, b| distance_m(a).total_cmp(&distance_m(b)));
    places.into_iter().find_map(|place| Some(Pose { position: floor_beside(scene, physics, body, place)?, ..place }))
}

/// The start that is furthest from the sight of players of other teams.
pub fn safest_start(players: &[Player], scene: &Scene, physics: &Physics, body: ObjectId) -> Option<Pose> {
    let living = players.iter().filter_map(|it| it.living_body(scene));
    let enemies: Vec<ObjectId> = living.filter(|&id| id != body && !are_allies(scene, body, id)).collect();
    let safety = |start: &Pose| {
        let head = start.position + Vec3::Y * 1.5;
        let from = |&enemy: &ObjectId| {
            let eye = perception::eye(scene, enemy);
            eye.distance(head)
                * if perception::is_clear(scene, physics, eye, head, &[enemy]) { SEEN_SHARE } else { 1.0 }
        };
        enemies.iter().map(from).fold(f32::MAX, f32::min)
    };
    let starts = scene.starts.iter().map(|start| start.pose(scene));
    let has_floor = |it: &Pose| ground::floor_under(scene, physics, it.position, ground::REACH_M, Some(body)).is_some();
    let (_, best) = starts.filter(has_floor).map(|it| (safety(&it), it)).max_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(clear_of_others(scene, physics, body, best))
}

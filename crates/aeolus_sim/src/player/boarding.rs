//! Getting into a helicopter, and out of it.
//!
//! While they fly, the helicopter is the player's body. Their character rides along unseen, with no mover and no collision.

use super::Player;
use crate::actors::character::{Aboard, Character};
use crate::actors::helicopter::{self, Flight};
use crate::actors::{Dead, Mobile, Possessed, bodies, feet_offset, ground, motion, moves_itself, velocity};
use crate::base::event::Event;
use crate::base::{ObjectId, TICK_S, yaw_toward};
use crate::navigation::path_following::halt;
use crate::perception::rays;
use crate::physics::{Physics, triggers};
use crate::scene::transforms::Travel;
use crate::scene::{Scene, appearance};
use aeolus_core::{Geometry, Portable, Pose};
use glam::Vec3;
use rapier3d::prelude::{Capsule, QueryFilter};

/// From the player's chest to the hull.
const REACH_M: f32 = 2.5;
const FASTEST_M_PER_S: f32 = 4.0;
/// From the skids down to where they step out.
const LONGEST_DROP_M: f32 = 1.5;
const ELBOW_ROOM_M: f32 = 0.3;

/// Boards or leaves, if there is a way.
pub fn board_or_alight(player: &mut Player, scene: &mut Scene, physics: &mut Physics) {
    if let Some(helicopter) = boardable(player, scene, physics) {
        board(player, scene, physics, helicopter);
    } else if let Some(feet) = way_out(player, scene, physics) {
        alight(player, scene, physics, feet);
    }
}

/// The helicopter that `use` would board.
pub fn boardable(player: &Player, scene: &Scene, physics: &Physics) -> Option<ObjectId> {
    let body = player.living_body(scene)?;
    let chest = scene.get::<Character>(body)?.chest();
    helicopter::all_for_players(scene)
        .into_iter()
        .filter(|&id| !scene.has::<Dead>(id) && !scene.has::<Possessed>(id))
        .find(|&id| {
            let Some(flight) = scene.get::<Flight>(id) else { return false };
            let is_in_reach = |point: Vec3| {
                point.distance(chest) <= REACH_M && rays::sees(scene, physics, Some(body), chest, id, point)
            };
            let mut nearest =
                physics.world.bodies[flight.handle].colliders().iter().map(|&it| physics.nearest_point(it, chest));
            let relative_m_per_s = velocity::of(scene, physics, id).distance(velocity::of(scene, physics, body));
            nearest.any(is_in_reach) && relative_m_per_s < 3.0 * FASTEST_M_PER_S
        })
}

pub fn board(player: &mut Player, scene: &mut Scene, physics: &mut Physics, helicopter: ObjectId) {
    let old = player.body.filter(|&old| old != helicopter);
    let size = old.and_then(|old| Some(scene.get::<Character>(old)?.settings.mover));
    player.possess(scene, Some(helicopter), size.and(old).or(player.pilot));
    if let Some(old) = old {
        halt(scene, old);
        if let Some(size) = size {
            scene.insert(old, Aboard(size));
            triggers::leave_all(scene, &mut physics.triggers, old);
            show_pilot(scene, physics, old, false);
        }
        scene.emit(Event::Board { body: scene.name(helicopter) });
    }
    player.take_the_controls(scene);
}

/// Where the player would stand on leaving: beside the cabin if there is room, and never through a wall or over a drop.
pub fn way_out(player: &Player, scene: &Scene, physics: &Physics) -> Option<Vec3> {
    let id = player.living_body(scene)?;
    let (flight, size) = (scene.get::<Flight>(id)?, scene.get::<Aboard>(player.pilot?)?.0);
    let own_m_per_s = velocity::of(scene, physics, id).distance(ground::carry(scene, physics, id).offset / TICK_S);
    if !flight.helicopter.is_landed() && own_m_per_s > FASTEST_M_PER_S {
        return None;
    }
    let (pose, hull, gap_m) = (scene.pose(id), flight.hull, size.radius_m + ELBOW_ROOM_M);
    let (left_m, right_m, length_m) = (hull.maxs.x + gap_m, hull.mins.x - gap_m, hull.maxs.z - hull.mins.z);
    let beside = [0.0, 0.2, -0.2].into_iter().flat_map(|share| [left_m, right_m].map(|x| (x, share * length_m)));
    let ends = [hull.maxs.z + gap_m, hull.mins.z - gap_m].map(|z| (hull.center.x, z - hull.center.z));
    let (geometry, center) = (physics.geometry(), pose.to_world(hull.center));
    beside.chain(ends).find_map(|(x, z)| {
        let door = pose.to_world(hull.center.with_x(x) + Vec3::Z * z);
        let (direction, distance_m) = (door - center).normalize_and_length();
        if geometry.cast_sphere(center, size.radius_m / 2.0, direction, distance_m, flight.filter()).is_some() {
            return None;
        }
        let reach_m = hull.center.y - hull.mins.y + LONGEST_DROP_M;
        let floor = geometry.cast_ray(door, Vec3::NEG_Y, reach_m, flight.filter())?;
        // On a slope the capsule rests a little over the floor under its middle.
        let feet = floor.point + Vec3::Y * (size.radius_m * (1.0 / floor.normal.y.max(0.1) - 1.0) + 0.02);
        let standing = Capsule::new(Vec3::Y * size.radius_m, Vec3::Y * (size.height_m - size.radius_m), size.radius_m);
        let place = rapier3d::prelude::Pose::from_translation(feet);
        let is_free = physics.world.intersect_shape(place, &standing, QueryFilter::new()).next().is_none();
        (is_free && floor.normal.y >= size.slope_degrees.to_radians().portable_cos()).then_some(feet)
    })
}

/// Leaves the helicopter, if they fly one, even with nowhere to stand.
pub fn bail_out(player: &mut Player, scene: &mut Scene, physics: &mut Physics) {
    let Some((id, hull)) = player.body.and_then(|id| Some((id, scene.get::<Flight>(id)?.hull))) else { return };
    let beside = scene.pose(id).to_world(hull.feet.with_x(hull.maxs.x + 0.6));
    alight(player, scene, physics, way_out(player, scene, physics).unwrap_or(beside));
}

/// Hands the controls back to the pilot, if there is one, who stands at `feet`.
pub fn alight(player: &mut Player, scene: &mut Scene, physics: &mut Physics, feet: Vec3) {
    let (Some(helicopter), Some(pilot)) = (player.body, player.pilot) else { return };
    let nose = scene.forward(helicopter);
    let rotation = yaw_toward(nose);
    halt(scene, helicopter);
    player.possess(scene, Some(pilot), None);
    scene.take::<Aboard>(pilot);
    motion::record_pose(scene, physics, pilot, Pose::new(feet, rotation), Travel::Jump);
    show_pilot(scene, physics, pilot, true);
    motion::teleport(scene, physics, pilot, Pose::new(feet - rotation * feet_offset(scene, pilot), rotation));
    scene.emit(Event::Alight { body: scene.name(helicopter) });
    player.take_the_controls(scene);
    player.cameras.director.turn_to(nose);
}

fn show_pilot(scene: &mut Scene, physics: &mut Physics, pilot: ObjectId, is_on_foot: bool) {
    bodies::equip_mover(scene, physics, pilot);
    let mut worn = vec![pilot];
    while let Some(id) = worn.pop() {
        appearance::set_hidden(scene, id, !is_on_foot);
        worn.extend(scene.children(id).into_iter().filter(|&child| !moves_itself(scene, child)));
    }
    if !is_on_foot {
        scene.take::<Mobile>(pilot);
    }
}

/// Keeps the pilot where the helicopter is, for scripts that ask.
pub fn carry_pilot(player: &Player, scene: &mut Scene, physics: &mut Physics) {
    if let (Some(pilot), Some(helicopter)) = (player.pilot, player.body) {
        motion::record_pose(scene, physics, pilot, scene.pose(helicopter), Travel::Glide);
    }
}

//! Things that a game may need in order to be won, such as keys. No accident takes one away: it drops from whoever dies
//! with it, and comes back from wherever it cannot be got.

use crate::actors::footing::is_deadly;
use crate::actors::helicopter::is_for_players;
use crate::actors::{Home, ground, middle, motion, moves_itself};
use crate::base::ObjectId;
use crate::physics::Physics;
use crate::player::respawn::send_home;
use crate::scene::Scene;
use crate::world::World;
use aeolus_core::Pose;
use glam::Vec3;

/// From the floor to the middle of what has been dropped.
const HOVER_M: f32 = 0.6;
const LONGEST_DROP_M: f32 = 500.0;

pub fn is_essential(scene: &Scene, id: ObjectId) -> bool {
    scene.blueprint(id).is_some_and(|blueprint| blueprint.properties.flag("essential") == Some(true))
}

/// Notes where an object begins, if it is one that comes back.
pub fn note_home(scene: &mut Scene, physics: &Physics, id: ObjectId) {
    if is_essential(scene, id) || is_for_players(scene, id) {
        let whole = scene.ancestors(id).find(|&it| moves_itself(scene, it)).unwrap_or(id);
        let home = ground::place_over_floor(scene, physics, scene.pose(id), Some(whole));
        scene.insert(id, Home(home));
    }
}

/// Lets go of the essentials that hang from `holder`, each on the floor under it.
pub fn drop_from(world: &mut World, holder: ObjectId) {
    let is_topmost = |&id: &ObjectId| {
        let mut between = world.scene.ancestors(id).take_while(|&it| it != holder);
        id != holder && is_essential(&world.scene, id) && !between.any(|it| is_essential(&world.scene, it))
    };
    for id in world.scene.family(holder).into_iter().filter(is_topmost).collect::<Vec<_>>() {
        world.scene.hang(id, None);
        // From the holder's middle: its own may be poking through a wall.
        let from = middle(&world.scene, holder).unwrap_or_default();
        if !moves_itself(&world.scene, id) && !lay_under(&mut world.scene, &mut world.physics, id, from, Some(holder)) {
            bring_back(world, id, Some(holder));
        }
    }
}

/// Puts an essential where it began, or by the player if that is no place for it either.
pub fn bring_back(World { scene, physics, players, .. }: &mut World, id: ObjectId, holder: Option<ObjectId>) {
    send_home(scene, physics, id);
    let home = middle(scene, id).unwrap_or_default();
    let player = players[0].respawn_point.map_or(scene.start, |point| point.place).position(scene) + Vec3::Y;
    if moves_itself(scene, id) && safe_floor(scene, physics, home, Some(id)).is_some() {
        return;
    }
    _ = lay_under(scene, physics, id, home, holder) || lay_under(scene, physics, id, player, holder);
}

fn safe_floor(scene: &Scene, physics: &Physics, from: Vec3, asker: Option<ObjectId>) -> Option<ground::Floor> {
    let floor = ground::floor_under(scene, physics, from, LONGEST_DROP_M, asker);
    floor.filter(|floor| !is_deadly(scene, physics, from, floor.point))
}

/// Returns whether there is a floor under `from` that a player could stand on alive.
fn lay_under(scene: &mut Scene, physics: &mut Physics, id: ObjectId, from: Vec3, holder: Option<ObjectId>) -> bool {
    let Some(floor) = safe_floor(scene, physics, from - Vec3::Y * 0.3, holder.or(Some(id))) else { return false };
    let (pose, own_middle) = (scene.pose(id), middle(scene, id).unwrap_or_default());
    let position = floor.point + Vec3::Y * HOVER_M + pose.position - own_middle;
    motion::teleport(scene, physics, id, Pose { position, ..pose });
    if !moves_itself(scene, id) {
        scene.lay_on(id, floor.object);
    }
    true
}

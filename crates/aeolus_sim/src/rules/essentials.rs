//! Things that a game may need in order to be won, such as keys. No accident takes one away: it drops from whoever dies
//! with it, and comes back from wherever it cannot be got.

use crate::actors::character::Character;
use crate::actors::crushing::swallower;
use crate::actors::footing::is_deadly;
use crate::actors::helicopter::{Flight, all_for_players, is_for_players};
use crate::actors::{Home, ground, middle, motion, moves_itself};
use crate::base::ObjectId;
use crate::navigation::frame::Frame;
use crate::navigation::search::find_path;
use crate::physics::Physics;
use crate::player::respawn::send_home;
use crate::scene::Scene;
use crate::world::World;
use aeolus_core::Pose;
use glam::Vec3;

/// From the floor to the middle of what has been dropped.
const HOVER_M: f32 = 0.6;
const LOOK_TICKS: u64 = 30;
const LONGEST_DROP_M: f32 = 500.0;

/// What a script has said, in place of the property.
#[derive(serde::Serialize)]
pub struct Essential(bool);

pub fn is_essential(scene: &Scene, id: ObjectId) -> bool {
    let loaded = || scene.blueprint(id)?.properties.flag("essential");
    scene.get::<Essential>(id).map(|it| it.0).or_else(loaded) == Some(true)
}

pub fn set_essential(scene: &mut Scene, physics: &Physics, id: ObjectId, is_essential: bool) {
    scene.insert(id, Essential(is_essential));
    if !scene.has::<Home>(id) {
        note_home(scene, physics, id);
    }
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
        if moves_itself(&world.scene, id) {
            continue;
        }
        let floor = safe_floor(&world.scene, &world.physics, from - Vec3::Y * 0.3, Some(holder));
        match floor.map(|floor| way_to_fetch(world, id, holder, floor.point)) {
            Some(place) => _ = lay_under(&mut world.scene, &mut world.physics, id, place.unwrap_or(from), Some(holder)),
            None => bring_back(world, id, Some(holder)),
        }
    }
}

/// Somewhere else for it, if no way on foot leads to the `floor` that it would drop on, such as a pit or a roof.
fn way_to_fetch(
    World { scene, physics, navigation, players, .. }: &mut World,
    id: ObjectId,
    holder: ObjectId,
    floor: Vec3,
) -> Option<Vec3> {
    let floors = players.iter().filter_map(|it| Some(it.last_floor?.position(scene)));
    let player = floors
        .min_by(|a, b| a.distance(floor).total_cmp(&b.distance(floor)))
        .filter(|_| all_for_players(scene).is_empty())?;
    let home =
        safe_floor(scene, physics, scene.get::<Home>(id)?.0.position(scene), Some(holder)).map(|floor| floor.point);
    let frame = Frame::at(scene, physics, floor);
    let mut mesh = navigation.mesh(scene, physics, frame);
    let mut is_joined = |other: Vec3| {
        let path = find_path(&mut mesh, frame.to_local(floor), frame.to_local(other), None);
        floor.distance(other) < 2.0 || path.is_some_and(|path| path.is_whole)
    };
    // The player can get to where a walker began, one way or another, but not to where a gunship did.
    let meant = if scene.has::<Flight>(holder) { player } else { home? };
    (!is_joined(meant) && !is_joined(player)).then_some(meant + Vec3::Y)
}

/// Brings back each essential that a press has forced into itself, alone or in a crate.
pub fn free_the_swallowed(world: &mut World) {
    let World { scene, physics, .. } = &*world;
    if !scene.tick.is_multiple_of(LOOK_TICKS) || !ground::is_any_moving(scene, physics) {
        return;
    }
    let is_swallowed = |&id: &ObjectId| {
        let whole = scene.ancestors(id).find(|&it| moves_itself(scene, it)).unwrap_or(id);
        let inside = |point: Vec3| swallower(scene, physics, point, whole);
        let at_home = || inside(scene.get::<Home>(id)?.0.position(scene));
        let is_loose = scene.ancestors(id).chain([id]).any(|it| moves_itself(scene, it) && !scene.has::<Character>(it));
        is_essential(scene, id) && is_loose && inside(scene.pose(id).position).is_some() && at_home().is_none()
    };
    for id in scene.all::<Home>().into_iter().filter(is_swallowed).collect::<Vec<_>>() {
        world.scene.hang(id, None);
        bring_back(world, id, None);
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

//! What a player can use from where they stand.

use super::Player;
use crate::actors::character::Character;
use crate::actors::{Dead, middle};
use crate::base::ObjectId;
use crate::base::event::Event;
use crate::base::outbox::Call;
use crate::perception::rays;
use crate::physics::{Body, Physics};
use crate::scene::Scene;
use aeolus_level::Rig;
use glam::Vec3;
use rapier3d::prelude::{ColliderHandle, PointQuery};

/// From the player's chest to the nearest point of it. One who is taller than usual reaches further.
const REACH_M: f32 = 1.5;

/// What `use` does to an object, in a word or two.
#[derive(serde::Serialize)]
pub struct Prompt(pub String);

/// The nearest object with a prompt that is in reach and in sight.
pub fn usable(player: &Player, scene: &Scene, physics: &Physics) -> Option<ObjectId> {
    let user = player.living_body(scene).filter(|_| player.flown(scene).is_none())?;
    let chest = middle(scene, user)?;
    let height_m = scene.get::<Character>(user).map_or(0.0, |it| it.settings.mover.height_m);
    let reach_m = REACH_M * (height_m / Rig::HERO_HEIGHT_M).max(1.0);
    let reached = |id: ObjectId| {
        let point = nearest_point(scene, physics, id, chest, reach_m).filter(|it| it.distance(chest) < reach_m)?;
        let is_usable =
            id != user && !scene.has::<Dead>(id) && rays::sees(scene, physics, Some(user), chest, id, point);
        is_usable.then(|| (point.distance(chest), id))
    };
    scene.all::<Prompt>().into_iter().filter_map(reached).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
}

fn nearest_point(scene: &Scene, physics: &Physics, id: ObjectId, chest: Vec3, reach_m: f32) -> Option<Vec3> {
    let Some(body) = scene.get::<Body>(id) else { return middle(scene, id) };
    let is_near = |collider: &&ColliderHandle| {
        physics.world.colliders[**collider].compute_aabb().distance_to_local_point(chest, true) < reach_m
    };
    let points = body.colliders.iter().filter(is_near).map(|&collider| physics.nearest_point(collider, chest));
    points.min_by(|a, b| a.distance(chest).total_cmp(&b.distance(chest)))
}

/// Returns whether there was anything to use.
pub fn use_nearest(player: &Player, scene: &mut Scene, physics: &Physics) -> bool {
    let user = player.body.and_then(|body| scene.handle(body));
    let Some((id, user)) = usable(player, scene, physics).zip(user) else { return false };
    // Two who press at once mean the same thing, and a switch would be turned back.
    if scene.outbox.calls.iter().any(|call| matches!(call, Call::Touch(order, "on_use", _) if *order == id.order)) {
        return true;
    }
    scene.emit(Event::Use { body: scene.name(id) });
    scene.outbox.calls.push(Call::Touch(id.order, "on_use", user));
    true
}

/// Has a script carry out the use of the item that their input names, if any.
pub fn use_item(player: &Player, scene: &mut Scene) {
    let item = usize::from(player.input.item).checked_sub(1).and_then(|index| scene.level().items.get(index).cloned());
    if let Some((item, user)) =
        item.filter(|it| it.is_usable).zip(player.living_body(scene).and_then(|id| scene.handle(id)))
    {
        scene.outbox.calls.push(Call::UseItem(user, item.name.clone()));
    }
}

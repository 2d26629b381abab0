//! The objects that have a weight, and so pull the camera or push it away.

use crate::actors::character::Character;
use crate::actors::middle;
use crate::base::ObjectId;
use crate::perception::awareness::Awareness;
use crate::scene::Scene;
use crate::scene::settings::read_numbers;
use aeolus_camera::Target;

/// The room round a player who shares the picture, as a share of their height. They run on while the camera backs off.
const COMPANY_SHARE: f32 = 1.0;

/// The weight that a script has given an object.
#[derive(serde::Serialize)]
pub struct Weight(f32);

/// On what has any weight, with its position relative to the object.
struct Weighted(Target);

pub fn weight(scene: &Scene, id: ObjectId) -> f32 {
    let given = scene.get::<Weight>(id).map(|weight| weight.0);
    given.or_else(|| scene.blueprint(id)?.properties.number("weight")).unwrap_or(0.0)
}

pub fn set_weight(scene: &mut Scene, id: ObjectId, weight: f32) {
    scene.insert(id, Weight(weight));
    match scene.get_mut::<Weighted>(id).filter(|_| weight != 0.0) {
        Some(Weighted(target)) => target.weight = weight,
        None => equip(scene, id),
    }
}

pub fn equip(scene: &mut Scene, id: ObjectId) {
    let weight = weight(scene, id);
    let Some(blueprint) = scene.blueprint(id).filter(|_| weight != 0.0) else {
        scene.take::<Weighted>(id);
        return;
    };
    let mut target = Target::new(id.order, blueprint.own_middle(), weight);
    read_numbers(&blueprint.properties, [("radius", &mut target.radius_m), ("range", &mut target.range_m)]);
    scene.insert(id, Weighted(target));
}

/// Fills `list` with all but the `subject`, where they are now, in spawn order.
pub(super) fn list(scene: &Scene, subject: Option<ObjectId>, list: &mut Vec<Target>) {
    list.clear();
    let mut weighted = scene.entities.query::<(&ObjectId, &Weighted, Option<&Character>)>();
    for (&id, &Weighted(mut target), character) in weighted.iter().filter(|&(&id, ..)| Some(id) != subject) {
        target.position = character.map_or_else(|| scene.pose(id).to_world(target.position), Character::chest);
        list.push(target);
    }
    list.sort_unstable_by_key(|target| target.id);
}

/// Has one count for as much as the subject, however far it is.
pub(super) fn add_opponent(scene: &Scene, id: ObjectId, list: &mut Vec<Target>) {
    let mut target = Target::new(id.order, middle(scene, id).unwrap_or_default(), weight(scene, id).max(1.0));
    let width_m = scene.get::<Character>(id).map(|it| it.settings.mover.radius_m.max(it.height_m() / 4.0));
    target.radius_m = width_m.unwrap_or(target.radius_m);
    target.range_m = f32::MAX;
    put(list, target);
}

/// Adds the subject's rivals by what the subject knows of them, and those who share the picture.
pub(super) fn add_players(scene: &Scene, subject: Option<ObjectId>, company: &[ObjectId], list: &mut Vec<Target>) {
    let settings = scene.level().multiplayer;
    let target = |id: ObjectId, weight| Some(Target::new(id.order, middle(scene, id)?, weight));
    for rival in subject.and_then(|id| scene.get::<Awareness>(id)).iter().flat_map(|it| &it.0) {
        let known = rival.is_known(scene.tick).then_some(settings.rival_weight);
        let weight = known.or(rival.is_creeping(scene.tick).then_some(settings.creep_weight));
        if let Some(target) = weight.and_then(|weight| target(rival.id, weight)) {
            put(list, target);
        }
    }
    for &id in company {
        let own = Some(weight(scene, id)).filter(|&it| it > 0.0);
        if let Some(mut target) = target(id, own.unwrap_or(1.0)) {
            target.radius_m = scene.get::<Character>(id).map_or(1.0, |it| COMPANY_SHARE * it.settings.mover.height_m);
            target.range_m = f32::MAX;
            put(list, target);
        }
    }
}

fn put(list: &mut Vec<Target>, target: Target) {
    match list.binary_search_by_key(&target.id, |it| it.id) {
        Ok(index) => list[index] = target,
        Err(index) => list.insert(index, target),
    }
}

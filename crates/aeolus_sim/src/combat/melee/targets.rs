//! Whom a fighter can reach, and whom they go for.

use crate::actors::character::Character;
use crate::actors::{Dead, middle};
use crate::base::ObjectId;
use crate::combat::health::{Health, are_allies};
use crate::perception::rays::is_part_of;
use crate::physics::{Body, Physics, object_of};
use crate::scene::Scene;
use aeolus_core::{Filter, Flags, Geometry, Portable};
use glam::Vec3;

const MARK_DEGREES: f32 = 45.0;
/// What counts against a prop, where a character at the edge of the cone or of the range has 1 for each.
const PROP_COST: f32 = 1.5;
/// A swing goes this far under its owner's feet, and over their head, as shares of their height.
const BELOW_SHARE: f32 = 0.3;
const ABOVE_SHARE: f32 = 0.15;

pub fn is_alive(scene: &Scene, id: ObjectId) -> bool {
    scene.exists(id) && !scene.has::<Dead>(id)
}

pub fn is_foe(scene: &Scene, own: ObjectId, other: ObjectId) -> bool {
    let is_open = scene.get::<Health>(other).is_some_and(|health| health.draws_lock && health.now > 0.0);
    is_open && other != own && !is_part_of(scene, other, own) && !are_allies(scene, own, other)
}

/// Whether no scenery but `other` itself lies between `from` and a `point` of it. Characters shelter nobody.
pub fn is_open(scene: &Scene, physics: &Physics, from: Vec3, other: ObjectId, point: Vec3) -> bool {
    let (way, distance_m) = (point - from).normalize_and_length();
    let cast = || physics.scenery().cast_ray(from, way, distance_m - 0.01, Filter::new(Flags::SOLID));
    let hit = (distance_m > 0.02).then(cast).flatten();
    hit.is_none_or(|hit| object_of(scene, physics, hit.surface.body).is_some_and(|it| is_part_of(scene, it, other)))
}

/// Whether a swing of this character's passes at the height of `point`.
pub(super) fn is_level_with(character: &Character, point: Vec3) -> bool {
    let share = (point.y - character.mover.position().y) / character.settings.mover.height_m;
    (-BELOW_SHARE..=1.0 + ABOVE_SHARE).contains(&share)
}

/// The point of something that is nearest to `from`.
fn nearest_of(scene: &Scene, physics: &Physics, id: ObjectId, from: Vec3) -> Option<Vec3> {
    let body = scene.get::<Body>(id);
    let points = body.iter().flat_map(|body| &body.colliders).map(|&it| physics.nearest_point(it, from));
    points.min_by(|a, b| a.distance_squared(from).total_cmp(&b.distance_squared(from))).or_else(|| middle(scene, id))
}

/// The level distance from a fighter's middle to the near side of `other`.
pub(super) fn gap_m(scene: &Scene, physics: &Physics, own: ObjectId, other: ObjectId) -> Option<f32> {
    let chest = middle(scene, own)?;
    Some((nearest_of(scene, physics, other, chest)? - chest).with_y(0.0).length())
}

/// Whom an attack along `heading` is meant for.
pub(super) fn best_mark(
    scene: &Scene,
    physics: &Physics,
    own: ObjectId,
    heading: Vec3,
    range_m: f32,
) -> Option<ObjectId> {
    let character = scene.get::<Character>(own)?;
    let chest = character.chest();
    let cost = |other: ObjectId| {
        let way = middle(scene, other)? - chest;
        let is_near = way.length() < range_m + 2.0 * scene.get::<Health>(other)?.radius_m + 5.0;
        let point = (is_near && is_foe(scene, own, other)).then(|| nearest_of(scene, physics, other, chest))??;
        let degrees = way.with_y(0.0).normalize_or(heading).dot(heading).clamp(-1.0, 1.0).portable_acos().to_degrees();
        let distance_m = (point - chest).with_y(0.0).length();
        let is_candidate = degrees <= MARK_DEGREES && distance_m <= range_m && is_level_with(&character, point);
        let kind = if scene.has::<Character>(other) { 0.0 } else { PROP_COST };
        (is_candidate && is_open(scene, physics, chest, other, point))
            .then_some((degrees / MARK_DEGREES + distance_m / range_m + kind, other))
    };
    scene.all::<Health>().into_iter().filter_map(cost).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
}

//! Where a player's next shot would go.
//!
//! 1. Take a ray: through the middle of the picture under the orbit camera, along the helicopter's
//!    gun, or else the way that the player faces.
//! 2. If it misses, lock on to a target near it, as far as the assists and the weapon allow.
//!    For a player who lags, a target is also hit where it was in their picture.
//! 3. The reticle is drawn on the point that comes of that, and the shot goes there from the muzzle.

use super::Player;
use crate::actors::character::Character;
use crate::actors::helicopter::Flight;
use crate::actors::{cover, ground, middle};
use crate::base::ObjectId;
use crate::combat::arsenal::{self, Arsenal};
use crate::combat::health::{Health, are_allies, victim};
use crate::combat::lag;
use crate::perception::rays;
use crate::physics::Physics;
use crate::scene::Scene;
use aeolus_core::Portable;
use glam::{Vec2, Vec3};

/// Each is how far to the side and how far up or down a lock reaches, in degrees, at full strength.
const PAD_LOCK: Vec2 = Vec2::splat(3.5);
const FLYING_LOCK: Vec2 = Vec2::new(16.0, 45.0);
const AUTHORED_LOCK: Vec2 = Vec2::new(45.0, 60.0);
/// The scores of a prop, and of the target that is already locked, where others' count 1. Less is better.
const PROP_SCORE: f32 = 1.5;
const HELD_SCORE: f32 = 0.6;
/// No ray that passes further from the middle of a target is tried against it.
const WIDEST_TARGET_M: f32 = 6.0;
const MOST_SIGHTINGS: usize = 6;
/// Only a weapon's own lock reaches further.
const ASSIST_RANGE_M: f32 = 100.0;

/// Where the player's next shot is aimed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reticle {
    /// In the world.
    pub point: Vec3,
    /// Whether that is in the middle of the picture, and stays there when the mouse turns it.
    pub is_centered: bool,
    /// What is there that can be damaged.
    pub target: Option<ObjectId>,
    /// Where the shot would really end, if something is in front of the muzzle.
    pub blocked_at: Option<Vec3>,
}

#[derive(Clone, Default, serde::Serialize)]
pub struct Aiming {
    /// As of the last look.
    pub aim: Option<Aim>,
    /// The tick of a press that has fired no shot yet.
    pub pressed_on: Option<u64>,
    pub stance_until: u64,
    /// The aim's point at the end of the tick before the last, and of the last.
    points: [Option<Vec3>; 2],
}

impl Aiming {
    pub fn target(&self) -> Option<ObjectId> {
        self.aim?.target
    }
}

#[derive(Clone, Copy, serde::Serialize)]
pub struct Aim {
    pub point: Vec3,
    /// What has health, and is under the reticle.
    pub target: Option<ObjectId>,
    /// Whether the point is in the middle of the picture.
    is_centered: bool,
    /// Whether it was drawn to a target.
    pub is_locked: bool,
}

struct Sights {
    origin: Vec3,
    direction: Vec3,
    lock_degrees: Vec2,
    is_centered: bool,
}

/// The bearing and the elevation of a direction, in radians.
fn angles(direction: Vec3) -> Vec2 {
    Vec2::new(direction.x.portable_atan2(direction.z), direction.y.portable_atan2(direction.with_y(0.0).length()))
}

fn sights(player: &Player, scene: &Scene, physics: &Physics, id: ObjectId) -> Sights {
    let muzzle = arsenal::muzzle(scene, physics, id);
    let ahead = scene.forward(id).with_y(0.0).normalize_or(Vec3::Z);
    if let Some(flight) = scene.get::<Flight>(id) {
        let (rise, run) = player.controls.gun_pitch_radians.portable_sin_cos();
        let (direction, lock_degrees) = (ahead * run + Vec3::Y * rise, FLYING_LOCK * flight.aim_assist);
        return Sights { origin: muzzle, direction, lock_degrees, is_centered: false };
    }
    if !player.cameras.is_own_orbit() {
        // In cover the body faces along the wall, and the fight is beyond it.
        let direction = cover::state(scene, id).map_or(ahead, |cover| -cover.spot.normal.with_y(0.0).normalize());
        return Sights { origin: muzzle, direction, lock_degrees: AUTHORED_LOCK, is_centered: false };
    }
    // What is between the camera and the player is no target.
    let shot = player.cameras.director.steady_shot();
    let origin = shot.position + shot.forward * (muzzle - shot.position).dot(shot.forward).max(0.0);
    Sights { origin, direction: shot.forward, lock_degrees: PAD_LOCK * player.input.aim_assist, is_centered: true }
}

/// `id` is their body.
pub fn find(player: &Player, scene: &Scene, physics: &Physics, id: ObjectId) -> Aim {
    let (range_m, own_lock) =
        arsenal::in_hand(scene, id).map_or((ASSIST_RANGE_M, 0.0), |it| (it.range_m, it.lock_degrees));
    let mut sights = sights(player, scene, physics, id);
    sights.lock_degrees = sights.lock_degrees.max(Vec2::splat(own_lock));
    let hit = rays::cast(scene, physics, sights.origin, sights.direction, range_m, Some(id));
    let target = hit.and_then(|hit| victim(scene, hit.object?)).filter(|&it| is_fair_game(player, scene, id, it));
    // A little way in, so that the ray from the muzzle does not graze past an edge.
    let point = hit.map_or(sights.origin + sights.direction * range_m, |hit| hit.point + sights.direction * 0.01);
    let plain = Aim { point, target, is_centered: sights.is_centered, is_locked: false };
    if target.is_some() && sights.is_centered {
        return plain;
    }
    if let Some((target, point)) = as_it_was_seen(player, scene, physics, id, &sights, range_m) {
        return Aim { point, target: Some(target), ..plain };
    }
    let lock_range_m = if own_lock > 0.0 { range_m } else { range_m.min(ASSIST_RANGE_M) };
    if let Some((target, point)) = lock(player, scene, physics, id, &sights, lock_range_m) {
        return Aim { point, target: Some(target), is_centered: false, is_locked: true };
    }
    if !sights.is_centered
        && scene.has::<Character>(id)
        && let Some(point) = player.cameras.director.soft_lock(&physics.geometry(), sights.direction)
    {
        return Aim { point, target: None, is_centered: false, is_locked: true };
    }
    plain
}

/// The nearest target that the sights were on in the picture of a player who lags, and where that point of it is now.
fn as_it_was_seen(
    player: &Player,
    scene: &Scene,
    physics: &Physics,
    shooter: ObjectId,
    sights: &Sights,
    range_m: f32,
) -> Option<(ObjectId, Vec3)> {
    let met = |(id, moved): (ObjectId, Vec3)| {
        // To move the ray along with the target is to put the target back.
        let (origin, middle) = (sights.origin + moved, middle(scene, id)?);
        let beside = origin + sights.direction * (middle - origin).dot(sights.direction).clamp(0.0, range_m);
        let is_near = beside.distance(middle) < WIDEST_TARGET_M && is_fair_game(player, scene, shooter, id);
        let hit = is_near.then(|| rays::cast(scene, physics, origin, sights.direction, range_m, Some(shooter)))??;
        (victim(scene, hit.object?) == Some(id))
            .then(|| (hit.point.distance(origin), id, hit.point + sights.direction * 0.01))
    };
    let moves = lag::moves_unseen_by(scene, shooter, ground::carry(scene, physics, shooter).offset);
    moves.into_iter().filter_map(met).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id, point)| (id, point))
}

fn is_fair_game(player: &Player, scene: &Scene, shooter: ObjectId, id: ObjectId) -> bool {
    let is_open = scene.get::<Health>(id).is_some_and(|health| health.draws_lock && health.now > 0.0);
    is_open && id != shooter && Some(id) != player.pilot && !are_allies(scene, shooter, id)
}

/// The best target in sight, and the point of it to aim at.
fn lock(
    player: &Player,
    scene: &Scene,
    physics: &Physics,
    shooter: ObjectId,
    sights: &Sights,
    range_m: f32,
) -> Option<(ObjectId, Vec3)> {
    let (reach, own) = (sights.lock_degrees.map(f32::to_radians), angles(sights.direction));
    if reach == Vec2::ZERO {
        return None;
    }
    let score = |id: ObjectId| {
        let (direction, distance_m) = (middle(scene, id)? - sights.origin).normalize_and_length();
        let other = angles(direction);
        let across = aeolus_core::wrap_angle(other.x - own.x) * other.y.portable_cos().max(0.3);
        let own_size = scene.get::<Health>(id)?.radius_m.portable_atan2(distance_m);
        let off = (Vec2::new(across, other.y - own.y) / (reach + own_size)).length();
        let is_prop = !(scene.has::<Character>(id) || scene.has::<Flight>(id) || scene.has::<Arsenal>(id));
        let is_held = player.aiming.target() == Some(id);
        let weight = if is_prop { PROP_SCORE } else { 1.0 } * if is_held { HELD_SCORE } else { 1.0 };
        let is_candidate = off <= 1.0 && distance_m <= range_m && is_fair_game(player, scene, shooter, id);
        is_candidate.then_some(((0.2 + off + distance_m / 150.0) * weight, id))
    };
    let mut ranked: Vec<(f32, ObjectId)> = scene.all::<Health>().into_iter().filter_map(score).collect();
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    ranked.into_iter().take(MOST_SIGHTINGS).find_map(|(_, id)| {
        let middle = middle(scene, id)?;
        let points = [middle, middle + Vec3::Y * scene.get::<Health>(id)?.radius_m];
        let seen =
            points.into_iter().find(|&point| rays::sees(scene, physics, Some(shooter), sights.origin, id, point));
        Some((id, seen?))
    })
}

/// Where a shot would really end, if something is in front of the muzzle.
pub fn obstruction(scene: &Scene, physics: &Physics, id: ObjectId, aim: Aim) -> Option<Vec3> {
    let muzzle = arsenal::muzzle(scene, physics, id);
    let (direction, distance_m) = (aim.point - muzzle).normalize_and_length();
    let hit = rays::cast(scene, physics, muzzle, direction, distance_m, Some(id))?;
    let is_target = aim.target.is_some() && hit.object.and_then(|it| victim(scene, it)) == aim.target;
    (hit.point.distance(aim.point) > 0.3 && !is_target).then_some(hit.point)
}

/// Looks again once the camera has moved, for the frames that follow.
pub fn refresh(player: &mut Player, scene: &Scene, physics: &Physics) {
    let body = player.living_body(scene).filter(|_| player.aiming.aim.is_some() && !player.is_in_cutscene());
    player.aiming.aim = body.map(|id| find(player, scene, physics, id));
    player.aiming.points = [player.aiming.points[1], player.aiming.aim.map(|aim| aim.point)];
}

/// What to draw, `fraction` of the way through the last tick.
pub fn reticle(player: &Player, scene: &Scene, physics: &Physics, fraction: f32) -> Option<Reticle> {
    let (id, aim) = (player.body.filter(|&id| scene.has::<Arsenal>(id))?, player.aiming.aim?);
    Some(Reticle {
        point: player.aiming.points[0].map_or(aim.point, |before| before.lerp(aim.point, fraction)),
        is_centered: aim.is_centered,
        target: aim.target,
        blocked_at: obstruction(scene, physics, id, aim),
    })
}

//! Shots on their way: those that arrive at once, and those that fly.
//!
//! What flies is tested by rays over its whole path, so no speed takes it through a wall. It flies in
//! straight legs, and looks along each for fixed geometry once, and for moving bodies on every tick.
//!
//! A shot from a moving deck goes along with the deck, unless it is aimed at something off it. Either way it strikes
//! what the reticle was on.

use super::Battle;
use super::blast::{Hit, explode, hurt};
use super::homing::{Decoy, Quarry, STEERING_TICKS};
use crate::actors::{controller, ground, middle, moves_itself, velocity};
use crate::base::event::Event;
use crate::base::{ObjectId, TICK_S};
use crate::perception::IMPACT_M;
use crate::perception::rays::{self, RayHit};
use crate::physics::{Physics, owner};
use crate::scene::Scene;
use aeolus_core::Portable;
use aeolus_level::{Weapon, WeaponKind};
use glam::{Quat, Vec3};
use rapier3d::prelude::{Aabb, QueryFilter, Ray};
use std::collections::VecDeque;
use std::sync::Arc;

/// Past this many, the oldest vanish.
const MOST_PROJECTILES: usize = 10_000;
const MOST_SPENT: usize = 512;
const LINGER_TICKS: u64 = 36;
/// Each ray starts this far back, so that a wall coming the other way cannot step over a shot.
const OVERLAP_M: f32 = 0.5;
/// The length of a leg of what flies straight.
const STRAIGHT_TICKS: f32 = 30.0;
const FLARE_DRAG_PER_S: f32 = 0.7;

#[derive(serde::Serialize)]
pub(super) struct Projectile {
    #[serde(serialize_with = "super::by_name")]
    pub weapon: Arc<Weapon>,
    pub serial: u64,
    pub shooter: ObjectId,
    pub position: Vec3,
    /// Relative to its `deck`.
    pub velocity: Vec3,
    pub deck: Option<ObjectId>,
    /// Where it was before the last tick.
    before: Vec3,
    age_s: f32,
    pub quarry: Quarry,
    /// How far ahead there is known to be nothing fixed, and the revision of the world in which that held.
    pub clear_m: f32,
    #[serde(skip)]
    revision: u64,
}

/// A shot in a [`Frame`](crate::Frame).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShotFrame {
    /// What fired it.
    pub weapon: Arc<Weapon>,
    /// Who fired it.
    pub shooter: Option<ObjectId>,
    /// Tells it from every other, while it is in flight.
    pub serial: Option<u64>,
    /// The muzzle for a shot that arrives at once, and where it was a tick ago for one that flies.
    /// For a blast, it is the same as `to`.
    pub from: Vec3,
    /// Where it is, or where it ended.
    pub to: Vec3,
    /// How long ago it ended, if it has.
    pub ended_s: Option<f32>,
    /// Whether it ended on something, or in a blast.
    pub has_struck: bool,
}

/// The last stretch of a shot that has ended, and may still be drawn.
struct Spent {
    mark: ShotFrame,
    ended_on: u64,
    deck: Option<ObjectId>,
    /// How far that took it in the last tick.
    carried: Vec3,
}

/// One pull of a trigger.
#[derive(Clone, Copy)]
pub(super) struct Discharge<'a> {
    pub shooter: ObjectId,
    pub weapon: &'a Arc<Weapon>,
    /// False for more of a laser's last.
    pub is_new: bool,
}

#[derive(serde::Serialize)]
pub struct Shots {
    /// Oldest first.
    pub(super) flying: Vec<Projectile>,
    /// Oldest first.
    #[serde(skip)]
    spent: VecDeque<Spent>,
    #[serde(serialize_with = "by_seed")]
    random: fastrand::Rng,
}

impl Shots {
    pub fn new() -> Self {
        Self { flying: Vec::new(), spent: VecDeque::new(), random: fastrand::Rng::with_seed(0) }
    }

    /// Evenly over a cone round `aim`.
    fn scatter(&mut self, aim: Vec3, spread_degrees: f32) -> Vec3 {
        if spread_degrees == 0.0 {
            return aim;
        }
        let off_radians = (1.0 - self.random.f32() * (1.0 - spread_degrees.to_radians().portable_cos()))
            .clamp(-1.0, 1.0)
            .portable_acos();
        let axis = Quat::from_axis_angle(aim, self.random.f32() * std::f32::consts::TAU) * aim.any_orthonormal_vector();
        Quat::from_axis_angle(axis, off_radians) * aim
    }

    pub(super) fn leave_mark(
        &mut self,
        shooter: Option<ObjectId>,
        weapon: &Arc<Weapon>,
        [from, to]: [Vec3; 2],
        has_struck: bool,
        deck: Option<ObjectId>,
        tick: u64,
    ) {
        let mark = ShotFrame { weapon: weapon.clone(), shooter, serial: None, from, to, ended_s: None, has_struck };
        self.spent.push_back(Spent { mark, ended_on: tick, deck, carried: Vec3::ZERO });
        self.spent.drain(..self.spent.len().saturating_sub(MOST_SPENT));
    }

    /// As they are `fraction` of the way through `tick`, the latest.
    pub fn frames(&self, tick: u64, fraction: f32) -> Vec<ShotFrame> {
        let flying = self.flying.iter().map(|shot| {
            let to = shot.before.lerp(shot.position, fraction);
            let from = to - shot.velocity * TICK_S;
            let (shooter, serial) = (Some(shot.shooter), Some(shot.serial));
            ShotFrame { weapon: shot.weapon.clone(), shooter, serial, from, to, ended_s: None, has_struck: false }
        });
        let spent = self.spent.iter().map(|Spent { mark, ended_on, carried, .. }| ShotFrame {
            from: mark.from - carried * (1.0 - fraction),
            to: mark.to - carried * (1.0 - fraction),
            ended_s: Some(((tick - ended_on) as f32 + fraction) * TICK_S),
            ..mark.clone()
        });
        flying.chain(spent).collect()
    }
}

/// Sends a weapon's shots on their way. A missile homes on `target`.
pub(super) fn let_fly(battle: &mut Battle, discharge: Discharge, muzzle: Vec3, aim: Vec3, target: Option<ObjectId>) {
    let Discharge { shooter, weapon, .. } = discharge;
    let flies = matches!(weapon.kind, WeaponKind::Rocket | WeaponKind::Missile | WeaponKind::Flare);
    let deck = ground::carrier(battle.scene, battle.physics, shooter).filter(|&deck| {
        let mark = || rays::cast(battle.scene, battle.physics, muzzle, aim, weapon.range_m, Some(shooter));
        flies && (weapon.kind == WeaponKind::Flare || mark().is_none_or(|mark| keeps_pace(battle, mark, deck)))
    });
    for index in 0..weapon.count {
        let Battle { scene, physics, shots, .. } = battle;
        let direction = shots.scatter(aim, weapon.spread_degrees);
        let (position, velocity) = match weapon.kind {
            WeaponKind::Rocket | WeaponKind::Missile => (muzzle, direction * weapon.speed_m_per_s),
            WeaponKind::Flare => {
                // To each side in turn, a little up and back.
                let (side, pair) = (if index % 2 == 0 { 1.0 } else { -1.0 }, (index / 2) as f32);
                let outward = scene.pose(shooter).rotation * Vec3::new(side, 0.25, -0.3 - 0.3 * pair).normalize();
                let carried = deck.map_or(Vec3::ZERO, |_| ground::carry(scene, physics, shooter).offset / TICK_S);
                let own = shots.scatter(outward, weapon.spread_degrees) * weapon.speed_m_per_s;
                (middle(scene, shooter).unwrap_or(muzzle), own + velocity::of(scene, physics, shooter) - carried)
            }
            _ => {
                let hit = rays::cast(scene, physics, muzzle, direction, weapon.range_m, Some(shooter));
                let end = hit.map_or(muzzle + direction * weapon.range_m, |hit| hit.point);
                end_shot(battle, discharge, [muzzle, end], hit);
                continue;
            }
        };
        shots.flying.push(Projectile {
            weapon: weapon.clone(),
            serial: scene.next_serial(),
            shooter,
            position,
            velocity,
            deck,
            before: position,
            age_s: 0.0,
            quarry: target.filter(|_| weapon.kind == WeaponKind::Missile).map_or(Quarry::None, Quarry::Object),
            clear_m: 0.0,
            revision: 0,
        });
    }
    let excess = battle.shots.flying.len().saturating_sub(MOST_PROJECTILES);
    battle.shots.flying.drain(..excess);
}

/// Whether what a ray has met goes more with `deck` than with the world.
fn keeps_pace(Battle { scene, physics, .. }: &Battle, mark: RayHit, deck: ObjectId) -> bool {
    let Some(object) = mark.object else { return false };
    let whole = if moves_itself(scene, object) {
        ground::carrier(scene, physics, object)
    } else {
        ground::moving_whole(scene, object)
    };
    let pace = |id: ObjectId| scene.placement(id).last_move(scene.tick);
    whole.is_some_and(|whole| whole == deck || pace(whole).distance(pace(deck)) < pace(whole).length())
}

/// Takes a shot along with its deck. Returns the fixed thing that it is carried into, if any.
fn carry(scene: &Scene, physics: &Physics, shot: &mut Projectile) -> Option<RayHit> {
    let carry = ground::carry_at(scene, shot.deck?, shot.position);
    let (direction, length_m) = carry.offset.normalize_and_length();
    let ray = Ray::new(shot.position, direction);
    shot.position += carry.offset;
    shot.velocity = Quat::from_rotation_y(carry.turn_radians) * shot.velocity;
    shot.clear_m = 0.0;
    let (collider, hit) = physics.cast_ray(&ray, length_m, QueryFilter::only_fixed())?;
    let object = owner(scene, &physics.world.colliders[collider]);
    Some(RayHit { point: ray.point_at(hit.time_of_impact), normal: -direction, object })
}

fn end_shot(battle: &mut Battle, discharge: Discharge, [from, to]: [Vec3; 2], hit: Option<RayHit>) {
    let Discharge { shooter, weapon, is_new } = discharge;
    let tick = battle.scene.tick;
    if let Some(RayHit { point, normal, object }) = hit.filter(|_| is_new) {
        if controller(battle.scene, shooter).is_some() {
            battle.noises.make(battle.scene, battle.physics, point + normal * 0.1, IMPACT_M);
        }
        let (body, weapon) = (object.map(|object| battle.scene.name(object)), weapon.name.clone());
        battle.scene.emit(Event::Impact { body, weapon, position: point.into(), normal: normal.into() });
    }
    let struck = hit.and_then(|hit| hit.object);
    if let Some(part) = struck {
        let share = if weapon.kind == WeaponKind::Laser { TICK_S } else { 1.0 };
        hurt(battle, Hit { part, share, point: to, direction: (to - from).normalize_or_zero() }, weapon, Some(shooter));
    }
    let flies = matches!(weapon.kind, WeaponKind::Rocket | WeaponKind::Missile);
    let explodes = weapon.splash_m > 0.0 && is_new && (flies || hit.is_some());
    if explodes {
        explode(battle, weapon, hit.map_or(to, |hit| hit.point + hit.normal * 0.05), Some(shooter), struck);
    }
    if !(explodes && flies) {
        let deck = ground::carrier(battle.scene, battle.physics, shooter);
        let deck = deck.filter(|&deck| hit.is_none_or(|hit| keeps_pace(battle, hit, deck)));
        battle.shots.leave_mark(Some(shooter), weapon, [from, to], hit.is_some() && !explodes, deck, tick);
    }
}

pub fn step_all(battle: &mut Battle) {
    let tick = battle.scene.tick;
    while battle.shots.spent.pop_front_if(|spent| spent.ended_on + LINGER_TICKS < tick).is_some() {}
    for Spent { mark, deck, carried, .. } in &mut battle.shots.spent {
        *carried = deck.map_or(Vec3::ZERO, |deck| ground::carry_at(battle.scene, deck, mark.to).offset);
        mark.from += *carried;
        mark.to += *carried;
    }
    let mut flying = std::mem::take(&mut battle.shots.flying);
    let decoys: Vec<Decoy> = flying.iter().filter_map(Projectile::as_decoy).collect();
    flying.retain_mut(|shot| step(battle, shot, &decoys));
    battle.shots.flying = flying;
}

/// Returns whether it flies on.
fn step(battle: &mut Battle, shot: &mut Projectile, decoys: &[Decoy]) -> bool {
    let (scene, physics) = (&*battle.scene, &*battle.physics);
    let (before, back_m) = (shot.position, shot.position.distance(shot.before).min(OVERLAP_M));
    let carried_into = carry(scene, physics, shot);
    if shot.quarry != Quarry::None && (scene.tick + shot.serial).is_multiple_of(STEERING_TICKS) {
        shot.home(scene, physics, decoys);
    }
    let is_fused = shot.is_at_its_flare(decoys);
    let (weapon, is_flare) = (&shot.weapon, shot.weapon.kind == WeaponKind::Flare);
    shot.velocity.y -= weapon.gravity_m_per_s2 * TICK_S;
    shot.velocity *= if is_flare { 1.0 - FLARE_DRAG_PER_S * TICK_S } else { 1.0 };
    let (direction, length_m) = (shot.velocity * TICK_S).normalize_and_length();
    let back_m = if is_flare { 0.0 } else { back_m };
    let is_straight = weapon.gravity_m_per_s2 == 0.0 && !is_flare;
    if is_straight && (shot.clear_m < length_m || shot.revision != physics.fixed_revision) {
        let leg_m = length_m * if shot.quarry == Quarry::None { STRAIGHT_TICKS } else { STEERING_TICKS as f32 + 0.1 };
        let wall = physics.world.cast_ray(&Ray::new(shot.position, direction), leg_m, true, QueryFilter::only_fixed());
        shot.clear_m = wall.map_or(leg_m, |(_, distance_m)| distance_m);
        shot.revision = physics.fixed_revision;
    }
    shot.clear_m -= length_m;
    let (start, end) = (shot.position - direction * back_m, shot.position + direction * length_m);
    let is_clear = shot.clear_m > 1e-3 && {
        let bounds = Aabb::new(start.min(end), start.max(end));
        physics.world.intersect_aabb_conservative(bounds, QueryFilter::exclude_fixed()).next().is_none()
    };
    let hit = if is_clear || carried_into.is_some() {
        carried_into
    } else {
        rays::cast(scene, physics, start, direction, length_m + back_m, Some(shot.shooter))
    };
    shot.before = before;
    shot.position = hit.map_or(end, |hit| hit.point);
    shot.age_s += TICK_S;
    if is_flare {
        if let Some(hit) = hit {
            shot.position = hit.point + hit.normal * 0.05;
            shot.velocity = Vec3::ZERO;
        }
        return shot.age_s < weapon.burn_s;
    }
    let has_ended = hit.is_some() || is_fused || shot.age_s * weapon.speed_m_per_s >= weapon.range_m;
    if has_ended {
        let discharge = Discharge { shooter: shot.shooter, weapon, is_new: true };
        end_shot(battle, discharge, [shot.position - direction, shot.position], hit);
    }
    !has_ended
}

fn by_seed<S: serde::Serializer>(random: &fastrand::Rng, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_u64(random.get_seed())
}

//! What a hit and an explosion do to what they reach.

use super::arsenal::Arsenal;
use super::health::{self, are_allies, victim};
use super::{Battle, melee};
use crate::actors::{Dead, controller, ground, middle, moves_itself, velocity};
use crate::base::ObjectId;
use crate::base::event::Event;
use crate::perception::{BLAST_M, rays};
use crate::physics::owner;
use aeolus_level::Weapon;
use glam::Vec3;
use rapier3d::prelude::{Ball, Pose, QueryFilter};
use std::collections::BTreeMap;
use std::sync::Arc;

/// No hit makes anything faster by more than this, however light it is.
const HARDEST_KICK_M_PER_S: f32 = 18.0;
/// Of the damage that one's own blast would do to anyone else.
const OWN_SHARE: f32 = 0.5;
/// A blast of this radius shakes the picture with a strength of 1.
const SHAKING_M: f32 = 6.0;

/// What one thing gets of a weapon's damage and impulse.
pub(super) struct Hit {
    pub part: ObjectId,
    pub share: f32,
    pub point: Vec3,
    pub direction: Vec3,
}

pub(super) fn hurt(battle: &mut Battle, hit: Hit, weapon: &Weapon, attacker: Option<ObjectId>) {
    let Battle { scene, physics, .. } = battle;
    if attacker.zip(victim(scene, hit.part)).is_some_and(|(it, victim)| health::is_harmless_to(scene, it, victim)) {
        return;
    }
    let impulse_n_s = hit.direction * weapon.impulse_n_s * hit.share;
    velocity::kick(scene, physics, hit.part, impulse_n_s, hit.point, HARDEST_KICK_M_PER_S);
    let Some(victim) = victim(scene, hit.part) else { return };
    let is_friendly = attacker.is_some_and(|it| are_allies(scene, it, victim) && controller(scene, it).is_none());
    if weapon.splash_m > 0.0 || !(is_friendly || melee::blows::is_shielded(scene, victim, hit.direction)) {
        let share = if Some(victim) == attacker { hit.share * OWN_SHARE } else { hit.share };
        let strength = attacker.and_then(|it| scene.get_mut::<Arsenal>(it)).map_or(1.0, Arsenal::count_hit);
        health::damage(scene, victim, weapon.damage * share * strength, attacker);
    }
}

/// Damages and throws what is in reach and not sheltered, less toward the edge. `struck` has
/// had its share already, and shelters nothing if that has killed it.
pub fn explode(
    battle: &mut Battle,
    weapon: &Arc<Weapon>,
    center: Vec3,
    attacker: Option<ObjectId>,
    struck: Option<ObjectId>,
) {
    let (radius, tick) = (weapon.splash_m, battle.scene.tick);
    battle.scene.emit(Event::Explosion { weapon: weapon.name.clone(), position: center.into(), radius });
    battle.scene.outbox.shake((radius / SHAKING_M).min(1.5), Some(center));
    battle.noises.make(battle.scene, battle.physics, center, BLAST_M);
    let deck = ground::carrier_under(battle.scene, battle.physics, center);
    battle.shots.leave_mark(attacker, weapon, [center; 2], true, deck, tick);
    for (part, point) in exposed(battle, center, radius, struck) {
        let middle = middle(battle.scene, part).unwrap_or(point);
        // Upward too, or a blast on the ground would only press things into it.
        let direction = ((middle - center).normalize_or_zero() + Vec3::Y * 0.5).normalize_or(Vec3::Y);
        let share = (1.0 - point.distance(center) / radius.max(1e-3)).max(0.0);
        hurt(battle, Hit { part, share, point: middle.lerp(point, 0.3), direction }, weapon, attacker);
    }
}

/// Of each thing that a blast reaches, the nearest part and the nearest point of that.
fn exposed(battle: &Battle, center: Vec3, radius_m: f32, struck: Option<ObjectId>) -> Vec<(ObjectId, Vec3)> {
    let (scene, physics) = (&*battle.scene, &*battle.physics);
    let whole_of = |part: ObjectId| victim(scene, part).unwrap_or(part);
    let (struck, ball) = (struck.map(whole_of), Ball::new(radius_m));
    let wreck = struck.filter(|&id| scene.has::<Dead>(id));
    let mut nearest: BTreeMap<ObjectId, (ObjectId, Vec3)> = BTreeMap::new();
    for (handle, collider) in physics.world.intersect_shape(Pose::from_translation(center), &ball, QueryFilter::new()) {
        let part = owner(scene, collider).filter(|&it| moves_itself(scene, it) || victim(scene, it).is_some());
        let Some(part) = part else { continue };
        let (whole, point) = (whole_of(part), physics.nearest_point(handle, center));
        // The nearest point may be just behind the edge of a wall that the middle or the top is clear of.
        let bounds = collider.compute_aabb();
        let top = bounds.center().with_y(bounds.maxs.y - 0.1 * bounds.extents().y);
        let is_seen = |point| rays::sees(scene, physics, wreck, center, whole, point);
        let is_nearer = nearest.get(&whole).is_none_or(|(_, known)| point.distance(center) < known.distance(center));
        if Some(whole) != struck && is_nearer && [point, bounds.center(), top].into_iter().any(is_seen) {
            nearest.insert(whole, (part, point));
        }
    }
    nearest.into_values().collect()
}

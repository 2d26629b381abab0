//! The weapons that an object carries, and firing them.

use super::shots::{Discharge, let_fly};
use super::{Battle, health, melee};
use crate::actors::character::Character;
use crate::actors::climbing::has_hands_full;
use crate::actors::helicopter::Flight;
use crate::actors::{Dead, controller, feet, middle};
use crate::base::event::Event;
use crate::base::{ObjectId, TICK_S, TICKS_PER_SECOND};
use crate::perception::{SHOT_M, rays};
use crate::physics::Physics;
use crate::scene::Scene;
use aeolus_level::{Component, Weapon, WeaponKind, fold};
use glam::Vec3;
use std::sync::Arc;

/// A weapon regains nothing until it has rested for this long.
const REST_S: f32 = 0.5;
/// A laser that has run dry waits for this much, so that it does not flicker.
const LEAST_BURST_S: f32 = 0.3;

/// The `strength` at which a weapon does its own damage.
const USUAL_STRENGTH: f32 = 5.0;
/// How hard the heaviest weapon shakes the picture.
const KICK: f32 = 0.7;

#[derive(Clone, serde::Serialize)]
pub struct Arsenal {
    slots: Vec<Slot>,
    current: usize,
    /// Scales the damage that it does.
    strength: f32,
    pub shots_fired: u32,
    /// On what has health.
    pub hits: u32,
}

#[derive(Clone, serde::Serialize)]
struct Slot {
    #[serde(serialize_with = "super::by_name")]
    weapon: Arc<Weapon>,
    /// As of `fired_on`.
    ammo: f32,
    fired_on: u64,
    /// The tick of its next shot, with a fraction, so that any rate is kept.
    ready_on: f64,
}

impl Slot {
    fn ammo(&self, tick: u64) -> f32 {
        let rested_s = ((tick - self.fired_on) as f32 * TICK_S - REST_S).max(0.0);
        let regained = if self.weapon.recharge_s > 0.0 { rested_s / self.weapon.recharge_s } else { 0.0 };
        (self.ammo + regained).min(self.weapon.ammo)
    }

    /// `None` if it cannot fire now, and otherwise whether this is a new shot, and not more of a laser's last.
    fn discharge(&mut self, tick: u64) -> Option<bool> {
        let (ammo, is_due) = (self.ammo(tick), tick as f64 >= self.ready_on - 1e-6);
        let (cost, least) = match self.weapon.kind {
            WeaponKind::Laser if self.fired_on == tick && !is_due => return None,
            WeaponKind::Laser if self.fired_on + 1 == tick => (TICK_S, TICK_S),
            WeaponKind::Laser => (TICK_S, LEAST_BURST_S.min(self.weapon.ammo)),
            _ if is_due => (1.0, 1.0),
            _ => return None,
        };
        if ammo < least {
            return None;
        }
        self.ammo = ammo - cost;
        self.fired_on = tick;
        if is_due {
            let start = if self.ready_on + 1.0 > tick as f64 { self.ready_on } else { tick as f64 };
            self.ready_on = start + f64::from(TICKS_PER_SECOND) / f64::from(self.weapon.rate_per_s);
        }
        Some(is_due)
    }
}

impl Arsenal {
    fn index_of(&self, weapon: &str) -> Option<usize> {
        self.slots.iter().position(|slot| slot.weapon.name == weapon || fold(&slot.weapon.name) == fold(weapon))
    }

    pub fn weapons(&self) -> impl Iterator<Item = &Arc<Weapon>> {
        self.slots.iter().map(|slot| &slot.weapon)
    }

    pub fn in_hand(&self) -> &Arc<Weapon> {
        &self.slots[self.current].weapon
    }

    pub fn flares(&self) -> Option<&Arc<Weapon>> {
        self.weapons().find(|weapon| weapon.kind == WeaponKind::Flare)
    }

    pub fn ammo(&self, weapon: &str, tick: u64) -> Option<f32> {
        Some(self.slots[self.index_of(weapon)?].ammo(tick))
    }

    pub fn carries(&self, weapon: &str) -> bool {
        self.index_of(weapon).is_some()
    }

    /// Returns the factor of the hit's damage.
    pub(super) fn count_hit(&mut self) -> f32 {
        self.hits = self.hits.wrapping_add(1);
        self.strength
    }
}

/// A weapon that it had before keeps its ammunition.
pub fn equip(scene: &mut Scene, id: ObjectId) {
    let old = scene.take::<Arsenal>(id);
    let Some(settings) = scene.settings(id, Component::Weapons) else { return };
    let old = old.as_ref();
    let slot = |weapon: Arc<Weapon>| match old.and_then(|old| Some(&old.slots[old.index_of(&weapon.name)?])) {
        Some(known) => Slot { weapon, ..*known },
        None => Slot { ammo: weapon.ammo, weapon, fired_on: scene.tick, ready_on: f64::MIN },
    };
    let mut arsenal = Arsenal {
        slots: scene.level().weapons_carried(&settings).into_iter().map(slot).collect(),
        current: 0,
        strength: settings.number("strength").map_or(1.0, |strength| strength / USUAL_STRENGTH),
        shots_fired: old.map_or(0, |old| old.shots_fired),
        hits: old.map_or(0, |old| old.hits),
    };
    let first = arsenal.weapons().position(|weapon| weapon.kind != WeaponKind::Flare);
    arsenal.current = old.and_then(|old| arsenal.index_of(&old.in_hand().name)).or(first).unwrap_or(0);
    if !arsenal.slots.is_empty() {
        scene.insert(id, arsenal);
    }
}

pub fn in_hand(scene: &Scene, id: ObjectId) -> Option<Arc<Weapon>> {
    Some(scene.get::<Arsenal>(id)?.in_hand().clone())
}

/// Adds ammunition to one weapon, or to all.
pub fn refill(scene: &mut Scene, id: ObjectId, weapon: Option<&str>, ammo: f32) {
    let Some(arsenal) = scene.get_mut::<Arsenal>(id) else { return };
    let only = weapon.map(|weapon| arsenal.index_of(weapon));
    for (index, slot) in arsenal.slots.iter_mut().enumerate() {
        if only.is_none_or(|only| only == Some(index)) {
            slot.ammo = (slot.ammo + ammo).clamp(0.0, slot.weapon.ammo);
        }
    }
}

/// Takes up a weapon that it carries.
pub fn take_up(scene: &mut Scene, id: ObjectId, weapon: &Weapon) {
    let Some(arsenal) = scene.get_mut::<Arsenal>(id) else { return };
    if let Some(index) = arsenal.index_of(&weapon.name).filter(|&index| index != arsenal.current) {
        arsenal.current = index;
        scene.emit(Event::Switch { body: scene.name(id), weapon: weapon.name.clone() });
    }
}

/// Takes up the next weapon, or the one before. Flares have a button of their own.
pub fn switch(scene: &mut Scene, id: ObjectId, is_forward: bool) {
    let next = scene.get::<Arsenal>(id).and_then(|arsenal| {
        let count = arsenal.slots.len();
        let slots = (1..count).map(|turn| (arsenal.current + if is_forward { turn } else { count - turn }) % count);
        slots.map(|index| arsenal.slots[index].weapon.clone()).find(|weapon| weapon.kind != WeaponKind::Flare)
    });
    if let Some(weapon) = next {
        take_up(scene, id, &weapon);
    }
}

/// Where an object's shots start. It is never beyond a wall from the object's middle.
pub fn muzzle(scene: &Scene, physics: &Physics, id: ObjectId) -> Vec3 {
    if let Some(character) = scene.get::<Character>(id) {
        return character.movement.muzzle(&character.mover, &character.settings.mover);
    }
    let middle = middle(scene, id).unwrap_or_default();
    let Some(flight) = scene.get::<Flight>(id) else { return middle };
    let nose = scene.pose(id).to_world(flight.hull.muzzle());
    let (direction, distance_m) = (nose - middle).normalize_and_length();
    let blocked = rays::cast(scene, physics, middle, direction, distance_m + 0.05, Some(id));
    blocked.map_or(nose, |hit| hit.point.move_towards(middle, 0.05))
}

/// Fires a weapon that an object carries at `point`, if it is ready. A missile homes on `target`.
pub fn fire(battle: &mut Battle, id: ObjectId, weapon: &Arc<Weapon>, point: Vec3, target: Option<ObjectId>) -> bool {
    let Battle { scene, physics, noises, .. } = battle;
    let tick = scene.tick;
    if weapon.melee.is_some() || melee::is_busy(scene, id) || has_hands_full(scene, id) {
        return false;
    }
    let Some(arsenal) = scene.query::<hecs::Without<&mut Arsenal, &Dead>>(id) else { return false };
    let Some(is_new) = arsenal.index_of(&weapon.name).and_then(|it| arsenal.slots[it].discharge(tick)) else {
        return false;
    };
    arsenal.shots_fired = arsenal.shots_fired.wrapping_add(is_new.into());
    let muzzle = muzzle(scene, physics, id);
    let direction = (point - muzzle).normalize_or(scene.forward(id));
    if is_new {
        let (body, position, direction) = (scene.name(id), muzzle.into(), direction.into());
        scene.emit(Event::Fire { body, weapon: weapon.name.clone(), position, direction });
        if controller(scene, id).is_some() {
            noises.make(scene, physics, feet(scene, id), SHOT_M);
        }
        health::jolt(scene, id, KICK * weapon.rumble * weapon.rumble);
    }
    let_fly(battle, Discharge { shooter: id, weapon, is_new }, muzzle, direction, target);
    true
}

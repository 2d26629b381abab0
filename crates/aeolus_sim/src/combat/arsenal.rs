//! The weapons that an object carries, and firing them.

use crate::character::Character;
use crate::world::World;
use crate::{Event, ObjectId, TICK_S};
use aeolus_level::{Properties, Weapon, WeaponKind, fold};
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

pub(crate) struct Arsenal {
    slots: Vec<Slot>,
    current: usize,
    /// Scales the damage that it does.
    strength: f32,
    /// How many shots it has fired, and how many hits they have made on what has health.
    pub tally: [u32; 2],
}

struct Slot {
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
        (self.ammo, self.fired_on) = (ammo - cost, tick);
        if is_due {
            let start = if self.ready_on + 1.0 > tick as f64 { self.ready_on } else { tick as f64 };
            self.ready_on = start + f64::from(crate::TICKS_PER_SECOND) / f64::from(self.weapon.rate_per_s);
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
}

impl World {
    /// A weapon that it had before keeps its ammunition.
    pub fn equip_arsenal(&mut self, id: ObjectId, settings: Option<&Properties>) {
        let old = self.entities.remove_one::<Arsenal>(id.entity).ok();
        let weapons = settings.map(|settings| self.stage.level().weapons_carried(settings)).unwrap_or_default();
        let slot =
            |weapon: Arc<Weapon>| match old.as_ref().and_then(|old| Some(&old.slots[old.index_of(&weapon.name)?])) {
                Some(known) => Slot { weapon, ..*known },
                None => Slot { ammo: weapon.ammo, weapon, fired_on: self.tick, ready_on: f64::MIN },
            };
        let strength = settings.and_then(|it| it.number("strength")).map_or(1.0, |strength| strength / USUAL_STRENGTH);
        let tally = old.as_ref().map(|old| old.tally).unwrap_or_default();
        let mut arsenal = Arsenal { slots: weapons.into_iter().map(slot).collect(), current: 0, strength, tally };
        let first = arsenal.weapons().position(|weapon| weapon.kind != WeaponKind::Flare);
        arsenal.current = old.and_then(|old| arsenal.index_of(&old.in_hand().name)).or(first).unwrap_or(0);
        if !arsenal.slots.is_empty() {
            self.insert(id, (arsenal,));
        }
    }

    pub fn arsenal(&self, id: ObjectId) -> Option<hecs::Ref<'_, Arsenal>> {
        self.entities.get::<&Arsenal>(id.entity).ok()
    }

    /// Counts a hit, and returns the factor of its damage.
    pub(super) fn note_hit(&mut self, id: ObjectId) -> Option<f32> {
        let arsenal = self.entities.query_one_mut::<&mut Arsenal>(id.entity).ok()?;
        arsenal.tally[1] = arsenal.tally[1].wrapping_add(1);
        Some(arsenal.strength)
    }

    /// Adds ammunition, and first the weapon if it is not carried.
    pub fn give(&mut self, id: ObjectId, weapon: &Weapon, ammo: f32) -> Result<(), String> {
        if self.arsenal(id).is_none_or(|arsenal| arsenal.index_of(&weapon.name).is_none()) {
            let mut names: Vec<String> =
                self.arsenal(id).iter().flat_map(|it| it.weapons()).map(|it| it.name.clone()).collect();
            names.push(weapon.name.clone());
            let mut settings = Properties::default();
            settings.set("weapons", aeolus_level::Value::Text(names.join(", ")));
            self.attach(id, crate::Component::Weapons, &settings)?;
            self.refill(id, Some(&weapon.name), f32::MIN);
        }
        self.refill(id, Some(&weapon.name), ammo);
        Ok(())
    }

    /// Adds ammunition to one weapon, or to all.
    pub fn refill(&mut self, id: ObjectId, weapon: Option<&str>, ammo: f32) {
        let Ok(arsenal) = self.entities.query_one_mut::<&mut Arsenal>(id.entity) else { return };
        let only = weapon.map(|weapon| arsenal.index_of(weapon));
        for (_, slot) in arsenal.slots.iter_mut().enumerate().filter(|it| only.is_none_or(|only| only == Some(it.0))) {
            slot.ammo = (slot.ammo + ammo).clamp(0.0, slot.weapon.ammo);
        }
    }

    /// Takes up a weapon that it carries.
    pub fn take_up(&mut self, id: ObjectId, weapon: &Weapon) {
        let Ok(arsenal) = self.entities.query_one_mut::<&mut Arsenal>(id.entity) else { return };
        if let Some(index) = arsenal.index_of(&weapon.name).filter(|&index| index != arsenal.current) {
            arsenal.current = index;
            self.events.push(Event::Switch { body: self.name(id), weapon: weapon.name.clone() });
        }
    }

    /// Takes up the next weapon, or the one before. Flares have a button of their own.
    pub fn switch_weapon(&mut self, id: ObjectId, is_forward: bool) {
        let next = self.arsenal(id).and_then(|arsenal| {
            let count = arsenal.slots.len();
            let slots = (1..count).map(|turn| (arsenal.current + if is_forward { turn } else { count - turn }) % count);
            slots.map(|index| arsenal.slots[index].weapon.clone()).find(|weapon| weapon.kind != WeaponKind::Flare)
        });
        next.into_iter().for_each(|weapon| self.take_up(id, &weapon));
    }

    /// Where an object's shots start. It is never beyond a wall from the object's middle.
    pub fn muzzle(&self, id: ObjectId) -> Vec3 {
        if let Ok(character) = self.entities.get::<&Character>(id.entity) {
            return character.movement.muzzle(&character.mover, &character.settings.mover);
        }
        let middle = self.middle_of(id).unwrap_or_default();
        let Some(nose) = self.flight(id).map(|flight| self.pose(id).to_world(flight.hull.muzzle())) else {
            return middle;
        };
        let (direction, distance_m) = (nose - middle).normalize_and_length();
        let blocked = self.strike(middle, direction, distance_m + 0.05, Some(id));
        blocked.map_or(nose, |strike| strike.point.move_towards(middle, 0.05))
    }

    /// Fires a weapon that an object carries at `point`, if it is ready. A missile homes on `target`.
    pub fn fire(&mut self, id: ObjectId, weapon: &Arc<Weapon>, point: Vec3, target: Option<ObjectId>) -> bool {
        let (is_dead, tick) = (self.is_dead(id), self.tick);
        let arsenal = self.entities.query_one_mut::<&mut Arsenal>(id.entity).ok().filter(|_| !is_dead);
        let discharge = |arsenal: &mut Arsenal| {
            let is_new = arsenal.index_of(&weapon.name).and_then(|it| arsenal.slots[it].discharge(tick))?;
            arsenal.tally[0] = arsenal.tally[0].wrapping_add(is_new.into());
            Some(is_new)
        };
        let Some(is_new) = arsenal.and_then(discharge) else { return false };
        let muzzle = self.muzzle(id);
        let direction = (point - muzzle).normalize_or(self.pose(id).rotation * Vec3::Z);
        if is_new {
            let (body, position, direction) = (self.name(id), muzzle.into(), direction.into());
            self.events.push(Event::Fire { body, weapon: weapon.name.clone(), position, direction });
            if self.player == Some(id) {
                self.make_noise(self.feet(id), crate::senses::SHOT_M);
            }
            self.jolt(id, KICK * weapon.rumble * weapon.rumble);
        }
        self.let_fly(id, weapon, (muzzle, direction), target, is_new);
        true
    }
}

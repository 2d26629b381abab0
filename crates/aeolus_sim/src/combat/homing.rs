//! How a missile follows its target, and how a flare draws it off.

use super::shots::{Projectile, Shots};
use crate::actors::character::Character;
use crate::actors::{Possessed, ground, middle, velocity};
use crate::base::{ObjectId, TICK_S};
use crate::physics::Physics;
use crate::scene::Scene;
use aeolus_core::Capsule;
use aeolus_level::WeaponKind;
use glam::Vec3;

/// A missile flies straight for this long between turns.
pub(super) const STEERING_TICKS: u64 = 4;
/// A missile goes off this near a flare.
const FUSE_M: f32 = 1.5;
const LONGEST_LEAD_S: f32 = 1.5;

#[derive(Clone, Copy, PartialEq, serde::Serialize)]
pub(super) enum Quarry {
    None,
    Object(ObjectId),
    /// By its serial number.
    Flare(u64),
}

/// A flare, as missiles see it.
#[derive(Clone, Copy)]
pub(super) struct Decoy {
    serial: u64,
    shields: ObjectId,
    position: Vec3,
    velocity: Vec3,
    range_m: f32,
}

impl Projectile {
    pub fn is_at_its_flare(&self, decoys: &[Decoy]) -> bool {
        let Quarry::Flare(serial) = self.quarry else { return false };
        decoys.iter().any(|decoy| decoy.serial == serial && decoy.position.distance(self.position) < FUSE_M)
    }

    pub fn as_decoy(&self) -> Option<Decoy> {
        let &Self { serial, shooter: shields, position, velocity, .. } = self;
        let range_m = self.weapon.range_m;
        (self.weapon.kind == WeaponKind::Flare).then_some(Decoy { serial, shields, position, velocity, range_m })
    }

    /// Of the flares ahead that `target` has let off, the one that leads it furthest from them.
    fn lure<'a>(&self, decoys: &'a [Decoy], target: ObjectId, place: Vec3, velocity: Vec3) -> Option<&'a Decoy> {
        let lures = |decoy: &&Decoy| {
            let toward = decoy.position - self.position;
            decoy.shields == target && toward.length() <= decoy.range_m && toward.dot(self.velocity) > 0.0
        };
        let miss_m = |decoy: &&Decoy| {
            let flight_s = (decoy.position.distance(self.position) / self.weapon.speed_m_per_s).min(LONGEST_LEAD_S);
            let path = Capsule { ends: [self.position, decoy.position + decoy.velocity * flight_s], radius_m: 0.0 };
            path.nearest_on_axis(place + velocity * flight_s).distance(place + velocity * flight_s)
        };
        decoys.iter().filter(lures).max_by(|a, b| miss_m(a).total_cmp(&miss_m(b)))
    }

    fn turn_toward(&mut self, place: Vec3, velocity: Vec3) {
        let (heading, speed_m_per_s) = self.velocity.normalize_and_length();
        let lead_s = (place.distance(self.position) / speed_m_per_s).min(LONGEST_LEAD_S);
        if let Some(wanted) = (place + velocity * lead_s - self.position).try_normalize() {
            let most_radians = self.weapon.turn_degrees_per_s.to_radians() * TICK_S * STEERING_TICKS as f32;
            self.velocity = heading.rotate_towards(wanted, most_radians).normalize_or(heading) * speed_m_per_s;
        }
    }

    pub fn home(&mut self, scene: &Scene, physics: &Physics, decoys: &[Decoy]) {
        let chase = |decoy: &Decoy| (Quarry::Flare(decoy.serial), decoy.position, decoy.velocity * 0.7);
        let found = match self.quarry {
            Quarry::Object(id) => sight(scene, physics, id).map(|(id, place, velocity)| {
                let velocity = velocity
                    - self.deck.map_or(Vec3::ZERO, |deck| ground::carry_at(scene, deck, place).offset / TICK_S);
                self.lure(decoys, id, place, velocity).map_or((Quarry::Object(id), place, velocity), chase)
            }),
            Quarry::Flare(serial) => decoys.iter().find(|decoy| decoy.serial == serial).map(chase),
            Quarry::None => None,
        };
        let Some((quarry, place, velocity)) = found else {
            self.quarry = Quarry::None;
            return;
        };
        self.quarry = quarry;
        self.clear_m = 0.0;
        self.turn_toward(place, velocity);
    }
}

/// What to home on for an object, which for one who has boarded is their vehicle, with its middle and its velocity.
fn sight(scene: &Scene, physics: &Physics, id: ObjectId) -> Option<(ObjectId, Vec3, Vec3)> {
    if let Some(character) = scene.get::<Character>(id) {
        return Some((id, character.chest(), character.mover.velocity()));
    }
    let id = scene.get::<Possessed>(id).and_then(|rider| rider.vehicle).unwrap_or(id);
    Some((id, middle(scene, id)?, velocity::of(scene, physics, id)))
}

/// How far away the nearest missile is that homes on an object.
pub fn threat_m(scene: &Scene, shots: &Shots, id: ObjectId) -> Option<f32> {
    let homing = shots.flying.iter().filter(|shot| shot.quarry == Quarry::Object(id));
    homing.map(|shot| shot.position.distance(scene.pose(id).position)).reduce(f32::min)
}

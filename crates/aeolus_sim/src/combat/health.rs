//! Health, damage and death.

use crate::character::Character;
use crate::script::Call;
use crate::world::World;
use crate::{Event, ObjectId, TICKS_PER_SECOND};
use aeolus_level::{Component, Kind, Properties, fold};
use glam::Vec3;

const USUAL_HEALTH: f32 = 100.0;
/// This much at once shakes the picture as an explosion does.
const JOLTING_DAMAGE: f32 = 35.0;
/// From the player's death, or that of their helicopter, to its coming back.
const MOURNING_TICKS: u64 = 3 * TICKS_PER_SECOND as u64;

pub(crate) struct Health {
    pub now: f32,
    pub most: f32,
    /// Aiming never locks on to one of the same.
    pub team: Option<String>,
    pub draws_lock: bool,
    /// The middle of its meshes, relative to its pose, and about how far they reach from there.
    pub middle: Vec3,
    pub radius_m: f32,
    /// Who last damaged it.
    attacker: Option<ObjectId>,
}

impl World {
    /// A `health` of zero is none, as a `mass` of zero is. What it has lost stays lost, in proportion.
    pub fn equip_health(&mut self, id: ObjectId, settings: Option<&Properties>) {
        let old = self.entities.remove_one::<Health>(id.entity).ok();
        let most = settings.map_or(0.0, |settings| settings.number("health").unwrap_or(USUAL_HEALTH));
        let (Some(settings), Some(blueprint)) = (settings.filter(|_| most > 0.0), self.blueprint(id)) else {
            return self.combat.forget(id);
        };
        let size = blueprint.footprint().filter(|_| blueprint.kind != Kind::Character).map(|footprint| footprint.1);
        let health = Health {
            now: old.as_ref().map_or(most, |old| if old.most == most { old.now } else { old.now / old.most * most }),
            most,
            team: settings.text("team").map(fold),
            draws_lock: settings.flag("lock") != Some(false),
            middle: self.middle_of_meshes(id).unwrap_or_default(),
            radius_m: size.map_or(0.5, |size| size.element_sum() / 6.0),
            attacker: old.and_then(|old| old.attacker),
        };
        self.insert(id, (health,));
        self.combat.mortals.insert(id);
    }

    pub fn health(&self, id: ObjectId) -> Option<hecs::Ref<'_, Health>> {
        self.entities.get::<&Health>(id.entity).ok()
    }

    pub fn is_dead(&self, id: ObjectId) -> bool {
        self.combat.dead.contains_key(&id)
    }

    /// What takes the damage for `part`: itself, or what it is a fixed part of.
    pub fn victim(&self, part: ObjectId) -> Option<ObjectId> {
        self.wholes(part).find(|&id| self.has::<Health>(id))
    }

    /// Does nothing to what has no health, or none left.
    pub fn damage(&mut self, id: ObjectId, amount: f32, attacker: Option<ObjectId>) {
        let is_spared = self.is_invulnerable && self.is_protagonist(id);
        let Ok(health) = self.entities.query_one_mut::<&mut Health>(id.entity) else { return };
        if health.now <= 0.0 || amount <= 0.0 || is_spared {
            return;
        }
        health.attacker = attacker;
        let (left, attacker) = ((health.now - amount).max(0.0), attacker.and_then(|it| self.handle(it)));
        let name = attacker.as_ref().map(|attacker| attacker.name.clone());
        self.events.push(Event::Damage { body: self.name(id), amount, health: left, attacker: name });
        self.calls.extend(self.is_scripted(id).then_some(Call::Damage(id.order, amount, attacker)));
        self.jolt(id, (amount / JOLTING_DAMAGE).min(1.0));
        self.set_health(id, left);
    }

    /// Shakes the picture, if this is the player.
    pub(super) fn jolt(&mut self, id: ObjectId, strength: f32) {
        if self.player == Some(id) {
            self.cameras.director.shake(strength, None);
        }
    }

    /// At zero it dies, and above it lives again.
    pub fn set_health(&mut self, id: ObjectId, wanted: f32) {
        let Ok(health) = self.entities.query_one_mut::<&mut Health>(id.entity) else { return };
        health.now = wanted.clamp(0.0, health.most);
        let attacker = health.attacker;
        if wanted > 0.0 {
            self.combat.dead.remove(&id);
        } else if !self.is_dead(id) {
            self.combat.dead.insert(id, None);
            let attacker = attacker.and_then(|attacker| self.handle(attacker));
            self.events
                .push(Event::Death { body: self.name(id), attacker: attacker.as_ref().map(|it| it.name.clone()) });
            self.calls.extend(self.is_scripted(id).then_some(Call::Death(id.order, attacker)));
        }
    }

    /// Makes an object whole, with all its ammunition.
    pub fn restore(&mut self, id: ObjectId) {
        self.set_health(id, f32::INFINITY);
        self.refill(id, None, f32::INFINITY);
    }

    /// Blows up and removes what has died, and in time brings back the player and their helicopter.
    /// What one blast kills goes up in the next tick.
    pub fn bury_the_dead(&mut self) {
        for (id, since) in self.combat.dead.clone() {
            if !self.is_dead(id) {
                continue;
            }
            let is_player = self.is_protagonist(id);
            if since.is_none() {
                self.combat.dead.insert(id, Some(self.tick));
                self.fall(id);
            }
            if !(is_player || self.is_players_helicopter(id)) {
                self.destroy(id);
            } else if since.is_some_and(|since| self.tick >= since + MOURNING_TICKS) {
                match is_player {
                    true if self.has_won.is_none() => self.goes_back = true,
                    true => self.respawn(),
                    false => self.send_home(id),
                }
            }
        }
    }

    fn fall(&mut self, id: ObjectId) {
        self.halt(id);
        if let Ok(character) = self.entities.query_one_mut::<&mut Character>(id.entity) {
            character.movement = Default::default();
        }
        let (level, attacker) = (self.stage.level().clone(), self.health(id).and_then(|health| health.attacker));
        let settings = self.settings(id, Component::Health).unwrap_or_default();
        let is_fuelled = self.flight(id).is_some() && settings.get("explodes").is_none();
        let blast = if is_fuelled { level.weapon("Rockets").ok() } else { level.blast_on_death(&settings) };
        if let Some((weapon, middle)) = blast.zip(self.middle_of(id)) {
            self.explode(&weapon, middle, attacker, Some(id));
        }
    }
}

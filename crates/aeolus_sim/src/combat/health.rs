//! Health, damage and death.

use super::melee::Fighter;
use super::{Battle, arsenal, blast};
use crate::actors::character::Character;
use crate::actors::helicopter::{self, Flight};
use crate::actors::{Dead, Middle, Possessed, controller, middle};
use crate::base::ObjectId;
use crate::base::event::Event;
use crate::base::outbox::{Call, Shake};
use crate::navigation::path_following::halt;
use crate::perception::awareness;
use crate::perception::rays::wholes;
use crate::physics::Physics;
use crate::scene::Scene;
use aeolus_level::{Component, Kind, fold};

const USUAL_HEALTH: f32 = 100.0;
/// This much at once shakes the picture as an explosion does.
const JOLTING_DAMAGE: f32 = 35.0;

#[derive(Clone, serde::Serialize)]
pub struct Health {
    pub now: f32,
    pub most: f32,
    /// Aiming never locks on to one of the same.
    pub team: Option<String>,
    pub draws_lock: bool,
    /// About how far its meshes reach from their middle.
    pub radius_m: f32,
    /// Who last damaged it.
    attacker: Option<ObjectId>,
    /// Whether the last blow on it was a takedown.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(super) is_taken_down: bool,
}

/// A `health` of zero is none, as a `mass` of zero is. What it has lost stays lost, in proportion.
pub fn equip(scene: &mut Scene, id: ObjectId) {
    let old = scene.take::<Health>(id);
    let settings = scene.settings(id, Component::Health);
    let most = settings.as_ref().map_or(0.0, |settings| settings.number("health").unwrap_or(USUAL_HEALTH));
    let (Some(settings), Some(blueprint)) = (settings.filter(|_| most > 0.0), scene.blueprint(id)) else {
        scene.take::<Middle>(id);
        scene.take::<Dead>(id);
        return;
    };
    let footprint = blueprint.footprint().filter(|_| blueprint.kind != Kind::Character);
    let health = Health {
        now: old.as_ref().map_or(most, |old| if old.most == most { old.now } else { old.now / old.most * most }),
        most,
        team: settings.text("team").map(fold),
        draws_lock: settings.flag("lock") != Some(false),
        radius_m: footprint.map_or(0.5, |footprint| footprint.size.element_sum() / 6.0),
        attacker: old.and_then(|old| old.attacker),
        is_taken_down: false,
    };
    scene.insert(id, health);
    scene.insert(id, Middle(blueprint.middle()));
}

/// What takes the damage for `part`: itself, or what it is a fixed part of.
pub fn victim(scene: &Scene, part: ObjectId) -> Option<ObjectId> {
    wholes(scene, part).find(|&id| scene.has::<Health>(id))
}

/// A helicopter is of the team of whoever flies it.
fn team_member(scene: &Scene, id: ObjectId) -> ObjectId {
    let is_pilot = |&it: &ObjectId| scene.get::<Possessed>(it).is_some_and(|it| it.vehicle == Some(id));
    let is_flown = scene.has::<Possessed>(id) && scene.has::<Flight>(id);
    is_flown.then(|| scene.all::<Possessed>().into_iter().find(is_pilot)).flatten().unwrap_or(id)
}

/// The team of what may have no health.
pub fn team(scene: &Scene, id: ObjectId) -> Option<String> {
    let id = team_member(scene, id);
    scene.get::<Health>(id).map_or_else(|| scene.blueprint(id)?.properties.text("team").map(fold), |it| it.team.clone())
}

pub fn are_allies(scene: &Scene, one: ObjectId, other: ObjectId) -> bool {
    if scene.has::<Possessed>(one) && scene.has::<Possessed>(other) {
        return team(scene, one) == team(scene, other);
    }
    let both = scene.get::<Health>(one).zip(scene.get::<Health>(other));
    both.is_some_and(|(one, other)| one.team.is_some() && one.team == other.team)
}

/// Whether both are players, of one team, in a game in which those cannot hurt one another.
pub fn is_harmless_to(scene: &Scene, attacker: ObjectId, victim: ObjectId) -> bool {
    let player = |id| scene.get::<Possessed>(id).map(|it| it.player);
    player(attacker).zip(player(victim)).is_some_and(|(one, other)| one != other)
        && !scene.level().multiplayer.has_friendly_fire
        && are_allies(scene, attacker, victim)
}

pub struct LastAttack {
    pub attacker: ObjectId,
    pub is_takedown: bool,
}

/// Who last damaged an object since it was whole.
pub fn last_attack(scene: &Scene, id: ObjectId) -> Option<LastAttack> {
    let health = scene.get::<Health>(id)?;
    Some(LastAttack { attacker: health.attacker?, is_takedown: health.is_taken_down })
}

/// On what has a script with a `before_damage`, which has the last word on how much it takes.
pub struct Vetted;

#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    Settled,
    /// To its script, which answers later in this tick.
    Referred,
}

fn is_open_to(scene: &Scene, id: ObjectId, amount: f32) -> bool {
    let is_spared = scene.get::<Possessed>(id).is_some_and(|it| it.is_invulnerable);
    amount > 0.0 && !is_spared && scene.get::<Health>(id).is_some_and(|health| health.now > 0.0)
}

/// Does nothing to what has no health, has none left, or is dodging.
pub fn damage(scene: &mut Scene, id: ObjectId, amount: f32, attacker: Option<ObjectId>) -> Outcome {
    if !is_open_to(scene, id, amount) || scene.get::<Fighter>(id).is_some_and(|it| it.is_untouchable()) {
        return Outcome::Settled;
    }
    let Some(object) = scene.has::<Vetted>(id).then(|| scene.handle(id)).flatten() else {
        deal(scene, id, amount, attacker);
        return Outcome::Settled;
    };
    let attacker = attacker.and_then(|attacker| scene.handle(attacker));
    scene.outbox.calls.push(Call::Vet(object, amount, attacker));
    Outcome::Referred
}

/// The same, once nothing can stop it.
pub fn deal(scene: &mut Scene, id: ObjectId, amount: f32, attacker: Option<ObjectId>) {
    let is_open = is_open_to(scene, id, amount);
    let Some(health) = scene.get_mut::<Health>(id).filter(|_| is_open) else { return };
    health.attacker = attacker;
    let left = (health.now - amount).max(0.0);
    health.is_taken_down &= left == 0.0;
    attacker.inspect(|&attacker| awareness::notice(scene, id, attacker));
    let attacker = attacker.and_then(|attacker| scene.handle(attacker));
    let name = attacker.as_ref().map(|attacker| attacker.name.to_string());
    scene.emit(Event::Damage { body: scene.name(id), amount, health: left, attacker: name });
    scene.tell(id, Call::Damage(id.order, amount, attacker));
    jolt(scene, id, (amount / JOLTING_DAMAGE).min(1.0));
    set(scene, id, left);
}

/// Shakes the picture of whoever controls an object.
pub(super) fn jolt(scene: &mut Scene, id: ObjectId, strength: f32) {
    if let Some(player) = controller(scene, id) {
        scene.outbox.shakes.push(Shake { strength, origin: None, felt_by: Some(player) });
    }
}

/// At zero it dies, and above it lives again.
pub fn set(scene: &mut Scene, id: ObjectId, wanted: f32) {
    let Some(health) = scene.get_mut::<Health>(id) else { return };
    health.now = wanted.clamp(0.0, health.most);
    let attacker = health.attacker;
    if wanted > 0.0 {
        scene.take::<Dead>(id);
    } else if !scene.has::<Dead>(id) {
        scene.insert(id, Dead { fell_on: None });
        let attacker = attacker.and_then(|attacker| scene.handle(attacker));
        scene.emit(Event::Death { body: scene.name(id), attacker: attacker.as_ref().map(|it| it.name.to_string()) });
        scene.tell(id, Call::Death(id.order, attacker));
    }
}

/// Makes an object whole, with all its ammunition.
pub fn restore(scene: &mut Scene, id: ObjectId) {
    set(scene, id, f32::INFINITY);
    if let Some(health) = scene.get_mut::<Health>(id) {
        health.attacker = None;
        health.is_taken_down = false;
    }
    arsenal::refill(scene, id, None, f32::INFINITY);
}

/// Damages the helicopters that struck something too hard in this tick.
pub fn damage_crashes(scene: &mut Scene, physics: &Physics) {
    for id in scene.all::<Flight>() {
        if let Some(amount) = helicopter::take_blow(scene, physics, id) {
            damage(scene, id, amount, None);
        }
    }
}

/// Stops what has died, and blows it up if it explodes.
pub fn fall(battle: &mut Battle, id: ObjectId) {
    let scene = &mut *battle.scene;
    scene.insert(id, Dead { fell_on: Some(scene.tick) });
    halt(scene, id);
    if let Some(character) = scene.get_mut::<Character>(id) {
        character.movement = Default::default();
    }
    let attacker = scene.get::<Health>(id).and_then(|health| health.attacker);
    let settings = scene.settings(id, Component::Health).unwrap_or_default();
    let is_fuelled = scene.has::<Flight>(id) && settings.get("explodes").is_none();
    let weapon =
        if is_fuelled { scene.level().weapon("Rockets").ok() } else { scene.level().blast_on_death(&settings) };
    if let Some((weapon, center)) = weapon.zip(middle(scene, id)) {
        blast::explode(battle, &weapon, center, attacker, Some(id));
    }
}

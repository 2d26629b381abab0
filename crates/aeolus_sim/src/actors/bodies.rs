//! Builds an object's body from its settings.

use super::character::{self, Aboard, Character};
use super::hull::stand_in_hull;
use super::{Mobile, helicopter};
use crate::assets::Blueprint;
use crate::assets::shapes::{Solid, Use, flags_of};
use crate::base::ObjectId;
use crate::physics::{Body, BodyDesc, Physics, box_of};
use crate::scene::settings::Overrides;
use crate::scene::{Scene, Scripted};
use aeolus_core::Flags;
use aeolus_level::{BodyKind, Component, Kind, Properties};

/// Makes an object a character, or no longer one, and gives it and what it wears the bodies to match.
pub fn equip_mover(scene: &mut Scene, physics: &mut Physics, id: ObjectId) {
    let was_character = scene.has::<Character>(id);
    character::equip(scene, physics, id);
    let affected = if was_character == scene.has::<Character>(id) { vec![id] } else { scene.family(id) };
    for member in affected {
        equip(scene, physics, member);
    }
}

/// Builds an object's body afresh, keeping its speed. A character's is its capsule.
pub fn equip(scene: &mut Scene, physics: &mut Physics, id: ObjectId) {
    if !scene.has::<Character>(id) {
        rebuild(scene, physics, id);
    }
    helicopter::equip(scene, physics, id);
}

pub fn remove(scene: &mut Scene, physics: &mut Physics, id: ObjectId) {
    if let Some(body) = scene.take::<Body>(id) {
        physics.remove(&body);
    }
}

/// Fits a body to its object's new size. It stays the same body if it can, so that its riders stay on it.
pub fn resize(scene: &mut Scene, physics: &mut Physics, id: ObjectId) {
    let Some((blueprint, settings)) = scene.blueprint(id).zip(scene.settings(id, Component::Body)) else { return };
    let solids = solids(scene, id, &blueprint, &settings, Use::Scenery);
    if let Some(body) = scene.get::<Body>(id).filter(|it| it.handle.is_some() && it.colliders.len() == solids.len()) {
        physics.reshape(&body, &solids);
        physics.has_moved = true;
        return;
    }
    equip(scene, physics, id);
    character::reseat_all(scene, physics);
}

fn rebuild(scene: &mut Scene, physics: &mut Physics, id: ObjectId) {
    let (plan, pose) = (plan(scene, id), scene.pose(id));
    physics.triggers.note_change(id);
    let old = scene.get::<Body>(id);
    // A saved level equips every object again, and changes few.
    if old
        .as_ref()
        .zip(plan.as_ref())
        .is_some_and(|(old, (desc, solids))| physics.is_fixed_as(old, pose, *desc, solids))
    {
        return;
    }
    let speeds = old.and_then(|body| Some(*physics.world.bodies[body.handle?].vels()));
    remove(scene, physics, id);
    let Some((desc, solids)) = plan else { return };
    let body = physics.add(Some(id.entity), pose, desc, &solids);
    if let Some(handle) = body.handle {
        scene.insert(id, Mobile);
        if let (Some(speeds), BodyKind::Dynamic) = (speeds, desc.kind) {
            physics.world.bodies[handle].set_vels(speeds, true);
        } else if desc.kind == BodyKind::Dynamic {
            physics.just_placed.push((id, scene.tick));
        }
    }
    scene.insert(id, body);
}

/// The body that an object's settings ask for, if any.
fn plan(scene: &Scene, id: ObjectId) -> Option<(BodyDesc, Vec<Solid>)> {
    let (blueprint, settings) = (scene.blueprint(id)?, scene.settings(id, Component::Body)?);
    let mass_kg = settings.number("mass").filter(|&mass_kg| mass_kg > 0.0);
    // What a character wears would trip it.
    let is_person = |id| scene.has::<Character>(id) || scene.has::<Aboard>(id);
    if scene.has::<Aboard>(id) || (mass_kg.is_none() && scene.ancestors(id).any(is_person)) {
        return None;
    }
    let solids = solids(scene, id, &blueprint, &settings, if mass_kg.is_some() { Use::Body } else { Use::Scenery });
    let may_move = blueprint.body == BodyKind::Kinematic || scene.has::<Mobile>(id) || scene.has::<Scripted>(id);
    let desc = BodyDesc {
        kind: match mass_kg {
            Some(_) => BodyKind::Dynamic,
            None if may_move => BodyKind::Kinematic,
            None => BodyKind::Static,
        },
        mass_kg: mass_kg.unwrap_or(0.0),
        friction: settings.number("friction").unwrap_or(if blueprint.kind == Kind::Helicopter { 1.0 } else { 0.5 }),
        bounce: settings.number("bounce").unwrap_or(0.0),
        sets_off_triggers: settings.flag("triggers").unwrap_or(mass_kg.is_some()),
    };
    (!solids.is_empty()).then_some((desc, solids))
}

/// A body that was attached in play is the box of its `size`, or else falls back on meshes that were not solid.
fn solids(scene: &Scene, id: ObjectId, blueprint: &Blueprint, settings: &Properties, purpose: Use) -> Vec<Solid> {
    let flags =
        flags_of(settings, if scene.level().needs_cover_marked { Flags::all() - Flags::COVER } else { Flags::all() });
    let is_attached = scene.get::<Overrides>(id).is_some_and(|overrides| overrides.0.contains_key(&Component::Body));
    if let Some(shape) = box_of(settings).filter(|_| is_attached) {
        return vec![Solid { shape, flags }];
    }
    let altered = scene.alteration(id);
    if blueprint.has_vanished_at(altered.scale) {
        return Vec::new();
    }
    let mut solids = blueprint.solids(purpose, flags, &altered);
    if solids.is_empty() && is_attached {
        solids.extend(blueprint.mesh_shapes(purpose, altered.scale).into_iter().map(|shape| Solid { shape, flags }));
    }
    if solids.is_empty() && blueprint.kind == Kind::Helicopter {
        solids.push(Solid { shape: stand_in_hull(), flags });
    }
    solids
}

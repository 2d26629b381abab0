//! Moves the parts of things: joints, held weapons and rotors.

use super::MeshSpawner;
use super::tints::Tint;
use crate::convert;
use crate::playing::Playing;
use aeolus_level::Model;
use aeolus_sim::ObjectId;
use bevy::prelude::*;

/// On the entity of an object that has an `Actor`.
#[derive(Component)]
pub struct Body {
    pub id: ObjectId,
    /// What its meshes hang from.
    pub meshes: Entity,
    /// These have no `Transform`, so Bevy leaves their place in the world alone.
    pub joints: Vec<Entity>,
    /// Its weapon and its shield.
    pub held: [Option<(Model, Entity)>; 2],
}

/// A rotor, with its helicopter and its axis.
#[derive(Component)]
pub struct Spinning(pub ObjectId, pub glam::Vec3);

pub fn pose(
    game: NonSend<Playing>,
    bodies: Query<&Body>,
    mut meshes: Query<&mut Transform>,
    mut joints: Query<&mut GlobalTransform>,
) {
    for (body, actor) in bodies.iter().filter_map(|body| Some((body, game.show.actor(body.id)?))) {
        if let Ok(mut transform) = meshes.get_mut(body.meshes) {
            transform.set_if_neq(Transform::from_matrix(convert::affine(actor.sway).into()));
        }
        for (&joint, &place) in body.joints.iter().zip(&actor.joints) {
            _ = joints.get_mut(joint).map(|mut joint| joint.set_if_neq(convert::affine(place).into()));
        }
    }
}

pub fn arm(
    game: NonSend<Playing>,
    mut bodies: Query<(Entity, &mut Body, &mut Tint, &Transform)>,
    mut weapons: Query<&mut Transform, Without<Body>>,
    mut spawner: MeshSpawner,
    mut commands: Commands,
) {
    for (entity, mut body, mut tint, transform) in &mut bodies {
        let hands = game.show.actor(body.id).map_or([None; 2], |actor| [actor.weapon.as_ref(), actor.shield.as_ref()]);
        for (shown, held) in body.held.iter_mut().zip(hands) {
            if let Some((_, old)) = shown.take_if(|(shown, _)| Some(&*shown) != held.map(|(model, _)| model)) {
                commands.entity(old).despawn();
            }
            let Some((model, place)) = held else { continue };
            let place = Transform::from_matrix((transform.compute_affine().inverse() * convert::affine(*place)).into());
            if let Some((_, weapon)) = shown {
                _ = weapons.get_mut(*weapon).map(|mut transform| transform.set_if_neq(place));
            } else {
                *shown = Some((model.clone(), spawner.spawn_model(model, (place, ChildOf(entity)), &mut commands)));
                tint.set_changed();
            }
        }
    }
}

pub fn spin(game: NonSend<Playing>, mut rotors: Query<(&Spinning, &mut Transform)>) {
    for (&Spinning(id, axis), mut transform) in &mut rotors {
        if let Some(rotor) = game.frame().object(id).and_then(|object| object.rotor) {
            transform.rotation = convert::quat(rotor.rotation_about(axis));
        }
    }
}

//! The objects of a frame, which may lie between two ticks.

use super::frame::{ObjectFrame, PlayerFrame};
use crate::actors::character::Character;
use crate::actors::helicopter::{Blade, Flight};
use crate::actors::{Dead, cover, feet_offset, middle, mode, spin, velocity};
use crate::base::{ObjectId, TICK_S};
use crate::physics::Physics;
use crate::player::{Player, fighting};
use crate::scene::Scene;
use aeolus_character::{ClimbState, Movement, Posture};
use aeolus_core::Pose;
use glam::Vec3;

pub fn object(scene: &Scene, id: ObjectId, fraction: f32) -> ObjectFrame {
    let rotor_of = |id| Some(scene.get::<Flight>(id)?.rotor.during(fraction));
    let mut pose = spin::shown(scene, id, scene.pose_during(id, fraction), fraction);
    if let Some(blade) = scene.get::<Blade>(id)
        && let Some(rotor) = rotor_of(blade.helicopter)
    {
        let frame = scene.pose_during(blade.helicopter, fraction).rotation;
        pose.rotation = frame * rotor.rotation_about(blade.axis) * frame.inverse() * pose.rotation;
    }
    let character = scene.get::<Character>(id);
    let character = character.as_deref();
    ObjectFrame {
        id,
        pose,
        scale: scene.stretch(id).total,
        stature: character.map_or(1.0, |it| it.height_m() / it.settings.mover.height_m),
        airborne: character.is_some_and(|it| !it.mover.is_grounded()),
        pace: character.map_or(Vec3::ZERO, pace),
        cover: character.and_then(|it| it.movement.cover_state()).map(|cover| (cover.posture, cover.spot.height)),
        climb: character.and_then(|it| climb(it, fraction)),
        swim: character.and_then(|it| it.movement.swim_state()),
        is_aiming: character.is_some_and(|it| {
            it.aim.is_some() && !it.was_taken_over && matches!(it.movement, Movement::Walking | Movement::Cover(_))
        }),
        fight: character.and_then(|it| super::fight::of(scene, id, it, fraction)),
        is_dead: scene.has::<Dead>(id),
        rotor: rotor_of(id),
    }
}

/// With the holds where what carries them was at that time.
fn climb(character: &Character, fraction: f32) -> Option<ClimbState> {
    let (mut state, behind) =
        (character.movement.climb_state()?, character.mover.carried() * (1.0 - fraction) * TICK_S);
    state.hands.iter_mut().chain(state.footholds.iter_mut().flatten()).for_each(|hold| *hold -= behind);
    Some(state)
}

/// How fast a character's own legs take it.
fn pace(character: &Character) -> Vec3 {
    let own = character.mover.own_velocity().with_y(0.0);
    match character.posture() {
        Some(Posture::Sliding) => own,
        None if character.was_taken_over => own,
        Some(_) => own.clamp_length_max((character.command.stick * 5.0).length()),
        None => own.clamp_length_max(character.command.walk.velocity.length()),
    }
}

pub fn player(player: &Player, scene: &Scene, physics: &Physics, fraction: f32) -> PlayerFrame {
    let id = player.body().expect("a player has a body once a level is entered");
    let shown = object(scene, id, fraction);
    let is_landed = scene.get::<Flight>(id).map(|flight| flight.helicopter.is_landed());
    let nose = shown.pose.rotation * Vec3::Z;
    PlayerFrame {
        id,
        position: shown.pose.then(Pose { position: feet_offset(scene, id), ..Pose::default() }).position,
        velocity: velocity::of(scene, physics, id),
        facing: if is_landed.is_some() { nose.with_y(0.0).normalize_or(Vec3::Z) } else { nose },
        grounded: is_landed.unwrap_or(!shown.airborne),
        crouched: shown.stature < 1.0,
        mode: mode(scene, id),
        cover: cover::state(scene, id),
        target: fighting::target(scene, id).and_then(|target| {
            Some((
                target,
                scene.pose_during(target, fraction).to_world(scene.pose(target).to_local(middle(scene, target)?)),
            ))
        }),
    }
}

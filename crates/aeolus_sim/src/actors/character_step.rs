//! Steps every character, on all cores if there are many.

use super::character::Character;
use super::climbing::action_name;
use super::drive::Drive;
use super::floating;
use super::motion::record_pose;
use super::{Possessed, turn_at};
use crate::base::event::Event;
use crate::base::{ObjectId, TICK_S};
use crate::physics::scenery::Scenery;
use crate::physics::{Body, Physics};
use crate::scene::Scene;
use crate::scene::transforms::{Placement, Travel};
use aeolus_character::{ClimbAction, Crowd, CrowdGeometry, Movement, Posture, Step};
use aeolus_core::{Geometry, RapierGeometry};
use glam::{Quat, Vec3};

/// A landing softer than this is a step down.
const SOFTEST_LANDING_M_PER_S: f32 = 1.5;
/// A swing has turned right round by the time that it lands.
const DRIVEN_HALF_TURN_S: f32 = 0.14;

struct Walker<'a> {
    character: &'a mut Character,
    drive: Option<&'a Drive>,
    is_player: bool,
    report: Report,
}

struct Report {
    id: ObjectId,
    step: Step,
    position_before: Vec3,
    height_before_m: f32,
    posture_before: Option<Posture>,
    climb_before: Option<ClimbAction>,
}

impl<'a> Walker<'a> {
    fn new(id: ObjectId, character: &'a mut Character, drive: Option<&'a Drive>, is_player: bool) -> Self {
        let (height_before_m, posture_before) = (character.height_m(), character.posture());
        let position_before = character.position();
        let climb_before = character.movement.climb_state().map(|state| state.action);
        Self {
            character,
            drive,
            is_player,
            report: Report {
                id,
                step: Step::default(),
                position_before,
                height_before_m,
                posture_before,
                climb_before,
            },
        }
    }

    fn step(&mut self, world: &dyn Geometry) {
        let it = &mut *self.character;
        it.was_taken_over = it.takeover.is_some();
        let command = it.takeover.take().unwrap_or(it.command);
        let command = self.drive.map_or(command, |drive| drive.over(command));
        let step = it.movement.step(world, &mut it.mover, &it.settings, command, TICK_S);
        it.command.clear_presses();
        if step.turned_radians != 0.0 {
            it.facing.turn(step.turned_radians, Vec3::Y);
            for direction in [&mut it.aim, &mut it.gaze].into_iter().flatten() {
                *direction = Quat::from_rotation_y(step.turned_radians) * *direction;
            }
        }
        match self.drive.and_then(|drive| drive.facing).filter(|_| matches!(it.movement, Movement::Walking)) {
            Some(way) => it.facing.ease_toward(way, Vec3::Y, it.half_turn_s.min(DRIVEN_HALF_TURN_S), TICK_S),
            None => it.facing.ease_toward(it.wanted_facing(), Vec3::Y, it.half_turn_s, TICK_S),
        }
        self.report.step = step;
    }
}

/// Returns those who have been crushed.
pub fn step_all(scene: &mut Scene, physics: &mut Physics, crowd: &mut Crowd) -> Vec<ObjectId> {
    let found =
        scene.entities.query_mut::<(&ObjectId, &mut Character, Option<&Drive>, Option<&Possessed>)>().into_iter();
    let mut walkers: Vec<Walker> =
        found.map(|(&id, it, drive, owner)| Walker::new(id, it, drive, owner.is_some())).collect();
    walkers.sort_unstable_by_key(|walker| walker.report.id);
    put_players_in_turn(&mut walkers);
    // They meet through the crowd, which knows where each has got to in this tick.
    let world = Scenery::new(physics, walkers.len());
    for Walker { character, .. } in &mut walkers {
        character.mover.ride(&world, &character.settings.mover, TICK_S);
    }
    crowd.step(&world, &mut walkers, |walker| walker.character.presence(), |walker, world| walker.step(world));
    let mut crushed = Vec::new();
    for report in walkers.into_iter().map(|walker| walker.report).collect::<Vec<_>>() {
        crushed.extend(report.step.crushed.then_some(report.id));
        follow_up(scene, physics, report);
    }
    crushed
}

/// Steps one character among others who stand still, and tells nobody.
pub fn step_alone(scene: &mut Scene, physics: &Physics, own: ObjectId) {
    let found = scene.entities.query_mut::<(&ObjectId, &mut Character, Option<&Drive>)>().into_iter();
    let mut walkers: Vec<Walker> = found.map(|(&id, it, drive)| Walker::new(id, it, drive, id == own)).collect();
    let world = Scenery::new(physics, 0);
    let step = |walker: &mut Walker, world: &CrowdGeometry<_>| {
        if walker.is_player {
            walker.step(world);
        }
    };
    Crowd::default().step(&world, &mut walkers, |walker| walker.character.presence(), step);
    let tick = scene.tick;
    if let Some((character, placement)) = scene.query::<(&Character, &mut Placement)>(own) {
        placement.move_to(character.pose(), Travel::Glide, tick);
    }
}

/// Who goes first gets the room between two. Among players that goes by where they stand, and not by their numbers.
fn put_players_in_turn(walkers: &mut [Walker]) {
    let slots: Vec<usize> = (0..walkers.len()).filter(|&index| walkers[index].is_player).collect();
    for (done, &slot) in slots.iter().enumerate() {
        let next = slots[done..].iter().min_by_key(|&&index| turn_at(walkers[index].report.position_before));
        walkers.swap(slot, *next.unwrap_or(&slot));
    }
}

/// Lets the rest of the world know of a character's step.
fn follow_up(scene: &mut Scene, physics: &mut Physics, report: Report) {
    let Report { id, step, position_before, height_before_m, posture_before, climb_before } = report;
    let Some((character, body)) = scene.query::<(&Character, &Body)>(id) else { return };
    for push in character.mover.impulses() {
        if let Some(pushed) = RapierGeometry::body_handle(push.body).and_then(|it| physics.world.bodies.get_mut(it)) {
            pushed.apply_impulse_at_point(push.impulse_n_s, push.point, true);
        }
    }
    if character.height_m() != height_before_m {
        physics.world.colliders[body.colliders[0]].set_shape(character.proxy());
        physics.triggers.note_change(id);
    }
    let (pose, mass_kg, posture) = (character.pose(), character.settings.mover.mass_kg, character.posture());
    if pose.position != position_before || character.mover.carrier().is_some() {
        physics.place(body, pose);
    }
    let climb = character.movement.climb_state().map(|state| state.action).filter(|&it| Some(it) != climb_before);
    let feet = character.mover.position();
    if !physics.marks.waters.is_empty() {
        floating::splash(scene, physics, id, [feet + position_before - pose.position, feet]);
    }
    match climb {
        Some(ClimbAction::Vaulting) => scene.emit(Event::Vault { body: scene.name(id) }),
        Some(action) => scene.emit(Event::Climb { body: scene.name(id), action: action_name(action) }),
        None => {}
    }
    if posture_before.is_none() && posture.is_some() {
        scene.emit(Event::Cover { body: scene.name(id) });
    } else if posture == Some(Posture::Vaulting) && posture_before != posture {
        scene.emit(Event::Vault { body: scene.name(id) });
    }
    if step.jumped {
        scene.emit(Event::Jump { body: scene.name(id) });
    }
    if let Some(speed) = step.landed_at_m_per_s.filter(|&speed| speed > SOFTEST_LANDING_M_PER_S) {
        scene.emit(Event::Land { body: scene.name(id), speed });
        scene.outbox.feel_impact(pose.position, mass_kg, speed);
    }
    record_pose(scene, physics, id, pose, Travel::Glide);
}

//! What an object sees and hears.

pub mod awareness;
pub mod rays;

use crate::actors::character::Character;
use crate::actors::helicopter::Flight;
use crate::actors::{Dead, Possessed, ground, middle, player_bodies};
use crate::base::ObjectId;
use crate::physics::{Physics, WALKERS, owner};
use crate::scene::place::Place;
use crate::scene::{Scene, appearance};
use glam::Vec3;
use rapier3d::prelude::{Collider, InteractionGroups, QueryFilter, Ray};
use std::collections::VecDeque;

/// Shares of a character's height. One who is crouched keeps their head down.
const EYE_SHARE: f32 = 0.92;
const STANDING_SHARES: &[f32] = &[0.62, 0.9];
const CROUCHED_SHARES: &[f32] = &[0.62];
/// A view reaches at least this far up and down, however narrow it is.
const LEAST_RISE: f32 = 0.8;

/// How far each carries.
pub const SHOT_M: f32 = 35.0;
pub const BLAST_M: f32 = 60.0;
pub const IMPACT_M: f32 = 5.0;
const ROTOR_M: f32 = 24.0;
/// Steps carry this far for each m/s over a walk.
const STEPS_S: f32 = 2.0;
const SILENT_M_PER_S: f32 = 2.6;
const THROUGH_WALLS_SHARE: f32 = 0.5;
/// A noise can be heard for this long, which is more than the gap between two of an enemy's looks.
const NOISE_TICKS: u64 = 15;
const MOST_NOISES: usize = 16;

#[derive(Clone, Copy, serde::Serialize)]
pub struct Noise {
    pub place: Place,
    pub carries_m: f32,
    tick: u64,
}

/// The newest is first.
#[derive(Default, serde::Serialize)]
pub struct Noises(VecDeque<Noise>);

impl Noises {
    pub fn make(&mut self, scene: &Scene, physics: &Physics, position: Vec3, carries_m: f32) {
        let place = Place::at(scene, position, ground::carrier_under(scene, physics, position));
        self.0.retain(|known| known.carries_m != carries_m || known.place.position(scene).distance(position) > 2.0);
        self.0.push_front(Noise { place, carries_m, tick: scene.tick });
        self.0.truncate(MOST_NOISES);
    }
}

pub fn eye(scene: &Scene, id: ObjectId) -> Vec3 {
    match scene.get::<Character>(id) {
        Some(character) => character.mover.position() + Vec3::Y * EYE_SHARE * character.height_m(),
        None => middle(scene, id).unwrap_or_default(),
    }
}

/// Characters hide nothing, and neither do the `ends` themselves.
pub fn is_clear(scene: &Scene, physics: &Physics, from: Vec3, to: Vec3, ends: &[ObjectId]) -> bool {
    let (direction, distance_m) = (to - from).normalize_and_length();
    let is_other = |_, collider: &Collider| {
        owner(scene, collider).is_none_or(|part| ends.iter().all(|&end| !rays::is_part_of(scene, part, end)))
    };
    let filter = QueryFilter::new().groups(InteractionGroups::all().with_filter(!WALKERS));
    let filter = if ends.iter().all(|&end| scene.has::<Character>(end)) { filter } else { filter.predicate(&is_other) };
    distance_m < 0.01 || physics.cast_ray(&Ray::new(from, direction), distance_m, filter).is_none()
}

/// A point of `target` that `id` can see, within `range_m` and a cone of `degrees` across.
pub fn sighting(
    scene: &Scene,
    physics: &Physics,
    id: ObjectId,
    target: ObjectId,
    range_m: f32,
    degrees: f32,
) -> Option<Vec3> {
    let (eye, middle) = (eye(scene, id), middle(scene, target)?);
    let offset = middle - eye;
    let is_in_cone = || {
        let bearing = offset.with_y(0.0).angle_between(scene.forward(id).with_y(0.0));
        bearing.to_degrees() <= degrees / 2.0 && (offset.normalize().y.abs() < LEAST_RISE || offset.length() < 3.0)
    };
    let is_there = || !scene.has::<Dead>(target) && !appearance::look(scene, target).is_hidden;
    if offset.length() > range_m || !is_there() || !(degrees >= 360.0 || is_in_cone()) {
        return None;
    }
    let is_seen = |point: &Vec3| is_clear(scene, physics, eye, *point, &[id, target]);
    let Some(body) = scene.get::<Character>(target) else { return Some(middle).filter(is_seen) };
    let shares = if body.mover.is_crouched() { CROUCHED_SHARES } else { STANDING_SHARES };
    shares.iter().map(|share| body.mover.position() + Vec3::Y * share * body.height_m()).find(is_seen)
}

/// The sound of an object's steps, or of its rotor.
fn own_noise(scene: &Scene, id: ObjectId) -> Option<Noise> {
    let tick = scene.tick;
    let Some(walker) = scene.get::<Character>(id) else {
        let carries_m = ROTOR_M * scene.get::<Flight>(id)?.rotor.speed;
        return Some(Noise { place: Place::at(scene, scene.pose(id).position, None), carries_m, tick });
    };
    let is_quiet = walker.mover.is_crouched() || !walker.mover.is_grounded() || walker.posture().is_some();
    let pace_m_per_s = walker.mover.own_velocity().length().min(walker.command.walk.velocity.length());
    let carries_m = STEPS_S * (pace_m_per_s - SILENT_M_PER_S);
    (!is_quiet).then(|| Noise { place: Place::at(scene, walker.mover.position(), None), carries_m, tick })
}

/// Whether the steps or the rotor of `other` reach an object now.
pub fn hears_steps_of(scene: &Scene, physics: &Physics, id: ObjectId, other: ObjectId) -> bool {
    own_noise(scene, other).is_some_and(|noise| {
        let (ear, position) = (eye(scene, id), noise.place.position(scene));
        let share = position.distance(ear) / noise.carries_m.max(1e-3);
        share < THROUGH_WALLS_SHARE
            || (share < 1.0 && is_clear(scene, physics, ear, position + Vec3::Y * 0.5, &[id, other]))
    })
}

/// The loudest noise that reaches an object now. `keenness` scales every distance.
pub fn hearing(scene: &Scene, physics: &Physics, noises: &Noises, id: ObjectId, keenness: f32) -> Option<Noise> {
    let recent = noises.0.iter().copied().take_while(|noise| scene.tick <= noise.tick + NOISE_TICKS);
    let mut players = scene.entities.query::<hecs::Without<(&ObjectId, &Possessed), &Dead>>();
    let others = players.iter().filter(|&(&player, it)| player != id && it.vehicle.is_none());
    let ear = eye(scene, id);
    let mut loudest: Option<Noise> = None;
    for noise in recent.chain(others.filter_map(|(&player, _)| own_noise(scene, player))) {
        let (position, reach_m) = (noise.place.position(scene), noise.carries_m * keenness);
        let distance_m = position.distance(ear);
        let is_louder = distance_m < reach_m && loudest.is_none_or(|known| noise.carries_m > known.carries_m);
        let is_in_the_open = || {
            let ends: Vec<ObjectId> = player_bodies(scene).chain([id]).collect();
            is_clear(scene, physics, ear, position + Vec3::Y * 0.5, &ends)
        };
        if is_louder && (distance_m < THROUGH_WALLS_SHARE * reach_m || is_in_the_open()) {
            loudest = Some(noise);
        }
    }
    loudest
}

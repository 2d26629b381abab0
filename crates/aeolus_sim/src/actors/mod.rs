//! Whatever moves: characters, helicopters, bodies and keyframed objects.

pub mod bodies;
pub mod character;
pub mod character_step;
pub mod climbing;
pub mod cover;
pub mod crushing;
pub mod cues;
pub mod drive;
pub mod floating;
pub mod footing;
pub mod giving_way;
pub mod ground;
pub mod helicopter;
pub mod hull;
pub mod keyframes;
pub mod marks;
pub mod motion;
pub mod parts;
pub mod riding;
pub mod spin;
pub mod stretching;
pub mod velocity;

use crate::base::{ObjectId, PlayerId};
use crate::physics::Body;
use crate::scene::Scene;
use crate::scene::place::Place;
use aeolus_character::{ClimbAction, Posture};
use aeolus_level::BodyKind;
use character::Character;
use glam::Vec3;
use helicopter::Flight;

/// On whatever can move, and so is in every frame.
pub struct Mobile;

/// On what has no health left.
#[derive(serde::Serialize)]
pub struct Dead {
    /// The tick on which it fell, once it has.
    pub fell_on: Option<u64>,
}

/// Where something comes back to when it is lost.
#[derive(serde::Serialize)]
pub struct Home(pub Place);

/// The middle of an object's meshes, kept for what is often aimed at.
#[derive(Clone)]
pub struct Middle(pub Vec3);

/// On what a player controls, and on their character while that rides in it.
#[derive(Clone, Copy, serde::Serialize)]
pub struct Possessed {
    pub player: PlayerId,
    /// What this is riding in.
    pub vehicle: Option<ObjectId>,
    pub is_invulnerable: bool,
}

/// The player whose controls move this object.
pub fn controller(scene: &Scene, id: ObjectId) -> Option<PlayerId> {
    scene.get::<Possessed>(id).filter(|it| it.vehicle.is_none()).map(|it| it.player)
}

/// What the players' controls move, in spawn order.
pub fn player_bodies(scene: &Scene) -> impl Iterator<Item = ObjectId> {
    scene.all::<Possessed>().into_iter().filter(|&id| controller(scene, id).is_some())
}

/// An order for players that owes nothing to their numbers.
pub fn turn_at(position: Vec3) -> [i32; 3] {
    (position * 1e3).as_ivec3().to_array()
}

/// Whether it goes where its own mover or the physics takes it, and not where its parent does.
pub fn moves_itself(scene: &Scene, id: ObjectId) -> bool {
    scene.has::<Character>(id) || scene.get::<Body>(id).is_some_and(|body| body.desc.kind == BodyKind::Dynamic)
}

/// From an object's origin to its feet or its skids, in its own axes.
pub fn feet_offset(scene: &Scene, id: ObjectId) -> Vec3 {
    let skids = || scene.get::<Flight>(id).map_or(Vec3::ZERO, |flight| flight.hull.feet);
    scene.get::<Character>(id).map_or_else(skids, |character| character.feet_offset)
}

pub fn feet(scene: &Scene, id: ObjectId) -> Vec3 {
    scene.pose(id).to_world(feet_offset(scene, id))
}

/// What a camera looks at of an object, and a weapon aims at.
pub fn middle(scene: &Scene, id: ObjectId) -> Option<Vec3> {
    if let Some(character) = scene.get::<Character>(id) {
        return Some(character.chest());
    }
    let known = scene.get::<Flight>(id).map(|it| it.hull.center).or_else(|| Some(scene.get::<Middle>(id)?.0));
    Some(scene.pose(id).to_world(known.or_else(|| Some(scene.blueprint(id)?.middle()))?))
}

/// What the player is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Mode {
    /// On the ground, moving or not.
    Walk,
    /// Jumping or falling.
    Air,
    /// In cover, or sliding into it.
    Cover,
    /// Going over low cover, or over something thin at a run.
    Vault,
    /// In the helicopter, on the ground or off it.
    Fly,
    /// Waiting to come back.
    Dead,
    /// Swinging a melee weapon.
    Attack,
    /// Dodging.
    Dodge,
    /// Holding a block.
    Block,
    /// Reeling from a blow, or knocked down.
    Stagger,
    /// Getting up on to a ledge.
    Mantle,
    /// Hanging from a ledge, or on the way to one.
    Hang,
    /// On a ladder, or on the way down to one.
    Ladder,
    /// In deep water.
    Swim,
}

impl Mode {
    /// As a trace has it.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Walk => "walk",
            Self::Air => "air",
            Self::Cover => "cover",
            Self::Vault => "vault",
            Self::Fly => "fly",
            Self::Dead => "dead",
            Self::Attack => "attack",
            Self::Dodge => "dodge",
            Self::Block => "block",
            Self::Stagger => "stagger",
            Self::Mantle => "mantle",
            Self::Hang => "hang",
            Self::Ladder => "ladder",
            Self::Swim => "swim",
        }
    }
}

pub fn mode(scene: &Scene, id: ObjectId) -> Mode {
    if scene.has::<Dead>(id) {
        return Mode::Dead;
    }
    let Some(character) = scene.get::<Character>(id) else {
        return if scene.has::<Flight>(id) { Mode::Fly } else { Mode::Walk };
    };
    if let Some(mode) = scene.get::<drive::Drive>(id).and_then(|drive| drive.mode) {
        return mode;
    }
    if let Some(climb) = character.movement.climb_state() {
        return match climb.action {
            ClimbAction::Vaulting => Mode::Vault,
            ClimbAction::Mantling => Mode::Mantle,
            _ if climb.is_on_ladder => Mode::Ladder,
            _ => Mode::Hang,
        };
    }
    match character.posture() {
        Some(Posture::Vaulting) => Mode::Vault,
        Some(_) => Mode::Cover,
        None if character.movement.swim_state().is_some() => Mode::Swim,
        None if character.mover.is_grounded() => Mode::Walk,
        None => Mode::Air,
    }
}

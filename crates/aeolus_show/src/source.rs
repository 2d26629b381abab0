//! What particles and sounds come from.

use crate::effects::Effect;
use aeolus_core::Pose;
use aeolus_level::{Kind, Sound};
use aeolus_sim::{Blueprint, ObjectId};
use glam::{Quat, Vec3};
use std::sync::Arc;

/// Names something that goes on, from frame to frame.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Key {
    Object(ObjectId),
    Muzzle(ObjectId),
    /// Where a beam strikes.
    Beam(ObjectId),
    Shot(u64),
    /// Something built in, on an object.
    Own(ObjectId, &'static str),
    /// A script's loop, on an object or else at a position.
    Script {
        is_sound: bool,
        folded_name: String,
        follows: Option<ObjectId>,
        position_bits: [u32; 3],
    },
    Music,
    Line,
}

/// A particle or sound locator, or a script's loop.
#[derive(Clone)]
pub(crate) struct Source {
    pub name: String,
    pub is_sound: bool,
    pub follows: Option<ObjectId>,
    /// Where it is if it follows nothing. A sound with neither is heard everywhere.
    pub position: Option<Vec3>,
    pub scale: f32,
    pub start_s: f64,
    /// Found again after a reload.
    pub media: Option<(Option<Effect>, Option<Arc<Sound>>)>,
}

impl Source {
    pub fn of(id: ObjectId, blueprint: &Blueprint, start_s: f64) -> Option<Self> {
        let name = blueprint.id.clone().filter(|_| matches!(blueprint.kind, Kind::Particle | Kind::Sound))?;
        let is_sound = blueprint.kind == Kind::Sound;
        let scale = if is_sound { 1.0 } else { blueprint.transform.matrix3.determinant().abs().cbrt() };
        Some(Self { name, is_sound, follows: Some(id), position: None, scale, start_s, media: None })
    }
}

/// Turns +Y, the way that particles are thrown, to `direction`.
pub(crate) fn pointing(position: Vec3, direction: Vec3) -> Pose {
    Pose::new(position, Quat::from_rotation_arc(Vec3::Y, direction.normalize_or(Vec3::Y)))
}

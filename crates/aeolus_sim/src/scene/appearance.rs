//! What whoever draws the game is told of objects. None of it affects play.

use super::Scene;
use crate::assets::Blueprint;
use crate::base::ObjectId;
use aeolus_core::Pose;
use glam::Vec3;

/// A change to what exists, for whoever draws the game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Change {
    /// An object came to be, or was loaded anew and takes the place of what it was.
    Spawned {
        /// Which.
        id: ObjectId,
        /// What it looks like.
        blueprint: Blueprint,
        /// Where its origin is.
        pose: Pose,
    },
    /// An object is gone.
    Removed(ObjectId),
    /// A script changed an object's look.
    Restyled(ObjectId, Look),
    /// An emitter, or a clip of an object's skeleton, was started, or with `None` stopped.
    Cued(ObjectId, Option<Cue>),
    /// The level has no floor to start on, so there is an endless one through this point; or no longer.
    StandInFloor(Option<Vec3>),
}

/// How a script has changed an object's look.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Look {
    /// In place of the colour of its materials, as a colour picker shows it, from 0 to 1.
    pub color: Option<Vec3>,
    /// Whether it is not drawn.
    pub is_hidden: bool,
}

/// How an emitter, or a skeleton's clip, was asked to play.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cue {
    /// The clip's name. With none, it is the object's usual one.
    pub clip: Option<String>,
    /// Negative plays backward.
    pub speed: f32,
    /// Whether it goes on until it is stopped.
    pub loops: bool,
}

/// Tells of an object from scratch.
pub fn announce(scene: &mut Scene, id: ObjectId) {
    let Some(blueprint) = scene.blueprint(id) else { return };
    scene.changes.push(Change::Spawned { id, blueprint, pose: scene.pose(id) });
    if scene.has::<Look>(id) {
        scene.changes.push(Change::Restyled(id, look(scene, id)));
    }
}

pub fn look(scene: &Scene, id: ObjectId) -> Look {
    scene.get::<Look>(id).map(|look| *look).unwrap_or_default()
}

pub fn restyle(scene: &mut Scene, id: ObjectId, new: Look) {
    if new != look(scene, id) {
        scene.insert(id, new);
        scene.changes.push(Change::Restyled(id, new));
    }
}

pub fn set_hidden(scene: &mut Scene, id: ObjectId, is_hidden: bool) {
    restyle(scene, id, Look { is_hidden, ..look(scene, id) });
}

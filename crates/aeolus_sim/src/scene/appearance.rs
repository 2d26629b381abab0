//! What whoever draws the game is told of objects. None of it affects play.

use super::parts::{self, Member};
use super::transforms::Hung;
use super::{Scene, lights};
use crate::assets::Blueprint;
use crate::base::ObjectId;
use aeolus_core::Pose;
use aeolus_level::{Kind, Light};
use glam::Vec3;
use std::ops::Range;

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
    /// An object's light is no longer that of its blueprint. With `None` it has none.
    Relit(ObjectId, Option<Light>),
    /// Some of an object's meshes are a part's, which is hidden, gone or drawn by itself; or it is back.
    MeshesShown {
        /// The whole.
        id: ObjectId,
        /// Which of its blueprint's [`parts`](aeolus_level::Object::parts).
        meshes: Range<usize>,
        /// Whether it draws them.
        is_shown: bool,
    },
    /// An object is drawn on a bone from now on, or no longer.
    Mounted(ObjectId, Option<Mount>),
    /// An emitter, or a clip of an object's skeleton, was started, or with `None` stopped.
    Cued(ObjectId, Option<Cue>),
    /// A script has asked something of an object's figure.
    Gestured(ObjectId, Gesture),
    /// The level has no floor to start on, so there is an endless one through this point; or no longer.
    StandInFloor(Option<Vec3>),
}

/// What is laid over a figure's clips. `None` leaves it to them again.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Gesture {
    /// Turns its head.
    Look(Option<Spot>),
    /// Puts a palm somewhere, or as near as its arm allows.
    Reach(Hand, Option<Spot>),
    /// Sets the weight of its blend shapes of this name.
    Shape(String, Option<f32>),
}

/// One of a figure's own two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Hand {
    Left,
    Right,
}

/// A point that may go with an object.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    /// With none, it stays where it is in the world.
    pub on: Option<ObjectId>,
    /// In the axes of that.
    pub point: Vec3,
}

impl Spot {
    /// An object's origin.
    pub fn of(id: ObjectId) -> Self {
        Self { on: Some(id), point: Vec3::ZERO }
    }
}

/// Where on a figure something is drawn. It is moved as the joint has been moved from its rest.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mount {
    /// The object with the skeleton.
    pub on: ObjectId,
    /// With none, it is a part that goes with the figure as a whole, or is bent by all its joints.
    pub joint: Option<usize>,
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

/// Tells of an object from scratch. A resting part is no news.
pub fn announce(scene: &mut Scene, id: ObjectId) {
    let Some(blueprint) = scene.blueprint(id).filter(|_| !scene.is_resting(id)) else { return };
    let undrawn = parts::undrawn(scene, id, &blueprint);
    scene.changes.push(Change::Spawned { id, blueprint, pose: scene.pose(id) });
    scene.changes.extend(undrawn);
    scene.changes.extend(mount(scene, id).map(|mount| Change::Mounted(id, Some(mount))));
    lights::announce(scene, id);
    let shown = shown_look(scene, id);
    if shown != Look::default() {
        scene.changes.push(Change::Restyled(id, shown));
    }
}

/// Tells which bone an object, and all that hangs from it, is on now.
pub fn announce_bones(scene: &mut Scene, id: ObjectId) {
    for member in scene.family(id).into_iter().filter(|&it| !scene.is_resting(it)).collect::<Vec<_>>() {
        scene.changes.push(Change::Mounted(member, mount(scene, member)));
    }
}

/// By the nearest of an object and its ancestors that is on a bone, or is a part of a figure.
pub fn mount(scene: &Scene, id: ObjectId) -> Option<Mount> {
    let is_figure =
        |&it: &ObjectId| scene.blueprint(it).is_some_and(|it| it.rig.is_some() || it.kind == Kind::Character);
    let on = scene.ancestors(id).find(is_figure)?;
    let mount_of = |member: ObjectId| match scene.get::<Hung>(member) {
        Some(hung) => {
            let (rig, _) = scene.blueprint(on)?.skeleton(scene.level())?;
            Some(Mount { on, joint: Some(rig.joint(hung.bone.as_deref()?)?) })
        }
        None => {
            let blueprint = scene.blueprint(member)?;
            (blueprint.joint.is_some() || blueprint.part_of.is_some()).then_some(Mount { on, joint: blueprint.joint })
        }
    };
    std::iter::once(id).chain(scene.ancestors(id)).take_while(|&it| it != on).find_map(mount_of)
}

/// A part, and what is on a bone, is hidden with what it hangs from. A part takes its colour too.
fn shown_look(scene: &Scene, id: ObjectId) -> Look {
    let (own, is_part) = (look(scene, id), scene.blueprint(id).is_some_and(|it| it.part_of.is_some()));
    let Some(parent) = scene.parent(id).filter(|_| is_part || mount(scene, id).is_some()) else { return own };
    let outer = shown_look(scene, parent);
    Look { color: own.color.or(outer.color.filter(|_| is_part)), is_hidden: own.is_hidden || outer.is_hidden }
}

pub fn look(scene: &Scene, id: ObjectId) -> Look {
    scene.get::<Look>(id).map(|look| *look).unwrap_or_default()
}

pub fn restyle(scene: &mut Scene, id: ObjectId, new: Look) {
    if new == look(scene, id) {
        return;
    }
    let family: Vec<(ObjectId, Look)> = scene.family(id).into_iter().map(|it| (it, shown_look(scene, it))).collect();
    scene.insert(id, new);
    let is_part = scene.has::<Member>(id);
    for (member, before) in family {
        // Its whole can leave a part out, but has one colour.
        if is_part && new.color.is_some() {
            parts::wake(scene, member);
        }
        parts::update_whole(scene, member);
        let now = shown_look(scene, member);
        if now != before && !scene.is_resting(member) {
            scene.changes.push(Change::Restyled(member, now));
        }
    }
}

pub fn set_hidden(scene: &mut Scene, id: ObjectId, is_hidden: bool) {
    restyle(scene, id, Look { is_hidden, ..look(scene, id) });
}

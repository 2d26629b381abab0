//! The components that every object has.

use aeolus_core::Pose;
use aeolus_level::{Level, Object};
use glam::Affine3A;
use hecs::Entity;
use std::ops::Deref;
use std::sync::Arc;

/// Names one object of a running game. An id is never used twice, and ids sort in spawn order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId {
    pub(crate) order: u64,
    pub(crate) entity: Entity,
}

/// The loaded [`Object`] from which a live one was made.
#[derive(Clone)]
pub struct Blueprint {
    level: Arc<Level>,
    /// `None` for the level's stand-in player.
    index: Option<usize>,
}

impl Blueprint {
    pub(crate) fn new(level: &Arc<Level>, index: Option<usize>) -> Self {
        Self { level: level.clone(), index }
    }

    /// Where its meshes and materials are.
    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    /// The pose in which it was loaded.
    pub fn pose(&self) -> Pose {
        Pose::new(self.position(), self.rotation())
    }

    /// The placement of one of its meshes, relative to its own pose.
    pub fn relative(&self, placement: Affine3A) -> Affine3A {
        // Subtracting first keeps the result precise far from the middle of the world.
        let near = Affine3A { translation: placement.translation - self.transform.translation, ..placement };
        Affine3A::from_quat(self.rotation().inverse()) * near
    }
}

impl Deref for Blueprint {
    type Target = Object;

    fn deref(&self) -> &Object {
        self.index.map_or(&self.level.default_player, |index| &self.level.objects[index])
    }
}

impl std::fmt::Debug for Blueprint {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "Blueprint({})", self.name)
    }
}

pub(crate) struct Identity {
    pub id: ObjectId,
    /// As exported, with `#2` and so on after a name that is taken.
    pub name: String,
}

#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub pose: Pose,
    /// The pose before tick `moved_on`.
    pub before: Pose,
    pub moved_on: u64,
}

impl Placement {
    /// The pose `fraction` of the way through `tick`, the latest.
    pub fn during(&self, tick: u64, fraction: f32) -> Pose {
        if self.moved_on == tick && fraction < 1.0 { self.before.lerp(self.pose, fraction) } else { self.pose }
    }
}

/// What hangs from an object, each with its pose relative to it.
#[derive(Default)]
pub(crate) struct Children(pub Vec<(ObjectId, Pose)>);

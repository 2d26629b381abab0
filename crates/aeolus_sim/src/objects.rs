//! What every live object has: an id, a blueprint and a place.

use crate::stage::LevelAssets;
use aeolus_core::Pose;
use aeolus_level::{Level, Object};
use glam::{Affine3A, Vec3};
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
    pub(crate) kit: Arc<LevelAssets>,
    /// `None` for the level's stand-in player.
    pub(crate) index: Option<usize>,
}

impl Blueprint {
    pub(crate) fn new(kit: &Arc<LevelAssets>, index: Option<usize>) -> Self {
        Self { kit: kit.clone(), index }
    }

    /// Where its meshes and materials are.
    pub fn level(&self) -> &Arc<Level> {
        &self.kit.level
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

    /// The middle of the underside of its meshes, relative to its pose, and their size.
    pub(crate) fn footprint(&self) -> Option<(Vec3, Vec3)> {
        let [low, high] = self.level().bounds_of(self)?;
        Some((self.rotation().inverse() * (low.midpoint(high).with_y(low.y) - self.position()), high - low))
    }
}

impl Deref for Blueprint {
    type Target = Object;

    fn deref(&self) -> &Object {
        self.index.map_or(&self.kit.level.default_player, |index| &self.kit.level.objects[index])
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
    pub blueprint: Blueprint,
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

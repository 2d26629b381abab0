//! A place on something: a remembered pose that goes along with the object that it is on.

use super::Scene;
use crate::base::ObjectId;
use aeolus_core::Pose;
use glam::Vec3;

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub struct Place {
    /// As it was when it was noted, which is where it stays once its object is gone.
    pub noted: Pose,
    /// The object, and its pose at that time. With none, it is on the fixed world.
    pub on: Option<(ObjectId, Pose)>,
}

impl Place {
    pub fn new(scene: &Scene, noted: Pose, on: Option<ObjectId>) -> Self {
        Self { noted, on: on.map(|id| (id, scene.settled_pose(id))) }
    }

    pub fn at(scene: &Scene, position: Vec3, on: Option<ObjectId>) -> Self {
        Self::new(scene, Pose { position, ..Pose::default() }, on)
    }

    pub fn object(&self, scene: &Scene) -> Option<ObjectId> {
        self.on.map(|(id, _)| id).filter(|&id| scene.exists(id))
    }

    pub fn pose(&self, scene: &Scene) -> Pose {
        let Some((id, then)) = self.on.filter(|&(id, _)| scene.exists(id)) else { return self.noted };
        let now = scene.settled_pose(id);
        if now == then { self.noted } else { now.then(self.noted.relative_to(then)) }
    }

    pub fn position(&self, scene: &Scene) -> Vec3 {
        self.pose(scene).position
    }
}

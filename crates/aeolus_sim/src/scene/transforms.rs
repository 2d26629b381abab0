//! Where objects are, and what hangs from what.

use super::{Scene, Spawned};
use crate::base::ObjectId;
use aeolus_core::Pose;
use glam::Vec3;
use std::collections::BTreeSet;

#[derive(Clone, Copy)]
pub struct Placement {
    pub pose: Pose,
    /// The pose before tick `moved_on`.
    before: Pose,
    moved_on: u64,
}

impl Placement {
    pub fn at(pose: Pose) -> Self {
        Self { pose, before: pose, moved_on: 0 }
    }

    pub fn move_to(&mut self, pose: Pose, travel: Travel, tick: u64) {
        let before = if self.moved_on == tick { self.before } else { self.pose };
        *self = Self { pose, before: if travel == Travel::Jump { pose } else { before }, moved_on: tick };
    }

    /// How far it went in `tick` or the one before, whichever it last moved in.
    pub fn last_move(&self, tick: u64) -> Vec3 {
        if self.moved_on + 1 >= tick { self.pose.position - self.before.position } else { Vec3::ZERO }
    }

    /// The pose `fraction` of the way through `tick`, the latest.
    pub fn during(&self, tick: u64, fraction: f32) -> Pose {
        if self.moved_on == tick && fraction < 1.0 { self.before.lerp(self.pose, fraction) } else { self.pose }
    }
}

#[derive(Default)]
struct Children(BTreeSet<ObjectId>);

#[derive(Clone, Copy)]
pub struct Parent {
    pub id: ObjectId,
    pub relative: Pose,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Travel {
    /// Through all the places in between, carrying riders and sweeping triggers.
    Glide,
    /// It was never anywhere in between.
    Jump,
}

impl Scene {
    pub fn placement(&self, id: ObjectId) -> Placement {
        self.get::<Placement>(id).map_or(Placement::at(Pose::default()), |placement| *placement)
    }

    pub fn pose(&self, id: ObjectId) -> Pose {
        self.placement(id).pose
    }

    /// The pose `fraction` of the way through the last tick.
    pub fn pose_during(&self, id: ObjectId, fraction: f32) -> Pose {
        self.placement(id).during(self.tick, fraction)
    }

    pub fn forward(&self, id: ObjectId) -> Vec3 {
        self.pose(id).rotation * Vec3::Z
    }

    pub fn parent(&self, id: ObjectId) -> Option<ObjectId> {
        Some(self.get::<Parent>(id)?.id)
    }

    pub fn ancestors(&self, id: ObjectId) -> impl Iterator<Item = ObjectId> {
        std::iter::successors(self.parent(id), |&id| self.parent(id))
    }

    pub fn children(&self, id: ObjectId) -> Vec<ObjectId> {
        self.get::<Children>(id).map_or(Vec::new(), |children| children.0.iter().copied().collect())
    }

    /// An object and all that hangs from it, each before its children.
    pub fn family(&self, id: ObjectId) -> Vec<ObjectId> {
        std::iter::once(id).chain(self.children(id).into_iter().flat_map(|child| self.family(child))).collect()
    }

    /// Makes `child` follow `parent` from where both are now, or follow nothing.
    pub fn hang(&mut self, child: ObjectId, parent: Option<ObjectId>) {
        if let Some(old) = self.take::<Parent>(child)
            && let Some(siblings) = self.get_mut::<Children>(old.id)
        {
            siblings.0.remove(&child);
        }
        if let Some(parent) = parent.filter(|&parent| self.exists(parent)) {
            let mut children = self.take::<Children>(parent).unwrap_or_default();
            children.0.insert(child);
            self.insert(parent, children);
            self.insert(child, Parent { id: parent, relative: self.pose(child).relative_to(self.pose(parent)) });
        }
    }

    /// How far an object is from where it was loaded, if it has moved at all.
    pub fn displacement(&self, id: ObjectId) -> Option<Pose> {
        let (rest, now) = (self.blueprint(id)?.pose(), self.pose(id));
        (rest != now).then(|| now.then(Pose::default().relative_to(rest)))
    }

    /// What takes a pose in an object's file, with its parents at rest, to the world as it is now.
    pub fn frame_of(&self, id: ObjectId) -> Pose {
        match self.parent(id) {
            Some(parent) => self.displacement(parent).unwrap_or_default(),
            None => self.get::<Spawned>(id).map(|spawned| spawned.frame).unwrap_or_default(),
        }
    }
}

//! Where objects are, and what hangs from what.

use super::{Scene, Spawned, appearance};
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

    /// Where it was as `tick`, the latest, began, unless it has jumped since.
    pub fn before(&self, tick: u64) -> Pose {
        if self.moved_on == tick { self.before } else { self.pose }
    }

    /// The pose `fraction` of the way through `tick`, the latest.
    pub fn during(&self, tick: u64, fraction: f32) -> Pose {
        if self.moved_on == tick && fraction < 1.0 { self.before.lerp(self.pose, fraction) } else { self.pose }
    }
}

#[derive(Default)]
struct Children {
    placed: BTreeSet<ObjectId>,
    /// The parts that have no placement, and so need not be moved along.
    resting: BTreeSet<ObjectId>,
}

/// On what was hung from something in play, or let go.
#[derive(Clone, serde::Serialize)]
pub struct Hung {
    pub bone: Option<String>,
}

#[derive(Clone, Copy)]
pub struct Parent {
    pub id: ObjectId,
    pub relative: Pose,
    /// It only lies there: it goes along, but is no part of it and outlasts it.
    pub is_loose: bool,
    /// The last tick in which it moved by itself, and its relative pose before that.
    pub shift: Option<(u64, Pose)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Travel {
    /// Through all the places in between, carrying riders and sweeping triggers.
    Glide,
    /// It was never anywhere in between.
    Jump,
    /// Back to where it began this tick, after the bodies have been stepped.
    Back,
}

impl Scene {
    pub fn placement(&self, id: ObjectId) -> Placement {
        self.get::<Placement>(id).map_or_else(|| self.resting_placement(id), |placement| *placement)
    }

    #[cold]
    fn resting_placement(&self, id: ObjectId) -> Placement {
        let Some(parent) = self.get::<Parent>(id) else { return Placement::at(Pose::default()) };
        let outer = self.placement(parent.id);
        Placement { pose: outer.pose.then(parent.relative), before: outer.before.then(parent.relative), ..outer }
    }

    pub fn is_resting(&self, id: ObjectId) -> bool {
        !self.has::<Placement>(id) && self.exists(id)
    }

    /// Takes a child's placement away, so that it is wherever its parent is.
    pub(super) fn rest(&mut self, id: ObjectId) {
        if let Some(siblings) = self.parent(id).and_then(|parent| self.get_mut::<Children>(parent)) {
            siblings.placed.remove(&id);
            siblings.resting.insert(id);
            self.take::<Placement>(id);
        }
    }

    /// Puts a resting part where its blueprint has it on its parent.
    pub fn seat_part(&mut self, id: ObjectId) {
        let loaded = |id| self.blueprint(id).map(|blueprint| blueprint.pose());
        let relative = self.parent(id).and_then(loaded).zip(loaded(id)).map(|(outer, own)| own.relative_to(outer));
        if let Some((parent, relative)) = self.get_mut::<Parent>(id).zip(relative) {
            parent.relative = relative;
        }
    }

    pub(super) fn rouse(&mut self, id: ObjectId) {
        self.insert(id, self.placement(id));
        if let Some(siblings) = self.parent(id).and_then(|parent| self.get_mut::<Children>(parent)) {
            siblings.resting.remove(&id);
            siblings.placed.insert(id);
        }
    }

    pub fn pose(&self, id: ObjectId) -> Pose {
        self.placement(id).pose
    }

    /// The pose `fraction` of the way through the last tick.
    pub fn pose_during(&self, id: ObjectId, fraction: f32) -> Pose {
        self.placement(id).during(self.tick, fraction)
    }

    /// Where an object's body is. A platform that a script has just moved gets there only when the bodies are stepped.
    pub fn settled_pose(&self, id: ObjectId) -> Pose {
        if self.is_before_step { self.placement(id).before(self.tick) } else { self.pose(id) }
    }

    /// The last tick in which an object moved, other than with what it hangs from.
    pub fn shifted_on(&self, id: ObjectId) -> Option<u64> {
        match self.get::<Parent>(id) {
            Some(parent) => parent.shift.map(|(tick, _)| tick),
            None => Some(self.placement(id).moved_on).filter(|&tick| tick > 0),
        }
    }

    pub fn forward(&self, id: ObjectId) -> Vec3 {
        self.pose(id).rotation * Vec3::Z
    }

    pub fn parent(&self, id: ObjectId) -> Option<ObjectId> {
        Some(self.get::<Parent>(id).filter(|parent| !parent.is_loose)?.id)
    }

    /// What it goes along with: its parent, or what it lies on.
    pub fn leader(&self, id: ObjectId) -> Option<ObjectId> {
        Some(self.get::<Parent>(id)?.id)
    }

    pub fn ancestors(&self, id: ObjectId) -> impl Iterator<Item = ObjectId> {
        std::iter::successors(self.parent(id), |&id| self.parent(id))
    }

    pub fn children(&self, id: ObjectId) -> Vec<ObjectId> {
        let mut children = self.followers(id);
        children.retain(|&child| self.parent(child).is_some());
        children.extend(self.get::<Children>(id).iter().flat_map(|children| &children.resting));
        children.sort_unstable();
        children
    }

    /// What has to be moved along with it: its children, and what lies on it.
    pub fn followers(&self, id: ObjectId) -> Vec<ObjectId> {
        self.get::<Children>(id).map_or(Vec::new(), |children| children.placed.iter().copied().collect())
    }

    /// An object and all that hangs from it, each before its children.
    pub fn family(&self, id: ObjectId) -> Vec<ObjectId> {
        std::iter::once(id).chain(self.children(id).into_iter().flat_map(|child| self.family(child))).collect()
    }

    /// Makes `child` follow `parent` from where both are now, or follow nothing.
    pub fn hang(&mut self, child: ObjectId, parent: Option<ObjectId>) {
        let (old, is_resting) = (self.parent(child), self.is_resting(child));
        if is_resting && old == parent {
            return;
        } else if is_resting {
            self.rouse(child);
        }
        self.unhook(child);
        if let Some(parent) = parent.filter(|&parent| self.exists(parent)) {
            let mut children = self.take::<Children>(parent).unwrap_or_default();
            children.placed.insert(child);
            self.insert(parent, children);
            let relative = self.pose(child).relative_to(self.pose(parent));
            self.insert(child, Parent { id: parent, relative, is_loose: false, shift: None });
        }
        if old.is_some() && parent.is_none() {
            self.take::<Hung>(child);
            appearance::announce_bones(self, child);
        }
    }

    pub(super) fn unhook(&mut self, child: ObjectId) {
        if let Some(old) = self.take::<Parent>(child)
            && let Some(siblings) = self.get_mut::<Children>(old.id)
        {
            siblings.placed.remove(&child);
            siblings.resting.remove(&child);
        }
    }

    /// Makes an object go along with the `floor` that it is over.
    pub fn lay_on(&mut self, id: ObjectId, floor: Option<ObjectId>) {
        self.hang(id, floor);
        if let Some(parent) = self.get_mut::<Parent>(id) {
            parent.is_loose = true;
        }
    }

    /// How far an object is from where it was loaded, if it has moved at all.
    pub fn displacement(&self, id: ObjectId) -> Option<Pose> {
        let (rest, now) = (self.blueprint(id)?.pose(), self.pose(id));
        (rest != now).then(|| now.then(Pose::default().relative_to(rest)))
    }

    /// The same for where its body is, and with no displacement as the identity.
    pub fn settled_displacement(&self, id: ObjectId) -> Pose {
        let (rest, now) = (self.blueprint(id).map(|blueprint| blueprint.pose()), self.settled_pose(id));
        rest.filter(|&rest| rest != now).map_or_else(Pose::default, |rest| now.then(Pose::default().relative_to(rest)))
    }

    /// What takes a pose in an object's file, with its parents at rest, to the world as it is now.
    pub fn frame_of(&self, id: ObjectId) -> Pose {
        match self.parent(id) {
            Some(parent) => self.displacement(parent).unwrap_or_default(),
            None => self.get::<Spawned>(id).map(|spawned| spawned.frame).unwrap_or_default(),
        }
    }
}

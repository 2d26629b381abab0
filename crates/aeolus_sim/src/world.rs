//! Every live object, and the few ways in which one is made, moved and removed.

use crate::character::Character;
use crate::objects::{Children, Identity, Placement};
use crate::physics::{Body, Make, Physics, Shapes, Solid, Use, solids_of};
use crate::view::View;
use crate::{Blueprint, Change, Event, ObjectId};
use aeolus_core::Pose;
use aeolus_level::{BodyKind, Kind, Level};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub(crate) struct World {
    pub level: Arc<Level>,
    pub entities: hecs::World,
    pub physics: Physics,
    pub view: View,
    /// The number of the tick that is running, or that ran last; 0 before the first.
    pub tick: u64,
    pub player: Option<ObjectId>,
    /// Where the player comes back after a fall.
    pub start: Pose,
    /// What falls below this has left the level.
    pub lowest_y: f32,
    pub characters: BTreeSet<ObjectId>,
    /// Whatever can move.
    pub mobile: BTreeSet<ObjectId>,
    pub events: Vec<Event>,
    pub changes: Vec<Change>,
    spawned: u64,
    /// How often each name has been given out.
    name_uses: BTreeMap<String, u32>,
}

/// The shapes of each object of a level that is a body, with those of its attached parts.
pub(crate) fn level_solids(level: &Arc<Level>, shapes: &mut Shapes) -> Vec<Vec<Solid>> {
    let mut solids = vec![Vec::new(); level.objects.len()];
    for (index, object) in level.objects.iter().enumerate().filter(|(_, object)| !object.collision.is_empty()) {
        let owner = object.attached_to.unwrap_or(index);
        let purpose = if object.body == BodyKind::Dynamic { Use::Body } else { Use::Scenery };
        solids[owner].extend(solids_of(&Blueprint::new(level, Some(owner)), object, purpose, shapes));
    }
    solids
}

impl World {
    pub fn new(level: Arc<Level>) -> Self {
        let physics = Physics::new();
        Self {
            view: View::new(&physics.geometry()),
            physics,
            level,
            entities: hecs::World::new(),
            tick: 0,
            player: None,
            start: Pose::default(),
            lowest_y: 0.0,
            characters: BTreeSet::new(),
            mobile: BTreeSet::new(),
            events: Vec::new(),
            changes: Vec::new(),
            spawned: 0,
            name_uses: BTreeMap::new(),
        }
    }

    /// Makes a live object, with the body or the mover that its blueprint asks for.
    pub fn spawn(&mut self, blueprint: Blueprint, pose: Pose, solids: &[Solid]) -> ObjectId {
        let id = ObjectId { order: self.spawned, entity: self.entities.reserve_entity() };
        self.spawned += 1;
        let uses = self.name_uses.entry(blueprint.name.clone()).and_modify(|uses| *uses += 1).or_insert(1);
        let name = if *uses == 1 { blueprint.name.clone() } else { format!("{}#{uses}", blueprint.name) };
        let placement = Placement { pose, before: pose, moved_on: 0 };
        self.insert(id, (Identity { id, name }, placement));
        if blueprint.kind == Kind::Character {
            self.add_character(id, &blueprint.properties);
        } else if !solids.is_empty() {
            let body = self.physics.add(Some(id.entity), pose, Make::of(&blueprint), solids);
            self.mobile.extend(body.handle.map(|_| id));
            self.insert(id, (body,));
        }
        self.changes.push(Change::Spawned { id, blueprint, pose });
        id
    }

    /// Makes `child` follow `parent` from now on.
    pub fn hang(&mut self, child: ObjectId, parent: ObjectId) {
        let (outer, inner) = (self.pose(parent), self.pose(child));
        let relative = Pose::new(
            outer.rotation.inverse() * (inner.position - outer.position),
            outer.rotation.inverse() * inner.rotation,
        );
        let mut children = self.entities.remove_one::<Children>(parent.entity).unwrap_or_default();
        children.0.push((child, relative));
        self.insert(parent, (children,));
    }

    /// Removes an object and all that hangs from it.
    pub fn remove(&mut self, id: ObjectId) {
        if let Ok(body) = self.entities.remove_one::<Body>(id.entity) {
            self.physics.remove(&body);
        }
        let children = self.entities.remove_one::<Children>(id.entity).unwrap_or_default();
        if self.entities.despawn(id.entity).is_ok() {
            self.characters.remove(&id);
            self.mobile.remove(&id);
            self.changes.push(Change::Removed(id));
        }
        children.0.into_iter().for_each(|(child, _)| self.remove(child));
    }

    /// Adds components to an object, if it is still there.
    pub fn insert(&mut self, id: ObjectId, components: impl hecs::DynamicBundle) {
        _ = self.entities.insert(id.entity, components);
    }

    pub fn name(&self, id: ObjectId) -> String {
        self.entities.get::<&Identity>(id.entity).map(|identity| identity.name.clone()).unwrap_or_default()
    }

    pub fn pose(&self, id: ObjectId) -> Pose {
        self.entities.get::<&Placement>(id.entity).map(|placement| placement.pose).unwrap_or_default()
    }

    /// Notes that an object went to `pose` during this tick, and takes its children along.
    pub fn move_pose(&mut self, id: ObjectId, pose: Pose) {
        self.set_pose(id, pose, false);
    }

    /// The same, but it was never anywhere in between.
    pub fn teleport_pose(&mut self, id: ObjectId, pose: Pose) {
        self.set_pose(id, pose, true);
    }

    fn set_pose(&mut self, id: ObjectId, pose: Pose, jumps: bool) {
        let Ok((placement, children)) = self.entities.query_one_mut::<(&mut Placement, Option<&Children>)>(id.entity)
        else {
            return;
        };
        let before = if placement.moved_on == self.tick { placement.before } else { placement.pose };
        *placement = Placement { pose, before: if jumps { pose } else { before }, moved_on: self.tick };
        self.mobile.insert(id);
        for (child, relative) in children.map(|children| children.0.clone()).unwrap_or_default() {
            self.set_pose(
                child,
                Pose::new(pose.position + pose.rotation * relative.position, pose.rotation * relative.rotation),
                jumps,
            );
        }
    }

    /// Steps Rapier, and takes over the poses of the bodies that it moved.
    pub fn step_bodies(&mut self) {
        self.physics.world.step();
        let moved = self.physics.world.active_bodies().filter(|(_, body)| body.is_dynamic()).filter_map(|(_, body)| {
            let owner = Physics::owner(&self.physics.world.colliders[*body.colliders().first()?])?;
            Some((self.entities.get::<&Identity>(owner).ok()?.id, Pose::new(body.translation(), *body.rotation())))
        });
        for (id, pose) in moved.collect::<Vec<_>>() {
            self.move_pose(id, pose);
            if pose.position.y < self.lowest_y - LOST_DEPTH_M {
                self.remove(id);
            }
        }
    }

    /// Puts a character at `pose`, at rest.
    pub fn teleport_character(&mut self, id: ObjectId, pose: Pose) {
        if let Ok((character, body)) = self.entities.query_one_mut::<(&mut Character, &Body)>(id.entity) {
            character.mover.teleport(pose.position);
            character.mover.settle(&self.physics.geometry(), &character.settings);
            character.facing = aeolus_character::Facing::new(pose.rotation * glam::Vec3::Z, glam::Vec3::Y);
            let pose = character.pose();
            self.physics.place(body, pose);
            self.physics.refresh(body);
            self.teleport_pose(id, pose);
        }
    }
}

/// A body this far below where the player would respawn is removed, rather than left to fall for ever.
const LOST_DEPTH_M: f32 = 1000.0;

//! Every live object: its entity, its names, its place and its settings.
//!
//! All else that belongs to an object is a component of its entity, defined by the layer that works it, so it goes
//! when the object does.

pub mod appearance;
pub mod lights;
pub mod parts;
pub mod place;
pub mod settings;
pub mod transforms;

use crate::assets::{Blueprint, PreparedLevel};
use crate::base::event::Event;
use crate::base::outbox::{Call, Outbox};
use crate::base::{Handle, ObjectId};
use aeolus_core::Pose;
use aeolus_level::{Level, fold};
use appearance::Change;
use glam::Vec3;
use hecs::Component;
use place::Place;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use transforms::Placement;

pub struct Scene {
    pub prepared: PreparedLevel,
    pub entities: hecs::World,
    /// The number of the tick that is running, or that ran last; 0 before the first.
    pub tick: u64,
    /// Whether the bodies have yet to be stepped in this tick, so that a platform can still glide.
    pub is_before_step: bool,
    /// Where the level starts a player.
    pub start: Place,
    /// Each of the level's own starts, in the order of their numbers.
    pub starts: Vec<Place>,
    /// Where the program has asked for the first to be instead.
    pub chosen_start: Option<Vec3>,
    /// What falls below this has left the level, unless the level has moved.
    pub lowest_y: f32,
    /// By the folded id of each path, what its points stood over as the level began, if any of that can move.
    pub path_floors: BTreeMap<String, Vec<Option<ObjectId>>>,
    /// Every live object, by its place in the spawn order.
    pub live: BTreeMap<u64, ObjectId>,
    /// The level's objects by their place in it, those that have been destroyed too.
    pub loaded: Vec<Option<ObjectId>>,
    /// The names of the objects whose clips a trigger plays.
    pub triggered: Vec<String>,
    pub tunings: settings::Tunings,
    pub outbox: Outbox,
    /// For whoever draws the game.
    pub changes: Vec<Change>,
    /// For the cameras: what has moved or gone since they last looked, and what was put somewhere in one jump.
    pub moved: Vec<ObjectId>,
    pub teleported: Vec<ObjectId>,
    /// How often each name has been given out in this level.
    pub name_uses: BTreeMap<String, u32>,
    /// By each name that an object answers to, and the one that was made unique.
    by_name: BTreeMap<String, BTreeSet<ObjectId>>,
    serial: u64,
}

#[derive(Clone)]
pub struct Identity {
    /// As exported, with `#2` and so on after a name that is taken.
    pub name: Arc<str>,
    pub blueprint: Blueprint,
}

impl Identity {
    fn names(&self) -> impl Iterator<Item = String> {
        self.blueprint.names().chain([fold(&self.name)])
    }
}

/// The name of the script that an object runs.
#[derive(serde::Serialize)]
pub struct Scripted(pub String);

/// On what was spawned in play.
#[derive(Clone)]
pub struct Spawned {
    pub prefab: String,
    /// Where that was put.
    pub frame: Pose,
    /// Whether it came as a part of something else.
    pub is_part: bool,
}

/// On the same: all that came along with it, each with its name as it was loaded.
pub struct Contents(pub Vec<(String, ObjectId)>);

impl Scene {
    /// With no objects yet.
    pub fn new(prepared: PreparedLevel) -> Self {
        Self {
            prepared,
            entities: hecs::World::new(),
            tick: 0,
            is_before_step: false,
            start: Place::default(),
            starts: Vec::new(),
            chosen_start: None,
            lowest_y: 0.0,
            path_floors: BTreeMap::new(),
            live: BTreeMap::new(),
            loaded: Vec::new(),
            triggered: Vec::new(),
            tunings: BTreeMap::new(),
            outbox: Outbox::default(),
            changes: Vec::new(),
            moved: Vec::new(),
            teleported: Vec::new(),
            name_uses: BTreeMap::new(),
            by_name: BTreeMap::new(),
            serial: 0,
        }
    }

    pub fn level(&self) -> &Arc<Level> {
        self.prepared.level()
    }

    pub fn emit(&mut self, event: Event) {
        self.outbox.events.push(event);
    }

    /// Passes a call on to an object's script or its conversation, if it has either.
    pub fn tell(&mut self, id: ObjectId, call: Call) {
        if self.has::<Scripted>(id) || self.blueprint(id).is_some_and(|it| it.properties.get("talk").is_some()) {
            self.outbox.calls.push(call);
        }
    }

    /// A number higher than any given before.
    pub fn next_serial(&mut self) -> u64 {
        self.serial += 1;
        self.serial
    }

    /// Makes a live object with a name and a place, and nothing else.
    pub fn add(&mut self, blueprint: Blueprint, pose: Pose, parent: Option<ObjectId>) -> ObjectId {
        let id = ObjectId { order: self.next_serial(), entity: self.entities.reserve_entity() };
        let uses = self.name_uses.entry(blueprint.name.clone()).and_modify(|uses| *uses += 1).or_insert(1);
        let name = if *uses == 1 { blueprint.name.clone() } else { format!("{}#{uses}", blueprint.name) };
        let identity = Identity { name: name.into(), blueprint: blueprint.clone() };
        for name in identity.names() {
            self.by_name.entry(name).or_default().insert(id);
        }
        self.live.insert(id.order, id);
        _ = self.entities.insert(id.entity, (id, identity, Placement::at(pose)));
        self.hang(id, parent);
        self.join_whole(id, &blueprint);
        id
    }

    /// Removes an object with all its components. What hangs from it is let go.
    pub fn remove(&mut self, id: ObjectId) {
        let Some(identity) = self.take::<Identity>(id) else { return };
        for name in identity.names() {
            if self.by_name.get_mut(&name).is_some_and(|ids| ids.remove(&id) && ids.is_empty()) {
                self.by_name.remove(&name);
            }
        }
        for member in self.children(id).into_iter().chain(self.followers(id)) {
            self.hang(member, None);
        }
        self.unhook(id);
        self.live.remove(&id.order);
        _ = self.entities.despawn(id.entity);
        self.moved.push(id);
        self.outbox.silenced.push(id.order);
        self.outbox.calls.push(Call::Forget(id.order));
        self.changes.push(Change::Removed(id));
    }

    pub fn exists(&self, id: ObjectId) -> bool {
        self.entities.contains(id.entity)
    }

    /// Does nothing to an object that is gone.
    pub fn insert(&mut self, id: ObjectId, component: impl Component) {
        _ = self.entities.insert_one(id.entity, component);
    }

    pub fn take<T: Component>(&mut self, id: ObjectId) -> Option<T> {
        self.entities.remove_one(id.entity).ok()
    }

    pub fn has<T: Component>(&self, id: ObjectId) -> bool {
        self.entities.satisfies::<&T>(id.entity)
    }

    pub fn get<T: Component>(&self, id: ObjectId) -> Option<hecs::Ref<'_, T>> {
        self.entities.get::<&T>(id.entity).ok()
    }

    pub fn get_mut<T: Component>(&mut self, id: ObjectId) -> Option<&mut T> {
        self.query::<&mut T>(id)
    }

    /// Several components of one object.
    pub fn query<Q: hecs::Query>(&mut self, id: ObjectId) -> Option<Q::Item<'_>> {
        self.entities.query_one_mut::<Q>(id.entity).ok()
    }

    /// The objects that have a component, in spawn order. The order of the entities themselves must never affect play.
    pub fn all<T: Component>(&self) -> Vec<ObjectId> {
        let mut ids: Vec<ObjectId> = self.entities.query::<hecs::With<&ObjectId, &T>>().iter().copied().collect();
        ids.sort_unstable_by_key(|id| id.order);
        ids
    }

    pub fn count<T: Component>(&self) -> usize {
        self.entities.query::<&T>().iter().len()
    }

    pub fn blueprint(&self, id: ObjectId) -> Option<Blueprint> {
        Some(self.get::<Identity>(id)?.blueprint.clone())
    }

    pub fn handle(&self, id: ObjectId) -> Option<Handle> {
        Some(Handle { order: id.order, name: self.get::<Identity>(id)?.name.clone() })
    }

    pub fn name(&self, id: ObjectId) -> String {
        self.get::<Identity>(id).map(|identity| (*identity.name).to_owned()).unwrap_or_default()
    }

    /// The objects of this name in any letter case, in spawn order.
    pub fn find_all(&self, name: &str) -> impl Iterator<Item = ObjectId> {
        self.by_name.get(&fold(name)).into_iter().flatten().copied()
    }

    /// The object of exactly this name, or else the first that answers to it.
    pub fn find(&self, name: &str) -> Option<ObjectId> {
        let is_exact = |&id: &ObjectId| self.get::<Identity>(id).is_some_and(|identity| *identity.name == *name);
        self.find_all(name).take(64).find(is_exact).or_else(|| self.find_all(name).next())
    }

    /// The object at `index` in the level, unless it has been destroyed.
    pub fn loaded_object(&self, index: usize) -> Option<ObjectId> {
        self.loaded.get(index)?.filter(|&id| self.exists(id))
    }
}

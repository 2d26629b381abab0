//! Every live object, and how one comes and goes.

use crate::cameras::Cameras;
use crate::combat::Combat;
use crate::controls::Controls;
use crate::objects::{Identity, Look};
use crate::physics::{Body, Physics};
use crate::poses::{Children, Parent, Placement};
use crate::script::{Call, Handle, Here};
use crate::triggers::Triggers;
use crate::{Blueprint, Change, Event, Input, ObjectId, PreparedLevel};
use aeolus_character::{CoverFinder, Crowd};
use aeolus_core::Pose;
use aeolus_level::{Problem, fold};
use std::collections::{BTreeMap, BTreeSet};

const MOST_WARNINGS: usize = 200;

pub(crate) struct World {
    pub stage: PreparedLevel,
    pub extensions: crate::Extensions,
    pub entities: hecs::World,
    pub physics: Physics,
    pub triggers: Triggers,
    pub controls: Controls,
    pub cameras: Cameras,
    pub combat: Combat,
    pub crowd: Crowd,
    pub cover_finder: CoverFinder,
    pub navigation: crate::navigation::Navigation,
    pub noises: crate::senses::Noises,
    /// What `use` does to each thing that can be used.
    pub prompts: BTreeMap<ObjectId, String>,
    /// The number of the tick that is running, or that ran last; 0 before the first.
    pub tick: u64,
    /// The tick on which the game last began.
    pub began_on: u64,
    pub overlay: crate::overlay::Overlay,
    pub input: Input,
    pub input_before: Input,
    /// Whether the bodies have yet to be stepped in this tick, so that a platform can still glide.
    pub is_before_physics: bool,
    pub player: Option<ObjectId>,
    /// The character who is aboard, while the player is a helicopter.
    pub pilot: Option<ObjectId>,
    pub is_invulnerable: bool,
    pub tunings: crate::tuning::Tunings,
    pub start: Pose,
    /// Where the player comes back after a fall, once they have reached a checkpoint.
    pub refuge: Option<Pose>,
    /// Where the player's feet are to be in the checkpoint that this tick ends with.
    pub next_checkpoint: Option<glam::Vec3>,
    /// This tick ends by going back to the last checkpoint.
    pub goes_back: bool,
    /// The level began at a checkpoint, or after a death.
    pub is_restored: bool,
    /// What falls below this has left the level.
    pub lowest_y: f32,
    pub has_won: Option<bool>,
    /// The level that follows this tick.
    pub next_stage: Option<PreparedLevel>,

    /// Every live object, by its place in the spawn order.
    pub live: BTreeMap<u64, ObjectId>,
    /// By each name that an object answers to, and the one that was made unique.
    by_name: BTreeMap<String, BTreeSet<ObjectId>>,
    pub characters: BTreeSet<ObjectId>,
    pub helicopters: BTreeSet<ObjectId>,
    pub animated: BTreeSet<ObjectId>,
    /// Whatever can move.
    pub mobile: BTreeSet<ObjectId>,
    pub population: crate::population::Population,

    pub events: Vec<Event>,
    pub changes: Vec<Change>,
    /// What scripts have yet to be told.
    pub calls: Vec<Call>,
    /// The objects whose scripts must run no further, of which scripts have yet to be told.
    pub silenced: Vec<u64>,
    /// Problems that came up in play, each once.
    pub problems: Vec<Problem>,
    serial: u64,
    /// How often each name has been given out in this level.
    pub name_uses: BTreeMap<String, u32>,
}

impl World {
    pub fn new(stage: PreparedLevel) -> Self {
        Self {
            controls: Controls::default(),
            cameras: Cameras::new(),
            combat: Combat::new(),
            crowd: Crowd::default(),
            extensions: Default::default(),
            cover_finder: CoverFinder::default(),
            navigation: Default::default(),
            noises: Default::default(),
            prompts: BTreeMap::new(),
            refuge: None,
            next_checkpoint: None,
            goes_back: false,
            is_restored: false,
            physics: Physics::new(),
            stage,
            entities: hecs::World::new(),
            triggers: Triggers::default(),
            tick: 0,
            began_on: 0,
            overlay: Default::default(),
            input: Input::default(),
            input_before: Input::default(),
            is_before_physics: false,
            player: None,
            pilot: None,
            is_invulnerable: false,
            tunings: Default::default(),
            start: Pose::default(),
            lowest_y: 0.0,
            has_won: None,
            next_stage: None,
            live: BTreeMap::new(),
            by_name: BTreeMap::new(),
            characters: BTreeSet::new(),
            helicopters: BTreeSet::new(),
            animated: BTreeSet::new(),
            mobile: BTreeSet::new(),
            population: Default::default(),
            events: Vec::new(),
            changes: Vec::new(),
            calls: Vec::new(),
            silenced: Vec::new(),
            problems: Vec::new(),
            serial: 0,
            name_uses: BTreeMap::new(),
        }
    }

    /// A number higher than any given before.
    pub fn next_serial(&mut self) -> u64 {
        self.serial += 1;
        self.serial
    }

    /// Makes a live object, with all that its blueprint asks for.
    pub fn spawn(&mut self, blueprint: Blueprint, pose: Pose, parent: Option<ObjectId>) -> ObjectId {
        let id = ObjectId { order: self.next_serial(), entity: self.entities.reserve_entity() };
        let uses = self.name_uses.entry(blueprint.name.clone()).and_modify(|uses| *uses += 1).or_insert(1);
        let name = if *uses == 1 { blueprint.name.clone() } else { format!("{}#{uses}", blueprint.name) };
        let identity = Identity { id, name, blueprint };
        names_of(&identity).for_each(|name| _ = self.by_name.entry(name).or_default().insert(id));
        self.live.insert(id.order, id);
        self.insert(id, (identity, Placement::at(pose)));
        self.hang(id, parent);
        self.equip(id);
        self.show(id);
        self.equip_marker(id, None);
        id
    }

    /// Tells whoever draws the game what an object is, from scratch.
    pub fn show(&mut self, id: ObjectId) {
        let Some(blueprint) = self.blueprint(id) else { return };
        self.changes.push(Change::Spawned { id, blueprint, pose: self.pose(id) });
        self.changes.extend(self.entities.get::<&Look>(id.entity).ok().map(|look| Change::Restyled(id, *look)));
        self.autoplay(id);
    }

    pub fn look(&self, id: ObjectId) -> Look {
        self.entities.get::<&Look>(id.entity).map(|look| *look).unwrap_or_default()
    }

    pub fn restyle(&mut self, id: ObjectId, look: Look) {
        if look != self.look(id) {
            self.insert(id, (look,));
            self.changes.push(Change::Restyled(id, look));
        }
    }

    /// Removes an object and all that hangs from it. The player is sent back to the start instead.
    pub fn destroy(&mut self, id: ObjectId) {
        if self.is_protagonist(id) {
            return self.respawn();
        }
        for child in self.children(id) {
            if !self.is_protagonist(child) {
                self.destroy(child);
            }
        }
        self.remove(id);
    }

    /// Removes one object, whatever it is.
    pub fn remove(&mut self, id: ObjectId) {
        if self.live.remove(&id.order).is_none() {
            return;
        }
        self.leave_all_triggers(id);
        self.triggers.remove_volume(id);
        self.hang(id, None);
        if let Ok(children) = self.entities.remove_one::<Children>(id.entity) {
            children.0.into_iter().for_each(|child| _ = self.entities.remove_one::<Parent>(child.entity));
        }
        if let Ok(body) = self.entities.remove_one::<Body>(id.entity) {
            self.physics.remove(&body);
        }
        if let Ok(identity) = self.entities.remove_one::<Identity>(id.entity) {
            for name in names_of(&identity) {
                if self.by_name.get_mut(&name).is_some_and(|ids| ids.remove(&id) && ids.is_empty()) {
                    self.by_name.remove(&name);
                }
            }
        }
        _ = self.entities.despawn(id.entity);
        self.population.spawned.remove(&id);
        for set in [
            &mut self.characters,
            &mut self.helicopters,
            &mut self.animated,
            &mut self.mobile,
            &mut self.navigation.passable,
            &mut self.navigation.travellers,
        ] {
            set.remove(&id);
        }
        self.prompts.remove(&id);
        self.cameras.forget(id);
        self.combat.forget(id);
        self.silenced.push(id.order);
        self.calls.push(Call::Forget(id.order));
        self.changes.push(Change::Removed(id));
    }

    /// Adds components to an object, if it is still there.
    pub fn insert(&mut self, id: ObjectId, components: impl hecs::DynamicBundle) {
        _ = self.entities.insert(id.entity, components);
    }

    pub fn has<T: hecs::Component>(&self, id: ObjectId) -> bool {
        self.entities.satisfies::<&T>(id.entity)
    }

    pub fn id_of(&self, entity: hecs::Entity) -> Option<ObjectId> {
        Some(self.entities.get::<&Identity>(entity).ok()?.id)
    }

    pub fn blueprint(&self, id: ObjectId) -> Option<Blueprint> {
        Some(self.entities.get::<&Identity>(id.entity).ok()?.blueprint.clone())
    }

    pub fn handle(&self, id: ObjectId) -> Option<Handle> {
        Some(Handle { order: id.order, name: self.entities.get::<&Identity>(id.entity).ok()?.name.clone() })
    }

    pub fn name(&self, id: ObjectId) -> String {
        self.handle(id).map(|handle| handle.name).unwrap_or_default()
    }

    /// The objects of this name in any letter case, in spawn order.
    pub fn find_all(&self, name: &str) -> impl Iterator<Item = ObjectId> {
        self.by_name.get(&fold(name)).into_iter().flatten().copied()
    }

    /// The object of exactly this name, or else the first that answers to it.
    pub fn find(&self, name: &str) -> Option<ObjectId> {
        let is_exact =
            |id: &ObjectId| self.entities.get::<&Identity>(id.entity).is_ok_and(|identity| identity.name == name);
        self.find_all(name).take(64).find(is_exact).or_else(|| self.find_all(name).next())
    }

    /// Notes an error, unless it is known already.
    pub fn report(&mut self, problem: Problem) {
        if !self.problems.contains(&problem) {
            self.events.push(Event::error(&problem));
            self.problems.push(problem);
        }
    }

    /// Notes what is wrong with a script's call, if anything, unless it is known already.
    pub fn warn(&mut self, Here(file, line): &Here, fault: Option<String>) {
        fault.into_iter().for_each(|fault| self.note_warning(Problem::warning(file, fault).on_line(*line)));
    }

    pub fn note_warning(&mut self, problem: Problem) {
        if self.problems.len() < MOST_WARNINGS && !self.problems.contains(&problem) {
            let about = problem.object.as_ref().map(|object| format!("{object}: ")).unwrap_or_default();
            self.events.push(Event::Warning {
                file: problem.file.clone(),
                line: problem.line,
                text: about + &problem.message,
            });
            self.problems.push(problem);
        }
    }

    /// Ends the game, unless it has ended.
    pub fn finish(&mut self, has_won: bool) {
        if self.has_won.is_none() {
            self.has_won = Some(has_won);
            self.events.push(if has_won { Event::Won } else { Event::Lost });
        }
    }
}

fn names_of(identity: &Identity) -> impl Iterator<Item = String> {
    identity.blueprint.names().chain([fold(&identity.name)])
}

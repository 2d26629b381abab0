//! Fills the world from a level, keeps it in step when the level is reloaded, and spawns by name.

use crate::keys::{Key, match_keys};
use crate::objects::Identity;
use crate::physics::{Body, Make, Physics, Solid};
use crate::poses::Travel;
use crate::script::Call;
use crate::stage::LevelAssets;
use crate::world::World;
use crate::{Blueprint, Change, ObjectId, PreparedLevel, start};
use aeolus_core::{Flags, Pose};
use aeolus_level::{Kind, Level};
use glam::{Quat, Vec3};
use rapier3d::prelude::SharedShape;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// A character this far below everything has fallen out of the level.
const FALL_DEPTH_M: f32 = 15.0;
const STAND_IN_FLOOR_HALF_M: f32 = 1000.0;
const MOST_SPAWNED: usize = 20_000;

#[derive(Default)]
pub(crate) struct Population {
    /// The level's objects by their place in it, those that have been destroyed too.
    pub by_index: Vec<Option<ObjectId>>,
    /// Each live object that was spawned in play: its prefab, and where that was put.
    pub spawned: BTreeMap<ObjectId, (String, Pose)>,
    prefabs: BTreeMap<String, Option<Arc<LevelAssets>>>,
    /// The names of the objects whose clips a trigger plays.
    pub triggered: Vec<String>,
    pub chosen_start: Option<Vec3>,
    stand_in_floor: Option<Body>,
}

fn has_solids(level: &Level) -> bool {
    level.objects.iter().any(|object| !object.collision.is_empty())
}

impl World {
    /// Replaces everything with the objects of `stage`.
    pub fn enter_level(&mut self, stage: PreparedLevel, chosen_start: Option<Vec3>) {
        (self.player, self.pilot, self.refuge, self.next_checkpoint) = (None, None, None, None);
        self.noises = Default::default();
        self.skip_cutscene();
        self.live.values().copied().collect::<Vec<_>>().into_iter().for_each(|id| self.remove(id));
        // The old level's scripts are not told that everything has left them.
        self.calls.retain(|call| matches!(call, Call::Forget(_)));
        (self.physics, self.combat) = (Physics::new(), crate::combat::Combat::new());
        self.name_uses.clear();
        self.overlay = Default::default();
        self.population = Population { chosen_start, ..Population::default() };
        self.changes.push(Change::StandInFloor(None));
        self.populate(stage);

        let level = self.stage.level().clone();

        let start = self
            .named_start()
            .or_else(|| *self.stage.kit.open_floor.get_or_init(|| start::open_floor(&level, &self.physics.geometry())));
        // With no floor at all, such as for a single prop: in front of it, looking at it.
        self.start = start.unwrap_or_else(|| {
            let [low, high] = level.bounds().unwrap_or_default();
            let before_it = Vec3::new(low.x.midpoint(high.x) + 1.0, low.y, high.z + 2.0);
            Pose::new(before_it, Quat::from_rotation_y(std::f32::consts::PI))
        });
        if start.is_none() || !has_solids(&level) {
            let solid = Solid {
                shape: SharedShape::cuboid(STAND_IN_FLOOR_HALF_M, 1.0, STAND_IN_FLOOR_HALF_M),
                flags: Flags::all(),
            };
            let pose = Pose::new(self.start.position - Vec3::Y, Quat::IDENTITY);
            self.population.stand_in_floor = Some(self.physics.add(None, pose, Make::FIXED, &[solid]));
            self.changes.push(Change::StandInFloor(Some(self.start.position)));
        }
        self.find_the_bottom();
        let helicopter = level.find(Kind::Helicopter, "Player");
        let loaded_first = helicopter.and_then(|first| level.objects.iter().position(|it| std::ptr::eq(first, it)));
        self.player = self.player.or(loaded_first.and_then(|index| self.loaded_object(index)));
        if self.player.is_none() {
            self.player = Some(self.spawn(Blueprint::new(&self.stage.kit, None), self.start, None));
        }
        self.return_to_start();
    }

    /// Takes a new version of the level. What the designer moved goes to its new place; the player
    /// and all else stay where they are, with their scripts and what was attached to them.
    pub fn reload_level(&mut self, stage: PreparedLevel) {
        self.population.prefabs.clear();
        self.populate(stage);
        for (id, (name, _)) in self.population.spawned.clone() {
            let Some(old) = self.blueprint(id) else { continue };
            let new = self.prefab(&name).filter(|kit| {
                old.index.and_then(|index| kit.level.objects.get(index)).is_some_and(|new| new.name == old.name)
            });
            new.into_iter().for_each(|kit| self.replace_blueprint(id, Blueprint::new(&kit, old.index)));
        }
        if let Some(player) = self
            .pilot
            .or(self.player)
            .filter(|&player| self.blueprint(player).is_some_and(|blueprint| blueprint.index.is_none()))
        {
            self.replace_blueprint(player, Blueprint::new(&self.stage.kit, None));
        }
        let has_own_floor = self.named_start().is_some() && has_solids(self.stage.level());
        if let Some(floor) = self.population.stand_in_floor.take_if(|_| has_own_floor) {
            self.physics.remove(&floor);
            self.changes.push(Change::StandInFloor(None));
        }
        self.start = self.named_start().unwrap_or(self.start);
        self.find_the_bottom();
        self.reseat_characters();
    }

    /// Makes the live objects match those of `stage`, by their keys.
    fn populate(&mut self, stage: PreparedLevel) {
        if Arc::ptr_eq(&self.stage.kit, &stage.kit) {
            self.navigation.doubt()
        } else {
            self.navigation.forget_tiles()
        }
        let kept = self.successors(&stage.kit);
        self.stage = stage;
        let kit = self.stage.kit.clone();
        let level = &kit.level;
        self.population.triggered = level.objects.iter().flat_map(|object| object.plays()).map(str::to_owned).collect();
        self.configure_controls();
        self.cameras.note_new_level();
        let survivors: BTreeSet<ObjectId> = kept.iter().flatten().copied().collect();
        let old = std::mem::take(&mut self.population.by_index).into_iter().flatten();
        // First, so that an object that is new gets a name that has become free.
        for gone in old.filter(|id| !survivors.contains(id) && !self.is_protagonist(*id)).collect::<Vec<_>>() {
            self.name_uses.remove(&self.name(gone));
            self.remove(gone);
        }
        let named_player = level.find(Kind::Character, "Player");
        let mut ids: Vec<Option<ObjectId>> = Vec::with_capacity(kept.len());
        for (index, object) in level.objects.iter().enumerate() {
            let (blueprint, parent) = (Blueprint::new(&kit, Some(index)), object.parent.and_then(|parent| ids[parent]));
            let is_player = named_player.is_some_and(|player| std::ptr::eq(player, object));
            // A start that is new in this version takes over the player who is already there.
            let kept = kept[index].or(self.pilot.or(self.player).filter(|&player| {
                is_player && self.blueprint(player).is_some_and(|old| old.is(Kind::Character, "Player"))
            }));
            let pose = self.moved_with(parent).map_or(blueprint.pose(), |frame| frame.then(blueprint.pose()));
            ids.push(match kept {
                Some(id) => {
                    let was_moved =
                        self.blueprint(id).is_some_and(|old| !old.transform.abs_diff_eq(blueprint.transform, 1e-5));
                    self.replace_blueprint(id, blueprint);
                    if was_moved && !self.is_protagonist(id) {
                        self.put(id, pose, Travel::Jump);
                    }
                    self.hang(id, parent.filter(|_| self.live.contains_key(&id.order)));
                    Some(id)
                }
                None if object.is(Kind::Character, "Player") && !(is_player && self.player.is_none()) => None,
                None => Some(self.spawn(blueprint, pose, parent)),
            });
            self.player = self.player.or(ids[index].filter(|_| is_player));
        }
        self.population.by_index = ids;
    }

    /// For each object of a new version of the level, the one that stands for it now. A live one cannot change its name.
    fn successors(&self, kit: &LevelAssets) -> Vec<Option<ObjectId>> {
        let (ids, mut successors) = (&self.population.by_index, vec![None; kit.level.objects.len()]);
        if !ids.is_empty() {
            let old_keys: Vec<&Key> = self.stage.kit.keys().iter().collect();
            for (id, index) in ids.iter().zip(match_keys(&old_keys, kit.keys())) {
                let Some((id, index)) = id.zip(index) else { continue };
                let keeps_name = self.blueprint(id).is_none_or(|old| old.name == kit.level.objects[index].name);
                successors[index] = keeps_name.then_some(id);
            }
        }
        successors
    }

    /// The object at `index` in the level, unless it has been destroyed.
    pub fn loaded_object(&self, index: usize) -> Option<ObjectId> {
        self.population.by_index.get(index)?.filter(|id| self.live.contains_key(&id.order))
    }

    fn replace_blueprint(&mut self, id: ObjectId, blueprint: Blueprint) {
        let Ok(identity) = self.entities.query_one_mut::<&mut Identity>(id.entity) else { return };
        let old = std::mem::replace(&mut identity.blueprint, blueprint);
        if !old.properties.iter().eq(identity.blueprint.properties.iter()) {
            self.calls.push(Call::RefreshProperties(id.order));
        }
        self.equip(id);
        self.show(id);
        self.equip_marker(id, old.properties.get("marker"));
    }

    /// How far `parent` is from where it was loaded, if it has moved at all.
    fn moved_with(&self, parent: Option<ObjectId>) -> Option<Pose> {
        let (rest, now) = (self.blueprint(parent?)?.pose(), self.pose(parent?));
        (rest != now).then(|| now.then(Pose::default().relative_to(rest)))
    }

    /// What takes a pose in an object's file, with its parents at rest, to the world as it is now.
    pub fn frame_of(&self, id: ObjectId) -> Pose {
        match self.parent(id) {
            None => self.population.spawned.get(&id).map(|spawned| spawned.1),
            parent => self.moved_with(parent),
        }
        .unwrap_or_default()
    }

    fn named_start(&self) -> Option<Pose> {
        let level = self.stage.level();
        let named = level.find(Kind::Character, "Player").or(level.find(Kind::Helicopter, "Player"));
        let named = named.map(|object| Pose::new(object.position(), object.rotation()));
        self.population.chosen_start.map(|position| Pose { position, ..named.unwrap_or_default() }).or(named)
    }

    fn find_the_bottom(&mut self) {
        let lowest_solid = self.physics.world.all_colliders().map(|(_, collider)| collider.compute_aabb().mins.y);
        self.lowest_y = lowest_solid.fold(self.start.position.y, f32::min) - FALL_DEPTH_M;
    }

    /// Loads what spawners will send in, so that the first of each does not hold up a tick.
    pub fn load_prefabs(&mut self) {
        let level = self.stage.level().clone();
        level.objects.iter().filter_map(|it| it.properties.text("spawns")).for_each(|name| _ = self.prefab(name));
    }

    fn prefab(&mut self, name: &str) -> Option<Arc<LevelAssets>> {
        if !self.population.prefabs.contains_key(name) {
            let level = self.stage.level().load_prefab(name);
            let errors = level.iter().flat_map(|level| &level.problems).filter(|problem| problem.is_error());
            errors.cloned().collect::<Vec<_>>().into_iter().for_each(|problem| self.report(problem));
            self.population.prefabs.insert(name.to_owned(), level.map(|level| LevelAssets::new(Arc::new(level), true)));
        }
        self.population.prefabs[name].clone()
    }

    /// Spawns a resource or a definition, or else a copy of one of the level's objects.
    pub fn spawn_named(&mut self, name: &str, position: Vec3) -> Result<ObjectId, String> {
        if self.population.spawned.len() >= MOST_SPAWNED {
            return Err(format!("there are already {MOST_SPAWNED} spawned objects; destroy some first"));
        }
        let prefab = self.prefab(name).map(|kit| (kit, 0));
        let whole = prefab.clone().filter(|(kit, _)| !kit.level.objects[0].is_placeholder);
        let in_level = || {
            Some((
                self.stage.kit.clone(),
                self.stage.level().objects.iter().position(|object| object.answers_to(name))?,
            ))
        };
        let (kit, root) = whole.or_else(in_level).or(prefab).ok_or_else(|| {
            format!("there is nothing named `{name}` to spawn; add `{name}.glb` under `resources`, or name a definition or an object of the level")
        })?;
        let frame = Pose::new(position - kit.level.objects[root].position(), Quat::IDENTITY);
        let mut ids: BTreeMap<usize, ObjectId> = BTreeMap::new();
        for (index, object) in kit.level.objects.iter().enumerate().skip(root) {
            let parent = object.parent.and_then(|parent| ids.get(&parent).copied());
            if index == root || parent.is_some() {
                let blueprint = Blueprint::new(&kit, Some(index));
                let pose =
                    if index == root { Pose { position, ..blueprint.pose() } } else { frame.then(blueprint.pose()) };
                let id = self.spawn_marked(blueprint, pose, parent, (name.to_owned(), frame));
                ids.insert(index, id);
            }
        }
        Ok(ids[&root])
    }

    fn spawn_marked(
        &mut self,
        blueprint: Blueprint,
        pose: Pose,
        parent: Option<ObjectId>,
        origin: (String, Pose),
    ) -> ObjectId {
        let id = self.spawn(blueprint, pose, parent);
        self.population.spawned.insert(id, origin);
        // A clip that started by itself did so before the object's frame was known.
        if self.animated.contains(&id) {
            self.put(id, pose, Travel::Jump);
        }
        id
    }
}

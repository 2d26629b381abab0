//! Makes a checkpoint.

use super::{Checkpoint, ObjectState, PlayerState, Source, Weapons, place_of};
use crate::ObjectId;
use crate::animation::Animator;
use crate::keys::Key;
use crate::script::Kept;
use crate::world::World;
use aeolus_core::Pose;
use glam::{Quat, Vec3};
use std::collections::{BTreeMap, BTreeSet};

impl World {
    /// `kept` is what scripts keep, by each object's place in the spawn order. The player comes back at `feet`.
    pub fn checkpoint(&self, feet: Vec3, state: Kept, mut kept: BTreeMap<u64, Kept>) -> Checkpoint {
        let mut referred_to = BTreeSet::new();
        kept.values().chain([&state]).for_each(|kept| kept.gather_objects(&mut referred_to));
        let mut describe = |id: ObjectId| self.object_state(id, kept.remove(&id.order).unwrap_or_default());

        let loaded = self.population.by_index.iter().zip(self.stage.kit.keys());
        let loaded: Vec<(ObjectState, &Key)> = loaded.filter_map(|(id, key)| Some((describe((*id)?), key))).collect();
        let matters = |it: &ObjectState| !it.is_as_loaded() || it.name.iter().any(|name| referred_to.contains(name));
        let families: BTreeSet<_> = loaded.iter().filter(|it| matters(&it.0)).map(|(_, key)| key.family()).collect();
        let mut objects = Vec::new();
        for (state, key) in loaded.into_iter().filter(|(_, key)| families.contains(&key.family())) {
            objects.push(ObjectState { source: Source::Level(key.path.clone()), origin: key.origin.clone(), ..state });
        }
        for (&id, (prefab, _)) in &self.population.spawned {
            let is_root = self.parent(id).is_none_or(|parent| !self.population.spawned.contains_key(&parent));
            let state = ObjectState { place: Some(place_of(self.pose(id))), ..describe(id) };
            if is_root && state.name.is_some() {
                objects.push(ObjectState { source: Source::Spawned(prefab.clone()), ..state });
            }
        }

        let nose = self.player.map_or(Vec3::Z, |player| self.pose(player).rotation * Vec3::Z);
        let player = PlayerState {
            place: place_of(Pose::new(feet, Quat::from_rotation_y(nose.x.atan2(nose.z)))),
            footing: Some(self.footing(feet)),
            flying: self.flown().map(|helicopter| self.name(helicopter)),
            weapons: self.pilot.or(self.player).and_then(|player| self.weapons_state(player)),
        };
        Checkpoint { player: Some(player), objects, ..Checkpoint::at_start(self.stage.level(), state) }
    }

    /// All but where it came from.
    fn object_state(&self, id: ObjectId, kept: Kept) -> ObjectState {
        let blueprint = self.blueprint(id).filter(|_| !self.is_dead(id) || self.is_players_helicopter(id));
        let has_moved = blueprint.as_ref().is_some_and(|it| it.pose() != self.pose(id)) && !self.is_dead(id);
        let health = self.health(id).filter(|it| it.now < it.most && it.now > 0.0 && !self.is_protagonist(id));
        let animator = self.entities.get::<&Animator>(id.entity).ok().map(|it| Animator::clone(&it));
        let clip = animator.as_ref().zip(blueprint.as_ref()).and_then(|(animator, it)| it.clips.get(animator.clip));
        ObjectState {
            source: Source::Level(String::new()),
            origin: None,
            name: blueprint.as_ref().map(|_| self.name(id)),
            place: has_moved.then(|| place_of(self.pose(id))),
            health: health.map(|health| health.now),
            clip: clip.map(|clip| (clip.name.clone(), clip.seconds)),
            keyframes: animator.map(|animator| (animator, self.animated.contains(&id))),
            weapons: self.weapons_state(id).filter(|_| self.is_players_helicopter(id)),
            kept,
        }
    }

    fn weapons_state(&self, id: ObjectId) -> Option<Weapons> {
        let arsenal = self.arsenal(id)?;
        let ammo = |name: &str| arsenal.ammo(name, self.tick).filter(|ammo| ammo.is_finite());
        Some((arsenal.in_hand().name.clone(), arsenal.weapons().map(|it| (it.name.clone(), ammo(&it.name))).collect()))
    }
}

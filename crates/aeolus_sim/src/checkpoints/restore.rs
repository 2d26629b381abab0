//! Lays a checkpoint over a level that has just been entered.
//!
//! What the designer has added since appears, what they removed is dropped, and what they moved is in its new place.

use super::{Checkpoint, ObjectState, PlayerState, Source, Weapons, pose_at};
use crate::keys::{Key, match_keys};
use crate::poses::Travel;
use crate::script::{Heir, Legacy};
use crate::world::World;
use crate::{Event, ObjectId, PreparedLevel};
use aeolus_level::Kind;
use glam::Vec3;
use std::collections::BTreeSet;

/// The level has changed so much that there is no floor anywhere near where the player was.
pub(crate) struct NoFloor;

/// A saved object, and what it is now.
struct Found<'a> {
    state: &'a ObjectState,
    /// `None` if the level no longer has it.
    id: Option<ObjectId>,
    /// How far the editor has moved it, if at all.
    shift: Option<Vec3>,
}

impl Checkpoint {
    /// Format 1 does not say whose it is. One that has nothing in common with its level but the player is not this game's.
    pub fn is_foreign_to(&self, stage: &PreparedLevel) -> bool {
        let keys: Vec<Key> = self.objects.iter().filter_map(ObjectState::key).collect();
        let keys: Vec<&Key> = keys.iter().filter(|key| !key.path.to_lowercase().contains("_player")).collect();
        self.game.is_none() && !keys.is_empty() && match_keys(&keys, stage.kit.keys()).iter().all(Option::is_none)
    }
}

impl World {
    /// Returns what scripts are to start with.
    pub fn restore_checkpoint(&mut self, checkpoint: &Checkpoint) -> Result<Legacy, NoFloor> {
        let known_events = self.events.len();
        let mut legacy = Legacy { state: checkpoint.state.clone(), ..Legacy::default() };
        let flown_name = checkpoint.player.as_ref().and_then(|player| player.flying.as_ref());
        let loaded = self.find_loaded(checkpoint);
        let listed: BTreeSet<ObjectId> = loaded.iter().filter_map(|found| found.id).collect();
        for Found { state, id, shift } in loaded {
            let Some(name) = &state.name else {
                id.into_iter().for_each(|id| self.remove_again(id, &listed));
                continue;
            };
            // The player stays where they were, also in a helicopter that is now parked elsewhere.
            let shift = shift.filter(|_| flown_name != Some(name));
            id.into_iter().for_each(|id| self.restore_object(id, state, shift.is_some()));
            legacy.heirs.insert(name.clone(), Heir { id, kept: state.kept.clone(), shift });
        }
        for state in &checkpoint.objects {
            let (Source::Spawned(prefab), Some(name)) = (&state.source, &state.name) else { continue };
            let id = state.place.and_then(pose_at).and_then(|pose| self.spawn_named(prefab, pose.position).ok());
            id.into_iter().for_each(|id| self.restore_object(id, state, false));
            legacy.heirs.insert(name.clone(), Heir { id, kept: state.kept.clone(), shift: None });
        }
        let helicopter = flown_name.and_then(|name| legacy.heirs.get(name).map_or_else(|| self.find(name), |it| it.id));
        let is_edited = checkpoint.fingerprint != self.stage.level().fingerprint;
        let placed = checkpoint.player.iter().try_for_each(|state| self.restore_player(state, helicopter, is_edited));
        // None of this happened in play.
        let news = self.events.split_off(known_events);
        self.events.extend(news.into_iter().filter(|event| matches!(event, Event::Error { .. })));
        placed.map(|()| legacy)
    }

    /// The saved objects that came from the level, parents first.
    fn find_loaded<'a>(&self, checkpoint: &'a Checkpoint) -> Vec<Found<'a>> {
        let saved: Vec<(&ObjectState, Key)> =
            checkpoint.objects.iter().filter_map(|it| Some((it, it.key()?))).collect();
        if saved.is_empty() {
            return Vec::new();
        }
        let keys = self.stage.kit.keys();
        let indices = match_keys(&saved.iter().map(|(_, key)| key).collect::<Vec<_>>(), keys);
        let find = |((state, key), index): (&(&'a ObjectState, Key), Option<usize>)| Found {
            state,
            id: index.and_then(|index| self.loaded_object(index)),
            shift: index.and_then(|index| keys[index].shift_from(key)),
        };
        let mut found: Vec<Found> = saved.iter().zip(indices).map(find).collect();
        found.sort_by_key(|found| found.id);
        found
    }

    /// A mesh, a light or an emitter that has been hung from it since goes with it.
    fn remove_again(&mut self, id: ObjectId, listed: &BTreeSet<ObjectId>) {
        if self.is_protagonist(id) {
            return;
        }
        for child in self.children(id).into_iter().filter(|child| !listed.contains(child)) {
            use Kind::{Collision, Locator, Mesh, Particle, Scenery, Sound};
            let kind = self.blueprint(child).map(|blueprint| blueprint.kind);
            if matches!(kind, Some(Collision | Locator | Mesh | Particle | Scenery | Sound)) {
                self.remove_again(child, listed);
            }
        }
        self.remove(id);
    }

    fn restore_object(&mut self, id: ObjectId, state: &ObjectState, is_moved_in_editor: bool) {
        if let Some(pose) = state.place.and_then(pose_at).filter(|_| !is_moved_in_editor) {
            self.put(id, pose, Travel::Jump);
        }
        if let Some(health) = state.health.filter(|&health| health > 0.0) {
            self.set_health(id, health);
        }
        if let Some((animator, is_playing)) = &state.keyframes {
            self.resume_keyframes(id, animator, state.clip.as_ref(), *is_playing);
        }
        if let Some(weapons) = &state.weapons {
            self.rearm(id, weapons);
        }
    }

    fn restore_player(
        &mut self,
        state: &PlayerState,
        helicopter: Option<ObjectId>,
        is_edited: bool,
    ) -> Result<(), NoFloor> {
        let (Some(player), Some(mut pose)) = (self.player, pose_at(state.place)) else { return Ok(()) };
        if let Some(weapons) = &state.weapons {
            self.rearm(player, weapons);
        }
        if let Some(helicopter) = helicopter.filter(|&it| self.flight(it).is_some()) {
            self.board(helicopter);
            if is_edited {
                self.free_helicopter(helicopter, state.footing).ok_or(NoFloor)?;
            }
            self.cameras.director.face(self.pose(helicopter).rotation * Vec3::Z);
            return Ok(());
        }
        if is_edited || state.flying.is_some() {
            let footing = state.footing.filter(|_| state.flying.is_none());
            pose.position = self.safe_place(player, pose.position, footing).ok_or(NoFloor)?;
        }
        self.refuge = Some(pose);
        self.return_to_start();
        Ok(())
    }

    fn rearm(&mut self, id: ObjectId, (in_hand, carried): &Weapons) {
        let level = self.stage.level().clone();
        for (weapon, ammo) in carried.iter().filter_map(|(name, ammo)| Some((level.weapon(name).ok()?, *ammo))) {
            _ = self.give(id, &weapon, 0.0);
            self.refill(id, Some(&weapon.name), f32::MIN);
            self.refill(id, Some(&weapon.name), ammo.unwrap_or(f32::INFINITY));
        }
        if let Ok(weapon) = level.weapon(in_hand) {
            self.take_up(id, &weapon);
        }
    }
}

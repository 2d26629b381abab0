//! Going from level to level, back to a checkpoint, and on to a new version of the same level.

use super::Sim;
use crate::actors::riding;
use crate::assets::PreparedLevel;
use crate::assets::bytecode::Scripts;
use crate::base::event::Event;
use crate::base::{PlayerId, yaw_toward};
use crate::navigation::checks::check_paths;
use crate::player::respawn::{self, RespawnPoint, Spot};
use crate::rules::{levels, spawning};
use crate::save::{self, Checkpoint, NoFloor, OtherPlayer};
use crate::world::{Transition, World};
use aeolus_core::Pose;
use aeolus_level::{Problem, fold};
use glam::Vec3;
use std::sync::Arc;

/// Where to begin again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Restart {
    /// At the start of this level, with `game.state` as it was then.
    Level,
    /// At the start of the first level, with nothing kept.
    Game,
    /// At the last checkpoint, as after a death.
    Checkpoint,
}

/// How a level is entered.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Arrival {
    /// At the start of the game, or from the level before. Scripts go on as they are.
    Onward,
    /// From its start again, with `game.state` as it was then.
    Restarted,
    /// At the last checkpoint if there is one, as after a death.
    Restored,
}

impl Sim {
    pub(crate) fn current(&self) -> PreparedLevel {
        self.world.borrow().scene.prepared.clone()
    }

    pub(crate) fn checkpoint(&self) -> &Checkpoint {
        self.last_checkpoint.as_ref().unwrap_or(&self.level_start)
    }

    /// Notes that a level is about to begin as `start` has it.
    fn open_level(&mut self, start: Checkpoint) {
        self.world.borrow_mut().scene.emit(Event::Level { name: start.level.clone() });
        self.level_start = start;
        self.last_checkpoint = None;
    }

    /// Begins again, between two ticks. A game that was won or lost no longer is.
    pub fn restart(&mut self, from: Restart) {
        let prepared = self.first.take_if(|_| from == Restart::Game).unwrap_or_else(|| self.current());
        self.world.borrow_mut().progress.has_won = None;
        if from == Restart::Checkpoint {
            self.world.borrow_mut().scene.outbox.events.extend([Event::Restore, Event::Respawn]);
            return self.enter_level(prepared, Arrival::Restored);
        }
        if self.first.is_none() {
            let tick = self.ticks();
            self.world.borrow_mut().progress.began_on = tick;
        }
        let start = if from == Restart::Game { Checkpoint::default() } else { self.level_start.clone() };
        self.open_level(start.rewound(prepared.level(), start.state.clone()));
        self.enter_level(prepared, Arrival::Restarted);
    }

    /// Goes on from a saved game. The error says what is wrong with that, and what happens instead.
    pub(crate) fn resume(&mut self, saved: Checkpoint) -> Result<(), String> {
        let current = self.current();
        let is_current = fold(&current.level().name) == fold(&saved.level);
        let other = || current.level().load_other(&saved.level).map(PreparedLevel::new);
        let Ok(prepared) = (if is_current { Ok(current.clone()) } else { other() }) else {
            return Err(format!("is of the level `{}`, which cannot be loaded, so the game starts anew", saved.level));
        };
        if saved.is_foreign_to(&prepared) {
            return Err("is of another game, so the game starts anew".to_owned());
        }
        if !is_current {
            self.first.get_or_insert(current);
        }
        let is_at_checkpoint = saved.player.is_some();
        self.open_level(saved.rewound(prepared.level(), saved.state_at_start(self.first.is_none())));
        self.last_checkpoint = is_at_checkpoint.then_some(saved);
        self.world.borrow_mut().progress.has_won = None;
        self.enter_level(prepared, if is_at_checkpoint { Arrival::Restored } else { Arrival::Restarted });
        if is_at_checkpoint && self.last_checkpoint.is_none() {
            return Err("is in a place that has no floor near it any more, so its level starts over".to_owned());
        }
        Ok(())
    }

    /// A checkpoint that an edit has left with no floor is dropped, and the level starts over.
    pub(super) fn enter_level(&mut self, prepared: PreparedLevel, arrival: Arrival) {
        load(&mut self.world.borrow_mut(), &prepared, arrival, self.spawn.filter(|_| self.first.is_none()));
        if arrival == Arrival::Onward {
            save::rearm_players(&mut self.world.borrow_mut(), &self.level_start, |_| true);
        } else {
            let restored = save::restore(&mut self.world.borrow_mut(), self.checkpoint());
            match restored {
                Ok(legacy) => self.runtime.reset(legacy),
                Err(NoFloor) => {
                    self.last_checkpoint = None;
                    return self.enter_level(prepared, Arrival::Restarted);
                }
            }
        }
        if arrival != Arrival::Onward || self.ticks() > 0 {
            let World { scene, physics, .. } = &mut *self.world.borrow_mut();
            riding::note_riders(scene, physics);
        }
        self.settle_cameras();
        self.runtime.flush();
        // What `on_start` did to the cameras is how the level begins, with no blend.
        for player in &mut self.world.borrow_mut().players {
            player.cameras.director.cut();
        }
        self.settle_cameras();
    }

    /// Ends a tick with whatever was asked for in it.
    pub(super) fn make_transition(&mut self) {
        let transition = self.world.borrow_mut().progress.transition.take();
        match transition {
            Some(Transition::NextLevel(prepared)) => {
                let (state, _) = self.runtime.kept();
                let mut start = self.level_start.rewound(prepared.level(), state);
                note_found_weapons(&self.world.borrow(), &mut start);
                self.open_level(start);
                self.first = self.first.take().or(Some(self.current()));
                self.enter_level(prepared, Arrival::Onward);
            }
            Some(Transition::Restore) => self.restart(Restart::Checkpoint),
            Some(Transition::Checkpoint(player, spot)) => self.make_checkpoint(player, spot),
            None => {}
        }
    }

    fn make_checkpoint(&mut self, player: PlayerId, spot: Spot) {
        let living_index = |world: &World| {
            let index = world.player_index(player).filter(|_| world.progress.has_won != Some(false))?;
            world.players[index].living_body(&world.scene).map(|body| (index, body))
        };
        let Some((index, body)) = living_index(&self.world.borrow()) else { return };
        let (state, kept) = self.runtime.kept();
        let world = &mut *self.world.borrow_mut();
        let feet = respawn::checkpoint_feet(&mut world.players[index], &world.scene, &world.physics, spot);
        let pose = Pose::new(feet, yaw_toward(world.scene.forward(body)));
        let on_foot = Some(pose).filter(|_| world.players[index].flown(&world.scene).is_none());
        let checkpoint = save::capture(world, on_foot, &self.level_start, state, kept);
        let World { scene, physics, players, progress, .. } = world;
        if let Some(point) = on_foot.map(|pose| RespawnPoint::at(scene, physics, Some(body), pose)) {
            for player in players {
                player.respawn_point = Some(point);
            }
        }
        self.last_checkpoint = Some(checkpoint);
        progress.saved_on = Some(scene.tick);
        if !matches!(spot, Spot::Landing(_)) {
            scene.emit(Event::Checkpoint);
        }
    }

    /// Whether the last tick made a checkpoint, or moved one.
    pub(crate) fn has_just_saved(&self) -> bool {
        self.world.borrow().progress.saved_on == Some(self.ticks())
    }

    /// Takes a new version of the level that is being played, between two ticks. The player stays
    /// where they are, and scripts keep their state.
    pub fn reload(&mut self, level: PreparedLevel) {
        self.take_edit(Some(level.clone()), level.scripts, Vec::new());
    }

    /// Takes what can be used of the files that the designer saved. `rejected` is what is wrong with the rest.
    pub(crate) fn take_edit(&mut self, level: Option<PreparedLevel>, scripts: Arc<Scripts>, rejected: Vec<Problem>) {
        let mut world = self.world.borrow_mut();
        let scene = &mut world.scene;
        let is_new_level = level.is_some();
        let (scripts, changed) = scripts.over(&scene.prepared.scripts);
        let is_new = |it: &&Problem| !self.rejected.contains(it) && !scene.prepared.scripts.problems.contains(it);
        scene.outbox.events.extend(rejected.iter().chain(&scripts.problems).filter(is_new).map(Event::error));
        let is_in_changed = |problem: &Problem| changed.iter().any(|name| scripts.file_of(name) == Some(&problem.file));
        scene.outbox.problems.retain(|problem| !is_new_level && !is_in_changed(problem));
        if is_new_level || !changed.is_empty() {
            scene.emit(Event::Reload);
        }
        self.rejected = rejected;
        match level {
            Some(level) => levels::reload(&mut world, PreparedLevel { scripts: Arc::new(scripts), ..level }),
            None => scene.prepared.scripts = Arc::new(scripts),
        }
        drop(world);
        self.runtime.reload(&changed, is_new_level);
    }
}

/// Adds to the `start` of the next level what each player has found in this one.
fn note_found_weapons(world: &World, start: &mut Checkpoint) {
    for player in world.players.iter().filter(|it| !it.is_bot()) {
        let found = save::found_weapons(&world.scene, player, start.found_weapons_of(player.id));
        if player.id == PlayerId::FIRST {
            start.found_weapons = found;
        } else {
            start.others.retain(|it| it.number != player.id.number());
            start.others.push(OtherPlayer::at_start(player.id, found));
        }
    }
}

/// Fills the world with a level as its files have it, and reports what is wrong with one that is new.
fn load(world: &mut World, prepared: &PreparedLevel, arrival: Arrival, spawn: Option<Vec3>) {
    world.progress.is_restored = arrival == Arrival::Restored;
    let is_new = arrival == Arrival::Onward || !Arc::ptr_eq(&world.scene.prepared.assets, &prepared.assets);
    if is_new {
        let errors = prepared.level().problems.iter().filter(|problem| problem.is_error());
        world.scene.outbox.events.extend(errors.chain(&prepared.scripts.problems).map(Event::error));
    }
    levels::enter(world, prepared.clone(), spawn);
    spawning::load_prefabs(world);
    if is_new {
        world.navigation.tiles.survey = prepared.cover_survey();
        for problem in check_paths(&mut world.navigation.mesh(&world.scene, &world.physics, Default::default())) {
            world.scene.outbox.warn(problem);
        }
    }
}

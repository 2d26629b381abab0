//! The simulation, and the order of its tick.

use crate::checkpoints::{Checkpoint, NoFloor};
use crate::script::{Kept, Runtime, Scripts};
use crate::world::World;
use crate::{Change, Component, CoverHints, Dashboard, Event, Frame, Input, ObjectId, PreparedLevel, Take};
use aeolus_core::Geometry;
use aeolus_level::{Level, Problem, Properties, fold};
use glam::{Vec2, Vec3};
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

/// How a [`Sim`] starts.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SimOptions {
    /// Where the player's feet start, instead of where the level says.
    pub spawn: Option<Vec3>,
    /// Seeds the scripts' random numbers.
    pub seed: u32,
    /// Whether the player takes no damage.
    pub is_invulnerable: bool,
    /// What the program adds.
    pub extensions: crate::Extensions,
}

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

/// A running game.
pub struct Sim {
    /// Shared with the functions that scripts call, and never borrowed while a script runs.
    pub(crate) world: Rc<RefCell<World>>,
    runtime: Runtime,
    /// Why the last save was not taken.
    rejected: Vec<Problem>,
    /// The first level, once another has taken its place.
    first: Option<PreparedLevel>,
    pub(crate) spawn: Option<Vec3>,
    level_start: Checkpoint,
    /// The last one in this level.
    last_checkpoint: Option<Checkpoint>,
}

/// How a level is entered.
#[derive(Clone, Copy, PartialEq)]
enum Arrival {
    /// At the start of the game, or from the level before. Scripts go on as they are.
    Onward,
    /// From its start again, with `game.state` as it was then.
    Restarted,
    /// At the last checkpoint if there is one, as after a death.
    Restored,
}

impl Sim {
    /// The game before its first tick, with each script's `on_start` run.
    pub fn new(stage: PreparedLevel, options: &SimOptions) -> Self {
        let world = Rc::new(RefCell::new(World::new(stage.clone())));
        world.borrow_mut().is_invulnerable = options.is_invulnerable;
        world.borrow_mut().extensions = options.extensions.clone();
        let (runtime, spawn) = (Runtime::new(world.clone(), options.seed), options.spawn.filter(|it| it.is_finite()));
        let level_start = Checkpoint::at_start(stage.level(), Kept::Nil);
        let mut sim =
            Self { runtime, world, rejected: Vec::new(), first: None, spawn, level_start, last_checkpoint: None };
        sim.enter_level(stage, Arrival::Onward);
        sim
    }

    /// Begins again, between two ticks. A game that was won or lost no longer is.
    pub fn restart(&mut self, from: Restart) {
        let mut world = self.world.borrow_mut();
        let stage = self.first.take_if(|_| from == Restart::Game).unwrap_or_else(|| world.stage.clone());
        world.has_won = None;
        if from == Restart::Checkpoint {
            world.events.extend([Event::Restore, Event::Respawn]);
        } else {
            world.events.push(Event::Level { name: stage.level().name.clone() });
            world.began_on = if self.first.is_none() { world.tick } else { world.began_on };
            let state = if from == Restart::Game { Kept::Nil } else { self.level_start.state.clone() };
            self.level_start = Checkpoint::at_start(stage.level(), state);
            self.last_checkpoint = None;
        }
        drop(world);
        self.enter_level(stage, if from == Restart::Checkpoint { Arrival::Restored } else { Arrival::Restarted });
    }

    pub(crate) fn checkpoint(&self) -> &Checkpoint {
        self.last_checkpoint.as_ref().unwrap_or(&self.level_start)
    }

    /// Goes on from a saved game. The error says what is wrong with that, and what happens instead.
    pub(crate) fn resume(&mut self, saved: Checkpoint) -> Result<(), String> {
        let current = self.world.borrow().stage.clone();
        let is_current = fold(&current.level().name) == fold(&saved.level);
        let other = || current.level().load_other(&saved.level).map(PreparedLevel::new);
        let stage = if is_current { Ok(current.clone()) } else { other() };
        let stage = stage.map_err(|_| {
            format!("is of the level `{}`, which cannot be loaded, so the game starts anew", saved.level)
        })?;
        if saved.is_foreign_to(&stage) {
            return Err("is of another game, so the game starts anew".to_owned());
        }
        if !is_current {
            self.first.get_or_insert(current);
        }
        let is_at_checkpoint = saved.player.is_some();
        self.level_start = Checkpoint::at_start(stage.level(), saved.state_at_start(self.first.is_none()));
        self.last_checkpoint = is_at_checkpoint.then_some(saved);
        self.world.borrow_mut().has_won = None;
        self.world.borrow_mut().events.push(Event::Level { name: stage.level().name.clone() });
        self.enter_level(stage, if is_at_checkpoint { Arrival::Restored } else { Arrival::Restarted });
        if is_at_checkpoint && self.last_checkpoint.is_none() {
            return Err("is in a place that has no floor near it any more, so its level starts over".to_owned());
        }
        Ok(())
    }

    /// A checkpoint that an edit has left with no floor is dropped, and the level starts over.
    fn enter_level(&mut self, stage: PreparedLevel, arrival: Arrival) {
        let shared = self.world.clone();
        let mut world = shared.borrow_mut();
        world.is_restored = arrival == Arrival::Restored;
        let is_new = arrival == Arrival::Onward || !Arc::ptr_eq(&world.stage.kit, &stage.kit);
        let errors = stage.level().problems.iter().filter(|problem| problem.is_error()).chain(&stage.scripts.problems);
        world.events.extend(errors.filter(|_| is_new).map(Event::error));
        world.enter_level(stage.clone(), self.spawn.filter(|_| self.first.is_none()));
        world.load_prefabs();
        if is_new {
            world.navigation.groundwork = world.stage.groundwork();
            world.check_ways().into_iter().for_each(|problem| world.note_warning(problem));
        }
        if arrival != Arrival::Onward {
            match world.restore_checkpoint(self.checkpoint()) {
                Ok(legacy) => self.runtime.reset(legacy),
                Err(NoFloor) => {
                    drop(world);
                    self.last_checkpoint = None;
                    return self.enter_level(stage, Arrival::Restarted);
                }
            }
        }
        world.step_cameras(false);
        drop(world);
        self.runtime.flush();
        // What `on_start` did to the cameras is how the level begins, with no blend.
        let mut world = self.world.borrow_mut();
        world.cameras.director.cut();
        world.step_cameras(false);
    }

    /// Advances the game by a sixtieth of a second.
    pub fn tick(&mut self, input: &Input) {
        let mut world = self.world.borrow_mut();
        world.tick += 1;
        world.input_before = std::mem::replace(&mut world.input, input.quantised());
        world.is_before_physics = true;
        world.steer();
        drop(world);
        self.runtime.tick();

        let mut world = self.world.borrow_mut();
        world.step_journeys();
        world.step_animations();
        // Bodies go first, so that a rider ends the tick where its platform does.
        world.push_helicopters();
        world.step_bodies();
        world.feel_helicopters_strike();
        world.carry_pilot();
        world.is_before_physics = false;
        world.step_characters();
        world.step_projectiles();
        world.catch_the_fallen();
        let crossings = world.find_crossings();
        drop(world);
        for crossing in crossings {
            self.world.borrow_mut().cross(crossing);
            self.runtime.flush();
        }
        self.runtime.flush();
        self.world.borrow_mut().bury_the_dead();
        self.runtime.flush();

        let mut world = self.world.borrow_mut();
        world.step_cameras(true);
        world.refresh_aim();
        drop(world);
        self.move_on();
    }

    /// Ends a tick by changing level, by going back to the checkpoint, or by making one.
    fn move_on(&mut self) {
        let mut world = self.world.borrow_mut();
        let (next_stage, goes_back) = (world.next_stage.take(), std::mem::take(&mut world.goes_back));
        let feet = world.next_checkpoint.take().filter(|_| world.player.is_some_and(|player| !world.is_dead(player)));
        drop(world);
        if let Some(stage) = next_stage {
            let name = stage.level().name.clone();
            self.level_start = Checkpoint::at_start(stage.level(), self.runtime.kept().0);
            self.last_checkpoint = None;
            self.world.borrow_mut().events.push(Event::Level { name });
            self.first.get_or_insert_with(|| self.world.borrow().stage.clone());
            self.enter_level(stage, Arrival::Onward);
        } else if goes_back {
            self.restart(Restart::Checkpoint);
        } else if let Some(feet) = feet {
            let ((state, kept), mut world) = (self.runtime.kept(), self.world.borrow_mut());
            let state_at_start = Some(self.level_start.state.clone());
            let checkpoint = Checkpoint { state_at_start, ..world.checkpoint(feet, state, kept) };
            world.refuge = checkpoint.refuge().or(world.refuge);
            self.last_checkpoint = Some(checkpoint);
            world.events.push(Event::Checkpoint);
        }
    }

    /// Takes a new version of the level that is being played, between two ticks. The player stays
    /// where they are, and scripts keep their state.
    pub fn reload(&mut self, stage: PreparedLevel) {
        self.take_save(Some(stage.clone()), stage.scripts, Vec::new());
    }

    /// Takes what can be used of a save. `rejected` is what is wrong with the rest.
    pub(crate) fn take_save(&mut self, stage: Option<PreparedLevel>, scripts: Arc<Scripts>, rejected: Vec<Problem>) {
        let mut world = self.world.borrow_mut();
        let (scripts, changed) = scripts.over(&world.stage.scripts);
        let known: Vec<Problem> = self.rejected.iter().chain(&world.stage.scripts.problems).cloned().collect();
        let new_errors = rejected.iter().chain(&scripts.problems).filter(|problem| !known.contains(problem));
        world.events.extend(new_errors.map(Event::error));
        world.problems.retain(|problem| {
            stage.is_none() && changed.iter().all(|name| scripts.file_of(name) != Some(&problem.file))
        });
        world.events.extend((stage.is_some() || !changed.is_empty()).then_some(Event::Reload));
        self.rejected = rejected;
        let (scripts, retries_all) = (Arc::new(scripts), stage.is_some());
        match stage {
            Some(stage) => world.reload_level(PreparedLevel { scripts, ..stage }),
            None => world.stage.scripts = scripts,
        }
        drop(world);
        self.runtime.reload(&changed, retries_all);
    }

    /// How many ticks have run.
    pub fn ticks(&self) -> u64 {
        self.world.borrow().tick
    }

    /// The level that is being played.
    pub fn level(&self) -> Arc<Level> {
        self.world.borrow().stage.level().clone()
    }

    /// What is wrong now: with the level, its scripts, and the last save if it was not taken.
    pub fn problems(&self) -> Vec<Problem> {
        let world = self.world.borrow();
        [&self.rejected, &world.stage.scripts.problems, &world.problems, &world.stage.level().problems]
            .into_iter()
            .flatten()
            .cloned()
            .collect()
    }

    /// Whether the game was won, once it has been won or lost.
    pub fn has_won(&self) -> Option<bool> {
        self.world.borrow().has_won
    }

    /// Asks something of the world as the mover and the camera see it.
    pub fn query<R>(&self, question: impl FnOnce(&dyn Geometry) -> R) -> R {
        question(&self.world.borrow().physics.geometry())
    }

    /// The name of a live object: as exported, with `#2` and so on if that was taken.
    pub fn name(&self, id: ObjectId) -> String {
        self.world.borrow().name(id)
    }

    /// The first live object of this name or id, in any letter case.
    pub fn find(&self, name: &str) -> Option<ObjectId> {
        self.world.borrow().find(name)
    }

    /// The object that the controls move.
    pub fn player(&self) -> Option<ObjectId> {
        self.world.borrow().player
    }

    /// Where an object is, unless it is gone.
    pub fn pose(&self, id: ObjectId) -> Option<aeolus_core::Pose> {
        let world = self.world.borrow();
        world.live.contains_key(&id.order).then(|| world.pose(id))
    }

    /// Spawns a resource, a definition or a copy of one of the level's objects.
    ///
    /// This and the four methods after it change the game from outside, which a replay does not
    /// record. They fail with a message that says how to mend the call.
    pub fn spawn(&mut self, name: &str, position: Vec3) -> Result<ObjectId, String> {
        self.change(|world| world.spawn_named(name, crate::script::sane(position)?))
    }

    /// Removes an object and all that hangs from it. The player is sent back to the start instead.
    pub fn destroy(&mut self, id: ObjectId) {
        self.change(|world| world.destroy(id));
    }

    /// Gives an object a component, or changes those of its settings that are given.
    pub fn attach(&mut self, id: ObjectId, component: Component, settings: &Properties) -> Result<(), String> {
        self.change(|world| world.attach(id, component, settings))
    }

    /// Takes a component from an object.
    pub fn detach(&mut self, id: ObjectId, component: Component) {
        self.change(|world| world.detach(id, component));
    }

    /// Hands the controls to an object: a helicopter is boarded, and anything else is given a mover.
    pub fn set_player(&mut self, id: ObjectId) -> Result<(), String> {
        self.change(|world| world.set_player(id))
    }

    pub(crate) fn change<R>(&mut self, action: impl FnOnce(&mut World) -> R) -> R {
        let result = action(&mut self.world.borrow_mut());
        self.runtime.flush();
        self.world.borrow_mut().step_cameras(false);
        result
    }

    /// What the player's cover button would take, or what they could do from the cover that they are in.
    pub fn cover_hints(&self) -> CoverHints {
        self.world.borrow().cover_hints()
    }

    /// The player's health, weapon and instruments.
    pub fn dashboard(&self) -> Dashboard {
        self.world.borrow().dashboard()
    }

    /// The weapon in an object's hand.
    pub fn weapon(&self, id: ObjectId) -> Option<Arc<aeolus_level::Weapon>> {
        Some(self.world.borrow().arsenal(id)?.in_hand().clone())
    }

    /// Scales the camera's shake, from 0 for none to 1. It changes nothing but the picture.
    pub fn set_shake(&mut self, scale: f32) {
        let mut world = self.world.borrow_mut();
        world.cameras.shake_scale = scale;
        world.configure_controls();
    }

    /// What happened since this was last asked.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.world.borrow_mut().events)
    }

    /// What came, went and changed its look since this was last asked; at first, the whole level.
    pub fn take_changes(&mut self) -> Vec<Change> {
        std::mem::take(&mut self.world.borrow_mut().changes)
    }

    /// The game `fraction` of the way through the last tick, so that 1 is its end. The camera is
    /// also turned by `late_mouse`, the motion that no tick has seen yet, and kept out of walls.
    pub fn frame(&self, fraction: f32, late_mouse: Vec2) -> Frame {
        self.frame_after(None, fraction, late_mouse)
    }

    /// The same, with no wall between the camera and where it was in the frame that was drawn before.
    pub fn frame_after(&self, previous: Option<&Take>, fraction: f32, late_mouse: Vec2) -> Frame {
        let fraction = if fraction.is_nan() { 1.0 } else { fraction.clamp(0.0, 1.0) };
        let world = self.world.borrow();
        Frame {
            player: world.player_frame(fraction),
            camera: world.camera_frame(fraction, late_mouse, previous),
            objects: world.mobile.iter().map(|&id| world.object_frame(id, fraction)).collect(),
            reticle: world.reticle_frame(fraction),
            shots: world.shot_frames(fraction),
            widgets: world.widgets(fraction),
        }
    }
}

//! A running game, and what a program can ask of it and do to it.

mod levels;
mod scenery;
mod tick;

pub use levels::Restart;

use crate::assets::PreparedLevel;
use crate::base::event::Event;
use crate::base::extensions::Extensions;
use crate::base::{ObjectId, PlayerId, sane};
use crate::camera::Cameras;
use crate::checksum;
use crate::combat::arsenal;
use crate::player::Player;
use crate::rules::{components, joining, spawning};
use crate::save::{self, Checkpoint};
use crate::scene::appearance::Change;
use crate::script::Runtime;
use crate::script::kept::Kept;
use crate::view::View;
use crate::view::dashboard::Dashboard;
use crate::view::frame::Frame;
use crate::world::World;
use aeolus_camera::Take;
use aeolus_character::CoverHints;
use aeolus_core::{Geometry, Pose};
use aeolus_level::{Component, Level, MOST_PLAYERS, Problem, Properties, Weapon};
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
    /// How many play from the start. 0 counts as 1.
    pub players: usize,
    /// Whether each has a screen of their own, so that they never share a picture.
    pub has_own_screens: bool,
    /// Whether the players take no damage.
    pub is_invulnerable: bool,
    /// What the program adds.
    pub extensions: Extensions,
}

/// A running game.
pub struct Sim {
    /// Shared with the functions that scripts call, and never borrowed while a script runs.
    pub(crate) world: Rc<RefCell<World>>,
    pub(crate) runtime: Runtime,
    /// Why the last save was not taken.
    rejected: Vec<Problem>,
    /// The first level, once another has taken its place.
    first: Option<PreparedLevel>,
    pub(crate) spawn: Option<Vec3>,
    level_start: Checkpoint,
    /// The last one in this level.
    last_checkpoint: Option<Checkpoint>,
}

impl Sim {
    /// The game before its first tick, with each script's `on_start` run.
    pub fn new(level: PreparedLevel, options: &SimOptions) -> Self {
        let mut world = World::new(level.clone(), options.extensions.clone(), options.is_invulnerable);
        world.sharing.is_allowed = !options.has_own_screens;
        let player =
            |seat| Player::new(PlayerId(seat), Cameras::new(options.extensions.clone()), options.is_invulnerable);
        world.players.extend((1..options.players.min(MOST_PLAYERS)).map(player));
        let world = Rc::new(RefCell::new(world));
        let mut sim = Self {
            runtime: Runtime::new(world.clone(), options.seed),
            world,
            rejected: Vec::new(),
            first: None,
            spawn: options.spawn.filter(|spawn| spawn.is_finite()),
            level_start: Checkpoint::at_start(level.level(), Kept::Nil),
            last_checkpoint: None,
        };
        sim.enter_level(level, levels::Arrival::Onward);
        sim
    }

    /// How many ticks have run.
    pub fn ticks(&self) -> u64 {
        self.world.borrow().scene.tick
    }

    /// The level that is being played.
    pub fn level(&self) -> Arc<Level> {
        self.world.borrow().scene.level().clone()
    }

    /// What is wrong now: with the level, its scripts, and the last save if it was not taken.
    pub fn problems(&self) -> Vec<Problem> {
        let scene = &self.world.borrow().scene;
        [&self.rejected[..], &scene.prepared.scripts.problems, &scene.outbox.problems, &scene.level().problems].concat()
    }

    /// Whether the game was won, once it has been won or lost.
    pub fn has_won(&self) -> Option<bool> {
        self.world.borrow().progress.has_won
    }

    /// One number for all that matters to play: objects, bodies, health, weapons, shots, cameras and all that scripts
    /// hold. Two runs of one version whose checksums are the same go on alike. Asking changes nothing.
    pub fn checksum(&self) -> u32 {
        let scripts = self.runtime.checksum();
        checksum::of(&self.world.borrow(), scripts)
    }

    /// Asks something of the world as the mover and the camera see it.
    pub fn query<R>(&self, question: impl FnOnce(&dyn Geometry) -> R) -> R {
        question(&self.world.borrow().physics.geometry())
    }

    /// The name of a live object: as exported, with `#2` and so on if that was taken.
    pub fn name(&self, id: ObjectId) -> String {
        self.world.borrow().scene.name(id)
    }

    /// The first live object of this name or id, in any letter case.
    pub fn find(&self, name: &str) -> Option<ObjectId> {
        self.world.borrow().scene.find(name)
    }

    /// Where an object is, unless it is gone.
    pub fn pose(&self, id: ObjectId) -> Option<Pose> {
        let scene = &self.world.borrow().scene;
        scene.exists(id).then(|| scene.pose(id))
    }

    /// Whether an object is `whole`, or hangs from it.
    pub fn belongs_to(&self, id: ObjectId, whole: ObjectId) -> bool {
        id == whole || self.world.borrow().scene.ancestors(id).any(|ancestor| ancestor == whole)
    }

    /// The weapon in an object's hand.
    pub fn weapon(&self, id: ObjectId) -> Option<Arc<Weapon>> {
        arsenal::in_hand(&self.world.borrow().scene, id)
    }

    /// Spawns a resource, a definition or a copy of one of the level's objects.
    ///
    /// This and the four methods after it change the game from outside, which a replay does not
    /// record. They fail with a message that says how to mend the call.
    pub fn spawn(&mut self, name: &str, position: Vec3) -> Result<ObjectId, String> {
        self.change(|world| spawning::spawn_named(world, name, sane(position)?))
    }

    /// Removes an object and all that hangs from it. A player is sent back to the start instead.
    pub fn destroy(&mut self, id: ObjectId) {
        self.change(|world| spawning::destroy(world, id));
    }

    /// Gives an object a component, or changes those of its settings that are given.
    pub fn attach(&mut self, id: ObjectId, component: Component, settings: &Properties) -> Result<(), String> {
        self.change(|world| components::attach(world, id, component, settings))
    }

    /// Takes a component from an object.
    pub fn detach(&mut self, id: ObjectId, component: Component) {
        self.change(|world| components::detach(world, id, component));
    }

    /// Hands the first player's controls to an object: a helicopter is boarded, and anything else is given a mover.
    pub fn set_player(&mut self, id: ObjectId) -> Result<(), String> {
        self.change(|world| components::set_player(world, PlayerId::FIRST, id))
    }

    /// Brings in a player, in place of any bot in that seat. Returns whether the seat was free. A replay records this and
    /// [`leave`](Self::leave) only if they go through a [`Session`](crate::Session).
    pub fn join(&mut self, player: PlayerId) -> bool {
        let start = self.level_start.clone();
        self.change(|world| {
            let has_joined = joining::join(world, player, false);
            let index = world.player_index(player).filter(|_| has_joined);
            save::rearm_players(world, &start, |it| Some(it) == index);
            has_joined
        })
    }

    /// Takes out any player but the first. Returns whether there was one.
    pub fn leave(&mut self, player: PlayerId) -> bool {
        self.change(|world| joining::leave(world, player))
    }

    /// What the players carry between them: each item's number for [`Input::item`](crate::Input), the item, and how many.
    pub fn carried(&self) -> Vec<(u8, Arc<aeolus_level::Item>, u32)> {
        let items = self.level().items.clone().into_iter().zip(1..=u8::MAX);
        items
            .map(|(item, number)| (number, item.clone(), self.runtime.item_count(&item.name)))
            .filter(|it| it.2 > 0)
            .collect()
    }

    /// How far the players' views are apart: 0 when they share one picture, and 1 when each has their own.
    pub fn split(&self) -> f32 {
        self.world.borrow().sharing.split
    }

    pub(crate) fn change<R>(&mut self, action: impl FnOnce(&mut World) -> R) -> R {
        let result = action(&mut self.world.borrow_mut());
        self.runtime.flush();
        self.settle_cameras();
        result
    }

    /// Makes any cut that is due, with no time passing.
    fn settle_cameras(&self) {
        self.world.borrow_mut().step_cameras(0.0);
    }

    /// Scales the cameras' shake, from 0 for none to 1. It changes nothing but the picture.
    pub fn set_shake(&mut self, scale: f32) {
        let World { scene, players, .. } = &mut *self.world.borrow_mut();
        for player in players {
            player.shake_scale = scale;
            player.configure(scene);
        }
    }

    /// What happened since this was last asked.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.world.borrow_mut().scene.outbox.events)
    }

    /// What came, went and changed its look since this was last asked; at first, the whole level.
    pub fn take_changes(&mut self) -> Vec<Change> {
        std::mem::take(&mut self.world.borrow_mut().scene.changes)
    }

    /// A view for each player, bots included, in the order of their ids.
    pub fn views(&self) -> impl Iterator<Item = View<'_>> {
        (0..MOST_PLAYERS).filter_map(|seat| self.view(PlayerId(seat)))
    }

    /// One player's view, if there is such a player.
    pub fn view(&self, player: PlayerId) -> Option<View<'_>> {
        Some(View { world: &self.world, player, index: self.world.borrow().player_index(player)? })
    }

    fn first_view(&self) -> View<'_> {
        View { world: &self.world, player: PlayerId::FIRST, index: 0 }
    }

    /// The first player's [`View::body`].
    pub fn player(&self) -> Option<ObjectId> {
        self.first_view().body()
    }

    /// The first player's [`View::frame`], with no frame before it.
    pub fn frame(&self, fraction: f32, late_mouse: Vec2) -> Frame {
        self.frame_after(None, fraction, late_mouse)
    }

    /// The first player's [`View::frame`].
    pub fn frame_after(&self, previous: Option<&Take>, fraction: f32, late_mouse: Vec2) -> Frame {
        self.first_view().frame(previous, fraction, late_mouse)
    }

    /// The first player's [`View::dashboard`].
    pub fn dashboard(&self) -> Dashboard {
        self.first_view().dashboard()
    }

    /// The first player's [`View::cover_hints`].
    pub fn cover_hints(&self) -> CoverHints {
        self.first_view().cover_hints()
    }
}

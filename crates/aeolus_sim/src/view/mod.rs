//! The game as one player sees it.

pub mod dashboard;
pub mod fight;
pub mod frame;
pub mod prediction;
pub mod snapshot;

use crate::actors::Mobile;
use crate::actors::character::Character;
use crate::base::{ObjectId, PlayerId};
use crate::player::aim;
use crate::world::World;
use aeolus_camera::Take;
use aeolus_character::CoverHints;
use dashboard::Dashboard;
use frame::{CameraFrame, Frame};
use glam::{Vec2, Vec3};
use std::cell::RefCell;

/// The game as one player sees it: their camera, their reticle and their display.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(crate) world: &'a RefCell<World>,
    pub(crate) player: PlayerId,
    /// Among the players.
    pub(crate) index: usize,
}

impl View<'_> {
    /// Whose it is.
    pub fn player(&self) -> PlayerId {
        self.player
    }

    /// Whether a script plays them.
    pub fn is_bot(&self) -> bool {
        self.world.borrow().players[self.index].is_bot()
    }

    /// Their team.
    pub fn team(&self) -> Option<String> {
        let world = self.world.borrow();
        world.players[self.index].team(&world.scene)
    }

    /// Their team's colour, or else their own, as it is on the screen.
    pub fn color(&self) -> Vec3 {
        let world = self.world.borrow();
        world.players[self.index].color(&world.scene)
    }

    /// The object that their controls move.
    pub fn body(&self) -> Option<ObjectId> {
        self.world.borrow().players[self.index].body()
    }

    /// The game `fraction` of the way through the last tick, so that 1 is its end. The camera is also turned by
    /// `late_mouse`, the motion that no tick has seen yet. It is kept out of walls, with none between it and where it
    /// was in the `previous` frame that was drawn.
    pub fn frame(&self, previous: Option<&Take>, fraction: f32, late_mouse: Vec2) -> Frame {
        let fraction = if fraction.is_nan() { 1.0 } else { fraction.clamp(0.0, 1.0) };
        let World { scene, physics, shots, players, .. } = &*self.world.borrow();
        let player = &players[self.index];
        let (cameras, look_radians) = (&player.cameras, late_mouse * player.controls.mouse_scale);
        let take = cameras.director.frame(&physics.geometry(), fraction, look_radians, previous);
        let live_id = if cameras.is_following() { players[0].cameras.live_id() } else { cameras.live_id() };
        Frame {
            viewer: self.player,
            player: snapshot::player(player, scene, physics, fraction),
            camera: CameraFrame { id: live_id.to_owned(), subject: cameras.subject, take },
            objects: scene.all::<Mobile>().into_iter().map(|id| snapshot::object(scene, id, fraction)).collect(),
            reticle: aim::reticle(player, scene, physics, fraction),
            shots: shots.frames(scene.tick, fraction),
            widgets: player.display.widgets(scene, fraction),
        }
    }

    /// Their health, weapon and instruments.
    pub fn dashboard(&self) -> Dashboard {
        let world = self.world.borrow();
        dashboard::of(&world.players[self.index], &world)
    }

    /// What their cover button would take, or what they could do from the cover that they are in.
    pub fn cover_hints(&self) -> CoverHints {
        let World { scene, physics, players, .. } = &*self.world.borrow();
        let player = &players[self.index];
        let character = player.body().filter(|_| !player.is_in_cutscene()).and_then(|id| scene.get::<Character>(id));
        let Some(it) = character else { return CoverHints::default() };
        it.movement.cover_hints(&physics.geometry(), &it.mover, &it.settings, it.command)
    }
}

//! What Aeolus's own tools ask of a game. Unlike the rest of the crate, this may change with any version.

mod outlines;
mod things;

pub use crate::navigation::{Across, Patch, Polygon};
pub use crate::replay::Recorder;
pub use crate::tuning::{Dial, Tuned, Tuning};
pub use outlines::creases;
pub use things::Thing;

use crate::character::Character;
use crate::checkpoints::Checkpoint;
use crate::physics::to_rapier;
use crate::poses::Travel;
use crate::world::World;
use crate::{CoverList, ObjectId, PlayerFrame, Restart, Sim, Take};
use aeolus_character::MoverSettings;
use aeolus_core::{Pose, RapierGeometry};
use aeolus_level::Properties;
use glam::{IVec2, Vec3};
use std::cell::RefMut;
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

/// The type definitions of what scripts can call.
pub const LUAU_TYPES: &str = include_str!("../../luau/aeolus.d.luau");

/// A game as it was at a checkpoint.
#[derive(Clone)]
pub struct Saved(Arc<Checkpoint>);

/// Asks a game things. It must be dropped before the game is used again.
///
/// Asking about the navigation mesh changes nothing in the game, since it has tiles of its own for that.
pub struct Inspector<'a>(RefMut<'a, World>);

impl Drop for Inspector<'_> {
    fn drop(&mut self) {
        self.0.navigation.swap_tiles();
    }
}

/// How the player moves on foot.
#[derive(Clone, Copy, Debug)]
pub struct Gait {
    /// Their size and their jump.
    pub mover: MoverSettings,
    /// At a run.
    pub speed_m_per_s: f32,
    /// At a sprint.
    pub sprint_m_per_s: f32,
}

#[doc(hidden)]
impl Sim {
    pub fn inspect(&self) -> Inspector<'_> {
        let mut world = self.world.borrow_mut();
        world.navigation.swap_tiles();
        Inspector(world)
    }

    /// The last checkpoint.
    pub fn saved(&self) -> Saved {
        Saved(Arc::new(self.checkpoint().clone()))
    }

    /// Goes on from a checkpoint of the same version of the game.
    pub fn go_on_from(&mut self, saved: &Saved, recorder: &mut Recorder) {
        recorder.note_resume(&saved.0);
        _ = self.resume(Checkpoint::clone(&saved.0));
    }

    /// Begins the game again, with the player's feet at `spawn`.
    pub fn restart_at(&mut self, spawn: Option<Vec3>) {
        self.spawn = spawn;
        self.restart(Restart::Game);
    }

    /// Puts the player at `feet`, and returns what the camera of this id then shows.
    pub fn look_through(&mut self, camera: &str, feet: Vec3) -> Option<Take> {
        self.change(|world| {
            let (camera, player) = (world.camera_named(camera).ok()?, world.player?);
            world.skip_cutscene();
            world.put(player, Pose { position: feet, ..world.pose(player) }, Travel::Jump);
            let was_on = world.cameras.director.is_on(camera);
            world.cameras.director.turn_on(camera);
            world.cameras.director.cut();
            world.step_cameras(false);
            let take = world.cameras.director.take();
            if !was_on {
                world.cameras.director.turn_off(camera);
            }
            Some(take).filter(|take| take.camera == camera)
        })
    }

    /// A tick of the bodies and the keyframes alone.
    pub fn tick_bodies(&mut self) {
        self.change(|world| {
            (world.tick, world.is_before_physics) = (world.tick + 1, true);
            world.step_animations();
            world.step_bodies();
            world.is_before_physics = false;
        });
    }
}

impl Inspector<'_> {
    /// The world as the mover and the camera see it.
    pub fn geometry(&self) -> RapierGeometry<'_> {
        self.0.physics.geometry()
    }

    /// As the last tick left them.
    pub fn player(&self) -> PlayerFrame {
        self.0.player_frame(1.0)
    }

    /// The picture, as the last tick left it.
    pub fn take(&self) -> Take {
        self.0.cameras.director.take()
    }

    /// Where the stick, pushed forward, led in the last tick.
    pub fn heading(&self) -> Vec3 {
        let player = self.0.player.and_then(|id| self.0.entities.get::<&Character>(id.entity).ok());
        let view = player.and_then(|it| it.command.view.try_normalize());
        view.unwrap_or_else(|| self.take().shot.forward.with_y(0.0).normalize_or(Vec3::Z))
    }

    /// Whether the look stick turns the live camera.
    pub fn is_steered(&self) -> bool {
        self.0.cameras.director.is_steered()
    }

    /// The usual one, while they fly.
    pub fn gait(&self) -> Gait {
        let player = self.0.player.and_then(|id| self.0.entities.get::<&Character>(id.entity).ok());
        let (mover, speed_m_per_s, factor) = player
            .map_or((MoverSettings::default(), 5.0, 1.6), |it| (it.settings.mover, it.speed_m_per_s, it.sprint_factor));
        Gait { mover, speed_m_per_s, sprint_m_per_s: speed_m_per_s * factor }
    }

    /// Where the level starts them, and where they come back after a fall.
    pub fn homes(&self) -> [Vec3; 2] {
        [self.0.start.position, self.0.refuge.unwrap_or(self.0.start).position]
    }

    /// Of the player's health.
    pub fn health_share(&self) -> f32 {
        self.0.player.and_then(|id| self.0.health(id)).map_or(1.0, |health| health.now / health.most)
    }

    /// What is over the picture.
    pub fn widgets(&self) -> Vec<crate::Widget> {
        self.0.widgets(1.0)
    }

    /// The objects that markers are on.
    pub fn marked(&self) -> Vec<ObjectId> {
        self.0.marked()
    }

    /// What `use` would work.
    pub fn usable(&self) -> Option<ObjectId> {
        self.0.usable().or_else(|| self.0.boardable())
    }

    /// Whether `use` would leave the helicopter.
    pub fn can_alight(&self) -> bool {
        self.0.way_out().is_some()
    }

    /// How far away the nearest missile is that homes on the player.
    pub fn threat_m(&self) -> Option<f32> {
        self.0.threat_m(self.0.player?)
    }

    /// The point of an object at which the player could shoot, if they can see one within this range.
    pub fn sighting(&self, target: ObjectId, range_m: f32) -> Option<Vec3> {
        self.0.sighting(self.0.player?, target, range_m, 360.0)
    }

    /// Whether the player's next shot would strike this object.
    pub fn is_aimed_at(&self, target: ObjectId) -> bool {
        self.0.reticle_frame(1.0).is_some_and(|it| it.target == Some(target) && it.blocked_at.is_none())
    }

    /// The first solid thing along a ray, and where.
    pub fn strike(&self, origin: Vec3, direction: Vec3, reach_m: f32) -> Option<(Option<ObjectId>, Vec3)> {
        self.0.strike(origin, direction, reach_m, None).map(|strike| (strike.object, strike.point))
    }

    /// The point of a volume that is nearest to `point`.
    pub fn nearest_in(&self, volume: ObjectId, point: Vec3) -> Option<Vec3> {
        let pose = to_rapier(self.0.pose(volume));
        let nearest = self.0.triggers.shapes(volume)?.iter().map(|shape| shape.project_point(&pose, point, true).point);
        nearest.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)))
    }

    /// The corners of all that is solid.
    pub fn bounds(&self) -> [Vec3; 2] {
        self.0.solid_bounds().unwrap_or_default()
    }

    /// The cover as it is now.
    pub fn list_cover(&mut self) -> CoverList {
        self.0.list_cover()
    }

    /// The settings that have sliders.
    pub fn dials(&mut self) -> Vec<Dial> {
        self.0.dials()
    }

    /// What the sliders have changed.
    pub fn tunings(&self) -> BTreeMap<Tuned, Properties> {
        self.0.tunings.0.clone()
    }

    /// The nearest point of the navigation mesh, within `reach_m` to the side and a storey up or down.
    pub fn locate(&mut self, point: Vec3, reach_m: f32) -> Option<(Patch, Vec3)> {
        self.0.locate(point, reach_m)
    }

    /// A tile's polygons, with a number that is the same wherever they are.
    pub fn tile(&mut self, key: IVec2) -> (u64, Arc<[Polygon]>) {
        let tile = self.0.tile(key);
        (tile.hash, tile.polygons.clone())
    }

    /// The tiles that come within `reach_m` of a point.
    pub fn tiles_near(point: Vec3, reach_m: f32) -> impl Iterator<Item = IVec2> {
        crate::navigation::keys_near(point, reach_m)
    }

    /// The polygons of up to `most` tiles, those nearest to `center`.
    pub fn bake_round(&self, center: Vec3, most: usize) -> Vec<Arc<[Polygon]>> {
        self.0.bake_round(center, most).into_iter().map(|tile| tile.1).collect()
    }

    /// Each polygon next to this one, with the edge between them.
    pub fn exits(&mut self, patch: Patch) -> Vec<(Patch, [Vec3; 2])> {
        self.0.exits(patch)
    }

    /// The corners of the way on foot to `goal`, or as near as can be.
    pub fn find_way(&mut self, from: Vec3, goal: Vec3) -> Option<VecDeque<Vec3>> {
        Some(self.0.find_way(from, goal, None)?.corners)
    }
}

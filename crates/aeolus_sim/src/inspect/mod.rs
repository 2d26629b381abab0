//! What tools ask of a game: the playtest's bots, and the window's overlays and sliders.
//!
//! It follows what those need, so it may change with any version.

mod aboard;
mod dials;
mod outlines;
mod things;

pub use crate::assets::navmesh::{Across, CLEARANCE_M, Polygon};
pub use crate::navigation::tiles::Patch;
pub use crate::scene::settings::{Tuned, Tuning};
pub use crate::session::replay::Recorder;
pub use aboard::{Aboard, DeckGeometry};
pub use dials::Dial;
pub use outlines::creases;
pub use things::Thing;

use crate::actors::character::Character;
use crate::actors::{climbing, cover, motion};
use crate::base::{ObjectId, PlayerId};
use crate::camera::cutscenes;
use crate::combat::health::Health;
use crate::combat::homing::threat_m;
use crate::combat::melee::{self, Fighter};
use crate::navigation::tiles::{NavMesh, keys_near};
use crate::navigation::{prebake, search};
use crate::perception::{rays, sighting};
use crate::physics::scenery::Scenery;
use crate::physics::to_rapier;
use crate::player::display::Widget;
use crate::player::{Player, aim, boarding, prompts, step_cameras};
use crate::save::Checkpoint;
use crate::sim::{Restart, Sim};
use crate::view::frame::PlayerFrame;
use crate::view::snapshot;
use crate::world::World;
use aeolus_camera::Take;
use aeolus_character::{ClimbSettings, CoverList, Ledge, MovementSettings, MoverSettings, SwimSettings};
use aeolus_core::{Ladder, Pose, RapierGeometry};
use aeolus_level::Opening;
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
pub struct Inspector<'a>(RefMut<'a, World>, PlayerId);

/// How the player moves on foot.
#[derive(Clone, Copy, Debug)]
pub struct Gait {
    /// Their size and their jump.
    pub mover: MoverSettings,
    /// What they climb.
    pub climb: ClimbSettings,
    /// How they swim.
    pub swim: SwimSettings,
    /// At a run.
    pub speed_m_per_s: f32,
    /// At a sprint.
    pub sprint_m_per_s: f32,
}

impl Sim {
    /// For tools, about the first player.
    pub fn inspect(&self) -> Inspector<'_> {
        Inspector(self.world.borrow_mut(), PlayerId::FIRST)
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
        self.change(|World { scene, physics, players, sharing, .. }| {
            let (body, cameras) = (players[0].body()?, &mut players[0].cameras);
            let camera = cameras.named(scene, camera).ok()?;
            cutscenes::skip(cameras);
            motion::teleport(scene, physics, body, Pose { position: feet, ..scene.pose(body) });
            let was_on = cameras.director.is_on(camera);
            cameras.director.turn_on(camera);
            cameras.director.cut();
            step_cameras(players, sharing, scene, physics, 0.0);
            let director = &mut players[0].cameras.director;
            let take = director.take();
            if !was_on {
                director.turn_off(camera);
            }
            Some(take).filter(|take| take.camera == camera)
        })
    }
}

impl Gait {
    /// As the library takes them.
    pub fn movement(&self) -> MovementSettings {
        let mut settings = MovementSettings::default();
        (settings.mover, settings.climb, settings.swim) = (self.mover, self.climb, self.swim);
        settings
    }
}

impl Inspector<'_> {
    fn subject(&self) -> &Player {
        &self.0.players[self.0.player_index(self.1).unwrap_or(0)]
    }

    fn character(&self) -> Option<hecs::Ref<'_, Character>> {
        self.0.scene.get::<Character>(self.subject().body()?)
    }

    fn mesh(&mut self) -> NavMesh<'_> {
        let World { scene, physics, navigation, .. } = &mut *self.0;
        NavMesh { scene, physics, frame: Default::default(), tiles: &mut navigation.tools_tiles }
    }

    /// The world as the mover and the camera see it.
    pub fn geometry(&self) -> RapierGeometry<'_> {
        self.0.physics.geometry()
    }

    /// As the last tick left them.
    pub fn player(&self) -> PlayerFrame {
        snapshot::player(self.subject(), &self.0.scene, &self.0.physics, 1.0)
    }

    /// The picture, as the last tick left it.
    pub fn take(&self) -> Take {
        self.subject().cameras.director.take()
    }

    /// Where the stick, pushed forward, led in the last tick.
    pub fn heading(&self) -> Vec3 {
        let view = self.character().and_then(|it| it.command.view.try_normalize());
        view.unwrap_or_else(|| self.take().shot.forward.with_y(0.0).normalize_or(Vec3::Z))
    }

    /// Whether the look stick turns the live camera.
    pub fn is_steered(&self) -> bool {
        self.subject().cameras.director.is_steered()
    }

    /// The usual one, while they fly.
    pub fn gait(&self) -> Gait {
        let (mover, speed_m_per_s, factor) = self
            .character()
            .map_or((MoverSettings::default(), 5.0, 1.6), |it| (it.settings.mover, it.speed_m_per_s, it.sprint_factor));
        let MovementSettings { climb, swim, .. } = self.character().map(|it| it.settings).unwrap_or_default();
        Gait { mover, climb, swim, speed_m_per_s, sprint_m_per_s: speed_m_per_s * factor }
    }

    /// Where the level starts them, and where they come back after a fall.
    pub fn homes(&self) -> [Vec3; 2] {
        let scene = &self.0.scene;
        [scene.start, self.subject().respawn_point.map_or(scene.start, |point| point.place)]
            .map(|it| it.position(scene))
    }

    /// Of the player's health.
    pub fn health_share(&self) -> f32 {
        self.subject()
            .body()
            .and_then(|id| self.0.scene.get::<Health>(id))
            .map_or(1.0, |health| health.now / health.most)
    }

    /// What is over the picture.
    pub fn widgets(&self) -> Vec<Widget> {
        self.subject().display.widgets(&self.0.scene, 1.0)
    }

    /// How many options the player has to choose from, if they are in a conversation.
    pub fn options(&self) -> Option<usize> {
        self.subject().talk.as_ref().map(|talk| talk.shown.options.len())
    }

    /// The objects that markers are on.
    pub fn marked(&self) -> Vec<ObjectId> {
        self.subject().display.marked(&self.0.scene)
    }

    /// What `use` would work.
    pub fn usable(&self) -> Option<ObjectId> {
        let World { scene, physics, .. } = &*self.0;
        prompts::usable(self.subject(), scene, physics).or_else(|| boarding::boardable(self.subject(), scene, physics))
    }

    /// Whether `use` would leave the helicopter.
    pub fn can_alight(&self) -> bool {
        boarding::way_out(self.subject(), &self.0.scene, &self.0.physics).is_some()
    }

    /// How far away the nearest missile is that homes on the player.
    pub fn threat_m(&self) -> Option<f32> {
        threat_m(&self.0.scene, &self.0.shots, self.subject().body()?)
    }

    /// The point of an object at which the player could shoot, if they can see one within this range.
    pub fn sighting(&self, target: ObjectId, range_m: f32) -> Option<Vec3> {
        sighting(&self.0.scene, &self.0.physics, self.subject().body()?, target, range_m, 360.0)
    }

    /// Whether the player's next shot would strike this object.
    pub fn is_aimed_at(&self, target: ObjectId) -> bool {
        let reticle = aim::reticle(self.subject(), &self.0.scene, &self.0.physics, 1.0);
        reticle.is_some_and(|it| it.target == Some(target) && it.blocked_at.is_none())
    }

    /// How far the player's light attack reaches, if they hold a melee weapon.
    pub fn melee_reach_m(&self) -> Option<f32> {
        let weapon = melee::weapon(&self.0.scene, self.subject().body()?);
        melee::moves(&weapon).map(|moves| moves.attacks[moves.opening(Opening::Light).unwrap_or(0)].reach_m)
    }

    /// The time until the next blow of anyone else who is within this of the player.
    pub fn next_blow_s(&self, within_m: f32) -> Option<f32> {
        let (scene, own) = (&self.0.scene, self.subject().body()?);
        let is_near =
            |&id: &ObjectId| id != own && scene.pose(id).position.distance(scene.pose(own).position) < within_m;
        let near = scene.all::<Fighter>().into_iter().filter(is_near);
        near.filter_map(|id| scene.get::<Fighter>(id)?.strikes_in_s()).reduce(f32::min)
    }

    /// The first solid thing along a ray, and where.
    pub fn strike(&self, origin: Vec3, direction: Vec3, reach_m: f32) -> Option<(Option<ObjectId>, Vec3)> {
        rays::cast(&self.0.scene, &self.0.physics, origin, direction, reach_m, None).map(|hit| (hit.object, hit.point))
    }

    /// The point of a volume that is nearest to `point`.
    pub fn nearest_in(&self, volume: ObjectId, point: Vec3) -> Option<Vec3> {
        let pose = to_rapier(self.0.scene.pose(volume));
        let nearest =
            self.0.physics.triggers.shapes(volume)?.iter().map(|shape| shape.project_point(&pose, point, true).point);
        nearest.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)))
    }

    /// The corners of all that is solid.
    pub fn bounds(&self) -> [Vec3; 2] {
        self.0.physics.bounds().unwrap_or_default()
    }

    /// The cover as it is now.
    pub fn list_cover(&mut self) -> CoverList {
        cover::list(&self.0.scene, &self.0.physics)
    }

    /// The ledges as they are now, unless nobody climbs.
    pub fn list_ledges(&self) -> Option<Vec<Ledge>> {
        climbing::list(&self.0.scene, &self.0.physics)
    }

    /// The ladders as they are now, each with where the player would stand at its foot and at its top.
    pub fn ladders(&self) -> Vec<(Ladder, [Option<Vec3>; 2])> {
        let (gait, world) = (self.gait(), Scenery::new(&self.0.physics, 0));
        let ends = |it: &Ladder| (*it, aeolus_character::ladder_ends(&world, (&gait.mover, &gait.climb), it));
        self.0.physics.marks.ladders.iter().map(ends).collect()
    }

    /// The settings that have sliders.
    pub fn dials(&mut self) -> Vec<Dial> {
        let World { scene, players, .. } = &mut *self.0;
        dials::of(&mut players[0], scene)
    }

    /// What the sliders have changed.
    pub fn tunings(&self) -> BTreeMap<Tuned, Properties> {
        self.0.scene.tunings.clone()
    }

    /// The nearest point of the navigation mesh, within `reach_m` to the side and a storey up or down.
    pub fn locate(&mut self, point: Vec3, reach_m: f32) -> Option<(Patch, Vec3)> {
        self.mesh().locate(point, reach_m).map(|found| (found.patch, found.point))
    }

    /// A tile's polygons, with a number that is the same wherever they are.
    pub fn tile(&mut self, key: IVec2) -> (u64, Arc<[Polygon]>) {
        let tile = self.mesh().tile(key);
        (tile.hash, tile.polygons.clone())
    }

    /// The tiles that come within `reach_m` of a point.
    pub fn tiles_near(point: Vec3, reach_m: f32) -> impl Iterator<Item = IVec2> {
        keys_near(point, reach_m)
    }

    /// The polygons of up to `most` tiles, those nearest to `center`.
    pub fn bake_round(&self, center: Vec3, most: usize) -> Vec<Arc<[Polygon]>> {
        prebake::bake_round(&self.0.scene, &self.0.physics, center, most)
    }

    /// Each polygon next to this one, with the edge between them.
    pub fn exits(&mut self, patch: Patch) -> Vec<(Patch, [Vec3; 2])> {
        self.mesh().exits(patch)
    }

    /// The corners of the way on foot to `goal`, or as near as can be.
    pub fn find_way(&mut self, from: Vec3, goal: Vec3) -> Option<VecDeque<Vec3>> {
        Some(search::find_path(&mut self.mesh(), from, goal, None)?.corners)
    }
}

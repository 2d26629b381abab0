//! Drives one player's camera director from a level's objects.

mod chase;
pub mod cutscenes;
mod rigging;
pub mod staging;
pub mod targets;

use crate::actors::character::Character;
use crate::actors::motion::make_movable;
use crate::actors::{Possessed, ground};
use crate::assets::Footprint;
use crate::base::extensions::Extensions;
use crate::base::{ObjectId, TICK_S, unknown};
use crate::physics::{Body, Physics, body_id};
use crate::scene::Scene;
use aeolus_camera::{Camera, CameraId, Director, Fixed, LookAt, Shot, Subject, Target};
use aeolus_core::Pose;
use aeolus_level::{Component, MAIN_CAMERA, fold, suggestion};
use glam::{Mat3, Quat, Vec3};
use rigging::Mounted;
use std::collections::{BTreeMap, BTreeSet};

/// With more objects on the move than this, it is quicker to assume that one of them blocks the camera.
const MOST_MOVES_CHECKED: usize = 8;

const FOLLOWING_BLEND_S: f32 = 0.7;

#[derive(Default)]
pub struct Cameras {
    pub director: Director,
    /// The program's own rigs.
    extensions: Extensions,
    /// Whom the cameras follow.
    pub subject: Option<ObjectId>,
    /// Whom the player has locked on to.
    pub opponent: Option<ObjectId>,
    /// The helicopter that the player is flying.
    vehicle: Option<ObjectId>,
    /// The subject's.
    footprint: Option<Footprint>,
    /// The subject's size beside a person, which the cameras' usual distances were set for.
    scale: Option<f32>,
    /// Whether anything that blocks the camera may have moved since the last update.
    has_scenery_moved: bool,
    mounted: BTreeMap<CameraId, Mounted>,
    by_object: BTreeMap<ObjectId, CameraId>,
    /// Each object that a camera goes by (itself, a rail, a zone, what it looks at), with that camera.
    parts: BTreeSet<(ObjectId, CameraId)>,
    /// Those of which a part has moved or gone.
    disturbed: BTreeSet<CameraId>,
    /// The objects whose cameras have yet to be built, changed or taken away. `None` is the main one.
    stale: BTreeSet<Option<ObjectId>>,
    /// The cameras that were attached to objects to follow them, oldest first.
    attached: Vec<ObjectId>,
    pub cutscenes: cutscenes::Cutscenes,
    targets: Vec<Target>,
    /// The bodies of the players who share this picture.
    pub company: Vec<ObjectId>,
    /// The camera that stands where another player's does, while they share that.
    follower: Option<CameraId>,
    /// The one that films their conversations.
    stage: Option<CameraId>,
    /// The game has players of several teams.
    is_versus: bool,
}

impl Cameras {
    pub fn new(extensions: Extensions) -> Self {
        Self { extensions, ..Self::default() }
    }

    /// For a player who joins: the level's cameras, with those on that are on for `first`.
    pub fn like(first: &mut Self, scene: &Scene) -> Self {
        let mut cameras = Self::new(first.extensions.clone());
        cameras.cutscenes = first.cutscenes.for_a_newcomer();
        cameras.note_new_level();
        for &id in scene.live.values() {
            cameras.note_settings(id, scene.settings(id, Component::Camera).is_some());
        }
        rigging::mount_stale(&mut cameras, scene);
        for (object, _) in first.by_object.iter().filter(|(_, camera)| first.director.is_on(**camera)) {
            cameras.by_object.get(object).inspect(|&&camera| cameras.director.turn_on(camera));
        }
        cameras
    }

    /// With no more than [`update_ahead`](Self::update_ahead) needs.
    pub fn try_copy(&self) -> Option<Self> {
        let (director, targets) = (self.director.try_clone()?, self.targets.clone());
        Some(Self { director, targets, subject: self.subject, follower: self.follower, ..Self::default() })
    }

    /// A tick of a copy, in a world that stands still.
    pub fn update_ahead(&mut self, scene: &Scene, physics: &Physics, id: ObjectId) {
        let mut subject = self.describe(scene, id);
        subject.body = scene.get::<Character>(id).and_then(|it| it.settings.mover.own_body);
        let opponent = self.opponent.filter(|&id| scene.exists(id));
        opponent.inspect(|&id| targets::add_opponent(scene, id, &mut self.targets));
        self.director.lock_on(opponent.map(|id| id.order));
        self.director.update(&physics.geometry(), subject, &self.targets, TICK_S);
    }

    pub fn note_versus(&mut self, is_versus: bool) {
        if std::mem::replace(&mut self.is_versus, is_versus) != is_versus {
            self.stale.insert(None);
        }
    }

    /// Flies to another player's `shot` and keeps to it, or with `None` goes back to the cameras of its own.
    pub fn follow(&mut self, shot: Option<Shot>) {
        let Some(shot) = shot else { return self.follower.map_or((), |id| self.director.turn_off(id)) };
        let id = *self.follower.get_or_insert_with(|| self.director.add(Camera::new(Fixed::at(shot.position))));
        self.put(id, shot, FOLLOWING_BLEND_S);
        if !self.director.is_on(id) {
            self.director.turn_on(id);
        }
        if self.is_following() {
            self.director.turn_to(shot.forward);
        }
    }

    /// Has a fixed camera of its own take `shot`, before any other that is on.
    fn put(&mut self, id: CameraId, shot: Shot, blend_s: f32) {
        let Some(camera) = self.director.camera_mut(id) else { return };
        let settings = &mut camera.settings;
        settings.priority = f32::MAX;
        settings.blend_s = blend_s;
        settings.look_at = LookAt::Rig;
        settings.fov_degrees = shot.fov_degrees;
        let rotation = Quat::from_mat3(&Mat3::from_cols(shot.up.cross(shot.forward), shot.up, shot.forward));
        if let Some(fixed) = camera.rig_mut::<Fixed>() {
            fixed.pose = Pose::new(shot.position, rotation);
        }
    }

    pub fn is_following(&self) -> bool {
        Some(self.director.take().camera) == self.follower
    }

    /// Whether the player turns the camera, and it is theirs alone, so that they aim through its middle.
    pub fn is_own_orbit(&self) -> bool {
        self.director.is_steered() && self.company.is_empty()
    }

    /// Notes that an object's camera may have come, changed or gone.
    pub fn note_settings(&mut self, id: ObjectId, has_camera: bool) {
        if has_camera || self.by_object.contains_key(&id) {
            self.stale.insert(Some(id));
        }
    }

    pub fn note_new_level(&mut self) {
        self.stale.insert(None);
    }

    pub fn note_vehicle(&mut self, vehicle: Option<ObjectId>) {
        if self.vehicle != vehicle {
            self.vehicle = vehicle;
            self.stale.insert(None);
        }
    }

    /// Has the cameras of this id set up again.
    pub fn note_tuning(&mut self, id: &str) {
        let named = self.mounted.iter().filter(|(_, mounted)| mounted.id == id);
        self.stale.extend(named.map(|(camera, mounted)| mounted.object.filter(|_| *camera != CameraId::MAIN)));
    }

    /// Takes in what has moved. A teleport of the subject is a cut.
    pub fn note_moves(&mut self, scene: &Scene) {
        for &id in &scene.moved {
            let users = self.parts.range((id, CameraId::MAIN)..).take_while(|(part, _)| *part == id);
            self.disturbed.extend(users.map(|(_, camera)| camera));
        }
        let blocks = |&id: &ObjectId| !scene.has::<Character>(id) && Some(id) != self.subject && scene.has::<Body>(id);
        self.has_scenery_moved |= scene.moved.len() > MOST_MOVES_CHECKED || scene.moved.iter().any(blocks);
        if self.subject.is_some_and(|subject| scene.teleported.contains(&subject)) {
            self.director.cut();
        }
    }

    /// The id of the live camera.
    pub fn live_id(&self) -> &str {
        let live = self.director.take().camera;
        let usual = if Some(live) == self.stage { "Conversation" } else { MAIN_CAMERA };
        self.mounted.get(&live).map_or(usual, |mounted| &mounted.id)
    }

    /// The camera of this name or id, as scripts give it.
    pub fn named(&mut self, scene: &Scene, name: &str) -> Result<CameraId, String> {
        rigging::mount_stale(self, scene);
        let by_name = scene.find_all(name).find_map(|id| self.by_object.get(&id).copied());
        by_name.or((fold(name) == fold(MAIN_CAMERA)).then_some(CameraId::MAIN)).ok_or_else(|| {
            let ids = || self.mounted.values().map(|mounted| &*mounted.id);
            unknown("camera", name, &suggestion(name, ids()).map_or(ids().take(12).collect(), |meant| vec![meant]))
        })
    }

    /// The first half of a step, which may move objects: decides which cameras there are, and whom they follow.
    pub fn prepare(&mut self, scene: &mut Scene, physics: &mut Physics, body: Option<ObjectId>) -> Option<Subject> {
        rigging::mount_stale(self, scene);
        let id = self.leader(scene, body).or(body);
        if self.subject != id {
            self.subject = id;
            self.director.change_subject();
            // The camera can only see through a body that has an id of its own.
            make_movable(scene, physics, id?);
            self.footprint = scene.blueprint(id?).and_then(|blueprint| blueprint.footprint());
        }
        let mut subject = self.describe(scene, id?);
        subject.body = body_id(scene, id?);
        let carry = ground::carry(scene, physics, id?);
        subject.carried_m = carry.offset;
        subject.turned_radians = carry.turn_radians;
        self.rescale(scene, subject.scale);
        // A cutscene's zone on a deck must have gone as far as the subject has.
        rigging::move_disturbed(self, scene);
        cutscenes::cue(self, scene, physics, &subject);
        Some(subject)
    }

    /// The second half: brings the picture up to date by `dt_s`, or with 0 by any cut that is due.
    pub fn update(
        &mut self,
        scene: &mut Scene,
        physics: &mut Physics,
        mut subject: Subject,
        gun_pitch_radians: f32,
        dt_s: f32,
    ) {
        rigging::move_disturbed(self, scene);
        chase::tilt(self, scene, gun_pitch_radians);
        targets::list(scene, self.subject, &mut self.targets);
        targets::add_players(scene, self.subject, &self.company, &mut self.targets);
        subject.has_company = !self.company.is_empty();
        subject.is_aiming &= !subject.has_company;
        let opponent = self.opponent.filter(|&id| scene.exists(id));
        opponent.inspect(|&id| targets::add_opponent(scene, id, &mut self.targets));
        self.director.lock_on(opponent.filter(|_| !subject.has_company).map(|id| id.order));
        self.director.settings.is_world_still = !std::mem::take(&mut self.has_scenery_moved);
        self.director.update(&physics.geometry(), subject, &self.targets, dt_s);
        cutscenes::roll_clips(self, scene, physics);
    }

    fn scale(&self) -> f32 {
        self.scale.unwrap_or(1.0)
    }

    /// Sets all the cameras up again if the subject's size has changed.
    fn rescale(&mut self, scene: &Scene, scale: f32) {
        if self.scale() != scale {
            self.scale = Some(scale);
            self.stale.extend(self.by_object.keys().copied().map(Some).chain([None]));
            rigging::mount_stale(self, scene);
        }
    }

    /// Turns on the attached camera of the highest priority, and among equals the newest, and returns its object. One
    /// whose priority is below zero waits, and one on another player is theirs.
    fn leader(&mut self, scene: &Scene, body: Option<ObjectId>) -> Option<ObjectId> {
        let owner = |id| scene.get::<Possessed>(id).map(|it| it.player);
        let is_for_us = |id| owner(id).is_none_or(|it| Some(it) == body.and_then(owner));
        let attached = || self.attached.iter().filter_map(|id| Some((*id, *self.by_object.get(id)?)));
        let ranked =
            attached().filter_map(|(id, camera)| Some((self.director.camera_mut(camera)?.settings.priority, id)));
        let leader = ranked
            .filter(|&(priority, id)| priority >= 0.0 && is_for_us(id))
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, id)| id);
        for (id, camera) in attached() {
            if Some(id) != leader {
                self.director.turn_off(camera);
            } else if !self.director.is_on(camera) {
                self.director.turn_on(camera);
            }
        }
        leader
    }

    fn describe(&self, scene: &Scene, id: ObjectId) -> Subject {
        if let Some(character) = scene.get::<Character>(id) {
            let mut subject = Subject::standing(character.mover.position(), character.height_m());
            subject.radius_m = character.settings.mover.radius_m;
            subject.is_aiming = character.aim.is_some();
            subject.open_side = character.movement.cover_state().and_then(|state| state.edge).unwrap_or_default();
            subject.way_ahead = character.movement.way_ahead(&character.mover, &character.settings.mover);
            return subject.scaled_to(character.settings.mover.height_m).facing(character.facing.direction());
        }
        chase::subject(scene, id).unwrap_or_else(|| {
            // About its middle, so that a rolling ball does not swing the camera.
            let (underside, size) = self.footprint.map_or((Vec3::ZERO, Vec3::ONE), |it| (it.underside, it.size));
            let middle = scene.pose(id).to_world(underside + Vec3::Y * size.y / 2.0);
            let mut subject = Subject::standing(middle - Vec3::Y * size.y / 2.0, size.y);
            subject.radius_m = size.min_element() / 2.0;
            subject.facing(scene.forward(id))
        })
    }
}

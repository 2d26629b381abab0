//! Drives one player's camera director from a level's objects.

mod chase;
pub mod cutscenes;
mod rigging;
pub mod targets;

use crate::actors::character::Character;
use crate::actors::ground;
use crate::actors::motion::make_movable;
use crate::assets::Footprint;
use crate::base::extensions::Extensions;
use crate::base::{ObjectId, unknown};
use crate::physics::{Body, Physics, body_id};
use crate::scene::Scene;
use aeolus_camera::{CameraId, Director, Subject, Target};
use aeolus_level::{MAIN_CAMERA, fold, suggestion};
use glam::Vec3;
use rigging::Mounted;
use std::collections::{BTreeMap, BTreeSet};

/// With more objects on the move than this, it is quicker to assume that one of them blocks the camera.
const MOST_MOVES_CHECKED: usize = 8;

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
}

impl Cameras {
    pub fn new(extensions: Extensions) -> Self {
        Self { extensions, ..Self::default() }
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
        self.mounted.get(&self.director.take().camera).map_or(MAIN_CAMERA, |mounted| &mounted.id)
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
        let id = self.leader().or(body);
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
        subject: Subject,
        gun_pitch_radians: f32,
        dt_s: f32,
    ) {
        rigging::move_disturbed(self, scene);
        chase::tilt(self, scene, gun_pitch_radians);
        targets::list(scene, self.subject, &mut self.targets);
        let opponent = self.opponent.filter(|&id| scene.exists(id));
        opponent.inspect(|&id| targets::add_opponent(scene, id, &mut self.targets));
        self.director.lock_on(opponent.map(|id| id.order));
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
    /// whose priority is below zero waits.
    fn leader(&mut self) -> Option<ObjectId> {
        let attached = || self.attached.iter().filter_map(|id| Some((*id, *self.by_object.get(id)?)));
        let ranked =
            attached().filter_map(|(id, camera)| Some((self.director.camera_mut(camera)?.settings.priority, id)));
        let leader =
            ranked.filter(|&(priority, _)| priority >= 0.0).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id);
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

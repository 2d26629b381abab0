//! Drives the camera director from a level's objects.

mod chase;
mod cutscenes;
mod rigging;
mod targets;

pub(crate) use cutscenes::ScriptedShot;

use crate::character::Character;
use crate::physics::Body;
use crate::world::World;
use crate::{CameraFrame, ObjectId, TICK_S};
use aeolus_camera::{CameraId, Director, Subject, Take};
use aeolus_core::RapierGeometry;
use aeolus_level::MAIN_CAMERA;
use glam::{Vec2, Vec3};
use rigging::Mounted;
use std::collections::{BTreeMap, BTreeSet};

pub(crate) struct Cameras {
    pub director: Director,
    /// What the player has chosen, which never changes play.
    pub shake_scale: f32,
    /// Whom the cameras follow.
    pub subject: Option<ObjectId>,
    /// The helicopter that the player is flying.
    vehicle: Option<ObjectId>,
    /// The middle of its underside, and its size.
    footprint: (Vec3, Vec3),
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
    cutscenes: cutscenes::Cutscenes,
    targets: targets::Targets,
}

impl Cameras {
    pub fn new() -> Self {
        Self {
            director: Director::default(),
            shake_scale: 1.0,
            subject: None,
            vehicle: None,
            footprint: Default::default(),
            mounted: BTreeMap::new(),
            by_object: BTreeMap::new(),
            parts: BTreeSet::new(),
            disturbed: BTreeSet::new(),
            stale: BTreeSet::new(),
            attached: Vec::new(),
            cutscenes: Default::default(),
            targets: Default::default(),
        }
    }

    /// Notes that an object has moved or gone.
    pub fn note_change(&mut self, id: ObjectId) {
        let users = self.parts.range((id, CameraId::MAIN)..).take_while(|part| part.0 == id);
        self.disturbed.extend(users.map(|part| part.1));
    }

    /// Notes that an object's camera may have come, changed or gone.
    pub fn note_settings(&mut self, id: ObjectId, has_camera: bool) {
        self.stale.extend((has_camera || self.by_object.contains_key(&id)).then_some(Some(id)));
    }

    pub fn note_new_level(&mut self) {
        self.stale.insert(None);
    }

    pub fn note_vehicle(&mut self, vehicle: Option<ObjectId>) {
        self.stale.extend((std::mem::replace(&mut self.vehicle, vehicle) != vehicle).then_some(None));
    }

    pub fn forget(&mut self, id: ObjectId) {
        self.note_change(id);
        self.note_settings(id, false);
        self.targets.forget(id);
    }

    /// Has the cameras of this id set up again.
    pub fn note_tuning(&mut self, id: &str) {
        let named = self.mounted.iter().filter(|it| it.1.id == id);
        self.stale.extend(named.map(|(camera, mounted)| mounted.object.filter(|_| *camera != CameraId::MAIN)));
    }

    /// The id of the live camera.
    pub fn live_id(&self) -> &str {
        self.mounted.get(&self.director.take().camera).map_or(MAIN_CAMERA, |mounted| &mounted.id)
    }
}

impl World {
    /// The camera of this name or id, as scripts give it.
    pub fn camera_named(&mut self, name: &str) -> Result<CameraId, String> {
        self.mount_cameras();
        let cameras = &self.cameras;
        let by_name = self.find_all(name).find_map(|id| cameras.by_object.get(&id).copied());
        by_name.or((aeolus_level::fold(name) == aeolus_level::fold(MAIN_CAMERA)).then_some(CameraId::MAIN)).ok_or_else(
            || {
                let known: Vec<&str> = cameras.mounted.values().map(|mounted| &*mounted.id).take(12).collect();
                let meant = aeolus_level::suggestion(name, cameras.mounted.values().map(|mounted| &*mounted.id));
                crate::input::unknown("camera", name, &meant.map_or(known, |meant| vec![meant]))
            },
        )
    }

    /// Follows the attached camera's object, of the highest priority and among equals the newest, or
    /// else the player. One whose priority is below zero waits.
    fn choose_subject(&mut self) {
        let cameras = &mut self.cameras;
        let mut priority =
            |id: &ObjectId| Some(cameras.director.camera_mut(*cameras.by_object.get(id)?)?.settings.priority);
        let ranked =
            cameras.attached.iter().filter_map(|id| Some((priority(id).filter(|&priority| priority >= 0.0)?, *id)));
        let leader = ranked.max_by(|a, b| a.0.total_cmp(&b.0)).map(|rank| rank.1);
        for (id, mounted) in cameras.attached.iter().filter_map(|id| Some((*id, cameras.by_object.get(id)?))) {
            if Some(id) != leader {
                cameras.director.turn_off(*mounted);
            } else if !cameras.director.is_on(*mounted) {
                cameras.director.turn_on(*mounted);
            }
        }
        let subject = leader.or(self.player);
        if std::mem::replace(&mut cameras.subject, subject) == subject {
            return;
        }
        cameras.director.change_subject();
        cameras.footprint = (Vec3::ZERO, Vec3::ONE);
        if let Some(id) = subject {
            // The camera can only see through a body that has an id of its own.
            self.make_movable(id);
            self.cameras.footprint = self.blueprint(id).and_then(|it| it.footprint()).unwrap_or(self.cameras.footprint);
        }
    }

    fn subject(&self) -> Option<Subject> {
        let id = self.cameras.subject?;
        let mut subject = match self.entities.get::<&Character>(id.entity) {
            Ok(character) => {
                let mut subject = Subject::standing(character.mover.position(), character.height_m());
                (subject.radius_m, subject.is_aiming) = (character.settings.mover.radius_m, character.aim.is_some());
                subject.open_side = character.movement.cover_state().and_then(|state| state.edge).unwrap_or_default();
                subject.facing(character.facing.direction())
            }
            Err(_) if let Some(helicopter) = self.helicopter_as_subject(id) => helicopter,
            Err(_) => {
                // About its middle, so that a rolling ball does not swing the camera.
                let (pose, (underside, size)) = (self.pose(id), self.cameras.footprint);
                let middle = pose.to_world(underside + Vec3::Y * size.y / 2.0);
                let mut subject = Subject::standing(middle - Vec3::Y * size.y / 2.0, size.y);
                subject.radius_m = size.min_element() / 2.0;
                subject.facing(pose.rotation * Vec3::Z)
            }
        };
        subject.body =
            self.entities.get::<&Body>(id.entity).ok().and_then(|body| body.handle).map(RapierGeometry::body_id);
        Some(subject)
    }

    /// Brings the picture up to date: by a tick, or between two ticks by any cut that is due.
    pub fn step_cameras(&mut self, is_tick: bool) {
        self.mount_cameras();
        self.choose_subject();
        let Some(subject) = self.subject() else { return };
        self.cue_cutscenes(&subject);
        self.move_cameras();
        self.tilt_chase();
        self.list_targets();
        let (cameras, dt_s) = (&mut self.cameras, if is_tick { TICK_S } else { 0.0 });
        cameras.director.update(&self.physics.geometry(), subject, &cameras.targets.list, dt_s);
        self.roll_cutscene_clips();
    }

    pub fn camera_frame(&self, fraction: f32, late_mouse: Vec2, previous: Option<&Take>) -> CameraFrame {
        let take = self.cameras.director.frame(
            &self.physics.geometry(),
            fraction,
            late_mouse * self.controls.mouse_scale,
            previous,
        );
        CameraFrame { id: self.cameras.live_id().to_owned(), subject: self.cameras.subject, take }
    }
}

//! Cutscenes: a keyframed camera that plays, or a script's list of shots.

use super::Cameras;
use crate::actors::keyframes::{self, Playback, Playing};
use crate::base::ObjectId;
use crate::physics::Physics;
use crate::scene::Scene;
use aeolus_camera::{CameraId, CutsceneShot, Subject};
use glam::Vec3;
use std::collections::BTreeSet;

/// How long a shot lasts that has neither a length nor keyframes.
const USUAL_SHOT_S: f32 = 3.0;

#[derive(Default, serde::Serialize)]
pub struct Cutscenes {
    /// Counts those that were started.
    number: u64,
    /// The last that was skipped.
    skipped: Option<u64>,
    /// The keyframed camera whose clip is the whole cutscene.
    lone: Option<ObjectId>,
    /// The camera of the shot that is being shown.
    #[serde(skip)]
    rolling: Option<CameraId>,
    /// The keyframed cameras that have played, and which their zones therefore start no more.
    played: BTreeSet<ObjectId>,
    /// The last that was a conversation's.
    #[serde(skip)]
    staged: Option<u64>,
}

impl Cutscenes {
    pub(super) fn for_a_newcomer(&self) -> Self {
        Self { played: self.played.clone(), ..Self::default() }
    }
}

/// One shot, as a script gives it.
pub struct ScriptedShot {
    pub camera: String,
    pub seconds: Option<f32>,
    pub blend_s: Option<f32>,
}

/// Returns the cutscene's number.
pub fn play(
    cameras: &mut Cameras,
    scene: &mut Scene,
    physics: &mut Physics,
    shots: &[ScriptedShot],
) -> Result<u64, String> {
    let mut resolved = Vec::new();
    for shot in shots {
        let camera = cameras.named(scene, &shot.camera)?;
        let clip_s = keyed_object(cameras, camera).and_then(|id| keyframes::rewind(scene, physics, id));
        let mut timed = CutsceneShot::new(camera, shot.seconds.or(clip_s).unwrap_or(USUAL_SHOT_S));
        timed.blend_s = shot.blend_s;
        resolved.push(timed);
    }
    start(cameras, scene, resolved, None);
    Ok(cameras.cutscenes.number)
}

fn start(cameras: &mut Cameras, scene: &mut Scene, shots: Vec<CutsceneShot>, lone: Option<ObjectId>) {
    let cutscenes = &mut cameras.cutscenes;
    cutscenes.number += 1;
    cutscenes.rolling = lone.and(shots.first()).map(|shot| shot.camera);
    if let Some(interrupted) = std::mem::replace(&mut cutscenes.lone, lone).filter(|&old| Some(old) != lone) {
        scene.take::<Playing>(interrupted);
    }
    cameras.director.play(shots);
}

/// Holds on a conversation's camera, until the director is given something else.
pub fn stage(cameras: &mut Cameras, camera: CameraId) {
    cameras.cutscenes.staged = Some(cameras.cutscenes.number);
    cameras.director.play([CutsceneShot::new(camera, f32::INFINITY)]);
}

pub fn is_staged(cameras: &Cameras) -> bool {
    cameras.cutscenes.staged == Some(cameras.cutscenes.number) && cameras.director.is_in_cutscene()
}

/// `None` while the cutscene of this number runs, and then whether the player skipped it.
pub fn ending(cameras: &Cameras, number: u64) -> Option<bool> {
    let has_ended = cameras.cutscenes.number != number || !cameras.director.is_in_cutscene() || is_staged(cameras);
    has_ended.then_some(cameras.cutscenes.skipped == Some(number))
}

pub fn skip(cameras: &mut Cameras) {
    if cameras.director.is_in_cutscene() {
        cameras.cutscenes.skipped = Some(cameras.cutscenes.number);
        cameras.director.skip();
    }
}

fn keyed_object(cameras: &Cameras, camera: CameraId) -> Option<ObjectId> {
    cameras.mounted.get(&camera).filter(|mounted| mounted.is_keyed)?.object
}

/// Starts the cutscene of a keyframed camera whose clip has started, or whose zone was entered,
/// and ends it with its clip.
pub fn cue(cameras: &mut Cameras, scene: &mut Scene, physics: &mut Physics, subject: &Subject) {
    let keyed = cameras.mounted.iter().filter(|(_, mounted)| mounted.is_keyed);
    for (camera, id) in keyed.filter_map(|(&camera, mounted)| Some((camera, mounted.object?))).collect::<Vec<_>>() {
        let Some(zones) = cameras.director.camera_mut(camera).map(|camera| &mut camera.zones) else { continue };
        let is_entered = zones.iter().any(|zone| zone.contains(subject, Vec3::Y));
        let has_played = cameras.cutscenes.played.contains(&id);
        if is_entered || has_played {
            zones.clear();
        }
        if is_entered && !has_played {
            _ = keyframes::play(scene, physics, id, Playback::ONCE);
        }
        if scene.has::<Playing>(id) && cameras.cutscenes.rolling != Some(camera) {
            cameras.cutscenes.played.insert(id);
            start(cameras, scene, vec![CutsceneShot::new(camera, f32::INFINITY)], Some(id));
        }
    }
    if cameras.cutscenes.lone.take_if(|id| !scene.has::<Playing>(*id)).is_some() {
        cameras.director.play([]);
    }
}

/// Plays a keyframed camera's clip during its shot, and no longer.
pub(super) fn roll_clips(cameras: &mut Cameras, scene: &mut Scene, physics: &mut Physics) {
    let take = cameras.director.take();
    let rolling = Some(take.camera).filter(|_| take.is_cutscene);
    if cameras.director.is_in_cutscene() != take.is_cutscene || rolling == cameras.cutscenes.rolling {
        return;
    }
    let ended = std::mem::replace(&mut cameras.cutscenes.rolling, rolling);
    if let Some(id) = ended.and_then(|camera| keyed_object(cameras, camera)) {
        scene.take::<Playing>(id);
    }
    if let Some(id) = rolling.and_then(|camera| keyed_object(cameras, camera)) {
        _ = keyframes::play(scene, physics, id, Playback::ONCE);
    }
}

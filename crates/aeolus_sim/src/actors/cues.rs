//! Starts and stops what is only seen or heard: emitters, wired lights, and the clips of skeletons.

use super::keyframes::{Playback, waits_to_be_started};
use crate::base::{ObjectId, TICKS_PER_SECOND};
use crate::scene::appearance::{Change, Cue};
use crate::scene::{Scene, lights};
use aeolus_level::{Kind, Motion, Object};

/// On what has been started or stopped before.
pub struct Cued {
    /// What it plays, and the tick on which that began.
    playing: Option<(Cue, u64)>,
    /// How often it has been started.
    count: u32,
}

/// How far a clip has got by the game's clock.
pub struct Progress {
    /// Tells one playing from the next.
    pub serial: u32,
    pub time_s: f64,
    pub seconds: f64,
    pub is_backward: bool,
    pub loops: bool,
}

fn takes_cues(object: &Object) -> bool {
    matches!(object.kind, Kind::Particle | Kind::Sound | Kind::Character)
        || object.rig.is_some()
        || object.has_shape_keys()
}

/// Starts what has never played, unless something else is to start it.
pub fn autoplay(scene: &mut Scene, id: ObjectId) {
    let Some(blueprint) = scene.blueprint(id).filter(|it| takes_cues(it) && !scene.has::<Cued>(id)) else { return };
    let properties = &blueprint.properties;
    let has_something_to_play = blueprint.kind != Kind::Character || properties.text("clip").is_some();
    if properties.flag("autoplay").unwrap_or(has_something_to_play && !waits_to_be_started(scene, id)) {
        cue(scene, id, Some(Playback { loops: properties.flag("loop") != Some(false), ..Playback::ONCE }));
    }
}

/// `None` stops it. Returns whether it is something that takes cues.
pub fn cue(scene: &mut Scene, id: ObjectId, playback: Option<Playback>) -> bool {
    let takes_it = scene.blueprint(id).is_some_and(|blueprint| takes_cues(&blueprint));
    if takes_it {
        let cue = playback.map(|it| Cue { clip: it.clip.map(str::to_owned), speed: it.speed as f32, loops: it.loops });
        let old = scene.take::<Cued>(id).unwrap_or(Cued { playing: None, count: 0 });
        let goes_on = old.playing.as_ref().is_some_and(|(old, _)| old.loops && Some(old) == cue.as_ref());
        let new = Cued { playing: cue.clone().map(|cue| (cue, scene.tick)), count: old.count.wrapping_add(1) };
        scene.insert(id, if goes_on { old } else { new });
        scene.changes.push(Change::Cued(id, cue));
    }
    lights::set_power(scene, id, playback.is_some_and(|it| it.speed >= 0.0)) || takes_it
}

/// Of its skeleton's clip, or of its blend shapes'. With no name, it is its usual one.
pub fn clip_seconds(scene: &Scene, id: ObjectId, clip: Option<&str>) -> Option<f32> {
    let blueprint = scene.blueprint(id)?;
    let clip = clip.or(blueprint.properties.text("clip"));
    let Some((rig, _)) = blueprint.skeleton(scene.level()) else {
        let mut keys = blueprint.parts.iter().flat_map(|part| &*part.shape_keys);
        return Some(keys.find(|keys| clip.is_none_or(|clip| keys.is_of(clip)))?.seconds);
    };
    let usual = || rig.clip_for(Motion::Idle, &blueprint.properties).or(Some(0));
    Some(rig.clips.get(clip.map_or_else(usual, |clip| rig.clip(clip))?)?.seconds)
}

pub fn progress(scene: &Scene, id: ObjectId) -> Option<Progress> {
    let cued = scene.get::<Cued>(id)?;
    let (cue, start) = cued.playing.as_ref()?;
    let seconds = f64::from(clip_seconds(scene, id, cue.clip.as_deref())?);
    let passed_s = scene.tick.saturating_sub(*start) as f64 * f64::from(cue.speed.abs()) / f64::from(TICKS_PER_SECOND);
    let passed_s = if cue.loops { passed_s % seconds.max(1e-3) } else { passed_s.min(seconds) };
    let time_s = if cue.speed < 0.0 { seconds - passed_s } else { passed_s };
    Some(Progress { serial: cued.count, time_s, seconds, is_backward: cue.speed < 0.0, loops: cue.loops })
}

/// A message with the fix, if the object has a skeleton that lacks this clip, and no keyframes of that name.
pub fn missing_clip(scene: &Scene, id: ObjectId, clip: &str) -> Option<String> {
    let blueprint = scene.blueprint(id).filter(|blueprint| blueprint.clip(clip).is_none())?;
    let rig = blueprint.skeleton(scene.level()).map(|(rig, _)| rig);
    let fault = rig.or_else(|| (blueprint.kind == Kind::Character).then(Default::default))?.missing_clip(clip)?;
    Some(format!("`{}` {fault}", blueprint.name))
}

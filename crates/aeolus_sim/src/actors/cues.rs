//! Starts and stops what is only seen or heard: emitters, wired lights, and the clips of skeletons.

use super::keyframes::{Playback, waits_to_be_started};
use crate::base::ObjectId;
use crate::scene::appearance::{Change, Cue};
use crate::scene::{Scene, lights};
use aeolus_level::{Kind, Object};

/// On what has been started or stopped before.
pub struct Cued;

fn takes_cues(object: &Object) -> bool {
    matches!(object.kind, Kind::Particle | Kind::Sound | Kind::Character) || object.rig.is_some()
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
        scene.insert(id, Cued);
        scene.changes.push(Change::Cued(id, cue));
    }
    lights::set_power(scene, id, playback.is_some_and(|it| it.speed >= 0.0)) || takes_it
}

/// A message with the fix, if the object has a skeleton that lacks this clip, and no keyframes of that name.
pub fn missing_clip(scene: &Scene, id: ObjectId, clip: &str) -> Option<String> {
    let blueprint = scene.blueprint(id).filter(|blueprint| blueprint.clip(clip).is_none())?;
    let rig = blueprint.skeleton(scene.level()).map(|(rig, _)| rig);
    let fault = rig.or_else(|| (blueprint.kind == Kind::Character).then(Default::default))?.missing_clip(clip)?;
    Some(format!("`{}` {fault}", blueprint.name))
}

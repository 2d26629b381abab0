//! Plays an object's keyframes. It glides, so its collision moves and its riders are carried.

use super::cues::{Cued, Progress, cue};
use super::{motion, moves_itself, stretching};
use crate::base::{ObjectId, TICKS_PER_SECOND};
use crate::physics::Physics;
use crate::scene::Scene;
use crate::scene::transforms::Travel;
use aeolus_level::{Component, Kind, MAIN_CAMERA, Object, suggestion};

/// A loop whose ends are further apart than this jumps back, instead of sweeping the way between.
const LONGEST_SEAM_M: f32 = 0.05;

/// On what is part-way through a clip, and not stopped.
pub struct Playing;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Animator {
    pub clip: usize,
    time_s: f64,
    /// Negative plays backward.
    speed: f64,
    loops: bool,
}

/// How a clip is to be played.
#[derive(Clone, Copy)]
pub struct Playback<'a> {
    pub clip: Option<&'a str>,
    pub speed: f64,
    pub loops: bool,
}

impl Playback<'_> {
    pub const ONCE: Self = Self { clip: None, speed: 1.0, loops: false };
}

/// Whether a trigger's `play` or a wire names it, or something that it hangs from.
pub fn waits_to_be_started(scene: &Scene, id: ObjectId) -> bool {
    let is_named = |object: &Object| {
        object.properties.flag("wired") == Some(true) || scene.triggered.iter().any(|name| object.answers_to(name))
    };
    scene.ancestors(id).chain([id]).filter_map(|id| scene.blueprint(id)).any(|member| is_named(&member))
}

/// Starts the clip of an object that has never played one, unless something else is to start it.
pub fn equip(scene: &mut Scene, physics: &mut Physics, id: ObjectId) {
    let Some(blueprint) = scene.blueprint(id).filter(|blueprint| !blueprint.clips.is_empty()) else { return };
    let lineage: Vec<_> = scene.ancestors(id).chain([id]).filter_map(|id| scene.blueprint(id)).collect();
    let inherited = |name| lineage.iter().rev().find_map(|member| member.properties.flag(name));
    // A camera's keyframes are a cutscene, which waits to be started and plays once.
    let loops = inherited("loop").unwrap_or(blueprint.kind != Kind::Camera || blueprint.is(Kind::Camera, MAIN_CAMERA));
    let starts = !waits_to_be_started(scene, id) && (loops || blueprint.kind != Kind::Camera);
    if !scene.has::<Animator>(id) && inherited("autoplay").unwrap_or(starts) {
        let clip = blueprint.properties.text("clip").filter(|&clip| blueprint.clip(clip).is_some());
        start_clip(scene, physics, id, Playback { clip, speed: 1.0, loops });
    }
}

/// Plays a clip on an object and on whatever hangs from it.
pub fn play(scene: &mut Scene, physics: &mut Physics, id: ObjectId, playback: Playback) -> Result<(), String> {
    let family = scene.family(id);
    let mut has_started = false;
    for &member in &family {
        let (is_moved, has_shapes) = (
            start_clip(scene, physics, member, playback),
            scene.blueprint(member).is_some_and(|it| it.has_shape_keys()),
        );
        has_started |= is_moved | ((!is_moved || has_shapes) && cue(scene, member, Some(playback)));
    }
    if has_started {
        return Ok(());
    }
    let blueprints: Vec<_> = family.iter().filter_map(|&member| scene.blueprint(member)).collect();
    let known: Vec<&str> = blueprints.iter().flat_map(|blueprint| &blueprint.clips).map(|clip| &*clip.name).collect();
    let name = scene.name(id);
    let (Some(clip), Some(first)) = (playback.clip, known.first()) else {
        return Err(format!("`{name}` has no keyframes; animate it in the editor, and export with animation on"));
    };
    let meant = suggestion(clip, known.clone()).unwrap_or(first);
    Err(format!("`{name}` has no clip `{clip}`; did you mean `{meant}`?"))
}

/// Of the keyframes that it plays, or that have played to their end.
pub fn progress(scene: &Scene, id: ObjectId) -> Option<Progress> {
    let Animator { clip, time_s, speed, loops } = *scene.get::<Animator>(id)?;
    let (seconds, is_backward) = (f64::from(scene.blueprint(id)?.clips.get(clip)?.seconds), speed < 0.0);
    let is_stopped = !scene.has::<Playing>(id) && time_s != if is_backward { 0.0 } else { seconds };
    (!is_stopped).then_some(Progress {
        serial: 2 * clip as u32 + u32::from(is_backward),
        time_s,
        seconds,
        is_backward,
        loops,
    })
}

/// Leaves an object and whatever hangs from it where they are.
pub fn stop(scene: &mut Scene, id: ObjectId) {
    for member in scene.family(id) {
        scene.take::<Playing>(member);
        cue(scene, member, None);
    }
}

/// Puts a camera at the start of its clip, and returns the clip's length.
pub fn rewind(scene: &mut Scene, physics: &mut Physics, id: ObjectId) -> Option<f32> {
    start_clip(scene, physics, id, Playback::ONCE);
    scene.take::<Playing>(id);
    Some(scene.blueprint(id)?.clips.get(scene.get::<Animator>(id)?.clip)?.seconds)
}

/// A clip that is part-way through goes on from there, so that a door can turn back.
fn start_clip(scene: &mut Scene, physics: &mut Physics, id: ObjectId, playback: Playback) -> bool {
    let Playback { clip, speed, loops } = playback;
    let Some(blueprint) = scene.blueprint(id).filter(|blueprint| !blueprint.clips.is_empty()) else { return false };
    let own = || blueprint.properties.text("clip").and_then(|name| blueprint.clip(name)).or(Some(0));
    let Some(clip) = clip.map_or_else(own, |name| blueprint.clip(name)) else { return false };
    let length_s = f64::from(blueprint.clips[clip].seconds);
    let (first_s, last_s) = if speed < 0.0 { (length_s, 0.0) } else { (0.0, length_s) };
    let reached_s = scene.get::<Animator>(id).filter(|old| old.clip == clip).map(|old| old.time_s);
    let reached_s = reached_s.filter(|&time_s| time_s != last_s && blueprint.kind != Kind::Camera);
    begin(scene, physics, id, Animator { clip, time_s: reached_s.unwrap_or(first_s), speed, loops });
    true
}

fn begin(scene: &mut Scene, physics: &mut Physics, id: ObjectId, animator: Animator) {
    motion::make_movable(scene, physics, id);
    show_time(scene, physics, id, animator, Travel::Jump);
    scene.insert(id, animator);
    scene.insert(id, Playing);
}

/// Goes on from a checkpoint, as far into the clip of that name as it was into its `(name, seconds)` then.
pub fn resume(scene: &mut Scene, physics: &mut Physics, id: ObjectId, saved: Animator, clip: Option<&(String, f32)>) {
    let Some(blueprint) = scene.blueprint(id) else { return };
    let is_named = |index: &usize| clip.is_none_or(|(name, _)| *name == blueprint.clips[*index].name);
    let same_index = Some(saved.clip).filter(|&index| index < blueprint.clips.len());
    let named = same_index.into_iter().chain(0..blueprint.clips.len()).find(is_named);
    let Some(index) = named.or(same_index) else { return };
    let stretch = clip.map(|(_, seconds)| f64::from(blueprint.clips[index].seconds) / f64::from(*seconds));
    let time_s = saved.time_s * stretch.filter(|stretch| stretch.is_finite()).unwrap_or(1.0);
    begin(scene, physics, id, Animator { clip: index, time_s, ..saved });
}

/// What a trigger's `play` does: each named object plays once, unless it has played before.
pub fn play_from_trigger(scene: &mut Scene, physics: &mut Physics, trigger: ObjectId) {
    let Some(settings) = scene.settings(trigger, Component::Trigger) else { return };
    let names = settings.text("play").unwrap_or("").split(',');
    for id in names.flat_map(|name| scene.find_all(name)).collect::<Vec<_>>() {
        if !scene.family(id).iter().any(|&member| scene.has::<Animator>(member) || scene.has::<Cued>(member)) {
            let loops = scene.blueprint(id).is_some_and(|blueprint| blueprint.properties.flag("loop") == Some(true));
            _ = play(scene, physics, id, Playback { loops, ..Playback::ONCE });
        }
    }
}

pub fn step_all(scene: &mut Scene, physics: &mut Physics) {
    for id in scene.all::<Playing>() {
        let Some(blueprint) = scene.blueprint(id) else { continue };
        let Some(animator) = scene.get_mut::<Animator>(id) else { continue };
        let Some(clip) = blueprint.clips.get(animator.clip) else { continue };
        let length_s = f64::from(clip.seconds);
        let unbounded_s = animator.time_s + animator.speed / f64::from(TICKS_PER_SECOND);
        let has_ended = !(0.0..=length_s).contains(&unbounded_s);
        let wraps = has_ended && animator.loops;
        animator.time_s = if wraps { unbounded_s.rem_euclid(length_s) } else { unbounded_s.clamp(0.0, length_s) };
        let place_at = |time_s| clip.pose_at(blueprint.transform, time_s).position;
        let jumps_back = wraps && place_at(0.0).distance(place_at(clip.seconds)) > LONGEST_SEAM_M;
        let animator = *animator;
        if has_ended && !wraps {
            scene.take::<Playing>(id);
        }
        show_time(scene, physics, id, animator, if jumps_back { Travel::Jump } else { Travel::Glide });
    }
}

/// Takes back this tick's time, but not its move.
pub fn step_back(scene: &mut Scene, id: ObjectId) {
    let length_s = |animator: &Animator| Some(f64::from(scene.blueprint(id)?.clips.get(animator.clip)?.seconds));
    let Some(length_s) = scene.get::<Animator>(id).and_then(|animator| length_s(&animator)) else { return };
    let is_stepped = scene.has::<Playing>(id);
    let Some(animator) = scene.get_mut::<Animator>(id) else { return };
    let has_just_ended = animator.time_s == if animator.speed < 0.0 { 0.0 } else { length_s };
    if is_stepped || has_just_ended {
        animator.time_s = (animator.time_s - animator.speed / f64::from(TICKS_PER_SECOND)).clamp(0.0, length_s);
        scene.insert(id, Playing);
    }
}

fn show_time(scene: &mut Scene, physics: &mut Physics, id: ObjectId, animator: Animator, travel: Travel) {
    let Some(blueprint) = scene.blueprint(id).filter(|_| !moves_itself(scene, id)) else { return };
    let (clip, time_s) = (&blueprint.clips[animator.clip], animator.time_s as f32);
    let pose = stretching::stretched(scene, id, scene.frame_of(id).then(clip.pose_at(blueprint.transform, time_s)));
    let is_there = pose.position.distance(scene.pose(id).position) < 1e-3;
    motion::put(scene, physics, id, pose, if is_there { Travel::Glide } else { travel });
    stretching::set(scene, physics, id, clip.scale_at(time_s), !scene.has::<Playing>(id));
}

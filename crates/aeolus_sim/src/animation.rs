//! Plays an object's keyframes. It glides, so its collision moves and its riders are carried.

use crate::cues::Cued;
use crate::poses::Travel;
use crate::world::World;
use crate::{ObjectId, TICKS_PER_SECOND};
use aeolus_level::{Kind, MAIN_CAMERA, suggestion};

/// A loop whose ends are further apart than this jumps back, instead of sweeping the way between.
const LONGEST_SEAM_M: f32 = 0.05;

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Animator {
    pub clip: usize,
    time_s: f64,
    /// Negative plays backward.
    speed: f64,
    loops: bool,
}

/// How a clip is to be played.
#[derive(Clone, Copy)]
pub(crate) struct Playback<'a> {
    pub clip: Option<&'a str>,
    pub speed: f64,
    pub loops: bool,
}

impl Playback<'_> {
    pub const ONCE: Self = Self { clip: None, speed: 1.0, loops: false };
}

impl World {
    /// Whether a trigger's `play` or a wire names it.
    pub fn is_started_by_another(&self, object: &aeolus_level::Object) -> bool {
        object.properties.flag("wired") == Some(true)
            || self.population.triggered.iter().any(|name| object.answers_to(name))
    }

    /// Starts the clip of an object that has never played one, unless something else is to start it.
    pub fn equip_animator(&mut self, id: ObjectId) {
        let Some(blueprint) = self.blueprint(id).filter(|blueprint| !blueprint.clips.is_empty()) else { return };
        let family: Vec<_> = self.ancestors(id).chain([id]).filter_map(|id| self.blueprint(id)).collect();
        let waits_for_trigger = family.iter().any(|member| self.is_started_by_another(member));
        let nearest = |name| family.iter().rev().find_map(|member| member.properties.flag(name));
        // A camera's keyframes are a cutscene, which waits to be started and plays once.
        let loops =
            nearest("loop").unwrap_or(blueprint.kind != Kind::Camera || blueprint.is(Kind::Camera, MAIN_CAMERA));
        let starts = !waits_for_trigger && (loops || blueprint.kind != Kind::Camera);
        if !self.has::<Animator>(id) && nearest("autoplay").unwrap_or(starts) {
            let clip = blueprint.properties.text("clip").filter(|&clip| blueprint.clip(clip).is_some());
            self.start_clip(id, Playback { clip, speed: 1.0, loops });
        }
    }

    /// Plays a clip on an object and on whatever hangs from it.
    pub fn play(&mut self, id: ObjectId, playback: Playback) -> Result<(), String> {
        let family = self.family(id);
        if family
            .iter()
            .fold(false, |any, &member| (self.start_clip(member, playback) || self.cue(member, Some(playback))) | any)
        {
            return Ok(());
        }
        let blueprints: Vec<_> = family.iter().filter_map(|&member| self.blueprint(member)).collect();
        let known: Vec<&str> =
            blueprints.iter().flat_map(|blueprint| &blueprint.clips).map(|clip| &*clip.name).collect();
        Err(match playback.clip.filter(|_| !known.is_empty()) {
            Some(clip) => format!(
                "`{}` has no clip `{clip}`; did you mean `{}`?",
                self.name(id),
                suggestion(clip, known.clone()).unwrap_or(known[0])
            ),
            None => {
                format!("`{}` has no keyframes; animate it in the editor, and export with animation on", self.name(id))
            }
        })
    }

    /// Leaves an object and whatever hangs from it where they are.
    pub fn stop(&mut self, id: ObjectId) {
        for member in self.family(id) {
            self.animated.remove(&member);
            self.cue(member, None);
        }
    }

    /// Puts a camera at the start of its clip, and returns the clip's length.
    pub fn rewind(&mut self, id: ObjectId) -> Option<f32> {
        self.start_clip(id, Playback::ONCE);
        self.animated.remove(&id);
        Some(self.blueprint(id)?.clips.get(self.entities.get::<&Animator>(id.entity).ok()?.clip)?.seconds)
    }

    pub fn is_playing(&self, id: ObjectId) -> bool {
        self.family(id).iter().any(|member| self.animated.contains(member))
    }

    fn family(&self, id: ObjectId) -> Vec<ObjectId> {
        std::iter::once(id).chain(self.children(id).into_iter().flat_map(|child| self.family(child))).collect()
    }

    /// A clip that is part-way through goes on from there, so that a door can turn back.
    fn start_clip(&mut self, id: ObjectId, Playback { clip, speed, loops }: Playback) -> bool {
        let Some(blueprint) = self.blueprint(id).filter(|blueprint| !blueprint.clips.is_empty()) else { return false };
        let own = || blueprint.properties.text("clip").and_then(|name| blueprint.clip(name)).or(Some(0));
        let Some(clip) = clip.map_or_else(own, |name| blueprint.clip(name)) else { return false };
        let length_s = f64::from(blueprint.clips[clip].seconds);
        let (first_s, last_s) = if speed < 0.0 { (length_s, 0.0) } else { (0.0, length_s) };
        let reached_s =
            self.entities.get::<&Animator>(id.entity).ok().filter(|old| old.clip == clip).map(|old| old.time_s);
        let reached_s = reached_s.filter(|&time_s| time_s != last_s && blueprint.kind != Kind::Camera);
        let animator = Animator { clip, time_s: reached_s.unwrap_or(first_s), speed, loops };
        self.make_movable(id);
        self.show_time(id, &animator, Travel::Jump);
        self.insert(id, (animator,));
        self.animated.insert(id);
        true
    }

    /// Goes on from a checkpoint, as far into the clip of that name as it was into its `(name, seconds)` then.
    pub fn resume_keyframes(&mut self, id: ObjectId, saved: &Animator, clip: Option<&(String, f32)>, is_playing: bool) {
        let Some(blueprint) = self.blueprint(id) else { return };
        let is_named = |index: &usize| clip.is_none_or(|(name, _)| *name == blueprint.clips[*index].name);
        let same_index = Some(saved.clip).filter(|&index| index < blueprint.clips.len());
        let named = same_index.into_iter().chain(0..blueprint.clips.len()).find(is_named);
        let Some(index) = named.or(same_index) else { return };
        let stretch = clip.map(|(_, seconds)| f64::from(blueprint.clips[index].seconds) / f64::from(*seconds));
        let time_s = saved.time_s * stretch.filter(|stretch| stretch.is_finite()).unwrap_or(1.0);
        let animator = Animator { clip: index, time_s, ..*saved };
        self.make_movable(id);
        self.show_time(id, &animator, Travel::Jump);
        self.insert(id, (animator,));
        _ = if is_playing { self.animated.insert(id) } else { self.animated.remove(&id) };
    }

    /// What a trigger's `play` does: each named object plays once, unless it has played before.
    pub fn play_from_trigger(&mut self, trigger: ObjectId) {
        let Some(settings) = self.settings(trigger, aeolus_level::Component::Trigger) else { return };
        let named: Vec<ObjectId> =
            settings.text("play").unwrap_or("").split(',').flat_map(|name| self.find_all(name)).collect();
        for id in named {
            if !self.family(id).iter().any(|&member| self.has::<Animator>(member) || self.has::<Cued>(member)) {
                let loops = self.blueprint(id).is_some_and(|blueprint| blueprint.properties.flag("loop") == Some(true));
                _ = self.play(id, Playback { clip: None, speed: 1.0, loops });
            }
        }
    }

    pub fn step_animations(&mut self) {
        for id in self.animated.iter().copied().collect::<Vec<_>>() {
            let Some(blueprint) = self.blueprint(id) else { continue };
            let Ok(animator) = self.entities.query_one_mut::<&mut Animator>(id.entity) else { continue };
            let Some(clip) = blueprint.clips.get(animator.clip) else { continue };
            let (length_s, unbounded_s) =
                (f64::from(clip.seconds), animator.time_s + animator.speed / f64::from(TICKS_PER_SECOND));
            let has_ended = !(0.0..=length_s).contains(&unbounded_s);
            animator.time_s = if animator.loops && has_ended {
                unbounded_s.rem_euclid(length_s)
            } else {
                unbounded_s.clamp(0.0, length_s)
            };
            let seam_m = || {
                clip.pose_at(blueprint.transform, 0.0)
                    .position
                    .distance(clip.pose_at(blueprint.transform, clip.seconds).position)
            };
            let travel =
                if has_ended && animator.loops && seam_m() > LONGEST_SEAM_M { Travel::Jump } else { Travel::Glide };
            let animator = animator.clone();
            if has_ended && !animator.loops {
                self.animated.remove(&id);
            }
            self.show_time(id, &animator, travel);
        }
    }

    fn show_time(&mut self, id: ObjectId, animator: &Animator, travel: Travel) {
        let Some(blueprint) = self.blueprint(id).filter(|_| !self.moves_itself(id)) else { return };
        let at_rest = blueprint.clips[animator.clip].pose_at(blueprint.transform, animator.time_s as f32);
        let pose = self.frame_of(id).then(at_rest);
        self.put(id, pose, if pose.position.distance(self.pose(id).position) < 1e-3 { Travel::Glide } else { travel });
    }
}

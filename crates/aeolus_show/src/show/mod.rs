//! Keeps track of the game's objects, and runs all that shows them.

mod figures;
mod mounts;
mod ongoing;
mod reactions;
mod surroundings;
mod water;

use crate::actors::{Actor, Actors};
use crate::effects::Effects;
use crate::emitters::{Emitter, Emitters};
use crate::lighting::{Atmospheres, Lamps};
use crate::shapes::Shapes;
use crate::sight::{Obstacles, Outline};
use crate::sound::{Mixer, Speakers};
use crate::source::{Key, Source};
use crate::surfaces::Surfaces;
use crate::view::{View, distance_m};
use aeolus_core::Pose;
use aeolus_level::{Level, Light, Preferences, Problem, SoundGroup};
use aeolus_sim::{Blueprint, Change, Cue, Event, Frame, Look, ObjectId, PlayerId, Sim, TICKS_PER_SECOND};
use glam::Vec3;
use std::collections::BTreeMap;
use std::sync::Arc;

const FLASH_S: f64 = 0.14;

/// One of the game's objects, as it was last seen.
struct TrackedObject {
    name: String,
    blueprint: Blueprint,
    pose: Pose,
    look: Look,
    /// Of its last shot, in its own axes.
    muzzle: Pose,
}

/// All that is seen and heard of one running game, beyond its meshes.
pub struct Show {
    level: Arc<Level>,
    objects: BTreeMap<ObjectId, TrackedObject>,
    ids: BTreeMap<String, ObjectId>,
    views: Vec<View>,
    actors: Actors,
    mounts: BTreeMap<ObjectId, mounts::Mounted>,
    /// Of the objects that have any.
    shapes: BTreeMap<ObjectId, Shapes>,
    effects: Effects,
    sources: BTreeMap<Key, Source>,
    emitters: Emitters,
    surfaces: Surfaces,
    /// Of the objects that have one, on or off.
    lights: BTreeMap<ObjectId, Light>,
    lamps: Lamps,
    atmospheres: Atmospheres,
    figures: Vec<(ObjectId, Outline)>,
    obstacles: Obstacles,
    mixer: Mixer,
    music: Option<String>,
    /// The code of the one whose recordings come first.
    language: String,
    /// When each object was last damaged.
    flashes: BTreeMap<ObjectId, f64>,
    /// When each of the sounds of a hit last played.
    hit_sounds_s: BTreeMap<&'static str, f64>,
    last_blast: Option<(Vec3, f64)>,
    /// The game time of the last frame, of the start of the last tick, and of the level's start.
    now_s: f64,
    event_s: f64,
    level_start_s: f64,
    changes: Vec<Change>,
}

impl Show {
    /// `changes` are from [`Sim::take_changes`]. With no `speakers` it is silent, and always has subtitles.
    pub fn new(sim: &Sim, changes: Vec<Change>, speakers: Option<Speakers>) -> Self {
        let now_s = sim.ticks() as f64 / f64::from(TICKS_PER_SECOND);
        let mut show = Self {
            level: sim.level(),
            objects: BTreeMap::new(),
            ids: BTreeMap::new(),
            views: sim.views().filter(|view| !view.is_bot()).map(|view| View::new(view.player())).collect(),
            actors: Actors::default(),
            mounts: BTreeMap::new(),
            shapes: BTreeMap::new(),
            effects: Effects::default(),
            sources: BTreeMap::new(),
            emitters: Emitters::default(),
            surfaces: Surfaces::default(),
            lights: BTreeMap::new(),
            lamps: Lamps::default(),
            atmospheres: Atmospheres::default(),
            figures: Vec::new(),
            obstacles: Obstacles::default(),
            mixer: Mixer::new(speakers),
            music: sim.level().music.clone(),
            language: String::new(),
            flashes: BTreeMap::new(),
            hit_sounds_s: BTreeMap::new(),
            last_blast: None,
            now_s,
            event_s: now_s,
            level_start_s: now_s,
            changes: Vec::new(),
        };
        show.apply_tick(sim, changes, &[]);
        show
    }

    /// Call it after each tick, with that tick's changes and events. It passes the changes on through
    /// [`take_changes`](Self::take_changes).
    pub fn apply_tick(&mut self, sim: &Sim, changes: Vec<Change>, mut events: &[Event]) {
        self.event_s = (sim.ticks().saturating_sub(1) as f64 / f64::from(TICKS_PER_SECOND)).max(self.now_s);
        let level = sim.level();
        if !Arc::ptr_eq(&level, &self.level) {
            self.music = if level.music == self.level.music { self.music.take() } else { level.music.clone() };
            self.level = level;
            self.effects = Effects::default();
            self.sources.values_mut().for_each(|source| source.media = None);
            self.mixer.note_reload();
            self.lamps.start_afresh();
        }
        self.views.iter_mut().for_each(|view| view.feel(sim, events));
        if let Some(start) = events.iter().rposition(|event| matches!(event, Event::Level { .. } | Event::Restore)) {
            events = &events[start..];
            self.clear();
        }
        // The events may name what came, and what went, in the same tick.
        let (gone, rest): (Vec<_>, _) = changes.into_iter().partition(|it| matches!(it, Change::Removed(_)));
        rest.into_iter().for_each(|change| self.apply(change, sim));
        events.iter().for_each(|event| self.react(event));
        let gone: Vec<_> =
            gone.iter().filter_map(|it| if let &Change::Removed(id) = it { Some(id) } else { None }).collect();
        let corpses: Vec<ObjectId> = gone.iter().copied().filter(|&id| self.actors.linger(id)).collect();
        for id in gone.into_iter().filter(|id| !corpses.contains(id)) {
            match self.mounts.get_mut(&id).filter(|mounted| corpses.contains(&mounted.mount.on)) {
                Some(mounted) => mounted.is_gone = true,
                None => self.forget(id),
            }
        }
    }

    /// For a session that has put a new game in place of its old one. `changes` are the new one's first.
    pub fn start_over(&mut self, sim: &Sim, changes: Vec<Change>) {
        self.objects.keys().copied().collect::<Vec<_>>().into_iter().for_each(|id| self.forget(id));
        self.flashes.clear();
        self.hit_sounds_s.clear();
        self.last_blast = None;
        self.now_s = sim.ticks() as f64 / f64::from(TICKS_PER_SECOND);
        self.apply_tick(sim, changes, &[Event::Restore]);
    }

    fn clear(&mut self) {
        self.actors.corpses(true).into_iter().for_each(|id| self.forget(id));
        self.sources.clear();
        self.emitters.clear();
        self.mixer.clear();
        self.lamps.start_afresh();
        self.views.iter_mut().for_each(View::start_afresh);
        self.music.clone_from(&self.level.music);
        self.level_start_s = self.event_s;
    }

    fn apply(&mut self, change: Change, sim: &Sim) {
        self.track_surroundings(&change);
        match &change {
            &Change::Spawned { id, ref blueprint, pose } => {
                let (name, blueprint) = (sim.name(id), blueprint.clone());
                self.actors.enter(id, &blueprint, &self.level);
                if let Some(known) = self.sources.get_mut(&Key::Object(id)) {
                    *known = Source::of(id, &blueprint, known.start_s).unwrap_or(known.clone());
                }
                self.ids.insert(name.clone(), id);
                self.mounts.remove(&id);
                self.objects.insert(
                    id,
                    TrackedObject { name, blueprint, pose, look: Look::default(), muzzle: Pose::default() },
                );
                self.load_shapes(id);
            }
            Change::Restyled(id, look) if let Some(tracked) = self.objects.get_mut(id) => tracked.look = *look,
            &Change::Mounted(id, mount) => self.mount(id, mount, sim.pose(id).unwrap_or(self.pose_of(id))),
            Change::Gestured(id, gesture) => return self.gesture(*id, gesture),
            Change::Cued(id, cue) => return self.cue(*id, cue.clone()),
            _ => {}
        }
        self.changes.push(change);
    }

    fn cue(&mut self, id: ObjectId, cue: Option<Cue>) {
        let source = self.objects.get(&id).and_then(|tracked| Source::of(id, &tracked.blueprint, self.event_s));
        match (source, cue) {
            (None, cue) if let Some(actor) = self.actors.all.get_mut(&id) => actor.cue(cue),
            (None, cue) if let Some(shapes) = self.shapes.get_mut(&id) => shapes.cue(cue, self.event_s),
            (None, _) => {}
            (Some(_), None) => _ = self.sources.remove(&Key::Object(id)),
            (Some(source), Some(cue)) if cue.loops => _ = self.sources.entry(Key::Object(id)).or_insert(source),
            (Some(source), Some(_)) => self.play_once(&source, true),
        }
    }

    fn forget(&mut self, id: ObjectId) {
        if let Some(tracked) = self.objects.remove(&id).filter(|tracked| self.ids.get(&tracked.name) == Some(&id)) {
            self.ids.remove(&tracked.name);
        }
        self.mounts.remove(&id);
        self.shapes.remove(&id);
        self.track_surroundings(&Change::Removed(id));
        self.changes.push(Change::Removed(id));
        if self.actors.remove(id) {
            let left = self.mounts.iter().filter(|(_, it)| it.is_gone && it.mount.on == id).map(|(&other, _)| other);
            left.collect::<Vec<_>>().into_iter().for_each(|other| self.forget(other));
        }
    }

    /// Call it before each picture, with the frame of each player who is at this screen, `fraction` of the way through the
    /// last tick.
    pub fn advance(&mut self, sim: &Sim, frames: &[&Frame], fraction: f32) {
        // Objects and shots are the same in every frame.
        let Some(frame) = frames.first() else { return };
        let now_s = ((sim.ticks() as f64 - 1.0 + f64::from(fraction)) / f64::from(TICKS_PER_SECOND)).max(self.now_s);
        let dt_s = (now_s - std::mem::replace(&mut self.now_s, now_s)) as f32;
        self.match_views(frames);
        self.views.iter_mut().zip(frames).for_each(|(view, frame)| view.advance(frame, dt_s));
        for object in &frame.objects {
            if let Some(tracked) = self.objects.get_mut(&object.id) {
                tracked.pose = object.pose;
            }
        }
        self.advance_figures(sim, frames, fraction, dt_s);
        self.actors.corpses(false).into_iter().for_each(|id| self.forget(id));
        self.sources.retain(|_, source| source.follows.is_none_or(|id| self.objects.contains_key(&id)));
        self.flashes.retain(|_, hit_s| now_s < *hit_s + FLASH_S);

        let ongoing = self.ongoing(sim, frames, dt_s);
        let (objects, actors) = (&self.objects, &self.actors.all);
        let pose_of = |key: &Key| match key {
            Key::Object(id) => Some(objects.get(id)?.pose),
            Key::Muzzle(id) => {
                let held = actors.get(id).and_then(Actor::muzzle_pose);
                held.or_else(|| objects.get(id).map(|tracked| tracked.pose.then(tracked.muzzle)))
            }
            _ => None,
        };
        let listeners: Vec<_> = self.views.iter().map(|view| view.listener).collect();
        self.emitters.advance(ongoing.wanted, pose_of, |point| distance_m(&self.views, point), now_s);
        let place_of = |key: &Key| Some(pose_of(key)?.position);
        sim.query(|walls| self.mixer.advance(&self.level, ongoing.loops, place_of, (&listeners, walls), now_s));
        self.advance_surroundings(sim, frames, dt_s);
        self.mixer.set_reverb(self.views.iter().map(|view| view.air.reverb).fold(0.0, f32::max));
    }

    fn match_views(&mut self, frames: &[&Frame]) {
        for (index, frame) in frames.iter().enumerate() {
            let known = self.views.iter().skip(index).position(|view| view.player == frame.viewer);
            match known {
                Some(offset) => self.views.swap(index, index + offset),
                None => self.views.insert(index, View::new(frame.viewer)),
            }
        }
        self.views.truncate(frames.len());
    }

    fn pose_of(&self, id: ObjectId) -> Pose {
        self.objects.get(&id).map(|tracked| tracked.pose).unwrap_or_default()
    }

    /// The sim's changes. One who died is removed only once their body has lain a while.
    pub fn take_changes(&mut self) -> Vec<Change> {
        std::mem::take(&mut self.changes)
    }

    /// What was found wrong with sound files since this was last asked.
    pub fn take_problems(&mut self) -> Vec<Problem> {
        self.mixer.take_problems()
    }

    /// The game time of the last frame.
    pub fn time_s(&self) -> f64 {
        self.now_s
    }

    /// How a character, or an object with a skeleton, is drawn.
    pub fn actor(&self, id: ObjectId) -> Option<&Actor> {
        self.actors.all.get(&id)
    }

    /// The end of the barrel that a character is seen to hold.
    pub fn muzzle(&self, id: ObjectId) -> Option<Vec3> {
        self.actor(id)?.muzzle()
    }

    /// The particle systems that have particles alive, or to come.
    pub fn emitters(&self) -> impl Iterator<Item = &Emitter> {
        self.emitters.all(self.now_s)
    }

    /// The objects that were just damaged, each with how brightly it flashes, up to 1.
    pub fn flashes(&self) -> impl Iterator<Item = (ObjectId, f32)> {
        self.flashes.iter().map(|(&id, hit_s)| (id, (1.0 - (self.now_s - hit_s) / FLASH_S).min(1.0) as f32))
    }

    /// What one player alone sees and feels, if there is such a player.
    pub fn view(&self, player: PlayerId) -> Option<&View> {
        self.views.iter().find(|view| view.player == player)
    }

    /// Ends the jolts that a player's gamepad has yet to play.
    pub fn stop_rumble(&mut self, player: PlayerId) {
        if let Some(view) = self.views.iter_mut().find(|view| view.player == player) {
            view.rumble.stop();
        }
    }

    /// What is being said.
    pub fn subtitles(&self) -> Vec<&str> {
        self.mixer.subtitles()
    }

    /// How many sounds are playing.
    pub fn voice_count(&self) -> usize {
        self.mixer.voice_count()
    }

    /// Takes the player's volumes, and whether they want subtitles.
    pub fn set_preferences(&mut self, preferences: &Preferences) {
        self.mixer.preferences = preferences.clone();
    }

    /// Has it play the recordings of this language, where there are any.
    pub fn set_language(&mut self, code: &str) {
        code.clone_into(&mut self.language);
    }

    /// Holds the game's sounds, or lets them go on.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.mixer.set_paused(is_paused);
    }

    /// Plays a sound of the menus, at the volume of `group`.
    pub fn click(&mut self, name: &str, group: SoundGroup) {
        self.mixer.click(&self.level, name, group);
    }

    /// Call it on every frame, with whether the title's music should play.
    pub fn play_theme(&mut self, is_on: bool) {
        self.mixer.play_theme(&self.level, self.level.theme.music.as_deref().filter(|_| is_on));
    }
}

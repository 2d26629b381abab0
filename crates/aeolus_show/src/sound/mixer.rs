//! Decides what is heard. It keeps time with no speakers too, since subtitles go by it.

use super::bank::{Bank, Found};
use super::occlusion::muffle;
use super::speakers::Speakers;
use super::voice::{Heard, Listener, Request, Voice, carried, decibels, hear, over, volume_of};
use crate::source::Key;
use aeolus_core::Geometry;
use aeolus_level::{Level, Preferences, Problem, SoundGroup};
use glam::Vec3;
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

/// Past this many the quietest are dropped, speech and music last. A loop comes back when there is room.
const MOST_VOICES: usize = 48;
/// Past this many that wait their turn, the oldest is never said.
const MOST_LINES: usize = 8;
const MOST_SUBTITLES: usize = 2;
const FAINTEST_GAIN: f32 = 0.002;
/// Of the music's gain, under speech.
const DUCKED_SHARE: f32 = 0.4;
const PAUSE_FADE_S: f32 = 0.03;

pub(crate) struct Mixer {
    speakers: Option<Speakers>,
    bank: Bank,
    voices: Vec<Voice>,
    /// The menus' music.
    theme: Option<Voice>,
    lines: VecDeque<Request>,
    is_paused: bool,
    random: fastrand::Rng,
    pub preferences: Preferences,
}

impl Mixer {
    pub fn new(speakers: Option<Speakers>) -> Self {
        Self {
            speakers,
            bank: Bank::default(),
            voices: Vec::new(),
            theme: None,
            lines: VecDeque::new(),
            is_paused: false,
            random: fastrand::Rng::with_seed(0),
            preferences: Preferences::default(),
        }
    }

    fn voice(&mut self, request: Request, loops: bool, start_s: f64) -> Voice {
        let file = self.random.choice(&request.sound.files).cloned();
        let detune = 1.0 + request.sound.vary * (2.0 * self.random.f32() - 1.0);
        Voice {
            request,
            loops,
            file,
            detune,
            data: None,
            handle: None,
            start_s,
            heard: Heard::default(),
            muffle: 0.0,
            muffler: None,
        }
    }

    /// It starts at the next `advance`.
    pub fn play(&mut self, request: Request, now_s: f64) {
        if self.voices.len() < 64 * MOST_VOICES {
            let voice = self.voice(request, false, now_s);
            self.voices.push(voice);
        }
    }

    /// Plays it once no other line is being said.
    pub fn say(&mut self, request: Request) {
        self.lines.push_back(Request { key: Some(Key::Line), ..request });
        self.lines.drain(..self.lines.len().saturating_sub(MOST_LINES));
    }

    /// Ends the line that is being said, and forgets those that wait.
    pub fn hush(&mut self) {
        self.lines.clear();
        self.voices.extract_if(.., |voice| voice.request.key == Some(Key::Line)).for_each(|mut voice| voice.fade_out());
    }

    /// `loops` are all that should be going, each with its key.
    pub fn advance(
        &mut self,
        level: &Level,
        loops: Vec<Request>,
        place_of: impl Fn(&Key) -> Option<Vec3>,
        (listeners, walls): (&[Listener], &dyn Geometry),
        now_s: f64,
    ) {
        let audible = loops.into_iter().filter(|request| hear(listeners, request).gain > FAINTEST_GAIN);
        let mut wanted: BTreeMap<Key, Request> = audible.filter_map(|it| Some((it.key.clone()?, it))).collect();
        self.voices.retain_mut(|voice| match voice.request.key.as_ref() {
            Some(key) if voice.loops => {
                let is_same = wanted.get(key).is_some_and(|it| it.sound.files == voice.request.sound.files);
                is_same.then(|| wanted.remove(key)).flatten().map(|request| voice.request = request).is_some()
            }
            key => {
                let unfollowed = voice.request.position.map(|position| carried(listeners, position));
                voice.request.position = key.and_then(&place_of).or(unfollowed);
                (voice.data.is_none() && voice.file.is_some()) || now_s < voice.end_s()
            }
        });
        let is_speaking = self.voices.iter().any(|voice| voice.request.key == Some(Key::Line));
        let line = self.lines.pop_front_if(|_| !is_speaking);
        for (request, loops) in wanted.into_values().map(|it| (it, true)).chain(line.map(|it| (it, false))) {
            let voice = self.voice(request, loops, now_s);
            self.voices.push(voice);
        }
        for voice in &mut self.voices {
            voice.heard = hear(listeners, &voice.request);
        }
        let importance = |voice: &Voice| {
            let left = if voice.loops || voice.data.is_none() {
                1.0
            } else {
                1.0 - (now_s - voice.start_s) / voice.length_s().max(0.01)
            };
            voice.heard.gain * left.max(0.0) as f32
                + if voice.request.sound.group == SoundGroup::Effects { 0.0 } else { 1e3 }
        };
        self.voices.retain(|voice| voice.heard.gain > FAINTEST_GAIN || voice.handle.is_some());
        self.voices.sort_by(|a, b| importance(b).total_cmp(&importance(a)));
        self.voices.drain(MOST_VOICES.min(self.voices.len())..).for_each(|mut voice| voice.fade_out());
        for voice in self.voices.iter_mut().filter(|voice| voice.is_placed() && self.speakers.is_some()) {
            let by_walls = voice.request.position.map_or(0.0, |position| muffle(walls, listeners, position));
            voice.muffle = by_walls.max(f32::from(listeners.iter().all(|it| it.is_under_water)));
        }
        self.sound_all(level, now_s);
    }

    pub fn set_reverb(&mut self, amount: f32) {
        if let Some(speakers) = &mut self.speakers {
            speakers.set_reverb(amount);
        }
    }

    fn sound_all(&mut self, level: &Level, now_s: f64) {
        let is_spoken = self.voices.iter().any(|it| it.request.sound.group == SoundGroup::Speech && it.data.is_some());
        for voice in &mut self.voices {
            fetch(&mut self.bank, level, voice, now_s);
            let group = voice.request.sound.group;
            let duck = if is_spoken && group == SoundGroup::Music { DUCKED_SHARE } else { 1.0 };
            // Loops of one recording would otherwise ring as one.
            let offset =
                if voice.request.position.is_some() && group == SoundGroup::Effects { self.random.f32() } else { 0.0 };
            if let Some(speakers) = &mut self.speakers {
                let track = if voice.is_placed() { &mut speakers.placed } else { &mut speakers.game };
                voice.sound(track, volume_of(group, &self.preferences) * duck, offset);
            }
        }
        self.bank.tidy(|file| self.voices.iter().chain(&self.theme).any(|voice| voice.file.as_deref() == Some(file)));
    }

    pub fn set_paused(&mut self, is_paused: bool) {
        if let Some(speakers) = self.speakers.as_mut().filter(|_| is_paused != self.is_paused) {
            if is_paused { speakers.game.pause(over(PAUSE_FADE_S)) } else { speakers.game.resume(over(PAUSE_FADE_S)) }
        }
        self.is_paused = is_paused;
    }

    /// Plays a sound that a pause does not stop, at the volume of `group`.
    pub fn click(&mut self, level: &Level, name: &str, group: SoundGroup) {
        let Some((speakers, sound)) = self.speakers.as_mut().zip(level.sound(name).ok()) else { return };
        if let Some(Found::Ready(data)) = sound.files.first().map(|file| self.bank.get(level, file)) {
            _ = speakers.menus.play(data.volume(decibels(sound.volume * volume_of(group, &self.preferences))));
        }
    }

    /// Keeps this music going in the menus.
    pub fn play_theme(&mut self, level: &Level, name: Option<&str>) {
        let sound = name.and_then(|name| level.sound(name).ok()).filter(|_| self.speakers.is_some());
        if self.theme.as_ref().map(|voice| &voice.request.sound.files) != sound.as_ref().map(|sound| &sound.files) {
            self.theme = sound.map(|sound| self.voice(Request::new(sound, None), true, 0.0));
        }
        if let Some((voice, speakers)) = self.theme.as_mut().zip(self.speakers.as_mut()) {
            fetch(&mut self.bank, level, voice, 0.0);
            voice.heard.gain = voice.request.sound.volume;
            voice.sound(&mut speakers.menus, volume_of(SoundGroup::Music, &self.preferences), 0.0);
        }
    }

    /// They are always on where a line cannot be heard.
    pub fn subtitles(&self) -> Vec<&str> {
        let is_silent = !self.speakers.as_ref().is_some_and(Speakers::is_connected);
        let is_shown = |voice: &&Voice| self.preferences.subtitles || is_silent || voice.handle.is_none();
        self.voices
            .iter()
            .filter(is_shown)
            .filter_map(|it| it.request.sound.subtitle.as_deref())
            .take(MOST_SUBTITLES)
            .collect()
    }

    pub fn voice_count(&self) -> usize {
        self.voices.len()
    }

    pub fn note_reload(&mut self) {
        self.bank.note_reload();
    }

    /// Ends all but the loops, which end when they are no longer asked for.
    pub fn clear(&mut self) {
        self.lines.clear();
        self.voices.extract_if(.., |voice| !voice.loops).for_each(|mut voice| voice.fade_out());
    }

    pub fn take_problems(&mut self) -> Vec<Problem> {
        std::mem::take(&mut self.bank.problems)
    }
}

/// Gives a voice its recording once that is decoded, and a loop the new one after its file is saved.
fn fetch(bank: &mut Bank, level: &Level, voice: &mut Voice, now_s: f64) {
    let Some(file) = voice.file.as_deref().filter(|_| voice.loops || voice.data.is_none()) else { return };
    match bank.get(level, file) {
        Found::Ready(data) if voice.data.as_ref().is_none_or(|known| !Arc::ptr_eq(&known.frames, &data.frames)) => {
            voice.fade_out();
            voice.data = Some(data);
            voice.start_s = now_s;
        }
        Found::Broken if !voice.loops => voice.file = None,
        _ => {}
    }
}

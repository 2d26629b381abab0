//! One playing of one sound, and how it reaches the listener.

use crate::source::Key;
use aeolus_level::{Preferences, Sound, SoundGroup};
use glam::Vec3;
use kira::effect::filter::{FilterBuilder, FilterHandle};
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::track::{TrackBuilder, TrackHandle};
use kira::{Decibels, Mix, Panning, PlaybackRate, Tween};
use std::sync::Arc;
use std::time::Duration;

/// A sound is at full volume within this distance, or this share of its range if that is further.
const NEAR_M: f32 = 4.0;
const NEAR_SHARE: f32 = 0.04;
/// Never wholly in one ear.
const WIDEST_PAN: f32 = 0.85;
const BEHIND_SHARE: f32 = 0.75;
const GLIDE_S: f32 = 0.05;
/// Behind a wall, a sound keeps this much of what is under this pitch.
const MUFFLED_GAIN: f32 = 0.5;
const MUFFLED_HZ: f64 = 700.0;
const OPEN_HZ: f64 = 12_000.0;
const MUFFLING_S: f32 = 0.12;
const MUSIC_FADE_S: f32 = 1.0;
const READING_CHARS_PER_S: f64 = 15.0;

/// A sound that is asked for.
#[derive(Clone)]
pub(crate) struct Request {
    pub sound: Arc<Sound>,
    /// With none, it is heard everywhere.
    pub position: Option<Vec3>,
    /// What a loop is known by, or what a single playing follows.
    pub key: Option<Key>,
    pub volume: f32,
    pub pitch: f32,
}

impl Request {
    pub fn new(sound: Arc<Sound>, position: Option<Vec3>) -> Self {
        Self { sound, position, key: None, volume: 1.0, pitch: 1.0 }
    }
}

/// Direction is heard from the camera, and distance from the player if they are nearer.
#[derive(Clone, Copy, Default)]
pub(crate) struct Listener {
    pub eye: Vec3,
    pub forward: Vec3,
    pub right: Vec3,
    pub head: Vec3,
    /// How far their ground has moved since the last frame.
    pub carried_m: Vec3,
    pub is_under_water: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Heard {
    pub gain: f32,
    /// From -1 on the left to 1.
    pub pan: f32,
}

/// As the listener to whom it is loudest hears it.
pub fn hear(listeners: &[Listener], request: &Request) -> Heard {
    listeners.iter().map(|listener| listener.hear(request)).max_by(|a, b| a.gain.total_cmp(&b.gain)).unwrap_or_default()
}

/// Where a sound that follows nothing is now. It goes along with the nearest listener's ground, or a shot on a train
/// would be left behind as it rang.
pub fn carried(listeners: &[Listener], position: Vec3) -> Vec3 {
    let nearest = listeners.iter().min_by(|a, b| a.head.distance(position).total_cmp(&b.head.distance(position)));
    position + nearest.map_or(Vec3::ZERO, |listener| listener.carried_m)
}

impl Listener {
    fn hear(&self, request: &Request) -> Heard {
        let (volume, range_m) = (request.volume * request.sound.volume, request.sound.range_m);
        let Some(position) = request.position.filter(|_| range_m > 0.0) else {
            return Heard { gain: volume, pan: 0.0 };
        };
        let distance_m = position.distance(self.eye).min(position.distance(self.head));
        let near_m = NEAR_M.max(NEAR_SHARE * range_m);
        let reach = near_m / distance_m.max(near_m) * (1.0 - (distance_m / range_m).powi(2)).max(0.0);
        let way = (position - self.eye) / position.distance(self.eye).max(1.0);
        let shade = 1.0 + (1.0 - BEHIND_SHARE) * way.dot(self.forward).min(0.0);
        Heard { gain: volume * reach * shade, pan: way.dot(self.right) * WIDEST_PAN }
    }
}

/// The ear's loudness goes about as the square root of the gain.
pub fn volume_of(group: SoundGroup, preferences: &Preferences) -> f32 {
    let own = match group {
        SoundGroup::Music => preferences.music_volume,
        SoundGroup::Speech => preferences.speech_volume,
        _ => preferences.effects_volume,
    };
    (own * preferences.volume).powi(2)
}

pub fn decibels(gain: f32) -> Decibels {
    Decibels((20.0 * gain.log10()).max(Decibels::SILENCE.0))
}

pub fn over(seconds: f32) -> Tween {
    Tween { duration: Duration::from_secs_f32(seconds), ..Tween::default() }
}

pub struct Voice {
    pub request: Request,
    pub loops: bool,
    pub file: Option<String>,
    /// This playing's own share of the pitch.
    pub detune: f32,
    /// Once it is decoded.
    pub data: Option<StaticSoundData>,
    pub handle: Option<StaticSoundHandle>,
    pub start_s: f64,
    /// As of the last look, before the player's own volumes.
    pub heard: Heard,
    /// From 0 in the open to 1 behind a wall.
    pub muffle: f32,
    /// Its own track, with the filter that muffles it, if it is somewhere in the level.
    pub muffler: Option<(TrackHandle, FilterHandle)>,
}

impl Voice {
    /// Whether it comes from somewhere, and is not heard everywhere.
    pub fn is_placed(&self) -> bool {
        self.request.position.is_some() && self.request.sound.range_m > 0.0
    }

    fn rate(&self) -> f64 {
        f64::from(self.request.sound.pitch * self.request.pitch * self.detune).max(0.01)
    }

    pub fn length_s(&self) -> f64 {
        self.data.as_ref().map_or(0.0, |data| data.duration().as_secs_f64() / self.rate())
    }

    /// A subtitle stays until it can have been read.
    pub fn end_s(&self) -> f64 {
        let reading_s =
            self.request.sound.subtitle.as_ref().map(|it| 1.0 + it.chars().count() as f64 / READING_CHARS_PER_S);
        self.start_s + self.length_s().max(reading_s.unwrap_or(0.0))
    }

    fn fade_s(&self) -> f32 {
        if self.request.sound.group == SoundGroup::Music && self.loops { MUSIC_FADE_S } else { GLIDE_S }
    }

    /// Starts it or steers it. A loop that starts is `offset` of the way through.
    pub fn sound(&mut self, track: &mut TrackHandle, scale: f32, offset: f32) {
        let volume = decibels(self.heard.gain * scale * MUFFLED_GAIN.powf(self.muffle));
        let cutoff_hz = OPEN_HZ * (MUFFLED_HZ / OPEN_HZ).powf(self.muffle.into());
        // In the open the filter is left out, or it would dull the highest sounds.
        let mix = Mix(f32::from(self.muffle > 0.0));
        if let Some((_, filter)) = &mut self.muffler {
            filter.set_cutoff(cutoff_hz, over(MUFFLING_S));
            filter.set_mix(mix, over(MUFFLING_S));
        } else if self.is_placed() && self.data.is_some() {
            let mut own = TrackBuilder::new().sound_capacity(4).sub_track_capacity(1).persist_until_sounds_finish(true);
            let filter = own.add_effect(FilterBuilder::new().cutoff(cutoff_hz).mix(mix));
            self.muffler = track.add_sub_track(own).ok().map(|own| (own, filter));
        }
        let (pan, rate) = (Panning(self.heard.pan), PlaybackRate(self.rate()));
        let is_music = self.request.sound.group == SoundGroup::Music;
        if let Some(handle) = &mut self.handle {
            handle.set_volume(volume, over(if is_music { 0.2 } else { GLIDE_S }));
            handle.set_panning(pan, over(GLIDE_S));
            handle.set_playback_rate(rate, over(GLIDE_S));
        } else if let Some(data) = &self.data {
            let data = data.volume(volume).panning(pan).playback_rate(rate);
            let start_s = data.duration().as_secs_f64() * f64::from(offset);
            let looped = || data.loop_region(..).start_position(start_s).fade_in_tween(over(self.fade_s() / 2.0));
            let data = if self.loops { looped() } else { data.clone() };
            self.handle = self.muffler.as_mut().map_or(track, |(own, _)| own).play(data).ok();
        }
    }

    pub fn fade_out(&mut self) {
        if let Some(mut handle) = self.handle.take() {
            handle.stop(over(self.fade_s()));
        }
    }
}

impl Drop for Voice {
    fn drop(&mut self) {
        if self.loops {
            self.fade_out();
        }
    }
}

//! The particle systems that are playing, within their caps, and what each has to emit.

use crate::effects::Effect;
use crate::source::Key;
use aeolus_core::Pose;
use aeolus_level::{Light, LightKind, ParticleSystem};
use glam::Vec3;
use std::collections::BTreeMap;
use std::sync::Arc;

/// Past these, those that are smallest on the screen are dropped.
const MOST_EMITTERS: usize = 256;
const MOST_BURSTS: usize = 64;
/// At a scale of 1.
const FURTHEST_M: f32 = 600.0;
/// A burst's light fades over this share of its life.
const FLASH_SHARE: f32 = 0.6;
const FLAMES_FLICKER: f32 = 0.2;

/// One particle system, playing in one place.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Emitter {
    /// Tells it from every other.
    pub id: u64,
    /// What it emits.
    pub system: Arc<ParticleSystem>,
    /// Where it is, and which way it points.
    pub pose: Pose,
    /// Of every length.
    pub scale: f32,
    start_position: Vec3,
    start_s: f64,
    stop_s: f64,
    /// Of its burst, if that repeats.
    period_s: Option<f64>,
}

/// How far a renderer has got with one [`Emitter`].
#[derive(Clone, Copy, Debug, Default)]
pub struct EmitCursor(Option<(Vec3, f64)>);

/// Particles that are due. They were born in the past, so any frame rate shows the same.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Batch {
    /// How many are spread evenly from `from` to `to`, each of which is a place and a time.
    pub steady: u32,
    /// The earliest.
    pub from: (Vec3, f64),
    /// The latest.
    pub to: (Vec3, f64),
    /// How many more were born at once, at `burst_s`.
    pub burst: u32,
    /// When that was.
    pub burst_s: f64,
}

impl Emitter {
    /// The most particles that it has alive at once.
    pub fn capacity(&self) -> u32 {
        let (system, life_s) = (&self.system, self.system.life_s);
        let bursts = self.period_s.map_or(1.0, |period_s| (life_s / period_s as f32).floor() + 1.0);
        // The dead are cleared away a frame or two late.
        let count = system.rate_per_s * (life_s + 0.3) + system.burst as f32 * bursts;
        (count.ceil() as u32).min(ParticleSystem::MOST_PARTICLES)
    }

    fn last_burst_s(&self, now_s: f64) -> f64 {
        let passed_s = (now_s.min(self.stop_s) - self.start_s).max(0.0);
        self.start_s + self.period_s.map_or(0.0, |period_s| (passed_s / period_s).floor() * period_s)
    }

    /// What has been born since `cursor`, and is still alive. It moves the cursor on.
    pub fn emit(&self, cursor: &mut EmitCursor, now_s: f64) -> Batch {
        let (last_position, last_s) = cursor.0.unwrap_or((self.start_position, self.start_s));
        let oldest_s = now_s - f64::from(self.system.life_s);
        let to_s = now_s.min(self.stop_s).max(last_s);
        let from_s = oldest_s.clamp(last_s, to_s);
        let passed = if to_s > last_s { (from_s - last_s) / (to_s - last_s) } else { 1.0 };
        let born_by = |time_s: f64| ((time_s - self.start_s) * f64::from(self.system.rate_per_s)).ceil();
        let burst_s = self.last_burst_s(now_s);
        let is_new = burst_s > oldest_s && (cursor.0.is_none() || burst_s > last_s);
        cursor.0 = Some((self.pose.position, to_s));
        Batch {
            steady: (born_by(to_s) - born_by(from_s)) as u32,
            from: (last_position.lerp(self.pose.position, passed as f32), from_s),
            to: (self.pose.position, to_s),
            burst: if is_new { self.system.burst } else { 0 },
            burst_s,
        }
    }

    /// Where its light is, what that is, and whether it is a flash.
    pub(crate) fn light(&self, now_s: f64) -> Option<(Vec3, Light, bool)> {
        let system = Some(&self.system).filter(|system| system.light > 0.0)?;
        let is_steady = system.rate_per_s > 0.0;
        let share = if is_steady {
            f32::from(now_s <= self.stop_s)
        } else {
            (1.0 - (now_s - self.last_burst_s(now_s)) as f32 / (FLASH_SHARE * system.life_s)).clamp(0.0, 1.0)
        };
        let position = self.pose.to_world(system.direction * self.scale * (system.radius_m + 0.3));
        let color = system.color[0].lerp(system.color[1], 0.3);
        let mut light = Light::new(LightKind::Point, color, system.light * share * self.scale * self.scale);
        light.flicker = if is_steady { FLAMES_FLICKER } else { 0.0 };
        Some((position, light, !is_steady || self.stop_s.is_finite()))
    }
}

/// What should be emitting just now.
pub(crate) struct EmitterRequest {
    pub key: Key,
    pub effect: Effect,
    pub pose: Pose,
    pub scale: f32,
    /// When it began, which may be long before it came near enough to show.
    pub start_s: f64,
}

struct Playing {
    effect: Effect,
    layers: Vec<Emitter>,
    /// What a burst follows.
    follows: Option<Key>,
}

impl Playing {
    fn remoteness(&self, distance_m: impl Fn(Vec3) -> f32) -> f32 {
        distance_m(self.layers[0].pose.position) / self.layers[0].scale
    }

    fn put(&mut self, pose: Pose) {
        self.layers.iter_mut().for_each(|layer| layer.pose = pose);
    }
}

#[derive(Default)]
pub(crate) struct Emitters {
    emitting: BTreeMap<Key, Playing>,
    /// Bursts, and what has stopped emitting.
    fading: Vec<Playing>,
    last_id: u64,
}

impl Emitters {
    fn start(&mut self, effect: Effect, (pose, scale): (Pose, f32), [start_s, stop_s]: [f64; 2]) -> Playing {
        let first = &effect.0[0];
        let layers = effect.0.iter().enumerate().map(|(index, system)| {
            self.last_id += 1;
            let scale = scale.max(1e-3) * first.scale * if index == 0 { 1.0 } else { system.scale };
            let period_s = stop_s.is_infinite().then_some(f64::from(first.period_s));
            let (id, start_position) = (self.last_id, pose.position);
            Emitter { id, system: system.clone(), pose, scale, start_position, start_s, stop_s, period_s }
        });
        Playing { layers: layers.collect(), effect, follows: None }
    }

    /// Plays an effect once. What has a rate emits for `seconds`.
    pub fn burst(&mut self, effect: Effect, placing: (Pose, f32), [now_s, seconds]: [f64; 2], follows: Option<Key>) {
        let stop_s = now_s + if effect.0.iter().any(|layer| layer.rate_per_s > 0.0) { seconds } else { 0.0 };
        let playing = self.start(effect, placing, [now_s, stop_s]);
        self.fading.push(Playing { follows, ..playing });
        if self.fading.len() > 16 * MOST_BURSTS {
            self.fading.drain(..8 * MOST_BURSTS);
        }
    }

    /// `distance_m` is from the nearest camera.
    pub fn advance(
        &mut self,
        mut wanted: Vec<EmitterRequest>,
        pose_of: impl Fn(&Key) -> Option<Pose>,
        distance_m: impl Fn(Vec3) -> f32,
        now_s: f64,
    ) {
        // What is playing has the edge, so that two alike do not take turns.
        let remoteness = |it: &EmitterRequest| {
            distance_m(it.pose.position) / it.scale * if self.emitting.contains_key(&it.key) { 0.8 } else { 1.0 }
        };
        wanted.retain(|request| remoteness(request) < FURTHEST_M);
        if wanted.len() > MOST_EMITTERS {
            wanted.sort_by_cached_key(|request| remoteness(request).to_bits());
            wanted.truncate(MOST_EMITTERS);
        }
        let mut unwanted = std::mem::take(&mut self.emitting);
        for EmitterRequest { key, effect, pose, scale, start_s } in wanted {
            let is_same = |known: &Playing| Arc::ptr_eq(&known.effect.0, &effect.0);
            let known = unwanted.get(&key).is_some_and(is_same).then(|| unwanted.remove(&key)).flatten();
            let mut playing = known.unwrap_or_else(|| self.start(effect, (pose, scale), [start_s, f64::INFINITY]));
            playing.put(pose);
            self.emitting.insert(key, playing);
        }
        for mut playing in unwanted.into_values() {
            playing.layers.iter_mut().for_each(|layer| layer.stop_s = now_s);
            self.fading.push(playing);
        }
        self.fading.retain(|playing| now_s < playing.layers[0].stop_s + playing.effect.life_s());
        for playing in &mut self.fading {
            if let Some(pose) = playing.follows.as_ref().and_then(&pose_of) {
                playing.put(pose);
            }
        }
        if self.fading.len() > MOST_BURSTS {
            let left = |it: &Playing| (1.0 - (now_s - it.layers[0].stop_s).max(0.0) / it.effect.life_s()) as f32;
            let size_m = |it: &Playing| it.effect.0[0].size_m[1].max(0.1);
            self.fading.sort_by_cached_key(|it| (it.remoteness(&distance_m) / left(it) / size_m(it)).to_bits());
            self.fading.truncate(MOST_BURSTS);
        }
    }

    pub fn all(&self, now_s: f64) -> impl Iterator<Item = &Emitter> {
        let layers = self.emitting.values().chain(&self.fading).flat_map(|playing| &playing.layers);
        layers.filter(move |layer| now_s < layer.stop_s + f64::from(layer.system.life_s))
    }

    pub fn clear(&mut self) {
        *self = Self { last_id: self.last_id, ..Self::default() };
    }
}

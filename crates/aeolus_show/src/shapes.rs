//! The weights of an object's blend shapes, from its clips and from scripts.

use aeolus_level::{BlendShape, Level, Part, ShapeKeys};
use aeolus_sim::Cue;
use std::collections::BTreeMap;

/// A clip that shows.
#[derive(Clone, Copy)]
pub(crate) struct Playing<'a> {
    pub clip: &'a str,
    pub time_s: f32,
    /// How far it covers those before it.
    pub share: f32,
    /// Whether a shape that it has no keys for goes back to rest.
    pub is_whole: bool,
}

#[derive(Default)]
pub(crate) struct Shapes {
    /// For each mesh, for each of its shapes.
    pub weights: Vec<Vec<f32>>,
    /// What scripts have set, by the names that they gave.
    set: BTreeMap<String, f32>,
    /// Which mesh and which shape each of those is.
    found: Vec<([usize; 2], String)>,
    /// For an object with no skeleton, with the game time at which it began, and at which it was stopped.
    cue: Option<(Cue, f64, Option<f64>)>,
}

fn shapes_of<'a>(part: &Part, level: &'a Level) -> &'a [BlendShape] {
    &level.meshes[part.mesh].shapes
}

impl Shapes {
    /// Takes up new meshes. Returns whether they have any shapes.
    pub fn load(&mut self, parts: &[Part], level: &Level) -> bool {
        self.weights =
            parts.iter().map(|part| shapes_of(part, level).iter().map(|it| it.rest_weight).collect()).collect();
        self.found.clear();
        self.set.clone().into_iter().for_each(|(name, _)| self.find(&name, parts, level));
        self.weights.iter().any(|weights| !weights.is_empty())
    }

    fn find(&mut self, name: &str, parts: &[Part], level: &Level) {
        for (mesh, part) in parts.iter().enumerate() {
            let named = shapes_of(part, level).iter().enumerate().filter(|(_, shape)| shape.answers_to(name));
            self.found.extend(named.map(|(shape, _)| ([mesh, shape], name.to_owned())));
        }
    }

    /// With no weight, the clips have it again.
    pub fn set(&mut self, name: &str, weight: Option<f32>, parts: &[Part], level: &Level) {
        let name = aeolus_level::fold(name);
        match weight {
            Some(weight) if self.set.insert(name.clone(), weight).is_none() => self.find(&name, parts, level),
            Some(_) => {}
            None => {
                self.set.remove(&name);
                self.found.retain(|(_, known)| *known != name);
            }
        }
    }

    pub fn cue(&mut self, cue: Option<Cue>, now_s: f64) {
        match (cue, &mut self.cue) {
            (None, Some((.., stopped_s))) => *stopped_s = stopped_s.or(Some(now_s)),
            (Some(cue), Some((old, _, None))) if cue.loops && cue == *old => {}
            (cue, old) => *old = cue.map(|cue| (cue, now_s, None)),
        }
    }

    /// For an object with no skeleton. `usual` is the clip that its properties name.
    pub fn advance(&mut self, parts: &[Part], level: &Level, usual: Option<&str>, now_s: f64) {
        let cued = self.cue.as_ref().and_then(|(cue, start_s, stopped_s)| {
            let name = cue.clip.as_deref().or(usual);
            let keys =
                parts.iter().flat_map(|part| &*part.shape_keys).find(|keys| name.is_none_or(|it| keys.is_of(it)))?;
            let passed_s = (stopped_s.unwrap_or(now_s) - start_s).max(0.0) * f64::from(cue.speed);
            let time_s = passed_s + f64::from(keys.seconds) * f64::from(cue.speed < 0.0);
            let time_s = if cue.loops { time_s.rem_euclid(keys.seconds.max(1e-3).into()) } else { time_s };
            Some(Playing { clip: &keys.clip, time_s: time_s as f32, share: 1.0, is_whole: true })
        });
        self.pose(parts, level, cued.as_slice(), &[]);
    }

    /// `others` are the keys of clips from other files.
    pub fn pose(&mut self, parts: &[Part], level: &Level, clips: &[Playing], others: &[ShapeKeys]) {
        for (part, weights) in parts.iter().zip(&mut self.weights).filter(|(_, weights)| !weights.is_empty()) {
            let shapes = shapes_of(part, level);
            weights.iter_mut().zip(shapes).for_each(|(weight, shape)| *weight = shape.rest_weight);
            for playing in clips {
                let before = weights.clone();
                for (weight, shape) in weights.iter_mut().zip(shapes).filter(|_| playing.is_whole) {
                    *weight += (shape.rest_weight - *weight) * playing.share;
                }
                let keys = part.shape_keys.iter().chain(others).filter(|keys| keys.clip == playing.clip);
                let mut next = 0;
                for (name, keyed) in keys.flat_map(|keys| keys.weights_at(playing.time_s)) {
                    // Keys are in the order of the shapes, as a rule.
                    let Some(shape) = (next..shapes.len()).chain(0..next).find(|&it| shapes[it].name == name) else {
                        continue;
                    };
                    weights[shape] = before[shape] + (keyed - before[shape]) * playing.share;
                    next = shape + 1;
                }
            }
        }
        self.found.iter().for_each(|([mesh, shape], name)| self.weights[*mesh][*shape] = self.set[name]);
    }
}

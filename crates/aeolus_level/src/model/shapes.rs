//! Blend shapes, and their keys.

use crate::base::fold;
use glam::Vec3;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

const SAMPLES_PER_SECOND: f32 = 60.0;
/// A longer clip gets fewer samples a second.
const MOST_STEPS: f32 = 7200.0;

/// A way in which a [`Mesh`](crate::Mesh) can change its shape, such as a smile.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BlendShape {
    /// As in the editor.
    pub name: String,
    /// How much of it the mesh's vertices already have.
    pub rest_weight: f32,
    /// Each vertex that it moves, with what a weight of 1 adds to its position and to its normal.
    pub offsets: Vec<(u32, [Vec3; 2])>,
}

impl BlendShape {
    /// How many of one mesh's can change in play.
    pub const MOST: usize = 256;
    /// No weight is further from 0.
    pub const MOST_WEIGHT: f32 = 10.0;

    /// Whether it has this name, in any letter case. Maya puts its deformer's name and a full stop in front.
    pub fn answers_to(&self, name: &str) -> bool {
        let bare = self.name.rsplit('.').next().unwrap_or_default();
        self.name == name || [&*self.name, bare].into_iter().any(|own| fold(own) == fold(name))
    }

    /// Leaves out the vertices that stay as they are.
    pub(crate) fn moving(offsets: impl Iterator<Item = (u32, [Vec3; 2])>) -> impl Iterator<Item = (u32, [Vec3; 2])> {
        offsets
            .filter(|(_, [shift, turn])| (*shift != Vec3::ZERO || turn.length() > 1e-3) && (shift + turn).is_finite())
    }
}

/// What one clip does to the blend shapes of a mesh.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShapeKeys {
    /// The name of the action or take.
    pub clip: String,
    /// How long that is.
    pub seconds: f32,
    /// Evenly spaced weights, by the name of their shape.
    tracks: Vec<(String, Arc<[f32]>)>,
}

impl ShapeKeys {
    /// `weight_at` takes the index of one of the `shapes`, and a time. `None` if all stay as they rest.
    pub(crate) fn sample(
        (clip, seconds): (&str, f32),
        shapes: &[BlendShape],
        weight_at: impl Fn(usize, f32) -> f32,
    ) -> Option<Self> {
        let seconds = if seconds.is_finite() { seconds.max(0.0) } else { 0.0 };
        let steps = (seconds * SAMPLES_PER_SECOND).round().clamp(1.0, MOST_STEPS);
        let track = |(index, shape): (usize, &BlendShape)| {
            let sample = |step: u32| Some(weight_at(index, seconds * step as f32 / steps)).filter(|it| it.is_finite());
            let weights = (0..=steps as u32).map(|step| sample(step).unwrap_or(shape.rest_weight));
            let weights: Arc<[f32]> =
                weights.map(|it| it.clamp(-BlendShape::MOST_WEIGHT, BlendShape::MOST_WEIGHT)).collect();
            weights.iter().any(|it| (it - shape.rest_weight).abs() > 1e-3).then(|| (shape.name.clone(), weights))
        };
        let tracks: Vec<_> = shapes.iter().enumerate().filter_map(track).collect();
        (!tracks.is_empty()).then(|| Self { clip: clip.to_owned(), seconds, tracks })
    }

    /// Whether its clip has this name, in any letter case.
    pub fn is_of(&self, clip: &str) -> bool {
        self.clip == clip || fold(&self.clip) == fold(clip)
    }

    /// The name and the weight of each shape that it moves.
    pub fn weights_at(&self, time_s: f32) -> impl Iterator<Item = (&str, f32)> {
        let share = if self.seconds > 0.0 { (time_s / self.seconds).clamp(0.0, 1.0) } else { 0.0 };
        self.tracks.iter().map(move |(name, weights)| {
            let place = share * (weights.len() - 1) as f32;
            let [before, after] = [0, 1].map(|step| weights[(place as usize + step).min(weights.len() - 1)]);
            (&**name, before + (after - before) * place.fract())
        })
    }

    pub(crate) fn is_valid(&self) -> bool {
        let is_valid =
            |weights: &[f32]| !weights.is_empty() && weights.iter().all(|it| it.abs() <= BlendShape::MOST_WEIGHT);
        (0.0..f32::INFINITY).contains(&self.seconds) && self.tracks.iter().all(|(_, weights)| is_valid(weights))
    }
}

//! An object's keyframes from the editor, as evenly spaced poses.

use super::{rotation_of, scale_of};
use aeolus_core::Pose;
use glam::{Affine3A, Vec3};
use std::sync::Arc;

const SAMPLES_PER_SECOND: f32 = 60.0;
/// A longer clip gets fewer samples a second.
const MOST_SAMPLES: f32 = 36_000.0;
const LEAST_SCALE: f32 = 1e-3;

/// One animation of one object's position, rotation and scale.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Clip {
    /// The name of the action or take.
    pub name: String,
    /// How long it is.
    pub seconds: f32,
    /// In the object's own axes as loaded, so that they hold for any instance of it.
    samples: Arc<[Pose]>,
    /// One for each sample, as a multiple of its size as loaded; or none, if it keeps that size.
    scales: Arc<[Vec3]>,
}

impl Clip {
    /// Whether it can be played on an object that was loaded with `rest`.
    pub(crate) fn is_valid(&self, rest: Affine3A) -> bool {
        let is_sane =
            |pose: &Pose| rest.transform_point3(pose.position).length() < 1e7 && pose.rotation.is_normalized();
        let is_sized = |scale: &Vec3| scale.is_finite() && scale.min_element() > 1e-9 && scale.max_element() < 1e7;
        (self.seconds > 0.0 && self.seconds.is_finite())
            && (self.samples.len() > 1 && self.samples.iter().all(is_sane))
            && ([0, self.samples.len()].contains(&self.scales.len()) && self.scales.iter().all(is_sized))
    }

    /// `scale` with no axis at zero, where a turn could no longer be told.
    pub(crate) fn not_flat(scale: Vec3) -> Vec3 {
        scale.map(|axis| if axis.abs() < 1e-6 { LEAST_SCALE } else { axis })
    }

    /// Samples `transform_at`, which gives the object's transform with its parents at rest.
    /// `None` if the object never moves.
    pub(crate) fn sample(
        name: &str,
        seconds: f32,
        rest: Affine3A,
        transform_at: impl Fn(f32) -> Affine3A,
    ) -> Option<Self> {
        let steps = (seconds * SAMPLES_PER_SECOND).round().clamp(1.0, MOST_SAMPLES);
        let (to_local, unturn) = (rest.matrix3.inverse(), rotation_of(rest).inverse());
        let sample = |step: u32| {
            let now = transform_at(seconds * step as f32 / steps);
            let pose = Pose::new((to_local * (now.translation - rest.translation)).into(), unturn * rotation_of(now));
            (pose, scale_of(now) / scale_of(rest))
        };
        let (samples, mut scales): (Vec<Pose>, Vec<Vec3>) = (0..=steps as u32).map(sample).unzip();
        let does_scale = scales.iter().any(|scale| !scale.abs_diff_eq(scales[0], 1e-3 * scales[0].max_element()));
        if !does_scale {
            scales.clear();
        }
        let moves = |pose: &Pose| {
            !(pose.position.abs_diff_eq(samples[0].position, 1e-5)
                && pose.rotation.abs_diff_eq(samples[0].rotation, 1e-5))
        };
        let does_move = does_scale || samples.iter().any(moves);
        let clip = Self { name: name.to_owned(), seconds, samples: samples.into(), scales: scales.into() };
        Some(clip).filter(|clip| does_move && clip.is_valid(rest))
    }

    /// The sample at or before `time_s`, and how far it is from that to the next.
    fn place_of(&self, time_s: f32) -> (usize, f32) {
        let steps = self.samples.len() - 1;
        let place = (time_s / self.seconds).clamp(0.0, 1.0) * steps as f32;
        let before = (place as usize).min(steps - 1);
        (before, place - before as f32)
    }

    /// Along the object's own axes, as a multiple of its size as loaded.
    pub fn scale_at(&self, time_s: f32) -> Vec3 {
        let (before, share) = self.place_of(time_s);
        self.scales.get(before..=before + 1).map_or(Vec3::ONE, |pair| pair[0].lerp(pair[1], share))
    }

    /// The most that [`scale_at`](Self::scale_at) gives on each axis, and at least 1.
    pub fn largest_scale(&self) -> Vec3 {
        self.scales.iter().fold(Vec3::ONE, |largest, &scale| largest.max(scale))
    }

    /// The pose at `time_s` of an object that was loaded with `transform`, its parents being at rest.
    pub fn pose_at(&self, transform: Affine3A, time_s: f32) -> Pose {
        let (before, share) = self.place_of(time_s);
        let local = self.samples[before].lerp(self.samples[before + 1], share);
        Pose::new(transform.transform_point3(local.position), (rotation_of(transform) * local.rotation).normalize())
    }

    /// How unlikely it is to be the object's own clip. Blender's FBX exporter gives every action to
    /// every animated object, but only the object's own passes through its pose, or bears its name.
    pub(crate) fn mismatch(&self, object_name: &str) -> (bool, bool) {
        let is_at_rest = |pose: &Pose| pose.position.length() < 1e-3 && pose.rotation.is_near_identity();
        let has_its_size = self.scales.is_empty() || self.scales.iter().any(|it| it.abs_diff_eq(Vec3::ONE, 1e-2));
        (!(has_its_size && self.samples.iter().any(is_at_rest)), !self.name.starts_with(object_name))
    }
}

use crate::CameraId;
use std::collections::VecDeque;

/// One shot of a cutscene.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CutsceneShot {
    /// The camera that takes it.
    pub camera: CameraId,
    /// How long it lasts, with its blend.
    pub seconds: f32,
    /// In place of the camera's own blend.
    pub blend_s: Option<f32>,
}

impl CutsceneShot {
    /// Reached by the camera's own blend.
    pub const fn new(camera: CameraId, seconds: f32) -> Self {
        Self { camera, seconds, blend_s: None }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Cutscene {
    pub shots: VecDeque<CutsceneShot>,
    /// How much of the first has been shown.
    pub elapsed_s: f64,
}

impl Cutscene {
    /// The shot for a step of `dt_s`. Those whose cameras are gone are left out.
    pub fn step(&mut self, exists: impl Fn(CameraId) -> bool, dt_s: f32) -> Option<CutsceneShot> {
        let is_due = |shot: &CutsceneShot, elapsed_s: f64| elapsed_s + f64::from(dt_s) / 2.0 < f64::from(shot.seconds);
        while self.shots.front().is_some_and(|shot| !(exists(shot.camera) && is_due(shot, self.elapsed_s))) {
            self.shots.pop_front();
            self.elapsed_s = 0.0;
        }
        self.elapsed_s += f64::from(dt_s);
        self.shots.front().copied()
    }
}

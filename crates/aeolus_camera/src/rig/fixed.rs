use crate::{CameraSettings, Cue, Mount, Rig, Shot};
use aeolus_core::Pose;
use glam::Vec3;

/// Stays where it is put, and pans and tilts from there. Move its pose to play keyframes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fixed {
    /// Where it is, looking along +Z with +Y at the top.
    pub pose: Pose,
}

impl Fixed {
    /// At `pose`, whose rotation only counts with [`LookAt::Rig`](crate::LookAt::Rig).
    pub const fn new(pose: Pose) -> Self {
        Self { pose }
    }

    /// At `position`.
    pub fn at(position: Vec3) -> Self {
        Self::new(Pose { position, ..Pose::default() })
    }
}

impl Rig for Fixed {
    fn copy(&self) -> Option<Box<dyn Rig>> {
        Some(Box::new(*self))
    }

    fn place(&mut self, cue: &Cue) -> Shot {
        let Pose { position, rotation } = self.pose;
        Shot::new(position, rotation * Vec3::Z, rotation * Vec3::Y, cue.settings.fov_degrees)
    }

    fn mount(&self) -> Mount {
        Mount::Tripod
    }

    fn usual_settings(&self) -> CameraSettings {
        CameraSettings { aim_lag_s: 0.12, ..CameraSettings::default() }
    }
}

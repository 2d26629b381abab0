//! What puts a camera somewhere.

mod fixed;
mod follow;
mod orbit;
mod rail;

pub use fixed::Fixed;
pub use follow::Follow;
pub use orbit::Orbit;
pub use rail::{Rail, RailPoint};

use crate::{CameraSettings, Shot, Subject};
use aeolus_core::{Filter, Geometry};
use glam::{Quat, Vec3};
use std::any::Any;

/// Says where a camera would like to be. Framing, blending and clearance come after it.
///
/// ```
/// use aeolus_camera::{Camera, Cue, Rig, Shot};
/// use aeolus_core::glam::Vec3;
///
/// /// Looks on from the side, as in a platform game.
/// struct SideOn;
///
/// impl Rig for SideOn {
///     fn place(&mut self, cue: &Cue) -> Shot {
///         Shot::new(cue.pivot + Vec3::X * 9.0, Vec3::NEG_X, cue.up, cue.settings.fov_degrees)
///     }
/// }
///
/// let camera = Camera::new(SideOn);
/// ```
pub trait Rig: Any + Send + Sync {
    /// The shot for this update. One with a NaN in it is replaced by the last good one.
    fn place(&mut self, cue: &Cue) -> Shot;

    /// What may be done with that shot.
    fn mount(&self) -> Mount {
        Mount::Boom
    }

    /// The settings that suit it.
    fn usual_settings(&self) -> CameraSettings {
        CameraSettings::default()
    }

    /// A copy of it as it is now. Without one, its director [cannot be copied](crate::Director::try_clone).
    fn copy(&self) -> Option<Box<dyn Rig>> {
        None
    }
}

/// What a rig allows to be done with its shot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mount {
    /// As `Boom`, and the player turns it: it must look along [`Cue::look`].
    Steered,
    /// It is drawn in toward the subject when something is in the way.
    Boom,
    /// It hands over to another camera when something is in the way.
    Track,
    /// As `Track`, and it stays put even for targets and the overview.
    Tripod,
}

impl Mount {
    pub(crate) fn hands_over(self) -> bool {
        matches!(self, Self::Track | Self::Tripod)
    }
}

/// What a rig goes by.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Cue<'a> {
    /// Whom it follows.
    pub subject: Subject,
    /// A point at their shoulders, trailing them as the settings say.
    pub pivot: Vec3,
    /// Their velocity over their ground, in m/s.
    pub velocity: Vec3,
    /// The velocity of that ground under their feet.
    pub ground_velocity: Vec3,
    /// How far it has turned about `up` since the last update. A rig turns the directions that it keeps by this.
    pub turned_radians: f32,
    /// The direction against gravity.
    pub up: Vec3,
    /// Where the player has turned the view: +Z is ahead, and +Y the top.
    pub look: Quat,
    /// The shoulder to look over: 1 for the right, -1 for the left.
    pub shoulder: f32,
    /// The time since the last update.
    pub dt_s: f32,
    /// Whether the rig was not running, or the subject has jumped, so that nothing should ease.
    pub is_first: bool,
    /// The camera's settings, brought into range.
    pub settings: &'a CameraSettings,
    /// The world.
    pub geometry: &'a dyn Geometry,
    /// Sees what blocks this camera.
    pub filter: Filter,
}

//! Cameras as entities.

use crate::CameraSettings;
use crate::convert::to_ours;
use aeolus_camera::{Fixed, Follow, Orbit, Rail};
use aeolus_core::Pose;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

/// On a [`CameraDirector`](crate::CameraDirector), its main camera. On any other entity, a camera of every
/// director, which is a candidate in its [`CameraZone`] and while it has [`CameraOn`].
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Default, Serialize, Deserialize)]
#[require(Transform)]
#[non_exhaustive]
pub enum CameraRig {
    /// A boom that the player turns.
    #[default]
    Orbit,
    /// Keeps this offset from the subject's feet, in their own axes: +Z is behind them.
    Follow(Vec3),
    /// Is where the entity is, and pans and tilts from there. Animate the entity for a crane shot.
    Fixed,
    /// A dolly on a spline through these points of the world.
    Rail(Vec<Vec3>),
}

/// A box along the world's axes, in which the [`CameraRig`] beside it is a candidate.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CameraZone {
    /// Its middle.
    pub center: Vec3,
    /// Its whole size.
    pub size_m: Vec3,
}

impl CameraZone {
    /// From its middle and its whole size.
    pub const fn new(center: Vec3, size_m: Vec3) -> Self {
        Self { center, size_m }
    }
}

/// Makes the [`CameraRig`] beside it a candidate wherever the subject is.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Default, Serialize, Deserialize)]
pub struct CameraOn;

impl CameraRig {
    /// The settings that suit it.
    pub fn usual_settings(&self) -> CameraSettings {
        CameraSettings::of(self.camera().settings)
    }

    pub(crate) fn camera(&self) -> aeolus_camera::Camera {
        use aeolus_camera::Camera;
        match self {
            Self::Orbit => Camera::new(Orbit::default()),
            // The library's subjects face +Z.
            Self::Follow(it) => {
                Camera::new(Follow::new(Pose { position: glam::vec3(-it.x, it.y, -it.z), ..default() }))
            }
            Self::Fixed => Camera::new(Fixed::at(glam::Vec3::ZERO)),
            Self::Rail(points) => Camera::new(Rail::new(points.iter().copied().map(to_ours))),
        }
    }
}

pub(crate) fn give_settings(bare: Query<(Entity, &CameraRig), Without<CameraSettings>>, mut commands: Commands) {
    bare.iter().for_each(|(entity, rig)| _ = commands.entity(entity).insert(rig.usual_settings()));
}

use aeolus_core::BodyId;
use glam::Vec3;

/// A camera's pose and lens.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shot {
    /// Where it is.
    pub position: Vec3,
    /// Where it looks, as a unit vector.
    pub forward: Vec3,
    /// The top of the picture, as a unit vector square to `forward`.
    pub up: Vec3,
    /// The vertical field of view.
    pub fov_degrees: f32,
}

/// Whom a camera follows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Subject {
    /// Where their feet are.
    pub feet: Vec3,
    /// How tall they are now.
    pub height_m: f32,
    /// Their own body, which the camera sees through.
    pub body: Option<BodyId>,
}

impl Subject {
    /// Someone with no body in the world.
    pub const fn standing(feet: Vec3, height_m: f32) -> Self {
        Self { feet, height_m, body: None }
    }
}

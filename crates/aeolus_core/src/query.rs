//! What a [`Geometry`](crate::Geometry) is asked, and what it answers.

use crate::Pose;
use glam::Vec3;

/// Names one body for as long as it exists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct BodyId(pub u64);

bitflags::bitflags! {
    /// What a surface does.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Flags: u32 {
        /// Characters collide with it.
        const SOLID = 1;
        /// Characters may take cover behind it.
        const COVER = 1 << 1;
        /// Cameras keep out of it.
        const BLOCKS_CAMERA = 1 << 2;
        /// Characters may climb its ledges.
        const CLIMBABLE = 1 << 3;
    }
}

/// Whose surface a hit or a gathered piece is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Surface {
    /// The body that it belongs to.
    pub body: BodyId,
    /// What it does.
    pub flags: Flags,
}

/// Whether a body can move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// It stays put.
    Fixed,
    /// It is kinematic or dynamic, even if now at rest.
    Moving,
}

/// Which surfaces a query sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Filter {
    /// A surface must have all of these.
    pub flags: Flags,
    /// A body to see through, usually the asker's own.
    pub ignore: Option<BodyId>,
    /// Limits the query to fixed or to moving bodies.
    pub motion: Option<Motion>,
}

impl Filter {
    /// Sees every surface that has all of `flags`.
    pub const fn new(flags: Flags) -> Self {
        Self { flags, ignore: None, motion: None }
    }

    /// Sees through `body`.
    pub const fn ignoring(mut self, body: Option<BodyId>) -> Self {
        self.ignore = body;
        self
    }

    /// Sees only bodies with this motion.
    pub const fn only(mut self, motion: Motion) -> Self {
        self.motion = Some(motion);
        self
    }

    /// Whether a query sees this surface.
    pub fn accepts(&self, surface: Surface, motion: Motion) -> bool {
        surface.flags.contains(self.flags)
            && self.ignore != Some(surface.body)
            && self.motion.is_none_or(|wanted| wanted == motion)
    }
}

/// Where a cast ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// How far the ray, or the sphere's centre, went.
    pub distance_m: f32,
    /// The point on the surface.
    pub point: Vec3,
    /// Points away from the surface, on the side that the cast came from.
    pub normal: Vec3,
    /// What was hit.
    pub surface: Surface,
}

/// The state of a body.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Body {
    /// Where it is.
    pub pose: Pose,
    /// Its centre of mass, in the world.
    pub center_of_mass: Vec3,
    /// The velocity of that centre, in m/s.
    pub velocity: Vec3,
    /// Its spin, in rad/s about each world axis.
    pub angular_velocity: Vec3,
    /// Its mass if forces move it; `None` if it is fixed or kinematic.
    pub mass_kg: Option<f32>,
}

impl Body {
    /// The velocity of the part of the body that is at `point`.
    pub fn velocity_at(&self, point: Vec3) -> Vec3 {
        self.velocity + self.angular_velocity.cross(point - self.center_of_mass)
    }
}

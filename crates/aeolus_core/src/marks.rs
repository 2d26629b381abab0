//! What cannot be read from triangles, and so is marked: ladders and water.

use crate::{BodyId, Pose};
use glam::Vec3;

/// A ladder. It need not be solid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ladder {
    /// The middle of its foot and of its top, on the side that is climbed.
    pub ends: [Vec3; 2],
    /// The level direction out of that side.
    pub normal: Vec3,
    /// From rail to rail.
    pub width_m: f32,
    /// From one rung to the next. The first is this far over the foot.
    pub rung_m: f32,
    /// The moving body that it goes along with.
    pub body: Option<BodyId>,
}

impl Ladder {
    /// An upright one of the usual width, which stays where it is.
    pub fn new(foot: Vec3, top: Vec3, normal: Vec3) -> Self {
        Self { ends: [foot, top], normal: normal.normalize_or_zero(), width_m: 0.6, rung_m: 0.3, body: None }
    }
}

/// The water round a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Water {
    /// The point of its surface that is straight above.
    pub surface: Vec3,
    /// How it flows, in m/s.
    pub current: Vec3,
}

/// A box of water, whose own +Y side is the surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pool {
    /// Of its middle.
    pub pose: Pose,
    /// Half its size.
    pub half_extents_m: Vec3,
    /// How it flows, in m/s along the world's axes.
    pub current: Vec3,
}

impl Pool {
    /// Still water between two corners.
    pub fn between(mins: Vec3, maxs: Vec3) -> Self {
        let pose = Pose { position: mins.midpoint(maxs), ..Pose::default() };
        Self { pose, half_extents_m: (maxs - mins).abs() / 2.0, current: Vec3::ZERO }
    }

    /// `None` if `point` is outside it.
    pub fn water_at(&self, point: Vec3) -> Option<Water> {
        let local = self.pose.to_local(point);
        let surface = || self.pose.to_world(local.with_y(self.half_extents_m.y));
        local.abs().cmple(self.half_extents_m).all().then(|| Water { surface: surface(), current: self.current })
    }
}

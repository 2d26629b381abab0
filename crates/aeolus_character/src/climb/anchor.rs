//! What a climb is fixed to.

use super::site::Site;
use aeolus_core::{BodyId, Geometry, Pose};
use glam::Vec3;

/// A point of a wall, and the level direction out of it. Places in a climb are kept as right, up and out from there, so
/// that a ledge which tilts does not tilt the body.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub(super) struct Axes {
    pub origin: Vec3,
    pub normal: Vec3,
    pub up: Vec3,
}

impl Axes {
    /// In a site's own frame.
    pub fn level(origin: Vec3, normal: Vec3) -> Self {
        Self { origin, normal, up: Vec3::Y }
    }

    pub fn right(&self) -> Vec3 {
        self.up.cross(self.normal)
    }

    pub fn place(&self, offset: Vec3) -> Vec3 {
        self.origin + self.right() * offset.x + self.up * offset.y + self.normal * offset.z
    }

    pub fn offset_of(&self, place: Vec3) -> Vec3 {
        let offset = place - self.origin;
        Vec3::new(offset.dot(self.right()), offset.dot(self.up), offset.dot(self.normal))
    }

    pub fn in_site(&self, site: &Site) -> Self {
        let normal = site.vector_to_local(self.normal).with_y(0.0);
        Self::level(site.point_to_local(self.origin), normal)
    }
}

/// Axes that go along with a body.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub(super) struct Anchor {
    /// In the world, as of the last step.
    pub axes: Axes,
    pub body: Option<BodyId>,
    /// Their origin and their normal as the body sees them, if it moves.
    on_body: Option<[Vec3; 2]>,
}

impl Anchor {
    /// `axes` are in the site's frame.
    pub fn new(geometry: &dyn Geometry, site: &Site, axes: Axes, body: Option<BodyId>, moves: bool) -> Self {
        let (origin, normal) = (site.point_to_world(axes.origin), site.vector_to_world(axes.normal));
        let seen_from = |pose: Pose| [pose.to_local(origin), pose.rotation.inverse() * normal];
        let on_body = body.filter(|_| moves).and_then(|body| geometry.body(body)).map(|body| seen_from(body.pose));
        Self { axes: Axes { origin, normal, up: site.rules.up }, body, on_body }
    }

    /// The body, if it moves.
    pub fn carrier(&self) -> Option<BodyId> {
        self.on_body.and(self.body)
    }

    /// Goes to where the body is now. Returns false if that is gone, or has turned the wall face down.
    pub fn follow(&mut self, geometry: &dyn Geometry) -> bool {
        let Some(id) = self.body else { return true };
        let Some(body) = geometry.body(id) else { return false };
        let Some([origin, normal]) = self.on_body else { return true };
        let normal = (body.pose.rotation * normal).reject_from_normalized(self.axes.up);
        self.axes.origin = body.pose.to_world(origin);
        self.axes.normal = normal.normalize_or(self.axes.normal);
        normal.length() > 0.5
    }
}

use glam::{Quat, Vec3};

/// Where something is and how it is turned.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pose {
    /// The origin, in metres.
    pub position: Vec3,
    /// The turn about that origin.
    pub rotation: Quat,
}

impl Pose {
    /// A pose from its parts.
    pub const fn new(position: Vec3, rotation: Quat) -> Self {
        Self { position, rotation }
    }

    /// Where something is that has the pose `relative` to this one.
    pub fn then(self, relative: Self) -> Self {
        Self::new(self.position + self.rotation * relative.position, self.rotation * relative.rotation)
    }

    /// This pose, as seen from `outer`.
    pub fn relative_to(self, outer: Self) -> Self {
        let unturn = outer.rotation.inverse();
        Self::new(unturn * (self.position - outer.position), unturn * self.rotation)
    }

    /// Where a point of its own space is.
    pub fn to_world(self, point: Vec3) -> Vec3 {
        self.position + self.rotation * point
    }

    /// A point, as seen from it.
    pub fn to_local(self, point: Vec3) -> Vec3 {
        self.rotation.inverse() * (point - self.position)
    }

    /// The pose `fraction` of the way to `other`.
    pub fn lerp(self, other: Self, fraction: f32) -> Self {
        Self {
            position: self.position.lerp(other.position, fraction),
            rotation: self.rotation.slerp(other.rotation, fraction),
        }
    }
}

//! A helicopter's shape.

use crate::physics::{Body, Physics};
use glam::Vec3;
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::prelude::{Pose, RigidBodyHandle, SharedShape};

/// For a helicopter with no mesh: its cabin, its tail and its skids, whose underside is at the origin.
pub fn stand_in_hull() -> SharedShape {
    SharedShape::compound(vec![
        (Pose::IDENTITY, SharedShape::capsule(Vec3::new(0.0, 1.25, -0.7), Vec3::new(0.0, 1.25, 1.1), 0.9)),
        (Pose::IDENTITY, SharedShape::capsule(Vec3::new(0.0, 1.5, -1.4), Vec3::new(0.0, 1.7, -4.6), 0.22)),
        (Pose::from_translation(Vec3::Y * 0.15), SharedShape::cuboid(1.0, 0.15, 1.5)),
    ])
}

/// Places on a helicopter, in its own axes.
#[derive(Clone, Copy)]
pub struct Hull {
    pub mins: Vec3,
    pub maxs: Vec3,
    /// Its centre of mass.
    pub center: Vec3,
    /// Between its skids.
    pub feet: Vec3,
}

impl Hull {
    pub fn of(physics: &Physics, body: &Body, handle: RigidBodyHandle) -> Self {
        let center = physics.world.bodies[handle].local_center_of_mass();
        let boxes = body.colliders.iter().map(|&it| physics.world.colliders[it].shape().compute_local_aabb());
        let [mins, maxs] = boxes.reduce(|all, one| all.merged(&one)).map_or([center; 2], |it| [it.mins, it.maxs]);
        let is_over_origin = center.with_y(0.0).length() < 1.0;
        Self { mins, maxs, center, feet: if is_over_origin { Vec3::ZERO } else { center }.with_y(mins.y) }
    }

    /// About where the middle and the four ends of its skids are.
    pub fn underside(&self) -> [Vec3; 5] {
        let half = ((self.maxs - self.mins) / 2.0).min(self.maxs - self.feet).with_y(0.0) * Vec3::new(1.0, 0.0, 0.75);
        [(0.0, 0.0), (1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)]
            .map(|(x, z)| self.feet + half * Vec3::new(x, 0.0, z))
    }

    /// Under the nose.
    pub fn muzzle(&self) -> Vec3 {
        Vec3::new(self.center.x, self.center.y.midpoint(self.mins.y), self.maxs.z)
    }
}

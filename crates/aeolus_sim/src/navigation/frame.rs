//! The axes that a mesh is in: the world's, or those of something that is on the move.

use crate::actors::ground;
use crate::base::ObjectId;
use crate::physics::Physics;
use crate::scene::Scene;
use aeolus_character::CoverSpot;
use aeolus_core::Pose;
use glam::Vec3;

/// The default is the world's.
#[derive(Clone, Copy, Default)]
pub struct Frame {
    pub carrier: Option<ObjectId>,
    /// Takes the carrier from where it was loaded to where it is.
    pub pose: Pose,
}

impl Frame {
    pub fn of(scene: &Scene, carrier: Option<ObjectId>) -> Self {
        Self { carrier, pose: carrier.map_or_else(Pose::default, |carrier| scene.settled_displacement(carrier)) }
    }

    /// The one that a character walks in.
    pub fn under(scene: &Scene, physics: &Physics, id: ObjectId) -> Self {
        Self::of(scene, ground::carrier(scene, physics, id))
    }

    /// That of the floor under a point.
    pub fn at(scene: &Scene, physics: &Physics, point: Vec3) -> Self {
        Self::of(scene, ground::carrier_under(scene, physics, point))
    }

    pub fn to_local(self, point: Vec3) -> Vec3 {
        if self.carrier.is_some() { self.pose.to_local(point) } else { point }
    }

    pub fn to_world(self, point: Vec3) -> Vec3 {
        if self.carrier.is_some() { self.pose.to_world(point) } else { point }
    }

    pub fn direction_to_world(self, direction: Vec3) -> Vec3 {
        if self.carrier.is_some() { self.pose.rotation * direction } else { direction }
    }

    pub fn spot_to_world(self, mut spot: CoverSpot) -> CoverSpot {
        spot.feet = self.to_world(spot.feet);
        spot.wall = self.to_world(spot.wall);
        spot.normal = self.direction_to_world(spot.normal);
        spot
    }

    pub fn spot_to_local(self, spot: CoverSpot) -> CoverSpot {
        Self { pose: Pose::default().relative_to(self.pose), ..self }.spot_to_world(spot)
    }

    /// The corners of a box in the world that holds this one.
    pub fn bounds_to_world(self, [low, high]: [Vec3; 2]) -> [Vec3; 2] {
        if self.carrier.is_none() {
            return [low, high];
        }
        let half = glam::Mat3::from_quat(self.pose.rotation).abs() * (high - low) / 2.0;
        [-half, half].map(|corner| self.to_world(low.midpoint(high)) + corner)
    }
}

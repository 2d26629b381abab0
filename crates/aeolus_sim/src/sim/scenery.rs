//! What feet and ragdolls ask about the ground.

use super::Sim;
use crate::actors::ground;
use crate::base::ObjectId;
use crate::physics::is_walker;
use aeolus_core::{Geometry, Pose};
use glam::Vec3;
use rapier3d::prelude::{Aabb, Collider, ColliderHandle, QueryFilter};

impl Sim {
    /// As [`query`](Self::query), with no characters in the way.
    pub fn query_scenery<R>(&self, question: impl FnOnce(&dyn Geometry) -> R) -> R {
        question(&self.world.borrow().physics.scenery())
    }

    /// The water that a point is in, and whose it is.
    pub fn water_at(&self, point: Vec3) -> Option<(ObjectId, aeolus_core::Water)> {
        self.world.borrow().physics.marks.water_at(point)
    }

    /// Shows `visit` each of its colliders that may be within `reach_m` of a point.
    pub fn visit_scenery(&self, middle: Vec3, reach_m: f32, mut visit: impl FnMut(ColliderHandle, &Collider)) {
        let (world, region) =
            (&self.world.borrow().physics.world, Aabb::from_half_extents(middle, Vec3::splat(reach_m)));
        for (handle, collider) in world.intersect_aabb_conservative(region, QueryFilter::new().exclude_sensors()) {
            if collider.is_enabled() && !is_walker(collider) {
                visit(handle, collider);
            }
        }
    }

    /// Where an object is drawn, `fraction` of the way through the last tick.
    pub fn pose_during(&self, id: ObjectId, fraction: f32) -> Option<Pose> {
        let scene = &self.world.borrow().scene;
        scene.exists(id).then(|| scene.pose_during(id, fraction))
    }

    /// The lift, the ferry or whatever else is on the move and carries an object.
    pub fn deck_of(&self, id: ObjectId) -> Option<ObjectId> {
        let world = self.world.borrow();
        let is_on_one = ground::is_any_moving(&world.scene, &world.physics) && world.scene.exists(id);
        is_on_one.then(|| ground::carrier(&world.scene, &world.physics, id))?
    }

    /// The same for what is under a point.
    pub fn deck_under(&self, point: Vec3) -> Option<ObjectId> {
        let world = self.world.borrow();
        ground::carrier_under(&world.scene, &world.physics, point)
    }
}

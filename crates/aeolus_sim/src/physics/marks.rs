//! The ladders and the water, where they are in this tick.

use crate::base::ObjectId;
use aeolus_core::{Ladder, Pose, Water};
use glam::Vec3;
use rapier3d::prelude::{Aabb, Ray, RayCast, TriMesh};
use std::sync::Arc;

/// A body of water, in axes of its own that were the world's as it was loaded.
pub struct WaterShape {
    pub surface: TriMesh,
    pub bounds: Aabb,
    pub current: Vec3,
}

#[derive(Default)]
pub struct Marks {
    pub ladders: Vec<Ladder>,
    /// Whose each of those is.
    pub ladder_ids: Vec<ObjectId>,
    pub waters: Vec<(ObjectId, Pose, Arc<WaterShape>)>,
}

impl Marks {
    /// Where two overlap, the one with the higher surface counts.
    pub fn water_at(&self, point: Vec3) -> Option<(ObjectId, Water)> {
        let found = self.waters.iter().filter_map(|(id, pose, shape)| {
            let local = pose.to_local(point);
            let ray = shape.bounds.contains_local_point(local).then(|| Ray::new(local, Vec3::Y))?;
            let surface = pose.to_world(ray.point_at(shape.surface.cast_local_ray(&ray, f32::MAX, false)?));
            Some((*id, Water { surface, current: pose.rotation * shape.current }))
        });
        found.reduce(|highest, next| if next.1.surface.y > highest.1.surface.y { next } else { highest })
    }
}

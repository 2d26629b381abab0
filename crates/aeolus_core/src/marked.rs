//! Adds ladders and water to any adapter.

use crate::{Body, BodyId, Filter, Geometry, Hit, Ladder, Nearby, Pool, Water};
use glam::Vec3;

/// A world, with ladders and water in it. It only borrows, so make one whenever it is needed.
pub struct Marked<'a, G: ?Sized> {
    /// All that is solid.
    pub world: &'a G,
    /// Its ladders.
    pub ladders: &'a [Ladder],
    /// Its water. Where two overlap, the earlier counts.
    pub pools: &'a [Pool],
}

impl<G: Geometry + ?Sized> Geometry for Marked<'_, G> {
    fn cast_ray(&self, origin: Vec3, direction: Vec3, reach_m: f32, filter: Filter) -> Option<Hit> {
        self.world.cast_ray(origin, direction, reach_m, filter)
    }

    fn cast_sphere(&self, origin: Vec3, radius_m: f32, direction: Vec3, reach_m: f32, filter: Filter) -> Option<Hit> {
        self.world.cast_sphere(origin, radius_m, direction, reach_m, filter)
    }

    fn gather(&self, origin: Vec3, half_extents_m: Vec3, filter: Filter, out: &mut Nearby) {
        self.world.gather(origin, half_extents_m, filter, out);
    }

    fn body(&self, id: BodyId) -> Option<Body> {
        self.world.body(id)
    }

    fn fixed_revision(&self) -> Option<u64> {
        self.world.fixed_revision()
    }

    fn ladders(&self) -> &[Ladder] {
        self.ladders
    }

    fn water_at(&self, point: Vec3) -> Option<Water> {
        self.pools.iter().find_map(|pool| pool.water_at(point))
    }
}

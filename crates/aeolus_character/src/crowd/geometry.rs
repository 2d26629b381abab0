use super::Crowd;
use aeolus_core::{Body, BodyId, Capsule, Filter, Flags, Geometry, Hit, Ladder, Motion, Nearby, Pose, Surface, Water};
use glam::Vec3;

/// A world, and in it the other members of a [`Crowd`]. They are solid, but neither cover nor in a camera's way.
pub struct CrowdGeometry<'a, G: ?Sized> {
    pub(super) world: &'a G,
    pub(super) crowd: &'a Crowd,
    pub(super) own: usize,
}

impl<G: Geometry + ?Sized> CrowdGeometry<'_, G> {
    /// Passes on the others near a box round `origin + center`, relative to `origin`.
    fn others(
        &self,
        origin: Vec3,
        [center, half_extents]: [Vec3; 2],
        filter: Filter,
        mut take: impl FnMut(Capsule, Surface),
    ) {
        if self.crowd.present.len() < 2 || !Flags::SOLID.contains(filter.flags) || filter.motion == Some(Motion::Fixed)
        {
            return;
        }
        self.crowd.grid.near(origin + center, half_extents, |index| {
            let (body, Capsule { ends, radius_m }) = self.crowd.present[index];
            if index != self.own && filter.ignore != Some(body) {
                let ends = [ends[0] - origin, ends[1] - origin];
                take(Capsule { ends, radius_m }, Surface { body, flags: Flags::SOLID });
            }
        });
    }

    fn nearer(
        &self,
        mut hit: Option<Hit>,
        (origin, radius_m, direction, reach_m): (Vec3, f32, Vec3, f32),
        filter: Filter,
    ) -> Option<Hit> {
        let mut reach_m = hit.map_or(reach_m.min(1e5), |hit| hit.distance_m);
        let half_sweep = direction * reach_m / 2.0;
        self.others(origin, [half_sweep, half_sweep.abs() + radius_m], filter, |other, surface| {
            let touch = Capsule { radius_m: other.radius_m + radius_m, ..other }.cast_ray(Vec3::ZERO, direction);
            if let Some(touch) = touch.filter(|touch| touch.distance_m <= reach_m) {
                reach_m = touch.distance_m;
                hit = Some(touch.hit(origin, radius_m, direction, surface));
            }
        });
        hit
    }
}

impl<G: Geometry + ?Sized> Geometry for CrowdGeometry<'_, G> {
    fn cast_ray(&self, origin: Vec3, direction: Vec3, reach_m: f32, filter: Filter) -> Option<Hit> {
        self.nearer(self.world.cast_ray(origin, direction, reach_m, filter), (origin, 0.0, direction, reach_m), filter)
    }

    fn cast_sphere(&self, origin: Vec3, radius_m: f32, direction: Vec3, reach_m: f32, filter: Filter) -> Option<Hit> {
        let hit = self.world.cast_sphere(origin, radius_m, direction, reach_m, filter);
        self.nearer(hit, (origin, radius_m, direction, reach_m), filter)
    }

    fn gather(&self, origin: Vec3, half_extents_m: Vec3, filter: Filter, out: &mut Nearby) {
        self.world.gather(origin, half_extents_m, filter, out);
        self.others(origin, [Vec3::ZERO, half_extents_m], filter, |other, surface| out.push_capsule(other, surface));
    }

    fn body(&self, id: BodyId) -> Option<Body> {
        let Some(&member) = self.crowd.by_id.get(&id) else { return self.world.body(id) };
        let &(_, Capsule { ends: [position, _], .. }) = self.crowd.present.get(member)?;
        Some(Body { pose: Pose { position, ..Pose::default() }, center_of_mass: position, ..Body::default() })
    }

    fn fixed_revision(&self) -> Option<u64> {
        self.world.fixed_revision()
    }

    fn ladders(&self) -> &[Ladder] {
        self.world.ladders()
    }

    fn water_at(&self, point: Vec3) -> Option<Water> {
        self.world.water_at(point)
    }
}

use crate::{Body, BodyId, Filter, Hit, Ladder, Nearby, Water};
use glam::Vec3;

/// A world, as the Aeolus libraries see it.
///
/// Triangles are solid from both sides. Directions are unit vectors. No method should allocate,
/// beyond growing the caller's buffer.
pub trait Geometry {
    /// The first surface along a ray.
    fn cast_ray(&self, origin: Vec3, direction: Vec3, reach_m: f32, filter: Filter) -> Option<Hit>;

    /// The first surface that a moving sphere touches. One that it overlaps at the start counts,
    /// at distance zero, only if the sphere is moving further into it.
    fn cast_sphere(&self, origin: Vec3, radius_m: f32, direction: Vec3, reach_m: f32, filter: Filter) -> Option<Hit>;

    /// Adds to `out` at least every piece that touches a box round `origin`, with coordinates
    /// relative to `origin`, so that they stay precise far from the middle of the world.
    fn gather(&self, origin: Vec3, half_extents_m: Vec3, filter: Filter, out: &mut Nearby);

    /// The state of a body, or `None` once it is gone.
    fn body(&self, id: BodyId) -> Option<Body>;

    /// A number that changes whenever any fixed geometry does, which lets callers keep what they
    /// gathered. With `None` they gather afresh on every step.
    fn fixed_revision(&self) -> Option<u64> {
        None
    }

    /// Every ladder, where it is now. [`Marked`](crate::Marked) adds them to any world.
    fn ladders(&self) -> &[Ladder] {
        &[]
    }

    /// The water that `point` is in.
    fn water_at(&self, _point: Vec3) -> Option<Water> {
        None
    }
}

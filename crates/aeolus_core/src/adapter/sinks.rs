//! The two things done with a shape's pieces: keeping them, and casting a sphere at them.

use super::{Region, Sink};
use crate::four_triangles::Triangles;
use crate::simd::lanes_of;
use crate::{BodyId, Capsule, Flags, Hit, Nearby, Surface, Touch, Triangle};
use glam::Vec3;

/// Keeps the pieces near a box round the origin.
pub struct Gatherer<'a> {
    /// Half the size of the box.
    pub half_extents_m: Vec3,
    /// Where the pieces go.
    pub out: &'a mut Nearby,
}

impl Sink for Gatherer<'_> {
    fn region(&self) -> Region {
        Region { center: Vec3::ZERO, half_extents: self.half_extents_m, half_sweep: Vec3::ZERO }
    }

    fn triangle(&mut self, triangle: Triangle, surface: Surface) {
        self.out.push_triangle(triangle, surface);
    }

    fn capsule(&mut self, capsule: Capsule, surface: Surface) {
        self.out.push_capsule(capsule, surface);
    }

    fn convex(&mut self, faces: impl Iterator<Item = Triangle>, surface: Surface) {
        self.out.push_convex(faces, surface);
    }
}

/// Finds the first piece that a sphere touches on its way from the origin.
pub struct SphereCast {
    radius_m: f32,
    direction: Vec3,
    reach_m: f32,
    nearest: Option<(Touch, Surface)>,
    /// Triangles wait here until four can be ruled out at once.
    triangles: [Triangle; 4],
    surfaces: [Surface; 4],
    waiting: usize,
}

impl SphereCast {
    /// One that has met nothing yet. `direction` is a unit vector.
    pub fn new(radius_m: f32, direction: Vec3, reach_m: f32) -> Self {
        let triangles = [Triangle([Vec3::ZERO; 3]); 4];
        let surfaces = [Surface { body: BodyId(0), flags: Flags::empty() }; 4];
        Self { radius_m, direction, reach_m, nearest: None, triangles, surfaces, waiting: 0 }
    }

    /// What it met, if it was given its pieces relative to `origin`.
    pub fn hit(mut self, origin: Vec3) -> Option<Hit> {
        self.try_waiting();
        self.nearest.map(|(touch, surface)| touch.hit(origin, self.radius_m, self.direction, surface))
    }

    fn try_waiting(&mut self) {
        let used = (1 << std::mem::take(&mut self.waiting)) - 1;
        if used != 0 {
            let (four, reach_m) = (Triangles::of(&self.triangles), self.reach_m.min(1e6));
            for lane in lanes_of(four.in_the_way(Vec3::ZERO, self.radius_m, self.direction, reach_m) & used) {
                let touch = self.triangles[lane].cast_sphere(Vec3::ZERO, self.radius_m, self.direction);
                self.keep(touch, self.surfaces[lane]);
            }
        }
    }

    fn keep(&mut self, touch: Option<Touch>, surface: Surface) {
        if let Some(touch) = touch.filter(|touch| touch.distance_m <= self.reach_m) {
            self.reach_m = touch.distance_m;
            self.nearest = Some((touch, surface));
        }
    }
}

impl Sink for SphereCast {
    fn region(&self) -> Region {
        // Finite, so that an endless reach still makes a box.
        let half_sweep = self.direction * (self.reach_m.min(1e5) / 2.0);
        Region { center: half_sweep, half_extents: Vec3::splat(self.radius_m + 0.01), half_sweep }
    }

    fn triangle(&mut self, triangle: Triangle, surface: Surface) {
        self.triangles[self.waiting] = triangle;
        self.surfaces[self.waiting] = surface;
        self.waiting += 1;
        if self.waiting == 4 {
            self.try_waiting();
        }
    }

    fn capsule(&mut self, capsule: Capsule, surface: Surface) {
        let grown = Capsule { radius_m: capsule.radius_m + self.radius_m, ..capsule };
        self.keep(grown.cast_ray(Vec3::ZERO, self.direction), surface);
    }

    fn convex(&mut self, faces: impl Iterator<Item = Triangle>, surface: Surface) {
        faces.for_each(|face| self.triangle(face, surface));
    }
}

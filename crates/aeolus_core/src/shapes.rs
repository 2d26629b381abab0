//! The two shapes that all gathered geometry comes down to, with casts in closed form.

use crate::simd::Points;
use crate::{Hit, Portable, Surface};
use glam::Vec3;
use wide::f32x4;

/// Three corners. The front is the side from which they run anticlockwise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Triangle(pub [Vec3; 3]);

/// All points within a radius of a segment; a sphere if the ends are the same.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capsule {
    /// The ends of the segment.
    pub ends: [Vec3; 2],
    /// The radius.
    pub radius_m: f32,
}

/// Where a cast first touches one shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Touch {
    /// How far the cast went.
    pub distance_m: f32,
    /// Points away from the shape, on the side that the cast came from.
    pub normal: Vec3,
}

impl Touch {
    /// As the end of a cast of a sphere, or with no radius of a ray.
    pub fn hit(self, origin: Vec3, radius_m: f32, direction: Vec3, surface: Surface) -> Hit {
        let Self { distance_m, normal } = self;
        Hit { distance_m, point: origin + direction * distance_m - normal * radius_m, normal, surface }
    }
}

impl Triangle {
    /// The unit normal of the front, or `None` if there is no area.
    #[inline]
    pub fn normal(&self) -> Option<Vec3> {
        let [a, b, c] = self.0;
        (b - a).cross(c - a).try_normalize()
    }

    /// The three sides.
    #[inline]
    pub fn edges(&self) -> [[Vec3; 2]; 3] {
        let [a, b, c] = self.0;
        [[a, b], [b, c], [c, a]]
    }

    /// Whether `point`, moved along the front's `normal` into the plane, lies in the triangle.
    #[inline]
    pub fn covers(&self, point: Vec3, normal: Vec3) -> bool {
        // A hair of overlap, so that nothing slips between two triangles that share an edge.
        const OVERLAP_M: f32 = 1e-5;
        let [a, b, c] = self.0;
        let from = Points::of([a, b, c, c]);
        let inward = Points::splat(normal).cross(Points::of([b, c, a, a]) - from);
        let inside = inward.dot(Points::splat(point) - from);
        (inside.simd_ge(f32x4::ZERO) | (inside * inside).simd_le(OVERLAP_M * OVERLAP_M * inward.dot(inward))).all()
    }

    /// The point of it that is nearest to `point`.
    pub fn nearest(&self, point: Vec3) -> Vec3 {
        if let Some(front) = self.normal().filter(|&front| self.covers(point, front)) {
            return point - front * front.dot(point - self.0[0]);
        }
        let [a, b, c] = self.0;
        let on_edge = |ends| Capsule { ends, radius_m: 0.0 }.nearest_on_axis(point);
        let nearer = |a: Vec3, b: Vec3| if b.distance_squared(point) < a.distance_squared(point) { b } else { a };
        nearer(nearer(on_edge([a, b]), on_edge([b, c])), on_edge([c, a]))
    }

    /// Where a ray meets either side.
    #[inline]
    pub fn cast_ray(&self, origin: Vec3, direction: Vec3) -> Option<Touch> {
        let front = self.normal()?;
        let approach = front.dot(direction);
        let distance_m = front.dot(self.0[0] - origin) / approach;
        let hits = distance_m >= 0.0 && distance_m.is_finite() && self.covers(origin + direction * distance_m, front);
        hits.then(|| Touch { distance_m, normal: -front * approach.signum() })
    }

    /// Where a moving sphere first touches either side. An overlap at the start counts only if the
    /// sphere is moving further in.
    pub fn cast_sphere(&self, origin: Vec3, radius_m: f32, direction: Vec3) -> Option<Touch> {
        let front = self.normal()?;
        let height = front.dot(origin - self.0[0]);
        let normal = front * height.signum();
        let approach = -normal.dot(direction);
        let gap_m = height.abs() - radius_m;
        if approach > 1e-6 {
            let distance_m = (gap_m / approach).max(0.0);
            if self.covers(origin + direction * distance_m, front) {
                return Some(Touch { distance_m, normal });
            }
        } else if gap_m > 0.0 || self.covers(origin, front) {
            return None;
        }
        self.edges()
            .into_iter()
            .filter_map(|ends| Capsule { ends, radius_m }.cast_ray(origin, direction))
            .min_by(|a, b| a.distance_m.total_cmp(&b.distance_m))
    }
}

impl Capsule {
    /// The point of the segment that is nearest to `point`.
    #[inline]
    pub fn nearest_on_axis(&self, point: Vec3) -> Vec3 {
        let [from, to] = self.ends;
        let axis = to - from;
        let fraction = axis.dot(point - from) / axis.length_squared().max(f32::MIN_POSITIVE);
        from + axis * fraction.clamp(0.0, 1.0)
    }

    /// Where a ray enters. One that starts inside counts only if it is moving further in.
    pub fn cast_ray(&self, origin: Vec3, direction: Vec3) -> Option<Touch> {
        let outward = origin - self.nearest_on_axis(origin);
        if outward.dot(direction) >= -1e-7 {
            return None;
        }
        let radius_squared = self.radius_m * self.radius_m;
        if outward.length_squared() <= radius_squared {
            return Some(Touch { distance_m: 0.0, normal: outward.normalize_or(-direction) });
        }
        // Measured from the nearest pass, which stays precise when the shape is far away.
        let entry = |offset: Vec3, step: Vec3| {
            let nearest = -offset.dot(step) / step.length_squared();
            let spare = radius_squared - (offset + step * nearest).length_squared();
            let distance_m = nearest - (spare / step.length_squared()).sqrt();
            (spare >= 0.0 && distance_m >= -1e-4).then_some(distance_m.max(0.0))
        };
        let [from, to] = self.ends;
        let (axis, length_m) = (to - from).normalize_and_length();
        let on_side = entry((origin - from).reject_from_normalized(axis), direction.reject_from_normalized(axis))
            .filter(|&distance_m| (0.0..length_m).contains(&axis.dot(origin + direction * distance_m - from)));
        let distance_m = on_side
            .or_else(|| self.ends.into_iter().filter_map(|end| entry(origin - end, direction)).reduce(f32::min))?;
        let center = origin + direction * distance_m;
        Some(Touch { distance_m, normal: (center - self.nearest_on_axis(center)).normalize_or(-direction) })
    }
}

/// Whether a mesh is round `point`. It goes by the solid angle that the mesh fills, which also copes
/// with holes, overlaps and inside-out meshes.
pub fn encloses(triangles: impl IntoIterator<Item = Triangle>, point: Vec3) -> bool {
    let half_angles = triangles.into_iter().map(|triangle| {
        let [a, b, c] = triangle.0.map(|corner| (corner - point).normalize_or_zero());
        a.dot(b.cross(c)).portable_atan2(1.0 + a.dot(b) + b.dot(c) + c.dot(a))
    });
    half_angles.sum::<f32>().abs() > std::f32::consts::PI
}

//! The character's capsule against all the edges of a piece at once, with no branch on the way.

use glam::Vec3;
use wide::f32x4;

/// Three segments, by their axes. The fourth lane repeats the third.
pub(super) struct Edges {
    from: [f32x4; 3],
    to: [f32x4; 3],
}

#[inline(always)]
fn by_axes([a, b, c]: [Vec3; 3]) -> [f32x4; 3] {
    [f32x4::from([a.x, b.x, c.x, c.x]), f32x4::from([a.y, b.y, c.y, c.y]), f32x4::from([a.z, b.z, c.z, c.z])]
}

#[inline(always)]
fn point_in([x, y, z]: &[f32x4; 3], lane: usize) -> Vec3 {
    Vec3::new(x.as_array()[lane], y.as_array()[lane], z.as_array()[lane])
}

/// By comparisons, since processors differ in the sign that `min` and `max` give to zero.
#[inline(always)]
fn clamp(value: f32x4, least: f32, most: f32) -> f32x4 {
    let (least, most) = (f32x4::splat(least), f32x4::splat(most));
    value.simd_gt(most).select(most, value.simd_lt(least).select(least, value))
}

impl Edges {
    #[inline(always)]
    pub fn of_triangle([a, b, c]: [Vec3; 3]) -> Self {
        Self { from: by_axes([a, b, c]), to: by_axes([b, c, a]) }
    }

    #[inline(always)]
    pub fn of_segment([from, to]: [Vec3; 2]) -> Self {
        Self { from: by_axes([from; 3]), to: by_axes([to; 3]) }
    }

    #[inline(always)]
    fn directions(&self) -> [f32x4; 3] {
        [self.to[0] - self.from[0], self.to[1] - self.from[1], self.to[2] - self.from[2]]
    }

    /// The nearest points of an upright segment and the nearest edge.
    #[inline(always)]
    pub fn nearest_to_axis(&self, low: Vec3, length: f32) -> (Vec3, Vec3) {
        let ([from_x, from_y, from_z], [x, y, z]) = (self.from, self.directions());
        let (offset_x, offset_y, offset_z, tiny) =
            (low.x - from_x, low.y - from_y, low.z - from_z, f32x4::splat(1e-12));
        let seen_from_above = (x * offset_x + z * offset_z) / (x * x + z * z).fast_max(tiny);
        let rise = clamp(y * clamp(seen_from_above, 0.0, 1.0) - offset_y, 0.0, length);
        let fraction = (x * offset_x + y * (offset_y + rise) + z * offset_z) / (x * x + y * y + z * z).fast_max(tiny);
        let fraction = clamp(fraction, 0.0, 1.0);
        let point = [from_x + x * fraction, from_y + y * fraction, from_z + z * fraction];
        let axis_y = clamp(point[1], low.y, low.y + length);
        let (gap_x, gap_y, gap_z) = (low.x - point[0], axis_y - point[1], low.z - point[2]);
        let [a, b, c, _] = (gap_x * gap_x + gap_y * gap_y + gap_z * gap_z).to_array();
        let lane = usize::from(b < a).max(2 * usize::from((c < a) & (c < b)));
        (low.with_y(axis_y.as_array()[lane]), point_in(&point, lane))
    }

    /// The height of the centre of a sphere that is lowered on to them, and where it touches.
    #[inline(always)]
    pub fn rest_of_sphere(&self, above: Vec3, radius: f32) -> Option<(f32, Vec3)> {
        let ([from_x, _, from_z], direction @ [x, y, z]) = (self.from, self.directions());
        let (run, zero) = ((x * x + z * z).sqrt(), f32x4::ZERO);
        // In the upright plane through an edge the sphere is a circle, and rests on a line.
        let (along_x, along_z, offset_x, offset_z) = (x / run, z / run, above.x - from_x, above.z - from_z);
        let aside = along_x * offset_z - along_z * offset_x;
        let circle_squared = radius * radius - aside * aside;
        let touch = along_x * offset_x + along_z * offset_z + y * (circle_squared / (x * x + y * y + z * z)).sqrt();
        let (fraction, is_upright) = (clamp(touch / run, 0.0, 1.0), run.simd_lt(f32x4::splat(1e-5)));
        let along = |axis: usize| {
            let top = y.simd_gt(zero).select(self.to[axis], self.from[axis]);
            is_upright.select(top, self.from[axis] + direction[axis] * fraction)
        };
        let point = [along(0), along(1), along(2)];
        let (gap_x, gap_z) = (above.x - point[0], above.z - point[2]);
        let rise_squared = radius * radius - (gap_x * gap_x + gap_z * gap_z);
        let holds = (is_upright | circle_squared.simd_gt(zero)) & rise_squared.simd_gt(zero);
        let heights @ [a, b, c, _] = holds.select(point[1] + rise_squared.sqrt(), f32x4::NEG_INFINITY).to_array();
        let lane = usize::from(b >= a).max(2 * usize::from((c >= a) & (c >= b)));
        holds.any().then(|| (heights[lane], point_in(&point, lane)))
    }
}

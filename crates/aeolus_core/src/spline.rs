//! A smooth line through points, measured in metres along it.

use crate::Capsule;
use glam::Vec3;

/// Points closer together than this count as one.
const SAME_PLACE_M: f32 = 1e-3;
/// How far a corner's handles may stand off the straight line. It keeps a rail that was laid along
/// a corridor from swinging into the wall before a bend.
const MOST_SWING_M: f32 = 0.6;

/// A smooth line through points. It is a loop if it ends where it starts.
#[derive(Clone, Debug, PartialEq)]
pub struct Spline {
    /// Close together, and never fewer than two.
    samples: Vec<Sample>,
    stations_m: Vec<f32>,
    is_loop: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Sample {
    point: Vec3,
    along_m: f32,
}

/// The place on one segment that is nearest to a point.
struct Nearest {
    along_m: f32,
    distance_squared: f32,
}

impl Spline {
    /// Passes through `points` in order, skipping repeated and NaN ones. With none it is the origin.
    pub fn through(points: &[Vec3]) -> Self {
        let (mut knots, mut knot_of) = (Vec::<Vec3>::new(), Vec::new());
        for &point in points {
            if point.is_finite() && knots.last().is_none_or(|last| last.distance(point) > SAME_PLACE_M) {
                knots.push(point);
            }
            knot_of.push(knots.len().saturating_sub(1));
        }
        let first = knots.first().copied().unwrap_or_default();
        let is_loop = knots.len() > 3 && first.distance(knots[knots.len() - 1]) <= SAME_PLACE_M;
        let (mut samples, mut knots_m) = (vec![Sample { point: first, along_m: 0.0 }], vec![0.0]);
        for index in 1..knots.len() {
            let (from, to) = (knots[index - 1], knots[index]);
            let (near_from, near_to) = (from + handle(&knots, index - 1, is_loop), to - handle(&knots, index, is_loop));
            let steps = (from.distance(to) * 4.0).ceil().clamp(1.0, 48.0);
            for t in (1..=steps as u32).map(|step| step as f32 / steps) {
                let [a, b, c] = [from.lerp(near_from, t), near_from.lerp(near_to, t), near_to.lerp(to, t)];
                let point = a.lerp(b, t).lerp(b.lerp(c, t), t);
                let last = samples[samples.len() - 1];
                samples.push(Sample { point, along_m: last.along_m + last.point.distance(point) });
            }
            knots_m.push(samples[samples.len() - 1].along_m);
        }
        samples.resize(samples.len().max(2), Sample { point: first, along_m: 0.0 });
        Self { samples, stations_m: knot_of.into_iter().map(|knot| knots_m[knot]).collect(), is_loop }
    }

    /// From end to end, or once round.
    pub fn length_m(&self) -> f32 {
        self.samples[self.samples.len() - 1].along_m
    }

    /// Whether it is closed, so that distances along it may run on past its length and below zero.
    pub fn is_loop(&self) -> bool {
        self.is_loop
    }

    /// How far along it each of the given points is.
    pub fn stations_m(&self) -> &[f32] {
        &self.stations_m
    }

    /// The same place as `along_m`, from zero to the length.
    pub fn wrap(&self, along_m: f32) -> f32 {
        if self.is_loop { along_m.rem_euclid(self.length_m()) } else { along_m.clamp(0.0, self.length_m()) }
    }

    /// The place that far along it.
    pub fn point_at(&self, along_m: f32) -> Vec3 {
        let along_m = self.wrap(along_m);
        let index = self.segment_at(along_m);
        let (from, to) = (self.samples[index], self.samples[index + 1]);
        from.point.lerp(to.point, (along_m - from.along_m) / (to.along_m - from.along_m).max(1e-9))
    }

    /// Its unit direction there, or zero if it has no length.
    pub fn direction_at(&self, along_m: f32) -> Vec3 {
        let index = self.segment_at(self.wrap(along_m));
        (self.samples[index + 1].point - self.samples[index].point).normalize_or_zero()
    }

    /// How far along it the place nearest to `point` is.
    pub fn nearest(&self, point: Vec3) -> f32 {
        let places = (0..self.samples.len() - 1).map(|index| self.nearest_on(index, point));
        places.min_by(|a, b| a.distance_squared.total_cmp(&b.distance_squared)).map_or(0.0, |place| place.along_m)
    }

    /// The same, but going from `along_m` only for as long as that leads nearer.
    pub fn nearest_from(&self, along_m: f32, point: Vec3) -> f32 {
        let count = self.samples.len() as i64 - 1;
        let laps_m = if self.is_loop { along_m - self.wrap(along_m) } else { 0.0 };
        let measure = |index: i64| {
            let place = self.nearest_on(index.rem_euclid(count) as usize, point);
            Nearest { along_m: place.along_m + laps_m + index.div_euclid(count) as f32 * self.length_m(), ..place }
        };
        let start = self.segment_at(self.wrap(along_m)) as i64;
        let mut best = measure(start);
        for step in [1, -1] {
            let onward = (1..count).map(|steps| start + steps * step);
            for place in onward.take_while(|index| self.is_loop || (0..count).contains(index)).map(measure) {
                if place.distance_squared >= best.distance_squared {
                    break;
                }
                best = place;
            }
        }
        best.along_m
    }

    fn segment_at(&self, along_m: f32) -> usize {
        self.samples.partition_point(|sample| sample.along_m <= along_m).clamp(1, self.samples.len() - 1) - 1
    }

    fn nearest_on(&self, index: usize, point: Vec3) -> Nearest {
        let (from, to) = (self.samples[index], self.samples[index + 1]);
        let nearest = Capsule { ends: [from.point, to.point], radius_m: 0.0 }.nearest_on_axis(point);
        Nearest {
            along_m: from.along_m + from.point.distance(nearest),
            distance_squared: nearest.distance_squared(point),
        }
    }
}

/// From a knot to the Bézier control point after it.
fn handle(knots: &[Vec3], index: usize, is_loop: bool) -> Vec3 {
    let last = knots.len() - 1;
    let arriving = index.checked_sub(1).or(is_loop.then(|| last - 1)).map(|before| knots[index] - knots[before]);
    let leaving = (index < last).then_some(index + 1).or(is_loop.then_some(1)).map(|after| knots[after] - knots[index]);
    let (Some(arriving), Some(leaving)) = (arriving, leaving) else {
        return arriving.or(leaving).unwrap_or_default() / 3.0;
    };
    let direction = (arriving.normalize() + leaving.normalize()).normalize_or_zero();
    let swing = direction.cross(leaving.normalize()).length();
    direction * (arriving.length().min(leaving.length()) / 3.0).min(MOST_SWING_M / swing.max(1e-6))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Portable;

    #[test]
    fn it_passes_through_its_points_and_keeps_near_the_straight_line() {
        let points = [Vec3::ZERO, Vec3::ZERO, Vec3::Z * 30.0, Vec3::NAN, Vec3::new(30.0, 0.0, 30.0)];
        let spline = Spline::through(&points);
        for index in [0, 1, 2, 4] {
            assert!(spline.point_at(spline.stations_m()[index]).distance(points[index]) < 1e-3);
        }
        assert!((0..290).all(|tenths| spline.point_at(tenths as f32 / 10.0).x.abs() < 0.3));
    }

    #[test]
    fn a_loop_is_followed_across_its_seam() {
        let at = |degrees: f32| {
            Vec3::new(degrees.to_radians().portable_sin(), 0.0, degrees.to_radians().portable_cos()) * 10.0
        };
        let spline = Spline::through(&(0..=12).map(|hour| at(hour as f32 * 30.0)).collect::<Vec<_>>());
        let along_m = (0..=720).fold(0.0, |along_m, degrees| spline.nearest_from(along_m, at(-degrees as f32)));
        assert!((along_m + 2.0 * spline.length_m()).abs() < 0.05, "{along_m}");
    }
}

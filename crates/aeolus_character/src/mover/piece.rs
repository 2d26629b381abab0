//! One triangle or capsule of the world against the character's capsule, in closed form.
//!
//! Everything here is in the mover's own frame, where +Y is up and a position is the feet.

use super::settings::BodySize;
use aeolus_core::{BodyId, Capsule, Flags, Portable, Surface, Touch, Triangle};
use glam::{Vec3, Vec3A, Vec3Swizzles};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Shape {
    Face { triangle: Triangle, front: Vec3 },
    Round(Capsule),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    pub shape: Shape,
    pub mins: Vec3A,
    pub maxs: Vec3A,
    pub body: BodyId,
    pub moves: bool,
    pub is_climbable: bool,
    /// How far it moved during this step, less how far the character was carried. It is stored where it ended.
    pub drift: Vec3,
    /// Infinite unless forces move it.
    pub mass_kg: f32,
}

/// How the character's capsule lies against a piece.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Overlap {
    /// Negative when they are apart.
    pub depth: f32,
    /// The way out for the character.
    pub normal: Vec3,
    pub point: Vec3,
}

/// Where the capsule comes to rest when lowered straight on to a piece.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rest {
    pub feet_y: f32,
    pub normal: Vec3,
    pub point: Vec3,
}

impl Piece {
    pub fn new(shape: Shape, Surface { body, flags }: Surface) -> Self {
        let (mins, maxs) = match shape {
            Shape::Face { triangle, .. } => {
                let [a, b, c] = triangle.0.map(Vec3A::from);
                (a.min(b).min(c), a.max(b).max(c))
            }
            Shape::Round(Capsule { ends, radius_m }) => {
                let [a, b] = ends.map(Vec3A::from);
                (a.min(b) - radius_m, a.max(b) + radius_m)
            }
        };
        let is_climbable = flags.contains(Flags::CLIMBABLE);
        Self { shape, mins, maxs, body, moves: false, is_climbable, drift: Vec3::ZERO, mass_kg: f32::INFINITY }
    }

    #[inline]
    pub fn touches_box(&self, mins: Vec3A, maxs: Vec3A) -> bool {
        (self.mins.cmple(maxs) & self.maxs.cmpge(mins)).all()
    }

    /// A capsule that only goes along with the character's ground is taken for another character.
    pub fn is_character(&self) -> bool {
        let is_driven = self.moves && self.mass_kg == f32::INFINITY;
        is_driven && matches!(self.shape, Shape::Round(_)) && self.drift == Vec3::ZERO
    }

    /// Whether it comes on whatever is in its way.
    pub fn presses(&self) -> bool {
        self.mass_kg == f32::INFINITY && self.drift != Vec3::ZERO
    }

    /// Whether the piece as a whole is level enough to walk on. Round ones are, near their top.
    pub fn is_walkable(&self, size: &BodySize) -> bool {
        match self.shape {
            Shape::Face { front, .. } => front.y.abs() >= size.slope_cos,
            Shape::Round(_) => true,
        }
    }

    pub fn cast_ray(&self, origin: Vec3, direction: Vec3) -> Option<Touch> {
        match self.shape {
            Shape::Face { triangle, .. } => triangle.cast_ray(origin, direction),
            Shape::Round(capsule) => capsule.cast_ray(origin, direction),
        }
    }

    /// The overlap with a character at `feet`, if it is deeper than `least_depth`.
    #[inline]
    pub fn overlap(&self, size: &BodySize, feet: Vec3, least_depth: f32) -> Option<Overlap> {
        let low = feet + Vec3::Y * size.radius;
        let length = size.height - 2.0 * size.radius;
        let range = size.radius - least_depth;
        if !self.touches_box(Vec3A::from(low) - range, Vec3A::from(low + Vec3::Y * length) + range) {
            return None;
        }
        let (distance, normal, point) = match self.shape {
            Shape::Face { triangle, front } => axis_to_triangle(low, length, &triangle, front, range)?,
            Shape::Round(capsule) => {
                let (on_axis, on_theirs) = axis_to_segment(low, length, capsule.ends);
                let (normal, distance) = (on_axis - on_theirs).normalize_and_length();
                (distance - capsule.radius_m, normal, on_theirs + normal * capsule.radius_m)
            }
        };
        (distance < range).then_some(Overlap { depth: size.radius - distance, normal, point })
    }

    /// Where a character above or below `feet` would rest on this piece, if that is higher than
    /// `lowest_feet_y`.
    #[inline]
    pub fn rest(&self, radius: f32, feet: Vec3, lowest_feet_y: f32) -> Option<Rest> {
        let reach = Vec3A::new(radius, f32::INFINITY, radius);
        if self.maxs.y <= lowest_feet_y || !self.touches_box(Vec3A::from(feet) - reach, Vec3A::from(feet) + reach) {
            return None;
        }
        let (center_y, point) = match self.shape {
            Shape::Face { triangle, front } => {
                if front.y.abs() > 1e-3 {
                    let normal = front * front.y.signum();
                    let feet_y = feet.y + (radius - normal.dot(feet - triangle.0[0])) / normal.y - radius;
                    if feet_y <= lowest_feet_y {
                        return None;
                    }
                    let point = feet.with_y(feet_y + radius) - normal * radius;
                    if triangle.covers(point, front) {
                        return Some(Rest { feet_y, normal, point });
                    }
                }
                let on_edges = triangle.edges().into_iter().filter_map(|edge| rest_on_segment(feet, radius, edge));
                on_edges.max_by(|a, b| a.0.total_cmp(&b.0))?
            }
            Shape::Round(capsule) => rest_on_segment(feet, radius + capsule.radius_m, capsule.ends)?,
        };
        let center = feet.with_y(center_y);
        let normal = (center - point).normalize_or(Vec3::Y);
        let rest = Rest { feet_y: center_y - radius, normal, point: center - normal * radius };
        (rest.feet_y > lowest_feet_y).then_some(rest)
    }
}

/// The distance from an upright segment to a triangle, the direction away from the triangle, and
/// the nearest point on it. `None` only if the distance is surely `range` or more.
fn axis_to_triangle(low: Vec3, length: f32, triangle: &Triangle, front: Vec3, range: f32) -> Option<(f32, Vec3, Vec3)> {
    let low_height = front.dot(low - triangle.0[0]);
    let high_height = low_height + front.y * length;
    let away = front * (low_height + high_height).signum();
    let (rise, distance) = if low_height * high_height < 0.0 {
        (length * low_height / (low_height - high_height), 0.0)
    } else if low_height.abs() <= high_height.abs() {
        (0.0, low_height.abs())
    } else {
        (length, high_height.abs())
    };
    if distance >= range {
        return None;
    }
    let nearest = low + Vec3::Y * rise;
    if triangle.covers(nearest, front) {
        return Some((distance, away, nearest - away * distance));
    }
    let on_edges = triangle.edges().map(|edge| axis_to_segment(low, length, edge));
    let (on_axis, point) =
        on_edges.into_iter().min_by(|a, b| a.0.distance_squared(a.1).total_cmp(&b.0.distance_squared(b.1)))?;
    let distance = on_axis.distance(point);
    Some((distance, if distance > 1e-6 { (on_axis - point) / distance } else { away }, point))
}

/// The nearest points of an upright segment and another one.
#[inline]
fn axis_to_segment(low: Vec3, length: f32, [from, to]: [Vec3; 2]) -> (Vec3, Vec3) {
    let (edge, offset) = (to - from, low - from);
    let seen_from_above = edge.xz().dot(offset.xz()) / edge.xz().length_squared().max(1e-12);
    let rise = (edge.y * seen_from_above.clamp(0.0, 1.0) - offset.y).clamp(0.0, length);
    let fraction = edge.dot(offset + Vec3::Y * rise) / edge.length_squared().max(1e-12);
    let point = from + edge * fraction.clamp(0.0, 1.0);
    (low.with_y(point.y.clamp(low.y, low.y + length)), point)
}

/// The height of the centre of a sphere that is lowered on to a segment, and where it touches.
#[inline]
fn rest_on_segment(above: Vec3, radius: f32, [from, to]: [Vec3; 2]) -> Option<(f32, Vec3)> {
    let edge = to - from;
    let run = edge.xz().length();
    let point = if run < 1e-5 {
        if edge.y > 0.0 { to } else { from }
    } else {
        // In the upright plane through the segment the sphere is a circle, and rests on a line.
        let (along, offset) = (edge.xz() / run, (above - from).xz());
        let circle_squared = radius * radius - along.perp_dot(offset).squared();
        if circle_squared <= 0.0 {
            return None;
        }
        let touch = along.dot(offset) + edge.y * (circle_squared / edge.length_squared()).sqrt();
        from + edge * (touch / run).clamp(0.0, 1.0)
    };
    let rise_squared = radius * radius - (above - point).xz().length_squared();
    (rise_squared > 0.0).then(|| (point.y + rise_squared.sqrt(), point))
}

//! One triangle or capsule of the world against the character's capsule, in closed form.
//!
//! Everything here is in the mover's own frame, where +Y is up and a position is the feet.

use super::edges::Edges;
use super::settings::BodySize;
use aeolus_core::{Aabb, BodyId, Capsule, Flags, Surface, Touch, Triangle};
use glam::Vec3;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Shape {
    Face { triangle: Triangle, front: Vec3 },
    Round(Capsule),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    pub shape: Shape,
    pub bounds: Aabb,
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
    #[inline]
    pub fn new(shape: Shape, Surface { body, flags }: Surface) -> Self {
        let bounds = match shape {
            Shape::Face { triangle, .. } => Aabb::around(triangle.0),
            Shape::Round(Capsule { ends: [a, b], radius_m }) => Aabb::around([a, b, b]).grown(Vec3::splat(radius_m)),
        };
        let is_climbable = flags.contains(Flags::CLIMBABLE);
        Self { shape, bounds, body, moves: false, is_climbable, drift: Vec3::ZERO, mass_kg: f32::INFINITY }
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
        if !self.bounds.touches(&Aabb::new(low, low + Vec3::Y * length).grown(Vec3::splat(range))) {
            return None;
        }
        let (distance, normal, point) = match self.shape {
            Shape::Face { triangle, front } => axis_to_triangle(low, length, &triangle, front, range)?,
            Shape::Round(capsule) => {
                let (on_axis, on_theirs) = Edges::of_segment(capsule.ends).nearest_to_axis(low, length);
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
        let column = Aabb::new(feet, feet).grown(Vec3::new(radius, f32::INFINITY, radius));
        if self.bounds.maxs().y <= lowest_feet_y || !self.bounds.touches(&column) {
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
                Edges::of_triangle(triangle.0).rest_of_sphere(feet, radius)?
            }
            Shape::Round(capsule) => Edges::of_segment(capsule.ends).rest_of_sphere(feet, radius + capsule.radius_m)?,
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
    let (on_axis, point) = Edges::of_triangle(triangle.0).nearest_to_axis(low, length);
    let distance = on_axis.distance(point);
    Some((distance, if distance > 1e-6 { (on_axis - point) / distance } else { away }, point))
}

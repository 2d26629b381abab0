//! The triangles round one place, in a frame of their own whose +Y is up, and slices through them.

use super::settings::Rules;
use crate::sieve::sieve;
use aeolus_core::{Aabb, BodyId, Capsule, Flags, Geometry, Nearby, Portable, Triangle};
use glam::{Mat3, Vec2, Vec3, Vec3Swizzles};

/// With no more triangles than this within about four metres, a search never allocates.
pub(super) const USUAL_FACES: usize = 4096;
const ROUND_SIDES: usize = 24;
/// How often the floor is felt for along a way.
const STRIDE_M: f32 = 0.15;
/// A place this far past the edge of a floor is on it.
pub(super) const SEAM_M: f32 = 1e-4;

#[derive(Clone, Copy, Debug)]
pub(super) struct Face {
    pub corners: [Vec3; 3],
    pub normal: Vec3,
    pub bounds: Aabb,
    pub body: BodyId,
    pub is_cover: bool,
    pub is_walkable: bool,
}

/// Where an upright plane cuts a face. Each end is how far along the plane it is, and how high.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cut {
    pub ends: [Vec2; 2],
    pub body: BodyId,
    pub is_cover: bool,
    pub is_walkable: bool,
    pub normal: Vec3,
}

/// How the floor runs from one place to another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Way {
    pub end_y: f32,
    /// Whether it is one gentle plane with no crack in it.
    pub is_even: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Patch {
    pub faces: Vec<Face>,
    /// Those of them that can be stood on.
    floors: Vec<Face>,
    origin: Vec3,
    to_world: Mat3,
    buffer: Nearby,
    cuts: Vec<Cut>,
}

/// As `map`, which in these hot loops is not inlined.
#[inline(always)]
pub(super) fn each<T>([a, b, c]: [Vec3; 3], convert: impl Fn(Vec3) -> T) -> [T; 3] {
    [convert(a), convert(b), convert(c)]
}

/// The two points at which a triangle crosses zero, given a point's signed distance from there.
/// A corner that is exactly on it counts as below, so that no slice slips between two triangles.
#[inline(always)]
pub(super) fn crossing(corners: [Vec3; 3], side_of: impl Fn(Vec3) -> f32) -> Option<[Vec3; 2]> {
    let [a, b, c] = each(corners, |corner| (corner, side_of(corner)));
    let (lone, others) = match (a.1 > 0.0, b.1 > 0.0, c.1 > 0.0) {
        (true, true, true) | (false, false, false) => return None,
        (_, true, true) | (_, false, false) => (a, (b, c)),
        (true, _, true) | (false, _, false) => (b, (c, a)),
        _ => (c, (a, b)),
    };
    let toward = |other: (Vec3, f32)| lone.0.lerp(other.0, lone.1 / (lone.1 - other.1));
    Some([toward(others.0), toward(others.1)])
}

impl Face {
    /// Its height over a place on the level, if it is there.
    pub fn height_at(&self, place: Vec2) -> Option<f32> {
        let [a, b, c] = each(self.corners, |corner| corner.xz() - place);
        let sides = Vec3::new(a.perp_dot(b), b.perp_dot(c), c.perp_dot(a));
        // Wide enough that no place slips between two floors that abut.
        let slack = SEAM_M * (self.bounds.maxs() - self.bounds.mins()).max_element().max(0.01);
        let is_over = sides.min_element() >= -slack || sides.max_element() <= slack;
        is_over.then(|| self.corners[0].y + self.normal.xz().dot(a) / self.normal.y)
    }
}

impl Cut {
    pub fn of(face: &Face, ends: [Vec2; 2]) -> Self {
        Self { ends, body: face.body, is_cover: face.is_cover, is_walkable: face.is_walkable, normal: face.normal }
    }

    /// How far along it is at height `y`, given that its lower end is first.
    pub fn depth_at(&self, y: f32) -> f32 {
        let [low, high] = self.ends;
        low.x + (high.x - low.x) * ((y - low.y) / (high.y - low.y).max(1e-6)).clamp(0.0, 1.0)
    }

    #[inline(always)]
    fn is_floor_at(&self, along_m: f32) -> bool {
        let [a, b] = self.ends;
        let (low_m, high_m) = if a.x < b.x { (a.x, b.x) } else { (b.x, a.x) };
        self.is_walkable & (low_m - SEAM_M <= along_m) & (along_m <= high_m + SEAM_M)
    }

    /// Its height and its slope at `along_m`, if it is floor there.
    #[inline]
    pub fn floor_at(&self, along_m: f32) -> Option<(f32, f32)> {
        let [a, b] = self.ends;
        (self.is_floor_at(along_m) && (b.x - a.x).abs() > 1e-6).then(|| {
            let slope = (b.y - a.y) / (b.x - a.x);
            (a.y + slope * (along_m - a.x), slope)
        })
    }
}

/// The highest floor at `along_m` from `lowest` to `highest`, and its slope.
pub(super) fn highest_floor(cuts: &[Cut], along_m: f32, [lowest, highest]: [f32; 2]) -> Option<(f32, f32)> {
    let mut best: Option<(f32, f32)> = None;
    for cut in sieve(cuts, |cut| cut.is_floor_at(along_m)) {
        let floor = cut.floor_at(along_m).filter(|floor| (lowest..=highest).contains(&floor.0));
        best = floor.filter(|floor| best.is_none_or(|best| floor.0.total_cmp(&best.0).is_ge())).or(best);
    }
    best
}

impl Patch {
    pub fn new() -> Self {
        let (faces, buffer) = (Vec::with_capacity(USUAL_FACES), Nearby::with_capacity(USUAL_FACES));
        Self {
            floors: Vec::with_capacity(USUAL_FACES / 2),
            faces,
            origin: Vec3::ZERO,
            to_world: Mat3::IDENTITY,
            buffer,
            cuts: Vec::with_capacity(USUAL_FACES / 4),
        }
    }

    pub fn point_to_world(&self, point: Vec3) -> Vec3 {
        self.origin + self.to_world * point
    }

    pub fn point_to_local(&self, point: Vec3) -> Vec3 {
        self.vector_to_local(point - self.origin)
    }

    pub fn vector_to_world(&self, vector: Vec3) -> Vec3 {
        self.to_world * vector
    }

    pub fn vector_to_local(&self, vector: Vec3) -> Vec3 {
        self.to_world.mul_transpose_vec3(vector)
    }

    /// Takes in all from `mins` to `maxs`, in the frame whose origin is `origin`.
    pub fn gather(&mut self, geometry: &dyn Geometry, rules: &Rules, origin: Vec3, [mins, maxs]: [Vec3; 2]) {
        self.origin = origin;
        self.to_world = Mat3::from_quat(aeolus_core::level_axes(rules.up));
        let middle = self.point_to_world(mins.midpoint(maxs));
        self.buffer.clear();
        geometry.gather(middle, self.to_world.abs() * (maxs - mins) / 2.0, rules.solids(), &mut self.buffer);

        let (to_world, offset, faces) = (self.to_world, middle - origin, &mut self.faces);
        let local = |point: Vec3| to_world.mul_transpose_vec3(point + offset);
        faces.clear();
        let mut push = |corners @ [a, b, c]: [Vec3; 3], body, is_cover| {
            let across = (b - a).cross(c - a);
            if across.length_squared() > 1e-14 {
                let normal = across.normalize();
                let is_walkable = normal.y.abs() >= rules.body.slope_cos;
                faces.push(Face { corners, normal, bounds: Aabb::around(corners), body, is_cover, is_walkable });
            }
        };
        for (Triangle(corners), surface) in self.buffer.triangles() {
            push(each(*corners, local), surface.body, surface.flags.contains(Flags::COVER));
        }
        // Those that are not cover are mostly other characters, which only ever get in the way.
        for (capsule, surface) in self.buffer.capsules().iter().filter(|(_, it)| it.flags.contains(Flags::COVER)) {
            facets(Capsule { ends: capsule.ends.map(local), ..*capsule })
                .for_each(|corners| push(corners, surface.body, true));
        }
        self.floors.clear();
        self.floors.extend(sieve(&self.faces, |face| face.is_walkable));
    }

    /// Whether there is any floor under or over `place` from `lowest` to `highest`.
    pub fn has_floor(&self, place: Vec3, [lowest, highest]: [f32; 2]) -> bool {
        let area = Aabb::new(place.with_y(lowest) - SEAM_M, place.with_y(highest) + SEAM_M);
        let mut near = sieve(&self.floors, |face| face.bounds.touches(&area));
        near.any(|face| face.height_at(place.xz()).is_some_and(|y| (lowest..=highest).contains(&y)))
    }

    /// Follows the floor from the feet at `from` to under or over `to`. `None` at a pit.
    pub fn walk(&mut self, rules: &Rules, from: Vec3, to: Vec3) -> Option<Way> {
        let (direction, length_m) = (to - from).with_y(0.0).normalize_and_length();
        let across = direction.cross(Vec3::Y);
        let area = Aabb::around([from, to, to]).grown(Vec3::new(0.0, f32::INFINITY, 0.0));
        let flat = |end: Vec3| Vec2::new((end - from).dot(direction), end.y);
        self.cuts.clear();
        for face in sieve(&self.floors, |face| face.bounds.touches(&area)) {
            let ends = crossing(face.corners, |corner| (corner - from).dot(across));
            self.cuts.extend(ends.map(|[a, b]| Cut::of(face, [flat(a), flat(b)])));
        }
        let strides = (length_m / STRIDE_M).ceil().max(1.0);
        let mut y = from.y;
        let mut missed = 0;
        let mut slopes = [f32::INFINITY, f32::NEG_INFINITY];
        let mut is_even = true;
        for stride in 1..=strides as u32 {
            let most_m = rules.body.step + STRIDE_M * rules.body.slope_tan * (1 + missed) as f32;
            let along_m = length_m * stride as f32 / strides;
            let Some((next_y, slope)) = highest_floor(&self.cuts, along_m, [y - most_m, y + most_m]) else {
                missed += 1;
                is_even = false;
                if missed > 3 {
                    return None;
                }
                continue;
            };
            slopes = [slopes[0].min(slope), slopes[1].max(slope)];
            // On a slope the feet ride a little over the floor.
            let slack_m = if stride == 1 { 0.2 } else { 0.03 };
            is_even &= (next_y - y - slope * length_m / strides).abs() < slack_m && slopes[1] - slopes[0] < 0.2;
            is_even = is_even
                && self.cuts.iter().all(|cut| {
                    cut.normal.y.abs() > 0.88 || cut.floor_at(along_m).is_none_or(|floor| floor.0 != next_y)
                });
            y = next_y;
            missed = 0;
        }
        (missed == 0).then_some(Way { end_y: y, is_even })
    }
}

/// A capsule or a ball, as triangles.
fn facets(capsule: Capsule) -> impl Iterator<Item = [Vec3; 3]> {
    const BANDS: usize = 9;
    let axes = aeolus_core::level_axes(capsule.ends[1] - capsule.ends[0]);
    let point = move |side: usize, ring: usize| {
        let end = usize::from(ring > BANDS / 2);
        let (level, down) = ((ring - end) as f32 * std::f32::consts::PI / (BANDS - 1) as f32).portable_sin_cos();
        let (sin, cos) = ((side % ROUND_SIDES) as f32 * std::f32::consts::TAU / ROUND_SIDES as f32).portable_sin_cos();
        capsule.ends[end] + axes * Vec3::new(sin * level, -down, cos * level) * capsule.radius_m
    };
    (0..ROUND_SIDES * BANDS).flat_map(move |cell| {
        let [a, b, c, d] =
            [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(side, ring)| point(cell / BANDS + side, cell % BANDS + ring));
        [[a, b, c], [a, c, d]]
    })
}

//! What a ledge is, and finding the nearest ones.

use super::settings::Rules;
use super::site::cast;
use crate::mover::{Piece, Scene, Shape};
use aeolus_core::{BodyId, Touch, Triangle};
use arrayvec::ArrayVec;
use glam::Vec3;

/// A top is under 35 degrees.
pub(super) const GENTLE_COS: f32 = 0.819;
const GENTLE_TAN: f32 = 0.7;
/// A rim's inner side is under 45 degrees.
pub(super) const RIM_COS: f32 = 0.707;
/// The lengths here are a person's. A top is 0.1 m deep, less a hair.
const DEPTH_M: f32 = 0.095;
/// Rays pass this far over a top, and fingers need a little more.
const SKIM_M: f32 = 0.04;
const FINGERS_M: f32 = 0.1;
/// A gentle surface this far out and under a step down is the next stair.
const TREAD_M: f32 = 0.2;
/// This far out, the face has fallen more steeply than can be walked. So it may have a bevel or a plinth.
const FACE_M: f32 = 0.35;
/// A lip keeps this far from the ends of its edge, so that its rays do not run along the next.
const INSET_M: f32 = 0.012;

/// A point of a ledge.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lip {
    pub point: Vec3,
    /// The level direction out of the wall.
    pub normal: Vec3,
    pub body: BodyId,
    pub moves: bool,
}

/// A side of a gentle triangle, or the crest of a low rim that a top is sunk behind.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub ends: [Vec3; 2],
    /// The level direction away from the triangle.
    pub normal: Vec3,
    /// How much the triangle rises for each metre behind it.
    pub slope: f32,
}

impl Edge {
    pub fn all_of(Triangle([a, b, c]): Triangle, front: Vec3) -> impl Iterator<Item = Self> {
        [[a, b], [b, c], [c, a]].into_iter().filter_map(move |ends| {
            let normal = ((ends[1] - ends[0]).cross(Vec3::Y) * front.y.signum()).try_normalize()?;
            let (slope, is_gentle) = (front.dot(normal) / front.y, front.y.abs() >= GENTLE_COS);
            (is_gentle || slope < 0.0).then_some(Self { ends, normal, slope: if is_gentle { slope } else { 0.0 } })
        })
    }

    /// Its point that is `aside_m` along from the one nearest to `point`, as seen from above.
    pub fn point_near(&self, point: Vec3, aside_m: f32) -> Vec3 {
        let (along, length_m) = (self.ends[1] - self.ends[0]).with_y(0.0).normalize_and_length();
        let inset_m = INSET_M.min(length_m / 2.0);
        let within = |along_m: f32| along_m.max(inset_m).min(length_m - inset_m);
        self.ends[0].lerp(self.ends[1], within(within(along.dot(point - self.ends[0])) + aside_m) / length_m)
    }

    /// Whether there is a ledge at this point of it. `cast` gives the first surface along a ray.
    pub fn is_lip_at(&self, point: Vec3, rules: &Rules, cast: impl Fn(Vec3, Vec3, f32) -> Option<Touch>) -> bool {
        let (scale, normal) = (rules.scale, self.normal);
        let skim_m = SKIM_M * scale;
        let over = |out_m: f32| point + normal * out_m + Vec3::Y * (skim_m - self.slope * out_m.min(0.0));
        let is_open = |from: Vec3, to: Vec3| {
            let (direction, length_m) = (to - from).normalize_and_length();
            cast(from, direction, length_m).is_none()
        };
        // Most edges have another triangle just beyond them, so that comes first.
        let ends_here = || cast(over(0.02 * scale), Vec3::NEG_Y, skim_m + 0.02 * scale * GENTLE_TAN).is_none();
        // It may be the underside of a thin board.
        let is_uppermost = || cast(over(-0.004), Vec3::NEG_Y, skim_m * 0.8).is_none();
        let has_a_top = || {
            let back = over(-DEPTH_M * scale);
            let top = cast(back, Vec3::NEG_Y, skim_m + DEPTH_M * scale * GENTLE_TAN);
            top.is_some_and(|top| top.normal.y >= GENTLE_COS && top.distance_m > 0.0)
                && is_open(over(0.02 * scale), back)
                && is_open(back, back + Vec3::Y * (FINGERS_M - SKIM_M) * scale)
        };
        let has_a_drop = || {
            let fall_m = FACE_M * scale * rules.body.slope_tan.clamp(1.0, 1.2);
            let tread = cast(over(TREAD_M * scale), Vec3::NEG_Y, skim_m + fall_m);
            tread.is_none_or(|it| it.normal.y < GENTLE_COS)
                && is_open(over(FACE_M * scale), over(0.0))
                && cast(over(FACE_M * scale), Vec3::NEG_Y, skim_m + fall_m).is_none()
        };
        ends_here() && is_uppermost() && has_a_top() && has_a_drop()
    }
}

/// Which lips are wanted.
#[derive(Clone, Copy)]
pub(super) struct LipQuery<'a> {
    /// The nearer to this, the better.
    pub near: Vec3,
    /// How far from that they may be, as seen from above.
    pub reach_m: f32,
    /// The lowest and the highest, over `near`.
    pub heights_m: [f32; 2],
    /// How much a difference in height counts.
    pub height_weight: f32,
    /// Their normal is within the angle whose cosine is `least_cos` of this.
    pub normal: Vec3,
    pub least_cos: f32,
    /// How far along each edge from its nearest point to look.
    pub asides_m: &'a [f32],
    /// Whether what is marked as not climbable counts too.
    pub takes_any: bool,
}

impl LipQuery<'_> {
    /// For the nearest in any direction.
    pub fn round(near: Vec3, reach_m: f32, heights_m: [f32; 2]) -> Self {
        let (normal, least_cos) = (Vec3::ZERO, -1.0);
        Self { near, reach_m, heights_m, height_weight: 1.0, normal, least_cos, asides_m: &[0.0], takes_any: false }
    }

    pub fn facing(self, normal: Vec3, least_cos: f32) -> Self {
        Self { normal, least_cos, ..self }
    }

    fn remoteness(&self, point: Vec3) -> f32 {
        ((point - self.near) * Vec3::new(1.0, self.height_weight, 1.0)).length_squared()
    }

    /// The best `N`, best first and no two in one place.
    pub fn lips<const N: usize>(&self, scene: &Scene, rules: &Rules) -> ArrayVec<Lip, N> {
        let [mins, maxs] = [(-self.reach_m, self.heights_m[0]), (self.reach_m, self.heights_m[1])]
            .map(|(across_m, up_m)| self.near + Vec3::new(across_m, up_m, across_m));
        let mut best = ArrayVec::new();
        let area = aeolus_core::Aabb::new(mins, maxs);
        for piece in scene.pieces.iter().filter(|piece| piece.bounds.touches(&area)) {
            let Shape::Face { triangle, front } = piece.shape else { continue };
            if front.y.abs() < RIM_COS || piece.mass_kg < scene.kick_mass_kg || !(piece.is_climbable || self.takes_any)
            {
                continue;
            }
            for edge in Edge::all_of(triangle, front).filter(|edge| edge.normal.dot(self.normal) >= self.least_cos) {
                for &aside_m in self.asides_m {
                    self.consider(&mut best, (piece, &edge), edge.point_near(self.near, aside_m), scene, rules);
                }
            }
        }
        best
    }

    fn consider<const N: usize>(
        &self,
        best: &mut ArrayVec<Lip, N>,
        (piece, edge): (&Piece, &Edge),
        point: Vec3,
        scene: &Scene,
        rules: &Rules,
    ) {
        let offset = point - self.near;
        if offset.with_y(0.0).length() > self.reach_m || !(self.heights_m[0]..=self.heights_m[1]).contains(&offset.y) {
            return;
        }
        let rank = best.partition_point(|lip| self.remoteness(lip.point) <= self.remoteness(point));
        let is_same = |lip: &Lip| lip.point.distance(point) < 0.1 * rules.scale && lip.normal.dot(edge.normal) > 0.9;
        if rank == N
            || best[..rank].iter().any(is_same)
            || !edge.is_lip_at(point, rules, |origin, direction, reach_m| cast(scene, origin, direction, reach_m))
        {
            return;
        }
        best.retain(|lip| !is_same(lip));
        best.truncate(N - 1);
        best.insert(rank, Lip { point, normal: edge.normal, body: piece.body, moves: piece.moves });
    }
}

/// To the right of one who faces a wall.
pub(super) fn right_of(normal: Vec3) -> Vec3 {
    Vec3::Y.cross(normal)
}

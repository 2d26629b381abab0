//! The places at which to try for cover, and what each costs the player.

use super::patch::{Face, crossing};
use super::settings::Rules;
use crate::sieve::sieve;
use aeolus_core::{Capsule, Flags, Geometry, Portable};
use glam::{Quat, Vec3, Vec3Swizzles};
use std::f32::consts::TAU;

pub(super) const MOST_CANDIDATES: usize = 128;
const PROBE_RAYS: i32 = 8;
/// A fit finds a wall that is this much further off than its guess, even up a ramp or steps.
const MOST_BEHIND_M: f32 = 0.25;

/// In the patch's frame, whose origin is at the player's feet.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    cost: f32,
    /// Where the feet would be. Its height is only a guess.
    pub guess: Vec3,
    pub normal: Vec3,
    /// The heights that its triangle spans.
    pub span: [f32; 2],
    /// How far behind `guess` the furthest of those that have joined it was.
    behind_m: f32,
}

/// Which way the player means, in the same frame.
#[derive(Clone, Copy)]
pub(super) struct Intent {
    pub direction: Vec3,
    /// What pointing right at a wall is worth, where one that is a whole reach nearer is worth 1.
    pub weight: f32,
    pub stick: Vec3,
}

impl Intent {
    /// `point` is level with the feet, on a wall that faces along `outward`. It is at knee height if `is_at_knee`.
    fn judge(&self, rules: &Rules, point: Vec3, outward: Vec3, is_at_knee: bool) -> Option<Candidate> {
        let (normal, level) = outward.with_y(0.0).normalize_and_length();
        // A wall that leans back has its foot further out.
        let foot_m =
            if is_at_knee { (rules.knee_m() - rules.cover.opening_m) * outward.y.max(0.0) / level } else { 0.0 };
        let (direction, distance_m) = (point + normal * foot_m).normalize_and_length();
        if distance_m > rules.cover.reach_m + 1e-3 || self.stick.dot(direction) < -0.6 || self.stick.dot(normal) > 0.7 {
            return None;
        }
        // A wall that is seen edge-on hides nobody from what is ahead.
        let squareness = (direction.dot(self.direction) * 2.0 - normal.dot(self.direction)) / 3.0;
        let cost = distance_m / rules.cover.reach_m
            + self.weight * (1.0 - squareness) / 2.0
            + (1.0 + normal.dot(direction)) / 2.0;
        let span = [f32::NEG_INFINITY, f32::INFINITY];
        Some(Candidate { cost, guess: point + normal * (foot_m + rules.standoff_m()), normal, span, behind_m: 0.0 })
    }

    /// The two best places that a fan of rays finds at knee height over the plane of normal `floor`.
    /// None if the floor ahead leaves that plane, since it may lead to a better one.
    pub fn probe(&self, geometry: &dyn Geometry, rules: &Rules, feet: Vec3, floor: Vec3) -> [Option<Candidate>; 2] {
        let (to_world, knee) = (aeolus_core::level_axes(rules.up), feet + rules.up * rules.knee_m());
        let on_floor = |point: Vec3| point.with_y(-point.with_y(0.0).dot(floor) / floor.y);
        let (ahead, mut best) = (self.direction.normalize_or(Vec3::Z), [None::<Candidate>; 2]);
        for turn in (1..=PROBE_RAYS).map(|ray| (ray / 2 * (1 - ray % 2 * 2)) as f32 * TAU / PROBE_RAYS as f32) {
            // No wall further round can be better.
            if best[0].is_some_and(|best| best.cost < self.weight * (1.0 - turn.portable_cos()) / 2.5) {
                break;
            }
            let level = Quat::from_rotation_y(turn) * ahead;
            let (direction, reach_m) = (to_world * on_floor(level * rules.cover.reach_m)).normalize_and_length();
            let hit = geometry.cast_ray(knee, direction, reach_m, rules.solids());
            let wall = hit.filter(|hit| hit.normal.dot(rules.up).abs() < rules.body.slope_cos);
            let has_floor_ahead = || {
                let over = knee + direction * reach_m * 0.8;
                let floor = geometry.cast_ray(over, -rules.up, rules.knee_m() + 0.2, rules.solids());
                floor.is_some_and(|floor| floor.distance_m > rules.knee_m() - 0.2)
            };
            if turn == 0.0 && wall.is_none() && (hit.is_some() || !has_floor_ahead()) {
                return [None; 2];
            }
            let Some(wall) = wall.filter(|wall| wall.surface.flags.contains(Flags::COVER)) else { continue };
            let point = level * rules.cover.reach_m * wall.distance_m / reach_m;
            let outward = to_world.inverse() * wall.normal;
            // Between two rays, the way square to the wall.
            let square = point.project_onto(outward.with_y(0.0));
            let is_square = square.normalize_or_zero().dot(level) > 0.92;
            // The ray that was more square to it went past its end, which is then the nearest place.
            if best[0].is_none()
                && !is_square
                && turn != 0.0
                && square.normalize_or_zero().dot(ahead) > level.dot(ahead)
            {
                return [None; 2];
            }
            let point = if turn != 0.0 && is_square { square } else { point };
            let found = self.judge(rules, point, outward, true).map(|it| Candidate { guess: on_floor(it.guess), ..it });
            let beats = |old: Option<Candidate>| found.is_some_and(|found| old.is_none_or(|old| found.cost < old.cost));
            best = if beats(best[0]) {
                [found, best[0]]
            } else if beats(best[1]) {
                [best[0], found]
            } else {
                best
            };
        }
        best
    }
}

/// Lists points of the walls among `faces`, best first: on each triangle those at `offsets_m` along from
/// the nearest. `floor` is the normal of the only floor that there is, if it is known.
pub(super) fn list_candidates(
    candidates: &mut Vec<Candidate>,
    faces: &[Face],
    rules: &Rules,
    intent: Intent,
    floor: Option<Vec3>,
    offsets_m: &[f32],
) {
    candidates.clear();
    for face in sieve(faces, |face| face.is_cover & !face.is_walkable) {
        // Its trace at knee height, or else through its middle.
        let trace = match floor {
            Some(floor) => crossing(face.corners, |corner| corner.dot(floor) / floor.y - rules.knee_m()),
            None => Some(widest_trace(face)),
        };
        let Some([a, b]) = trace else { continue };
        let trace = Capsule { ends: [a.with_y(0.0), b.with_y(0.0)], radius_m: 0.0 };
        let nearest = trace.nearest_on_axis(Vec3::ZERO);
        // Out of reach. A wall that leans back may yet have its foot within it.
        if nearest.length_squared() > (rules.cover.reach_m + 0.01).squared()
            && (floor.is_none() || face.normal.y == 0.0)
        {
            continue;
        }
        let outward = face.normal * -face.normal.with_y(0.0).dot(nearest).signum();
        let along = outward.cross(Vec3::Y).normalize();
        let spare_m =
            (rules.cover.reach_m.squared() - nearest.reject_from_normalized(along).length_squared()).max(0.0).sqrt();
        let aside = |offset_m: &f32| {
            trace.nearest_on_axis(
                nearest + along * ((nearest.dot(along) + offset_m).clamp(-spare_m, spare_m) - nearest.dot(along)),
            )
        };
        let (from, to) = (a.xz().perp_dot(intent.direction.xz()), b.xz().perp_dot(intent.direction.xz()));
        let pointed = (from * to < 0.0 && offsets_m.len() == 1).then(|| a.lerp(b, from / (from - to)).with_y(0.0));
        let points = offsets_m.iter().map(aside).chain(pointed.filter(|point| point.dot(intent.direction) > 0.0));
        let span = [face.bounds.mins().y, face.bounds.maxs().y];
        points
            .filter_map(|point| intent.judge(rules, point, outward, floor.is_some()))
            .for_each(|it| keep(candidates, Candidate { span, ..it }));
    }
    candidates.sort_unstable_by(|a, b| a.cost.total_cmp(&b.cost));
}

impl Candidate {
    pub fn at_height(self, y: f32) -> Self {
        Self { guess: self.guess.with_y(y), ..self }
    }

    /// Whether it is so near `other`, and faces so much the same way, that trying one is trying both.
    pub fn is_like(&self, other: &Self) -> bool {
        (other.guess - self.guess).xz().length_squared() < 0.04 && other.normal.dot(self.normal) > 0.95
    }

    /// The better of two that are alike, standing for both. Steps, or faces that are buried in a ramp, could
    /// otherwise join one after another, and draw the guess away from the wall.
    #[inline(always)]
    fn joined(&self, new: &Self) -> Option<Self> {
        if !self.is_like(new) {
            return None;
        }
        let (best, other) = if new.cost < self.cost { (new, self) } else { (self, new) };
        let behind_m = best.behind_m.max(other.behind_m + (best.guess - other.guess).dot(best.normal));
        let span = [self.span[0].min(new.span[0]), self.span[1].max(new.span[1])];
        (behind_m <= MOST_BEHIND_M).then_some(Self { span, behind_m, ..*best })
    }
}

/// The longest level line in a triangle, which passes through its middle corner.
pub(super) fn widest_trace(face: &Face) -> [Vec3; 2] {
    let mut corners = face.corners;
    corners.sort_unstable_by(|a, b| a.y.total_cmp(&b.y));
    let [low, middle, high] = corners;
    [middle, low.lerp(high, (middle.y - low.y) / (high.y - low.y).max(1e-9))]
}

/// Adds a candidate. One that is like a recent one joins it, as the triangles of one wall do.
fn keep(candidates: &mut Vec<Candidate>, new: Candidate) {
    let is_full = candidates.len() == MOST_CANDIDATES;
    let mut recent = candidates.iter_mut().rev().take(if is_full { MOST_CANDIDATES } else { 24 });
    if let Some((joined, like)) = recent.find_map(|old| Some((old.joined(&new)?, old))) {
        *like = joined;
    } else if !is_full {
        candidates.push(new);
    } else if let Some(worst) =
        candidates.iter_mut().max_by(|a, b| a.cost.total_cmp(&b.cost)).filter(|it| it.cost > new.cost)
    {
        *worst = new;
    }
}

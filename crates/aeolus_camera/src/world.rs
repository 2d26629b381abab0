//! The questions that cameras ask of the world.

use crate::carry::Carry;
use crate::settings::within;
use aeolus_core::{BodyId, Filter, Geometry, Hit, Motion, Nearby, Portable};
use glam::{FloatExt, Vec3};

/// A line of sight is this thick, so that one that grazes an edge counts as blocked.
const SIGHT_RADIUS_M: f32 = 0.02;
/// What is narrower than this may pass between the camera and the subject.
const THIN_M: f32 = 0.36;
/// The most extra room that is kept from a body that is coming closer.
const MOST_WARINESS_M: f32 = 0.25;
/// What is slower than this, beside the ground, moves with it.
const SLOWEST_PASSING_M_PER_S: f32 = 0.3;
/// A lighter body is gone too soon, or too small, to plan round.
const LIGHTEST_PASSING_KG: f32 = 200.0;
/// How many surfaces a sweep for [`Only`] some goes through.
const MOST_SKIPPED: usize = 6;

/// Each is a little less than the one before, so that a cast never starts out touching.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Radii {
    /// What is sought near the head of a subject who is thinner than this.
    pub core_m: f32,
    pub anchor_m: f32,
    pub boom_m: f32,
    pub flight_m: f32,
    /// The promise is 0.15, at any size.
    pub least_m: f32,
}

impl Radii {
    const USUAL: Self = Self { core_m: 0.25 + 0.02, anchor_m: 0.25, boom_m: 0.22, flight_m: 0.19, least_m: 0.16 };
    /// For a subject of up to half a person's size, who goes where there is little room.
    const SNUG: Self = Self { core_m: 0.19, anchor_m: 0.182, boom_m: 0.174, flight_m: 0.165, least_m: 0.154 };

    pub fn for_scale(scale: f32) -> Self {
        if scale >= 1.0 {
            return Self::USUAL;
        }
        let (snug, usual, share) = (Self::SNUG, Self::USUAL, (2.0 * scale - 1.0).max(0.0));
        Self {
            core_m: snug.core_m.lerp(usual.core_m, share),
            anchor_m: snug.anchor_m.lerp(usual.anchor_m, share),
            boom_m: snug.boom_m.lerp(usual.boom_m, share),
            flight_m: snug.flight_m.lerp(usual.flight_m, share),
            least_m: snug.least_m.lerp(usual.least_m, share),
        }
    }
}

/// Which surfaces a sweep sees, where a [`Filter`] cannot say.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Only {
    /// Those that move with the ground.
    Riding,
    /// Those of bodies that pass it.
    Passing,
    /// Those that pass it at about this velocity.
    PassingAt(Vec3),
    /// All the others.
    NotPassingAt(Vec3),
}

#[derive(Clone, Copy)]
pub(crate) struct WorldQuery<'a> {
    pub geometry: &'a dyn Geometry,
    pub filter: Filter,
    /// Velocities are relative to this.
    pub ground: &'a Carry,
    pub radii: Radii,
    pub only: Option<Only>,
}

impl WorldQuery<'_> {
    pub fn only(self, only: Only) -> Self {
        Self { only: Some(only), ..self }
    }

    pub fn with_motion(self, motion: Motion) -> Self {
        Self { filter: self.filter.only(motion), ..self }
    }

    /// The velocity of a body's `point`, relative to the ground.
    pub fn velocity_of(&self, body: BodyId, point: Vec3) -> Vec3 {
        self.geometry.body(body).map_or(Vec3::ZERO, |body| body.velocity_at(point) - self.ground.velocity_at(point))
    }

    /// The same, if the body is heavy and does not move with the ground: a tram, a door, or a tunnel round a train.
    pub fn passing_velocity(&self, body: BodyId, point: Vec3) -> Option<Vec3> {
        let body = self.geometry.body(body).filter(|body| body.mass_kg.is_none_or(|kg| kg >= LIGHTEST_PASSING_KG))?;
        let velocity = body.velocity_at(point) - self.ground.velocity_at(point);
        (velocity.length_squared() > SLOWEST_PASSING_M_PER_S.squared()).then_some(velocity)
    }

    pub fn sweep(&self, from: Vec3, to: Vec3, radius_m: f32) -> Option<Hit> {
        let (direction, length_m) = (to - from).normalize_and_length();
        let cast = |gone_m: f32| {
            let start = if gone_m == 0.0 { from } else { from + direction * gone_m };
            self.geometry.cast_sphere(start, radius_m, direction, length_m - gone_m, self.filter)
        };
        let Some(only) = self.only else { return (length_m > 1e-6).then(|| cast(0.0))? };
        let mut gone_m = 0.0;
        for _ in 0..MOST_SKIPPED {
            let hit = (length_m - gone_m > 1e-6).then(|| cast(gone_m))??;
            if self.sees(only, &hit) {
                return Some(Hit { distance_m: gone_m + hit.distance_m, ..hit });
            }
            // With its middle past the surface, the sphere is on its way out.
            gone_m += hit.distance_m + radius_m / (-hit.normal.dot(direction)).max(0.3) + 0.01;
        }
        None
    }

    fn sees(&self, only: Only, hit: &Hit) -> bool {
        let passing = self.passing_velocity(hit.surface.body, hit.point);
        let passes_at = |velocity: Vec3| passing.is_some_and(|it| it.dot(velocity) > velocity.length_squared() / 2.0);
        match only {
            Only::Riding => passing.is_none(),
            Only::Passing => passing.is_some(),
            Only::PassingAt(velocity) => passes_at(velocity),
            Only::NotPassingAt(velocity) => !passes_at(velocity),
        }
    }

    /// How far toward `to` a sphere gets.
    pub fn advance(&self, from: Vec3, to: Vec3, radius_m: f32) -> Vec3 {
        self.sweep(from, to, radius_m).map_or(to, |hit| from.move_towards(to, hit.distance_m))
    }

    /// Whether the camera can fly straight there.
    pub fn is_open(&self, from: Vec3, to: Vec3) -> bool {
        self.sweep(from, to, self.radii.flight_m).is_none()
    }

    pub fn blocks_sight(&self, from: Vec3, to: Vec3) -> Option<Hit> {
        self.sweep(from, to, SIGHT_RADIUS_M)
    }

    /// Whether the line between two places on the ground crosses a wall that stands on it.
    pub fn crosses_a_wall(&self, from: Vec3, to: Vec3) -> bool {
        let (direction, length_m) = (to - from).normalize_and_length();
        if self.ground.is_moving() {
            return self.only(Only::Riding).sweep(from, to, 1e-3).is_some();
        }
        self.geometry.cast_ray(from, direction, length_m, self.filter.only(Motion::Fixed)).is_some()
    }

    /// Where the camera ends up that heads for `to` and slides along what it meets. The straight
    /// line to there is open too, since that is what a frame between two updates shows.
    pub fn slide(&self, from: Vec3, to: Vec3) -> Vec3 {
        let mut to = to;
        for _ in 0..2 {
            let Some(hit) = self.sweep(from, to, self.radii.flight_m) else { return to };
            let beyond = to - from.move_towards(to, hit.distance_m);
            to -= hit.normal * (beyond.dot(hit.normal) - 0.002);
        }
        self.advance(from, to, self.radii.flight_m)
    }

    /// Moves `point` to `radius_m` from everything if it can, crossing nothing. Also returns the
    /// room that it ends up with, which is zero inside a solid.
    pub fn push_out(&self, mut point: Vec3, radius_m: f32, dt_s: f32, buffer: &mut Nearby) -> (Vec3, f32) {
        const PUSHES: usize = 6;
        let mut room_m = radius_m;
        for push in 0..=PUSHES {
            // Wariness only has the first say, so that it never pushes the camera into a wall.
            let wariness_m = if push == 0 && dt_s > 0.0 { MOST_WARINESS_M } else { 0.0 };
            buffer.clear();
            self.geometry.gather(point, Vec3::splat(radius_m + wariness_m), self.filter, buffer);
            if buffer.solids().any(|solid| solid.contains(Vec3::ZERO)) {
                return (point, 0.0);
            }
            let (mut deepest_m, mut way_out) = (1e-3, Vec3::ZERO);
            room_m = radius_m;
            for (distance_m, away, surface) in buffer.distances(Vec3::ZERO) {
                room_m = room_m.min(distance_m);
                if distance_m >= radius_m + wariness_m {
                    continue;
                }
                let closing = if wariness_m > 0.0 { self.velocity_of(surface.body, point).dot(away) } else { 0.0 };
                let closing_m = within(closing * dt_s * 1.5, 0.0, wariness_m, 0.0);
                let is_closing = closing_m > 0.0
                    && radius_m + closing_m - distance_m > deepest_m
                    && !is_shielded(distance_m, away, buffer);
                let depth_m = radius_m + if is_closing { closing_m } else { 0.0 } - distance_m;
                if depth_m > deepest_m {
                    deepest_m = depth_m;
                    way_out = away;
                }
            }
            if way_out == Vec3::ZERO || push == PUSHES {
                break;
            }
            // A sphere that overlapped one wall of a corner would catch on that wall's seams.
            let probe_m = if room_m < radius_m * 0.85 { room_m.max(0.0) * 0.9 } else { radius_m * 0.85 };
            point = self.advance(point, point + way_out * deepest_m, probe_m);
        }
        (point, room_m)
    }

    /// If what a sphere `hit` between `from` and `to` is a pole or a beam, the direction across it.
    pub fn across_thin(&self, from: Vec3, to: Vec3, hit: &Hit, radius_m: f32, up: Vec3) -> Option<Vec3> {
        let (direction, length_m) = (to - from).normalize_and_length();
        // From the further end, so that the rays are nearly parallel.
        let eye = if hit.distance_m > length_m / 2.0 { from } else { to };
        let passes = |offset: Vec3| {
            let (direction, reach_m) = (hit.point + offset - eye).normalize_and_length();
            self.geometry.cast_ray(eye, direction, reach_m + THIN_M, self.filter).is_none()
        };
        let side = direction.cross(up).normalize_or(direction.any_orthonormal_vector());
        let across = [side, side.cross(direction)].into_iter().find(|&across| {
            // Into the obstacle first: that is where a wall fails.
            let inward = across * -across.dot(hit.normal).signum() * THIN_M;
            passes(inward) && passes(-inward)
        })?;
        let past = from + direction * (hit.distance_m + THIN_M + 2.2 * radius_m).min(length_m);
        self.sweep(past, from, radius_m).filter(|back| back.distance_m > 0.0).map(|_| across)
    }
}

/// Whether a piece lies no nearer than the plane of a nearer one, as the next panel of a passing wall does.
fn is_shielded(distance_m: f32, away: Vec3, nearby: &Nearby) -> bool {
    let mut nearer = nearby.distances(Vec3::ZERO).filter(|&(other_m, ..)| other_m < distance_m - 1e-4);
    nearer.any(|(other_m, normal, _)| distance_m * away.dot(normal) > other_m - 2e-3)
}

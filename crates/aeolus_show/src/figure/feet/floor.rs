//! Finds the floor under a foot.

use aeolus_core::{Filter, Flags, Geometry, Pose};
use glam::{Vec3, Vec3Swizzles};

/// A floor is looked for this many legs up and down, which for short legs is still a stair.
const REACH_SHARE: f32 = 0.55;
const LEAST_REACH_M: f32 = 0.32;
const STEEPEST_COSINE: f32 = 0.6;
/// A floor that has been found is trusted for this far and for this long.
const KNOWN_M: f32 = 0.02;
const KNOWN_S: f32 = 0.2;
/// And for this long, anywhere, by a foot that is high over it.
const KNOWN_FROM_ABOVE_S: f32 = 0.025;
/// Anything lower is no stair.
pub const LOWEST_STAIR_M: f32 = 0.02;

/// The world, as one figure finds it.
#[derive(Clone, Copy)]
pub(crate) struct Ground<'a> {
    pub scenery: &'a dyn Geometry,
    /// Where the figure is in that.
    pub pose: Pose,
    /// Where it was when it was last posed, from where it is now and as its ground has carried it.
    pub before: Pose,
}

#[derive(Clone, Copy)]
pub struct Floor {
    pub point: Vec3,
    pub normal: Vec3,
    age_s: f32,
}

impl Floor {
    pub fn height_at(&self, point: Vec3) -> f32 {
        self.point.y - self.normal.xz().dot((point - self.point).xz()) / self.normal.y
    }

    pub fn carried(self, before: Pose, dt_s: f32) -> Self {
        Self { point: before.to_world(self.point), normal: before.rotation * self.normal, age_s: self.age_s + dt_s }
    }

    pub fn is_known_at(&self, point: Vec3, is_high: bool) -> bool {
        (is_high && self.age_s < KNOWN_FROM_ABOVE_S)
            || (self.age_s < KNOWN_S && self.point.xz().distance_squared(point.xz()) < KNOWN_M * KNOWN_M)
    }
}

impl Ground<'_> {
    /// The distance and the normal.
    fn cast(&self, from: Vec3, way: Vec3, reach_m: f32) -> Option<(f32, Vec3)> {
        let (from, way) = (self.pose.to_world(from), self.pose.rotation * way);
        let hit = self.scenery.cast_ray(from, way, reach_m, Filter::new(Flags::SOLID))?;
        (hit.distance_m > 0.0).then(|| (hit.distance_m, self.pose.rotation.inverse() * hit.normal))
    }

    /// Within reach of the height of `point`. With none there, it is level with the capsule.
    pub(super) fn floor_near(&self, point: Vec3, leg_m: f32) -> Floor {
        let reach_m = (REACH_SHARE * leg_m).max(LEAST_REACH_M);
        let hit =
            self.cast(point + Vec3::Y * reach_m, Vec3::NEG_Y, 2.0 * reach_m).filter(|it| it.1.y > STEEPEST_COSINE);
        let (height_m, normal) = hit.map_or((0.0, Vec3::Y), |(down_m, normal)| (point.y + reach_m - down_m, normal));
        Floor { point: point.with_y(height_m), normal, age_s: 0.0 }
    }

    /// How far to move a foot for it to stand well on the tread under its ankle: out of a riser, and back from an edge.
    pub(super) fn clearance(&self, ankle: Vec3, [heel, ball, toe]: [Vec3; 3], leg_m: f32) -> Vec3 {
        let tread = self.floor_near(ankle.with_y(0.0), leg_m).point;
        let overlap = |from: Vec3, to: Vec3| {
            let (way, length_m) = (to - from).with_y(0.0).normalize_and_length();
            let hit = (length_m > 0.0).then(|| self.cast(from, way, length_m)).flatten();
            hit.map(|(room_m, _)| (way * room_m, way * (length_m - room_m)))
        };
        let in_riser = |tip: Vec3| Some(-overlap(tread + Vec3::Y * LOWEST_STAIR_M, tip)?.1);
        let over_edge = || {
            let is_over = self.floor_near(ball.with_y(0.0), leg_m).point.y < tread.y - LOWEST_STAIR_M;
            Some(overlap(ball.with_y(tread.y - LOWEST_STAIR_M), tread).filter(|_| is_over)?.0)
        };
        in_riser(toe).or_else(|| in_riser(heel)).or_else(over_edge).unwrap_or_default()
    }
}

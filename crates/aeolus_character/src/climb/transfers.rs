//! The ways from one grip to another: round a corner, and a leap.

use super::anchor::Axes;
use super::grip::{Grip, HANDS_M};
use super::lip::LipQuery;
use super::path::Path;
use super::settings::TOWARD_COS;
use super::site::Site;
use aeolus_core::Portable;
use glam::Vec3;
use std::f32::consts::{FRAC_PI_2, TAU};

/// A lower step up than this is shimmied, for a person.
const LEAST_LEAP_M: f32 = 0.25;
/// One who has stopped at the end of a ledge is up to this far from it.
const SLACK_M: f32 = 0.06;

impl Site<'_> {
    /// The way from the air to hanging at `to`.
    pub fn catch(&self, feet: Vec3, to: Vec3, normal: Vec3, is_crouched: bool) -> Option<Path> {
        let out = feet + normal * (to - feet).dot(normal).max(0.0);
        let way = |via: &[Vec3]| Path::through(self, is_crouched, feet, via, to);
        let path = way(&[]).or_else(|| way(&[out])).or_else(|| way(&[feet.with_y(to.y)]))?;
        Some(path.lasting(0.1 + path.length_m() / (4.0 * self.rules.scale), self.rules.scale))
    }

    /// The way round the corner at which a grip has stopped, on its `side`, which is -1 or 1.
    pub fn round_corner(&self, grip: &Grip, feet: Vec3, side: f32) -> Option<(Grip, Path)> {
        let (axes, scale, radius_m) = (grip.axes(), self.rules.scale, self.rules.body.radius);
        let (along, hands_m) = (axes.right() * side, HANDS_M * scale);
        let looks = [
            // The wall that blocks the way, the side of a block, and the back of a thin wall.
            (feet.with_y(axes.origin.y) + along * radius_m, -along),
            (axes.origin + (along - axes.normal) * (hands_m + 0.02 * scale), along),
            (axes.origin - axes.normal * hands_m, -axes.normal),
        ];
        let (next, path) = looks.into_iter().find_map(|(near, normal)| {
            let query = LipQuery::round(near, 0.35 * scale, [-0.3 * scale, 0.3 * scale]).facing(normal, 0.5);
            query.lips::<3>(&self.scene, self.rules).iter().find_map(|lip| {
                let (next, to) = self.hang_near(lip).filter(|(next, _)| next.lip.normal.dot(axes.normal) < 0.9)?;
                let path = match normal == -along {
                    true => Path::through(self, false, feet, &[], to),
                    false => self.swing(axes, along, [grip, &next], [feet, to]),
                };
                Some((next, path?))
            })
        })?;
        let seconds = (path.length_m() / (1.4 * self.rules.climb.shimmy_m_per_s.max(0.5))).max(0.25);
        Some((next, path.lasting(seconds, scale)))
    }

    /// The way in an arc round the outside of a corner.
    fn swing(&self, axes: Axes, along: Vec3, grips: [&Grip; 2], [from, to]: [Vec3; 2]) -> Option<Path> {
        let leading = usize::from(along.dot(axes.right()) > 0.0);
        let pivot = grips[0].hands[leading].midpoint(grips[1].hands[1 - leading]);
        let polar = |place: Vec3| {
            let offset = (place - pivot).with_y(0.0);
            let radians = offset.dot(along).portable_atan2(offset.dot(axes.normal));
            ((radians + FRAC_PI_2).rem_euclid(TAU) - FRAC_PI_2, offset.length())
        };
        let ((first, first_m), (last, last_m)) = (polar(from), polar(to));
        let via = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0].map(|step: f32| {
            let between = |a: f32, b: f32| a + (b - a) * step / 8.0;
            let (sin, cos) = between(first, last).portable_sin_cos();
            let out_m = between(first_m, last_m) + 0.04 * self.rules.scale;
            (pivot + (axes.normal * cos + along * sin) * out_m).with_y(between(from.y, to.y))
        });
        Path::through(self, false, from, &via, to)
    }

    /// The leap to the nearest ledge on a `side`, which is -1 or 1, or with 0 to the nearest above.
    pub fn leap(&self, grip: &Grip, feet: Vec3, side: f32) -> Option<(Grip, Path)> {
        let (axes, scale, climb) = (grip.axes(), self.rules.scale, &self.rules.climb);
        let hand_m = HANDS_M * scale;
        let query = if side == 0.0 {
            LipQuery::round(axes.origin, 0.8 * scale, [LEAST_LEAP_M * scale, climb.leap_up_m])
        } else {
            // From beyond the hand, so that the nearest point of a ledge is on that side.
            let near = axes.origin + axes.right() * side * (hand_m + climb.leap_aside_m / 4.0);
            LipQuery::round(near, 0.75 * climb.leap_aside_m + 0.3 * scale, [-climb.leap_up_m, climb.leap_up_m])
        };
        let lips = query.facing(axes.normal, TOWARD_COS).lips::<8>(&self.scene, self.rules);
        let in_reach = lips.iter().filter(|lip| {
            let offset = axes.offset_of(lip.point);
            let gap_m = offset.x * side - hand_m;
            offset.z.abs() < scale
                && (side == 0.0 || (SLACK_M * scale..=climb.leap_aside_m + SLACK_M * scale).contains(&gap_m))
        });
        in_reach.filter_map(|lip| self.hang_near(lip)).find_map(|(next, to)| {
            let hop = Vec3::Y * 0.1 * (to - feet).with_y(0.0).length();
            let path =
                [(0.0, hop), (0.0, Vec3::ZERO), (0.25, hop), (0.5, hop)].into_iter().find_map(|(out_m, hop)| {
                    let out_m = out_m * scale + (to - feet).dot(axes.normal).abs() / 2.0;
                    let via = [(0.1, 0.4), (0.3, 0.85), (0.5, 1.0), (0.7, 0.85), (0.9, 0.4)]
                        .map(|(share, bow): (f32, f32)| feet.lerp(to, share) + (hop + axes.normal * out_m) * bow);
                    Path::through(self, false, feet, &via, to)
                })?;
            Some((next, path.lasting(0.25 + path.length_m() / (8.0 * scale), scale)))
        })
    }
}

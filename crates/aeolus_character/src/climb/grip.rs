//! Two hands on a ledge, and the place where the body hangs from them.

use super::anchor::Axes;
use super::lip::{Lip, LipQuery, right_of};
use super::site::Site;
use glam::Vec3;

/// These are a person's. Each hand is this far from the middle.
pub(super) const HANDS_M: f32 = 0.2;
/// How far a hand may be from its place: along the ledge, at a seam, and up, down, in or out.
const SLIP_M: f32 = 0.025;
const SEAM_M: f32 = 0.13;
const STRAY_M: f32 = 0.2;
/// How far the wall under a ledge may hold the body off.
pub(super) const BULGE_M: f32 = 0.35;
/// A hand goes round a bend of up to 65 degrees.
const BEND_COS: f32 = 0.42;

#[derive(Clone, Copy, Debug)]
pub(super) struct Grip {
    /// Between the hands.
    pub lip: Lip,
    /// Left and right.
    pub hands: [Vec3; 2],
}

impl Grip {
    pub fn axes(&self) -> Axes {
        Axes::level(self.lip.point, self.lip.normal)
    }
}

impl Site<'_> {
    fn hand_near(&self, near: Vec3, normal: Vec3) -> Option<Lip> {
        let stray_m = STRAY_M * self.rules.scale;
        LipQuery::round(near, stray_m, [-stray_m, stray_m])
            .facing(normal, BEND_COS)
            .lips::<1>(&self.scene, self.rules)
            .pop()
    }

    /// The hand on one `side` of the middle, which is -1 or 1. One that misses is at the end, unless the ledge goes on.
    fn hand(&self, axes: Axes, side: f32) -> Option<Lip> {
        let (scale, along) = (self.rules.scale, axes.right() * side);
        let short_of = |place: Vec3, lip: &Lip| (place - lip.point).dot(along);
        let place = axes.origin + along * HANDS_M * scale;
        let hand = self.hand_near(place, axes.normal)?;
        if short_of(place, &hand) <= SLIP_M * scale {
            return Some(hand);
        }
        // The nearest point may be on the near side of a step or a seam.
        let further = self.hand_near(place + along * SEAM_M * scale, axes.normal)?;
        (short_of(place, &further) <= SLIP_M * scale).then_some(further)
    }

    /// The grip whose middle is as far along the ledge as the origin of `axes`.
    pub fn grip_at(&self, axes: Axes) -> Option<Grip> {
        let (left, right) = (self.hand(axes, -1.0)?, self.hand(axes, 1.0)?);
        let span = right.point - left.point;
        let by_hands = span.with_y(0.0).cross(Vec3::Y).try_normalize().filter(|it| it.dot(axes.normal) > BEND_COS)?;
        let normal = if left.normal.dot(right.normal) > 0.9999 { left.normal } else { by_hands };
        let share = (axes.origin - left.point).dot(right_of(normal)) / span.dot(right_of(normal));
        let point = left.point.lerp(right.point, share.clamp(0.0, 1.0));
        let out_m = (left.point - point).dot(normal).max((right.point - point).dot(normal));
        let holder = if share < 0.5 { left } else { right };
        let lip = Lip { point: point + normal * out_m, normal, ..holder };
        point.is_finite().then_some(Grip { lip, hands: [left.point, right.point] })
    }

    /// Where the body hangs from a grip, if it fits there and its arms reach.
    pub fn hanging_place(&self, grip: &Grip) -> Option<Vec3> {
        let (rules, Lip { point, normal, .. }) = (self.rules, grip.lip);
        let snug = point + normal * (rules.body.radius + 0.02 * rules.scale) - Vec3::Y * rules.hang_m();
        let feet = self.backed_off(snug, normal, BULGE_M * rules.scale)?;
        let (head, wrists) = (feet + Vec3::Y * 0.9 * rules.body.height, feet.with_y(point.y + 0.08 * rules.scale));
        let arms_m = (feet - point).dot(normal) - 0.1 * rules.scale;
        let is_open =
            self.cast(head, Vec3::Y, wrists.y - head.y).or_else(|| self.cast(wrists, -normal, arms_m)).is_none();
        is_open.then_some(feet)
    }

    /// The grips at a lip and a little to each side of it, nearest first.
    pub fn grip_near(&self, lip: &Lip) -> impl Iterator<Item = Grip> {
        [0.0, -0.1, 0.1, -0.2, 0.2, -0.32, 0.32].into_iter().filter_map(move |aside_m: f32| {
            let origin = lip.point + right_of(lip.normal) * aside_m * self.rules.scale;
            self.grip_at(self.grip_at(Axes::level(origin, lip.normal))?.axes())
        })
    }

    /// The nearest of those that can be hung from, with the place of the feet.
    pub fn hang_near(&self, lip: &Lip) -> Option<(Grip, Vec3)> {
        self.grip_near(lip).find_map(|grip| Some((grip, self.hanging_place(&grip)?)))
    }

    /// The next place on the way from `feet` to `goal`, no further than `most_m`. Round a rib of the wall, that is out
    /// first and in last.
    pub fn step_toward(&self, feet: Vec3, goal: Vec3, normal: Vec3, most_m: f32) -> Option<Vec3> {
        let offset = goal - feet;
        let ways = [offset, offset.project_onto_normalized(normal), offset.reject_from_normalized(normal)];
        let places = ways.into_iter().filter(|way| way.length() > 0.3 * offset.length().min(most_m));
        places
            .map(|way| if way == offset && way.length() <= most_m { goal } else { feet + way.clamp_length_max(most_m) })
            .find(|&place| self.is_clear(self.rules.body, feet, place))
    }
}

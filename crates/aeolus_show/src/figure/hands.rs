//! Puts a humanoid's hands on things, and turns its head. All is in the figure's own axes and in metres.

use super::build::Build;
use super::reach::{length_of, reach};
use super::skeleton::{Skeleton, arc, place, turn_in};
use glam::{Affine3A, EulerRot, Quat, Vec3};

const REACH_S: f32 = 0.15;
/// From a wrist to the middle of its fist, as a share of the arm.
const PALM_SHARE: f32 = 0.13;
const EASY_REACH_SHARE: f32 = 0.98;
/// How the left hand lies under a barrel, from its T-pose: the degrees of its yaw, pitch and roll.
const FOREGRIP_DEGREES: [f32; 3] = [-35.0, -110.0, -90.0];

#[derive(Clone, Copy, Default)]
struct Hand {
    target: Vec3,
    share: f32,
}

#[derive(Default)]
pub(crate) struct Hands {
    hands: [Hand; 2],
    foregrip_share: f32,
}

pub(crate) fn smooth(share: f32) -> f32 {
    share * share * (3.0 - 2.0 * share)
}

/// From 0 to 1 or back in `time_s`.
pub(crate) fn toward(share: f32, is_on: bool, dt_s: f32, time_s: f32) -> f32 {
    share + (f32::from(is_on) - share).clamp(-dt_s / time_s, dt_s / time_s)
}

/// How a joint has been turned from its T-pose.
pub(super) fn turn_of(build: &Build, matrices: &[Affine3A], joint: usize) -> Quat {
    turn_in(matrices[joint].matrix3 * build.t_pose[joint].matrix3.inverse())
}

/// From the wrist.
pub(crate) fn to_palm(build: &Build, matrices: &[Affine3A], side: usize) -> Vec3 {
    let arm = build.roles.arms[side];
    turn_of(build, matrices, arm.end) * [Vec3::X, Vec3::NEG_X][side] * PALM_SHARE * length_of(matrices, arm)
}

/// Moves a palm `share` of the way to `target`, as its hand is turned by that share of `turn`.
pub(super) fn put_palm(
    (skeleton, build): (&Skeleton, &Build),
    matrices: &mut [Affine3A],
    side: usize,
    (target, turn): (Vec3, Quat),
    share: f32,
) {
    let (arm, to_palm, turn) =
        (build.roles.arms[side], to_palm(build, matrices, side), Quat::IDENTITY.slerp(turn, share));
    let wrist = (place(matrices, arm.end) + to_palm).lerp(target, share) - turn * to_palm;
    let elbow = turn_of(build, matrices, arm.upper) * Vec3::NEG_Z;
    reach(skeleton, matrices, arm, (wrist, turn), elbow);
}

impl Hands {
    /// `foregrip` is the joint that holds a weapon, the way from the weapon's space to that, and the left hand's place on it.
    pub fn hold(
        &mut self,
        body: (&Skeleton, &Build),
        matrices: &mut [Affine3A],
        foregrip: Option<(usize, Affine3A, Vec3)>,
        is_held: bool,
        dt_s: f32,
    ) {
        self.foregrip_share = toward(self.foregrip_share, is_held && foregrip.is_some(), dt_s, REACH_S);
        let Some((holder, offset, point)) = foregrip.filter(|_| self.foregrip_share > 0.0) else { return };
        let (build, share, weapon) = (body.1, smooth(self.foregrip_share), matrices[holder] * offset);
        let ([left, right], [yaw, pitch, roll]) = (build.roles.arms, FOREGRIP_DEGREES.map(f32::to_radians));
        let held = turn_in(weapon.matrix3) * Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll);
        let (turn, mut target) = (held * turn_of(build, matrices, left.end).inverse(), weapon.transform_point3(point));
        // Short arms hold the weapon nearer.
        let (way, distance_m) =
            (target - turn * to_palm(build, matrices, 0) - place(matrices, left.upper)).normalize_and_length();
        let pull = way * (EASY_REACH_SHARE * length_of(matrices, left) - distance_m).min(0.0);
        if pull != Vec3::ZERO {
            let palm = place(matrices, right.end) + to_palm(build, matrices, 1);
            put_palm(body, matrices, 1, (palm + pull, Quat::IDENTITY), share);
            target = (matrices[holder] * offset).transform_point3(point);
        }
        put_palm(body, matrices, 0, (target, turn), share);
    }

    pub fn reach_for(
        &mut self,
        body: (&Skeleton, &Build),
        matrices: &mut [Affine3A],
        targets: [Option<Vec3>; 2],
        dt_s: f32,
    ) {
        for (side, (hand, target)) in self.hands.iter_mut().zip(targets).enumerate() {
            hand.share = toward(hand.share, target.is_some(), dt_s, REACH_S);
            hand.target = target.unwrap_or(hand.target);
            if hand.share > 0.0 {
                let turn =
                    arc(to_palm(body.1, matrices, side), hand.target - place(matrices, body.1.roles.arms[side].upper));
                put_palm(body, matrices, side, (hand.target, turn), smooth(hand.share));
            }
        }
    }
}

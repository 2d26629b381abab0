//! Puts a climber's hands on the ledge, and hands and feet on the rungs.
//!
//! 1. Each hand goes to its hold. Along a ledge, one stays behind while the other catches up.
//! 2. The whole body is moved until the arms reach, upward before toward the wall, so that any build can hang.
//! 3. The limbs are bent to their places.
//!
//! All is in the figure's own axes and in metres. Shares are of its height.

use super::build::Build;
use super::hands::{put_palm, smooth, to_palm, toward};
use super::reach::{length_of, reach};
use super::skeleton::{Skeleton, arc, place};
use aeolus_core::Pose;
use glam::{Affine3A, Quat, Vec3};
use std::f32::consts::PI;

const GRIP_S: f32 = 0.12;
const FASTEST_HEIGHTS_PER_S: f32 = 6.0;
/// A hand that is this far behind lets go, and takes this long to catch up, in an arc this high.
const LAG_SHARE: f32 = 0.045;
const SHIFT_S: f32 = 0.13;
const LIFT_SHARE: f32 = 0.025;
const EASY_REACH_SHARE: f32 = 0.97;
const FOLDED_REACH_SHARE: f32 = 0.5;
/// Of an arm, how much may go to spanning the way to the wall.
const LEVEL_REACH_SHARE: f32 = 0.85;
/// The furthest that the body is drawn from its capsule: toward the wall, up and down.
const MOST_SHIFT_SHARES: [f32; 3] = [0.25, 0.6, 0.2];
/// Where the game takes the shoulders to be.
const SHOULDER_SHARE: f32 = 0.78;

/// What a climber holds.
#[derive(Clone, Copy)]
pub(crate) struct Holds {
    pub hands: [Vec3; 2],
    /// The rungs under the feet, and the way from one rung up to the next.
    pub ladder: Option<([Vec3; 2], Vec3)>,
    /// Whether the hands take turns to move.
    pub is_hanging: bool,
    /// From 0 to 1. At the start of a mantle the floor is still under the feet.
    pub may_sink: f32,
    pub height_m: f32,
}

#[derive(Clone, Copy, Default)]
struct Hand {
    at: Vec3,
    /// How much of the way to its hold it has gone, if it is on the way.
    shifting: Option<f32>,
}

#[derive(Default)]
pub(super) struct Climber {
    holds: Option<Holds>,
    hands: [Hand; 2],
    share: f32,
    ladder_share: f32,
    footholds: [Vec3; 2],
}

impl Climber {
    /// `before` is where the figure was when it was last posed. Returns whether a hand has come down.
    pub fn hold(
        &mut self,
        body: (&Skeleton, &Build),
        matrices: &mut [Affine3A],
        (holds, before): (Option<Holds>, Pose),
        dt_s: f32,
    ) -> bool {
        let (was_free, holds) = (self.share == 0.0, holds.map(|it| fitted(it, body.1, matrices)));
        self.share = toward(self.share, holds.is_some(), dt_s, GRIP_S);
        self.ladder_share = toward(self.ladder_share, holds.is_some_and(|it| it.ladder.is_some()), dt_s, GRIP_S);
        self.holds = holds.or(self.holds).filter(|_| self.share > 0.0);
        let Some(last) = self.holds else { return false };
        let has_come_down = match holds {
            Some(holds) if was_free => {
                self.hands = holds.hands.map(|at| Hand { at, shifting: None });
                false
            }
            Some(holds) => self.move_hands(&holds, before, dt_s),
            None => false,
        };
        self.footholds = last.ladder.map_or(self.footholds, |(footholds, _)| footholds);
        let lifts_m =
            self.hands.map(|it| it.shifting.map_or(0.0, |gone| (gone * PI).sin() * LIFT_SHARE * last.height_m));
        let (targets, share) = ([0, 1].map(|side| self.hands[side].at + Vec3::Y * lifts_m[side]), smooth(self.share));
        let shift = shift_to_reach(body.1, matrices, targets, &last) * share;
        matrices.iter_mut().for_each(|joint| joint.translation += glam::Vec3A::from(shift));
        for (side, target) in targets.into_iter().enumerate() {
            let way = (target - place(matrices, body.1.roles.arms[side].upper)).normalize_or(Vec3::Y);
            // The fingers curl over the hold, as far as the arm has length to spare.
            let turn = arc(to_palm(body.1, matrices, side), way + Vec3::Z * 0.3);
            put_palm(body, matrices, side, (target, turn), share);
            let swing = (self.hands[side].at - last.hands[side]) * 0.6 + Vec3::Y * 2.0 * lifts_m[side];
            self.place_foot(body, matrices, side, swing * share * f32::from(last.is_hanging));
        }
        has_come_down
    }

    fn move_hands(&mut self, holds: &Holds, before: Pose, dt_s: f32) -> bool {
        self.hands.iter_mut().for_each(|hand| hand.at = before.to_world(hand.at));
        let lags_m = [0, 1].map(|side| self.hands[side].at.distance(holds.hands[side]));
        if holds.is_hanging && self.hands.iter().all(|hand| hand.shifting.is_none()) {
            let side = usize::from(lags_m[1] > lags_m[0]);
            let is_still = before.position.length() < 1e-4;
            let is_due = lags_m[side] > if is_still { 0.1 } else { 1.0 } * LAG_SHARE * holds.height_m;
            self.hands[side].shifting = is_due.then_some(0.0);
        }
        let mut has_come_down = false;
        for (hand, target) in self.hands.iter_mut().zip(holds.hands) {
            match hand.shifting {
                Some(gone) if holds.is_hanging => {
                    let next = (gone + dt_s / SHIFT_S).min(1.0);
                    hand.at = hand.at.lerp(target, (smooth(next) - smooth(gone)) / (1.0 - smooth(gone)).max(1e-6));
                    hand.shifting = (next < 1.0).then_some(next);
                    has_come_down |= next == 1.0;
                }
                None if holds.is_hanging => {}
                _ => {
                    let is_moving = hand.at.distance(target) > 0.002 * holds.height_m;
                    has_come_down |= holds.ladder.is_some() && hand.shifting.is_some() && !is_moving;
                    hand.at = hand.at.move_towards(target, FASTEST_HEIGHTS_PER_S * holds.height_m * dt_s);
                    hand.shifting = is_moving.then_some(0.0);
                }
            }
        }
        has_come_down
    }

    /// On its rung, or else swung after its hand.
    fn place_foot(&self, (skeleton, build): (&Skeleton, &Build), matrices: &mut [Affine3A], side: usize, swing: Vec3) {
        let (leg, [heel, ball]) = (build.roles.legs[side], build.sole(matrices, side));
        let step = (self.footholds[side] - heel.lerp(ball, 0.8)) * smooth(self.ladder_share) + swing;
        let knee = matrices[leg.upper].transform_vector3(build.knees[side]);
        reach(skeleton, matrices, leg, (place(matrices, leg.end) + step, Quat::IDENTITY), knee);
    }
}

/// One whose shoulders are low takes lower rungs.
fn fitted(mut holds: Holds, build: &Build, matrices: &[Affine3A]) -> Holds {
    if let Some((_, rung)) = holds.ladder {
        let scale = length_of(matrices, build.roles.legs[0]) / build.leg_length;
        let shoulder_m = (place(&build.t_pose, build.roles.arms[0].upper).y - build.floor_y) * scale;
        let rungs = ((SHOULDER_SHARE * holds.height_m - shoulder_m) / rung.y).round().max(0.0);
        holds.hands = holds.hands.map(|hand| hand - rung * rungs);
    }
    holds
}

fn shift_to_reach(build: &Build, matrices: &[Affine3A], targets: [Vec3; 2], holds: &Holds) -> Vec3 {
    let mut shift = Vec3::ZERO;
    for side in [0, 1, 0, 1] {
        let arm = build.roles.arms[side];
        let reach_m = EASY_REACH_SHARE * (length_of(matrices, arm) + to_palm(build, matrices, side).length());
        let way = targets[side] - place(matrices, arm.upper) - shift;
        let level = way.with_y(0.0).clamp_length_max(LEVEL_REACH_SHARE * reach_m);
        let upright_m = (reach_m * reach_m - level.length_squared()).max(0.0).sqrt();
        shift += way - level.with_y(way.y.clamp(-upright_m, upright_m));
        // An arm folds only so far, so a shoulder that passes its hold keeps back from it.
        let least_m = FOLDED_REACH_SHARE * reach_m;
        if way.length() < least_m {
            shift.z -= (least_m * least_m - way.with_z(0.0).length_squared()).sqrt() - way.z;
        }
    }
    let [level_m, up_m, down_m] = MOST_SHIFT_SHARES.map(|share| share * holds.height_m.abs());
    shift.with_y(0.0).clamp_length_max(level_m).with_y(shift.y.clamp(-down_m * holds.may_sink, up_m))
}

//! Keeps a humanoid's feet on the ground, and still while they are down.
//!
//! 1. A foot that the clip has down stays where it was drawn last. One that is up goes back to where the clip has it.
//! 2. A foot that is out of place, as after a stop or a turn, is lifted and takes a step. It is never dragged.
//! 3. Each foot is raised and tilted to the floor under it, and the hips come down until the legs reach.
//!
//! All is in the figure's own axes and in metres. Shares are of a leg's length.

mod floor;
mod foot;
mod hips;

pub(crate) use floor::Ground;

use super::build::Build;
use super::reach::{length_of, reach};
use super::skeleton::{Skeleton, place};
use floor::LOWEST_STAIR_M;
use foot::{Foot, Posed};
use glam::{Affine3A, Quat, Vec3, Vec3Swizzles};
use hips::Hips;

/// A figure that has gone further in one frame was put there.
const LONGEST_MOVE_M: f32 = 3.0;
/// For this long after any ground that is not level, stairs are looked for.
const WARY_S: f32 = 0.5;

/// What the clips have the legs do.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Legwork {
    Standing,
    /// With which feet are down, once nothing else shows through.
    Walking(Option<[bool; 2]>),
    /// A script's clip may slide its feet on purpose.
    Free,
    Airborne,
}

#[derive(Default)]
pub(crate) struct Feet {
    feet: [Foot; 2],
    pub hips: Hips,
    wary_s: f32,
}

impl Feet {
    /// Returns whether a step on the spot has come down.
    pub fn plant(
        &mut self,
        (skeleton, build): (&Skeleton, &Build),
        matrices: &mut [Affine3A],
        legwork: Legwork,
        ground: &Ground,
        dt_s: f32,
    ) -> bool {
        if ground.before.position.length() > LONGEST_MOVE_M {
            *self = Self::default();
        }
        let legs = build.roles.legs;
        let posed = [0, 1].map(|side| Posed {
            ankle: place(matrices, legs[side].end),
            sole: build.sole(matrices, side),
            across: matrices[legs[side].end].transform_vector3(build.across_feet[side]),
            leg_m: length_of(matrices, legs[side]),
        });
        let (is_standing, is_new) = (legwork == Legwork::Standing, self.feet[0].floor.is_none());
        if is_standing && self.feet.iter().all(|foot| foot.is_down) {
            let [left, right] = [0, 1].map(|side| self.feet[side].misplacement(posed[side].leg_m));
            if left.max(right) > 1.0 {
                self.feet[usize::from(right > left)].take_step(posed[0].leg_m);
            }
        }
        let is_uneven = self.feet.iter().flat_map(|foot| foot.floor).any(|floor| floor.point.y.abs() > LOWEST_STAIR_M);
        self.wary_s = if is_uneven { WARY_S } else { self.wary_s - dt_s };
        let mut has_stepped = false;
        for (side, (foot, posed)) in self.feet.iter_mut().zip(&posed).enumerate() {
            let contact = match legwork {
                Legwork::Walking(contacts) => contacts.map(|contacts| contacts[side]),
                Legwork::Standing => None,
                Legwork::Free | Legwork::Airborne => Some(false),
            };
            has_stepped |= foot.hold(posed, contact, ground.before, dt_s);
            if legwork == Legwork::Airborne {
                foot.dangle(dt_s);
            } else {
                foot.find_floor(posed, ground, (legwork, self.wary_s > 0.0), dt_s);
                foot.rise(posed, legwork, dt_s);
            }
        }
        let goals = [0, 1].map(|side| self.feet[side].goal(&posed[side]));
        let needed_m = |side: usize| drop_to_reach_m(place(matrices, legs[side].upper), &posed[side], goals[side].0);
        let needed_m = (0..2).filter(|&side| self.feet[side].is_down).map(needed_m).fold(f32::MIN, f32::max);
        match legwork {
            Legwork::Airborne => self.hips.stand(0.0, posed[0].leg_m, Some(dt_s)),
            Legwork::Walking(_) => {
                let floors_m = self.feet.iter().flat_map(|foot| foot.floor).map(|it| it.height_at(Vec3::ZERO));
                self.hips.walk(needed_m, floors_m.sum::<f32>() / 2.0, -ground.before.position.y, posed[0].leg_m, dt_s);
            }
            // The lower leg keeps the bend that the clip gives it.
            Legwork::Standing | Legwork::Free => {
                let wanted_m = (0..2).map(|side| posed[side].ankle.y - goals[side].0.y).fold(needed_m, f32::max);
                self.hips.stand(wanted_m, posed[0].leg_m, (!is_new || !is_standing).then_some(dt_s));
            }
        }
        let drop_m = self.hips.drop_m();
        if drop_m.abs() > 1e-4 {
            skeleton.family(build.roles.hips).iter().for_each(|&joint| matrices[joint].translation.y -= drop_m);
        }
        for (side, (foot, (goal, turn))) in self.feet.iter_mut().zip(goals).enumerate() {
            let mut ankle = place(matrices, legs[side].end);
            if ankle.distance_squared(goal) > 1e-6 || !turn.abs_diff_eq(Quat::IDENTITY, 2e-3) {
                let knee = matrices[legs[side].upper].transform_vector3(build.knees[side]);
                ankle = reach(skeleton, matrices, legs[side], (goal, turn), knee);
            }
            foot.settle(&posed[side], (goal, turn), ankle, legwork);
        }
        has_stepped
    }
}

fn drop_to_reach_m(hip: Vec3, posed: &Posed, goal: Vec3) -> f32 {
    let longest_m = (0.995 * posed.leg_m).max(hip.distance(posed.ankle));
    hip.y - goal.y - (longest_m * longest_m - (goal - hip).xz().length_squared()).max(0.0).sqrt()
}

//! Which bones of a skeleton are a person's hips, arms and legs.
//!
//! 1. Names say what they can, and a limb that they leave unclear is found by its shape.
//! 2. What a VRM file declares is laid over that, and then what the designer has written.
//! 3. It is a humanoid if nothing is missing and it stands upright.

mod bones;
mod names;
mod roles;
mod shape;

pub(crate) use roles::Roles;

use super::{JointPose, Rig};
use crate::base::excerpt;
use bones::Bones;
use glam::{Affine3A, Quat, Vec3};
use roles::{ARMS, CHEST, HEAD, HIPS, LEGS, NAMES, NECK, SHOULDERS, SPINE, TOES};

/// The cosine of the most that a back leans. A dog's is further over.
const LEAST_UPRIGHT: f32 = 0.57;
/// With this many roles that its names give, a skeleton is meant for a humanoid.
const TELLING_ROLES: usize = 5;
/// Shares of the skeleton's height.
const SHORTEST_BONE: f32 = 0.005;
const MOST_LOPSIDED: f32 = 0.04;

/// An arm or a leg, as the indices of its joints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limb {
    /// The upper arm, or the thigh.
    pub upper: usize,
    /// The forearm, or the shin.
    pub lower: usize,
    /// The hand, or the foot.
    pub end: usize,
}

/// The joints of a [`Rig`] that have a role. Each pair has the left one first.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Humanoid {
    /// What carries all the rest.
    pub hips: usize,
    /// From over the hips to where the arms hang.
    pub spine: Vec<usize>,
    /// From there to under the head.
    pub neck: Vec<usize>,
    /// The head.
    pub head: usize,
    /// The collar bones.
    pub shoulders: [Option<usize>; 2],
    /// The arms.
    pub arms: [Limb; 2],
    /// Of each hand, the joints of the thumb and of each finger, from the palm out.
    pub fingers: [[Vec<usize>; 5]; 2],
    /// The legs.
    pub legs: [Limb; 2],
    /// The balls of the feet.
    pub toes: [Option<usize>; 2],
    /// The rig's rest, or the pose in which its skin was bound if only that one is neutral.
    pub standing: Vec<JointPose>,
    /// Whether it stands straight there, and alike on both sides.
    pub is_neutral: bool,
    /// The height of its left sole there, if it has a skin.
    pub sole_y: Option<f32>,
    /// What turns it to face +Z.
    pub turn: Quat,
}

impl Humanoid {
    /// Each role's name, such as `left_hand`, with its joint.
    pub fn roles(&self) -> impl Iterator<Item = (&'static str, usize)> + use<> {
        let mut roles = Roles::default();
        (roles[HIPS], roles[HEAD]) = (Some(self.hips), Some(self.head));
        roles[SPINE] = self.spine.first().copied();
        roles[CHEST] = self.spine.iter().skip(1).next_back().copied();
        roles[NECK] = self.neck.first().copied();
        for side in 0..2 {
            (roles[SHOULDERS[side]], roles[TOES[side]]) = (self.shoulders[side], self.toes[side]);
            for (first, limb) in [(ARMS[side], self.arms[side]), (LEGS[side], self.legs[side])] {
                roles.set_limb(first, [limb.upper, limb.lower, limb.end]);
            }
        }
        (0..NAMES.len()).filter_map(move |role| Some((NAMES[role], roles[role]?)))
    }

    /// Each joint that has a role, with the one that carries it.
    pub fn links(&self) -> Vec<(usize, usize)> {
        let Self { hips, spine, neck, head, .. } = self;
        let chest = spine.last().unwrap_or(hips);
        let back = [hips].into_iter().chain(spine).chain(neck).chain([head]).copied().collect();
        let limbs = (0..2).flat_map(|side| {
            let (arm, leg) = (self.arms[side], self.legs[side]);
            let arm = [*chest].into_iter().chain(self.shoulders[side]).chain([arm.upper, arm.lower, arm.end]);
            [arm.collect(), [*hips, leg.upper, leg.lower, leg.end].into_iter().chain(self.toes[side]).collect()]
        });
        let pairs = |chain: Vec<usize>| (1..chain.len()).map(move |at| (chain[at], chain[at - 1]));
        [back].into_iter().chain(limbs).flat_map(pairs).collect()
    }

    /// Also returns what is wrong with a skeleton that is meant for one, each with its fix.
    pub(crate) fn find(rig: &Rig, written: &Roles) -> (Option<Self>, Vec<String>) {
        let at_rest = Self::find_in(rig, rig.joints.iter().map(|joint| joint.rest).collect(), written);
        let is_neutral = |found: &(Option<Self>, _)| found.0.as_ref().is_some_and(|it| it.is_neutral);
        if is_neutral(&at_rest) || rig.joints.iter().all(|joint| joint.bound_turn.is_none()) {
            return at_rest;
        }
        let bound =
            rig.joints.iter().map(|it| JointPose { rotation: it.bound_turn.unwrap_or(it.rest.rotation), ..it.rest });
        Some(Self::find_in(rig, bound.collect(), written)).filter(is_neutral).unwrap_or(at_rest)
    }

    fn find_in(rig: &Rig, standing: Vec<JointPose>, written: &Roles) -> (Option<Self>, Vec<String>) {
        let Some(bones) = Bones::of(rig, &standing) else { return (None, Vec::new()) };
        let (mut named, mut faults) = names::roles(&bones);
        named.overlay(&Roles::declared_by(rig));
        named.overlay(written);
        let mut roles = shape::complete(&bones, named);
        roles.overlay(&Roles::declared_by(rig));
        roles.overlay(written);
        if !is_upright(&bones, &roles) && written.count() == 0 {
            return (None, Vec::new());
        }
        let Some(mut found) = Self::of(&bones, &roles, standing) else {
            let is_meant = named.count() >= TELLING_ROLES || written.count() > 0;
            return (None, is_meant.then(|| roles.lack(rig)).into_iter().collect());
        };
        found.face_ahead(&bones);
        found.sole_y = found.lowest_of_foot(rig);
        found.fingers = found.arms.map(|arm| names::fingers(&bones, arm.end));
        for limb in found.arms.iter().chain(&found.legs) {
            let is_short = |&(from, to): &(usize, usize)| bones.distance(from, to) < SHORTEST_BONE * bones.height;
            if let Some((bone, next)) = [(limb.upper, limb.lower), (limb.lower, limb.end)].into_iter().find(is_short) {
                let [bone, next] = [bone, next].map(|joint| excerpt(&rig.joints[joint].name));
                faults.push(format!("the bone `{bone}` has no length, so its limb bends badly; move `{next}` off it"));
            }
        }
        (Some(found), faults)
    }

    fn of(bones: &Bones, roles: &Roles, standing: Vec<JointPose>) -> Option<Self> {
        let limb = |first| roles.limb(first).map(|[upper, lower, end]| Limb { upper, lower, end });
        let (hips, head) = roles[HIPS].zip(roles[HEAD]).filter(|_| roles.twice().is_none())?;
        let (arms, legs) = ([limb(ARMS[0])?, limb(ARMS[1])?], [limb(LEGS[0])?, limb(LEGS[1])?]);
        let is_back = |&joint: &usize| !bones.holds(joint, hips) && !roles.has_in_limbs(joint);
        let mut spine: Vec<usize> = bones.rig.lineage(head).skip(1).filter(is_back).collect();
        spine.reverse();
        let place_of = |role: usize| spine.iter().position(|&joint| Some(joint) == roles[role]);
        let under_arms = spine.iter().rposition(|&joint| bones.holds(joint, arms[0].upper));
        let over_arms = || spine.iter().position(|&joint| bones.places[joint].y >= bones.places[arms[0].upper].y);
        let first = place_of(SPINE).unwrap_or(0);
        let split = place_of(NECK).or(place_of(CHEST).or(under_arms).map(|chest| chest + 1)).or_else(over_arms);
        let neck = spine.split_off(split.unwrap_or(spine.len()));
        spine.drain(..first.min(spine.len()));
        let is_free = |joint: &usize| !spine.contains(joint) && !neck.contains(joint);
        let (shoulders, toes) = (SHOULDERS.map(|role| roles[role].filter(is_free)), TOES.map(|role| roles[role]));
        let (fingers, is_neutral, turn) = (Default::default(), false, Quat::IDENTITY);
        Some(Self {
            hips,
            spine,
            neck,
            head,
            shoulders,
            arms,
            fingers,
            legs,
            toes,
            standing,
            is_neutral,
            sole_y: None,
            turn,
        })
    }

    fn lowest_of_foot(&self, rig: &Rig) -> Option<f32> {
        let lowest = |joint: usize| {
            let matrix = rig.lineage(joint).fold(Affine3A::IDENTITY, |below, it| self.standing[it].matrix() * below);
            let boxes = rig.joints[joint].skin_boxes.iter().map(move |&cube| matrix * cube);
            boxes.map(|it| it.translation.y - it.matrix3.row(1).abs().element_sum())
        };
        [self.legs[0].end].into_iter().chain(self.toes[0]).flat_map(lowest).reduce(f32::min)
    }

    /// Its toes tell which way it faces, and that tells its left from its right whatever their names say.
    fn face_ahead(&mut self, bones: &Bones) {
        let at = |joint: usize| bones.places[joint];
        let across = (at(self.legs[0].upper) - at(self.legs[1].upper)).normalize_or(Vec3::X);
        let middle = at(self.legs[0].upper).midpoint(at(self.legs[1].upper));
        let joints = |limb: Limb| [limb.upper, limb.lower, limb.end].map(|joint| at(joint) - middle);
        let is_mirrored = |[left, right]: [Limb; 2]| {
            let mut pairs = joints(left).into_iter().zip(joints(right));
            pairs.all(|(left, right)| left.reflect(across).distance(right) < MOST_LOPSIDED * bones.height)
        };
        let [hip, knee, ankle] = joints(self.legs[0]);
        let is_straight = [hip - knee, knee - ankle].iter().all(|bone| bone.y >= 0.85 * bone.length());
        self.is_neutral = is_straight && is_mirrored(self.arms) && is_mirrored(self.legs);

        let toward_toes = self.toes.iter().zip(self.legs).filter_map(|(&toes, leg)| Some(at(toes?) - at(leg.end)));
        let ahead = toward_toes.sum::<Vec3>().reject_from_normalized(across);
        if self.is_neutral && ahead.with_y(0.0).length() > 0.02 * bones.height {
            let half = std::f32::consts::FRAC_1_SQRT_2;
            self.turn = match ahead {
                _ if ahead.z > ahead.x.abs() => Quat::IDENTITY,
                _ if -ahead.z > ahead.x.abs() => Quat::from_xyzw(0.0, 1.0, 0.0, 0.0),
                _ => Quat::from_xyzw(0.0, -half * ahead.x.signum(), 0.0, half),
            };
        }
        if self.is_neutral && (self.turn * across).x < 0.0 {
            self.shoulders.reverse();
            self.arms.reverse();
            self.legs.reverse();
            self.toes.reverse();
        }
    }
}

/// As far as can be told from what it has.
fn is_upright(bones: &Bones, roles: &Roles) -> bool {
    let at = |role: usize| roles[role].map(|joint| bones.places[joint]);
    let back = at(HEAD).or(at(NECK)).zip(at(HIPS)).map(|(head, hips)| head - hips);
    let is_on_all_fours = ARMS.iter().all(|&arm| at(arm + 2).is_some_and(|hand| hand.y < 0.12 * bones.height));
    back.is_none_or(|back| back.y > LEAST_UPRIGHT * back.length()) && !is_on_all_fours
}

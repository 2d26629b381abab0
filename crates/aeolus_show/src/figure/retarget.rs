//! Turns a pose of one humanoid into a pose of another.
//!
//! 1. Each bone is turned from its T-pose as its counterpart is from its own.
//! 2. The bones of the limbs are then swung to point exactly as theirs do.
//! 3. The hips go where the other's are, scaled by the legs, and then up or down until the feet meet the floor as theirs do.

use super::build::Build;
use super::skeleton::{Skeleton, arc, place, turn_in};
use aeolus_level::{JointPose, Rig};
use glam::{Affine3A, Mat3A, Quat, Vec3};

/// Of each joint of a finger, when the clip has none. It is loose enough for an empty hand, and closed enough for a grip.
const CURL_RADIANS: [f32; 3] = [0.75, 1.0, 0.6];
const THUMB_CURL_SHARE: f32 = 0.3;
/// With its feet over this share of a leg's length up, a figure is placed by its hips alone.
const HIGHEST_FOOTHOLD: f32 = 0.5;

#[derive(Clone, Copy)]
pub(super) struct Body<'a> {
    pub rig: &'a Rig,
    pub skeleton: &'a Skeleton,
    pub build: &'a Build,
}

#[derive(Clone, Copy, Default)]
enum Rule {
    #[default]
    Rest,
    /// Turns as this joint of the other.
    Follow(usize),
    /// Also points from itself to a joint of its own, as that one does to a joint of the other.
    Point(usize, [usize; 2]),
    /// Turns from the T-pose with its parent, and by this too.
    Curl(Quat),
}

pub(super) struct Retargeting<'a> {
    from: Body<'a>,
    to: Body<'a>,
    rules: Vec<Rule>,
    standing: Vec<JointPose>,
}

impl<'a> Retargeting<'a> {
    pub fn new(from: Body<'a>, to: Body<'a>) -> Self {
        let (theirs, ours) = (&from.build.roles, &to.build.roles);
        let mut rules = vec![Rule::Rest; to.rig.joints.len()];
        let name = |body: Body<'a>, joint: usize| &*body.rig.joints[joint].name;
        // Rigs of one family also share tails, capes and twist bones.
        if [(ours.head, theirs.head), (ours.hips, theirs.hips)].iter().all(|&(a, b)| name(to, a) == name(from, b)) {
            let parent_name = |body: Body<'a>, joint: usize| body.rig.joints[joint].parent.map(|it| name(body, it));
            for &joint in to.skeleton.family(ours.hips) {
                let twin =
                    from.rig.joint(name(to, joint)).filter(|&it| parent_name(from, it) == parent_name(to, joint));
                rules[joint] =
                    twin.filter(|&it| from.build.t_pose[it].inverse().is_finite()).map_or(Rule::Rest, Rule::Follow);
            }
        }
        // The ends of two chains match, and a bone between takes the nearest.
        let mut follow = |own: &[usize], other: &[usize]| {
            for (at, &joint) in own.iter().enumerate().filter(|_| !other.is_empty()) {
                rules[joint] = Rule::Follow(other[((at + 1) * other.len() - 1) / own.len()]);
            }
        };
        follow(&[ours.hips, ours.head], &[theirs.hips, theirs.head]);
        follow(&ours.spine, &theirs.spine);
        follow(
            &ours.neck,
            if theirs.neck.is_empty() { theirs.spine.last_chunk::<1>().map_or(&[], |it| it) } else { &theirs.neck },
        );
        for side in 0..2 {
            follow(ours.shoulders[side].as_slice(), theirs.shoulders[side].as_slice());
            follow(ours.toes[side].as_slice(), theirs.toes[side].as_slice());
            follow(&[ours.arms[side].end, ours.legs[side].end], &[theirs.arms[side].end, theirs.legs[side].end]);
            for (finger, (own, other)) in ours.fingers[side].iter().zip(&theirs.fingers[side]).enumerate() {
                // A mitten's one finger leads all four.
                follow(own, if other.is_empty() && finger > 0 { &theirs.fingers[side][1] } else { other });
            }
        }
        for side in 0..2 {
            for (own, other) in [(ours.arms[side], theirs.arms[side]), (ours.legs[side], theirs.legs[side])] {
                rules[own.upper] = Rule::Point(other.upper, [own.lower, other.lower]);
                rules[own.lower] = Rule::Point(other.lower, [own.end, other.end]);
            }
            let is_stump = theirs.fingers[side].iter().all(Vec::is_empty);
            for (finger, joints) in ours.fingers[side].iter().enumerate().filter(|_| is_stump) {
                let share = [-1.0, 1.0][side] * if finger == 0 { THUMB_CURL_SHARE } else { 1.0 };
                let curls = CURL_RADIANS.map(|radians| Rule::Curl(Quat::from_rotation_z(share * radians)));
                joints.iter().zip(curls).for_each(|(&joint, curl)| rules[joint] = curl);
            }
        }
        Self { from, to, rules, standing: to.skeleton.adopt(to.rig, ours.standing.clone()) }
    }

    /// `source` is every joint of the other, in its rig's space.
    pub fn pose(&self, source: &[Affine3A]) -> Vec<JointPose> {
        let (skeleton, t_pose) = (self.to.skeleton, &self.to.build.t_pose);
        let mut pose = self.standing.clone();
        let mut matrices = vec![Affine3A::IDENTITY; pose.len()];
        for &joint in &skeleton.order {
            let parent = skeleton.parents[joint];
            let above = parent.map_or(Affine3A::IDENTITY, |parent| matrices[parent]);
            let turn_of =
                |other: usize| turn_in(source[other].matrix3 * self.from.build.t_pose[other].matrix3.inverse());
            let turn = match self.rules[joint] {
                Rule::Rest => None,
                Rule::Follow(other) => Some(turn_of(other)),
                Rule::Point(other, [own_tip, other_tip]) => {
                    let own_way = turn_of(other) * (place(t_pose, own_tip) - place(t_pose, joint));
                    Some(arc(own_way, place(source, other_tip) - place(source, other)) * turn_of(other))
                }
                Rule::Curl(curl) => parent.map(|it| turn_in(above.matrix3 * t_pose[it].matrix3.inverse()) * curl),
            };
            if let Some(turn) = turn {
                let local = above.matrix3.inverse() * Mat3A::from_quat(turn) * t_pose[joint].matrix3;
                pose[joint].rotation = turn_in(local * Mat3A::from_diagonal(pose[joint].scale.recip()));
            }
            matrices[joint] = above * pose[joint].matrix();
        }
        let hips = self.to.build.roles.hips;
        let above = skeleton.parents[hips].map_or(Affine3A::IDENTITY, |parent| matrices[parent]);
        pose[hips].translation += above.inverse().transform_vector3(self.shift(source, &matrices));
        pose
    }

    fn shift(&self, source: &[Affine3A], posed: &[Affine3A]) -> Vec3 {
        let (from, to) = (self.from.build, self.to.build);
        let scale = to.leg_length / from.leg_length;
        let moved = from.pelvis(source) - from.pelvis(&from.t_pose);
        let their_floor_y = if from.floor_y.abs() < 0.5 * from.leg_length { 0.0 } else { from.floor_y };
        let height = (to.pelvis(&to.t_pose).y - to.floor_y) / (from.pelvis(&from.t_pose).y - from.floor_y);
        let wanted = (moved * scale).with_y((from.pelvis(source).y - their_floor_y) * height);
        let shift = wanted - to.pelvis(posed);
        let lowest = |build: &Build, matrices| {
            (0..2).flat_map(|side| build.sole(matrices, side)).map(|it| it.y).fold(f32::MAX, f32::min)
        };
        let lift = (lowest(from, source) - their_floor_y) * scale;
        let footing = (1.0 - lift / (HIGHEST_FOOTHOLD * to.leg_length)).clamp(0.0, 1.0);
        shift + Vec3::Y * footing * (lift - lowest(to, posed) - shift.y)
    }
}

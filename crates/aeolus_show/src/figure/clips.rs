//! A rig's clips, each made ready for its skeleton when it is first played.

use super::build::Build;
use super::retarget::{Body, Retargeting};
use super::skeleton::Skeleton;
use aeolus_level::{JointPose, Rig, RigClip};
use glam::{Quat, Vec3, Vec4};
use std::sync::{Arc, OnceLock};

/// A humanoid's bone that is shifted by over this many legs, or scaled by over this much, has a broken key.
const FURTHEST_SHIFT_LEGS: f32 = 100.0;
const FURTHEST_INNER_SHIFT_LEGS: f32 = 4.0;
const LARGEST_SCALE: f32 = 20.0;

/// One part of the pose of some joints, frame after frame.
struct Channels<T> {
    joints: Vec<usize>,
    values: Vec<T>,
}

impl<T: Copy> Channels<T> {
    fn of(frames: &[Vec<JointPose>], part: impl Fn(&JointPose) -> T, is_near: impl Fn(T, T) -> bool) -> Self {
        let moves = |&joint: &usize| frames.iter().any(|frame| !is_near(part(&frame[joint]), part(&frames[0][joint])));
        let joints: Vec<usize> = (0..frames[0].len()).filter(moves).collect();
        let values = frames.iter().flat_map(|frame| joints.iter().map(|&joint| part(&frame[joint]))).collect();
        Self { joints, values }
    }

    /// Each joint, with its values in this frame and the next.
    fn between(&self, frame: usize) -> impl Iterator<Item = (usize, T, T)> {
        let (before, after) = self.values[frame * self.joints.len()..].split_at(self.joints.len());
        self.joints.iter().zip(before).zip(after).map(|((&joint, &before), &after)| (joint, before, after))
    }
}

/// It keeps only what changes.
struct BakedClip {
    first: Vec<JointPose>,
    steps: usize,
    turns: Channels<Vec4>,
    shifts: Channels<Vec3>,
    scales: Channels<Vec3>,
}

impl BakedClip {
    fn new(mut frames: Vec<Vec<JointPose>>) -> Self {
        // Neighbours then blend with no test of their signs.
        for next in 1..frames.len() {
            let [before, after] = frames.get_disjoint_mut([next - 1, next]).expect("they are two frames");
            let flipped = before.iter().zip(after).filter(|(before, after)| before.rotation.dot(after.rotation) < 0.0);
            flipped.for_each(|(_, after)| after.rotation = -after.rotation);
        }
        let is_near = |a: Vec3, b: Vec3| a.abs_diff_eq(b, 1e-4 * a.length());
        Self {
            steps: frames.len() - 1,
            turns: Channels::of(&frames, |pose| pose.rotation.into(), |a: Vec4, b| a.abs_diff_eq(b, 1e-5)),
            shifts: Channels::of(&frames, |pose| pose.translation, is_near),
            scales: Channels::of(&frames, |pose| pose.scale, is_near),
            first: frames.swap_remove(0),
        }
    }

    fn sample(&self, share: f32, pose: &mut Vec<JointPose>) {
        pose.clone_from(&self.first);
        let place = share * self.steps as f32;
        let frame = (place as usize).min(self.steps - 1);
        let share = place - frame as f32;
        self.turns
            .between(frame)
            .for_each(|(it, a, b)| pose[it].rotation = Quat::from_vec4(a.lerp(b, share).normalize()));
        self.shifts.between(frame).for_each(|(it, a, b)| pose[it].translation = a.lerp(b, share));
        self.scales.between(frame).for_each(|(it, a, b)| pose[it].scale = a.lerp(b, share));
    }
}

/// What every figure with one rig shares, whatever its settings.
pub(crate) struct Repertoire {
    pub rig: Arc<Rig>,
    pub skeleton: Skeleton,
    /// If it is a humanoid.
    pub build: Option<Build>,
    baked: Vec<OnceLock<BakedClip>>,
}

impl Repertoire {
    pub fn new(rig: &Arc<Rig>) -> Self {
        let skeleton = Skeleton::new(rig);
        let baked = rig.clips.iter().map(|_| OnceLock::new()).collect();
        Self { rig: rig.clone(), build: Build::of(rig, &skeleton), skeleton, baked }
    }

    /// Replaces `pose`.
    pub fn sample(&self, clip: usize, time_s: f32, pose: &mut Vec<JointPose>) {
        let source = &self.rig.clips[clip];
        let share = if source.seconds > 0.0 { (time_s / source.seconds).clamp(0.0, 1.0) } else { 0.0 };
        self.baked[clip].get_or_init(|| BakedClip::new(self.frames_of(source))).sample(share, pose);
    }

    fn frames_of(&self, clip: &RigClip) -> Vec<Vec<JointPose>> {
        let Some(rig) = &clip.source else { return frames(clip, &self.rig, &self.skeleton, self.build.as_ref()) };
        let skeleton = Skeleton::new(rig);
        let Some((theirs, ours)) = Build::of(rig, &skeleton).zip(self.build.as_ref()) else {
            return vec![self.skeleton.rest.clone(); 2];
        };
        let from = Body { rig, skeleton: &skeleton, build: &theirs };
        let retargeting = Retargeting::new(from, Body { rig: &self.rig, skeleton: &self.skeleton, build: ours });
        let retarget = |pose: &Vec<JointPose>| retargeting.pose(&skeleton.resolved(pose));
        frames(clip, rig, &skeleton, Some(&theirs)).iter().map(retarget).collect()
    }
}

/// On the skeleton that it was made for.
fn frames(clip: &RigClip, rig: &Rig, skeleton: &Skeleton, build: Option<&Build>) -> Vec<Vec<JointPose>> {
    let rest: Vec<JointPose> = rig.joints.iter().map(|joint| joint.rest).collect();
    let furthest = |joint: usize| {
        let (build, parent) = build.zip(rig.joints[joint].parent)?;
        let legs =
            if skeleton.holds(joint, build.roles.hips) { FURTHEST_SHIFT_LEGS } else { FURTHEST_INNER_SHIFT_LEGS };
        let legs = if skeleton.parents[joint] == Some(parent) { legs } else { FURTHEST_SHIFT_LEGS };
        skeleton.holds(build.roles.hips, joint).then(|| legs * build.leg_length / build.t_pose[parent].x_axis.length())
    };
    let furthest: Vec<Option<f32>> = (0..rest.len()).map(furthest).collect();
    let frame = |step: usize| {
        let mut pose = rest.clone();
        clip.apply(clip.seconds * step as f32 / clip.steps() as f32, &mut pose);
        for ((pose, rest), furthest) in pose.iter_mut().zip(&rest).zip(&furthest) {
            let is_huge = pose.scale.length() > LARGEST_SCALE * rest.scale.length();
            if furthest.is_some_and(|furthest| is_huge || pose.translation.distance(rest.translation) > furthest) {
                *pose = JointPose { rotation: pose.rotation, ..*rest };
            }
        }
        skeleton.adopt(rig, pose)
    };
    (0..=clip.steps()).map(frame).collect()
}

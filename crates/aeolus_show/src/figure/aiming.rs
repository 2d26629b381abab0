//! How a weapon sits in a hand, and how the upper body points it.

use super::FigureInfo;
use aeolus_level::{JointPose, Motion};
use glam::{Affine3A, Mat3, Quat, Vec3};

/// From a wrist to its palm, as a share of the figure's height.
const PALM_SHARE: f32 = 0.05;

pub struct Grip {
    pub joint: usize,
    /// From the weapon's space to the joint's.
    pub offset: Affine3A,
    /// The barrel's pitch in the clips for aiming up and down.
    reach_radians: [f32; 2],
}

impl Grip {
    /// The barrel lies straight ahead in the aiming clip, or with none along the forearm.
    pub fn find(info: &FigureInfo) -> Option<Self> {
        let (skeleton, joint) = (info.skeleton(), info.anatomy.holder?);
        let posed = |motion| {
            let mut pose = skeleton.rest.clone();
            if let Some(clip) = info.own_clip(motion) {
                info.sample(clip, 0.0, &mut pose);
            }
            pose
        };
        let pose = posed(Motion::Aim);
        let place = |joint| Vec3::from(skeleton.matrix_of(&pose, joint).translation);
        let wrist = info.anatomy.hand.unwrap_or(joint);
        let forearm = (place(wrist) - place(skeleton.parents[wrist]?)).normalize_or(Vec3::Z);
        let (barrel, top) = match info.own_clip(Motion::Aim) {
            Some(_) => (Vec3::Z, Vec3::Y),
            None => (forearm, Vec3::Z.reject_from(forearm).normalize_or(Vec3::Y)),
        };
        let palm = if joint == wrist { barrel * PALM_SHARE * info.anatomy.height_m } else { Vec3::ZERO };
        let held =
            Affine3A::from_mat3_translation(Mat3::from_cols(top.cross(barrel), top, barrel), place(joint) + palm);
        let offset = Some(skeleton.matrix_of(&pose, joint).inverse() * held).filter(|offset| offset.is_finite())?;
        let mut grip = Self { joint, offset, reach_radians: [0.0; 2] };
        grip.reach_radians = [Motion::AimUp, Motion::AimDown].map(|it| grip.barrel(info, &posed(it)).y.asin().abs());
        Some(grip)
    }

    fn barrel(&self, info: &FigureInfo, pose: &[JointPose]) -> Vec3 {
        info.skeleton().matrix_of(pose, self.joint).transform_vector3(self.offset.z_axis.into()).normalize_or(Vec3::Z)
    }
}

impl FigureInfo {
    /// Moves the upper body `share` of the way to `other`'s, keeping its waist as `other` has it whatever the hips do.
    pub(super) fn lay_over(&self, pose: &mut [JointPose], other: &mut [JointPose], share: f32) {
        let Some(&waist) = self.anatomy.torso.first() else { return };
        let between = self.skeleton().turn_above(pose, waist).inverse() * self.skeleton().turn_above(other, waist);
        other[waist].rotation = between * other[waist].rotation;
        self.skeleton().family(waist).iter().for_each(|&joint| pose[joint] = pose[joint].lerp(other[joint], share));
    }

    /// Raises the weapon at a pitch, straight ahead.
    pub(super) fn raise(&self, pose: &mut [JointPose], pitch_radians: f32, share: f32) {
        let Some(level) = self.own_clip(Motion::Aim) else { return };
        let (mut aimed, mut tilted, way) = (Vec::new(), Vec::new(), usize::from(pitch_radians < 0.0));
        self.sample(level, 0.0, &mut aimed);
        if let Some((clip, grip)) = self.own_clip([Motion::AimUp, Motion::AimDown][way]).zip(self.grip.as_ref()) {
            self.sample(clip, 0.0, &mut tilted);
            let tilt = (pitch_radians.abs() / grip.reach_radians[way].max(0.1)).min(1.0);
            aimed.iter_mut().zip(tilted).for_each(|(own, tilted)| *own = own.lerp(tilted, tilt));
        }
        self.lay_over(pose, &mut aimed, share);
    }

    /// Turns the whole figure by `legs_radians`, and its torso on to `chest_radians`, a little at each joint.
    pub(super) fn twist(&self, pose: &mut [JointPose], legs_radians: f32, chest_radians: f32) {
        if legs_radians.abs() + chest_radians.abs() < 1e-4 {
            return;
        }
        let (torso, whole) = (&self.anatomy.torso, Quat::from_rotation_y(legs_radians));
        (pose[0].rotation, pose[0].translation) = (whole * pose[0].rotation, whole * pose[0].translation);
        let each =
            Quat::from_rotation_y(aeolus_core::wrap_angle(chest_radians - legs_radians) / torso.len().max(1) as f32);
        torso.iter().for_each(|&joint| self.skeleton().turn(pose, joint, each));
    }

    /// Puts the barrel on `direction`: from the waist, or from the shoulder if there is no aiming clip.
    pub(super) fn point(&self, pose: &mut [JointPose], direction: Vec3, share: f32) {
        let above_hand = || self.skeleton().lineage(self.anatomy.hand?).nth(2);
        let arm = || self.build().map(|build| build.roles.arms[1].upper).or_else(above_hand);
        let joint = self.own_clip(Motion::Aim).and(self.anatomy.torso.first().copied()).or_else(arm);
        if let Some((joint, grip)) = joint.zip(self.grip.as_ref()) {
            let by = Quat::from_rotation_arc(grip.barrel(self, pose), direction);
            self.skeleton().turn(pose, joint, Quat::IDENTITY.slerp(by, share));
        }
    }
}

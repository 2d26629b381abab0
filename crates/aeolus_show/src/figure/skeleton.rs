//! Arithmetic on a pose of a whole rig.

use aeolus_level::{JointPose, Rig};
use glam::{Affine3A, Quat};

/// In the rig's space.
pub fn matrix_of(rig: &Rig, pose: &[JointPose], joint: usize) -> Affine3A {
    rig.lineage(joint).fold(Affine3A::IDENTITY, |below, joint| pose[joint].matrix() * below)
}

/// Every joint's, in the rig's space.
pub fn resolve(rig: &Rig, pose: &[JointPose], matrices: &mut Vec<Affine3A>) {
    matrices.clear();
    for (joint, pose) in rig.joints.iter().zip(pose) {
        matrices.push(joint.parent.map_or(pose.matrix(), |parent| matrices[parent] * pose.matrix()));
    }
}

/// Of a joint's parent, in the rig's space.
pub fn turn_above(rig: &Rig, pose: &[JointPose], joint: usize) -> Quat {
    rig.lineage(joint).skip(1).fold(Quat::IDENTITY, |below, joint| pose[joint].rotation * below)
}

/// Turns a joint about its own origin, by a rotation in the rig's space.
pub fn turn(rig: &Rig, pose: &mut [JointPose], joint: usize, by: Quat) {
    let above = turn_above(rig, pose, joint);
    pose[joint].rotation = (above.inverse() * by * above * pose[joint].rotation).normalize();
}

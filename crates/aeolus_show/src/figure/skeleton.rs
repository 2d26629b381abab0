//! A rig's hierarchy as it is posed, and arithmetic on a pose of it.

use aeolus_level::{Humanoid, JointPose, Rig};
use glam::{Affine3A, Mat3A, Quat, Vec3};
use std::ops::Range;

/// Joints keep the rig's numbers. Some rigs hang a limb or a foot from the root and move it by constraints, which no
/// export keeps; here each part of a humanoid hangs from the part that carries it.
pub(crate) struct Skeleton {
    pub parents: Vec<Option<usize>>,
    pub rest: Vec<JointPose>,
    /// Depth first.
    pub order: Vec<usize>,
    /// Where in that each joint is, with all that hangs from it.
    spans: Vec<Range<usize>>,
}

impl Skeleton {
    pub fn new(rig: &Rig) -> Self {
        let mut parents: Vec<_> = rig.joints.iter().map(|joint| joint.parent).collect();
        if let Some(humanoid) = &rig.humanoid {
            rehang(humanoid, &mut parents);
        }
        let mut children = vec![Vec::new(); parents.len()];
        (0..parents.len()).rev().for_each(|joint| parents[joint].iter().for_each(|&it| children[it].push(joint)));
        let (mut order, mut waiting) = (Vec::new(), vec![0]);
        while let Some(joint) = waiting.pop() {
            order.push(joint);
            waiting.append(&mut children[joint]);
        }
        let mut spans = vec![0..0; parents.len()];
        for (place, &joint) in order.iter().enumerate().rev() {
            let end = spans[joint].end.max(place + 1);
            spans[joint] = place..end;
            parents[joint].inspect(|&parent| spans[parent].end = spans[parent].end.max(end));
        }
        let mut skeleton = Self { parents, rest: rig.joints.iter().map(|joint| joint.rest).collect(), order, spans };
        skeleton.rest = skeleton.adopt(rig, skeleton.rest.clone());
        skeleton
    }

    /// A pose of the rig's own hierarchy, as one of this that faces +Z.
    pub fn adopt(&self, rig: &Rig, mut pose: Vec<JointPose>) -> Vec<JointPose> {
        let in_rig = |joint| rig.lineage(joint).fold(Affine3A::IDENTITY, |below, it| pose[it].matrix() * below);
        let rehung = (0..pose.len()).filter(|&joint| self.parents[joint] != rig.joints[joint].parent);
        let moved = rehung.filter_map(|joint| {
            let local = Some(in_rig(self.parents[joint]?).inverse() * in_rig(joint)).filter(Affine3A::is_finite)?;
            let (scale, rotation, translation) = local.to_scale_rotation_translation();
            rotation.is_finite().then(|| (joint, JointPose { translation, rotation: rotation.normalize(), scale }))
        });
        moved.collect::<Vec<_>>().into_iter().for_each(|(joint, local)| pose[joint] = local);
        let turn = rig.humanoid.as_ref().map_or(Quat::IDENTITY, |humanoid| humanoid.turn);
        (pose[0].rotation, pose[0].translation) = (turn * pose[0].rotation, turn * pose[0].translation);
        pose
    }

    /// A joint, and then each that it hangs from.
    pub fn lineage(&self, joint: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(joint), |&joint| self.parents[joint])
    }

    /// A joint, and then all that hangs from it.
    pub fn family(&self, joint: usize) -> &[usize] {
        &self.order[self.spans[joint].clone()]
    }

    pub fn holds(&self, holder: usize, joint: usize) -> bool {
        self.spans[holder].contains(&self.spans[joint].start)
    }

    /// In the rig's space.
    pub fn matrix_of(&self, pose: &[JointPose], joint: usize) -> Affine3A {
        self.lineage(joint).fold(Affine3A::IDENTITY, |below, joint| pose[joint].matrix() * below)
    }

    /// Every joint's, in the space that `outer` leads to.
    pub fn resolve(&self, pose: &[JointPose], outer: Affine3A, matrices: &mut Vec<Affine3A>) {
        matrices.resize(pose.len(), Affine3A::IDENTITY);
        for &joint in &self.order {
            matrices[joint] = self.parents[joint].map_or(outer, |parent| matrices[parent]) * pose[joint].matrix();
        }
    }

    pub fn resolved(&self, pose: &[JointPose]) -> Vec<Affine3A> {
        let mut matrices = Vec::new();
        self.resolve(pose, Affine3A::IDENTITY, &mut matrices);
        matrices
    }

    /// Of a joint's parent, in the rig's space.
    pub fn turn_above(&self, pose: &[JointPose], joint: usize) -> Quat {
        self.lineage(joint).skip(1).fold(Quat::IDENTITY, |below, joint| pose[joint].rotation * below)
    }

    /// Turns a joint about its own origin, by a rotation in the rig's space.
    pub fn turn(&self, pose: &mut [JointPose], joint: usize, by: Quat) {
        let above = self.turn_above(pose, joint);
        pose[joint].rotation = (above.inverse() * by * above * pose[joint].rotation).normalize();
    }

    /// The same for a pose that has been resolved.
    pub fn swing(&self, matrices: &mut [Affine3A], joint: usize, by: Quat) {
        let motion = about(place(matrices, joint), by);
        self.family(joint).iter().for_each(|&member| matrices[member] = motion * matrices[member]);
    }
}

pub fn place(matrices: &[Affine3A], joint: usize) -> Vec3 {
    matrices[joint].translation.into()
}

pub fn about(pivot: Vec3, turn: Quat) -> Affine3A {
    let matrix3 = Mat3A::from_quat(turn);
    Affine3A { matrix3, translation: (pivot - matrix3 * pivot).into() }
}

/// The least turn from one way to another. None if either has no length.
pub fn arc(from: Vec3, to: Vec3) -> Quat {
    let halfway = from.cross(to).extend((from.length_squared() * to.length_squared()).sqrt() + from.dot(to));
    Quat::from_vec4(halfway.normalize_or(glam::Vec4::W))
}

/// The turn in a matrix that may also scale.
pub fn turn_in(matrix: Mat3A) -> Quat {
    let x = matrix.x_axis.normalize_or(glam::Vec3A::X);
    let y = matrix.y_axis.reject_from_normalized(x).normalize_or(x.any_orthonormal_vector());
    Quat::from_mat3a(&Mat3A::from_cols(x, y, x.cross(y))).normalize()
}

fn rehang(humanoid: &Humanoid, parents: &mut [Option<usize>]) {
    let links = humanoid.links();
    let has_role = |joint: &usize| *joint == humanoid.hips || links.iter().any(|link| link.0 == *joint);
    for &(joint, carrier) in &links {
        let lineage = |joint: usize| std::iter::successors(Some(joint), |&joint| parents[joint]);
        if lineage(joint).skip(1).find(has_role) != Some(carrier) && lineage(carrier).all(|it| it != joint) {
            parents[joint] = Some(carrier);
        }
    }
}

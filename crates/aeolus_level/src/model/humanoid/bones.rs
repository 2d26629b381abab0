//! The joints of a rig that could have a role, and where they are.

use crate::model::{JointPose, Rig, words_of};
use glam::{Affine3A, Vec3};

/// A skeleton with more is a crowd or a machine.
const MOST_BONES: usize = 2000;
/// Rigify marks the bones that bend the skin, and nothing else tells them from its handles in a file with no skin.
const MARKED_ENOUGH: usize = 12;

pub(super) struct Bones<'a> {
    pub rig: &'a Rig,
    /// Of every joint, from the middle of the skeleton and from its lowest bone.
    pub places: Vec<Vec3>,
    pub words: Vec<Vec<String>>,
    pub is_usable: Vec<bool>,
    pub height: f32,
}

impl<'a> Bones<'a> {
    pub fn of(rig: &'a Rig, pose: &[JointPose]) -> Option<Self> {
        let joints = Some(&rig.joints).filter(|joints| joints.len() <= MOST_BONES)?;
        let mut matrices: Vec<Affine3A> = Vec::new();
        for (joint, pose) in joints.iter().zip(pose) {
            matrices.push(joint.parent.map_or(Affine3A::IDENTITY, |parent| matrices[parent]) * pose.matrix());
        }
        let mut carries_skin: Vec<bool> = joints.iter().map(|joint| joint.skin_weight > 0.0).collect();
        for (index, parent) in joints.iter().enumerate().rev().filter_map(|(index, it)| Some((index, it.parent?))) {
            carries_skin[parent] |= carries_skin[index];
        }
        let words: Vec<Vec<String>> = joints.iter().map(|joint| words_of(&joint.name)).collect();
        let is_marked = |joint: usize| words[joint].first().is_some_and(|word| word == "def");
        let has_marks = (0..joints.len()).filter(|&joint| is_marked(joint)).count() >= MARKED_ENOUGH;
        let is_usable = |joint: usize| {
            let is_tip = |parent: usize| joints[parent].skin_weight > 0.0;
            let is_of_skin = !carries_skin[0] || carries_skin[joint] || joints[joint].parent.is_some_and(is_tip);
            joint > 0 && !joints[joint].is_mesh && is_of_skin && (!has_marks || is_marked(joint))
        };
        let is_usable: Vec<bool> = (0..joints.len()).map(is_usable).collect();
        let sorted = |axis: usize| {
            let usable = matrices.iter().zip(&is_usable).filter(|(_, is_usable)| **is_usable);
            let mut values: Vec<f32> = usable.map(|(matrix, _)| matrix.translation[axis]).collect();
            values.sort_by(f32::total_cmp);
            values
        };
        let [xs, ys, zs] = [0, 1, 2].map(sorted);
        let origin = Vec3::new(*xs.get(xs.len() / 2)?, ys[0], zs[zs.len() / 2]);
        let places: Vec<Vec3> = matrices.iter().map(|matrix| Vec3::from(matrix.translation) - origin).collect();
        let height = ys[ys.len() - 1] - ys[0];
        (height > 0.0 && places.iter().all(|place| place.is_finite())).then_some(Self {
            rig,
            places,
            words,
            is_usable,
            height,
        })
    }

    pub fn usable(&self) -> impl DoubleEndedIterator<Item = usize> + Clone {
        (0..self.places.len()).filter(|&joint| self.is_usable[joint])
    }

    pub fn children(&self, parent: usize) -> impl Iterator<Item = usize> {
        self.usable().filter(move |&joint| self.rig.joints[joint].parent == Some(parent))
    }

    /// Whether `joint` is `holder`, or hangs from it.
    pub fn holds(&self, holder: usize, joint: usize) -> bool {
        self.rig.lineage(joint).any(|it| it == holder)
    }

    /// The last joint that holds both.
    pub fn fork(&self, first: usize, second: usize) -> usize {
        self.rig.lineage(first).find(|&it| self.holds(it, second)).unwrap_or(0)
    }

    pub fn distance(&self, first: usize, second: usize) -> f32 {
        self.places[first].distance(self.places[second])
    }
}

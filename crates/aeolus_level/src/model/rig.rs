//! A model's skeleton, how its meshes are bound to it, and its clips.

use super::{Mesh, Part, rotation_of};
use crate::base::{excerpt, fold, suggest_names, suggestion};
use aeolus_core::Pose;
use glam::{Affine3A, Quat, Vec3};
use std::sync::Arc;

const SAMPLES_PER_SECOND: f32 = 30.0;
/// A longer clip gets fewer samples a second.
const MOST_STEPS: f32 = 1800.0;
/// Of all joints in all the clips of one file.
const MOST_SAMPLES: usize = 10_000_000;

/// A joint's place in the axes of its parent.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct JointPose {
    /// In the parent's units.
    pub translation: Vec3,
    /// A unit quaternion.
    pub rotation: Quat,
    /// Along its own axes.
    pub scale: Vec3,
}

impl JointPose {
    pub(crate) const IDENTITY: Self = Self { translation: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE };

    /// `share` of the way to `other`.
    pub fn lerp(self, other: Self, share: f32) -> Self {
        Self {
            translation: self.translation.lerp(other.translation, share),
            rotation: self.rotation.lerp(other.rotation, share),
            scale: self.scale.lerp(other.scale, share),
        }
    }

    /// The same as a matrix.
    pub fn matrix(self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }

    pub(crate) fn is_sane(self) -> bool {
        self.translation.length() < 1e9 && self.scale.length() < 1e9 && self.rotation.is_normalized()
    }

    fn is_near(self, other: Self) -> bool {
        self.translation.abs_diff_eq(other.translation, 1e-5 * (1.0 + self.translation.length()))
            && self.rotation.abs_diff_eq(other.rotation, 1e-5)
            && self.scale.abs_diff_eq(other.scale, 1e-4 * self.scale.length())
    }
}

/// A bone, or any other node of a file that has bones.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Joint {
    /// Without its namespace.
    pub name: String,
    /// It comes before this one.
    pub parent: Option<usize>,
    /// Where it is with no clip.
    pub rest: JointPose,
}

/// How a mesh follows a [`Rig`]. A vertex is moved by each of its joints' matrix times that joint's inverse bind.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Skin {
    /// The rig's joints, by the numbers that the mesh's vertices use. A rigid mesh has one, and no weights.
    pub joints: Vec<usize>,
    /// From the mesh's space to that of each of them.
    pub inverse_binds: Vec<Affine3A>,
}

impl Skin {
    /// The most joints that bend one mesh.
    pub const MOST_JOINTS: usize = 256;
}

/// One animation of a [`Rig`].
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct RigClip {
    /// The name of the action or take.
    pub name: String,
    /// How long it is; zero for a still pose.
    pub seconds: f32,
    /// Evenly spaced poses of each joint that leaves its rest.
    tracks: Vec<(usize, Arc<[JointPose]>)>,
}

impl RigClip {
    /// Changes, in a pose of all the rig's joints, those that it moves.
    pub fn apply(&self, time_s: f32, pose: &mut [JointPose]) {
        let share = if self.seconds > 0.0 { (time_s / self.seconds).clamp(0.0, 1.0) } else { 0.0 };
        for (joint, samples) in &self.tracks {
            let place = share * (samples.len() - 1) as f32;
            let before = place as usize;
            let after = samples[(before + 1).min(samples.len() - 1)];
            pose[*joint] = samples[before].lerp(after, place.fract());
        }
    }
}

/// A skeleton with its clips. Its space is its object's: metres, +Y up and +Z ahead.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Rig {
    /// The first is the root.
    pub joints: Vec<Joint>,
    /// Those of its own file, and then of others.
    pub clips: Vec<RigClip>,
    /// How many poses have been sampled for it.
    samples: usize,
}

impl Rig {
    pub(crate) fn is_valid(&self) -> bool {
        let is_valid_joint = |(index, joint): (usize, &Joint)| {
            joint.parent.map_or(index == 0, |parent| parent < index) && joint.rest.is_sane()
        };
        let is_valid_track = |(joint, samples): &(usize, Arc<[JointPose]>)| {
            *joint < self.joints.len() && !samples.is_empty() && samples.iter().all(|pose| pose.is_sane())
        };
        let is_valid_clip =
            |clip: &RigClip| (0.0..f32::INFINITY).contains(&clip.seconds) && clip.tracks.iter().all(is_valid_track);
        self.samples <= MOST_SAMPLES
            && self.joints.iter().enumerate().all(is_valid_joint)
            && self.clips.iter().all(is_valid_clip)
    }

    pub(crate) fn new(root: JointPose) -> Self {
        Self { joints: vec![Joint { name: String::new(), parent: None, rest: root }], ..Self::default() }
    }

    /// Returns its index. With no `parent` it hangs from the root.
    pub(crate) fn add_joint(&mut self, name: &str, parent: Option<usize>, rest: JointPose) -> usize {
        let name = name.rsplit([':', '|']).next().unwrap_or(name).to_owned();
        let rest = if rest.is_sane() { rest } else { JointPose::IDENTITY };
        self.joints.push(Joint { name, parent: parent.or(Some(0)), rest });
        self.joints.len() - 1
    }

    /// Samples the joints that are `animated`. A clip in which nothing leaves its rest is left out.
    pub(crate) fn add_clip(
        &mut self,
        name: &str,
        seconds: f32,
        animated: &[usize],
        pose_at: impl Fn(usize, f32) -> JointPose,
    ) -> Result<(), String> {
        let seconds = if seconds.is_finite() { seconds.max(0.0) } else { 0.0 };
        let steps = (seconds * SAMPLES_PER_SECOND).round().clamp(1.0, MOST_STEPS);
        self.samples += animated.len() * (steps as usize + 1);
        if self.samples > MOST_SAMPLES {
            return Err(format!("its clips are over the limit of {MOST_SAMPLES} poses of joints; export fewer clips"));
        }
        let mut tracks = Vec::new();
        for &joint in animated {
            let samples: Vec<_> =
                (0..=steps as u32).map(|step| pose_at(joint, seconds * step as f32 / steps)).collect();
            if !samples.iter().all(|pose| pose.is_sane()) {
                return Err(format!("a key of the clip `{name}` is not a number; mend it and export again"));
            }
            if !samples.iter().all(|pose| pose.is_near(samples[0])) {
                tracks.push((joint, samples.into()));
            } else if !samples[0].is_near(self.joints[joint].rest) {
                tracks.push((joint, samples[..1].into()));
            }
        }
        self.clips.extend((!tracks.is_empty()).then(|| RigClip { name: name.to_owned(), seconds, tracks }));
        Ok(())
    }

    /// The height of the default hero, who is scaled to that of whoever he stands in for.
    pub const HERO_HEIGHT_M: f32 = 1.8;

    /// Where a joint is with no clip.
    pub fn rest_matrix(&self, joint: usize) -> Affine3A {
        self.lineage(joint).fold(Affine3A::IDENTITY, |below, joint| self.joints[joint].rest.matrix() * below)
    }

    /// The same with no scale, for a rig that is `placed` somewhere.
    pub fn rest_pose(&self, joint: usize, placed: Affine3A) -> Pose {
        let matrix = placed * self.rest_matrix(joint);
        Pose::new(matrix.translation.into(), rotation_of(matrix))
    }

    /// A part's mesh as it is with no clip, if that is not how it was bound.
    pub(crate) fn posed(&self, mesh: &Mesh, part: &Part) -> Option<Mesh> {
        let skin = part.skin.as_deref().filter(|skin| skin.joints.len() > 1)?;
        let matrices =
            skin.joints.iter().zip(&skin.inverse_binds).map(|(&joint, &bind)| self.rest_matrix(joint) * bind);
        let bends = mesh.bends(part.transform, &matrices.collect::<Vec<_>>())?;
        let mut posed = mesh.clone();
        posed.bend(&bends);
        Some(posed)
    }

    /// A joint, and then each that it hangs from.
    pub fn lineage(&self, joint: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(joint), |&joint| self.joints[joint].parent)
    }

    /// The joint of this name, or the rest of a message that starts with its owner's.
    pub fn find_joint(&self, name: &str) -> Result<usize, String> {
        self.joint(name).ok_or_else(|| {
            let known = || self.joints.iter().map(|joint| &*joint.name).filter(|name| !name.is_empty());
            let listed = format!("write one of {}", known().take(60).collect::<Vec<_>>().join(", "));
            format!("has no bone `{}`; {}", excerpt(name), suggest_names(name, known(), &listed))
        })
    }

    /// The joint of this name, in any letter case and with any namespace.
    pub fn joint(&self, name: &str) -> Option<usize> {
        let name = fold(name.rsplit([':', '|']).next().unwrap_or(name));
        self.joints.iter().position(|joint| fold(&joint.name) == name).filter(|_| !name.is_empty())
    }

    /// The index of the clip of this name, in any letter case.
    pub fn clip(&self, name: &str) -> Option<usize> {
        self.clips.iter().position(|clip| fold(&clip.name) == fold(name))
    }

    /// If it has no clip of this name, the rest of a message that starts with its owner's.
    pub fn missing_clip(&self, name: &str) -> Option<String> {
        let known: Vec<&str> = self.clips.iter().map(|clip| &*clip.name).collect();
        let fix = || match suggestion(name, known.iter().copied()) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None if known.is_empty() => "export it with animation on".to_owned(),
            None => format!("write one of {}", known[..known.len().min(60)].join(", ")),
        };
        self.clip(name).is_none().then(|| format!("has no clip `{}`; {}", excerpt(name), fix()))
    }

    /// Adds the clips of another file's skeleton, by the names of the joints. Returns whether it shares any that move.
    /// Turns are copied. Shifts are measured from the other's rest, and scaled by the lengths of the bones.
    pub(crate) fn retarget_clips(&mut self, other: &Self, only_name: &str) -> bool {
        let own: Vec<Option<usize>> = other.joints.iter().map(|joint| self.joint(&joint.name)).collect();
        // The nodes above the bones hold the file's axes and unit, and the first bone's offset may be the hips' height.
        let is_shared = |joint: Option<usize>| joint.is_some_and(|joint| own[joint].is_some());
        let length = |joint: &Joint| joint.rest.translation.length();
        let pairs = own.iter().zip(&other.joints).filter(|(_, theirs)| is_shared(theirs.parent));
        let lengths =
            pairs.filter_map(|(&ours, theirs)| Some(glam::Vec2::new(length(&self.joints[ours?]), length(theirs))));
        let total: glam::Vec2 = lengths.sum();
        let scale = if total.y > 0.0 { total.x / total.y } else { 1.0 };
        let known = self.clips.len();
        for clip in &other.clips {
            let track = |(theirs, samples): &(usize, Arc<[JointPose]>)| {
                let (ours, from) = (own[*theirs]?, other.joints[*theirs].rest);
                let rest = self.joints[ours].rest;
                let moved = |pose: &JointPose| JointPose {
                    translation: rest.translation + (pose.translation - from.translation) * scale,
                    rotation: pose.rotation,
                    scale: rest.scale,
                };
                Some((ours, samples.iter().map(moved).collect()))
            };
            let mut tracks: Vec<_> = clip.tracks.iter().filter_map(track).collect();
            if tracks.is_empty() {
                continue;
            }
            // A file of one clip often has that clip's first pose as its rest.
            let is_still = |theirs: &usize| clip.tracks.iter().all(|track| track.0 != *theirs);
            for theirs in (0..own.len()).filter(is_still).filter(|&it| is_shared(other.joints[it].parent)) {
                let rotation = other.joints[theirs].rest.rotation;
                tracks
                    .extend(own[theirs].map(|ours| (ours, [JointPose { rotation, ..self.joints[ours].rest }].into())));
            }
            let name = if other.clips.len() == 1 { only_name } else { &clip.name };
            self.clips.push(RigClip { name: name.to_owned(), seconds: clip.seconds, tracks });
        }
        self.clips.len() > known
    }
}

/// The words of a name such as `DEF-upperArm.L01`, in lower case and without numbers.
pub fn words_of(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (before, letter) in std::iter::once(' ').chain(name.chars()).zip(name.chars()) {
        spaced.extend((before.is_lowercase() && letter.is_uppercase()).then_some(' '));
        spaced.push(if letter.is_alphabetic() { letter } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

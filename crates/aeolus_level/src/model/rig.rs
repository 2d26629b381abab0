//! A model's skeleton, how its meshes are bound to it, and its clips.

use super::{Humanoid, Mesh, Part, ShapeKeys, rotation_of};
use crate::base::{excerpt, fold, suggest_names, suggestion};
use aeolus_core::Pose;
use glam::{Affine3A, Quat, Vec3};
use std::sync::Arc;

const SAMPLES_PER_SECOND: f32 = 30.0;
/// A longer clip gets fewer samples a second.
const MOST_STEPS: f32 = 1800.0;
/// Of all joints in all the clips of one file.
const MOST_SAMPLES: usize = 10_000_000;
const MOST_FAULTS: usize = 10;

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
    #[inline]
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
    /// How many vertices it moves, counting each by its weight.
    #[serde(skip)]
    pub(crate) skin_weight: f32,
    /// Its turn when the skin was bound, if its parent bends that too.
    #[serde(skip)]
    pub(crate) bound_turn: Option<Quat>,
    /// Each takes a cube from -1 to 1 to a box round the vertices of one mesh that it carries.
    #[serde(skip)]
    pub(crate) skin_boxes: Vec<Affine3A>,
    #[serde(skip)]
    pub(crate) is_mesh: bool,
}

impl Joint {
    fn new(name: String, parent: Option<usize>, rest: JointPose) -> Self {
        Self { name, parent, rest, skin_weight: 0.0, bound_turn: None, skin_boxes: Vec::new(), is_mesh: false }
    }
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
    pub(super) tracks: Vec<(usize, Arc<[JointPose]>)>,
    /// The humanoid whose joints it moves, if that is not the one that it is for.
    #[serde(skip)]
    pub source: Option<Arc<Rig>>,
    /// Whether it is the default hero's, and gives way to any other.
    #[serde(skip)]
    pub is_borrowed: bool,
}

impl RigClip {
    /// Into how many equal parts its samples cut it.
    pub fn steps(&self) -> usize {
        self.tracks.iter().map(|(_, samples)| samples.len() - 1).fold(1, usize::max)
    }

    /// Changes, in a pose of all the joints of its rig or of its `source`, those that it moves.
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
    /// The roles of its bones, if it is a person's.
    #[serde(skip)]
    pub humanoid: Option<Humanoid>,
    /// What the clips of other files do to blend shapes.
    #[serde(skip)]
    pub shape_keys: Vec<ShapeKeys>,
    /// The joint that its file gives for each role, by the file's name for that.
    pub(crate) declared_roles: Vec<(String, usize)>,
    /// What was wrong with its clips, each with its fix.
    pub(crate) faults: Vec<String>,
}

/// A model or a file of clips that has bones.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Skeleton {
    /// Its name as a resource.
    pub model: String,
    /// With the roles that the level gives it.
    pub rig: Arc<Rig>,
}

impl Skeleton {
    /// Unless the list has the same.
    pub fn add_to(&self, list: &mut Vec<Self>) {
        if list.iter().all(|it| it.model != self.model || !it.rig.roles().eq(self.rig.roles())) {
            list.push(self.clone());
        }
    }
}

impl Rig {
    /// Each role of a humanoid, such as `left_hand`, with the name of its bone.
    pub fn roles(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.humanoid.iter().flat_map(Humanoid::roles).map(|(role, joint)| (role, &*self.joints[joint].name))
    }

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
            && self.declared_roles.iter().all(|(_, joint)| *joint < self.joints.len())
            && self.joints.iter().enumerate().all(is_valid_joint)
            && self.clips.iter().all(is_valid_clip)
    }

    pub(crate) fn new(root: JointPose) -> Self {
        Self { joints: vec![Joint::new(String::new(), None, root)], ..Self::default() }
    }

    /// Returns its index. With no `parent` it hangs from the root.
    pub(crate) fn add_joint(&mut self, name: &str, parent: Option<usize>, rest: JointPose) -> usize {
        let name = name.rsplit([':', '|']).next().unwrap_or(name).to_owned();
        let rest = if rest.is_sane() { rest } else { JointPose::IDENTITY };
        self.joints.push(Joint::new(name, parent.or(Some(0)), rest));
        self.joints.len() - 1
    }

    /// Notes which joints bend a part, and how they stood when it was bound.
    pub(crate) fn note_skin(&mut self, skin: &Skin, mesh: &Mesh) {
        for (joints, weights) in mesh.joints.iter().zip(&mesh.weights).filter(|_| skin.joints.len() > 1) {
            for (&joint, weight) in joints.iter().zip(weights.to_array()) {
                self.joints[skin.joints[usize::from(joint)]].skin_weight += weight;
            }
        }
        let mut bounds = vec![[Vec3::MAX, Vec3::MIN]; skin.joints.len()];
        for (joints, &position) in mesh.joints.iter().zip(&mesh.positions) {
            let [low, high] = &mut bounds[usize::from(joints[0])];
            (*low, *high) = (low.min(position), high.max(position));
        }
        let binds = skin.joints.iter().zip(&skin.inverse_binds).zip(bounds).take(Skin::MOST_JOINTS);
        for ((&joint, bind), [low, high]) in binds {
            let cube =
                || Affine3A::from_scale_rotation_translation((high - low) / 2.0, Quat::IDENTITY, low.midpoint(high));
            self.joints[joint].skin_boxes.extend((low.x <= high.x).then(|| *bind * cube()));
            let parent = skin.joints.iter().position(|&other| Some(other) == self.joints[joint].parent);
            let unscaled = Affine3A::from_scale(self.joints[joint].rest.scale.recip());
            let local = parent.map(|parent| skin.inverse_binds[parent] * bind.inverse() * unscaled);
            self.joints[joint].bound_turn = local.filter(Affine3A::is_finite).map(rotation_of);
        }
    }

    /// Samples the joints that are `animated`. A clip in which nothing leaves its rest is left out, unless it `has_shapes`.
    pub(crate) fn add_clip(
        &mut self,
        (name, seconds): (&str, f32),
        animated: &[usize],
        has_shapes: bool,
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
            let mut samples: Vec<_> =
                (0..=steps as u32).map(|step| pose_at(joint, seconds * step as f32 / steps)).collect();
            let mut last = samples.iter().copied().find(|pose| pose.is_sane()).unwrap_or(self.joints[joint].rest);
            if !samples.iter().all(|pose| pose.is_sane()) && self.faults.len() < MOST_FAULTS {
                let [bone, clip] = [&*self.joints[joint].name, name].map(excerpt);
                let fault =
                    format!("a key of the bone `{bone}` in the clip `{clip}` is not a number, so it is left out");
                self.faults.push(format!("{fault}; mend it and export again"));
            }
            for pose in &mut samples {
                *pose = if pose.is_sane() { *pose } else { last };
                last = *pose;
            }
            if !samples.iter().all(|pose| pose.is_near(samples[0])) {
                tracks.push((joint, samples.into()));
            } else if !samples[0].is_near(self.joints[joint].rest) {
                tracks.push((joint, samples[..1].into()));
            }
        }
        if has_shapes || !tracks.is_empty() {
            self.clips.push(RigClip { name: name.to_owned(), seconds, tracks, source: None, is_borrowed: false });
        }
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
        let named = self.clips.iter().enumerate().filter(|(_, clip)| fold(&clip.name) == fold(name));
        Some(named.min_by_key(|(_, clip)| clip.is_borrowed)?.0)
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

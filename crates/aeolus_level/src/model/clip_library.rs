//! Gives a skeleton the clips of another.

use super::{JointPose, Rig, RigClip, ShapeKeys, words_of};
use std::sync::Arc;

impl Rig {
    /// Adds the clips of another file. Its only one is given `only_name`.
    /// Returns the names of the bones that those move and that have no match here.
    pub(crate) fn add_clips_of<'a>(&mut self, other: &'a Arc<Self>, only_name: &str) -> Vec<&'a str> {
        let name_of = |own: &str| if other.clips.len() == 1 { only_name } else { own }.to_owned();
        let renamed = |keys: &ShapeKeys| {
            let mut keys = keys.clone();
            keys.clip = name_of(&keys.clip);
            keys
        };
        self.shape_keys.extend(other.shape_keys.iter().map(renamed));
        if self.needs_retargeting_from(other) {
            let named = |clip: &RigClip| RigClip { name: name_of(&clip.name), ..clip.made_for(other) };
            self.clips.extend(other.clips.iter().map(named));
            return Vec::new();
        }
        let own: Vec<Option<usize>> = other.joints.iter().map(|joint| self.joint(&joint.name)).collect();
        for clip in &other.clips {
            let tracks = self.copied_tracks(other, clip, &own);
            if !tracks.is_empty() || clip.tracks.is_empty() {
                self.clips.push(RigClip { name: name_of(&clip.name), tracks, ..clip.clone() });
            }
        }
        let is_moved =
            |joint: &usize| other.clips.iter().flat_map(|it| &it.tracks).any(|it| it.0 == *joint && it.1.len() > 1);
        // Handles, and the nodes over the skeleton, need no match.
        let is_bone = |joint: &usize| {
            let is_handle =
                words_of(&other.joints[*joint].name).iter().any(|it| matches!(&**it, "ik" | "ctrl" | "control"));
            !is_handle && (own.iter().all(Option::is_none) || other.lineage(*joint).any(|it| own[it].is_some()))
        };
        let unknown = (1..own.len()).filter(|&joint| own[joint].is_none() && !other.joints[joint].is_mesh);
        unknown.filter(is_moved).filter(is_bone).map(|joint| &*other.joints[joint].name).collect()
    }

    /// Adds those of the default hero whose names it lacks.
    pub(crate) fn borrow_clips_of(&mut self, hero: &Arc<Self>) {
        let lacking: Vec<&RigClip> = hero.clips.iter().filter(|clip| self.clip(&clip.name).is_none()).collect();
        self.clips.extend(lacking.into_iter().map(|clip| RigClip { is_borrowed: true, ..clip.made_for(hero) }));
    }

    /// One skeleton's clips are best copied bone for bone. A file of one clip often has that clip's first pose as its
    /// rest, and is then known by its names alone.
    fn needs_retargeting_from(&self, other: &Self) -> bool {
        let Some((ours, theirs)) = self.humanoid.as_ref().zip(other.humanoid.as_ref()) else { return false };
        let is_same_bone = |(role, joint): (&str, usize)| {
            let Some(twin) = self.joint(&other.joints[joint].name) else { return false };
            let (own, its) = (ours.standing[twin], theirs.standing[joint]);
            let is_alike = own.rotation.dot(its.rotation).abs() > 0.9999
                && own.translation.distance(its.translation) <= 0.02 * own.translation.length();
            ours.roles().any(|it| it == (role, twin)) && (is_alike || !theirs.is_neutral)
        };
        !theirs.roles().all(is_same_bone)
    }

    /// Turns are copied. Shifts are measured from the other's rest, and scaled by the lengths of the bones.
    fn copied_tracks(&self, other: &Self, clip: &RigClip, own: &[Option<usize>]) -> Vec<(usize, Arc<[JointPose]>)> {
        // The nodes above the bones hold the file's axes and unit, and the first bone's offset may be the hips' height.
        let is_inner = |theirs: &usize| other.joints[*theirs].parent.is_some_and(|parent| own[parent].is_some());
        let length = |rig: &Self, joint: usize| rig.joints[joint].rest.translation.length();
        let lengths = |theirs| Some(glam::Vec2::new(length(self, own[theirs]?), length(other, theirs)));
        let total: glam::Vec2 = (0..own.len()).filter(is_inner).filter_map(lengths).sum();
        let scale = if total.y > 0.0 { total.x / total.y } else { 1.0 };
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
        let is_still = |theirs: &usize| clip.tracks.iter().all(|track| track.0 != *theirs);
        let held = |theirs: usize| {
            let pose = JointPose { rotation: other.joints[theirs].rest.rotation, ..self.joints[own[theirs]?].rest };
            Some((own[theirs]?, [pose].into()))
        };
        if !tracks.is_empty() {
            tracks.extend((0..own.len()).filter(is_still).filter(is_inner).filter_map(held));
        }
        tracks
    }
}

impl RigClip {
    fn made_for(&self, rig: &Arc<Rig>) -> Self {
        Self { source: Some(rig.clone()), ..self.clone() }
    }
}

//! A rig, studied once for all the characters that share it.

use super::aiming::Grip;
use super::anatomy::Anatomy;
use super::gait::Gait;
use super::skeleton::matrix_of;
use aeolus_level::{JointPose, Motion, Object, Properties, Rig};
use glam::Vec3;
use std::collections::BTreeMap;
use std::sync::Arc;

const GAITS: [(Motion, f32); 4] =
    [(Motion::Walk, 1.5), (Motion::Run, 5.0), (Motion::Sprint, 8.0), (Motion::CrouchWalk, 2.0)];
/// A clip whose hips end further than this from where they began, as a share of its height, travels.
const TRAVELLING_SHARE: f32 = 0.1;

pub(crate) struct FigureInfo {
    pub rig: Arc<Rig>,
    pub(super) rest: Vec<JointPose>,
    pub(super) anatomy: Anatomy,
    clips: BTreeMap<Motion, usize>,
    gaits: BTreeMap<Motion, Gait>,
    /// How far each clip travels, which the game does in its place.
    drifts: Vec<Vec3>,
    pub(super) grip: Option<Grip>,
}

impl FigureInfo {
    /// What of `properties` makes one differ from another of the same rig.
    pub fn choices(properties: &Properties) -> Vec<Option<String>> {
        let names = Motion::all().map(Motion::property).chain(["weapon_bone"]);
        names.map(|name| properties.text(name).map(str::to_owned)).collect()
    }

    pub fn new(rig: &Arc<Rig>, model: &Object, properties: &Properties) -> Self {
        let rest: Vec<JointPose> = rig.joints.iter().map(|joint| joint.rest).collect();
        let anatomy = Anatomy::of(rig, &rest, model, properties.text("weapon_bone"));
        let clips: BTreeMap<_, _> = Motion::all().filter_map(|it| Some((it, rig.clip_for(it, properties)?))).collect();
        let drift = |(index, clip): (usize, &aeolus_level::RigClip)| {
            let hips_at = |time_s| {
                let mut pose = rest.clone();
                clip.apply(time_s, &mut pose);
                anatomy.hips.map_or(Vec3::ZERO, |hips| matrix_of(rig, &pose, hips).translation.into())
            };
            let drift = (hips_at(clip.seconds) - hips_at(0.0)).with_y(0.0);
            let is_played_in_place = clips.iter().any(|(&motion, &it)| it == index && motion != Motion::Death);
            if is_played_in_place && drift.length() > TRAVELLING_SHARE * anatomy.height_m { drift } else { Vec3::ZERO }
        };
        let drifts = rig.clips.iter().enumerate().map(drift).collect();
        let mut info = Self { rig: rig.clone(), rest, anatomy, clips, gaits: BTreeMap::new(), drifts, grip: None };
        let gait = |(motion, usual)| Some((motion, Gait::measure(&info, info.own_clip(motion)?, usual)));
        info.gaits = GAITS.into_iter().filter_map(gait).collect();
        info.grip = Grip::find(&info);
        info
    }

    pub(super) fn own_clip(&self, motion: Motion) -> Option<usize> {
        self.clips.get(&motion).copied()
    }

    /// Its own clip, or else the nearest that it has.
    pub(super) fn clip(&self, motion: Motion) -> Option<usize> {
        let near = motion.nearest().iter();
        let further = near.clone().flat_map(|motion| motion.nearest());
        [motion].iter().chain(near).chain(further).find_map(|&motion| self.own_clip(motion))
    }

    /// The gait whose rate needs the least change for this speed. `current` is kept until another is clearly better.
    pub(super) fn gait(&self, speed_m_per_s: f32, is_crouched: bool, current: Option<Gait>) -> Option<Gait> {
        let strain = |gait: &&Gait| {
            (gait.speed_m_per_s / speed_m_per_s).ln().abs() - if Some(**gait) == current { 0.1 } else { 0.0 }
        };
        let upright = self.gaits.iter().filter(|it| *it.0 != Motion::CrouchWalk).map(|it| it.1);
        let crouched = self.gaits.get(&Motion::CrouchWalk).filter(|_| is_crouched);
        crouched.or_else(|| upright.min_by(|a, b| strain(a).total_cmp(&strain(b)))).copied()
    }

    /// Replaces `pose`.
    pub(super) fn sample(&self, clip: usize, time_s: f32, pose: &mut Vec<JointPose>) {
        pose.clone_from(&self.rest);
        let (drift, clip) = (self.drifts[clip], &self.rig.clips[clip]);
        clip.apply(time_s, pose);
        if drift != Vec3::ZERO {
            pose[0].translation -= drift * (time_s / clip.seconds).clamp(0.0, 1.0);
        }
    }

    /// Whether it has anything to show a character with.
    pub fn has_clips(&self) -> bool {
        !self.rig.clips.is_empty()
    }
}

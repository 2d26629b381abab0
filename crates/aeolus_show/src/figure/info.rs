//! A rig, studied once for all the characters that share it and its settings.

use super::aiming::Grip;
use super::anatomy::Anatomy;
use super::build::Build;
use super::clips::Repertoire;
use super::gait::{GAITS, Gait};
use super::ragdoll::RagdollPlan;
use super::skeleton::Skeleton;
use aeolus_core::wrap_angle;
use aeolus_level::{JointPose, Kind, Motion, Object, Rig};
use glam::Vec3;
use std::collections::BTreeMap;
use std::f32::consts::PI;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// A motion whose hips end further than this from where they began, as a share of its height, travels.
const TRAVELLING_SHARE: f32 = 0.1;
/// Any clip of a humanoid's whose hips stray this many legs is kept within the second.
const STRAYING_LEGS: [f32; 2] = [0.7, 0.3];
/// What counts against a gait beside the radians by which the legs must turn: its rate, by the logarithm, and playing it backward.
const RATE_COST: f32 = 0.35;
const REVERSE_COST: f32 = 0.9;
const CHANGE_COST: f32 = 0.04;

/// How a clip is kept with its capsule, which the game moves in its place.
#[derive(Clone, Copy)]
enum Travel {
    Kept,
    /// This much is taken out evenly.
    Steady(Vec3),
    Leashed,
}

pub(crate) struct FigureInfo {
    pub repertoire: Arc<Repertoire>,
    pub(super) anatomy: Anatomy,
    clips: BTreeMap<Motion, usize>,
    gaits: Vec<Gait>,
    is_character: bool,
    travels: Vec<OnceLock<Travel>>,
    /// Of each clip that has shown an attack, the shares between which it strikes.
    pub(super) blows: Vec<OnceLock<Range<f32>>>,
    pub(super) grip: Option<Grip>,
    /// It is made when the first of them dies.
    pub ragdoll: OnceLock<RagdollPlan>,
}

impl FigureInfo {
    /// What of `user` makes one differ from another of the same rig.
    pub fn choices(user: &Object) -> Vec<Option<String>> {
        let names = Motion::all().map(Motion::property).chain(["weapon_bone"]);
        let kind = (user.kind == Kind::Character).then(String::new);
        names.map(|name| user.properties.text(name).map(str::to_owned)).chain([kind]).collect()
    }

    pub fn new(repertoire: Arc<Repertoire>, model: &Object, user: &Object) -> Self {
        let (rig, properties) = (&repertoire.rig, &user.properties);
        let mut info = Self {
            anatomy: Anatomy::of(&repertoire, model, properties.text("weapon_bone")),
            clips: Motion::all().filter_map(|it| Some((it, rig.clip_for(it, properties)?))).collect(),
            gaits: Vec::new(),
            is_character: user.kind == Kind::Character,
            travels: rig.clips.iter().map(|_| OnceLock::new()).collect(),
            blows: rig.clips.iter().map(|_| OnceLock::new()).collect(),
            grip: None,
            ragdoll: OnceLock::new(),
            repertoire,
        };
        // The hero's tilts would not go with another's aim.
        let is_borrowed = |clip: usize| info.repertoire.rig.clips[clip].is_borrowed;
        if info.clips.get(&Motion::Aim).is_some_and(|&clip| !is_borrowed(clip)) {
            info.clips
                .retain(|motion, &mut clip| !matches!(motion, Motion::AimUp | Motion::AimDown) || !is_borrowed(clip));
        }
        let gait = |usual: (Motion, f32, f32)| Some(Gait::measure(&info, info.own_clip(usual.0)?, usual));
        info.gaits = GAITS.into_iter().filter_map(gait).collect();
        info.grip = Grip::find(&info);
        info
    }

    pub fn rig(&self) -> &Arc<Rig> {
        &self.repertoire.rig
    }

    /// At its model's scale.
    pub fn height_m(&self) -> f32 {
        self.anatomy.height_m
    }

    pub fn skeleton(&self) -> &Skeleton {
        &self.repertoire.skeleton
    }

    pub fn build(&self) -> Option<&Build> {
        self.repertoire.build.as_ref()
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

    /// The gait that needs the least change for this pace, and whether it is played backward. `current` is kept until
    /// another is clearly better.
    pub(super) fn gait(&self, pace: Vec3, is_crouched: bool, current: Option<(usize, bool)>) -> Option<(usize, bool)> {
        let (speed_m_per_s, heading_radians) = (pace.length(), pace.x.atan2(pace.z));
        let crouches = is_crouched && self.gaits.iter().any(|gait| gait.motion == Motion::CrouchWalk);
        let is_ahead = heading_radians.abs() < 0.1;
        let mut best = (f32::MAX, None);
        for (index, gait) in self.gaits.iter().enumerate().filter(|it| (it.1.motion == Motion::CrouchWalk) == crouches)
        {
            let rate = RATE_COST * (gait.speed_m_per_s / speed_m_per_s).ln().abs();
            for is_reversed in [false, true].into_iter().filter(|&it| !it || (gait.heading_radians == 0.0 && !is_ahead))
            {
                let turn = wrap_angle(heading_radians - gait.heading_radians + f32::from(is_reversed) * PI).abs();
                let is_kept = current == Some((index, is_reversed));
                let is_same_way = current
                    .is_some_and(|it| it.1 == is_reversed && self.gaits[it.0].heading_radians == gait.heading_radians);
                let cost = turn + rate + REVERSE_COST * f32::from(is_reversed)
                    - CHANGE_COST * (f32::from(is_kept) + 4.0 * f32::from(is_same_way));
                best = if cost < best.0 { (cost, Some((index, is_reversed))) } else { best };
            }
        }
        best.1
    }

    pub(super) fn gait_of(&self, index: usize) -> &Gait {
        &self.gaits[index]
    }

    /// Replaces `pose`.
    pub(super) fn sample(&self, clip: usize, time_s: f32, pose: &mut Vec<JointPose>) {
        self.repertoire.sample(clip, time_s, pose);
        match *self.travels[clip].get_or_init(|| self.travel_of(clip)) {
            Travel::Kept => {}
            Travel::Steady(travel) => {
                pose[0].translation -= travel * (time_s / self.rig().clips[clip].seconds).clamp(0.0, 1.0)
            }
            Travel::Leashed => {
                let (strayed, leash) =
                    (self.hips_in(pose).with_y(0.0), STRAYING_LEGS[1] * self.build().map_or(1.0, |it| it.leg_length));
                pose[0].translation -= strayed * (1.0 - leash / (leash + strayed.length()));
            }
        }
    }

    fn hips_in(&self, pose: &[JointPose]) -> Vec3 {
        self.anatomy.hips.map_or(Vec3::ZERO, |hips| self.skeleton().matrix_of(pose, hips).translation.into())
    }

    fn travel_of(&self, clip: usize) -> Travel {
        const SAMPLES: u8 = 16;
        let mut pose = Vec::new();
        let mut hips_at = |step: u8| {
            self.repertoire.sample(
                clip,
                self.rig().clips[clip].seconds * f32::from(step) / f32::from(SAMPLES),
                &mut pose,
            );
            self.hips_in(&pose)
        };
        let path: Vec<Vec3> = (0..=SAMPLES).map(&mut hips_at).collect();
        let motion = self.clips.iter().find(|&(_, &it)| it == clip).map(|(&motion, _)| motion);
        let whole = path[usize::from(SAMPLES)] - path[0];
        let rises = matches!(motion, Some(Motion::Mantle | Motion::Ladder)) && whole.y > 0.0;
        let whole = if rises { whole } else { whole.with_y(0.0) };
        let is_steady =
            motion.is_some_and(|it| it != Motion::Death) && whole.length() > TRAVELLING_SHARE * self.anatomy.height_m;
        let steady = if is_steady { whole } else { Vec3::ZERO };
        let furthest = (0..=SAMPLES)
            .zip(&path)
            .map(|(step, hips)| (hips - steady * f32::from(step) / f32::from(SAMPLES)).with_y(0.0).length())
            .fold(0.0, f32::max);
        let is_held = self.is_character && motion != Some(Motion::Death);
        match self.build().filter(|build| is_held && furthest > STRAYING_LEGS[0] * build.leg_length) {
            Some(_) => Travel::Leashed,
            None if is_steady => Travel::Steady(whole),
            None => Travel::Kept,
        }
    }

    /// Whether it has anything to show a character with.
    pub fn has_clips(&self) -> bool {
        !self.rig().clips.is_empty()
    }
}

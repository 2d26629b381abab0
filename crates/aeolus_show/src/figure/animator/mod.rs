//! One figure's clips, from frame to frame.

mod blending;
mod choice;

use super::feet::Legwork;
use super::hands::{smooth, toward};
use super::{FigureInfo, Stroke};
use crate::shapes::Playing;
use aeolus_core::wrap_angle;
use aeolus_level::{JointPose, Motion};
use aeolus_sim::{CoverHeight, Cue, Posture};
use glam::Vec3;
use std::f32::consts::PI;
use std::sync::Arc;

const FADE_S: f32 = 0.16;
/// A blow has no time for the usual fade.
const STROKE_FADE_S: f32 = 0.06;
const RAISE_S: f32 = 0.1;
const SWIVEL_S: f32 = 0.07;
const MOST_LAYERS: usize = 4;
/// A shorter time in the air is a step down.
const SHORTEST_FALL_S: f32 = 0.12;
const JUMP_S: f32 = 0.4;
/// Past this the feet turn too.
const MOST_TWIST_RADIANS: f32 = 0.9;
/// A walk starts this far into a stride, where its feet are side by side as they were when it stood.
const PASSING_STRIDES: f64 = 0.25;
/// A humanoid leans into a change of pace, by this for each metre a second that its body lags.
const LEAN_RADIANS: f32 = 0.06;
const MOST_LEAN_RADIANS: f32 = 0.22;
const LEAN_S: f32 = 0.06;

/// What a character is doing, in its own axes and at its model's scale.
#[derive(Clone, Copy, Default)]
pub(crate) struct Activity {
    pub pace: Vec3,
    /// By how much that has just changed, in m/s.
    pub surge: Vec3,
    pub is_airborne: bool,
    pub is_crouched: bool,
    pub is_dead: bool,
    pub cover: Option<(Posture, CoverHeight)>,
    pub aim: Option<Vec3>,
    pub stroke: Option<Stroke>,
    /// A climb or a swim, with the share of its clip that shows unless that loops.
    pub traversal: Option<(Motion, Option<f32>)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Play {
    Rest,
    /// Which of the figure's.
    Gait(usize),
    /// The clip, its speed, and whether it loops.
    Clip(usize, f32, bool),
    /// The clip and the serial of a fighter's or a climber's move, which keeps its own time.
    Stroke(usize, u32),
}

#[derive(Clone, Copy)]
struct Layer {
    play: Play,
    age_s: f32,
    /// Where a stroke was last.
    time_s: f32,
}

impl Layer {
    fn new(play: Play, age_s: f32) -> Self {
        Self { play, age_s, time_s: 0.0 }
    }

    /// How far it has faded in.
    fn share(&self) -> f32 {
        (self.age_s / if matches!(self.play, Play::Stroke(..)) { STROKE_FADE_S } else { FADE_S }).min(1.0)
    }
}

/// The `since` times run from the last such event.
pub(crate) struct Animator {
    pub info: Arc<FigureInfo>,
    /// Oldest first. Each fades in over those before it.
    layers: Vec<Layer>,
    cued: Option<Layer>,
    /// How much of a cued clip shows over a walk.
    cued_share: f32,
    /// The last block, and how much of it shows over the upper body.
    block: Option<Stroke>,
    block_share: f32,
    strides: f64,
    is_backward: bool,
    legs_radians: f32,
    /// How much of that the torso shares, as in a roll.
    whole_share: f32,
    aim: Vec3,
    aim_share: f32,
    airborne_s: f32,
    lean: Vec3,
    activity: Activity,
    pub since_jump_s: f32,
    pub since_landing_s: f32,
    pub since_hit_s: f32,
    pub since_shot_s: f32,
    /// The last one, and room for another.
    poses: [Vec<JointPose>; 2],
}

impl Animator {
    pub fn new(info: Arc<FigureInfo>) -> Self {
        Self {
            poses: Default::default(),
            info,
            layers: Vec::new(),
            cued: None,
            cued_share: 0.0,
            block: None,
            block_share: 0.0,
            strides: 0.0,
            is_backward: false,
            legs_radians: 0.0,
            whole_share: 0.0,
            aim: Vec3::Z,
            aim_share: 0.0,
            airborne_s: 0.0,
            lean: Vec3::ZERO,
            activity: Activity::default(),
            since_jump_s: f32::MAX,
            since_landing_s: f32::MAX,
            since_hit_s: f32::MAX,
            since_shot_s: f32::MAX,
        }
    }

    /// Plays a clip in place of what the figure would do, or with `None` stops it. One that it lacks changes nothing.
    pub fn cue(&mut self, cue: Option<&Cue>, usual: Option<&str>) {
        let rig = self.info.rig();
        let clip = |cue: &Cue| match cue.clip.as_deref().or(usual) {
            Some(name) => rig.clip(name),
            None => self.info.own_clip(Motion::Idle).or((!rig.clips.is_empty()).then_some(0)),
        };
        let play = cue.and_then(|cue| Some(Play::Clip(clip(cue)?, cue.speed, cue.loops)));
        if cue.is_some() && play.is_none() {
            return;
        }
        // Asking for a loop again, as on every tick, does not start it again.
        if !matches!(play, Some(Play::Clip(.., true))) || play != self.cued.map(|it| it.play) {
            self.cued = play.map(|play| Layer::new(play, 0.0));
            self.layers.extend(self.cued.filter(|it| self.layers.last().is_some_and(|last| last.play == it.play)));
        }
    }

    pub fn can_die(&self) -> bool {
        self.info.own_clip(Motion::Death).is_some()
    }

    pub fn is_cued(&self) -> bool {
        self.cued.is_some()
    }

    /// Whether it has begun to die by its clips.
    pub fn is_dying(&self) -> bool {
        self.activity.is_dead
    }

    pub(super) fn is_free_to_look(&self) -> bool {
        self.aim_share == 0.0
            && !self.activity.is_dead
            && self.activity.stroke.is_none()
            && self.activity.traversal.is_none()
    }

    /// The hero also holds his weapon so when he crouches or hides.
    pub(super) fn uses_both_hands(&self) -> bool {
        let holds = |clip: usize| {
            let is_its = |motion| self.info.own_clip(motion) == Some(clip);
            self.info.rig().clips[clip].is_borrowed
                && [Motion::Crouch, Motion::CoverLow, Motion::CoverHigh].into_iter().any(is_its)
        };
        self.aim_share > 0.4
            || matches!(self.layers.last().map(|it| it.play), Some(Play::Clip(clip, ..)) if holds(clip))
    }

    pub(super) fn legwork(&self) -> Legwork {
        let is_gait = |layer: &Layer| matches!(layer.play, Play::Gait(_));
        let is_vaulting = matches!(self.activity.cover, Some((Posture::Vaulting, _)));
        let is_aloft = self.activity.is_airborne && (self.airborne_s > SHORTEST_FALL_S || self.since_jump_s < JUMP_S);
        match self.layers.last().map(|layer| layer.play) {
            _ if is_aloft || is_vaulting || self.activity.traversal.is_some() => Legwork::Airborne,
            Some(Play::Gait(gait)) => Legwork::Walking(
                self.layers.iter().all(is_gait).then(|| self.info.gait_of(gait).contacts_at(self.strides)),
            ),
            Some(Play::Stroke(..)) if self.activity.stroke.is_some_and(|it| !it.is_block) => Legwork::Free,
            play if self.activity.is_dead || play == self.cued.map(|cued| cued.play) => Legwork::Free,
            _ => Legwork::Standing,
        }
    }

    /// The name of the clip that the whole body is fading to.
    pub fn clip_name(&self) -> Option<&str> {
        Some(&self.info.rig().clips[self.time_of(*self.layers.last()?)?.0].name)
    }

    /// The clips that show, each over those before it.
    pub fn playing(&self) -> impl Iterator<Item = Playing<'_>> {
        let share = |(index, layer): (usize, &Layer)| (*layer, if index == 0 { 1.0 } else { layer.share() }, true);
        let all = self.layers.iter().enumerate().map(share).chain(self.cued.map(|cued| (cued, self.cued_share, false)));
        all.filter_map(|(layer, share, is_whole)| {
            let (clip, time_s) = self.time_of(layer)?;
            Some(Playing { clip: &self.info.rig().clips[clip].name, time_s, share: smooth(share), is_whole })
        })
    }

    /// `None` is for what is no character, which keeps its last pose unless it is cued. Returns whether a foot came down.
    pub fn advance(&mut self, activity: Option<&Activity>, dt_s: f32) -> bool {
        for since_s in
            [&mut self.since_jump_s, &mut self.since_landing_s, &mut self.since_hit_s, &mut self.since_shot_s]
        {
            *since_s += dt_s;
        }
        if activity.is_none() && self.cued.is_none() {
            return false;
        }
        self.layers.iter_mut().chain(&mut self.cued).for_each(|layer| layer.age_s += dt_s);
        let clips = &self.info.rig().clips;
        let has_ended = |it: &mut Layer| matches!(it.play, Play::Clip(clip, speed, false) if it.age_s * speed.abs() > clips[clip].seconds);
        self.cued.take_if(|it| activity.is_some_and(|activity| activity.is_dead || has_ended(it)));

        let mut activity = activity.copied().unwrap_or_default();
        if let Some((motion, share)) = activity.traversal {
            let stroke = |(clip, share): (usize, f32)| {
                let time_s = share * clips[clip].seconds;
                Stroke { clip, serial: u32::MAX, time_s, heading_radians: 0.0, is_block: false }
            };
            (activity.stroke, activity.aim) = (self.info.clip(motion).zip(share).map(stroke), None);
        }
        self.airborne_s = if activity.is_airborne { self.airborne_s + dt_s } else { 0.0 };
        let (play, is_backward) = self.choose(&activity);
        (self.activity, self.is_backward) = (activity, is_backward);
        if self.layers.last().is_none_or(|last| last.play != play) {
            if !self.layers.iter().any(|layer| matches!(layer.play, Play::Gait(_))) {
                self.strides = PASSING_STRIDES + (2.0 * self.strides).floor().rem_euclid(2.0) / 2.0;
            }
            let age_s = self.cued.filter(|cued| cued.play == play).map_or(dt_s, |cued| cued.age_s);
            self.layers.push(Layer::new(play, age_s));
        }
        if let Some((layer, stroke)) = self.layers.last_mut().zip(activity.stroke) {
            layer.time_s = stroke.time_s;
        }
        let block = activity.stroke.filter(|it| it.is_block);
        self.block = block.or(self.block);
        self.block_share =
            toward(self.block_share, block.is_some(), dt_s, if block.is_some() { STROKE_FADE_S } else { RAISE_S });
        let covered = self.layers.iter().rposition(|layer| layer.share() == 1.0).unwrap_or(0);
        self.layers.drain(..covered.max(self.layers.len().saturating_sub(MOST_LAYERS)));
        let has_stepped = self.stride(play, &activity, dt_s);

        let aim = activity.aim.filter(|_| {
            !activity.is_dead && activity.stroke.is_none() && !matches!(activity.cover, Some((Posture::Vaulting, _)))
        });
        self.aim = aim.unwrap_or(self.aim);
        self.aim_share =
            toward(self.aim_share, aim.is_some(), dt_s, if aim.is_some() { RAISE_S } else { 2.0 * RAISE_S });
        self.cued_share = toward(self.cued_share, self.cued.is_some_and(|cued| cued.play != play), dt_s, FADE_S);
        let leans = self.info.build().is_some()
            && !activity.is_airborne
            && activity.cover.is_none()
            && activity.traversal.is_none()
            && activity.stroke.is_none();
        let lean = Vec3::Y.cross(activity.surge * LEAN_RADIANS * f32::from(leans)).clamp_length_max(MOST_LEAN_RADIANS);
        self.lean = self.lean.lerp(lean, dt_s / (LEAN_S + dt_s));
        has_stepped
    }

    /// Turns the legs the way that they go, which may be backward, and moves them on.
    fn stride(&mut self, play: Play, activity: &Activity, dt_s: f32) -> bool {
        let (before, heading) = (self.strides, activity.pace.x.atan2(activity.pace.z));
        let wanted = if let Play::Gait(gait) = play {
            let gait = self.info.gait_of(gait);
            self.strides +=
                f64::from(activity.pace.length() * dt_s / gait.stride_m) * if self.is_backward { -1.0 } else { 1.0 };
            wrap_angle(heading - gait.heading_radians + if self.is_backward { PI } else { 0.0 })
        } else if let Some(stroke) = activity.stroke {
            stroke.heading_radians
        } else {
            let bearing = activity.aim.filter(|_| !activity.is_dead).map_or(0.0, |aim| aim.x.atan2(aim.z));
            bearing - bearing.clamp(-MOST_TWIST_RADIANS, MOST_TWIST_RADIANS)
        };
        self.legs_radians =
            wrap_angle(self.legs_radians + wrap_angle(wanted - self.legs_radians) * (1.0 - (-dt_s / SWIVEL_S).exp()));
        self.whole_share = toward(self.whole_share, matches!(play, Play::Stroke(..)), dt_s, STROKE_FADE_S);
        !activity.is_airborne && (2.0 * before).floor() != (2.0 * self.strides).floor()
    }

    /// Its clip, and the time in that.
    fn time_of(&self, layer: Layer) -> Option<(usize, f32)> {
        let clips = &self.info.rig().clips;
        match layer.play {
            Play::Rest => None,
            Play::Stroke(clip, _) => Some((clip, layer.time_s)),
            Play::Gait(gait) => {
                let gait = self.info.gait_of(gait);
                Some((gait.clip, gait.share_at(self.strides) * clips[gait.clip].seconds))
            }
            Play::Clip(clip, speed, loops) => {
                let time_s = layer.age_s * speed + if speed < 0.0 { clips[clip].seconds } else { 0.0 };
                Some((clip, if loops { time_s.rem_euclid(clips[clip].seconds.max(1e-3)) } else { time_s }))
            }
        }
    }
}

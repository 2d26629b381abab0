//! One figure's clips, from frame to frame.

use super::gait::Gait;
use super::{FigureInfo, skeleton};
use aeolus_core::wrap_angle;
use aeolus_level::{JointPose, Motion};
use aeolus_sim::{CoverHeight, Cue, Posture};
use glam::{Affine3A, Quat, Vec3};
use std::f32::consts::{FRAC_PI_2, PI};
use std::sync::Arc;

const FADE_S: f32 = 0.16;
const RAISE_S: f32 = 0.1;
const SWIVEL_S: f32 = 0.07;
const MOST_LAYERS: usize = 4;
const SLOWEST_WALK_M_PER_S: f32 = 0.15;
/// A shorter time in the air is a step down.
const SHORTEST_FALL_S: f32 = 0.12;
const JUMP_S: f32 = 0.4;
const LONGEST_LANDING_S: f32 = 0.7;
const VAULT_S: f32 = 0.55;
const FLINCH_S: f32 = 0.3;
const RECOIL_RADIANS: f32 = 0.07;
const RECOIL_S: f32 = 0.07;
/// Past this the feet turn too.
const MOST_TWIST_RADIANS: f32 = 0.9;

/// What a character is doing, in its own axes and at its model's scale.
#[derive(Clone, Copy, Default)]
pub(crate) struct Activity {
    pub pace: Vec3,
    pub is_airborne: bool,
    pub is_crouched: bool,
    pub is_dead: bool,
    pub cover: Option<(Posture, CoverHeight)>,
    pub aim: Option<Vec3>,
}

#[derive(Clone, Copy, PartialEq)]
enum Play {
    Rest,
    Gait(Gait),
    /// The clip, its speed, and whether it loops.
    Clip(usize, f32, bool),
}

#[derive(Clone, Copy)]
struct Layer {
    play: Play,
    age_s: f32,
}

/// The `since` times run from the last such event.
pub(crate) struct Animator {
    pub info: Arc<FigureInfo>,
    /// Oldest first. Each fades in over those before it.
    layers: Vec<Layer>,
    cued: Option<Layer>,
    /// How much of a cued clip shows over a walk.
    cued_share: f32,
    strides: f64,
    is_backward: bool,
    legs_radians: f32,
    aim: Vec3,
    aim_share: f32,
    airborne_s: f32,
    pub since_jump_s: f32,
    pub since_landing_s: f32,
    pub since_hit_s: f32,
    pub since_shot_s: f32,
    pose: Vec<JointPose>,
}

impl Animator {
    pub fn new(info: Arc<FigureInfo>) -> Self {
        Self {
            pose: info.rest.clone(),
            info,
            layers: Vec::new(),
            cued: None,
            cued_share: 0.0,
            strides: 0.0,
            is_backward: false,
            legs_radians: 0.0,
            aim: Vec3::Z,
            aim_share: 0.0,
            airborne_s: 0.0,
            since_jump_s: f32::MAX,
            since_landing_s: f32::MAX,
            since_hit_s: f32::MAX,
            since_shot_s: f32::MAX,
        }
    }

    /// Plays a clip in place of what the figure would do, or with `None` stops it. One that it lacks changes nothing.
    pub fn cue(&mut self, cue: Option<&Cue>, usual: Option<&str>) {
        let rig = &self.info.rig;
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
            self.cued = play.map(|play| Layer { play, age_s: 0.0 });
            self.layers.extend(self.cued.filter(|it| self.layers.last().is_some_and(|last| last.play == it.play)));
        }
    }

    pub fn can_die(&self) -> bool {
        self.info.own_clip(Motion::Death).is_some()
    }

    /// The name of the clip that the whole body is fading to.
    pub fn clip_name(&self) -> Option<&str> {
        let (Play::Gait(Gait { clip, .. }) | Play::Clip(clip, ..)) = self.layers.last()?.play else { return None };
        Some(&self.info.rig.clips[clip].name)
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
        let clips = &self.info.rig.clips;
        let has_ended = |it: &mut Layer| matches!(it.play, Play::Clip(clip, speed, false) if it.age_s * speed.abs() > clips[clip].seconds);
        self.cued.take_if(|it| activity.is_some_and(|activity| activity.is_dead || has_ended(it)));

        let activity = activity.copied().unwrap_or_default();
        self.airborne_s = if activity.is_airborne { self.airborne_s + dt_s } else { 0.0 };
        let play = self.choose(&activity);
        if self.layers.last().is_none_or(|last| last.play != play) {
            let age_s = self.cued.filter(|cued| cued.play == play).map_or(dt_s, |cued| cued.age_s);
            self.layers.push(Layer { play, age_s });
        }
        let covered = self.layers.iter().rposition(|layer| layer.age_s >= FADE_S).unwrap_or(0);
        self.layers.drain(..covered.max(self.layers.len().saturating_sub(MOST_LAYERS)));
        let has_stepped = self.stride(play, &activity, dt_s);

        let aim = activity.aim.filter(|_| !activity.is_dead && !matches!(activity.cover, Some((Posture::Vaulting, _))));
        self.aim = aim.unwrap_or(self.aim);
        let toward = |share: f32, is_on: bool, time_s: f32| {
            share + (f32::from(is_on) - share).clamp(-dt_s / time_s, dt_s / time_s)
        };
        self.aim_share = toward(self.aim_share, aim.is_some(), if aim.is_some() { RAISE_S } else { 2.0 * RAISE_S });
        self.cued_share = toward(self.cued_share, self.cued.is_some_and(|cued| cued.play != play), FADE_S);
        self.compose(activity.is_dead);
        has_stepped
    }

    fn choose(&self, activity: &Activity) -> Play {
        let info = &self.info;
        let clip = |motion, loops| info.clip(motion).map(|clip| Play::Clip(clip, 1.0, loops));
        let current = self.layers.last().map(|layer| layer.play);
        let (speed_m_per_s, posture) = (activity.pace.length(), activity.cover.map(|cover| cover.0));
        let chosen = if activity.is_dead {
            clip(Motion::Death, false)
        } else if posture == Some(Posture::Vaulting) {
            let speed =
                |clip: usize| info.own_clip(Motion::Vault).map_or(1.0, |_| info.rig.clips[clip].seconds / VAULT_S);
            info.clip(Motion::Vault).map(|clip| Play::Clip(clip, speed(clip), false))
        } else if activity.is_airborne && self.since_jump_s < JUMP_S {
            clip(Motion::Jump, info.own_clip(Motion::Jump).is_none())
        } else if self.airborne_s > SHORTEST_FALL_S {
            clip(Motion::Fall, info.own_clip(Motion::Fall).is_some())
        } else if speed_m_per_s > SLOWEST_WALK_M_PER_S {
            let current = if let Some(Play::Gait(gait)) = current { Some(gait) } else { None };
            info.gait(speed_m_per_s, activity.is_crouched, current).map(Play::Gait)
        } else {
            None
        };
        let is_landing = |&clip: &usize| self.since_landing_s < info.rig.clips[clip].seconds.min(LONGEST_LANDING_S);
        let standing = || match activity.cover {
            Some((Posture::Hidden, _)) if activity.is_crouched => clip(Motion::CoverLow, true),
            Some((Posture::Hidden, _)) => clip(Motion::CoverHigh, true),
            _ if activity.is_crouched => clip(Motion::Crouch, true),
            _ => info.own_clip(Motion::Land).filter(is_landing).map(|clip| Play::Clip(clip, 1.0, false)),
        };
        // A model with only a walk stands in that walk's first pose, and not with its arms out.
        let still =
            || info.clip(Motion::Walk).or(info.has_clips().then_some(0)).map(|clip| Play::Clip(clip, 0.0, true));
        let idle = || clip(Motion::Idle, true).or_else(still);
        chosen.or(self.cued.map(|cued| cued.play)).or_else(standing).or_else(idle).unwrap_or(Play::Rest)
    }

    /// Turns the legs the way that they go, which may be backward, and moves them on.
    fn stride(&mut self, play: Play, activity: &Activity, dt_s: f32) -> bool {
        let (before, heading) = (self.strides, activity.pace.x.atan2(activity.pace.z));
        let wanted = if let Play::Gait(gait) = play {
            self.is_backward = heading.abs() > FRAC_PI_2 + if self.is_backward { 0.1 } else { 0.3 };
            self.strides +=
                f64::from(activity.pace.length() * dt_s / gait.stride_m) * if self.is_backward { -1.0 } else { 1.0 };
            wrap_angle(heading + if self.is_backward { PI } else { 0.0 })
        } else {
            let bearing = activity.aim.filter(|_| !activity.is_dead).map_or(0.0, |aim| aim.x.atan2(aim.z));
            bearing - bearing.clamp(-MOST_TWIST_RADIANS, MOST_TWIST_RADIANS)
        };
        self.legs_radians =
            wrap_angle(self.legs_radians + wrap_angle(wanted - self.legs_radians) * (1.0 - (-dt_s / SWIVEL_S).exp()));
        !activity.is_airborne && (2.0 * before).floor() != (2.0 * self.strides).floor()
    }

    fn sample(&self, layer: Layer, pose: &mut Vec<JointPose>) {
        let clips = &self.info.rig.clips;
        match layer.play {
            Play::Rest => pose.clone_from(&self.info.rest),
            Play::Gait(gait) => {
                self.info.sample(gait.clip, gait.share_at(self.strides) * clips[gait.clip].seconds, pose)
            }
            Play::Clip(clip, speed, loops) => {
                let time_s = layer.age_s * speed + if speed < 0.0 { clips[clip].seconds } else { 0.0 };
                self.info.sample(
                    clip,
                    if loops { time_s.rem_euclid(clips[clip].seconds.max(1e-3)) } else { time_s },
                    pose,
                );
            }
        }
    }

    fn compose(&mut self, is_dead: bool) {
        let (info, mut pose, mut other) = (&*self.info, std::mem::take(&mut self.pose), Vec::new());
        let smooth = |share: f32| share * share * (3.0 - 2.0 * share);
        self.sample(self.layers[0], &mut pose);
        for &layer in &self.layers[1..] {
            self.sample(layer, &mut other);
            let share = smooth((layer.age_s / FADE_S).min(1.0));
            pose.iter_mut().zip(&other).for_each(|(own, other)| *own = own.lerp(*other, share));
        }
        if let Some(cued) = self.cued.filter(|_| self.cued_share > 0.0) {
            self.sample(cued, &mut other);
            info.lay_over(&mut pose, &mut other, smooth(self.cued_share));
        }
        if let Some(clip) = info.own_clip(Motion::Hit).filter(|_| self.since_hit_s < FLINCH_S && !is_dead) {
            let passed = self.since_hit_s / FLINCH_S;
            info.sample(clip, passed * info.rig.clips[clip].seconds, &mut other);
            info.lay_over(&mut pose, &mut other, 0.7 * (passed * PI).sin());
        }
        let (share, bearing) = (smooth(self.aim_share), self.aim.x.atan2(self.aim.z));
        let pitch = self.aim.y.clamp(-1.0, 1.0).asin() + RECOIL_RADIANS * (-self.since_shot_s / RECOIL_S).exp();
        if share > 0.0 {
            info.raise(&mut pose, pitch, share);
        }
        info.twist(&mut pose, self.legs_radians, bearing * share);
        if share > 0.0 {
            info.point(&mut pose, Quat::from_rotation_y(bearing) * Quat::from_rotation_x(-pitch) * Vec3::Z, share);
        }
        self.pose = pose;
    }

    /// Fills in each joint's matrix and returns the weapon's, in the rig's space.
    pub fn resolve(&self, matrices: &mut Vec<Affine3A>) -> Option<Affine3A> {
        skeleton::resolve(&self.info.rig, &self.pose, matrices);
        Some(self.info.grip.as_ref()?.weapon(&self.info, &self.pose))
    }
}

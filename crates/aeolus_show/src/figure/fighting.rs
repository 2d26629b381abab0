//! Picks the clip for a fighter's move, and stretches it to the move's own times.

use super::FigureInfo;
use super::skeleton::place;
use aeolus_level::{Attack, Motion};
use aeolus_sim::{FightFrame, Move};
use glam::{Affine3A, Vec3};
use std::ops::Range;

const SAMPLES: u8 = 60;
/// A blow lasts for as long as its limb keeps this share of its top speed.
const BLOW_SPEED_SHARE: f32 = 0.4;
/// A limb's speed counts for the first while it is behind its owner, or comes in by over the second of that speed.
const BEHIND_SHARE: f32 = 0.35;
const WITHDRAWING_SHARE: f32 = 0.25;
/// What stands in for the clip of a figure that has no limbs that we know.
const USUAL_BLOW: Range<f32> = 0.35..0.55;
/// A dodge further round than this is a step back.
const BACKWARD_COSINE: f32 = -0.7;

/// One moment of a move.
#[derive(Clone, Copy)]
pub(crate) struct Stroke {
    pub clip: usize,
    pub serial: u32,
    pub time_s: f32,
    /// By how much the whole figure is turned for it.
    pub heading_radians: f32,
    pub is_block: bool,
}

impl FigureInfo {
    /// `attack` is the one that `fight` names, if any.
    pub fn stroke(&self, fight: FightFrame, attack: Option<&Attack>) -> Option<Stroke> {
        let bearing = |way: Vec3| way.x.atan2(way.z);
        let (motion, heading_radians) = match fight.kind {
            Move::Attack(_) => (attack?.style, 0.0),
            Move::Dodge(way) if way.z < BACKWARD_COSINE && self.clip(Motion::DodgeBack).is_some() => {
                (Motion::DodgeBack, bearing(-way))
            }
            Move::Dodge(way) => (Motion::Dodge, bearing(way)),
            Move::Block => (Motion::Block, 0.0),
            Move::KnockDown => (Motion::KnockDown, 0.0),
            _ => (Motion::Stagger, 0.0),
        };
        let clip = attack.and_then(|it| self.rig().clip(it.clip.as_deref()?)).or_else(|| self.clip(motion))?;
        let share = match fight.kind {
            Move::Attack(_) => {
                let blow = self.blows[clip].get_or_init(|| self.find_blow(clip, motion).unwrap_or(USUAL_BLOW));
                let (ends, phase) = ([0.0, blow.start, blow.end, 1.0], (fight.progress as usize).min(2));
                ends[phase] + (ends[phase + 1] - ends[phase]) * (fight.progress - phase as f32)
            }
            Move::Block => 0.5,
            _ => fight.progress,
        };
        let time_s = share * self.rig().clips[clip].seconds;
        Some(Stroke { clip, serial: fight.serial, time_s, heading_radians, is_block: fight.kind == Move::Block })
    }

    /// The shares of a clip between which its fastest limb strikes.
    fn find_blow(&self, clip: usize, style: Motion) -> Option<Range<f32>> {
        let (build, seconds) = (self.build()?, self.rig().clips[clip].seconds);
        let limbs = if style == Motion::Kick { build.roles.legs } else { build.roles.arms };
        let (mut pose, mut matrices) = (Vec::new(), Vec::new());
        let mut ends_at = |step: u8| {
            self.sample(clip, seconds * f32::from(step) / f32::from(SAMPLES), &mut pose);
            self.skeleton().resolve(&pose, Affine3A::IDENTITY, &mut matrices);
            limbs.map(|limb| place(&matrices, limb.end))
        };
        let path: Vec<[Vec3; 2]> = (0..=SAMPLES).map(&mut ends_at).collect();
        let is_armed = !matches!(style, Motion::Punch | Motion::Hook | Motion::Kick);
        let speed = |side: usize, step: usize| path[step][side].distance(path[step + 1][side]);
        let force = |&(side, step): &(usize, usize)| {
            let (from, to) = (path[step][side], path[step + 1][side]);
            let is_withdrawn =
                to.with_y(0.0).length() < from.with_y(0.0).length() - WITHDRAWING_SHARE * speed(side, step);
            speed(side, step) * if to.z < 0.0 || is_withdrawn { BEHIND_SHARE } else { 1.0 }
        };
        let steps = (usize::from(is_armed)..2).flat_map(|side| (0..usize::from(SAMPLES)).map(move |step| (side, step)));
        let (side, peak) = steps.max_by(|a, b| force(a).total_cmp(&force(b)))?;
        let is_fast = |step: &usize| speed(side, *step) > BLOW_SPEED_SHARE * speed(side, peak);
        let widest = usize::from(SAMPLES) / if style == Motion::Spin { 4 } else { 10 };
        let first = (0..=peak).rev().take(widest).take_while(is_fast).last()?;
        let last = (peak..usize::from(SAMPLES)).take(widest).take_while(is_fast).last()?;
        Some(first as f32 / f32::from(SAMPLES)..(last + 1) as f32 / f32::from(SAMPLES))
    }
}

//! Which clip suits what a figure is doing.

use super::{Activity, Animator, JUMP_S, Play, SHORTEST_FALL_S};
use aeolus_level::Motion;
use aeolus_sim::Posture;

const SLOWEST_WALK_M_PER_S: f32 = 0.15;
const LONGEST_LANDING_S: f32 = 0.7;
const VAULT_S: f32 = 0.55;

impl Animator {
    /// Also returns whether a gait is played backward.
    pub(super) fn choose(&self, activity: &Activity) -> (Play, bool) {
        let (info, mut is_backward) = (&self.info, false);
        let clip = |motion, loops| info.clip(motion).map(|clip| Play::Clip(clip, 1.0, loops));
        let current = self.layers.last().map(|layer| layer.play);
        let (speed_m_per_s, posture) = (activity.pace.length(), activity.cover.map(|cover| cover.0));
        let chosen = if activity.is_dead {
            clip(Motion::Death, false)
        } else if let Some(stroke) = activity.stroke.filter(|it| !it.is_block || speed_m_per_s <= SLOWEST_WALK_M_PER_S)
        {
            Some(Play::Stroke(stroke.clip, stroke.serial))
        } else if let Some((motion, _)) = activity.traversal {
            clip(motion, true)
        } else if posture == Some(Posture::Vaulting) {
            let speed =
                |clip: usize| info.own_clip(Motion::Vault).map_or(1.0, |_| info.rig().clips[clip].seconds / VAULT_S);
            info.clip(Motion::Vault).map(|clip| Play::Clip(clip, speed(clip), false))
        } else if activity.is_airborne && self.since_jump_s < JUMP_S {
            clip(Motion::Jump, info.own_clip(Motion::Jump).is_none())
        } else if self.airborne_s > SHORTEST_FALL_S {
            clip(Motion::Fall, info.own_clip(Motion::Fall).is_some())
        } else if speed_m_per_s > SLOWEST_WALK_M_PER_S {
            let current = if let Some(Play::Gait(gait)) = current { Some((gait, self.is_backward)) } else { None };
            let gait = info.gait(activity.pace, activity.is_crouched, current);
            is_backward = gait.is_some_and(|(_, is_reversed)| is_reversed);
            gait.map(|(gait, _)| Play::Gait(gait))
        } else {
            None
        };
        let is_landing = |&clip: &usize| self.since_landing_s < info.rig().clips[clip].seconds.min(LONGEST_LANDING_S);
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
        (chosen.or(self.cued.map(|cued| cued.play)).or_else(standing).or_else(idle).unwrap_or(Play::Rest), is_backward)
    }
}

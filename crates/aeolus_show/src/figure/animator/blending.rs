//! Blends the clips that show into one pose.

use super::{Animator, Layer};
use crate::figure::hands::smooth;
use aeolus_level::{JointPose, Motion};
use glam::{Affine3A, Quat, Vec3};
use std::f32::consts::PI;

const FLINCH_S: f32 = 0.3;
const RECOIL_RADIANS: f32 = 0.07;
const RECOIL_S: f32 = 0.07;

impl Animator {
    fn sample(&self, layer: Option<Layer>, pose: &mut Vec<JointPose>) {
        match layer.and_then(|layer| self.time_of(layer)) {
            Some((clip, time_s)) => self.info.sample(clip, time_s, pose),
            None => pose.clone_from(&self.info.skeleton().rest),
        }
    }

    /// Fills in each joint's matrix, in the space that `outer` leads to from the rig's.
    pub(in crate::figure) fn compose(&mut self, outer: Affine3A, matrices: &mut Vec<Affine3A>) {
        let (info, [mut pose, mut other]) = (&*self.info, std::mem::take(&mut self.poses));
        self.sample(self.layers.first().copied(), &mut pose);
        for &layer in self.layers.iter().skip(1) {
            self.sample(Some(layer), &mut other);
            let share = smooth(layer.share());
            pose.iter_mut().zip(&other).for_each(|(own, other)| *own = own.lerp(*other, share));
        }
        if self.cued.is_some() && self.cued_share > 0.0 {
            self.sample(self.cued, &mut other);
            info.lay_over(&mut pose, &mut other, smooth(self.cued_share));
        }
        if let Some(block) = self.block.filter(|_| self.block_share > 0.0) {
            info.sample(block.clip, block.time_s, &mut other);
            info.lay_over(&mut pose, &mut other, smooth(self.block_share));
        }
        let may_flinch = !self.activity.is_dead && self.activity.stroke.is_none_or(|it| it.is_block);
        if let Some(clip) = info.own_clip(Motion::Hit).filter(|_| self.since_hit_s < FLINCH_S && may_flinch) {
            let passed = self.since_hit_s / FLINCH_S;
            info.sample(clip, passed * info.rig().clips[clip].seconds, &mut other);
            info.lay_over(&mut pose, &mut other, 0.7 * (passed * PI).sin());
        }
        let aim = (self.aim_share > 0.0).then(|| {
            let pitch = self.aim.y.clamp(-1.0, 1.0).asin() + RECOIL_RADIANS * (-self.since_shot_s / RECOIL_S).exp();
            (smooth(self.aim_share), self.aim.x.atan2(self.aim.z), pitch)
        });
        aim.inspect(|&(share, _, pitch)| info.raise(&mut pose, pitch, share));
        info.twist(
            &mut pose,
            self.legs_radians,
            aim.map_or(self.legs_radians * self.whole_share, |(share, bearing, _)| bearing * share),
        );
        if self.lean.length_squared() > 1e-6 {
            let lean = Quat::from_scaled_axis(self.lean);
            (pose[0].rotation, pose[0].translation) = (lean * pose[0].rotation, lean * pose[0].translation);
        }
        if let Some((share, bearing, pitch)) = aim {
            info.point(&mut pose, Quat::from_rotation_y(bearing) * Quat::from_rotation_x(-pitch) * Vec3::Z, share);
        }
        info.skeleton().resolve(&pose, outer, matrices);
        self.poses = [pose, other];
    }
}

//! Turns what a character is doing into a pose of any skeleton.
//!
//! 1. Pick one clip for the whole body, and fade to it. A clip of another humanoid's has been retargeted. Gaits share a phase,
//!    which advances by the ground covered over the clip's own stride.
//! 2. Lay a flinch and the aim over the upper body.
//! 3. Turn the legs the way that they walk, and the torso back until the barrel is on the aim.
//! 4. Put a humanoid's feet on the ground and its hands on what they hold, and turn its head.

mod aiming;
mod anatomy;
mod animator;
mod build;
mod climbing;
mod clips;
mod feet;
mod fighting;
mod gait;
mod gaze;
mod hands;
mod info;
mod procedural;
mod ragdoll;
mod reach;
mod retarget;
mod skeleton;
mod swimming;

pub(crate) use animator::{Activity, Animator};
pub(crate) use climbing::Holds;
pub(crate) use clips::Repertoire;
pub(crate) use feet::Ground;
pub(crate) use fighting::Stroke;
pub(crate) use hands::toward;
pub(crate) use info::FigureInfo;
pub(crate) use procedural::ProceduralMotion;
pub(crate) use ragdoll::{Death, Ragdoll, RagdollPlan};
pub(crate) use swimming::Float;

use aeolus_core::Pose;
use climbing::Climber;
use feet::Feet;
use gaze::Gaze;
use glam::{Affine3A, Quat, Vec3};
use hands::Hands;
use skeleton::place;
use std::sync::Arc;
use swimming::Swimmer;

/// What a figure attends to, in its own axes and in metres.
#[derive(Clone, Copy, Default)]
pub(crate) struct Attention {
    pub sight: Option<Vec3>,
    pub hands: [Option<Vec3>; 2],
    /// Where a second hand goes, in its weapon's space.
    pub foregrip: Option<Vec3>,
    pub holds: Option<Holds>,
    pub float: Option<Float>,
    /// Where it was when it was last posed.
    pub before: Pose,
}

/// Something with a skeleton.
pub(crate) struct Figure {
    pub animator: Animator,
    /// Each joint, in its object's axes and in metres.
    pub joints: Vec<Affine3A>,
    feet: Feet,
    hands: Hands,
    gaze: Gaze,
    climber: Climber,
    swimmer: Swimmer,
}

impl Figure {
    pub fn new(info: Arc<FigureInfo>) -> Self {
        Self {
            animator: Animator::new(info),
            joints: Vec::new(),
            feet: Feet::default(),
            hands: Hands::default(),
            gaze: Gaze::default(),
            climber: Climber::default(),
            swimmer: Swimmer::default(),
        }
    }

    /// `scale` leads from its rig's space. With no `ground` its feet are left as the clips have them.
    /// Returns whether a step on the spot, a hand or a stroke came down.
    pub fn pose(&mut self, scale: Affine3A, ground: Option<&Ground>, attention: &Attention, dt_s: f32) -> bool {
        self.animator.compose(scale, &mut self.joints);
        let (info, joints) = (&*self.animator.info, &mut self.joints[..]);
        let Some(body) = info.build().map(|build| (info.skeleton(), build)) else { return false };
        let has_stepped = ground.is_some_and(|it| self.feet.plant(body, joints, self.animator.legwork(), it, dt_s));
        if ground.is_none() {
            self.feet = Feet::default();
        }
        let has_gripped = self.climber.hold(body, joints, (attention.holds, attention.before), dt_s);
        let has_stroked = self.swimmer.float(body.1, joints, attention.float, dt_s);
        let is_in_right_hand = |joint: usize| body.0.holds(body.1.roles.arms[1].end, joint);
        let grip = info.grip.as_ref().filter(|grip| is_in_right_hand(grip.joint));
        let foregrip = grip.zip(attention.foregrip).map(|(grip, point)| (grip.joint, grip.offset, point));
        self.hands.hold(body, joints, foregrip, self.animator.uses_both_hands(), dt_s);
        self.hands.reach_for(body, joints, attention.hands, dt_s);
        self.gaze.look(body, joints, attention.sight.filter(|_| self.animator.is_free_to_look()), dt_s);
        has_stepped || has_gripped || has_stroked
    }

    /// How fast it walks uphill.
    pub fn climb_m_per_s(&self) -> f32 {
        self.feet.hips.climb_m_per_s
    }

    /// Where its weapon is, given all its `joints` in some space.
    pub fn weapon(&self, joints: &[Affine3A]) -> Option<Affine3A> {
        self.animator.info.grip.as_ref().map(|grip| joints[grip.joint] * grip.offset)
    }

    /// Where a shield is on its left forearm, likewise. It faces as the back of the hand does.
    pub fn shield(&self, joints: &[Affine3A]) -> Option<Affine3A> {
        const FROM_ELBOW_SHARE: f32 = 0.7;
        const CLEARANCE_M: f32 = 0.05;
        let build = self.animator.info.build()?;
        let arm = build.roles.arms[0];
        let turn = hands::turn_of(build, joints, arm.lower) * Quat::from_rotation_arc(Vec3::Z, Vec3::Y);
        let middle = place(joints, arm.lower).lerp(place(joints, arm.end), FROM_ELBOW_SHARE);
        Some(Affine3A::from_rotation_translation(turn, middle + turn * Vec3::Z * CLEARANCE_M))
    }

    /// Where something is slung on its back, likewise: Y is up the spine, and Z points away from the body.
    pub fn back(&self, joints: &[Affine3A]) -> Option<Affine3A> {
        const BEHIND_SHARE: f32 = 0.55;
        let build = self.animator.info.build()?;
        let ([left, right], pelvis) = (build.roles.arms.map(|arm| place(joints, arm.upper)), build.pelvis(joints));
        let up = (left.midpoint(right) - pelvis).try_normalize()?;
        let behind = up.cross(left - right).try_normalize()?;
        let middle = left.midpoint(right) + behind * BEHIND_SHARE * left.distance(right);
        Some(Affine3A::from_cols(up.cross(behind).into(), up.into(), behind.into(), middle.into()))
    }

    /// The middle of a fist, likewise.
    pub fn palm(&self, joints: &[Affine3A], side: usize) -> Option<Vec3> {
        let build = self.animator.info.build()?;
        Some(place(joints, build.roles.arms[side].end) + hands::to_palm(build, joints, side))
    }
}

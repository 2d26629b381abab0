//! Reads a climb or a swim as a clip, holds for the limbs and a height to float at. Shares are of the character's height.

use crate::figure::{Float, Holds};
use aeolus_level::Motion;
use aeolus_sim::{ClimbAction, ClimbState, ObjectFrame, SwimState};
use glam::Vec3;

/// How far over the feet a ledge is in a hang, and how far when the hands leave it in a mantle.
const HANG_SHARE: f32 = 1.11;
const RELEASE_SHARE: f32 = 0.2;
/// The share of a mantle's clip that is the way up. The rest is getting to one's feet.
const RISING_SHARE: f32 = 0.75;
/// How far into a leap the hands reach out.
const REACHING_PROGRESS: f32 = 0.7;
const RUNG_SHARE: f32 = 0.17;
/// How far the shoulders are under the surface, and under the top of the capsule.
const AWASH_SHARE: f32 = 0.025;
const HEAD_SHARE: f32 = 0.25;
const SLOWEST_SWIM_M_PER_S: f32 = 0.8;

#[derive(Clone, Copy)]
pub(super) struct Traversal {
    /// With the share of its clip that shows, unless it simply loops.
    pub motion: (Motion, Option<f32>),
    pub holds: Option<Holds>,
    pub float: Option<Float>,
}

impl Traversal {
    pub fn of(object: &ObjectFrame, height_m: f32) -> Option<Self> {
        let climbing = object.climb.map(|climb| Self::climbing(object, climb, height_m));
        climbing.or_else(|| Some(Self::swimming(object, object.swim?, height_m))).filter(|_| !object.is_dead)
    }

    fn climbing(object: &ObjectFrame, climb: ClimbState, height_m: f32) -> Self {
        let own = |points: [Vec3; 2]| points.map(|point| object.pose.to_local(point));
        let hands = own(climb.hands);
        let ledge = climb.hands[0].midpoint(climb.hands[1]);
        let over_share = (ledge.y - object.pose.position.y) / height_m;
        let mantle = || {
            let past_m = |feet: Vec3| (ledge - feet).dot(climb.normal);
            let standing = (past_m(object.pose.position) / past_m(climb.end).max(0.1 * height_m)).clamp(0.0, 1.0);
            let rising = (1.0 - over_share / HANG_SHARE).clamp(0.0, 1.0);
            (Motion::Mantle, Some(RISING_SHARE * rising + (1.0 - RISING_SHARE) * standing))
        };
        let swaying = 0.25 + 0.25 * ((hands[1].y - hands[0].y) / (RUNG_SHARE * height_m)).clamp(-1.0, 1.0);
        let (motion, grips) = match climb.action {
            ClimbAction::Vaulting => ((Motion::Vault, Some(climb.progress)), false),
            ClimbAction::Lowering if climb.is_on_ladder => ((Motion::Ladder, Some(swaying)), climb.progress > 0.6),
            ClimbAction::Mantling | ClimbAction::Lowering => (mantle(), over_share > RELEASE_SHARE),
            ClimbAction::OnLadder | ClimbAction::Sliding => ((Motion::Ladder, Some(swaying)), true),
            ClimbAction::Leaping => ((Motion::Hang, None), climb.progress > REACHING_PROGRESS),
            _ => ((Motion::Hang, None), true),
        };
        let holds = Holds {
            hands,
            ladder: climb.footholds.map(|it| (own(it), object.pose.rotation.inverse() * climb.rung)),
            is_hanging: climb.action == ClimbAction::Hanging && climb.progress == 1.0,
            may_sink: (2.0 * climb.progress).clamp(0.0, 1.0),
            height_m,
        };
        Self { motion, holds: grips.then_some(holds), float: None }
    }

    fn swimming(object: &ObjectFrame, swim: SwimState, height_m: f32) -> Self {
        let level_m_per_s = swim.stroke.with_y(0.0).length();
        let is_diving = swim.is_under && object.stature < 1.0 && swim.stroke.length() > SLOWEST_SWIM_M_PER_S;
        let goes = is_diving || level_m_per_s > SLOWEST_SWIM_M_PER_S;
        let surface_m = swim.surface.y - object.pose.position.y;
        let float = Float {
            shoulders_m: (surface_m - AWASH_SHARE * height_m).min((object.stature - HEAD_SHARE) * height_m),
            pitch_radians: if goes && swim.is_under { 0.75 * (-swim.stroke.y).atan2(level_m_per_s) } else { 0.0 },
            is_stroking: goes && !swim.is_under,
        };
        Self { motion: (if goes { Motion::Swim } else { Motion::TreadWater }, None), holds: None, float: Some(float) }
    }
}

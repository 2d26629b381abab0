//! What there is to show.

use super::fight::FightFrame;
use crate::actors::Mode;
use crate::actors::helicopter::Rotor;
use crate::base::{ObjectId, PlayerId};
use crate::combat::shots::ShotFrame;
use crate::player::aim::Reticle;
use crate::player::display::Widget;
use aeolus_camera::Take;
use aeolus_character::{ClimbState, CoverHeight, CoverState, Posture, SwimState};
use aeolus_core::Pose;
use glam::Vec3;

/// The game at one instant, which may lie between two ticks.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Frame {
    /// Whose view it is.
    pub viewer: PlayerId,
    /// That player.
    pub player: PlayerFrame,
    /// The live camera.
    pub camera: CameraFrame,
    /// Everything that can move, the player too, in the order in which it was spawned.
    pub objects: Vec<ObjectFrame>,
    /// While the player aims a weapon, or flies with one.
    pub reticle: Option<Reticle>,
    /// The shots in flight, and those that ended in the last 0.6 s.
    pub shots: Vec<ShotFrame>,
    /// What scripts and the level have put over the picture, oldest first.
    pub widgets: Vec<Widget>,
}

impl Frame {
    /// One of its [`objects`](Self::objects).
    pub fn object(&self, id: ObjectId) -> Option<&ObjectFrame> {
        Some(&self.objects[self.objects.binary_search_by_key(&id, |object| object.id).ok()?])
    }
}

/// The player in a [`Frame`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlayerFrame {
    /// The object that they control.
    pub id: ObjectId,
    /// Where their feet are, or their skids.
    pub position: Vec3,
    /// In m/s.
    pub velocity: Vec3,
    /// The level direction in which they face.
    pub facing: Vec3,
    /// Whether they stand on something.
    pub grounded: bool,
    /// Whether they are crouched.
    pub crouched: bool,
    /// What they are doing.
    pub mode: Mode,
    /// Their cover, while they are in it, on the way to it or vaulting it.
    pub cover: Option<CoverState>,
    /// Whom they have locked on to, and where its middle is.
    pub target: Option<(ObjectId, Vec3)>,
}

/// The live camera in a [`Frame`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CameraFrame {
    /// Its id, or that of the one that is being blended to.
    pub id: String,
    /// The object that it follows.
    pub subject: Option<ObjectId>,
    /// Its pose and lens, and all that an [`Auditor`](crate::Auditor) goes by.
    pub take: Take,
}

/// An object that can move, in a [`Frame`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ObjectFrame {
    /// Which.
    pub id: ObjectId,
    /// Where its origin is.
    pub pose: Pose,
    /// Its size along its own axes, as a multiple of how it was loaded.
    pub scale: Vec3,
    /// How tall it is as a share of its standing height, if it is a character.
    pub stature: f32,
    /// Whether it is a character in the air.
    pub airborne: bool,
    /// How it is walking, in m/s, if it is a character; being carried does not count.
    pub pace: Vec3,
    /// What it is doing about cover, if it is a character in some.
    pub cover: Option<(Posture, CoverHeight)>,
    /// Its hold, if it is a character who climbs.
    pub climb: Option<ClimbState>,
    /// Its water, if it is a character who swims.
    pub swim: Option<SwimState>,
    /// Whether it is a character in the aiming stance.
    pub is_aiming: bool,
    /// Its move, if it is a character in a hand-to-hand fight.
    pub fight: Option<FightFrame>,
    /// Whether it has no health left.
    pub is_dead: bool,
    /// Its rotor, if it is a helicopter.
    pub rotor: Option<Rotor>,
}

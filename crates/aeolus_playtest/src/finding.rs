//! What is wrong with a level, and when two faults are one.

use aeolus_level::Bounds;

use glam::Vec3;
use serde::{Deserialize, Serialize};

pub const SAME_FALL_M: f32 = 2.5;
const SAME_CAMERA_FAULT_M: f32 = 5.0;

/// A level has no more than this many of each kind listed.
pub(crate) const MOST_OF_A_KIND: usize = 100;

/// A kind of finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Fault {
    /// A script stopped on an error.
    ScriptError,
    /// After a checkpoint the player dies, falls or loses again and again, whatever they do.
    DeathLoop,
    /// The game got into a state from which it cannot be won.
    Unwinnable,
    /// The player got behind a locked door without opening it.
    DoorBypassed,
    /// The player fell out of the level.
    Fell,
    /// The player dropped into a place with no way out.
    Stuck,
    /// No bot entered a trigger.
    Unreachable,
    /// The camera went into or through something.
    CameraInside,
    /// The camera jumped.
    CameraPop,
    /// The player was out of sight for over half a second.
    PlayerHidden,
}

impl Fault {
    /// As `report.json` has it.
    pub fn name(self) -> &'static str {
        match self {
            Self::ScriptError => "script_error",
            Self::DeathLoop => "death_loop",
            Self::Unwinnable => "unwinnable",
            Self::DoorBypassed => "door_bypassed",
            Self::Fell => "fell",
            Self::Stuck => "stuck",
            Self::Unreachable => "unreachable",
            Self::CameraInside => "camera_inside",
            Self::CameraPop => "camera_pop",
            Self::PlayerHidden => "player_hidden",
        }
    }
}

/// One fault of a level, however often it was met.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Finding {
    /// What it is.
    pub kind: Fault,
    /// Where the player was, or for a fall where they last stood. For a trigger, its middle.
    pub position: [f32; 3],
    /// The trigger, the camera, the checkpoint, the door or the key that it is about.
    pub object: Option<String>,
    /// The name of its replay's file.
    pub replay: String,
    /// The name of its level.
    #[serde(default)]
    pub level: String,
    /// What happened, and the fix.
    #[serde(default)]
    pub text: String,
    /// How long its replay is.
    #[serde(default)]
    pub seconds: f32,
    /// The contents of that file.
    #[serde(skip)]
    pub recording: Vec<u8>,
}

/// A fault as it is seen in play.
#[derive(Clone, Debug)]
pub(crate) struct Symptom {
    pub kind: Fault,
    pub position: Vec3,
    pub object: Option<String>,
    pub text: String,
    /// Of a pit, its corners. Of a fall, a point in the air twice.
    pub extent: Bounds,
}

impl Symptom {
    pub fn new(kind: Fault, position: Vec3, object: Option<String>, text: impl Into<String>) -> Self {
        Self { kind, position, object, text: text.into(), extent: [position; 2] }
    }

    pub fn is_like(&self, other: &Self) -> bool {
        let distance_m = self.position.distance(other.position);
        self.kind == other.kind
            && match self.kind {
                Fault::ScriptError => self.text == other.text,
                Fault::Fell => distance_m < SAME_FALL_M,
                Fault::Stuck => self.holds(other.position) || other.holds(self.position),
                _ => distance_m < SAME_CAMERA_FAULT_M,
            }
    }

    pub fn holds(&self, point: Vec3) -> bool {
        let margin = Vec3::new(1.0, 0.6, 1.0);
        point.clamp(self.extent[0] - margin, self.extent[1] + margin) == point
    }

    pub fn with_replay(&self, (recording, ticks): (Vec<u8>, u64)) -> Finding {
        Finding {
            kind: self.kind,
            position: self.position.into(),
            object: self.object.clone(),
            replay: String::new(),
            level: String::new(),
            text: self.text.clone(),
            seconds: ticks as f32 / aeolus_sim::TICKS_PER_SECOND as f32,
            recording,
        }
    }
}

impl Finding {
    /// Whether a playtest could give a replay this name, like `fell-1.replay`.
    pub fn is_replay_name(file: &str) -> bool {
        let is_kind = |kind: &str| serde_json::from_value::<Fault>(kind.into()).is_ok();
        let parts = file.strip_suffix(".replay").and_then(|stem| stem.rsplit_once('-'));
        parts.is_some_and(|(kind, number)| is_kind(kind) && number.parse::<u32>().is_ok())
    }
}

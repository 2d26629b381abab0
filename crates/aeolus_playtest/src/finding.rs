//! What is wrong with a level, and when two faults are one.

use crate::lore::Lore;
use crate::site::{ABYSS_M, SCENERY, Site};
use aeolus_level::Bounds;
use aeolus_sim::{Sim, SimOptions};
use glam::Vec3;
use serde::{Deserialize, Serialize};

const SAME_FALL_M: f32 = 2.5;
const SAME_CAMERA_FAULT_M: f32 = 5.0;
/// Two falls this near are one if there is no ground anywhere between them.
const SAME_EDGE_M: f32 = 20.0;
/// A level has no more than this many of each kind listed.
pub(crate) const MOST_OF_A_KIND: usize = 100;

/// A kind of finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Fault {
    /// A script stopped on an error.
    ScriptError,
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
    /// The trigger or the camera.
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
pub(crate) struct Sign {
    pub kind: Fault,
    pub position: Vec3,
    pub object: Option<String>,
    pub text: String,
    /// Of a pit, its corners. Of a fall, a point in the air twice.
    pub extent: Bounds,
}

impl Sign {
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

/// One finding for each place: the first, unless another's replay is much shorter.
pub(crate) fn group(site: &Site, lore: &Lore, found: Vec<(Sign, Finding)>) -> Vec<Finding> {
    let (sim, places) = (Sim::new(site.stage.clone(), &SimOptions::default()), lore.places());
    let is_one_edge = |a: &Sign, b: &Sign| {
        let ([from, to], steps) = ([a.extent[0], b.extent[0]], 2.0 * a.position.distance(b.position).ceil());
        let is_void = |step: u32| {
            let point = from.lerp(to, step as f32 / steps).with_y(a.position.y.max(b.position.y) + 0.3);
            sim.query(|world| world.cast_ray(point, Vec3::NEG_Y, ABYSS_M, SCENERY)).is_none()
        };
        [a.kind, b.kind] == [Fault::Fell; 2]
            && a.position.distance(b.position) < SAME_EDGE_M
            && (0..=steps as u32).all(is_void)
    };
    // A drop into the larger part of a level is the way on.
    let is_a_pit = |sign: &Sign| 2 * places.iter().filter(|&&place| sign.holds(place)).count() < places.len().max(3);
    let mut groups: Vec<Vec<(Sign, Finding)>> = Vec::new();
    for one in found.into_iter().filter(|it| it.0.kind != Fault::Stuck || is_a_pit(&it.0)) {
        let is_joined = |group: &mut Vec<(Sign, Finding)>| {
            group.iter().any(|it| it.0.is_like(&one.0) || is_one_edge(&it.0, &one.0))
        };
        let mut joined: Vec<_> = groups.extract_if(.., is_joined).flatten().collect();
        joined.push(one);
        groups.push(joined);
    }
    let best = |group: Vec<(Sign, Finding)>| {
        let span_m =
            group.iter().flat_map(|a| group.iter().map(|b| a.0.position.distance(b.0.position))).fold(0.0, f32::max);
        let mut finding = group.into_iter().map(|it| it.1).min_by_key(|it| (it.seconds / 15.0) as u32)?;
        if finding.kind == Fault::Fell && span_m > 2.0 * SAME_FALL_M {
            finding.text += &format!(" The same edge is open for at least {span_m:.0} m.");
        }
        Some(finding)
    };
    groups.into_iter().filter_map(best).collect()
}

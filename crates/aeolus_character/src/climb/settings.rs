use crate::MoverSettings;
use crate::mover::BodySize;
use aeolus_core::{Filter, Flags};
use glam::Vec3;

/// The height of the body for which lengths are given.
pub(crate) const PERSON_M: f32 = 1.8;
/// The stick points at a wall within 50 degrees, and a hair.
pub(super) const TOWARD_COS: f32 = 0.636;

/// What counts as a ledge, and how a character climbs. Lengths are for a body 1.8 m tall, and scale with the height in
/// its [`MoverSettings`]. A value out of range counts as the nearest one in range.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClimbSettings {
    /// Whether it climbs ledges. Ladders and the banks of water are climbed either way.
    pub climbs: bool,
    /// How far from the body a ledge may be, for a mantle from the ground.
    pub reach_m: f32,
    /// The highest ledge that is mantled from the ground.
    pub mantle_m: f32,
    /// The highest, over the feet, that is mantled from the air.
    pub air_mantle_m: f32,
    /// The highest, over the feet, that is caught.
    pub catch_m: f32,
    /// The highest thin obstacle that is vaulted at a run.
    pub vault_m: f32,
    /// The highest leap from one ledge to another.
    pub leap_up_m: f32,
    /// The widest gap between two ledges that is leapt.
    pub leap_aside_m: f32,
    /// Along a ledge.
    pub shimmy_m_per_s: f32,
    /// Up and down a ladder. A slide is three times as fast.
    pub ladder_m_per_s: f32,
}

impl Default for ClimbSettings {
    fn default() -> Self {
        Self {
            climbs: false,
            reach_m: 0.75,
            mantle_m: 2.0,
            air_mantle_m: 1.2,
            catch_m: 2.1,
            vault_m: 1.3,
            leap_up_m: 1.5,
            leap_aside_m: 2.0,
            shimmy_m_per_s: 1.5,
            ladder_m_per_s: 2.0,
        }
    }
}

/// Both kinds of settings, brought into range and scaled to the body.
#[derive(Clone, Copy)]
pub(crate) struct Rules {
    pub climb: ClimbSettings,
    pub mover: MoverSettings,
    pub body: BodySize,
    /// The body's height, over a person's.
    pub scale: f32,
    pub up: Vec3,
}

impl Rules {
    pub fn new(mover: &MoverSettings, settings: &ClimbSettings) -> Self {
        let body = BodySize::new(mover, false);
        let scale = body.height / PERSON_M;
        let within = |value: f32, least: f32, most: f32| value.max(least).min(most);
        // A ledge that is built to a limit comes out of a file a hair to either side of it.
        let length = |value: f32, most: f32| (within(value, 0.0, most) + 0.005) * scale;
        let climb = ClimbSettings {
            climbs: settings.climbs,
            reach_m: length(settings.reach_m, 3.0),
            mantle_m: length(settings.mantle_m, 4.0),
            air_mantle_m: length(settings.air_mantle_m, 4.0),
            catch_m: length(settings.catch_m, 4.0),
            vault_m: length(settings.vault_m, 3.0),
            leap_up_m: length(settings.leap_up_m, 5.0),
            leap_aside_m: length(settings.leap_aside_m, 5.0),
            shimmy_m_per_s: within(settings.shimmy_m_per_s, 0.0, 4.0),
            ladder_m_per_s: within(settings.ladder_m_per_s, 0.1, 4.0),
        };
        Self { climb, mover: *mover, body, scale, up: mover.up.normalize_or(Vec3::Y) }
    }

    pub fn size(&self, crouched: bool) -> BodySize {
        let crouch_m = self.mover.crouch_height_m.max(2.0 * self.body.radius).min(self.body.height);
        BodySize { height: if crouched { crouch_m } else { self.body.height }, ..self.body }
    }

    /// From the feet of one who hangs up to the ledge.
    pub fn hang_m(&self) -> f32 {
        2.0 * self.scale
    }

    /// From the axis to a ledge that can be taken hold of in the air.
    pub fn arm_m(&self) -> f32 {
        self.body.radius + self.body.radius.min(0.3 * self.scale)
    }

    pub fn solids(&self) -> Filter {
        Filter::new(Flags::SOLID).ignoring(self.mover.own_body)
    }

    pub fn level(&self, vector: Vec3) -> Vec3 {
        vector.reject_from_normalized(self.up)
    }
}

use aeolus_core::{BodyId, Portable};
use glam::Vec3;

/// The shape and abilities of a [`Mover`](crate::Mover). A value out of range counts as the nearest
/// one in range.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MoverSettings {
    /// The direction against gravity.
    pub up: Vec3,
    /// The capsule's radius, at least 1 cm.
    pub radius_m: f32,
    /// The capsule's whole height.
    pub height_m: f32,
    /// Its height while crouched.
    pub crouch_height_m: f32,
    /// The highest step that is walked up or down.
    pub step_m: f32,
    /// The steepest slope that can be stood on, up to 80.
    pub slope_degrees: f32,
    /// How far a jump rises.
    pub jump_height_m: f32,
    /// The character's own gravity. Jumps feel floaty at the 9.81 that bodies get.
    pub gravity_m_per_s2: f32,
    /// The fastest fall.
    pub fall_speed_m_per_s: f32,
    /// How long after leaving an edge a jump still works.
    pub late_jump_s: f32,
    /// How long before landing a jump is remembered.
    pub early_jump_s: f32,
    /// How quickly the floor takes away the speed of a knock.
    pub knock_braking_m_per_s2: f32,
    /// The weight put on what is stood on. Lighter bodies never shove the character.
    pub mass_kg: f32,
    /// The most force with which bodies are pushed.
    pub push_force_n: f32,
    /// Bodies lighter than this are kicked along instead of being stepped on.
    pub kick_mass_kg: f32,
    /// The character's own body in the world, if it has one, which it must not collide with.
    pub own_body: Option<BodyId>,
}

impl Default for MoverSettings {
    fn default() -> Self {
        Self {
            up: Vec3::Y,
            radius_m: 0.3,
            height_m: 1.8,
            crouch_height_m: 1.1,
            step_m: 0.4,
            slope_degrees: 50.0,
            jump_height_m: 1.2,
            gravity_m_per_s2: 20.0,
            fall_speed_m_per_s: 55.0,
            late_jump_s: 0.15,
            early_jump_s: 0.15,
            knock_braking_m_per_s2: 25.0,
            mass_kg: 80.0,
            push_force_n: 800.0,
            kick_mass_kg: 10.0,
            own_body: None,
        }
    }
}

/// The settings as one step's geometry uses them, brought into range.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BodySize {
    pub radius: f32,
    pub height: f32,
    pub step: f32,
    /// The least upward part of a normal that can be stood on.
    pub slope_cos: f32,
    pub slope_tan: f32,
}

fn within(value: f32, least: f32, most: f32) -> f32 {
    value.max(least).min(most)
}

impl BodySize {
    pub fn new(settings: &MoverSettings, crouched: bool) -> Self {
        let (radius, height) = Self::radius_and_height(settings, crouched);
        // A slope built at exactly the limit comes out of a file a hair to either side of it.
        let (sin, cos) = (within(settings.slope_degrees, 0.0, 80.0) + 0.1).to_radians().portable_sin_cos();
        Self { radius, height, step: within(settings.step_m, 0.0, height), slope_cos: cos, slope_tan: sin / cos }
    }

    /// Just those two, which is much quicker.
    pub fn radius_and_height(settings: &MoverSettings, crouched: bool) -> (f32, f32) {
        let radius = within(settings.radius_m, 0.01, 10.0);
        let standing = within(settings.height_m, 2.0 * radius, 50.0);
        (radius, if crouched { within(settings.crouch_height_m, 2.0 * radius, standing) } else { standing })
    }

    /// The longest move between two looks at the geometry. Well under the radius, so that the
    /// capsule's axis never gets to the far side of a triangle.
    pub fn longest_move(&self) -> f32 {
        0.4 * self.radius
    }
}

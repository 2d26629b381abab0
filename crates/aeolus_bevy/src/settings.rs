//! The libraries' settings as components, in Bevy's own types. A field that a saved file lacks has its default.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

/// Carries one field to and from a library's type for it.
trait Field<Theirs> {
    fn theirs(self) -> Theirs;
    fn ours(theirs: Theirs) -> Self;
}

macro_rules! fields {
    ($($ours:ty => $theirs:ty, $to:expr, $from:expr;)*) => {$(
        impl Field<$theirs> for $ours {
            fn theirs(self) -> $theirs {
                $to(self)
            }

            fn ours(theirs: $theirs) -> Self {
                $from(theirs)
            }
        }
    )*};
}

fields! {
    f32 => f32, f32::from, f32::from;
    bool => bool, bool::from, bool::from;
    Vec2 => [f32; 2], <[f32; 2]>::from, Vec2::from;
    Vec3 => [f32; 3], <[f32; 3]>::from, Vec3::from;
    Vec3 => glam::Vec3, crate::convert::to_ours, crate::convert::to_bevy;
    Ease => aeolus_core::Ease, Ease::library, |_| Ease::Smooth;
    LookAt => aeolus_camera::LookAt, LookAt::library, |_| LookAt::Subject;
}

/// A component with these fields of a library's settings, and after `+` some of its own.
macro_rules! settings {
    (
        $(#[$doc:meta])* $name:ident for $library:path { $($field:ident: $kind:ty,)* }
        $(+ { $($(#[$own_doc:meta])* $own:ident = $usual:expr,)* })?
    ) => {
        $(#[$doc])*
        #[derive(Component, Clone, Copy, Debug, PartialEq, Reflect, Serialize, Deserialize)]
        #[reflect(Component, Default, Serialize, Deserialize)]
        #[serde(default)]
        #[non_exhaustive]
        pub struct $name {
            $(
                #[doc = concat!("As [in the library](", stringify!($library), "::", stringify!($field), ").")]
                pub $field: $kind,
            )*
            $($($(#[$own_doc])* pub $own: f32,)*)?
        }

        impl $name {
            pub(crate) fn of(library: $library) -> Self {
                Self { $($field: Field::ours(library.$field),)* $($($own: $usual,)*)? }
            }

            /// Changes the fields that it has, and keeps the rest of `library`.
            pub(crate) fn over(&self, mut library: $library) -> $library {
                $(library.$field = self.$field.theirs();)*
                library
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::of(Default::default())
            }
        }
    };
}

settings! {
    /// The shape and abilities of a [`Character`](crate::Character).
    CharacterSettings for aeolus_character::MoverSettings {
        up: Vec3, radius_m: f32, height_m: f32, crouch_height_m: f32, step_m: f32, slope_degrees: f32,
        jump_height_m: f32, gravity_m_per_s2: f32, fall_speed_m_per_s: f32, late_jump_s: f32, early_jump_s: f32,
        knock_braking_m_per_s2: f32, mass_kg: f32, push_force_n: f32, kick_mass_kg: f32,
    } + {
        /// At a run.
        speed_m_per_s = 5.0,
        /// Multiplies that while sprinting.
        sprint_factor = 1.6,
        /// Multiplies it while crouched.
        crouch_factor = 0.5,
        /// How long it takes to turn round.
        half_turn_s = 0.25,
    }
}

settings! {
    /// How a [`Character`](crate::Character)'s sticks feel.
    StickSettings for aeolus_character::StickSettings {
        look_easing: f32, move_easing: f32, grip_easing: f32, turning_grip: f32, steady_grip: f32,
        spin_radians_per_s: f32, standing_spin: f32, sideways_scale: f32, across_grip_loss: f32,
    }
}

settings! {
    /// What counts as cover for one who [`TakesCover`](crate::TakesCover), and how they move in it.
    CoverSettings for aeolus_character::CoverSettings {
        reach_m: f32, low_m: f32, high_m: f32, width_m: f32, opening_m: f32, ledge_m: f32, recess_m: f32, seam_m: f32,
        gap_m: f32, duck_m: f32, lean_m: f32, dash_m: f32, leash_m: f32, vault_depth_m: f32, vault_hump_m: f32,
        vault_drop_m: f32, speed_m_per_s: f32, slide_m_per_s: f32, vault_m_per_s: f32, pull_away_s: f32,
    }
}

settings! {
    /// What counts as a ledge for one who [`Climbs`](crate::Climbs), and how fast anyone climbs.
    ClimbSettings for aeolus_character::ClimbSettings {
        reach_m: f32, mantle_m: f32, air_mantle_m: f32, catch_m: f32, vault_m: f32, leap_up_m: f32, leap_aside_m: f32,
        shimmy_m_per_s: f32, ladder_m_per_s: f32,
    }
}

settings! {
    /// How a [`Character`](crate::Character) swims. One with none has the defaults.
    SwimSettings for aeolus_character::SwimSettings {
        depth_m: f32, speed_factor: f32, bank_m: f32,
    }
}

settings! {
    /// How the [`CameraRig`](crate::CameraRig) beside it is chosen, reached and framed. A rig with none is given
    /// those that [suit it](crate::CameraRig::usual_settings).
    CameraSettings for aeolus_camera::CameraSettings {
        priority: f32, blend_s: f32, ease: Ease, fov_degrees: f32, distance_m: f32, shoulder_m: f32, lag_s: f32,
        height_lag_s: f32, look_at: LookAt, screen: Vec2, dead_zone: Vec2, soft_zone: Vec2, aim_lag_s: f32,
        look_ahead_s: f32, boom_m: f32, widen_degrees: f32, overview: bool, collides: bool,
    }
}

settings! {
    /// What holds for all the cameras of a [`CameraDirector`](crate::CameraDirector). A subject who is a
    /// [`Character`](crate::Character) decides its `up`.
    DirectorSettings for aeolus_camera::DirectorSettings {
        up: Vec3, aspect: f32, shake: f32, start_down_degrees: f32, most_down_degrees: f32, most_up_degrees: f32,
    }
}

/// The curve of a blend.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Ease {
    /// Starts and ends at rest.
    #[default]
    Smooth,
    /// Keeps one speed.
    Linear,
    /// Starts at rest.
    In,
    /// Ends at rest.
    Out,
}

impl Ease {
    fn library(self) -> aeolus_core::Ease {
        match self {
            Self::Smooth => aeolus_core::Ease::Smooth,
            Self::Linear => aeolus_core::Ease::Linear,
            Self::In => aeolus_core::Ease::In,
            Self::Out => aeolus_core::Ease::Out,
        }
    }
}

/// What a camera points at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[non_exhaustive]
pub enum LookAt {
    /// The subject, drawn toward the targets.
    #[default]
    Subject,
    /// A point, for as long as that leaves the subject on screen.
    Point(Vec3),
    /// Wherever its rig aims it.
    Rig,
}

impl LookAt {
    fn library(self) -> aeolus_camera::LookAt {
        match self {
            Self::Subject => aeolus_camera::LookAt::Subject,
            Self::Point(point) => aeolus_camera::LookAt::Point(point.into()),
            Self::Rig => aeolus_camera::LookAt::Rig,
        }
    }
}

use crate::MoverSettings;
use crate::mover::BodySize;
use aeolus_core::{BodyId, Filter, Flags};
use glam::Vec3;

/// What counts as cover, and how a character moves in it. Its body, its `up` and what it can walk
/// on come from its [`MoverSettings`]. A value out of range counts as the nearest one in range.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CoverSettings {
    /// How far away cover may be, measured level from the character's axis. Up to 20.
    pub reach_m: f32,
    /// The least height of low cover, from the floor at its foot.
    pub low_m: f32,
    /// The least height of high cover.
    pub high_m: f32,
    /// The least width.
    pub width_m: f32,
    /// The most open air that may be under it.
    pub opening_m: f32,
    /// The deepest ledge that it may have on the way up.
    pub ledge_m: f32,
    /// How far it may fall back across the body's width, as a pillar does.
    pub recess_m: f32,
    /// The widest gap in it that is slid past.
    pub seam_m: f32,
    /// The room between it and the character.
    pub gap_m: f32,
    /// How far under the top of low cover the body ducks.
    pub duck_m: f32,
    /// How far a character steps out to aim round the edge of high cover.
    pub lean_m: f32,
    /// The widest gap that is dashed across.
    pub dash_m: f32,
    /// How far it may get away from the character at once before it lets go.
    pub leash_m: f32,
    /// The thickest cover that is vaulted.
    pub vault_depth_m: f32,
    /// How far the top of cover that is vaulted may rise behind its front edge.
    pub vault_hump_m: f32,
    /// The longest drop on the far side of a vault.
    pub vault_drop_m: f32,
    /// Along the cover.
    pub speed_m_per_s: f32,
    /// Into cover, and across a gap.
    pub slide_m_per_s: f32,
    /// Over it.
    pub vault_m_per_s: f32,
    /// How long the stick must pull away from it to leave.
    pub pull_away_s: f32,
}

impl Default for CoverSettings {
    fn default() -> Self {
        Self {
            reach_m: 2.5,
            low_m: 0.9,
            high_m: 1.8,
            width_m: 0.6,
            opening_m: 0.15,
            ledge_m: 0.25,
            recess_m: 0.5,
            seam_m: 0.15,
            gap_m: 0.06,
            duck_m: 0.04,
            lean_m: 0.6,
            dash_m: 3.5,
            leash_m: 0.8,
            vault_depth_m: 1.25,
            vault_hump_m: 0.35,
            vault_drop_m: 2.5,
            speed_m_per_s: 2.5,
            slide_m_per_s: 7.0,
            vault_m_per_s: 4.5,
            pull_away_s: 0.12,
        }
    }
}

/// Both kinds of settings, brought into range.
#[derive(Clone, Copy)]
pub(super) struct Rules {
    pub cover: CoverSettings,
    pub mover: MoverSettings,
    pub body: BodySize,
    pub crouch_height_m: f32,
    pub up: Vec3,
    /// Whether the character starts out crouched.
    pub is_crouched: bool,
}

impl Rules {
    pub fn new((mover, settings): (&MoverSettings, &CoverSettings)) -> Self {
        let within = |value: f32, least: f32, most: f32| value.max(least).min(most);
        let low_m = within(settings.low_m, 0.1, 50.0);
        let cover = CoverSettings {
            reach_m: within(settings.reach_m, 0.0, 20.0),
            low_m,
            high_m: within(settings.high_m, low_m, 50.0),
            width_m: within(settings.width_m, 0.05, 20.0),
            opening_m: within(settings.opening_m, 0.01, low_m / 2.0),
            ledge_m: within(settings.ledge_m, 0.01, 2.0),
            recess_m: within(settings.recess_m, 0.05, 2.0),
            seam_m: within(settings.seam_m, 0.0, 2.0),
            gap_m: within(settings.gap_m, 0.02, 2.0),
            duck_m: within(settings.duck_m, 0.0, 2.0),
            lean_m: within(settings.lean_m, 0.0, 5.0),
            dash_m: within(settings.dash_m, 0.0, 20.0),
            leash_m: within(settings.leash_m, 0.3, 5.0),
            vault_depth_m: within(settings.vault_depth_m, 0.0, 10.0),
            vault_hump_m: within(settings.vault_hump_m, 0.05, 2.0),
            vault_drop_m: within(settings.vault_drop_m, 0.0, 100.0),
            speed_m_per_s: within(settings.speed_m_per_s, 0.0, 20.0),
            slide_m_per_s: within(settings.slide_m_per_s, 0.5, 50.0),
            vault_m_per_s: within(settings.vault_m_per_s, 0.5, 50.0),
            pull_away_s: within(settings.pull_away_s, 0.0, 1e6),
        };
        let (body, crouch_height_m) = (BodySize::new(mover, false), BodySize::new(mover, true).height);
        Self { cover, mover: *mover, body, crouch_height_m, up: mover.up.normalize_or(Vec3::Y), is_crouched: false }
    }

    /// From the character's axis to the wall.
    pub fn standoff_m(&self) -> f32 {
        self.body.radius + self.cover.gap_m
    }

    /// A height at which all cover is, and no step.
    pub fn knee_m(&self) -> f32 {
        self.cover.low_m * 0.6
    }

    /// How far to each side of the axis the wall must reach: a hair under half the width, so that a
    /// wall of just that width counts.
    pub fn half_width_m(&self) -> f32 {
        self.cover.width_m / 2.0 - 0.008
    }

    pub fn own_body(&self) -> Option<BodyId> {
        self.mover.own_body
    }

    pub fn solids(&self) -> Filter {
        Filter::new(Flags::SOLID).ignoring(self.own_body())
    }

    pub fn level(&self, vector: Vec3) -> Vec3 {
        vector.reject_from_normalized(self.up)
    }

    /// The capsule's height behind cover whose top is `top_m` over the feet.
    pub fn ducked_height_m(&self, top_m: f32) -> f32 {
        (top_m - self.cover.duck_m).min(self.crouch_height_m).max(2.0 * self.body.radius)
    }
}

//! Rapier's and Avian's character controllers, each with a capsule that takes up the same room as ours.

use aeolus_sim::TICK_S;
use avian3d::prelude as avian;
use bevy::prelude::{App, Dir3, MinimalPlugins, Quat, Time, TransformPlugin};
use bevy::time::{Fixed, TimeUpdateStrategy};
use glam::Vec3;
use rapier3d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier3d::prelude::Capsule;
use std::time::Duration;

/// From the feet to the middle of the capsule.
pub const MIDDLE: Vec3 = Vec3::new(0.0, 0.9, 0.0);
const SLOPE_DEGREES: f32 = 50.1;

/// With stepping and snapping on.
pub fn rapier_character() -> (KinematicCharacterController, Capsule) {
    let controller = KinematicCharacterController {
        offset: CharacterLength::Absolute(0.01),
        autostep: Some(CharacterAutostep {
            max_height: CharacterLength::Absolute(0.4),
            min_width: CharacterLength::Absolute(0.1),
            include_dynamic_bodies: false,
        }),
        snap_to_ground: Some(CharacterLength::Absolute(0.4)),
        max_slope_climb_angle: SLOPE_DEGREES.to_radians(),
        min_slope_slide_angle: SLOPE_DEGREES.to_radians(),
        ..KinematicCharacterController::default()
    };
    (controller, Capsule::new_y(0.6, 0.29))
}

/// Neither peer has gravity or a jump of its own, so both are given ours.
#[derive(Clone, Copy, Default)]
pub struct Fall {
    pub up_m_per_s: f32,
    pub is_grounded: bool,
}

impl Fall {
    /// The velocity to ask for.
    pub fn with(&mut self, command: aeolus_character::Command) -> Vec3 {
        let take_off = if command.jump { (2.0 * 20.0 * 1.2_f32).sqrt() + 10.0 * TICK_S } else { 0.0 };
        self.up_m_per_s = if self.is_grounded && self.up_m_per_s <= 0.0 { take_off } else { self.up_m_per_s };
        self.up_m_per_s = (self.up_m_per_s - 20.0 * TICK_S).max(-55.0);
        command.velocity + Vec3::Y * self.up_m_per_s
    }
}

pub fn to_bevy(vector: Vec3) -> bevy::math::Vec3 {
    vector.to_array().into()
}

pub fn to_ours(vector: bevy::math::Vec3) -> Vec3 {
    vector.to_array().into()
}

/// Each update is one step.
pub fn avian_app() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, avian::PhysicsPlugins::default(), aeolus_bevy::CharacterPlugin));
    app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1)).insert_resource(Time::<Fixed>::from_hz(60.0)).finish();
    app.update();
    app
}

pub struct AvianCharacter {
    pub shape: avian::Collider,
    pub filter: avian::SpatialQueryFilter,
    config: avian::MoveAndSlideConfig,
}

impl AvianCharacter {
    pub fn new() -> Self {
        let (filter, config) = Default::default();
        Self { shape: avian::Collider::capsule(0.29, 1.2), filter, config }
    }

    /// One move-and-slide, with the hit callback used as its documentation suggests: floors stop a fall, and
    /// slopes over the limit are walls to one who stands or rises. Returns the new middle, and whether it met a floor.
    pub fn slide(
        &mut self,
        world: &avian::MoveAndSlide,
        middle: Vec3,
        velocity: Vec3,
        is_grounded: bool,
    ) -> (Vec3, bool) {
        let (Self { shape, filter, config }, mut has_landed) = (self, false);
        let (middle, velocity, dt) = (to_bevy(middle), to_bevy(velocity), Duration::from_secs_f32(TICK_S));
        let moved = world.move_and_slide(shape, middle, Quat::IDENTITY, velocity, dt, config, filter, |hit| {
            if is_floor(**hit.normal) {
                has_landed = true;
                hit.velocity.y = hit.velocity.y.max(0.0);
            } else if (is_grounded || velocity.y > 0.0) && hit.normal.y > 0.0 {
                *hit.normal = Dir3::new(hit.normal.with_y(0.0)).unwrap_or(*hit.normal);
            }
            avian::MoveAndSlideHitResponse::Accept
        });
        (to_ours(moved.position), has_landed)
    }

    /// Avian's own example counts a floor up to 0.2 m down.
    pub fn is_over_floor(&self, world: &avian::MoveAndSlide, middle: Vec3) -> bool {
        let reach = avian::ShapeCastConfig::from_max_distance(0.2);
        let hit = world.spatial_query.cast_shape(
            &self.shape,
            to_bevy(middle),
            Quat::IDENTITY,
            Dir3::NEG_Y,
            &reach,
            &self.filter,
        );
        hit.is_some_and(|hit| is_floor(hit.normal1))
    }
}

pub fn is_floor(normal: bevy::math::Vec3) -> bool {
    normal.y >= SLOPE_DEGREES.to_radians().cos()
}

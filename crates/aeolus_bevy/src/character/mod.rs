mod climbing;
mod cover;

pub use climbing::{ClimbChanged, ClimbingPlugin, Climbs, Hold, Ladder, Water};
pub use cover::{CoverChanged, CoverPlace, CoverPlugin, TakesCover};

use crate::convert::{self, to_bevy, to_ours};
use crate::{AeolusSystems, AvianGeometry, CharacterSettings, Controls, CoverSettings, StickSettings, SurfaceFlags};
use crate::{ClimbSettings, SwimSettings};
use aeolus_character::{
    ClimbAction, Command, Crowd, Facing, Heading, Movement, MovementCommand, MovementSettings, Mover, Step, Stick,
};
use aeolus_core::{BodyId, Capsule, Flags, Geometry, Marked};
use avian3d::prelude::*;
use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use climbing::Marks;
use cover::CoverEnabled;

/// Steps each [`Character`].
#[derive(Clone, Copy, Debug, Default)]
pub struct CharacterPlugin;

impl Plugin for CharacterPlugin {
    fn build(&self, app: &mut App) {
        if crate::is_first::<Self>(app) {
            // Interpolation may otherwise look for a teleport only after the next step has undone it.
            let notice_teleports = bevy_transform_interpolation::reset_easing_states_on_transform_change;
            app.register_type::<CharacterSettings>()
                .register_type::<StickSettings>()
                .add_systems(RunFixedMainLoop, notice_teleports.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop))
                .add_systems(FixedPostUpdate, (step, push).chain().in_set(AeolusSystems::Characters));
        }
    }

    fn is_unique(&self) -> bool {
        false
    }
}

/// Walks the entity by its [`Controls`], and keeps it out of colliders and other characters. Its `Transform` is
/// at its feet, in world space, and faces -Z as all do in Bevy; setting it teleports. With a kinematic body
/// and a collider, other bodies also bounce off it.
#[derive(Component, Clone, Debug)]
#[require(Controls, CharacterSettings, StickSettings, Transform, TransformInterpolation, SurfaceFlags(Flags::SOLID))]
pub struct Character {
    pub(crate) mover: Mover,
    pub(crate) movement: Movement,
    pub(crate) stick: Stick,
    /// Set for each step by the camera that follows it.
    pub(crate) heading: Option<Heading>,
    /// As of the last step.
    pub(crate) rules: MovementSettings,
    pub(crate) command: MovementCommand,
    last_step: Step,
    /// Where that put it.
    placed: Option<Vec3>,
    knock: Vec3,
    told_action: Option<ClimbAction>,
}

/// A character has left the ground by a jump.
#[derive(EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Jumped {
    /// The character.
    pub entity: Entity,
}

/// A character has come down.
#[derive(EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Landed {
    /// The character.
    pub entity: Entity,
    /// How fast it was falling.
    pub speed_m_per_s: f32,
}

impl Default for Character {
    fn default() -> Self {
        Self {
            mover: Mover::new(glam::Vec3::ZERO),
            movement: Movement::Walking,
            stick: default(),
            heading: None,
            rules: default(),
            command: default(),
            last_step: default(),
            placed: None,
            knock: Vec3::ZERO,
            told_action: None,
        }
    }
}

impl Character {
    /// How the last step really moved it, in m/s.
    pub fn velocity(&self) -> Vec3 {
        to_bevy(self.mover.velocity())
    }

    /// The body that it stands on, and the normal there.
    pub fn ground(&self) -> Option<(Entity, Vec3)> {
        self.mover.ground().and_then(|it| Some((AvianGeometry::entity(it.body)?, to_bevy(it.normal))))
    }

    /// The same for each wall, slope and ceiling that hindered the last step.
    pub fn contacts(&self) -> impl Iterator<Item = (Entity, Vec3)> {
        self.mover.contacts().iter().filter_map(|it| Some((AvianGeometry::entity(it.body)?, to_bevy(it.normal))))
    }

    /// Whether it is crouched: by command, in low cover, or for lack of headroom.
    pub fn is_crouched(&self) -> bool {
        self.mover.is_crouched()
    }

    /// Adds to its velocity. An upward part lifts it off the ground. NaN is ignored.
    pub fn knock(&mut self, velocity_change: Vec3) {
        self.knock += if velocity_change.is_finite() { velocity_change } else { Vec3::ZERO };
    }

    pub(crate) fn capsule(&self) -> Capsule {
        let mut body = self.rules.mover;
        body.crouch_height_m = self.movement.crouch_height_m(&body);
        self.mover.capsule(&body)
    }
}

#[derive(QueryData)]
#[query_data(mutable)]
struct Walker {
    entity: Entity,
    character: &'static mut Character,
    controls: &'static mut Controls,
    transform: &'static mut Transform,
    settings: &'static CharacterSettings,
    feel: &'static StickSettings,
    cover: Option<(&'static mut TakesCover, &'static CoverSettings)>,
    climbs: Has<Climbs>,
    climb: Option<&'static ClimbSettings>,
    swim: Option<&'static SwimSettings>,
}

impl WalkerItem<'_, '_> {
    /// Takes in the settings, a teleport and the controls.
    fn prepare(&mut self, is_cover_enabled: bool, is_climbing_enabled: bool, dt_s: f32) {
        let it = &mut *self.character;
        let controls = &mut *self.controls;
        let settings = self.settings;
        if it.placed.is_none_or(|placed| placed.distance(self.transform.translation) > 1e-3) {
            it.mover.teleport(to_ours(self.transform.translation));
            it.movement = Movement::Walking;
        }
        it.mover.knock(to_ours(std::mem::take(&mut it.knock)));
        it.rules.mover = settings.over(it.rules.mover);
        it.rules.mover.own_body = Some(AvianGeometry::body_id(self.entity));
        it.rules.climb = self.climb.map_or_else(default, |settings| settings.over(default()));
        it.rules.climb.climbs = self.climbs && is_climbing_enabled;
        it.rules.swim = self.swim.map_or_else(default, |settings| settings.over(default()));
        let mut knows_of_cover = false;
        if let Some((cover, cover_settings)) = &self.cover {
            it.rules.cover = cover_settings.over(default());
            knows_of_cover = cover.state.is_some();
        }
        // Its `TakesCover` was removed or replaced.
        if matches!(it.movement, Movement::Cover(_)) && !knows_of_cover {
            it.movement = Movement::Walking;
        }

        let (feel, up) = (self.feel.over(default()), it.rules.mover.up.normalize_or(glam::Vec3::Y));
        let heading = it.heading.take().unwrap_or_else(|| {
            it.stick.read(&feel, convert::stick(controls.move_stick), glam::Vec2::ZERO, dt_s);
            Heading::authored(glam::Vec3::NEG_Z, glam::Vec3::Y, up)
        });
        let pace = if it.mover.is_crouched() && it.mover.is_grounded() {
            settings.crouch_factor
        } else if controls.sprint && !controls.aim {
            settings.sprint_factor
        } else {
            1.0
        };
        let (command, take) = (&mut it.command, std::mem::take);
        let velocity = it.stick.velocity(&feel, heading, settings.speed_m_per_s * pace, dt_s);
        command.walk = Command::walk(velocity).jumping(take(&mut controls.jump)).crouching(controls.crouch);
        command.view = heading.forward();
        command.stick = command.view * controls.move_stick.y + command.view.cross(up) * controls.move_stick.x;
        command.toggle_cover = take(&mut controls.cover) && is_cover_enabled && self.cover.is_some();
        command.dash = take(&mut controls.dash);
        command.aim = controls.aim;
    }

    fn presence(&self) -> (BodyId, Capsule) {
        (AvianGeometry::body_id(self.entity), self.character.capsule())
    }

    fn walk(&mut self, world: &dyn Geometry, dt_s: f32) {
        let it = &mut *self.character;
        it.last_step = it.movement.step(world, &mut it.mover, &it.rules, it.command, dt_s);
        if let Some((cover, _)) = &mut self.cover {
            cover.state = it.movement.cover_state();
        }
    }

    fn show(&mut self, dt_s: f32) {
        let (it, up) = (&mut *self.character, self.settings.up.normalize_or(Vec3::Y));
        let in_cover = it.movement.cover_state().map(|state| state.facing);
        let wanted = if it.command.aim { it.command.view } else { in_cover.unwrap_or(it.command.walk.velocity) };
        let is_climbing = it.movement.climb_state().is_some();
        let wanted = if is_climbing { it.movement.facing(&it.mover, None, wanted) } else { wanted };
        let mut facing = Facing::new(to_ours(self.transform.rotation * Vec3::NEG_Z), to_ours(up));
        facing.turn(it.last_step.turned_radians, to_ours(up));
        facing.ease_toward(wanted, to_ours(up), self.settings.half_turn_s, dt_s);
        self.transform.translation = *it.placed.insert(to_bevy(it.mover.position()));
        self.transform.look_to(to_bevy(facing.direction()), up);
    }
}

fn step(
    mut walkers: Query<Walker>,
    (geometry, cover_enabled, time): (AvianGeometry, Option<Res<CoverEnabled>>, Res<Time>),
    marks: Option<Res<Marks>>,
    mut crowd: Local<Crowd>,
    mut commands: Commands,
) {
    let dt_s = time.delta_secs();
    let mut walkers: Vec<_> = walkers.iter_mut().collect();
    for walker in &mut walkers {
        walker.prepare(cover_enabled.is_some(), marks.is_some(), dt_s);
        let it = &mut *walker.character;
        it.mover.ride(&geometry, &it.rules.mover, dt_s);
    }
    let (ladders, pools) = marks.as_ref().map(|it| (&it.ladders[..], &it.pools[..])).unwrap_or_default();
    crowd.step(&Marked { world: &geometry, ladders, pools }, &mut walkers, WalkerItem::presence, |walker, world| {
        walker.walk(world, dt_s)
    });
    for walker in &mut walkers {
        walker.show(dt_s);
        let (entity, step) = (walker.entity, walker.character.last_step);
        if step.jumped {
            commands.trigger(Jumped { entity });
        }
        if let Some(speed_m_per_s) = step.landed_at_m_per_s {
            commands.trigger(Landed { entity, speed_m_per_s });
        }
    }
}

fn push(characters: Query<&Character>, mut bodies: Query<Forces>) {
    for push in characters.iter().flat_map(|character| character.mover.impulses()) {
        if let Some(mut body) = AvianGeometry::entity(push.body).and_then(|body| bodies.get_mut(body).ok()) {
            body.apply_linear_impulse_at_point(to_bevy(push.impulse_n_s), to_bevy(push.point));
        }
    }
}

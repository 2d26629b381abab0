//! Wading and swimming. The mover does the moving, with the water in place of gravity.

use crate::climb::PERSON_M;
use crate::{Command, Mover, MoverSettings, Step};
use aeolus_core::{Geometry, Portable, Water};
use glam::Vec3;

/// These are a person's. The feet float this much deeper than where swimming begins.
const FLOAT_M: f32 = 0.1;
/// Swimming ends this much shallower than it begins, so that the border is quiet.
const MARGIN_M: f32 = 0.02;
/// The water closes over the mouth this far under the top of the head.
const MOUTH_M: f32 = 0.15;
/// How quickly the velocity becomes the one that is wanted, up and down and level, each second.
const DRAG_PER_S: [f32; 2] = [16.0, 5.0];
/// The speed toward the floating height, for each metre away from it. With the drag, it settles with no bounce.
const BUOYANCY_PER_S: f32 = 5.0;
const SURFACING_M_PER_S: f32 = 3.0;
const DIVING_M_PER_S: f32 = 2.0;
const DRIFTING_M_PER_S: f32 = 0.35;
/// The shares of the speed that are lost, and of the current that is felt, in the deepest water that is waded.
const WADING_LOSS: f32 = 0.3;
const WADING_CURRENT: f32 = 0.4;

/// How a character swims. Lengths are for a body 1.8 m tall, and scale with the height in its [`MoverSettings`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SwimSettings {
    /// Deeper water is swum, and shallower is waded.
    pub depth_m: f32,
    /// Multiplies the speed of the walk.
    pub speed_factor: f32,
    /// The highest bank over the surface that is mantled.
    pub bank_m: f32,
}

impl Default for SwimSettings {
    fn default() -> Self {
        Self { depth_m: 1.2, speed_factor: 0.6, bank_m: 0.8 }
    }
}

/// A swimmer, in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SwimState {
    /// The point of the surface over the feet.
    pub surface: Vec3,
    /// Whether the mouth is under water.
    pub is_under: bool,
    /// How it moves through the water, in m/s.
    pub stroke: Vec3,
}

/// The water that a body is in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Immersion {
    water: Water,
    /// From the surface down to the feet.
    depth_m: f32,
    /// The same, where swimming begins.
    swum_m: f32,
    scale: f32,
}

impl Immersion {
    pub fn of(geometry: &dyn Geometry, mover: &Mover, settings: (&MoverSettings, &SwimSettings)) -> Option<Self> {
        let (up, scale) = (settings.0.up.normalize_or(Vec3::Y), settings.0.height_m.max(0.02) / PERSON_M);
        // The feet may be a hair under a pool's floor, or well under the water's own box.
        let water = [0.05, 1.0].into_iter().find_map(|y| geometry.water_at(mover.position() + up * y * scale))?;
        let swum_m = settings.1.depth_m.max(0.1) * scale;
        Some(Self { water, depth_m: (water.surface - mover.position()).dot(up), swum_m, scale })
    }

    pub fn is_swum(&self) -> bool {
        self.depth_m > self.swum_m + 0.002
    }

    /// The walk that the water leaves of `command`.
    pub fn wade(&self, mut command: Command) -> Command {
        let share = (self.depth_m / self.swum_m).clamp(0.0, 1.0).squared();
        command.velocity = command.velocity * (1.0 - WADING_LOSS * share) + self.water.current * WADING_CURRENT * share;
        command
    }
}

/// Takes a [`Mover`] through deep water. It is one of the ways of a [`Movement`](crate::Movement).
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Swim {
    /// Its level velocity, with the current.
    glide: Vec3,
    /// It has dived, and stays down until it is asked to rise.
    is_down: bool,
    surface: Vec3,
    is_under: bool,
    stroke: Vec3,
}

impl Swim {
    pub(crate) fn begin(mover: &mut Mover, up: Vec3) -> Self {
        let glide = mover.velocity().reject_from_normalized(up);
        mover.leave_ground_behind();
        mover.set_momentum(mover.momentum().project_onto_normalized(up));
        Self { glide, ..Self::default() }
    }

    /// Where they are in the water.
    pub fn state(&self) -> SwimState {
        SwimState { surface: self.surface, is_under: self.is_under, stroke: self.stroke }
    }

    pub(crate) fn goes_on(water: &Immersion, mover: &Mover) -> bool {
        let least_m = if mover.is_grounded() { water.swum_m - MARGIN_M * water.scale } else { water.swum_m / 2.0 };
        water.depth_m > least_m
    }

    /// The heights over the feet between which a bank is mantled, for one who is at the surface.
    pub(crate) fn banks_m(&self, water: &Immersion, settings: &SwimSettings) -> Option<[f32; 2]> {
        let is_up = !self.is_down && water.depth_m < water.swum_m + 2.0 * FLOAT_M * water.scale;
        is_up.then_some([0.3 * water.scale, water.depth_m + (settings.bank_m.max(0.0) + 0.01) * water.scale])
    }

    pub(crate) fn step(
        &mut self,
        geometry: &dyn Geometry,
        mover: &mut Mover,
        (body, settings): (&MoverSettings, &SwimSettings),
        (command, water): (Command, &Immersion),
        dt_s: f32,
    ) -> Step {
        let up = body.up.normalize_or(Vec3::Y);
        let level = |vector: Vec3| if vector.is_finite() { vector.reject_from_normalized(up) } else { Vec3::ZERO };
        let sunk_m = water.depth_m - water.swum_m - FLOAT_M * water.scale;
        self.is_down = command.crouch || (self.is_down && !command.jump && sunk_m > 0.3 * water.scale);
        // It goes up over a step under water, as it cannot walk up one.
        let is_at_a_step =
            mover.contacts().iter().any(|it| it.normal.dot(up) > 0.1) && level(command.velocity) != Vec3::ZERO;
        let wanted_m_per_s = if command.crouch {
            -DIVING_M_PER_S
        } else if is_at_a_step && water.depth_m > water.swum_m - body.step_m {
            DIVING_M_PER_S / 2.0
        } else if self.is_down {
            DRIFTING_M_PER_S
        } else {
            (BUOYANCY_PER_S * sunk_m).clamp(-SURFACING_M_PER_S, SURFACING_M_PER_S)
        };
        let [rising, gliding] = DRAG_PER_S.map(|rate| 1.0 - (-rate * dt_s).portable_exp());
        let rise_m_per_s = mover.momentum().dot(up) + (wanted_m_per_s - mover.momentum().dot(up)) * rising;
        let wanted = level(command.velocity) * settings.speed_factor.max(0.0) + level(water.water.current);
        self.glide += level(mover.momentum()) + (wanted - self.glide) * gliding;
        mover.leave_ground_behind();
        mover.set_momentum(up * rise_m_per_s);

        let weightless = MoverSettings { gravity_m_per_s2: 0.0, jump_height_m: 0.0, ..*body };
        let step = mover.step(geometry, &weightless, Command::walk(self.glide).crouching(self.is_down), dt_s);
        let height_m = if mover.is_crouched() { body.crouch_height_m } else { body.height_m };
        self.surface = mover.position() + up * (water.water.surface - mover.position()).dot(up);
        self.is_under = self.surface.distance(mover.position()) > height_m - MOUTH_M * water.scale;
        self.stroke = mover.velocity() - level(water.water.current);
        Step { landed_at_m_per_s: None, ..step }
    }
}

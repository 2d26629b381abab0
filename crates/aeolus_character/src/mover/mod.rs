//! The kinematic mover. See [`Mover`] for the order of a step.

mod bodies;
mod command;
mod edges;
mod escape;
mod floor;
mod holding;
mod motion;
mod piece;
mod placement;
mod planes;
mod rest;
mod riding;
mod scene;
mod settings;
mod slide;
mod squeeze;
mod surroundings;
mod travel;

pub use command::{Command, Contact, Impulse, Step};
pub use settings::MoverSettings;

use aeolus_core::{BodyId, Capsule, Geometry};
pub(crate) use floor::Reach;
use glam::{DVec3, Vec3};
pub(crate) use holding::Pause;
pub(crate) use piece::{Piece, Shape};
use rest::Rest;
use riding::Ride;
pub(crate) use scene::Scene;
pub(crate) use settings::BodySize;
use squeeze::Press;
pub(crate) use surroundings::pieces;
use surroundings::{GatherRequest, Surroundings};

const LONGEST_STEP_S: f32 = 0.1;
const TOP_SPEED_M_PER_S: f32 = 200.0;

/// An upright capsule that walks, jumps, crouches, rides and pushes.
///
/// A step goes like this:
///
/// 1. Go along with the ground, and work out the rest of the motion: the command, a jump or a fall, and a knock.
/// 2. Look at the geometry nearby, most of which is kept from earlier steps.
/// 3. Cover the distance in moves shorter than the radius, each ending on the floor and clear of
///    all walls, so that nothing is passed through at any speed.
/// 4. Slide aside from whatever presses it against a wall, or else be crushed.
/// 5. Report the contacts, and the impulses that the game should give to its bodies.
///
/// Step it after the physics engine has moved its bodies.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Mover {
    /// Double precision, so that small moves add up truly far from the middle of the world.
    feet: DVec3,
    velocity: Vec3,
    momentum: Vec3,
    ground: Option<Contact>,
    /// How far above the feet the real floor is; below them while perched on the edge of a step.
    foothold_m: f32,
    ride: Ride,
    /// How long it and the body that it stands on have been still.
    still_s: f32,
    press: Option<Press>,
    crushed_by: Option<BodyId>,
    crouched: bool,
    just_placed: bool,
    /// It tries out a way through one instant of the world, in which nothing moves.
    is_stand_in: bool,
    /// Time since standing on ground, or infinity after a jump.
    airborne_s: f32,
    since_jump_press_s: f32,
    /// A search for a free place is costly, so one that failed is not repeated at once.
    escape_rest_s: f32,
    pub(crate) pause: Pause,
    #[cfg_attr(feature = "serde", serde(skip))]
    surroundings: Surroundings,
    /// The last move that changed nothing.
    #[cfg_attr(feature = "serde", serde(skip))]
    idle_move: Option<Rest>,
    #[cfg_attr(feature = "serde", serde(skip))]
    contacts: Vec<Contact>,
    #[cfg_attr(feature = "serde", serde(skip))]
    impulses: Vec<Impulse>,
}

impl Mover {
    /// A character at rest. If `feet` is inside something, the first step finds a free place.
    pub fn new(feet: Vec3) -> Self {
        let mut mover = Self {
            feet: DVec3::ZERO,
            velocity: Vec3::ZERO,
            momentum: Vec3::ZERO,
            ground: None,
            foothold_m: 0.0,
            ride: Ride::default(),
            still_s: 0.0,
            press: None,
            crushed_by: None,
            crouched: false,
            just_placed: true,
            is_stand_in: false,
            airborne_s: f32::INFINITY,
            since_jump_press_s: f32::INFINITY,
            escape_rest_s: 0.0,
            pause: Pause::default(),
            surroundings: Surroundings::new(),
            idle_move: None,
            contacts: Vec::with_capacity(planes::MOST_PLANES),
            impulses: Vec::with_capacity(planes::MOST_PLANES + 1),
        };
        mover.teleport(feet);
        mover
    }

    /// Where the feet are.
    pub fn position(&self) -> Vec3 {
        self.feet.as_vec3()
    }

    /// How the last step really moved it, in m/s.
    pub fn velocity(&self) -> Vec3 {
        self.velocity
    }

    /// The part of its velocity that is neither the command's nor its ground's: a fall, or a knock.
    pub fn momentum(&self) -> Vec3 {
        self.momentum
    }

    /// What it stands on.
    pub fn ground(&self) -> Option<Contact> {
        self.ground
    }

    /// Whether it stands on something.
    pub fn is_grounded(&self) -> bool {
        self.ground.is_some()
    }

    /// Whether it is crouched, by command or for lack of headroom.
    pub fn is_crouched(&self) -> bool {
        self.crouched
    }

    /// The room that it takes up.
    pub fn capsule(&self, settings: &MoverSettings) -> Capsule {
        let (radius_m, height_m) = BodySize::radius_and_height(settings, self.crouched);
        let up = settings.up.normalize_or(Vec3::Y);
        Capsule { ends: [self.position() + up * radius_m, self.position() + up * (height_m - radius_m)], radius_m }
    }

    pub(crate) fn shoulder(&self, settings: &MoverSettings, crouch_height_m: f32) -> Vec3 {
        let height_m = if self.crouched { crouch_height_m } else { settings.height_m };
        self.position() + settings.up.normalize_or(Vec3::Y) * 0.8 * height_m
    }

    /// The walls, slopes and ceilings that hindered the last step.
    pub fn contacts(&self) -> &[Contact] {
        &self.contacts
    }

    /// The pushes that the last step would give to dynamic bodies.
    pub fn impulses(&self) -> &[Impulse] {
        &self.impulses
    }

    /// Puts it at `feet`, at rest, without touching anything on the way. NaN is ignored.
    pub fn teleport(&mut self, feet: Vec3) {
        if feet.is_finite() {
            self.feet = feet.as_dvec3();
            self.velocity = Vec3::ZERO;
            self.momentum = Vec3::ZERO;
            self.ground = None;
            self.ride = Ride::default();
            self.still_s = 0.0;
            self.press = None;
            self.crushed_by = None;
            self.just_placed = true;
            self.airborne_s = f32::INFINITY;
            self.escape_rest_s = 0.0;
            self.pause = Pause::default();
            self.surroundings.forget();
            self.idle_move = None;
        }
    }

    /// Carries it, crouched and in the air, along a way that the caller has found to be clear.
    pub(crate) fn glide(&mut self, offset: Vec3, dt_s: f32) {
        self.feet += offset.as_dvec3();
        self.velocity = offset / dt_s + self.ride.velocity;
        self.momentum = Vec3::ZERO;
        self.ground = None;
        self.ride.offset = None;
        self.crouched = true;
        self.airborne_s = f32::INFINITY;
        self.contacts.clear();
        self.impulses.clear();
    }

    /// Makes it a stand-in at `feet`, with nothing left of what it did before.
    pub(crate) fn restart(&mut self, feet: Vec3, crouched: bool) {
        self.teleport(feet);
        self.crouched = crouched;
        self.is_stand_in = true;
    }

    /// How far it has been carried for the coming step.
    pub(crate) fn ridden(&self) -> Vec3 {
        self.ride.offset.unwrap_or_default()
    }

    /// Crouches it at once, for a place with no headroom. It stands up in its next step, if it can.
    pub fn crouch(&mut self) {
        self.crouched = true;
    }

    /// Adds to its velocity. An upward part lifts it off the ground. NaN is ignored.
    pub fn knock(&mut self, velocity_change: Vec3) {
        if velocity_change.is_finite() {
            self.momentum = (self.momentum + velocity_change).clamp_length_max(TOP_SPEED_M_PER_S);
        }
    }

    /// Advances by `dt_s`. Zero, less or NaN does nothing, and more than 0.1 s counts as 0.1 s.
    /// Speeds are capped at 200 m/s.
    pub fn step(
        &mut self,
        geometry: &(impl Geometry + ?Sized),
        settings: &MoverSettings,
        command: Command,
        dt_s: f32,
    ) -> Step {
        let mut step = Step::default();
        self.impulses.clear();
        if dt_s.is_nan() || dt_s <= 0.0 {
            return step;
        }
        let dt_s = dt_s.min(LONGEST_STEP_S);
        let up = settings.up.normalize_or(Vec3::Y);
        self.surroundings.set_up(up);
        self.crouched |= command.crouch;
        self.escape_rest_s -= dt_s;
        self.ride(geometry, settings, dt_s);
        if self.just_placed {
            step.relocated = self.settle(geometry, settings);
        }
        self.ride.is_holding = false;
        step.turned_radians = self.ride.turn_radians;
        let walk = if command.velocity.is_finite() { command.velocity.reject_from_normalized(up) } else { Vec3::ZERO };

        self.surroundings.borrow_scratch();
        if let Some(body) = self.crushed_by {
            self.lie_crushed(geometry, settings, body, dt_s);
        } else {
            step.jumped = self.take_off(settings, command, dt_s);
            let buried = self.travel(geometry, settings, Command { velocity: walk, ..command }, dt_s, &mut step);
            if let Some(press) = self.press {
                self.give_way(geometry, settings, press, dt_s);
            } else if buried && self.escape_rest_s <= 0.0 {
                step.relocated |= self.escape(geometry, settings, false);
            }
        }
        self.surroundings.return_scratch();
        self.ride.offset = None;
        step.crushed = self.crushed_by.is_some();
        step.squeezed |= step.crushed;
        self.press_on_bodies(geometry, settings, walk, dt_s);
        step
    }

    /// Looks at all that a character could touch by going `range_m` in any direction.
    fn gather_near(
        &mut self,
        geometry: &(impl Geometry + ?Sized),
        settings: &MoverSettings,
        size: &BodySize,
        range_m: f32,
        dt_s: f32,
    ) {
        self.surroundings.gather_near(geometry, &self.gather_request(settings, size, range_m, dt_s));
    }

    fn gather_request(&self, settings: &MoverSettings, size: &BodySize, range_m: f32, dt_s: f32) -> GatherRequest {
        // The tread of a step is probed a radius beyond the capsule, and stairs may be steep.
        let across = 2.0 * size.radius + range_m;
        let along = size.height / 2.0 + size.step + range_m * size.slope_tan.max(3.0) + 0.05;
        let center = self.center(settings);
        // The centre is lower while crouched, and the character may be about to stand.
        let along = along + if self.crouched { size.height / 2.0 } else { 0.0 };
        GatherRequest {
            center,
            half_extents: Vec3::new(across, along, across),
            own_body: settings.own_body,
            dt_s: if self.is_stand_in { 0.0 } else { dt_s },
            carrier: self.carrier(),
            carried: if dt_s > 0.0 { self.ridden() } else { Vec3::ZERO },
        }
    }

    fn center(&self, settings: &MoverSettings) -> DVec3 {
        let to_center = Vec3::Y * BodySize::radius_and_height(settings, self.crouched).1 / 2.0;
        self.feet + self.surroundings.vector_to_world(to_center).as_dvec3()
    }
}

fn scene<'a>(frame: &'a Surroundings, settings: &MoverSettings, size: BodySize) -> Scene<'a> {
    let (mass_kg, kick_mass_kg) = (settings.mass_kg, settings.kick_mass_kg);
    Scene { pieces: &frame.near, size, lag: 0.0, share: 1.0, fastest_drift: frame.fastest_drift, mass_kg, kick_mass_kg }
}

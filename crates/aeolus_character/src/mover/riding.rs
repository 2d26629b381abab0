//! Being carried by moving ground.
//!
//! The character is carried first, and the rest of the step is worked out in the frame of what carries it. There a deck
//! stands still and the fixed world drifts by, so all that holds on still ground holds on the deck, at any speed.
//!
//! In the air the frame goes on. It follows the platform for as long as that is below and changes speed gently, and
//! after that keeps its velocity.

use super::{LONGEST_STEP_S, Mover, MoverSettings, TOP_SPEED_M_PER_S};
use aeolus_core::{Body, BodyId, Filter, Flags, Geometry, Motion, Portable, Pose};
use glam::{DVec3, Vec3};

/// How far below a character in the air its platform may be.
const HIGHEST_RIDE_M: f32 = 30.0;
/// Less than gravity, so that a floor that drops away does not take a jumper with it.
const GENTLE_M_PER_S2: f32 = 8.0;
/// Two bodies whose velocities differ by less are parts of one deck.
pub(super) const SAME_M_PER_S: f32 = 0.12;

/// A moving body, and where it was at the end of the last step.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub(super) struct Platform {
    pub body: BodyId,
    pose: Pose,
}

/// The frame that the character moves in.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub(super) struct Ride {
    pub platform: Option<Platform>,
    pub velocity: Vec3,
    pub turn_radians: f32,
    /// How far the character has already been carried for the coming step.
    pub offset: Option<Vec3>,
    /// It was placed over the platform and has yet to land, so it takes whatever speed that starts with.
    pub is_boarding: bool,
    /// It hangs from the platform, or from the fixed world if there is none.
    pub is_holding: bool,
}

impl Platform {
    pub fn board(geometry: &(impl Geometry + ?Sized), body: BodyId) -> Option<Self> {
        Some(Self { body, pose: geometry.body(body)?.pose })
    }

    /// The offset and the turn of `feet` since the last step. They come from the change of pose, in double precision:
    /// velocities would let a rider drift.
    fn advance(&mut self, geometry: &(impl Geometry + ?Sized), feet: DVec3, up: Vec3) -> Option<(Vec3, f32)> {
        let pose = geometry.body(self.body)?.pose;
        let before = std::mem::replace(&mut self.pose, pose);
        if pose == before {
            return Some((Vec3::ZERO, 0.0));
        }
        let turn = pose.rotation.as_dquat().normalize() * before.rotation.as_dquat().normalize().inverse();
        let carried = pose.position.as_dvec3() + turn * (feet - before.position.as_dvec3());
        let twist = (turn.xyz().dot(up.as_dvec3()) * turn.w.signum()).portable_atan2(turn.w.abs());
        Some(((carried - feet).as_vec3(), 2.0 * twist as f32))
    }
}

impl Mover {
    /// The moving body that it stands on or hangs from, or that it has jumped from and is still over.
    pub fn carrier(&self) -> Option<BodyId> {
        self.ride.platform.map(|platform| platform.body)
    }

    /// The part of its velocity that moving ground gave it. In the air, that of the ground that it left.
    pub fn carried(&self) -> Vec3 {
        self.ride.velocity
    }

    /// The rest of its velocity, which is all of it on still ground.
    pub fn own_velocity(&self) -> Vec3 {
        self.velocity - self.ride.velocity
    }

    /// How far the ground turned it in the last step, anticlockwise about `up`.
    pub fn turned_radians(&self) -> f32 {
        self.ride.turn_radians
    }

    /// Makes a character that has just been placed go along with the moving body below it, if there is one. Call it
    /// before the physics engine moves its bodies, or the body will have gone one step without it.
    pub fn board(&mut self, geometry: &(impl Geometry + ?Sized), settings: &MoverSettings) {
        if self.ground.is_none() && self.ride.platform.is_none() && !self.ride.is_holding {
            let below = self.body_below(geometry, settings, self.feet);
            self.ride.platform = below.and_then(|body| Platform::board(geometry, body));
            self.ride.is_boarding = true;
        }
    }

    /// The first part of a step, which [`step`](Self::step) does by itself if it has not been done: goes along with the
    /// ground. Do it for all the members of a [`Crowd`](crate::Crowd) first, so that they meet where they really are.
    pub fn ride(&mut self, geometry: &(impl Geometry + ?Sized), settings: &MoverSettings, dt_s: f32) {
        if self.ride.offset.is_some() || dt_s.is_nan() || dt_s <= 0.0 {
            return;
        }
        let (up, dt_s) = (settings.up.normalize_or(Vec3::Y), dt_s.min(LONGEST_STEP_S));
        let moved = self.ride.platform.as_mut().and_then(|platform| platform.advance(geometry, self.feet, up));
        // A body that went further than anything can has been teleported, and leaves its rider.
        let moved = moved.filter(|(offset, _)| offset.length() <= TOP_SPEED_M_PER_S * dt_s);
        let is_held = self.ground.is_some() || self.ride.is_holding;
        let moved = moved.filter(|&(offset, _)| is_held || self.stays_over(geometry, settings, offset, dt_s));
        if moved.is_none() {
            self.ride.platform = None;
        }
        let coasted = if is_held { Vec3::ZERO } else { self.ride.velocity * dt_s };
        let (offset, turn_radians) = moved.unwrap_or((coasted, 0.0));
        self.feet += offset.as_dvec3();
        self.ride = Ride { velocity: offset / dt_s, turn_radians, offset: Some(offset), ..self.ride };
    }

    /// Forgets the speed of what carries it, for a copy that is stepped ahead in a world that stands still.
    pub fn halt_carrier(&mut self) {
        if self.ride.platform.is_some() {
            self.ride.velocity = Vec3::ZERO;
        }
    }

    /// Whether a character in the air is still the rider of a platform that would carry it by `offset`.
    fn stays_over(
        &self,
        geometry: &(impl Geometry + ?Sized),
        settings: &MoverSettings,
        offset: Vec3,
        dt_s: f32,
    ) -> bool {
        let (velocity, feet) = (offset / dt_s, self.feet + offset.as_dvec3());
        let is_starting = self.ride.is_boarding && self.ride.velocity == Vec3::ZERO;
        let is_gentle = velocity.distance(self.ride.velocity) <= GENTLE_M_PER_S2 * dt_s;
        let is_same_deck = |id: BodyId| {
            let keeps_pace = |body: Body| body.velocity_at(feet.as_vec3()).distance(velocity) < SAME_M_PER_S;
            Some(id) == self.carrier() || geometry.body(id).is_some_and(keeps_pace)
        };
        (is_starting || is_gentle)
            && self.carrier().is_some_and(|body| is_driven(geometry, body))
            && self.body_below(geometry, settings, feet).is_some_and(is_same_deck)
    }

    /// The floor below, if that is one that the game moves.
    fn body_below(&self, geometry: &(impl Geometry + ?Sized), settings: &MoverSettings, feet: DVec3) -> Option<BodyId> {
        let up = settings.up.normalize_or(Vec3::Y);
        let (knee, solids) =
            (feet.as_vec3() + up * settings.radius_m, Filter::new(Flags::SOLID).ignoring(settings.own_body));
        let mut moving = solids.only(Motion::Moving);
        let mut from = knee;
        // A crate or two may lie between.
        for _ in 0..3 {
            let hit = geometry.cast_ray(from, -up, HIGHEST_RIDE_M, moving)?;
            if is_driven(geometry, hit.surface.body) {
                let fixed = geometry.cast_ray(knee, -up, knee.distance(hit.point), solids.only(Motion::Fixed));
                return fixed.is_none().then_some(hit.surface.body);
            }
            from = hit.point - up * 0.001;
            moving = moving.ignoring(Some(hit.surface.body));
        }
        None
    }
}

/// Whether the game moves it, and not forces. A crate that is kicked away is not to be followed.
fn is_driven(geometry: &(impl Geometry + ?Sized), id: BodyId) -> bool {
    geometry.body(id).is_some_and(|body| body.mass_kg.is_none())
}

//! The mover's dealings with moving bodies: riding them and pushing them.

use super::{Contact, Impulse, MoverSettings};
use aeolus_core::{BodyId, Geometry, Pose};
use glam::{DVec3, Vec3};

/// The moving body underfoot, and where it was at the end of the last step.
#[derive(Clone, Copy, Debug)]
pub(super) struct Platform {
    pub body: BodyId,
    pose: Pose,
}

/// What a body did to its rider since the last step.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Carry {
    pub offset: Vec3,
    pub turn_radians: f32,
}

impl Platform {
    pub fn board(geometry: &(impl Geometry + ?Sized), body: BodyId) -> Option<Self> {
        Some(Self { body, pose: geometry.body(body)?.pose })
    }

    /// From the change of pose, in double precision: velocities would let a rider drift.
    pub fn carry(&self, geometry: &(impl Geometry + ?Sized), feet: DVec3, up: Vec3) -> Option<Carry> {
        let pose = geometry.body(self.body)?.pose;
        let turn = pose.rotation.as_dquat().normalize() * self.pose.rotation.as_dquat().normalize().inverse();
        let carried = pose.position.as_dvec3() + turn * (feet - self.pose.position.as_dvec3());
        let twist = (turn.xyz().dot(up.as_dvec3()) * turn.w.signum()).atan2(turn.w.abs());
        Some(Carry { offset: (carried - feet).as_vec3(), turn_radians: 2.0 * twist as f32 })
    }
}

/// The push that brings a touched body up to the character's pace, as far as strength allows.
pub(super) fn push(
    geometry: &(impl Geometry + ?Sized),
    settings: &MoverSettings,
    contact: &Contact,
    velocity: Vec3,
    dt_s: f32,
) -> Option<Impulse> {
    let body = geometry.body(contact.body)?;
    let up = settings.up.normalize_or(Vec3::Y);
    let direction = (-contact.normal).reject_from_normalized(up).try_normalize()?;
    // Level with the centre of mass, so that a crate slides instead of toppling.
    let point = contact.point + (body.center_of_mass - contact.point).project_onto_normalized(up);
    let pace = velocity.dot(direction);
    let shortfall = pace - body.velocity_at(point).dot(direction);
    let strength = (body.mass_kg? * shortfall).min(settings.push_force_n * dt_s);
    (pace > 0.0 && strength > 0.0).then_some(Impulse { body: contact.body, point, impulse_n_s: direction * strength })
}

/// The character's weight on the body underfoot, capped so that a light body does not jitter.
pub(super) fn weight(
    geometry: &(impl Geometry + ?Sized),
    settings: &MoverSettings,
    ground: &Contact,
    dt_s: f32,
) -> Option<Impulse> {
    let mass_kg = settings.mass_kg.min(2.0 * geometry.body(ground.body)?.mass_kg?);
    let impulse_n_s = -settings.up.normalize_or(Vec3::Y) * mass_kg * 9.81 * dt_s;
    Some(Impulse { body: ground.body, point: ground.point, impulse_n_s })
}

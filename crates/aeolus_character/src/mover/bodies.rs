//! What the mover does to dynamic bodies: pushing them, and weighing on them.

use super::{Contact, Impulse, Mover, MoverSettings};
use aeolus_core::Geometry;
use glam::Vec3;

/// Once all has been still for this long the weight stops, so that the body can sleep instead of creeping.
const SETTLING_S: f32 = 0.5;
const STILL_M_PER_S: f32 = 0.02;

impl Mover {
    /// Lists the impulses of a step in which it tried to go at `walk`.
    pub(super) fn press_on_bodies(
        &mut self,
        geometry: &(impl Geometry + ?Sized),
        settings: &MoverSettings,
        walk: Vec3,
        dt_s: f32,
    ) {
        for contact in &self.contacts {
            if self.impulses.iter().all(|given| given.body != contact.body) {
                self.impulses.extend(push(geometry, settings, contact, walk + self.momentum, self.ride.velocity, dt_s));
            }
        }
        let ground = self.ground.filter(|_| self.ride.platform.is_some());
        let Some((ground, body)) = ground.and_then(|ground| Some((ground, geometry.body(ground.body)?))) else {
            self.still_s = 0.0;
            return;
        };
        let up = settings.up.normalize_or(Vec3::Y);
        let sway_m_per_s = body.angular_velocity.length() * ground.point.distance(body.center_of_mass);
        let is_still = self.own_velocity().length().max(sway_m_per_s).max(self.velocity.dot(up).abs()) < STILL_M_PER_S;
        self.still_s = if is_still { self.still_s + dt_s } else { 0.0 };
        if let Some(body_kg) = body.mass_kg.filter(|_| self.still_s < SETTLING_S) {
            // Capped, so that a light body does not jitter.
            let impulse_n_s = -up * settings.mass_kg.min(2.0 * body_kg) * 9.81 * dt_s;
            self.impulses.push(Impulse { body: ground.body, point: ground.point, impulse_n_s });
        }
    }
}

/// The push that brings a touched body up to the character's pace, as far as strength allows.
fn push(
    geometry: &(impl Geometry + ?Sized),
    settings: &MoverSettings,
    contact: &Contact,
    velocity: Vec3,
    carried: Vec3,
    dt_s: f32,
) -> Option<Impulse> {
    let body = geometry.body(contact.body)?;
    let up = settings.up.normalize_or(Vec3::Y);
    let direction = (-contact.normal).reject_from_normalized(up).try_normalize()?;
    // Level with the centre of mass, so that a crate slides instead of toppling.
    let point = contact.point + (body.center_of_mass - contact.point).project_onto_normalized(up);
    let pace = velocity.dot(direction);
    let shortfall = pace - (body.velocity_at(point) - carried).dot(direction);
    let strength = (body.mass_kg? * shortfall).min(settings.push_force_n * dt_s);
    (pace > 0.0 && strength > 0.0).then_some(Impulse { body: contact.body, point, impulse_n_s: direction * strength })
}

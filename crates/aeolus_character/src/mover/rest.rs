//! Spares a character who is getting nowhere the same work on every step.
//!
//! A move depends only on what is listed here, and on the moving pieces near. So one that changed nothing, with no such
//! piece near, would change nothing again.

use super::surroundings::FixedPieces;
use super::{Command, Contact, Mover, MoverSettings};
use glam::{DVec3, Vec3};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Rest {
    feet: DVec3,
    command: Command,
    ground: Contact,
    foothold_m: f32,
    crouched: bool,
    contacts: usize,
    pieces: FixedPieces,
    dt_s: f32,
    settings: MoverSettings,
}

impl Mover {
    /// All that its next move depends on, if it stands still among fixed pieces. Those must have been gathered.
    pub(super) fn rest(&self, settings: &MoverSettings, command: Command, dt_s: f32) -> Option<Rest> {
        let is_still = [self.velocity, self.momentum, self.ride.velocity] == [Vec3::ZERO; 3];
        if !is_still || self.ride.platform.is_some() || self.press.is_some() {
            return None;
        }
        Some(Rest {
            feet: self.feet,
            command,
            ground: self.ground?,
            foothold_m: self.foothold_m,
            crouched: self.crouched,
            contacts: self.contacts.len(),
            pieces: self.surroundings.fixed_pieces_alone()?,
            dt_s,
            settings: *settings,
        })
    }
}

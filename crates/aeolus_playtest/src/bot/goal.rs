//! Something for a bot to do, and what that is worth.

use super::climbing::Ascent;
use crate::knowledge::Knowledge;
use aeolus_core::Portable;
use aeolus_sim::ObjectId;
use glam::Vec3;
use rustc_hash::FxBuildHasher;
use std::hash::{BuildHasher, Hash};

/// Goals whose ends are in the same cubes of this side are one.
const SAME_PLACE_M: f32 = 0.7;
/// What a move to new ground is worth.
pub const DISCOVERY: f32 = 8.0;
/// What anything is still worth once it has been done.
pub const PASTIME: f32 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Maneuver {
    /// Just go there.
    Visit,
    /// Walk off an edge.
    Drop,
    /// Jump onto, over or across.
    Leap,
    /// Push on, crouched, where the navigation mesh ends at no wall.
    Squeeze,
    /// Press along a wall.
    Hug,
    /// Take cover, slide, aim and vault.
    Cover,
    /// Run and jump every way.
    Flail,
    /// Get into or up to an object, and use it if that can be done.
    Touch(ObjectId),
    /// Wait for a platform, and get off somewhere else.
    Ride(ObjectId),
    /// Get up a wall or a bank.
    Climb(Ascent),
    /// Get on a ladder by walking this way, and go to its other end.
    Ladder(Vec3),
}

#[derive(Clone, Copy, Debug)]
pub struct Goal {
    pub maneuver: Maneuver,
    /// Where it starts, on the ground.
    pub from: Vec3,
    /// What it makes for.
    pub to: Vec3,
    /// There is nothing under `to`.
    pub is_void: bool,
    /// The same for every bot.
    pub key: u64,
    /// Where it led before, if it is a step on the way to another.
    pub expected: Option<Vec3>,
}

pub fn hash(value: impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}

/// From 0 to 1, by chance but always the same.
pub fn chance(value: impl Hash) -> f32 {
    fastrand::Rng::with_seed(hash(value)).f32()
}

impl Goal {
    pub fn new(maneuver: Maneuver, from: Vec3, to: Vec3) -> Self {
        let cubes = [from, to].map(|point| (point / SAME_PLACE_M).round().as_ivec3());
        Self {
            maneuver,
            from,
            to,
            is_void: false,
            key: hash((std::mem::discriminant(&maneuver), cubes)),
            expected: None,
        }
    }

    /// Whether it may lead where walking does not.
    pub fn is_a_move(&self) -> bool {
        use Maneuver::*;
        matches!(self.maneuver, Drop | Leap | Climb(_) | Ladder(_) | Squeeze | Ride(_))
    }

    /// For one that was read off the ground, and has been tried this often. `is_known` is about where it leads.
    pub fn worth(&self, knowledge: &Knowledge, tries: u8, is_known: bool) -> f32 {
        let untried = match self.maneuver {
            _ if self.is_void => {
                match knowledge.falls.iter().map(|fall| fall.distance(self.from)).fold(f32::MAX, f32::min) {
                    ..2.5 => return 0.0,
                    ..10.0 => 1.0,
                    _ => 30.0 / (1.0 + knowledge.falls.len() as f32 / 10.0),
                }
            }
            Maneuver::Visit if is_known || tries > 0 => 0.0,
            Maneuver::Visit => 4.0,
            Maneuver::Hug => 0.5,
            Maneuver::Cover => 0.35,
            _ if is_known => 0.15,
            _ => DISCOVERY,
        };
        let is_worth_retrying = self.is_a_move() && !is_known && tries < 3;
        if tries == 0 || is_worth_retrying {
            (untried / f32::from(1 + tries).portable_powf(3.0)).max(PASTIME)
        } else {
            PASTIME
        }
    }
}

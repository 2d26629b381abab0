//! Weapons and what they do.
//!
//! A player aims and fires at the start of a tick, at the world as the last frame showed it. What
//! flies moves after the bodies have. The dead are dealt with last, once their scripts have been told.

pub mod arsenal;
pub mod blast;
pub mod drowning;
pub mod health;
pub mod homing;
pub mod lag;
pub mod melee;
pub mod shots;

use crate::perception::Noises;
use crate::physics::Physics;
use crate::scene::Scene;

/// All that a shot can affect.
pub struct Battle<'a> {
    pub scene: &'a mut Scene,
    pub physics: &'a mut Physics,
    pub noises: &'a mut Noises,
    pub shots: &'a mut shots::Shots,
}

fn by_name<S: serde::Serializer>(weapon: &aeolus_level::Weapon, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(&weapon.name)
}

//! What there is to show of a hand-to-hand fight.

use crate::actors::character::Character;
use crate::base::{ObjectId, TICK_S};
use crate::combat::melee::{Act, Fighter};
use crate::scene::Scene;
use glam::Vec3;

/// What a fighter is doing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Move {
    /// Its index among the attacks of the weapon in hand.
    Attack(usize),
    /// Which way, in the fighter's own axes.
    Dodge(Vec3),
    /// Holding a block.
    Block,
    /// Reeling from a blow or a parry.
    Stagger,
    /// Falling, lying and getting up.
    KnockDown,
}

/// A move at one instant.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FightFrame {
    /// Which.
    pub kind: Move,
    /// It differs from one move to the next.
    pub serial: u32,
    /// From 0 to 1. An attack's goes on to 2 while it is active, and to 3 as it recovers. It stands still in a hit stop.
    pub progress: f32,
    /// Until an attack that is winding up can hit.
    pub strikes_in_s: Option<f32>,
}

pub fn of(scene: &Scene, id: ObjectId, character: &Character, fraction: f32) -> Option<FightFrame> {
    let it = scene.get::<Fighter>(id)?;
    let age = it.age as f32 + if it.is_frozen { 1.0 } else { fraction };
    let share = |from: u32, to: u32| ((age - from as f32) / (to.saturating_sub(from) as f32).max(1e-3)).clamp(0.0, 1.0);
    let (kind, progress) = match &it.act {
        Act::Free => return None,
        Act::Attack(swing) => {
            let [from, to] = swing.active;
            (Move::Attack(swing.index), share(0, from) + share(from, to) + share(to, it.length))
        }
        Act::Dodge { way, .. } => (Move::Dodge(character.pose().rotation.inverse() * *way), share(0, it.length)),
        Act::Block => (Move::Block, (age * TICK_S).min(1.0)),
        Act::Stagger { is_floored, .. } => {
            (if *is_floored { Move::KnockDown } else { Move::Stagger }, share(0, it.length))
        }
    };
    Some(FightFrame { kind, serial: it.serial, progress, strikes_in_s: it.strikes_in_s() })
}

//! Hand-to-hand fights.
//!
//! A fighter does one [`Act`] at a time, and every act ends by itself. In each tick:
//!
//! 1. Players and scripts say what they want. One press waits for the act in hand, and a newer one replaces it.
//! 2. Before anyone moves, [`acts`] picks each fighter's act and says how that drives them.
//! 3. Once all have moved, [`blows`] lands the attacks that are active.

pub mod acts;
pub mod blows;
pub mod targets;

use super::arsenal;
use crate::actors::Dead;
use crate::actors::character::Character;
use crate::base::{ObjectId, TICK_S, TICKS_PER_SECOND};
use crate::scene::Scene;
use aeolus_level::{Attack, Melee, Opening, Weapon};
use glam::Vec3;
use std::sync::Arc;

/// Presses of block that come sooner than this after one another halve the time to parry, and the third has none.
const FRESH_BLOCK_S: f32 = 0.5;

pub fn ticks(seconds: f32) -> u32 {
    (seconds * TICKS_PER_SECOND as f32).round() as u32
}

/// An attack that is under way.
#[derive(Clone, serde::Serialize)]
pub struct Swing {
    #[serde(serialize_with = "super::by_name")]
    pub weapon: Arc<Weapon>,
    pub index: usize,
    /// The ages at which it becomes active, and at which it stops being so.
    pub active: [u32; 2],
    /// Whom it turns and lunges to.
    mark: Option<ObjectId>,
    heading: Vec3,
    lunge_left_m: f32,
    /// Each is hit once.
    struck: Vec<ObjectId>,
}

impl Swing {
    pub fn attack(&self) -> &Attack {
        &self.weapon.melee.as_ref().expect("only a melee weapon is swung").attacks[self.index]
    }
}

#[derive(Clone, Default, serde::Serialize)]
pub enum Act {
    #[default]
    Free,
    Attack(Swing),
    Dodge {
        way: Vec3,
        distance_m: f32,
        unhurt_ticks: u32,
    },
    Block,
    Stagger {
        /// How far it is sent, and which way.
        push: Vec3,
        is_floored: bool,
    },
}

#[derive(Clone, Copy, serde::Serialize)]
pub enum Want {
    /// The next in a chain, or else what this opens with.
    Press(Opening),
    /// By its index, with a factor for the speed of its wind-up.
    Attack(usize, f32),
    Dodge(Vec3),
}

/// A character gets one when it first fights or is struck.
#[derive(Clone, Default, serde::Serialize)]
pub struct Fighter {
    pub act: Act,
    /// Of the act, in ticks.
    pub age: u32,
    pub length: u32,
    /// Counts acts.
    pub serial: u32,
    /// The ticks of hit stop that are left.
    pub frozen: u32,
    pub is_frozen: bool,
    /// With the ticks that it has waited for anything but an act.
    pub want: Option<(Want, u32)>,
    /// The way that its stick points.
    pub stick: Vec3,
    pub wants_block: bool,
    /// The tick of the last press of block, and how many came hard on each other's heels before it.
    block_press: Option<(u64, u32)>,
    /// That press has parried, so the next is no mashing.
    has_parried: bool,
    /// The last attack, and the tick on which it ended.
    pub chain: Option<(usize, u64)>,
    /// The ticks for which the light attack's button has been held.
    pub charge: u32,
    pub target: Option<ObjectId>,
    pub target_hidden_ticks: u32,
    /// How far the mouse has gone toward a flick.
    pub flick_radians: f32,
    /// From a flick until the stick or the mouse rests.
    pub has_flicked: bool,
    /// A script holds it still until this tick.
    pub held_until: u64,
    /// Each with the tick on which it last grew.
    poise_lost: (f32, u64),
    stamina_spent: (f32, u64),
    /// It cannot be staggered again before this tick.
    steady_until: u64,
    /// What a blow will do to it, unless its script refuses the damage.
    reaction: Option<blows::Reaction>,
    pub blocks: u32,
    pub parries: u32,
}

impl Fighter {
    pub fn swing(&self) -> Option<&Swing> {
        if let Act::Attack(swing) = &self.act { Some(swing) } else { None }
    }

    /// Whether nothing hurts it just now.
    pub fn is_untouchable(&self) -> bool {
        matches!(self.act, Act::Dodge { unhurt_ticks, .. } if self.age < unhurt_ticks)
    }

    pub fn strikes_in_s(&self) -> Option<f32> {
        Some((self.swing()?.active[0].checked_sub(self.age)? + self.frozen) as f32 * TICK_S)
    }

    /// Whether it can neither shoot nor change its weapon.
    pub fn is_busy(&self) -> bool {
        !matches!(self.act, Act::Free | Act::Block)
    }

    pub fn ask(&mut self, want: Want) {
        if !matches!(self.act, Act::Stagger { .. }) || self.length - self.age.min(self.length) <= acts::PATIENCE_TICKS {
            self.want = Some((want, 0));
        }
    }

    pub fn press_block(&mut self, tick: u64) {
        let is_earned = std::mem::take(&mut self.has_parried);
        let recent = self.block_press.filter(|&(last, _)| !is_earned && tick < last + u64::from(ticks(FRESH_BLOCK_S)));
        self.block_press = Some((tick, recent.map_or(0, |(_, count)| count.saturating_add(1))));
    }

    /// Since its last press of block, and the share of the usual time to parry that that press earned.
    fn block_age_s(&self, tick: u64) -> Option<(f32, f32)> {
        let (pressed_on, count) = self.block_press?;
        Some(((tick - pressed_on) as f32 * TICK_S, (1.0 - 0.5 * count as f32).max(0.0)))
    }

    fn begin(&mut self, act: Act, length: u32) {
        self.act = act;
        self.age = 0;
        self.length = length;
        self.serial = self.serial.wrapping_add(1);
    }

    /// Stamina comes back after a rest.
    fn stamina_left(&self, most: f32, tick: u64) -> f32 {
        const REST_S: f32 = 0.8;
        const REFILL_S: f32 = 2.5;
        let (spent, spent_on) = self.stamina_spent;
        let regained = most * ((tick - spent_on) as f32 * TICK_S - REST_S).max(0.0) / REFILL_S;
        (most - spent + regained).clamp(0.0, most)
    }

    /// Returns whether there was any to spend. With no `most`, all is free.
    fn spend(&mut self, cost: f32, most: Option<f32>, tick: u64) -> bool {
        let Some((most, left)) = most.map(|most| (most, self.stamina_left(most, tick))) else { return true };
        if left > 0.0 {
            self.stamina_spent = (most - (left - cost).max(0.0), tick);
        }
        left > 0.0
    }
}

/// `None` for what is no living character.
pub fn fighter(scene: &mut Scene, id: ObjectId) -> Option<&mut Fighter> {
    if !scene.has::<Character>(id) || scene.has::<Dead>(id) {
        return None;
    }
    if !scene.has::<Fighter>(id) {
        scene.insert(id, Fighter::default());
    }
    scene.get_mut::<Fighter>(id)
}

/// The weapon in its hand, if that is swung.
pub fn weapon(scene: &Scene, id: ObjectId) -> Option<Arc<Weapon>> {
    arsenal::in_hand(scene, id).filter(|weapon| weapon.melee.is_some())
}

pub fn moves(weapon: &Option<Arc<Weapon>>) -> Option<&Melee> {
    weapon.as_ref()?.melee.as_ref()
}

pub fn is_busy(scene: &Scene, id: ObjectId) -> bool {
    scene.get::<Fighter>(id).is_some_and(|fighter| fighter.is_busy())
}

fn setting(scene: &Scene, id: ObjectId, name: &str) -> Option<f32> {
    scene.blueprint(id)?.properties.number(name).filter(|&value| value > 0.0)
}

/// The most that it has, if it has any.
fn stamina(scene: &Scene, id: ObjectId) -> Option<f32> {
    setting(scene, id, "stamina")
}

/// With the most that it can have.
pub fn stamina_left(scene: &Scene, id: ObjectId) -> Option<[f32; 2]> {
    let most = stamina(scene, id)?;
    Some([scene.get::<Fighter>(id).map_or(most, |it| it.stamina_left(most, scene.tick)), most])
}

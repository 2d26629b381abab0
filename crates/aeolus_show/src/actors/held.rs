//! What a figure has in its hands.

use super::trail::Trail;
use aeolus_level::{Level, Model, Object, Weapon};
use aeolus_sim::{FightFrame, Move};
use glam::{Affine3A, Vec3};
use std::sync::Arc;

/// A weapon with no `Foregrip` takes two hands if its muzzle is this far ahead, and the second goes this far along it.
const LONG_BARREL_M: f32 = 0.4;
const FOREGRIP_M: f32 = 0.215;
const USUAL_TIP: Vec3 = Vec3::new(0.0, 0.9, 0.0);
/// The share of a blade, from the hand, that leaves no trail.
const HILT_SHARE: f32 = 0.3;
/// Of an attack's progress, which is 1 as it becomes active and 2 as it stops being so.
const TRAILING: std::ops::Range<f32> = 0.95..2.1;

pub(super) struct Held {
    pub weapon: Arc<Weapon>,
    /// Where a second hand goes on it.
    pub foregrip: Option<Vec3>,
    tip: Vec3,
    pub trail: Trail,
}

pub(super) fn locator(model: &Model, name: &str) -> Option<Vec3> {
    model.objects().iter().find(|object| object.answers_to(name)).map(Object::position)
}

impl Held {
    /// Also returns its model, and its shield's.
    pub fn new(weapon: Arc<Weapon>, level: &Arc<Level>) -> (Self, [Option<Model>; 2]) {
        let shield = weapon.melee.as_ref().and_then(|moves| moves.shield.as_deref());
        let models = [weapon.look.model.as_deref(), shield].map(|name| level.model(name?));
        let find = |name| locator(models[0].as_ref()?, name);
        let usual = find("Muzzle").filter(|muzzle| muzzle.z > LONG_BARREL_M).map(|_| Vec3::Z * FOREGRIP_M);
        let (foregrip, tip) = (find("Foregrip").or(usual), find("Tip").unwrap_or(USUAL_TIP));
        (Self { weapon, foregrip, tip, trail: Trail::default() }, models)
    }

    /// `place` is the weapon's, in the world.
    pub fn advance(&mut self, place: Option<Affine3A>, fight: Option<FightFrame>, feet: Vec3, dt_s: f32) {
        let is_striking = fight.is_some_and(|it| matches!(it.kind, Move::Attack(_)) && TRAILING.contains(&it.progress));
        let blade = place
            .filter(|_| is_striking)
            .map(|it| [HILT_SHARE, 1.0].map(|share| it.transform_point3(self.tip * share)));
        self.trail.advance(blade, feet, dt_s);
    }
}

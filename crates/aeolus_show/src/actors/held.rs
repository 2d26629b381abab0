//! What a figure has in its hands.

use super::trail::Trail;
use crate::figure::{Figure, toward};
use aeolus_level::{Level, Model, Object, Weapon};
use aeolus_sim::{FightFrame, Move};
use glam::{Affine3A, Quat, Vec3};
use std::f32::consts::{FRAC_PI_2, PI};
use std::sync::Arc;

/// A weapon with no `Foregrip` takes two hands if its muzzle is this far ahead, and the second goes this far along it.
const LONG_BARREL_M: f32 = 0.4;
const FOREGRIP_M: f32 = 0.215;
const USUAL_TIP: Vec3 = Vec3::new(0.0, 0.9, 0.0);
/// The share of a blade, from the hand, that leaves no trail.
const HILT_SHARE: f32 = 0.3;
/// Of an attack's progress, which is 1 as it becomes active and 2 as it stops being so.
const TRAILING: std::ops::Range<f32> = 0.95..2.1;
const SLING_S: f32 = 0.12;
/// On the back it hangs from behind the right shoulder, toward the left hip.
const SLUNG_AT: Vec3 = Vec3::new(0.12, 0.03, 0.0);
const SLUNG_RADIANS: f32 = -0.5;

pub(super) struct Held {
    pub weapon: Arc<Weapon>,
    /// Where a second hand goes on it.
    pub foregrip: Option<Vec3>,
    tip: Vec3,
    has_shield: bool,
    /// How far it has gone from the hand to the back.
    slung_share: f32,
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
        (
            Self { weapon, foregrip, tip, has_shield: models[1].is_some(), slung_share: 0.0, trail: Trail::default() },
            models,
        )
    }

    /// Where the weapon and the shield are, given a figure's `joints`. They go on its back while it needs its hands.
    pub fn place(
        &mut self,
        figure: &Figure,
        joints: &[Affine3A],
        needs_hands: bool,
        dt_s: f32,
    ) -> [Option<Affine3A>; 2] {
        self.slung_share = toward(self.slung_share, needs_hands, dt_s, SLING_S);
        let in_hands = [figure.weapon(joints), self.has_shield.then(|| figure.shield(joints)).flatten()];
        let Some(back) = (self.slung_share > 0.0).then(|| figure.back(joints)).flatten() else { return in_hands };
        // A blade is along Y, and a barrel along Z.
        let down = match self.weapon.melee {
            Some(_) => Quat::from_rotation_y(FRAC_PI_2) * Quat::from_rotation_x(PI),
            None => Quat::from_rotation_y(FRAC_PI_2) * Quat::from_rotation_x(FRAC_PI_2),
        };
        let weapon = Affine3A::from_rotation_translation(Quat::from_rotation_z(SLUNG_RADIANS) * down, SLUNG_AT);
        let slung = [weapon, Affine3A::from_translation(Vec3::new(0.0, -0.2, 0.05))];
        [0, 1].map(|it| {
            let (scale, turn, at) = in_hands[it]?.to_scale_rotation_translation();
            let (_, slung_turn, slung_at) = (back * slung[it]).to_scale_rotation_translation();
            let (turn, at) = (turn.slerp(slung_turn, self.slung_share), at.lerp(slung_at, self.slung_share));
            Some(Affine3A::from_scale_rotation_translation(scale, turn, at))
        })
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

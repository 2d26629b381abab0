//! A player's buttons for their weapons.

use super::Player;
use super::aim::{self, Aim};
use crate::actors::helicopter::Flight;
use crate::actors::{climbing, cover};
use crate::base::ObjectId;
use crate::base::input::{Buttons, Input};
use crate::combat::arsenal::{self, Arsenal};
use crate::combat::{Battle, melee};
use crate::physics::Physics;
use crate::scene::Scene;
use aeolus_character::Posture;
use aeolus_level::WeaponKind;

/// After a shot from the hip, they stay in the aiming stance for this long.
const STANCE_TICKS: u64 = 36;
/// A press waits this long for the weapon to be ready, and for the body to be clear of its cover.
const PATIENCE_TICKS: u64 = 30;

/// Switches and aims. Returns whether the player is in the aiming stance, unless they cannot shoot.
pub fn take_aim(
    player: &mut Player,
    scene: &mut Scene,
    physics: &Physics,
    id: ObjectId,
    input: &Input,
) -> Option<bool> {
    for (button, is_forward) in [(Buttons::NEXT_WEAPON, true), (Buttons::PREVIOUS_WEAPON, false)] {
        if input.pressed.contains(button) && !melee::is_busy(scene, id) {
            arsenal::switch(scene, id, is_forward);
        }
    }
    if melee::weapon(scene, id).is_some() || climbing::has_hands_full(scene, id) {
        player.aiming = Default::default();
        return None;
    }
    let (aiming, tick) = (&mut player.aiming, scene.tick);
    if scene.has::<Arsenal>(id) && input.held.contains(Buttons::FIRE) {
        aiming.stance_until = tick + STANCE_TICKS;
        if input.pressed.contains(Buttons::FIRE) {
            aiming.pressed_on = Some(tick);
        }
    }
    aiming.pressed_on = aiming.pressed_on.filter(|&pressed_on| tick <= pressed_on + PATIENCE_TICKS);
    let aims = input.held.contains(Buttons::AIM) || tick < aiming.stance_until;
    let has_sights = aims || scene.has::<Flight>(id);
    player.aiming.aim = has_sights.then(|| aim::find(player, scene, physics, id));
    Some(aims)
}

/// The same, and fires. Returns whether the player is in the aiming stance.
pub fn work(player: &mut Player, battle: &mut Battle, id: ObjectId, input: &Input) -> bool {
    let Some(aims) = take_aim(player, battle.scene, battle.physics, id, input) else { return false };
    let (weapon, pressed_on) = (arsenal::in_hand(battle.scene, id), player.aiming.pressed_on);
    let is_held = input.held.contains(Buttons::FIRE);
    if input.pressed.contains(Buttons::FLARE)
        && let Some(flares) = battle.scene.get::<Arsenal>(id).and_then(|arsenal| arsenal.flares().cloned())
    {
        arsenal::fire(battle, id, &flares, battle.scene.pose(id).position, None);
    }
    if let Some((weapon, aim)) = weapon.zip(player.aiming.aim)
        && (pressed_on.is_some() || (is_held && (weapon.is_automatic || weapon.kind == WeaponKind::Laser)))
        && !is_getting_clear(battle, id, aim, pressed_on)
        && arsenal::fire(battle, id, &weapon, aim.point, aim.target)
    {
        player.aiming.pressed_on = None;
    }
    aims
}

/// Whether their own cover is still in the way, and they are about to rise or lean out of it.
fn is_getting_clear(battle: &Battle, id: ObjectId, aim: Aim, pressed_on: Option<u64>) -> bool {
    let Some(cover) = cover::state(battle.scene, id) else { return false };
    let has_waited = pressed_on.is_none_or(|pressed_on| battle.scene.tick >= pressed_on + PATIENCE_TICKS);
    let is_blocked =
        || aim::obstruction(battle.scene, battle.physics, id, aim).is_some_and(|it| it.distance(cover.spot.wall) < 2.5);
    cover.posture == Posture::Vaulting || (!has_waited && is_blocked())
}

//! What a game shows the player about themselves.

use crate::actors::character::Character;
use crate::actors::feet;
use crate::actors::helicopter::Flight;
use crate::combat::arsenal::Arsenal;
use crate::combat::health::Health;
use crate::combat::homing::threat_m;
use crate::combat::melee::{self, Fighter};
use crate::player::prompts::{Prompt, usable};
use crate::player::talk::TalkFrame;
use crate::player::{Player, boarding};
use crate::world::World;
use aeolus_level::Weapon;
use std::sync::Arc;

const HIGHEST_READING_M: f32 = 2000.0;

/// What to show the player about themselves.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Dashboard {
    /// What they have left, and the most that they can have.
    pub health: Option<[f32; 2]>,
    /// The same of stamina, if they have any.
    pub stamina: Option<[f32; 2]>,
    /// The same of breath, in seconds, while they are short of any.
    pub breath: Option<[f32; 2]>,
    /// Whether letting go of `fire` would make a charged attack.
    pub is_charged: bool,
    /// The weapon in hand, and its ammunition, which may be infinite.
    pub weapon: Option<(Arc<Weapon>, f32)>,
    /// How many more times they can let off flares, if they carry any.
    pub flares: Option<f32>,
    /// Of the helicopter's skids over the ground, if they fly and there is any.
    pub height_m: Option<f32>,
    /// How far away the nearest missile is that homes on them.
    pub threat_m: Option<f32>,
    /// Whether `use` would board the helicopter.
    pub can_board: bool,
    /// Whether it would leave it.
    pub can_alight: bool,
    /// What else it would do, in a word or two.
    pub prompt: Option<String>,
    /// Their conversation, unless it waits for a cutscene.
    pub talk: Option<TalkFrame>,
}

pub fn of(player: &Player, World { scene, physics, shots, .. }: &World) -> Dashboard {
    let Some(id) = player.body() else { return Dashboard::default() };
    let arsenal = scene.get::<Arsenal>(id);
    let ammo = |weapon: &Arc<Weapon>| arsenal.as_ref()?.ammo(&weapon.name, scene.tick);
    let is_free = !player.is_in_cutscene();
    let prompt =
        usable(player, scene, physics).filter(|_| is_free).and_then(|id| Some(scene.get::<Prompt>(id)?.0.clone()));
    Dashboard {
        health: scene.get::<Health>(id).map(|health| [health.now, health.most]),
        stamina: melee::stamina_left(scene, id),
        breath: scene.get::<Character>(id).and_then(|it| it.breath()).filter(|[left_s, most_s]| left_s < most_s),
        is_charged: melee::moves(&melee::weapon(scene, id))
            .zip(scene.get::<Fighter>(id))
            .is_some_and(|(moves, it)| it.charge >= melee::ticks(moves.charge_s)),
        weapon: arsenal.as_ref().and_then(|it| Some((it.in_hand().clone(), ammo(it.in_hand())?))),
        flares: arsenal.as_ref().and_then(|it| ammo(it.flares()?)),
        height_m: scene
            .get::<Flight>(id)
            .and_then(|it| it.height_over_ground(physics, feet(scene, id), HIGHEST_READING_M)),
        threat_m: threat_m(scene, shots, id),
        can_board: is_free && prompt.is_none() && boarding::boardable(player, scene, physics).is_some(),
        can_alight: is_free && boarding::way_out(player, scene, physics).is_some(),
        prompt,
        talk: player.talk.as_ref().filter(|_| !player.is_watching()).map(|talk| talk.shown.clone()),
    }
}

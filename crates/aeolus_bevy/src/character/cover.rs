use crate::convert::to_bevy;
use crate::{AeolusSystems, AvianGeometry, Character, CharacterPlugin, CoverSettings};
use aeolus_character::{CoverHeight, CoverSpot, CoverState, Posture};
use bevy::prelude::*;

/// Lets each character that [`TakesCover`] do so. It adds the [`CharacterPlugin`].
#[derive(Clone, Copy, Debug, Default)]
pub struct CoverPlugin;

impl Plugin for CoverPlugin {
    fn build(&self, app: &mut App) {
        if crate::is_first::<Self>(app) {
            app.add_plugins(CharacterPlugin)
                .init_resource::<CoverEnabled>()
                .register_type::<CoverSettings>()
                .add_systems(FixedPostUpdate, look_round.in_set(AeolusSystems::Cover));
        }
    }

    fn is_unique(&self) -> bool {
        false
    }
}

/// Without the [`CoverPlugin`], a [`TakesCover`] does nothing.
#[derive(Resource, Default)]
pub(crate) struct CoverEnabled;

/// Makes the entity a [`Character`] who takes cover behind any collider, by the `cover` of its
/// [`Controls`](crate::Controls).
#[derive(Component, Clone, Debug, Default)]
#[require(Character, CoverSettings)]
pub struct TakesCover {
    /// As of the last step.
    pub(crate) state: Option<CoverState>,
    is_looking: bool,
    offer: Option<CoverPlace>,
    told: Option<Posture>,
}

/// A place in cover.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CoverPlace {
    /// The point of the floor on which to stand.
    pub feet: Vec3,
    /// The level direction out of the wall.
    pub normal: Vec3,
    /// Low or high.
    pub height: CoverHeight,
    /// Whose wall it is.
    pub body: Entity,
}

/// A character has taken cover, left it, or changed what it does there.
#[derive(EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CoverChanged {
    /// The character.
    pub entity: Entity,
    /// What it does now; `None` once it has left.
    pub posture: Option<Posture>,
}

impl CoverPlace {
    fn of(CoverSpot { feet, normal, height, body, .. }: CoverSpot) -> Option<Self> {
        Some(Self { feet: to_bevy(feet), normal: to_bevy(normal), height, body: AvianGeometry::entity(body)? })
    }
}

impl TakesCover {
    /// One that also searches on every step, for the [`offer`](Self::offer).
    pub fn looking() -> Self {
        Self { is_looking: true, ..default() }
    }

    /// The cover that the button would take.
    pub fn offer(&self) -> Option<CoverPlace> {
        self.offer
    }

    /// What it is doing, if it is in cover.
    pub fn posture(&self) -> Option<Posture> {
        self.state.map(|state| state.posture)
    }

    /// Where it is in cover, or is on the way to.
    pub fn place(&self) -> Option<CoverPlace> {
        CoverPlace::of(self.state?.spot)
    }

    /// The direction along the wall in which that ends, if it is at an edge.
    pub fn edge(&self) -> Option<Vec3> {
        self.state?.edge.map(to_bevy)
    }
}

fn look_round(
    mut characters: Query<(Entity, &mut TakesCover, &Character)>,
    geometry: AvianGeometry,
    mut commands: Commands,
) {
    for (entity, mut it, Character { mover, movement, rules, command, .. }) in &mut characters {
        let posture = it.posture();
        let search = || movement.cover_hints(&geometry, mover, rules, *command).offer;
        it.offer = (it.is_looking && posture.is_none()).then(search).flatten().and_then(CoverPlace::of);
        if std::mem::replace(&mut it.told, posture) != posture {
            commands.trigger(CoverChanged { entity, posture });
        }
    }
}

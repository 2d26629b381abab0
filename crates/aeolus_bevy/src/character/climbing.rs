use crate::convert::{self, to_bevy, to_ours};
use crate::{AeolusSystems, AvianGeometry, Character, CharacterPlugin, ClimbSettings};
use aeolus_character::ClimbAction;
use aeolus_core::{Pool, Pose};
use avian3d::prelude::*;
use bevy::prelude::*;

/// Lets each character that [`Climbs`] take ledges, and every character take a [`Ladder`] and swim in [`Water`]. It adds
/// the [`CharacterPlugin`].
#[derive(Clone, Copy, Debug, Default)]
pub struct ClimbingPlugin;

impl Plugin for ClimbingPlugin {
    fn build(&self, app: &mut App) {
        if crate::is_first::<Self>(app) {
            app.add_plugins(CharacterPlugin)
                .init_resource::<Marks>()
                .register_type::<ClimbSettings>()
                .register_type::<crate::SwimSettings>()
                .register_type::<Ladder>()
                .register_type::<Water>()
                .add_systems(FixedPostUpdate, place_marks.in_set(AeolusSystems::Steering))
                .add_systems(FixedPostUpdate, tell_changes.in_set(AeolusSystems::Cover));
        }
    }

    fn is_unique(&self) -> bool {
        false
    }
}

/// Makes the entity a [`Character`] who vaults, mantles, hangs and shimmies on any collider, by the `jump`, the
/// `crouch` and the move stick of its [`Controls`](crate::Controls).
#[derive(Component, Clone, Debug, Default)]
#[require(Character, ClimbSettings)]
pub struct Climbs;

/// A ladder that stands on the entity's place, and is climbed on its +Z side. It needs no collider. On a rigid body, or
/// on the child of one, it moves with that.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component)]
#[require(Transform)]
#[non_exhaustive]
pub struct Ladder {
    /// From its foot to its top.
    pub height_m: f32,
    /// Between its rails.
    pub width_m: f32,
    /// From one rung to the next.
    pub rung_m: f32,
}

/// A box of water round the entity's place, whose top is the surface. It needs no collider, and lifts only characters.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component)]
#[require(Transform)]
#[non_exhaustive]
pub struct Water {
    /// From side to side, along each of the entity's axes.
    pub size_m: Vec3,
    /// In the world, in m/s.
    pub current: Vec3,
}

/// What a climber holds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hold {
    /// What it is doing.
    pub action: ClimbAction,
    /// How much of that move has been made, from 0 to 1.
    pub progress: f32,
    /// The level direction out of the wall.
    pub normal: Vec3,
    /// Where the left and the right hand go.
    pub hands: [Vec3; 2],
    /// The same for the feet, on a ladder.
    pub footholds: Option<[Vec3; 2]>,
}

/// A character has begun a move on a ledge or a ladder, or has stopped climbing.
#[derive(EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClimbChanged {
    /// The character.
    pub entity: Entity,
    /// What it does now.
    pub action: Option<ClimbAction>,
}

impl Ladder {
    /// With the usual width and rungs.
    pub fn new(height_m: f32) -> Self {
        let aeolus_core::Ladder { width_m, rung_m, .. } = aeolus_core::Ladder::new(default(), default(), default());
        Self { height_m, width_m, rung_m }
    }
}

impl Water {
    /// With no current.
    pub const fn new(size_m: Vec3) -> Self {
        Self { size_m, current: Vec3::ZERO }
    }
}

impl Character {
    /// What it holds, while it climbs.
    pub fn hold(&self) -> Option<Hold> {
        let it = self.movement.climb_state()?;
        let (hands, footholds) = (it.hands.map(to_bevy), it.footholds.map(|feet| feet.map(to_bevy)));
        Some(Hold { action: it.action, progress: it.progress, normal: to_bevy(it.normal), hands, footholds })
    }

    /// The point of the surface over it, while it swims.
    pub fn surface(&self) -> Option<Vec3> {
        self.movement.swim_state().map(|it| to_bevy(it.surface))
    }

    /// Whether it swims with its mouth under water.
    pub fn is_under_water(&self) -> bool {
        self.movement.swim_state().is_some_and(|it| it.is_under)
    }
}

/// Without the [`ClimbingPlugin`] there are none, and [`Climbs`] does nothing.
#[derive(Resource, Default)]
pub(crate) struct Marks {
    pub ladders: Vec<aeolus_core::Ladder>,
    pub pools: Vec<Pool>,
}

fn place_marks(
    ladders: Query<(Entity, &Ladder)>,
    waters: Query<(Entity, &Water)>,
    parents: Query<&ChildOf>,
    bodies: Query<(), With<RigidBody>>,
    transforms: TransformHelper,
    mut marks: ResMut<Marks>,
) {
    // A `GlobalTransform` is a step behind.
    let pose_of = |entity| -> Option<Pose> {
        transforms.compute_global_transform(entity).ok().map(|it| convert::pose(it.translation(), it.rotation()))
    };
    let Marks { ladders: all_ladders, pools } = &mut *marks;
    all_ladders.clear();
    all_ladders.extend(ladders.iter().filter_map(|(entity, &Ladder { height_m, width_m, rung_m })| {
        let pose = pose_of(entity)?;
        let body = [entity].into_iter().chain(parents.iter_ancestors(entity)).find(|&it| bodies.contains(it));
        let (ends, normal) = ([pose.position, pose.to_world(glam::Vec3::Y * height_m)], pose.rotation * glam::Vec3::Z);
        Some(aeolus_core::Ladder { ends, normal, width_m, rung_m, body: body.map(AvianGeometry::body_id) })
    }));
    pools.clear();
    pools.extend(waters.iter().filter_map(|(entity, water)| {
        Some(Pool {
            pose: pose_of(entity)?,
            half_extents_m: to_ours(water.size_m) / 2.0,
            current: to_ours(water.current),
        })
    }));
}

fn tell_changes(mut characters: Query<(Entity, &mut Character)>, mut commands: Commands) {
    for (entity, mut character) in &mut characters {
        let action = character.movement.climb_state().map(|it| it.action);
        if character.told_action != action {
            character.told_action = action;
            commands.trigger(ClimbChanged { entity, action });
        }
    }
}

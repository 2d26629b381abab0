//! Keeps a Bevy entity for each object of the game that can be seen.

mod actors;
pub mod materials;
mod mesh_spawner;
mod meshes;
mod shapes;
pub mod textures;
mod tints;

pub use mesh_spawner::MeshSpawner;

use crate::convert;
use crate::playing::Playing;
use crate::schedule::Step;
use aeolus_level::Kind;
use aeolus_sim::{Change, ObjectId};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use mesh_spawner::Inside;
use std::sync::Arc;
use tints::Tint;

#[derive(Resource, Default)]
struct ObjectEntities {
    entities: HashMap<ObjectId, Entity>,
    /// What each object was given.
    insides: HashMap<ObjectId, Inside>,
    stand_in_floor: Option<Entity>,
}

impl ObjectEntities {
    fn entity(&self, id: ObjectId) -> Option<Entity> {
        self.entities.get(&id).copied()
    }

    fn note_altered(&mut self, id: ObjectId) {
        if let Some(inside) = self.insides.get_mut(&id) {
            inside.as_loaded = None;
        }
    }
}

pub fn plugin(app: &mut App) {
    let systems = (
        apply_changes,
        show_frame,
        actors::pose,
        actors::arm,
        actors::spin,
        shapes::weigh,
        tints::follow,
        tints::follow_editor,
        tints::hand_down,
        tints::dress,
        forget_old_levels,
    );
    app.init_resource::<ObjectEntities>()
        .init_resource::<materials::MaterialCache>()
        .init_resource::<meshes::MeshCache>()
        .add_systems(Update, systems.chain().in_set(Step::World));
}

fn apply_changes(
    mut game: NonSendMut<Playing>,
    mut shown: ResMut<ObjectEntities>,
    mut spawner: MeshSpawner,
    transforms: Query<&Transform>,
    mut commands: Commands,
) {
    for change in game.show.take_changes() {
        match change {
            Change::Spawned { id, blueprint, pose } => {
                // A save announces every object again, and changes few.
                let is_in_place =
                    shown.entity(id).is_some_and(|it| transforms.get(it) == Ok(&convert::transform(pose)));
                if let Some(known) = shown.insides.get_mut(&id).and_then(|inside| inside.as_loaded.as_mut())
                    && is_in_place
                    && game.show.actor(id).is_none()
                    && spawner.draws_alike(known, &blueprint)
                {
                    *known = blueprint;
                    continue;
                }
                despawn(shown.entities.remove(&id), &mut commands);
                shown.insides.remove(&id);
                let has_meshes = blueprint.kind.is_seen() && !blueprint.meshes().is_empty();
                if has_meshes
                    || blueprint.is_placeholder
                    || matches!(blueprint.kind, Kind::Character | Kind::Helicopter)
                {
                    let object = (convert::transform(pose), Visibility::default(), Tint::usual_for(&blueprint));
                    let entity = commands.spawn(object).id();
                    let figure = game.show.figure_under(id).and_then(|figure| shown.insides.get(&figure));
                    let inside = spawner.spawn_object(entity, id, &blueprint, figure, &game, &mut commands);
                    shown.insides.insert(id, inside);
                    shown.entities.insert(id, entity);
                }
            }
            Change::Removed(id) => {
                despawn(shown.entities.remove(&id), &mut commands);
                shown.insides.remove(&id);
            }
            Change::MeshesShown { id, meshes, is_shown } => {
                shown.note_altered(id);
                let of_parts = shown.insides.get(&id).and_then(|inside| inside.meshes.get(meshes));
                for &entity in of_parts.into_iter().flatten().flatten() {
                    commands.entity(entity).try_insert(if is_shown {
                        Visibility::Inherited
                    } else {
                        Visibility::Hidden
                    });
                }
            }
            Change::Restyled(id, look) => {
                shown.note_altered(id);
                let Some(entity) = shown.entity(id) else { continue };
                let visibility = if look.is_hidden { Visibility::Hidden } else { Visibility::Inherited };
                let mut entity = commands.entity(entity);
                entity.insert(visibility).entry::<Tint>().and_modify(move |mut tint| tint.recolor(look.color));
            }
            Change::StandInFloor(through) => {
                despawn(shown.stand_in_floor, &mut commands);
                shown.stand_in_floor =
                    through.map(|through| commands.spawn(spawner.endless_floor(convert::vec3(through))).id());
            }
            _ => {}
        }
    }
}

fn forget_old_levels(mut meshes: ResMut<meshes::MeshCache>) {
    meshes.forget_old_levels();
}

/// Whether anything holds an asset besides the cache that this handle is in.
fn is_in_use<A: Asset>(cached: &Handle<A>) -> bool {
    matches!(cached, Handle::Strong(shared) if Arc::strong_count(shared) > 1)
}

fn despawn(entity: Option<Entity>, commands: &mut Commands) {
    if let Some(entity) = entity {
        commands.entity(entity).despawn();
    }
}

/// Puts the cameras and whatever moves where the frames have them.
fn show_frame(
    game: NonSend<Playing>,
    shown: Res<ObjectEntities>,
    mut cameras: Query<(&mut Transform, &mut Projection)>,
    mut objects: Query<&mut Transform, Without<Projection>>,
) {
    for view in &game.views {
        let Ok((mut camera, mut projection)) = cameras.get_mut(view.camera) else { continue };
        let shot = view.shot();
        *camera = Transform::from_translation(convert::vec3(shot.position))
            .looking_to(convert::vec3(shot.forward), convert::vec3(shot.up));
        if let Projection::Perspective(perspective) = &mut *projection {
            perspective.fov = view.drawn_fov_radians();
        }
    }
    let moving = game.frame().objects.iter().map(|object| (object.id, object.pose, object.scale));
    let scale_of = |id| game.frame().object(id).map_or(glam::Vec3::ONE, |object| object.scale);
    for (id, pose, scale) in moving.chain(game.show.mounted().map(|(id, _, pose)| (id, pose, scale_of(id)))) {
        if let Some(mut transform) = shown.entity(id).and_then(|entity| objects.get_mut(entity).ok()) {
            transform.set_if_neq(convert::transform(pose).with_scale(convert::vec3(scale)));
        }
    }
}

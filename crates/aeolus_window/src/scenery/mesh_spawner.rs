//! Gives an entity the meshes of an object, or of a model.

use super::actors::{Body, Spinning};
use super::materials::{GRID_SPAN_M, MaterialCache, is_clear};
use super::meshes::MeshCache;
use super::shapes::{Shaped, mark_shaped};
use super::tints::Coat;
use crate::convert;
use crate::playing::Playing;
use crate::shading::{Surface, SurroundingsBuffer, Tag};
use aeolus_level::{Alpha, Kind, Level, Map, Model, Part};
use aeolus_sim::{Blueprint, ObjectId};
use bevy::camera::visibility::{DynamicSkinnedMeshBounds, NoFrustumCulling};
use bevy::ecs::system::SystemParam;
use bevy::light::NotShadowCaster;
use bevy::mesh::morph::MeshMorphWeights;
use bevy::mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes};
use bevy::prelude::*;
use glam::Affine3A;
use std::sync::Arc;

/// The one material of a model that takes its user's colour.
const LIVERY: &str = "Suit";

#[derive(SystemParam)]
pub struct MeshSpawner<'w, 's> {
    /// A magenta cube, which nobody takes for art.
    placeholder: Local<'s, Option<(Mesh3d, MeshMaterial3d<Surface>)>>,
    mesh_cache: ResMut<'w, MeshCache>,
    material_cache: ResMut<'w, MaterialCache>,
    surroundings: Res<'w, SurroundingsBuffer>,
    binds: ResMut<'w, Assets<SkinnedMeshInverseBindposes>>,
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<Surface>>,
    images: ResMut<'w, Assets<Image>>,
}

/// The entities under that of an object.
pub struct Inside {
    /// For each of its blueprint's meshes, one for each material.
    pub meshes: Vec<Vec<Entity>>,
    joints: Vec<Entity>,
    /// What they were made from, if it is a prop and nothing has changed its look since.
    pub as_loaded: Option<Blueprint>,
}

/// What parts hang from.
#[derive(Clone, Copy)]
struct Mount<'a> {
    entity: Entity,
    /// With none, a skin is drawn as it was bound.
    joints: &'a [Entity],
    /// Only its livery takes a colour.
    has_livery: bool,
    is_figure: bool,
}

fn has_livery(blueprint: &Blueprint) -> bool {
    let mut materials = blueprint.meshes().iter().flat_map(|part| &part.materials);
    materials.any(|&index| blueprint.level().materials[index].name.eq_ignore_ascii_case(LIVERY))
}

impl MeshSpawner<'_, '_> {
    /// `figure` is what it is drawn on, if anything.
    pub(super) fn spawn_object(
        &mut self,
        entity: Entity,
        id: ObjectId,
        blueprint: &Blueprint,
        figure: Option<&Inside>,
        game: &Playing,
        commands: &mut Commands,
    ) -> Inside {
        let actor = game.show.actor(id);
        let stand_in = actor.and_then(|actor| actor.stand_in.as_ref());
        let rig = actor.and_then(|actor| actor.rig());
        let joint = |_| commands.spawn((GlobalTransform::default(), ChildOf(entity))).id();
        let joints: Vec<Entity> = rig.iter().flat_map(|rig| &rig.joints).map(joint).collect();
        let body = actor
            .map_or(entity, |_| commands.spawn((Transform::default(), Visibility::default(), ChildOf(entity))).id());
        let is_figure = matches!(blueprint.kind, Kind::Character | Kind::Helicopter);
        let has_livery = stand_in.is_some() || has_livery(blueprint);
        let mount = Mount { entity: body, joints: &joints, has_livery, is_figure };
        let mut meshes = Vec::new();
        for part in blueprint.meshes().iter().filter(|_| blueprint.kind.is_seen()) {
            let bender = figure.filter(|_| part.is_bent() && blueprint.held_by_whole().is_some());
            let mount = bender.map_or(mount, |figure| Mount { joints: &figure.joints, ..mount });
            meshes.push(self.attach(blueprint.level(), part, blueprint.relative(part.transform), mount, commands));
        }
        mark_shaped(id, &meshes, commands);
        if let Some(model) = stand_in {
            let own = self.attach_model(model, mount, None, commands);
            mark_shaped(id, &own, commands);
        } else if blueprint.kind == Kind::Helicopter && !blueprint.has_meshes() {
            if let Some(model) = game.level().model("Helicopter") {
                self.attach_model(&model, Mount { has_livery: true, ..mount }, Some(id), commands);
            }
        } else if blueprint.is_placeholder {
            let size_m = if matches!(blueprint.kind, Kind::Scenery | Kind::Piece) { 1.0 } else { 0.4 };
            let on_corner = Transform::from_xyz(0.0, 0.87 * size_m, 0.0)
                .with_rotation(Quat::from_rotation_arc(Vec3::ONE.normalize(), Vec3::Y))
                .with_scale(Vec3::splat(size_m));
            commands.spawn((self.placeholder(), on_corner, ChildOf(entity)));
        }
        if actor.is_some() {
            commands.entity(entity).insert(Body { id, meshes: body, joints: joints.clone(), held: [None, None] });
        }
        let is_prop = actor.is_none() && !is_figure && !blueprint.is_placeholder;
        Inside { meshes, joints, as_loaded: is_prop.then(|| blueprint.clone()) }
    }

    /// Whether the entities of a prop can stay as they are for its new version.
    pub(super) fn draws_alike(&mut self, old: &Blueprint, new: &Blueprint) -> bool {
        let (old_level, new_level) = (old.level(), new.level());
        let is_same_material = |(&old, &new): (&usize, &usize)| {
            let is_same_texture = |map: &Map| {
                let [old, new] = [old_level, new_level].map(|level| &level.textures[map.texture]);
                old.wrap == new.wrap && old.pixels.as_ref().map(Arc::as_ptr) == new.pixels.as_ref().map(Arc::as_ptr)
            };
            let material = &new_level.materials[new];
            old_level.materials[old] == *material && material.maps.values().all(is_same_texture)
        };
        let is_same_part = |(old, new): (&Part, &Part)| {
            let is_rigid = old.skin.is_none() && new.skin.is_none() && new_level.meshes[new.mesh].shapes.is_empty();
            is_rigid
                && old.transform == new.transform
                && self.mesh_cache.fingerprint(old_level, old.mesh) == self.mesh_cache.fingerprint(new_level, new.mesh)
                && old.materials.iter().zip(&new.materials).all(is_same_material)
        };
        (old.kind, old.transform, old.meshes().len()) == (new.kind, new.transform, new.meshes().len())
            && !new.is_placeholder
            && old.meshes().iter().zip(new.meshes()).all(is_same_part)
    }

    fn placeholder(&mut self) -> (Mesh3d, MeshMaterial3d<Surface>) {
        let make = || {
            let mut magenta = Surface::matt(Color::srgb_u8(255, 0, 220), &self.surroundings);
            magenta.paint.emissive = 0.5 * magenta.paint.color.truncate();
            (Mesh3d(self.meshes.add(Cuboid::from_length(1.0))), MeshMaterial3d(self.materials.add(magenta)))
        };
        self.placeholder.get_or_insert_with(make).clone()
    }

    /// A new entity that shows `model`.
    pub fn spawn_model(&mut self, model: &Model, bundle: impl Bundle, commands: &mut Commands) -> Entity {
        let entity = commands.spawn((Visibility::default(), bundle)).id();
        self.attach_model(model, Mount { entity, joints: &[], has_livery: true, is_figure: true }, None, commands);
        entity
    }

    /// Its rotors turn with those of `helicopter`. Returns the entities of each of its meshes.
    fn attach_model(
        &mut self,
        model: &Model,
        mount: Mount,
        helicopter: Option<ObjectId>,
        commands: &mut Commands,
    ) -> Vec<Vec<Entity>> {
        let mut meshes = Vec::new();
        for object in model.objects().iter().filter(|object| object.kind.is_seen()) {
            let (mut mount, mut origin) = (mount, glam::Vec3::ZERO);
            if let Some((id, axis)) = helicopter.zip(object.rotor_axis()) {
                origin = object.position();
                let hub =
                    (Spinning(id, axis), Transform::from_translation(convert::vec3(origin)), Visibility::default());
                mount.entity = commands.spawn((hub, ChildOf(mount.entity))).id();
            }
            for part in &object.parts {
                let placement = Affine3A::from_translation(-origin) * part.transform;
                meshes.push(self.attach(model.level(), part, placement, mount, commands));
            }
        }
        meshes
    }

    fn attach(
        &mut self,
        level: &Arc<Level>,
        part: &Part,
        placement: Affine3A,
        mount: Mount,
        commands: &mut Commands,
    ) -> Vec<Entity> {
        let mut sections = Vec::new();
        let skinned = part.skin.as_ref().and_then(|skin| {
            let joints: Option<Vec<Entity>> =
                skin.joints.iter().map(|&joint| mount.joints.get(joint).copied()).collect();
            Some(SkinnedMesh {
                joints: joints?,
                inverse_bindposes: self.mesh_cache.binds(level, skin, &mut self.binds),
            })
        });
        for (section, &index) in part.materials.iter().enumerate() {
            let placement = skinned.is_none().then_some(placement);
            let Some((mesh, mesh_shapes, transform)) =
                self.mesh_cache.get(level, part, section, placement, &mut self.meshes)
            else {
                continue;
            };
            let own =
                self.material_cache.get((level, index), &self.surroundings, &mut self.materials, &mut self.images);
            let source = &level.materials[index];
            let takes_color = !mount.has_livery || source.name.eq_ignore_ascii_case(LIVERY);
            let tag = Tag::default().of_figure(mount.is_figure).packed();
            let looks = (Mesh3d(mesh), MeshMaterial3d(own.clone()), tag, Coat::new(own, takes_color, mount.is_figure));
            let mut child = commands.spawn((looks, transform, ChildOf(mount.entity)));
            child.insert_if(NotShadowCaster, || {
                is_clear(source) || source.is_water || (source.alpha == Alpha::Blend && source.opacity < 0.7)
            });
            if !mesh_shapes.is_empty() {
                // Its bounds know nothing of its shapes.
                child.insert((
                    MeshMorphWeights::Value { weights: vec![0.0; mesh_shapes.len()] },
                    Shaped::new(mesh_shapes),
                    NoFrustumCulling,
                ));
            }
            if let Some(skinned) = &skinned {
                child.insert((skinned.clone(), DynamicSkinnedMeshBounds));
            }
            sections.push(child.id());
        }
        sections
    }

    pub(super) fn endless_floor(&mut self, through: Vec3) -> impl Bundle + use<> {
        const WIDTH_M: f32 = 2000.0;
        let material = self.material_cache.gridded(WIDTH_M / GRID_SPAN_M, &self.surroundings);
        let plane = Plane3d::default().mesh().size(WIDTH_M, WIDTH_M).subdivisions(40);
        // Just under, so that it does not flicker against a flat mesh of the level.
        (
            Mesh3d(self.meshes.add(plane)),
            MeshMaterial3d(self.materials.add(material)),
            Transform::from_translation(through - Vec3::Y * 0.002),
        )
    }
}

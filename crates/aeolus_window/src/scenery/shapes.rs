//! Blend shapes, as Bevy's morph targets.

use crate::convert::vec3;
use crate::playing::Playing;
use aeolus_level::Mesh;
use aeolus_sim::ObjectId;
use bevy::mesh::morph::{MeshMorphWeights, MorphAttributes};
use bevy::prelude::*;
use glam::Mat3;
use std::sync::Arc;

/// Of a source mesh's shapes, the index and the rest weight of each that moves one drawn mesh.
pub type ShapeList = Arc<[(usize, f32)]>;

#[derive(Component)]
pub struct Shaped {
    shapes: ShapeList,
    /// The object, and which of its meshes this is of.
    owner: Option<(ObjectId, usize)>,
}

impl Shaped {
    pub fn new(shapes: ShapeList) -> Self {
        Self { shapes, owner: None }
    }
}

/// `meshes` has the entities of each of an object's meshes.
pub fn mark_shaped(id: ObjectId, meshes: &[Vec<Entity>], commands: &mut Commands) {
    for (mesh, &entity) in meshes.iter().enumerate().flat_map(|(mesh, all)| all.iter().map(move |it| (mesh, it))) {
        commands.entity(entity).entry::<Shaped>().and_modify(move |mut shaped| shaped.owner = Some((id, mesh)));
    }
}

/// `origins` gives the vertex of the `source` for each that is drawn, and `baked` is what has been done to those.
pub fn morph_targets(source: &Mesh, origins: &[usize], baked: Mat3) -> (ShapeList, Vec<MorphAttributes>) {
    let (mut list, mut targets) = (Vec::new(), Vec::new());
    for (index, shape) in source.shapes.iter().enumerate() {
        let mut offsets = vec![None; source.positions.len()];
        shape.offsets.iter().for_each(|&(vertex, offset)| offsets[vertex as usize] = Some(offset));
        if origins.iter().any(|&vertex| offsets[vertex].is_some()) {
            let target =
                |[shift, turn]: [glam::Vec3; 2]| MorphAttributes::new(vec3(baked * shift), vec3(turn), Vec3::ZERO);
            targets.extend(origins.iter().map(|&vertex| target(offsets[vertex].unwrap_or_default())));
            list.push((index, shape.rest_weight));
        }
    }
    (list.into(), targets)
}

pub fn weigh(game: NonSend<Playing>, mut meshes: Query<(&Shaped, &mut MeshMorphWeights)>) {
    for (shaped, mut morph) in &mut meshes {
        let all = shaped.owner.map_or(&[][..], |(id, mesh)| game.show.shape_weights(id, mesh));
        let now = shaped.shapes.iter().map(|&(shape, rest)| all.get(shape).map_or(0.0, |weight| weight - rest));
        if !matches!(&*morph, MeshMorphWeights::Value { weights } if weights.iter().copied().eq(now.clone())) {
            *morph = MeshMorphWeights::Value { weights: now.collect() };
        }
    }
}

//! Draws the streaks that blades leave, all as one mesh.

use crate::playing::Playing;
use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::light::NotShadowCaster;
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;

/// At the tip of a new one. It fades to nothing toward the hand.
const OPACITY: f32 = 0.8;

#[derive(Component)]
pub struct Trails;

pub fn draw(
    game: NonSend<Playing>,
    mut shown: Query<(&Mesh3d, &mut Visibility), With<Trails>>,
    (mut meshes, mut materials): (ResMut<Assets<Mesh>>, ResMut<Assets<StandardMaterial>>),
    mut commands: Commands,
) {
    let (mut positions, mut colors) = (Vec::new(), Vec::new());
    for (color, edges) in game.frame().objects.iter().filter_map(|object| game.show.actor(object.id)?.trail()) {
        for pair in edges.windows(2) {
            for (edge, end) in [(0, 0), (0, 1), (1, 1), (0, 0), (1, 1), (1, 0)] {
                positions.push(pair[edge].ends[end].to_array());
                colors.push(color.extend(OPACITY * pair[edge].strength * end as f32).to_array());
            }
        }
    }
    let mesh = (!positions.is_empty()).then(|| {
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, vec![[0.0, 1.0, 0.0]; positions.len()])
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors)
    });
    match (shown.single_mut(), mesh) {
        (Ok((handle, mut visibility)), mesh) => {
            visibility.set_if_neq(if mesh.is_some() { Visibility::Inherited } else { Visibility::Hidden });
            mesh.into_iter().for_each(|mesh| _ = meshes.insert(handle.id(), mesh));
        }
        (Err(_), Some(mesh)) => {
            let paint = StandardMaterial { unlit: true, alpha_mode: AlphaMode::Blend, cull_mode: None, ..default() };
            commands.spawn((
                Trails,
                Mesh3d(meshes.add(mesh)),
                MeshMaterial3d(materials.add(paint)),
                NotShadowCaster,
                NoFrustumCulling,
            ));
        }
        (Err(_), None) => {}
    }
}

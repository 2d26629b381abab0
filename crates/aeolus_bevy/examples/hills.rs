//! A plain Bevy and Avian game: a heightfield, huts of compound colliders, crates, and our character
//! and cameras, with gizmos. WASD moves, the arrows look, Space jumps and Q takes cover.

use aeolus_bevy::{
    AeolusGizmosPlugin, AeolusPlugin, AeolusSystems, CameraDirector, CameraRig, CameraTarget, CameraZone,
};
use aeolus_bevy::{Controls, DirectorSettings, TakesCover};
use aeolus_core::Portable;
use avian3d::prelude::*;
use bevy::prelude::*;

const SIDE_M: f32 = 48.0;
const POINTS: u32 = 49;
/// The centre and the size of each of a hut's walls, its lintel and its roof.
const HUT: [([f32; 3], [f32; 3]); 7] = [
    ([0.0, 0.5, -2.5], [5.0, 5.0, 0.2]),
    ([-2.5, 0.5, 0.0], [0.2, 5.0, 5.0]),
    ([2.5, 0.5, 0.0], [0.2, 5.0, 5.0]),
    ([-1.6, 0.5, 2.5], [1.8, 5.0, 0.2]),
    ([1.6, 0.5, 2.5], [1.8, 5.0, 0.2]),
    ([0.0, 2.7, 2.5], [1.4, 0.6, 0.2]),
    ([0.0, 3.1, 0.0], [5.8, 0.2, 5.8]),
];

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, PhysicsPlugins::default(), AeolusPlugin, AeolusGizmosPlugin))
        .add_systems(Startup, (build, dress).chain())
        .add_systems(Update, read_keys)
        .add_systems(PostUpdate, set_lens.after(AeolusSystems::Frame))
        .run();
}

/// Rolling ground in a bowl.
fn height_m(x: f32, z: f32) -> f32 {
    0.9 * (x / 4.0).portable_sin() * (z / 5.0).portable_sin() + (x.abs().max(z.abs()) - 19.0).max(0.0).squared() * 0.5
}

/// The boxes that show a body.
#[derive(Component)]
struct Boxes(Vec<([f32; 3], [f32; 3])>, Color);

fn build(mut commands: Commands) {
    let across = || (0..POINTS).map(|point| (point as f32 / (POINTS - 1) as f32 - 0.5) * SIDE_M);
    let heights = across().map(|x| across().map(|z| height_m(x, z)).collect()).collect();
    commands.spawn((RigidBody::Static, Collider::heightfield(heights, Vec3::new(SIDE_M, 1.0, SIDE_M))));
    for (x, z, turn) in [(-5.0, -9.0, 0.3), (7.0, -7.0, -0.7), (-9.0, 5.0, 1.9), (6.0, 8.0, 3.5)] {
        let parts = HUT.map(|(at, [x, y, z])| (Vec3::from(at), Quat::IDENTITY, Collider::cuboid(x, y, z)));
        let place = Transform::from_xyz(x, height_m(x, z), z).with_rotation(Quat::from_rotation_y(turn));
        commands.spawn((
            RigidBody::Static,
            Collider::compound(parts.into()),
            place,
            Boxes(HUT.into(), Color::srgb(0.9, 0.8, 0.65)),
        ));
        let look = Boxes(vec![([0.0; 3], [1.0; 3])], Color::srgb(0.6, 0.4, 0.2));
        let place = Transform::from_xyz(x / 2.0, 2.0, z / 2.0);
        commands.spawn((
            RigidBody::Dynamic,
            Collider::cuboid(1.0, 1.0, 1.0),
            Mass(20.0),
            CameraTarget::new(0.1),
            place,
            look,
        ));
    }

    let figure = Boxes(vec![([0.0, 0.9, 0.0], [0.5, 1.8, 0.3])], Color::srgb(1.0, 0.5, 0.1));
    let player = commands.spawn((TakesCover::looking(), figure)).id();
    commands.spawn(CameraDirector::following(player));
    let zone = CameraZone::new(Vec3::NEG_Z * 16.0, Vec3::new(24.0, 9.0, 8.0));
    commands.spawn((CameraRig::Fixed, Transform::from_xyz(0.0, 9.0, -19.0), zone));
}

fn dress(
    bodies: Query<(Entity, &Boxes)>,
    camera: Single<Entity, With<CameraDirector>>,
    (mut meshes, mut materials): (ResMut<Assets<Mesh>>, ResMut<Assets<StandardMaterial>>),
    mut commands: Commands,
) {
    let mut ground = Plane3d::default().mesh().size(SIDE_M, SIDE_M).subdivisions(POINTS - 2).build();
    if let Some(bevy::mesh::VertexAttributeValues::Float32x3(points)) = ground.attribute_mut(Mesh::ATTRIBUTE_POSITION) {
        points.iter_mut().for_each(|[x, y, z]| *y = height_m(*x, *z));
    }
    commands.spawn((
        Mesh3d(meshes.add(ground.with_computed_normals())),
        MeshMaterial3d(materials.add(Color::srgb(0.4, 0.6, 0.3))),
    ));
    for (body, Boxes(boxes, color)) in &bodies {
        for &(at, size) in boxes {
            let look = (Mesh3d(meshes.add(Cuboid::from_size(size.into()))), MeshMaterial3d(materials.add(*color)));
            commands
                .entity(body)
                .insert(Visibility::default())
                .with_child((look, Transform::from_translation(at.into())));
        }
    }
    commands
        .spawn((DirectionalLight::default(), Transform::default().looking_to(Vec3::new(-1.0, -2.0, -1.5), Vec3::Y)));
    commands.entity(*camera).insert(Camera3d::default());
}

fn read_keys(keys: Res<ButtonInput<KeyCode>>, mut controls: Single<&mut Controls>) {
    let axis = |more, less| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    controls.move_stick = Vec2::new(axis(KeyCode::KeyD, KeyCode::KeyA), axis(KeyCode::KeyW, KeyCode::KeyS));
    controls.look_stick =
        Vec2::new(axis(KeyCode::ArrowRight, KeyCode::ArrowLeft), axis(KeyCode::ArrowUp, KeyCode::ArrowDown));
    controls.jump |= keys.just_pressed(KeyCode::Space);
    controls.cover |= keys.just_pressed(KeyCode::KeyQ);
}

fn set_lens(camera: Single<(&CameraDirector, &mut DirectorSettings, &mut Projection)>) {
    let (camera, mut settings, mut projection) = camera.into_inner();
    if let Projection::Perspective(lens) = &mut *projection {
        // The corners of the near plane stay inside the room that the camera keeps round itself.
        (lens.fov, lens.near, lens.near_clip_plane.w) = (camera.fov_radians(), 0.05, -0.05);
        settings.aspect = lens.aspect_ratio;
    }
}

#[cfg(test)]
#[path = "../tests/hills/mod.rs"]
mod tests;

use crate::convert::to_bevy;
use crate::{CameraRig, CameraTarget, CameraZone, Character, TakesCover};
use aeolus_character::CoverHeight;
use bevy::prelude::*;

const BODY: Color = Color::srgb(0.3, 1.0, 0.4);
const CAMERA: Color = Color::srgb(0.3, 0.7, 1.0);
const COVER: Color = Color::srgb(1.0, 0.8, 0.2);

/// Draws capsules, contacts, cover, cameras, rails, zones and targets. It needs Bevy's `GizmoPlugin`.
#[derive(Clone, Copy, Debug, Default)]
pub struct AeolusGizmosPlugin;

/// The group by which Bevy's `GizmoConfigStore` turns them on and off.
#[derive(Clone, Copy, Debug, Default, GizmoConfigGroup, Reflect)]
pub struct AeolusGizmos;

impl Plugin for AeolusGizmosPlugin {
    fn build(&self, app: &mut App) {
        app.init_gizmo_group::<AeolusGizmos>()
            .add_systems(PostUpdate, (draw_characters, draw_cameras).after(TransformSystems::Propagate));
    }
}

fn draw_characters(characters: Query<(&Character, &Transform, Option<&TakesCover>)>, mut gizmos: Gizmos<AeolusGizmos>) {
    for (character, transform, cover) in &characters {
        let (capsule, up) = (character.capsule(), transform.rotation * Vec3::Y);
        let shape = Capsule3d::new(capsule.radius_m, capsule.ends[0].distance(capsule.ends[1]));
        let middle = transform.translation + up * (shape.half_length + shape.radius);
        gizmos.primitive_3d(&shape, Isometry3d::new(middle, transform.rotation), BODY);
        for contact in character.mover.contacts() {
            gizmos.arrow(to_bevy(contact.point), to_bevy(contact.point + contact.normal * 0.5), BODY);
        }
        if let Some(place) = cover.and_then(|cover| cover.place().or(cover.offer())) {
            let top = place.feet + up * if place.height == CoverHeight::Low { 0.9 } else { 1.8 };
            gizmos.line(place.feet, top, COVER);
            gizmos.arrow(top, top + place.normal * 0.5, COVER);
        }
    }
}

fn draw_cameras(
    rigs: Query<(&CameraRig, &GlobalTransform, Option<&CameraZone>)>,
    targets: Query<(&CameraTarget, &GlobalTransform)>,
    mut gizmos: Gizmos<AeolusGizmos>,
) {
    for (rig, place, zone) in &rigs {
        match rig {
            CameraRig::Rail(points) => gizmos.linestrip(points.iter().copied(), CAMERA),
            // Inside the room that a camera keeps round itself, it would fill the picture.
            CameraRig::Fixed => gizmos.line(place.translation() - Vec3::Y * 0.2, place.translation() - Vec3::Y, CAMERA),
            CameraRig::Orbit | CameraRig::Follow(_) => {}
        }
        if let Some(zone) = zone {
            gizmos.cube(Transform::from_translation(zone.center).with_scale(zone.size_m), CAMERA);
        }
    }
    targets.iter().for_each(|(target, place)| _ = gizmos.sphere(place.translation(), target.radius_m, CAMERA));
}

//! The main camera while the player flies: a chase camera that tilts with the gun.

use super::Cameras;
use crate::actors::helicopter::{Flight, is_for_players};
use crate::actors::hull::Hull;
use crate::base::{ObjectId, yaw_toward};
use crate::scene::Scene;
use aeolus_camera::{Camera, CameraId, Follow, Subject};
use aeolus_core::Pose;
use aeolus_level::{Kind, Properties};
use glam::{Quat, Vec3};

/// Behind and above a helicopter with no camera of its own, in its own lengths.
const USUAL_OFFSET: Vec3 = Vec3::new(0.0, 0.7, -1.6);
/// Under the middle of the picture, which leaves that to what is ahead.
const SCREEN_Y: f32 = -0.25;
/// Short, so that the reticle stays in the picture in the fastest turn.
const TURN_LAG_S: f32 = 0.15;
/// A subject's chest is at this share of their height, and a helicopter's centre stands for it.
const CENTER_SHARE: f32 = 1.2 / 1.8;

fn center_height_m(hull: &Hull) -> f32 {
    (hull.center.y - hull.mins.y).max(0.3)
}

/// Where it differs from other follow cameras, unless `properties` say otherwise.
pub(super) fn adapt(camera: &mut Camera, properties: &Properties) {
    camera.settings.overview = false;
    camera.settings.screen[1] = properties.number("screen_y").unwrap_or(SCREEN_Y);
    if let Some(follow) = camera.rig_mut::<Follow>() {
        follow.turn_lag_s = properties.number("turn_lag").unwrap_or(TURN_LAG_S);
    }
}

/// Upright under its centre, so that its tilt does not swing the camera.
pub(super) fn subject(scene: &Scene, id: ObjectId) -> Option<Subject> {
    let hull = scene.get::<Flight>(id)?.hull;
    let rise = Vec3::Y * center_height_m(&hull);
    let mut subject = Subject::standing(scene.pose(id).to_world(hull.feet + rise) - rise, rise.y / CENTER_SHARE);
    subject.radius_m = ((hull.maxs.x - hull.mins.x) / 2.0).min(subject.height_m / 2.0);
    Some(subject.facing(scene.forward(id)))
}

/// From the skids. The main camera's locator gives it, unless that was put nearer to the player on foot.
pub(super) fn offset(scene: &Scene, id: ObjectId, locator: Option<Pose>) -> Option<Pose> {
    let (hull, home) = (scene.get::<Flight>(id)?.hull, scene.blueprint(id)?.pose());
    let skids = Pose::new(home.to_world(hull.feet), yaw_toward(home.rotation * Vec3::Z));
    let on_foot = scene.level().find(Kind::Character, "Player").map(|start| start.position());
    let is_its_own = |locator: &Pose| {
        let (distance_m, inside) = (locator.position.distance(skids.position), locator.relative_to(home).position);
        let is_outside = inside.clamp(hull.mins, hull.maxs).distance(inside) > 0.3;
        let is_behind = locator.relative_to(skids).position.z < 0.0;
        let is_nearer = on_foot.is_none_or(|start| is_behind && distance_m < locator.position.distance(start));
        is_outside && is_nearer && is_for_players(scene, id)
    };
    let usual = Pose::new(USUAL_OFFSET * (hull.maxs - hull.mins).max_element().max(3.0), Quat::IDENTITY);
    Some(locator.filter(is_its_own).map_or(usual, |locator| locator.relative_to(skids)))
}

/// Swings the chase camera up over the helicopter as the gun points down.
pub(super) fn tilt(cameras: &mut Cameras, scene: &Scene, gun_pitch_radians: f32) {
    let hull = cameras.vehicle.and_then(|id| Some(scene.get::<Flight>(id)?.hull));
    let offset = cameras.mounted.get(&CameraId::MAIN).and_then(|main| main.chase_offset());
    let follow = cameras.director.camera_mut(CameraId::MAIN).and_then(Camera::rig_mut::<Follow>);
    if let (Some(hull), Some(offset), Some(follow)) = (hull, offset, follow) {
        let hub = Vec3::Y * center_height_m(&hull);
        let tilt = Quat::from_rotation_x(-gun_pitch_radians * 0.9);
        follow.offset = Pose::new(hub + tilt * (offset.position - hub), tilt * offset.rotation);
    }
}

//! Objects that only the picture turns, such as pickups. A tick spends nothing on them.

use super::{middle, motion};
use crate::base::{ObjectId, TICK_S};
use crate::physics::Physics;
use crate::scene::Scene;
use aeolus_core::Pose;
use glam::{Quat, Vec3};

struct Spin {
    degrees_per_s: f32,
    /// In its own axes. The origin of a designer's own mesh may be anywhere.
    middle: Vec3,
    began_on: u64,
}

pub fn start(scene: &mut Scene, physics: &mut Physics, id: ObjectId, degrees_per_s: f32) {
    let middle = middle(scene, id).map_or(Vec3::ZERO, |it| scene.pose(id).to_local(it));
    scene.insert(id, Spin { degrees_per_s, middle, began_on: scene.tick });
    for member in scene.family(id) {
        if !scene.is_resting(member) {
            motion::make_movable(scene, physics, member);
        }
    }
}

/// Where an object at `pose` is drawn, if it or what it hangs from spins.
pub fn shown(scene: &Scene, id: ObjectId, pose: Pose, fraction: f32) -> Pose {
    let spinning = |it| Some((it, scene.get::<Spin>(it)?));
    let Some((root, spin)) = std::iter::once(id).chain(scene.ancestors(id)).find_map(spinning) else { return pose };
    let seconds = (scene.tick.saturating_sub(spin.began_on) as f64 + f64::from(fraction) - 1.0) * f64::from(TICK_S);
    let turn = Quat::from_rotation_y(((seconds * f64::from(spin.degrees_per_s)) % 360.0).to_radians() as f32);
    let pivot = scene.pose_during(root, fraction).to_world(spin.middle);
    Pose::new(pivot + turn * (pose.position - pivot), turn * pose.rotation)
}

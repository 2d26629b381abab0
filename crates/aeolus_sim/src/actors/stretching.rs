//! Gives an object the size that its keyframes say, with its collision and all that hangs from it.

use super::{bodies, motion, moves_itself};
use crate::assets::Blueprint;
use crate::base::ObjectId;
use crate::physics::{Physics, triggers};
use crate::scene::Scene;
use crate::scene::parts::Stretch;
use crate::scene::transforms::{Parent, Travel};
use aeolus_core::Pose;
use glam::Vec3;

/// Shapes are made anew for each size. One of this many triangles follows in steps of [`LEAST_STEP`], and a larger one
/// in larger steps.
const QUICK_TRIANGLES: f32 = 2000.0;
const LEAST_STEP: f32 = 0.002;
const LARGEST_STEP: f32 = 0.25;

/// `is_final` if it will stay so.
pub fn set(scene: &mut Scene, physics: &mut Physics, id: ObjectId, own: Vec3, is_final: bool) {
    let old = scene.stretch(id);
    if own != old.own || (is_final && old.solid != old.total) {
        scene.insert(id, Stretch { own, ..old });
        spread(scene, physics, id, is_final);
    }
}

/// Where a child that would be at `pose` is, given the size of its parent.
pub fn stretched(scene: &Scene, id: ObjectId, pose: Pose) -> Pose {
    let Some(parent) = scene.parent(id).filter(|&parent| scene.has::<Stretch>(parent)) else { return pose };
    let outer = scene.pose(parent);
    Pose { position: outer.to_world(outer.to_local(pose.position) * scene.stretch(parent).total), ..pose }
}

fn spread(scene: &mut Scene, physics: &mut Physics, id: ObjectId, is_final: bool) {
    let (Some(blueprint), old) = (scene.blueprint(id), scene.stretch(id)) else { return };
    let parent = scene.get::<Parent>(id).map(|parent| *parent).filter(|parent| !parent.is_loose);
    let inherited = parent.filter(|parent| scene.has::<Stretch>(parent.id)).map_or(Vec3::ONE, |parent| {
        let along = |axis: Vec3| (parent.relative.rotation * axis * scene.stretch(parent.id).total).length();
        Vec3::from(Vec3::AXES.map(along))
    });
    let total = old.own * inherited;
    let is_due = is_final || (total / old.solid - 1.0).abs().max_element() > step_for(&blueprint);
    scene.insert(id, Stretch { total, solid: if is_due { total } else { old.solid }, ..old });
    motion::make_movable(scene, physics, id);
    if is_due && total != old.solid {
        bodies::resize(scene, physics, id);
        triggers::equip(scene, &mut physics.triggers, id);
    }
    for child in scene.followers(id) {
        let hook = scene.get::<Parent>(child).map(|parent| *parent).filter(|_| !moves_itself(scene, child));
        let Some(Parent { relative, is_loose, .. }) = hook else { continue };
        let relative = Pose { position: relative.position * total / old.total, ..relative };
        motion::put(scene, physics, child, scene.pose(id).then(relative), Travel::Glide);
        // What was worked out from the world's axes would lose its place in a parent that has shrunk to nothing.
        if let Some(parent) = scene.get_mut::<Parent>(child) {
            parent.relative = relative;
        }
        if !is_loose {
            spread(scene, physics, child, is_final);
        }
    }
}

fn step_for(blueprint: &Blueprint) -> f32 {
    let triangles: usize =
        blueprint.own_collision().iter().map(|it| blueprint.level().meshes[it.mesh].triangles.len()).sum();
    let excess = (triangles as f32 / QUICK_TRIANGLES).max(1.0);
    (LEAST_STEP * excess * excess).min(LARGEST_STEP)
}

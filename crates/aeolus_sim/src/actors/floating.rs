//! What water does to loose bodies: it holds them up, slows them, and carries them along.
//!
//! A body's box is cut in eight. Each eighth has an eighth of the body's true volume, and is lifted by the weight of
//! the water that it has under the surface. So a crate of half water's density floats half sunk, and rights itself.

use crate::base::event::Event;
use crate::base::{ObjectId, TICK_S};
use crate::physics::{Physics, owner, to_rapier};
use crate::scene::Scene;
use aeolus_core::Portable;
use glam::{BVec3, Mat3, Vec3};
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::prelude::{Aabb, QueryFilter, RigidBodyHandle};

const WATER_KG_PER_M3: f32 = 1000.0;
/// What is lighter still would be shot out of the water in one tick.
const MOST_LIFT_TIMES: f32 = 12.0;
/// How quickly a sunk body of water's own density comes to go with it, each second.
const DRAG_PER_S: f32 = 2.5;
/// Slower than this, nothing splashes.
const SOFTEST_SPLASH_M_PER_S: f32 = 1.5;

/// Call it before the bodies are stepped.
pub fn lift_all(scene: &mut Scene, physics: &mut Physics) {
    let mut wet = Vec::new();
    for (id, pose, shape) in &physics.marks.waters {
        let has_moved = scene.placement(*id).last_move(scene.tick) != Vec3::ZERO;
        let near = physics
            .world
            .intersect_aabb_conservative(shape.bounds.transform_by(&to_rapier(*pose)), QueryFilter::only_dynamic());
        let is_stirred = |&it: &RigidBodyHandle| has_moved || !physics.world.bodies[it].is_sleeping();
        let bodies =
            near.filter_map(|(_, collider)| Some((owner(scene, collider)?, collider.parent().filter(is_stirred)?)));
        wet.extend(bodies);
    }
    wet.sort_unstable_by_key(|&(id, _)| id);
    wet.dedup();
    for (id, handle) in wet {
        let body = &physics.world.bodies[handle];
        let (center, velocity) = (body.center_of_mass(), body.linvel());
        splash(scene, physics, id, [center - velocity * TICK_S, center]);
        lift(physics, id, handle, scene);
    }
}

/// Reports a splash, if this tick's move of a point of an object has taken it into water.
pub fn splash(scene: &mut Scene, physics: &Physics, id: ObjectId, [before, now]: [Vec3; 2]) {
    let speed = (before.y - now.y) / TICK_S;
    if speed > SOFTEST_SPLASH_M_PER_S
        && let Some((_, water)) = physics.marks.water_at(now).filter(|(_, it)| it.surface.y <= before.y)
    {
        scene.emit(Event::Splash { body: scene.name(id), position: water.surface.into(), speed });
    }
}

fn lift(physics: &mut Physics, id: ObjectId, handle: RigidBodyHandle, scene: &Scene) {
    let (marks, world) = (&physics.marks, &mut physics.world);
    let shapes = world.bodies[handle].colliders().iter().map(|&it| &world.colliders[it]);
    let bounds =
        shapes.clone().map(|it| it.shape().compute_local_aabb()).fold(Aabb::new_invalid(), |all, one| all.merged(&one));
    let volume_m3: f32 = shapes.map(|it| it.mass() / it.density().max(1e-9)).sum();
    let (gravity, body) = (world.gravity, &mut world.bodies[handle]);
    let displaced_kg = (WATER_KG_PER_M3 * volume_m3).min(MOST_LIFT_TIMES * body.mass());
    let (half, pose) = (bounds.half_extents() / 2.0, *body.position());
    let half_height_m = (Mat3::from_quat(pose.rotation).abs() * half).y.max(1e-3);
    // Each eighth has its own share of the body's mass to slow, and no more.
    let drag = 1.0 - (-DRAG_PER_S * TICK_S * (displaced_kg / body.mass()).max(0.5)).portable_exp();
    let pushes = [0, 1, 2, 3, 4, 5, 6, 7].map(|bits: u8| {
        let side = Vec3::select(BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0), half, -half);
        let middle = pose * (bounds.center() + side);
        let (of, water) =
            marks.water_at(middle - Vec3::Y * 0.999 * half_height_m).or_else(|| marks.water_at(middle))?;
        let is_own = scene.ancestors(of).any(|it| it == id);
        let sunk = (0.5 + (water.surface.y - middle.y) / (2.0 * half_height_m)).clamp(0.0, 1.0);
        let slip = water.current - body.velocity_at_point(middle);
        let impulse = (slip * drag * body.mass() - gravity * displaced_kg * TICK_S) * sunk / 8.0;
        let rise_m = (sunk - 1.0) * half_height_m;
        (!is_own).then_some((impulse, middle + Vec3::Y * rise_m, water.current != Vec3::ZERO))
    });
    let is_asleep = body.is_sleeping();
    for (impulse, point, flows) in pushes.into_iter().flatten() {
        body.apply_impulse_at_point(impulse, point, flows || is_asleep);
    }
}

//! The ways of being crushed that a mover does not see for itself.

use super::character::Character;
use super::helicopter::Flight;
use crate::base::ObjectId;
use crate::physics::open_floor::meets_back_face;
use crate::physics::{Physics, body_id, object_of};
use crate::scene::Scene;
use aeolus_core::{Filter, Flags, Geometry, Motion};
use glam::Vec3;

/// A hull that is pressed in this far is done for.
const DENT_M: f32 = 0.12;

/// The thing that the game moves whose mesh a point is inside, if any. `asker` is looked through.
pub fn swallower(scene: &Scene, physics: &Physics, point: Vec3, asker: ObjectId) -> Option<ObjectId> {
    let (geometry, moving) =
        (physics.scenery(), Filter::new(Flags::SOLID).only(Motion::Moving).ignoring(body_id(scene, asker)));
    let roof = geometry.cast_ray(point, Vec3::Y, 100.0, moving)?;
    let is_inside = Vec3::AXES
        .into_iter()
        .flat_map(|axis| [axis, -axis])
        .filter(|&it| meets_back_face(&geometry, point, it, moving));
    (is_inside.count() >= 5).then(|| object_of(scene, physics, roof.surface.body))?
}

/// The characters that something has just landed on top of, in one jump. Those who were put there themselves are
/// meant to be inside.
pub fn swallowed(scene: &Scene, physics: &mut Physics) -> Vec<ObjectId> {
    let jumped = std::mem::take(&mut physics.jumped);
    let is_caught = |&id: &ObjectId| {
        let chest = scene.get::<Character>(id).map(|character| character.chest());
        let is_placed = physics.just_placed.iter().any(|&(placed, _)| placed == id);
        !is_placed
            && chest.and_then(|chest| swallower(scene, physics, chest, id)).is_some_and(|it| jumped.contains(&it))
    };
    if jumped.is_empty() { Vec::new() } else { scene.all::<Character>().into_iter().filter(is_caught).collect() }
}

/// The helicopters that something is pressing against something else.
pub fn flattened(scene: &Scene, physics: &Physics) -> Vec<ObjectId> {
    let is_flattened = |&id: &ObjectId| {
        let Some(flight) = scene.get::<Flight>(id) else { return false };
        let mut pushes: Vec<(Vec3, f32)> = Vec::new();
        for &own in physics.world.bodies[flight.handle].colliders() {
            for pair in physics.world.narrow_phase.contact_pairs_with(own) {
                let (other, toward_it) =
                    if pair.collider1 == own { (pair.collider2, -1.0) } else { (pair.collider1, 1.0) };
                let body = physics.world.colliders.get(other).and_then(|it| it.parent());
                if body.is_none_or(|body| !physics.world.bodies[body].is_dynamic()) {
                    let depths = pair
                        .manifolds()
                        .iter()
                        .flat_map(|it| it.points.iter().map(|point| (it.data.normal, -point.dist)));
                    pushes.extend(
                        depths
                            .filter(|&(_, depth_m)| depth_m > 0.0)
                            .map(|(normal, depth_m)| (normal * toward_it, depth_m)),
                    );
                }
            }
        }
        pushes.iter().any(|one| pushes.iter().any(|other| one.0.dot(other.0) < -0.8 && one.1 + other.1 > DENT_M))
    };
    if physics.glided_on == Some(scene.tick) {
        scene.all::<Flight>().into_iter().filter(is_flattened).collect()
    } else {
        Vec::new()
    }
}

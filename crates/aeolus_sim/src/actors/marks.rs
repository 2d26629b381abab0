//! Keeps the world's list of ladders and water in step with their objects.

use super::ground::{is_any_moving, moving_whole};
use super::moves_itself;
use crate::base::ObjectId;
use crate::physics::marks::WaterShape;
use crate::physics::{Physics, body_id};
use crate::scene::Scene;
use aeolus_core::{Ladder, Pose};
use glam::Vec3;
use rapier3d::prelude::{Aabb, TriMesh};
use std::sync::Arc;

/// As it was loaded, with its object's origin at the world's.
struct OwnLadder(Ladder);
struct OwnWater(Arc<WaterShape>);

pub fn equip(scene: &mut Scene, physics: &mut Physics, id: ObjectId) {
    let Some(blueprint) = scene.blueprint(id).filter(|it| it.kind == aeolus_level::Kind::Piece) else { return };
    let (level, origin) = (blueprint.level(), blueprint.position());
    let had_one = scene.take::<OwnLadder>(id).is_some() | scene.take::<OwnWater>(id).is_some();
    if let Some(Ok(ladder)) = blueprint.is_ladder().then(|| level.ladder_of(&blueprint)) {
        scene.insert(id, OwnLadder(Ladder { ends: ladder.ends.map(|end| end - origin), ..ladder }));
    } else if let ([part], true) = (blueprint.meshes(), blueprint.is_water()) {
        let mesh = &level.meshes[part.mesh];
        let corners: Vec<Vec3> =
            mesh.positions.iter().map(|&it| part.transform.transform_point3(it) - origin).collect();
        let current = blueprint.properties.get("current").and_then(|it| it.as_vector()).unwrap_or_default();
        let (bounds, current) =
            (Aabb::from_points(corners.iter().copied()), blueprint.rotation() * current.clamp_length_max(50.0));
        let Ok(surface) = TriMesh::new(corners, mesh.triangles.clone()) else { return };
        scene.insert(id, OwnWater(Arc::new(WaterShape { surface, bounds, current })));
    } else if !had_one {
        return;
    }
    physics.are_marks_stale = true;
}

/// What takes an object's own ladder or water to where it is now.
fn frame(scene: &Scene, id: ObjectId) -> Pose {
    let (now, loaded) = (scene.pose(id), scene.blueprint(id).map(|it| it.rotation()).unwrap_or_default());
    Pose::new(now.position, if now.rotation == loaded { Default::default() } else { now.rotation * loaded.inverse() })
}

/// Call it once they have been moved, and before anyone asks for them.
pub fn place_all(scene: &Scene, physics: &mut Physics) {
    let marks = &physics.marks;
    if !std::mem::take(&mut physics.are_marks_stale) && marks.ladders.is_empty() && marks.waters.is_empty() {
        return;
    }
    let carrier = |id: ObjectId| {
        let holder = scene.ancestors(id).chain([id]).find_map(|it| body_id(scene, it));
        holder.or_else(|| {
            let whole = is_any_moving(scene, physics).then(|| moving_whole(scene, id))??;
            let is_part = |&it: &ObjectId| !moves_itself(scene, it) && moving_whole(scene, it) == Some(whole);
            scene.family(whole).into_iter().filter(is_part).find_map(|it| body_id(scene, it))
        })
    };
    let placed = |&id: &ObjectId| {
        let (own, frame) = (scene.get::<OwnLadder>(id)?.0, frame(scene, id));
        let (ends, normal) = (own.ends.map(|end| frame.to_world(end)), frame.rotation * own.normal);
        Some(Ladder { ends, normal, body: carrier(id), ..own })
    };
    let ladder_ids = scene.all::<OwnLadder>();
    physics.marks.ladders = ladder_ids.iter().filter_map(placed).collect();
    physics.marks.ladder_ids = ladder_ids;
    let water = |id: ObjectId| Some((id, frame(scene, id), scene.get::<OwnWater>(id)?.0.clone()));
    physics.marks.waters = scene.all::<OwnWater>().into_iter().filter_map(water).collect();
}

//! Warns of enemies who cannot walk where the level sends them, and of ladders that lead nowhere. It also bakes their tiles before play begins.

use super::link::Climber;
use super::search::find_path_for;
use super::tiles::NavMesh;
use crate::actors::character::Character;
use crate::actors::climbing::check_ladders;
use crate::actors::feet;
use crate::perception::rays;
use aeolus_level::Problem;
use glam::Vec3;
use std::collections::BTreeSet;

/// How far an enemy may stand from the mesh.
const OFF_MESH_M: f32 = 1.0;
/// A curve is checked at about this many of its points.
const MOST_LEGS: usize = 16;

pub fn check_paths(mesh: &mut NavMesh) -> Vec<Problem> {
    let scene = mesh.scene;
    let (mut problems, mut checked) = (check_ladders(scene, mesh.physics), BTreeSet::new());
    for id in scene.all::<Character>() {
        let enemy = scene.blueprint(id).filter(|it| it.script.is_some() && it.properties.get("sight").is_some());
        let Some(enemy) = enemy else { continue };
        let mut warn = |message: &str| problems.push(Problem::warning(&enemy.file, message).on_object(&enemy.name));
        // One who is placed a little high drops to the floor.
        let ground = rays::cast(scene, mesh.physics, feet(scene, id) + Vec3::Y, Vec3::NEG_Y, 10.0, Some(id));
        let mut from = ground.map_or(feet(scene, id), |ground| ground.point);
        if mesh.locate(from, OFF_MESH_M).is_none_or(|nearest| (nearest.point.y - from.y).abs() > 1.5) {
            warn(
                "it is off the navigation mesh, so it may not get anywhere; move it to open floor at least a metre wide",
            );
            continue;
        }
        let Some(path) = enemy.properties.text("path") else { continue };
        let route = scene.level().route(path);
        let count = route.len();
        let stops = (1..).zip(route).step_by(count.div_ceil(MOST_LEGS).max(1));
        for (number, &stop) in stops.take(if checked.insert(path.to_owned()) { usize::MAX } else { 1 }) {
            if !find_path_for(mesh, Climber::of(scene, id).as_ref(), [from, stop], None)
                .is_some_and(|found| found.is_whole)
            {
                warn(&format!(
                    "no way leads to point {number} of {count} of the path `{path}`, so it goes as near as it can; move that to open floor"
                ));
                break;
            }
            from = stop;
        }
    }
    problems
}

//! Where the points of a level's `Path_`s are now.

use crate::actors::ground::{floor_under, may_move};
use crate::physics::Physics;
use crate::scene::Scene;
use aeolus_level::{Kind, fold};
use glam::Vec3;
use std::collections::BTreeMap;

/// A point is on a floor that is no further under it than this.
const OVER_FLOOR_M: f32 = 2.5;

/// Notes the floors under the points of each path, before anything has moved.
pub fn note_floors(scene: &mut Scene, physics: &Physics) {
    let mut all = BTreeMap::new();
    for id in scene.level().objects.iter().filter(|it| it.kind == Kind::Path).filter_map(|it| it.id.as_deref()) {
        all.entry(fold(id)).or_insert_with(|| {
            let floor = |&point: &Vec3| {
                floor_under(scene, physics, point, OVER_FLOOR_M, None)?.object.filter(|&it| may_move(scene, it))
            };
            scene.level().route(id).iter().map(floor).collect::<Vec<_>>()
        });
    }
    all.retain(|_, floors| floors.iter().any(Option::is_some));
    scene.path_floors = all;
}

/// A path goes along with what it hangs from. With `is_walked`, one that hangs from nothing that has moved goes along
/// with the floors under its points.
pub fn points(scene: &Scene, name: &str, is_walked: bool) -> Vec<Vec3> {
    let loaded = scene.level().route(name);
    let is_path = |&id: &_| scene.blueprint(id).is_some_and(|it| it.kind == Kind::Path);
    let Some(path) = scene.find_all(name).find(is_path) else { return loaded.to_vec() };
    let moved = scene.parent(path).filter(|&parent| scene.displacement(parent).is_some());
    let floors = || scene.path_floors.get(&fold(scene.blueprint(path)?.id.as_deref()?));
    let floors = (is_walked && moved.is_none() && !scene.path_floors.is_empty()).then(floors).flatten();
    let now = |(index, &point): (usize, &Vec3)| {
        let on = moved.or_else(|| *floors?.get(index)?);
        on.map_or(point, |on| scene.settled_displacement(on).to_world(point))
    };
    loaded.iter().enumerate().map(now).collect()
}

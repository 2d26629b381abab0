//! Where a locked door stands, and the floor on each side of it.

use crate::level_info::{LevelInfo, SCENERY, standing_place};
use crate::wiring::{is_door, is_exempt};
use aeolus_core::Geometry;
use aeolus_level::{Level, Object, fold};
use aeolus_sim::inspect::Aboard;
use glam::{Quat, Vec3};
use std::collections::BTreeSet;

/// How far from its face one stands.
const STAND_OFF_M: f32 = 0.7;
const LOWEST_DOOR_M: f32 = 1.2;
/// A door whose foot is higher than this is open.
const HIGHEST_SILL_M: f32 = 0.9;
/// A door with no wall this near to either end stands free.
const WIDEST_GAP_M: f32 = 3.0;

pub struct Doorway {
    /// Among the level's objects.
    pub index: usize,
    /// The middle of its foot.
    pub middle: Vec3,
    /// Level, from the first side to the second.
    pub across: Vec3,
    width_m: f32,
    pub sides: [Vec3; 2],
    /// Its keys, and whatever may open it.
    pub openers: Vec<usize>,
}

fn is_called_a_door(object: &Object) -> bool {
    is_door(object) || ["door", "gate", "portcullis"].iter().any(|word| fold(&object.clean_name).contains(word))
}

pub fn is_part_of(level: &Level, part: usize, whole: usize) -> bool {
    std::iter::successors(Some(part), |&index| level.objects[index].parent).any(|index| index == whole)
}

impl Doorway {
    /// Those of the doors that wait for a key, a wire or a script.
    pub fn all(info: &LevelInfo, world: &mut Aboard) -> Vec<Self> {
        let objects = &info.prepared.level().objects;
        let doors =
            objects.iter().enumerate().filter(|(_, it)| is_called_a_door(it) && !is_exempt(it) && !it.kind.is_volume());
        let doorway = |(index, door): (usize, &Object)| {
            let lock = info.wiring.locks.get(&index);
            let mut openers = lock.map(|lock| info.wiring.openers(lock)).unwrap_or_default();
            if lock.is_none() {
                openers
                    .extend((0..objects.len()).filter(|&it| it != index && info.scripts.mentions(&objects[it], door)));
            }
            (lock.is_some() || !openers.is_empty()).then(|| Self::measure(info, world, index, openers))?
        };
        doors.filter_map(doorway).collect()
    }

    /// `None` unless it stands upright, shut, with floor on both sides.
    fn measure(info: &LevelInfo, world: &mut Aboard, index: usize, openers: Vec<usize>) -> Option<Self> {
        let level = info.prepared.level();
        let parts = (0..level.objects.len()).filter(|&part| is_part_of(level, part, index));
        let corners: Vec<Vec3> = parts
            .flat_map(|part| &level.objects[part].collision)
            .flat_map(|it| level.meshes[it.mesh].positions.iter().map(|&corner| it.transform.transform_point3(corner)))
            .collect();
        let span = |axis: Vec3| {
            corners
                .iter()
                .map(|corner| corner.dot(axis))
                .fold([f32::MAX, f32::MIN], |[low, high], it| [low.min(it), high.max(it)])
        };
        let size_m = |axis: Vec3| span(axis)[1] - span(axis)[0];
        // A mesh's own axes need not be those of the door.
        let ways = (0..90_u8).map(|turn| Quat::from_rotation_y(f32::from(2 * turn).to_radians()) * Vec3::Z);
        let across = ways.min_by(|&a, &b| size_m(a).total_cmp(&size_m(b))).filter(|_| !corners.is_empty())?;
        let along = across.cross(Vec3::Y);
        let midway = |axis: Vec3| axis * span(axis)[0].midpoint(span(axis)[1]);
        let (middle, half_m) = (midway(across) + midway(along) + Vec3::Y * span(Vec3::Y)[0], size_m(across) / 2.0);
        let mut side = |way: Vec3| {
            let floor = standing_place(world, middle + way * (half_m + STAND_OFF_M) + Vec3::Y * 0.3, STAND_OFF_M)?;
            let is_beside = (floor - middle).dot(way) > half_m && middle.y < floor.y + HIGHEST_SILL_M;
            (is_beside && span(Vec3::Y)[1] > floor.y + LOWEST_DOOR_M).then_some(floor)
        };
        let sides = [side(-across)?, side(across)?];
        Some(Self { index, middle, across, width_m: size_m(along), sides, openers })
    }

    /// What must be left alone for it to stay shut.
    pub fn shunned(&self, info: &LevelInfo) -> BTreeSet<usize> {
        let targets = self.openers.iter().flat_map(|&opener| info.wiring.targets(info.object(opener)));
        self.openers.iter().copied().chain(targets).collect()
    }

    /// Whether it has no wall at either end, so that nothing is behind it.
    pub fn stands_free(&self, world: &Aboard) -> bool {
        let (along, knee) = (self.across.cross(Vec3::Y), self.middle.with_y(self.sides[0].y + 0.6));
        [along, -along].into_iter().all(|way| {
            let (end, geometry) = (knee + way * (self.width_m / 2.0 + 0.25), world.geometry());
            let is_hit =
                |from: Vec3, way: Vec3, reach_m: f32| geometry.cast_sphere(from, 0.2, way, reach_m, SCENERY).is_some();
            !is_hit(end, way, WIDEST_GAP_M) && !is_hit(end - self.across * 1.5, self.across, 3.0)
        })
    }
}

//! Where a saved player comes back, if an edit has put a wall or a pit in their place.

use crate::actors::character::Character;
use crate::actors::helicopter::Flight;
use crate::actors::motion;
use crate::base::{ObjectId, yaw_toward};
use crate::physics::open_floor::meets_back_face;
use crate::physics::{Physics, body_id};
use crate::scene::Scene;
use aeolus_character::{Mover, MoverSettings};
use aeolus_core::{Filter, Flags, Geometry, Pose, RapierGeometry};
use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};
use std::f32::consts::TAU;

/// How far a floor is looked for.
const REACH_M: f32 = 100.0;
/// Between the places that are tried nearby. Further out it is a tenth of the distance.
const SPACING_M: f32 = 0.25;
const MOST_STOREYS: usize = 24;
/// A floor that is this much lower than it was is still the same floor.
const SAME_DROP_M: f32 = 1.0;
/// The top of the new wall is no place to be put, if there is floor beside it.
const RISE_WEIGHT: f32 = 4.0;
const SIDES: [Vec3; 4] = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z];

/// What is round a place. It is saved, since a checkpoint may be in the air, or in a room made of one box, on purpose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Footing {
    /// To the floor, up to [`REACH_M`].
    drop_m: f32,
    is_inside_mesh: bool,
    is_deadly: bool,
}

impl Footing {
    /// Of a saved game that does not say.
    const UNKNOWN: Self = Self { drop_m: 1.0, is_inside_mesh: true, is_deadly: false };

    fn is_worse_than(self, saved: Self) -> bool {
        self.drop_m > saved.drop_m + SAME_DROP_M
            || (self.is_inside_mesh && !saved.is_inside_mesh)
            || (self.is_deadly && !saved.is_deadly)
    }
}

pub(super) fn footing(scene: &Scene, physics: &Physics, player: Option<ObjectId>, feet: Vec3) -> Footing {
    Probe::new(scene, physics, player).footing(feet)
}

/// `feet`, if the player can stand there as well as they could, or else the nearest floor where they can.
pub(super) fn safe_place(
    scene: &Scene,
    physics: &Physics,
    player: ObjectId,
    feet: Vec3,
    saved: Option<Footing>,
) -> Option<Vec3> {
    let size = scene.get::<Character>(player).map(|it| it.settings.mover).unwrap_or_default();
    let (probe, saved) = (Probe::new(scene, physics, Some(player)), saved.unwrap_or(Footing::UNKNOWN));
    if probe.has_room(feet, &size) && !probe.footing(feet).is_worse_than(saved) {
        return Some(feet);
    }
    probe.nearest_floor(feet, &size, saved)
}

/// Lands a helicopter that is now in a wall on the nearest floor with room for it.
pub(super) fn free_helicopter(
    scene: &mut Scene,
    physics: &mut Physics,
    id: ObjectId,
    saved: Option<Footing>,
) -> Option<()> {
    let (hull, pose) = (scene.get::<Flight>(id)?.hull, scene.pose(id));
    let (probe, feet) = (Probe::new(scene, physics, Some(id)), pose.to_world(hull.feet));
    let saved = Footing { drop_m: REACH_M, ..saved.unwrap_or(Footing::UNKNOWN) };
    let ball = |radius_m: f32| {
        let mut size = MoverSettings::default();
        size.radius_m = radius_m;
        size.height_m = 2.0 * radius_m;
        size.own_body = probe.filter.ignore;
        size
    };
    let cabin_radius_m = (hull.maxs - hull.mins).min_element() / 3.0;
    let is_free = probe.has_room(pose.to_world(hull.center) - Vec3::Y * cabin_radius_m, &ball(cabin_radius_m));
    if is_free && !probe.footing(feet).is_worse_than(saved) {
        return Some(());
    }
    let reach_m = (hull.maxs - hull.feet).max(hull.feet - hull.mins).max_element();
    let floor = probe.nearest_floor(feet, &ball(reach_m), saved)?;
    let level = yaw_toward(scene.forward(id));
    motion::teleport(scene, physics, id, Pose::new(floor - level * hull.feet, level));
    Some(())
}

struct Probe<'a> {
    geometry: RapierGeometry<'a>,
    filter: Filter,
    kill_boxes: Vec<[Vec3; 2]>,
}

impl<'a> Probe<'a> {
    /// It sees through `asker`.
    fn new(scene: &Scene, physics: &'a Physics, asker: Option<ObjectId>) -> Self {
        let kills = scene.level().objects.iter().filter(|object| object.script.as_deref() == Some("kill"));
        Self {
            geometry: physics.geometry(),
            filter: Filter::new(Flags::SOLID).ignoring(asker.and_then(|id| body_id(scene, id))),
            kill_boxes: kills.filter_map(|object| scene.level().bounds_of(object)).collect(),
        }
    }

    fn footing(&self, feet: Vec3) -> Footing {
        let knee = feet + Vec3::Y * 0.5;
        let is_behind = |direction: &Vec3| meets_back_face(&self.geometry, knee, *direction, self.filter);
        // A ball, which finds the edge that a capsule stands on.
        let floor = self.geometry.cast_sphere(knee, 0.3, Vec3::NEG_Y, REACH_M, self.filter);
        let touches = |[low, high]: &[Vec3; 2]| knee.clamp(*low, *high).distance(knee) < 0.7;
        Footing {
            drop_m: floor.map_or(REACH_M, |floor| floor.distance_m),
            is_inside_mesh: is_behind(&Vec3::Y) && SIDES.into_iter().filter(is_behind).count() >= 3,
            is_deadly: self.kill_boxes.iter().any(touches),
        }
    }

    fn has_room(&self, feet: Vec3, size: &MoverSettings) -> bool {
        !Mover::new(feet).settle(&self.geometry, size)
    }

    /// Searches in rings, until they are further out than the best so far.
    fn nearest_floor(&self, feet: Vec3, size: &MoverSettings, saved: Footing) -> Option<Vec3> {
        let cost_m = |floor: Vec3| (floor - feet).length() + (RISE_WEIGHT - 1.0) * (floor.y - feet.y).max(0.0);
        let spacing_m = |radius_m: f32| SPACING_M.max(radius_m / 10.0);
        let mut best: Option<Vec3> = None;
        let mut radius_m = 0.0;
        while radius_m < best.map_or(REACH_M, cost_m).min(REACH_M) {
            let count = ((TAU * radius_m / spacing_m(radius_m)).ceil() as usize).max(1).next_multiple_of(4);
            for index in 0..count {
                let column = feet + Quat::from_rotation_y(TAU * index as f32 / count as f32) * Vec3::NEG_Z * radius_m;
                for floor in self.floors(column, size) {
                    let is_nearer = best.is_none_or(|best| cost_m(floor) < cost_m(best));
                    if is_nearer && self.is_sound(floor, size, saved) {
                        best = Some(floor);
                    }
                }
            }
            radius_m += spacing_m(radius_m);
        }
        best
    }

    /// Where feet would rest on each walkable surface over and under `point`.
    fn floors(&self, point: Vec3, size: &MoverSettings) -> Vec<Vec3> {
        let (mut floors, mut from) = (Vec::new(), point + Vec3::Y * REACH_M / RISE_WEIGHT);
        for _ in 0..MOST_STOREYS {
            let reach_m = from.y - (point.y - REACH_M);
            let Some(hit) = self.geometry.cast_ray(from, Vec3::NEG_Y, reach_m, self.filter) else { break };
            let is_in_solid = hit.distance_m == 0.0;
            if !is_in_solid && hit.normal.y >= size.slope_degrees.to_radians().cos() {
                floors.push(hit.point + Vec3::Y * size.radius_m * (1.0 / hit.normal.y - 1.0));
            }
            from = hit.point - Vec3::Y * if is_in_solid { 1.0 } else { 0.05 };
        }
        floors
    }

    /// Whether there is room to stand, and floor on every side of the feet.
    fn is_sound(&self, feet: Vec3, size: &MoverSettings, saved: Footing) -> bool {
        let has_floor = |side: Vec3| {
            let above = feet + (side + Vec3::Y) * size.radius_m;
            self.geometry.cast_ray(above, Vec3::NEG_Y, 2.5 * size.radius_m + size.step_m, self.filter).is_some()
        };
        SIDES.into_iter().all(has_floor)
            && self.has_room(feet, size)
            && !self.footing(feet).is_worse_than(Footing { is_deadly: false, ..saved })
    }
}

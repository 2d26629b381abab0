//! Where someone can be put back: a floor that is there, with room over it, and no death on the way down.

use super::character::Character;
use super::helicopter::Flight;
use super::motion;
use crate::base::{ObjectId, yaw_toward};
use crate::physics::open_floor::meets_back_face;
use crate::physics::{Physics, body_id, to_rapier};
use crate::scene::{Scene, Scripted};
use aeolus_character::{Mover, MoverSettings};
use aeolus_core::{Filter, Flags, Geometry, Portable, Pose, RapierGeometry};
use glam::{Quat, Vec3};
use rapier3d::prelude::{PointQuery, Ray, SharedShape};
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
/// A floor that is out of sight counts as this much further, since it may be beyond a locked door.
const UNSEEN_M: f32 = 60.0;
const FORESIGHT_TICKS: u32 = 60;
const SIDES: [Vec3; 4] = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z];

/// What is round a place. It is saved, since a checkpoint may be in the air, or in a room made of one box, on purpose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Footing {
    /// To the floor, up to [`REACH_M`].
    drop_m: f32,
    is_inside_mesh: bool,
    is_deadly: bool,
    /// Something overlaps whoever stands there.
    #[serde(default)]
    pub is_cramped: bool,
}

impl Footing {
    /// Of a saved game that does not say.
    const UNKNOWN: Self = Self { drop_m: 1.0, is_inside_mesh: true, is_deadly: false, is_cramped: false };

    /// Whether one who is put there gets to a floor alive.
    pub fn is_safe(self) -> bool {
        self.drop_m < REACH_M && !self.is_deadly
    }

    fn is_worse_than(self, saved: Self) -> bool {
        self.drop_m > saved.drop_m + SAME_DROP_M
            || (self.is_inside_mesh && !saved.is_inside_mesh)
            || (self.is_deadly && !saved.is_deadly)
            || (self.is_cramped && !saved.is_cramped)
    }
}

pub fn footing(scene: &Scene, physics: &Physics, player: Option<ObjectId>, feet: Vec3) -> Footing {
    let probe = Probe::new(scene, physics, player);
    Footing { is_cramped: !probe.has_room(feet, &size_of(scene, player)), ..probe.footing(feet) }
}

fn size_of(scene: &Scene, id: Option<ObjectId>) -> MoverSettings {
    id.and_then(|id| scene.get::<Character>(id)).map(|it| it.settings.mover).unwrap_or_default()
}

/// The nearest place to `feet` that has a floor on every side.
pub fn nearest_floor(scene: &Scene, physics: &Physics, player: ObjectId, feet: Vec3) -> Option<Vec3> {
    Probe::new(scene, physics, Some(player)).nearest_floor(feet, &size_of(scene, Some(player)), Footing::UNKNOWN)
}

const ELBOW_ROOM_M: f32 = 0.2;

/// Whether a character other than `own` stands in the way of one who is put at `feet`.
pub fn is_taken(scene: &Scene, own: ObjectId, feet: Vec3) -> bool {
    let size = size_of(scene, Some(own));
    let is_in_the_way = |other: &Character| {
        let (offset, theirs) = (other.mover.position() - feet, other.settings.mover);
        offset.with_y(0.0).length() < size.radius_m + theirs.radius_m + ELBOW_ROOM_M
            && (-theirs.height_m..size.height_m).contains(&offset.y)
    };
    scene.entities.query::<(&ObjectId, &Character)>().iter().any(|(&id, other)| id != own && is_in_the_way(other))
}

/// The nearest free floor that is a straight walk from `beside`: to its sides first, then behind it, then ahead.
pub fn floor_beside(scene: &Scene, physics: &Physics, player: ObjectId, beside: Pose) -> Option<Vec3> {
    let (probe, size) = (Probe::new(scene, physics, Some(player)), size_of(scene, Some(player)));
    let floor_near = |point: Vec3, within_m: f32| {
        let gap_m = |floor: &Vec3| (floor.y - point.y).abs();
        probe
            .floors(point, &size)
            .into_iter()
            .filter(|it| gap_m(it) < within_m)
            .min_by(|a, b| gap_m(a).total_cmp(&gap_m(b)))
    };
    // A start may hang in the air.
    let under = || probe.floors(beside.position, &size).into_iter().find(|it| it.y < beside.position.y);
    let middle = floor_near(beside.position, size.step_m).or_else(under)?;
    let ways = [3, -3, 4, -4, 2, -2, 5, -5, 6, 1, -1, 0].map(|twelfths| {
        Quat::from_rotation_y(-TAU * twelfths as f32 / 12.0) * yaw_toward(beside.rotation * Vec3::Z) * Vec3::Z
    });
    let walk = |way: Vec3, strides: u8| {
        let stride = |from: Vec3, _| {
            let to = floor_near(from + way * size.radius_m * 1.25, 1.5 * size.step_m)?;
            let (direction, distance_m) = (to - from).normalize_and_length();
            let waist = from + Vec3::Y * size.height_m / 2.0;
            probe.geometry.cast_ray(waist, direction, distance_m, probe.filter).is_none().then_some(to)
        };
        (0..strides).try_fold(middle, stride)
    };
    let places = [4, 3, 6, 9, 13].into_iter().flat_map(|strides| ways.map(|way| (way, strides)));
    places
        .filter_map(|(way, strides)| walk(way, strides))
        .find(|&feet| !is_taken(scene, player, feet) && probe.is_sound(feet, &size, Footing::UNKNOWN))
}

/// Whether what is dropped straight from `from` to `to` meets a `Trigger_Kill`.
pub fn is_deadly(scene: &Scene, physics: &Physics, from: Vec3, to: Vec3) -> bool {
    Probe::new(scene, physics, None).is_deadly(from, from.y - to.y, 0.1)
}

/// `feet`, if the player can stand there as well as they could, or else the nearest floor where they can.
pub fn safe_place(
    scene: &Scene,
    physics: &Physics,
    player: ObjectId,
    feet: Vec3,
    saved: Option<Footing>,
) -> Option<Vec3> {
    let saved = saved.unwrap_or(Footing::UNKNOWN);
    if !footing(scene, physics, Some(player), feet).is_worse_than(saved) {
        return Some(feet);
    }
    Probe::new(scene, physics, Some(player)).nearest_floor(feet, &size_of(scene, Some(player)), saved)
}

/// Lands a helicopter that is now in a wall on the nearest floor with room for it.
pub fn free_helicopter(scene: &mut Scene, physics: &mut Physics, id: ObjectId, saved: Option<Footing>) -> Option<()> {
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
    kill_volumes: Vec<(&'a SharedShape, rapier3d::prelude::Pose)>,
}

impl<'a> Probe<'a> {
    /// It sees through `asker`, and through characters.
    fn new(scene: &Scene, physics: &'a Physics, asker: Option<ObjectId>) -> Self {
        let kills = physics.triggers.ids().filter(|&id| scene.get::<Scripted>(id).is_some_and(|it| it.0 == "kill"));
        // One that moves is also wherever it is about to be.
        let shapes = |id| {
            let (pose, is_moving) =
                (scene.settled_pose(id), scene.shifted_on(id).is_some_and(|tick| tick + 1 >= scene.tick));
            let own_move = |id| scene.placement(id).last_move(scene.tick);
            let stride = own_move(id) - scene.leader(id).map_or(Vec3::ZERO, own_move);
            let ticks = (0..=if is_moving { FORESIGHT_TICKS } else { 0 }).step_by(3);
            let poses =
                ticks.map(move |ticks| to_rapier(Pose { position: pose.position + stride * ticks as f32, ..pose }));
            poses
                .flat_map(move |pose| physics.triggers.shapes(id).into_iter().flatten().map(move |shape| (shape, pose)))
        };
        Self {
            geometry: physics.scenery(),
            filter: Filter::new(Flags::SOLID).ignoring(asker.and_then(|id| body_id(scene, id))),
            kill_volumes: kills.flat_map(shapes).collect(),
        }
    }

    /// Whether a `Trigger_Kill` is within `margin_m` of a point, or up to `drop_m` under it.
    fn is_deadly(&self, point: Vec3, drop_m: f32, margin_m: f32) -> bool {
        self.kill_volumes.iter().any(|(shape, pose)| {
            let own = pose.inverse_transform_point(point);
            let is_near = shape.compute_local_aabb().distance_to_local_point(own, true) < margin_m;
            is_near || shape.cast_ray(pose, &Ray::new(point, Vec3::NEG_Y), drop_m.max(0.0), true).is_some()
        })
    }

    fn footing(&self, feet: Vec3) -> Footing {
        let knee = feet + Vec3::Y * 0.5;
        let is_behind = |direction: &Vec3| meets_back_face(&self.geometry, knee, *direction, self.filter);
        // A ball, which finds the edge that a capsule stands on.
        let floor = self.geometry.cast_sphere(knee, 0.3, Vec3::NEG_Y, REACH_M, self.filter);
        let drop_m = floor.map_or(REACH_M, |floor| floor.distance_m);
        Footing {
            drop_m,
            is_inside_mesh: is_behind(&Vec3::Y) && SIDES.into_iter().filter(is_behind).count() >= 3,
            is_deadly: self.is_deadly(knee, drop_m + 0.25, 0.0)
                || [0.3, 0.9, 1.5].into_iter().any(|y| self.is_deadly(feet + Vec3::Y * y, 0.0, 0.4)),
            is_cramped: false,
        }
    }

    fn has_room(&self, feet: Vec3, size: &MoverSettings) -> bool {
        Mover::has_room(&self.geometry, size, feet)
    }

    /// Searches in rings, until they are further out than the best so far.
    fn nearest_floor(&self, feet: Vec3, size: &MoverSettings, saved: Footing) -> Option<Vec3> {
        let is_unseen = |floor: Vec3| {
            let (direction, distance_m) = (floor - feet).normalize_and_length();
            let eyes = feet + Vec3::Y * 0.9 * size.height_m;
            distance_m > 0.01 && self.geometry.cast_ray(eyes, direction, distance_m, self.filter).is_some()
        };
        let least_cost_m = |floor: Vec3| (floor - feet).length() + (RISE_WEIGHT - 1.0) * (floor.y - feet.y).max(0.0);
        let spacing_m = |radius_m: f32| SPACING_M.max(radius_m / 10.0);
        let mut best: Option<(Vec3, f32)> = None;
        let mut radius_m = 0.0;
        while radius_m < best.map_or(REACH_M, |(_, cost_m)| cost_m).min(REACH_M) {
            let count = ((TAU * radius_m / spacing_m(radius_m)).ceil() as usize).max(1).next_multiple_of(4);
            for index in 0..count {
                let column = feet + Quat::from_rotation_y(TAU * index as f32 / count as f32) * Vec3::NEG_Z * radius_m;
                for floor in self.floors(column, size) {
                    let is_better = |cost_m: f32| best.is_none_or(|(_, least_m)| cost_m < least_m);
                    if is_better(least_cost_m(floor)) {
                        let cost_m = least_cost_m(floor) + if is_unseen(floor) { UNSEEN_M } else { 0.0 };
                        if is_better(cost_m) && self.is_sound(floor, size, saved) {
                            best = Some((floor, cost_m));
                        }
                    }
                }
            }
            radius_m += spacing_m(radius_m);
        }
        best.map(|(floor, _)| floor)
    }

    /// Where feet would rest on each walkable surface over and under `point`.
    fn floors(&self, point: Vec3, size: &MoverSettings) -> Vec<Vec3> {
        let (mut floors, mut from) = (Vec::new(), point + Vec3::Y * REACH_M / RISE_WEIGHT);
        for _ in 0..MOST_STOREYS {
            let reach_m = from.y - (point.y - REACH_M);
            let Some(hit) = self.geometry.cast_ray(from, Vec3::NEG_Y, reach_m, self.filter) else { break };
            let is_in_solid = hit.distance_m == 0.0;
            if !is_in_solid && hit.normal.y >= size.slope_degrees.to_radians().portable_cos() {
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

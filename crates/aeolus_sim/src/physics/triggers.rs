//! Volumes that report what enters and leaves them.
//!
//! Each enter is followed by exactly one leave, however fast things move and whichever of the two
//! is destroyed. Only pairs of which one side moved are looked at, so a sleeping body stays inside
//! and a trigger with nothing near it costs nothing. A pair is tested at short steps along the
//! tick's motion, and crossings are reported in order of time, and then of spawning.

use super::{Body, Physics, box_of, owner, to_rapier};
use crate::assets::shapes::Use;
use crate::base::ObjectId;
use crate::base::event::Event;
use crate::base::outbox::Call;
use crate::scene::Scene;
use aeolus_core::{Pose, Triangle, encloses};
use aeolus_level::Component;
use rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier3d::parry::partitioning::Bvh;
use rapier3d::parry::query;
use rapier3d::prelude::{QueryFilter, SharedShape};
use std::collections::{BTreeMap, BTreeSet};

/// What is inside stays inside until it is this far out, so that resting on a border is quiet.
const LEAVING_MARGIN_M: f32 = 0.01;
const LONGEST_STEP_M: f32 = 0.1;
const MOST_STEPS: f32 = 256.0;

#[derive(Default, serde::Serialize)]
pub struct Triggers {
    /// By the index of the entity, which is also that of its leaf in the tree.
    #[serde(skip)]
    volumes: BTreeMap<u32, (ObjectId, Vec<SharedShape>)>,
    #[serde(skip)]
    tree: Bvh,
    /// Each trigger and body that overlap, in both orders, with whether the first is the trigger.
    inside: BTreeSet<(ObjectId, ObjectId, bool)>,
    changed: BTreeSet<ObjectId>,
}

/// A body going into or out of a trigger.
#[derive(Clone, Copy)]
pub struct Crossing {
    fraction: f32,
    pub trigger: ObjectId,
    pub body: ObjectId,
    pub enters: bool,
}

impl Triggers {
    fn remove_volume(&mut self, id: ObjectId) {
        if self.volumes.remove(&id.entity.id()).is_some() {
            self.tree.remove(id.entity.id());
        }
    }

    /// Has an object looked at again, since it moved or changed shape.
    pub fn note_change(&mut self, id: ObjectId) {
        // With no volume there is no pair, and the first volume looks for bodies itself.
        if !self.volumes.is_empty() {
            self.changed.insert(id);
        }
    }

    pub fn ids(&self) -> impl Iterator<Item = ObjectId> {
        self.volumes.values().map(|volume| volume.0)
    }

    pub fn shapes(&self, id: ObjectId) -> Option<&[SharedShape]> {
        self.volumes.get(&id.entity.id()).filter(|volume| volume.0 == id).map(|volume| &*volume.1)
    }

    /// The pairs of trigger and body that `id` is in.
    fn pairs_of(&self, id: ObjectId) -> impl Iterator<Item = (ObjectId, ObjectId)> {
        let lowest = ObjectId { order: 0, entity: id.entity };
        let entries = self.inside.range((id, lowest, false)..).take_while(move |entry| entry.0 == id);
        entries
            .map(|&(first, second, is_trigger_first)| if is_trigger_first { (first, second) } else { (second, first) })
    }

    /// The bodies inside a trigger.
    pub fn occupants(&self, trigger: ObjectId) -> impl Iterator<Item = ObjectId> {
        self.pairs_of(trigger).filter(move |pair| pair.0 == trigger).map(|pair| pair.1)
    }
}

/// Gives an object the volume that its settings ask for, or takes it away.
pub fn equip(scene: &mut Scene, triggers: &mut Triggers, id: ObjectId) {
    let (Some(settings), Some(blueprint)) = (scene.settings(id, Component::Trigger), scene.blueprint(id)) else {
        for body in triggers.occupants(id).collect::<Vec<_>>() {
            cross(scene, triggers, Crossing { fraction: 1.0, trigger: id, body, enters: false });
        }
        return triggers.remove_volume(id);
    };
    let [x, y, z] = [0, 1, 2].map(|axis| blueprint.transform.matrix3.col(axis).length());
    let scale = scene.stretch(id).solid;
    let shapes = match box_of(&settings) {
        Some(shape) => vec![shape],
        None if blueprint.meshes().is_empty() => vec![SharedShape::cuboid(x * scale.x, y * scale.y, z * scale.z)],
        None => blueprint.mesh_shapes(Use::Scenery, scale),
    };
    triggers.volumes.insert(id.entity.id(), (id, shapes));
    triggers.note_change(id);
}

/// What went in and out during this tick, in order. Hand each to [`cross`].
pub fn find_crossings(scene: &Scene, physics: &mut Physics) -> Vec<Crossing> {
    let changed = std::mem::take(&mut physics.triggers.changed);
    let mut pairs: BTreeSet<_> = changed.iter().flat_map(|&id| physics.triggers.pairs_of(id)).collect();
    for &trigger in &changed {
        let Some(bounds) = physics.triggers.shapes(trigger).and_then(|it| swept_bounds(scene, trigger, it)) else {
            continue;
        };
        physics.triggers.tree.insert(bounds, trigger.entity.id());
        let near = physics.world.intersect_aabb_conservative(bounds, QueryFilter::exclude_fixed());
        pairs.extend(near.filter_map(|(_, collider)| Some((trigger, owner(scene, collider)?))));
    }
    for &body in &changed {
        let Some(bounds) = swept_bounds(scene, body, &sensed_shapes(scene, physics, body)) else { continue };
        let near = physics.triggers.tree.intersect_aabb(&bounds);
        pairs.extend(near.filter_map(|leaf| Some((physics.triggers.volumes.get(&leaf)?.0, body))));
    }
    let mut crossings = Vec::new();
    for (trigger, body) in pairs {
        sweep(scene, physics, trigger, body, &mut crossings);
    }
    crossings.sort_by(|a, b| a.fraction.total_cmp(&b.fraction));
    crossings
}

/// Reports a crossing and returns true, unless a handler of an earlier one has removed either side.
pub fn cross(scene: &mut Scene, triggers: &mut Triggers, Crossing { trigger, body, enters, .. }: Crossing) -> bool {
    let (Some(trigger_handle), Some(body_handle)) = (scene.handle(trigger), scene.handle(body)) else { return false };
    let entries = [(trigger, body, true), (body, trigger, false)];
    if triggers.inside.contains(&entries[0]) == enters || triggers.shapes(trigger).is_none() {
        return false;
    }
    if enters {
        triggers.inside.extend(entries);
        scene.emit(Event::Enter { trigger: scene.name(trigger), body: scene.name(body) });
    } else {
        triggers.inside.remove(&entries[0]);
        triggers.inside.remove(&entries[1]);
        scene.emit(Event::Leave { trigger: scene.name(trigger), body: scene.name(body) });
    }
    let handler = if enters { "on_enter" } else { "on_leave" };
    scene.tell(trigger, Call::Touch(trigger.order, handler, body_handle));
    scene.tell(body, Call::Touch(body.order, handler, trigger_handle));
    true
}

/// Ends every overlap that an object is in, as a trigger or as a body.
pub fn leave_all(scene: &mut Scene, triggers: &mut Triggers, id: ObjectId) {
    for (trigger, body) in triggers.pairs_of(id).collect::<Vec<_>>() {
        cross(scene, triggers, Crossing { fraction: 1.0, trigger, body, enters: false });
    }
}

/// The same, for an object that is about to go.
pub fn forget(scene: &mut Scene, triggers: &mut Triggers, id: ObjectId) {
    leave_all(scene, triggers, id);
    triggers.remove_volume(id);
}

/// The shapes with which an object sets off triggers.
fn sensed_shapes(scene: &Scene, physics: &Physics, id: ObjectId) -> Vec<SharedShape> {
    let Some(body) = scene.get::<Body>(id).filter(|body| body.desc.sets_off_triggers) else { return Vec::new() };
    body.colliders.iter().map(|&collider| physics.world.colliders[collider].shared_shape().clone()).collect()
}

fn swept_bounds(scene: &Scene, id: ObjectId, shapes: &[SharedShape]) -> Option<Aabb> {
    let placement = scene.placement(id);
    let ends = [0.0, 0.5, 1.0].map(|fraction| to_rapier(placement.during(scene.tick, fraction)));
    let boxes = shapes.iter().flat_map(|shape| ends.iter().map(|pose| shape.compute_aabb(pose)));
    Some(boxes.reduce(|all, one| all.merged(&one))?.loosened(LEAVING_MARGIN_M))
}

fn sweep(scene: &Scene, physics: &Physics, trigger: ObjectId, body: ObjectId, crossings: &mut Vec<Crossing>) {
    let Some(volume) = physics.triggers.shapes(trigger) else { return };
    let is_own = trigger == body || scene.ancestors(trigger).any(|ancestor| ancestor == body);
    let shapes = if is_own { Vec::new() } else { sensed_shapes(scene, physics, body) };
    let (outer, inner) = (scene.placement(trigger), scene.placement(body));
    let pose_at = |fraction| inner.during(scene.tick, fraction).relative_to(outer.during(scene.tick, fraction));
    let widths_m = shapes.iter().map(|shape| shape.compute_local_aabb().extents().min_element());
    let step_m = widths_m.fold(LONGEST_STEP_M, f32::min).max(0.01);
    let steps = (pose_at(0.0).position.distance(pose_at(1.0).position) / step_m).ceil().clamp(1.0, MOST_STEPS);
    let mut was_inside = physics.triggers.inside.contains(&(trigger, body, true));
    for fraction in (1..=steps as u32).map(|step| step as f32 / steps) {
        let (pose, margin_m) = (pose_at(fraction), if was_inside { LEAVING_MARGIN_M } else { 0.0 });
        let is_inside = volume.iter().any(|volume| shapes.iter().any(|shape| overlaps(volume, shape, pose, margin_m)));
        if is_inside != was_inside {
            crossings.push(Crossing { fraction, trigger, body, enters: is_inside });
        }
        was_inside = is_inside;
    }
}

/// Whether `shape`, at `pose` in the volume's own space, touches the volume or is wholly inside it.
fn overlaps(volume: &SharedShape, shape: &SharedShape, pose: Pose, margin_m: f32) -> bool {
    let pose = to_rapier(pose);
    let bounds = shape.compute_aabb(&pose);
    if !volume.compute_local_aabb().loosened(margin_m).intersects(&bounds) {
        return false;
    }
    let point_of_shape = shape.project_point(&pose, bounds.center(), true).point;
    let is_within = volume.as_trimesh().map_or_else(
        || volume.contains_local_point(point_of_shape),
        |mesh| encloses(mesh.triangles().map(|it| Triangle(*it.vertices())), point_of_shape),
    );
    is_within
        || query::distance(&rapier3d::prelude::Pose::IDENTITY, &**volume, &pose, &**shape)
            .is_ok_and(|gap| gap.distance <= margin_m)
}

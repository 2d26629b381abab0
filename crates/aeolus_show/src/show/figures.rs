//! Poses the figures and the blend shapes, and takes what scripts ask of them.

use super::Show;
use aeolus_sim::{Frame, Gesture, ObjectId, Sim};

impl Show {
    /// Has a humanoid look at something or reach for it, or sets a blend shape, as a script can.
    pub fn gesture(&mut self, id: ObjectId, gesture: &Gesture) {
        let actor = self.actors.all.get_mut(&id);
        match (gesture, actor) {
            (&Gesture::Look(spot), Some(actor)) => actor.look_toward(spot),
            (&Gesture::Reach(hand, spot), Some(actor)) => actor.reach_for(hand, spot),
            (Gesture::Shape(name, weight), actor) => {
                let Some((shapes, tracked)) = self.shapes.get_mut(&id).zip(self.objects.get(&id)) else { return };
                let own = (tracked.blueprint.meshes(), &**tracked.blueprint.level());
                let (parts, level) = actor.as_deref().map_or(own, |actor| actor.meshes());
                shapes.set(name, *weight, parts, level);
            }
            _ => {}
        }
    }

    /// The weight of each blend shape of one of the meshes that an object is drawn with.
    pub fn shape_weights(&self, id: ObjectId, mesh: usize) -> &[f32] {
        self.shapes.get(&id).and_then(|shapes| shapes.weights.get(mesh)).map_or(&[], Vec::as_slice)
    }

    /// Call it once the object is tracked.
    pub(super) fn load_shapes(&mut self, id: ObjectId) {
        let (mut shapes, blueprint) = (self.shapes.remove(&id).unwrap_or_default(), &self.objects[&id].blueprint);
        let (parts, level) =
            self.actors.all.get(&id).map_or((blueprint.meshes(), &**blueprint.level()), |it| it.meshes());
        if shapes.load(parts, level) {
            self.shapes.insert(id, shapes);
        }
    }

    pub(super) fn advance_figures(&mut self, sim: &Sim, frames: &[&Frame], fraction: f32, dt_s: f32) {
        let pose_of = |id| self.objects.get(&id).map(|tracked| tracked.pose);
        for (id, is_crouched) in self.actors.advance(sim, frames, &pose_of, (fraction, dt_s)) {
            match frames[0].object(id).map(|it| (it.climb, it.swim)) {
                Some((Some(climb), _)) => self.sound("grab", Some(climb.hands[0]), 1.0),
                Some((_, Some(swim))) => self.sound("stroke", Some(swim.surface), 1.0),
                _ => self.footstep(sim, id, is_crouched),
            }
        }
        self.follow_bones(frames[0]);
        for (id, shapes) in &mut self.shapes {
            let blueprint = &self.objects[id].blueprint;
            let own = (blueprint.meshes(), &**blueprint.level());
            // A part that is drawn by itself plays its figure's clips.
            let whole = self.mounts.get(id).filter(|_| blueprint.part_of.is_some()).map_or(id, |it| &it.mount.on);
            match self.actors.all.get(whole).and_then(|actor| Some((actor, actor.rig()?))) {
                Some((actor, rig)) => {
                    let (parts, level) = if whole == id { actor.meshes() } else { own };
                    shapes.pose(parts, level, &actor.playing(), &rig.shape_keys);
                }
                None => shapes.advance(own.0, own.1, blueprint.properties.text("clip"), self.now_s),
            }
        }
    }
}

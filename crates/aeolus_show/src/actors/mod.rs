//! Every character, and whatever else has a skeleton.

mod actor;
mod attention;
mod detail;
mod dying;
mod held;
mod trail;
mod traversal;

pub use actor::Actor;
pub(crate) use actor::ActorEvent;
pub use trail::TrailEdge;

use crate::figure::{FigureInfo, Repertoire};
use actor::Moment;
use aeolus_core::Pose;
use aeolus_level::{Kind, Level, Object, Rig};
use aeolus_sim::{Blueprint, Frame, ObjectId, Sim};
use attention::Sights;
use glam::Vec3;
use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

/// Past this many at once, the dead play a clip.
const MOST_RAGDOLLS: usize = 24;

#[derive(Default)]
pub(crate) struct Actors {
    pub all: BTreeMap<ObjectId, Actor>,
    infos: Vec<(Vec<Option<String>>, Weak<FigureInfo>)>,
    sights: Sights,
}

impl Actors {
    pub fn enter(&mut self, id: ObjectId, blueprint: &Blueprint, level: &Arc<Level>) {
        let old = self.all.remove(&id);
        self.sights.add(id, blueprint);
        if blueprint.kind != Kind::Character && blueprint.rig.is_none() {
            return;
        }
        let stand_in = blueprint.needs_hero().then(|| level.model("Hero")).flatten();
        let model = stand_in.as_ref().map_or(&**blueprint, |hero| &hero.objects()[0]);
        let skeleton = blueprint.skeleton(level);
        let info = skeleton.as_ref().map(|(rig, _)| self.info(rig, model, blueprint));
        let scale = skeleton.map_or(blueprint.relative(blueprint.transform), |(_, scale)| scale);
        self.all.insert(id, Actor::new(blueprint, stand_in, (info, scale), old));
    }

    /// Returns whether it was one.
    pub fn remove(&mut self, id: ObjectId) -> bool {
        self.sights.remove(id);
        self.all.remove(&id).is_some()
    }

    fn info(&mut self, rig: &Arc<Rig>, model: &Object, user: &Object) -> Arc<FigureInfo> {
        let choices = FigureInfo::choices(user);
        self.infos.retain(|(_, known)| known.strong_count() > 0);
        let known = self.infos.iter().filter_map(|(its, known)| Some((its, known.upgrade()?)));
        let of_rig: Vec<_> = known.filter(|(_, known)| Arc::ptr_eq(known.rig(), rig)).collect();
        if let Some((_, alike)) = of_rig.iter().find(|(its, _)| **its == choices) {
            return alike.clone();
        }
        let repertoire = of_rig.first().map_or_else(|| Arc::new(Repertoire::new(rig)), |it| it.1.repertoire.clone());
        let info = Arc::new(FigureInfo::new(repertoire, model, user));
        self.infos.push((choices, Arc::downgrade(&info)));
        info
    }

    pub fn note(&mut self, id: ObjectId, event: ActorEvent) {
        if let Some(actor) = self.all.get_mut(&id) {
            actor.note(event);
        }
    }

    /// Throws the dead, and those whom it is about to kill.
    pub fn blast(&mut self, middle: Vec3, radius_m: f32) {
        self.all.values_mut().for_each(|actor| actor.fate.blast(middle, radius_m));
    }

    /// Returns whether it stays on for a while, as a body.
    pub fn linger(&mut self, id: ObjectId) -> bool {
        self.all.get_mut(&id).is_some_and(Actor::linger)
    }

    /// The bodies that have lain their time, or all of them.
    pub fn corpses(&self, all: bool) -> Vec<ObjectId> {
        self.all.iter().filter(|(_, actor)| actor.fate.is_gone(all)).map(|(&id, _)| id).collect()
    }

    /// Returns whose feet came down, and whether they were crouched.
    pub fn advance(
        &mut self,
        sim: &Sim,
        frames: &[&Frame],
        pose_of: &dyn Fn(ObjectId) -> Option<Pose>,
        (fraction, dt_s): (f32, f32),
    ) -> Vec<(ObjectId, bool)> {
        let mut free_ragdolls =
            MOST_RAGDOLLS.saturating_sub(self.all.values().filter(|it| it.fate.is_tumbling()).count());
        let (level, mut steps) = (sim.level(), Vec::new());
        sim.query_scenery(|scenery| {
            let moment = Moment { sim, level: &level, scenery, frames, pose_of, sights: &self.sights, fraction, dt_s };
            for (&id, actor) in &mut self.all {
                if actor.advance(id, &moment, &mut free_ragdolls) {
                    steps.push((id, actor.is_crouched()));
                }
            }
        });
        steps
    }
}

//! The parts of a resource, such as a chest's lid or a knight's swords.
//!
//! A part costs nothing until it is touched. It starts out resting: it has no placement of its own, and its whole draws
//! its meshes and is solid with its collision. Once awake it is moved and drawn by itself.

use super::Scene;
use super::appearance::{self, Change, look};
use crate::assets::{Alteration, Blueprint};
use crate::base::ObjectId;
use glam::Vec3;
use std::collections::BTreeSet;

/// On a part whose meshes are in its whole's blueprint.
#[derive(Clone, Copy)]
pub struct Member {
    pub whole: ObjectId,
    /// Whether it has taken its collision out of that one's body.
    pub is_loose: bool,
}

/// On a whole: the names of the parts that it no longer draws, and of those that it is no longer solid with.
#[derive(Default, serde::Serialize)]
pub struct Parted {
    undrawn: BTreeSet<String>,
    pub loose: BTreeSet<String>,
}

/// The size that keyframes have given an object, along its own axes, as a multiple of how it was loaded.
#[derive(Clone, Copy, serde::Serialize)]
pub struct Stretch {
    /// By its own clip.
    pub own: Vec3,
    /// With that of what it hangs from.
    pub total: Vec3,
    /// What its shapes were last made for.
    pub solid: Vec3,
}

impl Default for Stretch {
    fn default() -> Self {
        Self { own: Vec3::ONE, total: Vec3::ONE, solid: Vec3::ONE }
    }
}

impl Scene {
    /// Ties a new object to its whole, if it is a part that rests.
    pub(super) fn join_whole(&mut self, id: ObjectId, blueprint: &Blueprint) {
        let Some(tie) = blueprint.held_by_whole() else { return };
        let is_whole = |&other: &ObjectId| self.blueprint(other).is_some_and(|it| it.index == Some(tie.whole));
        let Some(whole) = self.ancestors(id).find(is_whole) else { return };
        self.insert(id, Member { whole, is_loose: false });
        self.rest(id);
    }

    pub fn stretch(&self, id: ObjectId) -> Stretch {
        self.get::<Stretch>(id).map(|stretch| *stretch).unwrap_or_default()
    }

    pub fn alteration(&self, id: ObjectId) -> Alteration {
        let lost_parts = self.get::<Parted>(id).map(|parted| parted.loose.clone()).unwrap_or_default();
        Alteration { scale: self.stretch(id).solid, lost_parts }
    }

    /// The first thing in an object that `name` fits best.
    pub fn find_part(&self, whole: ObjectId, name: &str) -> Option<ObjectId> {
        let fit = |id: ObjectId| Some((self.blueprint(id)?.part_misfit(name)?, id));
        self.family(whole).into_iter().skip(1).filter_map(fit).min().map(|(_, id)| id)
    }

    pub fn parted(&mut self, whole: ObjectId) -> Option<&mut Parted> {
        if !self.has::<Parted>(whole) {
            self.insert(whole, Parted::default());
        }
        self.get_mut(whole)
    }
}

/// Has a part moved and drawn by itself from now on. Does nothing to anything else.
pub fn wake(scene: &mut Scene, id: ObjectId) {
    if scene.is_resting(id) {
        scene.parent(id).inspect(|&parent| wake(scene, parent));
        scene.rouse(id);
        appearance::announce(scene, id);
        update_whole(scene, id);
    }
}

/// Has its whole draw a part's meshes or leave them out, as the part now is.
pub fn update_whole(scene: &mut Scene, id: ObjectId) {
    let Some(Member { whole, .. }) = scene.get::<Member>(id).map(|member| *member) else { return };
    let lineage = || std::iter::once(id).chain(scene.ancestors(id)).take_while(|&it| it != whole);
    let is_drawn = scene.is_resting(id) && !lineage().any(|it| look(scene, it).is_hidden);
    let Some(blueprint) = scene.blueprint(id) else { return };
    let was_drawn = scene.get::<Parted>(whole).is_none_or(|parted| !parted.undrawn.contains(&blueprint.name));
    let Some(tie) = blueprint.held_by_whole().filter(|_| is_drawn != was_drawn) else { return };
    let Some(Parted { undrawn, .. }) = scene.parted(whole) else { return };
    if is_drawn {
        undrawn.remove(&blueprint.name);
    } else {
        undrawn.insert(blueprint.name.clone());
    }
    scene.changes.push(Change::MeshesShown { id: whole, meshes: tie.meshes.clone(), is_shown: is_drawn });
}

/// What a whole that has just been announced is not to draw.
pub(super) fn undrawn(scene: &Scene, id: ObjectId, blueprint: &Blueprint) -> Vec<Change> {
    let Some(parted) = scene.get::<Parted>(id) else { return Vec::new() };
    let parts = blueprint.held_parts().filter(|(part, _)| parted.undrawn.contains(&part.name));
    parts.map(|(_, tie)| Change::MeshesShown { id, meshes: tie.meshes.clone(), is_shown: false }).collect()
}

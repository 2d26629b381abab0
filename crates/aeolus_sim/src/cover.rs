//! What the game asks about cover, by the rules of its player.

use crate::ObjectId;
use crate::character::Character;
use crate::world::World;
use aeolus_character::{CoverHints, CoverList, CoverSettings, CoverSpot, CoverState, MoverSettings};
use glam::Vec3;

impl World {
    pub fn cover_state(&self, id: ObjectId) -> Option<CoverState> {
        self.entities.get::<&Character>(id.entity).ok()?.movement.cover_state()
    }

    pub fn cover_hints(&self) -> CoverHints {
        let player = self.player.filter(|_| !self.cameras.director.is_in_cutscene());
        let Some(it) = player.and_then(|id| self.entities.get::<&Character>(id.entity).ok()) else {
            return CoverHints::default();
        };
        it.movement.cover_hints(&self.physics.geometry(), &it.mover, &it.settings, it.command)
    }

    pub fn cover_rules(&self, id: Option<ObjectId>) -> (MoverSettings, CoverSettings) {
        let character = id.or(self.player).and_then(|id| self.entities.get::<&Character>(id.entity).ok());
        character.map(|it| (it.settings.mover, it.settings.cover)).unwrap_or_default()
    }

    pub fn solid_bounds(&self) -> Option<[Vec3; 2]> {
        let boxes = self.physics.world.all_colliders().map(|(_, collider)| collider.compute_aabb());
        boxes.map(|it| [it.mins, it.maxs]).reduce(|all, one| [all[0].min(one[0]), all[1].max(one[1])])
    }

    pub fn list_cover(&mut self) -> CoverList {
        let bounds = self.solid_bounds();
        let (rules, viewer) = (self.cover_rules(None), self.player.map(|id| self.pose(id).position));
        self.cover_finder.list(&self.physics.geometry(), (&rules.0, &rules.1), bounds.unwrap_or_default(), viewer)
    }

    /// The places within `within_m` of a character that hide it from `threat`, nearest first.
    pub fn hiding_places(&mut self, id: ObjectId, within_m: f32, threat: Vec3) -> Vec<CoverSpot> {
        let (rules, from) = (self.cover_rules(Some(id)), self.pose(id).to_world(self.feet_offset(id)));
        self.cover_finder.hiding_places(&self.physics.geometry(), (&rules.0, &rules.1), from, within_m, threat)
    }
}

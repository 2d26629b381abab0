//! What is worked out from a level as it is loaded, before anything has happened in it.

use super::levels;
use crate::actors::{climbing, cover};
use crate::assets::PreparedLevel;
use crate::assets::tile_cache::CoverSurvey;
use crate::navigation::checks::check_paths;
use crate::navigation::prebake;
use crate::world::World;
use aeolus_character::{CoverList, Ledge};
use aeolus_level::Problem;
use std::sync::Arc;

/// About 600 m by 600 m. The rest are baked in play.
const MOST_PACKED_TILES: usize = 4096;

impl PreparedLevel {
    fn as_loaded(&self) -> World {
        let mut world = World::new(self.clone(), Default::default(), false);
        levels::enter(&mut world, self.clone(), None);
        world
    }

    /// All the level's cover as it is loaded, for its player.
    pub fn list_cover(&self) -> CoverList {
        let world = self.as_loaded();
        cover::list(&world.scene, &world.physics)
    }

    /// All its ledges likewise, unless nobody in it climbs.
    pub fn list_ledges(&self) -> Option<Vec<Ledge>> {
        let climbs = |it: &aeolus_level::Object| it.properties.flag("climbs") == Some(true);
        let world =
            self.level().objects.iter().chain([&self.level().default_player]).any(climbs).then(|| self.as_loaded())?;
        climbing::list(&world.scene, &world.physics)
    }

    /// A warning for each enemy who cannot walk where the level sends them, and each ladder that leads nowhere.
    pub fn check_ways(&self) -> Vec<Problem> {
        let mut world = self.as_loaded();
        check_paths(&mut world.navigation.mesh(&world.scene, &world.physics, Default::default()))
    }

    /// Adds its collision shapes, and the navigation mesh and cover near its enemies, to the pack that its level was loaded from, while that is
    /// being made, so that a shipped game starts sooner. It does nothing for a level from a folder.
    pub fn bake(&self) {
        if self.level().pack().is_none() {
            return;
        }
        let World { scene, physics, .. } = self.as_loaded();
        prebake::bake(&scene, &physics, prebake::keys_near_enemies(self.level()), MOST_PACKED_TILES);
        self.cover_survey();
        self.assets.add_to_pack();
    }

    pub(crate) fn cover_survey(&self) -> Arc<CoverSurvey> {
        if let Some(known) = self.assets.cover.get() {
            return known.clone();
        }
        // Not under the lock: a thread that waits for rayon may take on a job that asks for this too.
        let keys = prebake::keys_near_enemies(self.level());
        let world = (!keys.is_empty()).then(|| self.as_loaded());
        let survey = world.map(|world| prebake::survey(&world.scene, &world.physics, keys)).unwrap_or_default();
        self.assets.cover.get_or_init(|| survey.into()).clone()
    }
}

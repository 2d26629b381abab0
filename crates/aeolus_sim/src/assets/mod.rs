//! A level made ready to play, and what is worked out from it once for all the games that are played on it.

mod blueprint;
pub mod bytecode;
mod handlers;
pub mod keys;
pub mod navmesh;
pub mod shapes;
pub mod tile_cache;

pub use blueprint::{Alteration, Blueprint, Footprint};

use crate::base::sane;
use aeolus_core::Pose;
use aeolus_level::{BodyKind, Kind, Level, Object, Problem, ScriptFile};
use bytecode::Scripts;
use keys::{Key, keys_of};
use shapes::{Heirs, Shapes, Use};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use tile_cache::{CoverSurvey, TileCache};

/// A level with its collision shapes built and its scripts compiled. That is the slow part of
/// starting, so it can be done on another thread, and a clone shares the work.
#[derive(Clone)]
pub struct PreparedLevel {
    pub(crate) assets: Arc<LevelAssets>,
    pub(crate) scripts: Arc<Scripts>,
}

impl PreparedLevel {
    /// Builds the shapes and compiles the scripts.
    pub fn new(level: impl Into<Arc<Level>>) -> Self {
        Self::build(level.into(), None)
    }

    /// The same for a later version of this level. The meshes that have not changed keep their shapes.
    pub fn edited(&self, level: impl Into<Arc<Level>>) -> Self {
        Self::build(level.into(), Some(&self.assets))
    }

    fn build(level: Arc<Level>, old: Option<&LevelAssets>) -> Self {
        let brings_bodies =
            |it: &Object| it.body == BodyKind::Dynamic || it.kind == Kind::Helicopter || it.script.is_some();
        let expects_bodies = level.objects.iter().chain([&level.default_player]).any(brings_bodies);
        let assets = LevelAssets::new(level.clone(), expects_bodies);
        let inherited = old.map(|old| {
            // First, since the running game waits while its shapes are locked.
            let heirs = Heirs::find(&old.level.meshes, &level.meshes);
            assets.shapes().inherit(&old.shapes(), &heirs)
        });
        let wholes = level.objects.iter().enumerate().filter(|(_, object)| object.held_by_whole().is_none());
        let wanted = wholes.flat_map(|(index, object)| {
            let purpose = if object.body == BodyKind::Dynamic { Use::Body } else { Use::Scenery };
            let blueprint = Blueprint::new(&assets, Some(index));
            blueprint
                .collision(purpose, aeolus_core::Flags::all(), &BTreeSet::new())
                .map(|(shape, _)| shape)
                .collect::<Vec<_>>()
        });
        assets.shapes().prepare(&level.meshes, wanted, &inherited.unwrap_or_default());
        // Or the first checkpoint, or taking the edit, would wait for them.
        if old.is_some() || level.objects.iter().any(|object| object.script.is_some()) {
            assets.keys();
        }
        Self { scripts: Arc::new(Scripts::compile(&level.scripts)), assets }
    }

    /// The level.
    pub fn level(&self) -> &Arc<Level> {
        &self.assets.level
    }

    /// Why any of these scripts do not compile, and their handlers whose names are misspelt.
    pub fn check_scripts(scripts: &[ScriptFile]) -> Vec<Problem> {
        let own = scripts.iter().filter(|script| !script.is_built_in() && !script.is_conversation());
        Scripts::compile(scripts).problems.into_iter().chain(own.flat_map(handlers::misspelt)).collect()
    }
}

/// A level, and what has been made of it so far. A pack brings that along.
pub struct LevelAssets {
    pub level: Arc<Level>,
    shapes: Mutex<Shapes>,
    pub tiles: TileCache,
    pub cover: OnceLock<Arc<CoverSurvey>>,
    /// Where to start, if the level does not say.
    pub open_floor: OnceLock<Option<Pose>>,
    keys: OnceLock<Vec<Key>>,
    /// The objects that are parts of each dynamic one.
    attached: BTreeMap<usize, Vec<usize>>,
    /// The parts whose meshes each instance of a resource holds.
    held_parts: BTreeMap<usize, Vec<usize>>,
}

impl LevelAssets {
    pub fn new(level: Arc<Level>, expects_bodies: bool) -> Arc<Self> {
        let mut attached: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        let mut held_parts = attached.clone();
        for (index, object) in level.objects.iter().enumerate() {
            if let Some(tie) = object.held_by_whole() {
                held_parts.entry(tie.whole).or_default().push(index);
            }
            if let Some(owner) = object.attached_to {
                attached.entry(owner).or_default().push(index);
            }
        }
        let is_a_start = |pose: &Pose| sane(pose.position).is_ok() && pose.rotation.is_normalized();
        let open_floor = from_pack::<Option<Pose>>(&level, "start").filter(|start| start.iter().all(is_a_start));
        let cover = from_pack::<Arc<CoverSurvey>>(&level, "cover");
        let cover = cover.filter(|survey| survey.iter().all(|(&key, tile)| tile.is_valid(key)));
        Arc::new(Self {
            shapes: Mutex::new(Shapes::new(expects_bodies, from_pack(&level, "cuts").unwrap_or_default())),
            tiles: TileCache::with(from_pack(&level, "tiles").unwrap_or_default()),
            cover: cover.map(OnceLock::from).unwrap_or_default(),
            open_floor: open_floor.map(OnceLock::from).unwrap_or_default(),
            keys: OnceLock::new(),
            attached,
            held_parts,
            level,
        })
    }

    /// Adds all that has been made to the pack that the level is being baked into.
    pub fn add_to_pack(&self) {
        let Some(pack) = self.level.pack() else { return };
        let entry = |what: &str| format!("{what} {}", self.level.name);
        if let Some(cover) = self.cover.get() {
            // In order, so that a game gives the same pack on every system.
            let mut tiles: Vec<_> = cover.iter().collect();
            tiles.sort_by_key(|(key, _)| key.to_array());
            pack.bake(entry("cover"), &tiles);
        }
        if let Some(start) = self.open_floor.get() {
            pack.bake(entry("start"), start);
        }
        pack.bake(entry("tiles"), &self.tiles.fresh());
        pack.bake(entry("cuts"), &self.shapes().cuts());
    }

    /// One for each of the level's objects.
    pub fn keys(&self) -> &[Key] {
        self.keys.get_or_init(|| keys_of(&self.level))
    }

    fn shapes(&self) -> MutexGuard<'_, Shapes> {
        self.shapes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn from_pack<T: serde::de::DeserializeOwned>(level: &Level, what: &str) -> Option<T> {
    level.pack()?.baked(&format!("{what} {}", level.name))
}

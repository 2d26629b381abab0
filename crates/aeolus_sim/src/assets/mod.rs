//! A level made ready to play, and what is worked out from it once for all the games that are played on it.

mod blueprint;
pub mod bytecode;
pub mod keys;
pub mod navmesh;
pub mod shapes;
pub mod tile_cache;

pub use blueprint::{Blueprint, Footprint};

use aeolus_core::Pose;
use aeolus_level::{BodyKind, Kind, Level, Object, Problem};
use bytecode::Scripts;
use glam::{Quat, Vec3};
use keys::{Key, keys_of};
use shapes::{Shapes, Use};
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use tile_cache::{CoverSurvey, TileCache};

/// What packs of every format call a level's survey of cover.
const COVER_ENTRY: &str = "groundwork";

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
        let level: Arc<Level> = level.into();
        let brings_bodies =
            |it: &Object| it.body == BodyKind::Dynamic || it.kind == Kind::Helicopter || it.script.is_some();
        let expects_bodies = level.objects.iter().chain([&level.default_player]).any(brings_bodies);
        let assets = LevelAssets::new(level.clone(), expects_bodies);
        let wanted = level.objects.iter().enumerate().flat_map(|(index, object)| {
            let purpose = if object.body == BodyKind::Dynamic { Use::Body } else { Use::Scenery };
            Blueprint::new(&assets, Some(index)).collision(purpose, true).map(|(shape, _)| shape).collect::<Vec<_>>()
        });
        assets.shapes().prepare(&level.meshes, wanted);
        Self { scripts: Arc::new(Scripts::compile(&level.scripts)), assets }
    }

    /// The level.
    pub fn level(&self) -> &Arc<Level> {
        &self.assets.level
    }

    /// The scripts of `level` that do not compile.
    pub fn check_scripts(level: &Level) -> Vec<Problem> {
        Scripts::compile(&level.scripts).problems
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
}

impl LevelAssets {
    pub fn new(level: Arc<Level>, expects_bodies: bool) -> Arc<Self> {
        let mut attached: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for (index, object) in level.objects.iter().enumerate() {
            if let Some(owner) = object.attached_to {
                attached.entry(owner).or_default().push(index);
            }
        }
        let start = from_pack::<Option<(Vec3, Quat)>>(&level, "start");
        let open_floor = start.map(|start| start.map(|(position, rotation)| Pose::new(position, rotation)));
        Arc::new(Self {
            shapes: Mutex::new(from_pack(&level, "shapes").unwrap_or_else(|| Shapes::new(expects_bodies))),
            tiles: TileCache::with(from_pack(&level, "tiles").unwrap_or_default()),
            cover: from_pack::<Arc<CoverSurvey>>(&level, COVER_ENTRY).map(OnceLock::from).unwrap_or_default(),
            open_floor: open_floor.map(OnceLock::from).unwrap_or_default(),
            keys: OnceLock::new(),
            attached,
            level,
        })
    }

    /// Adds all that has been made to the pack that the level is being baked into.
    pub fn add_to_pack(&self) {
        let Some(pack) = self.level.pack() else { return };
        let entry = |what: &str| format!("{what} {}", self.level.name);
        if let Some(cover) = self.cover.get() {
            pack.bake(entry(COVER_ENTRY), cover);
        }
        if let Some(start) = self.open_floor.get() {
            pack.bake(entry("start"), &start.map(|pose| (pose.position, pose.rotation)));
        }
        pack.bake(entry("tiles"), &self.tiles.fresh());
        pack.bake(entry("shapes"), &*self.shapes());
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

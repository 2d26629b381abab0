//! A level, made ready to play.

use crate::Blueprint;
use crate::keys::{Key, keys_of};
use crate::navigation::{Bakery, Groundwork};
use crate::physics::{Order, Shapes, Solid, Use};
use crate::script::Scripts;
use crate::world::World;
use aeolus_character::CoverList;
use aeolus_core::{Flags, Pose};
use aeolus_level::{BodyKind, Fit, Kind, Level, Object, Part, Problem};
use glam::{Quat, Vec3};
use rapier3d::prelude::SharedShape;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// About 600 m by 600 m. The rest are baked in play.
const MOST_PACKED_TILES: usize = 4096;

/// A level with its collision shapes built and its scripts compiled. That is the slow part of
/// starting, so it can be done on another thread, and a clone shares the work.
#[derive(Clone)]
pub struct PreparedLevel {
    pub(crate) kit: Arc<LevelAssets>,
    pub(crate) scripts: Arc<Scripts>,
}

impl PreparedLevel {
    /// Builds the shapes and compiles the scripts.
    pub fn new(level: impl Into<Arc<Level>>) -> Self {
        let level: Arc<Level> = level.into();
        let brings_bodies =
            |it: &Object| it.body == BodyKind::Dynamic || it.kind == Kind::Helicopter || it.script.is_some();
        let kit =
            LevelAssets::new(level.clone(), level.objects.iter().chain([&level.default_player]).any(brings_bodies));
        let orders = level.objects.iter().enumerate().flat_map(|(index, object)| {
            let purpose = if object.body == BodyKind::Dynamic { Use::Body } else { Use::Scenery };
            Blueprint::new(&kit, Some(index)).orders(purpose, true).map(|it| it.0).collect::<Vec<_>>()
        });
        kit.shapes.lock().unwrap_or_else(PoisonError::into_inner).prepare(&level.meshes, orders);
        Self { scripts: Arc::new(Scripts::compile(&kit.level.scripts)), kit }
    }

    /// The level.
    pub fn level(&self) -> &Arc<Level> {
        &self.kit.level
    }

    /// The world before anything has happened in it.
    pub(crate) fn as_loaded(&self) -> World {
        let mut world = World::new(self.clone());
        world.enter_level(self.clone(), None);
        world
    }

    /// All the level's cover as it is loaded, for its player.
    pub fn list_cover(&self) -> CoverList {
        self.as_loaded().list_cover()
    }

    /// A warning for each enemy who cannot walk where the level sends them.
    pub fn check_ways(&self) -> Vec<Problem> {
        self.as_loaded().check_ways()
    }

    /// Adds its collision shapes, navigation mesh and cover to the pack that its level is being baked into.
    #[doc(hidden)]
    pub fn bake(&self) {
        let (level, world) = (self.level(), self.as_loaded());
        let Some(pack) = level.pack() else { return };
        let has_walkers = world.characters.len() > 1 || level.objects.iter().any(|it| it.script.is_some());
        world.bake_round(world.start.position, if has_walkers { MOST_PACKED_TILES } else { 0 });
        pack.bake(format!("groundwork {}", level.name), &self.groundwork());
        let mut tiles = self.kit.bakery.fresh();
        tiles.sort_by_key(|tile| tile.0);
        if let Some(start) = self.kit.open_floor.get() {
            pack.bake(format!("start {}", level.name), &start.map(|it| (it.position, it.rotation)));
        }
        pack.bake(format!("tiles {}", level.name), &tiles);
        pack.bake(format!("shapes {}", level.name), &*self.kit.shapes.lock().unwrap_or_else(PoisonError::into_inner));
    }

    /// The scripts of `level` that do not compile.
    pub fn check_scripts(level: &Level) -> Vec<Problem> {
        Scripts::compile(&level.scripts).problems
    }
}

/// A level, and the shapes that have been made of its meshes.
pub(crate) struct LevelAssets {
    pub level: Arc<Level>,
    shapes: Mutex<Shapes>,
    pub bakery: Bakery,
    pub groundwork: OnceLock<Arc<Groundwork>>,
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
            object.attached_to.into_iter().for_each(|owner| attached.entry(owner).or_default().push(index));
        }
        let pack = level.pack();
        let shapes = pack.and_then(|pack| pack.baked(&format!("shapes {}", level.name)));
        let shapes = Mutex::new(shapes.unwrap_or_else(|| Shapes::new(expects_bodies)));
        let tiles = pack.and_then(|pack| pack.baked(&format!("tiles {}", level.name))).unwrap_or_default();
        let start = pack.and_then(|pack| pack.baked::<Option<(Vec3, Quat)>>(&format!("start {}", level.name)));
        let open_floor = start.map(|it| it.map(|it| Pose::new(it.0, it.1)).into()).unwrap_or_default();
        let groundwork = pack.and_then(|pack| pack.baked::<Arc<Groundwork>>(&format!("groundwork {}", level.name)));
        let groundwork = groundwork.map(OnceLock::from).unwrap_or_default();
        Arc::new(Self {
            level,
            shapes,
            bakery: Bakery::with(tiles),
            groundwork,
            open_floor,
            keys: OnceLock::new(),
            attached,
        })
    }

    /// One for each of the level's objects.
    pub fn keys(&self) -> &[Key] {
        self.keys.get_or_init(|| keys_of(&self.level))
    }
}

impl Blueprint {
    /// Whether it has a mesh, or carries one as a part of its body. A helicopter with none is shown by a stand-in.
    pub fn has_meshes(&self) -> bool {
        let mut parts = self.index.and_then(|index| self.kit.attached.get(&index)).into_iter().flatten();
        let is_seen = |object: &Object| object.kind.is_seen() && !object.parts.is_empty();
        is_seen(self) || parts.any(|&part| is_seen(&self.kit.level.objects[part]))
    }

    /// Its collision and that of its attached parts, relative to its pose, each with whether it is cover.
    fn orders(&self, purpose: Use, is_cover: bool) -> impl Iterator<Item = (Order, bool)> {
        let parts = self.index.and_then(|index| self.kit.attached.get(&index)).into_iter().flatten();
        let own = self.attached_to.is_none().then_some((&**self, is_cover));
        let parts = parts
            .map(|&part| &self.kit.level.objects[part])
            .map(move |part| (part, part.properties.flag("cover").unwrap_or(is_cover)));
        own.into_iter().chain(parts).flat_map(move |(object, is_cover)| {
            object.collision.iter().map(move |it| {
                (Order { mesh: it.mesh, placement: self.relative(it.transform), fit: it.fit, purpose }, is_cover)
            })
        })
    }

    /// The shapes of those.
    pub(crate) fn solids(&self, purpose: Use, is_cover: bool) -> Vec<Solid> {
        let solid = |(order, is_cover)| Some(Solid { shape: self.shape(order)?, flags: solid_flags(is_cover) });
        self.orders(purpose, is_cover).filter_map(solid).collect()
    }

    /// The shapes of its meshes, whether or not they were loaded as solid.
    pub(crate) fn mesh_shapes(&self, purpose: Use) -> Vec<SharedShape> {
        let order =
            |part: &Part| Order { mesh: part.mesh, placement: self.relative(part.transform), fit: Fit::Exact, purpose };
        self.parts.iter().filter_map(|part| self.shape(order(part))).collect()
    }

    fn shape(&self, order: Order) -> Option<SharedShape> {
        self.kit.shapes.lock().unwrap_or_else(PoisonError::into_inner).get(&self.kit.level.meshes, order)
    }
}

pub(crate) fn solid_flags(is_cover: bool) -> Flags {
    if is_cover { Flags::all() } else { Flags::all() - Flags::COVER }
}

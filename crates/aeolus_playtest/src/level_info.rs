//! What is known of a level before any bot has played it.

use crate::own_scripts::OwnScripts;
use crate::wiring::Wiring;
use aeolus_core::{Filter, Flags, Geometry, Hit, Pose};
use aeolus_level::{Bounds, Kind, Level, Object, fold};
use aeolus_sim::inspect::{Aboard, Polygon};
use aeolus_sim::{PreparedLevel, Sim, SimOptions};
use glam::Vec3;
use std::collections::BTreeMap;
use std::sync::Arc;

/// Everything solid but characters.
pub const SCENERY: Filter = Filter::new(Flags::BLOCKS_CAMERA);
/// With nothing this far below, there is nothing at all.
pub const ABYSS_M: f32 = 5000.0;
/// About 150 m by 150 m round the start are baked at once, and drawn on the map whether or not a bot gets there.
const MAPPED_TILES: usize = 256;
const DROP_MARGIN_M: f32 = 0.5;

#[derive(Clone, Copy)]
pub struct Checkpoint {
    /// Among the level's objects.
    pub index: usize,
    /// Somewhere to start in it.
    pub start: Vec3,
}

pub struct LevelInfo {
    pub prepared: PreparedLevel,
    pub is_first: bool,
    /// How many are in each bot's game.
    pub players: usize,
    pub tiles: Vec<Arc<[Polygon]>>,
    /// The corners of all that is solid.
    pub bounds: Bounds,
    pub start: Vec3,
    /// The place among the level's objects of each volume, by its name in events.
    pub volumes: BTreeMap<String, usize>,
    pub checkpoints: Vec<Checkpoint>,
    /// What it all stands on, if that moves. Every place that a bot knows is in the axes in which that was loaded.
    pub deck: Option<usize>,
    pub scripts: OwnScripts,
    pub wiring: Wiring,
    /// Whether it can be won, or leads to another level. A sandbox does neither.
    pub has_an_end: bool,
    /// Where falling is meant.
    drops: Vec<Bounds>,
}

impl LevelInfo {
    /// The game's first level is in front.
    pub fn all(levels: &[PreparedLevel]) -> Vec<Self> {
        let all: Vec<&Level> = levels.iter().map(|prepared| &**prepared.level()).collect();
        levels.iter().enumerate().map(|(index, prepared)| Self::new(prepared, index == 0, &all)).collect()
    }

    fn new(prepared: &PreparedLevel, is_first: bool, all: &[&Level]) -> Self {
        let (sim, level) = (Sim::new(prepared.clone(), &SimOptions::default()), prepared.level());
        let volumes: Vec<_> = sim.inspect().actors().into_iter().filter(|it| it.is_volume).collect();
        let names = volumes.iter().filter_map(|it| Some((sim.name(it.id), it.index?))).collect();
        let mut world = sim.inspect_aboard(None);
        let (start, is_flying) = (world.player().position, world.player().mode == aeolus_sim::Mode::Fly);
        let tiles = world.bake_round(start, MAPPED_TILES);
        let checkpoints = volumes.iter().filter(|it| it.blueprint.kind == Kind::Checkpoint).filter_map(|it| {
            let on_foot = floor_under(&world, it.center(), it.center().y - it.bounds[0].y + 1.8);
            let on_foot = on_foot.and_then(|floor| standing_place(&mut world, floor.point, 3.0));
            Some(Checkpoint { index: it.index?, start: if is_flying { it.center() } else { on_foot? } })
        });
        let checkpoints = checkpoints.collect();
        let box_of = |object: &Object| {
            let half = object.transform.matrix3.abs() * Vec3::ONE;
            let [low, high] = level.bounds_of(object).unwrap_or([object.position() - half, object.position() + half]);
            [low - DROP_MARGIN_M, high + DROP_MARGIN_M]
        };
        let drops = level.objects.iter().filter(|it| it.properties.flag("drop") == Some(true)).map(box_of).collect();
        let scripts = OwnScripts::of(level);
        let wiring = Wiring::of(level, &scripts, all);
        let (has_an_end, deck) = (wiring.has_an_end(level), crate::deck::find(level, &scripts, &world));
        let (prepared, bounds) = (prepared.clone(), world.bounds());
        Self {
            prepared,
            is_first,
            players: 1,
            tiles,
            bounds,
            start,
            volumes: names,
            checkpoints,
            deck,
            scripts,
            wiring,
            has_an_end,
            drops,
        }
    }

    pub fn object(&self, index: usize) -> &Object {
        &self.prepared.level().objects[index]
    }

    /// An object and all that it hangs from, short of the deck.
    pub fn lineage(&self, index: Option<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(index, |&index| self.object(index).parent).take_while(|&index| Some(index) != self.deck)
    }

    pub fn is_drop_meant(&self, point: Vec3) -> bool {
        self.drops.iter().any(|&[low, high]| point.clamp(low, high) == point)
    }
}

/// Whether the designer means the player to get into this volume.
pub fn is_destination(object: &Object) -> bool {
    let is_for_entering = match object.kind {
        Kind::Trigger => object.script.as_deref().is_none_or(|script| fold(script) != "kill"),
        Kind::Objective => object.properties.text("goal") == Some("reach"),
        kind => kind == Kind::Checkpoint,
    };
    is_for_entering && object.properties.flag("drop") != Some(true) && object.properties.flag("playtest") != Some(false)
}

pub fn floor_under(world: &Aboard, point: Vec3, reach_m: f32) -> Option<Hit> {
    world.geometry().cast_ray(point, Vec3::NEG_Y, reach_m, SCENERY)
}

/// The real floor at a point of the navigation mesh, whose height is only rough.
pub fn on_floor(world: &Aboard, point: Vec3) -> Vec3 {
    floor_under(world, point + Vec3::Y * 1.2, 3.0).map_or(point, |floor| floor.point)
}

/// The nearest place with room to stand, within `reach_m` to the side.
pub fn standing_place(world: &mut Aboard, point: Vec3, reach_m: f32) -> Option<Vec3> {
    let nearest = world.locate(point, reach_m)?.1;
    Some(on_floor(world, nearest))
}

/// Whether two poses differ by more than the rounding on a deck that is far out.
pub fn has_moved(before: Pose, now: Pose) -> bool {
    before.position.distance(now.position) > 0.004 || !before.rotation.abs_diff_eq(now.rotation, 1e-3)
}

/// The level part of a vector.
pub fn flat(vector: Vec3) -> Vec3 {
    vector.with_y(0.0)
}

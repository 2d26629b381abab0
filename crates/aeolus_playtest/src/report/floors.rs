//! Cuts a level into floors: a new one starts at the height where ground begins to lie over other ground.

use crate::knowledge::Knowledge;
use crate::level_info::{LevelInfo, is_destination};
use aeolus_sim::inspect::{Aboard, Across, Inspector, Polygon};
use aeolus_sim::{Sim, SimOptions};
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use rustc_hash::{FxHashMap, FxHashSet};

/// Ground this far over other ground, in this many square metres, is another floor.
const STOREY_M: f32 = 2.0;
const LEAST_OVERLAP_M2: usize = 16;
const SLIVER_M2: f32 = 6.0;
/// The ground this far round where bots went is shown too.
const MARGIN_M: f32 = 8.0;
const MOST_FLOORS: usize = 16;
/// A closed mesh with a smaller footprint is taken to be solid, so the ground inside it is left off the map.
const LARGEST_SOLID_M2: f32 = 900.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Floor {
    /// It holds what is from this height up to the next floor's.
    pub from_y: f32,
    pub heights: [f32; 2],
    /// Each polygon's corners, and whether a bot got there.
    pub ground: Vec<(Vec<Vec2>, bool)>,
    pub edges: Vec<[Vec2; 2]>,
    /// The square metres that were stood in.
    pub trodden: Vec<IVec2>,
    /// The squares that were flown over, on the floor of the start.
    pub flown: Vec<IVec2>,
    /// The name, the corners, and whether it was entered.
    pub volumes: Vec<(String, [Vec2; 2], bool)>,
    pub start: Option<Vec2>,
    /// Of the ground that was got to, and of all of it.
    pub areas_m2: [f32; 2],
}

/// A point in each square metre of a polygon, or at least its middle.
fn samples(polygon: &Polygon) -> impl Iterator<Item = Vec3> {
    let [low, high] = polygon.bounds.map(|corner| corner.round().as_ivec2());
    let grid =
        (low.x..high.x).flat_map(move |x| (low.y..high.y).map(move |z| Vec3::new(x as f32 + 0.5, 0.0, z as f32 + 0.5)));
    grid.filter_map(|point| Some(polygon.nearest(point)).filter(|nearest| nearest.xz() == point.xz()))
        .chain([polygon.middle])
}

fn is_in_a_solid(world: &Aboard, point: Vec3) -> bool {
    let struck = |way: Vec3| world.strike(point + Vec3::Y * 0.5, way, 100.0).and_then(|strike| strike.0);
    let Some(roof) = struck(Vec3::Y).and_then(|roof| world.thing(roof)) else { return false };
    let is_small = (roof.bounds[1] - roof.bounds[0]).xz().element_product() < LARGEST_SOLID_M2;
    is_small && [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].into_iter().all(|way| struck(way) == Some(roof.id))
}

fn boundaries(polygons: &[(&Polygon, bool)]) -> Vec<f32> {
    let (mut starts, mut lowest, mut overlaps) = (vec![f32::MIN], FxHashMap::<IVec2, f32>::default(), Vec::new());
    for point in polygons.iter().flat_map(|it| samples(it.0)) {
        let below = *lowest.entry(point.xz().floor().as_ivec2()).or_insert(point.y);
        overlaps.extend((point.y > below + STOREY_M).then_some(point.y));
        if overlaps.len() >= LEAST_OVERLAP_M2 && starts.len() < MOST_FLOORS {
            starts.push(overlaps[LEAST_OVERLAP_M2 / 2] - 1.0);
            lowest.clear();
            overlaps.clear();
        }
    }
    starts
}

pub fn floor_at(floors: &[Floor], y: f32) -> usize {
    floors.iter().rposition(|floor| floor.from_y <= y).unwrap_or(0)
}

pub fn floors(info: &LevelInfo, knowledge: &Knowledge) -> Vec<Floor> {
    let sim = Sim::new(info.prepared.clone(), &SimOptions::default());
    let (mut world, mut tiles, mut keys) = (sim.inspect_aboard(None), info.tiles.clone(), FxHashSet::default());
    for key in knowledge
        .places()
        .into_iter()
        .flat_map(|place| Inspector::tiles_near(place, MARGIN_M))
        .filter(|&key| keys.insert(key))
    {
        let tile = world.tile(key).1;
        tiles.extend(
            tile.first()
                .is_some_and(|own| {
                    info.tiles.iter().all(|it| it.first().is_none_or(|first| first.middle != own.middle))
                })
                .then_some(tile),
        );
    }
    // Someone may have stood near to a large polygon, but behind a wall.
    let is_reached = |it: &Polygon| {
        samples(it).any(|point| knowledge.has_stood_at(point))
            || (it.area_m2() < SLIVER_M2 && knowledge.is_known(it.middle))
    };
    let is_shown = |it: &&Polygon| knowledge.has_stood_at(it.middle) || !is_in_a_solid(&world, it.middle);
    let mut polygons: Vec<(&Polygon, bool)> =
        tiles.iter().flat_map(|tile| tile.iter()).filter(is_shown).map(|it| (it, is_reached(it))).collect();
    polygons.sort_by(|a, b| a.0.middle.y.total_cmp(&b.0.middle.y));
    let new = |from_y| Floor { from_y, heights: [f32::MAX, f32::MIN], ..Floor::default() };
    let mut floors: Vec<Floor> = boundaries(&polygons).into_iter().map(new).collect();
    let starts = floors.clone();
    for (polygon, is_reached) in polygons {
        let (floor, y, area_m2) =
            (&mut floors[floor_at(&starts, polygon.middle.y)], polygon.middle.y, polygon.area_m2());
        floor.ground.push((polygon.edges.iter().map(|edge| edge.0[0].xz()).collect(), is_reached));
        floor
            .edges
            .extend(polygon.edges.iter().filter(|edge| edge.1 == Across::Wall).map(|edge| edge.0.map(|end| end.xz())));
        floor.heights = [floor.heights[0].min(y), floor.heights[1].max(y)];
        floor.areas_m2 = [floor.areas_m2[0] + if is_reached { area_m2 } else { 0.0 }, floor.areas_m2[1] + area_m2];
    }
    knowledge
        .places()
        .into_iter()
        .for_each(|place| floors[floor_at(&starts, place.y)].trodden.push(place.xz().floor().as_ivec2()));
    for (name, index) in info.volumes.iter().filter(|it| is_destination(info.object(*it.1))) {
        let Some([low, high]) = info.prepared.level().bounds_of(info.object(*index)) else { continue };
        floors[floor_at(&starts, low.y.midpoint(high.y))].volumes.push((
            name.clone(),
            [low.xz(), high.xz()],
            knowledge.entered.contains(index),
        ));
    }
    let first = &mut floors[floor_at(&starts, info.start.y)];
    first.start = Some(info.start.xz());
    first.flown = knowledge.flown.iter().map(|&it| it.into()).collect();
    floors
}

//! All the ground that a player may get to from one place, in the world as it is now.
//!
//! It grows in stages, so that each place is reached by as few moves as can be: walk, then make every move from all
//! that was walked, and walk again. A move counts if it looks possible, so it errs on the side of "may".

mod scrambling;
mod sight;

use crate::bot::climbing::swum_toward;
use crate::bot::goal::{Goal, Maneuver, hash};
use crate::bot::planner::{Place, place_of};
use crate::bot::probes;
use crate::bot::targets::{Target, is_platform};
use crate::knowledge::Knowledge;
use crate::level_info::{SCENERY, flat, floor_under, on_floor};
use aeolus_core::Geometry;
use aeolus_level::Bounds;
use aeolus_sim::inspect::{Aboard, Inspector, Patch, Polygon, Thing};
use glam::{IVec2, Vec3, Vec3Swizzles};
use rustc_hash::{FxHashMap, FxHashSet};
use sight::{is_clear, is_in_the_open};
use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

/// About 190 m by 190 m. Baking is slow, and a wide plain has no end.
const MOST_TILES: usize = 400;
const MOST_SPOTS: usize = 8000;
const FIRST_HORIZON_SPOTS: usize = 100;
/// A move that has failed this often is left out of a route that is to be walked.
const MOST_TRIES: u8 = 3;
/// A hand gets this far past the head.
const ARM_M: f32 = 1.0;
/// A shot is tried from no more than this many places.
const MOST_FIRING_PLACES: usize = 400;

/// The goals of each place, by a tile's hash and a polygon's number. Reading them off the ground is slow.
#[derive(Default)]
pub struct GoalCache(FxHashMap<(u64, u16), Arc<[Goal]>>);

/// How a spot was got to.
#[derive(Clone, Copy)]
pub enum Via {
    Walk,
    Move(Goal),
    /// Through or on an object, by its place among the level's if it has one.
    Passage(Option<usize>),
}

/// Which moves count.
#[derive(Clone, Copy, PartialEq)]
pub enum Moves {
    /// All that look possible, also from a stack of crates of this height.
    Hoped { stack_m: f32 },
    /// Those that have worked or have yet to be given up.
    Practical,
}

struct Spot {
    place: Place,
    /// Where it was entered.
    point: Vec3,
    tile: Option<(u64, Arc<[Polygon]>)>,
    before: usize,
    via: Via,
}

impl Spot {
    fn polygon(&self) -> Option<&Polygon> {
        let Place::Mesh(Patch(_, index)) = self.place else { return None };
        self.tile.as_ref()?.1.get(usize::from(index))
    }

    /// Its point that is nearest to a box, unless that is over `reach_m` to the side.
    fn nearest(&self, [low, high]: Bounds, reach_m: f32) -> Option<Vec3> {
        let [least, most] = self.polygon().map_or([self.point.xz(); 2], |polygon| polygon.bounds);
        if (low.xz() - most).max(least - high.xz()).max_element() > reach_m {
            return None;
        }
        let nearest = self.polygon().map_or(self.point, |polygon| nearest_to(polygon, [low, high]));
        (flat(nearest.clamp(low, high) - nearest).length() <= reach_m).then_some(nearest)
    }
}

fn nearest_to(polygon: &Polygon, [low, high]: Bounds) -> Vec3 {
    polygon.nearest(polygon.nearest(low.midpoint(high)).clamp(low, high))
}

#[derive(Default)]
pub struct Reach {
    spots: Vec<Spot>,
    by_place: FxHashMap<Place, usize>,
    platform_tops: BTreeSet<usize>,
    tiles: FxHashSet<IVec2>,
    /// With one, walking pauses after this many spots.
    horizon: Option<usize>,
    /// Whether any ground was left out because it is so large.
    pub is_cut_short: bool,
    /// How many of the spots have been walked, moved and scrambled on from.
    walked: usize,
    moved: usize,
    scrambled: usize,
    /// Whether the player can fall out of the level from it.
    pub has_open_edge: bool,
}

impl Reach {
    pub fn from(world: &mut Aboard, feet: Vec3) -> Self {
        let mut reach = Self::default();
        reach.add_point(world, feet, 0, Via::Walk);
        reach.walk(world);
        reach
    }

    /// One that walks only a little at a time, for a question that may be answered near by.
    pub fn near(world: &mut Aboard, feet: Vec3) -> Self {
        let mut reach = Self { horizon: Some(FIRST_HORIZON_SPOTS), ..Self::default() };
        reach.add_point(world, feet, 0, Via::Walk);
        reach.walk(world);
        reach
    }

    pub fn len(&self) -> usize {
        self.spots.len()
    }

    /// Walks further, if walking has paused. Returns whether it had.
    pub fn widen(&mut self, world: &mut Aboard) -> bool {
        let has_paused = self.walked < self.spots.len();
        self.horizon = self.horizon.map(|spots| if has_paused { 2 * spots } else { spots });
        self.walk(world);
        has_paused
    }

    pub fn area_m2(&self) -> f32 {
        self.spots.iter().filter_map(Spot::polygon).map(Polygon::area_m2).sum()
    }

    pub fn add_point(&mut self, world: &mut Aboard, point: Vec3, before: usize, via: Via) {
        let place = place_of(world, point);
        self.add(world, place, point, before, via);
    }

    fn add(&mut self, world: &mut Aboard, place: Place, point: Vec3, before: usize, via: Via) {
        if self.by_place.contains_key(&place) {
            return;
        }
        let key = if let Place::Mesh(Patch(key, _)) = place { Some(key) } else { None };
        let is_too_far = self.tiles.len() >= MOST_TILES && key.is_some_and(|key| !self.tiles.contains(&key));
        if is_too_far || self.spots.len() >= MOST_SPOTS {
            self.is_cut_short = true;
            return;
        }
        self.tiles.extend(key);
        self.by_place.insert(place, self.spots.len());
        self.spots.push(Spot { place, point, tile: key.map(|key| world.tile(key)), before, via });
    }

    /// A place on top of something that moves. It is somewhere to reach things from, and no move starts there.
    pub fn add_platform_top(&mut self, top: Vec3, before: usize, via: Via) {
        let place = Place::OffMesh((top * 2.0).round().as_ivec3());
        if !self.by_place.contains_key(&place) {
            self.by_place.insert(place, self.spots.len());
            self.platform_tops.insert(self.spots.len());
            self.spots.push(Spot { place, point: top, tile: None, before, via });
        }
    }

    pub fn platform_tops(&self) -> impl Iterator<Item = Vec3> {
        self.platform_tops.iter().map(|&at| self.spots[at].point)
    }

    pub fn walk(&mut self, world: &mut Aboard) {
        while let Some(spot) = self.spots.get(self.walked).filter(|_| self.horizon.is_none_or(|it| self.walked < it)) {
            if let Place::Mesh(patch) = spot.place {
                for (next, [a, b]) in world.exits(patch) {
                    self.add(world, Place::Mesh(next), a.midpoint(b), self.walked, Via::Walk);
                }
            }
            self.walked += 1;
        }
    }

    /// Makes every move that has not been made, and walks on. Returns whether there was anywhere left to make one from.
    pub fn make_moves(
        &mut self,
        world: &mut Aboard,
        knowledge: &Knowledge,
        cache: &mut GoalCache,
        moves: Moves,
    ) -> bool {
        let unmoved = std::mem::replace(&mut self.moved, self.spots.len())..self.spots.len();
        let platforms: Vec<Thing> = match moves {
            Moves::Practical => world.actors().into_iter().filter(is_platform).collect(),
            Moves::Hoped { .. } => Vec::new(),
        };
        // What has worked goes before what only may.
        let mut hoped = Vec::new();
        for at in unmoved.clone() {
            if self.platform_tops.contains(&at) {
                continue;
            }
            let (goals, polygon) = (self.goals_at(world, cache, at), self.spots[at].polygon());
            let ride = |thing| Some(Target { thing, worth: 0.0 }.goal_from(world, polygon?, knowledge)?.0);
            let rides: Vec<Goal> = platforms.iter().filter_map(ride).collect();
            for &goal in goals.iter().chain(&rides) {
                let trial = knowledge.trial(goal.key);
                self.has_open_edge |= goal.is_void;
                // A ride that ended off the mesh did so by accident.
                let is_a_ride = matches!(goal.maneuver, Maneuver::Ride(_));
                let is_repeatable = |&end: &Vec3| !is_a_ride || matches!(place_of(world, end), Place::Mesh(_));
                if let Some(landing) = trial.landing.filter(|_| goal.is_a_move()).filter(is_repeatable) {
                    self.add_point(world, landing, at, Via::Move(Goal { expected: Some(landing), ..goal }));
                }
                if moves != Moves::Practical || trial.count < MOST_TRIES {
                    hoped.extend(hoped_landing(world, &goal, moves).map(|landing| (at, goal, landing)));
                }
            }
        }
        for (at, goal, landing) in hoped {
            self.add_point(world, landing, at, Via::Move(Goal { expected: Some(landing), ..goal }));
        }
        self.walk(world);
        !unmoved.is_empty()
    }

    fn goals_at(&self, world: &mut Aboard, cache: &mut GoalCache, at: usize) -> Arc<[Goal]> {
        let spot = &self.spots[at];
        match (spot.place, spot.polygon().zip(spot.tile.as_ref())) {
            (Place::Mesh(patch), Some((polygon, tile))) => {
                cache.0.entry((tile.0, patch.1)).or_insert_with(|| probes::goals_on(world, patch, polygon).into())
            }
            (place, _) => {
                cache.0.entry((hash(place), u16::MAX)).or_insert_with(|| probes::goals_round(world, spot.point).into())
            }
        }
        .clone()
    }

    /// Adds the ground within `reach_m` of a box that one can get to from it, and walks on.
    pub fn add_round(&mut self, world: &mut Aboard, bounds: Bounds, reach_m: f32, before: usize, via: Via) {
        let [low, high] = bounds;
        for key in Inspector::tiles_near(low.midpoint(high), (high - low).xz().max_element() / 2.0 + reach_m) {
            for (index, polygon) in (0..).zip(world.tile(key).1.iter()) {
                let (place, point) = (Place::Mesh(Patch(key, index)), nearest_to(polygon, bounds));
                let is_near = flat(point.clamp(low, high) - point).length() <= reach_m && point.y < high.y + 2.0;
                if is_near && !self.by_place.contains_key(&place) && is_in_the_open(world, point, bounds) {
                    self.add(world, place, point, before, via);
                }
            }
        }
        self.walk(world);
    }

    /// The spot that a point is in.
    pub fn spot_at(&self, world: &mut Aboard, point: Vec3) -> Option<usize> {
        self.by_place.get(&place_of(world, point)).copied()
    }

    /// The first spot from which a box is a step, a jump or a fall away, with the place in it.
    pub fn touching(&self, world: &Aboard, bounds: Bounds, reach_m: f32) -> Option<(usize, Vec3)> {
        let mover = world.gait().mover;
        let highest_m = mover.height_m + mover.jump_height_m + ARM_M;
        self.spots.iter().enumerate().find_map(|(at, spot)| {
            let point = spot.nearest(bounds, reach_m)?;
            let point = swum_toward(world, point, bounds[0].y);
            (bounds[0].y - point.y < highest_m && is_in_the_open(world, point, bounds)).then_some((at, point))
        })
    }

    /// Whether a shot from some spot could strike a box.
    pub fn overlooks(&self, world: &Aboard, [low, high]: Bounds) -> bool {
        let center = low.midpoint(high);
        let corners = self.spots.iter().filter_map(Spot::polygon).flat_map(|it| &it.edges).map(|edge| edge.0[0]);
        let mut places: Vec<Vec3> = corners.chain(self.spots.iter().map(|spot| spot.point)).collect();
        places.sort_by(|a, b| a.distance(center).total_cmp(&b.distance(center)));
        let sparse = places.iter().step_by(places.len().div_ceil(MOST_FIRING_PLACES).max(1));
        places.iter().take(MOST_FIRING_PLACES).chain(sparse).any(|&feet| {
            [center, center.with_y(high.y)].into_iter().any(|point| is_clear(world, feet + Vec3::Y * 1.6, point))
        })
    }

    /// How each spot on the way to one was got to, in order, with the point at which it was.
    pub fn way_to(&self, at: usize) -> Vec<(Via, Vec3)> {
        let chain = std::iter::successors(Some(at), |&at| (at > 0).then(|| self.spots[at].before));
        let mut way: Vec<_> = chain.map(|at| (self.spots[at].via, self.spots[at].point)).collect();
        way.reverse();
        way
    }

    /// The goals that take a bot to a point of a spot.
    pub fn route(&self, at: usize, point: Vec3) -> VecDeque<Goal> {
        let moves = self.way_to(at).into_iter().filter_map(|(via, _)| match via {
            Via::Move(goal) => Some(goal),
            _ => None,
        });
        moves.chain([Goal::new(Maneuver::Visit, point, point)]).collect()
    }
}

/// Where a move that was read off the ground would end if it worked.
fn hoped_landing(world: &Aboard, goal: &Goal, moves: Moves) -> Option<Vec3> {
    let (mover, outward) = (world.gait().mover, flat(goal.to - goal.from).normalize_or_zero());
    match (goal.maneuver, moves) {
        _ if goal.is_void => None,
        (Maneuver::Drop | Maneuver::Leap | Maneuver::Climb(_) | Maneuver::Ladder(_), _) => Some(goal.to),
        (Maneuver::Squeeze, _) => {
            let (knee, radius_m) = (goal.from + Vec3::Y * (mover.radius_m + mover.step_m), 0.9 * mover.radius_m);
            let struck = world.geometry().cast_sphere(knee, radius_m, outward, goal.from.distance(goal.to), SCENERY);
            struck.is_none().then(|| on_floor(world, goal.to))
        }
        (Maneuver::Hug | Maneuver::Cover, Moves::Hoped { stack_m: stack_m @ 0.3.. }) => {
            let over = goal.from + Vec3::Y * (stack_m + mover.jump_height_m + 0.5);
            let is_open = is_clear(world, goal.from + Vec3::Y, over) && is_clear(world, over, over + outward * 1.2);
            floor_under(world, over + outward * 0.9, over.y - goal.from.y + 1.0).filter(|_| is_open).map(|it| it.point)
        }
        _ => None,
    }
}

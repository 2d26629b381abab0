//! Picks the goal that is worth most for the walk to it, by Dijkstra's search over the navigation mesh and the moves
//! that are known to work.

use super::goal::{DISCOVERY, Goal, Maneuver, PASTIME, chance};
use super::probes;
use super::targets::{Target, Targets, is_platform};
use super::trap::{LARGEST_PIT_M2, ReachableArea, Trap};
use crate::knowledge::Knowledge;
use crate::level_info::{SCENERY, flat, on_floor};
use crate::life::Life;
use aeolus_core::{Geometry, Portable};
use aeolus_sim::inspect::{Aboard, Patch};
use fastrand::Rng;
use glam::{IVec3, Vec3};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

/// How many places a usual search looks at, and one that is made now and then.
const NEAR_PLACES: usize = 60;
const FAR_PLACES: usize = 2500;
const FAR_SEARCH_TICKS: u64 = 10 * 60;
/// Starting any goal is as much trouble as walking this far.
const OVERHEAD_M: f32 = 3.0;
/// A move is as much trouble as this, on top of its length.
const MOVE_M: f32 = 3.0;
/// Each bot has its own liking for each block of this side, which spreads them out.
const BLOCK_M: f32 = 10.0;
const MOST_CACHED_PLACES: usize = 50_000;

/// Somewhere to stand.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Place {
    Mesh(Patch),
    /// Too small to be on the mesh, by its half metre.
    OffMesh(IVec3),
}

/// A goal that was read off the ground, with what has been worked out about it.
struct Candidate {
    goal: Goal,
    leads_to_known: bool,
    /// Where it last ended.
    landing: Option<Vec3>,
    /// Whether that is another place than it starts from.
    leads_away: bool,
}

/// How a place was got to.
struct Arrival {
    place: Place,
    point: Vec3,
    before: usize,
    by: Option<Goal>,
}

impl Arrival {
    fn by_move(world: &mut Aboard, goal: Goal, landing: Vec3, before: usize) -> Self {
        Self {
            place: place_of(world, landing),
            point: landing,
            before,
            by: Some(Goal { expected: Some(landing), ..goal }),
        }
    }
}

pub struct Planner {
    /// By a tile's hash and a polygon's number, or by the hash of a place off the mesh.
    candidates: FxHashMap<(u64, u16), Vec<Candidate>>,
    rng: Rng,
    taste: u64,
    /// The tick of the last far search.
    far_search_on: u64,
}

#[derive(Default)]
struct Search {
    arrivals: Vec<Arrival>,
    queue: BinaryHeap<Reverse<(u32, usize)>>,
    seen: FxHashSet<Place>,
    /// Its score, itself, and the arrival that it starts from.
    best: Option<(f32, Goal, usize)>,
    area: ReachableArea,
}

impl Search {
    fn reach(&mut self, arrival: Arrival, distance_m: f32) {
        if !self.seen.contains(&arrival.place) {
            self.queue.push(Reverse(((distance_m * 100.0) as u32, self.arrivals.len())));
            self.arrivals.push(arrival);
        }
    }

    fn offer(&mut self, goal: Goal, worth: f32, (at, distance_m): (usize, f32)) {
        let score = worth / (distance_m + self.arrivals[at].point.distance(goal.from) + OVERHEAD_M);
        if score > self.score() {
            self.best = Some((score, goal, at));
        }
    }

    fn score(&self) -> f32 {
        self.best.map_or(0.0, |(score, ..)| score)
    }

    /// The moves that nearest to an arrival, and then `last`.
    fn plan(&self, last: Goal, at: usize) -> VecDeque<Goal> {
        let chain = std::iter::successors(Some(at), |&at| (at > 0).then(|| self.arrivals[at].before));
        let mut plan = VecDeque::from([last]);
        chain.filter_map(|at| self.arrivals[at].by).for_each(|step| plan.push_front(step));
        plan
    }
}

pub fn place_of(world: &mut Aboard, feet: Vec3) -> Place {
    let feet = super::climbing::footing(world, feet);
    let on_mesh = world.locate(feet, 0.7).filter(|&(_, nearest)| {
        let floor = on_floor(world, nearest);
        let (way, length_m) = (floor - feet).normalize_and_length();
        let is_open =
            || length_m < 0.05 || world.geometry().cast_ray(feet + Vec3::Y * 0.5, way, length_m, SCENERY).is_none();
        (floor.y - feet.y).abs() < 0.45 + 0.5 * flat(floor - feet).length() && is_open()
    });
    on_mesh.map_or(Place::OffMesh((feet * 2.0).round().as_ivec3()), |(patch, _)| Place::Mesh(patch))
}

impl Planner {
    pub fn new(mut rng: Rng) -> Self {
        Self { candidates: FxHashMap::default(), taste: rng.u64(..), rng, far_search_on: 0 }
    }

    pub fn plan(
        &mut self,
        world: &mut Aboard,
        life: &Life,
        knowledge: &Knowledge,
        targets: &Targets,
        trap: &mut Trap,
    ) -> VecDeque<Goal> {
        let (feet, tick) = (life.player.position, life.ticks());
        let is_far = !(self.far_search_on..self.far_search_on + FAR_SEARCH_TICKS).contains(&tick)
            || tick == 0
            || targets.has_markers()
            || targets.is_thorough;
        self.far_search_on = if is_far { tick } else { self.far_search_on };
        let (pending, is_wary) = (targets.pending(knowledge, feet, tick), trap.is_wary(life));
        let highest_worth = pending.iter().filter(|_| is_far).map(|target| target.worth).fold(DISCOVERY, f32::max);
        let platforms = targets.actors.iter().filter(|it| is_platform(it)).take(16);
        let platforms: Vec<Target> = platforms.map(|thing| Target { thing, worth: 0.0 }).collect();
        let (mut search, mut nearest) = (Search::default(), None::<(f32, Vec3, usize)>);
        search.reach(Arrival { place: place_of(world, feet), point: feet, before: 0, by: None }, 0.0);
        let mut is_whole = true;
        while let Some(Reverse((centimetres, at))) = search.queue.pop() {
            let Arrival { place, point, .. } = search.arrivals[at];
            let distance_m = centimetres as f32 / 100.0;
            if !search.seen.insert(place) {
                continue;
            }
            let is_enough = search.seen.len() > if is_far { FAR_PLACES } else { NEAR_PLACES }
                || highest_worth / (distance_m + OVERHEAD_M) < search.score();
            if is_enough && (!is_wary || search.area.area_m2 > LARGEST_PIT_M2) {
                is_whole = false;
                break;
            }
            self.weigh_candidates(world, &mut search, knowledge, trap, (at, distance_m));
            let Place::Mesh(patch) = place else {
                search.area.add([point].into_iter(), 0.25);
                continue;
            };
            let polygons = world.tile(patch.0).1;
            let Some(polygon) = polygons.get(usize::from(patch.1)) else { continue };
            search.area.add(polygon.edges.iter().map(|edge| edge.0[0]), polygon.area_m2());
            for (goal, worth) in pending.iter().filter_map(|target| target.goal_from(world, polygon, knowledge)) {
                search.offer(goal, worth, (at, distance_m));
            }
            let rides: Vec<Goal> =
                platforms.iter().filter_map(|it| Some(it.goal_from(world, polygon, knowledge)?.0)).collect();
            for (ride, landing) in rides.into_iter().filter_map(|ride| Some((ride, knowledge.trial(ride.key).landing?)))
            {
                search.reach(Arrival::by_move(world, ride, landing, at), distance_m + 10.0 * MOVE_M);
            }
            for (next, [a, b]) in world.exits(patch) {
                let gate = a.midpoint(b);
                let arrival = Arrival { place: Place::Mesh(next), point: gate, before: at, by: None };
                search.reach(arrival, distance_m + point.distance(gate));
            }
            let left_m = pending.first().map_or(f32::MAX, |target| target.thing.center().distance(polygon.middle));
            nearest = nearest.filter(|&(least_m, ..)| least_m <= left_m).or(Some((left_m, polygon.middle, at)));
        }
        // A target that is beyond the end of the search, or behind a door, is made for all the same.
        let is_shut_out = is_whole
            && pending.first().is_some_and(|target| targets.is_marked(target.thing.id))
            && search.score() < 1.0;
        if let Some((target, (_, point, at))) =
            pending.first().zip(nearest).filter(|_| search.seen.len() > FAR_PLACES || is_shut_out)
        {
            let goal = Goal::new(Maneuver::Visit, point, point);
            let tries = f32::from(knowledge.trial(goal.key).count.saturating_add(1));
            search.offer(goal, target.worth.min(60.0) / tries.portable_powf(3.0), (at, 0.0));
        }
        let is_trapped = trap.consider(is_whole.then_some(&search.area), world, life, targets);
        let chosen = if is_trapped { search.area.way_out } else { search.best };
        chosen.map(|(_, goal, at)| search.plan(goal, at)).unwrap_or_default()
    }

    /// Offers the goals of the place of an arrival, and follows those that are known to nearest somewhere.
    fn weigh_candidates(
        &mut self,
        world: &mut Aboard,
        search: &mut Search,
        knowledge: &Knowledge,
        trap: &Trap,
        (at, distance_m): (usize, f32),
    ) {
        let Arrival { place, point, .. } = search.arrivals[at];
        let (key, polygons) = match place {
            Place::Mesh(Patch(tile, index)) => {
                let (hash, polygons) = world.tile(tile);
                ((hash, index), Some(polygons))
            }
            Place::OffMesh(cube) => ((super::goal::hash(cube), u16::MAX), None),
        };
        if self.candidates.len() > MOST_CACHED_PLACES {
            self.candidates.clear();
        }
        let candidates = self.candidates.entry(key).or_insert_with(|| {
            let goals = match (place, polygons.as_ref().and_then(|polygons| polygons.get(usize::from(key.1)))) {
                (Place::Mesh(patch), Some(polygon)) => probes::goals_on(world, patch, polygon),
                _ => probes::goals_round(world, point),
            };
            goals
                .into_iter()
                .map(|goal| Candidate { goal, leads_to_known: false, landing: None, leads_away: false })
                .collect()
        });
        let liking = 0.6 + 0.4 * chance((self.taste, (point / BLOCK_M).floor().as_ivec3()));
        for Candidate { goal, leads_to_known, landing, leads_away } in candidates {
            let trial = knowledge.trial(goal.key);
            let is_a_trip = goal.is_a_move() || goal.maneuver == Maneuver::Visit;
            *leads_to_known = *leads_to_known || !is_a_trip || (!goal.is_void && knowledge.is_known(goal.to));
            let worth = goal.worth(knowledge, trial.count, *leads_to_known);
            // What has all been done is done again by chance, far as well as near.
            let factor =
                if worth == PASTIME { self.rng.f32().portable_powf(8.0) * (1.0 + distance_m / 10.0) } else { liking };
            search.offer(*goal, worth * factor, (at, distance_m));
            if goal.maneuver != Maneuver::Visit && !goal.is_void && !trap.has_tried(goal) {
                search.area.offer(*goal, at, distance_m + point.distance(goal.from), trial.count);
            }
            let Some(end) = trial.landing else { continue };
            if landing.replace(end) != Some(end) {
                *leads_away = place_of(world, end) != place;
            }
            if *leads_away {
                let length_m = point.distance(goal.from) + goal.from.distance(end);
                search.reach(Arrival::by_move(world, *goal, end, at), distance_m + length_m + MOVE_M);
            }
        }
    }
}

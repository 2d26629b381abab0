//! Picks the goal that is worth most for the walk to it, by Dijkstra's search over the navigation mesh and the moves
//! that are known to work.

use super::goal::{DISCOVERY, Goal, Maneuver, PASTIME, chance};
use super::probes;
use super::targets::{Target, Targets, is_platform};
use super::trap::{LARGEST_PIT_M2, ReachableArea, Trap};
use crate::knowledge::Knowledge;
use crate::level_info::{SCENERY, flat, on_floor};
use crate::life::Life;
use aeolus_core::Geometry;
use aeolus_sim::inspect::{Inspector, Patch};
use fastrand::Rng;
use glam::{IVec3, Vec3};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

/// How many places a usual search looks at, and one that is made now and then.
const MOST_PLACES: [usize; 2] = [60, 2500];
const FAR_SEARCH_TICKS: u64 = 10 * 60;
/// Starting any goal is as much trouble as walking this far.
const OVERHEAD_M: f32 = 3.0;
/// A move is as much trouble as this, on top of its length.
const MOVE_M: f32 = 3.0;
/// Each bot has its own liking for each block of this side, which spreads them out.
const HAUNT_M: f32 = 10.0;
const MOST_PLOTS: usize = 50_000;

/// Somewhere to stand.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Place {
    Mesh(Patch),
    /// Too small to be on the mesh, by its half metre.
    Perch(IVec3),
}

/// A goal that was read off the ground, with what has been worked out about it.
struct Chore {
    goal: Goal,
    leads_to_known: bool,
    /// Whether it is known to end where walking would not get to in a step, and where.
    landing: Option<(Vec3, bool)>,
}

/// How a place was got to.
struct Arrival {
    place: Place,
    point: Vec3,
    before: usize,
    by: Option<Goal>,
}

pub struct Planner {
    /// By a tile's hash and a polygon's number, or by a perch's hash.
    plots: FxHashMap<(u64, u16), Vec<Chore>>,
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
        self.best.map_or(0.0, |best| best.0)
    }

    /// The moves that lead to an arrival, and then `last`.
    fn plan(&self, last: Goal, at: usize) -> VecDeque<Goal> {
        let chain = std::iter::successors(Some(at), |&at| (at > 0).then(|| self.arrivals[at].before));
        let mut plan = VecDeque::from([last]);
        chain.filter_map(|at| self.arrivals[at].by).for_each(|step| plan.push_front(step));
        plan
    }
}

fn place_of(world: &mut Inspector, feet: Vec3) -> Place {
    let on_mesh = world.locate(feet, 0.7).filter(|&(_, nearest)| {
        let floor = on_floor(world, nearest);
        let (way, length_m) = (floor - feet).normalize_and_length();
        let is_open =
            || length_m < 0.05 || world.geometry().cast_ray(feet + Vec3::Y * 0.5, way, length_m, SCENERY).is_none();
        (floor.y - feet.y).abs() < 0.45 + 0.5 * flat(floor - feet).length() && is_open()
    });
    on_mesh.map_or(Place::Perch((feet * 2.0).round().as_ivec3()), |found| Place::Mesh(found.0))
}

impl Planner {
    pub fn new(mut rng: Rng) -> Self {
        Self { plots: FxHashMap::default(), taste: rng.u64(..), rng, far_search_on: 0 }
    }

    pub fn plan(
        &mut self,
        world: &mut Inspector,
        life: &Life,
        knowledge: &Knowledge,
        targets: &Targets,
        trap: &mut Trap,
    ) -> VecDeque<Goal> {
        let (feet, tick) = (life.player.position, life.ticks());
        let is_far = !(self.far_search_on..self.far_search_on + FAR_SEARCH_TICKS).contains(&tick)
            || tick == 0
            || targets.has_markers();
        self.far_search_on = if is_far { tick } else { self.far_search_on };
        let (pending, is_wary) = (targets.pending(knowledge, feet, tick), trap.is_wary(life));
        let highest_worth = pending.iter().filter(|_| is_far).map(|target| target.worth).fold(DISCOVERY, f32::max);
        let platforms: Vec<Target> = targets
            .actors
            .iter()
            .filter(|it| is_platform(it))
            .map(|thing| Target { thing, worth: 0.0 })
            .take(16)
            .collect();
        let (mut search, mut lead) = (Search::default(), None::<(f32, Vec3, usize)>);
        search.reach(Arrival { place: place_of(world, feet), point: feet, before: 0, by: None }, 0.0);
        let mut is_whole = true;
        while let Some(Reverse((centimetres, at))) = search.queue.pop() {
            let (Arrival { place, point, .. }, distance_m) = (&search.arrivals[at], centimetres as f32 / 100.0);
            let (place, point) = (*place, *point);
            if !search.seen.insert(place) {
                continue;
            }
            let is_enough = search.seen.len() > MOST_PLACES[usize::from(is_far)]
                || highest_worth / (distance_m + OVERHEAD_M) < search.score();
            if is_enough && (!is_wary || search.area.area_m2 > LARGEST_PIT_M2) {
                is_whole = false;
                break;
            }
            self.weigh_chores(world, &mut search, knowledge, trap, (at, distance_m));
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
                let by = Some(Goal { expected: Some(landing), ..ride });
                search.reach(
                    Arrival { place: place_of(world, landing), point: landing, before: at, by },
                    distance_m + 10.0 * MOVE_M,
                );
            }
            for (next, [a, b]) in world.exits(patch) {
                let gate = a.midpoint(b);
                search.reach(
                    Arrival { place: Place::Mesh(next), point: gate, before: at, by: None },
                    distance_m + point.distance(gate),
                );
            }
            let left_m = pending.first().map_or(f32::MAX, |target| target.thing.center().distance(polygon.middle));
            lead = lead.filter(|lead| lead.0 <= left_m).or(Some((left_m, polygon.middle, at)));
        }
        // A target that is beyond the end of the search, or behind a door, is made for all the same.
        let is_shut_out = is_whole
            && pending.first().is_some_and(|target| targets.is_marked(target.thing.id))
            && search.score() < 1.0;
        if let Some((target, (_, point, at))) =
            pending.first().zip(lead).filter(|_| search.seen.len() > MOST_PLACES[1] || is_shut_out)
        {
            let goal = Goal::new(Maneuver::Visit, point, point);
            search.offer(
                goal,
                target.worth.min(60.0) / f32::from(knowledge.trial(goal.key).count.saturating_add(1)).powi(3),
                (at, 0.0),
            );
        }
        let chosen = match trap.consider(is_whole.then_some(&search.area), world, life, targets) {
            true => search.area.way_out.map(|(_, goal, at)| (goal, at)),
            false => search.best.map(|(_, goal, at)| (goal, at)),
        };
        chosen.map(|(goal, at)| search.plan(goal, at)).unwrap_or_default()
    }

    /// Offers the goals of the place of an arrival, and follows those that are known to lead somewhere.
    fn weigh_chores(
        &mut self,
        world: &mut Inspector,
        search: &mut Search,
        knowledge: &Knowledge,
        trap: &Trap,
        (at, distance_m): (usize, f32),
    ) {
        let Arrival { place, point, .. } = search.arrivals[at];
        let (key, polygons) = match place {
            Place::Mesh(Patch(tile, index)) => {
                Some(world.tile(tile)).map(|tile| ((tile.0, index), Some(tile.1))).unwrap_or_default()
            }
            Place::Perch(cube) => ((super::goal::hash(cube), u16::MAX), None),
        };
        if self.plots.len() > MOST_PLOTS {
            self.plots.clear();
        }
        let chores = self.plots.entry(key).or_insert_with(|| {
            let goals = match (place, polygons.as_ref().and_then(|polygons| polygons.get(usize::from(key.1)))) {
                (Place::Mesh(patch), Some(polygon)) => probes::goals_on(world, patch, polygon),
                _ => probes::goals_round(world, point),
            };
            goals.into_iter().map(|goal| Chore { goal, leads_to_known: false, landing: None }).collect()
        });
        let liking = 0.6 + 0.4 * chance((self.taste, (point / HAUNT_M).floor().as_ivec3()));
        for Chore { goal, leads_to_known, landing } in chores {
            let trial = knowledge.trial(goal.key);
            let is_a_trip = goal.is_a_move() || goal.maneuver == Maneuver::Visit;
            *leads_to_known = *leads_to_known || !is_a_trip || (!goal.is_void && knowledge.is_known(goal.to));
            let worth = goal.worth(knowledge, trial.count, *leads_to_known);
            // What has all been done is done again by chance, far as well as near.
            let random_intent =
                if worth == PASTIME { self.rng.f32().powi(8) * (1.0 + distance_m / 10.0) } else { liking };
            search.offer(*goal, worth * random_intent, (at, distance_m));
            if goal.maneuver != Maneuver::Visit && !goal.is_void && !trap.has_tried(goal) {
                search.area.offer(*goal, at, distance_m + point.distance(goal.from), trial.count);
            }
            let Some(end) = trial.landing else { continue };
            if landing.is_none_or(|known| known.0 != end) {
                *landing = Some((end, place_of(world, end) != place));
            }
            if landing.is_some_and(|known| known.1) {
                let by = Some(Goal { expected: Some(end), ..*goal });
                let length_m = point.distance(goal.from) + goal.from.distance(end);
                search.reach(
                    Arrival { place: place_of(world, end), point: end, before: at, by },
                    distance_m + length_m + MOVE_M,
                );
            }
        }
    }
}

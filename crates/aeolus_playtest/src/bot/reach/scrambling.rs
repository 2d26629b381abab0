//! Ways that no bot would see, found by the bare mover and by looking for small tops.

use super::sight::is_clear;
use super::{Reach, Spot, Via};
use crate::bot::planner::Place;
use crate::bot::{escape, probes};
use crate::level_info::{SCENERY, flat};
use aeolus_core::{Geometry, Nearby};
use aeolus_sim::inspect::Aboard;
use glam::Vec3;
use rustc_hash::FxHashSet;

/// Of the places off the mesh from which the bare mover goes on.
const MOST_FOOTHOLDS: usize = 3000;

impl Reach {
    /// Has the bare mover run and jump every way from each edge, and on from wherever that ends off the mesh. Returns
    /// whether that has changed anything.
    pub fn scramble(&mut self, world: &mut Aboard) -> bool {
        let before = (self.spots.len(), self.has_open_edge, self.is_cut_short);
        self.add_perches(world);
        let mut starts = Vec::new();
        for at in std::mem::replace(&mut self.scrambled, self.spots.len())..self.spots.len() {
            let (spot, Some(polygon)) = (&self.spots[at], self.spots[at].polygon()) else { continue };
            let Place::Mesh(patch) = spot.place else { continue };
            starts.extend(probes::brinks(world, patch, polygon).into_iter().map(|(from, _)| (at, from)));
        }
        let mut seen = FxHashSet::default();
        starts.retain(|&(_, from)| seen.insert(escape::cube(from)));
        let most = starts.len() + MOST_FOOTHOLDS;
        for turn in 0.. {
            let Some(&(at, from)) = starts.get(turn) else { break };
            for landing in escape::landings(world, from, turn) {
                self.has_open_edge |= landing.is_none();
                let Some(landing) = landing else { continue };
                match world.locate(landing, 0.15).filter(|(_, nearest)| (nearest.y - landing.y).abs() < 0.4) {
                    Some(_) => self.add_point(world, landing, at, Via::Passage(None)),
                    None if starts.len() >= most => self.is_cut_short = true,
                    None => starts.extend(seen.insert(escape::cube(landing)).then_some((at, landing))),
                }
            }
        }
        self.walk(world);
        before != (self.spots.len(), self.has_open_edge, self.is_cut_short)
    }

    /// Adds the tops that are too small for the mesh, such as posts, that a jump may get to.
    fn add_perches(&mut self, world: &mut Aboard) {
        let (gait, mut nearby, mut seen) = (world.gait(), Nearby::default(), FxHashSet::default());
        let (range_m, highest_m) = (probes::leap_range_m(&gait, 0.0), probes::highest_hold_m(&gait));
        let points = self.spots.iter().map(|spot| [spot.point; 2]);
        let Some([low, high]) = points.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]) else { return };
        let middle = low.midpoint(high);
        world.geometry().gather(middle, (high - low) / 2.0 + 2.0 * range_m, SCENERY, &mut nearby);
        let tops = nearby.triangles().iter().filter(|(it, _)| it.normal().is_some_and(|it| it.y.abs() > 0.7));
        let tops = tops.map(|(it, _)| middle + it.0.iter().sum::<Vec3>() / 3.0);
        for top in tops.filter(|&top| seen.insert(escape::cube(top))) {
            let is_in_range = |spot: &Spot| {
                let from = spot.nearest([top; 2], range_m).filter(|from| top.y - from.y < highest_m);
                from.is_some_and(|from| {
                    let apex = from + Vec3::Y * (highest_m + 0.2);
                    flat(top - from).length() < probes::leap_range_m(&gait, top.y - from.y)
                        && [(from + Vec3::Y, apex), (apex, top.with_y(apex.y)), (top.with_y(apex.y), top)]
                            .into_iter()
                            .all(|(a, b)| is_clear(world, a, b))
                })
            };
            if let Some(at) = self.spots.iter().position(is_in_range) {
                self.add_point(world, top, at, Via::Passage(None));
            }
        }
    }
}

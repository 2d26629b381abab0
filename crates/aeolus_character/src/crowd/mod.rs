//! Many characters who collide with one another, with no bodies in a physics engine.
//!
//! 1. Sort them into a grid.
//! 2. Put each in the first batch that holds none of its neighbours.
//! 3. Step one batch at a time, and then show the rest where its members went. Nobody in a batch can
//!    meet anybody else in it, so neither their order nor their threads make any difference.

mod geometry;
mod grid;

pub use geometry::CrowdGeometry;

use aeolus_core::{BodyId, Capsule, Geometry};
use glam::Vec3;
use grid::Grid;
use rustc_hash::FxHashMap;

/// Two who are further apart than this may be in one batch.
const APART_M: f32 = 0.4;
const MOST_BATCHES: u32 = 32;
/// Fewer are stepped sooner than threads are woken.
#[cfg(feature = "parallel")]
const FEWEST_SHARED: usize = 96;

/// Steps characters so that they collide with one another. With the `parallel` feature it uses rayon's
/// threads, and gives the same bits on any number of them.
///
/// Two who close by over 0.4 m in one step may overlap until the next. It holds only buffers.
///
/// ```
/// use aeolus_character::{Command, Crowd, Mover, MoverSettings};
/// use aeolus_core::{BodyId, MeshGeometry, Triangle, glam::Vec3};
///
/// let floor = Triangle([Vec3::new(-50.0, 0.0, -9.0), Vec3::Z * 50.0, Vec3::new(50.0, 0.0, -9.0)]);
/// let (world, settings, mut crowd) = (MeshGeometry::from_iter([floor]), MoverSettings::default(), Crowd::default());
/// let mut pair = [(BodyId(100), Mover::new(Vec3::X * -2.0)), (BodyId(101), Mover::new(Vec3::X * 2.0))];
/// for _ in 0..60 {
///     crowd.step(&world, &mut pair, |(id, mover)| (*id, mover.capsule(&settings)), |(_, mover), world| {
///         mover.step(world, &settings, Command::walk(mover.position().normalize() * -3.0), 1.0 / 60.0);
///     });
/// }
/// assert!(pair[0].1.position().distance(pair[1].1.position()) > 0.599);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Crowd {
    /// Each member as the others see it.
    present: Vec<(BodyId, Capsule)>,
    by_id: FxHashMap<BodyId, usize>,
    grid: Grid,
    turns: Vec<Turn>,
}

/// One member's batch, and where its step took it.
#[derive(Clone, Copy, Debug)]
struct Turn {
    batch: u32,
    moved: Capsule,
}

impl Crowd {
    /// Calls `step` once for each member, with the world as that one sees it. `presence` gives a member's
    /// shape, and an id that no other member and no body of `world` has.
    pub fn step<G: Geometry + Sync + ?Sized, T: Send>(
        &mut self,
        world: &G,
        members: &mut [T],
        presence: impl Fn(&T) -> (BodyId, Capsule) + Sync,
        step: impl Fn(&mut T, &CrowdGeometry<G>) + Sync,
    ) {
        #[cfg(feature = "parallel")]
        if members.len() >= FEWEST_SHARED && rayon::current_num_threads() > 1 {
            // Inside the pool, whose threads then stay awake from one batch to the next.
            return rayon::scope(|_| self.step_batches(world, members, &presence, &step));
        }
        self.step_batches(world, members, &presence, &step);
    }

    fn step_batches<G: Geometry + Sync + ?Sized, T: Send>(
        &mut self,
        world: &G,
        members: &mut [T],
        presence: &(impl Fn(&T) -> (BodyId, Capsule) + Sync),
        step: &(impl Fn(&mut T, &CrowdGeometry<G>) + Sync),
    ) {
        self.list_members(members.iter().map(presence));
        let (batches, mut turns) = (self.assign_batches(), std::mem::take(&mut self.turns));
        for batch in 0..batches {
            let crowd = &*self;
            for_each(members, &mut turns, |own, member, turn| {
                if turn.batch == batch {
                    step(member, &CrowdGeometry { world, crowd, own });
                    (_, turn.moved) = presence(member);
                }
            });
            for ((_, shown), turn) in self.present.iter_mut().zip(&turns).filter(|(_, turn)| turn.batch == batch) {
                self.grid.note_move(shown, &turn.moved);
                *shown = turn.moved;
            }
        }
        self.turns = turns;
    }

    fn list_members(&mut self, members: impl ExactSizeIterator<Item = (BodyId, Capsule)>) {
        let mut is_same = members.len() == self.present.len();
        self.present.resize(members.len(), (BodyId(0), Capsule { ends: [Vec3::ZERO; 2], radius_m: 0.0 }));
        for (known, member) in self.present.iter_mut().zip(members) {
            is_same &= std::mem::replace(known, member).0 == member.0;
        }
        if !is_same {
            self.by_id.clear();
            self.by_id.extend(self.present.iter().map(|&(id, _)| id).zip(0..));
        }
        self.grid.fill(self.present.iter().map(|&(_, capsule)| capsule));
    }

    /// Returns how many batches there are.
    fn assign_batches(&mut self) -> u32 {
        self.turns.clear();
        for &(_, capsule) in &self.present {
            let [low, high] = capsule.ends;
            let mut taken = 0_u32;
            let half_extents = (high - low).abs() / 2.0 + capsule.radius_m + APART_M;
            self.grid.near(low.midpoint(high), half_extents, |other| {
                taken |= self.turns.get(other).map_or(0, |turn| 1 << turn.batch);
            });
            self.turns.push(Turn { batch: taken.trailing_ones().min(MOST_BATCHES - 1), moved: capsule });
        }
        self.turns.iter().map(|turn| turn.batch + 1).max().unwrap_or(0)
    }
}

fn for_each<A: Send, B: Send>(left: &mut [A], right: &mut [B], action: impl Fn(usize, &mut A, &mut B) + Sync) {
    #[cfg(feature = "parallel")]
    if left.len() >= FEWEST_SHARED && rayon::current_num_threads() > 1 {
        use rayon::prelude::*;
        let pairs = left.par_iter_mut().zip(right).enumerate().with_min_len(8).with_max_len(32);
        return pairs.for_each(|(index, (a, b))| action(index, a, b));
    }
    left.iter_mut().zip(right).enumerate().for_each(|(index, (a, b))| action(index, a, b));
}

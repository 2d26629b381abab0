//! Finds the members of a crowd that are near a place.

use aeolus_core::Capsule;
use glam::{IVec2, Vec2, Vec3};

const CELL_M: f32 = 2.0;

/// Cells over the two axes along which the crowd is widest. They wrap round, so that a straggler far
/// away costs nothing.
#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    axes: [usize; 2],
    /// The cells along one side, which is a power of two.
    side: i32,
    /// Where each cell's members start in `members`.
    starts: Vec<u32>,
    /// With where its middle was when it was sorted in.
    members: Vec<(Vec3, u32)>,
    /// How far any member now reaches from there.
    reach: Vec3,
}

fn middle(capsule: &Capsule) -> Vec3 {
    capsule.ends[0].midpoint(capsule.ends[1])
}

impl Grid {
    pub fn fill(&mut self, capsules: impl ExactSizeIterator<Item = Capsule> + Clone) {
        let middles = capsules.clone().map(|capsule| middle(&capsule));
        let (low, high) = middles.clone().fold((Vec3::MAX, Vec3::MIN), |(low, high), it| (low.min(it), high.max(it)));
        let thinnest = (high - low).min_position();
        self.axes = [(thinnest + 1) % 3, (thinnest + 2) % 3];
        self.reach = Vec3::ZERO;
        self.side = (2 * capsules.len()).isqrt().next_power_of_two() as i32;
        self.starts.clear();
        self.starts.resize((self.side * self.side) as usize + 1, 0);
        for middle in middles {
            let slot = self.slot(self.cell(middle));
            self.starts[slot] += 1;
        }
        (1..self.starts.len()).for_each(|slot| self.starts[slot] += self.starts[slot - 1]);
        self.members.resize(capsules.len(), (Vec3::ZERO, 0));
        for (index, capsule) in capsules.enumerate() {
            let slot = self.slot(self.cell(middle(&capsule)));
            self.starts[slot] -= 1;
            self.members[self.starts[slot] as usize] = (middle(&capsule), index as u32);
            self.note_move(&capsule, &capsule);
        }
    }

    /// Keeps finding a member that was sorted in as `before`.
    pub fn note_move(&mut self, before: &Capsule, now: &Capsule) {
        let furthest = (now.ends[0] - middle(before)).abs().max((now.ends[1] - middle(before)).abs());
        self.reach = self.reach.max(furthest + now.radius_m);
    }

    /// Passes on at least every member that touches a box.
    #[inline]
    pub fn near(&self, center: Vec3, half_extents: Vec3, mut take: impl FnMut(usize)) {
        let half_extents = half_extents + self.reach;
        let first = self.cell(center - half_extents);
        let last = self.cell(center + half_extents).min(first + (self.side - 1));
        for row in first.y..=last.y {
            let (from, to) = (self.slot(first.with_y(row)), self.slot(last.with_y(row)));
            let row_start = from & !(self.side as usize - 1);
            let runs = if from <= to {
                [from..to + 1, 0..0]
            } else {
                [from..row_start + self.side as usize, row_start..to + 1]
            };
            for run in runs {
                for &(middle, index) in &self.members[self.starts[run.start] as usize..self.starts[run.end] as usize] {
                    if (middle - center).abs().cmple(half_extents).all() {
                        take(index as usize);
                    }
                }
            }
        }
    }

    #[inline]
    fn cell(&self, point: Vec3) -> IVec2 {
        // Made positive, so that cutting off the fraction rounds down.
        const MOST_CELLS: f32 = 1e6;
        let cells = Vec2::new(point[self.axes[0]], point[self.axes[1]]) / CELL_M + MOST_CELLS;
        cells.min(Vec2::splat(2.0 * MOST_CELLS)).max(Vec2::ZERO).as_ivec2()
    }

    #[inline]
    fn slot(&self, cell: IVec2) -> usize {
        let wrapped = cell & (self.side - 1);
        (wrapped.y * self.side + wrapped.x) as usize
    }
}

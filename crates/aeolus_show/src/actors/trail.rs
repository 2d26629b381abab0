//! The streak that a blade leaves as it strikes.

use glam::Vec3;
use std::collections::VecDeque;

const LIFE_S: f32 = 0.14;
/// A blade sweeps far in one frame, so each step is drawn as an arc of this many.
const PIECES: u8 = 5;

/// One place that a blade has passed through.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct TrailEdge {
    /// Near the hand, and at the tip, in the world.
    pub ends: [Vec3; 2],
    /// From 1 when it is new, to 0.
    pub strength: f32,
}

/// Its edges are from its owner's feet, so that it goes along with a train.
#[derive(Default)]
pub(super) struct Trail {
    edges: VecDeque<TrailEdge>,
    is_drawing: bool,
    feet: Vec3,
}

impl Trail {
    /// `blade` is its ends while it strikes.
    pub fn advance(&mut self, blade: Option<[Vec3; 2]>, feet: Vec3, dt_s: f32) {
        self.feet = feet;
        self.edges.iter_mut().for_each(|edge| edge.strength -= dt_s / LIFE_S);
        self.edges.retain(|edge| edge.strength > 0.0);
        let was_drawing = std::mem::replace(&mut self.is_drawing, blade.is_some());
        let Some([hilt, tip]) = blade.filter(|_| dt_s > 0.0).map(|ends| ends.map(|end| end - feet)) else { return };
        let Some(&TrailEdge { ends: [old_hilt, old_tip], strength }) = self.edges.back().filter(|_| was_drawing) else {
            self.edges = [TrailEdge { ends: [hilt, tip], strength: 1.0 }].into();
            return;
        };
        for share in (1..=PIECES).map(|piece| f32::from(piece) / f32::from(PIECES)) {
            let (start, along) = (old_hilt.lerp(hilt, share), (old_tip - old_hilt).slerp(tip - hilt, share));
            self.edges
                .push_back(TrailEdge { ends: [start, start + along], strength: strength + (1.0 - strength) * share });
        }
    }

    pub fn edges(&self) -> impl Iterator<Item = TrailEdge> {
        self.edges.iter().map(|edge| TrailEdge { ends: edge.ends.map(|end| end + self.feet), ..*edge })
    }
}

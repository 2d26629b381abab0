//! Targets, and how strongly each pulls one viewer's camera just now.

use crate::carry::Carry;
use crate::settings::within;
use aeolus_core::{Damped, smooth_step};
use glam::Vec3;

const FADE_LAG_S: f32 = 0.5;
/// A target has its whole weight out to this share of its range.
const FULL_RANGE_SHARE: f32 = 0.8;
/// With no more targets than this in range, an update never allocates.
const USUAL_TARGETS: usize = 128;

/// Something that pulls the camera's focus, or pushes it away.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Target {
    /// Tells it from the others, from one update to the next.
    pub id: u64,
    /// Its middle.
    pub position: Vec3,
    /// The subject counts 1. A negative weight pushes, and is never fitted in frame.
    pub weight: f32,
    /// How much round it is fitted in frame.
    pub radius_m: f32,
    /// Beyond this distance from the subject it counts for nothing.
    pub range_m: f32,
}

impl Target {
    /// One of radius 0.5 m and range 20 m.
    pub const fn new(id: u64, position: Vec3, weight: f32) -> Self {
        Self { id, position, weight, radius_m: 0.5, range_m: 20.0 }
    }
}

/// A target that counts, or that did until a moment ago.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ActiveTarget {
    id: u64,
    pub position: Vec3,
    pub radius_m: f32,
    pub wanted: f32,
    pub weight: Damped,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Weights {
    /// In order of id.
    pub active: Vec<ActiveTarget>,
    /// The indices of the positive ones, heaviest first.
    pub by_weight: Vec<usize>,
    /// This viewer's own weights, in order of id.
    own: Vec<(u64, f32)>,
    /// From the subject to the focus.
    pub offset: Vec3,
}

impl Weights {
    pub fn new() -> Self {
        let (active, by_weight) = (Vec::with_capacity(USUAL_TARGETS), Vec::with_capacity(USUAL_TARGETS));
        Self { active, by_weight, own: Vec::new(), offset: Vec3::ZERO }
    }

    pub fn set_own(&mut self, id: u64, weight: Option<f32>) {
        self.own.retain(|own| own.0 != id);
        if let Some(weight) = weight {
            self.own.insert(self.own.partition_point(|own| own.0 < id), (id, weight));
        }
    }

    /// `center` is the subject's. With `snaps` every weight is at once what it should be.
    pub fn update(&mut self, targets: &[Target], center: Vec3, ground: &Carry, snaps: bool, dt_s: f32) {
        for pull in &mut self.active {
            pull.wanted = 0.0;
            pull.position = ground.point(pull.position);
        }
        targets.iter().for_each(|target| self.take(target, center));
        self.active.retain_mut(|pull| {
            pull.weight.approach(pull.wanted, FADE_LAG_S, dt_s);
            pull.weight = if snaps { Damped::at(pull.wanted) } else { pull.weight };
            pull.wanted != 0.0 || pull.weight.value.abs() > 1e-4
        });

        let total: f32 = self.active.iter().map(|pull| pull.weight.value.abs()).sum();
        let sum: Vec3 = self.active.iter().map(|pull| (pull.position - center) * pull.weight.value).sum();
        // The others together never outweigh the subject.
        self.offset = sum / total.max(1.0) / (1.0 + total.min(1.0));

        let weight = |index: usize| self.active[index].weight.value;
        self.by_weight.clear();
        self.by_weight.extend((0..self.active.len()).filter(|&index| weight(index) > 0.0));
        self.by_weight.sort_unstable_by(|&a, &b| weight(b).total_cmp(&weight(a)).then(a.cmp(&b)));
    }

    fn take(&mut self, target: &Target, center: Vec3) {
        let distance_m = target.position.distance(center);
        // One that has left its range fades where it was last seen, however far it has jumped.
        if distance_m.partial_cmp(&target.range_m).is_none_or(|order| order.is_ge()) {
            return;
        }
        let own = self.own.binary_search_by_key(&target.id, |own| own.0).map(|index| self.own[index].1);
        let nearness = 1.0 - smooth_step(FULL_RANGE_SHARE, 1.0, distance_m / target.range_m);
        let wanted = within(own.unwrap_or(target.weight), -1e6, 1e6, 0.0) * nearness;
        let radius_m = within(target.radius_m, 0.0, 1e4, 0.0);
        let pull =
            ActiveTarget { id: target.id, position: target.position, radius_m, wanted, weight: Damped::default() };
        match self.active.binary_search_by_key(&target.id, |pull| pull.id) {
            Ok(index) => self.active[index] = ActiveTarget { weight: self.active[index].weight, ..pull },
            Err(index) if wanted != 0.0 => self.active.insert(index, pull),
            Err(_) => {}
        }
    }
}

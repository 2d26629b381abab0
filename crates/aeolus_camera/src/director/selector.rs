//! The cameras, and which of them should be live.

use crate::clearance::{is_on_screen, viewpoint};
use crate::composition::Context;
use crate::zone::ENTERING_MARGIN_M;
use crate::{Camera, CameraId, Zone};
use aeolus_core::Nearby;

/// The least time between two switches, when the second goes back to a camera that was just left.
const DWELL_S: f64 = 1.05;
/// How far out of a zone the subject must be to have left it.
const LEAVING_MARGIN_M: f32 = 0.25;
/// How often a candidate that cannot see the subject looks again.
const RETRY_S: f64 = 0.2;

#[derive(Debug)]
pub(super) struct Entry {
    pub id: CameraId,
    pub camera: Camera,
    pub is_on: bool,
    is_in_zone: bool,
    /// Higher the later it became a candidate.
    arrival: u64,
    passed_over_until_s: f64,
    left_at_s: f64,
}

#[derive(Debug)]
pub(super) struct Selector {
    /// In order of id, so the main camera is first.
    entries: Vec<Entry>,
    next_id: u64,
    arrivals: u64,
    switched_at_s: f64,
    /// The game has asked for something, which does not wait for a dwell to end.
    pub has_request: bool,
}

impl Selector {
    pub fn try_clone(&self) -> Option<Self> {
        let entries = self.entries.iter().map(|it| Some(Entry { camera: it.camera.try_clone()?, ..*it }));
        Some(Self { entries: entries.collect::<Option<_>>()?, ..*self })
    }

    pub fn new(main: Camera) -> Self {
        let mut selector =
            Self { entries: Vec::new(), next_id: 0, arrivals: 0, switched_at_s: f64::NEG_INFINITY, has_request: false };
        selector.add(main);
        selector
    }

    pub fn add(&mut self, camera: Camera) -> CameraId {
        let id = CameraId(self.next_id);
        self.next_id += 1;
        self.entries.push(Entry {
            id,
            camera,
            is_on: false,
            is_in_zone: false,
            arrival: 0,
            passed_over_until_s: f64::NEG_INFINITY,
            left_at_s: f64::NEG_INFINITY,
        });
        id
    }

    pub fn remove(&mut self, id: CameraId) -> Option<Camera> {
        let index = self.index_of(id).filter(|_| id != CameraId::MAIN)?;
        Some(self.entries.remove(index).camera)
    }

    fn index_of(&self, id: CameraId) -> Option<usize> {
        self.entries.binary_search_by_key(&id, |entry| entry.id).ok()
    }

    pub fn get(&self, id: CameraId) -> Option<&Entry> {
        self.entries.get(self.index_of(id)?)
    }

    pub fn get_mut(&mut self, id: CameraId) -> Option<&mut Entry> {
        self.index_of(id).map(|index| &mut self.entries[index])
    }

    /// That camera, or the main one if it is gone.
    pub fn camera(&mut self, id: CameraId) -> &mut Camera {
        let index = self.index_of(id).unwrap_or(0);
        &mut self.entries[index].camera
    }

    pub fn turn(&mut self, id: CameraId, is_on: bool) {
        let Some(index) = self.index_of(id).filter(|&index| is_on || self.entries[index].is_on) else { return };
        self.arrivals += 1;
        let entry = &mut self.entries[index];
        self.has_request = true;
        entry.passed_over_until_s = if entry.is_on { entry.passed_over_until_s } else { f64::NEG_INFINITY };
        entry.is_on = is_on;
        entry.arrival = if is_on { self.arrivals } else { entry.arrival };
    }

    pub fn note_switch(&mut self, from: CameraId, time_s: f64) {
        self.switched_at_s = time_s;
        if let Some(entry) = self.get_mut(from) {
            entry.left_at_s = time_s;
        }
    }

    /// After a teleport, nothing that was true of the old place counts.
    pub fn forget(&mut self) {
        self.has_request = true;
        self.entries.iter_mut().for_each(|entry| entry.passed_over_until_s = f64::NEG_INFINITY);
    }

    /// Passes over a camera that has lost the subject.
    pub fn retire(&mut self, id: CameraId, time_s: f64) {
        self.has_request = true;
        if let Some(entry) = self.get_mut(id) {
            entry.passed_over_until_s = time_s + DWELL_S;
        }
    }

    pub fn visit_zones(&mut self, context: &Context) {
        let ends = Zone::span_of(&context.subject, context.horizon.up());
        for entry in &mut self.entries {
            let margin_m = if entry.is_in_zone { LEAVING_MARGIN_M } else { ENTERING_MARGIN_M };
            let is_in_zone = entry.camera.zones.iter().any(|zone| zone.holds(ends, margin_m));
            if is_in_zone && !entry.is_in_zone {
                self.arrivals += 1;
                entry.arrival = self.arrivals;
            }
            entry.is_in_zone = is_in_zone;
        }
    }

    /// The candidate of the highest priority that sees the subject, and among equals the newest.
    pub fn choose(
        &mut self,
        live: Option<CameraId>,
        time_s: f64,
        update: u64,
        context: &Context,
        buffer: &mut Nearby,
    ) -> CameraId {
        let has_request = std::mem::take(&mut self.has_request);
        let best = loop {
            let is_candidate =
                |entry: &&mut Entry| (entry.is_on || entry.is_in_zone) && entry.passed_over_until_s <= time_s;
            let priority = |entry: &Entry| entry.camera.settings.priority.max(f32::MIN) + 0.0;
            let by_rank =
                |a: &&mut Entry, b: &&mut Entry| priority(a).total_cmp(&priority(b)).then(a.arrival.cmp(&b.arrival));
            let Some(best) = self.entries.iter_mut().filter(is_candidate).max_by(by_rank) else { break CameraId::MAIN };
            if Some(best.id) == live || !best.camera.mount().hands_over() {
                break best.id;
            }
            let view = best.camera.desired_view(update, context).view;
            if is_on_screen(&view, context) && viewpoint(view.position, context, buffer).is_some() {
                break best.id;
            }
            best.passed_over_until_s = time_s + RETRY_S;
        };
        let is_dithering = time_s - self.switched_at_s < DWELL_S
            && self.get(best).is_some_and(|entry| time_s - entry.left_at_s < 2.0 * DWELL_S);
        live.filter(|&live| is_dithering && !has_request && self.get(live).is_some()).unwrap_or(best)
    }
}

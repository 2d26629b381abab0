//! Shares out a renderer's lamps and shadows among a level's lights.
//!
//! Those that are strongest near a player get them. Nothing pops: a lamp or a shadow fades away before another takes its
//! place, and whatever has a place keeps it until another is clearly stronger.

use super::Room;
use crate::surfaces::Surfaces;
use aeolus_core::Pose;
use aeolus_level::{Light, LightKind};
use aeolus_sim::ObjectId;
use glam::Vec3;
use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

const FADE_S: f32 = 0.5;
/// By this much, one that has a place counts for more.
const HOLDERS_EDGE: f32 = 1.4;
/// From another room, a lamp counts for this share.
const ELSEWHERE_SHARE: f32 = 0.2;
/// Any nearer makes no difference.
const NEAR_M: f32 = 2.0;
/// A lamp whose light at the player is under this share of the daylight has no shadows worth drawing.
const LEAST_SHADOWING_SHARE: f32 = 0.001;
const MOST_SHADOWED_SUNS: usize = 2;
const SURVEYS_A_FRAME: usize = 4;
/// A lamp that has gone further than this is in a room that is not known.
const STRAYED_M: f32 = 0.5;

/// How much a renderer can afford.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LampBudget {
    /// How many lamps shine at once. Suns do not count.
    pub lamps: usize,
    /// How many of those cast shadows.
    pub shadows: usize,
}

impl LampBudget {
    /// For software renderers and old machines.
    pub const LOW: Self = Self { lamps: 48, shadows: 3 };
    /// For a graphics card.
    pub const HIGH: Self = Self { lamps: Light::MOST_LAMPS, shadows: 8 };
}

/// Tells one [`Lamp`] from another, from frame to frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum LampId {
    /// An object's light.
    Object(ObjectId),
    /// That of the [`Emitter`](crate::Emitter) with this id.
    Emitter(u64),
}

/// A light that shines just now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lamp {
    /// Whose it is.
    pub id: LampId,
    /// It shines along +Z.
    pub pose: Pose,
    /// What it is when it is steady.
    pub light: Light,
    /// Scales its strength, as it flickers or fades.
    pub brightness: f32,
    /// How dark its shadows are, from 0 for none to 1.
    pub shadow: f32,
    /// What is round it, with how far that counts, from 0 to 1.
    pub room: Option<(Room, f32)>,
}

pub(crate) struct LampRequest {
    pub id: LampId,
    pub pose: Pose,
    pub light: Light,
    /// It is over too soon to fade in, or to have shadows or a room.
    pub is_flash: bool,
}

#[derive(Clone, Copy, Default)]
struct State {
    share: f32,
    shadow: f32,
    /// With where the lamp was.
    room: Option<(Vec3, Room)>,
    room_share: f32,
    last_position: Vec3,
    was_left_out: bool,
    was_on: bool,
}

pub(crate) struct Lamps {
    pub budget: LampBudget,
    pub shining: Vec<Lamp>,
    states: BTreeMap<LampId, State>,
    /// After a cut to a new level, all is as it should be at once.
    is_settled: bool,
}

impl Default for Lamps {
    fn default() -> Self {
        Self { budget: LampBudget::HIGH, shining: Vec::new(), states: BTreeMap::new(), is_settled: false }
    }
}

/// The share of a lamp's strength that goes at this cosine from its axis. A spot's edge is as in Cycles.
fn beam(kind: LightKind, cosine: f32) -> f32 {
    let [scale, offset] = Lamp::edge_of(kind);
    let across = (cosine * scale + offset).clamp(0.0, 1.0);
    if matches!(kind, LightKind::Area { .. }) { across } else { across * across * (3.0 - 2.0 * across) }
}

impl Lamp {
    /// The scale and the offset that take the cosine from a lamp's axis to its way across the beam's edge, from 0 to 1.
    pub fn edge_of(kind: LightKind) -> [f32; 2] {
        match kind {
            LightKind::Spot { inner_radians, outer_radians } => {
                let outer_radians = outer_radians.clamp(0.01, std::f32::consts::PI);
                let (outer, softness) = (outer_radians.cos(), (1.0 - inner_radians / outer_radians).clamp(0.01, 1.0));
                let scale = 1.0 / ((1.0 - outer) * softness);
                [scale, -outer * scale]
            }
            LightKind::Area { .. } => [1.0, 0.0],
            _ => [0.0, 1.0],
        }
    }
}

/// From 0 to 1 and back a few times a second, never twice alike.
fn waver(time_s: f64, seed: f64) -> f32 {
    let wave = |hertz: f64, weight: f64| weight * (std::f64::consts::TAU * hertz * time_s + seed * hertz).sin();
    (0.5 + wave(1.3, 0.17) + wave(3.1, 0.15) + wave(5.9, 0.11) + wave(9.7, 0.07)) as f32
}

impl Lamps {
    /// Forgets what is round each lamp, and how far it has faded.
    pub fn start_afresh(&mut self) {
        *self = Self { budget: self.budget, ..Self::default() };
    }

    /// `watchers` are the players and their cameras, and `daylight` is the strength of all that is not a lamp.
    pub fn advance(
        &mut self,
        requests: Vec<LampRequest>,
        surfaces: &Surfaces,
        (watchers, daylight): (&[Vec3], f32),
        (now_s, dt_s): (f64, f32),
    ) {
        let is_settled = std::mem::replace(&mut self.is_settled, true);
        let step = if is_settled { dt_s / FADE_S } else { 1.0 };
        let (suns, lamps): (Vec<_>, Vec<_>) = requests.into_iter().partition(|it| it.light.kind == LightKind::Sun);
        self.shining = strongest_suns(suns);

        let mut known = std::mem::take(&mut self.states);
        let ranked = |request: LampRequest| {
            let state = known.remove(&request.id).unwrap_or_default();
            (importance(&request, &state, watchers), request, state)
        };
        let mut lamps: Vec<(f32, LampRequest, State)> = lamps.into_iter().map(ranked).collect();
        sort_by_importance(&mut lamps, |state| state.share);
        self.fade_lamps(&mut lamps, step);
        survey_rooms(&mut lamps, surfaces, if is_settled { SURVEYS_A_FRAME } else { usize::MAX }, step);
        // Its room may have shown a lamp to be behind a wall.
        lamps.iter_mut().for_each(|(rank, request, state)| *rank = importance(request, state, watchers));
        sort_by_importance(&mut lamps, |state| state.shadow);
        self.fade_shadows(&mut lamps, LEAST_SHADOWING_SHARE * daylight, step);

        for (_, LampRequest { id, pose, light, .. }, state) in lamps {
            self.states.insert(id, State { last_position: pose.position, was_on: true, ..state });
            let seed = BuildHasherDefault::<DefaultHasher>::new().hash_one(id) % 1000;
            let brightness = state.share * (1.0 + light.flicker * (2.0 * waver(now_s, seed as f64) - 1.0));
            let room = state.room.map(|(_, room)| (room, state.room_share));
            self.shining.extend((state.share > 0.0).then_some(Lamp {
                id,
                pose,
                light,
                brightness,
                shadow: state.shadow,
                room,
            }));
        }
    }

    fn fade_lamps(&self, lamps: &mut [(f32, LampRequest, State)], step: f32) {
        let mut taken = lamps.iter().filter(|(.., state)| state.share > 0.0).count();
        for (rank, (_, request, state)) in lamps.iter_mut().enumerate() {
            let is_wanted = rank < self.budget.lamps;
            if !is_wanted {
                state.share = (state.share - step).max(0.0);
            } else if state.share > 0.0 || taken < self.budget.lamps || request.is_flash {
                taken += usize::from(state.share == 0.0);
                // What has just been switched on, or fired, does not fade.
                state.share = if state.was_left_out && !request.is_flash { (state.share + step).min(1.0) } else { 1.0 };
            }
            state.was_left_out = state.share < 1.0;
        }
    }

    fn fade_shadows(&self, lamps: &mut [(f32, LampRequest, State)], least_importance: f32, step: f32) {
        let (mut taken, mut wanted) = (lamps.iter().filter(|(.., state)| state.shadow > 0.0).count(), 0);
        for (importance, request, state) in lamps {
            let can_cast = request.light.has_shadows && !request.is_flash && state.share > 0.0;
            let is_worth_it = *importance * if state.shadow > 0.0 { HOLDERS_EDGE } else { 1.0 } > least_importance;
            let is_wanted = can_cast && is_worth_it && wanted < self.budget.shadows;
            wanted += usize::from(is_wanted);
            if !is_wanted {
                state.shadow = (state.shadow - step).max(0.0);
            } else if state.shadow > 0.0 || taken < self.budget.shadows {
                taken += usize::from(state.shadow == 0.0);
                state.shadow = if state.was_on { (state.shadow + step).min(1.0) } else { 1.0 };
            }
        }
    }
}

fn strongest_suns(mut suns: Vec<LampRequest>) -> Vec<Lamp> {
    suns.sort_by(|a, b| b.light.strength.total_cmp(&a.light.strength));
    let lamp = |(rank, LampRequest { id, pose, light, .. })| {
        let shadow = f32::from(light.has_shadows && rank < MOST_SHADOWED_SUNS);
        Lamp { id, pose, light, brightness: 1.0, shadow, room: None }
    };
    suns.into_iter().take(Light::MOST_SUNS).enumerate().map(lamp).collect()
}

/// About the strength of its light at the nearest watcher.
fn importance(request: &LampRequest, state: &State, watchers: &[Vec3]) -> f32 {
    let at = |&watcher: &Vec3| {
        let from_lamp = watcher - request.pose.position;
        let is_elsewhere = state.room.is_some_and(|(_, room)| state.room_share > 0.0 && !room.holds(from_lamp));
        (if is_elsewhere { ELSEWHERE_SHARE } else { 1.0 }) / from_lamp.length_squared().max(NEAR_M * NEAR_M)
    };
    request.light.strength * request.light.color.max_element() * watchers.iter().map(at).fold(0.0, f32::max)
}

fn sort_by_importance(lamps: &mut [(f32, LampRequest, State)], held: impl Fn(&State) -> f32) {
    let rank =
        |(importance, _, state): &(f32, _, State)| importance * if held(state) > 0.0 { HOLDERS_EDGE } else { 1.0 };
    lamps.sort_by(|a, b| rank(b).total_cmp(&rank(a)));
}

fn survey_rooms(lamps: &mut [(f32, LampRequest, State)], surfaces: &Surfaces, mut surveys: usize, step: f32) {
    for (_, LampRequest { pose, light, is_flash, .. }, state) in lamps.iter_mut().filter(|it| it.2.share > 0.0) {
        let is_known = |state: &State| state.room.is_some_and(|(from, _)| from.distance(pose.position) < STRAYED_M);
        let is_new = state.room.is_none();
        let is_at_rest = state.last_position.distance(pose.position) < 1e-3;
        if !*is_flash && surveys > 0 && (is_new || (is_at_rest && !is_known(state) && state.room_share == 0.0)) {
            surveys -= 1;
            let axis = pose.rotation * Vec3::Z;
            let room = Room::survey(surfaces, pose.position, light.range_m(), |way| beam(light.kind, way.dot(axis)));
            state.room = Some((pose.position, room));
            state.room_share = if is_new { 1.0 } else { 0.0 };
        }
        state.room_share = (state.room_share + if is_known(state) { step } else { -step }).clamp(0.0, 1.0);
    }
}

//! One picture for players who are together, which splits when they part.
//!
//! Every player's cameras run all the time. To share, the first player's frame the others by their weights, and the others'
//! fly to that same viewpoint. The picture is one only once they have all arrived, so neither way has a pop, and each view keeps
//! the four promises for its own player. A cutscene brings the views together in the same way.

use super::Player;
use super::rivals::is_versus;
use crate::actors::middle;
use crate::base::TICK_S;
use crate::physics::Physics;
use crate::scene::Scene;
use aeolus_core::{Filter, Flags, Geometry};
use glam::{Vec2, Vec3};

const OPENING_S: f32 = 0.5;
const CLOSING_S: f32 = 0.9;
/// They share again within this share of the distance at which they split, and no sooner than this after.
const JOINING_SHARE: f32 = 0.6;
const APART_S: f32 = 1.5;
/// The picture splits for one who has been this near its edge, or hidden, for this long.
const EDGE_SHARE: f32 = 0.9;
const HIDDEN_S: f32 = 0.15;
/// If the first player's camera has not got everyone in by then, it will not.
const FRAMING_S: f32 = 2.0;
/// Views that are this near one another count as one.
const ARRIVED_M: f32 = 0.05;
const LEAST_SPLIT: f32 = 1e-3;

#[derive(Clone, Copy, Default, PartialEq, serde::Serialize)]
enum Phase {
    #[default]
    Apart,
    /// The first player's camera is making room for the others.
    Framing,
    Together,
}

#[derive(serde::Serialize)]
pub struct Sharing {
    /// Off where each player has a screen of their own.
    pub is_allowed: bool,
    phase: Phase,
    phase_s: f32,
    hidden_s: f32,
    /// From 0 for one picture, to 1 for a view each.
    pub split: f32,
}

impl Sharing {
    pub fn new(is_allowed: bool) -> Self {
        Self { is_allowed, phase: Phase::Apart, phase_s: APART_S, hidden_s: 0.0, split: 1.0 }
    }

    fn enter(&mut self, phase: Phase) {
        if self.phase != phase {
            *self = Self { phase, phase_s: 0.0, hidden_s: 0.0, ..*self };
        }
    }

    /// Before the first player's cameras are stepped: tells them whom to frame.
    pub(super) fn gather(&mut self, players: &mut [Player], scene: &Scene, physics: &Physics, dt_s: f32) {
        self.phase_s += dt_s;
        let (settings, is_apart) = (scene.level().multiplayer, self.phase == Phase::Apart);
        let limit_m = settings.split_distance_m * if is_apart { JOINING_SHARE } else { 1.0 };
        let place = |it: &Player| middle(scene, it.body().filter(|_| it.flown(scene).is_none())?);
        let is_near = |other: &Player| {
            place(&players[0]).zip(place(other)).is_some_and(|(first, other)| {
                first.distance(other) < limit_m && (!is_apart || is_open(physics, first, other))
            })
        };
        let is_wanted = self.is_allowed && settings.shares_screen && others(players).next().is_some();
        // A conversation has a picture of its own.
        if !is_wanted
            || players.iter().any(|it| it.talk.is_some())
            || is_versus(players, scene)
            || !others(players).all(is_near)
        {
            self.enter(Phase::Apart);
        } else if is_apart && self.phase_s >= APART_S {
            self.enter(Phase::Framing);
        }
        let company = others(players).filter(|_| self.phase != Phase::Apart).filter_map(Player::body).collect();
        players[0].cameras.company = company;
    }

    /// After that, and before the others' are: has those follow the first player's, or leave off.
    pub(super) fn lead(&mut self, players: &mut [Player], scene: &Scene, physics: &Physics, dt_s: f32) {
        let director = &players[0].cameras.director;
        let (shot, aspect) = (director.steady_shot(), director.settings.aspect);
        if self.phase != Phase::Apart && !director.is_in_cutscene() {
            let points = || others(players).map(|it| it.cameras.director.take().subject.landmarks(Vec3::Y));
            let is_inside =
                |point| shot.project(point, aspect).is_some_and(|it| it.abs().cmple(Vec2::splat(EDGE_SHARE)).all());
            let is_framed = others(players).filter_map(|it| middle(scene, it.body()?)).all(is_inside);
            let is_clear =
                dt_s == 0.0 || points().all(|it| it.into_iter().any(|it| is_open(physics, shot.position, it)));
            self.hidden_s = if is_clear { 0.0 } else { self.hidden_s + dt_s };
            match self.phase {
                Phase::Framing if is_framed && is_clear => self.enter(Phase::Together),
                Phase::Framing if self.phase_s > FRAMING_S => self.enter(Phase::Apart),
                Phase::Together if !is_framed || self.hidden_s > HIDDEN_S => self.enter(Phase::Apart),
                _ => {}
            }
        }
        for other in players[1..].iter_mut().filter(|it| !it.is_bot()) {
            other.cameras.follow((self.phase == Phase::Together).then_some(shot));
        }
    }

    /// Once all have been stepped. With no time passing, views that have cut to one place are one at once.
    pub(super) fn merge(&mut self, players: &[Player], dt_s: f32) {
        let place = |it: &Player| it.cameras.director.steady_shot().position;
        let is_one = self.phase == Phase::Together || players.iter().all(Player::is_watching);
        let has_arrived = others(players).all(|other| place(other).distance(place(&players[0])) < ARRIVED_M);
        // A view that trails a whirl of the mouse is not drawn, and so need not split the picture.
        let has_left = others(players).any(|it| !it.cameras.is_following() && !it.is_in_cutscene());
        self.split = match (is_one && !has_left, has_arrived) {
            _ if others(players).next().is_none() => 1.0,
            (true, true) if dt_s < TICK_S / 2.0 => 0.0,
            (true, true) => (self.split - dt_s / CLOSING_S).max(0.0),
            (true, false) => (self.split - dt_s / CLOSING_S).max(self.split.min(LEAST_SPLIT)),
            (false, _) => (self.split + dt_s / OPENING_S).min(1.0),
        };
    }
}

fn others(players: &[Player]) -> impl Iterator<Item = &Player> {
    players[1..].iter().filter(|it| !it.is_bot())
}

fn is_open(physics: &Physics, from: Vec3, to: Vec3) -> bool {
    let (direction, distance_m) = (to - from).normalize_and_length();
    distance_m < 0.01
        || physics.scenery().cast_ray(from, direction, distance_m, Filter::new(Flags::BLOCKS_CAMERA)).is_none()
}

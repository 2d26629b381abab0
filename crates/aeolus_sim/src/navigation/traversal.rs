//! Takes a character over a link, by the stick and the buttons that a player has.
//!
//! One at a time goes up to a link, the nearest first, and the rest wait a little way off. Once off the ground nothing
//! that a script asks interrupts it. It always ends: on the far side, or after a time wherever it has got to.

use super::lifts;
use super::link::{Link, LinkKind};
use super::tiles::NavMesh;
use crate::actors::character::Character;
use crate::base::{ObjectId, TICK_S};
use aeolus_character::{Command, Movement, MovementCommand};
use glam::Vec3;

/// Those who wait keep this far from the start of a link.
pub const QUEUE_M: f32 = 2.0;
/// On a ladder, the next waits until the last is this far ahead.
const HEADWAY_M: f32 = 4.4;
const THERE_M: f32 = 0.12;
/// An end that is missed by more has not been reached.
const MISSED_M: f32 = 1.5;
const DROPPING_M_PER_S: f32 = 3.0;
/// A lift is at its stop within this.
const STOPPED_M: f32 = 0.15;
/// How long each stage may take. A ladder has more for each metre.
const APPROACH_TICKS: u32 = 180;
const CROSSING_TICKS: u32 = 240;
const LIFT_TICKS: u32 = 3600;
const CLEARING_TICKS: u32 = 60;

#[derive(Clone, Copy, PartialEq, serde::Serialize)]
enum Stage {
    Approaching,
    /// At the start, for its turn or for the lift.
    Waiting,
    /// On the way off the floor.
    Leaving,
    Crossing,
    /// Back down a ladder whose top is blocked.
    Retreating,
    Clearing,
}

/// On a character who is taking a link. That is in the frame of its `carrier`.
#[derive(Clone, Copy, serde::Serialize)]
pub struct Traversal {
    pub link: Link,
    pub carrier: Option<ObjectId>,
    stage: Stage,
    age: u32,
    speed_m_per_s: f32,
    /// Where it was in the last tick.
    feet: Vec3,
}

pub enum Outcome {
    Goes(MovementCommand),
    Arrived,
    Failed,
}

/// A character, in the frame of its link.
struct Body {
    feet: Vec3,
    is_standing: bool,
    is_afloat: bool,
    is_blocked: bool,
    sprint_m_per_s: f32,
}

impl Traversal {
    pub fn new(link: Link, carrier: Option<ObjectId>, speed_m_per_s: f32) -> Self {
        Self { link, carrier, stage: Stage::Approaching, age: 0, speed_m_per_s, feet: link.start }
    }

    /// Whether it is too late to go elsewhere.
    pub fn is_committed(&self) -> bool {
        !matches!(self.stage, Stage::Approaching | Stage::Waiting)
    }

    /// Whether it keeps another from going up to the start of `link`.
    pub fn bars_the_start_of(&self, link: &Link) -> bool {
        let is_boarded = matches!(self.link.kind, LinkKind::Lift(..)) && self.is_committed();
        let is_there = !self.is_committed() || self.feet.distance(link.start) < 1.9;
        let is_oncoming =
            link.kind == LinkKind::Ladder && self.link.end.distance(link.start) < MISSED_M && self.is_committed();
        is_oncoming || (self.link.start.distance(link.start) < 1.0 && is_there && !is_boarded)
    }

    /// Whether it keeps another, who is at the start of `link`, from setting off.
    fn bars(&self, link: &Link) -> bool {
        let is_on_it = matches!(self.stage, Stage::Leaving | Stage::Crossing | Stage::Retreating);
        let is_ahead = self.stage != Stage::Retreating
            && link.kind == LinkKind::Ladder
            && (self.feet.y - link.start.y).abs() > HEADWAY_M;
        let is_oncoming = link.kind == LinkKind::Ladder && self.link.end.distance(link.start) < MISSED_M;
        is_on_it && !matches!(link.kind, LinkKind::Lift(..)) && (is_oncoming || (self.link.is_like(link) && !is_ahead))
    }

    fn enter(&mut self, stage: Stage) {
        self.stage = stage;
        self.age = 0;
    }

    fn toward(&self, place: Vec3, speed_m_per_s: f32) -> MovementCommand {
        let mut command = MovementCommand::default();
        command.walk =
            Command::walk(((place - self.feet).with_y(0.0) / (2.0 * TICK_S)).clamp_length_max(speed_m_per_s));
        command.lets_go = true;
        command
    }

    fn pushing(&self, heading: Vec3, speed_m_per_s: f32) -> MovementCommand {
        let mut command = MovementCommand::default();
        command.walk = Command::walk(heading * speed_m_per_s);
        command.stick = heading;
        command
    }

    fn is_at(&self, place: Vec3, within_m: f32) -> bool {
        (place - self.feet).with_y(0.0).length() < within_m
    }

    /// What it does in this tick, in the link's frame. `others` are all who are taking links.
    pub fn step(&mut self, mesh: &NavMesh, character: &Character, others: &[Self]) -> Outcome {
        let (mover, link) = (&character.mover, self.link);
        let body = Body {
            feet: mesh.frame.to_local(mover.position()),
            is_standing: mover.is_grounded() && !matches!(character.movement, Movement::Climbing(_)),
            is_afloat: character.movement.swim_state().is_some(),
            is_blocked: mover.own_velocity().length() < 0.1 * self.speed_m_per_s,
            sprint_m_per_s: character.speed_m_per_s * character.sprint_factor.max(1.0),
        };
        self.feet = body.feet;
        self.age += 1;
        match self.stage {
            Stage::Approaching
                if self.is_at(link.start, THERE_M)
                    || (self.age > 6 && body.is_blocked && self.is_at(link.start, 0.5)) =>
            {
                self.enter(Stage::Waiting)
            }
            Stage::Clearing if self.is_at(link.end, 2.0 * THERE_M) || self.age > CLEARING_TICKS => {
                return Outcome::Arrived;
            }
            _ => {}
        }
        if self.stage == Stage::Waiting && !others.iter().any(|it| it.bars(&link)) && self.is_lift_at(mesh, 0) {
            self.enter(Stage::Leaving);
        }
        match self.stage {
            Stage::Approaching if self.age > APPROACH_TICKS => Outcome::Arrived,
            Stage::Waiting if self.age > LIFT_TICKS => Outcome::Failed,
            Stage::Approaching | Stage::Waiting => Outcome::Goes(self.toward(link.start, self.speed_m_per_s)),
            Stage::Clearing => Outcome::Goes(self.toward(link.end, self.speed_m_per_s)),
            _ if matches!(link.kind, LinkKind::Lift(..)) => self.ride(mesh),
            _ => self.cross(&body),
        }
    }

    /// True for what is no lift.
    fn is_lift_at(&self, mesh: &NavMesh, stop: usize) -> bool {
        let LinkKind::Lift(id, stops) = self.link.kind else { return true };
        let is_still =
            mesh.scene.placement(id).last_move(mesh.scene.tick).length() < 0.5 * TICK_S || self.carrier.is_some();
        is_still && lifts::deck_position(mesh, id).is_some_and(|deck| deck.distance(stops[stop]) < STOPPED_M)
    }

    fn ride(&mut self, mesh: &NavMesh) -> Outcome {
        let LinkKind::Lift(id, stops) = self.link.kind else { return Outcome::Failed };
        let Some(deck) = lifts::deck_position(mesh, id).filter(|_| self.age < LIFT_TICKS) else {
            return Outcome::Failed;
        };
        let is_left_behind = deck.distance(stops[0]) > 0.6 && (deck.y - self.feet.y).abs() > 0.6;
        let is_aboard = self.is_at(deck, (self.link.start - stops[0]).with_y(0.0).length() - 0.8);
        if is_left_behind || (deck.distance(stops[0]) > 0.6 && !is_aboard && self.stage == Stage::Leaving) {
            return Outcome::Arrived;
        } else if is_aboard && self.stage == Stage::Leaving && deck.distance(stops[0]) > 0.6 {
            self.enter(Stage::Crossing);
        } else if self.stage == Stage::Crossing && self.is_lift_at(mesh, 1) {
            self.enter(Stage::Clearing);
        }
        let is_in = self.is_at(deck, 0.3);
        Outcome::Goes(self.toward(if is_in { self.feet } else { deck }, self.speed_m_per_s.max(2.5)))
    }

    fn cross(&mut self, body: &Body) -> Outcome {
        let link = self.link;
        let is_settled = body.is_standing || (body.is_afloat && self.age > 20);
        if self.stage == Stage::Leaving && !body.is_standing && !body.is_afloat {
            self.enter(Stage::Crossing);
        } else if self.stage != Stage::Leaving && is_settled {
            let is_across =
                self.is_at(link.end, MISSED_M) && (body.is_afloat || (self.feet.y - link.end.y).abs() < 0.8);
            self.enter(Stage::Clearing);
            return if is_across { Outcome::Goes(self.toward(link.end, self.speed_m_per_s)) } else { Outcome::Failed };
        }
        let rungs_ticks =
            if link.kind == LinkKind::Ladder { (60.0 * (link.end.y - link.start.y).abs()) as u32 } else { 0 };
        if self.age > CROSSING_TICKS + rungs_ticks {
            if link.kind != LinkKind::Ladder || self.stage != Stage::Crossing {
                return Outcome::Failed;
            }
            self.enter(Stage::Retreating);
        }
        let short_m = (link.take_off - self.feet).dot(link.heading);
        let mut command = match link.kind {
            LinkKind::Drop => self.toward(link.end, DROPPING_M_PER_S),
            LinkKind::Gap if self.stage == Stage::Leaving => self.pushing(link.heading, body.sprint_m_per_s),
            LinkKind::Gap => {
                // As slowly as gets it there, so that the leap is an arc.
                let speed_m_per_s = (link.take_off.distance(link.end) / 0.6).min(body.sprint_m_per_s);
                let mut command = self.pushing(link.heading, 0.0);
                command.walk = self.toward(link.end, speed_m_per_s).walk;
                command
            }
            _ if self.stage == Stage::Retreating => self.pushing(-link.heading, 0.0),
            _ => self.pushing(link.heading, self.speed_m_per_s.min(2.5)),
        };
        command.walk.jump = self.stage == Stage::Leaving
            && match link.kind {
                LinkKind::Gap => short_m < body.sprint_m_per_s * TICK_S / 2.0,
                LinkKind::Ledge => short_m < THERE_M || (self.age > 3 && body.is_blocked),
                _ => false,
            };
        Outcome::Goes(command)
    }
}

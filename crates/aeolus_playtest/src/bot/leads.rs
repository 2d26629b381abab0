//! What a bot has seen that may be a fault, and is followed up once the bots have played.

use super::Bot;
use super::outlook::{Outlook, RESTLESS_TICKS, Trust, outlook};
use super::reach::GoalCache;
use crate::knowledge::Fact;
use crate::life::{History, Life, TickReport};
use glam::Vec3;

/// A bot tells of the same thing no more often.
const MOST_ALIKE: usize = 2;
const SAME_PLACE_M: f32 = 4.0;
/// This many setbacks running, each this soon after coming back, may be a loop.
const LOOP_SETBACKS: u8 = 2;
const LOOP_TICKS: u64 = 6 * 60;
const TRAIL_STEP_TICKS: usize = 6;

#[derive(Clone, Copy, PartialEq)]
pub enum Suspicion {
    /// The game was saved, and the history begins with that.
    Save,
    /// The player was set back again and again, and the history ends as they come back.
    Setbacks,
    /// The end of the level is out of reach when the history ends, for want of one of its objects.
    Blocked { trust: Trust, subject: usize },
}

#[derive(Clone)]
pub struct Lead {
    pub suspicion: Suspicion,
    /// The player's.
    pub position: Vec3,
    pub history: History,
}

#[derive(Default)]
pub struct Leads {
    /// Those that have not been passed on.
    pub new: Vec<Lead>,
    told: Vec<(Suspicion, Vec3)>,
    cache: GoalCache,
}

/// Those of one life.
#[derive(Default)]
pub struct Setbacks {
    /// The tick on which the player last came back.
    back_on: Option<u64>,
    running: u8,
}

impl Lead {
    pub fn is_like(&self, suspicion: Suspicion, position: Vec3) -> bool {
        is_alike((self.suspicion, self.position), (suspicion, position))
    }
}

fn is_alike(a: (Suspicion, Vec3), b: (Suspicion, Vec3)) -> bool {
    a.0 == b.0 && (matches!(a.0, Suspicion::Blocked { .. }) || a.1.distance(b.1) < SAME_PLACE_M)
}

impl Leads {
    fn add(&mut self, suspicion: Suspicion, life: &Life) {
        let position = life.player.position;
        if self.told.iter().filter(|&&told| is_alike(told, (suspicion, position))).count() < MOST_ALIKE {
            let history =
                if suspicion == Suspicion::Save { History::new(Some(life.sim.saved()), false) } else { life.history() };
            self.told.push((suspicion, position));
            self.new.push(Lead { suspicion, position, history });
        }
    }
}

impl Bot<'_> {
    /// One who was put down at a checkpoint is in a state that no player could be in.
    fn is_a_fair_game(&self) -> bool {
        self.behavior.spawn_checkpoint.is_none()
    }

    pub(super) fn note_leads(&mut self, news: &TickReport) {
        if !self.is_a_fair_game() {
            return;
        }
        for &(index, bounds) in &news.moved {
            self.knowledge.learn(Fact::Moved(index, bounds));
        }
        if news.has_won() && self.life.is_from_the_start() {
            let trail = self.life.trail.iter().step_by(TRAIL_STEP_TICKS).map(|moment| moment.feet);
            self.knowledge.learn(Fact::Won(trail.collect()));
        }
        if news.is_over {
            return;
        }
        let (setbacks, tick) = (&mut self.behavior.setbacks, self.life.ticks());
        if news.has_saved {
            self.leads.add(Suspicion::Save, &self.life);
        }
        if news.setback.is_some() {
            let is_soon = setbacks.back_on.is_some_and(|back_on| tick < back_on + LOOP_TICKS);
            setbacks.running = if is_soon { setbacks.running.saturating_add(1) } else { 0 };
        }
        if news.has_respawned {
            setbacks.back_on = Some(tick);
            if setbacks.running == LOOP_SETBACKS && self.life.has_checkpoint() {
                self.leads.add(Suspicion::Setbacks, &self.life);
            }
        }
    }

    /// A game that cannot be won stays so, so one look at the end of a life finds any such state in it.
    pub fn take_stock(&mut self) {
        if !self.is_a_fair_game() || !self.life.info.has_an_end {
            return;
        }
        let life = &self.life;
        let moving = life.changes.moved_since(life.ticks().saturating_sub(RESTLESS_TICKS));
        for trust in Trust::all(life.info) {
            match outlook(life, &self.knowledge, &mut self.leads.cache, trust, &moving) {
                Outlook::Blocked(obstacle) => {
                    return self.leads.add(Suspicion::Blocked { trust, subject: obstacle.subject(life.info) }, life);
                }
                Outlook::Unknown => return,
                Outlook::Open => {}
            }
        }
    }
}

//! Carries out a goal on foot, tick by tick.

use super::climbing::{footing, let_go, take_ladder};
use super::goal::{Goal, Maneuver};
use super::riding::Ride;
use crate::intent::Intent;
use crate::knowledge::Knowledge;
use crate::level_info::{flat, floor_under};
use aeolus_sim::inspect::Aboard;
use aeolus_sim::{Buttons, Mode, ObjectId, PlayerFrame};
use fastrand::Rng;
use glam::{Vec2, Vec3};
use std::collections::VecDeque;

/// Slower than this share of the speed that is asked for is being held up.
const HELD_UP_SHARE: f32 = 0.2;
/// One who has been held up for this long jumps, and after the second gives up.
const HELD_UP_TICKS: [u32; 2] = [14, 75];
const LONGEST_WALK_TICKS: u32 = 120 * 60;
const LONGEST_FALL_TICKS: u32 = 30 * 60;
/// The stick is pushed all the way from a third of a metre out.
const HOMING_PER_M: f32 = 3.0;

pub enum Step {
    Go(Intent),
    /// With whether the goal's own start was reached.
    Ended {
        has_acted: bool,
    },
}

pub struct Task {
    pub goal: Goal,
    /// What is left of the walk to its start.
    corners: VecDeque<Vec3>,
    /// Of the walk, and then of the maneuver.
    ticks: u32,
    held_up_ticks: u32,
    /// For how long it has not moved at all.
    stalled_ticks: u32,
    last_feet: Vec3,
    has_flown: bool,
    has_used: bool,
    /// What it does by chance, until that is drawn again.
    random_intent: Intent,
    ride: Ride,
}

/// Makes for a point, and stops on it.
pub fn home_on(point: Vec3, feet: Vec3) -> Intent {
    Intent::toward((point - feet) * HOMING_PER_M)
}

/// Runs at `to`, and jumps at the brink or at what is in the way.
pub fn leap(world: &Aboard, player: &PlayerFrame, to: Vec3, is_held_up: bool) -> Intent {
    let (feet, (way, left_m)) = (player.position, flat(to - player.position).normalize_and_length());
    let is_at_brink = || floor_under(world, feet + way * 0.15 + Vec3::Y * 0.5, 1.0).is_none();
    let jumps = player.grounded && (is_held_up || (to.y > feet.y + 0.3 && left_m < 1.6) || is_at_brink());
    home_on(to, feet).holding(Buttons::SPRINT, left_m > 1.0).pressing(Buttons::JUMP, jumps)
}

impl Task {
    pub fn new(goal: Goal, world: &mut Aboard, feet: Vec3) -> Self {
        let [start, end] = [feet, goal.from].map(|it| footing(world, it));
        let mut corners = Some(start)
            .filter(|start| start.distance(end) > 0.6)
            .and_then(|start| world.find_way(start, end))
            .unwrap_or_default();
        corners.pop_back();
        corners.push_back(goal.from);
        let (ticks, held_up_ticks, stalled_ticks, has_flown, has_used, random_intent, ride) = Default::default();
        Self {
            goal,
            corners,
            ticks,
            held_up_ticks,
            stalled_ticks,
            last_feet: Vec3::MAX,
            has_flown,
            has_used,
            random_intent,
            ride,
        }
    }

    /// Whether it can stop for a fight.
    pub fn can_wait(&self) -> bool {
        !self.corners.is_empty() || matches!(self.goal.maneuver, Maneuver::Touch(_))
    }

    pub fn step(&mut self, world: &mut Aboard, player: &PlayerFrame, knowledge: &Knowledge, rng: &mut Rng) -> Step {
        let feet = player.position;
        let moved = feet - std::mem::replace(&mut self.last_feet, feet);
        let goes_upright = matches!(player.mode, Mode::Mantle | Mode::Hang | Mode::Ladder | Mode::Swim);
        let pace_m_per_s = if goes_upright { 2.0 * moved } else { flat(moved) }.length() * 60.0;
        self.stalled_ticks = if moved.length() < 1e-3 { self.stalled_ticks + 1 } else { 0 };
        let is_slow = pace_m_per_s < HELD_UP_SHARE * world.gait().speed_m_per_s.min(5.0);
        self.ticks += 1;
        self.held_up_ticks = if is_slow { self.held_up_ticks + 1 } else { self.held_up_ticks.saturating_sub(2) };
        if let Some(step) =
            self.walk(player, (world.gait().mover.radius_m - aeolus_sim::inspect::CLEARANCE_M).max(0.0), rng)
        {
            return step;
        }
        self.has_flown |= matches!(player.mode, Mode::Air | Mode::Mantle | Mode::Hang | Mode::Ladder);
        let is_settled = matches!(player.mode, Mode::Swim)
            || (player.grounded && !matches!(player.mode, Mode::Vault | Mode::Mantle | Mode::Ladder))
            || self.held_up_ticks > 240
            || self.ticks > LONGEST_FALL_TICKS;
        match self.act(world, player, knowledge, rng) {
            (_, true) if is_settled => Step::Ended { has_acted: true },
            (_, true) if self.stalled_ticks > 60 && matches!(player.mode, Mode::Hang | Mode::Ladder) => {
                Step::Go(let_go(self.ticks.into()))
            }
            (intent, _) => Step::Go(intent),
        }
    }

    /// `None` once it is there.
    fn walk(&mut self, player: &PlayerFrame, excess_m: f32, rng: &mut Rng) -> Option<Step> {
        let (feet, is_passing) = (player.position, self.goal.maneuver == Maneuver::Visit);
        let last_near_m = if is_passing { 0.9 } else { 0.25 };
        let near_m = excess_m + if self.corners.len() > 1 { 0.3 } else { last_near_m };
        let offset = *self.corners.front()? - feet;
        if flat(offset).length() < near_m {
            self.corners.pop_front();
            if self.corners.is_empty() {
                self.ticks = 0;
                self.held_up_ticks = 0;
                return (offset.y.abs() > 1.5 && player.grounded).then_some(Step::Ended { has_acted: false });
            }
            return self.walk(player, excess_m, rng);
        }
        if self.held_up_ticks > HELD_UP_TICKS[1] || self.ticks > LONGEST_WALK_TICKS {
            return Some(Step::Ended { has_acted: false });
        }
        let (is_held_up, way) = (self.held_up_ticks > HELD_UP_TICKS[0], flat(offset).normalize());
        let side = if self.ticks % 50 < 25 { 0.8 } else { -0.8 };
        let sidestep = way.cross(Vec3::Y) * if is_held_up { side } else { 0.0 };
        let intent = Intent::toward(way + sidestep).holding(Buttons::SPRINT, offset.length() > 1.5);
        if player.mode == Mode::Swim {
            // Under whatever is in the way, and up again.
            return Some(Step::Go(intent.holding(Buttons::CROUCH, is_held_up).pressing(Buttons::JUMP, !is_held_up)));
        }
        let leaves_cover = player.mode == Mode::Cover && self.ticks % 10 == 1;
        Some(Step::Go(
            intent.pressing(Buttons::JUMP, is_held_up && rng.u8(..12) == 0).pressing(Buttons::COVER, leaves_cover),
        ))
    }

    /// What to do, and whether it is over once they are on the ground.
    fn act(
        &mut self,
        world: &mut Aboard,
        player: &PlayerFrame,
        knowledge: &Knowledge,
        rng: &mut Rng,
    ) -> (Intent, bool) {
        let (Goal { maneuver, from, to, key, .. }, feet, ticks) = (self.goal, player.position, self.ticks);
        let (outward, is_held_up) = (flat(to - from).normalize_or(Vec3::Z), self.held_up_ticks > 5);
        let along =
            outward.cross(Vec3::Y) * if (key + u64::from(knowledge.trial(key).count)) % 2 == 0 { 1.0 } else { -1.0 };
        if ticks % 30 == 0 {
            self.random_intent = random_intent(rng);
        }
        match maneuver {
            Maneuver::Visit => (Intent::default(), true),
            Maneuver::Drop => (
                home_on(to, feet).holding(Buttons::CROUCH, is_held_up),
                (self.has_flown && feet.y < from.y - 0.4) || ticks > 60,
            ),
            Maneuver::Leap => (
                leap(world, player, to, is_held_up).holding(Buttons::SPRINT, from.distance(to) > 3.0),
                self.has_flown || ticks > 50,
            ),
            Maneuver::Squeeze => {
                let is_through = flat(feet - from).length() > 1.3 && world.locate(feet, 0.1).is_some();
                let is_over = is_through || self.held_up_ticks > 20 || ticks > 400;
                (Intent::toward(outward).holding(Buttons::CROUCH, true), is_over)
            }
            Maneuver::Hug => (
                Intent { way: (along + 0.8 * outward).normalize(), ..self.random_intent }
                    .pressing(Buttons::JUMP, rng.u8(..150) == 0),
                ticks > 80,
            ),
            Maneuver::Cover => {
                let intent = Intent::toward(if (25..50).contains(&ticks) { along } else { outward })
                    .holding(Buttons::AIM, (50..70).contains(&ticks));
                let is_over = ticks > 80 || (ticks > 12 && player.cover.is_none());
                (intent.pressing(Buttons::COVER, ticks == 6).pressing(Buttons::JUMP, ticks == 76), is_over)
            }
            Maneuver::Flail => (
                self.random_intent.pressing(Buttons::JUMP, ticks % 45 == 20).pressing(Buttons::USE, ticks == 10),
                ticks >= 180,
            ),
            Maneuver::Climb(ascent) => ascent.steer(player, self.has_flown, [ticks, self.stalled_ticks]),
            Maneuver::Ladder(heading) => {
                (take_ladder(player, heading, to.y - from.y, self.stalled_ticks), self.has_flown || ticks > 120)
            }
            Maneuver::Touch(id) => self.touch(world, player, id),
            Maneuver::Ride(id) => self.ride.step(world, player, id, knowledge, ticks),
        }
    }

    fn touch(&mut self, world: &Aboard, player: &PlayerFrame, id: ObjectId) -> (Intent, bool) {
        let (feet, Some(thing)) = (player.position, world.thing(id)) else { return (Intent::default(), true) };
        if world.usable() == Some(id) {
            let has_used = std::mem::replace(&mut self.has_used, true);
            return (Intent::default().pressing(Buttons::USE, !has_used), self.ticks % 20 == 19);
        }
        let nearest = world.nearest_in(id, feet + Vec3::Y).unwrap_or(thing.center());
        let to = nearest.move_towards(thing.center(), 0.3);
        let is_overhead = nearest.y > feet.y + world.gait().mover.height_m && flat(nearest - feet).length() < 1.5;
        let is_there = if thing.is_volume { world.is_player_in(id) } else { self.held_up_ticks > 25 || self.has_used };
        if player.mode == Mode::Swim {
            let is_below = to.y < feet.y + 0.8;
            let intent = home_on(to, feet).holding(Buttons::CROUCH, is_below).pressing(Buttons::JUMP, !is_below);
            return (intent, is_there || self.held_up_ticks > 60 || self.ticks > 900);
        }
        let is_across = nearest.y > feet.y - 1.0 && thing.body == aeolus_level::BodyKind::None;
        let intent =
            if is_across { leap(world, player, to.with_y(feet.y), self.held_up_ticks > 8) } else { home_on(to, feet) };
        (intent.pressing(Buttons::JUMP, is_overhead && player.grounded && is_across), is_there || self.ticks > 100)
    }
}

/// What a restless player does for half a second.
fn random_intent(rng: &mut Rng) -> Intent {
    let way = Vec2::from_angle(rng.f32() * std::f32::consts::TAU);
    let look = Vec2::new(rng.f32(), rng.f32()) * 2.0 - 1.0;
    let intent = Intent { look: Some(look * Vec2::new(1.0, 0.7)), ..Intent::toward(Vec3::new(way.x, 0.0, way.y)) };
    intent
        .holding(Buttons::SPRINT, rng.bool())
        .holding(Buttons::CROUCH, rng.u8(..10) == 0)
        .holding(Buttons::AIM, rng.u8(..10) == 0)
}

//! A character on a stage who climbs and swims. Walls in these scenes mostly lie ahead, along +X, so +Z is to the right.

use crate::check;
use crate::stage::*;
use aeolus_character::{ClimbAction, ClimbState, Command, Movement, MovementCommand, MovementSettings};
use aeolus_core::{Ladder, Marked, Pool};
use glam::Vec3;
use std::ops::{Deref, DerefMut};

pub struct Climber {
    pub stage: Stage,
    pub movement: Movement,
    pub rules: MovementSettings,
    pub ladders: Vec<Ladder>,
    pub pools: Vec<Pool>,
    /// In the scene's coordinates.
    pub view: Vec3,
    pub crouches: bool,
    /// Each thing that it has done, in order.
    pub actions: Vec<ClimbAction>,
}

impl Deref for Climber {
    type Target = Stage;

    fn deref(&self) -> &Stage {
        &self.stage
    }
}

impl DerefMut for Climber {
    fn deref_mut(&mut self) -> &mut Stage {
        &mut self.stage
    }
}

/// One on an open floor for each variant.
pub fn climbers() -> impl Iterator<Item = Climber> {
    variants().into_iter().map(|variant| Climber::on(Stage::with_floor(variant)))
}

impl Climber {
    pub fn on(stage: Stage) -> Self {
        let mut rules = MovementSettings::default();
        rules.climb.climbs = true;
        rules.mover = stage.settings;
        let (ladders, pools, actions) = Default::default();
        Self { stage, movement: Movement::Walking, rules, ladders, pools, view: Vec3::X, crouches: false, actions }
    }

    /// A block across the way, from x = 2 back.
    pub fn wall(&mut self, height: f32) {
        self.block(v(2.0, -0.5, -8.0), v(12.0, height, 8.0));
    }

    pub fn ladder(&mut self, foot: Vec3, height: f32, normal: Vec3) {
        let frame = self.variant.frame;
        self.ladders.push(Ladder::new(frame * foot, frame * (foot + Vec3::Y * height), frame.rotation * normal));
    }

    pub fn pool(&mut self, mins: Vec3, maxs: Vec3) {
        let (frame, mut pool) = (self.variant.frame, Pool::between(mins, maxs));
        pool.pose = aeolus_core::Pose::new(frame * pool.pose.position, frame.rotation);
        self.pools.push(pool);
    }

    pub fn put(&mut self, feet: Vec3) {
        self.movement = Movement::Walking;
        self.actions.clear();
        self.place(feet);
    }

    pub fn stand_at(&mut self, feet: Vec3) {
        self.put(feet);
        self.push(Vec3::ZERO, 0.1);
    }

    /// Takes hold of the ledge that is ahead of `feet`, from the air.
    #[track_caller]
    pub fn hang_from(&mut self, feet: Vec3) {
        self.put(feet);
        self.push_until(Vec3::X, 0.5, |it| it.action().is_some());
        self.push(Vec3::ZERO, 0.5);
        check!(self, self.action() == Some(ClimbAction::Hanging), self.actions);
    }

    pub fn state(&self) -> Option<ClimbState> {
        let frame = self.variant.frame;
        self.movement.climb_state().map(|mut state| {
            state.hands = state.hands.map(|hand| frame.inverse_transform_point(hand));
            state.end = frame.inverse_transform_point(state.end);
            state.normal = frame.rotation.inverse() * state.normal;
            state
        })
    }

    pub fn action(&self) -> Option<ClimbAction> {
        self.movement.climb_state().map(|state| state.action)
    }

    pub fn is_standing(&self) -> bool {
        matches!(self.movement, Movement::Walking) && self.mover.is_grounded()
    }

    #[track_caller]
    pub fn step(&mut self, stick: Vec3, press: impl FnOnce(&mut MovementCommand)) {
        let (stage, mut command) = (&mut self.stage, MovementCommand::default());
        let (turn, before) = (stage.variant.frame.rotation, stage.feet());
        let was_climbing = self.movement.climb_state().is_some();
        stage.world.step();
        command.stick = turn * stick;
        command.view = turn * self.view;
        command.walk = Command::walk(command.stick * if self.crouches { 2.5 } else { 5.0 }).crouching(self.crouches);
        press(&mut command);
        let world = Marked { world: &stage.world, ladders: &self.ladders, pools: &self.pools };
        let step = self.movement.step(&world, &mut stage.mover, &self.rules, command, stage.variant.dt);
        let action = self.action().filter(|action| self.actions.last() != Some(action));
        self.actions.extend(action);
        let speed_m_per_s = self.feet().distance(before) / self.variant.dt;
        let is_smooth = speed_m_per_s < 15.0 || !was_climbing;
        let is_person = self.rules.mover.height_m == 1.8;
        check!(self, !step.relocated && is_smooth, speed_m_per_s, self.actions);
        check!(self, !is_person || self.penetration() < 0.02, self.penetration(), self.actions);
    }

    #[track_caller]
    pub fn jump(&mut self, stick: Vec3) {
        self.step(stick, |command| command.walk.jump = true);
    }

    #[track_caller]
    pub fn push(&mut self, stick: Vec3, seconds: f32) {
        for _ in self.ticks(seconds) {
            self.step(stick, |_| {});
        }
    }

    /// Returns how long it took.
    #[track_caller]
    pub fn push_until(&mut self, stick: Vec3, seconds: f32, is_done: impl Fn(&Self) -> bool) -> f32 {
        for tick in self.ticks(seconds) {
            if is_done(self) {
                return tick as f32 * self.variant.dt;
            }
            self.step(stick, |_| {});
        }
        check!(self, is_done(self), self.actions, self.state());
        seconds
    }
}

//! A character on a stage who can take cover. Walls in these scenes mostly lie ahead, along +X.

use crate::stage::*;
use aeolus_character::{
    Command, CoverFinder, CoverHeight, CoverMoves, CoverSettings, CoverSpot, CoverState, Movement, MovementCommand,
    MovementSettings, Posture, Step,
};
use aeolus_core::{Filter, Flags, Geometry};
use glam::Vec3;
use std::ops::{Deref, DerefMut};

pub struct Player {
    pub stage: Stage,
    pub movement: Movement,
    pub finder: CoverFinder,
    pub rules: CoverSettings,
    /// In the scene's coordinates.
    pub view: Vec3,
    pub aims: bool,
}

impl Deref for Player {
    type Target = Stage;

    fn deref(&self) -> &Stage {
        &self.stage
    }
}

impl DerefMut for Player {
    fn deref_mut(&mut self) -> &mut Stage {
        &mut self.stage
    }
}

/// One on an open floor for each variant.
pub fn players() -> impl Iterator<Item = Player> {
    variants().into_iter().map(|variant| Player::on(Stage::with_floor(variant)))
}

impl Player {
    pub fn on(stage: Stage) -> Self {
        Self {
            stage,
            movement: Movement::Walking,
            finder: CoverFinder::default(),
            rules: CoverSettings::default(),
            view: Vec3::X,
            aims: false,
        }
    }

    /// A wall across the way, from `x` back, and `half_width` to each side.
    pub fn wall(&mut self, x: f32, height: f32, half_width: f32) {
        self.block(v(x, -0.5, -half_width), v(x + 0.4, height, half_width));
    }

    pub fn stand_at(&mut self, feet: Vec3) {
        self.movement = Movement::Walking;
        self.place(feet);
        self.walk_for(Vec3::ZERO, 0.5);
    }

    pub fn local(&self, mut spot: CoverSpot) -> CoverSpot {
        let frame = self.variant.frame;
        (spot.feet, spot.wall) = (frame.inverse_transform_point(spot.feet), frame.inverse_transform_point(spot.wall));
        spot.normal = frame.rotation.inverse() * spot.normal;
        spot
    }

    pub fn offer(&mut self, stick: Vec3) -> Option<CoverSpot> {
        let (stage, turn) = (&self.stage, self.stage.variant.frame.rotation);
        let spot = self.finder.search(
            &stage.world,
            &stage.mover,
            (&stage.settings, &self.rules),
            turn * stick,
            turn * self.view,
        );
        spot.map(|spot| self.local(spot))
    }

    /// What is on offer from the origin.
    pub fn height_on_offer(&mut self) -> Option<CoverHeight> {
        self.stand_at(Vec3::Y * 0.2);
        crate::check!(self, self.mover.is_grounded(), "nothing is on offer in the air");
        self.offer(Vec3::ZERO).map(|spot| spot.height)
    }

    pub fn moves(&mut self) -> CoverMoves {
        self.movement.cover_hints(&self.world, &self.mover, &self.all_settings(), MovementCommand::default()).moves
    }

    fn all_settings(&self) -> MovementSettings {
        let mut settings = MovementSettings::default();
        settings.mover = self.settings;
        settings.cover = self.rules;
        settings
    }

    pub fn state(&self) -> Option<CoverState> {
        self.movement.cover_state().map(|mut state| {
            state.spot = self.local(state.spot);
            state.edge = state.edge.map(|edge| self.variant.frame.rotation.inverse() * edge);
            state
        })
    }

    pub fn is_hidden(&self) -> bool {
        self.state().is_some_and(|state| state.posture == Posture::Hidden)
    }

    pub fn height(&self) -> f32 {
        if self.mover.is_crouched() { self.movement.crouch_height_m(&self.settings) } else { 1.8 }
    }

    pub fn step(&mut self, stick: Vec3, press: impl FnOnce(&mut MovementCommand)) -> Step {
        let settings = self.all_settings();
        let (stage, mut command) = (&mut self.stage, MovementCommand::default());
        stage.world.step();
        (command.stick, command.view) =
            (stage.variant.frame.rotation * stick, stage.variant.frame.rotation * self.view);
        (command.walk, command.aim) = (Command::walk(command.stick * 5.0), self.aims);
        press(&mut command);
        self.movement.step(&stage.world, &mut stage.mover, &settings, command, stage.variant.dt)
    }

    pub fn push(&mut self, stick: Vec3, seconds: f32) {
        self.ticks(seconds).for_each(|_| _ = self.step(stick, |_| {}));
    }

    #[track_caller]
    pub fn take_cover_from(&mut self, feet: Vec3) {
        self.stand_at(feet);
        self.step(Vec3::ZERO, |command| command.toggle_cover = true);
        self.push(Vec3::ZERO, 0.6);
        crate::check!(self, self.is_hidden(), self.state());
    }

    /// Whether a ray from `from` gets `length` along `direction`, all in the scene's coordinates.
    pub fn is_open(&self, from: Vec3, direction: Vec3, length: f32) -> bool {
        let frame = self.variant.frame;
        self.world.cast_ray(frame * from, frame.rotation * direction, length, Filter::new(Flags::SOLID)).is_none()
    }
}

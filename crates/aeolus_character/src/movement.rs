//! The one way in which a character moves at a time, and the one place where that is picked.

use crate::cover::{Cover, CoverCommand, CoverFinder, CoverMoves, CoverSettings, CoverSpot, CoverState, Posture};
use crate::mover::{Command, Mover, MoverSettings, Step};
use aeolus_core::Geometry;
use glam::Vec3;
use std::cell::RefCell;

thread_local! {
    /// It holds only buffers, so it makes no difference which thread's is used.
    static FINDER: RefCell<CoverFinder> = RefCell::default();
}

/// The settings of every way of moving.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MovementSettings {
    /// The body, and how it walks.
    pub mover: MoverSettings,
    /// What counts as cover, and how it moves there.
    pub cover: CoverSettings,
}

/// What a character is asked to do, however it is moving. A press is true for one step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct MovementCommand {
    /// What it does while walking. In low cover its `jump` vaults.
    pub walk: Command,
    /// Where the move stick points in the world, up to 1 long.
    pub stick: Vec3,
    /// The level direction in which a stick pushed forward would point.
    pub view: Vec3,
    /// A press that takes or leaves cover.
    pub toggle_cover: bool,
    /// A press that dashes on from the edge of cover, or turns its corner.
    pub dash: bool,
    /// True for as long as it aims.
    pub aim: bool,
}

impl MovementCommand {
    /// Forgets the presses and keeps what is held, for a command that is used for more than one step.
    pub fn clear_presses(&mut self) {
        self.walk.jump = false;
        self.toggle_cover = false;
        self.dash = false;
    }
}

/// What there is to mark for a player.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct CoverHints {
    /// The cover that the button would take.
    pub offer: Option<CoverSpot>,
    /// What they could do from the cover that they are in.
    pub moves: CoverMoves,
}

/// How a character is moving. Each variant drives the same [`Mover`]. Set it to `Walking` to let go at once, as
/// for a teleport.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "a box would allocate in a step")]
pub enum Movement {
    /// On foot, or in the air.
    #[default]
    Walking,
    /// On the way into cover, behind it or going over it.
    Cover(Cover),
}

impl Movement {
    /// Picks the way of moving, and advances the mover by `dt_s` in that way.
    pub fn step(
        &mut self,
        geometry: &dyn Geometry,
        mover: &mut Mover,
        settings: &MovementSettings,
        command: MovementCommand,
        dt_s: f32,
    ) -> Step {
        if let Some(next) = self.next(command) {
            *self = next;
        }
        let step = match self {
            Self::Walking => mover.step(geometry, &settings.mover, command.walk, dt_s),
            Self::Cover(cover) => step_in_cover(cover, geometry, mover, settings, command, dt_s),
        };
        if self.has_ended() {
            *self = Self::Walking;
        }
        step
    }

    /// The way of moving that takes over from this one, if any. An earlier arm wins.
    fn next(&self, command: MovementCommand) -> Option<Self> {
        match self {
            Self::Walking if command.toggle_cover => Some(Self::Cover(Cover::default())),
            _ => None,
        }
    }

    fn has_ended(&self) -> bool {
        match self {
            Self::Walking => false,
            Self::Cover(cover) => !cover.is_held(),
        }
    }

    /// `None` while it is not in cover.
    pub fn cover_state(&self) -> Option<CoverState> {
        if let Self::Cover(cover) = self { cover.state() } else { None }
    }

    /// The height of the crouched capsule, which low cover makes less than the mover's own.
    pub fn crouch_height_m(&self, settings: &MoverSettings) -> f32 {
        match self {
            Self::Walking => settings.crouch_height_m,
            Self::Cover(cover) => cover.crouch_height_m().unwrap_or(settings.crouch_height_m),
        }
    }

    /// The way that the body should face, given the direction of its `aim` and the way that it would face if `free`.
    pub fn facing(&self, mover: &Mover, aim: Option<Vec3>, free: Vec3) -> Vec3 {
        match self.cover_state() {
            Some(state) if state.posture == Posture::Vaulting => state.facing,
            Some(state) if state.posture == Posture::Sliding => mover.own_velocity(),
            Some(state) => aim.unwrap_or(state.facing),
            None => aim.unwrap_or(free),
        }
    }

    /// Where a shot starts.
    pub fn muzzle(&self, mover: &Mover, settings: &MoverSettings) -> Vec3 {
        match self {
            Self::Walking => mover.shoulder(settings, settings.crouch_height_m),
            Self::Cover(cover) => cover.muzzle(mover, settings),
        }
    }

    /// What the buttons would do about cover, with the stick and the view as they are in `command`.
    pub fn cover_hints(
        &self,
        geometry: &dyn Geometry,
        mover: &Mover,
        settings: &MovementSettings,
        command: MovementCommand,
    ) -> CoverHints {
        let settings = (&settings.mover, &settings.cover);
        let mut hints = CoverHints::default();
        FINDER.with_borrow_mut(|finder| match self {
            Self::Walking => hints.offer = finder.search(geometry, mover, settings, command.stick, command.view),
            Self::Cover(cover) => hints.moves = cover.moves(geometry, finder, mover, settings),
        });
        hints
    }
}

fn step_in_cover(
    cover: &mut Cover,
    geometry: &dyn Geometry,
    mover: &mut Mover,
    settings: &MovementSettings,
    MovementCommand { walk, stick, view, toggle_cover, dash, aim }: MovementCommand,
    dt_s: f32,
) -> Step {
    let command = CoverCommand { walk, stick, view, toggle: toggle_cover, dash, aim };
    let settings = (&settings.mover, &settings.cover);
    FINDER.with_borrow_mut(|finder| cover.step(geometry, finder, mover, settings, command, dt_s))
}

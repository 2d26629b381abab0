//! One character's time in cover.

use super::fit::End;
use super::hold::{Hold, Phase};
use super::motion::{Context, PATIENCE_S};
use super::moves::Route;
use super::settings::Rules;
use super::stick::CoverStick;
use super::vault::Vault;
use super::{CoverFinder, CoverHeight, CoverMoves, CoverSettings, CoverSpot};
use crate::{Command, Mover, MoverSettings, Step};
use aeolus_core::Geometry;
use glam::Vec3;

/// What a character is asked to do, in cover or out of it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct CoverCommand {
    /// What they do while not in cover. In low cover its `jump` vaults.
    pub walk: Command,
    /// Where the move stick points in the world, up to 1 long.
    pub stick: Vec3,
    /// The level direction in which a stick pushed forward would point.
    pub view: Vec3,
    /// True on the one step in which the button goes down that takes and leaves cover.
    pub toggle: bool,
    /// Likewise for the one that dashes on from an edge, or turns its corner.
    pub dash: bool,
    /// True for as long as they aim.
    pub aim: bool,
}

/// What a character is doing about cover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Posture {
    /// On the way into cover, round a corner or across a gap.
    Sliding,
    /// Behind it.
    Hidden,
    /// Risen over low cover, or stepped out past the edge of high cover.
    Aiming,
    /// Going over it.
    Vaulting,
}

/// A character's cover.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CoverState {
    /// What they are doing.
    pub posture: Posture,
    /// Where they are in cover, or are on the way to.
    pub spot: CoverSpot,
    /// The direction along the wall in which it or the floor has ended, if they are at such an edge.
    pub edge: Option<Vec3>,
    /// The way that the body should face, unless it aims.
    pub facing: Vec3,
}

/// Takes a [`Mover`] into cover, along it, over it and out of it. It is one of the ways of a
/// [`Movement`](crate::Movement).
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Cover {
    hold: Option<Hold>,
    pub(super) stick: CoverStick,
    up: Vec3,
    pub(super) crouch_height_m: Option<f32>,
}

impl Cover {
    /// `None` while they are not in cover.
    pub fn state(&self) -> Option<CoverState> {
        let hold = self.hold?;
        let left = hold.spot.normal.cross(self.up);
        let posture = match hold.phase {
            Phase::Sliding { .. } => Posture::Sliding,
            Phase::Attached if hold.is_risen || hold.lean_m != 0.0 => Posture::Aiming,
            Phase::Attached => Posture::Hidden,
            Phase::Vaulting(_) | Phase::Landing => Posture::Vaulting,
        };
        let edge_side = hold.edge_side(&[End::Open, End::Drop]).filter(|_| posture != Posture::Vaulting);
        let side = if hold.speed_m_per_s == 0.0 { edge_side.unwrap_or(hold.side) } else { hold.side };
        let facing = if posture == Posture::Vaulting || side == 0.0 { -hold.spot.normal } else { left * side };
        Some(CoverState { posture, spot: hold.spot, edge: edge_side.map(|side| left * side), facing })
    }

    pub(crate) fn is_held(&self) -> bool {
        self.hold.is_some()
    }

    /// The height of the crouched capsule, where the cover makes it lower than the mover's own.
    pub fn crouch_height_m(&self) -> Option<f32> {
        self.crouch_height_m
    }

    /// Where a shot starts: at the shoulder, or just over the top of low cover that is higher than that.
    pub fn muzzle(&self, mover: &Mover, settings: &MoverSettings) -> Vec3 {
        let up = settings.up.normalize_or(Vec3::Y);
        let shoulder = mover.shoulder(settings, self.crouch_height_m.unwrap_or(settings.crouch_height_m));
        let over = self.hold.filter(|hold| hold.is_risen).map(|hold| hold.spot.feet + up * (hold.spot.top_m + 0.15));
        shoulder + up * over.map_or(0.0, |over| (over - shoulder).dot(up).max(0.0))
    }

    /// Lets go at once, as for a teleport.
    pub fn leave(&mut self) {
        self.hold = None;
        self.crouch_height_m = None;
    }

    /// What they could do from where they are.
    pub fn moves(
        &self,
        geometry: &dyn Geometry,
        finder: &mut CoverFinder,
        mover: &Mover,
        settings: (&MoverSettings, &CoverSettings),
    ) -> CoverMoves {
        let rules = Rules::new(settings);
        let Some(hold) = self.hold.filter(|hold| matches!(hold.phase, Phase::Attached) && hold.lean_m == 0.0) else {
            return CoverMoves::default();
        };
        let spot = &hold.spot;
        let along = hold.edge_side(&[End::Open]).map(|side| hold.spot.normal.cross(rules.up) * side);
        CoverMoves {
            vault: Vault::plan(geometry, &rules, mover.position(), spot).map(|vault| vault.landing),
            corner: along.and_then(|along| finder.round_corner(geometry, &rules, spot, along)).map(|route| route.spot),
            dash: along.and_then(|along| finder.across_gap(geometry, &rules, spot, along)).map(|route| route.spot),
            can_lean: spot.height == CoverHeight::High
                && along.is_some_and(|along| finder.can_lean(geometry, &rules, spot, along)),
        }
    }

    /// Advances the mover by `dt_s`. Cover that vanishes, moves off or crushes lets go, and a step with no
    /// cover is walked.
    pub fn step(
        &mut self,
        geometry: &dyn Geometry,
        finder: &mut CoverFinder,
        mover: &mut Mover,
        settings: (&MoverSettings, &CoverSettings),
        mut command: CoverCommand,
        dt_s: f32,
    ) -> Step {
        if (self.hold.is_none() && !command.toggle) || dt_s.is_nan() || dt_s <= 0.0 {
            return mover.step(geometry, settings.0, command.walk, dt_s);
        }
        let rules = Rules::new(settings);
        let usable =
            |vector: Vec3| if vector.is_finite() { rules.level(vector).clamp_length_max(1.0) } else { Vec3::ZERO };
        mover.ride(geometry, settings.0, dt_s);
        self.up = rules.up;
        command.stick = usable(command.stick);
        command.view = usable(command.view);
        if self.hold.is_none() {
            let spot = finder.search(geometry, mover, settings, command.stick, command.view);
            self.hold = spot.and_then(|spot| Hold::new(Route { via: None, spot }, rules.cover.slide_m_per_s, geometry));
            self.stick = CoverStick::default();
            command.toggle = false;
        }
        let mut context = Context { geometry, finder, mover, rules, command, dt_s: dt_s.min(0.1) };
        let held = self.hold.take().and_then(|hold| self.step_held(hold, &mut context));
        let Some((hold, step)) = held else {
            self.leave();
            return context.mover.step(geometry, settings.0, command.walk.jumping(false), dt_s);
        };
        let has_landed = matches!(hold.phase, Phase::Landing) && context.mover.is_grounded();
        self.hold = Some(hold);
        if step.squeezed || step.relocated || has_landed || hold.trouble_s > PATIENCE_S {
            self.leave();
        }
        step
    }
}

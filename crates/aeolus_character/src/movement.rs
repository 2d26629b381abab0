//! The one way in which a character moves at a time, and the one place where that is picked.

use crate::climb::{Climb, ClimbAction, ClimbSettings, ClimbState, Rules, Search, Wish};
use crate::cover::{Cover, CoverCommand, CoverFinder, CoverMoves, CoverSettings, CoverSpot, CoverState, Posture};
use crate::mover::{Command, Mover, MoverSettings, Step};
use crate::swim::{Immersion, Swim, SwimSettings, SwimState};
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
    /// What counts as a ledge, and how it climbs.
    pub climb: ClimbSettings,
    /// How it swims.
    pub swim: SwimSettings,
}

/// What a character is asked to do, however it is moving. A press is true for one step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct MovementCommand {
    /// What it does while walking. Its `jump` also vaults, mantles, pulls up and rises, and its `crouch` drops, slides and dives.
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
    /// True for as long as it must not climb: it lets go of what it holds, and takes hold of nothing.
    pub lets_go: bool,
}

impl MovementCommand {
    /// Forgets the presses and keeps what is held, for a command that is used for more than one step.
    pub fn clear_presses(&mut self) {
        self.walk.jump = false;
        self.toggle_cover = false;
        self.dash = false;
    }

    fn wish(&self, up: Vec3) -> Wish {
        let usable =
            |it: Vec3| if it.is_finite() { it.reject_from_normalized(up).clamp_length_max(1.0) } else { Vec3::ZERO };
        let (stick, view) = (usable(self.stick), usable(self.view));
        Wish { stick, view, jump: self.walk.jump, crouch: self.walk.crouch, lets_go: self.lets_go }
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
pub enum Movement {
    /// On foot, or in the air.
    #[default]
    Walking,
    /// On the way into cover, behind it or going over it.
    Cover(Cover),
    /// On a ledge or a ladder, or going over something.
    Climbing(Climb),
    /// In deep water.
    Swimming(Swim),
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
        if dt_s.is_nan() || dt_s <= 0.0 {
            return mover.step(geometry, &settings.mover, command.walk, dt_s);
        }
        mover.ride(geometry, &settings.mover, dt_s);
        let water = Immersion::of(geometry, mover, (&settings.mover, &settings.swim));
        let mut turn = Turn { geometry, mover, settings, command, water, dt_s: dt_s.min(0.1) };
        if let Some(next) = self.next(&mut turn) {
            *self = next;
        }
        let (step, goes_on) = match self {
            Self::Walking => (turn.walk(command.walk), true),
            Self::Cover(cover) => (turn.step_in_cover(cover), cover.is_held()),
            Self::Climbing(climb) => turn.climb(climb),
            Self::Swimming(swim) => (turn.swim(swim), true),
        };
        if !goes_on {
            *self = Self::Walking;
        } else if let Some(climb) = self.climb_met(&mut turn, step) {
            *self = turn.begin(climb);
        }
        step
    }

    /// The way of moving that takes over from this one before a step, if any. An earlier arm wins.
    fn next(&self, turn: &mut Turn) -> Option<Self> {
        let Turn { command, water, .. } = *turn;
        match self {
            Self::Walking | Self::Cover(_) if water.is_some_and(|it| it.is_swum()) => {
                Some(Self::Swimming(Swim::begin(turn.mover, turn.up())))
            }
            Self::Swimming(_) if !water.is_some_and(|it| Swim::goes_on(&it, turn.mover)) => Some(Self::Walking),
            Self::Walking if command.toggle_cover => Some(Self::Cover(Cover::default())),
            _ if command.walk.jump => {
                self.climb_at_a_press(turn.geometry, turn.mover, turn.settings, command).map(|it| turn.begin(it))
            }
            _ => None,
        }
    }

    /// Low cover that can be vaulted is, and any other may be mantled.
    fn climb_at_a_press(
        &self,
        geometry: &dyn Geometry,
        mover: &Mover,
        settings: &MovementSettings,
        command: MovementCommand,
    ) -> Option<Climb> {
        let rules = Rules::new(&settings.mover, &settings.climb);
        let search = Search::new(geometry, &rules, command.wish(rules.up))?;
        let is_ready = match self {
            Self::Walking => mover.is_grounded(),
            Self::Cover(_) if settings.climb.climbs => {
                self.cover_state().is_some_and(|it| it.posture != Posture::Vaulting)
                    && self.cover_hints(geometry, mover, settings, command).moves.vault.is_none()
            }
            _ => false,
        };
        is_ready.then(|| search.at_a_press(mover))?
    }

    /// The climb that a step has brought it to, which needs no press.
    fn climb_met(&self, turn: &mut Turn, step: Step) -> Option<Climb> {
        let Turn { geometry, settings, command, water, .. } = *turn;
        if !settings.climb.climbs && water.is_none() && geometry.ladders().is_empty() {
            return None;
        }
        let wish = command.wish(turn.up());
        Search::wait(turn.mover, &wish, turn.up(), turn.dt_s);
        if wish.lets_go || step.squeezed || step.relocated {
            return None;
        }
        let (rules, mover) = (Rules::new(&settings.mover, &settings.climb), &mut *turn.mover);
        let search = Search::new(geometry, &rules, wish)?;
        match self {
            Self::Walking => search.ladder(mover).or_else(|| match (settings.climb.climbs, mover.is_grounded()) {
                (false, _) => None,
                (true, true) => search.at_an_edge(mover),
                (true, false) => search.in_the_air(mover),
            }),
            Self::Swimming(swim) => {
                let banks_m =
                    swim.banks_m(&Immersion::of(geometry, mover, (&settings.mover, &settings.swim))?, &settings.swim)?;
                search.ladder(mover).or_else(|| search.out_of_water(mover, banks_m))
            }
            _ => None,
        }
    }

    /// `None` while it is not climbing.
    pub fn climb_state(&self) -> Option<ClimbState> {
        if let Self::Climbing(climb) = self { Some(climb.state()) } else { None }
    }

    /// The direction in which a camera shows the way ahead of one who hangs or is on a ladder. Otherwise it is zero.
    pub fn way_ahead(&self, mover: &Mover, settings: &MoverSettings) -> Vec3 {
        let Some(state) = self.climb_state() else { return Vec3::ZERO };
        let (up, going) = (settings.up.normalize_or(Vec3::Y), (mover.own_velocity() / 1.5).clamp_length_max(1.0));
        let tilt = match state.action {
            ClimbAction::Mantling | ClimbAction::Vaulting => return Vec3::ZERO,
            ClimbAction::Lowering => -0.7,
            _ if state.is_on_ladder => -0.15 + going.dot(up) * if going.dot(up) > 0.0 { 0.3 } else { 0.55 },
            _ => -0.1,
        };
        let aside = going.reject_from_normalized(up).reject_from_normalized(state.normal);
        (aside * 0.7 - state.normal).normalize() + up * tilt
    }

    /// `None` while it is not swimming.
    pub fn swim_state(&self) -> Option<SwimState> {
        if let Self::Swimming(swim) = self { Some(swim.state()) } else { None }
    }

    /// The climb that `jump` would begin from the ground, with the stick as it is in `command`.
    pub fn climb_offer(
        &self,
        geometry: &dyn Geometry,
        mover: &Mover,
        settings: &MovementSettings,
        command: MovementCommand,
    ) -> Option<ClimbState> {
        self.climb_at_a_press(geometry, mover, settings, command).map(|climb| climb.state())
    }

    /// `None` while it is not in cover.
    pub fn cover_state(&self) -> Option<CoverState> {
        if let Self::Cover(cover) = self { cover.state() } else { None }
    }

    /// The height of the crouched capsule, which low cover makes less than the mover's own.
    pub fn crouch_height_m(&self, settings: &MoverSettings) -> f32 {
        match self {
            Self::Cover(cover) => cover.crouch_height_m().unwrap_or(settings.crouch_height_m),
            _ => settings.crouch_height_m,
        }
    }

    /// The way that the body should face, given the direction of its `aim` and the way that it would face if `free`.
    pub fn facing(&self, mover: &Mover, aim: Option<Vec3>, free: Vec3) -> Vec3 {
        if let Some(state) = self.climb_state() {
            return if state.action == ClimbAction::Vaulting { mover.own_velocity() } else { -state.normal };
        }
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
            Self::Cover(cover) => cover.muzzle(mover, settings),
            _ => mover.shoulder(settings, settings.crouch_height_m),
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
            _ => {}
        });
        hints
    }
}

/// All that one step works with.
struct Turn<'a> {
    geometry: &'a dyn Geometry,
    mover: &'a mut Mover,
    settings: &'a MovementSettings,
    command: MovementCommand,
    water: Option<Immersion>,
    dt_s: f32,
}

impl Turn<'_> {
    fn up(&self) -> Vec3 {
        self.settings.mover.up.normalize_or(Vec3::Y)
    }

    fn begin(&mut self, mut climb: Climb) -> Movement {
        climb.begin(self.geometry, self.mover, &self.command.wish(self.up()));
        Movement::Climbing(climb)
    }

    fn walk(&mut self, command: Command) -> Step {
        let command = self.water.map_or(command, |water| water.wade(command));
        self.mover.step(self.geometry, &self.settings.mover, command, self.dt_s)
    }

    fn step_in_cover(&mut self, cover: &mut Cover) -> Step {
        let MovementCommand { walk, stick, view, toggle_cover, dash, aim, .. } = self.command;
        let command = CoverCommand { walk, stick, view, toggle: toggle_cover, dash, aim };
        let settings = (&self.settings.mover, &self.settings.cover);
        FINDER.with_borrow_mut(|finder| cover.step(self.geometry, finder, self.mover, settings, command, self.dt_s))
    }

    /// Also returns whether the climb goes on. The step in which it lets go is a fall.
    fn climb(&mut self, climb: &mut Climb) -> (Step, bool) {
        let rules = Rules::new(&self.settings.mover, &self.settings.climb);
        climb.step(self.geometry, self.mover, &rules, self.command.wish(rules.up), self.dt_s).unwrap_or_else(|| {
            let jumped = self.command.walk.jump && self.mover.momentum().dot(rules.up) > 0.0;
            (Step { jumped, ..self.walk(Command::default().crouching(self.mover.is_crouched())) }, false)
        })
    }

    fn swim(&mut self, swim: &mut Swim) -> Step {
        let Some(water) = &self.water else { return self.walk(self.command.walk) };
        let settings = (&self.settings.mover, &self.settings.swim);
        swim.step(self.geometry, self.mover, settings, (self.command.walk, water), self.dt_s)
    }
}

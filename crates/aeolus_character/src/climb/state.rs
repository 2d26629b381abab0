//! One character's time on a ledge or a ladder.

use super::Wish;
use super::anchor::{Anchor, Axes};
use super::grip::{Grip, HANDS_M};
use super::ladder::Rungs;
use super::lip::Lip;
use super::path::Path;
use super::settings::Rules;
use super::site::{Site, survey};
use super::stick::{Push, WallStick};
use crate::{Mover, Step};
use aeolus_core::{BodyId, Geometry};
use glam::Vec3;

/// A harder knock breaks the hold.
const FIRMEST_M_PER_S: f32 = 3.0;
/// What has moved into the way may push the body this far aside, in radii.
const GIVE_RADII: f32 = 0.4;

/// What a climber is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub enum ClimbAction {
    /// Getting on to a top: from the ground, the air, water, a hang or a ladder.
    Mantling,
    /// Going over something thin at a run.
    Vaulting,
    /// Hanging by the hands, still or on the way along the ledge.
    Hanging,
    /// In the air between two ledges.
    Leaping,
    /// Going down over an edge, to a hang or a ladder.
    Lowering,
    /// On a ladder.
    OnLadder,
    /// Sliding down one.
    Sliding,
}

/// A character's climb, in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClimbState {
    /// What they are doing.
    pub action: ClimbAction,
    /// The level direction out of the wall.
    pub normal: Vec3,
    /// Where the left and the right hand hold, or are about to.
    pub hands: [Vec3; 2],
    /// On a ladder, the rungs under the left and the right foot.
    pub footholds: Option<[Vec3; 2]>,
    /// On a ladder, the way from one rung up to the next.
    pub rung: Vec3,
    /// How much of a move has been made, from 0 to 1. It is 1 while they hang or are on a ladder.
    pub progress: f32,
    /// Where the feet will be at the end of the move.
    pub end: Vec3,
    /// Whether a ladder is held, or is where the move leads.
    pub is_on_ladder: bool,
    /// What is held.
    pub body: Option<BodyId>,
}

/// How the body holds on.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub(super) enum Hold {
    /// It ends on its feet.
    Passing,
    Ledge {
        speed_m_per_s: f32,
        pushing_s: f32,
    },
    Ladder(Rungs),
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub(super) struct Move {
    pub action: ClimbAction,
    pub path: Path,
    pub elapsed_s: f32,
}

/// Takes a [`Mover`] up ledges and ladders, along them and down. It is one of the ways of a
/// [`Movement`](crate::Movement).
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Climb {
    pub(super) anchor: Anchor,
    /// These and the move's path are offsets from the anchor.
    pub(super) hands: [Vec3; 2],
    pub(super) feet: Vec3,
    pub(super) hold: Hold,
    /// The way to that hold.
    pub(super) making: Option<Move>,
    pub(super) stick: WallStick,
    was_crouching: bool,
}

/// All that one step works with.
pub(super) struct Context<'a> {
    pub geometry: &'a dyn Geometry,
    pub rules: &'a Rules,
    pub wish: Wish,
    pub push: Push,
    /// Whether `crouch` has just gone down.
    pub drops: bool,
    pub dt_s: f32,
}

/// What a step comes to.
pub(super) enum Outcome {
    Holds,
    /// It is on its feet.
    Stands,
    /// It lets go, with this velocity.
    Leaves(Vec3),
}

impl Climb {
    /// All that is given is in the site's frame.
    pub(super) fn new(
        anchor: Anchor,
        axes: Axes,
        hold: Hold,
        action: ClimbAction,
        path: Path,
        hands: [Vec3; 2],
    ) -> Self {
        let path = path.map(|point| axes.offset_of(point));
        let (hands, making) = (hands.map(|hand| axes.offset_of(hand)), Some(Move { action, path, elapsed_s: 0.0 }));
        Self { anchor, hands, feet: path.at(0.0), hold, making, stick: WallStick::default(), was_crouching: true }
    }

    /// A move over a lip that ends on its feet.
    pub(super) fn over(geometry: &dyn Geometry, site: &Site, lip: &Lip, action: ClimbAction, path: Path) -> Self {
        let axes = Axes::level(lip.point, lip.normal);
        let beside = || [-1.0, 1.0].map(|side| axes.place(Vec3::X * side * HANDS_M * site.rules.scale));
        let hands = site.grip_near(lip).next().map_or_else(beside, |grip| grip.hands);
        Self::new(
            Anchor::new(geometry, site, axes, Some(lip.body), lip.moves),
            axes,
            Hold::Passing,
            action,
            path,
            hands,
        )
    }

    /// A move that ends in a hang.
    pub(super) fn to_grip(geometry: &dyn Geometry, site: &Site, grip: &Grip, action: ClimbAction, path: Path) -> Self {
        let anchor = Anchor::new(geometry, site, grip.axes(), Some(grip.lip.body), grip.lip.moves);
        Self::new(anchor, grip.axes(), Hold::Ledge { speed_m_per_s: 0.0, pushing_s: 0.0 }, action, path, grip.hands)
    }

    /// Goes on to another move, with the buttons as they are.
    pub(super) fn go_on(&mut self, next: Self) {
        *self = Self { stick: self.stick, was_crouching: self.was_crouching, ..next };
    }

    /// What they are doing, and where.
    pub fn state(&self) -> ClimbState {
        let axes = &self.anchor.axes;
        let rungs = if let Hold::Ladder(rungs) = self.hold { Some(rungs) } else { None };
        let held = match rungs {
            Some(rungs) if rungs.is_sliding => ClimbAction::Sliding,
            Some(_) => ClimbAction::OnLadder,
            None => ClimbAction::Hanging,
        };
        let end = self.making.map_or(self.feet, |it| it.path.end());
        ClimbState {
            action: self.making.map_or(held, |it| it.action),
            normal: axes.normal,
            hands: rungs.map_or(self.hands, |it| it.hands(end.y)).map(|hand| axes.place(hand)),
            footholds: rungs.map(|it| it.footholds(end.y).map(|foot| axes.place(foot))),
            rung: rungs.map_or(Vec3::ZERO, |it| axes.place(it.at(it.rung_m)) - axes.origin),
            progress: self.making.map_or(1.0, |it| (it.elapsed_s / it.path.seconds()).min(1.0)),
            end: axes.place(end),
            is_on_ladder: rungs.is_some(),
            body: self.anchor.body,
        }
    }

    /// Takes hold, so that the mover goes along with what is held.
    pub(crate) fn begin(&mut self, geometry: &dyn Geometry, mover: &mut Mover, wish: &Wish) {
        let rise = if self.making.is_some_and(|it| it.action == ClimbAction::Lowering) { -1.0 } else { 1.0 };
        self.stick = WallStick::begun(wish, &self.anchor.axes, rise);
        mover.take_hold(geometry, self.anchor.carrier());
    }

    /// Advances the mover by `dt_s`, and says whether the climb goes on. With `None` it has let go before the step.
    pub(crate) fn step(
        &mut self,
        geometry: &dyn Geometry,
        mover: &mut Mover,
        rules: &Rules,
        wish: Wish,
        dt_s: f32,
    ) -> Option<(Step, bool)> {
        let drops = !std::mem::replace(&mut self.was_crouching, wish.crouch) && wish.crouch;
        let is_there = self.anchor.follow(geometry);
        let context = Context { geometry, rules, wish, push: self.stick.read(&wish, &self.anchor.axes), drops, dt_s };
        // What it holds has been teleported.
        let is_far = self.anchor.axes.place(self.feet).distance(mover.position()) > rules.body.height / 2.0;
        let outcome = match (self.making, self.hold) {
            _ if wish.lets_go || is_far || mover.momentum().length() > FIRMEST_M_PER_S => Outcome::Leaves(Vec3::ZERO),
            (Some(making), _) if is_there => self.go_along(making, &context),
            (Some(_), _) => Outcome::Leaves(Vec3::ZERO),
            (None, Hold::Ladder(rungs)) => self.climb_ladder(rungs, &context),
            (None, _) => self.hang(&context),
        };
        if let Outcome::Leaves(velocity) = outcome {
            self.let_go(mover, rules, velocity);
            return None;
        }
        let is_crouched = self.making.is_some_and(|it| it.path.is_crouched);
        mover.hold(geometry, self.anchor.carrier(), self.anchor.axes.place(self.feet), is_crouched, dt_s);
        let step = Step { turned_radians: mover.turned_radians(), ..Step::default() };
        if matches!(outcome, Outcome::Stands) {
            mover.alight(geometry, &rules.mover);
            let is_on_ladder = matches!(self.hold, Hold::Ladder(_));
            mover.pause.push_radians = super::stick::on_screen_radians(&wish, rules.up).filter(|_| is_on_ladder);
            return Some((step, false));
        }
        self.making.take_if(|it| it.elapsed_s >= it.path.seconds());
        Some((step, true))
    }

    /// It takes hold of nothing until it has fallen out of reach of this.
    fn let_go(&self, mover: &mut Mover, rules: &Rules, velocity: Vec3) {
        let fall_m = match self.hold {
            Hold::Ladder(_) => 0.6 * rules.scale,
            _ => rules.climb.catch_m + 0.1 * rules.scale + self.feet.y,
        };
        let fall_s = (2.0 * fall_m.max(0.1) / rules.mover.gravity_m_per_s2.max(1.0)).sqrt();
        mover.pause.left_s = if velocity == Vec3::ZERO { fall_s } else { 0.25 };
        mover.knock(velocity);
    }

    /// One step of a move.
    fn go_along(&mut self, mut making: Move, context: &Context) -> Outcome {
        let Context { geometry, rules, push, .. } = *context;
        let is_mantle = making.action == ClimbAction::Mantling;
        let turns_back = is_mantle && push.is_new && push.toward < -0.7 && push.rise <= 0.0 && self.feet.z > 0.0;
        let may_drop = making.action != ClimbAction::Vaulting && !matches!(self.hold, Hold::Ladder(_));
        if turns_back || (context.drops && may_drop) {
            return Outcome::Leaves(Vec3::ZERO);
        }
        // In equal steps, so that the last is not a slow one.
        let left_s = making.path.seconds() - making.elapsed_s;
        let steps = (left_s / context.dt_s).round();
        making.elapsed_s = if steps <= 1.0 { making.path.seconds() } else { making.elapsed_s + left_s / steps };
        let (size, axes) = (rules.size(making.path.is_crouched), self.anchor.axes);
        let place = axes.place(making.path.at(making.elapsed_s));
        let extent = (2.0 * size.radius, [-size.radius, size.height + size.radius]);
        let eased = |site: &Site| match site.is_free(size, Vec3::ZERO) {
            true => Some(place),
            false => Some(site.point_to_world(site.eased_out(size, Vec3::ZERO, GIVE_RADII * size.radius)?)),
        };
        let Some(place) = survey(geometry, rules, place, extent, eased) else { return Outcome::Leaves(Vec3::ZERO) };
        self.feet = axes.offset_of(place);
        self.making = Some(making);
        let has_arrived = making.elapsed_s >= making.path.seconds() && matches!(self.hold, Hold::Passing);
        if has_arrived { Outcome::Stands } else { Outcome::Holds }
    }

    /// Where the body is in a site, clear of whatever has moved up against it.
    pub(super) fn feet_in(&self, site: &Site) -> Option<Vec3> {
        let (feet, size) = (self.anchor.axes.in_site(site).place(self.feet), site.rules.body);
        if site.is_free(size, feet) { Some(feet) } else { site.eased_out(size, feet, GIVE_RADII * size.radius) }
    }
}
